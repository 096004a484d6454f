#include "app/speed/gsc-speed-page.h"

#include "app/speed/gsc-kernel-table.h"
#include "app/speed/gsc-rung-list.h"
#include "app/speed/gsc-speed-view.h"
#include "app/speed/gsc-speed-words.h"
#include "app/widgets/gsc-source-view.h"
#include "app/widgets/gsc-widgets.h"
#include "base/gsc-error.h"
#include "engine/gsc-choose.h"

#include <glib/gi18n.h>

/* In place of a ladder's name. */
#define KERNELS "kernels"

struct _GscSpeedPage {
    AdwBin parent_instance;
    /* Template */
    GtkBox *ladders;
    GtkWidget *notice, *offer, *invitation, *busy, *save, *halves;
    GscKernelTable *table;
    GtkLabel *notice_text, *invitation_text, *status, *title, *explanation, *remarks;
    GtkProgressBar *progress;
    GscSpeedView *view;
    GscRungList *rungs;
    GtkScrolledWindow *source_window;
    GtkSourceView *source;
    /* Owned */
    GscSession *session;
    GHashTable *sweeps; /* GscLadder to GscBenchRun */
    GSimpleAction *ladder_action;

    GscLadderChart plot;
};

static void page_init(GscPageInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(GscSpeedPage, gsc_speed_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

const GscLadderChart *gsc_speed_page_get_plot(GscSpeedPage *self)
{
    return &self->plot;
}

const GscBenchRunState *gsc_speed_page_get_bench_run(GscSpeedPage *self)
{
    GscBenchRun *sweep = g_hash_table_lookup(self->sweeps, self->plot.ladder);
    return sweep ? gsc_bench_run_get_state(sweep) : NULL;
}

static gboolean shows_kernels(GscSpeedPage *self)
{
    return gtk_widget_get_visible(GTK_WIDGET(self->table));
}

/* NULL unless the session's engine is a real device. */
static GscDevice *get_device(GscSpeedPage *self)
{
    GscDevice *engine = gsc_session_get_engine(self->session);
    return engine && engine->engine != GSC_SIMULATOR ? engine : NULL;
}

/* Before a rung is measured, its source is that of the smallest size, which is quick to build. */
static void show_source(GscSpeedPage *self)
{
    const GscLadderChart *plot = &self->plot;
    const GscBenchPoint *point = gsc_speed_find_point(plot->bench, plot->rung, plot->size);
    GscWorkload workload = {plot->bench ? plot->bench->device
                                        : gsc_session_get_engine(self->session),
                            plot->ladder->first_size};
    g_autoptr(GscExperiment) sample =
        point || !workload.device ? NULL : plot->rung->build(plot->rung, &workload, NULL);
    gsc_source_view_show(self->source, point ? point->source : sample ? sample->source : "");
}

static void show_rung(GscSpeedPage *self)
{
    g_autofree char *remarks = gsc_speed_remark_on_rung(self->plot.bench, self->plot.rung);
    gtk_label_set_text(self->title, _(self->plot.rung->title));
    gtk_label_set_text(self->explanation, _(self->plot.rung->explanation));
    gsc_label_set_or_hide(self->remarks, remarks);
    show_source(self);
}

static void show_notice(GscSpeedPage *self, const GscBenchRunState *sweep)
{
    gboolean simulated = gsc_session_get_engine(self->session) && !get_device(self);
    const char *problem = gsc_session_get_driver_problem(self->session);
    g_autofree char *text = NULL;
    if (simulated)
        text = g_strjoin("\n",
                         _("Measuring speed needs an OpenCL device: the simulator's times say "
                           "nothing about hardware."),
                         problem, NULL);
    else if (sweep && g_error_matches(sweep->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        text = g_strdup(_("Stopped before the end. Run starts again from the smallest size."));
    else if (sweep && sweep->error)
        text = g_strdup(sweep->error->message);
    gtk_label_set_text(self->notice_text, text ? text : "");
    gtk_widget_set_visible(self->notice, text != NULL);
    gtk_widget_set_visible(self->offer, simulated && !problem);
}

static void show_progress(GscSpeedPage *self, const GscBenchRunState *sweep)
{
    gtk_widget_set_visible(self->busy, sweep && sweep->running);
    gtk_widget_set_visible(self->invitation, !sweep && get_device(self));
    gtk_widget_set_sensitive(self->save,
                             shows_kernels(self) || (sweep && sweep->bench->points->len > 0));
    if (sweep) {
        gtk_progress_bar_set_fraction(self->progress, sweep->fraction);
        gtk_label_set_text(self->status,
                           sweep->rung ? _(sweep->rung->title) : _("Measuring the memory…"));
    } else if (get_device(self)) {
        /* Translators: %s is the name of a device. */
        g_autofree char *text = g_strdup_printf(
            _("Every kernel here is free of races. Timing them keeps %s busy for up to a minute."),
            get_device(self)->name);
        gtk_label_set_text(self->invitation_text, text);
    }
}

static void refresh(GscSpeedPage *self)
{
    const GscBenchRunState *sweep = gsc_speed_page_get_bench_run(self);
    self->plot.bench = sweep ? sweep->bench : NULL;
    gsc_speed_view_show(self->view, &self->plot);
    gsc_rung_list_show(self->rungs, &self->plot);
    show_rung(self);
    show_notice(self, shows_kernels(self) ? NULL : sweep);
    show_progress(self, sweep);
}

static void page_stop(GscPage *page)
{
    GscSpeedPage *self = GSC_SPEED_PAGE(page);
    GscBenchRun *sweep = g_hash_table_lookup(self->sweeps, self->plot.ladder);
    if (sweep)
        gsc_bench_run_stop(sweep);
    gsc_kernel_table_stop(self->table);
}

/* NULL shows the table of kernels. */
static void show_ladder(GscSpeedPage *self, const GscLadder *ladder)
{
    if (ladder == (shows_kernels(self) ? NULL : self->plot.ladder))
        return;
    page_stop(GSC_PAGE(self));
    if (ladder)
        self->plot = (GscLadderChart){ladder, .rung = ladder->rungs};
    gtk_widget_set_visible(self->halves, ladder != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->table), ladder == NULL);
    g_simple_action_set_state(self->ladder_action,
                              g_variant_new_string(ladder ? ladder->name : KERNELS));
    refresh(self);
}

static void drop_sweep(gpointer sweep)
{
    g_signal_handlers_disconnect_matched(sweep, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, refresh, NULL);
    gsc_bench_run_stop(sweep);
    g_object_unref(sweep);
}

void gsc_speed_page_measure(GscSpeedPage *self, GscBenchOptions options)
{
    show_ladder(self, options.ladder);
    if (!get_device(self)) {
        gtk_widget_grab_focus(self->offer);
        return;
    }
    GscBenchRun *sweep = gsc_bench_run_start(get_device(self), options);
    g_signal_connect_swapped(sweep, "changed", G_CALLBACK(refresh), self);
    g_hash_table_replace(self->sweeps, (gpointer)options.ladder, sweep);
    self->plot.size = 0;
    refresh(self);
}

static void page_run(GscPage *page)
{
    GscSpeedPage *self = GSC_SPEED_PAGE(page);
    if (shows_kernels(self))
        gsc_kernel_table_measure(self->table);
    else
        gsc_speed_page_measure(self, (GscBenchOptions){self->plot.ladder});
}

static void page_advance(GscPage *page, int direction)
{
    GscSpeedPage *self = GSC_SPEED_PAGE(page);
    if (direction > 0 ? self->plot.rung[1].name != NULL
                      : self->plot.rung > self->plot.ladder->rungs)
        self->plot.rung += direction > 0 ? 1 : -1;
    refresh(self);
}

static gboolean page_export(GscPage *page, const char *path, GError **error)
{
    if (shows_kernels(GSC_SPEED_PAGE(page)))
        return gsc_fail(error, GSC_ERROR_INPUT, _("This table is exported by its button “CSV…”."));
    return gsc_ladder_chart_export(&GSC_SPEED_PAGE(page)->plot, gsc_widgets_get_theme(), path,
                                   error);
}

static void page_init(GscPageInterface *interface)
{
    interface->run = page_run;
    interface->stop = page_stop;
    interface->advance = page_advance;
    interface->export = page_export;
}

static void write_figures(GtkWidget *widget, const char *path)
{
    GscSpeedPage *self = GSC_SPEED_PAGE(widget);
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *message = g_strdup_printf(_("Exported “%s”."), name);
    if (shows_kernels(self) ? gsc_kernel_table_save_figures(self->table, path, &error)
                            : gsc_ladder_chart_save_figures(&self->plot, path, &error))
        gsc_session_tell(self->session, message);
    else
        gsc_widget_show_error(widget, _("Cannot Export"), error->message);
}

static void on_save(GscSpeedPage *self)
{
    g_autofree char *name =
        g_strconcat(shows_kernels(self) ? KERNELS : self->plot.ladder->name, ".csv", NULL);
    gsc_widget_ask_for_file(GTK_WIDGET(self), _("Export the Figures as CSV"), name,
                            (const char *[]){"*.csv", NULL}, write_figures);
}

static void on_offer_taken(GscSpeedPage *self)
{
    gsc_session_choose(self->session, gsc_choose_default(gsc_session_get_engines(self->session)),
                       gsc_session_get_schedule(self->session));
}

static void on_point_picked(GscSpeedPage *self, const GscBenchPoint *point)
{
    self->plot.rung = point->rung;
    self->plot.size = point->size;
    refresh(self);
}

static void on_rung_chosen(GscSpeedPage *self)
{
    self->plot.rung = gsc_rung_list_get_rung(self->rungs);
    self->plot.size = gsc_rung_list_get_size(self->rungs);
    refresh(self);
}

static void on_ladder_chosen(GscSpeedPage *self, GVariant *name)
{
    const GscRung *rung = NULL;
    show_ladder(self, gsc_ladder_find(g_variant_get_string(name, NULL), &rung, NULL));
}

/* Whoever comes from a kernel of their own wants its speed. */
static void on_mapped(GscSpeedPage *self)
{
    const GscTarget *target = gsc_session_get_target(self->session);
    const GscBenchRunState *sweep = gsc_speed_page_get_bench_run(self);
    if (target && !gsc_target_get_variant(target) && !(sweep && sweep->running))
        show_ladder(self, NULL);
}

static void on_engine_changed(GscSpeedPage *self)
{
    if (self->plot.bench && self->plot.bench->device != get_device(self))
        page_stop(GSC_PAGE(self));
    refresh(self);
}

GtkWidget *gsc_speed_page_new(GscSession *session)
{
    GscSpeedPage *self = g_object_new(GSC_TYPE_SPEED_PAGE, NULL);
    self->session = g_object_ref(session);
    g_signal_connect_swapped(session, "engine-changed", G_CALLBACK(on_engine_changed), self);
    g_signal_connect(self, "map", G_CALLBACK(on_mapped), NULL);
    gsc_kernel_table_set_session(self->table, session);
    show_ladder(self, gsc_ladder_list());
    return GTK_WIDGET(self);
}

static void gsc_speed_page_dispose(GObject *object)
{
    GscSpeedPage *self = GSC_SPEED_PAGE(object);
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    G_OBJECT_CLASS(gsc_speed_page_parent_class)->dispose(object);
    g_clear_pointer(&self->sweeps, g_hash_table_unref);
    g_clear_object(&self->ladder_action);
    g_clear_object(&self->session);
}

static void gsc_speed_page_class_init(GscSpeedPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_speed_page_dispose;
    g_type_ensure(GSC_TYPE_KERNEL_TABLE);
    g_type_ensure(GSC_TYPE_RUNG_LIST);
    g_type_ensure(GSC_TYPE_SPEED_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-speed-page.ui");
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, ladders);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, notice);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, offer);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, invitation);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, busy);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, save);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, halves);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, table);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, notice_text);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, invitation_text);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, status);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, title);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, explanation);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, remarks);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, progress);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, view);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, rungs);
    gtk_widget_class_bind_template_child(widget_class, GscSpeedPage, source_window);
    gtk_widget_class_bind_template_callback(widget_class, page_stop);
    gtk_widget_class_bind_template_callback(widget_class, on_save);
    gtk_widget_class_bind_template_callback(widget_class, on_offer_taken);
    gtk_widget_class_bind_template_callback(widget_class, on_point_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_rung_chosen);
}

static void add_choice(GscSpeedPage *self, const char *name, const char *title)
{
    gtk_box_append(self->ladders,
                   g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", title, "action-target",
                                g_variant_new_string(name), "action-name", "speed.ladder", NULL));
}

static void add_ladder_chooser(GscSpeedPage *self)
{
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    self->ladder_action =
        g_simple_action_new_stateful("ladder", G_VARIANT_TYPE_STRING, g_variant_new_string(""));
    g_signal_connect_swapped(self->ladder_action, "change-state", G_CALLBACK(on_ladder_chosen),
                             self);
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(self->ladder_action));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "speed", G_ACTION_GROUP(actions));
    for (const GscLadder *ladder = gsc_ladder_list(); ladder->name; ladder++)
        add_choice(self, ladder->name, _(ladder->title));
    add_choice(self, KERNELS, _("Time and Cost"));
}

static void gsc_speed_page_init(GscSpeedPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->sweeps = g_hash_table_new_full(NULL, NULL, NULL, drop_sweep);
    self->source = gsc_source_view_new();
    gsc_source_view_wrap(self->source);
    gtk_scrolled_window_set_child(self->source_window, GTK_WIDGET(self->source));
    add_ladder_chooser(self);
}
