#include "draw/flow/gsc-row-layout.h"

#include <glib/gi18n.h>

/* In the scene's units. */
#define TALLEST_ROW 104.0
#define TALLEST_CELL 34.0
#define WIDEST_CELL 62.0
#define FOLDING_PITCH 40.0 /* rows that only copy are folded away below this */
#define SPREADING_PITCH 30.0
#define LONGEST_DOUBLE_NAME 10 /* of an input that is folded into its copy */

static double weigh(const GscDiagramRow *row)
{
    return row->kind == GSC_ROW_LEDGER ? 1.5 + 0.5 * MIN(row->n_lines - 1, 8)
           : row->pointers             ? 1.4
                                       : 1;
}

static gboolean has_boxes(const GscDiagram *diagram, const GscDiagramLaunch *launch)
{
    return launch->end_row > launch->first_row &&
           gsc_diagram_get_row(diagram, launch->first_row)->boxed;
}

gboolean gsc_row_layout_has_heading(const GscRowLayout *self, guint row)
{
    const GscDiagramRow *ledger = gsc_diagram_get_row(self->scene->diagram, row);
    return ledger->kind == GSC_ROW_LEDGER && !ledger->boxed && self->caption_height > 0;
}

static gboolean is_folded(const GscDiagram *diagram, guint row, gboolean folds)
{
    return gsc_diagram_get_row(diagram, row)->folded ||
           (folds && gsc_diagram_get_row(diagram, row)->foldable);
}

/* Stacks everything from `top` down, and returns where it ends. */
static double stack(GscRowLayout *self, double top, gboolean folds)
{
    const GscDiagram *diagram = self->scene->diagram;
    double y = top + self->caption_height, margin = self->caption_height > 0 ? 2 : 0;
    guint next = 0, number = 0;
    for (guint r = 0; r <= diagram->rows->len; r++) {
        for (;
             next < diagram->launches->len && gsc_diagram_get_launch(diagram, next)->first_row <= r;
             next++) {
            GscLaunchPlace *place = &self->launches[next];
            place->wall = y + self->wall_height * 0.6;
            y += next > 0 ? self->wall_height + self->caption_height : 0;
            place->caption = (next > 0 ? y : top + self->caption_height) - self->caption_height / 2;
            place->box_top = place->box_bottom = y;
            place->named = self->name_height > 0 &&
                           has_boxes(diagram, gsc_diagram_get_launch(diagram, next)) &&
                           (next == 0 || gsc_diagram_get_launch(diagram, next)->n_groups !=
                                             gsc_diagram_get_launch(diagram, next - 1)->n_groups);
            y += place->named ? self->name_height : 0;
        }
        if (r == diagram->rows->len)
            break;
        const GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
        y += gsc_row_layout_has_heading(self, r) ? self->caption_height : 0;
        y += row->fenced && row->boxed &&
                     (r == gsc_diagram_get_launch(diagram, row->launch)->first_row ||
                      gsc_diagram_get_row(diagram, r - 1)->folded)
                 ? self->fence_height
                 : 0;
        self->rows[r].top = y;
        self->rows[r].height = is_folded(diagram, r, folds) ? 0 : weigh(row) * self->pitch;
        self->rows[r].number = number;
        number += !is_folded(diagram, r, folds);
        y += self->rows[r].height;
        if (row->boxed) {
            const GscDiagramRow *below =
                gsc_diagram_get_row(diagram, MIN(r + 1, diagram->rows->len - 1));
            y += below->fenced && !below->boxed ? self->fence_height : 0;
            self->launches[row->launch].box_bottom = y;
            y += below->boxed ? 0 : margin;
        }
    }
    return y + 2;
}

/* The pitch at which the rows fill `height`. Gives up the small print where it would take most of
 * the room. */
