/* The rows of a diagram that show whole buffers: its inputs, the buffers after a launch where the
 * history does not tell, and the results. Long ones are merged into bands. */
#pragma once

#include "analysis/flow/gsc-flow.h"
#include "model/gsc-limits.h"

typedef struct {
    GscFlow *flow;
    GscArray *fronts[GSC_MAX_BUFFERS]; /* each buffer as it stands, once it has been asked for */
    gsize most_bands;                  /* in one row */
} GscBufferRows;

GscBufferRows gsc_buffer_rows_new(GscFlow *flow);
void gsc_buffer_rows_clear(GscBufferRows *self);

/* Lent. */
GscArray *gsc_buffer_rows_get_front(GscBufferRows *self, guint index);

gboolean gsc_buffer_rows_is_changed(const GscFlow *flow, guint buffer);
/* Whether a buffer's starting values are worth showing. */
gboolean gsc_buffer_rows_is_input(const GscFlow *flow, guint buffer);
/* Whether an output is more than an input that could have been written. */
gboolean gsc_buffer_rows_is_result(const GscFlow *flow, guint output);

void gsc_buffer_rows_add_inputs(GscBufferRows *self);
/* Call for each launch in turn, once its stores have their rows from `first_row` on. */
void gsc_buffer_rows_add_changes(GscBufferRows *self, guint launch, guint first_row, float time);
void gsc_buffer_rows_add_results(GscBufferRows *self, float time);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscBufferRows, gsc_buffer_rows_clear)
