/* From a draft to an experiment: repeats are unrolled and expectations are worked out. */
#include "model/gsc-draft-private.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "engine/gsc-engine.h"
#include "model/gsc-limits.h"
#include "model/gsc-source.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#define CHUNK_VALUES ((gsize)4096)

typedef struct {
    const GscDraft *draft;
    GscExperiment *experiment;
    /* By the draft's index: which buffer it means by now, since repeats swap them. */
    guint meaning[GSC_MAX_BUFFERS];
    gboolean reduced[GSC_MAX_BUFFERS]; /* a repeat has left its one value there */
    gboolean spent[GSC_MAX_BUFFERS];   /* a repeat has used it as scratch space */
} Build;

static GscExperiment *new_shell(const GscDraft *draft, GError **error)
{
    g_autofree char *source = gsc_text_clean(draft->source);
    if (!gsc_source_check(source, error))
        return NULL;
    GscExperiment *experiment = gsc_experiment_new(draft->title, source);
    GSC_COPY_SETTINGS(experiment, draft);
    return experiment;
}

GPtrArray *gsc_draft_describe(const GscDraft *self, GCancellable *cancellable, GError **error)
{
    g_autoptr(GscExperiment) shell = new_shell(self, error);
    if (!shell)
        return NULL;
    g_autoptr(GError) first = NULL, second = NULL;
    GPtrArray *signatures = gsc_engine_describe(shell, GSC_SIMULATOR, cancellable, &first);
    if (g_error_matches(first, GSC_ERROR, GSC_ERROR_UNSUPPORTED))
        signatures = gsc_engine_describe(shell, 0, cancellable, &second);
    gboolean device_knows = second && !g_error_matches(second, GSC_ERROR, GSC_ERROR_NO_DEVICE);
    if (!signatures)
        g_propagate_error(error, device_knows ? g_steal_pointer(&second) : g_steal_pointer(&first));
    return signatures;
}

static gboolean add_buffers(Build *self, GError **error)
{
    if (self->draft->buffers->len > GSC_MAX_BUFFERS)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There are %u buffers; the limit is %u."),
                        self->draft->buffers->len, GSC_MAX_BUFFERS);
    for (guint i = 0; i < self->draft->buffers->len; i++) {
        const GscDraftBuffer *from = gsc_draft_get_buffer(self->draft, i);
        if (gsc_draft_find_buffer(self->draft, from->name) != (int)i)
            return gsc_fail(error, GSC_ERROR_INPUT, _("The name “%s” is used twice."), from->name);
        if (from->fill.kind == GSC_FILL_VALUES && from->fill.values &&
            from->fill.values->length > MAX(from->length, 1))
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Buffer “%s” has length %zu, but %zu values."), from->name,
                            from->length, from->fill.values->length);
        if (from->fill.kind == GSC_FILL_RANDOM && !(from->fill.low <= from->fill.high))
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("The lowest random value of buffer “%s” is above the highest."),
                            from->name);
        self->meaning[i] = gsc_experiment_add_buffer(self->experiment, from->name, from->type,
                                                     from->length, gsc_fill_copy(&from->fill));
        gsc_experiment_get_buffer(self->experiment, i)->access = from->access;
    }
    return TRUE;
}

static gboolean check_launch(const Build *self, const GscDraftLaunch *launch, guint number,
                             GError **error)
{
    if (self->experiment->launches->len >= GSC_MAX_LAUNCHES)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("There are %u launches; there must be from 1 to %u."),
                        self->draft->launches->len, GSC_MAX_LAUNCHES);
    gboolean fits = launch->dims >= 1 && launch->dims <= 3;
    double items = 1;
    for (guint d = 0; fits && d < launch->dims; d++) {
        fits = launch->global[d] > 0 && (launch->local[0] == 0 || launch->local[d] > 0);
        items *= (double)MAX(launch->global[d], launch->local[d]);
    }
    if (!fits || items > (double)GSC_MAX_ITEMS)
        return gsc_fail(error, GSC_ERROR_INPUT, _("Launch %u must have from 1 to %zu work-items."),
                        number, (gsize)GSC_MAX_ITEMS);
    for (guint i = 0; i < launch->args->len; i++) {
        const GscDraftArg *arg = gsc_draft_launch_get_arg(launch, i);
        if ((arg->kind == GSC_ARG_VALUE && !arg->value) ||
            (arg->kind == GSC_ARG_BUFFER && arg->buffer >= self->draft->buffers->len))
            return gsc_fail(error, GSC_ERROR_INPUT, _("Launch %u: argument %u has no value."),
                            number, i + 1);
    }
    return TRUE;
}

