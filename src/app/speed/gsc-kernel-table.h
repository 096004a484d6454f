/* The user's kernels, or the variants of the lesson that they last looked at: measured time beside
 * the cost model's figures, and the chosen one's source with its margin. */
#pragma once

#include "app/widgets/gsc-page.h"

#define GSC_TYPE_KERNEL_TABLE (gsc_kernel_table_get_type())
G_DECLARE_FINAL_TYPE(GscKernelTable, gsc_kernel_table, GSC, KERNEL_TABLE, AdwBin)

void gsc_kernel_table_set_session(GscKernelTable *self, GscSession *session);
/* One after the other, on the session's engine. */
void gsc_kernel_table_measure(GscKernelTable *self);
void gsc_kernel_table_stop(GscKernelTable *self);
/* GscBenchKernel, those that have been measured. */
const GPtrArray *gsc_kernel_table_get_kernels(GscKernelTable *self);
gboolean gsc_kernel_table_save_figures(GscKernelTable *self, const char *path, GError **error);
