#include "workers/sim/run/gsc-columns.h"

#include "workers/sim/vm/gsc-arithmetic.h"

#define MAX_BYTES ((gsize)256 << 20)
#define ALIGNMENT 64
#define N_OPERANDS 3
#define NEAR (1 << 29) /* two offsets within this add up to an offset */

/* A register as 32-bit lanes. One word is a single block, which a `step` of 0 never leaves. */
typedef struct {
    const gint32 *lanes;
    gsize step;
    gint32 block[GSC_BLOCK];
} Lanes;

GscColumns *gsc_columns_new(const GscWord *frame, guint n_registers, const GscLifetime *lifetimes,
                            guint most_items)
{
    /* The block more keeps the columns from falling into the same sets of the cache. */
    gsize stride = (most_items + GSC_BLOCK - 1) / GSC_BLOCK * GSC_BLOCK + GSC_BLOCK;
    gsize count = n_registers + 1 + N_OPERANDS;
    gsize bytes = (count + 1) * stride * (sizeof(gint32) + sizeof(GscWord));
    if (bytes > MAX_BYTES)
        return NULL;
    GscColumns *self = g_new(GscColumns, 1);
    *self = (GscColumns){
        .lifetimes = lifetimes,
        .frame = memcpy(g_new0(GscWord, count), frame, n_registers * sizeof *frame),
        .forms = g_malloc0(count),
        .small = g_new(gint32 *, count),
        .large = g_new(GscWord *, count),
        .n_registers = n_registers,
        .spare = n_registers,
        .ids = g_new(guint16, most_items + 1),
        .parked = g_new(GscParked, most_items),
        .storage = g_malloc0(bytes + ALIGNMENT),
    };
    self->mask = (gint32 *)((guint8 *)self->storage + -(guintptr)self->storage % ALIGNMENT);
    self->places = self->mask + stride;
    for (gsize i = 0; i < count; i++) {
        self->small[i] = self->places + (i + 1) * stride;
        self->large[i] = (GscWord *)(self->places + (count + 1) * stride) + i * stride;
    }
    return self;
}

void gsc_columns_free(GscColumns *self)
{
    g_free(self->frame);
    g_free(self->forms);
    g_free(self->small);
    g_free(self->large);
    g_free(self->ids);
    g_free(self->parked);
    g_free(self->storage);
    g_free(self);
}

GSC_INLINE gint32 any_of(const gint32 block[GSC_BLOCK])
{
    gint32 any = 0;
    GSC_EACH_LANE(j)
    any |= block[j];
    return any;
}

GSC_INLINE gboolean is_small(const GscColumns *self, guint32 reg)
{
    return self->forms[reg] == GSC_COLUMN_SMALL ||
           (self->forms[reg] == GSC_COLUMN_SAME &&
            gsc_word_wrap(self->frame[reg], 32) == self->frame[reg]);
}

GSC_INLINE void get_lanes(const GscColumns *self, guint32 reg, Lanes *lanes)
{
    gboolean same = self->forms[reg] == GSC_COLUMN_SAME;
    gint32 word = (gint32)self->frame[reg];
    GSC_EACH_LANE(j)
    lanes->block[j] = word;
    lanes->lanes = same ? lanes->block : self->small[reg];
    lanes->step = same ? 0 : G_MAXSIZE;
}

/* Returns the register's words from `first` to `end`: its own, or else those put into `room`. */
GSC_INLINE const GscWord *widen(const GscColumns *self, guint32 reg, GscWord *restrict room,
                                gsize first, gsize end)
{
    GscColumnForm form = self->forms[reg];
    if (form == GSC_COLUMN_LARGE)
        return self->large[reg];
    const gint32 *restrict lanes = self->small[reg];
    GscWord base = form == GSC_COLUMN_SMALL ? 0 : self->frame[reg];
    for (gsize i = first; i < end; i += GSC_BLOCK) {
        if (form == GSC_COLUMN_SAME) {
            GSC_EACH_LANE(j)
            room[i + j] = base;
        } else {
            GSC_EACH_LANE(j)
            room[i + j] = base + (GscWord)(gint64)lanes[i + j];
        }
    }
    return room;
}

