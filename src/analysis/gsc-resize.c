/* n is the scalar that counts the values, if there is one, and else the width of the range. A plan
 * with a parameter n says for itself what follows from it. For any other, the launch is run at
 * twice the size and in other groups, and a buffer follows n or the groups if the stretch that is
 * touched does. Such a rule is only a start: each case is run once, and gets the room it asks for.
 */
#include "analysis/gsc-resize.h"

#include "analysis/gsc-open.h"
#include "base/gsc-error.h"
#include "engine/gsc-engine.h"
#include "model/gsc-arguments.h"
#include "model/gsc-limits.h"
#include "model/gsc-plan-build.h"
#include "model/gsc-source.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_GROUP 256
#define MAX_ROOMY ((gsize)1 << 20)
#define MAX_ROUNDS 4
#define WILD_VALUE (-1000003)

/* length = factor * unit^degree + extra */
typedef struct {
    enum {
        UNIT_N,
        UNIT_ITEMS,
        UNIT_GROUPS
    } unit;
    guint degree;
    double factor, extra;
} Rule;

struct GscResizer {
    GscPlan *plan;
    GscFreedom freedom;
    const char *group_parameter; /* of a plan with a parameter n; or NULL */
    gboolean has_parameter;
    guint dims;
    gsize global[3], local[3];
    gsize per_item; /* values for each item; 0 if the range does not follow n */
    Rule rules[GSC_MAX_BUFFERS];
    gboolean overrun[GSC_MAX_BUFFERS]; /* by the plan as it stands */

    double timeout;
    GPtrArray *notes;
    GCancellable *cancellable;
};

void gsc_resizer_free(GscResizer *self)
{
    gsc_plan_free(self->plan);
    g_free(self);
}

GscFreedom gsc_resizer_get_freedom(const GscResizer *self)
{
    return self->freedom;
}

/* The value of an integer argument, or 0. */
static gsize get_count(const GscPlan *plan, const GscPlanArg *arg)
{
    if (arg->kind != GSC_ARG_VALUE || arg->value->length != 1 ||
        gsc_type_is_float(arg->value->type))
        return 0;
    return arg->formula ? gsc_plan_get_size(plan, arg->formula)
                        : (gsize)CLAMP(gsc_array_get(arg->value, 0), 0, 0x1p53);
}

static gsize count_groups(const GscResizer *self, GscCase at)
{
    return self->per_item > 0 ? gsc_divide_up(gsc_divide_up(at.n, self->per_item), at.group)
                              : gsc_divide_up(self->global[0], self->local[0]);
}

static double measure(const GscResizer *self, const Rule *rule, GscCase at)
{
    gsize groups = count_groups(self, at);
    gsize unit = rule->unit == UNIT_N        ? at.n
                 : rule->unit == UNIT_GROUPS ? groups
                                             : groups * at.group;
    return pow((double)unit, rule->degree);
}

static void resize_args(const GscResizer *self, GscPlanLaunch *launch, GscCase at)
{
    GscCase own = self->freedom.own;
    for (guint a = 0; a < launch->args->len; a++) {
        GscPlanArg *arg = gsc_plan_launch_get_arg(launch, a);
        gsize count = get_count(self->plan, arg);
        gsize bytes = arg->kind == GSC_ARG_LOCAL ? gsc_plan_get_size(self->plan, arg->formula) : 0;
        if (count == own.n)
            gsc_plan_set_number(&arg->formula, (double)at.n);
        else if (count == count_groups(self, own) && arg->name &&
                 g_regex_match_simple("groups|blocks|parts", arg->name, G_REGEX_CASELESS, 0))
            gsc_plan_set_number(&arg->formula, (double)count_groups(self, at));
        else if (bytes > 0 && !arg->per_item)
            gsc_plan_set_number(&arg->formula,
                                (double)MAX(bytes, gsc_divide_up(bytes, own.group) * at.group));
        else if (bytes > 0 && arg->guessed) /* a halo is as wide in a smaller group */
            gsc_plan_set_number(&arg->formula,
                                (double)(bytes * gsc_divide_up(own.group, at.group)));
    }
}

