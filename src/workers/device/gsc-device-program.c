#include "workers/device/gsc-device-program.h"

#include "engine/gsc-serve.h"
#include "model/gsc-options.h"
#include "workers/device/gsc-prelude.h"
#include "workers/device/gsc-reflect.h"

#include <fcntl.h>
#include <glib/gi18n.h>

#define MAX_CACHED_PROGRAMS 48
#define MAX_LOG_BYTES 16384

static void kernel_free(gpointer data)
{
    GscDeviceKernel *kernel = data;
    clReleaseKernel(kernel->handle);
    gsc_signature_free(kernel->signature);
    g_hash_table_unref(kernel->shapes);
    g_free(kernel);
}

static void program_free(gpointer data)
{
    GscDeviceProgram *self = data;
    g_ptr_array_unref(self->kernels);
    g_clear_pointer(&self->handle, clReleaseProgram);
    g_clear_error(&self->failure);
    g_free(self);
}

/* Each driver has its own way with a log; this gives them all clang's. */
static char *read_log(cl_program program, cl_device_id id)
{
    static const char *const rewrites[][2] = {
        {" <Spelling=[^>\n]*>", ""},
        {"^(error|warning): (.+?:\\d+:\\d+): ", "\\2: \\1: "},
        {"^(<kernel>|<source>|/.*?/tempfile[^/:\n]*):", "kernel.cl:"},
        {"/proc/self/fd/\\d+/", ""},
        {"^Device .* failed to build the program.*\n?", ""},
    };
    gsize size = 0;
    clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    g_autofree char *raw = g_malloc0(size + 1);
    clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, size, raw, NULL);
    raw[MIN(size, MAX_LOG_BYTES)] = '\0';
    char *log = g_utf8_make_valid(raw, -1);
    for (guint i = 0; i < G_N_ELEMENTS(rewrites); i++) {
        g_autoptr(GRegex) regex = g_regex_new(rewrites[i][0], G_REGEX_MULTILINE, 0, NULL);
        g_autofree char *before = log;
        log = g_regex_replace(regex, before, -1, 0, rewrites[i][1], 0, NULL);
    }
    return g_strstrip(log);
}

static gboolean explain_failure(GscClDevice *target, cl_program program, cl_int status,
                                const char *options, GError **error)
{
    g_autofree char *log = read_log(program, target->id);
    if (status == CL_INVALID_BUILD_OPTIONS)
        return gsc_fail(error, GSC_ERROR_COMPILE, _("%s does not accept the build options “%s”."),
                        target->device->name, options);
    if (*log != '\0')
        return gsc_fail(error, GSC_ERROR_COMPILE, "%s", log);
    return gsc_platform_check_cache(error) &&
           gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                    _("%s could not build the kernel, and gave no reason (OpenCL error %d)."),
                    target->device->name, status);
}

static gboolean create_kernels(GscDeviceProgram *self, GscClDevice *target, GError **error)
{
    gsize count = 0;
    clGetProgramInfo(self->handle, CL_PROGRAM_NUM_KERNELS, sizeof count, &count, NULL);
    g_autofree cl_kernel *handles = g_new0(cl_kernel, count);
    if (count > 0 &&
        !GSC_CL(error, clCreateKernelsInProgram, self->handle, (cl_uint)count, handles, NULL))
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        GscDeviceKernel *kernel = g_new0(GscDeviceKernel, 1);
        kernel->handle = handles[i];
        kernel->signature = gsc_reflect_kernel(handles[i], target->id, &kernel->described);
        kernel->shapes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        clGetKernelWorkGroupInfo(handles[i], target->id, CL_KERNEL_WORK_GROUP_SIZE,
                                 sizeof kernel->max_group_size, &kernel->max_group_size, NULL);
        g_ptr_array_add(self->kernels, kernel);
    }
    return TRUE;
}

static GscDeviceProgram *program_new(GscClDevice *target, const char *text, const char *flags,
                                     const char *options)
{
    GscDeviceProgram *self = g_new0(GscDeviceProgram, 1);
    self->kernels = g_ptr_array_new_with_free_func(kernel_free);
    gsc_serve_send_progress(GSC_STAGE_BUILDING, 0);
    cl_int status = CL_SUCCESS;
    self->handle = clCreateProgramWithSource(target->context, 1, &text, NULL, &status);
    if (!gsc_cl_check(status, "clCreateProgramWithSource", &self->failure))
        return self;
    status = clBuildProgram(self->handle, 1, &target->id, flags, NULL, NULL);
    if (status == CL_SUCCESS)
        create_kernels(self, target, &self->failure);
    else
        explain_failure(target, self->handle, status, options, &self->failure);
    return self;
}

