/* The order in which the groups of a launch took their ticket, laid out as the range is. */
#include "draw/gsc-table.h"

#include "model/gsc-limits.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    GscPicture parent;
    guint pass;
    gsize count, columns;
    guint32 *places; /* for each group, from 1; 0 if it never started */
    guint32 n_started;
} OrderPicture;

static GscColour get_shade(const GscTheme *theme, double lateness)
{
    return gsc_theme_tint(theme, theme->accent, 0.14 + 0.86 * lateness);
}

static void paint_group(const OrderPicture *self, GscScene *scene, const GscTable *table, gsize row,
                        gsize column)
{
    gsize group = row * self->columns + column;
    if (group >= self->count)
        return;
    GscRect rect = gsc_table_get_rect(table, row, column);
    guint32 place = self->places[group];
    if (place == 0 || place > scene->time * self->n_started) {
        gsc_table_fill_cell(scene, rect, gsc_theme_tint(scene->theme, scene->theme->faint, 0.2));
        return;
    }
    double lateness = (place - 1.0) / MAX(self->n_started - 1, 1);
    GscColour ink = lateness > 0.6 ? scene->theme->paper : scene->theme->ink;

    gsc_table_fill_cell(scene, rect, get_shade(scene->theme, lateness));
    GscHit hit = gsc_hit_new(rect, GSC_ROLE_START, (int)self->pass);
    hit.group = (gint64)group;
    hit.count = gsc_table_count_in_bin(table, row, column);
    gsc_hit_set_value(&hit, GSC_TYPE_UINT, place);
    GscRect text = gsc_rect_inset(rect, 2, 1);
    if (rect.height >= 44) {
        g_autofree char *name = g_strdup_printf(_("group %ld"), (long)group);
        gsc_pen_fit(&scene->pen, (GscRect){text.x, text.y + 2, text.width, 16}, GSC_LABEL_SIZE, 0,
                    ink, name);
        text = (GscRect){text.x, text.y + 12, text.width, text.height - 12};
    }
    if (hit.count == 1)
        gsc_pen_number(&scene->pen, text, MIN(20, text.height * 0.75), GSC_TEXT_BOLD, ink, hit.type,
                       place);
    gsc_scene_report(scene, &hit);
}

static void order_paint(GscPicture *picture, GscScene *scene)
{
    const OrderPicture *self = (OrderPicture *)picture;
    GscRect area = {0, GSC_LABEL_HEIGHT + 2, scene->width,
                    scene->height - 2 * GSC_LABEL_HEIGHT - 5};
    GscTable table =
        gsc_table_begin(scene, area, self->columns, gsc_divide_up(self->count, self->columns), 72);
    for (gsize r = table.down.first; r < table.down.end; r += table.down.bin) {
        for (gsize c = table.across.first; c < table.across.end; c += table.across.bin)
            paint_group(self, scene, &table, r, c);
    }
    gsc_table_end(scene);
    g_autofree char *label = gsc_picture_describe_launch(picture, self->pass);
    g_autofree char *aside = gsc_table_describe_bins(&table);
    gsc_scene_paint_label(scene, 0, label,
                          aside ? aside : _("number: place in the starting order"));
    const GscKey keys[] = {
        {get_shade(scene->theme, 0), FALSE, _("started first")},
        {get_shade(scene->theme, 1), FALSE, _("started last")},
    };
    gsc_table_paint_legend(scene, table.area.y + table.area.height, keys, G_N_ELEMENTS(keys));
}

static char *summarise(const OrderPicture *self)
{
    gsize early = 0;
    guint32 latest = 0;
    for (gsize g = 0; g < self->count; g++) {
        early += self->places[g] != 0 && self->places[g] < latest;
        latest = MAX(latest, self->places[g] ? self->places[g] : G_MAXUINT32);
    }
    if (early == 0)
        return g_strdup(_("The groups started in the order of their numbers this time. OpenCL does "
                          "not promise that."));
    return g_strdup_printf(ngettext("%zu of %zu groups started before one with a lower number.",
                                    "%zu of %zu groups started before ones with lower numbers.",
                                    early),
                           early, self->count);
}

static void order_clear(GscPicture *picture)
{
    g_free(((OrderPicture *)picture)->places);
}

/* Of the launches that recorded starts, the first with the most groups. */
static gboolean find_pass(const GscTrace *trace, guint *found)
{
    guint64 most = 0;
    for (guint p = 0; p < trace->passes->len; p++) {
        const GscPass *pass = gsc_trace_get_pass(trace, p);
        for (guint i = 0; pass->groups > most && pass->groups <= GSC_TRACE_PROBES &&
                          !pass->probes_cut && i < pass->probes->len;
             i++) {
            if (g_array_index(pass->probes, GscProbe, i).kind == GSC_PROBE_START) {
                most = pass->groups;
                *found = p;
            }
        }
    }
    return most > 0;
}

GscPicture *gsc_picture_new_order(GscExperiment *experiment, GscTrace *trace)
{
    static const GscPictureClass class = {order_paint, order_clear, TRUE};
    guint index = 0;
    if (!find_pass(trace, &index))
        return NULL;
    const GscPass *pass = gsc_trace_get_pass(trace, index);
    OrderPicture *self = gsc_picture_alloc(&class, sizeof *self, experiment, trace);
    self->pass = index;
    self->count = pass->groups;
    self->columns = gsc_experiment_get_launch(experiment, index)->global[0] / pass->local[0];
    if (self->columns == self->count && self->count > 8)
        self->columns = (gsize)exp2(ceil(log2((double)self->count) / 2));
    self->places = g_new0(guint32, self->count);
    for (guint i = 0; i < pass->probes->len; i++) {
        const GscProbe *probe = &g_array_index(pass->probes, GscProbe, i);
        if (probe->kind == GSC_PROBE_START && probe->group < self->count &&
            self->places[probe->group] == 0)
            self->places[probe->group] = ++self->n_started;
    }
    self->parent.n_steps = 1;
    self->parent.n_columns = (double)MAX(self->columns, self->count / self->columns);
    self->parent.summary = summarise(self);
    return &self->parent;
}
