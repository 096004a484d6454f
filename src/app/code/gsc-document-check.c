/* From an edit to its findings. After a short pause a thread compiles a copy of the draft; the main
 * thread fits the draft to the signatures; a second thread builds and checks a copy of that. An
 * edit cancels whatever is under way, so only the newest draft's results ever arrive. */
#include "app/code/gsc-document-private.h"

#include "engine/gsc-engine.h"

#include <glib/gi18n.h>

#define PAUSE_MILLISECONDS 30
#define SLOW_MILLISECONDS 500
#define CHECK_SECONDS 20.0

typedef struct {
    GscDraft *draft;
    GPtrArray *signatures;
    GscExperiment *experiment;
    GscTrace *checked;
    GError *error;
} Job;

GPtrArray *gsc_document_get_signatures(GscDocument *self)
{
    return self->signatures;
}

const GscSignature *gsc_document_find_signature(GscDocument *self, const char *kernel)
{
    for (guint i = 0; i < self->signatures->len; i++) {
        const GscSignature *signature = g_ptr_array_index(self->signatures, i);
        if (g_str_equal(signature->name, kernel))
            return signature;
    }
    return NULL;
}

gboolean gsc_document_is_checking(GscDocument *self)
{
    return self->checking;
}

GPtrArray *gsc_document_get_problems(GscDocument *self)
{
    return self->problems;
}

GscSpecimen *gsc_document_get_specimen(GscDocument *self)
{
    return self->specimen;
}

static void job_free(gpointer data)
{
    Job *job = data;
    gsc_draft_free(job->draft);
    g_clear_pointer(&job->signatures, g_ptr_array_unref);
    g_clear_pointer(&job->experiment, gsc_experiment_unref);
    g_clear_pointer(&job->checked, gsc_trace_unref);
    g_clear_error(&job->error);
    g_free(job);
}

static void start_job(GscDocument *self, GTaskThreadFunc work, GAsyncReadyCallback done)
{
    Job *job = g_new0(Job, 1);
    job->draft = gsc_draft_copy(self->draft);
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, done, NULL);
    g_task_set_task_data(task, job, job_free);
    g_task_run_in_thread(task, work);
}

/* NULL if it was cancelled. */
static Job *finish_job(GAsyncResult *result)
{
    GTask *task = G_TASK(result);
    return g_task_propagate_boolean(task, NULL) ? g_task_get_task_data(task) : NULL;
}

/* Otherwise "no race found" would seem to speak of the whole source. */
static void add_idle_kernels(GscDocument *self)
{
    /* A lesson's file holds the kernels of its other variants too. */
    for (guint s = 0; !self->draft->instrumented && s < self->signatures->len; s++) {
        const char *name = ((GscSignature *)g_ptr_array_index(self->signatures, s))->name;
        gboolean launched = FALSE;
        for (guint i = 0; !launched && i < self->draft->launches->len; i++)
            launched = g_str_equal(gsc_draft_get_launch(self->draft, i)->kernel, name);
        g_autofree char *message =
            g_strdup_printf(_("Kernel “%s” has no launch, so it is not checked."), name);
        if (!launched)
            gsc_problems_add(self->problems, GSC_TONE_NEUTRAL, NULL, message);
    }
}

static void conclude(GscDocument *self, const Job *job)
{
    g_clear_handle_id(&self->slow_timer, g_source_remove);
    self->checking = FALSE;
    g_ptr_array_set_size(self->problems, 0);
    g_clear_pointer(&self->specimen, gsc_specimen_unref);
    if (job->error) {
        gsc_problems_add_error(self->problems, job->error);
    } else if (job->checked) {
        gsc_problems_add_check(self->problems, job->checked);
        add_idle_kernels(self);
    } else {
        gsc_problems_add(self->problems, GSC_TONE_NEUTRAL, _("Paste or type an OpenCL C kernel"),
                         _("It is checked as you type, and gets arguments that fit."));
    }
    if (job->experiment) {
        self->specimen = gsc_specimen_new_for_experiment(job->experiment);
        self->specimen->checked = job->checked ? gsc_trace_ref(job->checked) : NULL;
    }
    g_signal_emit_by_name(self, "checked");
}

