/* The sidebar's lessons, with the basics before them and the exercises after. A row activates
 * "win.lesson" or "win.page". Emits "reloaded" (char *address) when the files of a lesson's folder
 * have changed. */
#pragma once

#include "lessons/gsc-lesson.h"

#include <adwaita.h>

#define GSC_TYPE_TOPIC_LIST (gsc_topic_list_get_type())
G_DECLARE_FINAL_TYPE(GscTopicList, gsc_topic_list, GSC, TOPIC_LIST, AdwBin)

/* Lists and watches a lesson from a folder, or renews its title. */
void gsc_topic_list_add_folder(GscTopicList *self, const GscLesson *lesson);
/* `topic` is a lesson's address or a page's name; any other selects nothing. */
void gsc_topic_list_select(GscTopicList *self, const char *topic);
