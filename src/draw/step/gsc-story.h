/* A moment in words. The caller frees what is returned. */
#pragma once

#include "draw/step/gsc-moment.h"

/* "total[3]", or "total[2…3]" for a vector. */
char *gsc_story_name_cell(const GscMoment *moment, guint32 event);
char *gsc_story_name_item(guint group, guint item);
char *gsc_story_name_group(const GscMoment *moment, guint group); /* with its state */
char *gsc_story_name_launch(const GscMoment *moment, guint launch);
/* Who did what, and which update that lost. */
char *gsc_story_tell_event(const GscMoment *moment, guint32 event);
/* A value's name, what it holds, and what it should. */
char *gsc_story_tell_place(const GscMoment *moment, GscPlace place);
/* Where an item stands, or why it cannot move. */
char *gsc_story_tell_item(const GscMoment *moment, guint group, guint item);
/* The news among the events from `since` on, with its tone. */
GscBadge gsc_story_tell_moment(const GscMoment *moment, guint since);
