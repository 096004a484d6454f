/* groupscope-sim: the worker that simulates. */
#include "engine/gsc-serve.h"
#include "workers/sim/gsc-simulator.h"
#include "workers/sim/parse/gsc-parse.h"

static GPtrArray *describe(const GscRequest *request, gpointer data, GError **error)
{
    GscProgram *program = gsc_simulator_compile(data, request->experiment, error);
    return program ? gsc_program_describe(program, error) : NULL;
}

static gboolean run(const GscRequest *request, gpointer data, GError **error)
{
    GscProgram *program = gsc_simulator_compile(data, request->experiment, error);
    if (!program)
        return FALSE;
    gsc_serve_send_position(0, 0);
    if (request->max_states > 0) {
        g_autoptr(GPtrArray) traces = gsc_simulator_find_outcomes(data, program, request, error);
        for (guint i = 0; traces && i < traces->len; i++)
            gsc_serve_send_trace(traces->pdata[i]);
        return traces != NULL;
    }
    for (guint i = 0; i < request->runs; i++) {
        g_autoptr(GscTrace) trace = gsc_simulator_run(data, program, request, i, error);
        if (!trace)
            return FALSE;
        gsc_serve_send_trace(trace);
    }
    return TRUE;
}

int main(void)
{
    static const GscBackend backend = {.describe = describe, .run = run, .parse = gsc_parse};
    g_autoptr(GscSimulator) simulator = gsc_simulator_new();
    simulator->progress = gsc_serve_send_position;
    simulator->found = gsc_serve_send_finding;
    return gsc_serve(&backend, simulator);
}
