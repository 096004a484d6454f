/* One source that stands alone, from the texts, headers and options of a watched kernel. */
#pragma once

#include "model/gsc-capture.h"

typedef struct {
    char *source, *options;
} GscAssembly;

/* With `keep_numbers`, #line directives keep each line's number as the program gave it. */
GscAssembly gsc_assemble(const GscCaptureKernel *kernel, gboolean keep_numbers);
/* The text whose lines those are: the kernel's own source, from after any "#line 1" before the
 * kernel. Other #line directives are ignored. The kernel must have a source. */
const char *gsc_assemble_find_numbered(const GscCaptureKernel *kernel);

/* The name that a line includes, or NULL. */
char *gsc_assemble_read_include(const char *line);
/* As a driver reads them: with quotes, and with "-D X" and "-I X" made one word. */
GStrv gsc_assemble_split_options(const char *options);
