/* All that a pane shows is derived, by update(), from its runner and its few switches. */
#include "app/widgets/gsc-pane.h"

#include "app/widgets/gsc-cost-view.h"
#include "app/widgets/gsc-histogram-view.h"
#include "app/widgets/gsc-marked-source.h"
#include "app/widgets/gsc-result-bar.h"
#include "app/widgets/gsc-run-text.h"
#include "app/widgets/gsc-runner.h"
#include "app/widgets/gsc-source-view.h"
#include "app/widgets/gsc-value-table.h"
#include "app/widgets/gsc-widgets.h"
#include "base/gsc-text.h"
#include "formats/gsc-export.h"
#include "formats/gsc-host.h"

#include <glib/gi18n.h>
#include <math.h>

#define EXCERPT_LINES 3
#define SIDE_EXCERPT_LINES 18

struct _GscPane {
    AdwBin parent_instance;

    /* Template */
    AdwBin *title_bin, *values_page;
    GtkLabel *title, *launch, *status, *summary, *explanation, *caption, *rival_caption;
    GtkWidget *header, *title_box, *busy, *tools, *order_tab, *source_tab, *beside_button,
        *fill_button, *edit_button;
    GtkWidget *zoom_buttons, *host_button, *fail_button, *status_button, *words, *pictures,
        *rival_box;
    GscResultBar *result;
    GtkStack *stack;
    GscPictureView *view, *rival;
    GscHistogramView *histogram;
    GscMarkedSource *source, *side, *excerpt, *side_excerpt, *host;
    GscCostView *cost;
    GtkBox *report;

    GscValueTable *table; /* made when first shown */

    /* Owned */
    GscSession *session;
    GscRunner *runner;
    GSimpleAction *tab_action;

    const char *tab; /* interned */
    guint first_line, last_line;
    guint32 group;
    guint stop; /* the scrubber's step, or 0 at either end */
    gboolean wants_repeat, replaying, wide, concealed, explained, beside_editor, selecting_line;
};

G_DEFINE_FINAL_TYPE(GscPane, gsc_pane, ADW_TYPE_BIN)

static guint changed_signal, line_signal;

static const GscRunState *get_state(GscPane *self)
{
    static const GscRunState nothing = {0};
    GscRun *shown = gsc_runner_get_shown(self->runner);
    return shown ? gsc_run_get_state(shown) : &nothing;
}

static const GscVariant *get_variant(GscPane *self)
{
    GscTarget *target = gsc_pane_get_target(self);
    return target ? gsc_target_get_variant(target) : NULL;
}

static gboolean is_on_tab(GscPane *self, const char *name)
{
    return g_str_equal(self->tab, name);
}

static gboolean is_presenting(GscPane *self)
{
    return gsc_session_get_presenting(self->session);
}

/* Whether there is room for the source beside the picture. */
static gboolean is_roomy(GscPane *self)
{
    return self->wide && !is_presenting(self);
}

static void update_result(GscPane *self, const GscRunState *state)
{
    GscRun *latest = gsc_runner_get_latest(self->runner);
    gboolean revealed = state->trace && !self->concealed;
    g_autofree char *engine =
        latest ? gsc_run_text_describe_engine(gsc_run_get_state(latest)) : NULL;
    gboolean replayed =
        latest && gsc_run_get_plan(latest)->moves && gsc_run_get_state(latest)->trace;
    g_autofree char *launch = gsc_run_text_describe_launches(state, 1);
    if (revealed)
        gsc_result_bar_show_answer(self->result, &state->headline,
                                   gsc_run_is_sound(gsc_runner_get_shown(self->runner)));
    else
        gsc_result_bar_show_sign(self->result, self->concealed ? "?" : "–");
    if (state->experiment && !self->concealed)
        gsc_result_bar_show_check(self->result, state->checked, state->check_done);
    gsc_result_bar_set_engine(self->result, replayed ? _("Simulator · a replayed order") : engine);
    gtk_label_set_markup(self->launch, launch);
    gtk_widget_set_visible(GTK_WIDGET(self->launch), *launch && !get_variant(self));

    gtk_widget_set_visible(self->edit_button,
                           !self->beside_editor && !is_presenting(self) &&
                               g_ptr_array_find(gsc_session_get_kernels(self->session),
                                                gsc_pane_get_target(self), NULL));

    gboolean doubtful =
        state->check_failed || (state->checked && state->checked->order == GSC_ORDER_CHANGES);
    gboolean lucky =
        revealed && state->headline.verdict.answer <= GSC_ANSWER_RIGHT && !state->rival;
    gtk_widget_set_visible(self->fail_button,
                           doubtful && lucky && !gsc_runner_is_busy(self->runner));
}

