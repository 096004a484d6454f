/* Each launch is guessed on its own. The kernel's words give a first choice, which is then changed
 * one value at a time for as long as that runs more of its lines, or fits them better.
 *
 * The search must not find its way round a fault. So a race is never a reason to leave a choice,
 * unless it comes of too small a pitch or of stores through an index with repeats, and the findings
 * that the search did leave behind are named in a note. */
#include "analysis/gsc-guess.h"

#include "analysis/guess/gsc-choice.h"
#include "analysis/guess/gsc-growth.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>

#define BUDGET 400 /* for each launch, in the units of GscGrowth */
#define MAX_FURTHER_LAUNCHES 3
#define RACES (1u << GSC_FINDING_RACE_BETWEEN_GROUPS | 1u << GSC_FINDING_RACE_WITHIN_GROUP)

typedef struct {
    GscChoice choice;
    GscPlan *plan;   /* with this one launch */
    GscTrace *trace; /* NULL if it did not run */
    guint unreached, misfits, collisions, races;
} Attempt;

typedef struct {
    GscGrowth growth;
    const GscPlan *alone; /* the plan with only the launch in question */
    const GscHints *hints;
    Attempt best;
    GPtrArray *further; /* GscPlan, whose launches run lines that the best does not */
} Search;

/* By the launches that have been guessed so far. */
typedef enum {
    UNUSED,
    PASSED,
    READ
} Use;

