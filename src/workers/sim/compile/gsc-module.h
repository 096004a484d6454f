/* clang's output made ready for lowering: annotated, inlined and, unless it is for stepping, with
 * its variables in registers. */
#pragma once

#include "workers/sim/compile/gsc-debug.h"
#include "workers/sim/compile/gsc-ir-text.h"

typedef enum {
    GSC_ANNOTATION_UNSET,     /* returns the value of a variable that has just been declared */
    GSC_ANNOTATION_DECLARE,   /* its argument points to a variable that has just been declared */
    GSC_ANNOTATION_PARAMETER, /* the same for one that has its value already */
    GSC_ANNOTATION_UNDEFINED, /* the next instruction uses a constant that has no defined value */
    GSC_ANNOTATION_STRAY, /* its argument has been accessed by a constant index outside its row */
} GscAnnotationKind;

/* The meaning of a call that was put into the code. */
typedef struct {
    GscAnnotationKind kind;
    GscDeclaration variable;
    gint64 index;
    gboolean ends; /* the variable is unset because its function returns */
} GscAnnotation;

typedef struct {
    LLVMContextRef context;
    LLVMModuleRef ir;
    GscDebug *debug;
    GHashTable *markers; /* function to GscAnnotation */
    gboolean stepping;   /* variables stay in private memory, where a snapshot can read them */
} GscModule;

GscModule *gsc_module_new(const GscIrText *text, gboolean stepping, GError **error);
void gsc_module_free(GscModule *self);

/* NULL unless `value` is a call to a marker. */
const GscAnnotation *gsc_module_get_annotation(const GscModule *self, LLVMValueRef value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscModule, gsc_module_free)
