#include "app/exercises/gsc-marking.h"

#include "model/gsc-limits.h"

/* The thread has it to itself until it returns. */
typedef struct {
    GscExercise *exercise;
    GscMarker *marker;
    char *answer;
    GscGrade *grade;
} Job;

static void job_free(gpointer data)
{
    Job *job = data;
    gsc_exercise_unref(job->exercise);
    g_clear_pointer(&job->marker, gsc_marker_unref);
    g_free(job->answer);
    g_clear_pointer(&job->grade, gsc_grade_free);
    g_free(job);
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    GError *error = NULL;
    if (!job->marker)
        job->marker = gsc_marker_new(job->exercise, GSC_DEFAULT_TIMEOUT, cancellable, &error);
    if (job->marker && job->answer)
        job->grade = gsc_marker_mark(job->marker, job->answer, cancellable);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

void gsc_marking_run_async(GscExercise *exercise, GscMarker *marker, const char *answer,
                           GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
    Job *job = g_new(Job, 1);
    *job =
        (Job){gsc_exercise_ref(exercise), marker ? gsc_marker_ref(marker) : NULL, g_strdup(answer)};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, job, job_free);
    g_task_run_in_thread(task, work);
}

GscMarker *gsc_marking_run_finish(GAsyncResult *result, GscGrade **grade, GError **error)
{
    Job *job = g_task_get_task_data(G_TASK(result));
    if (!g_task_propagate_boolean(G_TASK(result), error))
        return NULL;
    *grade = g_steal_pointer(&job->grade);
    return g_steal_pointer(&job->marker);
}
