/* A driver compiles again for each group size, so the cases share a few. */
#include "fixture.h"

#include "engine/gsc-choose.h"

static GscDevice *device;

static GscSeries *run_target(const Chosen *target, const GscDevice *shape, GscRecord record)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscExperiment) experiment =
        gsc_lesson_build(target->variant, target->settings, shape, &error);
    g_assert_no_error(error);
    GscRequest request = gsc_request_new(experiment, device->engine);
    request.record = record;
    request.runs = 2;
    return fixture_run(&request);
}

static void test_sound(gconstpointer spec)
{
    g_autoptr(Chosen) target = fixture_parse(spec, NULL);
    g_autoptr(GscSeries) plain = run_target(target, device, GSC_RECORD_PASSES);
    fixture_assert_right(plain);
    fixture_scramble_inputs(target);
    g_autoptr(GscSeries) scrambled = run_target(target, device, GSC_RECORD_PASSES);
    fixture_assert_right(scrambled);
}

/* Each shape of the tuned sum is plain OpenCL, so any device can try both. */
static void test_tuned_shapes(void)
{
    static const char *const specs[] = {"sum/tuned n=3", "sum/tuned n=4099", "sum/tuned n=1000003"};
    GscDevice other = *device;
    for (other.kind = GSC_DEVICE_CPU; other.kind <= GSC_DEVICE_GPU; other.kind++) {
        for (guint i = 0; i < G_N_ELEMENTS(specs); i++) {
            g_autoptr(Chosen) target = fixture_parse(specs[i], NULL);
            /* Whole numbers keep the sum exact, so one value left out would show. */
            GscFill fill = gsc_fill_random(1, 9, 1);
            g_autoptr(GscArray) values =
                gsc_fill_to_array(&fill, GSC_TYPE_INT, gsc_settings_get(target->settings, "n"));
            g_assert_true(gsc_settings_set_input(target->settings, "values", values, NULL));
            g_autoptr(GscSeries) series = run_target(target, &other, GSC_RECORD_RESULT);
            fixture_assert_right(series);
            g_assert_cmpfloat(gsc_experiment_get_output(series->experiment, 0)->absolute, ==, 0);
        }
    }
}

/* As in a build without the simulator: the lesson's own delay, and no rewriting. */
static void test_widened_sources_build(void)
{
    for (const GscLesson *const *lesson = gsc_lesson_list(); *lesson; lesson++) {
        g_autoptr(GscSettings) settings = gsc_settings_new(*lesson);
        for (const GscVariant *variant = (*lesson)->variants; variant->name; variant++) {
            g_autoptr(GscExperiment) experiment = gsc_lesson_build(variant, settings, device, NULL);
            if (!experiment || !experiment->widened_source)
                continue;
            g_test_message("%s", experiment->title);
            GscRequest request = gsc_request_new(experiment, device->engine);
            request.widen = TRUE;
            g_autoptr(GscSeries) series = fixture_run(&request);
            g_assert_true(series->first->widened);
            if (variant->sound)
                fixture_assert_right(series);
        }
    }
}

int main(int argc, char **argv)
{
    static const char *const sizes[] = {
        "shared-cell n=1 local=5",
        "shared-cell n=101 local=5",
        "shared-cell n=11 local=5 op=mul",
        "accumulate groups=1 local=5 dim=1",
        "accumulate groups=67 local=5 dim=11",
        "neighbour n=1 local=5",
        "neighbour n=101 local=5 threshold=1",
        "neighbour n=66 local=5 threshold=99",
        "sum n=1 local=5",
        "sum n=126 local=5",
        "sum n=1009 local=5",
        "sum n=31 local=5 op=max",
        "lu n=1 local=3",
        "lu n=13 local=3",
        "rows columns=1 rows=1 local=5",
        "rows columns=101 rows=7 local=5",
        "scan n=23 local=5",
        "histogram n=101 local=5",
        "transpose n=7 local=3",
        "rounding n=16 local=5",
    };
    static const char *const single[][2] = {
        {"/one-group/group-reduce", "shared-cell/group-reduce n=5 local=5 op=min"},
        {"/one-group/barrier", "neighbour/barrier n=5 local=5 threshold=1"},
        {"/doubles", "neighbour/second-buffer n=100 local=0 type=double threshold=0"},
        {"/chunked/whole-row", "rows/item-per-column columns=100003 rows=11"},
        {"/chunked/sampled", "rows/item-per-column columns=5000003 rows=5"},
        {"/chunked/two-launches", "rows/item-per-column columns=600001 rows=4096"},
    };
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GError) error = NULL;
    device = gsc_choose_engine("0", NULL, NULL, &error);
    g_assert_no_error(error);
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++)
        fixture_add_sound_variants(sizes[i], test_sound);
    for (guint i = 0; i < G_N_ELEMENTS(single); i++) {
        if (!strstr(single[i][1], "double") || gsc_device_has_extension(device, "cl_khr_fp64"))
            g_test_add_data_func(single[i][0], single[i][1], test_sound);
    }
    g_test_add_func("/tuned-shapes", test_tuned_shapes);
    g_test_add_func("/widened-sources", test_widened_sources_build);
    int status = run_tests();
    gsc_device_unref(device);
    return status;
}
