/* The user's open kernels. It gives the window the actions new, open, save, save-as, close-kernel
 * and edit-copy (of the session's specimen), takes dropped files, and asks before the window closes
 * on unsaved work. */
#pragma once

#include "app/gsc-page.h"

#define GSC_TYPE_WORKSPACE (gsc_workspace_get_type())
G_DECLARE_FINAL_TYPE(GscWorkspace, gsc_workspace, GSC, WORKSPACE, GObject)

/* Borrows the window. It is made at start-up, so it does nothing slow. */
GscWorkspace *gsc_workspace_new(GscSession *session, GtkApplicationWindow *window);
GtkWidget *gsc_workspace_new_sidebar(GscWorkspace *self);
GtkWidget *gsc_workspace_new_page(GscWorkspace *self);
void gsc_workspace_open(GscWorkspace *self, const char *path);
