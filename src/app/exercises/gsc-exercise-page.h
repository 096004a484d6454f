#pragma once

#include "app/gsc-page.h"

#define GSC_TYPE_EXERCISE_PAGE (gsc_exercise_page_get_type())
G_DECLARE_FINAL_TYPE(GscExercisePage, gsc_exercise_page, GSC, EXERCISE_PAGE, AdwBin)

GtkWidget *gsc_exercise_page_new(GscSession *session);
