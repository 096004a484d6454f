/* What a watched program did, as a list with a row for each step. Its items are bare objects: a row
 * is put into words by its position, once it is in sight. */
#pragma once

#include "analysis/watch/gsc-watch.h"
#include "draw/gsc-headline.h"

#define GSC_TYPE_HOST_STEPS (gsc_host_steps_get_type())
G_DECLARE_FINAL_TYPE(GscHostSteps, gsc_host_steps, GSC, HOST_STEPS, GObject)

typedef struct {
    guint queue; /* GSC_NONE for what the host itself does */
    gboolean is_launch;
    GscTone tone;
    char *title, *detail;
} GscHostStepWords;

GscHostSteps *gsc_host_steps_new(const GscWatch *watch);
GscHostStepWords gsc_host_steps_describe(GscHostSteps *self, guint position);
void gsc_host_step_words_clear(GscHostStepWords *self);
/* The command that a row enqueues, if that is a launch; else GSC_NONE. */
guint gsc_host_steps_get_launch(GscHostSteps *self, guint position);
guint gsc_host_steps_find_command(GscHostSteps *self, guint command);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscHostStepWords, gsc_host_step_words_clear)
