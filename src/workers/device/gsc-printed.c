/* A driver writes a kernel's printf to standard output, which here is a pipe that never blocks.
 * Once it is full, further text is dropped, so an endless printf costs no memory. */
#include "workers/device/gsc-printed.h"

#include "model/gsc-limits.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

static int reading_end = -1;

void gsc_printed_capture(void)
{
    int ends[2];
    if (pipe2(ends, O_NONBLOCK | O_CLOEXEC) == 0) {
        /* Writes do not fill the pipe's pages to the brim, hence the slack. */
        fcntl(ends[1], F_SETPIPE_SZ, (int)(4 * GSC_TRACE_PRINTED_BYTES));
        dup2(ends[1], STDOUT_FILENO);
        close(ends[1]);
        reading_end = ends[0];
    }
    int nowhere = g_getenv("GROUPSCOPE_DEBUG") ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
}

void gsc_printed_collect(GscTrace *trace)
{
    fflush(stdout);
    clearerr(stdout);
    g_autoptr(GString) text = g_string_new(NULL);
    char chunk[4096];
    for (gssize got; (got = read(reading_end, chunk, sizeof chunk)) > 0;)
        g_string_append_len(text, chunk, got);
    if (!trace || text->len == 0)
        return;
    trace->printed = g_utf8_make_valid(text->str, (gssize)MIN(text->len, GSC_TRACE_PRINTED_BYTES));
    if (text->len > GSC_TRACE_PRINTED_BYTES)
        gsc_trace_add_note(trace, _("Only the first %zu KiB of printed text are kept."),
                           GSC_TRACE_PRINTED_BYTES >> 10);
}
