#include "analysis/watch/gsc-stretches.h"

/* Past this, a set forgets its gaps, and a block counts as all the bytes from its first to its
 * last.
 */
#define MAX_STRETCHES 8192

GArray *gsc_stretches_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(GscStretch));
}

/* The first that ends at `start` or after. */
static guint find_first(const GArray *self, guint64 start)
{
    guint low = 0, high = self->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(self, GscStretch, middle).end < start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void gsc_stretches_add(GArray *self, guint64 start, guint64 end)
{
    if (start >= end)
        return;
    gboolean crowded = self->len >= MAX_STRETCHES;
    GscStretch joined = {start, end};
    guint first = crowded ? 0 : find_first(self, start), last = first;
    for (; last < self->len && (crowded || g_array_index(self, GscStretch, last).start <= end);
         last++) {
        joined.start = MIN(joined.start, g_array_index(self, GscStretch, last).start);
        joined.end = MAX(joined.end, g_array_index(self, GscStretch, last).end);
    }
    g_array_remove_range(self, first, last - first);
    g_array_insert_val(self, first, joined);
}

static gboolean is_whole(const GscSpan *span)
{
    return gsc_span_get_end(span) - span->offset == span->width * span->rows * span->slices;
}

static gboolean has_few_rows(const GscSpan *span)
{
    return span->rows <= MAX_STRETCHES / span->slices;
}

static guint64 get_row(const GscSpan *span, guint64 index)
{
    return span->offset + index / span->rows * span->slice_pitch +
           index % span->rows * span->row_pitch;
}

void gsc_stretches_add_span(GArray *self, const GscSpan *span)
{
    if (is_whole(span) || !has_few_rows(span)) {
        gsc_stretches_add(self, span->offset, gsc_span_get_end(span));
        return;
    }
    for (guint64 i = 0; i < span->rows * span->slices; i++)
        gsc_stretches_add(self, get_row(span, i), get_row(span, i) + span->width);
}

void gsc_stretches_copy(GArray *self, const GscSpan *to, const GArray *source, const GscSpan *from)
{
    if (!is_whole(to) || !is_whole(from)) {
        gsc_stretches_add_span(self, to);
        return;
    }
    g_autoptr(GArray) before = g_array_copy((GArray *)source);
    for (guint i = 0; i < before->len; i++) {
        guint64 start = MAX(g_array_index(before, GscStretch, i).start, from->offset);
        guint64 end = MIN(g_array_index(before, GscStretch, i).end, gsc_span_get_end(from));
        if (start < end)
            gsc_stretches_add(self, start - from->offset + to->offset,
                              end - from->offset + to->offset);
    }
}

gboolean gsc_stretches_cover(const GArray *self, guint64 start, guint64 end)
{
    guint first = find_first(self, start);
    return first < self->len && g_array_index(self, GscStretch, first).start <= start &&
           g_array_index(self, GscStretch, first).end >= end;
}

static gboolean touches(const GscSpan *span, guint64 start, guint64 end)
{
    for (guint64 slice = 0; slice < span->slices; slice++) {
        guint64 base = span->offset + slice * span->slice_pitch;
        /* The first row that ends after `start`. */
        guint64 row =
            start < base + span->width ? 0 : (start - base - span->width) / span->row_pitch + 1;
        if (row < span->rows && base + row * span->row_pitch < end)
            return TRUE;
    }
    return FALSE;
}

gboolean gsc_spans_overlap(const GscSpan *a, const GscSpan *b)
{
    if (a->offset >= gsc_span_get_end(b) || b->offset >= gsc_span_get_end(a) ||
        MAX(a->slices, b->slices) > MAX_STRETCHES)
        return FALSE;
    if (is_whole(a))
        return touches(b, a->offset, gsc_span_get_end(a));
    if (is_whole(b))
        return touches(a, b->offset, gsc_span_get_end(b));
    for (guint64 i = 0; i < MIN(a->rows, MAX_STRETCHES / a->slices) * a->slices; i++) {
        if (touches(b, get_row(a, i), get_row(a, i) + a->width))
            return TRUE;
    }
    return FALSE;
}

gboolean gsc_span_covers(const GscSpan *outer, const GscSpan *inner)
{
    return memcmp(outer, inner, sizeof *outer) == 0 ||
           (is_whole(outer) && outer->offset <= inner->offset &&
            gsc_span_get_end(outer) >= gsc_span_get_end(inner));
}
