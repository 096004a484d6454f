#include "app/code/gsc-document.h"

#include "analysis/gsc-open.h"
#include "analysis/gsc-plan-sync.h"
#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "formats/gsc-plan-file.h"

#include <glib/gi18n.h>

#define RECOVERY_MILLISECONDS 1000

struct _GscDocument {
    GObject parent_instance;
    GscPlan *plan;
    gboolean bare; /* nothing about the launches has been stated */
    GscChecker *checker;

    char *path, *name;
    char *etag;         /* of the file as it was opened or saved, or NULL */
    char *saved_source; /* NULL if what was saved is not known */
    gboolean touched;   /* something but the source was changed since */
    GscRecovery *recovery;
    guint recovery_timer;
    gboolean recovery_failed;
};

enum {
    PROP_NAME = 1,
    PROP_PATH,
    PROP_MODIFIED,
    N_PROPERTIES
};

G_DEFINE_FINAL_TYPE(GscDocument, gsc_document, G_TYPE_OBJECT)

static char *read_etag(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);
    return info ? g_strdup(g_file_info_get_etag(info)) : NULL;
}

static void set_path(GscDocument *self, const char *path)
{
    gsc_plan_set_text(&self->path, path);
    g_free(self->name);
    g_free(self->etag);
    self->name =
        path ? g_filename_display_basename(self->path) : g_strdup(self->plan->program->title);
    self->etag = path ? read_etag(self->path) : NULL;
    g_object_notify(G_OBJECT(self), "name");
    g_object_notify(G_OBJECT(self), "path");
}

static GscFileKind get_kind(GscDocument *self)
{
    return self->path ? gsc_open_get_kind(self->path) : GSC_FILE_UNKNOWN;
}

/* Launches that nobody has stated are made anew from the source each time. */
static GscPlan *copy_stated(GscDocument *self)
{
    GscPlan *plan = gsc_plan_copy(self->plan);
    if (self->bare) {
        g_ptr_array_set_size(plan->launches, 0);
        g_ptr_array_set_size(plan->buffers, 0);
    }
    return plan;
}

static void queue_check(GscDocument *self)
{
    g_autoptr(GscPlan) plan = copy_stated(self);
    gsc_checker_queue(self->checker, plan);
}

static void on_described(GscDocument *self)
{
    GscPlan *plan = copy_stated(self);
    gsc_plan_free(self->plan);
    self->plan = plan;
    gsc_plan_sync(self->plan, gsc_checker_get_signatures(self->checker));
    g_signal_emit_by_name(self, "fitted");
}

GscDocument *gsc_document_new(GscPlan *plan, const char *path)
{
    GscDocument *self = g_object_new(GSC_TYPE_DOCUMENT, NULL);
    self->plan = plan;
    self->saved_source = g_strdup(plan->program->source);
    self->bare = plan->launches->len == 0 && plan->buffers->len == 0;
    set_path(self, path);
    queue_check(self);
    return self;
}

GscDocument *gsc_document_new_restored(GscPlan *plan, GscRecovery *recovery)
{
    GscDocument *self = gsc_document_new(plan, gsc_recovery_get_path(recovery));
    self->recovery = g_object_ref(recovery);
    g_clear_pointer(&self->saved_source, g_free);
    return self;
}

GscChecker *gsc_document_get_checker(GscDocument *self)
{
    return self->checker;
}

const char *gsc_document_get_name(GscDocument *self)
{
    return self->name;
}

const char *gsc_document_get_path(GscDocument *self)
{
    return self->path;
}

GscPlan *gsc_document_get_plan(GscDocument *self)
{
    return self->plan;
}

gboolean gsc_document_is_modified(GscDocument *self)
{
    return self->touched || g_strcmp0(self->plan->program->source, self->saved_source) != 0;
}

static void on_kept(GObject *recovery, GAsyncResult *result, gpointer data)
{
    g_autoptr(GscDocument) self = data;
    g_autoptr(GError) error = NULL;
    if (gsc_recovery_keep_finish(result, &error) || self->recovery_failed)
        return;
    self->recovery_failed = TRUE;
    g_autofree char *message =
        g_strdup_printf(_("Unsaved work would not survive a crash: %s"), error->message);
    g_signal_emit_by_name(self, "message", message);
}

static void keep_copy(gpointer data)
{
    GscDocument *self = data;
    self->recovery_timer = 0;
    if (!self->recovery)
        self->recovery = gsc_recovery_new(self->path);
    g_autoptr(GscPlan) plan = copy_stated(self);
    gsc_recovery_keep_async(self->recovery, plan, on_kept, g_object_ref(self));
}

static void drop_copy(GscDocument *self, gboolean discard)
{
    g_clear_handle_id(&self->recovery_timer, g_source_remove);
    if (self->recovery && discard)
        gsc_recovery_discard(self->recovery);
    g_clear_object(&self->recovery);
}

static void follow_edit(GscDocument *self)
{
    if (!gsc_document_is_modified(self))
        drop_copy(self, TRUE);
    else if (self->recovery_timer == 0)
        self->recovery_timer = g_timeout_add_once(RECOVERY_MILLISECONDS, keep_copy, self);
    queue_check(self);
    g_object_notify(G_OBJECT(self), "modified");
    g_signal_emit_by_name(self, "edited");
}

