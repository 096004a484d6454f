/* The user's open kernels. It gives the window the actions new, paste-kernel, example, open, save,
 * save-as, close-kernel and edit-copy (of the session's specimen), takes dropped files, restores
 * what a crash left, and asks before the window closes on unsaved work.
 *
 * Emits "changed" when a document comes, goes, is renamed or modified, or another is chosen. */
#pragma once

#include "app/code/gsc-document.h"
#include "app/widgets/gsc-page.h"

#define GSC_TYPE_WORKSPACE (gsc_workspace_get_type())
G_DECLARE_FINAL_TYPE(GscWorkspace, gsc_workspace, GSC, WORKSPACE, GObject)

/* Borrows the window. It is made at start-up, so it does nothing slow. */
GscWorkspace *gsc_workspace_new(GscSession *session, GtkApplicationWindow *window);
GtkWidget *gsc_workspace_new_sidebar(GscWorkspace *self);
GtkWidget *gsc_workspace_new_page(GscWorkspace *self);
void gsc_workspace_open(GscWorkspace *self, const char *path);

GListModel *gsc_workspace_get_documents(GscWorkspace *self);
/* The document on the Code page, if that is in sight; else NULL. */
GscDocument *gsc_workspace_get_shown(GscWorkspace *self);
/* Goes to the Code page. */
void gsc_workspace_show(GscWorkspace *self, GscDocument *document);
/* Asks first if there is unsaved work. */
void gsc_workspace_close(GscWorkspace *self, GscDocument *document);
