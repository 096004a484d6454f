#include "engine/gsc-worker.h"

#include "base/gsc-error.h"
#include "base/gsc-install.h"
#include "model/gsc-limits.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

struct GscWorker {
    GSubprocess *process;
    GSocket *socket;
    double time_limit;
    gint64 deadline;
};

/* A process group of its own lets one signal reach the worker's children too. */
static void lead_a_group(gpointer unused)
{
    setpgid(0, 0);
}

GscWorker *gsc_worker_new(const char *program, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        gsc_fail(error, GSC_ERROR_CRASH, _("Cannot start a worker: %s"), g_strerror(errno));
        return NULL;
    }
    g_autoptr(GSocket) socket = g_socket_new_from_fd(ends[0], NULL);
    g_socket_set_blocking(socket, FALSE);

    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    g_subprocess_launcher_take_fd(launcher, ends[1], GSC_WORKER_FD);
    g_subprocess_launcher_set_child_setup(launcher, lead_a_group, NULL, NULL);
    g_autofree char *path = gsc_install_find_worker(program);
    g_autoptr(GError) cause = NULL;
    GSubprocess *process = g_subprocess_launcher_spawn(launcher, &cause, path, NULL);
    if (!process) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("Cannot start a worker: %s"), cause->message);
        return NULL;
    }
    GscWorker *self = g_new(GscWorker, 1);
    *self = (GscWorker){process, g_steal_pointer(&socket)};
    return self;
}

static void kill_and_wait(GscWorker *self)
{
    /* The identifier is gone once the process is reaped, so a reused id is never signalled. */
    const char *id = g_subprocess_get_identifier(self->process);
    pid_t pid = id ? (pid_t)g_ascii_strtoll(id, NULL, 10) : 0;
    if (pid > 1)
        kill(-pid, SIGKILL);
    g_subprocess_wait(self->process, NULL, NULL);
}

void gsc_worker_free(GscWorker *self)
{
    kill_and_wait(self);
    g_object_unref(self->process);
    g_object_unref(self->socket);
    g_free(self);
}

void gsc_worker_set_time_limit(GscWorker *self, double seconds)
{
    self->time_limit = seconds;
    self->deadline = g_get_monotonic_time() + (gint64)(MIN(seconds, 1e9) * G_USEC_PER_SEC);
}

gboolean gsc_worker_is_alive(GscWorker *self)
{
    return g_socket_condition_check(self->socket, G_IO_IN | G_IO_HUP) == 0;
}

static gboolean report_death(GscWorker *self, GError **error)
{
    kill_and_wait(self);
    g_autofree char *cause =
        g_subprocess_get_if_signaled(self->process)
            ? g_strdup(g_strsignal(g_subprocess_get_term_sig(self->process)))
            : g_strdup_printf(_("exit status %d"), g_subprocess_get_exit_status(self->process));
    return gsc_fail(error, GSC_ERROR_CRASH, _("The run crashed (%s), so it has no result."), cause);
}

static gboolean wait_for(GscWorker *self, GIOCondition condition, GCancellable *cancellable,
                         GError **error)
{
    gint64 left = self->deadline - g_get_monotonic_time();
    if (left > 0 && g_socket_condition_timed_wait(self->socket, condition, left, cancellable, NULL))
        return TRUE;
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return FALSE;
    return gsc_fail(error, GSC_ERROR_TIMEOUT, _("The run was stopped at the time limit of %g s."),
                    self->time_limit);
}

static gboolean transfer(GscWorker *self, GIOCondition direction, char *data, gsize size,
                         GCancellable *cancellable, GError **error)
{
    while (size > 0) {
        if (!wait_for(self, direction, cancellable, error))
            return FALSE;
        g_autoptr(GError) cause = NULL;
        gssize moved = direction == G_IO_IN
                           ? g_socket_receive(self->socket, data, size, NULL, &cause)
                           : g_socket_send(self->socket, data, size, NULL, &cause);
        if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
            continue;
        if (moved <= 0)
            return report_death(self, error);
        data += moved;
        size -= (gsize)moved;
    }
    return TRUE;
}

gboolean gsc_worker_send(GscWorker *self, GscMessageKind kind, const GscWire *wire,
                         GCancellable *cancellable, GError **error)
{
    GscMessageHeader header = {kind, wire->bytes->len};
    return transfer(self, G_IO_OUT, (char *)&header, sizeof header, cancellable, error) &&
           transfer(self, G_IO_OUT, wire->bytes->str, wire->bytes->len, cancellable, error);
}

gboolean gsc_worker_receive(GscWorker *self, GscMessageKind *kind, GscWire *wire,
                            GCancellable *cancellable, GError **error)
{
    GscMessageHeader header = {0};
    if (!transfer(self, G_IO_IN, (char *)&header, sizeof header, cancellable, error))
        return FALSE;
    if (header.kind > GSC_MESSAGE_ERROR || header.size > 4 * GSC_MAX_BUFFER_BYTES)
        return report_death(self, error);
    *kind = (GscMessageKind)header.kind;
    *wire = gsc_wire_new_reader(header.size);
    return transfer(self, G_IO_IN, wire->bytes->str, header.size, cancellable, error);
}

gboolean gsc_worker_finish(GscWorker *self, GCancellable *cancellable, GError **error)
{
    g_socket_shutdown(self->socket, FALSE, TRUE, NULL);
    if (!wait_for(self, G_IO_IN, cancellable, error) ||
        !g_subprocess_wait(self->process, cancellable, error))
        return FALSE;
    return g_subprocess_get_successful(self->process) || report_death(self, error);
}
