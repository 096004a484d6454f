/* Names the session's engine, and opens a chooser of devices and of the simulator's schedule. */
#pragma once

#include "app/widgets/gsc-page.h"

#define GSC_TYPE_ENGINE_BUTTON (gsc_engine_button_get_type())
G_DECLARE_FINAL_TYPE(GscEngineButton, gsc_engine_button, GSC, ENGINE_BUTTON, AdwBin)

void gsc_engine_button_set_session(GscEngineButton *self, GscSession *session);
void gsc_engine_button_pop_up(GscEngineButton *self);
