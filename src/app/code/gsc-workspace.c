#include "app/code/gsc-workspace.h"

#include "app/code/gsc-code-page.h"

struct _GscWorkspace {
    GObject parent_instance;
};

G_DEFINE_FINAL_TYPE(GscWorkspace, gsc_workspace, G_TYPE_OBJECT)

GscWorkspace *gsc_workspace_new(GscSession *session, GtkApplicationWindow *window)
{
    return g_object_new(GSC_TYPE_WORKSPACE, NULL);
}

GtkWidget *gsc_workspace_new_sidebar(GscWorkspace *self)
{
    return NULL;
}

GtkWidget *gsc_workspace_new_page(GscWorkspace *self)
{
    return gsc_code_page_new(NULL);
}

void gsc_workspace_open(GscWorkspace *self, const char *path)
{
}

static void gsc_workspace_class_init(GscWorkspaceClass *class)
{
}

static void gsc_workspace_init(GscWorkspace *self)
{
}
