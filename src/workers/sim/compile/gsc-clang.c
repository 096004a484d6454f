#include "workers/sim/compile/gsc-clang.h"

#include "base/gsc-error.h"
#include "model/gsc-description.h"
#include "model/gsc-options.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <llvm/Config/llvm-config.h>
#include <sys/mman.h>
#include <unistd.h>

/* clang reads the list of folders that it may see from this descriptor. */
#define OVERLAY_FD 3

static const char *const fixed_arguments[] = {
    GSC_CLANG,
    "-cc1",
    "-triple=spir64",
    "-xcl",
    "-O0",
    "-disable-O0-optnone",
    "-disable-llvm-passes",
    "-disable-llvm-verifier",
    "-disable-free",
    "-discard-value-names",
    "-debug-info-kind=limited",
    "-cl-kernel-arg-info",
    "-finclude-default-header",
    "-fdeclare-opencl-builtins",
    "-fgnu89-inline",
    "-ffp-contract=off",
#if LLVM_VERSION_MAJOR < 20
    "-fpreserve-vec3-type",
#endif
    "-nostdsysteminc",
    "-nobuiltininc",
    "-internal-isystem",
    GSC_CLANG_HEADERS,
    "-ivfsoverlay",
    ("/dev/fd/" G_STRINGIFY(OVERLAY_FD)),
    "-ferror-limit",
    "20",
    "-o",
    "-",
    "-",
    NULL,
};

/* This process is the largest of a small check, and these touch the least of its code. */
static const char *const compiling[] = {
    "-emit-llvm",
#if LLVM_VERSION_MAJOR < 15
    "-flegacy-pass-manager",
#endif
    NULL,
};

/* clang announces every extension for this target. A kernel that asks for one of these must learn
 * that the simulator lacks it. */
static const char *const absent_features[] = {
    "__IMAGE_SUPPORT__",
    "__opencl_c_images",
    "__opencl_c_integer_dot_product_input_4x8bit",
    "__opencl_c_integer_dot_product_input_4x8bit_packed",
    "cl_amd_media_ops",
    "cl_amd_media_ops2",
    "cl_arm_integer_dot_product_accumulate_int16",
    "cl_arm_integer_dot_product_accumulate_int8",
    "cl_arm_integer_dot_product_accumulate_saturate_int8",
    "cl_arm_integer_dot_product_int8",
    "cl_intel_device_side_avc_motion_estimation",
    "cl_intel_subgroups",
    "cl_intel_subgroups_short",
    "cl_khr_extended_bit_ops",
    "cl_khr_integer_dot_product",
    "cl_khr_kernel_clock",
};

/* The other -cl options allow a compiler to be less exact, which the simulator has no reason to be,
 * or belong to one vendor. Warnings are chosen apart. */
static gboolean matters(const char *option)
{
    if (g_str_equal(option, "-w") || g_str_equal(option, "-Werror"))
        return FALSE;
    return !g_str_has_prefix(option, "-cl-") || g_str_has_prefix(option, "-cl-std=") ||
           g_str_equal(option, "-cl-single-precision-constant");
}

/* The macros that clang leaves to the implementation. */
static void add_macros(GStrvBuilder *arguments, const char *const *words)
{
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    g_auto(GStrv) extensions = g_strsplit(device->extensions, " ", -1);
    for (char **extension = extensions; *extension; extension++) {
        g_autofree char *definition = g_strdup_printf("-D%s=1", *extension);
        g_strv_builder_add(arguments, definition);
    }
    g_strv_builder_add(arguments, "-D__OPENCL_VERSION__=__OPENCL_C_VERSION__");
    if (g_strv_contains(words, "-cl-std=CL3.0"))
        g_strv_builder_add(arguments, "-D__opencl_c_work_group_collective_functions=1");
    if (g_strv_contains(words, "-cl-fast-relaxed-math"))
        g_strv_builder_add(arguments, "-D__FAST_RELAXED_MATH__=1");
}

GStrv gsc_clang_list_options(const GscExperiment *experiment, GError **error)
{
    g_auto(GStrv) words = gsc_experiment_resolve_options(experiment, experiment->options, error);
    if (!words)
        return NULL;
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    if (g_strv_contains((const char *const *)words, "-Werror") &&
        !g_strv_contains((const char *const *)words, "-w"))
        g_strv_builder_add(arguments, "-Werror");
    else
        g_strv_builder_add_many(arguments, "-Wno-everything", "-Warray-bounds", NULL);
    add_macros(arguments, (const char *const *)words);
    if (experiment->include_dir) {
        g_autofree char *folder = g_canonicalize_filename(experiment->include_dir, NULL);
        g_autofree char *word = g_strconcat("-I", folder, NULL);
        g_strv_builder_add(arguments, word);
    }
    for (char **word = words; *word; word++) {
        if (matters(*word))
            g_strv_builder_add(arguments, *word);
    }
    return g_strv_builder_end(arguments);
}

