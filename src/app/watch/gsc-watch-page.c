#include "app/watch/gsc-watch-page.h"

#include "analysis/watch/gsc-host-words.h"
#include "analysis/watch/gsc-watched-launch.h"
#include "app/watch/gsc-timeline.h"
#include "app/watch/gsc-watch-job.h"
#include "app/widgets/gsc-marked-source.h"
#include "app/widgets/gsc-widgets.h"
#include "formats/gsc-capture-file.h"

#include <glib/gi18n.h>

#define EXCERPT_LINES 4
#define MOST_OUTPUT 4000 /* characters, from the end */

struct _GscWatchPage {
    AdwBin parent_instance;

    /* Template */
    GtkEditable *command, *folder;
    GtkStack *stack;
    GtkLabel *complaint, *doing, *verdict, *count;
    GscTimeline *timeline;
    GtkBox *findings;

    /* Owned */
    GscSession *session;
    GscWatchJob *job;
    GCancellable *opening;
};

static void page_init(GscPageInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(GscWatchPage, gsc_watch_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

static const GscWatch *get_watch(GscWatchPage *self)
{
    return self->job ? gsc_watch_job_get_state(self->job)->watch : NULL;
}

static void add_button(GtkBox *box, const char *label, const char *action, guint finding)
{
    gtk_box_append(box, g_object_new(GTK_TYPE_BUTTON, "label", label, "action-target",
                                     g_variant_new_uint32(finding), "action-name", action, NULL));
}

static GtkWidget *new_excerpt(const GscWatchFinding *found)
{
    GscMarkedSource *excerpt = g_object_new(GSC_TYPE_MARKED_SOURCE, NULL);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(guint));
    gtk_widget_add_css_class(GTK_WIDGET(excerpt), "excerpt");
    g_array_append_vals(lines, found->finding->lines, found->finding->lines[1] ? 2 : 1);
    gsc_marked_source_show_excerpt(excerpt, &(GscLineMarks){found->source, lines, GSC_TONE_BAD},
                                   EXCERPT_LINES);
    return GTK_WIDGET(excerpt);
}

static GtkWidget *new_finding(const GscWatch *watch, guint index)
{
    const GscWatchFinding *found = &g_array_index(watch->findings, GscWatchFinding, index);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    gsc_box_append_words(box, gsc_finding_kind_get_title(found->finding->kind), "finding-title");
    if (found->source) {
        g_autofree char *where = gsc_host_words_locate(watch->capture, found->command);
        gsc_box_append_words(box, where, "engine");
    }
    if (found->source && found->finding->lines[0] > 0)
        gtk_box_append(box, new_excerpt(found));
    gsc_box_append_words(box, found->finding->message, NULL);
    gsc_box_append_words(box, found->finding->repair, "repair");
    GtkBox *buttons = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_widget_add_css_class(GTK_WIDGET(buttons), "tools");
    add_button(buttons, _("Show in the Timeline"), "watch.show", index);
    if (found->source)
        add_button(buttons, _("Open the Launch"), "watch.open-found", index);
    gtk_box_append(box, GTK_WIDGET(buttons));
    return GTK_WIDGET(box);
}

static void show_output(GscWatchPage *self, const char *output)
{
    glong hidden = MAX(g_utf8_strlen(output, -1) - MOST_OUTPUT, 0);
    g_autofree char *text =
        g_strconcat(hidden ? "…" : "", g_utf8_offset_to_pointer(output, hidden), NULL);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    gsc_box_append_words(box, _("The program printed"), "summary");
    gsc_box_append_words(box, g_strchomp(text), "printed");
    gtk_box_append(self->findings, GTK_WIDGET(box));
}

static void select_finding(GscWatchPage *self, guint index)
{
    const GscWatchFinding *found =
        &g_array_index(get_watch(self)->findings, GscWatchFinding, index);
    gsc_timeline_select(self->timeline, found->command, found->other);
}

static void show_watch(GscWatchPage *self, const GscWatch *watch, const char *output)
{
    GscExitStatus status = gsc_watch_get_exit_status(watch);
    g_autofree char *count = gsc_watch_describe_count(watch);
    g_autofree char *summary =
        g_strjoin(" · ", count, _("Simulator"), watch->capture->command_line, NULL);
    gtk_label_set_text(self->verdict, gsc_watch_get_title(watch));
    gsc_widget_set_tone(GTK_WIDGET(self->verdict), status == GSC_EXIT_WRONG ? GSC_TONE_BAD
                                                   : status == GSC_EXIT_CLEAN && !watch->doubt
                                                       ? GSC_TONE_GOOD
                                                       : GSC_TONE_DOUBTFUL);
    gtk_label_set_text(self->count, summary);
    gsc_timeline_show(self->timeline, watch);
    gsc_box_remove_all(self->findings);
    for (guint i = 0; i < watch->findings->len; i++)
        gtk_box_append(self->findings, new_finding(watch, i));
    for (guint i = 0; i < watch->notes->len; i++)
        gsc_box_append_words(self->findings, watch->notes->pdata[i], "note");
    if (output && *output)
        show_output(self, output);
    gtk_widget_set_visible(
        gtk_widget_get_ancestor(GTK_WIDGET(self->findings), GTK_TYPE_SCROLLED_WINDOW),
        gtk_widget_get_first_child(GTK_WIDGET(self->findings)) != NULL);
    if (watch->findings->len > 0)
        select_finding(self, 0);
}

static void on_job_changed(GscWatchPage *self)
{
    const GscWatchJobState *state = gsc_watch_job_get_state(self->job);
    g_autofree char *checking =
        g_strdup_printf(_("Checking its launches… %.0f%%"), state->fraction * 100);
    gtk_label_set_text(self->doing, state->checking ? checking : _("The program is running…"));
    gsc_label_set_or_hide(self->complaint, state->error ? state->error->message : NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "watch.save", state->watch != NULL);
    gtk_stack_set_visible_child_name(self->stack, state->watch   ? "result"
                                                  : state->error ? "start"
                                                                 : "busy");
    if (state->watch)
        show_watch(self, state->watch, state->output);
}

static void drop_job(GscWatchPage *self)
{
    if (!self->job)
        return;
    g_signal_handlers_disconnect_by_data(self->job, self);
    gsc_watch_job_abandon(self->job);
    g_clear_object(&self->job);
}

static void follow(GscWatchPage *self, GscWatchJob *job)
{
    drop_job(self);
    self->job = job;
    g_signal_connect_swapped(job, "changed", G_CALLBACK(on_job_changed), self);
    on_job_changed(self);
}

void gsc_watch_page_open(GscWatchPage *self, const char *path)
{
    follow(self, gsc_watch_job_open(path));
    gtk_label_set_text(self->doing, _("Reading the capture…"));
}

/* Quotes work as in a shell, and nothing else does. */
static void run(GscPage *page)
{
    GscWatchPage *self = GSC_WATCH_PAGE(page);
    const char *command = gtk_editable_get_text(self->command);
    const char *folder = gtk_editable_get_text(self->folder);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) argv = NULL;
    if (!*command)
        gtk_widget_grab_focus(GTK_WIDGET(self->command));
    else if (!g_shell_parse_argv(command, NULL, &argv, &error))
        gsc_label_set_or_hide(self->complaint, error->message);
    else
        follow(self, gsc_watch_job_run((const char *const *)argv, *folder ? folder : NULL));
}

