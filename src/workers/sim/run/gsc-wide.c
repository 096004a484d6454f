/* Where items part at a branch, those at the lowest position go first. Blocks lie in reverse
 * postorder, so they catch up with the others where the ways join. */
#include "workers/sim/run/gsc-wide.h"

#include "workers/sim/run/gsc-wide-memory.h"

#define MAX_PRIVATE_BYTES ((gsize)64 << 20)
#define LOOK_INTERVAL 16384 /* instructions */
#define LOOKS_BETWEEN_PROGRESS 64
#define LEAST_WIDTH 3     /* with fewer items at a time, they are faster one by one */
#define LANES_PER_WORK 32 /* about as long as an item takes for a branch or a step */

/* The registers that an instruction reads, or the zero register. */
typedef struct {
    guint32 read[3];
} Operands;

struct GscWide {
    const GscMachine *machine;
    GThread *thread; /* the machine's, which alone may tell of progress */
    const GscRunningLaunch *launch;
    const GscInstruction *code;
    GscLifetime *lifetimes;
    Operands *operands;
    guint32 *reached; /* for each position, the last attempt that listed it */
    GscColumns *columns;
    GscWideMemory *memory;
    gsize shape[3];

    guint32 attempt;
    GscJournal *journal;
    GscWideEnd end;
    const GscInstruction *join; /* the first at which items are parked and could go on */
    guint64 instructions, lanes, branches, max_work;
    guint64 hash, looks; /* an earlier state, taken at doubling intervals */
};

static Operands *list_operands(const GscKernel *kernel)
{
    Operands *operands = g_new0(Operands, kernel->code->len);
    for (guint i = 0; i < kernel->code->len; i++) {
        const GscInstruction *at = gsc_kernel_get_instruction(kernel, i);
        const char *format = gsc_opcode_get_format(at->op);
        const guint32 fields[] = {at->a, at->b, at->c, at->d};
        for (guint f = 0, count = 0; f < G_N_ELEMENTS(fields) && at->op < GSC_OP_LOAD4; f++) {
            if (format[f] == 'r')
                operands[i].read[count++] = fields[f];
        }
    }
    return operands;
}

GscWide *gsc_wide_new(const GscMachine *machine, const GscClaims *claims)
{
    const GscRunningLaunch *launch = &machine->launch;
    const GscKernel *kernel = launch->kernel;
    if (launch->group_size * kernel->private_size > MAX_PRIVATE_BYTES)
        return NULL;
    g_autofree GscLifetime *lifetimes = gsc_lifetimes_find(kernel);
    GscColumns *columns = gsc_columns_new((const GscWord *)launch->frame, kernel->registers->len,
                                          lifetimes, launch->group_size);
    if (!columns)
        return NULL;
    GscWide *self = g_new(GscWide, 1);
    *self = (GscWide){
        .machine = machine,
        .thread = g_thread_self(),
        .launch = launch,
        .code = gsc_kernel_get_instruction(kernel, 0),
        .lifetimes = g_steal_pointer(&lifetimes),
        .operands = list_operands(kernel),
        .reached = g_new0(guint32, kernel->code->len),
        .columns = columns,
        .memory = gsc_wide_memory_new(launch, claims, columns),
    };
    return self;
}

void gsc_wide_free(GscWide *self)
{
    gsc_wide_memory_free(self->memory);
    gsc_columns_free(self->columns);
    g_free(self->lifetimes);
    g_free(self->operands);
    g_free(self->reached);
    g_free(self);
}

static void set_local_ids(GscWide *self)
{
    GscColumns *columns = self->columns;
    for (gsize d = 0, inner = 1; d < 3; inner *= self->shape[d++]) {
        columns->frame[GSC_REGISTER_LOCAL_SIZE + d] = self->shape[d];
        columns->forms[GSC_REGISTER_LOCAL_ID + d] =
            self->shape[d] > 1 ? GSC_COLUMN_SMALL : GSC_COLUMN_SAME;
        for (guint i = 0; self->shape[d] > 1 && i < columns->size; i++)
            columns->small[GSC_REGISTER_LOCAL_ID + d][i] = (gint32)(i / inner % self->shape[d]);
    }
}