/* A presented pane that has the page to itself gives its title no row of its own. */
static void place_title(GscPane *self)
{
    gboolean one_row = self->wide && is_presenting(self);
    if (one_row == (gtk_widget_get_parent(self->title_box) != self->header))
        return;
    g_autoptr(GtkWidget) title = g_object_ref(self->title_box);
    if (one_row)
        gtk_grid_remove(GTK_GRID(self->header), title);
    gsc_result_bar_set_title(self->result, one_row ? title : NULL);
    if (!one_row)
        gtk_grid_attach(GTK_GRID(self->header), title, 0, 0, 1, 1);
    g_object_set(gtk_layout_manager_get_layout_child(gtk_widget_get_layout_manager(self->header),
                                                     GTK_WIDGET(self->result)),
                 "row", !one_row, "column-span", one_row ? 1 : 3, NULL);
}

/* What stands in place of a picture, or NULL. */
static const char *get_status(GscPane *self, const GscRunState *state)
{
    if (state->trace)
        return NULL;
    if (!state->done || gsc_runner_is_busy(self->runner))
        return "";
    if (state->error)
        return state->error->message;
    return _("The run was stopped.");
}

static void name_order(GtkLabel *caption, const GscRunState *state, const GscTrace *trace)
{
    gtk_widget_set_visible(GTK_WIDGET(caption), trace != NULL);
    if (!trace)
        return;
    g_auto(GscHeadline) headline = gsc_headline_new(state->experiment, trace);
    g_autofree char *engine = gsc_trace_describe_engine(trace);
    g_autofree char *text =
        g_strdup_printf("%s → %s (%s)", engine, headline.figure, headline.detail);
    gtk_label_set_text(caption, text);
}

static void update_pictures(GscPane *self, const GscRunState *state)
{
    GscRun *shown = gsc_runner_get_shown(self->runner);
    /* The table lists the picture that was last looked at. */
    gboolean order =
        state->order && (is_on_tab(self, "order") ||
                         (is_on_tab(self, "values") && gsc_pane_get_diagram(self) == state->order));
    gboolean rival = state->diagram && state->rival && !order;
    gboolean fitted = is_presenting(self) || self->beside_editor || self->group != GSC_NOBODY;
    gsc_picture_view_set_fitted(self->view, fitted, self->group);
    gsc_picture_view_set_fitted(self->rival, fitted, self->group);
    gsc_picture_view_set_diagram(self->view, order   ? state->order
                                             : shown ? gsc_run_get_diagram(shown)
                                                     : NULL);
    gsc_picture_view_set_diagram(self->rival, rival ? state->rival : NULL);
    if (rival)
        gsc_picture_view_compare(self->view, self->rival);
    name_order(self->caption, state, rival ? state->trace : NULL);
    name_order(self->rival_caption, state, rival ? state->rival_trace : NULL);
    gtk_widget_set_visible(self->rival_box, rival);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self->pictures), self->wide
                                                                       ? GTK_ORIENTATION_HORIZONTAL
                                                                       : GTK_ORIENTATION_VERTICAL);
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

/* A presented source that is short grows to fill its page. */
static void size_source(GscPane *self, GscMarkedSource *view, const char *source)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    guint height = g_strv_length(lines), width = 0;
    for (guint i = 0; lines[i]; i++)
        width = MAX(width, (guint)strlen(lines[i]));
    gboolean grows = self->wide && is_presenting(self);
    gsc_widget_set_class(GTK_WIDGET(view), "large", grows && height <= 17 && width <= 86);
    gsc_widget_set_class(GTK_WIDGET(view), "larger", grows && height <= 12 && width <= 60);
}

/* A class cannot read both, so the picture comes back only when a bar is replayed. */
static gboolean presents_histogram(GscPane *self)
{
    return is_presenting(self) && !self->replaying && !self->concealed &&
           gtk_widget_get_visible(GTK_WIDGET(self->histogram));
}

