#include "model/gsc-diagram.h"

#include <glib/gi18n.h>

static void row_clear(gpointer data)
{
    GscDiagramRow *row = data;
    g_free(row->label);
    g_free(row->turn);
    g_array_unref(row->nodes);
}

static void launch_clear(gpointer data)
{
    g_free(((GscDiagramLaunch *)data)->caption);
}

GscDiagram *gsc_diagram_new(void)
{
    GscDiagram *self = g_atomic_rc_box_new0(GscDiagram);
    self->regions = g_ptr_array_new_with_free_func(gsc_region_free);
    self->nodes = g_array_new(FALSE, FALSE, sizeof(GscNode));
    self->edges = g_array_new(FALSE, FALSE, sizeof(GscEdge));
    self->lanes = g_array_new(FALSE, FALSE, sizeof(double));
    self->rows = g_array_new(FALSE, FALSE, sizeof(GscDiagramRow));
    self->barriers = g_array_new(FALSE, FALSE, sizeof(GscDiagramBarrier));
    self->launches = g_array_new(FALSE, FALSE, sizeof(GscDiagramLaunch));
    self->stops = g_array_new(FALSE, FALSE, sizeof(GscStop));
    g_array_set_clear_func(self->rows, row_clear);
    g_array_set_clear_func(self->launches, launch_clear);
    self->focus = GSC_NO_NODE;
    return self;
}

