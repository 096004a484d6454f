/* This process's signals and environment. */
#pragma once

#include <gio/gio.h>

/* Lends a new cancellable. The next Ctrl-C cancels it instead of ending the program. */
GCancellable *gsc_cli_defer_signal(void);
void gsc_cli_forget_signal(void);
/* Ends the program by the signal that was deferred, if there was one. */
void gsc_cli_resume_signal(void);

/* The environment as the user gave it, for a program that is to run in it. */
void gsc_cli_keep_environment(void);
const char *const *gsc_cli_get_environment(void);
