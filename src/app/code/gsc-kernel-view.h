/* One document on the Code page: its editor and problems, beside its arguments or its result. */
#pragma once

#include "app/code/gsc-form.h"
#include "app/widgets/gsc-pane.h"

#define GSC_TYPE_KERNEL_VIEW (gsc_kernel_view_get_type())
G_DECLARE_FINAL_TYPE(GscKernelView, gsc_kernel_view, GSC, KERNEL_VIEW, AdwBin)

GscKernelView *gsc_kernel_view_new(GscSession *session, GscDocument *document);
GscDocument *gsc_kernel_view_get_document(GscKernelView *self);
GscForm *gsc_kernel_view_get_form(GscKernelView *self);
GscPane *gsc_kernel_view_get_pane(GscKernelView *self);

/* These wait for the check of the last edit, and say why if the kernel cannot run. */
void gsc_kernel_view_run(GscKernelView *self);
void gsc_kernel_view_repeat(GscKernelView *self);
void gsc_kernel_view_stop(GscKernelView *self);
