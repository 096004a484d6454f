/* Vector clocks. Commands are strung on chains, each in order, and a clock says how much of every
 * chain is sure to be over. The host has one clock for all its threads, since they can order each
 * other by means that the layer does not see. A command that waits for a user event gets its clock
 * when that is set, which may be long after later commands got theirs. */
#include "analysis/watch/gsc-command-order.h"

#include "analysis/watch/gsc-stretches.h"

#define MAX_CHAINS 1024
#define MAX_CLOCK_WORDS ((guint64)1 << 26)
#define MAX_REMEMBERED 256 /* uses of one buffer */

typedef struct {
    GArray *clock;  /* guint32 by chain */
    GArray *awaits; /* guint, as in a wait list; NULL once the clock is final */
    guint chain, position;
} Node;

typedef struct {
    GArray *open;  /* guint: commands that together come after all of the queue's */
    guint barrier; /* the last, or GSC_NONE */
} Queue;

typedef struct {
    GscUse use;
    guint command;
} Remembered;

typedef struct {
    const GscCapture *capture;
    const GscOrderJudge *judge;
    Node *nodes;
    GArray **user_clocks;
    Queue *queues;
    GArray **remembered; /* Remembered, by buffer */
    GArray *host, *lengths, *waiting, *maps, *uses;
    guint64 words;
} Order;

static GArray *new_numbers(void)
{
    return g_array_new(FALSE, TRUE, sizeof(guint32));
}

static guint32 get(const GArray *numbers, guint index)
{
    return index < numbers->len ? g_array_index(numbers, guint32, index) : 0;
}

static void raise_to(GArray *clock, guint chain, guint32 position)
{
    g_array_set_size(clock, MAX(clock->len, chain + 1));
    g_array_index(clock, guint32, chain) = MAX(get(clock, chain), position);
}

static void join(GArray *clock, const GArray *other)
{
    for (guint chain = other ? other->len : 0; chain-- > 0;)
        raise_to(clock, chain, get(other, chain));
}

/* NULL while it is not final. */
static const GArray *find_clock(const Order *self, guint awaited)
{
    if (awaited >= GSC_USER_EVENT)
        return self->user_clocks[awaited - GSC_USER_EVENT];
    return self->nodes[awaited].awaits ? NULL : self->nodes[awaited].clock;
}

static gboolean is_over(const Order *self, guint command, const GArray *clock)
{
    const Node *node = &self->nodes[command];
    return node->position > 0 && get(clock, node->chain) >= node->position;
}

static void report(const Order *self, GscMistake mistake)
{
    self->judge->report(&mistake, self->judge->data);
}

static void judge_use(Order *self, guint command, GscUse use)
{
    guint buffer = (guint)use.span.buffer, kept = 0;
    if (!self->remembered[buffer])
        self->remembered[buffer] = g_array_new(FALSE, FALSE, sizeof(Remembered));
    GArray *list = self->remembered[buffer];
    for (guint i = list->len < MAX_REMEMBERED ? 0 : 1; i < list->len; i++) {
        Remembered old = g_array_index(list, Remembered, i);
        gboolean ordered = is_over(self, old.command, self->nodes[command].clock);
        if (!ordered && (use.writes || old.use.writes) &&
            gsc_spans_overlap(&use.span, &old.use.span))
            report(self, (GscMistake){GSC_MISTAKE_UNORDERED, command, old.command, buffer,
                                      use.writes, old.use.writes});
        gboolean replaced =
            ordered && (use.writes || !old.use.writes) && gsc_span_covers(&use.span, &old.use.span);
        if (!replaced && (self->waiting->len > 0 || !is_over(self, old.command, self->host)))
            g_array_index(list, Remembered, kept++) = old;
    }
    g_array_append_vals(g_array_set_size(list, kept), &(Remembered){use, command}, 1);
}

