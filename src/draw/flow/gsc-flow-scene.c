#include "draw/flow/gsc-flow-scene.h"

/* Pictures are designed for this size, and their print grows on a larger one. */
#define DESIGN_WIDTH 540.0
#define DESIGN_HEIGHT 340.0
#define SAMPLES 64
#define MOST_NODES_SMOOTH 16384 /* with more, fine edges cost too much of a frame */

GscFlowScene gsc_flow_scene_new(const GscDiagram *diagram, cairo_t *cr, const GscFrame *frame)
{
    double unit = CLAMP(MIN(frame->width / DESIGN_WIDTH, frame->height / DESIGN_HEIGHT), 1, 2.5);
    /* A single step is spread over a longer scrubber, as its values come one by one. */
    double step = diagram->stops->len == 1 && diagram->grids ? frame->step / MAX(frame->n_steps, 1)
                                                             : frame->step;
    if (cr) {
        cairo_save(cr);
        cairo_rectangle(cr, 0, 0, frame->width, frame->height);
        cairo_clip(cr);
        if (diagram->nodes->len > MOST_NODES_SMOOTH) {
            cairo_set_antialias(cr, CAIRO_ANTIALIAS_FAST);
            cairo_set_tolerance(cr, 0.4);
        }
    }
    return (GscFlowScene){gsc_pen_new(cr, frame->theme),
                          frame->theme,
                          diagram,
                          frame,
                          unit,
                          MAX(12 * unit, frame->theme->smallest_text),
                          MIN(step, diagram->stops->len),
                          frame->comparison ? frame->comparison->difference : GSC_NO_NODE};
}

void gsc_flow_scene_clear(GscFlowScene *self)
{
    if (self->pen.cr)
        cairo_restore(self->pen.cr);
    gsc_pen_clear(&self->pen);
}

GscSpan gsc_span_new(double zoom, double start, double most)
{
    double own = CLAMP(most, 1, zoom);
    return (GscSpan){own, zoom > 1 ? start / (1 - 1 / zoom) * (1 - 1 / own) : 0};
}

void gsc_flow_scene_count_digits(const GscFlowScene *self, const GscDiagramRow *row, guint first,
                                 guint end, double *least, double *comfort)
{
    *least = *comfort = 1;
    for (guint i = first; i < end; i += (end - first) / SAMPLES | 1) {
        const GscNode *node =
            gsc_diagram_get_node(self->diagram, g_array_index(row->nodes, guint32, i));
        double size = fabs(node->value), sign = node->value < 0;
        double digits = isfinite(size) ? floor(log10(MAX(size, 1))) + 1 : 3;
        double fraction = size == floor(size) ? 0 : MAX(4 - digits, 0);
        if (digits > 10 || (size > 0 && size < 0.005))
            digits = 7, fraction = 0;
        *least = MAX(*least, sign + digits + fraction * 0.75);
        *comfort = MAX(*comfort, sign + digits + (fraction > 0 ? fraction + 1 : 0));
    }
}

gboolean gsc_flow_scene_has_come(const GscFlowScene *self, float time)
{
    return time <= self->step * (1 + 1e-6);
}

gboolean gsc_flow_scene_is_lit(const GscFlowScene *self, guint32 node)
{
    const GscSelection *selection = self->frame->selection;
    return !selection || selection->lit[node];
}

GscColour gsc_flow_scene_get_colour(const GscFlowScene *self, const GscNode *node)
{
    if (gsc_node_is_faulty(node))
        return self->theme->wrong;
    if (node->kind == GSC_NODE_EXPECTED)
        return self->theme->right;
    if (node->kind == GSC_NODE_FOUND)
        return self->theme->accent;
    return node->kind == GSC_NODE_INPUT || node->group == GSC_NOBODY
               ? self->theme->dim
               : gsc_theme_get_group_colour(self->theme, node->group);
}

