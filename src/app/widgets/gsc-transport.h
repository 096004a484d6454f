/* Plays, steps and scrubs through a diagram, barrier by barrier. Emits "moved". */
#pragma once

#include "model/gsc-diagram.h"

#include <adwaita.h>

#define GSC_TYPE_TRANSPORT (gsc_transport_get_type())
G_DECLARE_FINAL_TYPE(GscTransport, gsc_transport, GSC, TRANSPORT, AdwBin)

/* A transport that stood at its end stays there. */
void gsc_transport_set_diagram(GscTransport *self, GscDiagram *diagram); /* or NULL */
guint gsc_transport_get_n_steps(GscTransport *self);
double gsc_transport_get_position(GscTransport *self);
void gsc_transport_seek(GscTransport *self, double position); /* clamped */
/* To the next whole step either way. */
void gsc_transport_step(GscTransport *self, int direction);
void gsc_transport_toggle_play(GscTransport *self);