GSC_INLINE const GscWord *get_words(const GscColumns *self, guint32 reg, guint operand)
{
    return widen(self, reg, self->large[self->spare + 1 + operand], self->first, self->end);
}

/* ---- Who is active ---- */

void gsc_columns_start(GscColumns *self, guint size)
{
    self->size = self->count = size;
    self->padded = self->end = (size + GSC_BLOCK - 1) / GSC_BLOCK * GSC_BLOCK;
    self->first = self->n_parked = 0;
    self->listed = FALSE;
    memset(self->places, -1, self->padded * sizeof *self->places);
    memset(self->mask, -1, size * sizeof *self->mask);
    memset(self->mask + size, 0, (self->padded - size) * sizeof *self->mask);
}

GSC_INLINE void tighten(GscColumns *self)
{
    while (!any_of(self->mask + self->first))
        self->first += GSC_BLOCK;
    while (!any_of(self->mask + self->end - GSC_BLOCK))
        self->end -= GSC_BLOCK;
    self->listed = FALSE;
}

GSC_INLINE void park(GscColumns *self, const gint32 *leaving, guint count, guint32 position)
{
    gint32 *places = self->places, *mask = self->mask;
    GSC_EACH_BLOCK(self, i)
    {
        gint32 place[GSC_BLOCK], stays[GSC_BLOCK];
        GSC_EACH_LANE(j)
        {
            place[j] = (leaving[i + j] & (gint32)position) | (~leaving[i + j] & places[i + j]);
            stays[j] = mask[i + j] & ~leaving[i + j];
        }
        memcpy(places + i, place, sizeof place);
        memcpy(mask + i, stays, sizeof stays);
    }
    self->count -= count;
    GscParked *set = self->parked;
    while (set < self->parked + self->n_parked && set->position != position)
        set++;
    if (set == self->parked + self->n_parked)
        self->parked[self->n_parked++] = (GscParked){position, 0, self->first, self->end};
    *set = (GscParked){position, set->count + count, MIN(set->first, self->first),
                       MAX(set->end, self->end)};
}

GSC_VECTORIZED void gsc_columns_park(GscColumns *self, guint32 position)
{
    park(self, self->mask, self->count, position);
}

GSC_VECTORIZED guint32 gsc_columns_resume(GscColumns *self, guint index)
{
    GscParked set = self->parked[index];
    self->parked[index] = self->parked[--self->n_parked];
    self->count = set.count;
    self->first = set.first;
    self->end = set.end;
    gint32 *places = self->places, *mask = self->mask;
    GSC_EACH_BLOCK(self, i)
    {
        gint32 here[GSC_BLOCK], place[GSC_BLOCK];
        GSC_EACH_LANE(j)
        {
            here[j] = -(places[i + j] == (gint32)set.position);
            place[j] = places[i + j] | here[j];
        }
        memcpy(mask + i, here, sizeof here);
        memcpy(places + i, place, sizeof place);
    }
    tighten(self);
    return set.position;
}

#define TEST_BLOCKS(condition)                                                                     \
    GSC_EACH_BLOCK(self, i)                                                                        \
    {                                                                                              \
        gint32 block[GSC_BLOCK];                                                                   \
        GSC_EACH_LANE(j)                                                                           \
        {                                                                                          \
            block[j] = (-(gint32)(condition) ^ flip) & mask[i + j];                                \
            counts[j] -= block[j];                                                                 \
        }                                                                                          \
        memcpy(leaving + i, block, sizeof block);                                                  \
    }
#define LANE(operand) ((operand).lanes[(i & (operand).step) + j])

