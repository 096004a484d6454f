#include "analysis/gsc-fixes.h"

GPtrArray *gsc_fixes_find(const GscRequest *request, GPtrArray *findings, double seconds,
                          GCancellable *cancellable)
{
    return g_ptr_array_new();
}
