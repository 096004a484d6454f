/* A schedule and the user's picks, and the file that keeps them: see docs/stepping.md. */
#pragma once

#include "core/gsc-request.h"

#define GSC_MAX_PICKS 200000u

typedef struct {
    GscSchedule schedule;
    GArray *picks; /* GscPick */
} GscScript;

void gsc_script_clear(GscScript *self);
/* Cuts the picks short, or leaves the rest up to `length` to the schedule. */
void gsc_script_resize(GscScript *self, guint length);
GscScript gsc_script_copy(const GscScript *self, guint length);

gboolean gsc_script_save(const GscScript *self, const GscExperiment *experiment, const char *path,
                         GError **error);
/* Fails if the file was saved for another kernel or other sizes. */
gboolean gsc_script_load(GscScript *out, const GscExperiment *experiment, const char *path,
                         GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscScript, gsc_script_clear)