/* Returns the name of the page that it shows. */
static const char *update_body(GscPane *self, const GscRunState *state)
{
    const char *status = get_status(self, state), *page = self->tab;
    if (is_on_tab(self, "order") ||
        (is_on_tab(self, "source") && (is_roomy(self) || self->beside_editor)))
        page = "picture";
    if (status && (g_str_equal(page, "picture") || g_str_equal(page, "values")))
        page = "status";
    if (self->concealed)
        page = "source";
    gtk_stack_set_visible_child_name(self->stack, page);
    gtk_widget_set_visible(GTK_WIDGET(self->stack), !presents_histogram(self));
    gtk_widget_set_vexpand(GTK_WIDGET(self->histogram), presents_histogram(self));
    gtk_label_set_text(self->status, status ? status : "");
    gtk_widget_set_visible(self->status_button,
                           status && *status && (!state->error || state->needs));
    gtk_widget_set_visible(self->tools, !self->concealed && !is_presenting(self));
    gtk_widget_set_visible(self->order_tab, state->order != NULL);
    gtk_widget_set_visible(self->source_tab, !self->wide && !self->beside_editor);
    gtk_widget_set_visible(self->beside_button, self->wide);
    gtk_widget_set_visible(self->fill_button, !self->wide && !self->beside_editor);
    gtk_widget_set_visible(self->zoom_buttons, g_str_equal(page, "picture"));
    if (g_str_equal(page, "values")) {
        update_table(self);
    } else if (g_str_equal(page, "report")) {
        gsc_run_text_fill_report(self->report, state);
    } else if (g_str_equal(page, "cost")) {
        gsc_cost_view_arrange(self->cost, self->beside_editor   ? GSC_COST_ALONE
                                          : is_presenting(self) ? GSC_COST_UNDER_LINE
                                          : self->wide          ? GSC_COST_BESIDE_SOURCE
                                                                : GSC_COST_UNDER_SOURCE);
        gsc_cost_view_show(self->cost, gsc_runner_get_shown(self->runner), self->first_line,
                           self->last_line);
    } else if (g_str_equal(page, "host")) {
        g_autofree char *code =
            state->experiment ? gsc_host_write_launches(state->experiment) : NULL;
        gtk_widget_set_visible(self->host_button, !is_presenting(self));
        size_source(self, self->host, code ? code : "");
        gsc_marked_source_show(self->host, &(GscLineMarks){code ? code : ""});
    }
    return page;
}

static void update_words(GscPane *self, const GscRunState *state, gboolean shown)
{
    const GscDiagram *diagram = gsc_pane_get_diagram(self);
    const GscSelection *selection = gsc_pane_get_selection(self);
    const GscVariant *variant = get_variant(self);
    const GscFinding *finding =
        state->checked && state->checked->findings->len ? state->checked->findings->pdata[0] : NULL;
    const char *summary = selection ? selection->summary
                          : diagram ? diagram->summary
                          : finding ? finding->message
                                    : NULL;
    const char *explanation = variant ? _(variant->explanation) : NULL;
    g_autofree char *remarks = gsc_run_text_list_remarks(state, diagram);
    gboolean explained = self->explained && !self->beside_editor && explanation && !state->rival &&
                         !is_presenting(self) &&
                         !gtk_widget_get_visible(GTK_WIDGET(self->histogram));
    /* A run that hides its fault must not have the last word. */
    gboolean unseen = finding && diagram && !diagram->faulty && !selection && !self->beside_editor;
    g_autofree char *more = g_strjoin(" ", remarks,
                                      explained ? explanation
                                      : unseen  ? finding->message
                                                : NULL,
                                      NULL);
    gsc_label_set_or_hide(self->summary, summary);
    gsc_label_set_or_hide(self->explanation, g_strstrip(more));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->summary), summary);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->explanation), more);
    gtk_widget_set_visible(self->words, shown && !self->concealed);
}

static void add_line(GArray *lines, guint line)
{
    if (line > 0)
        g_array_append_val(lines, line);
}

