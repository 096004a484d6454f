/* A moment in words. The caller frees what is returned. */
#pragma once

#include "draw/step/gsc-step-state.h"

/* "total[3]", or "total[2…3]" for a vector. */
char *gsc_step_text_name_cell(const GscStepState *moment, guint32 event);
char *gsc_step_text_name_item(const GscStepState *moment, guint group, guint item);
char *gsc_step_text_name_group(const GscStepState *moment, guint group); /* with its state */
char *gsc_step_text_name_launch(const GscStepState *moment, guint launch);
/* Who did what, and which update that lost. */
char *gsc_step_text_tell_event(const GscStepState *moment, guint32 event);
/* A value's name, what it holds, and what it should. */
char *gsc_step_text_tell_place(const GscStepState *moment, GscPlace place);
/* Where an item stands, or why it cannot move. */
char *gsc_step_text_tell_item(const GscStepState *moment, guint group, guint item);
/* The news among the events from `since` on, with its tone. */
GscBadge gsc_step_text_tell_state(const GscStepState *moment, guint since);
