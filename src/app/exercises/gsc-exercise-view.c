#include "app/exercises/gsc-exercise-view.h"

#include "app/exercises/gsc-grade-view.h"
#include "app/exercises/gsc-marking.h"
#include "app/widgets/gsc-source-view.h"
#include "app/widgets/gsc-widgets.h"
#include "base/gsc-text.h"
#include "formats/gsc-moves-text.h"

#include <glib/gi18n.h>

#define LONG_GOAL_CHARS 600
#define LONG_GOAL_LINES 5
#define LONG_GOAL_HEIGHT 110

struct _GscExerciseView {
    AdwBin parent_instance;

    /* Template. */
    GtkLabel *sort, *title, *hint, *badge, *reason;
    GtkBox *details;
    GtkWidget *verdict, *hint_bar, *step_button;
    GtkToggleButton *model_button;
    GtkStack *bench, *side;
    GtkScrolledWindow *editor_scroller, *model_scroller;
    AdwBin *goal_bin, *board_bin;

    /* Borrowed. */
    GscProgressEntry *entry;
    GtkSourceView *editor; /* or, for "break", the next two */
    GscStepView *board;
    GscStepper *stepper;

    /* Owned. */
    GscSession *session;
    GscExercise *exercise;
    GscMarker *marker;     /* NULL until it is first needed */
    GscGrade *grade;       /* the one on show, or NULL */
    GCancellable *marking; /* NULL unless a thread is at work */

    guint shown_hint; /* from 1; 0 for none */
};

G_DEFINE_FINAL_TYPE(GscExerciseView, gsc_exercise_view, ADW_TYPE_BIN)

static guint entry_changed;

static const char *get_answer(GscExerciseView *self)
{
    return self->entry->answer ? self->entry->answer : self->exercise->starter;
}

static void announce_entry(GscExerciseView *self)
{
    g_signal_emit(self, entry_changed, 0);
}

static void set_headline(GscExerciseView *self, const char *sign, const char *title, GscTone tone,
                         const char *reason)
{
    gsc_label_set_badge(self->badge, (GscBadge){g_strconcat(sign, title, NULL), tone});
    gtk_label_set_text(self->reason, reason);
}

/* Stops marking, and shows that the verdict is out of date. */
static void withdraw_verdict(GscExerciseView *self)
{
    g_cancellable_cancel(self->marking);
    g_clear_object(&self->marking);
    if (self->exercise->sort != GSC_SORT_BREAK)
        set_headline(self, "", _("Not marked"), GSC_TONE_NEUTRAL,
                     _("Marking runs your kernel in the simulator, at awkward sizes and under "
                       "several schedules. Any finding fails."));
    else if (gtk_toggle_button_get_active(self->model_button))
        set_headline(self, "", _("Model Answer"), GSC_TONE_NEUTRAL,
                     _("Page Up goes back through its moves. Your own moves are kept."));
    else
        set_headline(self, "", _("Not marked"), GSC_TONE_NEUTRAL,
                     _("Choose who moves next. Marking finishes the rest of the run in order."));
    if (self->grade)
        gtk_widget_add_css_class(self->verdict, "stale");
    if (self->editor)
        gsc_source_view_clear_marks(self->editor);
}

/* FALSE if it is the answer already. */
static gboolean set_answer(GscExerciseView *self, const char *text)
{
    if (g_str_equal(text, get_answer(self)))
        return FALSE;
    g_free(self->entry->answer);
    self->entry->answer = g_str_equal(text, self->exercise->starter) ? NULL : g_strdup(text);
    withdraw_verdict(self);
    announce_entry(self);
    return TRUE;
}

static void on_text_changed(GscExerciseView *self, GtkTextBuffer *buffer)
{
    g_autofree char *text = NULL;
    g_object_get(buffer, "text", &text, NULL);
    set_answer(self, text);
}

static gboolean shows_model(GscExerciseView *self)
{
    return gtk_toggle_button_get_active(self->model_button);
}

/* A run that has come to its end is marked without being asked for. */
static void on_board_changed(GscExerciseView *self)
{
    if (shows_model(self) || !self->marker || gsc_stepper_is_busy(self->stepper))
        return;
    g_auto(GscMoveList) list = {gsc_stepper_get_schedule(self->stepper),
                                gsc_stepper_copy_moves(self->stepper)};
    g_autofree char *text = gsc_moves_text_write(&list);
    if (set_answer(self, list.moves->len > 0 ? text : "") &&
        gsc_stepper_get_finished_trace(self->stepper))
        gsc_exercise_view_mark(self);
}

