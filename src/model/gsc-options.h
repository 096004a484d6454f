/* Build options. They come from files that people pass around, so only OpenCL's own reach a
 * compiler: -D, -U, -I, -cl-*, -w and -Werror. */
#pragma once

#include <glib.h>

/* One word for each option: "-D N=4" comes back as "-DN=4". Only a folder may be quoted. */
GStrv gsc_options_parse(const char *options, GError **error);
/* The words for a compiler. Unless a standard is named, the oldest that has all that `source` uses
 * is added. Each -I is one word with a whole path, which must lie in `home` unless `trusted`. */
GStrv gsc_options_resolve(const char *options, const char *source, const char *home,
                          gboolean trusted, GError **error);

/* Whether they ask for a standard in which the last group may be smaller than the others. */
gboolean gsc_options_allow_smaller_group(const char *options);
