#include "model/gsc-selection.h"

#include <glib/gi18n.h>
#include <math.h>

#define NAMED_AT_MOST 3

static GscSelection *selection_new(const GscDiagram *diagram, guint32 node, guint line)
{
    GscSelection selection = {node, line, g_malloc0(diagram->nodes->len + 1),
                              g_array_new(FALSE, FALSE, sizeof(guint))};
    return g_memdup2(&selection, sizeof selection);
}

static void light_ancestors(GscSelection *self, const GscDiagram *diagram)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_array_append_val(pending, self->node);
    for (guint i = 0; i < pending->len; i++) {
        const GscNode *node = gsc_diagram_get_node(diagram, g_array_index(pending, guint32, i));
        for (guint e = 0; e < node->n_edges; e++) {
            guint32 from = gsc_diagram_get_edge(diagram, node, e)->from;
            if (!self->lit[from])
                g_array_append_val(pending, from);
            self->lit[from] = TRUE;
        }
    }
}

/* Stores follow their sources; only the kept values between them come later in the list. */
static void light_descendants(GscSelection *self, const GscDiagram *diagram)
{
    for (guint32 i = 0; i < diagram->nodes->len; i++) {
        const GscNode *node = gsc_diagram_get_node(diagram, i);
        for (guint e = 0; e < node->n_edges && !self->lit[i]; e++)
            self->lit[i] = self->lit[gsc_diagram_find_origin(
                diagram, gsc_diagram_get_edge(diagram, node, e)->from)];
        if (self->lit[i] && node->row == GSC_NOBODY && node->copy != GSC_NO_NODE)
            self->lit[node->copy] = TRUE;
    }
}

static void list_lines(GscSelection *self, const GscDiagram *diagram)
{
    g_autoptr(GArray) found = g_array_new(FALSE, TRUE, sizeof(guint8));
    for (guint32 i = 0; i < diagram->nodes->len; i++) {
        guint line = self->lit[i] ? gsc_diagram_get_node(diagram, i)->line : 0;
        g_array_set_size(found, MAX(found->len, line + 1));
        found->data[line] = TRUE;
    }
    for (guint line = 1; line < found->len; line++) {
        if (found->data[line])
            g_array_append_val(self->lines, line);
    }
}

static guint count_lit(const GscSelection *self, const GscDiagram *diagram, GscNodeKind kind)
{
    guint count = 0;
    for (guint32 i = 0; i < diagram->nodes->len; i++)
        count += self->lit[i] && gsc_diagram_get_node(diagram, i)->kind == kind;
    return count;
}

/* "t[3] = 4; t[1] = 2" */
static char *list_sources(const GscDiagram *diagram, const GscNode *node)
{
    GString *list = g_string_new(NULL);
    for (guint e = 0; e < node->n_edges; e++) {
        guint32 from = gsc_diagram_get_edge(diagram, node, e)->from;
        g_autofree char *name = gsc_diagram_name_cell(diagram, from);
        g_autofree char *value = gsc_diagram_list_values(diagram, from);
        g_string_append_printf(list, "%s%s = %s", e > 0 ? "; " : "", name, value);
    }
    return g_string_free(list, FALSE);
}

static char *describe_store(const GscSelection *self, const GscDiagram *diagram, guint32 index,
                            const char *cell)
{
    const GscNode *node = gsc_diagram_get_node(diagram, index);
    g_autofree char *value = gsc_diagram_list_values(diagram, index);
    if (node->flags & GSC_NODE_MERGED)
        return g_strdup_printf(node->flags & GSC_NODE_ATOMIC
                                   ? _("Atomic updates by group %u left %s in %s.")
                                   : _("Several items of group %u stored %s in %s."),
                               node->group, value, cell);
    if (node->n_edges == 0)
        return g_strdup_printf(_("Item %u of group %u stored %s in %s, using no loaded value."),
                               node->item, node->group, value, cell);
    g_autofree char *sources =
        node->n_edges <= NAMED_AT_MOST
            ? list_sources(diagram, node)
            : g_strdup_printf(ngettext("%u loaded value", "%u loaded values", node->n_edges),
                              node->n_edges);
    g_autofree char *made = g_strdup_printf(_("Item %u of group %u stored %s in %s, from %s."),
                                            node->item, node->group, value, cell, sources);
    guint inputs = count_lit(self, diagram, GSC_NODE_INPUT);
    if (inputs <= node->n_edges)
        return g_steal_pointer(&made);
    g_autofree char *more = g_strdup_printf(
        ngettext("%u input went into it.", "%u inputs went into it.", inputs), inputs);
    return g_strjoin(" ", made, more, NULL);
}

static char *describe_node(const GscSelection *self, const GscDiagram *diagram)
{
    guint32 origin = gsc_diagram_find_origin(diagram, self->node);
    const GscNode *node = gsc_diagram_get_node(diagram, origin);
    g_autofree char *cell = gsc_diagram_name_cell(diagram, origin);
    g_autofree char *value = gsc_diagram_describe_value(diagram, origin);
    if (node->kind == GSC_NODE_STORE)
        return describe_store(self, diagram, origin, cell);
    guint stores = count_lit(self, diagram, GSC_NODE_STORE);
    if (node->kind == GSC_NODE_INPUT && stores > 0)
        return g_strdup_printf(ngettext("%s started as %s, and went into %u store.",
                                        "%s started as %s, and went into %u stores.", stores),
                               cell, value, stores);
    g_autofree char *place = gsc_diagram_describe_place(diagram, origin);
    return g_strdup_printf("%s: %s", place, value);
}