/* Adds the lines that matter now, and returns their tone. */
static GscTone find_lines(GscPane *self, const GscRunState *state, GArray *lines)
{
    const GscDiagram *diagram = gsc_pane_get_diagram(self);
    const GscSelection *selection = gsc_pane_get_selection(self);
    const GscVariant *variant = get_variant(self);
    if (selection && !self->concealed) {
        add_line(lines, selection->line);
        g_array_append_vals(lines, selection->lines->data, selection->lines->len);
    } else if (diagram && self->stop > 0 && self->stop < diagram->stops->len) {
        add_line(lines, g_array_index(diagram->stops, GscStop, self->stop - 1).line);
    }
    if (lines->len > 0)
        return GSC_TONE_NEUTRAL;
    gboolean faulty = diagram && diagram->faulty && !self->concealed;
    add_line(lines, faulty ? diagram->line : 0);
    add_line(lines,
             variant ? gsc_source_find_line(state->experiment->source, variant->key_line) : 0);
    if (self->concealed)
        return GSC_TONE_NEUTRAL;
    for (guint i = 0; state->checked && i < state->checked->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(state->checked->findings, i);
        add_line(lines, finding->lines[0]);
        add_line(lines, finding->lines[1]);
        faulty = TRUE;
    }
    add_line(lines, diagram && lines->len == 0 ? diagram->line : 0);
    if (faulty)
        return GSC_TONE_BAD;
    return variant && gsc_run_is_sound(gsc_runner_get_shown(self->runner)) ? GSC_TONE_GOOD
                                                                           : GSC_TONE_NEUTRAL;
}

static void update_source(GscPane *self, const GscRunState *state, const char *page)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(guint));
    GscLineMarks marks = {state->experiment ? state->experiment->source : "", lines};
    if (state->experiment) {
        marks.tone = find_lines(self, state, lines);
        marks.unreached = state->checked && !self->concealed ? state->checked->unreached : NULL;
        marks.first = gsc_pane_get_selection(self) ? 0 : self->first_line;
        marks.last = marks.first > 0 ? self->last_line : 0;
    }
    gboolean pictured = g_str_equal(page, "picture") || g_str_equal(page, "status");
    gboolean beside = (pictured || g_str_equal(page, "values") || g_str_equal(page, "report")) &&
                      is_roomy(self) && !state->rival &&
                      gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->beside_button));
    gboolean wanted = self->explained || self->first_line > 0 || is_presenting(self);
    gboolean excerpted = wanted && !self->beside_editor && pictured && !beside &&
                         (lines->len > 0 || marks.first > 0) && !state->rival &&
                         !gtk_widget_get_visible(GTK_WIDGET(self->histogram));
    /* Under the picture, a long stretch would leave it no height. */
    gboolean tall = self->wide && self->last_line >= self->first_line + EXCERPT_LINES;
    gtk_widget_set_visible(GTK_WIDGET(self->side), beside);
    gtk_widget_set_visible(GTK_WIDGET(self->excerpt), excerpted && !tall);
    gtk_widget_set_visible(GTK_WIDGET(self->side_excerpt), excerpted && tall);
    size_source(self, self->source, marks.source);
    if (beside || g_str_equal(page, "source"))
        gsc_marked_source_show(beside ? self->side : self->source, &marks);
    if (excerpted && tall)
        gsc_marked_source_show_excerpt(self->side_excerpt, &marks, SIDE_EXCERPT_LINES);
    else if (excerpted)
        gsc_marked_source_show_excerpt(self->excerpt, &marks,
                                       EXCERPT_LINES - (is_presenting(self) && marks.first == 0));
    update_words(self, state,
                 (pictured && !presents_histogram(self)) ||
                     (g_str_equal(page, "source") && !is_presenting(self)));
}

static void update(GscPane *self)
{
    if (!self->runner)
        return;
    const GscRunState *state = get_state(self);
    gtk_widget_set_visible(self->busy, gsc_runner_is_busy(self->runner));
    gsc_widget_set_class(GTK_WIDGET(self), "stale",
                         gsc_runner_get_shown(self->runner) != gsc_runner_get_latest(self->runner));
    gboolean narrow = is_presenting(self) && !self->wide;
    gsc_widget_set_class(GTK_WIDGET(self), "narrow", narrow);
    gsc_result_bar_set_narrow(self->result, narrow);
    place_title(self);
    update_result(self, state);
    update_pictures(self, state);
    update_source(self, state, update_body(self, state));
    g_signal_emit(self, changed_signal, 0);
}

static void on_runner_changed(GscPane *self)
{
    GscRun *run = gsc_pane_get_run(self);
    if (self->wants_repeat && run && gsc_run_get_state(run)->check_done) {
        self->wants_repeat = self->replaying = FALSE;
        if (gsc_run_get_state(run)->trace)
            gsc_histogram_view_start(self->histogram, run);
    }
    update(self);
}

