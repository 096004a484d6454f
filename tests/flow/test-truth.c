/* Nothing is drawn that did not happen. Seeded kernels that only add, races and all, run under
 * seeded schedules, and every edge and barrier of their diagrams is looked up in the history. */
#include "draw/shown.h"

#define N_KERNELS 40
#define N_SCHEDULES 4

static char *make_cell(GRand *random)
{
    static const char *const forms[] = {
        "t[(me + %d) %% 4]", "t[me ^ (%d & 3)]",       "t[%d & 3]",        "data[(id + %d) %% 12]",
        "data[%d]",          "t[(data[id] + %d) & 3]", "u[(me + %d) %% 4]"};
    return g_strdup_printf(forms[g_rand_int_range(random, 0, G_N_ELEMENTS(forms))],
                           g_rand_int_range(random, 0, 4));
}

static char *make_kernel(GRand *random)
{
    GString *source = g_string_new(
        "kernel void k(global int *data) {\nlocal int t[4], u[4];\n"
        "int id = get_global_id(0), me = get_local_id(0);\nt[me] = u[me] = data[id];\n");
    for (int n = g_rand_int_range(random, 2, 8); n > 0; n--) {
        g_autofree char *to = make_cell(random);
        g_autofree char *a = make_cell(random);
        g_autofree char *b = make_cell(random);
        static const char *const guards[] = {"", "", "if (me < 2) ", "if (id % 3 == 0) "};
        g_string_append(source, g_rand_boolean(random) ? "barrier(3);\n" : "");
        g_string_append(source, guards[g_rand_int_range(random, 0, G_N_ELEMENTS(guards))]);
        int form = g_rand_int_range(random, 0, 4);
        if (form == 0)
            g_string_append_printf(source, "atomic_add(&%s, %s);\n", to, a);
        else if (form == 1)
            g_string_append_printf(source, "%s += %s;\n", to, a);
        else
            g_string_append_printf(source, "%s = %s + %s;\n", to, a, b);
    }
    return g_string_free(g_string_append(source, "}\n"), FALSE);
}

static const GscEvent *get_event(const Shown *shown, guint32 index)
{
    g_assert_cmpuint(index, <, shown->trace->history->events->len);
    return &g_array_index(shown->trace->history->events, GscEvent, index);
}

static gboolean comes_from(const Shown *shown, guint32 event, guint32 load)
{
    const GscEvent *made = get_event(shown, event);
    for (guint32 i = 0; i < made->n_sources + made->n_address_sources; i++) {
        if (comes_from(
                shown,
                g_array_index(shown->trace->history->sources, guint32, made->first_source + i),
                load))
            return TRUE;
    }
    return event == load;
}

static void check_edge(const Shown *shown, guint32 index, const GscEdge *edge)
{
    const GscDiagram *diagram = shown->diagram;
    const GscNode *node = gsc_diagram_get_node(diagram, index),
                  *from = gsc_diagram_get_node(diagram, edge->from);
    if (edge->flags & GSC_EDGE_KEEPS) {
        g_assert_true(from->region == node->region && from->index == node->index &&
                      from->value == node->value);
        return;
    }
    const GscEvent *load = get_event(shown, edge->event);
    g_assert_true(load->region == from->region && load->index == from->index);
    g_assert_cmpfloat(load->before, ==, from->value);
    g_assert_cmpuint(
        load->writer, ==,
        gsc_diagram_get_node(diagram, gsc_diagram_find_origin(diagram, edge->from))->event);
    gboolean found = comes_from(shown, node->event, edge->event);
    for (guint32 i = 0; i < diagram->nodes->len && !found; i++) {
        const GscNode *merged = gsc_diagram_get_node(diagram, i);
        found = merged->row == GSC_NOBODY && merged->copy == index &&
                comes_from(shown, merged->event, edge->event);
    }
    g_assert_true(found);
}

/* As the kernels only add, a store's edges must account for all of its value. */
static void check_nodes(const Shown *shown)
{
    const GscDiagram *diagram = shown->diagram;
    for (guint32 i = 0; i < diagram->nodes->len; i++) {
        const GscNode *node = gsc_diagram_get_node(diagram, i);
        guint32 sum = 0;
        for (guint e = 0; node->row != GSC_NOBODY && e < node->n_edges; e++) {
            const GscEdge *edge = gsc_diagram_get_edge(diagram, node, e);
            check_edge(shown, i, edge);
            sum += edge->flags & GSC_EDGE_ADDRESS
                       ? 0
                       : (guint32)(gint64)gsc_diagram_get_node(diagram, edge->from)->value;
        }
        if (node->kind == GSC_NODE_STORE && node->row != GSC_NOBODY) {
            g_assert_cmpfloat(node->value, ==, get_event(shown, node->event)->after);
            g_assert_cmpfloat(node->value, ==, (gint32)sum);
        }
    }
}

/* A ledger gathers the updates of a whole launch, so a line says nothing of those. */
static void check_barriers(const Shown *shown)
{
    const GscDiagram *diagram = shown->diagram;
    for (guint b = 0; b < diagram->barriers->len; b++) {
        const GscDiagramBarrier *barrier = &g_array_index(diagram->barriers, GscDiagramBarrier, b);
        g_assert_cmpuint(get_event(shown, barrier->event)->kind, ==, GSC_EVENT_BARRIER);
        g_assert_cmpuint(get_event(shown, barrier->event)->group, ==, barrier->group);
        for (guint32 i = 0; i < diagram->nodes->len; i++) {
            const GscNode *node = gsc_diagram_get_node(diagram, i);
            if (node->kind == GSC_NODE_STORE && node->row != GSC_NOBODY &&
                node->group == barrier->group && !(node->flags & GSC_NODE_CONTENDED))
                g_assert_cmpint(node->row < barrier->row, ==, node->event < barrier->event);
        }
    }
}

static void test_seeded_kernels(void)
{
    guint n_edges = 0, n_barriers = 0;
    for (guint32 seed = 0; seed < N_KERNELS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *source = make_kernel(random);
        for (guint k = 0; k < N_SCHEDULES; k++) {
            g_test_message("seed %u, schedule %u", seed, k);
            GscExperiment *experiment = new_simple(source, 12, 4);
            experiment->bundled = TRUE; /* to keep the worker */
            g_auto(Shown) shown = show_experiment(experiment, (GscSchedule){k, 3, seed}, 0);
            check_nodes(&shown);
            check_barriers(&shown);
            n_edges += shown.diagram->edges->len;
            n_barriers += shown.diagram->barriers->len;
        }
    }
    g_assert_cmpuint(n_edges, >, 10000);
    g_assert_cmpuint(n_barriers, >, 500);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/truth/seeded-kernels", test_seeded_kernels);
    return run_tests();
}