void gsc_document_touch(GscDocument *self, gboolean states_launch)
{
    self->touched = TRUE;
    self->bare &= !states_launch;
    follow_edit(self);
}

void gsc_document_set_source(GscDocument *self, const char *source)
{
    gsc_plan_set_text(&self->plan->program->source, source);
    follow_edit(self);
}

static gboolean is_bare_source(GscDocument *self)
{
    return self->bare && *self->plan->program->options == '\0';
}

gboolean gsc_document_fits_its_file(GscDocument *self)
{
    return get_kind(self) == GSC_FILE_EXPERIMENT ||
           (get_kind(self) == GSC_FILE_SOURCE && is_bare_source(self));
}

gboolean gsc_document_file_has_changed(GscDocument *self)
{
    g_autofree char *etag = self->path ? read_etag(self->path) : NULL;
    return etag && g_strcmp0(etag, self->etag) != 0;
}

/* A title that came with an experiment file is kept; any other gives way to the file's name. */
static gboolean write_file(GscDocument *self, const char *path, GError **error)
{
    GscFileKind kind = gsc_open_get_kind(path);
    if (kind != GSC_FILE_SOURCE && kind != GSC_FILE_EXPERIMENT)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("A kernel is saved as a .groupscope file, or its source alone as a .cl "
                          "file."));
    g_autoptr(GscPlan) plan = copy_stated(self);
    if (get_kind(self) != GSC_FILE_EXPERIMENT) {
        g_free(plan->program->title);
        plan->program->title = g_filename_display_basename(path);
        if (kind == GSC_FILE_EXPERIMENT)
            plan->program->title[strlen(plan->program->title) - strlen(GSC_PLAN_EXTENSION)] = '\0';
    }
    if (kind == GSC_FILE_SOURCE ? !gsc_text_save(path, plan->program->source, error)
                                : !gsc_plan_save(plan, path, error))
        return FALSE;
    gsc_plan_set_text(&self->plan->program->title, plan->program->title);
    return TRUE;
}

gboolean gsc_document_save(GscDocument *self, const char *path, GError **error)
{
    if (!write_file(self, path, error))
        return FALSE;
    if (gsc_open_get_kind(path) == GSC_FILE_SOURCE && !is_bare_source(self)) {
        if (g_strcmp0(path, self->path) == 0)
            set_path(self, path);
        g_signal_emit_by_name(
            self, "message",
            _("Only the source was saved. A .groupscope file keeps the arguments."));
        return TRUE;
    }
    set_path(self, path);
    gsc_plan_set_text(&self->saved_source, self->plan->program->source);
    self->touched = FALSE;
    /* As it would be on opening the file again. */
    g_free(self->plan->program->include_dir);
    self->plan->program->include_dir = g_path_get_dirname(self->path);
    gsc_plan_set_text(&self->plan->program->file_name, self->name);
    follow_edit(self);
    return TRUE;
}

void gsc_document_close(GscDocument *self, gboolean discard)
{
    gsc_checker_cancel(self->checker);
    drop_copy(self, discard);
}

static void gsc_document_finalize(GObject *object)
{
    GscDocument *self = GSC_DOCUMENT(object);
    gsc_document_close(self, FALSE);
    gsc_plan_free(self->plan);
    g_free(self->path);
    g_free(self->name);
    g_free(self->etag);
    g_free(self->saved_source);
    g_object_unref(self->checker);
    G_OBJECT_CLASS(gsc_document_parent_class)->finalize(object);
}

static void gsc_document_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    GscDocument *self = GSC_DOCUMENT(object);
    if (id == PROP_MODIFIED)
        g_value_set_boolean(value, gsc_document_is_modified(self));
    else if (id == PROP_PATH)
        g_value_take_string(value, self->path ? g_filename_display_name(self->path) : NULL);
    else
        g_value_set_string(value, self->name);
}

static void gsc_document_class_init(GscDocumentClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->finalize = gsc_document_finalize;
    object_class->get_property = gsc_document_get_property;
    GParamSpec *properties[N_PROPERTIES] = {
        [PROP_NAME] = g_param_spec_string("name", NULL, NULL, NULL, G_PARAM_READABLE),
        [PROP_PATH] = g_param_spec_string("path", NULL, NULL, NULL, G_PARAM_READABLE),
        [PROP_MODIFIED] = g_param_spec_boolean("modified", NULL, NULL, FALSE, G_PARAM_READABLE),
    };
    for (guint id = 1; id < N_PROPERTIES; id++)
        g_object_class_install_property(object_class, id, properties[id]);
    g_signal_new("edited", GSC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("fitted", GSC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("message", GSC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_STRING);
}

static void gsc_document_init(GscDocument *self)
{
    self->checker = gsc_checker_new();
    g_signal_connect_object(self->checker, "described", G_CALLBACK(on_described), self,
                            G_CONNECT_SWAPPED);
}
