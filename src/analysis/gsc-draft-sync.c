/* Keeping a draft in step with its source, which the user may be changing a key at a time. */
#include "model/gsc-draft-private.h"

#include "analysis/gsc-draft-guess.h"
#include "model/gsc-arguments.h"
#include "model/gsc-limits.h"

static const GscParameter *get_parameter(const GscSignature *signature, guint index)
{
    return g_ptr_array_index(signature->parameters, index);
}

static gboolean kind_fits(const GscDraftArg *arg, const GscParameter *parameter)
{
    if (parameter->space == GSC_SPACE_PRIVATE)
        return arg->kind == GSC_ARG_VALUE && arg->value;
    if (parameter->space == GSC_SPACE_LOCAL)
        return arg->kind == GSC_ARG_LOCAL;
    return arg->kind == GSC_ARG_BUFFER || arg->kind == GSC_ARG_NULL;
}

static gsize count_lanes(const GscParameter *parameter)
{
    return MAX(
        (parameter->size ? parameter->size : sizeof(int)) / gsc_type_get_size(parameter->type), 1);
}

void gsc_draft_arg_set_parameter(GscDraftArg *self, const GscParameter *parameter)
{
    g_free(self->name);
    g_free(self->type_name);
    self->name = g_strdup(parameter->name);
    self->type_name = g_strdup(parameter->type_name);
    self->is_const = self->kind == GSC_ARG_BUFFER && parameter->is_const;
}

static void add_default_arg(GscDraft *self, GscDraftLaunch *launch, const GscParameter *parameter,
                            const GscGuessedArg *guess, gboolean may_grow)
{
    GscDraftArg *arg = gsc_draft_launch_add_arg(launch, parameter->name, GSC_ARG_BUFFER);
    int known = gsc_draft_find_buffer(self, parameter->name);
    if (parameter->space == GSC_SPACE_PRIVATE) {
        g_autoptr(GscArray) value = gsc_array_new_from_doubles(
            parameter->type, &(double){gsc_parameter_has_scalar_type(parameter) ? guess->value : 0},
            1);
        arg->kind = GSC_ARG_VALUE;
        arg->value = gsc_fill_to_array(&(GscFill){GSC_FILL_VALUES, value}, parameter->type,
                                       count_lanes(parameter));
    } else if (parameter->space == GSC_SPACE_LOCAL) {
        arg->kind = GSC_ARG_LOCAL;
        arg->local_bytes = guess->local_bytes;
        arg->per_item = TRUE;
    } else if (known != GSC_NO_BUFFER &&
               gsc_draft_get_buffer(self, known)->type == parameter->type) {
        GscDraftBuffer *buffer = gsc_draft_get_buffer(self, known);
        arg->buffer = (guint)known;
        buffer->length = may_grow ? MAX(buffer->length, guess->length) : buffer->length;
    } else {
        arg->buffer = gsc_draft_add_buffer(self, parameter->name, parameter->type, guess->length,
                                           gsc_fill_copy(&guess->fill));
    }
    gsc_draft_arg_set_parameter(arg, parameter);
}

static GscDraftLaunch *add_default_launch(GscDraft *self, const GscSignature *signature,
                                          gboolean may_grow)
{
    g_autoptr(GscGuess) guess = gsc_guess_new(self, signature, NULL);
    GscDraftLaunch *launch = gsc_draft_add_launch(self, signature->name);
    launch->dims = guess->dims;
    memcpy(launch->global, guess->global, sizeof launch->global);
    memcpy(launch->local, guess->local, sizeof launch->local);
    for (guint i = 0; i < guess->n_args; i++)
        add_default_arg(self, launch, get_parameter(signature, i), &guess->args[i], may_grow);
    return launch;
}

GscDraftLaunch *gsc_draft_add_default_launch(GscDraft *self, const GscSignature *signature)
{
    return add_default_launch(self, signature, FALSE);
}

