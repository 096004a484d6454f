#include "app/step/gsc-step-page.h"

#include "app/widgets/gsc-schedule-form.h"
#include "app/widgets/gsc-widgets.h"
#include "app/widgets/step/gsc-step-view.h"

#include <glib/gi18n.h>

struct _GscStepPage {
    AdwBin parent_instance;

    /* Template */
    GscStepView *view;
    GtkDropDown *chooser;
    GscScheduleForm *form;
    GtkWidget *files;
    GtkLabel *schedule;
    GtkSpinner *spinner;

    GscStepper *stepper; /* borrowed */

    /* Owned */
    GscSession *session;
    GscSettings *settings; /* of the lesson that was stepped last, or NULL */
    GPtrArray *choices;    /* GscTarget */

    gconstpointer kernel_owner; /* of the user's kernel on show, or NULL */
    GscSchedule followed;       /* the session's, when it was last looked at */
    gboolean filling;
};

static void page_init(GscPageInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(GscStepPage, gsc_step_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

static void fill_chooser(GscStepPage *self, GscTarget *shown)
{
    const GscVariant *variant =
        self->settings ? gsc_settings_get_lesson(self->settings)->variants : NULL;
    GPtrArray *kernels = gsc_session_get_kernels(self->session);
    GPtrArray *old = self->choices; /* it may hold the last reference to `shown` */
    self->choices = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_target_unref);
    for (; variant && variant->name; variant++)
        g_ptr_array_add(self->choices, variant == gsc_target_get_variant(shown)
                                           ? gsc_target_ref(shown)
                                           : gsc_target_new_for_variant(variant, self->settings));
    for (guint i = 0; i < kernels->len; i++)
        g_ptr_array_add(self->choices, gsc_target_ref(kernels->pdata[i]));
    guint chosen = self->choices->len;
    if (!g_ptr_array_find(self->choices, shown, &chosen))
        g_ptr_array_add(self->choices, gsc_target_ref(shown));

    g_clear_pointer(&old, g_ptr_array_unref);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < self->choices->len; i++)
        g_strv_builder_add(builder, gsc_target_get_title(self->choices->pdata[i]));
    g_auto(GStrv) titles = g_strv_builder_end(builder);
    GListModel *model = gtk_drop_down_get_model(self->chooser);
    self->filling = TRUE;
    gtk_string_list_splice(GTK_STRING_LIST(model), 0, g_list_model_get_n_items(model),
                           (const char *const *)titles);
    gtk_drop_down_set_selected(self->chooser, chosen);
    self->filling = FALSE;
}

static void start(GscStepPage *self, GscTarget *target, GscSchedule schedule)
{
    guint index = 0;
    gboolean is_kernel = g_ptr_array_find(gsc_session_get_kernels(self->session), target, &index);
    self->kernel_owner = is_kernel ? gsc_session_get_kernel_owner(self->session, index) : NULL;
    if (gsc_target_get_variant(target)) {
        g_clear_pointer(&self->settings, gsc_settings_free);
        self->settings = gsc_settings_copy(gsc_target_get_settings(target));
    }
    gsc_stepper_start(self->stepper, target, schedule);
}

/* Out of sight it does nothing, and catches up when it is mapped. */
static void follow_session(GscStepPage *self)
{
    GscTarget *target = self->session ? gsc_session_get_target(self->session) : NULL;
    if (!target || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    GscSchedule schedule = gsc_session_get_schedule(self->session);
    if (target != gsc_stepper_get_target(self->stepper) ||
        !gsc_schedules_equal(schedule, self->followed))
        start(self, target, schedule);
    self->followed = schedule;
    fill_chooser(self, target);
}

/* A kernel on show is followed as it is edited. */
static void on_kernels_changed(GscStepPage *self)
{
    GPtrArray *kernels = gsc_session_get_kernels(self->session);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    for (guint i = 0; i < kernels->len; i++) {
        if (gsc_session_get_kernel_owner(self->session, i) == self->kernel_owner)
            gsc_session_set_target(self->session, kernels->pdata[i]);
    }
    follow_session(self);
}

static void on_chosen(GscStepPage *self)
{
    guint chosen = gtk_drop_down_get_selected(self->chooser);
    if (self->filling || !self->choices || chosen >= self->choices->len)
        return;
    /* The list is not made anew from within its own signal. */
    GscTarget *target = self->choices->pdata[chosen];
    g_signal_handlers_block_by_func(self->session, (gpointer)follow_session, self);
    gsc_session_set_target(self->session, target);
    g_signal_handlers_unblock_by_func(self->session, (gpointer)follow_session, self);
    start(self, target, self->followed);
}

static void on_schedule_edited(GscStepPage *self)
{
    if (!self->session || !gsc_stepper_get_target(self->stepper))
        return;
    GscSchedule schedule = gsc_schedule_form_get(self->form);
    self->followed = schedule;
    gsc_stepper_start(self->stepper, gsc_stepper_get_target(self->stepper), schedule);
    gsc_session_choose(self->session, gsc_session_get_engine(self->session), schedule);
}

static void on_stepper_changed(GscStepPage *self)
{
    GscSchedule schedule = gsc_stepper_get_schedule(self->stepper);
    gboolean ready = gsc_stepper_get_step_state(self->stepper) != NULL;
    gboolean searching = gsc_stepper_is_searching(self->stepper);
    g_autofree char *text = gsc_schedule_describe(schedule);
    gtk_label_set_text(self->schedule, text);
    gsc_schedule_form_set(self->form, schedule);
    g_object_set(self->spinner, "spinning", searching, "visible", searching, NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "schedule.search", ready && !searching);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "schedule.open", ready);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "schedule.save", ready);
}

