#include "engine/gsc-serve.h"

#include "base/gsc-install.h"
#include "engine/gsc-wire.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* Ends the worker and whatever it started, such as a compiler. */
G_NORETURN static void die(void)
{
    kill(-getpid(), SIGKILL);
    _exit(1);
}

/* A kernel that hangs never returns to the main loop, so a thread watches for the front end's
 * death. PR_SET_PDEATHSIG would not do: it fires when the spawning thread ends. */
static gpointer watch_front_end(gpointer unused)
{
    struct pollfd socket = {.fd = GSC_WORKER_FD};
    while (poll(&socket, 1, -1) < 1)
        continue;
    die();
}

static void send_message(GscMessageKind kind, const GscWire *wire)
{
    g_autoptr(GOutputStream) stream = g_unix_output_stream_new(GSC_WORKER_FD, FALSE);
    GscMessageHeader header = {kind, wire->bytes->len};
    GOutputVector parts[] = {{&header, sizeof header}, {wire->bytes->str, wire->bytes->len}};
    if (!g_output_stream_writev_all(stream, parts, G_N_ELEMENTS(parts), NULL, NULL, NULL))
        die();
}

static void send_progress(GscProgress progress)
{
    g_auto(GscWire) wire = gsc_wire_new_writer();
    GSC_WIRE(&wire, progress);
    send_message(GSC_MESSAGE_PROGRESS, &wire);
}

void gsc_serve_send_progress(GscStage stage, double fraction)
{
    send_progress((GscProgress){stage, fraction});
}

void gsc_serve_send_position(double fraction, guint line)
{
    send_progress((GscProgress){GSC_STAGE_RUNNING, fraction, line});
}

void gsc_serve_send_finding(const GscFinding *finding)
{
    g_auto(GscWire) wire = gsc_wire_new_writer();
    gsc_wire_finding(&wire, (GscFinding *)finding);
    send_message(GSC_MESSAGE_FINDING, &wire);
}

void gsc_serve_send_trace(const GscTrace *trace)
{
    g_auto(GscWire) wire = gsc_wire_new_writer();
    gsc_wire_trace(&wire, (GscTrace *)trace);
    send_message(GSC_MESSAGE_TRACE, &wire);
}

void gsc_serve_send_log(const GscLog *log)
{
    g_auto(GscWire) wire = gsc_wire_new_writer();
    GSC_WIRE(&wire, ((GscLog *)log)->end);
    gsc_wire_records(&wire, log->entries);
    send_message(GSC_MESSAGE_LOG, &wire);
}

/* Takes over `syntax`, which is NULL after an error. */
static void send_syntax(GscSyntax *syntax)
{
    if (!syntax)
        return;
    g_auto(GscWire) wire = gsc_wire_new_writer();
    gsc_wire_syntax(&wire, syntax);
    send_message(GSC_MESSAGE_SYNTAX, &wire);
    gsc_syntax_free(syntax);
}

/* Takes over `list`, which is NULL after an error. */
static void send_list(GscMessageKind kind, GPtrArray *list)
{
    for (guint i = 0; list && i < list->len; i++) {
        g_auto(GscWire) wire = gsc_wire_new_writer();
        if (kind == GSC_MESSAGE_DEVICE)
            gsc_wire_device(&wire, g_ptr_array_index(list, i));
        else
            gsc_wire_signature(&wire, g_ptr_array_index(list, i));
        send_message(kind, &wire);
    }
    g_clear_pointer(&list, g_ptr_array_unref);
}

static void answer(const GscBackend *backend, gpointer data, GscMessageKind kind, GscWire *message)
{
    g_autoptr(GError) error = NULL;
    if (kind == GSC_MESSAGE_LIST_DEVICES) {
        send_list(GSC_MESSAGE_DEVICE, backend->list_devices(data, &error));
    } else {
        GscRequest request = {0};
        gsc_wire_request(message, &request);
        gsc_wire_clear(message);
        if (kind == GSC_MESSAGE_DESCRIBE)
            send_list(GSC_MESSAGE_SIGNATURE, backend->describe(&request, data, &error));
        else if (kind == GSC_MESSAGE_PARSE || kind == GSC_MESSAGE_PARSE_EXPANDED)
            send_syntax(backend->parse(request.experiment, kind != GSC_MESSAGE_PARSE, &error));
        else if (kind == GSC_MESSAGE_RUN_LOGGED)
            backend->run_logged(&request, data, &error);
        else
            backend->run(&request, data, &error);
        gsc_experiment_unref(request.experiment);
        g_clear_pointer(&request.moves, g_array_unref);
    }

    g_auto(GscWire) wire = gsc_wire_new_writer();
    if (error) {
        g_autofree char *text = g_utf8_make_valid(error->message, -1);
        GSC_WIRE(&wire, error->code);
        gsc_wire_string(&wire, &text);
    }
    send_message(error ? GSC_MESSAGE_ERROR : GSC_MESSAGE_DONE, &wire);
}

static gboolean receive(GInputStream *stream, void *data, gsize size)
{
    gsize got = 0;
    return g_input_stream_read_all(stream, data, size, &got, NULL, NULL) && got == size;
}

int gsc_serve(const GscBackend *backend, gpointer data)
{
    gsc_install_use_translations();
    if (fcntl(GSC_WORKER_FD, F_SETFD, FD_CLOEXEC) != 0) {
        g_printerr("This program is a part of groupscope and groupscope-cli, which start it.\n");
        return 2;
    }
    /* Kernels that crash are an everyday event here. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    g_thread_unref(g_thread_new("watch", watch_front_end, NULL));

    g_autoptr(GInputStream) stream = g_unix_input_stream_new(GSC_WORKER_FD, FALSE);
    GscMessageHeader header;
    while (receive(stream, &header, sizeof header)) {
        g_auto(GscWire) message = gsc_wire_new_reader(header.size);
        if (!receive(stream, message.bytes->str, header.size))
            return 1;
        answer(backend, data, (GscMessageKind)header.kind, &message);
    }
    return 0;
}
