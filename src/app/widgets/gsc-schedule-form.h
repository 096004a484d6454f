/* The fields of a schedule. Emits "changed" when the user changes one. */
#pragma once

#include "model/gsc-request.h"

#include <gtk/gtk.h>

#define GSC_TYPE_SCHEDULE_FORM (gsc_schedule_form_get_type())
G_DECLARE_FINAL_TYPE(GscScheduleForm, gsc_schedule_form, GSC, SCHEDULE_FORM, GtkGrid)

void gsc_schedule_form_set(GscScheduleForm *self, GscSchedule schedule);
GscSchedule gsc_schedule_form_get(GscScheduleForm *self);
