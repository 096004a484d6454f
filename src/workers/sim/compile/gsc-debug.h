/* Names, types and lines, from a module's debug information. */
#pragma once

#include "workers/sim/compile/gsc-ir.h"
#include "workers/sim/vm/gsc-shape.h"

/* Owns the shapes that it has read. */
typedef struct GscDebug GscDebug;

typedef struct {
    const char *name; /* interned; NULL if the compiler made it */
    const GscShape *shape;
    guint line;
} GscDeclaration;

typedef struct {
    guint line, column;
} GscLocation;

/* Without `has_halves`, a half is only storage, and is shown as the ushort of its bits. */
GscDebug *gsc_debug_new(gboolean has_halves);
void gsc_debug_free(GscDebug *self);

/* `variable` is a node for a local or a global variable, or NULL. */
GscDeclaration gsc_debug_read_variable(GscDebug *self, LLVMValueRef variable);
/* Of a kernel's parameter, or of what it points to. */
const GscShape *gsc_debug_read_parameter(GscDebug *self, LLVMValueRef kernel, guint index);

/* In the user's source: code from an included file is where it was called. Zeros if unknown. */
GscLocation gsc_debug_locate(LLVMValueRef instruction);
/* The scope around a block, or NULL for a function. */
LLVMMetadataRef gsc_debug_get_outer_scope(LLVMContextRef context, LLVMMetadataRef scope);
