/* OpenCL C as text, before any compiler sees it. */
#pragma once

#include <glib.h>

/* Refuses a source past the size limit. A character that pasting brings along, such as a
 * non-breaking space or a curly quote, is a GSC_ERROR_COMPILE in the compilers' form:
 * "kernel.cl:LINE:COLUMN: error: ...". Comments and strings may hold anything.
 * `name`, unless it is NULL, stands in place of "kernel.cl". */
gboolean gsc_source_check(const char *source, const char *name, GError **error);
/* Where such characters have a plain form, the source with them replaced, on the same lines. */
char *gsc_source_make_plain(const char *source);
/* The source with spaces in place of its #line directives. */
char *gsc_source_blank_line_marks(const char *source);

/* Its words, numbers and operators, without comments and strings. A directive ends in "\n". */
GStrv gsc_source_split(const char *source);
/* Whether it declares a variable that outlives a launch: a static one in a function, or one outside
 * all functions, that is not constant. It does not see through macros or into headers. */
gboolean gsc_source_has_variables(const char *source);
