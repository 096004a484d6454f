#include "app/widgets/gsc-knob-bar.h"

#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

/* Long enough that holding a button down does not start a build for every value. */
#define SETTLE_MILLISECONDS 150

struct _GscKnobBar {
    GtkBox parent_instance;
    GscSettings *settings;
    guint timer;
};

G_DEFINE_FINAL_TYPE(GscKnobBar, gsc_knob_bar, GTK_TYPE_BOX)

static guint changed_signal;

static void settle(gpointer data)
{
    GSC_KNOB_BAR(data)->timer = 0;
    g_signal_emit(data, changed_signal, 0);
}

static void on_turned(GtkWidget *control, GParamSpec *spec, GscKnobBar *self)
{
    const char *name = gtk_widget_get_name(control);
    gint64 value = GTK_IS_DROP_DOWN(control)
                       ? (gint64)gtk_drop_down_get_selected(GTK_DROP_DOWN(control))
                       : (gint64)gtk_spin_button_get_value(GTK_SPIN_BUTTON(control));
    if (value == gsc_settings_get(self->settings, name))
        return;
    gsc_settings_set(self->settings, name, value);
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add_once(SETTLE_MILLISECONDS, settle, self);
}

/* A spin button would clamp a typed value in silence. */
static int on_typed(GtkSpinButton *spin, double *value, GscKnobBar *self)
{
    g_autoptr(GscSettings) trial = gsc_settings_copy(self->settings);
    g_autoptr(GError) error = NULL;
    const char *name = gtk_widget_get_name(GTK_WIDGET(spin));
    if (!gsc_settings_parse(trial, name, gtk_editable_get_text(GTK_EDITABLE(spin)), &error))
        gtk_widget_activate_action(GTK_WIDGET(self), "win.tell", "s", error->message);
    *value = (double)gsc_settings_get(trial, name);
    return TRUE;
}

static void fit_to_text(GtkEditable *spin)
{
    gtk_editable_set_width_chars(spin, CLAMP((int)strlen(gtk_editable_get_text(spin)), 3, 10));
    gtk_editable_set_max_width_chars(spin, gtk_editable_get_width_chars(spin));
}

static GtkWidget *make_control(GscKnobBar *self, const GscKnob *knob)
{
    gint64 value = gsc_settings_get(self->settings, knob->name);
    GtkWidget *control = NULL;
    if (knob->choices) {
        control = gtk_drop_down_new_from_strings(knob->choices);
        gtk_drop_down_set_selected(GTK_DROP_DOWN(control), (guint)value);
    } else {
        control = gtk_spin_button_new_with_range((double)knob->min, (double)knob->max, 1);
        gtk_spin_button_set_numeric(GTK_SPIN_BUTTON(control), FALSE);
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(control), (double)value);
        fit_to_text(GTK_EDITABLE(control));
        g_signal_connect(control, "input", G_CALLBACK(on_typed), self);
        g_signal_connect(control, "changed", G_CALLBACK(fit_to_text), NULL);
    }
    gtk_widget_set_name(control, knob->name);
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    g_signal_connect(control, knob->choices ? "notify::selected" : "notify::value",
                     G_CALLBACK(on_turned), self);
    return control;
}

/* Losing the focus makes a spin button commit its text, which must not reach other settings. */
static void let_go(GscKnobBar *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self)); child;
         child = gtk_widget_get_next_sibling(child))
        g_signal_handlers_disconnect_by_data(child, self);
}

void gsc_knob_bar_set_settings(GscKnobBar *self, GscSettings *settings)
{
    let_go(self);
    gsc_box_remove_all(GTK_BOX(self));
    self->settings = settings;
    for (const GscKnob *knob = gsc_settings_get_lesson(settings)->knobs; knob->name; knob++) {
        GtkWidget *label = gtk_label_new(_(knob->label)), *control = make_control(self, knob);
        gtk_widget_set_margin_start(label, 8);
        gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
        gtk_label_set_mnemonic_widget(GTK_LABEL(label), control);
        gtk_box_append(GTK_BOX(self), label);
        gtk_box_append(GTK_BOX(self), control);
    }
}

static void gsc_knob_bar_dispose(GObject *object)
{
    let_go(GSC_KNOB_BAR(object));
    G_OBJECT_CLASS(gsc_knob_bar_parent_class)->dispose(object);
}

static void gsc_knob_bar_class_init(GscKnobBarClass *class)
{
    G_OBJECT_CLASS(class)->dispose = gsc_knob_bar_dispose;
    changed_signal = g_signal_new("changed", GSC_TYPE_KNOB_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void gsc_knob_bar_init(GscKnobBar *self)
{
    gtk_box_set_spacing(GTK_BOX(self), 6);
}
