/* Each formula is tried as it is read, so that a slip is reported with its line. What depends on
 * the parameters' values is left to building. */
#include "formats/gsc-plan-keys.h"

#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "model/gsc-contents.h"

#include <glib/gi18n.h>

typedef struct {
    GscPlan *plan;
    GscKeyFile *file;
    GPtrArray *names; /* GscScope: the links of `scope` */
    const GscScope *scope;
} Reader;

static void define(Reader *self, const char *name)
{
    GscScope *link = g_memdup2(&(GscScope){name, 1, self->scope}, sizeof *link);
    g_ptr_array_add(self->names, link);
    self->scope = link;
}

/* Returns a copy of `text`, which may be NULL. */
static char *try_formula(Reader *self, GscSection *section, const char *key, const char *text)
{
    g_autoptr(GError) cause = NULL;
    if (text)
        gsc_formula_evaluate(text, self->scope, &(double){0}, &cause);
    gsc_section_check(section, key, &cause);
    return g_strdup(text);
}

static char *take_formula(Reader *self, GscSection *section, const char *key, gboolean required)
{
    return try_formula(self, section, key,
                       required ? gsc_section_take(section, key, NULL)
                                : gsc_section_get(section, key));
}

static char *try_range(Reader *self, GscSection *section, const char *key, const char *text)
{
    g_autoptr(GError) cause = NULL;
    g_auto(GStrv) parts = text ? gsc_formula_split_range(text, &cause) : NULL;
    gsc_section_check(section, key, &cause);
    for (char **part = parts; part && *part; part++)
        g_free(try_formula(self, section, key, *part));
    return g_strdup(text);
}

static void try_values(Reader *self, GscSection *section, const char *key, const char *text)
{
    g_autoptr(GscExperiment) shape = gsc_experiment_new(NULL, NULL);
    for (guint i = 0; i < self->plan->buffers->len; i++)
        gsc_experiment_add_buffer(shape, gsc_plan_get_buffer(self->plan, i)->name, GSC_TYPE_INT, 1,
                                  gsc_fill_unset());
    g_autoptr(GError) cause = NULL;
    if (text)
        gsc_formula_check(text, self->scope, shape->buffers, &cause);
    gsc_section_check(section, key, &cause);
}

static GscSection *follow(Reader *self, GscSection *from, const char *key, const char *kind,
                          const char *name)
{
    GscSection *section = gsc_key_file_find(self->file, kind, name);
    g_autofree char *shown = gsc_text_excerpt(name);
    if (!section)
        gsc_section_fail(from, key, _("There is no section [%s %s]."), kind, shown);
    return section;
}

char *gsc_section_take_range(GscSection *section)
{
    const char *text = gsc_section_get(section, "Range");
    if (!text)
        return NULL;
    g_autoptr(GscArray) numbers = gsc_numbers_parse(text, GSC_TYPE_DOUBLE, NULL);
    g_auto(GStrv) formulas = gsc_formula_split(text);
    if (numbers ? numbers->length != 2 || !(gsc_array_get(numbers, 0) <= gsc_array_get(numbers, 1))
                : g_strv_length(formulas) != 2)
        gsc_section_fail(section, "Range", _("This must be two numbers, the lower one first."));
    return numbers ? g_strdelimit(gsc_numbers_format(numbers, 0, numbers->length), " ", ',')
                   : g_strdup(text);
}

double gsc_section_take_tolerance(GscSection *section, double otherwise)
{
    const char *text = gsc_section_get(section, "Tolerance");
    double tolerance = otherwise;
    if (text &&
        !(gsc_formula_evaluate(text, NULL, &tolerance, NULL) && tolerance >= 0 && tolerance < 1))
        gsc_section_fail(section, "Tolerance",
                         _("This must be a number from 0 to below 1, such as 0.001."));
    return tolerance;
}

static void read_contents(Reader *self, GscSection *section, GscPlanBuffer *buffer)
{
    const char *text = gsc_section_take(section, "Contents", "unset");
    g_autoptr(GError) cause = NULL;
    if (g_str_equal(text, "varied")) {
        buffer->varied = TRUE;
        buffer->range = gsc_section_take_range(section);
        g_free(try_range(self, section, "Range", buffer->range));
    } else {
        gsc_contents_parse(buffer, text, &cause);
        gsc_section_check(section, "Contents", &cause);
        try_values(self, section, "Contents", buffer->contents);
    }
}

