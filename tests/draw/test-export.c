#include "shown.h"

#include "config.h"
#include "draw/gsc-slide.h"

static gboolean export_to(const char *path, GError **error)
{
    g_auto(Shown) shown = show("sum/tree", ON_DEVICE);
    GscPanel panel = {"<script>&",
                      NULL,
                      shown.experiment,
                      shown.trace,
                      .viewport = GSC_VIEWPORT_WHOLE,
                      .diagram = shown.diagram};
    GscSlide slide = {"<b>", {panel, panel}, 2, gsc_theme_get(FALSE), G_MAXUINT};
    return gsc_slide_export(&slide, path, error);
}

static void test_png(void)
{
    g_autofree char *path = g_build_filename(get_scratch(), "slide.PNG", NULL);
    g_assert_true(export_to(path, NULL));
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    g_assert_cmpint(cairo_image_surface_get_width(image), ==, 2560);
    g_assert_cmpint(cairo_image_surface_get_height(image), ==, 1440);
    cairo_surface_destroy(image);
}

static void test_svg_keeps_text_out_of_markup(void)
{
    g_autofree char *path = g_build_filename(get_scratch(), "slide.svg", NULL);
    g_autofree char *text = NULL;
    g_assert_true(export_to(path, NULL) && g_file_get_contents(path, &text, NULL, NULL));
    assert_contains(text, "</svg>");
    g_assert_null(strstr(text, "<script"));
}

static void test_pdf_has_a_page_for_each_stop(void)
{
    g_autofree char *path = g_build_filename(get_scratch(), "slides.pdf", NULL);
    g_autofree char *report = NULL;
    g_assert_true(export_to(path, NULL));
    g_assert_true(g_spawn_sync(NULL, (char *[]){(char *)"pdfinfo", path, NULL}, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, &report, NULL, NULL, NULL));
    /* Three launches, each with three barriers if they are recorded. */
    const char *pages = GSC_WITH_SIMULATOR ? "^Pages: +12$" : "^Pages: +3$";
    g_assert_true(g_regex_match_simple(pages, report, G_REGEX_MULTILINE, 0));
}

static void test_refusals(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(export_to("slide.jpg", &error));
    assert_failure(&error, GSC_ERROR_INPUT, ".png, .svg or .pdf");
    g_autofree char *path = g_build_filename(get_scratch(), "missing", "slide.png", NULL);
    g_assert_false(export_to(path, &error));
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/png", test_png);
    g_test_add_func("/export/svg", test_svg_keeps_text_out_of_markup);
    g_test_add_func("/export/pdf", test_pdf_has_a_page_for_each_stop);
    g_test_add_func("/export/refusals", test_refusals);
    return run_tests();
}
