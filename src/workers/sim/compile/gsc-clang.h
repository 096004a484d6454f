/* The front end: clang, run as a program, turns OpenCL C into the text of unoptimised LLVM IR. */
#pragma once

#include "model/gsc-experiment.h"

/* What clang calls the source, whatever its file is named. */
#define GSC_SOURCE_NAME "kernel.cl"

GBytes *gsc_clang_compile(const GscExperiment *experiment, GBytes **warnings, GError **error);
/* The source with `prelude` before it, its headers read and its macros expanded. Line markers tell
 * where each part came from. */
GBytes *gsc_clang_preprocess(const GscExperiment *experiment, const char *prelude, GError **error);

/* The user's options that matter, and the simulator's own macros. Each folder is one word "-I...".
 */
GStrv gsc_clang_list_options(const GscExperiment *experiment, GError **error);
/* Makes a compile error speak of the user's file, unless `file_name` is NULL. */
void gsc_clang_name_source(GError **error, const char *file_name);
