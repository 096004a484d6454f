/* What the instructions that only compute give, for one item and for many alike.
 *
 * Each line has an opcode, its result, and when it is at fault and gives a finding instead. They
 * speak of the instruction `at`, and of the words B, C and D in its registers. */
#pragma once

#include "workers/sim/vm/gsc-builtins.h"
#include "workers/sim/vm/gsc-opcodes.h"

#include <math.h>

#define GSC_TEST(condition) ((condition) ? GSC_TRUE : 0)
#define GSC_FLOATS(op) gsc_word_from_float(gsc_word_to_float(B) op gsc_word_to_float(C))
#define GSC_DOUBLES(op) gsc_word_from_double(gsc_word_to_double(B) op gsc_word_to_double(C))
#define GSC_SIGNED(op) (GscWord)(at->d == 64 ? (gint64)B op(gint64) C : (gint32)B op(gint32) C)
#define GSC_UNSIGNED(op)                                                                           \
    gsc_word_wrap(gsc_word_unsigned(B, at->d) op gsc_word_unsigned(C, at->d), at->d)
#define GSC_NO_QUOTIENT (C == 0 || (C == GSC_TRUE && B == GSC_TRUE << (at->d - 1)))

/* Whether x relates to y in one of the GscRelation `ways`. It has no branch. */
#define GSC_RELATE(x, y, ways)                                                                     \
    (((((x) < (y)) * GSC_RELATION_LESS | ((x) > (y)) * GSC_RELATION_GREATER |                      \
       ((x) == (y)) * GSC_RELATION_EQUAL | isunordered(x, y) * GSC_RELATION_UNORDERED) &           \
      (ways)) != 0)

/* clang-format off */
#define GSC_ARITHMETIC(X)                                                                          \
    X(MOVE,     B, FALSE)                                                                          \
    X(CHECK,    B, gsc_word_is_unset(B))                                                           \
    X(SELECT,   B ? C : D, FALSE)                                                                  \
    X(ADD,      B + C, FALSE)                                                                      \
    X(SUB,      B - C, FALSE)                                                                      \
    X(MUL,      B * C, FALSE)                                                                      \
    X(ADD32,    gsc_word_wrap(B + C, 32), FALSE)                                                   \
    X(SUB32,    gsc_word_wrap(B - C, 32), FALSE)                                                   \
    X(MUL32,    gsc_word_wrap(B * C, 32), FALSE)                                                   \
    X(AND,      B & C, FALSE)                                                                      \
    X(OR,       B | C, FALSE)                                                                      \
    X(XOR,      B ^ C, FALSE)                                                                      \
    X(SHL,      gsc_word_wrap(B << C % 64, at->d), FALSE)                                          \
    X(LSHR,     gsc_word_wrap(gsc_word_unsigned(B, at->d) >> C % 64, at->d), FALSE)                \
    X(ASHR,     (GscWord)((gint64)B >> C % 64), FALSE)                                             \
    X(SDIV,     GSC_SIGNED(/), GSC_NO_QUOTIENT)                                                    \
    X(SREM,     GSC_SIGNED(%), GSC_NO_QUOTIENT)                                                    \
    X(UDIV,     GSC_UNSIGNED(/), C == 0)                                                           \
    X(UREM,     GSC_UNSIGNED(%), C == 0)                                                           \
    X(WRAP,     gsc_word_wrap(B, at->d), FALSE)                                                    \
    X(INDEX,    B + C * at->d, FALSE)                                                              \
    X(EQ,       GSC_TEST(B == C), FALSE)                                                           \
    X(LT,       GSC_TEST((gint64)B < (gint64)C), FALSE)                                            \
    X(ULT,      GSC_TEST(B < C), FALSE)                                                            \
    X(FADD,     GSC_FLOATS(+), FALSE)                                                              \
    X(FSUB,     GSC_FLOATS(-), FALSE)                                                              \
    X(FMUL,     GSC_FLOATS(*), FALSE)                                                              \
    X(FDIV,     GSC_FLOATS(/), FALSE)                                                              \
    X(FCMP,     GSC_TEST(GSC_RELATE(gsc_word_to_float(B), gsc_word_to_float(C), at->d)), FALSE)    \
    X(DADD,     GSC_DOUBLES(+), FALSE)                                                             \
    X(DSUB,     GSC_DOUBLES(-), FALSE)                                                             \
    X(DMUL,     GSC_DOUBLES(*), FALSE)                                                             \
    X(DDIV,     GSC_DOUBLES(/), FALSE)                                                             \
    X(DCMP,     GSC_TEST(GSC_RELATE(gsc_word_to_double(B), gsc_word_to_double(C), at->d)), FALSE)  \
    X(TO_FLOAT, gsc_word_from_float((float)(gint64)B), FALSE)                                      \
    X(WIDEN,    gsc_word_from_double(gsc_word_to_float(B)), FALSE)                                 \
    X(NARROW,   gsc_word_from_float((float)gsc_word_to_double(B)), FALSE)                          \
    X(CONVERT,  gsc_convert(B, at->type, at->d, at->mode), FALSE)                                  \
    X(CALL,     gsc_builtins[at->mask].call(at->type, B, C, D), FALSE)
/* clang-format on */

/* Of the instructions from ADD to MUL32. It is no fault: the result wraps, and gets a note. */
GSC_INLINE gboolean gsc_opcode_overflows(GscOpcode op, GscWord b, GscWord c)
{
    gint64 x = (gint64)b, y = (gint64)c, whole;
    gint32 half;
    switch (op) {
    case GSC_OP_ADD:
        return __builtin_add_overflow(x, y, &whole);
    case GSC_OP_SUB:
        return __builtin_sub_overflow(x, y, &whole);
    case GSC_OP_MUL:
        return __builtin_mul_overflow(x, y, &whole);
    case GSC_OP_ADD32:
        return __builtin_add_overflow((gint32)x, (gint32)y, &half);
    case GSC_OP_SUB32:
        return __builtin_sub_overflow((gint32)x, (gint32)y, &half);
    case GSC_OP_MUL32:
        return __builtin_mul_overflow((gint32)x, (gint32)y, &half);
    default:
        return FALSE;
    }
}
