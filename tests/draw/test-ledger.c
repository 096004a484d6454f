#include "draw/gsc-ledger.h"

#include <math.h>

typedef struct {
    const char *name;
    float updates[4][2]; /* each group's read and stored; a NaN is no read */
    float final;
    const char *fates; /* kept, lost, tied or unknown */
    gsize n_lost;
} Case;

static const Case cases[] = {
    {"chain", {{0, 1}, {1, 3}, {3, 6}, {6, 10}}, 10, "kkkk", 0},
    {"whole-chain-overwritten", {{0, 1}, {1, 3}, {3, 6}, {0, 4}}, 4, "lllk", 3},
    {"equal-updates", {{0, 1}, {0, 1}, {1, 2}, {1, 2}}, 2, "tttt", 2},
    {"value-comes-back", {{0, 1}, {1, 0}, {0, 5}, {5, 6}}, 6, "uuuu", 0},
    {"two-ways-to-one-value", {{0, 1}, {1, 3}, {0, 3}, {3, 7}}, 7, "uuuu", 0},
    {"changed-nothing", {{0, 5}, {5, 5}, {5, 9}, {5, 7}}, 7, "kulk", 1},
    {"blind-stores", {{NAN, 1}, {NAN, 2}, {NAN, 3}, {NAN, 4}}, 3, "llkl", 3},
};

static void test_case(gconstpointer data)
{
    const Case *given = data;
    g_autoptr(GscTrace) trace = gsc_trace_new("test");
    GscPass *pass = gsc_trace_add_pass(trace);
    pass->groups = 4;
    for (guint32 group = 0; group < 4; group++) {
        GscProbe probes[] = {{GSC_PROBE_READ, group, 0, given->updates[group][0]},
                             {GSC_PROBE_STORED, group, 0, given->updates[group][1]}};
        guint skipped = isnan(probes[0].value) ? 1 : 0;
        g_array_append_vals(pass->probes, probes + skipped, 2 - skipped);
    }
    GscLedger ledger = gsc_ledger_new(pass, FALSE, given->final);
    char fates[5] = "";
    for (gsize group = 0; group < 4; group++)
        fates[group] = "-kltu"[ledger.updates[group].fate];
    g_assert_cmpstr(fates, ==, given->fates);
    g_assert_cmpuint(ledger.n_lost, ==, given->n_lost);
    gsc_ledger_clear(&ledger);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/ledger/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    return g_test_run();
}
