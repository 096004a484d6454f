#include "app/widgets/gsc-result-bar.h"

#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

#define LONGEST_LARGE_FIGURE 7
#define LONGEST_WHOLE_FIGURE 14
#define LONGEST_SHORT_NAME 12

struct _GscResultBar {
    GtkBox parent_instance;
    GtkLabel *figure, *detail, *engine, *manner, *answer_badge, *check_badge;
    GtkWidget *check_button, *lines;
    GtkBox *middle;
    AdwBin *title_bin, *below;
};

G_DEFINE_FINAL_TYPE(GscResultBar, gsc_result_bar, GTK_TYPE_BOX)

static guint clicked_signal;

/* A label that may be cut short has its whole text as a tooltip. */
static void set_line(GtkLabel *label, const char *text)
{
    gsc_label_set_or_hide(label, text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(label), text);
}

static void set_figure(GscResultBar *self, const char *text, GscTone tone)
{
    gtk_label_set_text(self->figure, text);
    gsc_widget_set_class(GTK_WIDGET(self->figure), "long",
                         g_utf8_strlen(text, -1) > LONGEST_LARGE_FIGURE);
    gtk_label_set_ellipsize(self->figure, g_utf8_strlen(text, -1) > LONGEST_WHOLE_FIGURE
                                              ? PANGO_ELLIPSIZE_END
                                              : PANGO_ELLIPSIZE_NONE);
    gsc_widget_set_tone(GTK_WIDGET(self->figure), tone);
}

void gsc_result_bar_show_answer(GscResultBar *self, const GscHeadline *headline, gboolean sound)
{
    GscBadge answer = gsc_badge_for_answer(headline->verdict.answer, sound);
    set_figure(self, headline->figure, answer.tone);
    set_line(self->detail, headline->detail);
    gsc_label_set_badge(self->answer_badge, answer);
    gtk_widget_show(GTK_WIDGET(self->answer_badge));
}

void gsc_result_bar_show_sign(GscResultBar *self, const char *sign)
{
    set_figure(self, sign, GSC_TONE_NEUTRAL);
    set_line(self->detail, NULL);
    gtk_widget_hide(GTK_WIDGET(self->answer_badge));
    gtk_widget_hide(self->check_button);
}

void gsc_result_bar_show_check(GscResultBar *self, const GscTrace *checked, gboolean final)
{
    const GscFinding *first =
        checked && checked->findings->len ? checked->findings->pdata[0] : NULL;
    gsc_label_set_badge(self->check_badge, final || first ? gsc_badge_for_check(checked)
                                                          : (GscBadge){g_strdup(_("Checking…"))});
    gtk_widget_set_tooltip_text(
        self->check_button, first ? first->message : _("The simulator’s verdict on the kernel"));
    gtk_widget_show(self->check_button);
}

void gsc_result_bar_set_engine(GscResultBar *self, const char *text)
{
    /* A device's long name gives way before the words on how it ran do. */
    const char *manner = text ? strstr(text, " · ") : NULL;
    g_autofree char *name = manner ? g_strndup(text, (gsize)(manner - text)) : g_strdup(text);
    gsc_label_set_or_hide(self->engine, name);
    gsc_label_set_or_hide(self->manner, manner);
    gtk_widget_set_tooltip_text(gtk_widget_get_parent(GTK_WIDGET(self->engine)), text);
    gtk_label_set_ellipsize(self->manner, name && g_utf8_strlen(name, -1) > LONGEST_SHORT_NAME
                                              ? PANGO_ELLIPSIZE_NONE
                                              : PANGO_ELLIPSIZE_END);
}

static void turn_lines(GscResultBar *self)
{
    gboolean in_a_row = adw_bin_get_child(self->title_bin) || adw_bin_get_child(self->below);
    g_object_set(self->lines, "orientation",
                 in_a_row ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, "spacing",
                 in_a_row ? 16 : 0, NULL);
}

void gsc_result_bar_set_title(GscResultBar *self, GtkWidget *title)
{
    adw_bin_set_child(self->title_bin, title);
    turn_lines(self);
}

void gsc_result_bar_set_narrow(GscResultBar *self, gboolean narrow)
{
    if (narrow == (adw_bin_get_child(self->below) != NULL))
        return;
    g_autoptr(GtkWidget) lines = g_object_ref(self->lines);
    if (narrow)
        gtk_box_remove(self->middle, lines);
    adw_bin_set_child(self->below, narrow ? lines : NULL);
    if (!narrow)
        gtk_box_append(self->middle, lines);
    turn_lines(self);
}

static void on_check_clicked(GscResultBar *self)
{
    g_signal_emit(self, clicked_signal, 0);
}

static void gsc_result_bar_class_init(GscResultBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    clicked_signal = g_signal_new("check-clicked", GSC_TYPE_RESULT_BAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-result-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, GscResultBar, figure);
    gtk_widget_class_bind_template_child(widget_class, GscResultBar, detail);
    gtk_widget_class_bind_template_child(widget_class, GscResultBar, engine);
    gtk_widget_class_bind_template_child(widget_class, GscResultBar, manner);
    gtk_widget_class_bind_template_child(widget_class, GscResultBar, lines);
    gtk_widget_class_bind_template_child(widget_class, GscResultBar, title_bin);
    gtk_widget_class_bind_template_child(widget_class, GscResultBar, middle);
    gtk_widget_class_bind_template_child(widget_class, GscResultBar, below);
    gtk_widget_class_bind_template_child(widget_class, GscResultBar, answer_badge);
    gtk_widget_class_bind_template_child(widget_class, GscResultBar, check_badge);
    gtk_widget_class_bind_template_child(widget_class, GscResultBar, check_button);
    gtk_widget_class_bind_template_callback(widget_class, on_check_clicked);
}

static void gsc_result_bar_init(GscResultBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gsc_result_bar_set_engine(self, NULL);
}
