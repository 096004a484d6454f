#include "app/shell/gsc-engine-button.h"

#include "app/widgets/gsc-schedule-form.h"
#include "app/widgets/gsc-widgets.h"
#include "model/gsc-trace.h"

#include <glib/gi18n.h>

struct _GscEngineButton {
    AdwBin parent_instance;
    GtkMenuButton *button;
    GtkLabel *label, *problem;
    GtkBox *engines;
    GscScheduleForm *form;
    GscSession *session;
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(GscEngineButton, gsc_engine_button, ADW_TYPE_BIN)

static void on_edited(GscEngineButton *self)
{
    if (self->updating || !self->session || !gsc_session_get_engines(self->session))
        return;
    GscSchedule schedule = gsc_schedule_form_get(self->form);
    GtkWidget *check = gtk_widget_get_first_child(GTK_WIDGET(self->engines));
    for (guint i = 0; check; check = gtk_widget_get_next_sibling(check), i++) {
        if (gtk_check_button_get_active(GTK_CHECK_BUTTON(check)))
            gsc_session_choose(self->session,
                               g_ptr_array_index(gsc_session_get_engines(self->session), i),
                               schedule);
    }
}

static char *describe_engine(const GscDevice *engine)
{
    if (engine->kind == GSC_DEVICE_SIMULATOR)
        return g_strdup(_("Simulator: any order that OpenCL allows"));
    return g_strdup_printf(ngettext("%s (%u compute unit)", "%s (%u compute units)", engine->units),
                           engine->name, engine->units);
}

static void list_engines(GscEngineButton *self, GPtrArray *engines)
{
    for (guint i = 0; i < engines->len; i++) {
        g_autofree char *text = describe_engine(g_ptr_array_index(engines, i));
        GtkWidget *check = gtk_check_button_new_with_label(text);
        gtk_check_button_set_group(
            GTK_CHECK_BUTTON(check),
            GTK_CHECK_BUTTON(gtk_widget_get_first_child(GTK_WIDGET(self->engines))));
        g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_edited), self);
        gtk_box_append(self->engines, check);
    }
    gsc_label_set_or_hide(self->problem, gsc_session_get_driver_problem(self->session));
    gtk_widget_set_sensitive(GTK_WIDGET(self->button), TRUE);
}

static void update(GscEngineButton *self)
{
    GPtrArray *engines = gsc_session_get_engines(self->session);
    if (!engines)
        return;
    const GscDevice *engine = gsc_session_get_engine(self->session);
    GscSchedule schedule = gsc_session_get_schedule(self->session);
    self->updating = TRUE;
    if (!gtk_widget_get_first_child(GTK_WIDGET(self->engines)))
        list_engines(self, engines);
    GtkWidget *check = gtk_widget_get_first_child(GTK_WIDGET(self->engines));
    for (guint i = 0; check; check = gtk_widget_get_next_sibling(check), i++)
        gtk_check_button_set_active(GTK_CHECK_BUTTON(check),
                                    g_ptr_array_index(engines, i) == engine);
    gsc_schedule_form_set(self->form, schedule);
    self->updating = FALSE;

    g_autofree char *simulator = gsc_schedule_describe(schedule);
    gtk_label_set_text(self->label, engine->engine == GSC_SIMULATOR ? simulator : engine->name);
}

void gsc_engine_button_set_session(GscEngineButton *self, GscSession *session)
{
    self->session = g_object_ref(session);
    g_signal_connect_object(session, "engine-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}

void gsc_engine_button_pop_up(GscEngineButton *self)
{
    gtk_menu_button_popup(self->button);
}

static void gsc_engine_button_dispose(GObject *object)
{
    GscEngineButton *self = GSC_ENGINE_BUTTON(object);
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(gsc_engine_button_parent_class)->dispose(object);
}

static void gsc_engine_button_class_init(GscEngineButtonClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_engine_button_dispose;
    g_type_ensure(GSC_TYPE_SCHEDULE_FORM);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-engine-button.ui");
    gtk_widget_class_bind_template_child(widget_class, GscEngineButton, button);
    gtk_widget_class_bind_template_child(widget_class, GscEngineButton, label);
    gtk_widget_class_bind_template_child(widget_class, GscEngineButton, problem);
    gtk_widget_class_bind_template_child(widget_class, GscEngineButton, engines);
    gtk_widget_class_bind_template_child(widget_class, GscEngineButton, form);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
}

static void gsc_engine_button_init(GscEngineButton *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
