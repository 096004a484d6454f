/* The list of exercises with the student's progress, and a desk for the one that is open. */
#pragma once

#include "app/widgets/gsc-page.h"

#define GSC_TYPE_EXERCISE_PAGE (gsc_exercise_page_get_type())
G_DECLARE_FINAL_TYPE(GscExercisePage, gsc_exercise_page, GSC, EXERCISE_PAGE, AdwBin)

GtkWidget *gsc_exercise_page_new(GscSession *session);
/* `name` is as for gsc_exercise_open(). A failure is shown in a dialog. */
void gsc_exercise_page_open(GscExercisePage *self, const char *name);
