#include "draw/gsc-frame.h"

GscFrame gsc_frame_new(const GscTheme *theme, double width, double height)
{
    return (GscFrame){theme, width, height, G_MAXUINT, G_MAXUINT, GSC_VIEWPORT_WHOLE};
}

void gsc_viewport_pan(GscViewport *self, double dx, double dy)
{
    double room = 1 - 1 / self->zoom;
    self->x = CLAMP(self->x + dx / self->zoom, 0, room);
    self->y = CLAMP(self->y + dy / self->zoom, 0, room);
}

void gsc_viewport_zoom(GscViewport *self, double factor, double x, double y, double max_zoom)
{
    self->x += x / self->zoom;
    self->y += y / self->zoom;
    self->zoom = CLAMP(self->zoom * factor, 1, max_zoom);
    gsc_viewport_pan(self, -x, -y);
}