static void attempt_clear(Attempt *self)
{
    g_clear_pointer(&self->plan, gsc_plan_free);
    g_clear_pointer(&self->trace, gsc_trace_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

static void take(Attempt *self, Attempt *from)
{
    attempt_clear(self);
    *self = *from;
    from->plan = NULL;
    from->trace = NULL;
}

static GscExtent get_extent(const Attempt *self, guint buffer)
{
    return g_array_index(self->trace->extents, GscExtent, buffer);
}

static gboolean has_race_on(const GscTrace *trace, const char *buffer)
{
    for (guint i = 0; i < trace->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(trace->findings, i);
        if (RACES & 1u << finding->kind && g_strcmp0(finding->buffer, buffer) == 0)
            return TRUE;
    }
    return FALSE;
}

/* Such findings may say that the launch is not one that the kernel was written for. Beside a race,
 * an unset value only says that its store came late. */
static gboolean is_misfit(const GscTrace *trace, const GscFinding *finding)
{
    return finding->kind == GSC_FINDING_OUT_OF_BOUNDS ||
           (finding->kind == GSC_FINDING_UNINITIALIZED_READ &&
            !has_race_on(trace, finding->buffer)) ||
           finding->kind == GSC_FINDING_INVALID_ACCESS ||
           finding->kind == GSC_FINDING_INVALID_OPERATION;
}

/* Finding them takes several runs, and most changes leave them as they are. */
static void copy_local_sizes(const GscPlan *from, GscPlan *to)
{
    const GscPlanLaunch *known = gsc_plan_get_launch(from, 0), *launch = gsc_plan_get_launch(to, 0);
    for (guint i = 0; g_strcmp0(known->local, launch->local) == 0 && i < launch->args->len; i++) {
        GscPlanArg *arg = gsc_plan_launch_get_arg(launch, i);
        if (arg->kind == GSC_ARG_LOCAL)
            gsc_plan_set_text(&arg->formula, gsc_plan_launch_get_arg(known, i)->formula);
    }
}

static Attempt attempt(Search *self, const GscChoice *choice)
{
    Attempt made = {*choice, gsc_plan_copy(self->alone), .unreached = G_MAXUINT};
    gsc_choice_apply(choice, made.plan, self->hints);
    if (self->best.plan)
        copy_local_sizes(self->best.plan, made.plan);
    made.trace = gsc_growth_run(&self->growth, made.plan);
    if (!made.trace)
        return made;
    made.unreached = made.trace->unreached->len;
    made.misfits = !made.trace->checked;
    for (guint i = 0; i < made.trace->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(made.trace->findings, i);
        int buffer = gsc_plan_find_buffer(made.plan, finding->buffer);
        if (is_misfit(made.trace, finding))
            made.misfits++;
        else if (buffer != GSC_NO_BUFFER && !get_extent(&made, (guint)buffer).read)
            made.collisions++;
        else
            made.races++;
    }
    return made;
}

/* The first thing that is left to mend. */
static GscAim find_need(const Attempt *self)
{
    return self->unreached > 0    ? GSC_AIM_REACH
           : self->misfits > 0    ? GSC_AIM_FIT
           : self->collisions > 0 ? GSC_AIM_SPREAD
                                  : GSC_AIM_PITCH;
}

static gboolean is_better(const Attempt *self, const Attempt *other)
{
    return self->unreached != other->unreached ? self->unreached < other->unreached
           : self->misfits != other->misfits   ? self->misfits < other->misfits
                                               : self->collisions < other->collisions;
}

/* Whether `other` is an improvement of the kind that its change may be taken for. */
static gboolean improves(const Attempt *other, const Attempt *now, GscAim aim)
{
    if (!is_better(other, now))
        return aim == GSC_AIM_PITCH && !is_better(now, other) && other->races < now->races;
    return other->unreached < now->unreached ||
           aim >= (other->misfits < now->misfits ? GSC_AIM_FIT : GSC_AIM_SPREAD);
}

/* Removes from `lines` those that the attempt ran, and tells whether there were any. */
static gboolean strike_reached(GArray *lines, const Attempt *other)
{
    guint before = lines->len;
    for (guint i = lines->len; i-- > 0;) {
        gboolean missed = FALSE;
        for (guint j = 0; !missed && j < other->trace->unreached->len; j++)
            missed = g_array_index(other->trace->unreached, guint32, j) ==
                     g_array_index(lines, guint32, i);
        if (!missed)
            g_array_remove_index(lines, i);
    }
    return lines->len < before;
}

/* Whether it got to a line that `now` missed, and was then kept waiting for another item. */
static gboolean uncovers_wait(const Search *self, const Attempt *other, const Attempt *now)
{
    if (!now->trace || !other->trace || other->misfits > now->misfits ||
        !(other->trace->has_atomics || gsc_hints_has(self->hints, "volatile", NULL)))
        return FALSE;
    g_autoptr(GArray) missing = g_array_copy(now->trace->unreached);
    for (guint i = 0; i < other->trace->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(other->trace->findings, i);
        if (finding->kind == GSC_FINDING_NO_PROGRESS && finding->buffer)
            return strike_reached(missing, other);
    }
    return FALSE;
}

/* Tries the changes to the best choice, and tells whether one of them was better. */
static gboolean improve(Search *self)
{
    const Attempt *now = &self->best;
    g_autoptr(GArray) changes = gsc_choice_list_changes(&now->choice, self->alone, self->hints);
    g_autoptr(GArray) missing = now->trace ? g_array_copy(now->trace->unreached) : NULL;
    g_auto(Attempt) leader = {0};
    GscAim need = find_need(now);
    g_ptr_array_set_size(self->further, 0);
    guint stop = BUDGET;
    for (guint i = 0; i < changes->len && self->growth.spent < stop; i++) {
        const GscChoiceChange *change = &g_array_index(changes, GscChoiceChange, i);
        if (change->aim < need)
            continue;
        g_auto(Attempt) other = attempt(self, &change->choice);
        /* The lines after a wait do not count against it. */
        if (uncovers_wait(self, &other, now))
            other.unreached = 0;
        if (improves(&other, now, change->aim) && (!leader.plan || is_better(&other, &leader))) {
            take(&leader, &other);
            /* The next change needs time too. */
            stop = find_need(&leader) == GSC_AIM_PITCH
                       ? 0
                       : MIN(stop, (self->growth.spent * 3 + BUDGET) / 4);
        } else if (missing && other.trace && change->keeps_data && other.misfits <= now->misfits &&
                   other.collisions <= now->collisions &&
                   self->further->len < MAX_FURTHER_LAUNCHES && strike_reached(missing, &other)) {
            g_ptr_array_add(self->further, g_steal_pointer(&other.plan));
        }
    }
    if (!leader.plan)
        return FALSE;
    g_ptr_array_set_size(self->further, 0);
    take(&self->best, &leader);
    return TRUE;
}

static void settle(Search *self)
{
    gboolean moved = TRUE;
    while (moved && (find_need(&self->best) < GSC_AIM_PITCH || self->best.races > 0) &&
           self->growth.spent < BUDGET)
        moved = improve(self);
}

static const GscPlanArg *get_arg(const Search *self, guint index)
{
    return gsc_plan_launch_get_arg(gsc_plan_get_launch(self->alone, 0), index);
}

static gsize get_reach(const Search *self, const Attempt *of, guint index)
{
    const GscPlanArg *arg = get_arg(self, index);
    return arg->kind == GSC_ARG_BUFFER
               ? gsc_growth_get_reach(&self->growth, of->plan, of->trace, arg->buffer)
               : 0;
}

/* A buffer that is only written, or that collects a few results, starts from zero. */
static void zero_results(Search *self)
{
    GscChoice choice = self->best.choice;
    gboolean changed = FALSE;
    for (guint i = 0; self->best.trace && i < self->hints->signature->parameters->len; i++) {
        if (get_reach(self, &self->best, i) == 0 || choice.args[i].data == GSC_DATA_ZERO)
            continue;
        GscExtent extent = get_extent(&self->best, get_arg(self, i)->buffer);
        if (extent.written && (!extent.read || get_reach(self, &self->best, i) <=
                                                   gsc_choice_count_items(&choice) / 2)) {
            choice.args[i].data = GSC_DATA_ZERO;
            changed = TRUE;
        }
    }
    g_auto(Attempt) other = changed ? attempt(self, &choice) : (Attempt){0};
    if (other.trace && !is_better(&self->best, &other))
        take(&self->best, &other);
}

/* Where each item takes several values, the count is that of the values. */
static void fill_range(Search *self)
{
    GscChoice choice = self->best.choice;
    guint n_args = self->hints->signature->parameters->len, count = 0;
    while (count < n_args && !(get_arg(self, count)->guessed && choice.args[count].number == 1 &&
                               choice.args[count].role == GSC_ROLE_WIDTH &&
                               gsc_hints_is_count(get_arg(self, count)->name)))
        count++;
    if (count == n_args || choice.dims > 1 || !self->best.trace)
        return;
    gsize items = gsc_choice_count_items(&choice), before = 0, after = 0;
    for (guint i = 0; i < n_args; i++)
        before = MAX(before, get_reach(self, &self->best, i));
    if (before != items)
        return;
    choice.args[count].number = 9;
    g_auto(Attempt) larger = attempt(self, &choice);
    for (guint i = 0; larger.trace && i < n_args; i++)
        after = MAX(after, get_reach(self, &larger, i));
    if (after <= items || after > 8 * items || after % items != 0)
        return;
    choice.args[count].number = (double)after / (double)items;
    g_auto(Attempt) other = attempt(self, &choice);
    if (!is_better(&self->best, &other))
        take(&self->best, &other);
}

/* For the inputs whose values are nothing in particular. Returns whether there were any. */
static gboolean replace_data(const Search *self, GscChoice *choice, GscData data)
{
    gboolean changed = FALSE;
    for (guint i = 0; i < self->hints->signature->parameters->len; i++) {
        if (get_arg(self, i)->kind == GSC_ARG_BUFFER && choice->args[i].data <= GSC_DATA_SMALL &&
            choice->args[i].data != data) {
            choice->args[i].data = data;
            changed |= gsc_plan_get_buffer(self->alone, get_arg(self, i)->buffer)->guessed_contents;
        }
    }
    return changed;
}

/* Distinct values keep apart the updates of a histogram and the like, which real data does not. */
static void try_repeats(Search *self)
{
    GscChoice choice = self->best.choice;
    g_auto(Attempt) other =
        replace_data(self, &choice, GSC_DATA_SMALL) ? attempt(self, &choice) : (Attempt){0};
    if (other.races + other.collisions > 0 && other.misfits == 0) {
        take(&self->best, &other);
        settle(self);
    }
}

static gboolean take_if_only(Search *self, const GscChoice *choice, guint kinds)
{
    g_auto(Attempt) other = attempt(self, choice);
    guint found = 0;
    for (guint i = 0; other.trace && i < other.trace->findings->len; i++)
        found |= 1u << ((GscFinding *)g_ptr_array_index(other.trace->findings, i))->kind;
    if (found == 0 || (found & ~kinds))
        return FALSE;
    take(&self->best, &other);
    return TRUE;
}

/* A guard has no access of its own to be missed, yet the items that it turns away may skip a
 * barrier, or leave their part of a local array unset. */
static void try_guards(Search *self)
{
    const guint kinds = 1u << GSC_FINDING_BARRIER_DIVERGENCE | 1u << GSC_FINDING_UNINITIALIZED_READ;
    GscChoice ragged = self->best.choice, negative = self->best.choice;
    gboolean guarded = FALSE;
    for (guint i = 0; i < self->hints->signature->parameters->len; i++) {
        if (get_arg(self, i)->guessed && ragged.args[i].role == GSC_ROLE_WIDTH &&
            gsc_hints_is_guard(self->hints, i)) {
            ragged.args[i] = (GscHint){GSC_ROLE_RAGGED, 0};
            guarded = TRUE;
        }
    }
    if (!(guarded && take_if_only(self, &ragged, kinds)) &&
        replace_data(self, &negative, GSC_DATA_SIGNED))
        take_if_only(self, &negative, 1u << GSC_FINDING_BARRIER_DIVERGENCE);
}

/* An offset of 0 sends every item to its own cell, whatever a real one would do. */
static gboolean try_offsets(Search *self)
{
    GscChoice choice = self->best.choice;
    gboolean changed = FALSE;
    for (guint i = 0; i < self->hints->signature->parameters->len; i++) {
        GscHint *hint = &choice.args[i];
        if (get_arg(self, i)->kind == GSC_ARG_VALUE && get_arg(self, i)->guessed &&
            hint->role == GSC_ROLE_NUMBER && hint->number == 0) {
            hint->number = 1;
            changed = TRUE;
        }
    }
    return changed && take_if_only(self, &choice, RACES);
}

/* A square forgives an index that mistakes one side for the other. A kernel that tests its ids
 * against two sizes is meant for any two. */
static void try_oblongs(Search *self)
{
    guint sides[2], n_sides = 0;
    for (guint i = 0; i < self->hints->signature->parameters->len && n_sides < 2; i++) {
        GscRole role = self->best.choice.args[i].role;
        if (get_arg(self, i)->guessed && (role == GSC_ROLE_WIDTH || role == GSC_ROLE_HEIGHT) &&
            gsc_hints_is_guard(self->hints, i))
            sides[n_sides++] = i;
    }
    for (guint i = 0; self->best.choice.dims == 2 && n_sides == 2 && i < 2; i++) {
        GscChoice choice = self->best.choice;
        GscHint *side = &choice.args[sides[i]];
        *side = (GscHint){GSC_ROLE_RAGGED, side->role == GSC_ROLE_HEIGHT};
        if (take_if_only(self, &choice, RACES))
            return;
    }
}

static gboolean seems_clean(const Search *self)
{
    return self->best.trace && self->best.trace->findings->len == 0;
}

/* A clean verdict should not rest in silence on a change of launch. */
static void note_what_is_gone(GscPlan *plan, const GscTrace *first, const Attempt *last)
{
    if (!first || first->findings->len == 0 || !last->trace || last->trace->findings->len > 0)
        return;
    const GscFinding *finding = g_ptr_array_index(first->findings, 0);
    gsc_experiment_add_note(plan->program,
                            _("The first guess for “%s” did not suit line %u (%s), so another was "
                              "taken. State your launch to be sure."),
                            gsc_plan_get_launch(last->plan, 0)->kernel, finding->lines[0],
                            gsc_finding_kind_get_title(finding->kind));
}

static void search(Search *self, GscPlan *plan)
{
    GscChoice first = gsc_choice_new(self->alone, self->hints);
    self->best = attempt(self, &first);
    /* A run that is merely long gets its time, and is the only one. */
    if (!self->best.trace || (!self->best.trace->checked && self->best.misfits == 1)) {
        self->growth.patient = TRUE;
        g_auto(Attempt) whole = attempt(self, &first);
        self->growth.patient = FALSE;
        if (whole.trace) {
            take(&self->best, &whole);
            return;
        }
    }
    /* One that strays and never ends has shown its fault, and each more would take as long. */
    if (self->best.trace && !self->best.trace->checked)
        return;
    zero_results(self);
    g_autoptr(GscTrace) before = self->best.trace ? gsc_trace_ref(self->best.trace) : NULL;
    settle(self);
    note_what_is_gone(plan, before, &self->best);
    if (self->growth.spent >= BUDGET)
        return;
    fill_range(self);
    if (seems_clean(self))
        try_repeats(self);
    if (seems_clean(self) && !try_offsets(self))
        try_oblongs(self);
    if (seems_clean(self) && (gsc_hints_has(self->hints, "barrier", NULL) ||
                              gsc_hints_has(self->hints, "work_group_barrier", NULL)))
        try_guards(self);
}

static void replace_fill(GscPlanBuffer *buffer, const GscFill *fill)
{
    gsc_fill_clear(&buffer->fill);
    buffer->fill = gsc_fill_copy(fill);
}

/* The first launch that is given a buffer decides what is in it. If that only wrote to it, what a
 * later one would like to read is kept in `outline`. */
static void keep_buffers(Search *self, GscPlan *plan, GscPlan *outline, Use *uses)
{
    gsize items = gsc_choice_count_items(&self->best.choice);
    for (guint i = 0; i < plan->buffers->len; i++) {
        GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, i);
        if (!gsc_plan_passes_buffer(self->alone, i, FALSE))
            continue;
        const GscFill *fill = &gsc_plan_get_buffer(self->best.plan, i)->fill;
        if (buffer->guessed_contents && uses[i] == UNUSED)
            replace_fill(buffer, fill);
        if (buffer->guessed_contents && uses[i] != READ)
            replace_fill(gsc_plan_get_buffer(outline, i), fill);
        gsize least = uses[i] != UNUSED     ? gsc_plan_get_size(plan, buffer->length)
                      : buffer->fill.values ? buffer->fill.values->length
                                            : 0;
        uses[i] = uses[i] == READ || (self->best.trace && get_extent(&self->best, i).read) ? READ
                                                                                           : PASSED;
        if (!buffer->guessed_length)
            continue;
        gsize length =
            gsc_growth_choose_length(&self->growth, self->best.plan, self->best.trace, i, items);
        gsize elements = length / self->growth.widths[i];
        gsc_plan_set_number(&buffer->length, (double)MAX(length, least));
        /* Growing the buffer would otherwise hide an index that is off by one. */
        if (elements > items && elements <= items + 2)
            gsc_experiment_add_note(plan->program,
                                    _("%zu work-items reach as far as %s[%zu]. If your buffer is "
                                      "shorter than that, state its length."),
                                    items, buffer->name, elements - 1);
    }
}

static const GscSignature *find_signature(GPtrArray *signatures, const GscPlanLaunch *launch)
{
    for (guint i = 0; i < signatures->len; i++) {
        const GscSignature *signature = g_ptr_array_index(signatures, i);
        if (g_str_equal(signature->name, launch->kernel) &&
            signature->parameters->len == launch->args->len && launch->args->len <= GSC_MAX_ARGS)
            return signature;
    }
    return NULL;
}

static gboolean has_guesses(const GscPlan *plan, const GscPlanLaunch *launch)
{
    gboolean found = launch->guessed_global || launch->guessed_local;
    for (guint i = 0; !found && i < launch->args->len; i++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, i);
        const GscPlanBuffer *buffer =
            arg->kind == GSC_ARG_BUFFER ? gsc_plan_get_buffer(plan, arg->buffer) : NULL;
        found = buffer ? buffer->guessed_length || buffer->guessed_contents : arg->guessed;
    }
    return found;
}

