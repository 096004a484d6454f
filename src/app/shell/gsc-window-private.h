#pragma once

#include "app/code/gsc-workspace.h"
#include "app/compare/gsc-compare-page.h"
#include "app/shell/gsc-engine-button.h"
#include "app/shell/gsc-window.h"

struct _GscWindow {
    AdwApplicationWindow parent_instance;

    /* Template */
    GtkWidget *header, *sidebar, *widen;
    GscEngineButton *engine_button;
    AdwToastOverlay *toasts;
    GtkListBox *topics;
    AdwBin *kernels;
    GtkStack *stack;

    /* Borrowed */
    GscComparePage *compare;
    AdwToast *toast; /* the one on show, or NULL */

    /* Owned */
    GscSession *session;
    GscWorkspace *workspace;
    GSettings *settings;
    guint toast_timer;
};

void gsc_window_add_actions(GscWindow *self);
/* Enables what the page in sight can do. */
void gsc_window_update_actions(GscWindow *self);
void gsc_window_show_page(GscWindow *self, const char *name);
void gsc_window_show_lesson(GscWindow *self, const GscLesson *lesson);
GscPage *gsc_window_get_current_page(GscWindow *self);
