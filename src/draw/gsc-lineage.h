/* The loads and stores that made one value of a picture, from the simulator's history. */
#pragma once

#include "draw/gsc-hit.h"
#include "model/gsc-trace.h"

typedef struct GscLineage GscLineage;

/* NULL if the trace has no history, or no store made the value. */
GscLineage *gsc_lineage_new(const GscTrace *trace, const GscHit *hit);
void gsc_lineage_free(GscLineage *self);

gboolean gsc_lineage_includes(const GscLineage *self, const GscHit *hit);
/* Their source lines, as guint; lent. */
const GArray *gsc_lineage_get_lines(const GscLineage *self);
char *gsc_lineage_describe(const GscLineage *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscLineage, gsc_lineage_free)
