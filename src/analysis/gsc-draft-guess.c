/* The range is small enough to draw and has several groups, so that races between them show.
 * Scalars get their values by name, and buffers their lengths from how far the kernel reaches. */
#include "analysis/gsc-draft-guess.h"

#include "analysis/gsc-reach.h"
#include "model/gsc-arguments.h"

#include <math.h>

#define MAX_GUESSED_GROUP 1024
#define MAX_GUESSED_LENGTH 0x1p22
/* For an element whose size the engine cannot tell. */
#define UNKNOWN_ELEMENT_BYTES 64

static gboolean is_named(const char *name, const char *pattern)
{
    return name && g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

gboolean gsc_guess_is_count(const char *name)
{
    return is_named(name, "^n$|^n_?(el|it|val)|num|count|size|len|total|elem");
}

static gboolean is_side(const char *name)
{
    return is_named(
        name, "width|height|depth|rows|cols|columns|pitch|dim|^ld.$|^n[xyz]$|^[wh][abc]?$|^m$");
}

static void choose_range(GscGuess *self, GscKernelText *text)
{
    static const gsize usual_sides[] = {16, 4, 2}, groups_per_side[] = {4, 2, 2};
    const GscSignature *signature = text->signature;
    gboolean flat = FALSE;
    self->dims = CLAMP(signature->dims, 1, 3);
    for (guint d = 1; d < 3; d++)
        self->dims = signature->required_local[d] > 1 ? MAX(self->dims, d + 1) : self->dims;
    /* A kernel with an array of its own is usually written for a group of that size. */
    gsize side = gsc_kernel_text_find_tile(text, &flat);
    if (flat)
        side = (gsize)(pow((double)side, 1.0 / self->dims) + 1e-6);
    gsize power = (gsize)1 << (g_bit_storage(side) - 1);
    side = side >= 16 && side - power <= 8 && side % 2 == 0 && side % 10 != 0 ? power : side;
    if (side < 2 || pow((double)side, self->dims) > MAX_GUESSED_GROUP)
        side = usual_sides[self->dims - 1];
    for (guint d = 0; d < 3; d++) {
        self->local[d] = d >= self->dims                ? 1
                         : signature->required_local[d] ? signature->required_local[d]
                                                        : side;
        self->global[d] = d >= self->dims ? 1 : self->local[d] * groups_per_side[self->dims - 1];
    }
}

static double count_items(const gsize sizes[3])
{
    return (double)sizes[0] * (double)sizes[1] * (double)sizes[2];
}

static double guess_scalar(const GscGuess *self, const GscKernelText *text,
                           const GscParameter *parameter, guint n_sides)
{
    const char *name = parameter->name;
    double items = count_items(self->global);
    if (gsc_type_is_float(parameter->type))
        return is_named(name, "^(lo|min)|min$") ? 0 : 1;
    if (is_named(name, "bins|buckets"))
        return GSC_REACH_DATA_LIMIT;
    if (is_named(name, "(mask|filter|kernel|window)_?(w|h|size|len|dim)|taps|^ksize$"))
        return 3;
    if (is_named(name, "offset|start|first|base|^pass|stage|phase"))
        return 0;
    if (is_named(name, "iter|steps|rounds|radius|per_?(item|thread|work)|chunk"))
        return 2;
    if (is_named(name, "groups|blocks"))
        return items / count_items(self->local);
    if (is_named(name, "(local|group|block|tile|wg)_?(size|dim|w)"))
        return (double)self->local[0];
    if (self->dims == 1 && n_sides > 1 && is_side(name))
        return ceil(pow(items, 1.0 / n_sides) - 1e-6);
    if (self->dims > 1 && is_named(name, "height|rows|^h$|^ny$"))
        return (double)self->global[1];
    gboolean bounds = gsc_kernel_text_has(text, "<", name) || gsc_kernel_text_has(text, ">=", name);
    if (is_side(name) || gsc_guess_is_count(name) || (bounds && !is_named(name, "stride|thresh")) ||
        (self->dims > 1 && is_named(name, "stride|^k$")))
        return (double)self->global[0];
    return 1;
}

/* A guarded kernel promises to stay within the size that it is told, so a reach a little past a
 * multiple of the range is its guarded halo. Padding that would hide a real overrun. */
static double choose_elements(GscReach reach, double items, gboolean guarded)
{
    if (reach.length <= items)
        return reach.vague ? items : reach.length;
    return MIN(guarded ? round(reach.length / items) * items : reach.length,
               MAX(items, MAX_GUESSED_LENGTH));
}

static GscFill choose_fill(const GscParameter *parameter, GscReach reach, double items,
                           gboolean gathers, guint seed)
{
    gboolean is_bytes = !gsc_parameter_has_scalar_type(parameter);
    if (is_bytes ||
        (!parameter->is_const && (!reach.is_read || (reach.length < items && !reach.vague))))
        return gsc_fill_constant(parameter->type, 0);
    if (gathers)
        return gsc_fill_random(
            0, gsc_type_is_float(parameter->type) ? 0.999 : GSC_REACH_DATA_LIMIT - 1, seed);
    return gsc_fill_ramp(1, 1);
}

static gboolean is_integer_scalar(const GscParameter *parameter)
{
    return parameter->space == GSC_SPACE_PRIVATE && !gsc_type_is_float(parameter->type);
}

static void guess_scalars(GscGuess *self, GscKernelText *text)
{
    GscParameter **parameters = (GscParameter **)text->signature->parameters->pdata;
    guint n_sides = 0;
    for (guint i = 0; i < self->n_args; i++)
        n_sides += is_integer_scalar(parameters[i]) && is_side(parameters[i]->name);
    for (guint i = 0; i < self->n_args; i++) {
        if (parameters[i]->space == GSC_SPACE_PRIVATE)
            self->args[i].value = text->scalars[i] =
                guess_scalar(self, text, parameters[i], MIN(n_sides, 3));
    }
}

static void guess_arrays(GscGuess *self, GscKernelText *text)
{
    GscParameter **parameters = (GscParameter **)text->signature->parameters->pdata;
    double items = count_items(self->global), group = count_items(self->local), input = 0;
    g_autofree GscReach *reaches = g_new0(GscReach, self->n_args);
    gboolean gathers = FALSE, has_size = FALSE, scalars_only_guard = TRUE;
    for (guint i = 0; i < self->n_args; i++) {
        if (parameters[i]->space != GSC_SPACE_PRIVATE)
            reaches[i] = gsc_kernel_text_measure(text, parameters[i]->name);
        gathers |= reaches[i].by_data;
        scalars_only_guard &= !reaches[i].by_scalars;
        has_size |= is_integer_scalar(parameters[i]) && self->args[i].value > 3;
    }
    /* A histogram's data indexes an array of the kernel's own. */
    gathers |= gsc_kernel_text_has(text, "]", "]") || gsc_kernel_text_has(text, "atomic_inc", NULL);
    gboolean guarded =
        has_size && (gsc_kernel_text_has(text, "if", NULL) || gsc_kernel_text_has(text, "?", NULL));

    for (guint i = 0; i < self->n_args; i++) {
        gsize size = parameters[i]->size ? parameters[i]->size : UNKNOWN_ELEMENT_BYTES;
        if (parameters[i]->space == GSC_SPACE_LOCAL) {
            self->args[i].local_bytes = size * (gsize)ceil(MIN(reaches[i].length / group, 64));
        } else if (parameters[i]->space != GSC_SPACE_PRIVATE) {
            double elements = choose_elements(reaches[i], items, guarded);
            self->args[i].length =
                (gsize)elements * MAX(size / gsc_type_get_size(parameters[i]->type), 1);
            self->args[i].fill = choose_fill(parameters[i], reaches[i], items, gathers, i + 1);
            scalars_only_guard &= elements >= reaches[i].length;
            input = input == 0 && reaches[i].is_read ? elements : input;
        }
    }
    /* Where each item takes several values, the count is that of the values. */
    for (guint i = 0; scalars_only_guard && input > items && i < self->n_args; i++) {
        if (is_integer_scalar(parameters[i]) && gsc_guess_is_count(parameters[i]->name))
            self->args[i].value = input;
    }
}

GscGuess *gsc_guess_new(const GscDraft *draft, const GscSignature *signature,
                        const GscDraftLaunch *launch)
{
    GscGuess *self = g_malloc0(sizeof *self + signature->parameters->len * sizeof(GscGuessedArg));
    g_autoptr(GscKernelText) text = gsc_kernel_text_new(draft->source, draft->options, signature);
    self->n_args = signature->parameters->len;
    choose_range(self, text);
    if (launch && count_items(launch->global) >= 1 && count_items(launch->global) <= G_MAXINT) {
        self->dims = launch->dims;
        memcpy(self->global, launch->global, sizeof self->global);
        if (count_items(launch->local) >= 1)
            memcpy(self->local, launch->local, sizeof self->local);
    }
    memcpy(text->global, self->global, sizeof text->global);
    memcpy(text->local, self->local, sizeof text->local);
    guess_scalars(self, text);
    guess_arrays(self, text);
    return self;
}

void gsc_guess_free(GscGuess *self)
{
    for (guint i = 0; i < self->n_args; i++)
        gsc_fill_clear(&self->args[i].fill);
    g_free(self);
}