static double fit_pitch(GscRowLayout *self, double height, gboolean folds, double *fixed)
{
    double label = self->scene->label_size, small = self->scene->theme->smallest_text;
    const double prints[][3] = {
        {8, label * 1.45, label * 1.25}, {8, label * 1.35, 0}, {5, 0, 0}, {0, 0, 0}};
    double pitch = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(prints); i++) {
        self->wall_height = prints[i][0];
        self->caption_height = prints[i][1];
        self->name_height = prints[i][2];
        self->fence_height = MAX(prints[i][2] / 2, 3);
        self->pitch = 0;
        *fixed = stack(self, 0, folds);
        self->pitch = 1;
        pitch = (height - *fixed) / MAX(stack(self, 0, folds) - *fixed, 1);
        if (*fixed < height * 0.2 ||
            (*fixed < height * 0.5 && pitch > small * (i == 0 ? 1.9 : 1.25)))
            break;
    }
    return pitch;
}

static void fit_down(GscRowLayout *self)
{
    const GscFlowScene *scene = self->scene;
    const GscFrame *frame = scene->frame;
    double fixed = 0, small = scene->theme->smallest_text;
    gboolean folds = fit_pitch(self, frame->height, FALSE, &fixed) <
                     MAX(FOLDING_PITCH * MIN(scene->unit, 1.15), 3 * small);
    double pitch = fit_pitch(self, frame->height, folds, &fixed);
    self->folds = folds;
    if (pitch < small * 2) {
        fit_pitch(self, 1e9, folds, &fixed);
        self->pitch = small * 2.6;
        self->need_down.most = stack(self, 0, folds) / frame->height;
        self->need_down.legible = pitch < small * 1.3 ? self->need_down.most * 0.85 : 1;
    }
    self->down = gsc_span_new(frame->viewport.zoom, frame->viewport.y, self->need_down.most);
    double height = frame->height * self->down.zoom;
    self->pitch = CLAMP(fit_pitch(self, height, folds, &fixed), 1e-3,
                        MAX(TALLEST_ROW * scene->unit, 4 * small));
    stack(self, -self->down.start * height, folds);

    double cell = MIN(MAX(self->pitch * 0.58, MIN(self->pitch * 0.82, small * 1.25 + 3)),
                      MAX(TALLEST_CELL * scene->unit, small * 1.8));
    for (guint r = 0; r < scene->diagram->rows->len; r++)
        self->rows[r].cell_height = cell;
}

static double count_places(const GscDiagramRow *row, gboolean spread)
{
    return spread ? (double)row->most * row->n_groups : row->n_columns;
}

/* The width that the whole picture needs, for its numbers to be read or to have room to spare. */
static GscZoomNeed measure_width(const GscFlowScene *scene)
{
    GscZoomNeed width = {1, 1};
    double small = scene->theme->smallest_text;
    for (guint r = 0; r < scene->diagram->rows->len; r += scene->diagram->rows->len / 64 + 1) {
        const GscDiagramRow *row = gsc_diagram_get_row(scene->diagram, r);
        if (row->nodes->len == 0)
            continue;
        double least = 0, comfort = 0;
        gsc_flow_scene_count_digits(scene, row, 0, row->nodes->len, &least, &comfort);
        double extra = row->kind == GSC_ROW_LEDGER ? 2.5 : 0;
        double span = G_MAXUINT32;
        for (guint i = 0; i < row->nodes->len; i += row->nodes->len / 256 + 1)
            span = MIN(
                span,
                gsc_diagram_get_node(scene->diagram, g_array_index(row->nodes, guint32, i))->span);
        width.legible =
            MAX(width.legible, count_places(row, row->most > 0) / span *
                                   ((least + extra) * GSC_DIGIT_WIDTH * small * 1.08 + 3));
        width.most =
            MAX(width.most, row->n_columns / span *
                                ((comfort + extra) * GSC_DIGIT_WIDTH * small * 1.7 + 2 * small));
    }
    return width;
}

char *gsc_row_layout_name_row(const GscRowLayout *self, guint row)
{
    const GscDiagramRow *data = gsc_diagram_get_row(self->scene->diagram, row);
    const GscDiagramRow *above = gsc_diagram_get_row(self->scene->diagram, row - (row > 0));
    if (!data->turn && row > 0 && above->kind == GSC_ROW_INPUT && self->rows[row - 1].height == 0 &&
        strlen(above->label) + strlen(data->label) < LONGEST_DOUBLE_NAME)
        return g_strdup_printf("%s→%s", above->label, data->label);
    if (!data->turn)
        return g_strdup(data->label);
    gboolean named_above =
        row > 0 && self->rows[row - 1].height > 0 &&
        gsc_diagram_get_row(self->scene->diagram, row - 1)->region == data->region;
    return named_above ? g_strdup(data->turn) : g_strdup_printf("%s, %s", data->label, data->turn);
}

