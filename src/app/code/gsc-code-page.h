/* The page for the user's own kernels: one of them, or an invitation while none is open. */
#pragma once

#include "app/code/gsc-kernel-view.h"

#define GSC_TYPE_CODE_PAGE (gsc_code_page_get_type())
G_DECLARE_FINAL_TYPE(GscCodePage, gsc_code_page, GSC, CODE_PAGE, AdwBin)

GtkWidget *gsc_code_page_new(GscSession *session);
/* A document's view is made when it is first shown. NULL shows the invitation. */
void gsc_code_page_show(GscCodePage *self, GscDocument *document);
void gsc_code_page_forget(GscCodePage *self, GscDocument *document);
GscKernelView *gsc_code_page_get_view(GscCodePage *self); /* the one on show, or NULL */
