#include "verdicts.h"

static void assert_words(const GscTrace *trace, const char *words)
{
    g_assert_cmpuint(trace->findings->len + trace->notes->len, >, 0);
    const GscFinding *first = trace->findings->len > 0 ? trace->findings->pdata[0] : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    if (first)
        g_string_printf(text, "%s %s", first->message, first->repair);
    for (guint i = 0; !first && i < trace->notes->len; i++)
        g_string_append(text, trace->notes->pdata[i]);
    if (!strstr(text->str, words))
        g_assert_cmpstr(text->str, ==, words);
}

static void assert_verdict(const GscTrace *trace, const Case *expected)
{
    g_autofree char *findings = fixture_list_findings(trace);
    g_assert_cmpstr(findings, ==, expected->findings);
    g_assert_true(trace->checked);
    if (expected->words)
        assert_words(trace, expected->words);
}

/* Where barriers are all that orders, the clocks must find just what the shadows do. */
static void assert_same_by_clocks(const GscRequest *request, const Case *expected)
{
    GscProgram *program = gsc_simulator_compile(fixture_get_simulator(), request->experiment, NULL);
    GscKernel *kernel = (GscKernel *)gsc_program_get_kernel(program, "k", GSC_FORM_RUN, NULL);
    if (kernel->ordered)
        return;
    kernel->ordered = TRUE;
    g_autoptr(GscTrace) trace = fixture_run(request);
    kernel->ordered = FALSE;
    assert_verdict(trace, expected);
}

static void test_case(gconstpointer data)
{
    const Case *expected = data;
    g_autoptr(GscExperiment) experiment = fixture_build(expected->source, 8, 4);
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_RANDOM, GSC_CHECK_ALL);
    request.schedule.sub_group_size = 2;
    g_autoptr(GscTrace) trace = fixture_run(&request);
    assert_verdict(trace, expected);
    assert_same_by_clocks(&request, expected);

    /* Stepping has bytecode of its own, which must find the same. */
    g_autoptr(GArray) moves = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(GscMove)), 5000);
    for (guint i = 0; i < moves->len; i++)
        g_array_index(moves, GscMove, i).kind = GSC_MOVE_SCHEDULE;
    request.check = GSC_CHECK_SCHEDULE;
    for (request.schedule.kind = 0; request.schedule.kind < GSC_N_SCHEDULES;
         request.schedule.kind++) {
        request.stop = FALSE;
        g_autoptr(GscTrace) run = fixture_run(&request);
        request.stop = TRUE;
        request.moves = moves;
        g_autoptr(GscTrace) stepped = fixture_run(&request);
        request.moves = NULL;
        if (!*expected->findings)
            g_assert_cmpuint(run->findings->len + stepped->findings->len, ==, 0);
        else if (stepped->snapshot->finished)
            g_assert_cmpint(run->findings->len > 0, ==, stepped->findings->len > 0);
    }
}

void verdicts_add(const char *family, const Case *cases)
{
    for (; cases->name; cases++) {
        g_autofree char *path = g_strdup_printf("/%s/%s", family, cases->name);
        g_test_add_data_func(path, cases, test_case);
    }
}
