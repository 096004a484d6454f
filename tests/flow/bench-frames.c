/* The time from a source to its picture, and to paint a 1920×1080 frame of 65,536 groups while the
 * scrubber moves. */
#include "draw/flow/gsc-flow-picture.h"
#include "draw/shown.h"

#include <stdlib.h>
#include <sys/resource.h>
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

static void measure(const char *name, const GscDiagram *diagram, double zoom)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1920, 1080);
    cairo_t *cr = cairo_create(surface);
    GscFrame frame = gsc_frame_new(gsc_theme_get(FALSE), 1920, 1080);
    frame.n_steps = diagram->stops->len;
    gsc_viewport_zoom(&frame.viewport, zoom, 0.01, 0.5,
                      gsc_flow_picture_get_max_zoom(diagram, &frame));
    gsc_flow_picture_paint(diagram, cr, &frame);
    double times[N_FRAMES];
    for (guint i = 0; i < N_FRAMES; i++) {
        frame.step = frame.n_steps * (1 - (double)i / N_FRAMES);
        double start = read_clock();
        gsc_flow_picture_paint(diagram, cr, &frame);
        times[i] = read_clock() - start;
    }
    qsort(times, N_FRAMES, sizeof *times, compare);
    g_print("%-44s zoom %-5g median %5.1f ms, worst %5.1f ms\n", name, zoom, times[N_FRAMES / 2],
            times[N_FRAMES - 1]);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

/* A comment makes the source new, so that it is compiled again. */
static void measure_edit(const char *words, GscScheduleKind kind, guint count)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1366, 768);
    cairo_t *cr = cairo_create(surface);
    GscFrame frame = gsc_frame_new(gsc_theme_get(FALSE), 1366, 768);
    g_autoptr(GscExperiment) original = build_target(words);
    double times[N_FRAMES];
    for (guint i = 0; i < count; i++) {
        GscExperiment *edited = gsc_experiment_copy(original);
        g_free(edited->source);
        edited->source = g_strdup_printf("%s/* %u */\n", original->source, i);
        gint64 start = g_get_monotonic_time();
        g_auto(Shown) shown = show_experiment(edited, (GscSchedule){kind, 2, 1}, 0);
        gsc_flow_picture_paint(shown.diagram, cr, &frame);
        times[i] = (double)(g_get_monotonic_time() - start) / 1e3;
        g_assert_true(shown.trace->history && !shown.trace->unfinished &&
                      shown.diagram->edges->len > 0);
    }
    qsort(times, count, sizeof *times, compare);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    g_print("%-44s %-9s source to picture %6.0f ms; this process so far %ld MB\n", words,
            kind == ON_DEVICE ? "device" : gsc_schedule_kind_get_name(kind), times[count / 2],
            usage.ru_maxrss / 1024);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

int main(void)
{
    static const char *const small[] = {"scan.sim", "sum.sim", "histogram.sim", "transpose.sim"};
    static const char *const large[] = {"sum/tree n=262144", "sum/naive n=262144",
                                        "neighbour/naive n=262144",
                                        "rows/naive columns=2048 rows=256"};
    for (gsize i = 0; i < G_N_ELEMENTS(small); i++)
        measure_edit(small[i], GSC_SCHEDULE_LOCKSTEP, 9);
    measure_edit("sum/tree n=1048576 local=256", GSC_SCHEDULE_IN_ORDER, 3);
    measure_edit("sum/tree n=1048576 local=256", GSC_SCHEDULE_LOCKSTEP, 3);
    measure_edit("sum/tree n=1048576 local=256", ON_DEVICE, 3);
    for (gsize i = 0; i < G_N_ELEMENTS(large); i++) {
        g_auto(Shown) shown = show(large[i], GSC_SCHEDULE_LOCKSTEP);
        for (guint zoom = 1; zoom <= 4096; zoom *= 16)
            measure(large[i], shown.diagram, zoom);
    }
    gsc_engine_shutdown();
    return 0;
}