GscSelection *gsc_selection_new_for_node(const GscDiagram *diagram, guint32 node)
{
    g_return_val_if_fail(node < diagram->nodes->len, NULL);
    const GscNode *selected = gsc_diagram_get_node(diagram, node);
    GscSelection *self = selection_new(diagram, node, selected->line);
    self->lit[node] = TRUE;
    if (selected->kind == GSC_NODE_INPUT)
        light_descendants(self, diagram);
    else
        light_ancestors(self, diagram);
    list_lines(self, diagram);
    self->summary = describe_node(self, diagram);
    return self;
}

GscSelection *gsc_selection_new_for_line(const GscDiagram *diagram, guint line)
{
    g_autoptr(GscSelection) self = selection_new(diagram, GSC_NO_NODE, line);
    guint count = 0;
    for (guint32 i = 0; i < diagram->nodes->len; i++) {
        const GscNode *node = gsc_diagram_get_node(diagram, i);
        self->lit[i] = node->kind == GSC_NODE_STORE && node->line == line;
        count += self->lit[i];
    }
    if (count == 0)
        return NULL;
    g_array_append_val(self->lines, line);
    self->summary = g_strdup_printf(
        ngettext("Line %u stored %u value.", "Line %u stored %u values.", count), line, count);
    return g_steal_pointer(&self);
}

void gsc_selection_free(GscSelection *self)
{
    g_free(self->lit);
    g_array_unref(self->lines);
    g_free(self->summary);
    g_free(self);
}

/* Two values answer to each other if they are in the same cell in the same launch, and as many
 * values came before them there from the same hands. Results answer to results. */
typedef struct {
    GQuark name;
    guint32 index, kind, launch, group, item, turn;
    guint32 node;
} Identity;

static int compare_identities(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, offsetof(Identity, node));
}

static GArray *list_identities(const GscDiagram *diagram)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Identity));
    for (guint r = 0; r < diagram->rows->len; r++) {
        const GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
        const GscRegion *region = gsc_diagram_get_region(diagram, row->region);
        GQuark name = g_quark_from_string(region->name);
        for (guint i = 0; i < row->nodes->len; i++) {
            guint32 index = g_array_index(row->nodes, guint32, i);
            const GscNode *node = gsc_diagram_get_node(diagram, index);
            Identity identity = {name, node->index, node->kind, .node = index};
            if (node->kind == GSC_NODE_STORE || node->kind == GSC_NODE_FOUND) {
                identity.launch = node->launch;
                identity.group = node->group;
                identity.item = node->flags & GSC_NODE_CONTENDED ? node->item : 0;
            }
            if (node->kind != GSC_NODE_KEPT && node->kind != GSC_NODE_EXPECTED)
                g_array_append_val(list, identity);
            identity = (Identity){name, node->index, GSC_NODE_KEPT, .node = index};
            if (node->flags & GSC_NODE_RESULT && row->kind != GSC_ROW_LEDGER)
                g_array_append_val(list, identity);
        }
    }
    g_array_sort(list, compare_identities);
    for (guint i = list->len, last = i; i-- > 0;) {
        Identity *all = (Identity *)list->data;
        if (i > 0 && compare_identities(&all[i - 1], &all[i]) == 0)
            continue;
        for (guint k = i; k < last; k++)
            all[k].turn = k - i;
        last = i;
    }
    return list;
}

static gboolean comes_first(const GscDiagram *diagram, guint32 node, guint32 other)
{
    if (other == GSC_NO_NODE)
        return TRUE;
    const GscNode *a = gsc_diagram_get_node(diagram, node),
                  *b = gsc_diagram_get_node(diagram, other);
    return a->time != b->time ? a->time < b->time : a->column < b->column;
}

void gsc_diagrams_compare(const GscDiagram *left, const GscDiagram *right, GscComparison both[2])
{
    both[0] = both[1] =
        (GscComparison){MIN(left->low, right->low), MAX(left->high, right->high), GSC_NO_NODE};
    g_autoptr(GArray) lefts = list_identities(left);
    g_autoptr(GArray) rights = list_identities(right);
    for (guint l = 0, r = 0; l < lefts->len && r < rights->len;) {
        const Identity *a = &g_array_index(lefts, Identity, l),
                       *b = &g_array_index(rights, Identity, r);
        int order = compare_identities(a, b);
        l += order <= 0;
        r += order >= 0;
        const GscNode *x = gsc_diagram_get_node(left, a->node),
                      *y = gsc_diagram_get_node(right, b->node);
        if (order == 0 && x->count == y->count && !gsc_values_are_same(x->value, y->value) &&
            comes_first(left, a->node, both[0].difference)) {
            both[0].difference = a->node;
            both[1].difference = b->node;
        }
    }
}
