/* The Code page: the current document of a list, or an invitation to bring one. */
#pragma once

#include "app/code/gsc-document-list.h"
#include "app/code/gsc-kernel-view.h"

#define GSC_TYPE_CODE_PAGE (gsc_code_page_get_type())
G_DECLARE_FINAL_TYPE(GscCodePage, gsc_code_page, GSC, CODE_PAGE, AdwBin)

GtkWidget *gsc_code_page_new(GscSession *session, GscDocumentList *list);
GscKernelView *gsc_code_page_get_view(GscCodePage *self); /* NULL if no document is open */