static gboolean holds(const GscExperiment *experiment, int buffer, double count)
{
    return buffer >= 0 && (guint)buffer < experiment->buffers->len && count >= 1 &&
           count <= (double)gsc_experiment_get_buffer(experiment, buffer)->length;
}

/* `items` and `local` stand in for the first dimension. */
static GscLaunch *add_launch(Build *self, const GscDraftLaunch *from, gsize items, gsize local)
{
    GscLaunch *launch = gsc_experiment_add_launch(self->experiment, from->kernel, items, local);
    gsize group_items = local > 0 ? local : MIN(items, 1024);
    for (guint d = 1; d < from->dims; d++) {
        gsc_launch_add_dimension(launch, from->global[d], local > 0 ? from->local[d] : 0);
        group_items =
            local > 0 ? group_items * from->local[d] : MIN(group_items * from->global[d], 1024);
    }
    for (guint i = 0; i < from->args->len; i++) {
        const GscDraftArg *arg = gsc_draft_launch_get_arg(from, i);
        gsize bytes = arg->local_bytes;
        if (arg->per_item && !g_size_checked_mul(&bytes, bytes, group_items))
            bytes = G_MAXSSIZE;
        if (arg->kind == GSC_ARG_BUFFER)
            gsc_launch_add_buffer(launch, self->meaning[arg->buffer]);
        else if (arg->kind == GSC_ARG_LOCAL)
            gsc_launch_add_local(launch, bytes);
        else if (arg->kind == GSC_ARG_VALUE)
            gsc_launch_add_value(launch, arg->value);
        else
            gsc_launch_add_null(launch);
    }
    GscSlice slice = from->partials;
    if (slice.stride > 0 && slice.count > 0 &&
        holds(self->experiment, slice.buffer, (double)(slice.count - 1) * (double)slice.stride + 1))
        launch->partials = slice;
    return launch;
}

static gboolean check_repeat(const Build *self, const GscDraftLaunch *launch, guint number,
                             GError **error)
{
    const GscDraftArg *from =
        gsc_draft_launch_find_arg(launch, launch->repeat.from, GSC_ARG_BUFFER);
    const GscDraftArg *to = gsc_draft_launch_find_arg(launch, launch->repeat.to, GSC_ARG_BUFFER);
    const GscDraftArg *count =
        gsc_draft_launch_find_arg(launch, launch->repeat.count, GSC_ARG_VALUE);
    if (!from || !to || from->buffer == to->buffer ||
        gsc_draft_get_buffer(self->draft, from->buffer)->type !=
            gsc_draft_get_buffer(self->draft, to->buffer)->type)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("Launch %u can repeat only between two different buffers of one type."),
                        number);
    if (launch->repeat.count != GSC_NO_ARG &&
        (!gsc_draft_arg_is_integer(count) || gsc_array_get(count->value, 0) < 1 ||
         gsc_array_get(count->value, 0) > (double)GSC_MAX_ITEMS))
        return gsc_fail(
            error, GSC_ERROR_INPUT,
            _("Launch %u can repeat only with a count that is an integer from 1 to %zu."), number,
            (gsize)GSC_MAX_ITEMS);
    return (launch->dims == 1 && launch->local[0] > 0) ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("Launch %u can repeat only with one dimension and a given group size."),
                    number);
}

/* Each item takes as many values in every launch as it does in the first. A kernel without a count
 * cannot guard its loads, so its range must always match the values exactly. */
static gboolean add_repeat(Build *self, const GscDraftLaunch *launch, guint number, GError **error)
{
    guint from = gsc_draft_launch_get_arg(launch, launch->repeat.from)->buffer;
    guint to = gsc_draft_launch_get_arg(launch, launch->repeat.to)->buffer;
    const GscDraftArg *count =
        gsc_draft_launch_find_arg(launch, launch->repeat.count, GSC_ARG_VALUE);
    gsize local = launch->local[0], items = gsc_divide_up(launch->global[0], local) * local;
    gsize left = count ? (gsize)gsc_array_get(count->value, 0)
                       : MIN(gsc_draft_get_buffer(self->draft, from)->length, GSC_MAX_BUFFER_BYTES);
    gsize per_item = MAX(gsc_divide_up(left, items), 1);
    for (;;) {
        gsize groups = gsc_divide_up(items, local);
        GscBuffer *target = gsc_experiment_get_buffer(self->experiment, self->meaning[to]);
        if (groups > target->length)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Launch %u has %zu groups, but buffer “%s” has length %zu."), number,
                            groups, target->name, target->length);
        GscLaunch *added = add_launch(self, launch, items, local);
        added->partials = (GscSlice){(int)self->meaning[to], groups, 1};
        target->access = GSC_BUFFER_READ_WRITE;
        if (count) {
            GscArg *arg = &g_array_index(added->args, GscArg, launch->repeat.count);
            gsc_array_unref(arg->value);
            arg->value = gsc_array_new_from_doubles(count->value->type, &(double){(double)left}, 1);
        }
        if (groups == 1)
            break;
        left = groups;
        items = gsc_divide_up(left, per_item);
        local = count ? local : MIN(local, items);
        if (gsc_divide_up(items, local) >= left)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Launch %u would repeat for ever: its groups are too small."),
                            number);
        if (!count && left % (local * per_item) != 0)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Launch %u leaves %zu values, which do not fill whole groups. To "
                              "repeat it, give the kernel a count."),
                            number, left);
        guint swapped = self->meaning[from];
        self->meaning[from] = self->meaning[to];
        self->meaning[to] = swapped;
    }
    self->reduced[to] = self->spent[from] = TRUE;
    if (self->experiment->view.kind == GSC_VIEW_BUFFERS)
        self->experiment->view.kind = GSC_VIEW_TREE;
    return TRUE;
}

