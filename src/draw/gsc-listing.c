#include "draw/gsc-listing.h"

#define LARGEST_TEXT 18.0
#define CHARACTER_WIDTH 0.61 /* as a share of the size */

static gboolean is_marked(const GscListing *self, guint line)
{
    for (guint i = 0; i < self->n_marked; i++) {
        if (self->marked[i] == line)
            return TRUE;
    }
    return FALSE;
}

void gsc_listing_paint(const GscListing *self, GscPen *pen, GscRect area)
{
    const GscTheme *theme = pen->theme;
    g_auto(GStrv) lines = g_strsplit(self->source, "\n", -1);
    guint total = g_strv_length(lines) - g_str_has_suffix(self->source, "\n");
    guint end = MIN(MAX(self->first, 1) - 1 + self->count, total),
          first = end - MIN(end, self->count);
    gsize indent = G_MAXSIZE, longest = 0;
    for (guint i = first; i < end; i++) {
        if (*g_strchomp(g_strdelimit(lines[i], "\t", ' ')))
            indent = MIN(indent, strspn(lines[i], " "));
        longest = MAX(longest, strlen(lines[i]));
    }
    double pitch = area.height / MAX(self->count, 1), size = MIN(pitch * 0.72, LARGEST_TEXT);
    double fitting = area.width / CHARACTER_WIDTH / (double)(longest - MIN(indent, longest) + 7);
    size = MAX(MIN(size, MAX(fitting, size * 0.8)), theme->smallest_text);
    double margin = size * CHARACTER_WIDTH * 4;
    gsc_pen_fill(pen, area, 6, gsc_theme_tint(theme, theme->faint, 0.3));
    for (guint i = first; i < end; i++) {
        GscRect row = {area.x, area.y + (i - first) * pitch, area.width, pitch};
        gboolean marked = is_marked(self, i + 1);
        if (marked)
            gsc_pen_fill(pen, row, 6, gsc_theme_tint(theme, self->colour, 0.16));
        gsc_pen_text(pen, row.x + margin - size / 2, row.y + pitch / 2, size,
                     GSC_TEXT_MONO | GSC_TEXT_RIGHT, marked ? theme->ink : theme->dim,
                     gsc_number_format(GSC_TYPE_UINT, i + 1).text);
        GscRect box = {row.x + margin + size / 2, row.y + pitch / 2 - size * 0.6,
                       row.width - margin - size, 1};
        gsc_pen_paragraph(pen, box, size, GSC_TEXT_MONO | (marked ? GSC_TEXT_BOLD : 0), theme->ink,
                          lines[i] + MIN(indent, strlen(lines[i])));
    }
}
