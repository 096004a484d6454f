#include "draw/gsc-table.h"

#include <glib/gi18n.h>
#include <math.h>

#define SMALLEST_CELL 6.0

GscTable gsc_table_begin(GscScene *scene, GscRect area, gsize columns, gsize rows, double largest)
{
    const GscViewport *view = &scene->viewport;
    area.width = MAX(MIN(area.width, 2 * largest * (double)columns), 1);
    area.height = MAX(MIN(area.height, largest * (double)rows), 1);
    /* A long, low grid stops growing in height once its rows are tall enough. */
    double row_height = area.height / (double)rows;
    double zoom = CLAMP(40 / row_height, 1, view->zoom);
    double offset = view->zoom > 1 ? view->y / (1 - 1 / view->zoom) * (1 - 1 / zoom) : 0;
    if (scene->pen.cr) {
        cairo_save(scene->pen.cr);
        cairo_rectangle(scene->pen.cr, area.x - 1, area.y - 1, area.width + 2, area.height + 2);
        cairo_clip(scene->pen.cr);
    }
    return (GscTable){
        area,
        gsc_axis_new(area.x, area.width, view->x, view->zoom, area.width / (double)columns, columns,
                     SMALLEST_CELL),
        gsc_axis_new(area.y, area.height, offset, zoom, row_height, rows, SMALLEST_CELL)};
}

void gsc_table_end(GscScene *scene)
{
    if (scene->pen.cr)
        cairo_restore(scene->pen.cr);
}

GscRect gsc_table_get_rect(const GscTable *self, gsize row, gsize column)
{
    return (GscRect){gsc_axis_at(&self->across, column), gsc_axis_at(&self->down, row),
                     self->across.pitch * (double)gsc_axis_count_in_bin(&self->across, column),
                     self->down.pitch * (double)gsc_axis_count_in_bin(&self->down, row)};
}

gsize gsc_table_count_in_bin(const GscTable *self, gsize row, gsize column)
{
    return gsc_axis_count_in_bin(&self->across, column) * gsc_axis_count_in_bin(&self->down, row);
}

/* On whole pixels, which cairo fills several times as fast. */
void gsc_table_fill_cell(GscScene *scene, GscRect rect, GscColour colour)
{
    double scale = scene->scale, left = round(rect.x * scale), top = round(rect.y * scale);
    double width = round((rect.x + rect.width) * scale) - left - 1,
           height = round((rect.y + rect.height) * scale) - top - 1;
    gsc_pen_fill(&scene->pen, (GscRect){left / scale, top / scale, width / scale, height / scale},
                 0, colour);
}

char *gsc_table_describe_bins(const GscTable *self)
{
    gsize count = gsc_table_count_in_bin(self, 0, 0);
    return count > 1 ? g_strdup_printf(_("%zu to a square; zoom in for more"), count) : NULL;
}

void gsc_table_paint_legend(GscScene *scene, double y, const GscKey *keys, gsize n_keys)
{
    double x = 0, middle = y + GSC_LABEL_HEIGHT / 2 + 2;
    for (gsize i = 0; i < n_keys; i++) {
        gsc_pen_fill(&scene->pen, (GscRect){x, middle - 6, 12, 12}, 2, keys[i].colour);
        if (keys[i].crossed)
            gsc_pen_cross(&scene->pen, x + 6, middle, 3, scene->theme->wrong);
        x += 30 + gsc_pen_text(&scene->pen, x + 16, middle, GSC_LABEL_SIZE, GSC_TEXT_LEFT,
                               scene->theme->dim, keys[i].text);
    }
}
