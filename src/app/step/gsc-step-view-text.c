#include "app/step/gsc-step-view-private.h"
#include "app/widgets/gsc-widgets.h"
#include "draw/step/gsc-step-text.h"

#include <glib/gi18n.h>

static void show_news(GscStepView *self, const GscBoard *board)
{
    const char *remark =
        board->has_place || board->lineage ? NULL : gsc_stepper_get_remark(self->stepper);
    GscBadge news = remark ? (GscBadge){g_strdup(remark)} : gsc_board_tell(board);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->board), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   news.text, -1);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->news), news.text);
    gsc_label_set_badge(self->news, news);
}

static void show_soundness(GscStepView *self, const GscStepState *moment)
{
    const GPtrArray *findings = moment->trace->findings;
    const GscFinding *first = findings->len > 0 ? findings->pdata[0] : NULL;
    g_autofree char *why = first ? g_strjoin("\n\n", first->message, first->repair, NULL) : NULL;
    gsc_label_set_badge(self->soundness, gsc_badge_for_check(moment->trace));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->soundness), why);
}

static void show_result(GscStepView *self, const GscStepState *moment)
{
    gtk_widget_set_visible(self->result, gsc_step_state_is_over(moment));
    if (!gsc_step_state_is_over(moment))
        return;
    const GscVariant *variant = gsc_stepper_get_specimen(self->stepper)->variant;
    g_auto(GscHeadline) headline = gsc_headline_new(moment->experiment, moment->trace);
    GscBadge answer = gsc_badge_for_answer(
        headline.verdict.answer, variant ? variant->sound : gsc_check_is_clean(moment->trace));
    gtk_label_set_text(self->figure, headline.figure);
    gtk_label_set_text(self->detail, headline.detail);
    gsc_widget_set_tone(GTK_WIDGET(self->figure), answer.tone);
    gsc_label_set_badge(self->answer, answer);
    show_soundness(self, moment);
}

/* Numbers come before pointers, which seldom change. A variable is never split over two lines. */
static char *list_variables(const GscItemSnapshot *item)
{
    GString *markup = g_string_new(NULL);
    for (int pointers = 0; item && pointers < 2; pointers++) {
        for (char **pair = item->variables; pair[0]; pair += 2) {
            g_autofree char *itself = g_strdup_printf("&%s[0]", pair[0]);
            if ((pair[1][0] == '&') != pointers || g_str_equal(pair[1], itself))
                continue;
            g_autofree char *one =
                g_markup_printf_escaped("%s\u00a0=\u00a0<b>%s</b>   ", pair[0], pair[1]);
            g_string_append(markup, one);
        }
    }
    return g_string_free(markup, FALSE);
}

static void show_item(GscStepView *self, const GscBoard *board)
{
    g_autofree char *name = gsc_step_text_name_item(board->group, board->item);
    g_autofree char *state = gsc_step_text_tell_item(board->moment, board->group, board->item);
    g_autofree char *variables =
        list_variables(gsc_step_state_get_item(board->moment, board->group, board->item));
    gtk_label_set_text(self->item_name, name);
    gtk_label_set_text(self->item_state, state);
    gtk_label_set_markup(self->variables, variables);
    gtk_widget_set_tooltip_markup(GTK_WIDGET(self->variables), *variables ? variables : NULL);
}

/* Returns the line to bring into sight, or 0. */
static guint mark_lines(GscStepView *self, const GscBoard *board)
{
    const GscStepState *moment = board->moment;
    guint line = 0;
    g_autoptr(GHashTable) marked = g_hash_table_new(NULL, NULL);
    for (guint i = 0; board->lineage && i < board->lineage->len; i++) {
        line = moment->events[g_array_index(board->lineage, guint32, i)].line;
        if (g_hash_table_add(marked, GUINT_TO_POINTER(line)))
            gsc_source_view_mark_line(self->source, line, GSC_TONE_DOUBTFUL);
    }
    if (board->lineage)
        return line;
    if (moment->last_access != GSC_NO_EVENT) {
        line = moment->events[moment->last_access].line;
        if (moment->events[moment->last_access].overwrites != GSC_NO_EVENT)
            gsc_source_view_mark_line(self->source, line, GSC_TONE_BAD);
    }
    const GscItemSnapshot *item = gsc_step_state_get_item(moment, board->group, board->item);
    if (item && item->state != GSC_ITEM_DONE) {
        line = item->line;
        gsc_source_view_mark_line(
            self->source, line, item->state == GSC_ITEM_WAITING ? GSC_TONE_BAD : GSC_TONE_NEUTRAL);
    }
    return line;
}

static void show_source(GscStepView *self, const GscBoard *board)
{
    gsc_source_view_show(self->source, board->moment->experiment->source);
    gsc_source_view_clear_marks(self->source);
    guint line = mark_lines(self, board);
    if (line > 0)
        gsc_source_view_reveal_line(self->source, line);
}

void gsc_step_view_update_text(GscStepView *self)
{
    const GscBoard *board = gsc_board_view_get_board(self->board);
    if (!board->moment)
        return;
    guint lost = board->moment->n_lost, steps = (guint)board->moment->snapshot->steps;
    g_autoptr(GString) counter = g_string_new(NULL);
    g_string_printf(counter, ngettext("%u step", "%u steps", steps), steps);
    if (lost > 0) {
        g_string_append(counter, " · ");
        g_string_append_printf(counter, ngettext("%u update lost", "%u updates lost", lost), lost);
    }
    gtk_label_set_text(self->counter, counter->str);
    gtk_label_set_text(self->log_title,
                       board->lineage ? _("What made this value") : _("What has happened"));
    show_news(self, board);
    show_result(self, board->moment);
    show_item(self, board);
    show_source(self, board);
}
