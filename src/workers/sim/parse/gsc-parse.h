/* Source to syntax tree, with libclang. The library is loaded on first use: a plain check never
 * needs it, and would start more slowly with it. */
#pragma once

#include "model/gsc-experiment.h"
#include "model/gsc-syntax.h"

/* With `expand`, the tree's text is the preprocessed source, still plain OpenCL C. */
GscSyntax *gsc_parse(const GscExperiment *experiment, gboolean expand, GError **error);
