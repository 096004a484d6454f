/* A kernel's source with some lines marked: whole, or as an excerpt of a few lines. Emits
 * "line-chosen" (guint) when the user clicks a line or moves the cursor to one. */
#pragma once

#include "draw/gsc-headline.h"

#include <adwaita.h>

#define GSC_TYPE_MARKED_SOURCE (gsc_marked_source_get_type())
G_DECLARE_FINAL_TYPE(GscMarkedSource, gsc_marked_source, GSC, MARKED_SOURCE, AdwBin)

/* All is borrowed. */
typedef struct {
    const char *source;
    GArray *lines; /* guint; the first is brought into sight */
    GscTone tone;
    GArray *unreached, *costs; /* as in a trace, or NULL */
    guint first, last;         /* the stretch that matters, or 0 and 0 */
} GscLineMarks;

void gsc_marked_source_show(GscMarkedSource *self, const GscLineMarks *marks);
/* Only `count` lines: the stretch, or else the marked ones and those that lead up to the first. */
void gsc_marked_source_show_excerpt(GscMarkedSource *self, const GscLineMarks *marks, guint count);
