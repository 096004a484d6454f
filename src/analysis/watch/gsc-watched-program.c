/* The log and the program's output go to files that have no name, so nobody else can read them and
 * nothing is left behind, however this process ends. The program reaches the log through /proc. */
#include "analysis/watch/gsc-watched-program.h"

#include "analysis/watch/gsc-seal.h"
#include "base/gsc-error.h"
#include "base/gsc-install.h"
#include "config.h"
#include "formats/gsc-capture-file.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#define GRACE_MS 1500 /* between asking a program to stop and killing it */

typedef struct {
    GscWatchedProgram *program;
    GSubprocess *process;
    GMainContext *context;
    gboolean ended;
} Wait;

typedef int Descriptor;

static void descriptor_close(Descriptor file)
{
    close(file);
}

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Descriptor, descriptor_close, -1)

static int open_nameless(GError **error)
{
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("groupscope-XXXXXX", &path, error);
    if (path)
        g_unlink(path);
    return file;
}

static GBytes *read_all(int file, GError **error)
{
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(file, FALSE, error);
    return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}

static void prepend(GSubprocessLauncher *launcher, const char *variable, const char *value)
{
    const char *old = g_subprocess_launcher_getenv(launcher, variable);
    g_autofree char *both = g_strjoin(":", value, old && *old ? old : NULL, NULL);
    g_subprocess_launcher_setenv(launcher, variable, both, TRUE);
}

/* The loader in NVIDIA's CUDA toolkit ignores layers, and comes first where it is installed. */
static gboolean default_loader_has_layers(void)
{
    void *loader = dlopen("libOpenCL.so.1", RTLD_LAZY);
    Dl_info info;
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!loader || !dladdr(dlsym(loader, "clGetPlatformIDs"), &info) ||
        !g_file_get_contents(info.dli_fname, &bytes, &size, NULL))
        return TRUE;
    return memmem(bytes, size, "OPENCL_LAYERS", strlen("OPENCL_LAYERS")) != NULL;
}

static void prepare_environment(GSubprocessLauncher *launcher, int log, int layer)
{
    /* A path of this form also keeps spaces and colons out of the two lists. */
    g_autofree char *log_path = g_strdup_printf("/proc/%d/fd/%d", getpid(), log);
    g_autofree char *layer_path = g_strdup_printf("/proc/%d/fd/%d", getpid(), layer);
    g_subprocess_launcher_setenv(launcher, GSC_CAPTURE_VARIABLE, log_path, TRUE);
    prepend(launcher, "OPENCL_LAYERS", layer_path);
    if (!default_loader_has_layers() && g_file_test(GSC_OPENCL_LOADER, G_FILE_TEST_EXISTS))
        prepend(launcher, "LD_PRELOAD", GSC_OPENCL_LOADER);
    prepend(launcher, "LD_PRELOAD", layer_path);
    prepend(launcher, "ASAN_OPTIONS", "verify_asan_link_order=0");
    /* From its cache, PyOpenCL would build binaries that have no source. */
    g_subprocess_launcher_setenv(launcher, "PYOPENCL_NO_CACHE", "1", TRUE);
}

static void add_source(Wait *wait, GSource *source, GSourceFunc callback)
{
    g_source_set_callback(source, callback, wait, NULL);
    g_source_attach(source, wait->context);
    g_source_unref(source);
}

static gboolean kill_program(gpointer data)
{
    g_subprocess_force_exit(((Wait *)data)->process);
    return G_SOURCE_REMOVE;
}

static gboolean interrupt(GCancellable *cancellable, gpointer data)
{
    Wait *wait = data;
    g_subprocess_send_signal(wait->process, SIGINT);
    add_source(wait, g_timeout_source_new(GRACE_MS), kill_program);
    return G_SOURCE_REMOVE;
}

static gboolean time_out(gpointer data)
{
    ((Wait *)data)->program->timed_out = TRUE;
    return interrupt(NULL, data);
}

static void note_end(GObject *process, GAsyncResult *result, gpointer data)
{
    ((Wait *)data)->ended = TRUE;
}