GSC_VECTORIZED guint32 gsc_columns_branch(GscColumns *self, const GscInstruction *at)
{
    gint32 *leaving = self->small[self->spare], counts[GSC_BLOCK] = {0};
    const gint32 *mask = self->mask;
    gint32 flip = at->c < at->d ? -1 : 0;
    if (is_small(self, at->a) && is_small(self, at->b)) {
        Lanes a, b;
        get_lanes(self, at->a, &a);
        get_lanes(self, at->b, &b);
        gint32 bias = at->op == GSC_OP_IF_ULT ? G_MININT32 : 0;
        if (at->op == GSC_OP_IF_EQ)
            TEST_BLOCKS(LANE(a) == LANE(b))
        else
            TEST_BLOCKS((LANE(a) ^ bias) < (LANE(b) ^ bias))
    } else {
        const GscWord *a = get_words(self, at->a, 0), *b = get_words(self, at->b, 1);
        GscWord bias = at->op == GSC_OP_IF_LT ? (GscWord)1 << 63 : 0;
        if (at->op == GSC_OP_IF_EQ)
            TEST_BLOCKS(a[i + j] == b[i + j])
        else
            TEST_BLOCKS((a[i + j] ^ bias) < (b[i + j] ^ bias))
    }
    guint count = 0;
    GSC_EACH_LANE(j)
    count += (guint)counts[j];
    if (count == self->count)
        return MAX(at->c, at->d);
    if (count > 0) {
        park(self, leaving, count, MAX(at->c, at->d));
        tighten(self);
    }
    return MIN(at->c, at->d);
}

const guint16 *gsc_columns_list_active(GscColumns *self)
{
    guint16 *next = self->ids;
    const gint32 *mask = self->mask;
    for (guint i = self->first, end = self->listed ? 0 : self->end; i < end; i++) {
        *next = (guint16)i;
        next -= mask[i];
    }
    self->listed = TRUE;
    return self->ids;
}

/* ---- Results ---- */

/* Makes the spare register's words 32-bit lanes, if those of the active items fit. */
GSC_INLINE GscColumnForm narrow(GscColumns *self, GscWord base, guint bits)
{
    const GscWord *restrict words = self->large[self->spare];
    const gint32 *restrict mask = self->mask;
    gint32 *lanes = self->small[self->spare];
    GscWord excess[GSC_BLOCK] = {0}, any = 0;
    GSC_EACH_BLOCK(self, i)
    {
        gint32 block[GSC_BLOCK];
        GSC_EACH_LANE(j)
        {
            GscWord word = words[i + j] - base;
            block[j] = (gint32)word;
            excess[j] |= (word + ((GscWord)1 << (bits - 1))) & (GscWord)(gint64)mask[i + j];
        }
        memcpy(lanes + i, block, sizeof block);
    }
    GSC_EACH_LANE(j)
    any |= excess[j];
    return any >> bits ? GSC_COLUMN_LARGE : GSC_COLUMN_SMALL;
}

#define BLEND(type, to, from)                                                                      \
    GSC_EACH_BLOCK(self, i)                                                                        \
    {                                                                                              \
        type block[GSC_BLOCK];                                                                     \
        GSC_EACH_LANE(j)                                                                           \
        block[j] =                                                                                 \
            ((from) & (type)(gint64)mask[i + j]) | ((to)[i + j] & ~(type)(gint64)mask[i + j]);     \
        memcpy((to) + i, block, sizeof block);                                                     \
    }

/* Parked items keep what they have. */
GSC_INLINE void blend(GscColumns *self, guint32 target)
{
    const gint32 *mask = self->mask;
    if (is_small(self, target) && is_small(self, self->spare)) {
        gint32 *lanes = self->small[target];
        Lanes old, new;
        get_lanes(self, target, &old);
        get_lanes(self, self->spare, &new);
        for (gsize i = 0, end = old.step ? 0 : self->padded; i < end; i += GSC_BLOCK)
            memcpy(lanes + i, old.block, sizeof old.block);
        BLEND(gint32, lanes, LANE(new))
        self->forms[target] = GSC_COLUMN_SMALL;
    } else {
        GscWord *words = self->large[target];
        const GscWord *new = get_words(self, self->spare, 0);
        widen(self, target, words, 0, self->padded);
        BLEND(GscWord, words, new[i + j])
        self->forms[target] = GSC_COLUMN_LARGE;
    }
}