static gboolean has_parameter(const GscSignature *signature, const char *name)
{
    for (guint i = 0; i < signature->parameters->len; i++) {
        if (g_strcmp0(get_parameter(signature, i)->name, name) == 0)
            return TRUE;
    }
    return FALSE;
}

/* The old argument for a parameter: the one of its name, or else the one in its place if that has
 * lost its own parameter, which is what renaming looks like. Taken ones are NULL. */
static int match_arg(GscDraftArg **old, gsize n_old, const GscSignature *signature, guint index)
{
    const GscParameter *parameter = get_parameter(signature, index);
    for (guint i = 0; i < n_old; i++) {
        if (old[i] && g_strcmp0(old[i]->name, parameter->name) == 0 && kind_fits(old[i], parameter))
            return (int)i;
    }
    gboolean renamed = index < n_old && old[index] && kind_fits(old[index], parameter) &&
                       !has_parameter(signature, old[index]->name);
    return renamed ? (int)index : GSC_NO_ARG;
}

static void rename_buffer(GscDraft *self, guint index, const char *from, const char *to)
{
    GscDraftBuffer *buffer = gsc_draft_get_buffer(self, index);
    if (g_strcmp0(buffer->name, from) != 0 || gsc_draft_find_buffer(self, to) != GSC_NO_BUFFER)
        return;
    for (guint i = 0; i < self->outputs->len; i++) {
        GscDraftOutput *output = gsc_draft_get_output(self, i);
        if (g_strcmp0(output->name, from) == 0) {
            g_free(output->name);
            output->name = g_strdup(to);
        }
    }
    g_free(buffer->name);
    buffer->name = g_strdup(to);
}

/* A buffer follows its parameter's type only when that changes, since a file may hold, say, the
 * bits of floats as integers on purpose. */
static void fit_arg(GscDraft *self, GscDraftArg *arg, const GscParameter *parameter)
{
    gboolean retyped = arg->type_name && !g_str_equal(arg->type_name, parameter->type_name) &&
                       gsc_parameter_has_scalar_type(parameter);
    if (arg->kind == GSC_ARG_BUFFER && arg->buffer < self->buffers->len) {
        GscDraftBuffer *buffer = gsc_draft_get_buffer(self, arg->buffer);
        rename_buffer(self, arg->buffer, arg->name, parameter->name);
        if (retyped && buffer->type != parameter->type)
            gsc_draft_buffer_set_type(buffer, parameter->type);
    } else if (arg->kind == GSC_ARG_LOCAL && retyped && arg->per_item) {
        arg->local_bytes = MAX(arg->local_bytes, parameter->size);
    } else if (arg->kind == GSC_ARG_VALUE && parameter->size > 0 &&
               (retyped || gsc_array_get_size(arg->value) != parameter->size)) {
        g_autoptr(GscArray) old = arg->value, converted = gsc_array_convert(old, parameter->type);
        arg->value = gsc_fill_to_array(&(GscFill){GSC_FILL_VALUES, converted}, parameter->type,
                                       count_lanes(parameter));
    }
    gsc_draft_arg_set_parameter(arg, parameter);
}

