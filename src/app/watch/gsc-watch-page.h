/* Watching a program: its timeline, and what was found in its launches and in its host code. */
#pragma once

#include "app/widgets/gsc-page.h"

#define GSC_TYPE_WATCH_PAGE (gsc_watch_page_get_type())
G_DECLARE_FINAL_TYPE(GscWatchPage, gsc_watch_page, GSC, WATCH_PAGE, AdwBin)

GtkWidget *gsc_watch_page_new(GscSession *session);
/* A saved capture. Nothing runs on a device. */
void gsc_watch_page_open(GscWatchPage *self, const char *path);
