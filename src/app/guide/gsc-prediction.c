#include "app/guide/gsc-prediction.h"

#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-widgets.h"
#include "base/gsc-numbers.h"

#include <glib/gi18n.h>

struct _GscPrediction {
    AdwBin parent_instance;

    /* Template */
    GtkWidget *form, *results;
    GtkBox *choices;
    GtkEditable *entry;
    GtkLabel *predicted, *outcome;

    /* Borrowed */
    GtkToggleButton *buttons[GSC_MAX_CHOICES];
    const GscPoll *poll;
};

G_DEFINE_FINAL_TYPE(GscPrediction, gsc_prediction, ADW_TYPE_BIN)

static gboolean wants_number(GscPrediction *self)
{
    return self->poll->number != NULL;
}

void gsc_prediction_set_poll(GscPrediction *self, const GscPoll *poll)
{
    gboolean same = poll == self->poll;
    self->poll = poll;
    if (same || !poll)
        return;
    gtk_editable_set_text(self->entry, "");
    gtk_widget_set_visible(GTK_WIDGET(self->entry), wants_number(self));
    for (guint i = 0; i < GSC_MAX_CHOICES; i++) {
        gtk_toggle_button_set_active(self->buttons[i], FALSE);
        gtk_widget_set_visible(GTK_WIDGET(self->buttons[i]), poll->choices[i] != NULL);
        if (poll->choices[i]) {
            g_autofree char *label = g_strdup_printf("%c:  %s", 'A' + i, _(poll->choices[i]));
            gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(self->buttons[i]))),
                               label);
        }
    }
}

void gsc_prediction_ask(GscPrediction *self)
{
    gtk_widget_set_visible(self->form, TRUE);
    gtk_widget_set_visible(self->results, FALSE);
    if (wants_number(self))
        gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}

static char *get_typed(GscPrediction *self)
{
    return g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
}

gboolean gsc_prediction_check(GscPrediction *self, GError **error)
{
    g_autofree char *typed = get_typed(self);
    g_autoptr(GscArray) numbers = *typed ? gsc_numbers_parse(typed, GSC_TYPE_DOUBLE, error) : NULL;
    return numbers || !*typed;
}

/* The prediction in words, or NULL if none was made. A class may offer several numbers: one that
 * equals `outcome` is a hit. */
static char *judge(GscPrediction *self, double outcome, gboolean *hit)
{
    for (guint i = 0; i < GSC_MAX_CHOICES; i++) {
        if (gtk_toggle_button_get_active(self->buttons[i])) {
            *hit = outcome == i;
            return g_strdup(_(self->poll->choices[i]));
        }
    }
    g_autofree char *typed = get_typed(self);
    g_autoptr(GscArray) numbers = gsc_numbers_parse(typed, GSC_TYPE_DOUBLE, NULL);
    for (gsize i = 0; numbers && i < numbers->length; i++)
        *hit |= gsc_array_get(numbers, i) == outcome || (float)gsc_array_get(numbers, i) == outcome;
    return numbers ? g_steal_pointer(&typed) : NULL;
}

void gsc_prediction_reveal(GscPrediction *self, GscRun *run)
{
    const GscRunState *state = run ? gsc_run_get_state(run) : NULL;
    g_autoptr(GError) error = NULL;
    double value = -1;
    gboolean hit = FALSE;
    gboolean needs_costs = state && state->trace && gsc_poll_needs_costs(self->poll);
    const GscTrace *costed = needs_costs ? gsc_run_get_costs(run, &error) : NULL;
    gboolean known = state && state->trace && (costed || !needs_costs) &&
                     gsc_poll_read(self->poll, state->experiment, state->trace,
                                   costed ? costed->costs : NULL, &value, &error);
    g_autofree char *words = judge(self, value, &hit);
    g_autofree char *predicted = words ? g_strdup_printf(_("Predicted: %s"), words) : NULL;
    const char *sign = !known ? "" : hit ? "✓ " : "✕ ";
    g_autofree char *badge = predicted ? g_strconcat(sign, predicted, NULL) : NULL;
    gsc_label_set_or_hide(self->predicted, badge);
    gsc_widget_set_tone(GTK_WIDGET(self->predicted), !known ? GSC_TONE_NEUTRAL
                                                     : hit  ? GSC_TONE_GOOD
                                                            : GSC_TONE_BAD);
    g_autofree char *figure = known ? gsc_poll_describe(self->poll, value) : g_strdup("…");
    g_autofree char *outcome =
        error ? g_strdup(error->message) : g_strdup_printf(_("Came out: %s"), figure);
    gtk_label_set_text(self->outcome, outcome);
    gtk_widget_set_visible(self->form, FALSE);
    gtk_widget_set_visible(self->results, TRUE);
}

static void on_entered(GtkWidget *self)
{
    gtk_widget_activate_action(self, "win.advance", "i", 1);
}

static gboolean choose_by_key(GtkWidget *button, GVariant *args, gpointer data)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
    return TRUE;
}

static void gsc_prediction_class_init(GscPredictionClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-prediction.ui");
    gtk_widget_class_bind_template_child(widget_class, GscPrediction, form);
    gtk_widget_class_bind_template_child(widget_class, GscPrediction, results);
    gtk_widget_class_bind_template_child(widget_class, GscPrediction, choices);
    gtk_widget_class_bind_template_child(widget_class, GscPrediction, entry);
    gtk_widget_class_bind_template_child(widget_class, GscPrediction, predicted);
    gtk_widget_class_bind_template_child(widget_class, GscPrediction, outcome);
    gtk_widget_class_bind_template_callback(widget_class, on_entered);
}

static void gsc_prediction_init(GscPrediction *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint i = 0; i < GSC_MAX_CHOICES; i++) {
        GtkWidget *button = gtk_toggle_button_new();
        gtk_button_set_child(GTK_BUTTON(button), g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, NULL));
        self->buttons[i] = GTK_TOGGLE_BUTTON(button);
        if (i > 0)
            gtk_toggle_button_set_group(self->buttons[i], self->buttons[0]);
        gsc_widget_add_shortcut(button, (const char[]){(char)('a' + i), '\0'},
                                gtk_callback_action_new(choose_by_key, NULL, NULL));
        gtk_box_append(self->choices, button);
    }
}
