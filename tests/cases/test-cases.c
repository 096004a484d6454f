#include "formats/gsc-open.h"
#include "model/support.h"

#include <json-glib/json-glib.h>
#include <math.h>

static JsonObject *load_expected(const char *name, const char *side)
{
    g_autoptr(JsonParser) parser = json_parser_new();
    g_assert_true(json_parser_load_from_file(
        parser, g_test_get_filename(G_TEST_DIST, "cases", name, "expect.json", NULL), NULL));
    return json_object_ref(
        json_object_get_object_member(json_node_get_object(json_parser_get_root(parser)), side));
}

static GscExperiment *open_case(const char *name, const char *file)
{
    g_autoptr(GError) error = NULL;
    GscExperiment *experiment = gsc_open_experiment(
        g_test_get_filename(G_TEST_DIST, "cases", name, file, NULL), NULL, &error);
    g_assert_no_error(error);
    return experiment;
}

static GscTrace *run_case(GscExperiment *experiment, int engine)
{
    GscRequest request = gsc_request_new(experiment, engine);
    request.check = engine == GSC_SIMULATOR ? GSC_CHECK_ALL : GSC_CHECK_NONE;
    return run_request(&request, NULL);
}

static void test_bad(gconstpointer name)
{
    g_autoptr(JsonObject) expected = load_expected(name, "bad");
    JsonArray *kinds = json_object_get_array_member(expected, "findings");
    JsonArray *lines = json_object_get_array_member(expected, "lines");
    g_autoptr(GscExperiment) experiment = open_case(name, "bad.sim");
    g_autoptr(GscTrace) trace = run_case(experiment, GSC_SIMULATOR);
    g_autoptr(GString) found = g_string_new(NULL);
    gboolean names_a_line = FALSE;
    for (guint f = 0; f < trace->findings->len; f++) {
        const GscFinding *finding = g_ptr_array_index(trace->findings, f);
        g_string_append_printf(found, "%s ", gsc_finding_kind_get_name(finding->kind));
        for (guint i = 0; i < json_array_get_length(lines); i++) {
            gint64 line = json_array_get_int_element(lines, i);
            names_a_line |= finding->lines[0] == line || finding->lines[1] == line;
        }
    }
    for (guint i = 0; i < json_array_get_length(kinds); i++)
        assert_contains(found->str, json_array_get_string_element(kinds, i));
    g_assert_true(names_a_line);
}

static void check_good(const char *name, int engine)
{
    g_autoptr(JsonObject) expected = load_expected(name, "good");
    JsonObject *outputs = json_object_get_object_member(expected, "outputs");
    g_autoptr(GscExperiment) experiment = open_case(name, "good.sim");
    g_autoptr(GscTrace) trace = run_case(experiment, engine);
    if (trace->findings->len > 0)
        g_error("%s", ((GscFinding *)g_ptr_array_index(trace->findings, 0))->message);
    g_assert_cmpint(trace->checked, ==, engine == GSC_SIMULATOR);
    g_assert_cmpuint(trace->outputs->len, ==, json_object_get_size(outputs));
    for (guint o = 0; o < trace->outputs->len; o++) {
        JsonArray *wanted =
            json_object_get_array_member(outputs, gsc_experiment_get_output(experiment, o)->name);
        const GscArray *values = gsc_trace_get_output(trace, o);
        g_assert_cmpuint(values->length, ==, json_array_get_length(wanted));
        for (guint i = 0; i < values->length; i++) {
            double value = json_array_get_double_element(wanted, i);
            double rounding = gsc_type_is_float(values->type) ? 1e-6 * fabs(value) : 0;
            g_assert_cmpfloat(fabs(gsc_array_get(values, i) - value), <=, rounding);
        }
    }
}

static void test_good_simulated(gconstpointer name)
{
    check_good(name, GSC_SIMULATOR);
}

static void test_good_on_device(gconstpointer name)
{
    check_good(name, 0);
}

static void add_case(const char *engine, const char *name, const char *side, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/cases/%s/%s/%s", engine, name, side);
    g_test_add_data_func_full(path, g_strdup(name), test, g_free);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "cases", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(dir);
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (strchr(name, '.'))
            continue;
        add_case("simulator", name, "bad", test_bad);
        add_case("simulator", name, "good", test_good_simulated);
        add_case("device", name, "good", test_good_on_device);
    }
    return run_tests();
}
