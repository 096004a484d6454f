/* Sorts a trace into bands, and shares out the height among them. */
#include "draw/gsc-tree-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define TITLE_HEIGHT 17.0
#define RESULT_HEIGHT 27.0
#define READABLE_ROW 17.0
#define TALLEST_ROW 44.0
#define THINNEST_ROW 5.0
#define LEDGER_ROWS 4.5
#define LOWEST_LEDGER 84.0
#define LOWEST_RESULT 19.0

typedef struct {
    GscPicture parent;
    GscBand *bands;
    guint n_bands;
} TreePicture;

static void find_results(GscBand *band, const GscPicture *picture)
{
    const GscLevels *levels = &band->levels;
    gboolean narrows = levels->count > 0 && levels->levels[levels->count - 1].width == 1 &&
                       !picture->experiment->view.item_stores;
    band->written = band->ledger.count == 0 && band->pass->partials &&
                    band->launch->partials.count == band->pass->groups;
    if (band->written)
        band->results = gsc_array_ref(band->pass->partials);
    else if (narrows)
        band->results = gsc_array_new_copy(GSC_TYPE_FLOAT, levels->levels[levels->count - 1].values,
                                           levels->n_groups);
    band->n_levels = levels->count - (narrows ? 1 : 0);
    if (!band->results)
        return;
    band->wrong = g_malloc0(band->results->length);
    for (gsize g = 0; g < band->results->length; g++) {
        gsc_range_include(&band->result_range, gsc_array_get(band->results, g));
        band->wrong[g] = band->written && gsc_picture_is_wrong(picture, band->results,
                                                               band->launch->expected_partials, g);
        band->n_wrong += band->wrong[g];
    }
}

static void init_band(GscBand *band, const GscBand *above, const GscPicture *picture, guint index)
{
    const GscPass *pass = gsc_trace_get_pass(picture->trace, index);
    *band = (GscBand){index, pass, gsc_experiment_get_launch(picture->experiment, index),
                      gsc_levels_new(pass)};
    if (picture->trace->outputs->len > 0 && !picture->trace->unfinished) {
        float final = (float)gsc_array_get(gsc_trace_get_output(picture->trace, 0), 0);
        band->ledger = gsc_ledger_new(pass, picture->experiment->view.item_stores, final);
    }
    find_results(band, picture);
    band->held_ranges = g_new0(GscRange, band->levels.count);
    for (guint l = 0; l < band->levels.count; l++) {
        const GscLevel *level = &band->levels.levels[l];
        for (gsize i = 0; i < band->levels.n_groups * level->width; i++)
            gsc_range_include(&band->held_ranges[l], level->values[i]);
    }

    band->slots =
        MAX(band->levels.count > 0 ? band->levels.levels[0].width : 1, band->ledger.per_group);
    band->share = 1.0 / (double)pass->groups;
    if (above && above->results && above->pass->groups >= pass->groups) {
        gsize fewest = gsc_divide_up(above->pass->groups, pass->groups);
        gsize fan = band->levels.count > 0 ? band->slots : pass->local[0];
        band->slots = gsc_divide_up(above->pass->groups, fan) == pass->groups ? fan : fewest;
        band->input_share = above->share;
        band->share = above->share * (double)band->slots;
    }
}

static char *summarise(const TreePicture *self)
{
    for (guint b = 0; b < self->n_bands; b++) {
        const GscBand *band = &self->bands[b];
        if (band->ledger.count > 0)
            return gsc_ledger_describe(&band->ledger);
        if (band->n_wrong > 0)
            return g_strdup_printf(
                ngettext("In launch %u, %zu of %zu groups wrote a wrong partial.",
                         "In launch %u, %zu of %zu groups wrote wrong partials.", band->n_wrong),
                b + 1, band->n_wrong, band->results->length);
    }
    return gsc_picture_describe_work(&self->parent);
}

/* The bands first .. end - 1, and how they fit. */
typedef struct {
    guint first, end, focus;
    gboolean compact; /* only the focus shows the levels between its first and its result */
    gboolean bare;    /* results only, and each wall shares a line with its label */
    double title, row, result, ledger;
} Plan;

static guint count_rows(const GscBand *band, const Plan *plan)
{
    if (plan->bare)
        return 0;
    return plan->compact && band->index != plan->focus ? MIN(band->n_levels, 1) : band->n_levels;
}

static void fit_rows(const TreePicture *self, Plan *plan, double height)
{
    double rows = 0, ledgers = 0, left = height + GSC_WALL_HEIGHT - 2;
    for (guint b = plan->first; b < plan->end; b++) {
        const GscBand *band = &self->bands[b];
        left -= GSC_WALL_HEIGHT + GSC_LABEL_HEIGHT + plan->title + RESULT_HEIGHT;
        rows += count_rows(band, plan);
        ledgers += band->ledger.count > 0;
    }
    double row = MIN(left / MAX(rows + ledgers * LEDGER_ROWS, 1),
                     (left - ledgers * LOWEST_LEDGER) / MAX(rows, 1));
    plan->row = CLAMP(row, 1, TALLEST_ROW);
    plan->ledger = ledgers > 0 ? (left - plan->row * rows) / ledgers : 0;
}

/* Gives up detail step by step until the rest fits: titles, the levels inside other launches than
 * the one now playing, all levels, and at last the earlier launches. */