/* Gives the board the student's moves or the model's. */
static void load_board(GscExerciseView *self)
{
    g_auto(GscMoveList) list = {GSC_MOVES_SCHEDULE};
    gsc_moves_text_read(&list, shows_model(self) ? self->exercise->model : get_answer(self), NULL);
    g_autoptr(GscTarget) target = gsc_target_new_for_experiment(
        g_ptr_array_index(gsc_marker_get_results(self->marker)->experiments, 0), NULL);
    gsc_stepper_start_with(self->stepper, target, list.schedule, list.moves, G_MAXUINT);
}

static void show_grade(GscExerciseView *self)
{
    const GscGrade *grade = self->grade;
    gboolean passed = grade->kind == GSC_GRADE_PASS;
    g_autofree char *title = gsc_grade_make_title(grade);
    set_headline(self, passed ? "✓ " : "✗ ", self->board && !passed ? _("Not yet") : title,
                 !passed                            ? GSC_TONE_BAD
                 : gsc_grade_get_score(grade) < 100 ? GSC_TONE_DOUBTFUL
                                                    : GSC_TONE_GOOD,
                 grade->reason);
    gtk_widget_remove_css_class(self->verdict, "stale");
    gsc_grade_view_fill(self->details, self->exercise, grade);
    gtk_widget_set_visible(self->step_button, gsc_grade_get_trace(grade) != NULL);
    for (guint i = 0; self->editor && i < grade->lines->len; i++)
        gsc_source_view_mark_line(self->editor, g_array_index(grade->lines, guint, i),
                                  GSC_TONE_BAD);
    if (self->editor && grade->lines->len > 0)
        gsc_source_view_reveal_line(self->editor, g_array_index(grade->lines, guint, 0));
    if (passed && !self->entry->passed) {
        self->entry->passed = TRUE;
        announce_entry(self);
    }
}

/* Once the work is cancelled, the view may be gone. */
static void on_marked(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscGrade) grade = NULL;
    g_autoptr(GscMarker) marker = gsc_marking_run_finish(result, &grade, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    GscExerciseView *self = data;
    withdraw_verdict(self);
    if (!marker) {
        set_headline(self, "! ", _("Cannot mark"), GSC_TONE_DOUBTFUL, "");
        gsc_widget_show_error(GTK_WIDGET(self), _("Cannot mark"), error->message);
        return;
    }
    if (!self->marker) {
        self->marker = g_steal_pointer(&marker);
        if (self->board)
            load_board(self);
    }
    if (grade) {
        g_clear_pointer(&self->grade, gsc_grade_free);
        self->grade = g_steal_pointer(&grade);
        show_grade(self);
    }
}

static void start_marking(GscExerciseView *self, const char *answer)
{
    self->marking = g_cancellable_new();
    gsc_marking_run_async(self->exercise, self->marker, answer, self->marking, on_marked, self);
}

void gsc_exercise_view_mark(GscExerciseView *self)
{
    gtk_toggle_button_set_active(self->model_button, FALSE);
    withdraw_verdict(self);
    set_headline(self, "", _("Marking…"), GSC_TONE_NEUTRAL, "");
    start_marking(self, get_answer(self));
}

void gsc_exercise_view_stop(GscExerciseView *self)
{
    if (self->marking)
        withdraw_verdict(self);
}

static void on_model_toggled(GscExerciseView *self)
{
    gtk_stack_set_visible_child_name(self->side, shows_model(self) ? "model" : "details");
    if (self->board && self->marker) {
        withdraw_verdict(self);
        load_board(self);
    }
}

static void toggle_model(GtkWidget *widget, const char *action, GVariant *parameter)
{
    gtk_toggle_button_set_active(GSC_EXERCISE_VIEW(widget)->model_button,
                                 !shows_model(GSC_EXERCISE_VIEW(widget)));
}

static void show_hint(GscExerciseView *self, guint number)
{
    guint count = g_strv_length(self->exercise->hints);
    self->shown_hint = number = MIN(number, count);
    /* Translators: the hint's number, how many there are, and the hint. */
    g_autofree char *text = number > 0 ? g_strdup_printf(_("Hint %u of %u: %s"), number, count,
                                                         self->exercise->hints[number - 1])
                                       : NULL;
    gsc_label_set_or_hide(self->hint, text);
    gtk_widget_set_visible(self->hint_bar, number > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "exercise.hint", number < count);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "exercise.earlier-hint", number > 1);
    if (number > self->entry->n_hints) {
        self->entry->n_hints = number;
        announce_entry(self);
    }
}