GscNumberText gsc_flow_scene_format(const GscFlowScene *self, const GscNode *node, double value,
                                    double characters)
{
    if (node->flags & GSC_NODE_UNSET)
        return (GscNumberText){"?"};
    GscType type = gsc_diagram_get_region(self->diagram, node->region)->type;
    /* Whole numbers keep their digits for as long as those are few enough to read. */
    gboolean whole = value == floor(value) && fabs(value) < 1e10;
    return gsc_number_shorten(type, value, whole ? 11 : (gsize)CLAMP(characters, 1, 8));
}

double gsc_flow_scene_label(GscFlowScene *self, double x, double y, guint style, GscColour colour,
                            GscColour ground, const char *text)
{
    double size = self->label_size, width = gsc_pen_measure(&self->pen, size, style, text);
    double left = x - (style & GSC_TEXT_LEFT ? 0 : style & GSC_TEXT_RIGHT ? width : width / 2);
    gsc_pen_fill(&self->pen, (GscRect){left - 2, y - size * 0.52, width + 4, size * 1.08}, 2,
                 ground);
    return gsc_pen_text(&self->pen, x, y, size, style, colour, text);
}

void gsc_flow_scene_caption(GscFlowScene *self, double y, const char *left, const char *right)
{
    const GscTheme *theme = self->theme;
    double room = self->frame->width - 16 -
                  gsc_flow_scene_label(self, 1, y, GSC_TEXT_LEFT | GSC_TEXT_BOLD, theme->dim,
                                       theme->paper, left);
    if (right && gsc_pen_measure(&self->pen, self->label_size, 0, right) <= room)
        gsc_flow_scene_label(self, self->frame->width - 1, y, GSC_TEXT_RIGHT, theme->dim,
                             theme->paper, right);
}

void gsc_flow_scene_report(GscFlowScene *self, guint32 node, GscRect rect)
{
    const GscFrame *frame = self->frame;
    if (frame->selection && frame->selection->node == node)
        gsc_pen_outline(&self->pen, gsc_rect_inset(rect, -2, -2), 6, self->theme->ink, 2.2);
    if (self->difference == node && self->pen.cr) {
        self->rings = TRUE;
        cairo_set_dash(self->pen.cr, (const double[]){5, 2.5}, 2, 0);
        gsc_pen_outline(&self->pen, gsc_rect_inset(rect, -3, -3), 7, self->theme->ink, 1.8);
        cairo_set_dash(self->pen.cr, NULL, 0, 0);
    }
    if (self->hits)
        g_array_append_vals(self->hits, (&(GscHitBox){node, rect}), 1);
}

void gsc_flow_scene_curve(GscFlowScene *self, const double points[6], GscColour colour,
                          double width, gboolean head)
{
    cairo_t *cr = self->pen.cr;
    double x = points[4], y = points[5], angle = atan2(y - points[3], x - points[2]);
    double length = head ? 3.5 + 2.2 * width : 0;
    if (!cr || MAX(fabs(points[0]), fabs(x)) > 1e5 || MAX(fabs(points[1]), fabs(y)) > 1e5)
        return;
    cairo_set_source_rgb(cr, colour.red, colour.green, colour.blue);
    cairo_set_line_width(cr, width);
    cairo_move_to(cr, points[0], points[1]);
    cairo_curve_to(cr, (points[0] + 2 * points[2]) / 3, (points[1] + 2 * points[3]) / 3,
                   (x + 2 * points[2]) / 3, (y + 2 * points[3]) / 3, x - 0.8 * length * cos(angle),
                   y - 0.8 * length * sin(angle));
    cairo_stroke(cr);
    if (!head)
        return;
    cairo_move_to(cr, x, y);
    cairo_line_to(cr, x - length * cos(angle - 0.45), y - length * sin(angle - 0.45));
    cairo_line_to(cr, x - length * cos(angle + 0.45), y - length * sin(angle + 0.45));
    cairo_fill(cr);
}
