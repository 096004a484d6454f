/* One launch of the tree picture: its groups as boxes or, where they are too many, as bars. */
#include "draw/gsc-tree-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define VALUE_SIZE 15.0
#define NARROWEST_NUMBER 11.0

typedef struct {
    const GscBand *band;
    const GscPicture *picture;
    GscScene *scene;
    const GscBandPlace *place;
    gsize group;
    GscRect box;
    GscColour colour;
} Box;

static double get_centre(const GscScene *scene, double share, gsize index)
{
    double start = share * (double)index;
    return gsc_scene_get_x(scene, (start + MIN(start + share, 1)) / 2);
}

double gsc_band_get_centre(const GscBand *self, const GscScene *scene, gsize group)
{
    return get_centre(scene, self->share, group);
}

static GscRect get_slot(const Box *self, guint level, gsize slot)
{
    const GscBand *band = self->band;
    gsize slots = level == 0 ? band->slots : band->levels.levels[level].width;
    GscRect rect = {0, self->box.y + self->place->title + self->place->row * level,
                    (self->box.width - 2) / (double)slots, self->place->row};
    rect.x = self->box.x + 1 + rect.width * (double)slot;
    if (level == 0 && band->input_share > 0) {
        gsize input = self->group * band->slots + slot;
        double start = band->input_share * (double)input;
        rect.x = gsc_scene_get_x(self->scene, start);
        rect.width = gsc_scene_get_x(self->scene, MIN(start + band->input_share, 1)) - rect.x;
    }
    return rect;
}

/* The part of a row that holds the number; the rest is for the lines between rows. */
static GscRect get_text_box(GscRect slot)
{
    double height = MIN(slot.height, MAX(VALUE_SIZE + 1, slot.height * 0.45));
    return (GscRect){slot.x, slot.y + MIN(2, slot.height - height), slot.width, height};
}

static GscHit make_hit(const Box *self, GscRect rect, GscRole role)
{
    GscHit hit = gsc_hit_new(rect, role, (int)self->band->index);
    hit.group = (gint64)self->group;
    return hit;
}

static void paint_held(const Box *self, guint level, gsize slot, gsize count, double value)
{
    GscScene *scene = self->scene;
    GscRect rect = get_slot(self, level, slot);
    GscRect text = get_text_box(rect);
    GscColour colour = scene->theme->ink;
    guint style = 0;
    if (level == 0 && self->band->input_share > 0) {
        colour = gsc_theme_get_group_colour(scene->theme, self->group * self->band->slots + slot);
        style = GSC_TEXT_BOLD;
    }
    if (rect.width < NARROWEST_NUMBER ||
        !gsc_pen_number(&scene->pen, gsc_rect_inset(text, 1, 0),
                        CLAMP(rect.width * 0.7, GSC_SMALLEST_TEXT, VALUE_SIZE), style, colour,
                        GSC_TYPE_FLOAT, value)) {
        GscRange bar = {0};
        gsc_range_include(&bar, value);
        text = (GscRect){rect.x, rect.y, rect.width * (double)count, rect.height};
        gsc_scene_paint_bar(
            scene, gsc_rect_inset(text, MIN(text.width * 0.15, 4), MIN(2, rect.height / 5)),
            self->band->held_ranges[level], bar, gsc_theme_tint(scene->theme, self->colour, 0.7));
    }
    GscHit hit = make_hit(self, text, GSC_ROLE_HELD);
    hit.level = (int)level;
    hit.item = (gint64)slot;
    hit.count = count;
    gsc_hit_set_value(&hit, GSC_TYPE_FLOAT, value);
    gsc_scene_report(scene, &hit);
}

