/* The time from a source to its picture, and to paint a 1920×1080 frame of 65,536 groups while the
 * scrubber moves. */
#include "analysis/gsc-check.h"
#include "draw/flow/gsc-flow-picture.h"
#include "draw/shown.h"
#include "model/gsc-verdict.h"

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

/* In milliseconds, of this process and its workers, which count once they have ended. */
static double read_all_clocks(long megabytes[2])
{
    double total = 0;
    gsc_engine_shutdown();
    for (guint i = 0; i < 2; i++) {
        struct rusage usage;
        getrusage(i == 0 ? RUSAGE_SELF : RUSAGE_CHILDREN, &usage);
        total += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
                 (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
        megabytes[i] = usage.ru_maxrss / 1024;
    }
    return total;
}

/* A comment makes the source new, so that it is compiled again. As in the window, a user's kernel
 * is checked before it is drawn. */
static void measure_edit(const char *words, GscScheduleKind kind, guint count)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1366, 768);
    cairo_t *cr = cairo_create(surface);
    GscFrame frame = gsc_frame_new(gsc_theme_get(FALSE), 1366, 768);
    g_autoptr(GscExperiment) original = build_target(words);
    long megabytes[2];
    double times[N_FRAMES], used = read_all_clocks(megabytes);
    for (guint i = 0; i < count; i++) {
        GscExperiment *edited = gsc_experiment_copy(original);
        g_free(edited->source);
        edited->source = g_strdup_printf("%s/* %u */\n", original->source, i);
        gint64 start = g_get_monotonic_time();
        GscRequest request = gsc_check_request_new(edited);
        g_autoptr(GscSeries) checked =
            edited->bundled ? NULL : gsc_check_run(&request, NULL, NULL, NULL);
        g_auto(Shown) shown = show_experiment(edited, (GscSchedule){kind, 2, 1}, 0);
        gsc_flow_picture_paint(shown.diagram, cr, &frame);
        times[i] = (double)(g_get_monotonic_time() - start) / 1e3;
        g_assert_true(shown.trace->history && !shown.trace->unfinished &&
                      shown.diagram->edges->len > 0);
        g_assert_true(checked || gsc_verdict_judge(edited, shown.trace).answer == GSC_ANSWER_RIGHT);
    }
    qsort(times, count, sizeof *times, compare);
    used = (read_all_clocks(megabytes) - used) / count;
    g_print(
        "%-30s %-9s source to picture %5.0f ms, CPU %5.0f ms; peaks so far %ld MB, worker %ld MB\n",
        words, kind == ON_DEVICE ? "device" : gsc_schedule_kind_get_name(kind), times[count / 2],
        used, megabytes[0], megabytes[1]);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

/* With the argument "frames", it measures only those. */
int main(int argc, char **argv)
{
    static const char *const small[] = {"scan.sim", "sum.sim", "histogram.sim", "transpose.sim"};
    static const char *const large[] = {"sum/tree n=262144", "sum/naive n=262144",
                                        "neighbour/naive n=262144",
                                        "rows/naive columns=2048 rows=256"};
    static const GscScheduleKind kinds[] = {GSC_SCHEDULE_IN_ORDER, GSC_SCHEDULE_LOCKSTEP,
                                            ON_DEVICE};
    gboolean edits = argc < 2 || !g_str_equal(argv[1], "frames");
    for (gsize i = 0; edits && i < G_N_ELEMENTS(small); i++)
        measure_edit(small[i], GSC_SCHEDULE_LOCKSTEP, 9);
    for (gsize i = 0; edits && i < G_N_ELEMENTS(kinds); i++)
        measure_edit("sum/tree n=1048576 local=256", kinds[i], 3);
    for (gsize i = 0; i < G_N_ELEMENTS(large); i++) {
        g_auto(Shown) shown = show(large[i], GSC_SCHEDULE_LOCKSTEP);
        g_assert_cmpuint(gsc_diagram_get_launch(shown.diagram, 0)->n_groups, ==, 65536);
        for (guint zoom = 1; zoom <= 4096; zoom *= 16)
            measure(large[i], shown.diagram, zoom);
    }
    gsc_engine_shutdown();
    return 0;
}