/* Drivers disagree on how to quote a path, so a folder is named by a descriptor, which stays open.
 */
static void add_folder(GString *flags, const char *folder)
{
    static GHashTable *opened;
    if (!opened)
        opened = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(opened, folder))
        g_hash_table_insert(opened, g_strdup(folder),
                            GINT_TO_POINTER(open(folder, O_PATH | O_CLOEXEC)));
    g_string_append_printf(flags, " -I /proc/self/fd/%d",
                           GPOINTER_TO_INT(g_hash_table_lookup(opened, folder)));
}

GscDeviceProgram *gsc_device_program_build(GscClDevice *target, const char *prelude,
                                           const GscExperiment *experiment, const char *options,
                                           GError **error)
{
    g_auto(GStrv) words = gsc_experiment_resolve_options(experiment, options, error);
    if (!words)
        return NULL;
    g_autoptr(GString) flags = g_string_new("-cl-kernel-arg-info");
    g_autoptr(GString) text = g_string_new(prelude);
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    if (experiment->include_dir)
        g_ptr_array_add(folders, experiment->include_dir);
    for (char **word = words; *word; word++) {
        if (g_str_has_prefix(*word, "-U")) /* which not every driver knows */
            g_string_append_printf(text, "#undef %s\n", *word + 2);
        else if (g_str_has_prefix(*word, "-I"))
            g_ptr_array_add(folders, *word + 2);
        else
            g_string_append_printf(flags, " %s", *word);
    }
    for (guint i = 0; i < folders->len; i++)
        add_folder(flags, folders->pdata[i]);
    g_string_append_printf(text, "#line 1 \"kernel.cl\"\n%s\n", experiment->source);

    if (!target->programs)
        target->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, program_free);
    g_autofree char *key = g_strjoin("\n", flags->str, text->str, NULL);
    GscDeviceProgram *self = g_hash_table_lookup(target->programs, key);
    if (!self) {
        self = program_new(target, text->str, flags->str, options);
        /* A device of OpenCL 3.0 need not know OpenCL C 2.0, though it may have its features. */
        if (self->failure && strstr(self->failure->message, "-cl-std") &&
            g_string_replace(flags, "-cl-std=CL2.0", "-cl-std=CL3.0", 0) > 0) {
            GscDeviceProgram *newer = program_new(target, text->str, flags->str, options);
            program_free(self);
            self = newer;
        }
        g_hash_table_insert(target->programs, g_steal_pointer(&key), self);
    }
    if (!self->failure)
        return self;
    g_propagate_error(error, g_error_copy(self->failure));
    return NULL;
}

/* Drivers are told one name for every source, so that their caches serve a renamed file too. */
static void name_file(const GscExperiment *experiment, GError **error)
{
    if (!experiment->file_name || !error || !g_error_matches(*error, GSC_ERROR, GSC_ERROR_COMPILE))
        return;
    g_autoptr(GRegex) place = g_regex_new("(?<![^\\s])kernel\\.cl(?=:\\d)", 0, 0, NULL);
    g_autofree char *log = (*error)->message;
    (*error)->message = g_regex_replace_literal(place, log, -1, 0, experiment->file_name, 0, NULL);
}

GscDeviceProgram *gsc_device_program_build_experiment(GscClDevice *target,
                                                      const GscExperiment *experiment,
                                                      gboolean wired, gboolean *fell_back,
                                                      GError **error)
{
    if (experiment->extension && !gsc_device_has_extension(target->device, experiment->extension)) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                 _("%s lacks the extension %s, which this kernel needs."), target->device->name,
                 experiment->extension);
        return NULL;
    }
    g_autofree char *prelude = gsc_prelude_new(experiment, target->device, wired);
    GscDeviceProgram *self =
        gsc_device_program_build(target, prelude, experiment, experiment->options,
                                 experiment->fallback_options ? NULL : error);
    *fell_back = !self && experiment->fallback_options;
    if (*fell_back)
        self = gsc_device_program_build(target, prelude, experiment, experiment->fallback_options,
                                        error);
    name_file(experiment, error);
    return self;
}

void gsc_device_program_trim_cache(GscClDevice *target)
{
    if (target->programs && g_hash_table_size(target->programs) > MAX_CACHED_PROGRAMS)
        g_hash_table_remove_all(target->programs);
}

GscDeviceKernel *gsc_device_program_find_kernel(const GscDeviceProgram *self, const char *name)
{
    for (guint i = 0; i < self->kernels->len; i++) {
        GscDeviceKernel *kernel = g_ptr_array_index(self->kernels, i);
        if (g_str_equal(kernel->signature->name, name))
            return kernel;
    }
    return NULL;
}
