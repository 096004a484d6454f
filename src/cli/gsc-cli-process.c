#include "cli/gsc-cli.h"

#include "cli/gsc-cli-process.h"

#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"
#define REDRAW_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

static volatile sig_atomic_t owes_json, shows_progress, defers, deferred;
static sem_t interrupted;
static GPtrArray *cancellables;
static GMutex cancellables_lock;
static GStrv environment;

#define WRITE_LITERAL(fd, text) (void)!write(fd, text, sizeof text - 1)

/* Dying by the signal tells a shell to stop its script too. A worker ends when its socket closes.
 */
static void interrupt(int number)
{
    if (defers) {
        defers = FALSE;
        deferred = number;
        sem_post(&interrupted);
        return;
    }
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

/* A signal handler may not cancel by itself. */
static gpointer pass_on_signals(gpointer unused)
{
    for (;;) {
        if (sem_wait(&interrupted) != 0)
            continue;
        g_mutex_lock(&cancellables_lock);
        g_cancellable_cancel(g_ptr_array_index(cancellables, cancellables->len - 1));
        g_mutex_unlock(&cancellables_lock);
    }
    return NULL;
}

GCancellable *gsc_cli_defer_signal(void)
{
    GCancellable *cancellable = g_cancellable_new();
    if (!cancellables) {
        cancellables = g_ptr_array_new();
        sem_init(&interrupted, 0, 0);
        g_thread_unref(g_thread_new("signals", pass_on_signals, NULL));
    }
    g_mutex_lock(&cancellables_lock);
    g_ptr_array_add(cancellables, cancellable);
    g_mutex_unlock(&cancellables_lock);
    defers = TRUE;
    return cancellable;
}

void gsc_cli_forget_signal(void)
{
    deferred = 0;
}

void gsc_cli_resume_signal(void)
{
    defers = FALSE;
    if (deferred)
        interrupt(deferred);
}

void gsc_cli_keep_environment(void)
{
    environment = g_get_environ();
}

const char *const *gsc_cli_get_environment(void)
{
    return (const char *const *)environment;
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
