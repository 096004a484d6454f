#include "marking/gsc-exercise.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "formats/gsc-argument-keys.h"
#include "formats/gsc-plan-keys.h"
#include "gsc-exercises.h"
#include "model/gsc-limits.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>
#include <math.h>

#define FORMAT_VERSION 2
#define MAX_LIST 32u
#define MAX_N 65536
#define MAX_GROUP 1024
/* Past this size, only the first set of values is tried; but not in version 1. */
#define MAX_N_FOR_ALL_VALUES 1100

const char *const gsc_sort_names[] = {"break", "repair", "write", NULL};

static const char *const bundled[] = {
    "lost-update",
    "early-read",
    "no-wall",
    "wait-for-ever",
    "stale-maximum",
    "missing-barrier",
    "divergent-barrier",
    "wrong-fence",
    "ragged-tail",
    "last-warp",
    "home-made-barrier",
    "second-barrier",
    "in-place-stencil",
    "strided-sum",
    "bank-conflicts",
    "max-in-passes",
    "dot-product",
    "histogram",
    "prefix-sum",
    "transpose",
    "matrix-product",
    "blur",
    "compaction",
    "bitonic-sort",
    NULL,
};

const char *gsc_sort_get_title(GscSort sort)
{
    static const char *const titles[] = {N_("Break it"), N_("Repair it"), N_("Write it")};
    return _(titles[sort]);
}

static void demand_clear(gpointer data)
{
    g_free(((GscDemand *)data)->limit);
}

static void exercise_clear(gpointer data)
{
    GscExercise *self = data;
    g_free(self->name);
    g_free(self->path);
    g_free(self->text);
    g_free(self->title);
    g_free(self->goal);
    g_strfreev(self->hints);
    g_free(self->starter);
    g_free(self->model);
    g_free(self->expected);
    g_free(self->source);
    g_free(self->source_name);
    g_free(self->target);
    g_clear_pointer(&self->plan, gsc_plan_free);
    g_array_unref(self->cases);
    g_array_unref(self->demands);
}

GscExercise *gsc_exercise_ref(GscExercise *self)
{
    return g_atomic_rc_box_acquire(self);
}

void gsc_exercise_unref(GscExercise *self)
{
    g_atomic_rc_box_release_full(self, exercise_clear);
}