static void drop_unsupported(GscPlan *plan, GPtrArray *signatures)
{
    gboolean any_runs = FALSE;
    for (guint i = 0; i < plan->launches->len; i++) {
        const GscSignature *signature = find_signature(signatures, gsc_plan_get_launch(plan, i));
        any_runs |= signature && !signature->unsupported;
    }
    for (guint i = plan->launches->len; any_runs && i-- > 0;) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(plan, i);
        const GscSignature *signature = find_signature(signatures, launch);
        if (!signature || !signature->unsupported || !launch->guessed_global)
            continue;
        gsc_experiment_add_note(plan->program, _("Kernel “%s” was left out: %s"), signature->name,
                                signature->unsupported);
        g_ptr_array_remove_index(plan->launches, i);
    }
}

static gsize *list_widths(const GscPlan *plan, GPtrArray *signatures)
{
    gsize *widths = g_new(gsize, plan->buffers->len);
    for (guint i = 0; i < plan->buffers->len; i++)
        widths[i] = 1;
    for (guint i = 0; i < plan->launches->len; i++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(plan, i);
        const GscSignature *signature = find_signature(signatures, launch);
        for (guint a = 0; signature && a < launch->args->len; a++) {
            const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, a);
            const GscParameter *parameter = g_ptr_array_index(signature->parameters, a);
            if (arg->kind == GSC_ARG_BUFFER)
                widths[arg->buffer] =
                    MAX(widths[arg->buffer],
                        parameter->size /
                            gsc_type_get_size(gsc_plan_get_buffer(plan, arg->buffer)->type));
        }
    }
    return widths;
}

