#include "app/code/gsc-workspace.h"

#include "app/code/gsc-code-page.h"
#include "app/code/gsc-kernel-list.h"
#include "app/code/gsc-opener.h"
#include "app/code/gsc-saver.h"

struct _GscWorkspace {
    GObject parent_instance;
    GscSession *session;
    GscDocumentList *list;
    GscOpener *opener;
    GscSaver *saver;
};

G_DEFINE_FINAL_TYPE(GscWorkspace, gsc_workspace, G_TYPE_OBJECT)

GtkWidget *gsc_workspace_new_sidebar(GscWorkspace *self)
{
    return gsc_kernel_list_new(self->list);
}

GtkWidget *gsc_workspace_new_page(GscWorkspace *self)
{
    return gsc_code_page_new(self->session, self->list);
}

void gsc_workspace_open(GscWorkspace *self, const char *path)
{
    gsc_opener_open(self->opener, path);
}

GscWorkspace *gsc_workspace_new(GscSession *session, GtkApplicationWindow *window)
{
    GscWorkspace *self = g_object_new(GSC_TYPE_WORKSPACE, NULL);
    self->session = g_object_ref(session);
    self->list = gsc_document_list_new(session);
    self->opener = gsc_opener_new(self->list, session, window);
    self->saver = gsc_saver_new(self->list, window);
    /* Before the window's children go, which its "destroy" signal is too late for. */
    g_signal_connect_object(window, "unrealize", G_CALLBACK(gsc_document_list_shut_down),
                            self->list, G_CONNECT_SWAPPED);
    return self;
}

static void gsc_workspace_finalize(GObject *object)
{
    GscWorkspace *self = GSC_WORKSPACE(object);
    g_object_run_dispose(G_OBJECT(self->opener));
    g_object_unref(self->opener);
    g_object_unref(self->saver);
    g_object_unref(self->list);
    g_object_unref(self->session);
    G_OBJECT_CLASS(gsc_workspace_parent_class)->finalize(object);
}

static void gsc_workspace_class_init(GscWorkspaceClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_workspace_finalize;
}

static void gsc_workspace_init(GscWorkspace *self)
{
}