char *gsc_exercise_load_bundled(const char *name, const char *file, GError **error)
{
    g_autofree char *path =
        g_strjoin("/", "/io/github/groupscope/Groupscope/exercises", name, file, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(gsc_exercises_get_resource(), path, 0, error);
    return bytes ? g_strdup(g_bytes_get_data(bytes, NULL)) : NULL;
}

static char *load_file(const GscExercise *self, const char *name, gsize max_bytes, GError **error)
{
    if (!self->path)
        return gsc_exercise_load_bundled(self->name, name, error);
    g_autofree char *folder = g_path_get_dirname(self->path);
    g_autofree char *path = g_canonicalize_filename(name, folder);
    return gsc_text_load(path, max_bytes, error);
}

static char *take_file(const GscExercise *self, GscSection *section, const char *key,
                       gsize max_bytes)
{
    const char *name = gsc_section_take(section, key, NULL);
    g_autoptr(GError) cause = NULL;
    char *text = *name ? load_file(self, name, max_bytes, &cause) : NULL;
    gsc_section_check(section, key, &cause);
    return text;
}

static void read_answers(GscExercise *self, GscSection *section)
{
    if (gsc_section_has(section, "Model"))
        self->model = take_file(self, section, "Model", GSC_MAX_SOURCE_BYTES);
    if (self->sort != GSC_SORT_BREAK) {
        if (!self->model && gsc_section_has(section, "Expected"))
            self->expected = take_file(self, section, "Expected", GSC_MAX_PLAN_FILE_BYTES);
        self->starter = take_file(self, section, "Starter", GSC_MAX_SOURCE_BYTES);
        self->source = g_strdup(self->model ? self->model : self->starter);
        self->source_name = g_strdup(gsc_section_get(section, self->model ? "Model" : "Starter"));
        return;
    }
    self->starter = g_strdup("");
    self->source = take_file(self, section, "Source", GSC_MAX_SOURCE_BYTES);
    self->source_name = g_strdup(gsc_section_get(section, "Source"));
    const char *target = gsc_section_take(section, "Target", NULL);
    if (g_str_equal(target, "stuck"))
        return;
    g_autoptr(GError) cause = NULL;
    gsc_array_unref(gsc_numbers_parse(target, GSC_TYPE_DOUBLE, &cause));
    gsc_section_check(section, "Target", &cause);
    self->target = g_strdup(target);
}

static void read_exercise(GscExercise *self, GscSection *section)
{
    self->version = gsc_section_take_version(section, FORMAT_VERSION);
    self->sort = gsc_section_take_choice(section, "Sort", NULL, gsc_sort_names);
    self->title = gsc_section_take_text(section, "Title", NULL, !self->path);
    self->goal = gsc_section_take_text(section, "Goal", NULL, !self->path);
    g_autoptr(GStrvBuilder) hints = g_strv_builder_new();
    for (char key[] = "Hint1"; key[4] <= '9' && gsc_section_has(section, key); key[4]++) {
        g_autofree char *hint = gsc_section_take_text(section, key, NULL, !self->path);
        g_strv_builder_add(hints, hint);
    }
    self->hints = g_strv_builder_end(hints);
    read_answers(self, section);
}

static GStrv take_short_list(GscSection *section, const char *key, const char *otherwise)
{
    GStrv list = gsc_section_take_list(section, key, otherwise);
    if (g_strv_length(list) > MAX_LIST)
        gsc_section_fail(section, key, _("This must be a list, of length %u at most."), MAX_LIST);
    return list;
}

/* 0 if it is none. A formula of the group size may well come out below 1. */
static gsize read_count(GscSection *section, const char *key, const char *formula,
                        const GscScope *scope, guint max)
{
    double count = 0;
    g_autoptr(GError) cause = NULL;
    gsc_formula_evaluate(formula, scope, &count, &cause);
    if (gsc_section_check(section, key, &cause) && count >= 1 && count <= max &&
        count == floor(count))
        return (gsize)count;
    if (!(count < 1 && scope && strstr(formula, scope->name)))
        gsc_section_fail(section, key, _("These must be whole numbers from 1 to %u."), max);
    return 0;
}

static void add_cases(GscExercise *self, GscSection *run, gsize n, gsize group, GStrv patterns)
{
    gboolean first_only =
        self->sort == GSC_SORT_BREAK || (self->version > 1 && n > MAX_N_FOR_ALL_VALUES);
    for (char **name = patterns; *name; name++) {
        GscPattern pattern = 0;
        while (pattern < GSC_PATTERN_GIVEN && !g_str_equal(gsc_pattern_names[pattern], *name))
            pattern++;
        if (pattern == GSC_PATTERN_GIVEN)
            gsc_section_fail(run, "Values", _("This must be one of: %s."),
                             "mixed, negative, rising, falling, extreme, equal");
        if (name == patterns || !first_only)
            gsc_cases_insert(self->cases, (GscCase){n, group, pattern});
    }
}

/* A run to break has one size, so there is no default for it. */
static void read_cases(GscExercise *self, GscSection *run)
{
    gboolean single = self->sort == GSC_SORT_BREAK, old = self->version == 1;
    g_auto(GStrv) groups = take_short_list(run, "GroupSizes",
                                           single ? NULL
                                           : old  ? "2, 4, 8, 16, 64, 256"
                                                  : "2, 4, 8, 16, 32, 64, 128, 256, 512, 1024");
    g_auto(GStrv) counts = take_short_list(
        run, "Sizes", single ? NULL : "1, 2, 3, 7, group - 1, group, group + 1, 3*group + 2, 211");
    g_auto(GStrv) patterns = take_short_list(
        run, "Values", old ? "mixed, negative, rising, falling" : "mixed, negative, rising, equal");
    for (char **text = groups; *text && !gsc_key_file_failed(gsc_section_get_file(run)); text++) {
        gsize group = read_count(run, "GroupSizes", *text, NULL, MAX_GROUP);
        for (char **count = counts; *count; count++) {
            gsize n = read_count(run, "Sizes", *count, &(GscScope){"group", (double)group}, MAX_N);
            if (n > 0)
                add_cases(self, run, n, group, patterns);
        }
    }
    if (self->cases->len == 0)
        gsc_section_fail(run, "Sizes", _("These must be whole numbers from 1 to %u."), MAX_N);
    if (single && self->cases->len > 1)
        gsc_section_fail(run, g_strv_length(groups) > 1 ? "GroupSizes" : "Sizes",
                         _("This must be a single number."));
}

static double take_weight(GscSection *section)
{
    double weight = 0;
    if (!gsc_formula_evaluate(gsc_section_take(section, "Weight", "1"), NULL, &weight, NULL) ||
        !(weight >= 0 && weight <= 1e6))
        gsc_section_fail(section, "Weight", _("This must be a number from 0 to a million."));
    return weight;
}

static void read_demand(GscExercise *self, GscSection *section)
{
    GscDemand demand = {0, take_weight(section),
                        g_strdup(gsc_section_take(section, "Limit", NULL))};
    while (demand.metric < GSC_N_METRICS &&
           !g_str_equal(gsc_metric_names[demand.metric], gsc_section_get_name(section)))
        demand.metric++;
    g_array_append_val(self->demands, demand);
    g_autofree char *names = g_strjoinv(", ", (char **)gsc_metric_names);
    if (demand.metric == GSC_N_METRICS)
        gsc_section_fail(section, NULL, _("This must be one of: %s."), names);
    g_autoptr(GscPlan) names_only = gsc_plan_copy(self->plan);
    if (self->model || self->expected)
        gsc_plan_set_parameter(names_only, "model", "1");
    g_autoptr(GError) cause = NULL;
    gsc_plan_evaluate(names_only, demand.limit, &(double){0}, &cause);
    gsc_section_check(section, "Limit", &cause);
}

static GscPlan *new_plan(const GscExercise *self)
{
    GscPlan *plan = gsc_plan_new(self->title, self->source);
    gsc_plan_set_parameter(plan, "n", "1");
    gsc_plan_set_parameter(plan, "group", "1");
    gsc_plan_set_parameter(plan, "groups", "ceil(n / group)");
    return plan;
}

static gboolean read_file(GscExercise *self, GError **error)
{
    g_autoptr(GscKeyFile) file = gsc_key_file_new(self->text);
    read_exercise(self, gsc_key_file_require(file, "Exercise"));
    GscSection *run = gsc_key_file_require(file, "Run");
    self->plan = new_plan(self);
    if (self->version == 1)
        gsc_plan_read_argument_keys(self->plan, run, NULL);
    else
        gsc_plan_read_keys(self->plan, run);
    if (self->version > 1 && self->plan->outputs->len == 0)
        gsc_section_take(run, "Results", NULL);
    self->plan->only_listed = TRUE;
    read_cases(self, run);
    self->weight = take_weight(run);
    g_autoptr(GPtrArray) criteria =
        self->sort == GSC_SORT_BREAK ? NULL : gsc_key_file_list(file, "Criterion");
    for (guint i = 0; criteria && i < criteria->len; i++)
        read_demand(self, g_ptr_array_index(criteria, i));
    return gsc_key_file_finish(file, error);
}

GscPlan *gsc_exercise_make_plan(const GscExercise *self, GPtrArray *signatures, GError **error)
{
    g_autoptr(GscPlan) plan = gsc_plan_copy(self->plan);
    if (plan->launches->len > 0)
        return g_steal_pointer(&plan);
    g_autoptr(GscKeyFile) file = gsc_key_file_new(self->text);
    gsc_plan_read_argument_keys(plan, gsc_key_file_require(file, "Run"), signatures);
    return gsc_key_file_failed(file) && !gsc_key_file_finish(file, error) ? NULL
                                                                          : g_steal_pointer(&plan);
}

static gboolean names_file(const char *name)
{
    const char *ending = strrchr(name, '.');
    return ending && g_ascii_strcasecmp(ending, GSC_EXERCISE_EXTENSION) == 0;
}

GscExercise *gsc_exercise_open(const char *name, GError **error)
{
    gboolean is_file = names_file(name);
    g_autofree char *shown = is_file ? g_filename_display_basename(name) : gsc_text_excerpt(name);
    if (!is_file && !g_strv_contains(bundled, name)) {
        g_autofree char *message = g_strdup_printf(
            _("“%s” is neither a bundled exercise nor a file that ends in .exercise."), shown);
        gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, bundled);
        return NULL;
    }
    g_autoptr(GscExercise) self = g_atomic_rc_box_new0(GscExercise);
    self->name = g_strndup(shown, strlen(shown) - (is_file ? strlen(GSC_EXERCISE_EXTENSION) : 0));
    self->path = is_file ? g_canonicalize_filename(name, NULL) : NULL;
    self->cases = g_array_new(FALSE, FALSE, sizeof(GscCase));
    self->demands = g_array_new(FALSE, FALSE, sizeof(GscDemand));
    g_array_set_clear_func(self->demands, demand_clear);

    g_autofree char *file =
        is_file ? g_strdup(self->path) : g_strconcat(name, GSC_EXERCISE_EXTENSION, NULL);
    self->text = load_file(self, file, GSC_MAX_SOURCE_BYTES, error);
    if (!self->text)
        return NULL;
    if (read_file(self, error))
        return g_steal_pointer(&self);
    gsc_text_prefix_error(error, name);
    return NULL;
}

GPtrArray *gsc_exercise_list(void)
{
    GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_exercise_unref);
    for (const char *const *name = bundled; *name; name++) {
        g_autoptr(GError) error = NULL;
        g_ptr_array_add(list, gsc_exercise_open(*name, &error));
        g_assert_no_error(error);
    }
    return list;
}
