#include "cli/gsc-cli.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"
#define REDRAW_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

static volatile sig_atomic_t owes_json, shows_progress;

#define WRITE_LITERAL(fd, text) (void)!write(fd, text, sizeof text - 1)

/* Dying by the signal tells a shell to stop its script too. A worker ends when its socket closes.
 */
static void interrupt(int number)
{
    if (shows_progress)
        WRITE_LITERAL(STDERR_FILENO, ERASE_LINE);
    if (owes_json)
        WRITE_LITERAL(STDOUT_FILENO,
                      "{\"error\": {\"kind\": \"cancelled\", \"message\": \"Interrupted.\"}}\n");
    signal(number, SIG_DFL);
    raise(number);
}

void gsc_cli_watch_signals(gboolean json)
{
    owes_json = json;
    signal(SIGTERM, interrupt);
    /* A shell has background jobs ignore Ctrl-C. */
    if (signal(SIGINT, interrupt) == SIG_IGN)
        signal(SIGINT, SIG_IGN);
}

void gsc_cli_show_progress(const char *what, double fraction)
{
    static gint64 drawn;
    if (!what) {
        if (shows_progress)
            fputs(ERASE_LINE, stderr);
        shows_progress = FALSE;
    } else if (g_get_monotonic_time() - drawn >= REDRAW_INTERVAL && isatty(STDERR_FILENO)) {
        drawn = g_get_monotonic_time();
        shows_progress = TRUE;
        fprintf(stderr, ERASE_LINE "%s %.0f%%", what, 100 * fraction);
    }
}

void gsc_cli_print(char *text)
{
    gsc_cli_show_progress(NULL, 0);
    owes_json = FALSE;
    fputs(text, stdout);
    fflush(stdout);
    g_free(text);
}
