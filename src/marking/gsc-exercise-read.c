/* Reading an exercise's key file.
 *
 * Each getter takes its key out of the file, so whatever is left at the end is unknown. The first
 * error sticks, and the getters go on giving defaults. Values are read raw, so that a backslash in
 * a sentence is no mistake. */
#include "marking/gsc-exercise-private.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define FORMAT_VERSION 1
#define MAX_LIST 32u
#define MAX_N 65536
#define MAX_GROUP 1024
#define ARGUMENT_PREFIX "Argument "

typedef struct {
    GscExercise *exercise;
    GKeyFile *file;
    const char *section;
    GError *error;
} Reader;

static void fail(Reader *self, const char *key, const char *cause)
{
    g_autofree char *section = gsc_text_excerpt(self->section), *shown = gsc_text_excerpt(key);
    if (!self->error)
        gsc_fail(&self->error, GSC_ERROR_INPUT, "[%s]%s%s: %s", section, *key ? " " : "", shown,
                 cause);
}

/* `otherwise` stands in for a missing or empty value; if it is NULL, the key is required. */
static char *take(Reader *self, const char *key, const char *otherwise)
{
    g_autofree char *value = g_key_file_get_value(self->file, self->section, key, NULL);
    g_key_file_remove_key(self->file, self->section, key, NULL);
    if (value && *g_strstrip(value))
        return g_steal_pointer(&value);
    if (!otherwise)
        fail(self, key, _("This key is missing."));
    return g_strdup(otherwise ? otherwise : "");
}

static gboolean has(const Reader *self, const char *key)
{
    return g_key_file_has_key(self->file, self->section, key, NULL);
}

static char *take_text(Reader *self, const char *key)
{
    g_autofree char *locale = g_key_file_get_locale_for_key(self->file, self->section, key, NULL);
    g_autofree char *local_key = g_strdup_printf("%s[%s]", key, locale ? locale : "C");
    g_autofree char *plain = take(self, key, NULL);
    g_autofree char *local = take(self, local_key, plain);
    GString *text = g_string_new(self->exercise->path ? local : _(plain));
    g_string_replace(text, "\\n", "\n", 0);
    return g_string_free(text, FALSE);
}

static GStrv take_list(Reader *self, const char *key, const char *otherwise)
{
    g_autofree char *value = take(self, key, otherwise);
    g_auto(GStrv) parts = g_strsplit_set(value, ";,", -1);
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    guint count = 0;
    for (char **part = parts; *part; part++) {
        if (*g_strstrip(*part) && ++count <= MAX_LIST)
            g_strv_builder_add(list, *part);
    }
    g_autofree char *cause =
        g_strdup_printf(_("This must be a list, of length %u at most."), MAX_LIST);
    if (count > MAX_LIST || (count == 0 && *value))
        fail(self, key, cause);
    return g_strv_builder_end(list);
}

