#pragma once

#include <glib.h>

typedef struct {
    double red, green, blue;
} GscColour;

typedef struct {
    GscColour paper, ink, dim, faint;
    GscColour wrong, right, doubt, accent;
    GscColour highlight;  /* a fill, never text */
    GscColour groups[6];  /* none of them is red: that means wrong */
    double smallest_text; /* larger in a copy that is to be read across a room */
} GscTheme;

const GscTheme *gsc_theme_get(gboolean dark);
GscColour gsc_theme_get_group_colour(const GscTheme *self, guint64 group);
/* The paper with `amount` of `colour` in it, from 0 to 1. */
GscColour gsc_theme_tint(const GscTheme *self, GscColour colour, double amount);
