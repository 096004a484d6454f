#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

static gboolean presenting;

void gsc_widgets_set_presenting(gboolean wanted)
{
    presenting = wanted;
}

const GscTheme *gsc_widgets_get_theme(void)
{
    static GscTheme presented[2];
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    if (presented[dark].smallest_text == 0) {
        presented[dark] = *gsc_theme_get(dark);
        presented[dark].smallest_text = GSC_PRESENTED_TEXT;
    }
    return presenting ? &presented[dark] : gsc_theme_get(dark);
}

GdkRGBA gsc_colour_to_rgba(GscColour colour)
{
    return (GdkRGBA){(float)colour.red, (float)colour.green, (float)colour.blue, 1};
}

void gsc_widget_follow_theme(GtkWidget *widget)
{
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

void gsc_widget_set_class(GtkWidget *widget, const char *name, gboolean wanted)
{
    if (wanted)
        gtk_widget_add_css_class(widget, name);
    else
        gtk_widget_remove_css_class(widget, name);
}

void gsc_widget_set_tone(GtkWidget *widget, GscTone tone)
{
    static const char *const names[] = {[GSC_TONE_NEUTRAL] = "neutral",
                                        [GSC_TONE_GOOD] = "good",
                                        [GSC_TONE_DOUBTFUL] = "doubtful",
                                        [GSC_TONE_BAD] = "bad"};
    for (GscTone each = 0; each < G_N_ELEMENTS(names); each++)
        gsc_widget_set_class(widget, names[each], each == tone);
}

void gsc_label_set_badge(GtkLabel *label, GscBadge badge)
{
    gtk_label_set_text(label, badge.text);
    gsc_widget_set_tone(GTK_WIDGET(label), badge.tone);
    g_free(badge.text);
}

void gsc_label_set_or_hide(GtkLabel *label, const char *text)
{
    gtk_label_set_text(label, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
}

GtkWidget *gsc_paragraph_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

void gsc_box_append_words(GtkBox *box, const char *text, const char *style)
{
    GtkWidget *label = gsc_paragraph_new(text, style);
    /* For copying with the mouse; the Tab key goes from button to button. */
    g_object_set(label, "selectable", TRUE, "focusable", FALSE, NULL);
    gtk_box_append(box, label);
}

void gsc_box_remove_all(GtkBox *box)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
}

typedef struct {
    GWeakRef widget;
    GscFileFunc chosen;
} FileQuestion;

static void on_file_answer(GtkNativeDialog *dialog, int response, FileQuestion *question)
{
    g_autoptr(GtkWidget) widget = g_weak_ref_get(&question->widget);
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog))
                                : NULL;
    if (widget && file && g_file_peek_path(file))
        question->chosen(widget, g_file_peek_path(file));
    g_weak_ref_clear(&question->widget);
    g_free(question);
    g_object_unref(dialog);
}

static void ask(GtkWidget *widget, GtkFileChooserNative *dialog, GscFileFunc chosen)
{
    FileQuestion *question = g_new(FileQuestion, 1);
    g_weak_ref_init(&question->widget, widget);
    question->chosen = chosen;
    g_signal_connect(dialog, "response", G_CALLBACK(on_file_answer), question);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

void gsc_widget_ask_for_file(GtkWidget *widget, const char *title, const char *save_as,
                             const char *const *patterns, GscFileFunc chosen)
{
    GtkFileChooserAction action =
        save_as ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN;
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        title, GTK_WINDOW(gtk_widget_get_root(widget)), action, NULL, NULL);
    if (save_as) {
        g_autofree char *name = g_path_get_basename(save_as);
        g_autofree char *parent = g_path_get_dirname(save_as);
        g_autoptr(GFile) folder = g_file_new_for_path(parent);
        gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), folder, NULL);
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), name);
    }
    if (patterns) {
        g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
        g_autofree char *name = g_strjoinv(", ", (char **)patterns);
        gtk_file_filter_set_name(filter, name);
        for (const char *const *pattern = patterns; *pattern; pattern++)
            gtk_file_filter_add_pattern(filter, *pattern);
        gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(dialog), filter);
    }
    ask(widget, dialog, chosen);
}

void gsc_widget_ask_for_folder(GtkWidget *widget, const char *title, GscFileFunc chosen)
{
    ask(widget,
        gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(widget)),
                                    GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL),
        chosen);
}

void gsc_widget_show_error(GtkWidget *widget, const char *heading, const char *message)
{
    GtkWidget *dialog =
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), heading, message);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
    gtk_window_present(GTK_WINDOW(dialog));
}

void gsc_widget_add_shortcut(GtkWidget *widget, const char *keys, GtkShortcutAction *action)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(controller),
                                      GTK_SHORTCUT_SCOPE_GLOBAL);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action));
    gtk_widget_add_controller(widget, controller);
}
