/* The parts that all pictures are made of. */
#include "draw/gsc-picture-private.h"

#include <math.h>

void gsc_scene_report(GscScene *self, const GscHit *hit)
{
    if (self->lineage && gsc_lineage_includes(self->lineage, hit))
        gsc_pen_outline(&self->pen, gsc_rect_inset(hit->rect, 0.5, 0.5), 3, self->theme->ink, 1.6);
    if (!self->hits)
        return;
    GscHit scaled = *hit;
    scaled.rect = (GscRect){hit->rect.x * self->scale, hit->rect.y * self->scale,
                            hit->rect.width * self->scale, hit->rect.height * self->scale};
    g_array_append_val(self->hits, scaled);
}

double gsc_scene_get_x(const GscScene *self, double share)
{
    return (share - self->viewport.x) * self->viewport.zoom * self->width;
}

void gsc_scene_paint_wall(GscScene *self, double y)
{
    gsc_pen_fill(&self->pen, (GscRect){0, y + GSC_WALL_HEIGHT - 6, self->width, 4}, 2,
                 self->theme->ink);
}

void gsc_scene_paint_label(GscScene *self, double y, const char *text, const char *aside)
{
    const char *texts[] = {text, aside};
    double room = self->width;
    for (guint i = 0; i < 2 && texts[i]; i++) {
        guint style = i == 0 ? GSC_TEXT_LEFT | GSC_TEXT_BOLD : GSC_TEXT_RIGHT;
        double width = gsc_pen_measure(&self->pen, GSC_LABEL_SIZE, style, texts[i]);
        if (i > 0 && width > room)
            break;
        GscRect box = {i == 0 ? 0 : self->width - width - 1, y + 2, MIN(width + 1, room),
                       GSC_LABEL_HEIGHT - 4};
        gsc_pen_fill(&self->pen, gsc_rect_inset(box, -2, 0), 0, self->theme->paper);
        gsc_pen_fit(&self->pen, box, GSC_LABEL_SIZE, style, self->theme->dim, texts[i]);
        room -= width + 12;
    }
}

GscAxis gsc_axis_new(double start, double length, double offset, double zoom, double pitch,
                     gsize count, double thinnest)
{
    GscAxis axis = {start - offset * zoom * length, pitch * zoom, count, 1};
    while (axis.pitch * (double)axis.bin < thinnest && axis.bin < count)
        axis.bin *= 2;
    double first = floor((start - axis.origin) / axis.pitch),
           end = ceil((start + length - axis.origin) / axis.pitch);
    axis.first = (gsize)CLAMP(first, 0, (double)count) / axis.bin * axis.bin;
    axis.end = (gsize)CLAMP(end, 0, (double)count);
    return axis;
}

GscAxis gsc_scene_get_axis(const GscScene *self, double share, gsize count, double thinnest)
{
    return gsc_axis_new(0, self->width, self->viewport.x, self->viewport.zoom, share * self->width,
                        count, thinnest);
}

void gsc_range_include(GscRange *self, double value)
{
    if (isfinite(value)) {
        self->low = MIN(self->low, value);
        self->high = MAX(self->high, value);
    }
}

void gsc_scene_paint_bar(GscScene *self, GscRect box, GscRange range, GscRange bar,
                         GscColour colour)
{
    double span = range.high > range.low ? range.high - range.low : 1;
    double height = MAX(1, box.height * MIN((bar.high - bar.low) / span, 1));
    double bottom = box.y + box.height * (1 - CLAMP((bar.low - range.low) / span, 0, 1));
    gsc_pen_fill(&self->pen, (GscRect){box.x, bottom - height, box.width, height}, 0, colour);
}
