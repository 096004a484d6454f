/* A matrix or grid, step by step. A cell is judged from the step at which it last changed. */
#include "draw/gsc-grid-steps.h"
#include "draw/gsc-table.h"

#include <glib/gi18n.h>
#include <math.h>

#define STRIP_HEIGHT 16.0

/* In order of what a merged cell shows first. */
typedef enum {
    CELL_SETTLED,
    CELL_WAITING,
    CELL_CHANGING,
    CELL_WRONG,
    N_CELL_STATES
} CellState;

typedef struct {
    GscPicture parent;
    GscGridSteps steps;
    guint32 *wrong_from; /* for each cell, the step from which it is wrong, or G_MAXUINT32 */
    gsize n_wrong;
    double largest;    /* final value; a settled cell is shaded by its size */
    GscArray *gave_up; /* for each group, or NULL */
} GridPicture;

static CellState get_state(const GridPicture *self, gsize cell, guint step)
{
    if (step >= self->wrong_from[cell])
        return CELL_WRONG;
    if (step < self->steps.first_change[cell])
        return CELL_WAITING;
    return step < self->steps.last_change[cell] ? CELL_CHANGING : CELL_SETTLED;
}

static GscColour get_fill(const GscTheme *theme, CellState state)
{
    switch (state) {
    case CELL_WRONG:
        return gsc_theme_tint(theme, theme->wrong, 0.26);
    case CELL_WAITING:
        return gsc_theme_tint(theme, theme->faint, 0.2);
    case CELL_CHANGING:
        return theme->highlight;
    default:
        return gsc_theme_tint(theme, theme->accent, 0.17);
    }
}

static CellState merge_states(const GridPicture *self, const GscTable *table, gsize row,
                              gsize column, guint step, gsize *n_wrong)
{
    CellState merged = CELL_SETTLED;
    gsize rows = gsc_axis_count_in_bin(&table->down, row),
          columns = gsc_axis_count_in_bin(&table->across, column);
    for (gsize r = row; r < row + rows; r++) {
        for (gsize c = column; c < column + columns; c++) {
            CellState state = get_state(self, r * self->steps.columns + c, step);
            *n_wrong += state == CELL_WRONG;
            merged = MAX(merged, state);
        }
    }
    return merged;
}

static void report_cell(GridPicture *self, GscScene *scene, GscHit *hit, gsize row, gsize column,
                        guint step)
{
    const GscExperiment *experiment = self->parent.experiment;
    gsize cell = row * self->steps.columns + column, group = 0, item = 0;
    const GscArray *values = gsc_grid_steps_seek(&self->steps, step);
    gsc_picture_locate(&self->parent, hit, experiment->view.buffer, cell);
    gsc_hit_set_value(hit, values->type, gsc_array_get(values, cell));
    hit->row = (gint64)row;
    hit->column = (gint64)column;
    if (experiment->view.expected && cell < experiment->view.expected->length &&
        step >= self->steps.last_change[cell])
        gsc_hit_set_expected(hit, gsc_array_get(experiment->view.expected, cell));
    gsc_grid_steps_find_owner(&self->steps, row, column, &group, &item);
    if (hit->pass != GSC_NONE && gsc_grid_steps_has_owners(&self->steps, (guint)hit->pass)) {
        hit->group = (gint64)group;
        hit->item = (gint64)item;
    }
    if (self->gave_up && group < self->gave_up->length && !hit->mark && hit->count == 1 &&
        gsc_array_get(self->gave_up, group) != 0)
        hit->mark = GSC_HIT_GAVE_UP;
    gsc_scene_report(scene, hit);
}

