#include "peer.h"

#include "engine/gsc-engine.h"

Pair peer_run(GscExperiment *experiment, GscScheduleKind kind)
{
    GscRequest request = fixture_request(experiment, kind, GSC_CHECK_SCHEDULE);
    Pair pair = {fixture_run(&request)};
    g_autofree char *findings = fixture_list_findings(pair.simulated);
    g_assert_cmpstr(findings, ==, "");

    g_autoptr(GError) error = NULL;
    request = gsc_request_new(experiment, 0);
    request.timeout = 600;
    pair.real = gsc_engine_run(&request, NULL, NULL, &error);
    g_assert_no_error(error);
    return pair;
}

void pair_clear(Pair *self)
{
    gsc_trace_unref(self->simulated);
    gsc_trace_unref(self->real);
}

int peer_run_tests(void)
{
    int status = fixture_run_tests();
    gsc_engine_shutdown();
    return status;
}