static void paint_branch(const Box *self, guint level, gsize slot)
{
    GscRect from = get_text_box(get_slot(self, level, slot));
    double bottom = self->box.y + self->place->title + self->place->row * (level + 1) + 3;
    double x = self->box.x + self->box.width / 2;
    if (level + 1 < self->place->n_rows) {
        GscRect to = get_slot(self, level + 1, slot % self->band->levels.levels[level + 1].width);
        x = to.x + to.width / 2;
    }
    if (from.width >= NARROWEST_NUMBER && bottom - from.y - from.height >= 5)
        gsc_pen_line(&self->scene->pen, from.x + from.width / 2, from.y + from.height, x, bottom,
                     gsc_theme_tint(self->scene->theme, self->colour, 0.65), 1);
}

static void paint_level(const Box *self, guint level, gboolean next_is_shown)
{
    const GscBand *band = self->band;
    gsize slots = band->levels.levels[level].width;
    GscRect first = get_slot(self, level, 0);
    GscAxis axis = gsc_axis_new(0, self->scene->width, -first.x / self->scene->width, 1,
                                MAX(first.width, 1e-6), slots, 3);
    gboolean leads_on = level + 1 < self->place->n_rows || band->results;
    for (gsize slot = axis.first; slot < axis.end; slot += axis.bin) {
        double value = 0;
        if (!gsc_levels_get(&band->levels, level, self->group, slot, &value))
            continue;
        if (leads_on && next_is_shown)
            paint_branch(self, level, slot);
        paint_held(self, level, slot, gsc_axis_count_in_bin(&axis, slot), value);
    }
}

static GscHit make_result_hit(const Box *self, GscRect rect)
{
    const GscBand *band = self->band;
    GscHit hit = make_hit(self, rect, band->written ? GSC_ROLE_WRITTEN : GSC_ROLE_HELD);
    if (!band->results || self->group >= band->results->length)
        return hit;
    gsc_hit_set_value(&hit, band->results->type, gsc_array_get(band->results, self->group));
    hit.item = 0;
    if (band->written)
        gsc_picture_locate(self->picture, &hit, band->launch->partials.buffer,
                           self->group * band->launch->partials.stride);
    else
        hit.level = (int)band->n_levels;
    const GscArray *expected = band->launch->expected_partials;
    if (band->written && expected && self->group < expected->length)
        gsc_hit_set_expected(&hit, gsc_array_get(expected, self->group));
    hit.mark = band->wrong[self->group] ? GSC_HIT_WRONG : GSC_HIT_NONE;
    return hit;
}

static void paint_result(const Box *self)
{
    GscScene *scene = self->scene;
    double width = MIN(self->box.width - 6, 112), bottom = self->box.y + self->box.height;
    double margin = MIN(3, self->place->result / 9);
    GscRect pill = {self->box.x + (self->box.width - width) / 2,
                    bottom - self->place->result + margin, width, self->place->result - 2 * margin};
    GscHit hit = make_result_hit(self, pill);
    if (!hit.has_value)
        return;
    gboolean wrong = hit.mark == GSC_HIT_WRONG;
    gsc_pen_fill(&scene->pen, pill, 5, wrong ? scene->theme->wrong : self->colour);
    GscRect text = gsc_rect_inset(pill, 2, 0);
    if (wrong) {
        gsc_pen_cross(&scene->pen, pill.x + 8, pill.y + pill.height / 2, 3.5, scene->theme->paper);
        text = (GscRect){text.x + 11, text.y, text.width - 11, text.height};
    }
    gsc_pen_number(&scene->pen, text, VALUE_SIZE, GSC_TEXT_BOLD, scene->theme->paper, hit.type,
                   hit.value);
    hit.rect = gsc_rect_inset(pill, -1.5, -1.5);
    gsc_scene_report(scene, &hit);
}

static void paint_title(const Box *self)
{
    double left = MAX(self->box.x, 0),
           right = MIN(self->box.x + self->box.width, self->scene->width);
    GscRect rect = {left + 2, self->box.y + 1, right - left - 4, self->place->title - 1};
    g_autofree char *title = g_strdup_printf(_("group %ld"), (long)self->group);
    if (!gsc_pen_fit(&self->scene->pen, rect, GSC_LABEL_SIZE, GSC_TEXT_BOLD, self->colour, title))
        gsc_pen_number(&self->scene->pen, rect, GSC_LABEL_SIZE, GSC_TEXT_BOLD, self->colour,
                       GSC_TYPE_ULONG, (double)self->group);
}

