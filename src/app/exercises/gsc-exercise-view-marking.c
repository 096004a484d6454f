/* Marking in a thread, and showing the verdict. */
#include "app/exercises/gsc-exercise-view-private.h"

#include "app/widgets/gsc-source-view.h"
#include "app/widgets/gsc-widgets.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

/* The thread has it to itself until it returns. */
typedef struct {
    GscExerciseView
        *desk; /* borrowed; only for the callback, and only if the job was not cancelled */
    GscExercise *exercise;
    GscMarker *marker;
    char *answer; /* NULL to make only the marker */
    GscGrade *mark;
} Job;

static void job_free(gpointer data)
{
    Job *job = data;
    gsc_exercise_unref(job->exercise);
    g_clear_pointer(&job->marker, gsc_marker_unref);
    g_free(job->answer);
    g_clear_pointer(&job->mark, gsc_grade_free);
    g_free(job);
}

static void set_headline(GscExerciseView *self, const char *sign, const char *title, GscTone tone,
                         const char *reason)
{
    gsc_label_set_badge(self->badge, (GscBadge){g_strconcat(sign, title, NULL), tone});
    gtk_label_set_text(self->reason, reason);
}

static void add_detail(GscExerciseView *self, const char *text, const char *style)
{
    if (text)
        gtk_box_append(self->details, gsc_paragraph_new(text, style));
}

static void show_details(GscExerciseView *self, const GscGrade *mark)
{
    g_autofree char *failed = gsc_grade_describe_case(mark);
    add_detail(self, mark->log, "compiler-log");
    add_detail(self, failed, "failing-case");
    for (guint i = 0; mark->trace && i < mark->trace->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(mark->trace->findings, i);
        add_detail(self, gsc_finding_kind_get_title(finding->kind), "finding-title");
        add_detail(self, finding->message, NULL);
        add_detail(self, finding->repair, "repair");
    }
    for (guint i = 0; i < mark->notes->len; i++)
        add_detail(self, g_ptr_array_index(mark->notes, i), "dim-label");
    if (mark->trace && mark->trace->printed && *mark->trace->printed) {
        add_detail(self, _("Printed by the kernel"), "heading");
        add_detail(self, mark->trace->printed, "monospace");
    }
    gtk_widget_set_visible(self->step_button, mark->trace != NULL);
    for (guint i = 0; i < mark->lines->len; i++)
        gsc_source_view_mark_line(self->editor, g_array_index(mark->lines, guint, i), GSC_TONE_BAD);
    if (mark->lines->len > 0)
        gsc_source_view_reveal_line(self->editor, g_array_index(mark->lines, guint, 0));
}

static void show_mark(GscExerciseView *self)
{
    gboolean passed = self->mark->kind == GSC_GRADE_PASS;
    const char *title = self->board && !passed ? _("Not yet") : gsc_grade_get_title(self->mark);
    set_headline(self, passed ? "✓ " : "✗ ", title, passed ? GSC_TONE_GOOD : GSC_TONE_BAD,
                 self->mark->reason);
    gsc_box_remove_all(self->details);
    gtk_widget_remove_css_class(self->verdict, "stale");
    if (self->editor)
        show_details(self, self->mark);
    if (passed && !self->entry->passed) {
        self->entry->passed = TRUE;
        gsc_exercise_view_announce_entry(self);
    }
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    GError *error = NULL;
    if (!job->marker)
        job->marker = gsc_marker_new(job->exercise, GSC_DEFAULT_TIMEOUT, cancellable, &error);
    if (job->marker && job->answer)
        job->mark = gsc_marker_mark(job->marker, job->answer, cancellable);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static void on_done(GObject *source, GAsyncResult *result, gpointer data)
{
    Job *job = data;
    g_autoptr(GError) error = NULL;
    if (!g_task_propagate_boolean(G_TASK(result), &error) &&
        g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    GscExerciseView *self = job->desk;
    gsc_exercise_view_stop(self);
    if (error) {
        set_headline(self, "! ", _("Cannot mark"), GSC_TONE_DOUBTFUL, "");
        gsc_widget_show_error(GTK_WIDGET(self), _("Cannot mark"), error->message);
        return;
    }
    if (!self->marker) {
        self->marker = gsc_marker_ref(job->marker);
        gsc_exercise_view_load_board(self);
    }
    if (job->mark) {
        g_clear_pointer(&self->mark, gsc_grade_free);
        self->mark = g_steal_pointer(&job->mark);
        show_mark(self);
    }
}

static void start(GscExerciseView *self, const char *answer)
{
    Job *job = g_new(Job, 1);
    *job = (Job){self, gsc_exercise_ref(self->exercise),
                 self->marker ? gsc_marker_ref(self->marker) : NULL, g_strdup(answer)};
    self->marking = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->marking, on_done, job);
    g_task_set_task_data(task, job, job_free);
    g_task_run_in_thread(task, work);
}

void gsc_exercise_view_prepare(GscExerciseView *self)
{
    start(self, NULL);
}

void gsc_exercise_view_mark(GscExerciseView *self)
{
    gtk_toggle_button_set_active(self->model_button, FALSE);
    gsc_exercise_view_withdraw_verdict(self);
    set_headline(self, "", _("Marking…"), GSC_TONE_NEUTRAL, "");
    start(self, gsc_exercise_view_get_answer(self));
}

void gsc_exercise_view_stop(GscExerciseView *self)
{
    if (self->marking)
        gsc_exercise_view_withdraw_verdict(self);
}

void gsc_exercise_view_withdraw_verdict(GscExerciseView *self)
{
    g_cancellable_cancel(self->marking);
    g_clear_object(&self->marking);
    if (self->exercise->sort != GSC_SORT_BREAK)
        set_headline(self, "", _("Not marked"), GSC_TONE_NEUTRAL,
                     _("Marking runs your kernel in the simulator, at awkward sizes and under "
                       "several schedules. Any finding fails."));
    else if (gtk_toggle_button_get_active(self->model_button))
        set_headline(self, "", _("Model Answer"), GSC_TONE_NEUTRAL,
                     _("Page Up goes back through its moves. Your own moves are kept."));
    else
        set_headline(self, "", _("Not marked"), GSC_TONE_NEUTRAL,
                     _("Choose who moves next. Marking finishes the rest of the run in order."));
    gtk_widget_add_css_class(self->verdict, "stale");
    if (self->editor)
        gsc_source_view_clear_marks(self->editor);
}
