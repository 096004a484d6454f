/* Build options. They come from files that people pass around, so only OpenCL's own reach a
 * compiler: -D, -U, -cl-*, -w and -Werror. */
#pragma once

#include <glib.h>

/* One word for each option: "-D N=4" comes back as "-DN=4", and -cl-std=CL1.2 is added unless a
 * standard is named. Words are parted by white space; there is no quoting. */
GStrv gsc_options_split(const char *options, GError **error);
