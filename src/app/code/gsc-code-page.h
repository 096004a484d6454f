#pragma once

#include "app/gsc-page.h"

#define GSC_TYPE_CODE_PAGE (gsc_code_page_get_type())
G_DECLARE_FINAL_TYPE(GscCodePage, gsc_code_page, GSC, CODE_PAGE, AdwBin)

GtkWidget *gsc_code_page_new(GscSession *session);