static void wait_for(GscWatchedProgram *self, GSubprocess *process, GCancellable *cancellable)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_main_context_push_thread_default(context);
    Wait wait = {self, process, context};
    add_source(&wait, g_cancellable_source_new(cancellable), G_SOURCE_FUNC(interrupt));
    if (self->time_limit > 0)
        add_source(&wait, g_timeout_source_new((guint)(self->time_limit * 1000)), time_out);
    g_subprocess_wait_async(process, NULL, note_end, &wait);
    while (!wait.ended)
        g_main_context_iteration(context, TRUE);
    g_main_context_pop_thread_default(context);
}

static char *describe_command(const char *const *argv)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (; *argv; argv++) {
        g_autofree char *quoted = g_shell_quote(*argv);
        gboolean plain = g_regex_match_simple("^[\\w./=+,:@-]+$", *argv, G_REGEX_RAW, 0);
        g_string_append_printf(line, "%s%s", line->len > 0 ? " " : "", plain ? *argv : quoted);
    }
    return g_utf8_make_valid(line->str, -1);
}

static GSubprocess *start(const GscWatchedProgram *self, int log, int layer, int output,
                          GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new((self->takes_terminal ? G_SUBPROCESS_FLAGS_STDERR_MERGE
                                                        : G_SUBPROCESS_FLAGS_STDIN_INHERIT) |
                                  G_SUBPROCESS_FLAGS_SEARCH_PATH_FROM_ENVP);
    if (self->environment)
        g_subprocess_launcher_set_environ(launcher, (char **)self->environment);
    if (self->folder)
        g_subprocess_launcher_set_cwd(launcher, self->folder);
    if (self->takes_stdout)
        g_subprocess_launcher_take_stdout_fd(launcher, dup(output));
    prepare_environment(launcher, log, layer);
    g_autoptr(GError) failure = NULL;
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, self->argv, &failure);
    if (!process)
        gsc_fail(error, GSC_ERROR_INPUT, "%s", failure->message);
    return process;
}

GscCapture *gsc_watched_program_run(GscWatchedProgram *self, GCancellable *cancellable,
                                    GError **error)
{
    const GscCaptureHeader header = {GSC_CAPTURE_MAGIC, GSC_CAPTURE_VERSION, 0, sizeof header,
                                     sizeof header};
    g_autofree char *layer_path = gsc_install_find_worker("groupscope-layer.so");
    g_auto(Descriptor) layer = open(layer_path, O_RDONLY | O_CLOEXEC);
    if (layer < 0) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, "%s: %s", layer_path, g_strerror(errno));
        return NULL;
    }
    g_auto(Descriptor) log = open_nameless(error);
    g_auto(Descriptor) output = log < 0 ? -1 : open_nameless(error);
    if (output < 0)
        return NULL;
    if (write(log, &header, sizeof header) != sizeof header) {
        gsc_fail(error, GSC_ERROR_LIMIT, "%s: %s", g_get_tmp_dir(), g_strerror(errno));
        return NULL;
    }
    g_autoptr(GSubprocess) process = start(self, log, layer, output, error);
    if (!process)
        return NULL;
    wait_for(self, process, cancellable);

    g_autoptr(GBytes) logged = read_all(log, error);
    g_autoptr(GBytes) printed = logged ? read_all(output, error) : NULL;
    if (!printed)
        return NULL;
    gsize size;
    const char *text = g_bytes_get_data(printed, &size);
    if (self->takes_stdout)
        self->output = g_utf8_make_valid(size ? text : "", (gssize)MIN(size, GSC_WATCH_MAX_OUTPUT));
    int signal = g_subprocess_get_if_signaled(process) ? g_subprocess_get_term_sig(process) : 0;
    int status = signal ? 128 + signal : g_subprocess_get_exit_status(process);
    g_autofree char *command_line = describe_command(self->argv);
    g_autoptr(GBytes) sealed = gsc_seal(logged, command_line, status, signal);
    return gsc_capture_file_read(sealed, error);
}
