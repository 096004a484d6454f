#include "formats/damage.h"
#include "formats/gsc-draft-file.h"
#include "formats/gsc-open.h"
#include "model/gsc-verdict.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define START "{\"format\": \"groupscope-experiment\", \"version\": 1, \"source\": []"

static const char *get_sample(void)
{
    return g_test_get_filename(G_TEST_DIST, "formats", "sum.groupscope", NULL);
}

/* The example in the manual. Files of version 1 must open for good. */
static void test_version_1(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscExperiment) experiment = gsc_open_experiment(get_sample(), NULL, &error);
    g_assert_no_error(error);
    GscRequest request = gsc_request_new(experiment, 0);
    g_autoptr(GscTrace) trace = run_request(&request, NULL);
    assert_values(gsc_trace_get_output(trace, 0), "14");
    g_assert_cmpint(gsc_verdict_judge(experiment, trace).answer, ==, GSC_ANSWER_RIGHT);
}

static guint pick(GRand *rand, guint count)
{
    return (guint)g_rand_int_range(rand, 0, (int)count);
}

static const char *pick_text(GRand *rand)
{
    static const char *const texts[] = {"plain",        "",        "a \"b\" \\ c",
                                        "x\n\ty\x01\n", "größe 😀", "/* ' */"};
    return texts[pick(rand, G_N_ELEMENTS(texts))];
}

static void add_random_buffer(GscDraft *draft, GRand *rand, gsize length)
{
    GscType type = pick(rand, GSC_N_TYPES);
    g_autoptr(GscArray) values = random_values(rand, type, length);
    g_autoptr(GscArray) reals = random_values(rand, GSC_TYPE_DOUBLE, 2);
    GscFill fills[] = {gsc_fill_unset(),
                       {GSC_FILL_VALUES, values},
                       gsc_fill_ramp(gsc_array_get(reals, 0), gsc_array_get(reals, 1)),
                       gsc_fill_random(-1, 0.1, gsc_random_at(g_rand_int(rand), 0))};
    guint index = gsc_draft_add_buffer(draft, pick_text(rand), type, length,
                                       gsc_fill_copy(&fills[pick(rand, 4)]));
    gsc_draft_get_buffer(draft, index)->access = pick(rand, 3);
}

static void add_random_launch(GscDraft *draft, GRand *rand)
{
    GscDraftLaunch *launch = gsc_draft_add_launch(draft, pick_text(rand));
    launch->dims = 1 + pick(rand, 3);
    for (guint d = 0; d < launch->dims; d++) {
        launch->global[d] = 1 + pick(rand, 99);
        launch->local[d] = pick(rand, 5) + (d > 0);
    }
    for (GscArgKind kind = 0; kind <= GSC_ARG_NULL; kind++) {
        GscDraftArg *arg = gsc_draft_launch_add_arg(launch, pick_text(rand), kind);
        arg->buffer = pick(rand, draft->buffers->len);
        arg->local_bytes = pick(rand, 99);
        arg->is_const = arg->per_item = g_rand_boolean(rand);
        arg->value = random_values(rand, pick(rand, GSC_N_TYPES), 1 + pick(rand, 4));
    }
    launch->repeat = (GscRepeat){pick(rand, 4) == 0, 0, 1, (int)pick(rand, 3) - 1};
    launch->partials = (GscSlice){(int)pick(rand, 2) - 1, 2, 3};
}

static GscDraft *new_random_draft(guint32 seed)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    GscDraft *draft = gsc_draft_new(pick_text(rand), NULL);
    g_free(draft->source);
    draft->source = g_strdup(pick_text(rand));
    draft->instrumented = g_rand_boolean(rand);
    draft->widen_points = pick(rand, 3);
    for (guint i = 0; i < 3; i++) {
        add_random_buffer(draft, rand, seed % 50 == 49 ? 5000 : 1 + pick(rand, 20));
        GscDraftOutput *output = gsc_draft_add_output(draft, i);
        output->expect = pick(rand, GSC_EXPECT_MAXIMUM + 1);
        output->values = random_values(rand, pick(rand, GSC_N_TYPES), 1);
        output->has_tolerance = g_rand_boolean(rand);
        output->relative = 1e-7;
    }
    add_random_launch(draft, rand);
    draft->view =
        (GscView){pick(rand, 4), 1, 1, 1, 1, 1, random_values(rand, GSC_TYPE_UINT, 1), 2, TRUE};
    return draft;
}