static void stop(GscPage *page)
{
    if (GSC_WATCH_PAGE(page)->job)
        gsc_watch_job_stop(GSC_WATCH_PAGE(page)->job);
}

static void take_program(GtkWidget *widget, const char *path)
{
    GscWatchPage *self = GSC_WATCH_PAGE(widget);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *relative = g_strconcat("./", name, NULL);
    g_autofree char *quoted = g_shell_quote(relative);
    g_autofree char *command =
        g_strconcat(g_str_has_suffix(name, ".py") ? "python3 " : "", quoted, NULL);
    gtk_editable_set_text(self->folder, folder);
    gtk_editable_set_text(self->command, command);
    gtk_widget_grab_focus(GTK_WIDGET(self->command));
    gtk_editable_set_position(self->command, -1);
}

static void choose_program(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gsc_widget_ask_for_file(widget, _("Choose a Program"), NULL, NULL, take_program);
}

static void write_capture(GtkWidget *widget, const char *path)
{
    const GscWatch *watch = get_watch(GSC_WATCH_PAGE(widget));
    g_autoptr(GError) error = NULL;
    if (watch && !gsc_capture_file_save(watch->capture, path, &error))
        gsc_widget_show_error(widget, _("Cannot Save"), error->message);
}

static void save(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gsc_widget_ask_for_file(widget, _("Save the Capture"), "program" GSC_CAPTURE_SUFFIX,
                            (const char *[]){"*" GSC_CAPTURE_SUFFIX, NULL}, write_capture);
}

typedef struct {
    GscCapture *capture;
    guint first, last;
} Launches;

static void launches_free(gpointer data)
{
    gsc_capture_unref(((Launches *)data)->capture);
    g_free(data);
}

static void build_launches(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Launches *launches = data;
    GError *error = NULL;
    GscExperiment *experiment = gsc_watched_launch_build(
        launches->capture, launches->first, launches->last, FALSE, cancellable, &error);
    if (experiment)
        g_task_return_pointer(task, experiment, (GDestroyNotify)gsc_experiment_unref);
    else
        g_task_return_error(task, error);
}

