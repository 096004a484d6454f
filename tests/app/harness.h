/* The real window on an X server of its own, with a scratch home and GTK's warnings fatal. */
#pragma once

#include "app/shell/gsc-window.h"
#include "app/widgets/gsc-pane.h"

/* In place of g_test_init() and g_test_run(). */
void harness_init(int *argc, char ***argv);
int harness_run(void);

/* Returns once the window is mapped and its engines are listed. */
GscWindow *harness_open_window(void);
/* Destroys it, unsaved work and all, and proves that it gets freed. */
void harness_close_window(GscWindow *window);
void harness_use_simulator(GscWindow *window, GscScheduleKind kind);

/* Runs the main loop until the condition holds. The deadline only keeps a failure from hanging. */
#define WAIT_UNTIL(condition)                                                                      \
    for (gint64 since = g_get_monotonic_time();                                                    \
         !(condition) && harness_iterate(since, G_STRLOC ": " #condition);)                        \
    continue
gboolean harness_iterate(gint64 since, const char *what); /* returns TRUE */
/* Lets pending layout and drawing happen. */
void harness_settle(GtkWidget *widget);

/* The first mapped widget of a type, or mapped label whose text contains `text`; or NULL. */
GtkWidget *harness_find(gpointer root, GType type);
GtkWidget *harness_find_label(gpointer root, const char *text);

/* A pane of the Compare page, and its run once that is checked and on screen. */
GscPane *harness_get_pane(GscWindow *window, guint side);
const GscRunState *harness_wait_for_pane(GscWindow *window, guint side);

/* Real input through xdotool: keys such as "ctrl+r Page_Down", and a point in a widget. */
void harness_press(GscWindow *window, const char *keys);
void harness_click(GtkWidget *widget, double x, double y);
