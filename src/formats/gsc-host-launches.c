/* An experiment is a flat list of launches. A stretch of it that repeats a few kernels in turn
 * becomes a loop, in which each size and argument is a formula of the step, or else a table. */
#include "formats/gsc-host-launches.h"

#include <math.h>

#define MAX_PERIOD 6

typedef struct {
    const GscExperiment *experiment;
    guint first, period, turns;
    GString *tables, *body;
    guint depth;
    GHashTable *n_tables; /* by name */
} Loop;

/* Text for one size or argument of a launch. */
typedef char *(*WriteFunc)(const GscExperiment *experiment, const GscLaunch *launch, guint index);

static char *make_identifier(const char *name, const char *suffix)
{
    return g_strcanon(g_strconcat(g_ascii_isalpha(*name) ? "" : "the", name, suffix, NULL),
                      G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

char *gsc_host_name_buffer(const GscExperiment *experiment, guint buffer)
{
    g_autofree char *name =
        make_identifier(gsc_experiment_get_buffer(experiment, buffer)->name, "_buffer");
    for (guint i = 0; i < buffer; i++) {
        g_autofree char *other =
            make_identifier(gsc_experiment_get_buffer(experiment, i)->name, "_buffer");
        if (g_str_equal(name, other))
            return g_strdup_printf("%s%u", name, buffer + 1);
    }
    return g_steal_pointer(&name);
}

char *gsc_host_name_kernel(const char *kernel)
{
    return make_identifier(kernel, "_kernel");
}

char *gsc_host_write_value(const GscArray *values, gsize index)
{
    double value = gsc_array_get(values, index);
    GscNumberText number = gsc_array_format(values, index);
    if (!isfinite(value))
        return g_strdup(isnan(value) ? "NAN" : value > 0 ? "INFINITY" : "-INFINITY");
    if (gsc_type_is_float(values->type))
        return g_strconcat(number.text, strpbrk(number.text, ".e") ? "" : ".0",
                           values->type == GSC_TYPE_FLOAT ? "f" : "", NULL);
    if (values->type == GSC_TYPE_LONG && gsc_array_get_bits(values, index) == (guint64)1 << 63)
        return g_strdup("CL_LONG_MIN");
    return g_strconcat(number.text, values->type == GSC_TYPE_ULONG && value >= 0x1p62 ? "u" : "",
                       NULL);
}

static const GscArg *get_arg(const GscLaunch *launch, guint index)
{
    return &g_array_index(launch->args, GscArg, index);
}

static char *write_argument(const GscExperiment *experiment, const GscLaunch *launch, guint index)
{
    const GscArg *arg = get_arg(launch, index);
    if (arg->kind == GSC_ARG_LOCAL)
        return g_strdup_printf("%zu", arg->local_bytes);
    if (arg->kind == GSC_ARG_BUFFER) {
        g_autofree char *name = gsc_host_name_buffer(experiment, arg->buffer);
        return arg->size ? g_strdup_printf("part_of(%s, %zu, %zu)", name, arg->origin, arg->size)
                         : g_steal_pointer(&name);
    }
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < arg->value->length; i++) {
        g_autofree char *value = gsc_host_write_value(arg->value, i);
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", value);
    }
    return g_string_free(text, FALSE);
}

/* The offsets, the range and the group, three dimensions each. */
static char *write_size(const GscExperiment *experiment, const GscLaunch *launch, guint index)
{
    const gsize *sizes[] = {launch->offset, launch->global, launch->local};
    return g_strdup_printf("%zu", sizes[index / 3][index % 3]);
}

static gboolean are_alike(const GscLaunch *a, const GscLaunch *b)
{
    if (!g_str_equal(a->kernel, b->kernel) || a->dims != b->dims || a->args->len != b->args->len ||
        !a->local[0] != !b->local[0])
        return FALSE;
    for (guint i = 0; i < a->args->len; i++) {
        const GscArg *x = get_arg(a, i), *y = get_arg(b, i);
        if (x->kind != y->kind)
            return FALSE;
        if (x->kind == GSC_ARG_VALUE &&
            (x->value->type != y->value->type || x->value->length != y->value->length ||
             (x->value->length > 1 &&
              memcmp(x->value->data, y->value->data, gsc_array_get_size(x->value)) != 0)))
            return FALSE;
    }
    return TRUE;
}

static void choose_period(Loop *self)
{
    const GscExperiment *experiment = self->experiment;
    self->period = self->turns = 1;
    for (guint period = 1; period <= MAX_PERIOD; period++) {
        guint end = self->first + period;
        while (end < experiment->launches->len &&
               are_alike(gsc_experiment_get_launch(experiment, end - period),
                         gsc_experiment_get_launch(experiment, end)))
            end++;
        guint turns = (end - self->first) / period;
        if (turns > 1 && turns * period > self->turns * self->period) {
            self->period = period;
            self->turns = turns;
        }
    }
}

/* NULL unless the texts are whole numbers that count, double or halve. */
static char *find_formula(const char *const *texts, guint count)
{
    gint64 start = 0, previous = 0, stride = 0;
    gboolean counts = TRUE, doubles = TRUE, halves = TRUE;
    for (guint i = 0; i < count; i++) {
        gint64 value;
        if (!g_ascii_string_to_signed(texts[i], 10, -G_MAXINT32 / 2, G_MAXINT32 / 2, &value, NULL))
            return NULL;
        start = i == 0 ? value : start;
        stride = i == 1 ? value - start : stride;
        counts &= i == 0 || value == previous + stride;
        doubles &= i == 0 || (value == previous * 2 && value > 0);
        halves &= i == 0 || (value == previous / 2 && value > 0);
        previous = value;
    }
    if ((doubles || halves) && (count > 2 || !counts || ABS(stride) > 1))
        return g_strdup_printf("%d %s step", (int)start, doubles ? "<<" : ">>");
    if (!counts || (count == 2 && ABS(stride) > 1))
        return NULL;
    g_autofree char *term =
        ABS(stride) == 1 ? g_strdup("step") : g_strdup_printf("%d * step", (int)ABS(stride));
    return start == 0 && stride > 0
               ? g_steal_pointer(&term)
               : g_strdup_printf("%d %c %s", (int)start, stride > 0 ? '+' : '-', term);
}

static gboolean repeats_after(const char *const *texts, guint count, guint period)
{
    for (guint i = period; i < count; i++) {
        if (!g_str_equal(texts[i], texts[i - period]))
            return FALSE;
    }
    return count > period || period == 1;
}

/* An expression that gives, in each step, what `write` says of that step's launch. */
static char *write_varying(Loop *self, guint place, WriteFunc write, guint index, const char *type,
                           const char *table)
{
    g_auto(GStrv) owned = g_new0(char *, self->turns + 1);
    const char *const *texts = (const char *const *)owned;
    for (guint turn = 0; turn < self->turns; turn++)
        owned[turn] = write(
            self->experiment,
            gsc_experiment_get_launch(self->experiment, self->first + turn * self->period + place),
            index);
    if (repeats_after(texts, self->turns, 1))
        return g_strdup(texts[0]);
    if (repeats_after(texts, self->turns, 2))
        return g_strdup_printf("step %% 2 ? %s : %s", texts[1], texts[0]);
    char *formula = find_formula(texts, self->turns);
    if (formula)
        return formula;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->n_tables, table)) + 1;
    g_autofree char *name = number > 1 ? g_strdup_printf("%s_%u", table, number) : g_strdup(table);
    g_hash_table_insert(self->n_tables, g_strdup(table), GUINT_TO_POINTER(number));
    g_string_append_printf(self->tables, "%*s%s %s[] = {", (int)self->depth * 4, "", type, name);
    for (guint turn = 0; turn < self->turns; turn++)
        g_string_append_printf(
            self->tables, "%s%s%*s%s", turn > 0 ? "," : "", turn > 0 && turn % 12 == 0 ? "\n" : "",
            turn > 0 && turn % 12 == 0 ? (int)self->depth * 4 + 4 : turn > 0, "", texts[turn]);
    g_string_append(self->tables, "};\n");
    return g_strdup_printf("%s[step]", name);
}

