/* Under a launch that updates one shared cell: what each group or item read and stored. Time runs
 * downwards, and those who read the same value stand on one line. */
#include "draw/gsc-tree-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define PILL_HEIGHT 36.0
#define CAPTION_HEIGHT 17.0
#define NARROWEST_PILL 34.0
#define WIDEST_PILL 116.0

typedef struct {
    const GscBand *band;
    const GscPicture *picture;
    GscScene *scene;
    GscRect area;
    double rows_shown;
} Ledger;

static GscHitKind get_mark(GscFate fate)
{
    return fate == GSC_FATE_LOST   ? GSC_HIT_LOST
           : fate == GSC_FATE_TIED ? GSC_HIT_TIED
                                   : GSC_HIT_NONE;
}

static GscHit make_hit(const Ledger *self, GscRect rect, gsize index)
{
    const GscLedger *ledger = &self->band->ledger;
    const GscUpdate *update = &ledger->updates[index];
    GscHit hit = gsc_hit_new(rect, GSC_ROLE_UPDATE, (int)self->band->index);
    hit.group = (gint64)(index / ledger->per_group);
    hit.item = (gint64)(index % ledger->per_group);
    hit.mark = get_mark(update->fate);
    hit.has_seen = update->has_read;
    hit.seen = update->read;
    gsc_hit_set_value(&hit, GSC_TYPE_FLOAT, update->stored);
    return hit;
}

static GscColour get_colour(const Ledger *self, const GscHit *hit)
{
    const GscTheme *theme = self->scene->theme;
    if (hit->mark != GSC_HIT_NONE)
        return hit->mark == GSC_HIT_LOST ? theme->wrong : theme->doubt;
    return gsc_theme_get_group_colour(theme, (guint64)hit->group);
}

static double get_row_y(const Ledger *self, guint row, double height)
{
    guint n_rows = self->band->ledger.n_rows;
    double top = self->area.y + GSC_LABEL_HEIGHT + 8;
    double room = MAX(self->area.y + self->area.height - top - height, 0);
    return top + row * MIN(room / MAX(n_rows - 1, 1), 70);
}

static void paint_pill_text(const Ledger *self, const GscHit *hit, GscColour colour)
{
    GscPen *pen = &self->scene->pen;
    GscRect line = {hit->rect.x + 3, hit->rect.y + 2, hit->rect.width - 6, PILL_HEIGHT / 2 - 2};
    gboolean wordy = line.width >= 92;
    gsize digits = (gsize)((line.width - (wordy ? 50 : 12)) / 6.5);
    if (hit->has_seen) {
        g_autofree char *read = g_strdup_printf(
            wordy ? _("read %s") : "%s", gsc_number_shorten(hit->type, hit->seen, digits).text);
        gsc_pen_fit(pen, line, 13, 0, colour, read);
    }
    line.y += hit->has_seen ? line.height : line.height / 2;
    g_autofree char *stored = g_strdup_printf(
        wordy ? _("stored %s") : "→ %s", gsc_number_shorten(hit->type, hit->value, digits).text);
    gsc_pen_fit(pen, line, 14, GSC_TEXT_BOLD, colour, stored);
}

static void paint_caption(const Ledger *self, const GscHit *hit, double width)
{
    GscPen *pen = &self->scene->pen;
    GscRect rect = {hit->rect.x + (hit->rect.width - width) / 2, hit->rect.y + PILL_HEIGHT + 1,
                    width, CAPTION_HEIGHT - 1};
    const GscLevels *levels = &self->band->levels;
    double share = 0;
    g_autofree char *caption = NULL;
    if (hit->mark == GSC_HIT_TIED)
        caption = g_strdup(_("? tied"));
    else if (self->picture->experiment->view.additive && levels->count > 0 &&
             gsc_levels_get(levels, levels->count - 1, (gsize)hit->group, (gsize)hit->item, &share))
        caption = g_strdup_printf(_("%s lost"), gsc_number_shorten(GSC_TYPE_FLOAT, share, 6).text);
    if (!caption || !gsc_pen_fit(pen, rect, 13, GSC_TEXT_BOLD, get_colour(self, hit), caption))
        gsc_pen_fit(pen, rect, 13, GSC_TEXT_BOLD, get_colour(self, hit),
                    hit->mark == GSC_HIT_TIED ? "?" : _("lost"));
}

