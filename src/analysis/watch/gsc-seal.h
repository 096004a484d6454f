/* Makes a program's log into a capture that stands alone. */
#pragma once

#include <glib.h>

/* Returns `log` with the headers that its programs include, the places of its calls, and how the
 * program ended. It reads the headers, and has addr2line read the program's symbols. */
GBytes *gsc_seal(GBytes *log, const char *command_line, int status, int signal);
