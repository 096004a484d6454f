#include "analysis/recording/gsc-recorder.h"

#include "analysis/recording/gsc-runtime.h"
#include "model/gsc-log.h"
#include "model/gsc-options.h"

static GArray *get_reaches(const GscRecorder *self, const GscLaunch *launch)
{
    return g_hash_table_lookup(self->rewrite->reaches, launch->kernel);
}

static guint add_region(GscHistory *history, const char *name, GscType type, gboolean local)
{
    GscRegion region = {g_strdup(name), type, local};
    g_ptr_array_add(history->regions, g_memdup2(&region, sizeof region));
    return history->regions->len - 1;
}

GscRecorder *gsc_recorder_new(const GscExperiment *experiment, GscRewrite *rewrite)
{
    GscRecorder *self = g_new(GscRecorder, 1);
    *self = (GscRecorder){experiment, rewrite, gsc_history_new(), g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < experiment->buffers->len; i++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, i);
        add_region(self->history, buffer->name, buffer->type, FALSE);
    }
    for (guint i = 0; i < experiment->launches->len; i++) {
        GArray *reaches = get_reaches(self, gsc_experiment_get_launch(experiment, i));
        for (guint r = 0; r < reaches->len; r++) {
            GscReach *reach = &g_array_index(reaches, GscReach, r);
            if (reach->space == GSC_SPACE_LOCAL &&
                !g_hash_table_contains(self->local_regions, reach))
                g_hash_table_insert(
                    self->local_regions, reach,
                    GUINT_TO_POINTER(add_region(self->history, reach->name, reach->type, TRUE)));
        }
    }
    return self;
}

void gsc_recorder_free(GscRecorder *self)
{
    gsc_rewrite_free(self->rewrite);
    g_clear_pointer(&self->history, gsc_history_free);
    g_hash_table_unref(self->local_regions);
    g_free(self);
}

static void add_uint4(GscLaunch *launch, guint32 x, guint32 y, guint32 z, guint32 w)
{
    g_autoptr(GscArray) value = gsc_array_new_copy(GSC_TYPE_UINT, (guint32[]){x, y, z, w}, 4);
    gsc_launch_add_value(launch, value);
}

/* Where the launch gives too few arguments, the engine will say so. */
static const GscArg *get_arg(const GscLaunch *launch, const GscReach *reach)
{
    static const GscArg none = {.kind = GSC_ARG_NULL};
    return (guint)reach->argument < launch->args->len
               ? &g_array_index(launch->args, GscArg, reach->argument)
               : &none;
}

static gboolean is_written(const GscLaunch *launch, GArray *reaches, guint buffer)
{
    for (guint i = 0; i < reaches->len; i++) {
        const GscReach *reach = &g_array_index(reaches, GscReach, i);
        const GscArg *arg = get_arg(launch, reach);
        if (arg->kind == GSC_ARG_BUFFER && arg->buffer == buffer &&
            reach->space == GSC_SPACE_GLOBAL && !reach->is_const)
            return TRUE;
    }
    return FALSE;
}

static void add_arguments(const GscRecorder *self, GscLaunch *launch, guint index,
                          GscGroupRange groups, guint32 table)
{
    const GscLaunch *original = gsc_experiment_get_launch(self->experiment, index);
    GArray *reaches = get_reaches(self, original);
    add_uint4(launch, groups.first, groups.count, index, table);
    for (guint i = 0; i < reaches->len; i++) {
        const GscReach *reach = &g_array_index(reaches, GscReach, i);
        const GscArg *arg = get_arg(original, reach);
        if (reach->space == GSC_SPACE_LOCAL) {
            add_uint4(launch, GPOINTER_TO_UINT(g_hash_table_lookup(self->local_regions, reach)), 0,
                      (guint32)(reach->argument < 0 ? reach->size : arg->local_bytes),
                      reach->space | GSC_REACH_WRITTEN);
        } else if (arg->kind == GSC_ARG_BUFFER) {
            gsize whole =
                gsc_buffer_get_size(gsc_experiment_get_buffer(self->experiment, arg->buffer));
            add_uint4(launch, arg->buffer, (guint32)arg->origin,
                      (guint32)(arg->size ? arg->size : whole),
                      reach->space |
                          (is_written(original, reaches, arg->buffer) ? GSC_REACH_WRITTEN : 0));
        } else {
            add_uint4(launch, GSC_LOG_NO_REGION, 0, 0, 0);
        }
    }
}

