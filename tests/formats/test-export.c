#include "base/gsc-json.h"
#include "formats/gsc-export.h"
#include "model/support.h"

static const char name[] = "=SUM(\"a\",\n1)";

static char *export_as(const char *file, GError **error)
{
    g_autoptr(GscExperiment) experiment = new_simple("", 2, 2);
    gsc_experiment_add_output(experiment, name, 0, 0, 2)->expected =
        numbers(GSC_TYPE_FLOAT, "-1 2");
    g_autoptr(GscTrace) trace = gsc_trace_new("engine");
    g_ptr_array_add(trace->outputs, numbers(GSC_TYPE_ULONG, "7 18446744073709551615"));
    g_ptr_array_add(trace->outputs, numbers(GSC_TYPE_FLOAT, "-0.1 nan"));
    GscPass *pass = gsc_trace_add_pass(trace);
    GscChange change = {0, 1, numbers(GSC_TYPE_INT, "9")};
    g_array_append_val(pass->changes, change);

    trace->printed = g_strdup("@cmd\n");

    g_autofree char *path = write_scratch(file, "", -1);
    char *text = NULL;
    if (gsc_export_save(experiment, trace, path, error))
        g_file_get_contents(path, &text, NULL, error);
    return text;
}

static void test_json(void)
{
    g_autofree char *text = export_as("trace.json", NULL);
    g_autoptr(JsonNode) root = gsc_json_parse(text, NULL);
    JsonArray *outputs = json_object_get_array_member(json_node_get_object(root), "outputs");
    g_assert_cmpstr(
        json_object_get_string_member(json_array_get_object_element(outputs, 1), "name"), ==, name);
    assert_contains(text, "[7, \"18446744073709551615\"]");
    assert_contains(text, "[-0.1, \"nan\"]");
    assert_contains(text, "{\"buffer\": \"data\", \"offset\": 1, \"values\": [9]}");
    assert_contains(text, "\"probes\": [");
}

static void test_csv(void)
{
    g_autofree char *text = export_as("trace.CSV", NULL);
    assert_contains(text, "\r\noutput,\"data\",,,,,1,18446744073709551615,,\r\n");
    assert_contains(text, "\r\noutput,\"'=SUM(\"\"a\"\",\n1)\",,,,,0,-0.1,-1,\r\n");
    assert_contains(text, "\r\nchange,\"data\",0,,,,1,9,,\r\n");
    assert_contains(text, "\r\nprinted,,,,,,,,,\"'@cmd\n\"\r\n");
}

static void test_bare_numbers(void)
{
    g_autoptr(GscArray) values = numbers(GSC_TYPE_DOUBLE, "-0 inf");
    GscJson json = gsc_json_new();
    json.bare_numbers = TRUE;
    gsc_json_values(&json, "a\"b", values);
    gsc_json_null(&json, "c");
    g_autofree char *text = gsc_json_finish(&json);
    g_assert_cmpstr(text, ==, "{\n  \"a\\\"b\": [-0, \"inf\"],\n  \"c\": null\n}\n");
}

static void test_unknown_ending(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(export_as("trace.txt", &error));
    assert_failure(&error, GSC_ERROR_INPUT, ".json or .csv");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/json", test_json);
    g_test_add_func("/export/csv", test_csv);
    g_test_add_func("/export/unknown-ending", test_unknown_ending);
    g_test_add_func("/export/bare-numbers", test_bare_numbers);
    return run_tests();
}
