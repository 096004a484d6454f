#pragma once

#include "app/widgets/gsc-page.h"

#define GSC_TYPE_BASICS_PAGE (gsc_basics_page_get_type())
G_DECLARE_FINAL_TYPE(GscBasicsPage, gsc_basics_page, GSC, BASICS_PAGE, AdwBin)

GtkWidget *gsc_basics_page_new(GscSession *session);
