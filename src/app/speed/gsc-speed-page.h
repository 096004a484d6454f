#pragma once

#include "app/gsc-page.h"

#define GSC_TYPE_SPEED_PAGE (gsc_speed_page_get_type())
G_DECLARE_FINAL_TYPE(GscSpeedPage, gsc_speed_page, GSC, SPEED_PAGE, AdwBin)

GtkWidget *gsc_speed_page_new(GscSession *session);