static void on_built(GObject *source, GAsyncResult *result, gpointer data)
{
    GscWatchPage *self = GSC_WATCH_PAGE(source);
    g_autoptr(GError) error = NULL;
    g_autoptr(GscExperiment) experiment = g_task_propagate_pointer(G_TASK(result), &error);
    if (experiment) {
        g_autoptr(GscTarget) target = gsc_target_new_for_experiment(experiment, NULL);
        gsc_session_set_target(self->session, target);
        gtk_widget_activate_action(GTK_WIDGET(self), "win.edit-copy", NULL);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        gsc_widget_show_error(GTK_WIDGET(self), _("Cannot Open"), error->message);
    }
}

static void open_selected(GscWatchPage *self)
{
    Launches launches;
    if (!get_watch(self) ||
        !gsc_timeline_get_launches(self->timeline, &launches.first, &launches.last))
        return;
    launches.capture = gsc_capture_ref(get_watch(self)->capture);
    g_autoptr(GTask) task = g_task_new(self, self->opening, on_built, NULL);
    g_task_set_task_data(task, g_memdup2(&launches, sizeof launches), launches_free);
    g_task_run_in_thread(task, build_launches);
}

static void on_selected(GscWatchPage *self)
{
    guint first, last;
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "watch.open",
                                  gsc_timeline_get_launches(self->timeline, &first, &last));
}

static void activate_open(GtkWidget *widget, const char *name, GVariant *parameter)
{
    open_selected(GSC_WATCH_PAGE(widget));
}

static void activate_show(GtkWidget *widget, const char *name, GVariant *finding)
{
    select_finding(GSC_WATCH_PAGE(widget), g_variant_get_uint32(finding));
}

static void activate_open_found(GtkWidget *widget, const char *name, GVariant *finding)
{
    activate_show(widget, name, finding);
    open_selected(GSC_WATCH_PAGE(widget));
}

GtkWidget *gsc_watch_page_new(GscSession *session)
{
    GscWatchPage *self = g_object_new(GSC_TYPE_WATCH_PAGE, NULL);
    self->session = g_object_ref(session);
    return GTK_WIDGET(self);
}

static void gsc_watch_page_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(gsc_watch_page_parent_class)->map(widget);
    if (!GSC_WATCH_PAGE(widget)->job)
        gtk_widget_grab_focus(GTK_WIDGET(GSC_WATCH_PAGE(widget)->command));
}

static void gsc_watch_page_unrealize(GtkWidget *widget)
{
    g_cancellable_cancel(GSC_WATCH_PAGE(widget)->opening);
    GTK_WIDGET_CLASS(gsc_watch_page_parent_class)->unrealize(widget);
}

static void gsc_watch_page_dispose(GObject *object)
{
    GscWatchPage *self = GSC_WATCH_PAGE(object);
    drop_job(self);
    g_clear_object(&self->session);
    g_clear_object(&self->opening);
    G_OBJECT_CLASS(gsc_watch_page_parent_class)->dispose(object);
}

static void page_init(GscPageInterface *interface)
{
    interface->run = run;
    interface->stop = stop;
}

static void gsc_watch_page_class_init(GscWatchPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_watch_page_dispose;
    widget_class->map = gsc_watch_page_map;
    widget_class->unrealize = gsc_watch_page_unrealize;
    g_type_ensure(GSC_TYPE_TIMELINE);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-watch-page.ui");
    gtk_widget_class_bind_template_child(widget_class, GscWatchPage, command);
    gtk_widget_class_bind_template_child(widget_class, GscWatchPage, folder);
    gtk_widget_class_bind_template_child(widget_class, GscWatchPage, stack);
    gtk_widget_class_bind_template_child(widget_class, GscWatchPage, complaint);
    gtk_widget_class_bind_template_child(widget_class, GscWatchPage, doing);
    gtk_widget_class_bind_template_child(widget_class, GscWatchPage, verdict);
    gtk_widget_class_bind_template_child(widget_class, GscWatchPage, count);
    gtk_widget_class_bind_template_child(widget_class, GscWatchPage, timeline);
    gtk_widget_class_bind_template_child(widget_class, GscWatchPage, findings);
    gtk_widget_class_bind_template_callback(widget_class, run);
    gtk_widget_class_bind_template_callback(widget_class, stop);
    gtk_widget_class_bind_template_callback(widget_class, on_selected);
    gtk_widget_class_bind_template_callback(widget_class, open_selected);
    gtk_widget_class_install_action(widget_class, "watch.choose", NULL, choose_program);
    gtk_widget_class_install_action(widget_class, "watch.save", NULL, save);
    gtk_widget_class_install_action(widget_class, "watch.open", NULL, activate_open);
    gtk_widget_class_install_action(widget_class, "watch.show", "u", activate_show);
    gtk_widget_class_install_action(widget_class, "watch.open-found", "u", activate_open_found);
}

static void gsc_watch_page_init(GscWatchPage *self)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *shown = g_filename_display_name(here);
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_editable_set_text(self->folder, shown);
    self->opening = g_cancellable_new();
}
