#include "model/gsc-limits.h"
#include "model/gsc-trace-builder.h"
#include "model/support.h"

static const gsize local[3] = {2, 1, 1};

static void read_array(guint buffer, gsize offset, gsize size, void *out, gpointer data)
{
    GscArray *memory = data;
    g_assert_cmpuint(offset + size, <=, gsc_array_get_size(memory));
    memcpy(out, (char *)memory->data + offset, size);
}

static void test_changes(void)
{
    g_autoptr(GscExperiment) experiment = new_simple("", 6, 2);
    gsc_launch_add_buffer(gsc_experiment_add_launch(experiment, "k", 6, 2), 0);
    gsc_experiment_get_launch(experiment, 0)->partials = (GscSlice){0, 3, 2};
    g_autoptr(GscArray) memory = numbers(GSC_TYPE_INT, "0 1 256 3 9 5");
    g_autoptr(GscTrace) trace = gsc_trace_new("engine");
    g_autoptr(GscTraceBuilder) recorder =
        gsc_trace_builder_new(experiment, trace, read_array, memory);

    const GscPass *pass = gsc_trace_builder_add_pass(recorder, local, 0);
    g_assert_cmpuint(pass->groups, ==, 3);
    g_assert_cmpuint(g_array_index(pass->changes, GscChange, 0).offset, ==, 2);
    assert_values(g_array_index(pass->changes, GscChange, 0).values, "256 3 9");
    assert_values(pass->partials, "0 256 9");
    g_assert_cmpuint(gsc_trace_builder_add_pass(recorder, local, 0)->changes->len, ==, 0);

    gsc_trace_builder_read_outputs(recorder);
    g_autoptr(GscArray) before = gsc_trace_read_buffer(trace, experiment, 0, 0);
    g_autoptr(GscArray) after = gsc_trace_read_buffer(trace, experiment, 0, 2);
    assert_values(before, "0 1 2 3 4 5");
    assert_values(after, "0 1 256 3 9 5");
    assert_values(gsc_trace_get_output(trace, 0), "0 1 256 3 9 5");
}

static void test_budget(void)
{
    gsize length = GSC_TRACE_VALUES + 2;
    guint n_kept = GSC_TRACE_BYTES / (GSC_TRACE_VALUES * sizeof(int));
    g_autoptr(GscExperiment) experiment = new_simple("", length, 2);
    g_autoptr(GscArray) memory = gsc_array_new(GSC_TYPE_INT, length);
    g_autoptr(GscTrace) trace = gsc_trace_new("engine");
    g_autoptr(GscTraceBuilder) recorder =
        gsc_trace_builder_new(experiment, trace, read_array, memory);
    for (guint i = 0; i < n_kept + 2; i++) {
        gsc_launch_add_buffer(gsc_experiment_add_launch(experiment, "k", 2, 2), 0);
        memset(memory->data, (int)i + 1, gsc_array_get_size(memory));
        g_assert_cmpint(gsc_trace_builder_add_pass(recorder, local, 0)->kept, ==, i < n_kept);
    }
    gsc_trace_builder_read_outputs(recorder);
    g_assert_cmpuint(gsc_trace_get_output(trace, 0)->length, ==, length);
    g_assert_null(gsc_trace_read_buffer(trace, experiment, 0, n_kept + 1));
    g_assert_cmpuint(trace->notes->len, ==, 2);
    assert_contains(trace->notes->pdata[1], "recording is full");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/recorder/changes", test_changes);
    g_test_add_func("/recorder/budget", test_budget);
    return run_tests();
}
