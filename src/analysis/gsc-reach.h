/* A rough reading of a kernel's text: how far does it reach into each array? It serves only to
 * propose defaults, so it may be wrong; the simulator has the last word. */
#pragma once

#include "model/gsc-description.h"

/* Values loaded from memory are taken to lie below this, and defaults see to it that they do. */
#define GSC_REACH_DATA_LIMIT 16

typedef struct {
    double length;       /* the highest index, plus 1 */
    gboolean vague;      /* some use was not understood */
    gboolean is_read;    /* other than to be updated in place */
    gboolean by_data;    /* an index depends on a loaded value */
    gboolean by_scalars; /* an index depends on a scalar argument */
} GscReach;

typedef struct {
    /* For the caller to set before measuring. */
    gsize global[3], local[3];
    double *scalars; /* by parameter */

    const GscSignature *signature;
    GStrv tokens;
    int start, end; /* the kernel's body among the tokens */
    GscReach found;
    int depth;
    gint64 budget;
} GscKernelText;

GscKernelText *gsc_kernel_text_new(const char *source, const char *options,
                                   const GscSignature *signature);
void gsc_kernel_text_free(GscKernelText *self);

/* Whether the body has `token`, followed by `next` unless that is NULL. */
gboolean gsc_kernel_text_has(const GscKernelText *self, const char *token, const char *next);
/* The first size of the smallest __local array that has at least 4 values, or 0. `flat` tells
 * whether that size is all that it has. */
gsize gsc_kernel_text_find_tile(GscKernelText *self, gboolean *flat);
GscReach gsc_kernel_text_measure(GscKernelText *self, const char *array);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscKernelText, gsc_kernel_text_free)