static void resize_launches(const GscResizer *self, GscPlan *plan, GscCase at)
{
    gsize global[3], local[3];
    for (guint d = 0; d < 3; d++) {
        local[d] = d == 0 ? at.group : self->local[d];
        global[d] = d == 0                   ? count_groups(self, at) * at.group
                    : d < self->freedom.dims ? gsc_divide_up(at.n, local[d]) * local[d]
                                             : self->global[d];
    }
    for (guint l = 0; l < plan->launches->len; l++) {
        gsc_plan_launch_set_range(gsc_plan_get_launch(plan, l), self->dims, global, local);
        resize_args(self, gsc_plan_get_launch(plan, l), at);
    }
}

static void set_length(GscPlanBuffer *buffer, double length)
{
    gsc_plan_set_number(&buffer->length, MAX(ceil(length), 1));
    buffer->guessed_length = FALSE;
}

/* Given values are cut short, or repeat. */
static void cut_values(GscPlan *plan)
{
    for (guint i = 0; i < plan->buffers->len; i++) {
        GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, i);
        gsize length = gsc_plan_get_size(plan, buffer->length);
        GscArray *all = buffer->fill.values;
        if (all && length > 0 && all->length > length) {
            buffer->fill.values = gsc_array_new_copy(all->type, all->data, length);
            gsc_array_unref(all);
        }
    }
}

/* Typed values are right for one case only. Returns whether there were any. */
static gboolean drop_typed_values(GscPlan *plan)
{
    gboolean found = FALSE;
    for (guint i = 0; i < plan->outputs->len; i++) {
        GscPlanOutput *output = gsc_plan_get_output(plan, i);
        if (!output->values)
            continue;
        found = TRUE;
        g_clear_pointer(&output->values, gsc_array_unref);
        g_clear_pointer(&output->offset, g_free);
        g_clear_pointer(&output->length, g_free);
    }
    return found;
}

/* Guessed anew, it would be another case. */
static void state_all(GscPlan *plan)
{
    for (guint i = 0; i < plan->buffers->len; i++) {
        GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, i);
        buffer->guessed_length = buffer->guessed_contents = FALSE;
    }
    for (guint i = 0; i < plan->launches->len; i++) {
        GscPlanLaunch *launch = gsc_plan_get_launch(plan, i);
        launch->guessed_global = launch->guessed_local = FALSE;
        for (guint a = 0; a < launch->args->len; a++)
            gsc_plan_launch_get_arg(launch, a)->guessed = FALSE;
    }
}

static gboolean is_resized(const GscResizer *self, GscCase at)
{
    return at.n != self->freedom.own.n || at.group != self->freedom.own.group;
}

/* Each of `lengths` that is not 0 overrides a rule. */
static GscPlan *draft(const GscResizer *self, GscCase at, const gsize *lengths)
{
    g_autoptr(GscPlan) plan = gsc_plan_copy(self->plan);
    gboolean resized = is_resized(self, at);
    if (resized && self->has_parameter) {
        gsc_plan_set_parameter_number(plan, "n", (double)at.n);
        if (self->group_parameter)
            gsc_plan_set_parameter_number(plan, self->group_parameter, (double)at.group);
    } else if (resized) {
        resize_launches(self, plan, at);
        for (guint i = 0; i < plan->buffers->len; i++) {
            const Rule *rule = &self->rules[i];
            set_length(gsc_plan_get_buffer(plan, i),
                       rule->factor * measure(self, rule, at) + rule->extra);
        }
    }
    for (guint i = 0; i < plan->buffers->len; i++) {
        if (lengths[i] > 0)
            set_length(gsc_plan_get_buffer(plan, i), (double)lengths[i]);
    }
    if (resized || at.pattern != GSC_PATTERN_GIVEN)
        drop_typed_values(plan);
    cut_values(plan);
    state_all(plan);
    return gsc_case_fill(at, plan, NULL) ? g_steal_pointer(&plan) : NULL;
}

static GscTrace *run(const GscResizer *self, const GscPlan *plan, GError **error)
{
    g_autoptr(GscExperiment) experiment = gsc_plan_build_launches(plan, error);
    if (!experiment)
        return NULL;
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.schedule.kind = GSC_SCHEDULE_IN_ORDER;
    request.check = GSC_CHECK_SCHEDULE;
    request.timeout = self->timeout;
    return gsc_engine_run(&request, NULL, self->cancellable, error);
}

