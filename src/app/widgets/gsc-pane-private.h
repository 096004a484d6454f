#pragma once

#include "app/widgets/gsc-histogram-view.h"
#include "app/widgets/gsc-pane.h"
#include "app/widgets/gsc-source-view.h"
#include "app/widgets/gsc-value-table.h"

struct _GscPane {
    AdwBin parent_instance;

    /* Template */
    AdwBin *title_bin;
    GtkLabel *title, *figure, *detail, *engine, *answer_badge, *check_badge;
    GtkLabel *status, *summary, *explanation;
    GtkWidget *result, *busy, *tools, *order_tab, *source_tab, *zoom_buttons, *fail_button;
    GtkWidget *status_button, *words;
    GtkStack *stack;
    GscPictureView *view;
    GscHistogramView *histogram;
    GtkScrolledWindow *source_page, *side;
    AdwBin *values_page;
    GtkBox *report, *excerpt;

    /* Made when first shown, and owned by the widgets above */
    GscValueTable *table;

    /* Owned */
    GtkSourceView *source;
    GscSession *session;
    GscTarget *target;
    GscRun *run;   /* the latest, or NULL if it was stopped */
    GscRun *shown; /* stays, dimmed, until the latest has something to show */
    GSimpleAction *tab;

    GscConsent consent; /* what the user has allowed for this target */
    gboolean wants_repeat, stale, wide, concealed, explained;
};

/* Brings every widget in line with the run on show. */
void gsc_pane_update(GscPane *self);
/* The findings, notes and printed output of a run, as paragraphs in `box`. */
void gsc_pane_fill_report(GtkBox *box, const GscRunState *state);
/* The source and its excerpt, with the lines that matter marked. */
void gsc_pane_update_source(GscPane *self);
void gsc_pane_add_actions(GscPane *self);
const char *gsc_pane_get_tab(GscPane *self);
