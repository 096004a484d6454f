#pragma once

#include "app/code/gsc-code-page.h"
#include "app/code/gsc-workspace.h"

typedef enum {
    GSC_THEN_STAY,
    GSC_THEN_CLOSE,
    GSC_THEN_QUIT, /* close the document, and go on closing the window */
} GscThen;

struct _GscWorkspace {
    GObject parent_instance;
    /* Borrowed */
    GtkWidget *window;
    GscCodePage *page;    /* NULL until it is first wanted */
    GscDocument *current; /* or NULL */
    /* Owned */
    GscSession *session;
    GListStore *documents;
    GCancellable *cancellable; /* cancelled when the window goes */
    GscDocument *asked;        /* what the open dialog is about, and what follows it */
    GscThen then;
    GtkWidget *question; /* about unsaved work; borrowed, or NULL */
    guint n_untitled;
};

GscWorkspace *gsc_workspace_from_window(GtkWidget *window);
/* Takes over the document. It becomes the current one, but the page in sight stays. */
void gsc_workspace_add(GscWorkspace *self, GscDocument *document);
void gsc_workspace_remove(GscWorkspace *self, GscDocument *document);
GscDocument *gsc_workspace_get_document(GscWorkspace *self, guint index); /* NULL past the end */

void gsc_workspace_set_up_opening(GscWorkspace *self);
void gsc_workspace_set_up_saving(GscWorkspace *self);
