#include "analysis/watch/gsc-watch.h"

#include "analysis/gsc-check.h"
#include "analysis/gsc-fixes.h"
#include "analysis/watch/gsc-assemble.h"
#include "analysis/watch/gsc-host-words.h"
#include "analysis/watch/gsc-idle-reads.h"
#include "analysis/watch/gsc-stretches.h"
#include "analysis/watch/gsc-watched-launch.h"
#include "model/gsc-soundness.h"

#include <glib/gi18n.h>

#define MAX_FINDINGS 100
#define MAX_NOTES 40

/* What a checked launch did with each of its bindings, counted from the binding's origin. */
typedef struct {
    GArray *extents; /* GscExtent */
    gboolean varies; /* of a shape: other scalars gave other extents */
    guint n_checked;
} Footprint;

typedef struct {
    GscWatch *watch;
    GscCapture *capture;
    GCancellable *cancellable;
    gint64 deadline;
    GArray **set;                     /* by buffer: the bytes written so far, or NULL for none */
    GHashTable *by_launch, *by_shape; /* Footprint */
    GHashTable *tried;                /* each GscCaptureKernel that a verdict or a note covers */
    GHashTable *refused;              /* each shape that the simulator cannot take */
    GHashTable *found;                /* the index of a finding plus one, by what makes two one */
} Judge;

static void footprint_free(gpointer data)
{
    g_array_unref(((Footprint *)data)->extents);
    g_free(data);
}

static void finding_clear(gpointer data)
{
    GscWatchFinding *self = data;
    gsc_finding_free(self->finding);
    g_clear_pointer(&self->fixes, g_ptr_array_unref);
}

/* Takes over `note`. */
static void add_note(GscWatch *self, char *note)
{
    if (self->notes->len < MAX_NOTES &&
        !g_ptr_array_find_with_equal_func(self->notes, note, g_str_equal, NULL))
        g_ptr_array_add(self->notes, note);
    else
        g_free(note);
}

static void add_kernel_note(Judge *self, const GscCaptureKernel *kernel, const char *note)
{
    /* Translators: a kernel's name, and a sentence about it. */
    add_note(self->watch, g_strdup_printf(_("%s: %s"), kernel->name, note));
}

/* Takes over `key`. Returns whether the finding is new and there is room for it. */
static gboolean count_finding(Judge *self, char *key, guint64 count)
{
    GArray *findings = self->watch->findings;
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(self->found, key));
    if (known)
        g_array_index(findings, GscWatchFinding, known - 1).finding->count += count;
    if (known || findings->len == MAX_FINDINGS) {
        g_free(key);
        return FALSE;
    }
    return g_hash_table_insert(self->found, key, GUINT_TO_POINTER(findings->len + 1));
}

static void take_findings(Judge *self, guint index, const GscRequest *request,
                          const GscSeries *series)
{
    const GscCaptureKernel *kernel = gsc_capture_get_command(self->capture, index)->launch->kernel;
    const GscTrace *trace = series->first;
    const char *source = gsc_assemble_find_numbered(kernel);
    /* An edit of a source that was put together from several would fit none of them. */
    gboolean stands_alone = g_str_has_prefix(request->experiment->source, source) &&
                            strlen(request->experiment->source) <= strlen(source) + 1;
    g_autoptr(GPtrArray) fixes = NULL;
    for (guint i = 0; i < trace->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(trace->findings, i);
        char *key = g_strdup_printf("%p %d %u %u %s", (const void *)kernel, finding->kind,
                                    finding->lines[0], finding->lines[1],
                                    finding->buffer ? finding->buffer : "");
        if (!count_finding(self, key, finding->count))
            continue;
        if (stands_alone && !fixes)
            fixes = gsc_fixes_find(request, series, MIN(GSC_FIXES_SECONDS, request->timeout),
                                   self->cancellable);
        g_array_append_vals(self->watch->findings,
                            &(GscWatchFinding){gsc_finding_copy(finding), index, GSC_NONE, index,
                                               source, fixes ? g_ptr_array_ref(fixes) : NULL, i},
                            1);
    }
}