void gsc_pane_set_target(GscPane *self, GscTarget *target)
{
    if (target == gsc_pane_get_target(self))
        return;
    self->wants_repeat = FALSE;
    gtk_label_set_text(self->title, gsc_target_get_title(target));
    gsc_histogram_view_clear(self->histogram);
    gsc_runner_set_target(self->runner, target);
}

GscTarget *gsc_pane_get_target(GscPane *self)
{
    return gsc_runner_get_target(self->runner);
}

void gsc_pane_run(GscPane *self)
{
    gsc_runner_run(self->runner);
}

void gsc_pane_repeat(GscPane *self)
{
    self->wants_repeat = TRUE;
    gsc_pane_run(self);
}

void gsc_pane_repeat_as_is(GscPane *self)
{
    self->wants_repeat = TRUE;
    on_runner_changed(self);
}

void gsc_pane_stop(GscPane *self)
{
    self->wants_repeat = FALSE;
    gsc_histogram_view_stop(self->histogram);
    gsc_runner_stop(self->runner);
}

void gsc_pane_simulate(GscPane *self, const GscSchedule *schedule)
{
    gsc_runner_simulate(self->runner, schedule, NULL);
}

GscRun *gsc_pane_get_run(GscPane *self)
{
    return gsc_runner_is_busy(self->runner) ? NULL : gsc_runner_get_latest(self->runner);
}

GscDiagram *gsc_pane_get_diagram(GscPane *self)
{
    return gsc_picture_view_get_diagram(self->view);
}

void gsc_pane_compare(GscPane *self, GscPane *other)
{
    if (get_state(self)->rival)
        return;
    gsc_picture_view_compare(self->view, other && !get_state(other)->rival ? other->view : NULL);
}

void gsc_pane_set_position(GscPane *self, double step, double n_steps)
{
    guint stop = step < n_steps ? (guint)ceil(step) : 0;
    gsc_picture_view_set_position(self->view, step, n_steps);
    gsc_picture_view_set_position(self->rival, step, n_steps);
    if (stop == self->stop)
        return;
    self->stop = stop;
    update_source(self, get_state(self), update_body(self, get_state(self)));
}

void gsc_pane_select_line(GscPane *self, guint line)
{
    gsc_picture_view_select_line(self->rival, line);
    gsc_cost_view_choose_line(self->cost, line);
    self->selecting_line = TRUE;
    gsc_picture_view_select_line(self->view, line);
    self->selecting_line = FALSE;
}

const GscSelection *gsc_pane_get_selection(GscPane *self)
{
    return gsc_picture_view_get_frame(self->view).selection;
}

void gsc_pane_set_title_widget(GscPane *self, GtkWidget *widget)
{
    gtk_widget_set_visible(GTK_WIDGET(self->title), FALSE);
    adw_bin_set_child(self->title_bin, widget);
}

void gsc_pane_show_tab(GscPane *self, const char *name)
{
    self->tab = g_intern_string(name);
    g_simple_action_set_state(self->tab_action, g_variant_new_string(name));
    update(self);
}

void gsc_pane_set_wide(GscPane *self, gboolean wide)
{
    self->wide = wide;
    update(self);
}

void gsc_pane_set_concealed(GscPane *self, gboolean concealed)
{
    self->concealed = concealed;
    update(self);
}

void gsc_pane_set_explained(GscPane *self, gboolean explained)
{
    self->explained = explained;
    update(self);
}

void gsc_pane_set_beside_editor(GscPane *self, gboolean beside)
{
    self->beside_editor = beside;
    update(self);
}

GArray *gsc_pane_get_costs(GscPane *self)
{
    GscRun *run = gsc_runner_get_latest(self->runner);
    const GscTrace *trace = run && is_on_tab(self, "cost") ? gsc_run_get_costs(run, NULL) : NULL;
    return trace ? trace->costs : NULL;
}

void gsc_pane_set_focus(GscPane *self, guint first_line, guint last_line, guint32 group)
{
    self->first_line = first_line;
    self->last_line = MAX(first_line, last_line);
    self->group = group;
    update(self);
}