static gboolean has_finding(const GscTrace *trace, GscFindingKind kind)
{
    for (guint i = 0; i < trace->findings->len; i++) {
        if (((GscFinding *)g_ptr_array_index(trace->findings, i))->kind == kind)
            return TRUE;
    }
    return FALSE;
}

static GscExtent get_extent(const GscTrace *trace, guint buffer)
{
    return trace && trace->extents && buffer < trace->extents->len
               ? g_array_index(trace->extents, GscExtent, buffer)
               : (GscExtent){0};
}

/* The length that the run asked for, if that is more than the buffer has; else 0. */
static gsize find_overrun(const GscPlan *plan, const GscTrace *trace, guint index)
{
    const GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, index);
    gsize reach =
        gsc_divide_up(MAX(get_extent(trace, index).high, 0), gsc_type_get_size(buffer->type));
    return reach > gsc_plan_get_size(plan, buffer->length) ? reach : 0;
}

GscCase gsc_resizer_fill_groups(const GscResizer *self, GscCase at)
{
    gsize step = at.group * (self->has_parameter ? 1 : self->per_item);
    if (step == 0 || !self->freedom.sizes)
        return at;
    at.n = gsc_divide_up(at.n, step) * step;
    while (self->freedom.dims > 1 && self->local[1] > 0 && at.n % self->local[1] != 0)
        at.n += step;
    return at;
}

/* Whether the count is the buffer's length, but for a factor: so it is in the plan, and full groups
 * bear it out. An item that goes past such a buffer has failed to test the count. */
static gboolean is_counted(const GscResizer *self, GscCase at, guint index)
{
    const Rule *rule = &self->rules[index];
    GscCase full = gsc_resizer_fill_groups(self, at);
    if (rule->unit != UNIT_N || rule->degree == 0 || rule->extra != 0 || full.n == at.n)
        return FALSE;
    g_autoptr(GscPlan) plan = draft(self, full, (gsize[GSC_MAX_BUFFERS]){0});
    g_autoptr(GscTrace) trace = plan ? run(self, plan, NULL) : NULL;
    return trace && find_overrun(plan, trace, index) == 0;
}

/* Raises the lengths that are not the user's own to what a run asks for. Returns whether any rose.
 */
static gboolean make_room(const GscResizer *self, const GscPlan *plan, GscCase at, gsize *lengths)
{
    g_autoptr(GscTrace) trace = run(self, plan, NULL);
    gboolean derived = is_resized(self, at) && !self->has_parameter, grown = FALSE;
    for (guint i = 0; i < plan->buffers->len; i++) {
        gsize reach = find_overrun(plan, trace, i);
        if (reach == 0 || reach > MAX_ROOMY || self->overrun[i] ||
            !(derived || gsc_plan_get_buffer(self->plan, i)->guessed_length) ||
            (derived && is_counted(self, at, i)))
            continue;
        lengths[i] = reach;
        grown = TRUE;
    }
    return grown;
}

GscPlan *gsc_resizer_make_plan(const GscResizer *self, GscCase at)
{
    gsize lengths[GSC_MAX_BUFFERS] = {0};
    GscPlan *plan = draft(self, at, lengths);
    /* What is read from the new room may lead further. */
    for (guint i = 0; plan && i < MAX_ROUNDS && make_room(self, plan, at, lengths); i++) {
        gsc_plan_free(plan);
        plan = draft(self, at, lengths);
    }
    return plan;
}

/* Learning */

/* A buffer that is written and starts as one value is a total or a flag, and no input. */
static gboolean is_input(const GscBuffer *buffer, GscExtent extent)
{
    if (buffer->fill.kind == GSC_FILL_UNSET || !extent.read)
        return FALSE;
    g_autoptr(GscArray) front =
        gsc_fill_to_array(&buffer->fill, buffer->type, MIN(buffer->length, MAX_ROOMY));
    for (gsize i = 1; i < front->length; i++) {
        if (gsc_array_get(front, i) != gsc_array_get(front, 0))
            return TRUE;
    }
    return !extent.written && buffer->length > 1;
}