static void take_footprint(Judge *self, const GscCaptureCommand *command, const GscSeries *series)
{
    const GscLaunch *launch = gsc_experiment_get_launch(series->experiment, 0);
    const GArray *all = series->first->extents;
    if (all->len < series->experiment->buffers->len || series->first->unfinished)
        return;
    Footprint own = {g_array_new(FALSE, FALSE, sizeof(GscExtent)), FALSE, 1};
    for (guint i = 0; i < command->n_bindings; i++) {
        const GscBinding *binding = gsc_capture_get_binding(self->capture, command, i);
        GscExtent extent = g_array_index(
            all, GscExtent, g_array_index(launch->args, GscArg, binding->argument).buffer);
        extent.low -= (gint64)binding->origin;
        extent.high -= (gint64)binding->origin;
        g_array_append_val(own.extents, extent);
    }
    Footprint *shared =
        g_hash_table_lookup(self->by_shape, GUINT_TO_POINTER(command->launch->shape));
    if (!shared) {
        g_array_ref(own.extents);
        g_hash_table_insert(self->by_shape, GUINT_TO_POINTER(command->launch->shape),
                            g_memdup2(&own, sizeof own));
    } else {
        shared->n_checked += !g_hash_table_contains(self->by_launch, command->launch);
        shared->varies |=
            shared->extents->len != own.extents->len ||
            (own.extents->len > 0 && memcmp(shared->extents->data, own.extents->data,
                                            own.extents->len * sizeof(GscExtent)) != 0);
    }
    g_hash_table_insert(self->by_launch, (gpointer)command->launch, g_memdup2(&own, sizeof own));
}

/* NULL where no check shows what it touches. */
static const GArray *find_extents(const Judge *self, const GscCaptureCommand *command)
{
    const Footprint *own = g_hash_table_lookup(self->by_launch, command->launch);
    const Footprint *shared =
        g_hash_table_lookup(self->by_shape, GUINT_TO_POINTER(command->launch->shape));
    if (!own && shared && !shared->varies && shared->n_checked > 1)
        own = shared;
    return own && own->extents->len == command->n_bindings ? own->extents : NULL;
}

static GArray *get_set(Judge *self, guint64 index)
{
    const GscCaptureBuffer *buffer = gsc_capture_get_buffer(self->capture, index);
    if (!self->set[index]) {
        self->set[index] = gsc_stretches_new();
        gsc_stretches_add(self->set[index], 0, buffer->has_values ? buffer->size : 0);
    }
    return self->set[index];
}

static void name_buffers(Judge *self, const GscCaptureCommand *command,
                         const GscExperiment *experiment)
{
    const GscLaunch *launch = gsc_experiment_get_launch(experiment, 0);
    for (guint i = 0; i < command->n_bindings; i++) {
        const GscBinding *binding = gsc_capture_get_binding(self->capture, command, i);
        GscCaptureBuffer *buffer = gsc_capture_get_buffer(self->capture, binding->buffer);
        guint own = g_array_index(launch->args, GscArg, binding->argument).buffer;
        if (!buffer->name)
            buffer->name = g_strdup(gsc_experiment_get_buffer(experiment, own)->name);
    }
}

static void take_notes(Judge *self, const GscCaptureLaunch *launch, const GscTrace *trace)
{
    for (guint i = 0; i < trace->notes->len; i++)
        add_kernel_note(self, launch->kernel, g_ptr_array_index(trace->notes, i));
    if (launch->local[0] == 0)
        add_note(self->watch, g_strdup(_("Some launches leave their group size to the driver, "
                                         "which may choose another than the simulator did.")));
}

