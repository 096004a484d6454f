/* Two panes side by side under one transport, with the parameters of the lesson that they show.
 * Side 0 is the left. Emits "changed" whenever a pane does, or the right one comes or goes. */
#pragma once

#include "app/widgets/gsc-pane.h"
#include "app/widgets/gsc-transport.h"

#define GSC_TYPE_PANE_PAIR (gsc_pane_pair_get_type())
G_DECLARE_FINAL_TYPE(GscPanePair, gsc_pane_pair, GSC, PANE_PAIR, GtkBox)

GscPanePair *gsc_pane_pair_new(GscSession *session);

/* Copies the settings. Without `right`, the left pane has all the room. */
void gsc_pane_pair_show(GscPanePair *self, const GscSettings *settings, const GscVariant *left,
                        const GscVariant *right);
/* Other values for the same lesson; what the sides show stays. */
void gsc_pane_pair_set_settings(GscPanePair *self, const GscSettings *settings);
/* A variant of the lesson on show, or anything else. Beside a kernel of the user's, another of
 * theirs takes the place of a lesson's variant. */
void gsc_pane_pair_show_target(GscPanePair *self, guint side, GscTarget *target);
void gsc_pane_pair_set_alone(GscPanePair *self, gboolean alone);
gboolean gsc_pane_pair_get_alone(GscPanePair *self);
/* Hides all that would give a result away. */
void gsc_pane_pair_set_concealed(GscPanePair *self, gboolean concealed);

/* Those of the lesson that was shown last, as the user has turned them. */
const GscSettings *gsc_pane_pair_get_settings(GscPanePair *self);
GscPane *gsc_pane_pair_get_pane(GscPanePair *self, guint side);
guint gsc_pane_pair_count_panes(GscPanePair *self); /* those in sight */
/* How many of the panes in sight show a kernel of the user's own. */
guint gsc_pane_pair_count_kernels(GscPanePair *self);
GscTransport *gsc_pane_pair_get_transport(GscPanePair *self);