static void check(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    job->experiment = gsc_draft_build(job->draft, &job->error);
    if (job->experiment) {
        GscRequest request = gsc_request_new(job->experiment, GSC_SIMULATOR);
        request.check = GSC_CHECK_ALL;
        request.timeout = CHECK_SECONDS;
        job->checked = gsc_engine_run(&request, NULL, cancellable, &job->error);
    }
    g_task_return_boolean(task, TRUE);
}

static void on_checked(GObject *source, GAsyncResult *result, gpointer data)
{
    const Job *job = finish_job(result);
    if (job)
        conclude(GSC_DOCUMENT(source), job);
}

/* All that fitting a draft to its source can change. Most edits change none of it. */
static char *outline(const GscDraft *draft)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < draft->buffers->len; i++) {
        const GscDraftBuffer *buffer = gsc_draft_get_buffer(draft, i);
        g_string_append_printf(text, "%s %d %zu %d;", buffer->name, buffer->type, buffer->length,
                               buffer->fill.kind);
    }
    for (guint i = 0; i < draft->launches->len; i++) {
        const GscDraftLaunch *launch = gsc_draft_get_launch(draft, i);
        g_string_append(text, launch->kernel);
        for (guint d = 0; d < launch->dims; d++)
            g_string_append_printf(text, " %zu/%zu", launch->global[d], launch->local[d]);
        for (guint a = 0; a < launch->args->len; a++) {
            const GscDraftArg *arg = gsc_draft_launch_get_arg(launch, a);
            g_string_append_printf(text, ",%s %s %d %d %u %zu %g", arg->name ? arg->name : "",
                                   arg->type_name ? arg->type_name : "", arg->kind, arg->is_const,
                                   arg->buffer, arg->local_bytes,
                                   arg->value ? gsc_array_get(arg->value, 0) : 0);
        }
    }
    return g_string_free(text, FALSE);
}

static void fit_draft(GscDocument *self)
{
    g_autoptr(GscDraft) draft = gsc_draft_copy(self->draft);
    if (self->guessed)
        g_ptr_array_set_size(draft->launches, 0);
    gsc_draft_sync(draft, self->signatures);
    g_autofree char *before = outline(self->draft), *after = outline(draft);
    if (g_str_equal(before, after))
        return;
    g_autoptr(GscDraft) old = self->draft;
    self->draft = g_steal_pointer(&draft);
    g_signal_emit_by_name(self, "reshaped");
}

static void describe(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    job->signatures = gsc_draft_describe(job->draft, cancellable, &job->error);
    g_task_return_boolean(task, TRUE);
}

static void on_described(GObject *source, GAsyncResult *result, gpointer data)
{
    GscDocument *self = GSC_DOCUMENT(source);
    Job *job = finish_job(result);
    if (!job)
        return;
    if (!job->signatures || job->signatures->len == 0) {
        conclude(self, job);
        return;
    }
    g_ptr_array_unref(self->signatures);
    g_free(self->described_source);
    g_free(self->described_options);
    self->signatures = g_steal_pointer(&job->signatures);
    self->described_source = g_steal_pointer(&job->draft->source);
    self->described_options = g_steal_pointer(&job->draft->options);
    fit_draft(self);
    start_job(self, check, on_checked);
}

static void begin(gpointer data)
{
    GscDocument *self = data;
    self->check_timer = 0;
    self->cancellable = g_cancellable_new();
    if (g_strcmp0(self->draft->source, self->described_source) == 0 &&
        g_strcmp0(self->draft->options, self->described_options) == 0)
        start_job(self, check, on_checked);
    else
        start_job(self, describe, on_described);
}

static void on_slow(gpointer data)
{
    GscDocument *self = data;
    self->slow_timer = 0;
    g_signal_emit_by_name(self, "checked");
}

void gsc_document_cancel_check(GscDocument *self)
{
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    g_clear_handle_id(&self->check_timer, g_source_remove);
    g_clear_handle_id(&self->slow_timer, g_source_remove);
}

void gsc_document_queue_check(GscDocument *self)
{
    gsc_document_cancel_check(self);
    self->checking = TRUE;
    self->check_timer = g_timeout_add_once(PAUSE_MILLISECONDS, begin, self);
    self->slow_timer = g_timeout_add_once(SLOW_MILLISECONDS, on_slow, self);
}