static void swap_launches(GscPlan *a, guint in_a, GscPlan *b, guint in_b)
{
    gpointer launch = a->launches->pdata[in_a];
    a->launches->pdata[in_a] = b->launches->pdata[in_b];
    b->launches->pdata[in_b] = launch;
}

/* `outline` is a copy of the plan, with room for one launch. Returns whether the launch races. */
static gboolean guess_launch(GscPlan *plan, guint index, GscPlan *outline,
                             const GscSignature *signature, GscGrowth growth, Use *uses)
{
    g_autoptr(GscHints) hints =
        gsc_hints_new(plan->program->source, plan->program->options, signature);
    g_autoptr(GPtrArray) further = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_plan_free);
    Search self = {growth, outline, hints, .further = further};
    GscPlanRepeat repeat = gsc_plan_get_launch(plan, index)->repeat;
    swap_launches(plan, index, outline, 0);
    gsc_plan_get_launch(outline, 0)->repeat.enabled = FALSE;
    search(&self, plan);
    keep_buffers(&self, plan, outline, uses);
    swap_launches(plan, index, self.best.plan, 0);
    gsc_plan_get_launch(plan, index)->repeat = repeat;
    /* Further launches would change a result that someone expects. */
    for (guint i = 0; i < further->len && plan->outputs->len == 0 && !plan->reference; i++) {
        g_ptr_array_add(plan->launches,
                        g_ptr_array_steal_index(((GscPlan *)further->pdata[i])->launches, 0));
        gsc_experiment_add_note(
            plan->program,
            _("“%s” is launched again with other arguments, so that more lines run."),
            signature->name);
    }
    attempt_clear(&self.best);
    return self.best.races > 0;
}

