/* Buffers as rows of cells: before the first launch, after each one, and as expected. */
#include "draw/gsc-picture-private.h"

#include "model/gsc-limits.h"
#include "model/gsc-verdict.h"

#include <glib/gi18n.h>
#include <math.h>

#define LOWEST_ROW 30.0
#define TALLEST_ROW 104.0
#define NUMBER_HEIGHT 21.0
#define NARROWEST_CELL 13.0
#define FEWEST_COLUMNS 12 /* a row that shrinks gets wider cells, down to this many */
/* A row is a whole buffer, so thousands of launches would not fit in memory. */
#define MOST_VALUES (16 * GSC_TRACE_VALUES)

typedef struct {
    GscRole role;
    int pass;
    int buffer;
    gsize offset, stride;
    GscArray *values;
    const GscArray *before;   /* the row that it replaces, or NULL */
    const GscArray *expected; /* or NULL */
    gsize per_group;          /* cells in a group, or 0 if they do not map to groups */
    gboolean by_item;
    gsize span; /* cells across the whole width */
    GscRange range;
    guint8 *wrong;
    gsize n_wrong;
} Row;

typedef struct {
    GscPicture parent;
    GArray *rows;
    gsize n_values;
} ArrayPicture;

static Row *get_row(const ArrayPicture *self, guint index)
{
    return &g_array_index(self->rows, Row, index);
}

/* Takes over row.values. */
static void add_row(ArrayPicture *self, Row row)
{
    row.span = MAX(MAX(row.span, row.values->length), 4);
    row.wrong = g_malloc0(row.values->length);
    for (gsize i = 0; i < row.values->length; i++) {
        gsc_range_include(&row.range, gsc_array_get(row.values, i));
        row.wrong[i] = gsc_picture_is_wrong(&self->parent, row.values, row.expected, i);
        row.n_wrong += row.wrong[i];
    }
    self->n_values += row.values->length;
    self->parent.n_columns = MAX(self->parent.n_columns, (double)row.span);
    g_array_append_val(self->rows, row);
}

static void add_input_row(ArrayPicture *self, guint buffer)
{
    add_row(self,
            (Row){GSC_ROLE_INPUT, GSC_NONE, (int)buffer, 0, 1,
                  gsc_trace_read_buffer(self->parent.trace, self->parent.experiment, buffer, 0)});
}

static void add_partial_rows(ArrayPicture *self)
{
    const GscExperiment *experiment = self->parent.experiment;
    const GscTrace *trace = self->parent.trace;
    add_input_row(self, (guint)experiment->view.buffer);
    for (guint p = 0; p < trace->passes->len; p++) {
        const GscPass *pass = gsc_trace_get_pass(trace, p);
        const GscLaunch *launch = gsc_experiment_get_launch(experiment, p);
        if (!pass->partials)
            continue;
        const Row *above = get_row(self, self->rows->len - 1);
        Row row = {GSC_ROLE_WRITTEN,
                   (int)p,
                   launch->partials.buffer,
                   0,
                   launch->partials.stride,
                   gsc_array_ref(pass->partials),
                   above->values,
                   launch->expected_partials,
                   pass->local[0],
                   TRUE,
                   MIN(above->span, FEWEST_COLUMNS)};
        if (!row.expected && p + 1 == experiment->launches->len && experiment->outputs->len > 0)
            row.expected = gsc_experiment_get_output(experiment, 0)->expected;
        add_row(self, row);
    }
}

