/* The diagram of a launch: global memory, items in their groups, local memory and compute units.
 * Nothing runs: the order of the groups is one that OpenCL allows. */
#pragma once

#include "draw/gsc-pen.h"

/* The part to point out. */
typedef enum {
    GSC_TOPIC_ITEMS,
    GSC_TOPIC_GROUPS,
    GSC_TOPIC_GLOBAL,
    GSC_TOPIC_LOCAL,
    GSC_TOPIC_UNITS,
    GSC_N_TOPICS,
} GscTopic;

typedef struct {
    guint items, local, units; /* each from 1; a few dozen items stay legible */
    guint selected;            /* a global id */
    GscTopic topic;
} GscBasics;

/* The items, rounded up to whole groups. */
guint gsc_basics_count_range(const GscBasics *self);
void gsc_basics_paint(const GscBasics *self, cairo_t *cr, const GscTheme *theme, double width,
                      double height);
/* The global id of the item whose column holds the point, or -1. */
int gsc_basics_find_item(const GscBasics *self, double width, double height, double x, double y);

char *gsc_basics_describe(const GscBasics *self);
char *gsc_basics_describe_selected(const GscBasics *self);