static void fit_launch(GscDraft *self, GscDraftLaunch *launch, const GscSignature *signature)
{
    gsize n_old = 0;
    g_autofree GscDraftArg **old = (GscDraftArg **)g_ptr_array_steal(launch->args, &n_old);
    g_autoptr(GscGuess) guess = NULL;
    GscRepeat repeat = {FALSE, GSC_NO_ARG, GSC_NO_ARG, GSC_NO_ARG};
    for (guint i = 0; i < signature->parameters->len; i++) {
        int match = match_arg(old, n_old, signature, i);
        if (match == GSC_NO_ARG) {
            guess = guess ? guess : gsc_guess_new(self, signature, launch);
            add_default_arg(self, launch, get_parameter(signature, i), &guess->args[i], FALSE);
            continue;
        }
        fit_arg(self, old[match], get_parameter(signature, i));
        g_ptr_array_add(launch->args, g_steal_pointer(&old[match]));
        repeat.from = match == launch->repeat.from ? (int)i : repeat.from;
        repeat.to = match == launch->repeat.to ? (int)i : repeat.to;
        repeat.count = match == launch->repeat.count ? (int)i : repeat.count;
    }
    repeat.enabled = launch->repeat.enabled && repeat.from != GSC_NO_ARG && repeat.to != GSC_NO_ARG;
    launch->repeat = repeat;
    /* The array knows how to free those that are left over. */
    for (gsize i = 0; i < n_old; i++) {
        if (old[i])
            g_ptr_array_add(launch->args, old[i]);
    }
    g_ptr_array_set_size(launch->args, (int)signature->parameters->len);
    for (guint d = 0; d < launch->dims && signature->required_local[0] > 0; d++)
        launch->local[d] = signature->required_local[d];
}

static gboolean is_launched(const GscDraft *self, const char *kernel)
{
    for (guint i = 0; i < self->launches->len; i++) {
        if (g_str_equal(gsc_draft_get_launch(self, i)->kernel, kernel))
            return TRUE;
    }
    return FALSE;
}

/* By name, or else a kernel that nothing launches and that has the same parameters: it was renamed.
 */
static const GscSignature *match_kernel(const GscDraft *self, const GscDraftLaunch *launch,
                                        GPtrArray *signatures)
{
    const GscSignature *renamed = NULL;
    for (guint s = 0; s < signatures->len; s++) {
        const GscSignature *signature = g_ptr_array_index(signatures, s);
        if (g_str_equal(signature->name, launch->kernel))
            return signature;
        gboolean same = !renamed && signature->parameters->len == launch->args->len;
        for (guint i = 0; same && i < launch->args->len; i++)
            same = g_strcmp0(gsc_draft_launch_get_arg(launch, i)->name,
                             get_parameter(signature, i)->name) == 0;
        renamed = same && !is_launched(self, signature->name) ? signature : renamed;
    }
    return renamed;
}

/* What the user typed or loaded is worth keeping, in case its parameter comes back. */
static gboolean is_precious(const GscDraftBuffer *buffer)
{
    return buffer->fill.values && buffer->fill.values->length > 1;
}

static void start_afresh(GscDraft *self, GPtrArray *signatures)
{
    g_ptr_array_set_size(self->launches, 0);
    g_ptr_array_set_size(self->outputs, 0);
    for (guint i = self->buffers->len; i-- > 0;) {
        if (!is_precious(gsc_draft_get_buffer(self, i)))
            gsc_draft_remove_buffer(self, i);
    }
    gsc_array_unref(self->view.expected);
    self->view = (GscView){.buffer = GSC_NO_BUFFER, .gave_up = GSC_NO_BUFFER};
    self->widen_points = 0;
    for (guint i = 0; i < MIN(signatures->len, GSC_MAX_BUFFERS); i++)
        add_default_launch(self, g_ptr_array_index(signatures, i), TRUE);
}

void gsc_draft_sync(GscDraft *self, GPtrArray *signatures)
{
    if (signatures->len == 0)
        return;
    guint n_buffers = self->buffers->len, n_matched = 0;
    g_autofree gboolean *was_passed = g_new0(gboolean, n_buffers);
    for (guint i = 0; i < n_buffers; i++)
        was_passed[i] = gsc_draft_passes_buffer(self, i, FALSE);
    /* All are matched before any is renamed, since several launches may share a kernel. */
    g_autofree const GscSignature **matches = g_new0(const GscSignature *, self->launches->len);
    for (guint i = 0; i < self->launches->len; i++)
        matches[i] = match_kernel(self, gsc_draft_get_launch(self, i), signatures);

    for (guint i = 0; i < self->launches->len; i++) {
        GscDraftLaunch *launch = gsc_draft_get_launch(self, i);
        if (!matches[i])
            continue;
        n_matched++;
        g_free(launch->kernel);
        launch->kernel = g_strdup(matches[i]->name);
        fit_launch(self, launch, matches[i]);
    }
    for (guint i = n_buffers; i-- > 0;) {
        if (was_passed[i] && !gsc_draft_passes_buffer(self, i, FALSE) &&
            !is_precious(gsc_draft_get_buffer(self, i)))
            gsc_draft_remove_buffer(self, i);
    }
    if (n_matched == 0)
        start_afresh(self, signatures);
}

