#include "fixture.h"

static GscSimulator *simulator;

GscSimulator *fixture_get_simulator(void)
{
    if (!simulator)
        simulator = gsc_simulator_new();
    return simulator;
}

int fixture_run_tests(void)
{
    int status = g_test_run();
    g_clear_pointer(&simulator, gsc_simulator_free);
    return status;
}

static guint find_buffer(GscExperiment *experiment, const GscParameter *parameter)
{
    const char *name = parameter->name;
    for (guint i = 0; i < experiment->buffers->len; i++) {
        if (g_str_equal(gsc_experiment_get_buffer(experiment, i)->name, name))
            return i;
    }
    gsize length = FIXTURE_LENGTH * parameter->size / gsc_type_get_size(parameter->type);
    GscFill fill =
        g_str_equal(name, "unset") ? gsc_fill_unset() : gsc_fill_ramp(0, !g_str_equal(name, "out"));
    guint index = gsc_experiment_add_buffer(experiment, name, parameter->type, length, fill);
    gsc_experiment_get_buffer(experiment, index)->access =
        g_str_equal(name, "ro")   ? GSC_BUFFER_READ_ONLY
        : g_str_equal(name, "wo") ? GSC_BUFFER_WRITE_ONLY
                                  : GSC_BUFFER_READ_WRITE;
    gsc_experiment_add_output(experiment, name, index, 0, length);
    return index;
}

static void add_argument(GscExperiment *experiment, GscLaunch *launch,
                         const GscParameter *parameter)
{
    if (parameter->space == GSC_SPACE_LOCAL) {
        gsc_launch_add_local(launch, FIXTURE_LENGTH * parameter->size);
    } else if (parameter->space == GSC_SPACE_PRIVATE) {
        GscFill fours = gsc_fill_ramp(4, 0);
        g_autoptr(GscArray) value = gsc_fill_to_array(
            &fours, parameter->type, parameter->size / gsc_type_get_size(parameter->type));
        gsc_launch_add_value(launch, value);
    } else if (g_str_equal(parameter->name, "null")) {
        gsc_launch_add_null(launch);
    } else {
        gsc_launch_add_buffer(launch, find_buffer(experiment, parameter));
    }
}

gboolean fixture_add_launches(GscExperiment *experiment, gsize items, gsize local, GError **error)
{
    const char *standard = strstr(experiment->source, "CL2.0")   ? "-cl-std=CL2.0"
                           : strstr(experiment->source, "CL3.0") ? "-cl-std=CL3.0"
                                                                 : NULL;
    if (standard) {
        g_free(experiment->options);
        experiment->options = g_strdup(standard);
    }
    experiment->instrumented = strstr(experiment->source, "PROBE") != NULL;
    GscProgram *program = gsc_simulator_compile(fixture_get_simulator(), experiment, error);
    g_autoptr(GPtrArray) signatures = program ? gsc_program_describe(program, error) : NULL;
    for (guint i = 0; signatures && i < signatures->len; i++) {
        const GscSignature *signature = signatures->pdata[i];
        GscLaunch *launch = gsc_experiment_add_launch(experiment, signature->name, items, local);
        for (guint p = 0; p < signature->parameters->len; p++)
            add_argument(experiment, launch, signature->parameters->pdata[p]);
    }
    return signatures != NULL;
}

GscExperiment *fixture_build(const char *source, gsize items, gsize local)
{
    g_autoptr(GError) error = NULL;
    GscExperiment *experiment = gsc_experiment_new("test", source);
    fixture_add_launches(experiment, items, local, &error);
    g_assert_no_error(error);
    return experiment;
}

GscRequest fixture_request(GscExperiment *experiment, GscScheduleKind kind, GscCheck check)
{
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.schedule.kind = kind;
    request.check = check;
    return request;
}

GscTrace *fixture_try(const GscRequest *request, GError **error)
{
    GscProgram *program =
        gsc_simulator_compile(fixture_get_simulator(), request->experiment, error);
    return program ? gsc_simulator_run(simulator, program, request, 0, error) : NULL;
}

GscTrace *fixture_run(const GscRequest *request)
{
    g_autoptr(GError) error = NULL;
    GscTrace *trace = fixture_try(request, &error);
    g_assert_no_error(error);
    return trace;
}

char *fixture_list_findings(const GscTrace *trace)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < trace->findings->len; i++) {
        const GscFinding *finding = trace->findings->pdata[i];
        g_assert_true(finding->message && finding->repair && finding->count > 0);
        g_string_append_printf(text, "%s%s %u", i > 0 ? "; " : "",
                               gsc_finding_kind_get_name(finding->kind), finding->lines[0]);
        if (finding->lines[1])
            g_string_append_printf(text, ",%u", finding->lines[1]);
        if (finding->buffer)
            g_string_append_printf(text, " %s", finding->buffer);
    }
    return g_string_free(text, FALSE);
}

char *fixture_list_values(const GscArray *values, gsize count)
{
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? " " : "", gsc_array_format(values, i).text);
    return g_string_free(text, FALSE);
}
