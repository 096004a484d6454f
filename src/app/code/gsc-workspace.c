/* The list of documents. How they come is in gsc-workspace-open.c, how they go in -save.c. */
#include "app/code/gsc-workspace-private.h"

#include "app/code/gsc-kernel-list.h"

G_DEFINE_FINAL_TYPE(GscWorkspace, gsc_workspace, G_TYPE_OBJECT)

GscWorkspace *gsc_workspace_from_window(GtkWidget *window)
{
    return g_object_get_data(G_OBJECT(window), "workspace");
}

GListModel *gsc_workspace_get_documents(GscWorkspace *self)
{
    return G_LIST_MODEL(self->documents);
}

GscDocument *gsc_workspace_get_document(GscWorkspace *self, guint index)
{
    GscDocument *document = g_list_model_get_item(G_LIST_MODEL(self->documents), index);
    if (document)
        g_object_unref(document);
    return document;
}

GscDocument *gsc_workspace_get_shown(GscWorkspace *self)
{
    return self->page && gtk_widget_get_mapped(GTK_WIDGET(self->page)) ? self->current : NULL;
}

/* Closing is for the kernel in sight only. Saving also serves one that is looked at in Step. */
static void announce(GscWorkspace *self)
{
    static const char *const names[] = {"close-kernel", "save", "save-as"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->window), names[i]);
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action), (i == 0 ? gsc_workspace_get_shown(self)
                                                                     : self->current) != NULL);
    }
    g_signal_emit_by_name(self, "changed");
}

static void choose(GscWorkspace *self, GscDocument *document)
{
    self->current = document;
    if (self->page)
        gsc_code_page_show(self->page, document);
    announce(self);
}

void gsc_workspace_show(GscWorkspace *self, GscDocument *document)
{
    self->current = document;
    gsc_session_show_page(self->session, "code");
    choose(self, document);
}

/* Compare keeps the last kernel that could run, so that its pane does not lose it over a typo. */
static void offer_kernel(GscWorkspace *self, GscDocument *document)
{
    GscSpecimen *specimen = gsc_document_get_specimen(document);
    if (specimen && !gsc_document_is_checking(document))
        gsc_session_set_kernel(self->session, document, specimen);
}

void gsc_workspace_add(GscWorkspace *self, GscDocument *document)
{
    g_signal_connect_swapped(document, "checked", G_CALLBACK(offer_kernel), self);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(announce), self);
    g_signal_connect_object(document, "message", G_CALLBACK(gsc_session_tell), self->session,
                            G_CONNECT_SWAPPED);
    g_list_store_append(self->documents, document);
    g_object_unref(document);
    choose(self, document);
}

void gsc_workspace_remove(GscWorkspace *self, GscDocument *document)
{
    guint index = 0;
    if (!g_list_store_find(self->documents, document, &index))
        return;
    g_autoptr(GscDocument) kept = g_object_ref(document);
    g_signal_handlers_disconnect_by_data(document, self);
    gsc_document_close(document, TRUE);
    gsc_session_set_kernel(self->session, document, NULL);
    g_list_store_remove(self->documents, index);
    if (document == self->current)
        choose(self, gsc_workspace_get_document(self, MAX(index, 1) - 1));
    if (self->page)
        gsc_code_page_forget(self->page, document);
}

GtkWidget *gsc_workspace_new_sidebar(GscWorkspace *self)
{
    return gsc_kernel_list_new(self);
}

GtkWidget *gsc_workspace_new_page(GscWorkspace *self)
{
    GtkWidget *page = gsc_code_page_new(self->session);
    self->page = GSC_CODE_PAGE(page);
    gsc_code_page_show(self->page, self->current);
    g_signal_connect_object(page, "map", G_CALLBACK(announce), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(page, "unmap", G_CALLBACK(announce), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return page;
}

/* Before the window's children go, which its "destroy" signal is too late for. */
static void on_window_gone(GscWorkspace *self)
{
    g_cancellable_cancel(self->cancellable);
    if (self->page)
        g_signal_handlers_disconnect_by_data(self->page, self);
    self->page = NULL;
    GscDocument *document = NULL;
    for (guint i = 0; (document = gsc_workspace_get_document(self, i)); i++) {
        g_signal_handlers_disconnect_by_data(document, self);
        gsc_document_close(document, FALSE);
    }
}

GscWorkspace *gsc_workspace_new(GscSession *session, GtkApplicationWindow *window)
{
    GscWorkspace *self = g_object_new(GSC_TYPE_WORKSPACE, NULL);
    self->session = g_object_ref(session);
    self->window = GTK_WIDGET(window);
    g_object_set_data(G_OBJECT(window), "workspace", self);
    g_signal_connect_object(window, "unrealize", G_CALLBACK(on_window_gone), self,
                            G_CONNECT_SWAPPED);
    gsc_workspace_set_up_opening(self);
    gsc_workspace_set_up_saving(self);
    announce(self);
    return self;
}

static void gsc_workspace_finalize(GObject *object)
{
    GscWorkspace *self = GSC_WORKSPACE(object);
    self->page = NULL;
    on_window_gone(self);
    g_clear_object(&self->asked);
    g_object_unref(self->documents);
    g_object_unref(self->cancellable);
    g_object_unref(self->session);
    G_OBJECT_CLASS(gsc_workspace_parent_class)->finalize(object);
}

static void gsc_workspace_class_init(GscWorkspaceClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_workspace_finalize;
    g_signal_new("changed", GSC_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void gsc_workspace_init(GscWorkspace *self)
{
    self->documents = g_list_store_new(GSC_TYPE_DOCUMENT);
    self->cancellable = g_cancellable_new();
}