static void paint_pill(const Ledger *self, const GscAxis *axis, gsize index)
{
    GscPen *pen = &self->scene->pen;
    double centre = gsc_axis_at(axis, index) + axis->pitch / 2,
           width = MIN(axis->pitch - 4, WIDEST_PILL);
    double y = get_row_y(self, self->band->ledger.updates[index].row, PILL_HEIGHT + CAPTION_HEIGHT);
    GscHit hit = make_hit(self, (GscRect){centre - width / 2, y, width, PILL_HEIGHT}, index);
    GscColour colour = get_colour(self, &hit);
    GscColour own = gsc_theme_get_group_colour(pen->theme, (guint64)hit.group);
    gsc_pen_line(pen, centre, self->area.y, centre, y, gsc_theme_tint(pen->theme, own, 0.5), 1.2);
    if (hit.mark == GSC_HIT_NONE) {
        gsc_pen_fill(pen, hit.rect, 6, colour);
        paint_pill_text(self, &hit, pen->theme->paper);
    } else {
        gsc_pen_fill(pen, hit.rect, 6, gsc_theme_tint(pen->theme, colour, 0.08));
        gsc_pen_outline(pen, hit.rect, 6, colour, 1.4);
        if (hit.mark == GSC_HIT_LOST)
            gsc_pen_line(pen, hit.rect.x + 3, y + PILL_HEIGHT - 3, hit.rect.x + width - 3, y + 3,
                         gsc_theme_tint(pen->theme, colour, 0.45), 1.4);
        paint_pill_text(self, &hit, pen->theme->ink);
        paint_caption(self, &hit, axis->pitch - 2);
    }
    hit.rect = gsc_rect_inset(hit.rect, -1.5, -1.5);
    gsc_scene_report(self->scene, &hit);
}

/* A bin stands where its first update does, and shows the worst fate among them. */
static void paint_dot(const Ledger *self, const GscAxis *axis, gsize first)
{
    const GscUpdate *updates = self->band->ledger.updates;
    GscPen *pen = &self->scene->pen;
    gsize count = gsc_axis_count_in_bin(axis, first), n_lost = 0, n_tied = 0;
    for (gsize i = first; i < first + count; i++) {
        n_lost += updates[i].fate == GSC_FATE_LOST;
        n_tied += updates[i].fate == GSC_FATE_TIED;
    }
    double width = axis->pitch * (double)count, radius = CLAMP(width / 2, 2.5, 5);
    double x = gsc_axis_at(axis, first) + width / 2,
           y = get_row_y(self, updates[first].row, 12) + 5;
    GscHit hit =
        make_hit(self, (GscRect){x - width / 2, self->area.y, width, self->area.height}, first);
    hit.count = count;
    hit.n_marked = n_lost > 0 ? n_lost : n_tied;
    hit.mark = n_lost > 0 ? GSC_HIT_LOST : n_tied > 0 ? GSC_HIT_TIED : GSC_HIT_NONE;
    GscRect dot = {x - radius, y - radius, 2 * radius, 2 * radius};
    if (hit.mark == GSC_HIT_LOST)
        gsc_pen_cross(pen, x, y, radius, pen->theme->wrong);
    else if (hit.mark == GSC_HIT_TIED)
        gsc_pen_outline(pen, dot, radius, pen->theme->doubt, 1.3);
    else
        gsc_pen_fill(pen, dot, radius,
                     self->band->ledger.decided ? pen->theme->accent : pen->theme->dim);
    gsc_scene_report(self->scene, &hit);
}

void gsc_band_paint_ledger(const GscBand *self, const GscPicture *picture, GscScene *scene,
                           GscRect area, double progress)
{
    const GscLedger *ledger = &self->ledger;
    Ledger painter = {self, picture, scene, area, progress * ledger->n_rows};
    GscAxis axis =
        gsc_scene_get_axis(scene, self->share / (double)ledger->per_group, ledger->count, 3);
    gboolean pills = axis.pitch >= NARROWEST_PILL;
    for (gsize i = axis.first; i < axis.end; i += axis.bin) {
        if (ledger->updates[i].fate == GSC_FATE_ABSENT ||
            ledger->updates[i].row >= painter.rows_shown)
            continue;
        if (pills)
            paint_pill(&painter, &axis, i);
        else
            paint_dot(&painter, &axis, i);
    }
    const GscOutput *output = gsc_experiment_get_output(picture->experiment, 0);
    g_autofree char *label = g_strdup_printf(
        _("Updates of %s[%zu], earliest at the top"),
        gsc_experiment_get_buffer(picture->experiment, output->buffer)->name, output->offset);
    gsc_scene_paint_label(scene, area.y + 4, label,
                          pills             ? _("read → stored")
                          : ledger->decided ? _("● counted   ✕ lost   ○ tied")
                                            : NULL);
}