static void check_launch(Judge *self, guint index, double seconds)
{
    const GscCaptureCommand *command = gsc_capture_get_command(self->capture, index);
    g_autoptr(GError) error = NULL;
    g_autoptr(GscExperiment) experiment =
        gsc_watched_launch_build(self->capture, index, index, TRUE, self->cancellable, &error);
    g_autoptr(GscSeries) series = NULL;
    GscRequest request = gsc_check_request_new(experiment);
    request.timeout = seconds;
    request.sample = TRUE;
    if (experiment) {
        name_buffers(self, command, experiment);
        series = gsc_check_run(&request, NULL, self->cancellable, &error);
        if (series)
            gsc_idle_reads_excuse(&request, series->first, self->cancellable);
    }
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_hash_table_add(self->tried, (gpointer)command->launch->kernel);
    if (!series || series->first->sampled || series->first->unfinished)
        g_hash_table_add(self->refused, GUINT_TO_POINTER(command->launch->shape));
    if (!series) {
        /* Translators: a kernel's name, and the reason. */
        add_note(self->watch, g_strdup_printf(_("“%s” was not checked. %.400s"),
                                              command->launch->kernel->name, error->message));
        return;
    }
    const GscTrace *trace = series->first;
    take_findings(self, index, &request, series);
    take_footprint(self, command, series);
    take_notes(self, command->launch, trace);
    /* With a program's real data, lines that never ran are no reason for doubt. */
    if (!self->watch->doubt && (trace->sampled || trace->order == GSC_ORDER_CHANGES))
        self->watch->doubt = gsc_soundness_get_title(trace);
    if (trace->findings->len > 0 || trace->checked || trace->sampled) {
        self->watch->states[index] = trace->findings->len > 0 ? GSC_WATCH_FAULTY : GSC_WATCH_CLEAN;
        self->watch->launches_checked++;
    }
}

static void list_uses(guint index, GArray *uses, gpointer data)
{
    const Judge *self = data;
    const GscCaptureCommand *command = gsc_capture_get_command(self->capture, index);
    const GArray *extents = command->launch ? find_extents(self, command) : NULL;
    if (command->from.buffer != GSC_NONE)
        g_array_append_vals(uses, &(GscUse){command->from, FALSE}, 1);
    if (command->to.buffer != GSC_NONE)
        g_array_append_vals(uses, &(GscUse){command->to, TRUE}, 1);
    for (guint i = 0; extents && i < extents->len; i++) {
        const GscBinding *binding = gsc_capture_get_binding(self->capture, command, i);
        GscExtent extent = g_array_index(extents, GscExtent, i);
        gint64 low = MAX(extent.low, 0), high = MIN(extent.high, (gint64)binding->size);
        guint64 width = (guint64)(high - low);
        GscSpan span = {binding->buffer, binding->origin + (guint64)low, width, 1, width, 1, width};
        if (low < high)
            g_array_append_vals(uses, &(GscUse){span, extent.written && !binding->read_only}, 1);
    }
}

/* A launch that was not checked whole may have written anything. */
static void mark_written(Judge *self, guint index, gboolean checked)
{
    const GscCaptureCommand *command = gsc_capture_get_command(self->capture, index);
    if (command->kind == GSC_COMMAND_COPY && command->from.buffer != GSC_NONE &&
        command->to.buffer != GSC_NONE) {
        gsc_stretches_copy(get_set(self, command->to.buffer), &command->to,
                           get_set(self, command->from.buffer), &command->from);
        return;
    }
    if (command->launch && !checked) {
        for (guint i = 0; i < command->n_bindings; i++) {
            const GscBinding *binding = gsc_capture_get_binding(self->capture, command, i);
            if (!binding->read_only)
                gsc_stretches_add(get_set(self, binding->buffer), binding->origin,
                                  binding->origin + binding->size);
        }
        return;
    }
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(GscUse));
    list_uses(index, uses, self);
    for (guint i = 0; i < uses->len; i++) {
        const GscUse *use = &g_array_index(uses, GscUse, i);
        if (use->writes)
            gsc_stretches_add_span(get_set(self, use->span.buffer), &use->span);
    }
}