static void fit_across(GscRowLayout *self, GscFlowScene *scene)
{
    const GscDiagram *diagram = scene->diagram;
    const GscFrame *frame = scene->frame;
    gsize longest = 0;
    for (guint r = 0; r < diagram->rows->len; r += diagram->rows->len / 256 + 1) {
        g_autofree char *name = gsc_row_layout_name_row(self, r);
        longest = MAX(longest, (gsize)g_utf8_strlen(name, -1));
    }
    self->gutter = MIN(((double)longest * 0.61 + 0.9) * scene->label_size, frame->width * 0.2);
    GscZoomNeed width = measure_width(scene);
    if (width.legible <= frame->width && width.legible * 1.25 > frame->width - self->gutter)
        self->gutter = 0;
    double room = MAX(frame->width - self->gutter, 1);
    self->need_across = (GscZoomNeed){width.legible / room, width.most / room};
    self->across = gsc_span_new(frame->viewport.zoom, frame->viewport.x, self->need_across.most);
    for (guint r = 0; r < diagram->rows->len; r++) {
        const GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
        double narrow = MAX(SPREADING_PITCH * scene->unit, 2.6 * scene->theme->smallest_text);
        self->rows[r].spread =
            row->most > 0 && (self->folds || room * self->across.zoom / row->n_columns < narrow);
    }
}

/* A ledger's updates are two lines tall where one line would be too wide. */
static void size_cells(GscRowLayout *self)
{
    const GscFlowScene *scene = self->scene;
    for (guint r = 0; r < scene->diagram->rows->len; r++) {
        const GscDiagramRow *row = gsc_diagram_get_row(scene->diagram, r);
        double least = 0, comfort = 0;
        if (self->rows[r].cell_height >= scene->theme->smallest_text)
            gsc_flow_scene_count_digits(scene, row, 0, row->nodes->len, &least, &comfort);
        self->rows[r].digits = comfort;
        if (row->kind != GSC_ROW_LEDGER && row->nodes->len > 0 &&
            gsc_row_layout_get_pitch(self, r) *
                    gsc_diagram_get_node(scene->diagram, g_array_index(row->nodes, guint32, 0))
                        ->span <
                least * GSC_DIGIT_WIDTH * scene->theme->smallest_text)
            self->rows[r].cell_height =
                MAX(self->rows[r].cell_height, self->pitch * 0.62); /* for bars */
        if (row->kind != GSC_ROW_LEDGER)
            continue;
        self->rows[r].two_lines =
            gsc_row_layout_get_pitch(self, r) <
                (2 * comfort + 3) * GSC_DIGIT_WIDTH * scene->label_size * 1.2 + 8 &&
            self->rows[r].height * 0.66 > 2.4 * scene->theme->smallest_text;
        if (self->rows[r].two_lines)
            self->rows[r].cell_height = MIN(scene->label_size * 2.9, self->rows[r].height * 0.66);
        else
            self->rows[r].cell_height =
                MAX(self->rows[r].cell_height, MIN(scene->label_size * 1.7, self->pitch));
    }
}

GscRowLayout gsc_row_layout_new(GscFlowScene *scene)
{
    GscRowLayout self = {scene, .need_down = {1, 1},
                         .rows = g_new0(GscRowPlace, scene->diagram->rows->len + 1),
                         .launches = g_new0(GscLaunchPlace, scene->diagram->launches->len + 1)};
    fit_down(&self);
    fit_across(&self, scene);
    size_cells(&self);
    return self;
}

void gsc_row_layout_clear(GscRowLayout *self)
{
    g_free(self->rows);
    g_free(self->launches);
}

static double get_width(const GscRowLayout *self)
{
    return (self->scene->frame->width - self->gutter) * self->across.zoom;
}

