/* Sets of bytes, as a GArray of GscStretch that ascend and do not touch. */
#pragma once

#include "model/gsc-capture.h"

GArray *gsc_stretches_new(void);
void gsc_stretches_add(GArray *self, guint64 start, guint64 end);
void gsc_stretches_add_span(GArray *self, const GscSpan *span);
/* Adds to `self`, at `to`, those of the bytes `from` that are in `source`. */
void gsc_stretches_copy(GArray *self, const GscSpan *to, const GArray *source, const GscSpan *from);
gboolean gsc_stretches_cover(const GArray *self, guint64 start, guint64 end);

gboolean gsc_spans_overlap(const GscSpan *a, const GscSpan *b);
/* May say no where `outer` has gaps. */
gboolean gsc_span_covers(const GscSpan *outer, const GscSpan *inner);
