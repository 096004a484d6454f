/* A run's result in large type, what was expected, the engine, and the two verdicts. Emits
 * "check-clicked". */
#pragma once

#include "draw/gsc-headline.h"

#include <gtk/gtk.h>

#define GSC_TYPE_RESULT_BAR (gsc_result_bar_get_type())
G_DECLARE_FINAL_TYPE(GscResultBar, gsc_result_bar, GSC, RESULT_BAR, GtkBox)

/* A right answer is green only if the kernel is `sound`. */
void gsc_result_bar_show_answer(GscResultBar *self, const GscHeadline *headline, gboolean sound);
/* A sign in place of the result, and no verdicts. */
void gsc_result_bar_show_sign(GscResultBar *self, const char *sign);
/* `checked` may be NULL. Until it is `final`, only a finding is shown. */
void gsc_result_bar_show_check(GscResultBar *self, const GscTrace *checked, gboolean final);
void gsc_result_bar_set_engine(GscResultBar *self, const char *text); /* or NULL */
/* A widget to stand above what was expected and the engine, which then share a line; or NULL. */
void gsc_result_bar_set_title(GscResultBar *self, GtkWidget *title);
/* A narrow bar gives the detail and the engine a row of their own. */
void gsc_result_bar_set_narrow(GscResultBar *self, gboolean narrow);