static void test_round_trip(void)
{
    for (guint32 seed = 0; seed < 300; seed++) {
        g_autoptr(GscDraft) draft = new_random_draft(seed);
        g_autofree char *text = gsc_draft_to_text(draft);
        g_autoptr(GError) error = NULL;
        g_autoptr(GscDraft) back = gsc_draft_new_from_text(text, &error);
        g_assert_no_error(error);
        g_autofree char *again = gsc_draft_to_text(back);
        g_assert_cmpstr(again, ==, text);
        g_assert_cmpstr(back->source, ==, draft->source);
        for (guint i = 0; i < draft->buffers->len; i++) {
            const GscDraftBuffer *a = gsc_draft_get_buffer(draft, i),
                                 *b = gsc_draft_get_buffer(back, i);
            g_autoptr(GscArray) first = gsc_fill_to_array(&a->fill, a->type, a->length);
            g_autoptr(GscArray) second = gsc_fill_to_array(&b->fill, b->type, b->length);
            assert_same_values(first, second);
        }
    }
}

static void test_refused(void)
{
    g_autofree char *deep = g_strnfill(1000000, '[');
    const char *const cases[][2] = {
        {"[]", "not a Groupscope experiment"},
        {"{\"format\": \"groupscope-experiment\", \"version\": 2, \"source\": 1}",
         "version 2 of the format"},
        {START ", \"titel\": \"\"}", "titel: This key is unknown"},
        {START ", \"title\": 1}", "title: This must be a string"},
        {START ", \"buffers\": [{\"name\": \"a\"}]}", "buffers[0].length: This key is missing"},
        {START ", \"launches\": [{\"kernel\": \"k\", \"global\": [-1]}]}",
         "launches[0].global: The type ulong cannot hold “-1”"},
        {START ", \"outputs\": [{\"buffer\": \"a\"}]}",
         "outputs[0].buffer: There is no such buffer"},
        {START ", \"view\": {\"kind\": \"pie\"}}", "view.kind: This must be one of: buffers, tree"},
        {START ",\n\"widen_points\": 18446744073709551617}", "Line 2: An integer this long"},
        {START ",\n\n\"title\" \"\"}", "Line 3: This is not valid JSON"},
        {START ", \"title\": \"\\udc00\\ud800\"}", "not valid JSON"},
        {deep, "not valid JSON"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(gsc_draft_new_from_text(cases[i][0], &error));
        assert_failure(&error, GSC_ERROR_INPUT, cases[i][1]);
    }
}

static void test_save(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscDraft) draft = gsc_draft_new("Mine", "text");
    g_autofree char *path = write_scratch("real.groupscope", "old", -1);
    g_autofree char *link = g_strconcat(path, ".link", NULL),
                    *below = g_strconcat(path, "/x", NULL);
    g_autoptr(GMappedFile) old = g_mapped_file_new(path, FALSE, NULL);
    g_assert_no_errno(symlink(path, link));
    g_assert_true(gsc_draft_save(draft, link, &error));

    g_autoptr(GscDraft) back = gsc_open_draft(path, NULL, &error);
    g_assert_cmpstr(back->title, ==, "Mine");
    g_assert_cmpint(memcmp(g_mapped_file_get_contents(old), "old", 3), ==,
                    0); /* replaced, not overwritten */
    GStatBuf status;
    g_assert_no_errno(g_stat(path, &status));
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
    g_assert_false(gsc_draft_save(draft, below, &error));
    assert_failure(&error, GSC_ERROR_INPUT, below);
}

static gboolean read_and_build(const char *text, GError **error)
{
    g_autoptr(GscDraft) draft = gsc_draft_new_from_text(text, error);
    g_autoptr(GscExperiment) experiment = draft ? gsc_draft_build(draft, NULL) : NULL;
    g_assert_true(!experiment || gsc_experiment_validate(experiment, NULL));
    return draft != NULL;
}

static void test_damage(void)
{
    g_autofree char *sample = NULL;
    g_assert_true(g_file_get_contents(get_sample(), &sample, NULL, NULL));
    check_damage(sample, strlen(sample) - 1, read_and_build);
    g_autoptr(GscDraft) draft = new_random_draft(3);
    g_autofree char *text = gsc_draft_to_text(draft);
    check_damage(text, strlen(text) - 1, read_and_build);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/draft-file/version-1", test_version_1);
    g_test_add_func("/draft-file/round-trip", test_round_trip);
    g_test_add_func("/draft-file/refused", test_refused);
    g_test_add_func("/draft-file/save", test_save);
    g_test_add_func("/draft-file/damage", test_damage);
    return run_tests();
}