static void add_root(JsonArray *roots, const char *folder)
{
    JsonObject *root = json_object_new();
    json_object_set_string_member(root, "type", "directory-remap");
    json_object_set_string_member(root, "name", folder);
    json_object_set_string_member(root, "external-contents", folder);
    json_array_add_object_element(roots, root);
}

/* A diagnostic quotes the file that it is about, so #include could show any file's lines. This
 * gives clang a file system with nothing in it but its own headers and the options' folders. */
static char *describe_overlay(const char *const *options)
{
    JsonArray *roots = json_array_new();
    add_root(roots, GSC_CLANG_HEADERS);
    for (; *options; options++) {
        if (g_str_has_prefix(*options, "-I"))
            add_root(roots, *options + strlen("-I"));
    }
    g_autoptr(JsonObject) overlay = json_object_new();
    json_object_set_int_member(overlay, "version", 0);
    json_object_set_boolean_member(overlay, "fallthrough", FALSE);
    json_object_set_array_member(overlay, "roots", roots);
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), overlay);
    return json_to_string(node, FALSE);
}

static int open_overlay(const char *const *options, GError **error)
{
    g_autofree char *text = describe_overlay(options);
    int fd = memfd_create("overlay", MFD_CLOEXEC);
    if (fd >= 0 && write(fd, text, strlen(text)) == (gssize)strlen(text))
        return fd;
    gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The simulator cannot start its compiler: %s"),
             g_strerror(errno));
    if (fd >= 0)
        close(fd);
    return -1;
}

static GBytes *prepare_source(const char *prelude, const char *source)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(absent_features); i++)
        g_string_append_printf(text, "#undef %s\n", absent_features[i]);
    g_string_append_printf(text, "%s\n#line 1 \"" GSC_SOURCE_NAME "\"\n", prelude);
    const char *mark = "\xef\xbb\xbf";
    g_string_append(text, source + (g_str_has_prefix(source, mark) ? strlen(mark) : 0));
    return g_string_free_to_bytes(text);
}

void gsc_clang_name_source(GError **error, const char *file_name)
{
    if (!file_name || !error || !g_error_matches(*error, GSC_ERROR, GSC_ERROR_COMPILE))
        return;
    g_auto(GStrv) parts = g_regex_split_simple("(?:^|(?<=^In file included from ))kernel\\.cl(?=:)",
                                               (*error)->message, G_REGEX_MULTILINE, 0);
    g_free((*error)->message);
    (*error)->message = g_strjoinv(file_name, parts);
}

static void fail_with_log(GSubprocess *clang, GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *valid = g_utf8_make_valid(size ? data : "", (gssize)size);
    g_autoptr(GString) log = g_string_new(g_strchomp(valid));
    g_string_replace(log, ": fatal error: ", ": error: ", 0);
    if (g_subprocess_get_if_exited(clang))
        gsc_fail(error, GSC_ERROR_COMPILE, "%s", log->str);
    else
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The compiler crashed on this source."));
}

static GBytes *run(const GscExperiment *experiment, const char *const *action, const char *prelude,
                   GBytes **warnings, GError **error)
{
    g_auto(GStrv) options = gsc_clang_list_options(experiment, error);
    if (!options)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)fixed_arguments);
    g_strv_builder_addv(builder, (const char **)action);
    g_strv_builder_addv(builder, (const char **)options);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    int overlay = open_overlay((const char *const *)options, error);
    if (overlay < 0)
        return NULL;
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_take_fd(launcher, overlay, OVERLAY_FD);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GSubprocess) clang =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, &cause);
    g_autoptr(GBytes) source = prepare_source(prelude, experiment->source);
    g_autoptr(GBytes) ir = NULL;
    g_autoptr(GBytes) log = NULL;
    if (!clang || !g_subprocess_communicate(clang, source, NULL, &ir, &log, &cause)) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The simulator cannot start its compiler: %s"),
                 cause->message);
        return NULL;
    }
    if (g_subprocess_get_successful(clang)) {
        if (warnings)
            *warnings = g_steal_pointer(&log);
        return g_steal_pointer(&ir);
    }
    fail_with_log(clang, log, error);
    gsc_clang_name_source(error, experiment->file_name);
    return NULL;
}

GBytes *gsc_clang_compile(const GscExperiment *experiment, GBytes **warnings, GError **error)
{
    const char *marks = "#define PROBE(kind, slot, value) ((void)0)\n"
                        "#define WIDEN() ((void)0)\n"
                        "#define GIVE_UP(tries) 0";
    return run(experiment, compiling, experiment->instrumented ? marks : "", warnings, error);
}

GBytes *gsc_clang_preprocess(const GscExperiment *experiment, const char *prelude, GError **error)
{
    return run(experiment, (const char *const[]){"-E", NULL}, prelude, NULL, error);
}