gboolean gsc_pane_get_panel(GscPane *self, GscPanel *panel)
{
    GscRun *run = gsc_pane_get_run(self);
    const GscRunState *state = get_state(self);
    const GscVariant *variant = get_variant(self);
    if (!run || !state->trace)
        return FALSE;
    GscFrame frame = gsc_picture_view_get_frame(self->view);
    *panel = (GscPanel){
        .title = gsc_target_get_title(gsc_pane_get_target(self)),
        .explanation = variant ? _(variant->explanation) : NULL,
        .experiment = state->experiment,
        .trace = state->trace,
        .checked = state->checked,
        .sound = gsc_run_is_sound(run),
        .diagram = gsc_pane_get_diagram(self),
        .selection = frame.selection,
        .comparison = frame.comparison,
        .viewport = frame.viewport,
        .histogram = gsc_histogram_view_get_histogram(self->histogram),
    };
    return TRUE;
}

static void on_selected(GscPane *self)
{
    const GscSelection *selection = gsc_pane_get_selection(self);
    update(self);
    if (!self->selecting_line)
        g_signal_emit(self, line_signal, 0, selection ? selection->line : 0);
}

static void on_replay(GscPane *self, const GscSample *sample)
{
    self->replaying = TRUE;
    gsc_runner_simulate(self->runner, &sample->schedule, sample->moves);
}

static void on_detail_wanted(GscPane *self, guint64 group)
{
    if (self->runner && gsc_runner_get_shown(self->runner))
        gsc_run_fetch_detail(gsc_runner_get_shown(self->runner), group);
}

static void on_check_clicked(GscPane *self)
{
    gsc_pane_show_tab(self, is_on_tab(self, "report") ? "picture" : "report");
}

static void change_tab(GSimpleAction *action, GVariant *name, gpointer self)
{
    gsc_pane_show_tab(self, g_variant_get_string(name, NULL));
}

static void activate_zoom(GSimpleAction *action, GVariant *factor, gpointer self)
{
    gsc_picture_view_zoom(GSC_PANE(self)->view, g_variant_get_double(factor));
    gsc_picture_view_zoom(GSC_PANE(self)->rival, g_variant_get_double(factor));
}

static void activate_run(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_pane_run(self);
}

static void activate_stop(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_pane_stop(self);
}

static void activate_show_failing(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_pane_simulate(self, NULL);
}

/* Hands the target to the window's action of the same name. */
static void activate_elsewhere(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscPane *self = data;
    g_autofree char *name = g_strconcat("win.", g_action_get_name(G_ACTION(action)), NULL);
    if (!gsc_pane_get_target(self))
        return;
    gsc_session_set_target(self->session, gsc_pane_get_target(self));
    gtk_widget_activate_action(GTK_WIDGET(self), name, NULL);
}

static void activate_step_through(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscPane *self = data;
    const GscTrace *trace = get_state(self)->trace;
    g_autoptr(GArray) moves = NULL;
    if (!gsc_pane_get_target(self))
        return;
    if (trace && trace->simulated) {
        GArray *made = gsc_run_get_plan(gsc_runner_get_shown(self->runner))->moves;
        moves = made ? g_array_ref(made) : NULL;
        gsc_session_choose(self->session, gsc_session_get_engine(self->session), trace->schedule);
    }
    gsc_session_step_through(self->session, gsc_pane_get_target(self), moves);
}

static void write_trace(GtkWidget *widget, const char *path)
{
    const GscRunState *state = get_state(GSC_PANE(widget));
    g_autoptr(GError) error = NULL;
    if (state->trace && !gsc_export_save(state->experiment, state->trace, path, &error))
        gsc_widget_show_error(widget, _("Cannot Export"), error->message);
}

static void activate_export_trace(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    if (get_state(self)->trace)
        gsc_widget_ask_for_file(self, _("Export Trace"), "trace.csv",
                                (const char *[]){"*.csv", "*.json", NULL}, write_trace);
    else
        gsc_session_tell(GSC_PANE(self)->session, _("There is no result to export yet."));
}

static void write_host(GtkWidget *widget, const char *path)
{
    const GscExperiment *experiment = get_state(GSC_PANE(widget))->experiment;
    g_autoptr(GError) error = NULL;
    g_autofree char *program = experiment ? gsc_host_write_program(experiment, &error) : NULL;
    if (experiment && (!program || !gsc_text_save(path, program, &error)))
        gsc_widget_show_error(widget, _("Cannot Export"), error->message);
}

