#include "draw/gsc-picture-private.h"

#include "model/gsc-verdict.h"

#include <glib/gi18n.h>
#include <math.h>

/* Pictures are designed for this size, and magnified on a larger one to be read across a room. */
#define DESIGN_WIDTH 540.0
#define DESIGN_HEIGHT 340.0
#define WIDEST_COLUMN 110.0

gpointer gsc_picture_alloc(const GscPictureClass *class, gsize size, GscExperiment *experiment,
                           GscTrace *trace)
{
    GscPicture *self = g_malloc0(size);
    *self = (GscPicture){class, gsc_experiment_ref(experiment), gsc_trace_ref(trace),
                         MAX(trace->passes->len, 1), 1};
    return self;
}

GscPicture *gsc_picture_new(GscExperiment *experiment, GscTrace *trace)
{
    switch (experiment->view.kind) {
    case GSC_VIEW_TREE:
        return gsc_tree_picture_new(experiment, trace);
    case GSC_VIEW_GRID:
        return gsc_grid_picture_new(experiment, trace);
    default:
        return gsc_array_picture_new(experiment, trace);
    }
}

void gsc_picture_free(GscPicture *self)
{
    self->class->clear(self);
    gsc_experiment_unref(self->experiment);
    gsc_trace_unref(self->trace);
    g_free(self->summary);
    g_free(self);
}

guint gsc_picture_count_steps(const GscPicture *self)
{
    return self->n_steps;
}

double gsc_picture_get_max_zoom(const GscPicture *self, double width)
{
    return MAX(1, self->n_columns * WIDEST_COLUMN / CLAMP(width, 1, DESIGN_WIDTH));
}

const char *gsc_picture_get_summary(const GscPicture *self)
{
    return self->summary;
}

gboolean gsc_picture_is_wrong(const GscPicture *self, const GscArray *values,
                              const GscArray *expected, gsize index)
{
    if (!expected || index >= expected->length || self->experiment->outputs->len == 0)
        return FALSE;
    return !gsc_output_accepts(
        gsc_experiment_get_output(self->experiment, gsc_verdict_find_main_output(self->experiment)),
        values, expected, index);
}

void gsc_picture_locate(const GscPicture *self, GscHit *hit, int buffer, gsize index)
{
    hit->buffer = buffer;
    hit->name = gsc_experiment_get_buffer(self->experiment, (guint)buffer)->name;
    hit->index = (gint64)index;
}

char *gsc_picture_describe_launch(const GscPicture *self, guint pass)
{
    const GscPass *recorded = gsc_trace_get_pass(self->trace, pass);
    g_autoptr(GString) size = g_string_new(NULL);
    for (guint d = 0; d < gsc_experiment_get_launch(self->experiment, pass)->dims; d++)
        g_string_append_printf(size, d > 0 ? "×%zu" : "%zu", recorded->local[d]);
    /* Translators: %s is the size of a work-group, such as "4" or "8×8". */
    return g_strdup_printf(
        ngettext("Launch %u · %zu group of %s", "Launch %u · %zu groups of %s", recorded->groups),
        pass + 1, (gsize)recorded->groups, size->str);
}

char *gsc_picture_describe_work(const GscPicture *self)
{
    guint launches = self->trace->passes->len;
    if (self->trace->unfinished)
        return g_strdup(_("The run got this far, and then no work-item could move."));

    return g_strdup_printf(ngettext("It took %u launch.", "It took %u launches.", launches),
                           launches);
}

static void run_scene(GscPicture *self, cairo_t *cr, const GscFrame *frame, GArray *hits)
{
    double scale = CLAMP(MIN(frame->width / DESIGN_WIDTH, frame->height / DESIGN_HEIGHT), 1, 2.5);
    double time =
        self->class->stretches ? frame->step * self->n_steps / MAX(frame->n_steps, 1) : frame->step;
    GscScene scene = {
        .pen = gsc_pen_new(cr, frame->theme),
        .theme = frame->theme,
        .width = MAX(frame->width / scale, 1),
        .height = MAX(frame->height / scale, 1),
        .time = CLAMP(time + 1e-9, 0, self->n_steps),
        .viewport = frame->viewport,
        .lineage = frame->lineage,
        .scale = scale,
        .hits = hits,
    };
    if (cr) {
        cairo_save(cr);
        cairo_rectangle(cr, 0, 0, frame->width, frame->height);
        cairo_clip(cr);
        cairo_scale(cr, scale, scale);
    }
    self->class->paint(self, &scene);
    if (cr)
        cairo_restore(cr);
    gsc_pen_clear(&scene.pen);
}

void gsc_picture_paint(GscPicture *self, cairo_t *cr, const GscFrame *frame)
{
    run_scene(self, cr, frame, NULL);
}

GArray *gsc_picture_list_hits(GscPicture *self, const GscFrame *frame)
{
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(GscHit));
    run_scene(self, NULL, frame, hits);
    return hits;
}

gboolean gsc_picture_hit(GscPicture *self, const GscFrame *frame, double x, double y, GscHit *hit)
{
    g_autoptr(GArray) hits = gsc_picture_list_hits(self, frame);
    for (guint i = hits->len; i-- > 0;) {
        if (gsc_rect_contains(g_array_index(hits, GscHit, i).rect, x, y)) {
            *hit = g_array_index(hits, GscHit, i);
            return TRUE;
        }
    }
    return FALSE;
}
