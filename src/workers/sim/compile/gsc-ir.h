/* Small questions about LLVM's IR. None needs a pointer to know what it points to. */
#pragma once

#include "model/gsc-description.h"

#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>

/* The address spaces of the SPIR target. */
enum {
    GSC_IR_PRIVATE,
    GSC_IR_GLOBAL,
    GSC_IR_CONSTANT,
    GSC_IR_LOCAL,
    GSC_IR_GENERIC,
};

/* The metadata and the function that gsc-ir-text.h puts in. */
#define GSC_IR_SIGNED "gsc.signed"
#define GSC_IR_DECLARE "llvm.gsc.declare"

/* A called function's name in the source. */
typedef struct {
    char name[64];
    GscType type;        /* the scalar in its first parameter, which is how to learn its sign */
    gboolean is_builtin; /* the name is mangled, as those of all builtins are but printf's */
} GscCallee;

/* A function's instructions, on through all its blocks. */
LLVMValueRef gsc_ir_first(LLVMValueRef function);
LLVMValueRef gsc_ir_next(LLVMValueRef instruction);

const char *gsc_ir_get_name(LLVMValueRef value);
/* Of an instruction or a constant expression; else 0. */
LLVMOpcode gsc_ir_get_opcode(LLVMValueRef value);
/* The function that `value` calls, or NULL. */
LLVMValueRef gsc_ir_get_function(LLVMValueRef value);
/* With an empty name if `value` is no call. */
GscCallee gsc_ir_get_callee(LLVMValueRef value);
/* What an atomic builtin does, such as "add"; or NULL. Points into `callee`. */
const char *gsc_callee_get_atomic(const GscCallee *callee);

gboolean gsc_ir_is_kernel(LLVMValueRef function);
/* A sum, difference or product whose overflow is undefined. */
gboolean gsc_ir_is_signed(LLVMValueRef value);
gboolean gsc_ir_is_pointer(LLVMValueRef value);
guint gsc_ir_get_address_space(LLVMValueRef pointer);
GscSpace gsc_ir_get_space(LLVMValueRef pointer);
guint gsc_ir_count_lanes(LLVMTypeRef type);
/* The user of a value that has just one, else NULL. */
LLVMValueRef gsc_ir_get_only_user(LLVMValueRef value);
/* What a pointer was made from by casts and offsets. */
LLVMValueRef gsc_ir_get_base(LLVMValueRef pointer);
/* Element `index` of a constant vector, array or struct that is neither zero nor undefined. */
LLVMValueRef gsc_ir_get_element(LLVMValueRef constant, guint index);

guint gsc_ir_get_metadata_kind(LLVMValueRef value, const char *name);
/* A node's operand, or NULL. */
LLVMValueRef gsc_ir_get_node_operand(LLVMValueRef node, guint index);
/* Operand `index` of the node that is attached to a function or a variable, or NULL. */
LLVMValueRef gsc_ir_get_attached(LLVMValueRef global, const char *kind, guint index);
/* Interned; NULL unless `node` is a string. */
const char *gsc_ir_get_string(LLVMValueRef node);
