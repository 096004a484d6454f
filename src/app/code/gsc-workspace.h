/* All that the window needs for the user's own kernels: their page, their list in the sidebar, and
 * the actions of gsc-opener.h and gsc-saver.h. */
#pragma once

#include "app/widgets/gsc-page.h"

#define GSC_TYPE_WORKSPACE (gsc_workspace_get_type())
G_DECLARE_FINAL_TYPE(GscWorkspace, gsc_workspace, GSC, WORKSPACE, GObject)

/* Borrows the window. It is made at start-up, so it does nothing slow. */
GscWorkspace *gsc_workspace_new(GscSession *session, GtkApplicationWindow *window);
GtkWidget *gsc_workspace_new_sidebar(GscWorkspace *self);
GtkWidget *gsc_workspace_new_page(GscWorkspace *self);
void gsc_workspace_open(GscWorkspace *self, const char *path);
