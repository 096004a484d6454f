/* Derives all that a pane shows from its run and its few switches. */
#include "app/widgets/gsc-pane-private.h"

#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

#define LONGEST_LARGE_FIGURE 8

static char *describe_progress(GscPane *self)
{
    GscProgress progress = gsc_run_get_state(self->run)->progress;
    if (progress.stage == GSC_STAGE_BUILDING)
        return g_strdup(_("Building the kernel…"));
    return progress.fraction > 0 ? g_strdup_printf(_("Running… %.0f%%"), progress.fraction * 100)
                                 : g_strdup(_("Running…"));
}

static void update_result(GscPane *self, const GscRunState *state, gboolean busy)
{
    gboolean revealed = state->trace && !self->concealed;
    GscBadge answer = gsc_badge_for_answer(state->headline.verdict.answer,
                                           self->shown && gsc_run_is_sound(self->shown));
    g_autofree char *engine = busy           ? describe_progress(self)
                              : state->trace ? gsc_headline_name_engine(state->trace)
                                             : NULL;
    gtk_label_set_text(self->figure, revealed          ? state->headline.figure
                                     : self->concealed ? "?"
                                                       : "–");
    gsc_widget_set_class(GTK_WIDGET(self->figure), "long",
                         revealed &&
                             g_utf8_strlen(state->headline.figure, -1) > LONGEST_LARGE_FIGURE);
    gsc_widget_set_tone(GTK_WIDGET(self->figure), revealed ? answer.tone : GSC_TONE_NEUTRAL);
    gtk_label_set_text(self->detail, revealed ? state->headline.detail : "");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->detail), revealed ? state->headline.detail : NULL);
    gtk_label_set_text(self->engine, engine ? engine : "");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->engine), engine);
    gsc_label_set_badge(self->answer_badge, answer);
    gtk_widget_set_visible(GTK_WIDGET(self->answer_badge), revealed);
    gsc_label_set_badge(self->check_badge, state->check_done
                                               ? gsc_badge_for_check(state->checked)
                                               : (GscBadge){g_strdup(_("Checking…"))});
    gtk_widget_set_visible(GTK_WIDGET(self->check_badge), state->experiment && !self->concealed);

    gboolean racy = state->checked && state->checked->findings->len > 0;
    gboolean lucky = revealed && state->headline.verdict.answer <= GSC_ANSWER_RIGHT;
    gtk_widget_set_visible(self->fail_button, racy && lucky && !busy);
}

/* What stands in place of a picture, or NULL. */
static const char *get_status(GscPane *self, const GscRunState *state, gboolean busy)
{
    if (state->trace)
        return NULL;
    if (busy || !gsc_session_get_engine(self->session) || !self->target)
        return "";
    if (state->error)
        return state->error->message;
    if (state->needs != GSC_CONSENT_NONE)
        return _("Your own kernel goes to a device only when you press Run.");
    return _("The run was stopped.");
}

static void on_traced(GscPane *self)
{
    gsc_pane_show_tab(self, "picture");
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void update_table(GscPane *self)
{
    if (!self->table) {
        self->table = gsc_value_table_new(self->view);
        g_signal_connect_swapped(self->table, "traced", G_CALLBACK(on_traced), self);
        adw_bin_set_child(self->values_page, GTK_WIDGET(self->table));
    }
    gsc_value_table_refresh(self->table);
}

static void update_body(GscPane *self, const GscRunState *state, gboolean busy)
{
    const char *tab = gsc_pane_get_tab(self), *status = get_status(self, state, busy);
    gboolean order = g_str_equal(tab, "order") && state->order;
    gboolean pictured = g_str_equal(tab, "picture") || g_str_equal(tab, "order") ||
                        (self->wide && g_str_equal(tab, "source"));
    gboolean tabled = g_str_equal(tab, "values");
    /* The table lists the picture that was last looked at. */
    if (!tabled || gsc_picture_view_get_picture(self->view) != state->order || !state->order)
        gsc_picture_view_set_picture(self->view, order ? state->order : state->picture,
                                     state->trace);

    const char *page = status && (pictured || tabled) ? "status" : pictured ? "picture" : tab;
    gtk_stack_set_visible_child_name(self->stack, self->concealed ? "source" : page);
    gtk_label_set_text(self->status, status ? status : "");
    gtk_widget_set_visible(self->status_button, status && *status && !state->error);
    gtk_widget_set_visible(self->tools, !self->concealed);
    gtk_widget_set_visible(self->order_tab, state->order != NULL);
    gtk_widget_set_visible(self->source_tab, !self->wide);
    gtk_widget_set_visible(self->zoom_buttons,
                           pictured && !status && !gtk_widget_get_visible(self->fail_button));
    if (tabled)
        update_table(self);
    if (g_str_equal(tab, "report"))
        gsc_pane_fill_report(self->report, state);
}

/* That other code ran than the source shows is too important to leave to the report. */
static const char *find_fallback_note(const GscRunState *state)
{
    const char *note = state->trace ? state->experiment->fallback_note : NULL;
    return note && g_ptr_array_find_with_equal_func(state->trace->notes, note, g_str_equal, NULL)
               ? note
               : NULL;
}

static char *summarise(const GscRunState *state, const GscPicture *picture)
{
    const char *parts[] = {picture ? gsc_picture_get_summary(picture) : NULL,
                           state->headline.rounding, state->remark, find_fallback_note(state)};
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i])
            g_string_append_printf(text, text->len > 0 ? " %s" : "%s", parts[i]);
    }
    return g_string_free(text, FALSE);
}

static void update_words(GscPane *self, const GscRunState *state)
{
    GscPicture *picture = gsc_picture_view_get_picture(self->view);
    const GscLineage *lineage = gsc_picture_view_get_frame(self->view).lineage;
    const GscVariant *variant =
        self->shown ? gsc_target_get_variant(gsc_run_get_plan(self->shown)->target) : NULL;
    g_autofree char *summary = lineage ? gsc_lineage_describe(lineage) : summarise(state, picture);
    const char *explanation = variant ? _(variant->explanation) : NULL;
    if (!variant && state->checked && state->checked->findings->len > 0)
        explanation = ((GscFinding *)g_ptr_array_index(state->checked->findings, 0))->repair;
    gsc_label_set_or_hide(self->summary, summary);
    gsc_label_set_or_hide(self->explanation, self->explained ? explanation : NULL);
    gtk_widget_set_visible(self->words,
                           !self->concealed && !g_str_equal(gsc_pane_get_tab(self), "report"));
}

void gsc_pane_update(GscPane *self)
{
    static const GscRunState nothing = {0};
    const GscRunState *state = self->shown ? gsc_run_get_state(self->shown) : &nothing;
    gboolean busy = self->run && self->run != self->shown;
    gtk_widget_set_visible(self->busy, busy);
    gsc_widget_set_class(GTK_WIDGET(self), "stale", busy);
    update_result(self, state, busy);
    update_body(self, state, busy);
    update_words(self, state);
    gsc_pane_update_source(self);
}