static int use_buffer(Reader *self, GscSection *from, const char *key, const char *name)
{
    int known = gsc_plan_find_buffer(self->plan, name);
    GscSection *section = known == GSC_NO_BUFFER ? follow(self, from, key, "Buffer", name) : NULL;
    if (!section)
        return known;
    const char *types[GSC_N_TYPES + 1] = {0};
    for (GscType type = 0; type < GSC_N_TYPES; type++)
        types[type] = gsc_type_get_name(type);
    guint index =
        gsc_plan_add_buffer(self->plan, name, gsc_section_take_choice(section, "Type", NULL, types),
                            0, gsc_fill_unset());
    GscPlanBuffer *buffer = gsc_plan_get_buffer(self->plan, index);
    g_free(buffer->length);
    buffer->length = take_formula(self, section, "Length", TRUE);
    buffer->access = gsc_section_take_choice(section, "Access", "read-write", gsc_access_names);
    read_contents(self, section, buffer);
    return (int)index;
}

/* The parts of `text` by the pattern's groups, of which there are four at most; or NULL. */
static GStrv match(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) info = NULL;
    if (!g_regex_match(regex, text, 0, &info))
        return NULL;
    GStrv parts = g_new0(char *, 5);
    for (int i = 0; i < 4; i++) {
        parts[i] = g_match_info_fetch(info, i + 1);
        parts[i] = parts[i] ? parts[i] : g_strdup("");
    }
    return parts;
}

/* A scalar is named by its formula, so that Repeat can point at it. */
static void read_arg(Reader *self, GscSection *section, GscPlanLaunch *launch, const char *text)
{
    g_auto(GStrv) local = match("^local\\s+(\\w+)\\s*\\[(.+)\\]$", text);
    g_auto(GStrv) scalar = match("^(\\w+)\\s+(.+)$", text);
    GscPlanArg *arg = gsc_plan_launch_add_arg(launch, NULL, GSC_ARG_NULL);
    GscType type = GSC_TYPE_INT;
    if (local && gsc_type_from_name(local[0], &type)) {
        g_autofree char *count = try_formula(self, section, "Arguments", local[1]);
        arg->kind = GSC_ARG_LOCAL;
        arg->formula = g_strdup_printf("%zu * (%s)", gsc_type_get_size(type), count);
    } else if (scalar && gsc_type_from_name(scalar[0], &type)) {
        arg->kind = GSC_ARG_VALUE;
        arg->value = gsc_array_new(type, 1);
        arg->formula = try_formula(self, section, "Arguments", scalar[1]);
    } else if (scalar) {
        g_autofree char *shown = gsc_text_excerpt(text);
        gsc_section_fail(section, "Arguments",
                         _("“%s” must be a buffer’s name, or look like “uint n” or “local "
                           "float[64]”."),
                         shown);
    } else if (!g_str_equal(text, "null")) {
        int buffer = use_buffer(self, section, "Arguments", text);
        arg->kind = buffer == GSC_NO_BUFFER ? GSC_ARG_NULL : GSC_ARG_BUFFER;
        arg->buffer = (guint)MAX(buffer, 0);
    }
}

static int find_arg(const Reader *self, const GscPlanLaunch *launch, const char *text)
{
    for (guint i = 0; i < launch->args->len; i++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, i);
        if (arg->kind == GSC_ARG_BUFFER ? (int)arg->buffer == gsc_plan_find_buffer(self->plan, text)
                                        : g_strcmp0(arg->formula, text) == 0)
            return (int)i;
    }
    return GSC_NO_ARG;
}

static void read_repeat(Reader *self, GscSection *section, GscPlanLaunch *launch)
{
    g_auto(GStrv) names = gsc_section_take_list(section, "Repeat", "");
    int *places[] = {&launch->repeat.from, &launch->repeat.to, &launch->repeat.count};
    guint count = g_strv_length(names);
    launch->repeat.enabled = count > 0;
    for (guint k = 0; k < count; k++) {
        if (count < 2 || count > 3 || (*places[k] = find_arg(self, launch, names[k])) == GSC_NO_ARG)
            gsc_section_fail(section, "Repeat",
                             _("This must name arguments: from, to, and perhaps the count."));
    }
    if (launch->repeat.enabled) {
        launch->takes = take_formula(self, section, "Takes", FALSE);
        launch->repeat.fresh = gsc_section_take_flag(section, "Fresh");
    }
}

static void read_partials(Reader *self, GscSection *section, GscPlanLaunch *launch)
{
    const char *text = gsc_section_get(section, "Partials");
    g_auto(GStrv) parts = text ? match("^(\\w+)\\s*\\[(.+)\\]$", text) : NULL;
    if (parts) {
        launch->partials = use_buffer(self, section, "Partials", parts[0]);
        launch->n_partials = try_formula(self, section, "Partials", parts[1]);
    } else if (text) {
        gsc_section_fail(section, "Partials", _("This must look like “%s”."), "buffer[count]");
    }
}

static void use_loop(Reader *self, GscSection *from, const char *counter)
{
    GscSection *section = follow(self, from, "Loop", "Loop", counter);
    if (!section || gsc_plan_find_loop(self->plan, counter))
        return;
    g_autofree char *count = take_formula(self, section, "Count", TRUE);
    define(self, gsc_plan_add_loop(self->plan, counter, count)->counter);
}

