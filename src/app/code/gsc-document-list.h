/* The open documents, of which one is the current one. It offers their kernels to the session.
 *
 * Signals:
 *   "changed"                       another is current, or its page came into sight or left it
 *   "removed" (GscDocument *)
 *   "close-wanted" (GscDocument *)  anyone may emit this; whoever can ask the user answers it
 */
#pragma once

#include "app/code/gsc-document.h"
#include "app/widgets/gsc-session.h"

#define GSC_TYPE_DOCUMENT_LIST (gsc_document_list_get_type())
G_DECLARE_FINAL_TYPE(GscDocumentList, gsc_document_list, GSC, DOCUMENT_LIST, GObject)

GscDocumentList *gsc_document_list_new(GscSession *session);
/* Takes over the document, and shows it. */
void gsc_document_list_add(GscDocumentList *self, GscDocument *document);
/* Unsaved work is discarded. */
void gsc_document_list_remove(GscDocumentList *self, GscDocument *document);
/* Makes it the current one, and goes to the Code page. */
void gsc_document_list_show(GscDocumentList *self, GscDocument *document);
/* Stops all their work, and leaves what is unsaved for the next start. */
void gsc_document_list_shut_down(GscDocumentList *self);

GListModel *gsc_document_list_get_model(GscDocumentList *self);
/* These lend, and may return NULL. The current one is also shown while the page is in sight. */
GscDocument *gsc_document_list_get(GscDocumentList *self, guint index);
GscDocument *gsc_document_list_get_current(GscDocumentList *self);
GscDocument *gsc_document_list_get_shown(GscDocumentList *self);
void gsc_document_list_set_in_sight(GscDocumentList *self, gboolean in_sight);