GSC_INLINE void swap_in(GscColumns *self, guint32 target, GscColumnForm form)
{
    self->forms[target] = form;
    self->frame[target] = self->frame[self->spare];
    if (form == GSC_COLUMN_LARGE) {
        GscWord *words = self->large[target];
        self->large[target] = self->large[self->spare];
        self->large[self->spare] = words;
    } else if (form != GSC_COLUMN_SAME) {
        gint32 *lanes = self->small[target];
        self->small[target] = self->small[self->spare];
        self->small[self->spare] = lanes;
    }
}

GSC_INLINE void assign(GscColumns *self, guint32 target, GscColumnForm form)
{
    self->forms[self->spare] = form;
    if (gsc_columns_is_held(self, target))
        blend(self, target);
    else
        swap_in(self, target, form);
}

GSC_VECTORIZED void gsc_columns_assign(GscColumns *self, guint32 target, GscColumnForm form)
{
    assign(self, target, form == GSC_COLUMN_LARGE ? narrow(self, 0, 32) : form);
}

GSC_VECTORIZED void gsc_columns_set_sum(GscColumns *self, guint32 target, GscWord base,
                                        guint32 other)
{
    Lanes lanes;
    get_lanes(self, other, &lanes);
    gint32 *sums = self->small[target], added = base < NEAR ? (gint32)base : 0;
    self->frame[target] = base + self->frame[other];
    self->forms[target] = !lanes.step   ? GSC_COLUMN_SAME
                          : base < NEAR ? GSC_COLUMN_SMALL
                                        : GSC_COLUMN_OFFSET;
    for (gsize i = 0, end = lanes.step & self->padded; i < end; i += GSC_BLOCK) {
        gint32 block[GSC_BLOCK];
        GSC_EACH_LANE(j)
        block[j] = LANE(lanes) + added;
        memcpy(sums + i, block, sizeof block);
    }
}

/* ---- Arithmetic in 32-bit lanes ---- */

/* Fills the spare register. An active lane in which `doubt` is negative spoils the result. */
#define SMALL_BLOCKS(value, doubt)                                                                 \
    do {                                                                                           \
        gint32 doubts[GSC_BLOCK] = {0};                                                            \
        GSC_EACH_BLOCK(self, i)                                                                    \
        {                                                                                          \
            guint32 block[GSC_BLOCK];                                                              \
            GSC_EACH_LANE(j)                                                                       \
            {                                                                                      \
                G_GNUC_UNUSED guint32 x = (guint32)LANE(b), y = (guint32)LANE(c);                  \
                G_GNUC_UNUSED guint32 result = block[j] = (guint32)(value);                        \
                doubts[j] |= (gint32)(doubt)&mask[i + j];                                          \
            }                                                                                      \
            memcpy(out + i, block, sizeof block);                                                  \
        }                                                                                          \
        return any_of(doubts) >= 0;                                                                \
    } while (0)
#define ALL(condition) (-(gint32)(condition))
#define WRAP(bits) ((gint32)((bits) << unused) >> unused)
#define FLOATS(op) gsc_word_from_float(gsc_word_to_float(x) op gsc_word_to_float(y))
/* A double holds the quotient of two 32-bit numbers well enough to truncate it. */
#define DIVISOR ((gint32)y > 0 ? (gint32)y : 1)
#define QUOTIENT ((guint32)(gint32)((double)(gint32)x / DIVISOR))
#define FITS_INT (fabsf(gsc_word_to_float(x)) < 0x1p31f)

GSC_INLINE gboolean is_conversion(const GscInstruction *at, GscType from, GscType to, guint mode)
{
    return at->type == from && at->d == to && at->mode == mode;
}