static gboolean add_launches(Build *self, GError **error)
{
    for (guint i = 0; i < self->draft->launches->len; i++) {
        const GscDraftLaunch *launch = gsc_draft_get_launch(self->draft, i);
        if (!check_launch(self, launch, i + 1, error))
            return FALSE;
        if (!launch->repeat.enabled)
            add_launch(self, launch, launch->global[0], launch->local[0]);
        else if (!check_repeat(self, launch, i + 1, error) ||
                 !add_repeat(self, launch, i + 1, error))
            return FALSE;
    }
    return TRUE;
}

typedef struct {
    long double value, magnitude; /* the latter is the sum of the absolute values */
    guint64 bits;                 /* the value for integers, wrapped as a kernel would */
    gboolean whole;               /* every term is an integer */
} Fold;

static Fold fold(const GscBuffer *input, GscExpectKind kind)
{
    Fold result = {.whole = TRUE};
    g_autoptr(GscArray) chunk = gsc_array_new(input->type, CHUNK_VALUES);
    for (gsize i = 0; i < input->length; i++) {
        if (i % CHUNK_VALUES == 0)
            gsc_fill_generate(&input->fill, input->type, i, CHUNK_VALUES, chunk->data);
        double term = gsc_array_get(chunk, i % CHUNK_VALUES);
        guint64 bits = gsc_array_get_bits(chunk, i % CHUNK_VALUES);
        long double exact = input->type == GSC_TYPE_LONG    ? (long double)(gint64)bits
                            : input->type == GSC_TYPE_ULONG ? (long double)bits
                                                            : term;
        if (kind == GSC_EXPECT_SUM) {
            result = (Fold){result.value + exact, result.magnitude + fabs(term), result.bits + bits,
                            result.whole && term == trunc(term)};
        } else if (i == 0 ||
                   (kind == GSC_EXPECT_MINIMUM ? exact < result.value : exact > result.value)) {
            result = (Fold){exact, 0, bits, TRUE};
        }
    }
    return result;
}

/* Whole numbers add up exactly while the sum fits the mantissa. Other sums of n terms are allowed
 * 4 sqrt(n) roundings rather than the worst case of n, which would hide lost updates. */
static void expect_fold(GscOutput *output, GscType type, const GscBuffer *input, GscExpectKind kind)
{
    Fold result = fold(input, kind);
    if (!gsc_type_is_float(type) && !gsc_type_is_float(input->type)) {
        output->expected = gsc_array_new(type, 1);
        gsc_array_set_bits(output->expected, 0, result.bits);
        return;
    }
    output->expected =
        gsc_array_new_from_doubles(GSC_TYPE_DOUBLE, &(double){(double)result.value}, 1);
    double rounding =
        (type == GSC_TYPE_FLOAT || input->type == GSC_TYPE_FLOAT ? FLT_EPSILON : DBL_EPSILON) / 2;
    double n = (double)input->length, error = rounding * (double)result.magnitude;
    if (isfinite(error) && (!result.whole || error > 1))
        output->absolute = error * MIN(n, 4 * sqrt(n));
}

/* People type a few digits. Whole numbers are held closer, so that a count off by one shows. */
static void allow_typing(GscOutput *output, GscType type)
{
    double largest = 0, digits = type == GSC_TYPE_FLOAT ? 1e-5 : 1e-9;
    gboolean whole = TRUE;
    for (gsize i = 0; i < output->expected->length; i++) {
        double value = gsc_array_get(output->expected, i);
        largest = isfinite(value) ? MAX(largest, fabs(value)) : largest;
        whole &= value == trunc(value);
    }
    whole &= largest <= (type == GSC_TYPE_FLOAT ? 0x1p24 : 0x1p53);
    output->absolute = whole ? MIN(largest * digits, 0.25) : largest * digits / 10;
    output->relative = whole ? 0 : digits;
}

