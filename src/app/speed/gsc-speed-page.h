/* The Speed view: a ladder measured on the session's device. It measures only when asked. Each
 * ladder keeps its last sweep, and at most one sweep runs. */
#pragma once

#include "app/speed/gsc-bench-run.h"
#include "app/speed/gsc-ladder-chart.h"
#include "app/widgets/gsc-page.h"

#define GSC_TYPE_SPEED_PAGE (gsc_speed_page_get_type())
G_DECLARE_FINAL_TYPE(GscSpeedPage, gsc_speed_page, GSC, SPEED_PAGE, AdwBin)

GtkWidget *gsc_speed_page_new(GscSession *session);

/* Shows the ladder of `options` and measures it, if the session's engine is a real device. */
void gsc_speed_page_measure(GscSpeedPage *self, GscBenchOptions options);
const GscLadderChart *gsc_speed_page_get_plot(GscSpeedPage *self);
/* Of the ladder on show; NULL if that was never measured. */
const GscBenchRunState *gsc_speed_page_get_bench_run(GscSpeedPage *self);