static void turn_hint(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GscExerciseView *self = GSC_EXERCISE_VIEW(widget);
    show_hint(self,
              g_str_equal(action, "exercise.hint") ? self->shown_hint + 1 : self->shown_hint - 1);
}

/* Undo brings the answer back, in the editor and on the board. */
static void start_again(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GscExerciseView *self = GSC_EXERCISE_VIEW(widget);
    gtk_toggle_button_set_active(self->model_button, FALSE);
    if (self->board) {
        gsc_stepper_seek(self->stepper, 0);
        return;
    }
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->editor));
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, self->exercise->starter, -1);
    gtk_text_buffer_end_user_action(buffer);
    gtk_widget_grab_focus(widget);
}

static void write_answer(GtkWidget *widget, const char *path)
{
    GscExerciseView *self = GSC_EXERCISE_VIEW(widget);
    g_autoptr(GError) error = NULL;
    if (self->entry && !gsc_text_save(path, get_answer(self), &error))
        gsc_widget_show_error(widget, _("Cannot Save"), error->message);
}

static void save_answer(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GscExerciseView *self = GSC_EXERCISE_VIEW(widget);
    g_autofree char *name =
        g_strconcat(self->exercise->name, self->board ? ".schedule" : ".cl", NULL);
    gsc_widget_ask_for_file(widget, _("Save the Answer to Hand In"), name, NULL, write_answer);
}

static void step_through(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GscExerciseView *self = GSC_EXERCISE_VIEW(widget);
    g_autoptr(GscTarget) target =
        gsc_target_new_for_experiment(self->grade->failure->experiment, NULL);
    gsc_session_set_target(self->session, target);
    gsc_session_show_page(self->session, "step");
}

void gsc_exercise_view_advance(GscExerciseView *self, int direction)
{
    if (self->board)
        gsc_step_view_advance(self->board, direction);
    else
        g_signal_emit_by_name(self->editor, "move-cursor", GTK_MOVEMENT_PAGES, direction, FALSE);
}

GscStepView *gsc_exercise_view_get_board(GscExerciseView *self)
{
    return self->board;
}

static GtkSourceView *add_source_view(GtkScrolledWindow *scroller, const char *text,
                                      const char *label)
{
    GtkSourceView *view = gsc_source_view_new();
    gsc_source_view_show(view, text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
    gtk_text_view_set_wrap_mode(GTK_TEXT_VIEW(view), GTK_WRAP_WORD_CHAR);
    gtk_scrolled_window_set_child(scroller, GTK_WIDGET(view));
    return view;
}

/* A scrolled window does not grow to fit wrapped text, so only a long goal gets one. */
static void add_goal(GscExerciseView *self)
{
    GtkWidget *goal = gsc_paragraph_new(self->exercise->goal, NULL);
    g_auto(GStrv) lines = g_strsplit(self->exercise->goal, "\n", LONG_GOAL_LINES);
    if (g_utf8_strlen(self->exercise->goal, -1) > LONG_GOAL_CHARS ||
        g_strv_length(lines) == LONG_GOAL_LINES)
        goal = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", goal, "hscrollbar-policy",
                            GTK_POLICY_NEVER, "overlay-scrolling", FALSE, "min-content-height",
                            LONG_GOAL_HEIGHT, NULL);
    adw_bin_set_child(self->goal_bin, goal);
}

static void add_editor(GscExerciseView *self)
{
    if (self->exercise->model)
        add_source_view(self->model_scroller, self->exercise->model, _("Model Answer"));
    self->editor = add_source_view(self->editor_scroller, get_answer(self), _("Your answer"));
    g_object_set(self->editor, "editable", TRUE, "accepts-tab", TRUE, "auto-indent", TRUE,
                 "insert-spaces-instead-of-tabs", TRUE, "smart-backspace", TRUE, NULL);
    g_signal_connect_object(gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->editor)), "changed",
                            G_CALLBACK(on_text_changed), self, G_CONNECT_SWAPPED);
}