static gboolean add_output(Build *self, const GscDraftOutput *from, GError **error)
{
    gboolean folds = from->expect >= GSC_EXPECT_SUM;
    if (from->buffer >= self->draft->buffers->len ||
        (from->expect == GSC_EXPECT_VALUES && !from->values) ||
        (folds && from->input >= self->draft->buffers->len))
        return gsc_fail(error, GSC_ERROR_INPUT, _("Output “%s” is incomplete."), from->name);
    for (guint i = 0; i < self->experiment->outputs->len; i++) {
        if (g_strcmp0(gsc_experiment_get_output(self->experiment, i)->name, from->name) == 0)
            return gsc_fail(error, GSC_ERROR_INPUT, _("The name “%s” is used twice."), from->name);
    }
    const GscDraftBuffer *buffer = gsc_draft_get_buffer(self->draft, from->buffer);
    gsize length = from->length > 0                    ? from->length
                   : from->expect == GSC_EXPECT_VALUES ? from->values->length
                   : folds || self->reduced[from->buffer]
                       ? 1
                       : buffer->length - MIN(from->offset, buffer->length);
    GscOutput *output = gsc_experiment_add_output(
        self->experiment, from->name, self->meaning[from->buffer], from->offset, length);
    if (folds)
        expect_fold(output, buffer->type, gsc_experiment_get_buffer(self->experiment, from->input),
                    from->expect);
    if (from->expect == GSC_EXPECT_VALUES)
        output->expected = gsc_array_convert(
            from->values, from->values->type == buffer->type ? buffer->type : GSC_TYPE_DOUBLE);
    if (from->has_tolerance) {
        output->absolute = from->absolute;
        output->relative = from->relative;
    } else if (from->expect == GSC_EXPECT_VALUES && gsc_type_is_float(buffer->type)) {
        allow_typing(output, buffer->type);
    }
    self->experiment->view.additive |= from->expect == GSC_EXPECT_SUM;
    return TRUE;
}

static gboolean add_outputs(Build *self, GError **error)
{
    const GscDraft *draft = self->draft;
    if (draft->outputs->len > GSC_MAX_BUFFERS)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There are %u outputs; the limit is %u."),
                        draft->outputs->len, GSC_MAX_BUFFERS);
    gboolean ok = TRUE;
    for (guint i = 0; ok && i < draft->outputs->len; i++)
        ok = add_output(self, gsc_draft_get_output(draft, i), error);
    for (guint i = 0; ok && draft->outputs->len == 0 && i < draft->buffers->len; i++) {
        if (self->reduced[i] || (!self->spent[i] && gsc_draft_passes_buffer(draft, i, TRUE)))
            ok =
                add_output(self, &(GscDraftOutput){gsc_draft_get_buffer(draft, i)->name, i}, error);
    }
    return ok;
}

/* The picture of a lesson may no longer fit its edited copy. */
static void fit_view(GscExperiment *experiment)
{
    GscView *view = &experiment->view;
    double cells = (double)view->columns * (double)view->rows;
    gboolean fits = view->kind != GSC_VIEW_ARRAY || holds(experiment, view->buffer, 1);
    if (view->kind == GSC_VIEW_GRID)
        fits = holds(experiment, view->buffer, cells) &&
               (!view->expected || (double)view->expected->length == cells);
    if (!holds(experiment, view->gave_up, 1))
        view->gave_up = GSC_NO_BUFFER;
    if (fits && (view->kind == GSC_VIEW_BUFFERS || experiment->outputs->len > 0))
        return;
    gsc_array_unref(view->expected);
    *view = (GscView){.buffer = GSC_NO_BUFFER, .gave_up = GSC_NO_BUFFER};
}

GscExperiment *gsc_draft_build(const GscDraft *self, GError **error)
{
    g_autoptr(GscExperiment) experiment = new_shell(self, error);
    Build build = {self, experiment};
    /* Buffers are validated before the outputs, whose expected values are made from them. */
    if (!experiment || !add_buffers(&build, error) || !add_launches(&build, error) ||
        !gsc_experiment_validate(experiment, error) || !add_outputs(&build, error) ||
        !gsc_experiment_validate(experiment, error))
        return NULL;
    fit_view(experiment);
    return g_steal_pointer(&experiment);
}