/* Takes over `fill`. */
static gboolean strays_with(const GscResizer *self, guint index, GscFill fill, const GscTrace *base)
{
    g_autoptr(GscPlan) plan = gsc_plan_copy(self->plan);
    gsc_plan_buffer_set_fill(gsc_plan_get_buffer(plan, index), fill);
    g_autoptr(GscTrace) trace = run(self, plan, NULL);
    return !trace || (has_finding(trace, GSC_FINDING_OUT_OF_BOUNDS) &&
                      !has_finding(base, GSC_FINDING_OUT_OF_BOUNDS));
}

/* Whether wild values in the buffer lead the kernel astray. Equal ones would leave every stretch
 * empty that a buffer of starts and ends describes. */
static gboolean steers(const GscResizer *self, guint index, const GscTrace *base)
{
    GscType type = gsc_plan_get_buffer(self->plan, index)->type;
    return strays_with(self, index, gsc_fill_constant(type, WILD_VALUE), base) ||
           (gsc_type_is_signed(type) && !gsc_type_is_float(type) &&
            strays_with(self, index, gsc_fill_random(G_MININT8, G_MAXINT8, 1), base));
}

/* Returns whether any input must stay as it is. */
static gboolean learn_inputs(GscResizer *self, const GscExperiment *experiment,
                             const GscTrace *base)
{
    gboolean kept = FALSE;
    for (guint i = 0; i < self->plan->buffers->len; i++) {
        GscPlanBuffer *buffer = gsc_plan_get_buffer(self->plan, i);
        if (!buffer->varied &&
            is_input(gsc_experiment_get_buffer(experiment, i), get_extent(base, i))) {
            buffer->varied = !steers(self, i, base);
            kept |= !buffer->varied;
            if (!buffer->varied)
                g_ptr_array_add(self->notes,
                                g_strdup_printf(_("The values of “%s” were kept: the kernel "
                                                  "indexes or counts with them."),
                                                buffer->name));
        }
        self->freedom.values |= buffer->varied;
    }
    return kept;
}

static gboolean has_length(const GscPlan *plan, gsize length)
{
    for (guint i = 0; i < plan->buffers->len; i++) {
        if (gsc_plan_get_size(plan, gsc_plan_get_buffer(plan, i)->length) == length)
            return TRUE;
    }
    return FALSE;
}

/* Whether the source compares `name` with anything, other than to end a `for` loop. */
static gboolean is_guard(GStrv words, const char *name)
{
    int in_for = 0; /* brackets deep */
    for (char **word = words; *word && word[1]; word++) {
        if (in_for > 0 || (word > words && g_str_equal(word[-1], "for")))
            in_for += (**word == '(') - (**word == ')');
        else if ((g_strcmp0(word[0], name) == 0 && strchr("<>", *word[1])) ||
                 (g_strcmp0(word[1], name) == 0 && strchr("<>", **word)))
            return TRUE;
    }
    return FALSE;
}

/* The largest number in the source that is at most `limit`. */
static gsize find_number(GStrv words, gsize limit)
{
    gsize largest = 0;
    for (char **word = words; *word; word++) {
        guint64 number = g_ascii_strtoull(*word, NULL, 0);
        largest = number <= limit ? MAX(largest, number) : largest;
    }
    return largest;
}

static gboolean has_number(GStrv words, gsize number)
{
    return number > 2 && find_number(words, number) == number;
}

/* A count reaches into the last group, or is the length of a buffer that has several values for
 * each item. A table's width that is never tested is only a stride, and asks for whole tiles.
 * Returns whether the kernel can know another size at all. */