static void search(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gsc_stepper_search(GSC_STEP_PAGE(widget)->stepper);
}

static void save_file(GtkWidget *widget, const char *path)
{
    GscStepPage *self = GSC_STEP_PAGE(widget);
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *message = g_strdup_printf(_("Saved “%s”."), name);
    if (gsc_stepper_save(self->stepper, path, &error))
        gsc_session_tell(self->session, message);
    else
        gsc_widget_show_error(widget, _("Cannot Save"), error->message);
}

static void open_file(GtkWidget *widget, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!gsc_stepper_open(GSC_STEP_PAGE(widget)->stepper, path, &error))
        gsc_widget_show_error(widget, _("Cannot Open"), error->message);
}

static void ask_for_file(GtkWidget *widget, const char *name, GVariant *parameter)
{
    static const char *const patterns[] = {"*.json", "*.schedule", NULL};
    if (g_str_equal(name, "schedule.save"))
        gsc_widget_ask_for_file(widget, _("Save the Schedule"), "schedule.json", patterns,
                                save_file);
    else
        gsc_widget_ask_for_file(widget, _("Open a Schedule"), NULL, patterns, open_file);
}

static void page_run(GscPage *page)
{
    gtk_widget_activate_action(GTK_WIDGET(GSC_STEP_PAGE(page)->view), "step.finish", NULL);
}

static void page_stop(GscPage *page)
{
    gsc_step_view_stop(GSC_STEP_PAGE(page)->view);
}

static void page_advance(GscPage *page, int direction)
{
    gsc_step_view_advance(GSC_STEP_PAGE(page)->view, direction);
}

static gboolean page_export(GscPage *page, const char *path, GError **error)
{
    return gsc_step_view_export(GSC_STEP_PAGE(page)->view, path, error);
}

static void page_init(GscPageInterface *interface)
{
    interface->run = page_run;
    interface->stop = page_stop;
    interface->advance = page_advance;
    interface->export = page_export;
}

static void on_moves_wanted(GscStepPage *self, GArray *moves)
{
    gsc_stepper_start_with(self->stepper, gsc_session_get_target(self->session), self->followed,
                           moves, 0);
}

static void on_presenting(GscStepPage *self)
{
    gboolean presenting = gsc_session_get_presenting(self->session);
    gtk_widget_set_visible(self->files, !presenting);
    gsc_step_view_set_presenting(self->view, presenting);
}

GtkWidget *gsc_step_page_new(GscSession *session)
{
    GscStepPage *self = g_object_new(GSC_TYPE_STEP_PAGE, NULL);
    self->session = g_object_ref(session);
    g_signal_connect_swapped(session, "target-changed", G_CALLBACK(follow_session), self);
    g_signal_connect_swapped(session, "engine-changed", G_CALLBACK(follow_session), self);
    g_signal_connect_swapped(session, "kernels-changed", G_CALLBACK(on_kernels_changed), self);
    g_signal_connect_swapped(session, "moves-wanted", G_CALLBACK(on_moves_wanted), self);
    g_signal_connect_swapped(session, "notify::presenting", G_CALLBACK(on_presenting), self);
    on_presenting(self);
    g_signal_connect_object(self->stepper, "message", G_CALLBACK(gsc_session_tell), session,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(gsc_step_page_parent_class)->map(widget);
    follow_session(GSC_STEP_PAGE(widget));
    gtk_widget_grab_focus(GTK_WIDGET(GSC_STEP_PAGE(widget)->view));
}

static void gsc_step_page_dispose(GObject *object)
{
    GscStepPage *self = GSC_STEP_PAGE(object);
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    g_clear_pointer(&self->settings, gsc_settings_free);
    g_clear_pointer(&self->choices, g_ptr_array_unref);
    G_OBJECT_CLASS(gsc_step_page_parent_class)->dispose(object);
}

static void gsc_step_page_class_init(GscStepPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_step_page_dispose;
    widget_class->map = map;
    g_type_ensure(GSC_TYPE_SCHEDULE_FORM);
    g_type_ensure(GSC_TYPE_STEP_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-step-page.ui");
    gtk_widget_class_bind_template_child(widget_class, GscStepPage, view);
    gtk_widget_class_bind_template_child(widget_class, GscStepPage, chooser);
    gtk_widget_class_bind_template_child(widget_class, GscStepPage, form);
    gtk_widget_class_bind_template_child(widget_class, GscStepPage, files);
    gtk_widget_class_bind_template_child(widget_class, GscStepPage, schedule);
    gtk_widget_class_bind_template_child(widget_class, GscStepPage, spinner);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_schedule_edited);
    gtk_widget_class_install_action(widget_class, "schedule.search", NULL, search);
    gtk_widget_class_install_action(widget_class, "schedule.save", NULL, ask_for_file);
    gtk_widget_class_install_action(widget_class, "schedule.open", NULL, ask_for_file);
}

static void gsc_step_page_init(GscStepPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->stepper = gsc_step_view_get_stepper(self->view);
    g_signal_connect_object(self->stepper, "changed", G_CALLBACK(on_stepper_changed), self,
                            G_CONNECT_SWAPPED);
    on_stepper_changed(self);
    gsc_widget_add_shortcut(GTK_WIDGET(self), "<Control>f",
                            gtk_named_action_new("schedule.search"));
}