static void add_board(GscExerciseView *self)
{
    self->board = gsc_step_view_new();
    self->stepper = gsc_step_view_get_stepper(self->board);
    gsc_step_view_set_by_hand(self->board, TRUE);
    adw_bin_set_child(self->board_bin, GTK_WIDGET(self->board));
    gtk_stack_set_visible_child(self->bench, GTK_WIDGET(self->board_bin));
    g_signal_connect_object(self->stepper, "changed", G_CALLBACK(on_board_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->stepper, "message", G_CALLBACK(gsc_session_tell), self->session,
                            G_CONNECT_SWAPPED);
    start_marking(self, NULL);
}

GscExerciseView *gsc_exercise_view_new(GscSession *session, GscExercise *exercise,
                                       GscProgressEntry *entry)
{
    GscExerciseView *self = g_object_new(GSC_TYPE_EXERCISE_VIEW, NULL);
    self->session = g_object_ref(session);
    self->exercise = gsc_exercise_ref(exercise);
    self->entry = entry;
    gtk_label_set_text(self->sort, gsc_sort_get_title(exercise->sort));
    gtk_label_set_text(self->title, exercise->title);
    add_goal(self);
    gtk_widget_set_visible(GTK_WIDGET(self->model_button), exercise->model != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "exercise.model", exercise->model != NULL);
    gsc_grade_view_fill(self->details, exercise, NULL);
    show_hint(self, entry->n_hints);
    withdraw_verdict(self);
    if (exercise->sort == GSC_SORT_BREAK)
        add_board(self);
    else
        add_editor(self);
    return self;
}

void gsc_exercise_view_close(GscExerciseView *self)
{
    gsc_exercise_view_stop(self);
    g_signal_handlers_disconnect_by_data(
        self->board ? (gpointer)self->stepper
                    : gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->editor)),
        self);
    self->entry = NULL;
}

static gboolean gsc_exercise_view_grab_focus(GtkWidget *widget)
{
    GscExerciseView *self = GSC_EXERCISE_VIEW(widget);
    return self->board ? gtk_widget_child_focus(GTK_WIDGET(self->board), GTK_DIR_TAB_FORWARD)
                       : gtk_widget_grab_focus(GTK_WIDGET(self->editor));
}

static void gsc_exercise_view_finalize(GObject *object)
{
    GscExerciseView *self = GSC_EXERCISE_VIEW(object);
    g_clear_object(&self->session);
    g_clear_pointer(&self->exercise, gsc_exercise_unref);
    g_clear_pointer(&self->marker, gsc_marker_unref);
    g_clear_pointer(&self->grade, gsc_grade_free);
    G_OBJECT_CLASS(gsc_exercise_view_parent_class)->finalize(object);
}

static void gsc_exercise_view_class_init(GscExerciseViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = gsc_exercise_view_finalize;
    widget_class->grab_focus = gsc_exercise_view_grab_focus;
    entry_changed = g_signal_new("entry-changed", GSC_TYPE_EXERCISE_VIEW, G_SIGNAL_RUN_LAST, 0,
                                 NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_install_action(widget_class, "exercise.hint", NULL, turn_hint);
    gtk_widget_class_install_action(widget_class, "exercise.earlier-hint", NULL, turn_hint);
    gtk_widget_class_install_action(widget_class, "exercise.model", NULL, toggle_model);
    gtk_widget_class_install_action(widget_class, "exercise.start-again", NULL, start_again);
    gtk_widget_class_install_action(widget_class, "exercise.save", NULL, save_answer);
    gtk_widget_class_install_action(widget_class, "exercise.step", NULL, step_through);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-exercise-view.ui");
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, sort);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, title);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, goal_bin);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, hint);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, badge);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, reason);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, details);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, verdict);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, hint_bar);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, step_button);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, model_button);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, bench);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, side);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, editor_scroller);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, model_scroller);
    gtk_widget_class_bind_template_child(widget_class, GscExerciseView, board_bin);
    gtk_widget_class_bind_template_callback(widget_class, on_model_toggled);
}

static void gsc_exercise_view_init(GscExerciseView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_widget_init_template(widget);
    gsc_widget_add_shortcut(widget, "<Control>h", gtk_named_action_new("exercise.hint"));
    gsc_widget_add_shortcut(widget, "<Control>m", gtk_named_action_new("exercise.model"));
    gsc_widget_add_shortcut(widget, "<Alt>Left", gtk_named_action_new("exercises.back"));
    gsc_widget_add_shortcut(widget, "<Alt>Right", gtk_named_action_new("exercises.next"));
}