static char *write_setting(Loop *self, guint place, guint index)
{
    const GscArg *arg =
        get_arg(gsc_experiment_get_launch(self->experiment, self->first + place), index);
    if (arg->kind == GSC_ARG_NULL)
        return g_strdup("sizeof(cl_mem), NULL");
    g_autofree char *type =
        g_strconcat(arg->kind == GSC_ARG_LOCAL ? "size_t" : "cl_",
                    arg->kind == GSC_ARG_BUFFER  ? "mem"
                    : arg->kind == GSC_ARG_VALUE ? gsc_type_get_name(arg->value->type)
                                                 : "",
                    NULL);
    g_autofree char *table = g_strdup_printf("arg%u", index);
    g_autofree char *value = write_varying(self, place, write_argument, index, type, table);
    if (arg->kind == GSC_ARG_LOCAL)
        return g_strdup_printf("%s, NULL", value);
    if (arg->kind == GSC_ARG_VALUE && arg->value->length > 1)
        return g_strdup_printf("%zu * sizeof(%s), (%s[]){%s}", arg->value->length, type, type,
                               value);
    return arg->kind == GSC_ARG_BUFFER && !strpbrk(value, "?(")
               ? g_strdup_printf("sizeof(cl_mem), &%s", value)
               : g_strdup_printf("sizeof(%s), &(%s){%s}", type, type, value);
}

