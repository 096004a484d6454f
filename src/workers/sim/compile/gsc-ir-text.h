/* What clang wrote, before LLVM reads it. Some facts are plain in the text and the warnings, and
 * out of the reach of LLVM's C interface in one version or another. */
#pragma once

#include <glib.h>

/* A constant index outside its row. clang folds it into an address that may lie inside the array.
 */
typedef struct {
    guint line, column;
    gint64 index;
} GscStrayIndex;

typedef struct {
    /* Signed arithmetic has the metadata GSC_IR_SIGNED, and each record of a declaration has become
     * a call of GSC_IR_DECLARE. */
    char *code;
    GArray *strays;      /* GscStrayIndex */
    gboolean has_halves; /* as values, and not only behind pointers */
} GscIrText;

GscIrText *gsc_ir_text_new(GBytes *ir, GBytes *warnings);
void gsc_ir_text_free(GscIrText *self);