double gsc_row_layout_get_x(const GscRowLayout *self, double share)
{
    return self->gutter + (share - self->across.start) * get_width(self);
}

/* Between a group's first value and the edge of its share. */
static double get_padding(const GscRowLayout *self, const GscDiagramRow *row)
{
    double slot = row->n_groups > 0 ? get_width(self) / row->n_groups : 0;
    return slot < 20 ? 0 : MIN(1.5 + slot * 0.015, 8);
}

double gsc_row_layout_get_pitch(const GscRowLayout *self, guint row)
{
    const GscDiagramRow *data = gsc_diagram_get_row(self->scene->diagram, row);
    return (get_width(self) - 2 * get_padding(self, data) * data->n_groups) /
           count_places(data, self->rows[row].spread);
}

static guint find_column(const GscDiagram *diagram, const GscDiagramRow *row, double column)
{
    guint low = 0, high = row->nodes->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (gsc_diagram_get_node(diagram, g_array_index(row->nodes, guint32, middle))->column <
            column)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void gsc_row_layout_find_nodes(const GscRowLayout *self, guint row, guint *first, guint *end)
{
    const GscDiagram *diagram = self->scene->diagram;
    const GscDiagramRow *data = gsc_diagram_get_row(diagram, row);
    double left = self->across.start, right = left + 1 / self->across.zoom;
    if (self->rows[row].spread) {
        left = floor(left * data->n_groups) / data->n_groups;
        right = ceil(right * data->n_groups) / data->n_groups;
    }
    *first = find_column(diagram, data, left * data->n_columns);
    *first -= *first > 0;
    *end = find_column(diagram, data, right * data->n_columns + 1);
}

guint32 gsc_row_layout_resolve(const GscRowLayout *self, guint32 node)
{
    while (node != GSC_NO_NODE) {
        const GscNode *data = gsc_diagram_get_node(self->scene->diagram, node);
        if (data->row != GSC_NOBODY && self->rows[data->row].height > 0)
            break;
        node = data->copy;
    }
    return node;
}

GscRect gsc_row_layout_get_slot(const GscRowLayout *self, const GscNode *node)
{
    const GscDiagramRow *row = gsc_diagram_get_row(self->scene->diagram, node->row);
    const GscRowPlace *place = &self->rows[node->row];
    double pitch = gsc_row_layout_get_pitch(self, node->row);
    guint32 groups = MAX(row->n_groups, 1), share = row->n_columns / groups,
            group = node->column / share;
    double x = gsc_row_layout_get_x(self, (double)group / groups) + get_padding(self, row) +
               pitch * (place->spread ? node->rank : node->column % share);
    double y = place->top + (place->height - place->cell_height) / 2;
    y += row->pointers ? self->pitch * 0.2 : 0;
    if (row->kind == GSC_ROW_LEDGER) {
        double above = MIN(self->pitch * 0.25, 12),
               below = MIN(self->scene->label_size * 1.35, self->pitch * 0.6);
        y = place->top + above +
            MAX(place->height - place->cell_height - above - below, 0) * node->rank /
                MAX(row->n_lines - 1, 1);
    }
    return (GscRect){x, y, pitch * node->span, place->cell_height};
}

GscRect gsc_row_layout_get_cell(const GscRowLayout *self, const GscNode *node)
{
    const GscFlowScene *scene = self->scene;
    GscRect slot = gsc_row_layout_get_slot(self, node);
    double size = MAX(MIN(slot.height * 0.62, 20 * scene->unit), scene->theme->smallest_text);
    gboolean in_ledger = gsc_diagram_get_row(scene->diagram, node->row)->kind == GSC_ROW_LEDGER;
    double digits = (self->rows[node->row].digits + 1.5) * node->span - 1.5;
    double wanted = MAX(WIDEST_CELL * scene->unit,
                        ((in_ledger ? 2 * digits + 3 : digits) * GSC_DIGIT_WIDTH + 1.2) * size);
    double gap =
        slot.width < 26 ? 0.5 : MIN(slot.width * (digits > 3 || in_ledger ? 0.025 : 0.09), 9);
    return gsc_rect_inset(slot, MAX((slot.width - wanted) / 2, gap), 0);
}