/* Takes over `source`. It has been preprocessed, so only OpenCL's own options are left to apply. */
static gboolean set_program(const GscRecorder *self, GscExperiment *experiment, char *source,
                            GError **error)
{
    g_free(experiment->source);
    experiment->source = source;
    experiment->instrumented = TRUE;
    experiment->own_lines = FALSE;
    g_clear_pointer(&experiment->fallback_options, g_free);
    g_auto(GStrv) words =
        gsc_experiment_resolve_options(self->experiment, self->experiment->options, error);
    GString *options = g_string_new("-w");
    for (char **word = words; word && *word; word++) {
        if (g_str_has_prefix(*word, "-cl-"))
            g_string_append_printf(options, " %s", *word);
    }
    g_free(experiment->options);
    experiment->options = g_string_free(options, FALSE);
    return words != NULL;
}

GscExperiment *gsc_recorder_prepare_device(const GscRecorder *self, const GscGroupRange *groups,
                                           GError **error)
{
    g_autoptr(GscExperiment) copy = gsc_experiment_copy(self->experiment);
    for (guint i = 0; i < copy->launches->len; i++)
        add_arguments(self, gsc_experiment_get_launch(copy, i), i,
                      groups ? groups[i] : (GscGroupRange){0, G_MAXUINT32}, 0);
    return set_program(self, copy, gsc_runtime_wrap_for_device(self->rewrite), error)
               ? g_steal_pointer(&copy)
               : NULL;
}

/* A replay only computes addresses, so one value can stand in for a whole buffer. */
GscExperiment *gsc_recorder_prepare_replay(const GscRecorder *self, guint runtime_line,
                                           GError **error)
{
    g_autoptr(GscExperiment) replay = gsc_experiment_new("", "");
    for (guint i = 0; i < self->experiment->buffers->len; i++)
        gsc_experiment_add_buffer(replay, "", GSC_TYPE_UCHAR, 1, gsc_fill_unset());
    return set_program(self, replay, gsc_runtime_wrap_for_replay(self->rewrite, runtime_line),
                       error)
               ? g_steal_pointer(&replay)
               : NULL;
}

void gsc_recorder_add_replayed(const GscRecorder *self, GscExperiment *replay, guint index,
                               const GscPass *pass, GscGroupRange groups, guint32 table)
{
    const GscLaunch *original = gsc_experiment_get_launch(self->experiment, index);
    GscLaunch *launch = gsc_experiment_add_launch(replay, original->kernel, 1, 1);
    launch->dims = original->dims;
    memcpy(launch->global, original->global, sizeof launch->global);
    memcpy(launch->offset, original->offset, sizeof launch->offset);
    memcpy(launch->local, pass->local, sizeof launch->local);
    for (guint i = 0; i < original->args->len; i++) {
        GscArg arg = g_array_index(original->args, GscArg, i);
        if (arg.kind == GSC_ARG_BUFFER) {
            GscBuffer *buffer = gsc_experiment_get_buffer(replay, arg.buffer);
            buffer->length = MAX(buffer->length, arg.origin + arg.size);
        }
        gsc_array_ref(arg.value);
        g_array_append_val(launch->args, arg);
    }
    add_arguments(self, launch, index, groups, table);
    gsc_launch_add_buffer(launch, self->experiment->buffers->len);
}
