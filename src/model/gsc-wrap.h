/* Gives a kernel's body, pasted without its signature, one whose parameters are its free names. */
#pragma once

#include <glib.h>

/* The whole kernel, or NULL if `source` is no such body. `opening` gets the lines that were put
 * before its brace. */
char *gsc_wrap_body(const char *source, char **opening);