/* What one launch leaves behind may lead the next further than its own data did, or less far. */
static void grow_together(GscPlan *plan, const GscPlan *outline, GscGrowth growth)
{
    g_autoptr(GscTrace) trace = gsc_growth_run(&growth, plan);
    if (!trace || (!trace->checked && trace->findings->len == 0)) {
        growth.patient = TRUE;
        g_clear_pointer(&trace, gsc_trace_unref);
        trace = gsc_growth_run(&growth, plan);
    }
    if (!trace || growth.patient || trace->unreached->len == 0)
        return;
    g_autoptr(GscPlan) other = gsc_plan_copy(plan);
    for (guint i = 0; i < plan->buffers->len; i++)
        replace_fill(gsc_plan_get_buffer(other, i), &gsc_plan_get_buffer(outline, i)->fill);
    g_autoptr(GscTrace) better = gsc_growth_run(&growth, other);
    if (better && better->checked && better->unreached->len < trace->unreached->len) {
        GscPlan first = *plan;
        *plan = *other;
        *other = first;
    }
}

gboolean gsc_guess_plan(GscPlan *plan, GPtrArray *signatures, GCancellable *cancellable,
                        GError **error)
{
    drop_unsupported(plan, signatures);
    g_autofree gsize *widths = list_widths(plan, signatures);
    g_autofree Use *uses = g_new0(Use, plan->buffers->len);
    g_autoptr(GscPlan) outline = NULL;
    GscGrowth growth = {cancellable, widths};
    gboolean repeats = FALSE, races = FALSE;
    for (guint i = 0, n_launches = plan->launches->len; i < n_launches; i++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(plan, i);
        const GscSignature *signature = find_signature(signatures, launch);
        repeats |= launch->repeat.enabled || launch->loops;
        if (!signature || !has_guesses(plan, launch))
            continue;
        if (!outline) {
            outline = gsc_plan_copy(plan);
            g_ptr_array_set_size(outline->launches, 1);
        }
        races |= guess_launch(plan, i, outline, signature, growth, uses);
    }
    if (outline && (repeats || plan->launches->len > 1))
        grow_together(plan, outline, growth);
    /* An index that comes out of a race goes further in some orders than in others. */
    for (growth.order = GSC_SCHEDULE_REVERSE; races && growth.order <= GSC_SCHEDULE_LOCKSTEP;
         growth.order++) {
        g_autoptr(GscTrace) trace = gsc_growth_run(&growth, plan);
        races = trace && trace->checked;
    }
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
