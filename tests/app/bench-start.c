/* Opens a window and exits at its first frame: Groupscope's, or with -DEMPTY an empty one. */
#include <adwaita.h>
#include <unistd.h>

#ifndef EMPTY
#include "app/shell/gsc-application.h"
#endif

static void on_painted(GdkFrameClock *clock, gpointer data)
{
    _exit(0);
}

static void on_mapped(GtkWidget *window, gpointer data)
{
    g_signal_connect(gtk_widget_get_frame_clock(window), "after-paint", G_CALLBACK(on_painted),
                     NULL);
}

static void on_window_added(GtkApplication *application, GtkWindow *window, gpointer data)
{
    g_signal_connect(window, "map", G_CALLBACK(on_mapped), NULL);
}

#ifdef EMPTY
static void on_activate(GtkApplication *application, gpointer data)
{
    GtkWidget *header = g_object_new(ADW_TYPE_HEADER_BAR, "valign", GTK_ALIGN_START, NULL);
    gtk_window_present(g_object_new(ADW_TYPE_APPLICATION_WINDOW, "application", application,
                                    "title", "Empty", "default-width", 1366, "default-height", 768,
                                    "content", header, NULL));
}
#endif

int main(int argc, char **argv)
{
#ifdef EMPTY
    gpointer application = adw_application_new(NULL, G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
#else
    gpointer application = gsc_application_new(G_APPLICATION_NON_UNIQUE);
#endif
    g_signal_connect(application, "window-added", G_CALLBACK(on_window_added), NULL);
    return g_application_run(application, argc, argv);
}