static void find_join(GscWide *self)
{
    const GscColumns *columns = self->columns;
    self->join = self->code + self->launch->kernel->code->len;
    for (guint i = 0; i < columns->n_parked; i++) {
        const GscInstruction *at = self->code + columns->parked[i].position;
        if (at < self->join && at->op != GSC_OP_BARRIER)
            self->join = at;
    }
}

GscWord *gsc_wide_start(GscWide *self, guint32 group, GscJournal *journal, guint64 max_work)
{
    const GscRunningLaunch *launch = self->launch;
    GscWord *frame = self->columns->frame;
    gsize shape[3];
    gsc_columns_start(self->columns, gsc_launch_get_group_shape(launch, group, shape));
    if (memcmp(shape, self->shape, sizeof shape) != 0) {
        memcpy(self->shape, shape, sizeof shape);
        set_local_ids(self);
    }
    for (guint32 d = 0, rest = group; d < 3; rest /= launch->groups[d++]) {
        GscWord id = frame[GSC_REGISTER_GROUP_ID + d] = rest % launch->groups[d];
        gsc_columns_set_sum(self->columns, GSC_REGISTER_GLOBAL_ID + d,
                            frame[GSC_REGISTER_GLOBAL_OFFSET + d] + id * launch->local[d],
                            GSC_REGISTER_LOCAL_ID + d);
    }
    gsc_journal_reset(journal, launch->kernel->objects->len);
    gsc_wide_memory_start(self->memory, journal);
    self->attempt++;
    self->journal = journal;
    self->end = GSC_WIDE_FAILED;
    self->instructions = self->lanes = self->hash = self->looks = 0;
    self->branches = self->columns->size;
    self->max_work = max_work;
    find_join(self);
    return frame;
}

/* What it took, but no more than the items would count one by one. */
static guint64 count_work(const GscWide *self)
{
    return MIN(self->instructions + self->lanes / LANES_PER_WORK + self->journal->count,
               self->branches + self->journal->steps);
}

GscWideEnd gsc_wide_finish(GscWide *self)
{
    self->journal->work = count_work(self);
    if (self->end == GSC_WIDE_DONE) {
        gsc_journal_order(self->journal, self->columns->size);
        gsc_wide_memory_list_claims(self->memory);
    }
    return gsc_wide_memory_has_learnt(self->memory) ? GSC_WIDE_AGAIN : self->end;
}

/* FALSE if going on is not worth it, or the items seem to go round for ever. */
static gboolean look(GscWide *self, const GscInstruction *at)
{
    if (count_work(self) > self->max_work) {
        self->end = GSC_WIDE_SPENT;
        return FALSE;
    }
    guint64 hash = gsc_columns_hash(self->columns, (guint32)(at - self->code));
    if (hash == self->hash || self->lanes < LEAST_WIDTH * self->instructions)
        return FALSE;
    if (++self->looks % LOOKS_BETWEEN_PROGRESS == 0 && g_thread_self() == self->thread)
        gsc_machine_tell_position(self->machine, at->line);
    if ((self->looks & (self->looks - 1)) == 0)
        self->hash = hash;
    return TRUE;
}

static void note_reached(GscWide *self, const GscInstruction *at)
{
    guint32 position = (guint32)(at - self->code);
    if (G_LIKELY(self->launch->reached[position]) || self->reached[position] == self->attempt)
        return;
    self->reached[position] = self->attempt;
    g_array_append_val(self->journal->reached, position);
}

/* The active items stop at `at`, or end if that is NULL. Returns where the next ones stand. */
static const GscInstruction *change_over(GscWide *self, const GscInstruction *at)
{
    GscColumns *columns = self->columns;
    if (at)
        gsc_columns_park(columns, (guint32)(at - self->code));
    if (columns->n_parked == 0) {
        self->end = GSC_WIDE_DONE;
        return NULL;
    }
    find_join(self);
    for (guint i = 0; i < columns->n_parked; i++) {
        if (self->code + columns->parked[i].position == self->join ||
            columns->parked[i].count == columns->size) {
            at = self->code + gsc_columns_resume(columns, i);
            find_join(self);
            return at;
        }
    }
    return NULL;
}