static gboolean changes(const GscPass *pass, guint buffer)
{
    for (guint i = 0; i < pass->changes->len; i++) {
        if (g_array_index(pass->changes, GscChange, i).buffer == buffer)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_changed_after(const GscTrace *trace, guint buffer, guint pass)
{
    for (guint p = pass + 1; p < trace->passes->len; p++) {
        if (!gsc_trace_get_pass(trace, p)->kept || changes(gsc_trace_get_pass(trace, p), buffer))
            return TRUE;
    }
    return FALSE;
}

/* The output that this buffer's final values are judged as, if it starts at the front. */
static const GscArray *find_expected(const GscExperiment *experiment, guint buffer)
{
    for (guint o = 0; o < experiment->outputs->len; o++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, o);
        if (output->buffer == buffer && output->offset == 0 && output->expected)
            return output->expected;
    }
    return NULL;
}

static void add_changed_row(ArrayPicture *self, guint p, guint buffer, const GscArray **latest)
{
    const GscExperiment *experiment = self->parent.experiment;
    const GscTrace *trace = self->parent.trace;
    const GscPass *pass = gsc_trace_get_pass(trace, p);
    const GscLaunch *launch = gsc_experiment_get_launch(experiment, p);
    Row row = {GSC_ROLE_WRITTEN, (int)p, (int)buffer, 0, 1, .before = *latest};
    row.values = *latest ? gsc_array_new_copy((*latest)->type, (*latest)->data, (*latest)->length)
                         : gsc_trace_read_buffer(trace, experiment, buffer, 0);
    gsc_pass_apply(pass, buffer, row.values);
    if (!is_changed_after(trace, buffer, p))
        row.expected = find_expected(experiment, buffer);
    *latest = row.values;
    /* Nothing says which item wrote which cell of a user's buffer, so none is named. */
    if (launch->dims == 1 && row.values->length == launch->global[0])
        row.per_group = pass->local[0];
    add_row(self, row);
}

static void add_buffer_rows(ArrayPicture *self)
{
    const GscExperiment *experiment = self->parent.experiment;
    const GscTrace *trace = self->parent.trace;
    const GscArray *latest[GSC_MAX_BUFFERS] = {0};
    for (guint b = 0; b < experiment->buffers->len; b++) {
        if (gsc_experiment_get_buffer(experiment, b)->fill.kind == GSC_FILL_UNSET)
            continue;
        add_input_row(self, b);
        latest[b] = get_row(self, self->rows->len - 1)->values;
    }
    for (guint p = 0; p < trace->passes->len && self->n_values < MOST_VALUES; p++) {
        for (guint b = 0; b < experiment->buffers->len; b++) {
            if (changes(gsc_trace_get_pass(trace, p), b))
                add_changed_row(self, p, b, &latest[b]);
        }
    }
}

static void add_expected_row(ArrayPicture *self)
{
    const GscExperiment *experiment = self->parent.experiment;
    const GscOutput *output =
        experiment->outputs->len > 0
            ? gsc_experiment_get_output(experiment, gsc_verdict_find_main_output(experiment))
            : NULL;
    if (!output || !output->expected || output->length < 2 || output->length > GSC_TRACE_VALUES ||
        self->rows->len == 0)
        return;
    GscType type = gsc_experiment_get_buffer(experiment, output->buffer)->type;
    GscArray *values = gsc_array_new(type, output->length);
    for (gsize i = 0; i < values->length; i++)
        gsc_array_set(values, i, gsc_array_get(output->expected, i));
    add_row(self,
            (Row){GSC_ROLE_EXPECTED, GSC_NONE, (int)output->buffer, output->offset, 1, values});
}

static GscHit make_hit(const ArrayPicture *self, const Row *row, GscRect rect, gsize index)
{
    GscHit hit = gsc_hit_new(rect, row->role, row->pass);
    gsc_picture_locate(&self->parent, &hit, row->buffer, row->offset + index * row->stride);
    gsc_hit_set_value(&hit, row->values->type, gsc_array_get(row->values, index));
    if (row->expected && index < row->expected->length)
        gsc_hit_set_expected(&hit, gsc_array_get(row->expected, index));
    if (row->by_item) {
        hit.group = (gint64)(index / row->per_group);
        hit.item = (gint64)(index % row->per_group);
    }
    return hit;
}

static gboolean is_changed(const Row *row, gsize index)
{
    return row->role == GSC_ROLE_WRITTEN &&
           (!row->before || index >= row->before->length ||
            gsc_array_get(row->before, index) != gsc_array_get(row->values, index));
}

static void paint_cell(const ArrayPicture *self, GscScene *scene, const Row *row, GscRect rect,
                       gsize index, gsize count)
{
    const GscTheme *theme = scene->theme;
    GscHit hit = make_hit(self, row, rect, index);
    GscRange bar = {0};
    for (gsize i = index; i < index + count; i++) {
        gsc_range_include(&bar, gsc_array_get(row->values, i));
        hit.n_marked += row->wrong[i];
    }
    hit.count = count;
    hit.mark = hit.n_marked > 0 ? GSC_HIT_WRONG : GSC_HIT_NONE;
    gboolean changed =
        row->role == GSC_ROLE_WRITTEN && (!row->before || index >= row->before->length ||
                                          gsc_array_get(row->before, index) != hit.value);
    GscColour colour = row->role == GSC_ROLE_EXPECTED ? theme->right
                       : row->role == GSC_ROLE_INPUT  ? theme->dim
                                                      : theme->accent;
    if (row->per_group >= count)
        colour = gsc_theme_get_group_colour(theme, index / row->per_group);
    if (hit.mark)
        colour = theme->wrong;

    GscRect inner = gsc_rect_inset(rect, MIN(rect.width * 0.12, 3), 3);
    if (rect.width >= NARROWEST_CELL && count == 1) {
        GscRect number = {rect.x + 1, rect.y + rect.height - NUMBER_HEIGHT - 2, rect.width - 2,
                          NUMBER_HEIGHT};
        gsc_pen_number(&scene->pen, number, 16, changed || hit.mark ? GSC_TEXT_BOLD : 0,
                       hit.mark ? theme->wrong : theme->ink, hit.type, hit.value);
        inner.height -= NUMBER_HEIGHT;
    }
    double radius = CLAMP(rect.width / 4, 2, 4);
    if (hit.mark)
        gsc_pen_cross(&scene->pen, rect.x + rect.width / 2, rect.y + radius + 2, radius, colour);
    if (inner.height > 18)
        inner = (GscRect){inner.x, inner.y + 9, inner.width, inner.height - 9};
    if (inner.height > 5)
        gsc_scene_paint_bar(scene, inner, row->range, bar,
                            gsc_theme_tint(theme, colour, changed || hit.mark ? 0.9 : 0.38));
    gsc_scene_report(scene, &hit);
}

static void paint_group_borders(GscScene *scene, const Row *row, const GscAxis *axis, GscRect area)
{
    if (row->per_group == 0 || axis->pitch * (double)row->per_group < 12)
        return;
    for (gsize g = axis->first / row->per_group; g * row->per_group < axis->end; g++) {
        gsize first = g * row->per_group, count = MIN(row->per_group, row->values->length - first);
        GscRect box = {gsc_axis_at(axis, first) + 0.8, area.y, axis->pitch * (double)count - 1.6,
                       area.height};
        GscColour colour = gsc_theme_get_group_colour(scene->theme, g);
        gsc_pen_fill(&scene->pen, box, 5, gsc_theme_tint(scene->theme, colour, 0.07));
        gsc_pen_outline(&scene->pen, box, 5, colour, 1);
    }
}

static void paint_row(const ArrayPicture *self, GscScene *scene, const Row *row, double y,
                      double height)
{
    const char *name = gsc_experiment_get_buffer(self->parent.experiment, (guint)row->buffer)->name;
    GscAxis axis = gsc_scene_get_axis(scene, 1.0 / (double)row->span, row->values->length, 3);
    g_autofree char *launch =
        row->pass == GSC_NONE ? NULL : gsc_picture_describe_launch(&self->parent, (guint)row->pass);
    g_autofree char *label = g_strdup_printf("%s · %s",
                                             launch                        ? launch
                                             : row->role == GSC_ROLE_INPUT ? _("Before")
                                                                           : _("Expected"),
                                             name);
    g_autofree char *aside =
        axis.bin > 1 ? g_strdup_printf(_("%zu values to a bar; zoom in for more"), axis.bin) : NULL;
    gsc_scene_paint_label(scene, y, label,
                          aside                                             ? aside
                          : row->role == GSC_ROLE_WRITTEN && row->pass == 0 ? _("bold: changed")
                                                                            : NULL);

    GscRect area = {0, y + GSC_LABEL_HEIGHT, scene->width, height};
    gsc_pen_fill(&scene->pen, area, 5, gsc_theme_tint(scene->theme, scene->theme->faint, 0.2));
    if (row->pass != GSC_NONE && scene->time < row->pass + 1)
        return;
    paint_group_borders(scene, row, &axis, area);
    for (gsize i = axis.first; i < axis.end; i += axis.bin) {
        gsize count = gsc_axis_count_in_bin(&axis, i);
        paint_cell(self, scene, row,
                   (GscRect){gsc_axis_at(&axis, i), area.y, axis.pitch * (double)count, height}, i,
                   count);
    }
}

/* Where the rows are too many, those up to the transport's position are in sight. */
static void array_paint(GscPicture *picture, GscScene *scene)
{
    const ArrayPicture *self = (ArrayPicture *)picture;
    const double overhead = GSC_LABEL_HEIGHT + GSC_WALL_HEIGHT;
    double room = scene->height + GSC_WALL_HEIGHT - 2;
    guint count = MIN(self->rows->len, (guint)MAX(1, room / (LOWEST_ROW + overhead)));
    guint end = count;
    while (end < self->rows->len && get_row(self, end)->pass + 1 <= scene->time &&
           (get_row(self, end)->role != GSC_ROLE_EXPECTED || scene->time >= picture->n_steps))
        end++;
    double height = CLAMP(room / MAX(count, 1) - overhead, 1, TALLEST_ROW);
    for (guint r = end - count; r < end; r++) {
        const Row *row = get_row(self, r);
        double y = (r + count - end) * (height + overhead);
        if (y > 0 && row->role == GSC_ROLE_WRITTEN && row->pass != get_row(self, r - 1)->pass)
            gsc_scene_paint_wall(scene, y - GSC_WALL_HEIGHT);
        paint_row(self, scene, row, y, height);
    }
}

static char *summarise(const ArrayPicture *self)
{
    for (guint r = self->rows->len; r-- > 0;) {
        const Row *row = get_row(self, r);
        if (row->n_wrong == 0)
            continue;
        gsize first =
            (gsize)((const guint8 *)memchr(row->wrong, TRUE, row->values->length) - row->wrong);
        GscHit hit = make_hit(self, row, (GscRect){0}, first);
        return g_strdup_printf(_("The first wrong value is %s[%zu]: %s where %s was expected."),
                               hit.name, (gsize)hit.index,
                               gsc_number_format(hit.type, hit.value).text,
                               gsc_number_format(hit.type, hit.expected).text);
    }
    const Row *written = self->rows->len > 1 ? get_row(self, 1) : NULL;
    if (!written || !written->by_item || self->parent.trace->passes->len > 1 ||
        self->parent.trace->unfinished)
        return gsc_picture_describe_work(&self->parent);
    gsize n_changed = 0;
    for (gsize i = 0; i < written->values->length; i++)
        n_changed += is_changed(written, i);
    return g_strdup_printf(ngettext("The launch changed %zu of %zu values.",
                                    "The launch changed %zu of %zu values.", n_changed),
                           n_changed, written->values->length);
}

static void array_clear(GscPicture *picture)
{
    ArrayPicture *self = (ArrayPicture *)picture;
    for (guint r = 0; r < self->rows->len; r++) {
        gsc_array_unref(get_row(self, r)->values);
        g_free(get_row(self, r)->wrong);
    }
    g_array_unref(self->rows);
}

GscPicture *gsc_array_picture_new(GscExperiment *experiment, GscTrace *trace)
{
    static const GscPictureClass class = {array_paint, array_clear};
    ArrayPicture *self = gsc_picture_alloc(&class, sizeof *self, experiment, trace);
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    if (experiment->view.kind == GSC_VIEW_ARRAY && experiment->view.buffer != GSC_NO_BUFFER)
        add_partial_rows(self);
    else
        add_buffer_rows(self);
    add_expected_row(self);
    self->parent.summary = summarise(self);
    return &self->parent;
}
