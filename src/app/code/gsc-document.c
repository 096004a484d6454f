/* The document and its file. Its check is in gsc-document-check.c. */
#include "app/code/gsc-document-private.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "formats/gsc-draft-file.h"
#include "formats/gsc-open.h"

#include <glib/gi18n.h>

#define RECOVERY_MILLISECONDS 1000

G_DEFINE_FINAL_TYPE(GscDocument, gsc_document, G_TYPE_OBJECT)

static void set_text(char **field, const char *text)
{
    char *copy = g_strdup(text);
    g_free(*field);
    *field = copy;
}

static char *read_etag(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);
    return info ? g_strdup(g_file_info_get_etag(info)) : NULL;
}

static void set_path(GscDocument *self, const char *path)
{
    set_text(&self->path, path);
    g_free(self->name);
    g_free(self->etag);
    self->name = path ? g_filename_display_basename(self->path) : g_strdup(self->draft->title);
    self->etag = path ? read_etag(self->path) : NULL;
}

static GscFileKind get_kind(GscDocument *self)
{
    return self->path ? gsc_open_get_kind(self->path) : GSC_FILE_UNKNOWN;
}

GscDocument *gsc_document_new(GscDraft *draft, const char *path)
{
    GscDocument *self = g_object_new(GSC_TYPE_DOCUMENT, NULL);
    self->draft = draft;
    self->saved_source = g_strdup(draft->source);
    set_path(self, path);
    self->guessed = get_kind(self) == GSC_FILE_SOURCE ||
                    (draft->launches->len == 0 && draft->buffers->len == 0);
    gsc_document_queue_check(self);
    return self;
}

GscDocument *gsc_document_new_restored(GscDraft *draft, GscRecovery *recovery)
{
    GscDocument *self = gsc_document_new(draft, gsc_recovery_get_path(recovery));
    self->recovery = g_object_ref(recovery);
    self->guessed = draft->launches->len == 0 && draft->buffers->len == 0;
    g_clear_pointer(&self->saved_source, g_free);
    return self;
}

const char *gsc_document_get_name(GscDocument *self)
{
    return self->name;
}

const char *gsc_document_get_path(GscDocument *self)
{
    return self->path;
}

GscDraft *gsc_document_get_draft(GscDocument *self)
{
    return self->draft;
}

gboolean gsc_document_is_modified(GscDocument *self)
{
    return self->touched || g_strcmp0(self->draft->source, self->saved_source) != 0;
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
    gsc_recovery_keep_async(self->recovery, self->draft, on_kept, g_object_ref(self));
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
    gsc_document_queue_check(self);
    g_signal_emit_by_name(self, "changed");
}

void gsc_document_touch(GscDocument *self)
{
    self->touched = TRUE;
    self->guessed = FALSE;
    follow_edit(self);
}

void gsc_document_set_source(GscDocument *self, const char *source)
{
    set_text(&self->draft->source, source);
    follow_edit(self);
}

void gsc_document_set_options(GscDocument *self, const char *options)
{
    set_text(&self->draft->options, options);
    self->touched = TRUE;
    follow_edit(self);
}

static gboolean is_bare_source(GscDocument *self)
{
    return self->guessed && *self->draft->options == '\0';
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
    g_autoptr(GscDraft) draft = gsc_draft_copy(self->draft);
    if (get_kind(self) != GSC_FILE_EXPERIMENT) {
        g_free(draft->title);
        draft->title = g_filename_display_basename(path);
        if (kind == GSC_FILE_EXPERIMENT)
            draft->title[strlen(draft->title) - strlen(GSC_DRAFT_EXTENSION)] = '\0';
    }
    if (kind == GSC_FILE_SOURCE ? !gsc_text_save(path, draft->source, error)
                                : !gsc_draft_save(draft, path, error))
        return FALSE;
    set_text(&self->draft->title, draft->title);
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
    set_text(&self->saved_source, self->draft->source);
    self->touched = FALSE;
    /* As it would be on opening the file again. */
    g_free(self->draft->include_dir);
    self->draft->include_dir = g_path_get_dirname(self->path);
    g_clear_pointer(&self->described_source, g_free);
    follow_edit(self);
    return TRUE;
}

void gsc_document_close(GscDocument *self, gboolean discard)
{
    gsc_document_cancel_check(self);
    drop_copy(self, discard);
}

static void gsc_document_finalize(GObject *object)
{
    GscDocument *self = GSC_DOCUMENT(object);
    gsc_document_close(self, FALSE);
    gsc_draft_free(self->draft);
    g_free(self->path);
    g_free(self->name);
    g_free(self->etag);
    g_free(self->saved_source);
    g_free(self->described_source);
    g_free(self->described_options);
    g_ptr_array_unref(self->signatures);
    g_ptr_array_unref(self->problems);
    g_clear_pointer(&self->specimen, gsc_specimen_unref);
    G_OBJECT_CLASS(gsc_document_parent_class)->finalize(object);
}

static void gsc_document_class_init(GscDocumentClass *class)
{
    static const char *const names[] = {"changed", "reshaped", "checked"};
    G_OBJECT_CLASS(class)->finalize = gsc_document_finalize;
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        g_signal_new(names[i], GSC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
    g_signal_new("message", GSC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_STRING);
}

static void gsc_document_init(GscDocument *self)
{
    self->signatures = g_ptr_array_new();
    self->problems = gsc_problems_new();
}