GSC_INLINE gboolean has_negative(const GscColumns *self, const Lanes *lanes)
{
    gint32 signs[GSC_BLOCK] = {0};
    GSC_EACH_BLOCK(self, i)
    {
        GSC_EACH_LANE(j)
        signs[j] |= LANE(*lanes) & self->mask[i + j];
    }
    return any_of(signs) < 0;
}

/* The short way to the commonest results of gsc-arithmetic.h. FALSE where it does not lead there,
 * as when a sum leaves 32 bits. */
GSC_INLINE gboolean compute_small(GscColumns *self, const GscInstruction *at, gboolean binary)
{
    Lanes b, c;
    get_lanes(self, at->b, &b);
    get_lanes(self, binary ? at->c : GSC_REGISTER_ZERO, &c);
    gint32 *out = self->small[self->spare];
    const gint32 *mask = self->mask;
    gboolean wraps = !(at->flags & GSC_INSTRUCTION_SIGNED);
    guint32 d = at->d, unused = (32 - d) % 32;
    guint32 divisor = (guint32)c.block[0];
    if (at->op >= GSC_OP_SDIV && at->op <= GSC_OP_UREM && !c.step && (gint32)divisor > 0 &&
        !(divisor & (divisor - 1)) && !has_negative(self, &b)) {
        guint32 shift =
            at->op == GSC_OP_SDIV || at->op == GSC_OP_UDIV ? (guint32)__builtin_ctz(divisor) : 0;
        guint32 kept = at->op == GSC_OP_SDIV || at->op == GSC_OP_UDIV ? G_MAXUINT32 : divisor - 1;
        SMALL_BLOCKS(x >> shift & kept, 0);
    }
    /* clang-format off */
    switch (at->op) {
    case GSC_OP_MOVE:
    case GSC_OP_CHECK:    SMALL_BLOCKS(x, 0);
    case GSC_OP_ADD32:    if (wraps) SMALL_BLOCKS(x + y, 0);
                          G_GNUC_FALLTHROUGH;
    case GSC_OP_ADD:      SMALL_BLOCKS(x + y, (result ^ x) & (result ^ y));
    case GSC_OP_SUB32:    if (wraps) SMALL_BLOCKS(x - y, 0);
                          G_GNUC_FALLTHROUGH;
    case GSC_OP_SUB:      SMALL_BLOCKS(x - y, (x ^ y) & (result ^ x));
    case GSC_OP_MUL32:    if (wraps) SMALL_BLOCKS(x * y, 0);
                          G_GNUC_FALLTHROUGH;
    case GSC_OP_MUL:      SMALL_BLOCKS(x * y, ALL(fabsf((float)(gint32)x * (float)(gint32)y) > 0x1.fp30f));
    case GSC_OP_AND:      if (!is_small(self, at->c)) SMALL_BLOCKS(x & y, x);
                          SMALL_BLOCKS(x & y, 0);
    case GSC_OP_OR:       SMALL_BLOCKS(x | y, 0);
    case GSC_OP_XOR:      SMALL_BLOCKS(x ^ y, 0);
    case GSC_OP_SHL:      if (d == 64) SMALL_BLOCKS(x << y % 32, ALL((y > 31) | ((gint32)result >> y % 32 != (gint32)x)));
                          SMALL_BLOCKS(WRAP(x << y % 32), ALL(y > 31));
    case GSC_OP_LSHR:     if (d == 32) SMALL_BLOCKS(x >> y % 32, ALL(y > 31));
                          SMALL_BLOCKS(x >> y % 32, (gint32)x | ALL(y > 31));
    case GSC_OP_ASHR:     SMALL_BLOCKS((gint32)x >> y % 32, ALL(y > 31));
    case GSC_OP_SDIV:     SMALL_BLOCKS(QUOTIENT, y | (y - 1));
    case GSC_OP_SREM:     SMALL_BLOCKS(x - QUOTIENT * y, y | (y - 1));
    case GSC_OP_UDIV:     SMALL_BLOCKS(QUOTIENT, x | y | (y - 1));
    case GSC_OP_UREM:     SMALL_BLOCKS(x - QUOTIENT * y, x | y | (y - 1));
    case GSC_OP_WRAP:     SMALL_BLOCKS(WRAP(x), 0);
    case GSC_OP_EQ:       SMALL_BLOCKS(ALL(x == y), 0);
    case GSC_OP_LT:       SMALL_BLOCKS(ALL((gint32)x < (gint32)y), 0);
    case GSC_OP_ULT:      SMALL_BLOCKS(ALL(x < y), 0);
    case GSC_OP_FADD:     SMALL_BLOCKS(FLOATS(+), 0);
    case GSC_OP_FSUB:     SMALL_BLOCKS(FLOATS(-), 0);
    case GSC_OP_FMUL:     SMALL_BLOCKS(FLOATS(*), 0);
    case GSC_OP_FDIV:     SMALL_BLOCKS(FLOATS(/), 0);
    case GSC_OP_FCMP:     SMALL_BLOCKS(ALL(GSC_RELATE(gsc_word_to_float(x), gsc_word_to_float(y), d)), 0);
    case GSC_OP_TO_FLOAT: SMALL_BLOCKS(gsc_word_from_float((float)(gint32)x), 0);
    /* clang-format on */
    case GSC_OP_SELECT: {
        Lanes other;
        get_lanes(self, at->d, &other);
        SMALL_BLOCKS((y & ALL(x != 0)) | ((guint32)LANE(other) & ALL(x == 0)), 0);
    }
    case GSC_OP_CALL: {
        GscBlockCall call = gsc_builtin_find_block(at->mask, at->type);
        Lanes other;
        if (!call)
            return FALSE;
        get_lanes(self, at->d, &other);
        GSC_EACH_BLOCK(self, i)
        call(out + i, b.lanes + (i & b.step), c.lanes + (i & c.step),
             other.lanes + (i & other.step));
        return TRUE;
    }
    case GSC_OP_CONVERT:
        if (is_conversion(at, GSC_TYPE_FLOAT, GSC_TYPE_INT, GSC_CONVERSION_TO_ZERO))
            SMALL_BLOCKS((gint32)gsc_word_to_float(x & (guint32)ALL(FITS_INT)), ALL(!FITS_INT));
        if (at->d == GSC_TYPE_FLOAT && at->type < GSC_TYPE_FLOAT &&
            at->mode == GSC_CONVERSION_NEAREST)
            SMALL_BLOCKS(gsc_word_from_float((float)(gint32)x), x);
        return FALSE;
    default:
        return FALSE;
    }
}

