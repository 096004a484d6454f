#include "app/widgets/gsc-schedule-form.h"

#include "app/widgets/gsc-page.h"

#include <glib/gi18n.h>

struct _GscScheduleForm {
    GtkGrid parent_instance;
    GtkLabel *meaning;
    GtkDropDown *schedule, *sub_group; /* the second lists none, then the powers of two */
    GtkSpinButton *units, *seed;
    gboolean setting;
};

G_DEFINE_FINAL_TYPE(GscScheduleForm, gsc_schedule_form, GTK_TYPE_GRID)

static guint changed_signal;

static const char *const meanings[GSC_N_SCHEDULES] = {
    [GSC_SCHEDULE_IN_ORDER] = N_("One group at a time, lowest first. Like a CPU."),
    [GSC_SCHEDULE_REVERSE] = N_("One group at a time, highest first."),
    [GSC_SCHEDULE_LOCKSTEP] = N_("All items of the running groups move together. Like a GPU."),
    [GSC_SCHEDULE_RANDOM] = N_("Any item may move next; the seed decides."),
};

GscSchedule gsc_schedule_form_get(GscScheduleForm *self)
{
    return (GscSchedule){gtk_drop_down_get_selected(self->schedule),
                         (guint)gtk_spin_button_get_value(self->units),
                         (guint64)gtk_spin_button_get_value(self->seed),
                         (1u << gtk_drop_down_get_selected(self->sub_group)) / 2};
}

void gsc_schedule_form_set(GscScheduleForm *self, GscSchedule schedule)
{
    guint size = schedule.sub_group_size;
    self->setting = TRUE;
    gtk_drop_down_set_selected(self->schedule, schedule.kind);
    gtk_drop_down_set_selected(self->sub_group, size > 0 ? g_bit_storage(size) : 0);
    gtk_spin_button_set_value(self->units, schedule.units);
    gtk_spin_button_set_value(self->seed, (double)schedule.seed);
    gtk_label_set_text(self->meaning, _(meanings[schedule.kind]));
    gtk_widget_set_sensitive(GTK_WIDGET(self->seed), schedule.kind == GSC_SCHEDULE_RANDOM);
    self->setting = FALSE;
}

static void on_edited(GscScheduleForm *self)
{
    if (!self->setting)
        g_signal_emit(self, changed_signal, 0);
}

static void gsc_schedule_form_class_init(GscScheduleFormClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    changed_signal = g_signal_new("changed", GSC_TYPE_SCHEDULE_FORM, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-schedule-form.ui");
    gtk_widget_class_bind_template_child(widget_class, GscScheduleForm, meaning);
    gtk_widget_class_bind_template_child(widget_class, GscScheduleForm, schedule);
    gtk_widget_class_bind_template_child(widget_class, GscScheduleForm, sub_group);
    gtk_widget_class_bind_template_child(widget_class, GscScheduleForm, units);
    gtk_widget_class_bind_template_child(widget_class, GscScheduleForm, seed);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
}

static void gsc_schedule_form_init(GscScheduleForm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (GscScheduleKind kind = 0; kind < GSC_N_SCHEDULES; kind++)
        gtk_string_list_append(names, gsc_schedule_kind_get_name(kind));
    gtk_drop_down_set_model(self->schedule, G_LIST_MODEL(names));
}
