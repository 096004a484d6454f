#include "formats/gsc-open.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "formats/gsc-draft-file.h"
#include "formats/gsc-oclgrind.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

static char *get_folder(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_path_get_dirname(absolute);
}

static GscDraft *load_source(const char *path, const char *titled_after, GError **error)
{
    g_autofree char *source = gsc_text_load(path, GSC_MAX_SOURCE_BYTES, error);
    if (!source)
        return NULL;
    g_autofree char *title = g_filename_display_basename(titled_after);
    GscDraft *draft = gsc_draft_new(title, source);
    draft->include_dir = get_folder(path);
    return draft;
}

static GscDraft *open_source(const char *path, gboolean must_compile, GCancellable *cancellable,
                             GError **error)
{
    g_autoptr(GscDraft) draft = load_source(path, path, error);
    if (!draft)
        return NULL;
    g_autoptr(GPtrArray) signatures =
        gsc_draft_describe(draft, cancellable, must_compile ? error : NULL);
    if (signatures)
        gsc_draft_sync(draft, signatures);
    else if (must_compile || g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    if (!must_compile || draft->launches->len > 0)
        return g_steal_pointer(&draft);
    gsc_fail(error, GSC_ERROR_INPUT, _("The source has no kernel."));
    gsc_text_prefix_error(error, path);
    return NULL;
}

/* Beside the .sim file, or else from the current folder, as Oclgrind has it. */
static char *find_source(const char *path, const char *text, GError **error)
{
    g_autofree char *name = gsc_oclgrind_get_source_name(text, error);
    if (!name)
        return NULL;
    g_autofree char *folder = get_folder(path);
    g_autofree char *beside = g_canonicalize_filename(name, folder);
    if (g_file_test(beside, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&beside);
    if (g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&name);
    g_autofree char *shown = gsc_text_excerpt(name);
    gsc_fail(error, GSC_ERROR_INPUT,
             _("The source “%s” is neither beside this file nor in the current folder."), shown);
    return NULL;
}

static GscDraft *open_oclgrind(const char *path, GCancellable *cancellable, GError **error)
{
    g_autofree char *text = gsc_text_load(path, GSC_MAX_NUMBER_FILE_BYTES, error);
    if (!text)
        return NULL;
    g_autofree char *source = find_source(path, text, error);
    if (source) {
        g_autoptr(GscDraft) draft = load_source(source, path, error);
        g_autoptr(GPtrArray) signatures =
            draft ? gsc_draft_describe(draft, cancellable, error) : NULL;
        if (!signatures)
            return NULL;
        if (gsc_oclgrind_read(text, signatures, draft, error))
            return g_steal_pointer(&draft);
    }
    gsc_text_prefix_error(error, path);
    return NULL;
}

static GscDraft *open_saved(const char *path, GError **error)
{
    g_autofree char *text = gsc_text_load(path, GSC_MAX_DRAFT_FILE_BYTES, error);
    if (!text)
        return NULL;
    GscDraft *draft = gsc_draft_new_from_text(text, error);
    if (!draft) {
        gsc_text_prefix_error(error, path);
        return NULL;
    }
    draft->include_dir = get_folder(path);
    if (*draft->title == '\0') {
        g_free(draft->title);
        draft->title = g_filename_display_basename(path);
    }
    return draft;
}

static GscDraft *open_any(const char *path, gboolean must_compile, GCancellable *cancellable,
                          GError **error)
{
    switch (gsc_open_get_kind(path)) {
    case GSC_FILE_EXPERIMENT:
        return open_saved(path, error);
    case GSC_FILE_OCLGRIND:
        return open_oclgrind(path, cancellable, error);
    case GSC_FILE_SOURCE:
        return open_source(path, must_compile, cancellable, error);
    default:
        gsc_fail(error, GSC_ERROR_INPUT, _("Only .groupscope, .sim and .cl files can be opened."));
        gsc_text_prefix_error(error, path);
        return NULL;
    }
}

GscDraft *gsc_open_draft(const char *path, GCancellable *cancellable, GError **error)
{
    return open_any(path, FALSE, cancellable, error);
}

GscExperiment *gsc_open_experiment(const char *path, GCancellable *cancellable, GError **error)
{
    g_autoptr(GscDraft) draft = open_any(path, TRUE, cancellable, error);
    if (!draft)
        return NULL;
    GscExperiment *experiment = gsc_draft_build(draft, error);
    if (!experiment && error && (*error)->code != GSC_ERROR_COMPILE)
        gsc_text_prefix_error(error, path);
    /* A .sim file's outputs are what it dumps, even if that is nothing. */
    if (experiment && draft->outputs->len == 0 && gsc_open_get_kind(path) == GSC_FILE_OCLGRIND)
        g_ptr_array_set_size(experiment->outputs, 0);
    return experiment;
}
