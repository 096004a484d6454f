#include "app/code/gsc-document-list.h"

struct _GscDocumentList {
    GObject parent_instance;
    GscSession *session;
    GListStore *documents;
    GscDocument *current; /* borrowed, or NULL */
    gboolean in_sight;
};

G_DEFINE_FINAL_TYPE(GscDocumentList, gsc_document_list, G_TYPE_OBJECT)

GListModel *gsc_document_list_get_model(GscDocumentList *self)
{
    return G_LIST_MODEL(self->documents);
}

GscDocument *gsc_document_list_get(GscDocumentList *self, guint index)
{
    GscDocument *document = g_list_model_get_item(G_LIST_MODEL(self->documents), index);
    if (document)
        g_object_unref(document);
    return document;
}

GscDocument *gsc_document_list_get_current(GscDocumentList *self)
{
    return self->current;
}

GscDocument *gsc_document_list_get_shown(GscDocumentList *self)
{
    return self->in_sight ? self->current : NULL;
}

void gsc_document_list_set_in_sight(GscDocumentList *self, gboolean in_sight)
{
    self->in_sight = in_sight;
    g_signal_emit_by_name(self, "changed");
}

void gsc_document_list_show(GscDocumentList *self, GscDocument *document)
{
    self->current = document;
    gsc_session_show_page(self->session, "code");
    g_signal_emit_by_name(self, "changed");
}

/* Compare keeps the last kernel that could run, so that its pane does not lose it over a typo. */
static void offer_kernel(GscDocumentList *self, GscChecker *checker)
{
    GscTarget *target = gsc_checker_get_target(checker);
    if (target && !gsc_checker_is_busy(checker) &&
        !g_ptr_array_find(gsc_session_get_kernels(self->session), target, NULL))
        gsc_session_set_kernel(self->session, checker, target);
}

void gsc_document_list_add(GscDocumentList *self, GscDocument *document)
{
    g_signal_connect_object(gsc_document_get_checker(document), "changed", G_CALLBACK(offer_kernel),
                            self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "message", G_CALLBACK(gsc_session_tell), self->session,
                            G_CONNECT_SWAPPED);
    g_list_store_append(self->documents, document);
    g_object_unref(document);
    gsc_document_list_show(self, document);
}

void gsc_document_list_remove(GscDocumentList *self, GscDocument *document)
{
    guint index = 0;
    if (!g_list_store_find(self->documents, document, &index))
        return;
    g_autoptr(GscDocument) kept = g_object_ref(document);
    gsc_document_close(document, TRUE);
    gsc_session_set_kernel(self->session, gsc_document_get_checker(document), NULL);
    g_list_store_remove(self->documents, index);
    if (document == self->current)
        self->current = gsc_document_list_get(self, MAX(index, 1) - 1);
    g_signal_emit_by_name(self, "changed");
    g_signal_emit_by_name(self, "removed", kept);
}

void gsc_document_list_shut_down(GscDocumentList *self)
{
    GscDocument *document = NULL;
    for (guint i = 0; (document = gsc_document_list_get(self, i)); i++)
        gsc_document_close(document, FALSE);
}

GscDocumentList *gsc_document_list_new(GscSession *session)
{
    GscDocumentList *self = g_object_new(GSC_TYPE_DOCUMENT_LIST, NULL);
    self->session = g_object_ref(session);
    return self;
}

static void gsc_document_list_finalize(GObject *object)
{
    GscDocumentList *self = GSC_DOCUMENT_LIST(object);
    gsc_document_list_shut_down(self);
    g_object_unref(self->documents);
    g_object_unref(self->session);
    G_OBJECT_CLASS(gsc_document_list_parent_class)->finalize(object);
}

static void gsc_document_list_class_init(GscDocumentListClass *class)
{
    GType type = GSC_TYPE_DOCUMENT_LIST;
    G_OBJECT_CLASS(class)->finalize = gsc_document_list_finalize;
    g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("removed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 GSC_TYPE_DOCUMENT);
    g_signal_new("close-wanted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 GSC_TYPE_DOCUMENT);
}

static void gsc_document_list_init(GscDocumentList *self)
{
    self->documents = g_list_store_new(GSC_TYPE_DOCUMENT);
}
