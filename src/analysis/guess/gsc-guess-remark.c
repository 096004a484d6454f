/* Whether a finding hangs on the guessed range. It stays a finding either way. */
#include "analysis/gsc-guess.h"

#include "analysis/guess/gsc-hints.h"
#include "engine/gsc-engine.h"
#include "model/gsc-formula.h"

#include <glib/gi18n.h>

#define MAX_STEPS 3000000

typedef enum {
    FULL_GROUPS,
    ONE_WIDE,
    ONE_HIGH,
    ONE_GROUP,
    HALF_GROUPS,
    ONE_ITEM,
    N_SHAPES
} Shape;

static gboolean is_guessed(const GscLaunch *launch, const char *what)
{
    return launch->guessed && g_strv_contains((const char *const *)launch->guessed, what);
}

/* Any race ends with one item, but only a kernel that never asks for an id may be meant for that.
 */
static gboolean asks_for_ids(const GscExperiment *experiment, const char *kernel)
{
    GscSignature signature = {(char *)kernel};
    g_autoptr(GscHints) hints = gsc_hints_new(experiment->source, NULL, &signature);
    for (guint at = hints->start; at < hints->end; at++) {
        if (g_str_has_prefix(hints->tokens[at], "get_") &&
            g_str_has_suffix(hints->tokens[at], "_id"))
            return TRUE;
    }
    return FALSE;
}

/* Raises the counts that leave the last group short. Returns whether there were any. */
static gboolean fill_groups(GscLaunch *launch)
{
    gboolean any = FALSE;
    for (guint i = 0; i < launch->args->len; i++) {
        GscArg *arg = &g_array_index(launch->args, GscArg, i);
        if (arg->kind != GSC_ARG_VALUE || arg->value->length != 1 ||
            gsc_type_is_float(arg->value->type))
            continue;
        double idle = (double)launch->global[0] - gsc_array_get(arg->value, 0);
        if (idle <= 0 || idle >= (double)launch->local[0] || launch->global[0] == launch->local[0])
            continue;
        g_autoptr(GscArray) count = arg->value;
        arg->value = gsc_array_new(count->type, 1);
        gsc_array_set(arg->value, 0, (double)launch->global[0]);
        any = TRUE;
    }
    return any;
}

/* The range only shrinks, so the buffers still fit. Returns whether the shape applies. */
static gboolean reshape(const GscExperiment *experiment, GscLaunch *launch, Shape shape)
{
    if (shape == FULL_GROUPS)
        return is_guessed(launch, "global") && fill_groups(launch);
    guint64 before = gsc_launch_count_items(launch);
    if (!is_guessed(launch, "global") || launch->local[0] == 0 ||
        (shape <= ONE_HIGH && launch->dims == 1) ||
        (shape == ONE_ITEM && asks_for_ids(experiment, launch->kernel)) ||
        (shape == HALF_GROUPS && (!is_guessed(launch, "local") || launch->local[0] < 4)))
        return FALSE;
    for (guint d = 0; d < launch->dims; d++) {
        if (shape == ONE_ITEM) {
            launch->global[d] = launch->local[d] = 1;
        } else if (shape == HALF_GROUPS && launch->local[d] % 2 == 0) {
            launch->local[d] /= 2;
            launch->global[d] /= 2;
        } else if (shape == ONE_GROUP || (shape <= ONE_HIGH && d == (shape == ONE_HIGH))) {
            launch->global[d] = launch->local[d];
        }
    }
    return gsc_launch_count_items(launch) < before;
}

static gboolean is_gone(const GscFinding *finding, const GscTrace *trace)
{
    for (guint i = 0; i < trace->findings->len; i++) {
        const GscFinding *other = g_ptr_array_index(trace->findings, i);
        for (guint l = 0; l < 4; l++) {
            if (finding->lines[l / 2] > 0 && finding->lines[l / 2] == other->lines[l % 2])
                return FALSE;
        }
    }
    return TRUE;
}

static char *describe(const GscLaunch *launch, Shape shape)
{
    if (shape == FULL_GROUPS)
        return g_strdup(
            _("The launch is a guess. This goes away when the size fills the last group."));
    if (shape == ONE_ITEM)
        return g_strdup(_("The launch is a guess. This goes away with a single work-item."));
    g_autofree char *global = gsc_formula_format_range(launch->global, launch->dims);
    g_autofree char *local = gsc_formula_format_range(launch->local, launch->dims);
    return g_strdup_printf(
        shape == ONE_WIDE   ? _("The launch is a guess. This goes away when it is one group wide: "
                                  "%s work-items in groups of %s.")
        : shape == ONE_HIGH ? _("The launch is a guess. This goes away when it is one group high: "
                                "%s work-items in groups of %s.")
        : shape == ONE_GROUP
            ? _("The launch is a guess. This goes away when it has only one group: %s work-items "
                "in a group of %s.")
            : _("The launch is a guess. This goes away with smaller groups: %s work-items in "
                "groups of %s."),
        global, local);
}

GPtrArray *gsc_guess_remark(GscExperiment *experiment, const GscTrace *checked,
                            GCancellable *cancellable)
{
    GPtrArray *remarks = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(remarks, (int)checked->findings->len);
    guint n_left = checked->checked ? remarks->len : 0;
    for (Shape shape = 0; n_left > 0 && shape < N_SHAPES; shape++) {
        g_autoptr(GscExperiment) other = gsc_experiment_copy(experiment);
        g_autofree gboolean *changed = g_new0(gboolean, other->launches->len);
        gboolean any = FALSE;
        for (guint i = 0; i < other->launches->len; i++)
            any |= changed[i] = reshape(other, gsc_experiment_get_launch(other, i), shape);
        GscRequest request = gsc_request_new(other, GSC_SIMULATOR);
        request.check = GSC_CHECK_ALL;
        request.max_steps = MAX_STEPS;
        g_autoptr(GscTrace) trace = any ? gsc_engine_run(&request, NULL, cancellable, NULL) : NULL;
        if (!trace || !trace->checked || trace->unreached->len > checked->unreached->len)
            continue;
        for (guint i = 0; i < remarks->len; i++) {
            const GscFinding *finding = g_ptr_array_index(checked->findings, i);
            if (remarks->pdata[i] || finding->launch >= other->launches->len ||
                !changed[finding->launch] || !is_gone(finding, trace))
                continue;
            remarks->pdata[i] = describe(gsc_experiment_get_launch(other, finding->launch), shape);
            n_left--;
        }
    }
    return remarks;
}