static void note_written(Judge *self, const GscCaptureCommand *command)
{
    for (guint i = 0; i < command->n_bindings; i++) {
        GscBinding *binding = gsc_capture_get_binding(self->capture, command, i);
        GArray *set = get_set(self, binding->buffer);
        g_clear_pointer(&binding->set, g_array_unref);
        if (!gsc_stretches_cover(set, 0,
                                 gsc_capture_get_buffer(self->capture, binding->buffer)->size))
            binding->set = g_array_copy(set);
    }
}

/* The layer copies no buffers for a kernel that cannot be checked, but trying it gives the reason.
 */
static gboolean is_worth_trying(const Judge *self, guint index)
{
    const GscCaptureCommand *command = gsc_capture_get_command(self->capture, index);
    if (!command->launch ||
        g_hash_table_contains(self->refused, GUINT_TO_POINTER(command->launch->shape)))
        return FALSE;
    if (command->n_bindings > 0 && gsc_capture_has_contents(self->capture, index))
        return TRUE;
    gboolean is_foreign = command->launch->kernel->units->len == 0;
    for (guint i = 0; i < command->launch->arguments->len; i++)
        is_foreign |= g_array_index(command->launch->arguments, GscCaptureArgument, i).kind ==
                      GSC_ARGUMENT_FOREIGN;
    return (is_foreign || command->n_bindings == 0) &&
           !g_hash_table_contains(self->tried, command->launch->kernel);
}

static void check_launches(Judge *self, const GscWatchOptions *options)
{
    const GscCapture *capture = self->capture;
    guint n_kept = 1, n_tried = 0, n_late = 0;
    for (guint i = 0; i < capture->commands->len; i++)
        n_kept += gsc_capture_get_command(capture, i)->n_bindings > 0 &&
                  gsc_capture_has_contents(capture, i);
    for (guint i = 0; i < capture->commands->len; i++) {
        const GscCaptureCommand *command = gsc_capture_get_command(capture, i);
        double left = (double)(self->deadline - g_get_monotonic_time()) / G_TIME_SPAN_SECOND;
        if (command->launch && gsc_capture_has_contents(capture, i))
            note_written(self, command);
        if (is_worth_trying(self, i) &&
            (left <= 0 || g_cancellable_is_cancelled(self->cancellable))) {
            n_late++;
        } else if (is_worth_trying(self, i)) {
            if (options->progress)
                options->progress(MIN((double)n_tried / n_kept, 1), options->data);
            n_tried++;
            check_launch(self, i, MAX(left / 6, MIN(options->seconds, 2)));
        }
        mark_written(
            self, i,
            command->launch && self->watch->states[i] != GSC_WATCH_UNCHECKED &&
                !g_hash_table_contains(self->refused, GUINT_TO_POINTER(command->launch->shape)));
    }
    if (n_late > 0)
        add_note(self->watch,
                 g_strdup_printf(ngettext("Checking was stopped with %u captured launch left.",
                                          "Checking was stopped with %u captured launches left.",
                                          n_late),
                                 n_late));
    for (guint i = 0; n_late == 0 && i < capture->launches->len; i++) {
        const GscCaptureKernel *kernel = ((GscCaptureLaunch *)capture->launches->pdata[i])->kernel;
        if (g_hash_table_add(self->tried, (gpointer)kernel))
            add_note(self->watch,
                     g_strdup_printf(_("“%s” was not checked. It never started, or the capture had "
                                       "no room for its buffers."),
                                     kernel->name));
    }
}