GscDiagram *gsc_diagram_ref(GscDiagram *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void diagram_clear(gpointer data)
{
    GscDiagram *self = data;
    g_ptr_array_unref(self->regions);
    g_array_unref(self->nodes);
    g_array_unref(self->edges);
    g_array_unref(self->lanes);
    g_array_unref(self->rows);
    g_array_unref(self->barriers);
    g_array_unref(self->launches);
    g_array_unref(self->stops);
    g_free(self->summary);
    g_free(self->remark);
}

void gsc_diagram_unref(GscDiagram *self)
{
    g_atomic_rc_box_release_full(self, diagram_clear);
}

guint32 gsc_diagram_add_node(GscDiagram *self, GscNodeKind kind, guint32 region, guint32 index,
                             double value)
{
    GscNode node = {
        .kind = kind,
        .region = region,
        .index = index,
        .count = 1,
        .launch = GSC_NOBODY,
        .group = GSC_NOBODY,
        .item = GSC_NOBODY,
        .event = GSC_NO_EVENT,
        .first_edge = self->edges->len,
        .first_lane = GSC_NO_NODE,
        .value = value,
        .row = GSC_NOBODY,
        .copy = GSC_NO_NODE,
    };
    return g_array_append_val(self->nodes, node)->len - 1;
}

guint32 gsc_diagram_add_row(GscDiagram *self, GscRowKind kind, guint32 region, guint32 launch)
{
    GscDiagramRow row = {kind,   g_strdup(gsc_diagram_get_region(self, region)->name), region,
                         launch, g_array_new(FALSE, FALSE, sizeof(guint32)),           1,
                         1};
    return g_array_append_val(self->rows, row)->len - 1;
}

void gsc_diagram_place(GscDiagram *self, guint32 node, guint32 row, guint32 column, guint32 span)
{
    GscNode *placed = gsc_diagram_get_node(self, node);
    placed->row = row;
    placed->column = column;
    placed->span = span;
    g_array_append_val(gsc_diagram_get_row(self, row)->nodes, node);
}

static int compare_columns(gconstpointer a, gconstpointer b, gpointer diagram)
{
    guint32 left = *(const guint32 *)a, right = *(const guint32 *)b;
    const GscNode *x = gsc_diagram_get_node(diagram, left),
                  *y = gsc_diagram_get_node(diagram, right);
    if (x->column != y->column)
        return x->column < y->column ? -1 : 1;
    return x->time != y->time ? (x->time < y->time ? -1 : 1) : (left > right) - (left < right);
}

void gsc_diagram_sort_row(GscDiagram *self, guint32 row)
{
    g_array_sort_with_data(gsc_diagram_get_row(self, row)->nodes, compare_columns, self);
}

guint gsc_diagram_find_step(const GscDiagram *self, guint n_launches)
{
    guint step = 0;
    while (step < self->stops->len && g_array_index(self->stops, GscStop, step).launch < n_launches)
        step++;
    return step;
}

char *gsc_diagram_describe_step(const GscDiagram *self, guint step)
{
    if (step == 0)
        return g_strdup(_("start"));
    const GscStop *stop = &g_array_index(self->stops, GscStop, MIN(step, self->stops->len) - 1);
    guint launches = self->launches->len;
    if (launches <= 1)
        return stop->barrier ? g_strdup_printf(_("barrier %u"), stop->barrier) : g_strdup(_("end"));
    return stop->barrier
               ? g_strdup_printf(_("launch %u, barrier %u"), stop->launch + 1, stop->barrier)
               : g_strdup_printf(_("launch %u of %u"), stop->launch + 1, launches);
}

GscNumberText gsc_diagram_format(const GscDiagram *self, guint32 node, double value)
{
    return gsc_number_format(
        gsc_diagram_get_region(self, gsc_diagram_get_node(self, node)->region)->type, value);
}

char *gsc_diagram_list_values(const GscDiagram *self, guint32 node)
{
    const GscNode *cell = gsc_diagram_get_node(self, node);
    if (cell->flags & GSC_NODE_UNSET)
        return g_strdup("?");
    GString *text = g_string_new(gsc_diagram_format(self, node, cell->value).text);
    for (guint32 i = 1; cell->first_lane != GSC_NO_NODE && i < cell->count; i++)
        g_string_append_printf(
            text, ", %s", gsc_diagram_format(self, node, gsc_diagram_get_lane(self, cell, i)).text);
    if (cell->first_lane == GSC_NO_NODE && cell->count > 1)
        g_string_append(text, ", …");
    return g_string_free(text, FALSE);
}

char *gsc_diagram_name_cell(const GscDiagram *self, guint32 node)
{
    const GscNode *cell = gsc_diagram_get_node(self, node);
    const char *name = gsc_diagram_get_region(self, cell->region)->name;
    if (cell->kind == GSC_NODE_START)
        return g_strdup_printf(_("group %u"), cell->group);
    const GscDiagramRow *row =
        cell->row != GSC_NOBODY ? gsc_diagram_get_row(self, cell->row) : NULL;
    if (row && row->stride > 0 && cell->count == 1)
        return g_strdup_printf("%s[%u][%u]", name, cell->index / row->stride,
                               cell->index % row->stride);
    if (cell->count > 1 && !(row && row->stride > 0 && cell->flags & GSC_NODE_BAND))
        return g_strdup_printf("%s[%u…%u]", name, cell->index, cell->index + cell->count - 1);
    return g_strdup_printf("%s[%u]", name, cell->index);
}

static void add_part(GString *text, const char *format, guint32 number)
{
    g_string_append(text, " · ");
    g_string_append_printf(text, format, number);
}

char *gsc_diagram_describe_place(const GscDiagram *self, guint32 node)
{
    const GscNode *cell = gsc_diagram_get_node(self, node);
    g_autofree char *name = gsc_diagram_name_cell(self, node);
    GString *text = g_string_new(name);
    if (cell->kind == GSC_NODE_INPUT || cell->kind == GSC_NODE_EXPECTED) {
        g_string_append_printf(text, " · %s",
                               cell->kind == GSC_NODE_INPUT ? _("at the start") : _("expected"));
        return g_string_free(text, FALSE);
    }
    if (cell->launch != GSC_NOBODY && self->launches->len > 1)
        add_part(text, _("launch %u"), cell->launch + 1);
    if (cell->line > 0) {
        add_part(text, _("group %u"), cell->group);
        add_part(text, _("item %u"), cell->item);
        add_part(text, _("line %u"), cell->line);
    }
    return g_string_free(text, FALSE);
}

char *gsc_diagram_describe_value(const GscDiagram *self, guint32 node)
{
    const GscNode *cell = gsc_diagram_get_node(self, node);
    GscNumberText value = gsc_diagram_format(self, node, cell->value);
    GscNumberText seen = gsc_diagram_format(self, node, cell->seen);
    if (cell->kind == GSC_NODE_START)
        return g_strdup_printf(_("started as number %s"), value.text);
    if (cell->flags & GSC_NODE_UNSET)
        return g_strdup(_("never written"));
    if (cell->flags & GSC_NODE_BAND)
        return g_strdup_printf(_("from %s to %s"), seen.text, value.text);
    if (cell->flags & GSC_NODE_UPDATE && cell->count == 1)
        return g_strdup_printf(_("read %s, stored %s"), seen.text, value.text);
    return gsc_diagram_list_values(self, node);
}

char *gsc_diagram_describe_expected(const GscDiagram *self, guint32 node)
{
    const GscNode *cell = gsc_diagram_get_node(self, node);
    gboolean known = (cell->flags & (GSC_NODE_JUDGED | GSC_NODE_BAND)) == GSC_NODE_JUDGED;
    GscType type = gsc_diagram_get_region(self, cell->region)->type;
    return g_strdup(
        known ? gsc_number_format(gsc_type_is_float(type) ? type : GSC_TYPE_DOUBLE, cell->expected)
                    .text
              : "");
}

const char *gsc_diagram_describe_fate(const GscDiagram *self, guint32 node)
{
    static const struct {
        guint32 flag;
        const char *text;
    } fates[] = {
        {GSC_NODE_LOST, N_("lost")},
        {GSC_NODE_UNREAD, N_("never read")},
        {GSC_NODE_DROPPED, N_("never reaches the result")},
        {GSC_NODE_REPEATED, N_("counted more than once")},
        {GSC_NODE_CAUSE, N_("goes wrong here")},
        {GSC_NODE_WRONG, N_("wrong")},
        {GSC_NODE_TAINTED, N_("comes from a value that went wrong")},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(fates); i++) {
        if (gsc_diagram_get_node(self, node)->flags & fates[i].flag)
            return _(fates[i].text);
    }
    return "";
}

char *gsc_diagram_describe_node(const GscDiagram *self, guint32 node)
{
    g_autofree char *place = gsc_diagram_describe_place(self, node);
    g_autofree char *value = gsc_diagram_describe_value(self, node);
    g_autofree char *expected = gsc_diagram_describe_expected(self, node);
    const char *fate = gsc_diagram_describe_fate(self, node);
    GString *text = g_string_new(place);
    g_string_append_printf(text, "\n%s", value);
    if (*expected) {
        g_string_append(text, " · ");
        g_string_append_printf(text, _("expected %s"), expected);
    }
    if (*fate)
        g_string_append_printf(text, "\n%s", fate);
    return g_string_free(text, FALSE);
}