static void paint_cell(GridPicture *self, GscScene *scene, const GscTable *table, gsize row,
                       gsize column, guint step)
{
    GscRect rect = gsc_table_get_rect(table, row, column);
    guint written = self->steps.last_change[row * self->steps.columns + column];
    written = written > 0 ? MIN(written, step) : step;
    int pass = step == 0 ? GSC_NONE : self->steps.by_level ? 0 : (int)written - 1;
    GscHit hit = gsc_hit_new(rect, step == 0 ? GSC_ROLE_INPUT : GSC_ROLE_WRITTEN, pass);
    CellState state = merge_states(self, table, row, column, step, &hit.n_marked);
    hit.count = gsc_table_count_in_bin(table, row, column);
    hit.mark = state == CELL_WRONG ? GSC_HIT_WRONG : GSC_HIT_NONE;
    GscColour fill = get_fill(scene->theme, state);
    if (state == CELL_SETTLED && self->steps.final && self->largest > 0) {
        double size = fabs(gsc_array_get(self->steps.final, row * self->steps.columns + column)) /
                      self->largest;
        fill =
            gsc_theme_tint(scene->theme, scene->theme->accent, 0.1 + 0.28 * (size < 1 ? size : 1));
    }
    gsc_table_fill_cell(scene, rect, fill);

    gboolean numbered = FALSE;
    if (rect.width >= 26 && rect.height >= 12 && hit.count == 1) {
        const GscArray *values = gsc_grid_steps_seek(&self->steps, step);
        numbered =
            gsc_pen_number(&scene->pen, gsc_rect_inset(rect, 2, 1), MIN(14, rect.width / 3.1), 0,
                           state == CELL_WAITING ? scene->theme->dim : scene->theme->ink,
                           values->type, gsc_array_get(values, row * self->steps.columns + column));
    }
    if (state == CELL_WRONG && numbered)
        gsc_pen_line(&scene->pen, rect.x + 2, rect.y + rect.height - 2, rect.x + rect.width - 2,
                     rect.y + 2, scene->theme->wrong, 1);
    else if (state == CELL_WRONG)
        gsc_pen_cross(&scene->pen, rect.x + rect.width / 2, rect.y + rect.height / 2,
                      MIN(MIN(rect.width, rect.height) * 0.3, 5), scene->theme->wrong);
    if (scene->hits || scene->lineage)
        report_cell(self, scene, &hit, row, column, step);
}

static void paint_borders(const GridPicture *self, GscScene *scene, const GscTable *table)
{
    const GscView *view = &self->parent.experiment->view;
    gsize across = MAX(view->group_columns, 1), down = MAX(view->group_rows, 1);
    GscColour colour = scene->theme->dim;
    GscRect area = table->area;
    gsc_pen_outline(&scene->pen, area, 0, colour, 1.2);
    if (table->across.pitch * (double)across < 8 || table->down.pitch * (double)down < 8)
        return;
    for (gsize c = table->across.first / across * across; c < table->across.end; c += across) {
        double x = gsc_axis_at(&table->across, c);
        gsc_pen_line(&scene->pen, x, area.y, x, area.y + area.height, colour, 1.2);
    }
    for (gsize r = table->down.first / down * down; r < table->down.end; r += down) {
        double y = gsc_axis_at(&table->down, r);
        gsc_pen_line(&scene->pen, area.x, y, area.x + area.width, y, colour, 1.2);
        for (gsize c = table->across.first / across * across;
             self->gave_up && c < table->across.end; c += across) {
            gsize group = 0, item = 0;
            gsc_grid_steps_find_owner(&self->steps, r, c, &group, &item);
            GscRect box = {gsc_axis_at(&table->across, c), y, table->across.pitch * (double)across,
                           table->down.pitch * (double)down};
            if (group < self->gave_up->length && gsc_array_get(self->gave_up, group) != 0)
                gsc_pen_outline(&scene->pen, gsc_rect_inset(box, 1.5, 1.5), 2, scene->theme->ink,
                                2.5);
        }
    }
}

/* The steps as a strip, parted by walls where they are launches and by dashes where barriers. */
static void paint_strip(const GridPicture *self, GscScene *scene, guint step)
{
    GscPen *pen = &scene->pen;
    guint count = self->steps.count;
    GscRect strip = {0, GSC_LABEL_HEIGHT + 3, scene->width, STRIP_HEIGHT - 10};
    gsc_pen_fill(pen, strip, 0, gsc_theme_tint(scene->theme, scene->theme->faint, 0.6));
    strip.width *= (double)step / count;
    gsc_pen_fill(pen, strip, 0, gsc_theme_tint(scene->theme, scene->theme->accent, 0.6));
    for (guint s = 1; s < count && scene->width / count >= 5; s++) {
        double x = scene->width * s / count;
        if (self->steps.by_level)
            gsc_pen_dashes(pen, x, strip.y - 3, x, strip.y + strip.height + 3, scene->theme->ink);
        else
            gsc_pen_line(pen, x, strip.y - 3, x, strip.y + strip.height + 3, scene->theme->ink,
                         2.5);
    }
}

static char *describe_step(const GridPicture *self, guint step)
{
    if (step == 0 || self->parent.trace->passes->len == 0)
        return g_strdup(_("Before"));
    g_autofree char *launch =
        gsc_picture_describe_launch(&self->parent, self->steps.by_level ? 0 : step - 1);
    if (self->steps.by_level)
        return g_strdup_printf(_("%s · turn %u of %u"), launch, step, self->steps.count);
    if (step < self->steps.count && !gsc_trace_get_pass(self->parent.trace, step - 1)->kept)
        return g_strdup_printf("%s · %s", launch, _("not recorded"));
    return g_steal_pointer(&launch);
}