static void report_mistake(const GscMistake *mistake, gpointer data)
{
    Judge *self = data;
    const GscCaptureCommand *command = gsc_capture_get_command(self->capture, mistake->command);
    const GscCaptureCommand *other = gsc_capture_get_command(
        self->capture, mistake->other != GSC_NONE ? mistake->other : mistake->command);
    /* A loop makes one finding, whichever of its two commands comes first. */
    guintptr a = command->launch ? (guintptr)command->launch->kernel : command->kind;
    guintptr b = other->launch ? (guintptr)other->launch->kernel : other->kind;
    const char *name = gsc_capture_get_buffer(self->capture, mistake->buffer)->name;
    char *key =
        g_strdup_printf("%d %zx %zx %s", mistake->other == GSC_NONE ? -1 : (int)mistake->kind,
                        (gsize)MIN(a, b), (gsize)MAX(a, b), name ? name : "");
    self->watch->states[mistake->command] = GSC_WATCH_FAULTY;
    if (mistake->other != GSC_NONE)
        self->watch->states[mistake->other] = GSC_WATCH_FAULTY;
    if (!count_finding(self, key, 1))
        return;
    GscWatchFinding finding = {gsc_host_words_explain(self->capture, mistake), mistake->command,
                               mistake->other,
                               other->launch     ? mistake->other
                               : command->launch ? mistake->command
                                                 : GSC_NONE};
    g_array_append_val(self->watch->findings, finding);
}

static GHashTable *new_footprints(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, footprint_free);
}

GscWatch *gsc_watch_new(GscCapture *capture, const GscWatchOptions *options,
                        GCancellable *cancellable)
{
    GscWatch *self = g_new(GscWatch, 1);
    *self = (GscWatch){gsc_capture_ref(capture), g_array_new(FALSE, FALSE, sizeof(GscWatchFinding)),
                       gsc_host_words_list_notes(capture),
                       .states = g_malloc0(capture->commands->len + 1)};
    g_array_set_clear_func(self->findings, finding_clear);
    g_autofree GArray **set = g_new0(GArray *, capture->buffers->len + 1);
    g_autoptr(GHashTable) by_launch = new_footprints();
    g_autoptr(GHashTable) by_shape = new_footprints();
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) refused = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gint64 deadline = g_get_monotonic_time() + (gint64)(options->seconds * G_TIME_SPAN_SECOND);
    Judge judge = {self,      capture,  cancellable, deadline, set,
                   by_launch, by_shape, tried,       refused,  found};
    check_launches(&judge, options);
    for (guint i = 0; i < capture->buffers->len; i++)
        g_clear_pointer(&set[i], g_array_unref);
    guint n_judged =
        gsc_command_order_judge(capture, &(GscOrderJudge){list_uses, report_mistake, &judge});
    if (n_judged < capture->commands->len)
        add_note(self, g_strdup_printf(_("So many commands ran side by side that their order was "
                                         "judged only up to number %u."),
                                       n_judged));
    return self;
}

void gsc_watch_free(GscWatch *self)
{
    gsc_capture_unref(self->capture);
    g_array_unref(self->findings);
    g_ptr_array_unref(self->notes);
    g_free(self->states);
    g_free(self);
}

GscExitStatus gsc_watch_get_exit_status(const GscWatch *self)
{
    if (self->findings->len > 0)
        return GSC_EXIT_WRONG;
    return self->capture->status != 0 || self->launches_checked == 0 ? GSC_EXIT_CANNOT_RUN
                                                                     : GSC_EXIT_CLEAN;
}

const char *gsc_watch_get_title(const GscWatch *self)
{
    if (self->findings->len > 0)
        return gsc_finding_kind_get_title(
            g_array_index(self->findings, GscWatchFinding, 0).finding->kind);
    if (self->capture->n_launches == 0)
        return _("No launch was seen");
    if (self->launches_checked == 0)
        return _("Not checked");
    if (self->doubt)
        return self->doubt;
    return self->launches_checked < self->capture->n_launches ? _("No race in the launches checked")
                                                              : _("No race found");
}

char *gsc_watch_describe_count(const GscWatch *self)
{
    gsize seen = self->capture->n_launches;
    return g_strdup_printf(ngettext("%u of %zu launch checked", "%u of %zu launches checked", seen),
                           self->launches_checked, seen);
}