static void paint_box(const Box *self)
{
    GscPen *pen = &self->scene->pen;
    const GscBandPlace *place = self->place;
    gboolean started = place->progress >= 0;
    gsc_pen_fill(pen, self->box, 6,
                 gsc_theme_tint(pen->theme, self->colour, started ? 0.08 : 0.02));
    gsc_pen_outline(pen, self->box, 6,
                    gsc_theme_tint(pen->theme, self->colour, started ? 0.9 : 0.3), 1);
    if (place->title > 0)
        paint_title(self);
    double shown = place->progress * place->n_rows;
    for (guint level = 0; level < place->n_rows && level <= shown; level++) {
        double y = self->box.y + place->title + place->row * (level + 1);
        gboolean has_barrier =
            level + 1 < place->n_rows || self->band->levels.count > self->band->n_levels;
        if (has_barrier)
            gsc_pen_dashes(pen, self->box.x, y - MIN(place->row * 0.2, 7) + 1,
                           self->box.x + self->box.width, y - MIN(place->row * 0.2, 7) + 1,
                           self->colour);
        paint_level(self, level, level + 1 <= shown && place->n_rows == self->band->n_levels);
    }
    if (place->progress >= 1)
        paint_result(self);
}

static void paint_bars(Box *self, const GscAxis *axis)
{
    const GscBand *band = self->band;
    GscScene *scene = self->scene;
    GscRect area = {0, self->place->y, scene->width, gsc_band_place_get_height(self->place)};
    gsc_pen_fill(&scene->pen, area, 3, gsc_theme_tint(scene->theme, scene->theme->faint, 0.25));
    for (gsize g = axis->first; self->place->progress >= 1 && g < axis->end; g += axis->bin) {
        gsize count = gsc_axis_count_in_bin(axis, g);
        self->group = g;
        GscHit hit = make_result_hit(self, (GscRect){gsc_axis_at(axis, g), area.y,
                                                     axis->pitch * (double)count, area.height});
        GscRange bar = {0};
        for (gsize i = g; hit.has_value && i < MIN(g + count, band->results->length); i++) {
            gsc_range_include(&bar, gsc_array_get(band->results, i));
            hit.n_marked += band->wrong[i];
        }
        hit.count = count;
        hit.mark = hit.n_marked > 0 ? GSC_HIT_WRONG : GSC_HIT_NONE;
        GscColour colour = hit.mark ? scene->theme->wrong : scene->theme->accent;
        GscRect column = {hit.rect.x + 0.5, area.y + 7, hit.rect.width - 1, area.height - 7};
        if (hit.has_value)
            gsc_scene_paint_bar(scene, column, band->result_range, bar,
                                gsc_theme_tint(scene->theme, colour, 0.8));
        if (hit.mark)
            gsc_pen_cross(&scene->pen, column.x + column.width / 2, area.y + 3.5, 2, colour);
        gsc_scene_report(scene, &hit);
    }
}

void gsc_band_paint(const GscBand *self, const GscPicture *picture, GscScene *scene,
                    const GscBandPlace *place)
{
    Box box = {self, picture, scene, place};
    GscAxis axis = gsc_scene_get_axis(scene, self->share, self->pass->groups, 3);
    if (axis.pitch < GSC_NARROWEST_BOX) {
        paint_bars(&box, &axis);
        return;
    }
    for (box.group = axis.first; box.group < axis.end; box.group++) {
        double left = gsc_axis_at(&axis, box.group);
        double right = MIN(left + axis.pitch, gsc_scene_get_x(scene, 1));
        box.box = (GscRect){left + 1.5, place->y, MAX(right - left - 3, 2),
                            gsc_band_place_get_height(place)};
        box.colour = gsc_theme_get_group_colour(scene->theme, box.group);
        paint_box(&box);
    }
}
