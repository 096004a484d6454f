#include "workers/sim/compile/gsc-clang.h"

#include "base/gsc-error.h"
#include "model/gsc-options.h"
#include "model/gsc-probe.h"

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
    /* This process is the largest of a small check, and these two touch the least of its code. */
    "-emit-llvm",
#if LLVM_VERSION_MAJOR < 15
    "-flegacy-pass-manager",
#endif
    "-o",
    "-",
    "-",
    NULL,
};

/* The other -cl options allow a compiler to be less exact, which the simulator has no reason to be,
 * or belong to one vendor. */
static gboolean matters(const char *option)
{
    return !g_str_has_prefix(option, "-cl-") || g_str_has_prefix(option, "-cl-std=") ||
           g_str_equal(option, "-cl-single-precision-constant");
}

static gboolean add_options(GStrvBuilder *arguments, const char *options, GError **error)
{
    g_auto(GStrv) words = gsc_options_split(options, error);
    if (!words)
        return FALSE;
    if (!g_strv_contains((const char *const *)words, "-Werror"))
        g_strv_builder_add(arguments, "-w");
    /* An optional feature, which clang leaves to the implementation to announce. */
    if (g_strv_contains((const char *const *)words, "-cl-std=CL3.0"))
        g_strv_builder_add(arguments, "-D__opencl_c_work_group_collective_functions=1");
    for (char **word = words; *word; word++) {
        if (matters(*word))
            g_strv_builder_add(arguments, *word);
    }
    return TRUE;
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
 * gives clang a file system with nothing in it but its own headers and `folder`. */
static int open_overlay(const char *folder, GError **error)
{
    JsonArray *roots = json_array_new();
    add_root(roots, GSC_CLANG_HEADERS);
    if (folder)
        add_root(roots, folder);
    g_autoptr(JsonObject) overlay = json_object_new();
    json_object_set_int_member(overlay, "version", 0);
    json_object_set_boolean_member(overlay, "fallthrough", FALSE);
    json_object_set_array_member(overlay, "roots", roots);
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), overlay);
    g_autofree char *text = json_to_string(node, FALSE);

    int fd = memfd_create("overlay", MFD_CLOEXEC);
    if (fd >= 0 && write(fd, text, strlen(text)) == (gssize)strlen(text))
        return fd;
    gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The simulator cannot start its compiler: %s"),
             g_strerror(errno));
    if (fd >= 0)
        close(fd);
    return -1;
}

static GBytes *prepare_source(const GscExperiment *experiment)
{
    GString *text = g_string_new(NULL);
    if (experiment->instrumented)
        g_string_append_printf(
            text,
            "enum { __gsc_HELD = %d, __gsc_READ = %d, __gsc_STORED = %d, __gsc_START = %d };\n"
            "void " GSC_PROBE_BEGIN "(void), " GSC_PROBE_END "(uint, uint, float);\n"
            "#define PROBE(kind, slot, value) (" GSC_PROBE_BEGIN "(), " GSC_PROBE_END
            "(__gsc_##kind, (uint)(slot), (float)(value)))\n"
            "#define WIDEN() ((void)0)\n"
            "#define GIVE_UP(tries) 0\n",
            GSC_PROBE_HELD, GSC_PROBE_READ, GSC_PROBE_STORED, GSC_PROBE_START);
    g_string_append(text, "#line 1 \"" GSC_SOURCE_NAME "\"\n");
    const char *mark = "\xef\xbb\xbf", *source = experiment->source;
    g_string_append(text, source + (g_str_has_prefix(source, mark) ? strlen(mark) : 0));
    return g_string_free_to_bytes(text);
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

GBytes *gsc_clang_compile(const GscExperiment *experiment, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)fixed_arguments);
    if (!add_options(builder, experiment->options, error))
        return NULL;
    g_autofree char *folder =
        experiment->include_dir ? g_canonicalize_filename(experiment->include_dir, NULL) : NULL;
    if (folder)
        g_strv_builder_add_many(builder, "-I", folder, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    int overlay = open_overlay(folder, error);
    if (overlay < 0)
        return NULL;
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_take_fd(launcher, overlay, OVERLAY_FD);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GSubprocess) clang =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, &cause);
    g_autoptr(GBytes) source = prepare_source(experiment);
    g_autoptr(GBytes) ir = NULL;
    g_autoptr(GBytes) log = NULL;
    if (!clang || !g_subprocess_communicate(clang, source, NULL, &ir, &log, &cause)) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The simulator cannot start its compiler: %s"),
                 cause->message);
        return NULL;
    }
    if (g_subprocess_get_successful(clang))
        return g_steal_pointer(&ir);
    fail_with_log(clang, log, error);
    return NULL;
}
