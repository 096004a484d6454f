/* Shapes and text on a cairo context. A pen without a context measures but draws nothing, so the
 * code that paints a picture can also answer what lies under a point. */
#pragma once

#include "base/gsc-array.h"
#include "draw/gsc-theme.h"

#include <pango/pangocairo.h>

typedef struct {
    double x, y, width, height;
} GscRect;

typedef enum {
    GSC_TEXT_CENTRE = 0,
    GSC_TEXT_LEFT = 1 << 0,
    GSC_TEXT_RIGHT = 1 << 1,
    GSC_TEXT_BOLD = 1 << 2,
    GSC_TEXT_MONO = 1 << 3,
} GscTextStyle;

typedef struct {
    cairo_t *cr;
    const GscTheme *theme;
    PangoLayout *layout;
    PangoFontDescription *font;
} GscPen;

GscPen gsc_pen_new(cairo_t *cr, const GscTheme *theme);
void gsc_pen_clear(GscPen *self);

void gsc_pen_fill(GscPen *self, GscRect rect, double radius, GscColour colour);
void gsc_pen_outline(GscPen *self, GscRect rect, double radius, GscColour colour, double width);
void gsc_pen_line(GscPen *self, double x0, double y0, double x1, double y1, GscColour colour,
                  double width);
void gsc_pen_dashes(GscPen *self, double x0, double y0, double x1, double y1, GscColour colour);
void gsc_pen_cross(GscPen *self, double x, double y, double radius, GscColour colour);

/* Text is plain, never markup, no smaller than the theme allows, and `y` is the middle of its line.
 * Returns its width. */
double gsc_pen_text(GscPen *self, double x, double y, double size, guint style, GscColour colour,
                    const char *text);
double gsc_pen_measure(GscPen *self, double size, guint style, const char *text);
/* One line within `box`, as large as fits up to `size`. FALSE if it would be too small to read. */
gboolean gsc_pen_fit(GscPen *self, GscRect box, double size, guint style, GscColour colour,
                     const char *text);
/* Wrapped from the top of `box`, and cut short with an ellipsis. Returns the height it took. */
double gsc_pen_paragraph(GscPen *self, GscRect box, double size, guint style, GscColour colour,
                         const char *text);
/* As gsc_pen_fit(), rounding a fraction or a large number where that makes it fit. */
gboolean gsc_pen_number(GscPen *self, GscRect box, double size, guint style, GscColour colour,
                        GscType type, double value);

/* The value in `length` characters if rounding can do that, else as short as it gets. */
GscNumberText gsc_number_shorten(GscType type, double value, gsize length);

static inline gboolean gsc_rect_contains(GscRect rect, double x, double y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static inline GscRect gsc_rect_inset(GscRect rect, double dx, double dy)
{
    return (GscRect){rect.x + dx, rect.y + dy, rect.width - 2 * dx, rect.height - 2 * dy};
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscPen, gsc_pen_clear)
