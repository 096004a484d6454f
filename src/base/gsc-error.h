#pragma once

#include <glib.h>

#define GSC_ERROR (gsc_error_quark())

/* A cancelled run reports G_IO_ERROR_CANCELLED; every other failure is one of these. */
typedef enum {
    GSC_ERROR_INPUT,       /* bad usage, a bad value or file, input past a stated limit */
    GSC_ERROR_COMPILE,     /* the message is the compiler's log, with lines and columns */
    GSC_ERROR_NO_DEVICE,   /* no driver, or not the device that was asked for */
    GSC_ERROR_UNSUPPORTED, /* this engine lacks a feature or cannot take a size */
    GSC_ERROR_LIMIT,       /* the simulator ran out of steps, memory or items */
    GSC_ERROR_TIMEOUT,
    GSC_ERROR_CRASH, /* the worker died, or the kernel damaged memory that was not its own */
} GscError;

typedef enum {
    GSC_EXIT_CLEAN = 0,
    GSC_EXIT_WRONG = 1,
    GSC_EXIT_USAGE = 2,
    GSC_EXIT_CANNOT_RUN = 3,
} GscExitStatus;

GQuark gsc_error_quark(void);

/* Sets a GSC_ERROR and returns FALSE, for `return gsc_fail(...)`. */
gboolean gsc_fail(GError **error, GscError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Like gsc_fail(), with `message` and a sentence that lists `names`. */
gboolean gsc_fail_with_choices(GError **error, GscError code, const char *message,
                               const char *const *names);

GscExitStatus gsc_error_get_exit_status(const GError *error);
