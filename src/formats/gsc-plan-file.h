/* The experiment file: a plan as JSON. docs/files.md describes it. */
#pragma once

#include "model/gsc-plan.h"

#define GSC_PLAN_EXTENSION ".groupscope"
#define GSC_PLAN_FORMAT "groupscope-experiment"
#define GSC_PLAN_VERSION 2

extern const char *const gsc_plan_view_names[]; /* for each GscViewKind; NULL-terminated */

/* Any plan can be written and read back, also one that does not build yet. Equal plans give equal
 * text, which tells whether there is unsaved work. */
char *gsc_plan_to_text(const GscPlan *self);
GscPlan *gsc_plan_new_from_text(const char *text, GError **error);

/* Atomic. gsc_open_plan() reads it back. */
gboolean gsc_plan_save(const GscPlan *self, const char *path, GError **error);