static void judge_maps(Order *self, guint index)
{
    const GscCaptureCommand *command = gsc_capture_get_command(self->capture, index);
    for (guint m = self->maps->len; m-- > 0;) {
        const GscCaptureCommand *map = gsc_capture_get_command(self->capture, get(self->maps, m));
        if (command->kind == GSC_COMMAND_UNMAP && map->host == command->host) {
            g_array_remove_index(self->maps, m);
            return;
        }
        gboolean host_writes = map->to.buffer != GSC_NONE;
        for (guint u = 0; command->launch && u < self->uses->len; u++) {
            const GscUse *use = &g_array_index(self->uses, GscUse, u);
            if (use->span.buffer == map->from.buffer && (use->writes || host_writes) &&
                is_over(self, get(self->maps, m), self->nodes[index].clock) &&
                gsc_spans_overlap(&use->span, &map->from))
                report(self, (GscMistake){GSC_MISTAKE_WHILE_MAPPED, index, get(self->maps, m),
                                          (guint)use->span.buffer, use->writes, host_writes});
        }
    }
    if (command->kind == GSC_COMMAND_MAP && self->maps->len < MAX_REMEMBERED)
        g_array_append_val(self->maps, index);
}

/* Gives a command its final clock and judges it, unless it still waits. */
static gboolean settle(Order *self, guint command)
{
    Node *node = &self->nodes[command];
    g_assert(node->awaits);
    for (guint i = 0; i < node->awaits->len; i++) {
        if (!find_clock(self, get(node->awaits, i)))
            return FALSE;
    }
    for (guint i = 0; i < node->awaits->len; i++)
        join(node->clock, find_clock(self, get(node->awaits, i)));
    g_clear_pointer(&node->awaits, g_array_unref);
    while (get(node->clock, node->chain) < get(self->lengths, node->chain))
        node->chain++;
    node->position = get(self->lengths, node->chain) + 1;
    raise_to(self->lengths, node->chain, node->position);
    raise_to(node->clock, node->chain, node->position);
    self->words += node->clock->len;

    self->judge->list_uses(command, g_array_set_size(self->uses, 0), self->judge->data);
    for (guint i = 0; i < self->uses->len; i++)
        judge_use(self, command, g_array_index(self->uses, GscUse, i));
    judge_maps(self, command);
    return TRUE;
}

static void append_all(GArray *list, const GArray *more)
{
    g_assert(more);
    g_array_append_vals(list, more->data, more->len);
}

/* An event that the layer did not see made could stand for anything so far. */
static void append_awaited(const Order *self, GArray *list, guint awaited)
{
    if (awaited != GSC_NONE)
        g_array_append_val(list, awaited);
    for (guint i = 0; awaited == GSC_NONE && i < self->capture->queues->len; i++)
        append_all(list, self->queues[i].open);
}

static void enqueue(Order *self, guint index)
{
    const GscCapture *capture = self->capture;
    const GscCaptureCommand *command = gsc_capture_get_command(capture, index);
    Queue *queue = &self->queues[command->queue];
    Node *node = &self->nodes[index];
    *node = (Node){g_array_copy(self->host), new_numbers()};
    for (guint i = 0; i < command->n_waits; i++)
        append_awaited(self, node->awaits, get(capture->waits, command->first_wait + i));
    gboolean gathers = command->kind == GSC_COMMAND_MARKER || command->kind == GSC_COMMAND_BARRIER;
    if (!g_array_index(capture->queues, GscCaptureQueue, command->queue).out_of_order ||
        (gathers && command->n_waits == 0)) {
        append_all(node->awaits, queue->open);
        g_array_set_size(queue->open, 0);
    } else if (queue->barrier != GSC_NONE) {
        g_array_append_val(node->awaits, queue->barrier);
    }
    g_array_append_val(queue->open, index);
    if (command->kind == GSC_COMMAND_BARRIER)
        queue->barrier = index;
    if (!settle(self, index))
        g_array_append_val(self->waiting, index);
}

static void set_event(Order *self, guint event)
{
    guint kept = 0;
    if (!self->user_clocks[event])
        self->user_clocks[event] = g_array_copy(self->host);
    for (guint i = 0; i < self->waiting->len; i++) {
        if (!settle(self, get(self->waiting, i)))
            g_array_index(self->waiting, guint32, kept++) = get(self->waiting, i);
    }
    g_array_set_size(self->waiting, kept);
}

static void see_ends(Order *self, const GArray *awaited)
{
    g_assert(awaited);
    for (guint i = 0; i < awaited->len; i++)
        join(self->host, find_clock(self, get(awaited, i)));
}

