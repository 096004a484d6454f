/* The builtins that work lane by lane, and the arithmetic of conversions and atomics. */
#pragma once

#include "workers/sim/vm/gsc-word.h"

typedef enum {
    GSC_BUILTIN_VALUE,   /* of the first argument's type, or as wide as it should be */
    GSC_BUILTIN_TEST,    /* true or false */
    GSC_BUILTIN_INTEGER, /* an int, whatever the arguments are */
} GscBuiltinResult;

/* Where a builtin stores a second result through a pointer, "NAME_out" gives that result. */
typedef struct {
    const char *name;
    gboolean for_reals;
    GscBuiltinResult result;
    GscWord (*call)(GscType type, GscWord a, GscWord b, GscWord c);
} GscBuiltin;

extern const GscBuiltin gsc_builtins[];

/* An index into gsc_builtins, or -1. */
int gsc_builtin_find(const char *name, GscType type);

/* The same builtin for a block of 32-bit lanes at once, or NULL. */
typedef void (*GscBlockCall)(gint32 *restrict out, const gint32 *a, const gint32 *b,
                             const gint32 *c);
GscBlockCall gsc_builtin_find_block(guint index, GscType type);
/* And for a block of words. */
typedef void (*GscLargeBlockCall)(GscWord *restrict out, const GscWord *a, const GscWord *b,
                                  const GscWord *c);
GscLargeBlockCall gsc_builtin_find_large_block(guint index, GscType type);

/* A rounding, perhaps with GSC_CONVERSION_SATURATE. */
typedef enum {
    GSC_CONVERSION_NEAREST,
    GSC_CONVERSION_TO_ZERO,
    GSC_CONVERSION_UP,
    GSC_CONVERSION_DOWN,
    GSC_CONVERSION_SATURATE = 4,
} GscConversion;

GscWord gsc_convert(GscWord word, GscType from, GscType to, guint conversion);

typedef enum {
    GSC_OPERATION_ADD,
    GSC_OPERATION_SUB,
    GSC_OPERATION_MIN,
    GSC_OPERATION_MAX,
    GSC_OPERATION_AND,
    GSC_OPERATION_OR,
    GSC_OPERATION_XOR,
    GSC_OPERATION_XCHG,
    GSC_OPERATION_CMPXCHG,
    GSC_OPERATION_MUL,
    GSC_OPERATION_LOAD,
    GSC_OPERATION_STORE,
} GscOperation;

gboolean gsc_operation_from_name(const char *name, GscOperation *operation);
GscWord gsc_operation_apply(GscOperation operation, GscType type, GscWord a, GscWord b);
GscWord gsc_operation_get_identity(GscOperation operation, GscType type);
