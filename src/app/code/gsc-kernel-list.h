/* The sidebar's list of open kernels, with New and Open under it. */
#pragma once

#include "app/code/gsc-document-list.h"

#include <adwaita.h>

#define GSC_TYPE_KERNEL_LIST (gsc_kernel_list_get_type())
G_DECLARE_FINAL_TYPE(GscKernelList, gsc_kernel_list, GSC, KERNEL_LIST, AdwBin)

/* Borrows the list. */
GtkWidget *gsc_kernel_list_new(GscDocumentList *list);