static Plan make_plan(const TreePicture *self, const GscScene *scene)
{
    guint current = MIN((guint)MAX(ceil(scene->time - 1e-6), 1), self->n_bands) - 1;
    guint most = (guint)MAX(1, scene->height / (GSC_LABEL_HEIGHT + LOWEST_RESULT));
    Plan plan = {.title = TITLE_HEIGHT,
                 .result = RESULT_HEIGHT,
                 .end = MIN(MAX(current + 1, most), self->n_bands)};
    plan.first = plan.end - MIN(most, plan.end);
    plan.focus = scene->time < self->n_bands ? current : plan.first;
    fit_rows(self, &plan, scene->height);
    if (plan.row < READABLE_ROW) {
        plan.title = 0;
        fit_rows(self, &plan, scene->height);
    }
    if (plan.row < READABLE_ROW) {
        plan.compact = TRUE;
        fit_rows(self, &plan, scene->height);
    }
    if (plan.row < THINNEST_ROW) {
        plan.focus = G_MAXUINT;
        fit_rows(self, &plan, scene->height);
    }
    if (plan.row < THINNEST_ROW && self->n_bands > 1) {
        plan.bare = TRUE;
        plan.result = MAX((scene->height - 1) / (plan.end - plan.first) - GSC_LABEL_HEIGHT, 1);
    }
    return plan;
}

static void paint_drops(const GscBand *above, GscScene *scene, double top, double bottom)
{
    GscAxis axis = gsc_scene_get_axis(scene, above->share, above->pass->groups, 8);
    for (gsize g = axis.first; axis.bin == 1 && g < axis.end; g++) {
        double x = gsc_band_get_centre(above, scene, g);
        GscColour colour = gsc_theme_get_group_colour(scene->theme, g);
        gsc_pen_line(&scene->pen, x, top, x, bottom, gsc_theme_tint(scene->theme, colour, 0.55),
                     1.2);
    }
}

static void paint_band_label(const TreePicture *self, const GscBand *band, GscScene *scene,
                             double y, gboolean first)
{
    g_autofree char *label = gsc_picture_describe_launch(&self->parent, band->index);
    GscAxis axis = gsc_scene_get_axis(scene, band->share, band->pass->groups, 3);
    g_autofree char *aside = NULL;
    if (!band->pass->kept)
        aside = g_strdup(_("not recorded"));
    else if (axis.bin > 1)
        aside = g_strdup_printf(_("%zu groups to a bar; zoom in for more"), axis.bin);
    else if (axis.pitch < GSC_NARROWEST_BOX)
        aside = g_strdup(_("a bar for each group; zoom in for more"));
    else if (first && band->n_levels > 0 && band->results)
        aside = g_strdup(_("dashed line: barrier"));
    gsc_scene_paint_label(scene, y, label, aside);
}

static void tree_paint(GscPicture *picture, GscScene *scene)
{
    const TreePicture *self = (TreePicture *)picture;
    if (self->n_bands == 0)
        return;
    Plan plan = make_plan(self, scene);
    double y = 0;
    for (guint b = plan.first; b < plan.end; b++) {
        const GscBand *band = &self->bands[b];
        double progress = MIN(scene->time - b, 1);
        if (b > plan.first && plan.bare) {
            gsc_scene_paint_wall(scene, y + 1);
        } else if (b > plan.first) {
            if (band->input_share > 0 && progress >= 0)
                paint_drops(&self->bands[b - 1], scene, y, y + GSC_WALL_HEIGHT + GSC_LABEL_HEIGHT);
            gsc_scene_paint_wall(scene, y);
            y += GSC_WALL_HEIGHT;
        }
        paint_band_label(self, band, scene, y, b == plan.first && !plan.bare);
        gboolean has_ledger = band->ledger.count > 0;
        GscBandPlace place = {y + GSC_LABEL_HEIGHT,
                              plan.title,
                              plan.row,
                              plan.result,
                              count_rows(band, &plan),
                              has_ledger ? MIN(2 * progress, 1) : progress};
        if (!band->results && place.n_rows > 0)
            place.result = 0;
        gsc_band_paint(band, picture, scene, &place);
        y = place.y + gsc_band_place_get_height(&place);
        if (has_ledger) {
            double height = plan.ledger + plan.result - place.result;
            gsc_band_paint_ledger(band, picture, scene, (GscRect){0, y, scene->width, height},
                                  2 * progress - 1);
            y += height;
        }
    }
}

static void tree_clear(GscPicture *picture)
{
    TreePicture *self = (TreePicture *)picture;
    for (guint b = 0; b < self->n_bands; b++) {
        gsc_levels_clear(&self->bands[b].levels);
        gsc_ledger_clear(&self->bands[b].ledger);
        gsc_array_unref(self->bands[b].results);
        g_free(self->bands[b].wrong);
        g_free(self->bands[b].held_ranges);
    }
    g_free(self->bands);
}

GscPicture *gsc_tree_picture_new(GscExperiment *experiment, GscTrace *trace)
{
    static const GscPictureClass class = {tree_paint, tree_clear};
    TreePicture *self = gsc_picture_alloc(&class, sizeof *self, experiment, trace);
    self->n_bands = trace->passes->len;
    self->bands = g_new0(GscBand, self->n_bands);
    for (guint b = 0; b < self->n_bands; b++) {
        GscBand *band = &self->bands[b];
        init_band(band, b > 0 ? band - 1 : NULL, &self->parent, b);
        self->parent.n_columns = MAX(self->parent.n_columns, (double)band->slots / band->share);
    }
    self->parent.summary = summarise(self);
    return &self->parent;
}