static void activate_export_host(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    if (get_state(self)->experiment)
        gsc_widget_ask_for_file(self, _("Export the Host Program"), "main.c",
                                (const char *[]){"*.c", NULL}, write_host);
    else
        gsc_session_tell(GSC_PANE(self)->session, _("There is no result to export yet."));
}

GscPane *gsc_pane_new(GscSession *session)
{
    GscPane *self = g_object_new(GSC_TYPE_PANE, NULL);
    self->session = g_object_ref(session);
    self->runner = gsc_runner_new(session, GTK_WIDGET(self));
    g_signal_connect_swapped(self->runner, "changed", G_CALLBACK(on_runner_changed), self);
    g_signal_connect_object(session, "notify::presenting", G_CALLBACK(update), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "engine-changed", G_CALLBACK(gsc_histogram_view_stop),
                            self->histogram, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->histogram, "failed", G_CALLBACK(gsc_session_tell), session,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(update),
                            self, G_CONNECT_SWAPPED);
    update(self);
    return self;
}

static void gsc_pane_dispose(GObject *object)
{
    GscPane *self = GSC_PANE(object);
    g_clear_object(&self->runner);
    g_clear_object(&self->session);
    g_clear_object(&self->tab_action);
    G_OBJECT_CLASS(gsc_pane_parent_class)->dispose(object);
}

#define BIND(name) gtk_widget_class_bind_template_child(widget_class, GscPane, name)

static void gsc_pane_class_init(GscPaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_pane_dispose;
    changed_signal = g_signal_new("changed", GSC_TYPE_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
    line_signal = g_signal_new("line-selected", GSC_TYPE_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
    g_type_ensure(GSC_TYPE_COST_VIEW);
    g_type_ensure(GSC_TYPE_HISTOGRAM_VIEW);
    g_type_ensure(GSC_TYPE_MARKED_SOURCE);
    g_type_ensure(GSC_TYPE_PICTURE_VIEW);
    g_type_ensure(GSC_TYPE_RESULT_BAR);
    gtk_widget_class_set_template_from_resource(widget_class, GSC_RESOURCE_PATH "/gsc-pane.ui");
    BIND(title_bin);
    BIND(title);
    BIND(launch);
    BIND(status);
    BIND(summary);
    BIND(explanation);
    BIND(caption);
    BIND(rival_caption);
    BIND(header);
    BIND(busy);
    BIND(tools);
    BIND(order_tab);
    BIND(source_tab);
    BIND(beside_button);
    BIND(fill_button);
    BIND(edit_button);
    BIND(zoom_buttons);
    BIND(fail_button);
    BIND(status_button);
    BIND(words);
    BIND(pictures);
    BIND(rival_box);
    BIND(result);
    BIND(stack);
    BIND(view);
    BIND(rival);
    BIND(histogram);
    BIND(source);
    BIND(side);
    BIND(excerpt);
    BIND(side_excerpt);
    BIND(title_box);
    BIND(host);
    BIND(host_button);
    BIND(cost);
    BIND(values_page);
    BIND(report);
    gtk_widget_class_bind_template_callback(widget_class, update);
    gtk_widget_class_bind_template_callback(widget_class, on_replay);
    gtk_widget_class_bind_template_callback(widget_class, on_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_detail_wanted);
    gtk_widget_class_bind_template_callback(widget_class, on_check_clicked);
    gtk_widget_class_bind_template_callback(widget_class, gsc_pane_select_line);
}

static void gsc_pane_init(GscPane *self)
{
    static const GActionEntry entries[] = {
        {"tab", NULL, "s", "'picture'", change_tab},
        {"zoom", activate_zoom, "d"},
        {"run", activate_run},
        {"stop", activate_stop},
        {"show-failing", activate_show_failing},
        {"step-through", activate_step_through},
        {"edit-copy", activate_elsewhere},
        {"edit", activate_elsewhere},
        {"fill", activate_elsewhere},
        {"export-trace", activate_export_trace},
        {"export-host", activate_export_host},
    };
    self->tab = "picture";
    self->explained = TRUE;
    self->group = GSC_NOBODY;
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(group), entries, G_N_ELEMENTS(entries), self);
    self->tab_action =
        g_object_ref(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(group), "tab")));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "pane", G_ACTION_GROUP(group));
    gtk_widget_init_template(GTK_WIDGET(self));
}