/* A device may write to the memory behind a buffer made with CL_MEM_USE_HOST_PTR. */
static gboolean is_lent(const GscCapture *capture, guint64 host)
{
    for (guint i = 0; i < capture->buffers->len; i++) {
        const GscCaptureBuffer *buffer = gsc_capture_get_buffer(capture, i);
        if (buffer->host && host - buffer->host < buffer->size)
            return TRUE;
    }
    return FALSE;
}

static void judge_host_memory(Order *self, GscMistakeKind kind, guint index, const char *place)
{
    const GscCaptureCommand *command = gsc_capture_get_command(self->capture, index);
    guint buffer = (guint)MIN(command->from.buffer, command->to.buffer);
    if (buffer != GSC_NONE && !is_over(self, index, self->host) &&
        (kind != GSC_MISTAKE_HOST_CHANGED || !is_lent(self->capture, command->host)))
        report(self, (GscMistake){kind, index, GSC_NONE, buffer, .place = place});
}

static void take_step(Order *self, const GscHostStep *step)
{
    if (step->kind == GSC_HOST_ENQUEUES) {
        enqueue(self, step->index);
    } else if (step->kind == GSC_HOST_SETS_EVENT) {
        set_event(self, step->index);
    } else if (step->kind == GSC_HOST_SEES_END) {
        g_autoptr(GArray) awaited = new_numbers();
        append_awaited(self, awaited, step->index);
        see_ends(self, awaited);
    } else if (step->kind == GSC_HOST_SEES_QUEUE) {
        see_ends(self, self->queues[step->index].open);
        if (self->waiting->len == 0)
            g_array_set_size(self->queues[step->index].open, 0);
    } else {
        judge_host_memory(self,
                          step->kind == GSC_HOST_HAS_FREED ? GSC_MISTAKE_HOST_FREED
                                                           : GSC_MISTAKE_HOST_CHANGED,
                          step->index, step->place);
    }
}

static void free_lists(GArray **lists, guint count)
{
    for (guint i = 0; i < count; i++)
        g_clear_pointer(&lists[i], g_array_unref);
}

static void order_clear(Order *self)
{
    for (guint i = 0; i < self->capture->commands->len; i++)
        free_lists((GArray *[]){self->nodes[i].clock, self->nodes[i].awaits}, 2);
    for (guint i = 0; i < self->capture->queues->len; i++)
        g_array_unref(self->queues[i].open);
    free_lists(self->user_clocks, self->capture->n_user_events);
    free_lists(self->remembered, self->capture->buffers->len);
    free_lists((GArray *[]){self->host, self->lengths, self->waiting, self->maps, self->uses}, 5);
    g_free(self->nodes);
    g_free(self->user_clocks);
    g_free(self->queues);
    g_free(self->remembered);
}

guint gsc_command_order_judge(const GscCapture *capture, const GscOrderJudge *judge)
{
    Order order = {
        capture,
        judge,
        g_new0(Node, capture->commands->len + 1),
        g_new0(GArray *, capture->n_user_events + 1),
        g_new0(Queue, capture->queues->len + 1),
        g_new0(GArray *, capture->buffers->len + 1),
        .host = new_numbers(),
        .lengths = new_numbers(),
        .waiting = new_numbers(),
        .maps = new_numbers(),
        .uses = g_array_new(FALSE, FALSE, sizeof(GscUse)),
    };
    for (guint i = 0; i < capture->queues->len; i++)
        order.queues[i] = (Queue){new_numbers(), GSC_NONE};
    guint n_judged = 0, n_steps = 0;
    for (; n_steps < capture->steps->len && order.lengths->len <= MAX_CHAINS &&
           order.words <= MAX_CLOCK_WORDS;
         n_steps++) {
        const GscHostStep *step = &g_array_index(capture->steps, GscHostStep, n_steps);
        take_step(&order, step);
        n_judged += step->kind == GSC_HOST_ENQUEUES;
    }
    gboolean saw_end = n_steps == capture->steps->len && !capture->full && capture->status == 0;
    for (guint i = 0; saw_end && i < capture->commands->len; i++) {
        if (gsc_capture_get_command(capture, i)->kind == GSC_COMMAND_READ)
            judge_host_memory(&order, GSC_MISTAKE_NEVER_AWAITED, i, NULL);
    }
    order_clear(&order);
    return n_judged;
}
