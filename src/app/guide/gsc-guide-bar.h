/* One step of a lesson in words, with buttons that do what Page Up and Page Down do. */
#pragma once

#include <adwaita.h>

#define GSC_TYPE_GUIDE_BAR (gsc_guide_bar_get_type())
G_DECLARE_FINAL_TYPE(GscGuideBar, gsc_guide_bar, GSC, GUIDE_BAR, AdwBin)

/* `step` counts from 0. `onward` names what follows the last step. */
void gsc_guide_bar_show(GscGuideBar *self, guint step, guint n_steps, const char *title,
                        const char *text, const char *onward);
void gsc_guide_bar_set_can_go_back(GscGuideBar *self, gboolean can);
/* Adds a row or moves it: under the text, or beside the title, where it takes no height. */
void gsc_guide_bar_place(GscGuideBar *self, GtkWidget *row, gboolean beside_title);
/* A button before Back and Next. */
void gsc_guide_bar_add_button(GscGuideBar *self, GtkWidget *button);
void gsc_guide_bar_focus_next(GscGuideBar *self);
