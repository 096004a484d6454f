/* The time to paint a 1920×1080 frame of 65,536 groups while the transport is scrubbed. */
#include "shown.h"

#include <stdlib.h>
#include <time.h>

#define N_FRAMES 60

static double read_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(const char *name, GscPicture *picture, double zoom)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1920, 1080);
    cairo_t *cr = cairo_create(surface);
    GscFrame frame = gsc_frame_new(gsc_theme_get(FALSE), 1920, 1080);
    frame.n_steps = gsc_picture_count_steps(picture);
    gsc_viewport_zoom(&frame.viewport, zoom, 0.5, 0.5,
                      gsc_picture_get_max_zoom(picture, frame.width));
    gsc_picture_paint(picture, cr, &frame);
    double times[N_FRAMES];
    for (guint i = 0; i < N_FRAMES; i++) {
        frame.step = frame.n_steps * (1 - (double)i / N_FRAMES);
        double start = read_clock();
        gsc_picture_paint(picture, cr, &frame);
        times[i] = read_clock() - start;
    }
    qsort(times, N_FRAMES, sizeof *times, compare);
    g_print("%-44s zoom %-5g median %5.1f ms, worst %5.1f ms\n", name, zoom, times[N_FRAMES / 2],
            times[N_FRAMES - 1]);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

int main(void)
{
    static const char *const runs[] = {"sum tree n 262144", "sum naive n 262144",
                                       "neighbour naive n 262144",
                                       "rows naive columns 2048 rows 256"};
    for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_auto(Shown) shown = show(runs[i], ON_DEVICE);
        g_autoptr(GscPicture) order = gsc_picture_new_order(shown.experiment, shown.trace);
        measure(runs[i], shown.picture, 1);
        measure(runs[i], shown.picture, 4096);
        if (order)
            measure("  its start order", order, 1);
    }
    gsc_engine_shutdown();
    return 0;
}