static gboolean learn_count(GscResizer *self, GStrv words)
{
    const GscPlanLaunch *launch = gsc_plan_get_launch(self->plan, 0);
    gsize items = self->global[0], n = 0;
    gboolean guarded = FALSE;
    for (guint a = 0; a < launch->args->len; a++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, a);
        gsize count = get_count(self->plan, arg);
        gboolean is_length = self->dims == 1 && has_length(self->plan, count);
        gboolean in_last_group = count <= items && count + self->local[0] > items;
        if (count > 1 &&
            (count > items ? is_length : in_last_group && (is_length || 2 * count > items))) {
            n = MAX(n, count);
            guarded |= self->dims == 1 || count < items || is_guard(words, arg->name);
        }
    }
    self->freedom.whole_groups = !guarded;
    self->freedom.own.n = n > 0 ? n : items;
    self->per_item = items == 1 && n > 1 ? 0 : gsc_divide_up(self->freedom.own.n, items);
    self->freedom.dims = 1;
    while (self->freedom.dims < self->dims && self->global[self->freedom.dims] == items)
        self->freedom.dims++;
    return n > 0 || !has_number(words, items);
}

static gboolean has_local_array(GStrv words)
{
    for (char **word = words; *word; word++) {
        char **end = word;
        while (g_str_has_suffix(*word, "local") && end[1] && !strchr("[*;()=", **end))
            end++;
        if (end > word && **end == '[')
            return TRUE;
    }
    return FALSE;
}

/* The kernel is tied to its group size if it says so, or has that number in it. With a local array
 * of its own, it can take no larger group, and may need an item for each cell. */
static void learn_group(GscResizer *self, GStrv words, GPtrArray *signatures)
{
    gsize group = self->local[0];
    gboolean tied = has_number(words, group);
    for (guint l = 0; l < self->plan->launches->len; l++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(self->plan, l);
        const GscSignature *signature = gsc_signatures_find(signatures, launch->kernel);
        tied |= signature && signature->required_local[0] > 0;
        for (guint a = 0; a < launch->args->len; a++)
            tied |= group > 2 && group != self->freedom.own.n &&
                    get_count(self->plan, gsc_plan_launch_get_arg(launch, a)) == group;
    }
    if (tied || self->dims > 1 || self->per_item == 0) {
        g_autofree char *size = gsc_formula_format_range(self->local, self->dims);
        g_ptr_array_add(self->notes, g_strdup_printf(_("The group size was kept at %s."), size));
        return;
    }
    self->freedom.min_group = has_local_array(words) ? find_number(words, group) : 1;
    self->freedom.max_group = has_local_array(words) ? group : MAX(group, MAX_GROUP);
}

/* A run of another size, with room to spare in every buffer. */
static GscTrace *probe(const GscResizer *self, GscCase at)
{
    g_autoptr(GscPlan) plan = gsc_plan_copy(self->plan);
    resize_launches(self, plan, at);
    for (guint i = 0; i < plan->buffers->len; i++) {
        double length = self->rules[i].extra;
        set_length(gsc_plan_get_buffer(plan, i), length * (length <= MAX_ROOMY ? 8 : 2));
    }
    return run(self, plan, NULL);
}

static Rule learn_rule(const GscResizer *self, double length, double growth, gboolean by_groups)
{
    GscCase own = self->freedom.own;
    guint degree = growth < 1.2 ? 0 : growth < 3 ? 1 : growth < 6 ? 2 : 3;
    if (degree == 0)
        return (Rule){.extra = length};
    Rule rule = {UNIT_N, degree};
    for (guint unit = by_groups ? UNIT_GROUPS : UNIT_N; unit <= UNIT_GROUPS; unit++) {
        rule.unit = unit;
        double size = measure(self, &rule, own);
        if (fmod(length, size) == 0)
            return (Rule){unit, degree, length / size};
        if (unit == UNIT_ITEMS && fabs(length - (double)own.n) <= (double)own.n / 4)
            return (Rule){UNIT_N, degree, 1, length - (double)own.n};
    }
    /* It has slack of some kind, so it gets plenty. */
    rule.unit = by_groups ? UNIT_GROUPS : UNIT_ITEMS;
    return (Rule){rule.unit, degree, ceil(length / measure(self, &rule, own)), length};
}

