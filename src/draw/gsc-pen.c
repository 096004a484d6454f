#include "draw/gsc-pen.h"

#include <math.h>

/* A digit's width as a share of the font size, to judge what fits before shaping it. */
#define DIGIT_WIDTH 0.58

GscPen gsc_pen_new(cairo_t *cr, const GscTheme *theme)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    /* Unhinted, so that text measures the same at any scale and on any surface. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    pango_context_set_round_glyph_positions(context, FALSE);
    cairo_font_options_destroy(options);
    GscPen pen = {cr, theme, pango_layout_new(context), pango_font_description_new()};
    g_object_unref(context);
    return pen;
}

void gsc_pen_clear(GscPen *self)
{
    g_clear_object(&self->layout);
    g_clear_pointer(&self->font, pango_font_description_free);
}

static gboolean use_colour(GscPen *self, GscColour colour)
{
    if (self->cr)
        cairo_set_source_rgb(self->cr, colour.red, colour.green, colour.blue);
    return self->cr != NULL;
}

/* cairo's coordinates are 24.8 fixed point, and a deep zoom goes far past that. */
static double tame(double coordinate)
{
    return CLAMP(coordinate, -1e4, 1e5);
}

static void trace_rect(cairo_t *cr, GscRect rect, double radius)
{
    double left = tame(rect.x), right = tame(rect.x + rect.width);
    double top = tame(rect.y), bottom = tame(rect.y + rect.height);
    radius = MIN(radius, MIN(rect.width, rect.height) / 2);
    if (radius < 1) {
        cairo_rectangle(cr, left, top, right - left, bottom - top);
        return;
    }
    cairo_new_sub_path(cr);
    cairo_arc(cr, right - radius, top + radius, radius, -G_PI_2, 0);
    cairo_arc(cr, right - radius, bottom - radius, radius, 0, G_PI_2);
    cairo_arc(cr, left + radius, bottom - radius, radius, G_PI_2, G_PI);
    cairo_arc(cr, left + radius, top + radius, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
}

void gsc_pen_fill(GscPen *self, GscRect rect, double radius, GscColour colour)
{
    if (!use_colour(self, colour))
        return;
    trace_rect(self->cr, rect, radius);
    cairo_fill(self->cr);
}

void gsc_pen_outline(GscPen *self, GscRect rect, double radius, GscColour colour, double width)
{
    if (!use_colour(self, colour))
        return;
    trace_rect(self->cr, rect, radius);
    cairo_set_line_width(self->cr, width);
    cairo_stroke(self->cr);
}

void gsc_pen_line(GscPen *self, double x0, double y0, double x1, double y1, GscColour colour,
                  double width)
{
    if (!use_colour(self, colour))
        return;
    cairo_move_to(self->cr, tame(x0), tame(y0));
    cairo_line_to(self->cr, tame(x1), tame(y1));
    cairo_set_line_width(self->cr, width);
    cairo_stroke(self->cr);
}

void gsc_pen_dashes(GscPen *self, double x0, double y0, double x1, double y1, GscColour colour)
{
    if (!self->cr)
        return;
    cairo_set_dash(self->cr, (const double[]){4, 3}, 2, 0);
    gsc_pen_line(self, x0, y0, x1, y1, colour, 1.2);
    cairo_set_dash(self->cr, NULL, 0, 0);
}

void gsc_pen_cross(GscPen *self, double x, double y, double radius, GscColour colour)
{
    double width = CLAMP(radius / 2.2, 1, 2);
    gsc_pen_line(self, x - radius, y - radius, x + radius, y + radius, colour, width);
    gsc_pen_line(self, x - radius, y + radius, x + radius, y - radius, colour, width);
}

double gsc_pen_measure(GscPen *self, double size, guint style, const char *text)
{
    pango_font_description_set_family_static(self->font, style & GSC_TEXT_MONO ? "Monospace"
                                                                               : "Cantarell,Sans");
    pango_font_description_set_weight(self->font, style & GSC_TEXT_BOLD ? PANGO_WEIGHT_BOLD
                                                                        : PANGO_WEIGHT_NORMAL);
    size = MAX(size, self->theme->smallest_text);
    /* Half-pixel steps keep the number of fonts to load small. */
    pango_font_description_set_absolute_size(self->font, floor(size * 2) / 2 * PANGO_SCALE);
    pango_layout_set_font_description(self->layout, self->font);
    pango_layout_set_text(self->layout, text, -1);
    int width = 0;
    pango_layout_get_size(self->layout, &width, NULL);
    return pango_units_to_double(width);
}

static double get_text_height(GscPen *self)
{
    int height = 0;
    pango_layout_get_size(self->layout, NULL, &height);
    return pango_units_to_double(height);
}

static void show_text(GscPen *self, double x, double y, GscColour colour)
{
    if (!use_colour(self, colour))
        return;
    cairo_move_to(self->cr, tame(x), tame(y));
    pango_cairo_show_layout(self->cr, self->layout);
    cairo_new_path(self->cr);
}

static double get_alignment(guint style)
{
    return style & GSC_TEXT_LEFT ? 0 : style & GSC_TEXT_RIGHT ? 1 : 0.5;
}

double gsc_pen_text(GscPen *self, double x, double y, double size, guint style, GscColour colour,
                    const char *text)
{
    double width = gsc_pen_measure(self, size, style, text);
    show_text(self, x - width * get_alignment(style), y - get_text_height(self) / 2, colour);
    return width;
}

gboolean gsc_pen_fit(GscPen *self, GscRect box, double size, guint style, GscColour colour,
                     const char *text)
{
    size = MIN(MAX(size, self->theme->smallest_text), box.height);
    if (size < self->theme->smallest_text || box.width < self->theme->smallest_text * DIGIT_WIDTH)
        return FALSE;
    double width = gsc_pen_measure(self, size, style, text);
    if (width > box.width) {
        size *= box.width / width;
        if (size < self->theme->smallest_text)
            return FALSE;
        width = gsc_pen_measure(self, size, style, text);
    }
    show_text(self, box.x + (box.width - width) * get_alignment(style),
              box.y + (box.height - get_text_height(self)) / 2, colour);
    return TRUE;
}

double gsc_pen_paragraph(GscPen *self, GscRect box, double size, guint style, GscColour colour,
                         const char *text)
{
    pango_layout_set_width(self->layout, pango_units_from_double(box.width));
    pango_layout_set_height(self->layout, pango_units_from_double(box.height));
    pango_layout_set_wrap(self->layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(self->layout, PANGO_ELLIPSIZE_END);
    gsc_pen_measure(self, size, style, text);
    double height = get_text_height(self);
    show_text(self, box.x, box.y, colour);
    pango_layout_set_width(self->layout, -1);
    pango_layout_set_height(self->layout, -1);
    return height;
}

GscNumberText gsc_number_shorten(GscType type, double value, gsize length)
{
    GscNumberText number = gsc_number_format(type, value);
    for (int digits = 6; digits >= 2 && strlen(number.text) > length; digits--) {
        char format[8];
        GscNumberText shorter;
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        g_ascii_formatd(shorter.text, sizeof shorter.text, format, value);
        if (strlen(shorter.text) < strlen(number.text))
            number = shorter;
    }
    if (strlen(number.text) > length && fabs(value) < 1)
        g_ascii_formatd(number.text, sizeof number.text, "%.2f", value);
    return number;
}

gboolean gsc_pen_number(GscPen *self, GscRect box, double size, guint style, GscColour colour,
                        GscType type, double value)
{
    double room =
        MIN(box.width / (DIGIT_WIDTH * MAX(MIN(size, 11), self->theme->smallest_text)), 12);
    if (room < 1)
        return FALSE;
    return gsc_pen_fit(self, box, size, style, colour,
                       gsc_number_shorten(type, value, (gsize)room).text);
}
