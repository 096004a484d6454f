/* A run in words. The caller frees what is returned. */
#pragma once

#include "app/widgets/gsc-run.h"

#include <gtk/gtk.h>

/* Markup: the first `most` launches, a line each, with what was guessed picked out. */
char *gsc_run_text_describe_launches(const GscRunState *state, guint most);
/* Where it is, or else on which engine it ran. May be NULL. */
char *gsc_run_text_describe_engine(const GscRunState *state);
/* What stands beside the diagram's own sentence: rounding, remarks, and what was not checked. */
char *gsc_run_text_list_remarks(const GscRunState *state, const GscDiagram *diagram);
/* The findings, launches, notes and printed output, as paragraphs in `box`. */
void gsc_run_text_fill_report(GtkBox *box, const GscRunState *state);
