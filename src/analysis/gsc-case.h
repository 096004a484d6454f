/* A case: one size, one group size and one set of values at which a kernel is tried. */
#pragma once

#include "base/gsc-json.h"
#include "model/gsc-plan.h"
#include "model/gsc-request.h"

/* The sets of values that an input gets. */
typedef enum {
    GSC_PATTERN_MIXED,
    GSC_PATTERN_NEGATIVE,
    GSC_PATTERN_RISING,
    GSC_PATTERN_FALLING,
    GSC_PATTERN_EXTREME,
    GSC_PATTERN_EQUAL,
    GSC_PATTERN_GIVEN, /* the plan's own */
    GSC_N_PATTERNS,
} GscPattern;

extern const char *const gsc_pattern_names[GSC_N_PATTERNS + 1];

typedef struct {
    gsize n, group;
    GscPattern pattern;
} GscCase;

/* `cases` holds GscCase by size and then by group size, and gets `added` unless it has it. */
void gsc_cases_insert(GArray *cases, GscCase added);

/* The same every time. `place` tells one input from another. `range` is the lowest and the highest
 * value, or NULL. */
GscArray *gsc_case_make_values(GscCase self, GscType type, gsize count, guint place,
                               const double *range);
/* Fills each buffer that is `varied`, at the length that it has now. */
gboolean gsc_case_fill(GscCase self, GscPlan *plan, GError **error);

/* The sizes, the schedule and the first input values, a line each. */
char *gsc_case_describe(GscCase self, const GscExperiment *experiment, GscSchedule schedule);
/* The key "case". */
void gsc_case_add_json(GscJson *json, GscCase self, const GscExperiment *experiment,
                       GscSchedule schedule);
/* The first few values, and how many there are if some are left out. */
char *gsc_case_format_values(const GscArray *values);
