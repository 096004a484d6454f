/* The launch part of a lesson's or an exercise's file; docs/files.md describes it.
 *
 *   [Buffer values]              [Launch tree]
 *   Type=float                   Kernel=sum_tree
 *   Length=n                     Global=roundup(n, local)
 *   Contents=i + 1               Local=local
 *   Access=read-only             Arguments=values, partial, local float[local], uint n
 *                                Repeat=values, partial, n
 *   [Loop k]
 *   Count=n - 1                  (the caller's section)
 *   Swap=a, b                    Launches=tree
 *                                Expect=partial=sum(values)
 *   [Formulas]
 *   groups=ceil(n / local)
 */
#pragma once

#include "formats/gsc-key-file.h"
#include "model/gsc-plan.h"

/* Reads the keys Launches, Options, Results, Expect and Tolerance of `run`, and the sections that
 * they lead to, so `plan` gets only the buffers that these launches use. Add the parameters first:
 * [Formulas] come after them, and an unknown name is an error with its line. Errors stick to the
 * file. Several runs may share sections, and one may be read again. */
void gsc_plan_read_keys(GscPlan *plan, GscSection *run);

/* Single keys, as a plan holds them. */
char *gsc_section_take_range(GscSection *section);
double gsc_section_take_tolerance(GscSection *section, double otherwise);