static void follow_guess(GscDraft *self, GscDraftArg *arg, const GscGuessedArg *old,
                         const GscGuessedArg *new)
{
    if (gsc_draft_arg_is_integer(arg) && gsc_array_get(arg->value, 0) == old->value) {
        g_autoptr(GscArray) before = arg->value;
        arg->value = gsc_array_new_from_doubles(before->type, &new->value, 1);
    }
    GscDraftBuffer *buffer =
        arg->kind == GSC_ARG_BUFFER ? gsc_draft_get_buffer(self, arg->buffer) : NULL;
    if (!buffer || is_precious(buffer))
        return;
    /* Another launch may still need all of a buffer, so then it only grows. */
    if (self->launches->len > 1 && buffer->length >= old->length)
        buffer->length = MAX(buffer->length, new->length);
    else if (buffer->length == old->length)
        buffer->length = new->length;
}

void gsc_draft_set_range(GscDraft *self, GscDraftLaunch *launch, const GscSignature *signature,
                         guint dims, const gsize global[3], const gsize local[3])
{
    gboolean known = signature && signature->parameters->len == launch->args->len;
    g_autoptr(GscGuess) old = known ? gsc_guess_new(self, signature, launch) : NULL;
    launch->dims = dims;
    memmove(launch->global, global, sizeof launch->global);
    memmove(launch->local, local, sizeof launch->local);
    g_autoptr(GscGuess) new = known ? gsc_guess_new(self, signature, launch) : NULL;
    for (guint i = 0; known && i < launch->args->len; i++)
        follow_guess(self, gsc_draft_launch_get_arg(launch, i), &old->args[i], &new->args[i]);
}

gboolean gsc_draft_launch_guess_repeat(GscDraftLaunch *self, const GscDraft *draft)
{
    GscRepeat repeat = {TRUE, GSC_NO_ARG, GSC_NO_ARG, GSC_NO_ARG};
    gsize longest = 0, shortest = G_MAXSIZE;
    for (guint i = 0; i < self->args->len; i++) {
        const GscDraftArg *arg = gsc_draft_launch_get_arg(self, i);
        if (gsc_draft_arg_is_integer(arg) &&
            (repeat.count == GSC_NO_ARG || gsc_guess_is_count(arg->name)))
            repeat.count = (int)i;
        if (arg->kind != GSC_ARG_BUFFER || arg->is_const ||
            gsc_draft_get_buffer(draft, arg->buffer)->length > shortest)
            continue;
        shortest = gsc_draft_get_buffer(draft, arg->buffer)->length;
        repeat.to = (int)i;
    }
    for (guint i = 0; i < self->args->len; i++) {
        const GscDraftArg *arg = gsc_draft_launch_find_arg(self, (int)i, GSC_ARG_BUFFER);
        if (!arg || (int)i == repeat.to ||
            gsc_draft_get_buffer(draft, arg->buffer)->length <= longest)
            continue;
        longest = gsc_draft_get_buffer(draft, arg->buffer)->length;
        repeat.from = (int)i;
    }
    if (repeat.from == GSC_NO_ARG || repeat.to == GSC_NO_ARG)
        return FALSE;
    self->repeat = repeat;
    return TRUE;
}