static gboolean pass_barrier(GscWide *self, const GscInstruction *at)
{
    GscColumns *columns = self->columns;
    const guint32 *counters = gsc_kernel_get_extra(self->launch->kernel, at->d);
    GscWord word;
    for (guint i = 1; i <= counters[0]; i++) {
        if (!gsc_columns_get_same(columns, counters[i], &word))
            return FALSE;
        columns->forms[counters[i]] = GSC_COLUMN_SAME;
        columns->frame[counters[i]] = 0;
    }
    note_reached(self, at);
    self->branches += columns->size;
    if (at->flags & GSC_INSTRUCTION_SUB_GROUP || !gsc_columns_get_same(columns, at->b, &word))
        return FALSE;
    gsc_wide_memory_fence(self->memory, word);
    return gsc_journal_add_barrier(self->journal, columns->size, (guint32)(at - self->code), word);
}

/* An overflow gets one note. After that it matters only if its result may be widened. */
gboolean gsc_wide_may_overflow(const GscWide *self, const GscInstruction *at)
{
    return !self->machine->checking || (at->mask == 0 && self->launch->reached[at - self->code]);
}

static gboolean compute(GscWide *self, const GscInstruction *at)
{
    if (!(at->flags & GSC_INSTRUCTION_SIGNED) || !gsc_wide_may_overflow(self, at))
        return gsc_columns_compute(self->columns, at);
    GscInstruction wrapping = *at;
    wrapping.flags &= ~GSC_INSTRUCTION_SIGNED;
    return gsc_columns_compute(self->columns, &wrapping);
}

/* Returns the next instruction, or NULL. */
static const GscInstruction *carry_out(GscWide *self, const GscInstruction *at)
{
    GscColumns *columns = self->columns;
    if (at->op < GSC_OP_JUMP || at->op == GSC_OP_BOUND)
        return compute(self, at) ? at + 1 : NULL;
    if (at->op <= GSC_OP_IF_ULT) {
        at = self->code + gsc_columns_branch(columns, at);
        find_join(self);
        return at;
    }
    if (at->op >= GSC_OP_LOAD4 && at->op <= GSC_OP_FORGET) {
        note_reached(self, at);
        return gsc_wide_memory_access(self->memory, at) ? at + 1 : NULL;
    }
    switch (at->op) {
    case GSC_OP_RETURN:
        return change_over(self, NULL);
    case GSC_OP_BARRIER:
        if (columns->count < columns->size)
            return change_over(self, at);
        return pass_barrier(self, at) ? at + 1 : NULL;
    case GSC_OP_SERVICE:
        /* Nothing has overflowed, and a kernel without clocks has no use for orders. */
        return at->mode == GSC_SERVICE_WIDEN || at->mode == GSC_SERVICE_ORDER ||
                       at->mode == GSC_SERVICE_FENCE
                   ? at + 1
                   : NULL;
    default:
        return NULL;
    }
}

const GscInstruction *gsc_wide_advance(GscWide *self, const GscInstruction *at)
{
    GscColumns *columns = self->columns;
    guint8 *forms = columns->forms;
    for (; at; at = carry_out(self, at)) {
        if (G_UNLIKELY(at >= self->join))
            at = change_over(self, at);
        self->lanes += columns->count;
        if (G_UNLIKELY(++self->instructions % LOOK_INTERVAL == 0) && !look(self, at))
            return NULL;
        if (at->op > GSC_OP_IF_ULT)
            continue;
        const guint32 *read = self->operands[at - self->code].read;
        gboolean same = (forms[read[0]] | forms[read[1]] | forms[read[2]]) == GSC_COLUMN_SAME;
        if (at->op >= GSC_OP_JUMP) {
            self->branches += columns->count;
            if (same)
                return at;
        } else if (same && at->op != GSC_OP_PICK && !gsc_columns_is_held(columns, at->a)) {
            forms[at->a] = GSC_COLUMN_SAME;
            return at;
        }
    }
    return NULL;
}