GSC_INLINE gboolean add_offsets(GscColumns *self, const gint32 *offsets, guint32 index,
                                guint32 scale)
{
    static const gint32 none[GSC_BLOCK];
    Lanes b = {offsets ? offsets : none, offsets ? G_MAXSIZE : 0}, c;
    get_lanes(self, index, &c);
    gint32 *out = self->small[self->spare];
    const gint32 *mask = self->mask;
    guint32 most = (guint32)((guint64)NEAR >> g_bit_storage(scale));
    SMALL_BLOCKS(x + y * scale, ALL((x + NEAR >= 2u * NEAR) | (y + most >= 2 * most)));
}

/* Fills the spare register, and returns its form. */
GSC_INLINE GscColumnForm add_index(GscColumns *self, guint32 base, guint32 index, guint32 scale)
{
    GscColumnForm form = self->forms[base];
    gboolean same_index = self->forms[index] == GSC_COLUMN_SAME;
    self->frame[self->spare] = self->frame[base] + (same_index ? self->frame[index] * scale : 0);
    if (form == GSC_COLUMN_SAME && same_index)
        return GSC_COLUMN_SAME;
    if ((form == GSC_COLUMN_SAME || form == GSC_COLUMN_OFFSET) &&
        (same_index || self->forms[index] == GSC_COLUMN_SMALL) &&
        add_offsets(self, form == GSC_COLUMN_OFFSET ? self->small[base] : NULL,
                    same_index ? GSC_REGISTER_ZERO : index, scale))
        return GSC_COLUMN_OFFSET;

    const GscWord *b = get_words(self, base, 0), *c = get_words(self, index, 1);
    GscWord *out = self->large[self->spare];
    GSC_EACH_BLOCK(self, i)
    {
        GscWord block[GSC_BLOCK];
        GSC_EACH_LANE(j)
        block[j] = b[i + j] + c[i + j] * scale;
        memcpy(out + i, block, sizeof block);
    }
    return GSC_COLUMN_LARGE;
}

