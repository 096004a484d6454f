/* The former names of GscTarget, until the pages have moved. */
#pragma once

#include "analysis/gsc-target.h"

#define GscSpecimen GscTarget
#define GscSpecimen_autoptr GscTarget_autoptr
#define glib_autoptr_cleanup_GscSpecimen glib_autoptr_cleanup_GscTarget
#define gsc_specimen_new_for_experiment(experiment) gsc_target_new_for_experiment(experiment, NULL)
#define gsc_specimen_build(self, device, error) gsc_target_build(self, device, NULL, error)
#define gsc_specimen_ref gsc_target_ref
#define gsc_specimen_unref gsc_target_unref
#define gsc_pane_set_specimen gsc_pane_set_target
#define gsc_pane_get_specimen gsc_pane_get_target
#define gsc_session_set_specimen gsc_session_set_target
#define gsc_session_get_specimen gsc_session_get_target
#define gsc_stepper_get_specimen gsc_stepper_get_target