static gboolean learn_rules(GscResizer *self, const GscTrace *base, gboolean has_indices)
{
    GscCase own = self->freedom.own;
    for (guint i = 0; i < self->plan->buffers->len; i++)
        self->rules[i].extra =
            (double)gsc_plan_get_size(self->plan, gsc_plan_get_buffer(self->plan, i)->length);
    g_autoptr(GscTrace) doubled =
        probe(self, (GscCase){2 * count_groups(self, own) * own.group * MAX(self->per_item, 1) +
                                  (self->per_item ? 0 : 2 * own.n),
                              own.group});
    if (!doubled || (has_indices && doubled->findings->len > base->findings->len))
        return FALSE;
    g_autoptr(GscTrace) regrouped = self->freedom.max_group > 0 && own.group > 1
                                        ? probe(self, (GscCase){own.n, own.group / 2})
                                        : NULL;
    for (guint i = 0; i < self->plan->buffers->len; i++) {
        double high = (double)MAX(get_extent(base, i).high, 1);
        double growth = MIN((double)get_extent(doubled, i).high / high, 2.5 * self->freedom.dims);
        self->rules[i] = learn_rule(self, self->rules[i].extra, growth,
                                    (double)get_extent(regrouped, i).high >= 1.4 * high);
    }
    return TRUE;
}

static gboolean has_one_range(const GscResizer *self)
{
    gboolean same = self->plan->loops->len == 0 && self->local[0] > 0;
    for (guint l = 0; same && l < self->plan->launches->len; l++) {
        gsize global[3], local[3];
        gsc_plan_get_range(self->plan, gsc_plan_get_launch(self->plan, l), global, local);
        same = memcmp(global, self->global, sizeof global) == 0 &&
               memcmp(local, self->local, sizeof local) == 0;
    }
    return same;
}

static void learn_parameters(GscResizer *self)
{
    GscFreedom *freedom = &self->freedom;
    self->has_parameter = freedom->sizes = TRUE;
    self->group_parameter = gsc_plan_find_parameter(self->plan, "group")   ? "group"
                            : gsc_plan_find_parameter(self->plan, "local") ? "local"
                                                                           : NULL;
    freedom->own.n = gsc_plan_get_size(self->plan, "n");
    freedom->dims = self->dims;
    if (self->group_parameter && self->dims == 1)
        freedom->max_group = MAX(freedom->own.group, MAX_GROUP);
}

GscResizer *gsc_resizer_new(const GscPlan *plan, double timeout, GPtrArray *notes,
                            GCancellable *cancellable, GError **error)
{
    g_autoptr(GscResizer) self = g_new(GscResizer, 1);
    *self = (GscResizer){gsc_plan_copy(plan), .timeout = timeout, notes, cancellable};
    g_autoptr(GscExperiment) experiment = gsc_plan_build_launches(plan, error);
    g_autoptr(GPtrArray) signatures =
        experiment ? gsc_open_describe(plan, cancellable, error) : NULL;
    g_autoptr(GscTrace) base = signatures ? run(self, plan, error) : NULL;
    if (!base)
        return NULL;
    self->dims = gsc_plan_get_range(plan, gsc_plan_get_launch(plan, 0), self->global, self->local);
    self->freedom.own = (GscCase){self->global[0], self->local[0], GSC_PATTERN_GIVEN};
    for (guint i = 0; i < plan->buffers->len; i++)
        self->overrun[i] = find_overrun(plan, base, i) > 0;
    gboolean has_indices = learn_inputs(self, experiment, base);
    if (gsc_plan_find_parameter(plan, "n")) {
        learn_parameters(self);
    } else if (has_one_range(self)) {
        g_autofree char *text = g_strjoin("\n", experiment->source, experiment->options, NULL);
        g_auto(GStrv) words = gsc_source_split(text);
        if (learn_count(self, words)) {
            learn_group(self, words, signatures);
            self->freedom.sizes = learn_rules(self, base, has_indices);
        }
    }
    if (!self->freedom.sizes) {
        self->freedom.max_group = 0;
        g_ptr_array_add(notes, g_strdup(_("The sizes were kept: it is not clear how they depend on "
                                          "each other. A parameter “n” in an experiment file can "
                                          "say so.")));
    }
    g_autoptr(GscPlan) other = gsc_plan_copy(plan);
    if (drop_typed_values(other))
        g_ptr_array_add(notes, g_strdup(_("Typed values are expected of one case only. A formula "
                                          "or a reference kernel would judge them all.")));
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&self);
}
