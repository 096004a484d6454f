/* clang's output made ready for lowering: annotated, inlined and, unless it is for stepping, with
 * its variables in registers. */
#pragma once

#include "workers/sim/compile/gsc-debug.h"

typedef enum {
    GSC_ANNOTATION_UNSET,     /* returns the value of a variable that has just been declared */
    GSC_ANNOTATION_DECLARE,   /* its argument points to a variable that has just been declared */
    GSC_ANNOTATION_PARAMETER, /* the same for one that has its value already */
    GSC_ANNOTATION_UNDEFINED, /* the next instruction uses a constant that has no defined value */
} GscAnnotationKind;

/* The meaning of a call that was put into the code. */
typedef struct {
    GscAnnotationKind kind;
    GscDeclaration variable;
} GscAnnotation;

typedef struct {
    LLVMContextRef context;
    LLVMModuleRef ir;
    GscDebug *debug;
    GHashTable *markers; /* function to GscAnnotation */
    gboolean stepping;   /* variables stay in private memory, where a snapshot can read them */
} GscModule;

GscModule *gsc_module_new(GBytes *text, gboolean stepping, GError **error);
void gsc_module_free(GscModule *self);

/* NULL unless `value` is a call to a marker. */
const GscAnnotation *gsc_module_get_annotation(const GscModule *self, LLVMValueRef value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscModule, gsc_module_free)