GSC_VECTORIZED gboolean gsc_columns_address(GscColumns *self, guint32 base, guint32 index,
                                            guint32 scale)
{
    guint32 spare = self->spare;
    self->forms[spare] = add_index(self, base, index, scale);
    if (self->forms[spare] != GSC_COLUMN_LARGE)
        return TRUE;
    self->frame[spare] = self->large[spare][gsc_columns_list_active(self)[0]];
    self->forms[spare] = GSC_COLUMN_OFFSET;
    return narrow(self, self->frame[spare], 31) == GSC_COLUMN_SMALL;
}

/* ---- Arithmetic in words ---- */

#define B (b[item])
#define C (c[item])
#define D (d[item])

GSC_INLINE gboolean is_dear(GscOpcode op)
{
    return (op >= GSC_OP_SDIV && op <= GSC_OP_UREM) || op == GSC_OP_CHECK || op >= GSC_OP_CONVERT;
}

GSC_INLINE gboolean compute_large(GscColumns *self, const GscInstruction *given, const char *format)
{
    const GscInstruction copy = *given, *at = &copy;
    const GscWord *b = get_words(self, at->b, 0);
    const GscWord *c = format[2] == 'r' ? get_words(self, at->c, 1) : b;
    const GscWord *d = format[3] == 'r' ? get_words(self, at->d, 2) : b;
    GscWord *out = self->large[self->spare];
    GscLargeBlockCall call =
        at->op == GSC_OP_CALL ? gsc_builtin_find_large_block(at->mask, at->type) : NULL;
    if (call) {
        GSC_EACH_BLOCK(self, i)
        call(out + i, b + i, c + i, d + i);
        return TRUE;
    }
    const guint16 *ids = self->ids;
    if (is_dear(at->op) || at->flags & GSC_INSTRUCTION_SIGNED)
        gsc_columns_list_active(self);
    for (guint i = 0; at->flags & GSC_INSTRUCTION_SIGNED && i < self->count; i++) {
        if (gsc_opcode_overflows(at->op, b[ids[i]], c[ids[i]]))
            return FALSE;
    }
    switch (at->op) {
#define X(name, value, fault)                                                                      \
    case GSC_OP_##name:                                                                            \
        for (guint i = 0, count = self->count; is_dear(GSC_OP_##name) && i < count; i++) {         \
            gsize item = ids[i];                                                                   \
            if (fault)                                                                             \
                return FALSE;                                                                      \
            out[item] = (value);                                                                   \
        }                                                                                          \
        if (is_dear(GSC_OP_##name))                                                                \
            return TRUE;                                                                           \
        GSC_EACH_BLOCK(self, i)                                                                    \
        {                                                                                          \
            GscWord block[GSC_BLOCK];                                                              \
            GSC_EACH_LANE(j)                                                                       \
            {                                                                                      \
                gsize item = i + j;                                                                \
                block[j] = (value);                                                                \
            }                                                                                      \
            memcpy(out + i, block, sizeof block);                                                  \
        }                                                                                          \
        return TRUE;
        GSC_ARITHMETIC(X)
#undef X
    default:
        return FALSE;
    }
}

static void pick(GscColumns *self, const GscInstruction *at)
{
    const guint16 *ids = gsc_columns_list_active(self);
    for (guint i = 0; i < self->count; i++) {
        GscWord lane = gsc_columns_get(self, at->c, ids[i]);
        self->large[self->spare][ids[i]] =
            gsc_columns_get(self, lane < at->lanes ? at->b + (guint32)lane : at->d, ids[i]);
    }
}

GSC_INLINE gboolean is_within(GscColumns *self, guint32 index, guint32 bound)
{
    const gint32 *mask = self->mask;
    gint32 outside[GSC_BLOCK] = {0};
    const gint32 *lanes = self->small[index];
    if (self->forms[index] == GSC_COLUMN_SAME)
        return self->frame[index] < bound;
    if (self->forms[index] == GSC_COLUMN_SMALL) {
        GSC_EACH_BLOCK(self, i)
        {
            GSC_EACH_LANE(j)
            outside[j] |= (lanes[i + j] | ALL((guint32)lanes[i + j] >= bound)) & mask[i + j];
        }
    }
    return self->forms[index] == GSC_COLUMN_SMALL && any_of(outside) >= 0;
}

/* Then it is no use to see whether the results fit 32 bits. */
GSC_INLINE gboolean gives_double(const GscInstruction *at)
{
    return (at->op >= GSC_OP_DADD && at->op <= GSC_OP_DDIV) || at->op == GSC_OP_WIDEN ||
           (at->op == GSC_OP_CALL && at->type == GSC_TYPE_DOUBLE &&
            gsc_builtins[at->mask].result == GSC_BUILTIN_VALUE);
}

/* A zero extension is an AND with a mask whose low half says all. */
GSC_INLINE gboolean takes_small(const GscColumns *self, const GscInstruction *at,
                                const char *format)
{
    return is_small(self, at->b) && (format[3] != 'r' || is_small(self, at->d)) &&
           (format[2] != 'r' || is_small(self, at->c) ||
            (at->op == GSC_OP_AND && self->forms[at->c] == GSC_COLUMN_SAME));
}

GSC_VECTORIZED gboolean gsc_columns_compute(GscColumns *self, const GscInstruction *at)
{
    const char *format = gsc_opcode_get_format(at->op);
    GscColumnForm form = GSC_COLUMN_LARGE;
    if (at->op == GSC_OP_BOUND)
        return is_within(self, at->c, at->d);
    if (at->op == GSC_OP_INDEX)
        form = add_index(self, at->b, at->c, at->d);
    else if (at->op == GSC_OP_MOVE && self->forms[at->b] == GSC_COLUMN_OFFSET)
        form = add_index(self, at->b, GSC_REGISTER_ZERO, 1);
    else if (at->op == GSC_OP_PICK)
        pick(self, at);
    else if (takes_small(self, at, format) && compute_small(self, at, format[2] == 'r'))
        form = GSC_COLUMN_SMALL;
    else if (!compute_large(self, at, format))
        return FALSE;
    assign(self, at->a, form == GSC_COLUMN_LARGE && !gives_double(at) ? narrow(self, 0, 32) : form);
    return TRUE;
}

gboolean gsc_columns_get_same(GscColumns *self, guint32 reg, GscWord *word)
{
    *word = self->frame[reg];
    if (self->forms[reg] == GSC_COLUMN_SAME)
        return TRUE;
    const guint16 *ids = gsc_columns_list_active(self);
    *word = gsc_columns_get(self, reg, ids[0]);
    for (guint i = 1; i < self->count; i++) {
        if (gsc_columns_get(self, reg, ids[i]) != *word)
            return FALSE;
    }
    return TRUE;
}

guint64 gsc_columns_hash(GscColumns *self, guint32 position)
{
    const guint16 *ids = gsc_columns_list_active(self);
    guint64 hash = position;
    for (guint32 reg = 0; reg < self->n_registers; reg++) {
        guint count = self->forms[reg] == GSC_COLUMN_SAME ? 1 : self->count;
        for (guint i = 0; i < count && gsc_lifetime_covers(self->lifetimes[reg], position); i++)
            hash = gsc_word_mix(hash, gsc_columns_get(self, reg, ids[i]));
    }
    return hash;
}
