#include "analysis/gsc-open.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "engine/gsc-engine.h"
#include "formats/gsc-plan-file.h"
#include "formats/gsc-sim-file.h"
#include "model/gsc-limits.h"
#include "model/gsc-options.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>

GscFileKind gsc_open_get_kind(const char *path)
{
    const char *ending = strrchr(path, '.');
    return !ending                                               ? GSC_FILE_UNKNOWN
           : g_ascii_strcasecmp(ending, GSC_PLAN_EXTENSION) == 0 ? GSC_FILE_EXPERIMENT
           : g_ascii_strcasecmp(ending, ".sim") == 0             ? GSC_FILE_OCLGRIND
           : g_ascii_strcasecmp(ending, ".cl") == 0              ? GSC_FILE_SOURCE
                                                                 : GSC_FILE_UNKNOWN;
}

GPtrArray *gsc_open_describe(const GscPlan *plan, GCancellable *cancellable, GError **error)
{
    g_autoptr(GscExperiment) program = gsc_plan_build_program(plan, error);
    if (!program)
        return NULL;
    g_autoptr(GError) first = NULL, second = NULL;
    GPtrArray *signatures = gsc_engine_describe(program, GSC_SIMULATOR, cancellable, &first);
    if (g_error_matches(first, GSC_ERROR, GSC_ERROR_UNSUPPORTED))
        signatures = gsc_engine_describe(program, 0, cancellable, &second);
    gboolean device_knows = second && !g_error_matches(second, GSC_ERROR, GSC_ERROR_NO_DEVICE);
    if (!signatures)
        g_propagate_error(error, device_knows ? g_steal_pointer(&second) : g_steal_pointer(&first));
    return signatures;
}

static char *get_folder(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_path_get_dirname(absolute);
}

/* A user's -I starts from the current folder if it can, and else from the file's. */
static gboolean take_own_options(GscExperiment *program, const char *options, GError **error)
{
    g_auto(GStrv) words = gsc_options_parse(options, error);
    for (char **word = words; word && *word; word++) {
        if (!g_str_has_prefix(*word, "-I"))
            continue;
        g_autofree char *given = *word;
        g_autofree char *folder = g_canonicalize_filename(
            given + 2, g_file_test(given + 2, G_FILE_TEST_IS_DIR) ? NULL : program->include_dir);
        *word = g_strdup_printf("-I\"%s\"", folder);
    }
    if (!words)
        return FALSE;
    g_free(program->options);
    program->options = g_strjoinv(" ", words);
    program->own_options = TRUE;
    return TRUE;
}

/* `path` is the file that holds the source, and `opened` the one that the user named. */
static gboolean settle(GscPlan *plan, const char *path, const char *opened, const char *options,
                       GError **error)
{
    GscExperiment *program = plan->program;
    program->include_dir = get_folder(path);
    program->file_name = g_filename_display_basename(path);
    if (*program->title == '\0') {
        g_free(program->title);
        program->title = g_filename_display_basename(opened);
    }
    return !options || take_own_options(program, options, error);
}

static GscPlan *load_source(const char *path, GError **error)
{
    g_autofree char *source = gsc_text_load(path, GSC_MAX_SOURCE_BYTES, error);
    return source ? gsc_plan_new(NULL, source) : NULL;
}

/* Beside the .sim file, or else from the current folder, as Oclgrind has it. */
static char *find_source(const char *path, const char *text, GError **error)
{
    g_autofree char *name = gsc_sim_file_get_source_name(text, error);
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

static GscPlan *open_oclgrind(const char *path, const char *options, GCancellable *cancellable,
                              GError **error)
{
    g_autofree char *text = gsc_text_load(path, GSC_MAX_NUMBER_FILE_BYTES, error);
    if (!text)
        return NULL;
    g_autofree char *source = find_source(path, text, error);
    if (source) {
        g_autoptr(GscPlan) plan = load_source(source, error);
        if (!plan)
            return NULL;
        g_free(plan->program->options);
        plan->program->options = gsc_sim_file_get_options(text);
        g_autoptr(GPtrArray) signatures = settle(plan, source, path, options, error)
                                              ? gsc_open_describe(plan, cancellable, error)
                                              : NULL;
        if (!signatures)
            return NULL;
        if (gsc_sim_file_read(text, signatures, plan, error))
            return g_steal_pointer(&plan);
    }
    gsc_text_prefix_error(error, path);
    return NULL;
}

static GscPlan *load_saved(const char *path, GError **error)
{
    g_autofree char *text = gsc_text_load(path, GSC_MAX_PLAN_FILE_BYTES, error);
    GscPlan *plan = text ? gsc_plan_new_from_text(text, error) : NULL;
    if (text && !plan)
        gsc_text_prefix_error(error, path);
    return plan;
}

GscPlan *gsc_open_plan(const char *path, const char *options, GCancellable *cancellable,
                       GError **error)
{
    GscFileKind kind = gsc_open_get_kind(path);
    if (kind == GSC_FILE_OCLGRIND)
        return open_oclgrind(path, options, cancellable, error);
    if (kind == GSC_FILE_UNKNOWN) {
        gsc_fail(error, GSC_ERROR_INPUT, _("Only .groupscope, .sim and .cl files can be opened."));
        gsc_text_prefix_error(error, path);
        return NULL;
    }
    g_autoptr(GscPlan) plan =
        kind == GSC_FILE_SOURCE ? load_source(path, error) : load_saved(path, error);
    return plan && settle(plan, path, path, options, error) ? g_steal_pointer(&plan) : NULL;
}

gboolean gsc_open_load_numbers(GscPlan *plan, guint buffer, const char *path, GError **error)
{
    GscPlanBuffer *self = gsc_plan_get_buffer(plan, buffer);
    g_autofree char *note = NULL;
    g_autoptr(GscArray) values = gsc_numbers_load(path, self->type, NULL, &note, error);
    if (!values)
        return FALSE;
    gsc_plan_buffer_set_fill(self, gsc_fill_values(values));
    gsc_plan_set_number(&self->length, (double)values->length);
    self->guessed_length = FALSE;
    self->origin = g_filename_display_basename(path);
    gsc_experiment_add_note(plan->program, "%s", note);
    return TRUE;
}

gboolean gsc_open_load_reference(GscPlan *plan, const char *path, GError **error)
{
    g_autofree char *source = gsc_text_load(path, GSC_MAX_SOURCE_BYTES, error);
    if (!source)
        return FALSE;
    g_autofree char *name = g_filename_display_basename(path);
    gsc_plan_set_text(&plan->reference, source);
    gsc_plan_set_text(&plan->reference_name, name);
    return TRUE;
}