static void grid_paint(GscPicture *picture, GscScene *scene)
{
    GridPicture *self = (GridPicture *)picture;
    const GscTheme *theme = scene->theme;
    guint step = (guint)scene->time;
    double top = GSC_LABEL_HEIGHT + STRIP_HEIGHT;
    GscRect area = {1, top, scene->width - 2, scene->height - top - GSC_LABEL_HEIGHT - 3};
    GscTable table = gsc_table_begin(scene, area, self->steps.columns, self->steps.rows, 64);
    for (gsize r = table.down.first; r < table.down.end; r += table.down.bin) {
        for (gsize c = table.across.first; c < table.across.end; c += table.across.bin)
            paint_cell(self, scene, &table, r, c, step);
    }
    paint_borders(self, scene, &table);
    gsc_table_end(scene);

    g_autofree char *label = describe_step(self, step);
    g_autofree char *aside = gsc_table_describe_bins(&table);
    gsc_scene_paint_label(scene, 0, label, aside ? aside : _("lines: group borders"));
    paint_strip(self, scene, step);
    const GscKey keys[] = {
        {get_fill(theme, CELL_WAITING), FALSE, _("not yet written")},
        {get_fill(theme, CELL_CHANGING), FALSE, _("still changing")},
        {get_fill(theme, CELL_SETTLED), FALSE, _("final")},
        {get_fill(theme, CELL_WRONG), TRUE, _("wrong")},
    };
    gsc_table_paint_legend(scene, table.area.y + table.area.height, keys, G_N_ELEMENTS(keys));
}

static char *summarise(const GridPicture *self)
{
    gsize n_gave_up = 0, cells = self->steps.rows * self->steps.columns;
    for (gsize g = 0; self->gave_up && g < self->gave_up->length; g++)
        n_gave_up += gsc_array_get(self->gave_up, g) != 0;
    if (n_gave_up > 0)
        return g_strdup_printf(ngettext("%zu group gave up waiting; it has a heavy frame.",
                                        "%zu groups gave up waiting; they have heavy frames.",
                                        n_gave_up),
                               n_gave_up);
    if (self->n_wrong > 0)
        return g_strdup_printf(ngettext("%zu of the %zu cells drawn differs from the serial code.",
                                        "%zu of the %zu cells drawn differ from the serial code.",
                                        self->n_wrong),
                               self->n_wrong, cells);
    return gsc_picture_describe_work(&self->parent);
}

static void grid_clear(GscPicture *picture)
{
    GridPicture *self = (GridPicture *)picture;
    gsc_grid_steps_clear(&self->steps);
    gsc_array_unref(self->gave_up);
    g_free(self->wrong_from);
}

GscPicture *gsc_grid_picture_new(GscExperiment *experiment, GscTrace *trace)
{
    static const GscPictureClass class = {grid_paint, grid_clear, TRUE};
    GridPicture *self = gsc_picture_alloc(&class, sizeof *self, experiment, trace);
    self->steps = gsc_grid_steps_new(experiment, trace);
    gsize cells = self->steps.rows * self->steps.columns;
    self->wrong_from = g_new(guint32, cells);
    for (gsize cell = 0; cell < cells; cell++) {
        gboolean wrong = self->steps.final && gsc_picture_is_wrong(&self->parent, self->steps.final,
                                                                   experiment->view.expected, cell);
        guint32 last = self->steps.last_change[cell];
        if (wrong && trace->unfinished) {
            /* Its turn never came, so it is neither wrong nor final. */
            self->steps.last_change[cell] = G_MAXUINT32;
            self->steps.first_change[cell] =
                last > 0 ? self->steps.first_change[cell] : G_MAXUINT32;
            wrong = FALSE;
        }
        self->wrong_from[cell] = !wrong ? G_MAXUINT32 : last > 0 ? last : self->steps.count;
        self->n_wrong += wrong;
        double size =
            self->steps.final && !wrong ? fabs(gsc_array_get(self->steps.final, cell)) : 0;
        self->largest = isfinite(size) ? MAX(self->largest, size) : self->largest;
    }
    if (experiment->view.gave_up != GSC_NO_BUFFER)
        self->gave_up = gsc_trace_read_buffer(trace, experiment, (guint)experiment->view.gave_up,
                                              trace->passes->len);
    self->parent.n_steps = self->steps.count;
    self->parent.n_columns = (double)MAX(self->steps.columns, self->steps.rows);
    self->parent.summary = summarise(self);
    return &self->parent;
}