static guint choose(Reader *self, const char *key, const char *word, const char *const *names)
{
    for (guint i = 0; names[i]; i++) {
        if (g_str_equal(word, names[i]))
            return i;
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    g_autofree char *cause = g_strdup_printf(_("This must be one of: %s."), list);
    fail(self, key, cause);
    return 0;
}

static char *take_file(Reader *self, const char *key)
{
    g_autofree char *name = take(self, key, NULL);
    g_autoptr(GError) cause = NULL;
    char *text = self->error ? NULL : gsc_exercise_load_file(self->exercise, name, &cause);
    if (cause)
        fail(self, key, cause->message);
    return text;
}

static GscArray *parse_numbers(Reader *self, const char *key, const char *text)
{
    g_autoptr(GError) cause = NULL;
    GscArray *values = gsc_numbers_parse(text, GSC_TYPE_DOUBLE, &cause);
    if (cause)
        fail(self, key, cause->message);
    return values;
}

static double evaluate(Reader *self, const char *key, const char *formula, GscSizes sizes)
{
    double value = gsc_sizes_evaluate(formula, sizes);
    g_autofree char *shown = gsc_text_excerpt(formula);
    g_autofree char *cause = g_strdup_printf(_("“%s” is not a sum or product of numbers and: %s."),
                                             shown, sizes.n > 0 ? "n, group, groups" : "group");
    if (isnan(value))
        fail(self, key, cause);
    return value;
}

static char *take_formula(Reader *self, const char *key)
{
    char *formula = take(self, key, NULL);
    evaluate(self, key, formula, (GscSizes){1, 1});
    return formula;
}

static gboolean check_count(Reader *self, const char *key, double count, guint max)
{
    if (count >= 1 && count <= max && count == floor(count))
        return TRUE;
    g_autofree char *cause = g_strdup_printf(_("These must be whole numbers from 1 to %u."), max);
    fail(self, key, cause);
    return FALSE;
}

static void refuse_other_keys(Reader *self)
{
    g_auto(GStrv) left = g_key_file_get_keys(self->file, self->section, NULL, NULL);
    for (char **key = left; key && *key; key++) {
        if (!strchr(*key, '['))
            fail(self, *key, _("This key is unknown, or does not belong with the others."));
    }
}

static void read_answers(Reader *self)
{
    GscExercise *exercise = self->exercise;
    exercise->model = take_file(self, "Model");
    if (exercise->sort != GSC_SORT_BREAK) {
        exercise->starter = take_file(self, "Starter");
        exercise->source = g_strdup(exercise->model);
        return;
    }
    exercise->starter = g_strdup("");
    exercise->source = take_file(self, "Source");
    exercise->target = take(self, "Target", NULL);
    if (g_str_equal(exercise->target, "stuck"))
        g_clear_pointer(&exercise->target, g_free);
    else
        gsc_array_unref(parse_numbers(self, "Target", exercise->target));
}

static void read_exercise(Reader *self)
{
    GscExercise *exercise = self->exercise;
    self->section = "Exercise";
    g_autofree char *version_text = take(self, "Version", NULL);
    guint64 version = FORMAT_VERSION;
    if (!g_ascii_string_to_unsigned(version_text, 10, 0, G_MAXUINT, &version, NULL))
        fail(self, "Version", _("This must be a single number."));
    else if (version != FORMAT_VERSION)
        gsc_fail(&self->error, GSC_ERROR_INPUT,
                 _("This file is in version %zu of the format, but this Groupscope reads version "
                   "%d. A newer file needs a newer Groupscope."),
                 (gsize)version, FORMAT_VERSION);
    g_autofree char *sort = take(self, "Sort", NULL);
    exercise->sort = choose(self, "Sort", sort, gsc_sort_names);
    exercise->title = take_text(self, "Title");
    exercise->goal = take_text(self, "Goal");
    g_autoptr(GStrvBuilder) hints = g_strv_builder_new();
    for (char key[] = "Hint1"; key[4] <= '9' && has(self, key); key[4]++) {
        g_autofree char *hint = take_text(self, key);
        g_strv_builder_add(hints, hint);
    }
    exercise->hints = g_strv_builder_end(hints);
    read_answers(self);
    refuse_other_keys(self);
}

static void insert_sizes(GArray *list, GscSizes sizes)
{
    guint place = 0;
    for (; place < list->len; place++) {
        GscSizes other = g_array_index(list, GscSizes, place);
        if (other.n == sizes.n && other.group == sizes.group)
            return;
        if (other.n > sizes.n || (other.n == sizes.n && other.group > sizes.group))
            break;
    }
    g_array_insert_val(list, place, sizes);
}

/* A run to break has one size, so there is no default for it. */
static void read_sizes(Reader *self)
{
    gboolean single = self->exercise->sort == GSC_SORT_BREAK;
    g_auto(GStrv) groups = take_list(self, "GroupSizes", single ? NULL : "2, 4, 8, 16, 64, 256");
    g_auto(GStrv) counts = take_list(
        self, "Sizes", single ? NULL : "1, 2, 3, 7, group - 1, group, group + 1, 3*group + 2, 211");
    for (char **text = groups; *text; text++) {
        double group = gsc_sizes_evaluate(*text, (GscSizes){0});
        if (!check_count(self, "GroupSizes", group, MAX_GROUP))
            return;
        for (char **count = counts; *count; count++) {
            double n = evaluate(self, "Sizes", *count, (GscSizes){0, (gsize)group});
            if (!(n < 1 && strstr(*count, "group")) && check_count(self, "Sizes", n, MAX_N))
                insert_sizes(self->exercise->sizes, (GscSizes){(gsize)n, (gsize)group});
        }
    }
    if (self->exercise->sizes->len == 0)
        check_count(self, "Sizes", 0, MAX_N);
    if (single && self->exercise->sizes->len > 1)
        fail(self, g_strv_length(groups) > 1 ? "GroupSizes" : "Sizes",
             _("This must be a single number."));
}

static void read_run(Reader *self)
{
    GscExercise *exercise = self->exercise;
    self->section = "Run";
    exercise->options = take(self, "Options", "");
    exercise->kernels = take_list(self, "Kernels", NULL);
    exercise->results = take_list(self, "Results", NULL);
    exercise->repeat = take_list(self, "Repeat", "");
    if (*exercise->repeat && (g_strv_length(exercise->repeat) != 3 || !*exercise->kernels ||
                              exercise->kernels[1] != NULL))
        fail(self, "Repeat", _("This needs one kernel and three names: from, to and count."));
    read_sizes(self);

    g_auto(GStrv) patterns = take_list(self, "Values", "mixed, negative, rising, falling");
    for (char **name = patterns; *name; name++) {
        GscPattern pattern = choose(self, "Values", *name, gsc_pattern_names);
        g_array_append_val(exercise->patterns, pattern);
    }
    g_autofree char *tolerance = take(self, "Tolerance", "1e-5");
    exercise->tolerance = gsc_sizes_evaluate(tolerance, (GscSizes){0});
    if (!(exercise->tolerance >= 0 && exercise->tolerance < 1))
        fail(self, "Tolerance", _("This must be a number from 0 to below 1, such as 0.001."));
    refuse_other_keys(self);
}

static void read_range(Reader *self, GscArgument *argument)
{
    g_autofree char *text = take(self, "Range", NULL);
    g_autoptr(GscArray) range = parse_numbers(self, "Range", text);
    if (range && range->length == 2) {
        argument->low = gsc_array_get(range, 0);
        argument->high = gsc_array_get(range, 1);
        argument->has_range =
            argument->low <= argument->high && isfinite(argument->high - argument->low);
    }
    if (!argument->has_range)
        fail(self, "Range", _("This must be two numbers, the lower one first."));
}

static void read_argument(Reader *self, const char *name)
{
    GscArgument *argument = g_new0(GscArgument, 1);
    argument->name = g_strstrip(g_strdup(name));
    g_ptr_array_add(self->exercise->arguments, argument);
    if (has(self, "Value")) {
        argument->value = take_formula(self, "Value");
    } else {
        argument->length = take_formula(self, "Length");
        g_autofree char *contents = take(self, "Contents", "unset");
        argument->varied = g_str_equal(contents, "varied");
        if (!argument->varied && !g_str_equal(contents, "unset")) {
            gsc_array_unref(parse_numbers(self, "Contents", contents));
            argument->numbers = g_steal_pointer(&contents);
        }
        if (argument->varied && has(self, "Range"))
            read_range(self, argument);
    }
    refuse_other_keys(self);
}

gboolean gsc_exercise_read(GscExercise *exercise, const char *text, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) cause = NULL;
    if (!g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, &cause))
        return gsc_fail(error, GSC_ERROR_INPUT, "%s", cause->message);
    Reader self = {exercise, file};
    read_exercise(&self);
    read_run(&self);
    g_auto(GStrv) sections = g_key_file_get_groups(file, NULL);
    for (char **section = sections; *section; section++) {
        self.section = *section;
        if (g_str_has_prefix(*section, ARGUMENT_PREFIX))
            read_argument(&self, *section + strlen(ARGUMENT_PREFIX));
        else
            choose(&self, "", *section,
                   (const char *const[]){"Exercise", "Run", ARGUMENT_PREFIX "NAME", NULL});
    }
    if (!self.error)
        return TRUE;
    g_propagate_error(error, self.error);
    return FALSE;
}