static char *write_sizes(Loop *self, guint place, guint which)
{
    static const char *const tables[] = {"offsets", "ranges", "group_sizes"};
    guint dims = gsc_experiment_get_launch(self->experiment, self->first + place)->dims;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint d = 0; d < dims; d++) {
        g_autofree char *size =
            write_varying(self, place, write_size, which * 3 + d, "size_t", tables[which]);
        g_string_append_printf(text, "%s%s", d > 0 ? ", " : "", size);
    }
    return strspn(text->str, "0, ") == text->len ||
                   (which == 2 && g_str_has_prefix(text->str, "0,"))
               ? g_strdup("NULL")
               : g_strdup_printf("(size_t[]){%s}", text->str);
}

static void append_launch(Loop *self, guint place)
{
    const GscLaunch *launch = gsc_experiment_get_launch(self->experiment, self->first + place);
    g_autofree char *kernel = gsc_host_name_kernel(launch->kernel);
    int indent = (int)(self->depth + (self->turns > 1)) * 4;
    for (guint i = 0; i < launch->args->len; i++) {
        g_autofree char *setting = write_setting(self, place, i);
        g_string_append_printf(self->body, "%*sCHECK(clSetKernelArg(%s, %u, %s));\n", indent, "",
                               kernel, i, setting);
    }
    g_autofree char *offset = write_sizes(self, place, 0);
    g_autofree char *global = write_sizes(self, place, 1);
    g_autofree char *local = write_sizes(self, place, 2);
    g_string_append_printf(self->body,
                           "%*sCHECK(clEnqueueNDRangeKernel(queue, %s, %u, %s,\n"
                           "%*s%s, %s, 0, NULL, NULL));\n",
                           indent, "", kernel, launch->dims, offset, indent + 4, "", global, local);
}

char *gsc_host_launches_write(const GscExperiment *experiment, guint depth)
{
    GString *text = g_string_new(NULL);
    int indent = (int)depth * 4;
    g_autoptr(GHashTable) n_tables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (experiment->launches->len > 1)
        g_string_append_printf(
            text, "%*s/* The queue is in order: each launch starts after the last has ended. */\n",
            indent, "");
    for (guint first = 0; first < experiment->launches->len;) {
        g_autoptr(GString) body = g_string_new(NULL);
        Loop loop = {experiment,   first,          .tables = text,
                     .body = body, .depth = depth, .n_tables = n_tables};
        choose_period(&loop);
        g_string_append(text, first > 0 ? "\n" : "");
        for (guint place = 0; place < loop.period; place++) {
            g_string_append(body, place > 0 ? "\n" : "");
            append_launch(&loop, place);
        }
        if (loop.turns > 1)
            g_string_append_printf(text, "%*sfor (int step = 0; step < %u; step++) {\n%s%*s}\n",
                                   indent, "", loop.turns, body->str, indent, "");
        else
            g_string_append(text, body->str);
        first += loop.period * loop.turns;
    }
    return g_string_free(text, FALSE);
}
