/* How a variant becomes an experiment: a plan and, for what no formula can say, a helper in C. */
#pragma once

#include "lessons/gsc-lesson.h"
#include "model/gsc-plan.h"

typedef struct {
    const GscVariant *variant;
    const GscRecipe *recipe;
    const GscDevice *device;
    GscArray *input; /* the first one as the user gave it, or NULL */
    GscPlan *plan;   /* a copy, with the knobs and inputs in it; the helper may change it */
} GscHelperTask;

/* A teacher's file may name one, so it checks whatever it assumes of the plan. */
typedef struct {
    const char *name;
    GscExperiment *(*build)(const GscHelperTask *task, GError **error);
    char *(*remark)(const GscExperiment *experiment, const GscArray *result);
} GscHelper;

struct GscRecipe {
    const GscPlan *plan;     /* with the default settings, for the simulator */
    gboolean saved;          /* it is a saved experiment, which knobs and inputs leave alone */
    const GscHelper *helper; /* or NULL */
    const char *depth;       /* for the reduction helper: a formula, or NULL */
    const char *when;        /* a formula; NULL in the last recipe of a variant */
    const GscRecipe *otherwise;
};

/* Sets the parameters that formulas may name: the knobs, their choices, and the device's facts. */
void gsc_recipe_set_parameters(GscPlan *plan, const GscSettings *settings, const GscDevice *device);

/* For helpers. Edits the source itself, so that the source shown is the source run. */
void gsc_helper_rewrite(const GscHelperTask *task, const char *pattern, const char *replacement);
/* Fails, unless the plan `fits` what the helper needs. */
gboolean gsc_helper_require(const GscHelperTask *task, gboolean fits, GError **error);
