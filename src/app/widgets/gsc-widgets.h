/* Small things that several pages need. */
#pragma once

#include "draw/gsc-headline.h"
#include "draw/gsc-theme.h"

#include <adwaita.h>

/* The pictures' colours for the current style. */
const GscTheme *gsc_widgets_get_theme(void);
/* While it is on, that theme allows no text under GSC_PRESENTED_TEXT, as base.css does not. */
#define GSC_PRESENTED_TEXT 14.0
void gsc_widgets_set_presenting(gboolean wanted);
GdkRGBA gsc_colour_to_rgba(GscColour colour);
/* Queues a draw whenever the style changes between light and dark. */
void gsc_widget_follow_theme(GtkWidget *widget);

/* Leaves one of the style classes "neutral", "good", "doubtful" and "bad". */
void gsc_widget_set_tone(GtkWidget *widget, GscTone tone);
void gsc_widget_set_class(GtkWidget *widget, const char *name, gboolean wanted);
/* For a label of the class "badge". Frees the badge's text. */
void gsc_label_set_badge(GtkLabel *label, GscBadge badge);
/* Hides the label if the text is NULL or empty. */
void gsc_label_set_or_hide(GtkLabel *label, const char *text);
/* Wrapping, left-aligned plain text; `style` is a style class or NULL. */
GtkWidget *gsc_paragraph_new(const char *text, const char *style);
/* Such a paragraph, which can be selected. */
void gsc_box_append_words(GtkBox *box, const char *text, const char *style);
void gsc_box_remove_all(GtkBox *box);

/* Asks for a file to open or, with `save_as`, to save. `patterns` are globs, NULL-terminated.
 * `chosen` is called with its path, unless the user cancels or `widget` is gone by then. */
typedef void (*GscFileFunc)(GtkWidget *widget, const char *path);
void gsc_widget_ask_for_file(GtkWidget *widget, const char *title, const char *save_as,
                             const char *const *patterns, GscFileFunc chosen);
void gsc_widget_ask_for_folder(GtkWidget *widget, const char *title, GscFileFunc chosen);
/* A dialog for a message too long or too important for a toast. Plain text. */
void gsc_widget_show_error(GtkWidget *widget, const char *heading, const char *message);

/* A key that works wherever the focus is, while `widget` is in sight. Takes over the action. */
void gsc_widget_add_shortcut(GtkWidget *widget, const char *keys, GtkShortcutAction *action);
