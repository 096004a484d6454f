/* A copy is two files: NAME.groupscope, an ordinary experiment file, and NAME.origin, which holds
 * the document's path and its folder for #include. The owner keeps a lock on the second. The system
 * drops it when the owner dies, which is how an orphan is told from another window's work. */
#include "app/code/gsc-recovery.h"

#include "analysis/gsc-open.h"
#include "formats/gsc-plan-file.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

struct _GscRecovery {
    GObject parent_instance;
    char *file, *origin_file, *path;
    GscPlan *plan; /* of an adopted copy, or else why not */
    GError *error;

    GMutex mutex; /* held while writing; guards the rest */
    int lock;
    gboolean discarded;
    gint64 written_at; /* when the plan that is on disk was copied */
};

G_DEFINE_FINAL_TYPE(GscRecovery, gsc_recovery, G_TYPE_OBJECT)

typedef struct {
    GscPlan *plan;
    gint64 copied_at;
} Job;

static char *get_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "groupscope", "unsaved", NULL);
}

static GscRecovery *new_named(const char *name)
{
    GscRecovery *self = g_object_new(GSC_TYPE_RECOVERY, NULL);
    g_autofree char *folder = get_folder();
    self->file = g_strconcat(folder, "/", name, GSC_PLAN_EXTENSION, NULL);
    self->origin_file = g_strconcat(folder, "/", name, ".origin", NULL);
    return self;
}

GscRecovery *gsc_recovery_new(const char *path)
{
    g_autofree char *name = g_uuid_string_random();
    GscRecovery *self = new_named(name);
    self->path = g_strdup(path);
    return self;
}

static gboolean take_lock(GscRecovery *self)
{
    self->lock = g_open(self->origin_file, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    return self->lock >= 0 && flock(self->lock, LOCK_EX | LOCK_NB) == 0;
}

static void read_copy(GscRecovery *self)
{
    self->plan = gsc_open_plan(self->file, NULL, NULL, &self->error);
    if (!self->plan)
        return;
    g_autofree char *text = NULL;
    g_autoptr(GVariant) origin =
        g_file_get_contents(self->origin_file, &text, NULL, NULL)
            ? g_variant_parse(G_VARIANT_TYPE("(ayay)"), text, NULL, NULL, NULL)
            : NULL;
    const char *path = "", *folder = "";
    if (origin)
        g_variant_get(origin, "(^&ay^&ay)", &path, &folder);
    g_free(self->plan->program->include_dir);
    self->plan->program->include_dir = *folder ? g_strdup(folder) : NULL;
    self->path = *path ? g_strdup(path) : NULL;
}

GPtrArray *gsc_recovery_adopt_all(void)
{
    GPtrArray *adopted = g_ptr_array_new_with_free_func(g_object_unref);
    g_autofree char *folder = get_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *file; dir && (file = g_dir_read_name(dir));) {
        if (!g_str_has_suffix(file, GSC_PLAN_EXTENSION))
            continue;
        g_autofree char *name = g_strndup(file, strlen(file) - strlen(GSC_PLAN_EXTENSION));
        g_autoptr(GscRecovery) self = new_named(name);
        if (!take_lock(self))
            continue;
        read_copy(self);
        g_ptr_array_add(adopted, g_steal_pointer(&self));
    }
    return adopted;
}

GscPlan *gsc_recovery_take_plan(GscRecovery *self, GError **error)
{
    if (self->error)
        g_propagate_error(error, g_steal_pointer(&self->error));
    return g_steal_pointer(&self->plan);
}

const char *gsc_recovery_get_path(GscRecovery *self)
{
    return self->path;
}

static gboolean write_origin(GscRecovery *self, const char *include_dir, GError **error)
{
    g_autofree char *folder = get_folder();
    g_autoptr(GVariant) origin = g_variant_ref_sink(
        g_variant_new("(^ay^ay)", self->path ? self->path : "", include_dir ? include_dir : ""));
    g_autofree char *text = g_variant_print(origin, FALSE);
    g_mkdir_with_parents(folder, 0700);
    if (!g_file_set_contents(self->origin_file, text, -1, error))
        return FALSE;
    /* Where the file system has no locks, an unlocked copy is better than none. */
    take_lock(self);
    return TRUE;
}

static void keep(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    GscRecovery *self = source;
    const Job *job = data;
    GError *error = NULL;
    g_mutex_lock(&self->mutex);
    if (!self->discarded && job->copied_at >= self->written_at &&
        (self->lock >= 0 || write_origin(self, job->plan->program->include_dir, &error)) &&
        gsc_plan_save(job->plan, self->file, &error))
        self->written_at = job->copied_at;
    g_mutex_unlock(&self->mutex);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static void job_free(gpointer data)
{
    gsc_plan_free(((Job *)data)->plan);
    g_free(data);
}

void gsc_recovery_keep_async(GscRecovery *self, const GscPlan *plan, GAsyncReadyCallback callback,
                             gpointer data)
{
    Job *job = g_new(Job, 1);
    *job = (Job){gsc_plan_copy(plan), g_get_monotonic_time()};
    g_autoptr(GTask) task = g_task_new(self, NULL, callback, data);
    g_task_set_task_data(task, job, job_free);
    g_task_run_in_thread(task, keep);
}

gboolean gsc_recovery_keep_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_boolean(G_TASK(result), error);
}

void gsc_recovery_discard(GscRecovery *self)
{
    g_mutex_lock(&self->mutex);
    self->discarded = TRUE;
    g_unlink(self->file);
    g_unlink(self->origin_file);
    g_mutex_unlock(&self->mutex);
}

static void gsc_recovery_finalize(GObject *object)
{
    GscRecovery *self = GSC_RECOVERY(object);
    if (self->lock >= 0)
        g_close(self->lock, NULL);
    g_mutex_clear(&self->mutex);
    g_clear_pointer(&self->plan, gsc_plan_free);
    g_clear_error(&self->error);
    g_free(self->file);
    g_free(self->origin_file);
    g_free(self->path);
    G_OBJECT_CLASS(gsc_recovery_parent_class)->finalize(object);
}

static void gsc_recovery_class_init(GscRecoveryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_recovery_finalize;
}

static void gsc_recovery_init(GscRecovery *self)
{
    g_mutex_init(&self->mutex);
    self->lock = -1;
}
