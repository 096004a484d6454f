#include "draw/gsc-image-export.h"

#include "base/gsc-error.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#define PNG_SCALE 2

typedef enum {
    FORMAT_PNG,
    FORMAT_SVG,
    FORMAT_PDF,
    N_FORMATS
} Format;

static Format find_format(const char *path)
{
    static const char *const extensions[N_FORMATS] = {".png", ".svg", ".pdf"};
    g_autofree char *name = g_ascii_strdown(path, -1);
    Format format = 0;
    while (format < N_FORMATS && !g_str_has_suffix(name, extensions[format]))
        format++;
    return format;
}

gboolean gsc_image_export_check_name(const char *path, GError **error)
{
    return find_format(path) < N_FORMATS ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("Cannot tell the format of “%s”: its name must end in .png, .svg or .pdf."),
                    path);
}

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *create_surface(const GscImageExport *self, Format format, GByteArray *bytes)
{
    if (format == FORMAT_SVG)
        return cairo_svg_surface_create_for_stream(append, bytes, self->width, self->height);
    if (format == FORMAT_PDF)
        return cairo_pdf_surface_create_for_stream(append, bytes, self->width, self->height);
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)self->width * PNG_SCALE, (int)self->height * PNG_SCALE);
    cairo_surface_set_device_scale(surface, PNG_SCALE, PNG_SCALE);
    return surface;
}

gboolean gsc_image_export_write(const GscImageExport *self, const char *path, GError **error)
{
    if (!gsc_image_export_check_name(path, error))
        return FALSE;
    Format format = find_format(path);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    cairo_surface_t *surface = create_surface(self, format, bytes);
    cairo_t *cr = cairo_create(surface);
    GscColour paper = self->theme->paper;
    for (guint page = format == FORMAT_PDF ? 0 : self->n_pages - 1; page < self->n_pages; page++) {
        cairo_set_source_rgb(cr, paper.red, paper.green, paper.blue);
        cairo_paint(cr);
        self->paint(cr, self->theme, self->width, self->height, page, self->data);
        cairo_show_page(cr);
    }
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    if (format == FORMAT_PNG && status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(surface, append, bytes);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    if (status != CAIRO_STATUS_SUCCESS)
        return gsc_fail(error, GSC_ERROR_INPUT, _("Cannot draw “%s”: %s"), path,
                        cairo_status_to_string(status));
    return g_file_set_contents(path, (const char *)bytes->data, bytes->len, error);
}