/* After the launches, so that buffers come in the order in which they are passed. */
static void read_swap(Reader *self, GscPlanLoop *loop)
{
    GscSection *section = gsc_key_file_find(self->file, "Loop", loop->counter);
    g_auto(GStrv) names = gsc_section_take_list(section, "Swap", "");
    if (*names && g_strv_length(names) != 2)
        gsc_section_fail(section, "Swap", _("This must name two buffers."));
    for (guint k = 0; k < 2 && names[k]; k++)
        loop->swap[k] = use_buffer(self, section, "Swap", names[k]);
}

static void read_launch(Reader *self, GscSection *section)
{
    GscPlanLaunch *launch = gsc_plan_add_launch(
        self->plan, gsc_section_take(section, "Kernel", gsc_section_get_name(section)));
    launch->loops = gsc_section_take_list(section, "Loop", "");
    for (char **counter = launch->loops; *counter; counter++)
        use_loop(self, section, *counter);
    g_free(launch->global);
    g_free(launch->local);
    launch->global = try_range(self, section, "Global", gsc_section_take(section, "Global", NULL));
    launch->local = try_range(self, section, "Local", gsc_section_get(section, "Local"));
    g_auto(GStrv) args = gsc_section_take_list(section, "Arguments", "");
    for (char **arg = args; *arg; arg++)
        read_arg(self, section, launch, *arg);
    launch->width = take_formula(self, section, "Width", FALSE);
    read_repeat(self, section, launch);
    read_partials(self, section, launch);
}

static void read_result(Reader *self, GscSection *run, const char *text)
{
    g_auto(GStrv) parts = match("^(?:(\\w+)\\s*=\\s*)?(\\w+)\\s*(?:\\[([^:]+):(.+)\\])?$", text);
    if (!parts)
        gsc_section_fail(run, "Results", _("This must look like “%s”."),
                         "buffer, name=buffer[offset:length]");
    int buffer = parts ? use_buffer(self, run, "Results", parts[1]) : GSC_NO_BUFFER;
    if (buffer == GSC_NO_BUFFER)
        return;
    GscPlanOutput *output = gsc_plan_add_output(self->plan, (guint)buffer);
    if (*parts[0])
        gsc_plan_set_text(&output->name, parts[0]);
    if (*parts[2]) {
        output->offset = try_formula(self, run, "Results", parts[2]);
        output->length = try_formula(self, run, "Results", parts[3]);
    }
    self->plan->only_listed = TRUE;
}

static void read_outputs(Reader *self, GscSection *run)
{
    g_auto(GStrv) results = gsc_section_take_list(run, "Results", "");
    for (char **text = results; *text; text++)
        read_result(self, run, *text);
    g_auto(GStrv) equations = gsc_section_take_list(run, "Expect", "");
    g_autoptr(GError) cause = NULL;
    for (char **text = equations; *text && !cause; text++)
        gsc_plan_expect(self->plan, *text, &cause);
    gsc_section_check(run, "Expect", &cause);

    self->plan->tolerance = gsc_section_take_tolerance(run, self->plan->tolerance);
    for (guint i = 0; i < self->plan->outputs->len; i++)
        try_values(self, run, "Expect", gsc_plan_get_output(self->plan, i)->formula);
}

static void read_formulas(Reader *self)
{
    for (guint i = 0; i < self->plan->parameters->len; i++)
        define(self, ((GscPlanParameter *)g_ptr_array_index(self->plan->parameters, i))->name);
    GscSection *section = gsc_key_file_find(self->file, "Formulas", NULL);
    g_auto(GStrv) names = section ? gsc_section_list_keys(section) : NULL;
    for (char **name = names; name && *name; name++) {
        g_autofree char *formula = take_formula(self, section, *name, TRUE);
        if (gsc_plan_find_parameter(self->plan, *name))
            gsc_section_fail(section, *name, _("The name “%s” is used twice."), *name);
        gsc_plan_set_parameter(self->plan, *name, formula);
        define(self, gsc_plan_find_parameter(self->plan, *name)->name);
    }
}

void gsc_plan_read_keys(GscPlan *plan, GscSection *run)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    Reader self = {plan, gsc_section_get_file(run), names};
    read_formulas(&self);
    gsc_plan_set_text(&plan->program->options, gsc_section_take(run, "Options", ""));
    g_auto(GStrv) launches = gsc_section_take_list(run, "Launches", NULL);
    for (char **name = launches; *name; name++) {
        GscSection *section = follow(&self, run, "Launches", "Launch", *name);
        if (section)
            read_launch(&self, section);
    }
    for (guint i = 0; i < plan->loops->len; i++)
        read_swap(&self, g_ptr_array_index(plan->loops, i));
    read_outputs(&self, run);
}
