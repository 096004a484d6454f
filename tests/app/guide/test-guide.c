#include "harness.h"

#include "app/compare/gsc-compare-page.h"
#include "app/guide/gsc-guide.h"
#include "app/guide/gsc-step-dialog.h"
#include "app/widgets/gsc-histogram-view.h"
#include "lessons/gsc-lesson-write.h"

static GscPanePair *get_pair(GscWindow *window)
{
    return gsc_compare_page_get_pair(GSC_COMPARE_PAGE(gsc_window_get_page(window, "compare")));
}

static GscPane *get_pane(GscWindow *window, guint side)
{
    return gsc_pane_pair_get_pane(get_pair(window), side);
}

static const GscGuidedStep *get_step(GscWindow *window)
{
    return gsc_guide_get_step(GSC_GUIDE(gsc_window_get_guide(window)));
}

static const GscLesson *get_lesson(const char *name)
{
    return gsc_lesson_find(name, NULL);
}

static const GscRunState *wait_for_pane(GscWindow *window, guint side)
{
    GscPane *pane = get_pane(window, side);
    WAIT_UNTIL(gsc_pane_get_run(pane) && gsc_run_get_state(gsc_pane_get_run(pane))->check_done);
    harness_settle(GTK_WIDGET(window));
    return gsc_run_get_state(gsc_pane_get_run(pane));
}

static void advance(GscWindow *window, int direction)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.advance", "i", direction);
}

static void go_to(GscWindow *window, const char *lesson, guint step)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.guide", "s", lesson);
    for (guint i = 0; i < step; i++)
        advance(window, 1);
    harness_settle(GTK_WIDGET(window));
}

static GscWindow *open_on_simulator(GscScheduleKind kind)
{
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, kind);
    return window;
}

static void check_pane(GscWindow *window, guint side, const GscVariant *variant)
{
    const GscRunState *state = wait_for_pane(window, side);
    const GscGuidedStep *step = get_step(window);
    g_assert_true(gsc_target_get_variant(gsc_pane_get_target(get_pane(window, side))) == variant);
    if (state->error) {
        g_assert_nonnull(harness_find_label(window, "needs 9216 items"));
        return;
    }
    if (variant->sound)
        g_assert_cmpint(state->headline.verdict.answer, ==, GSC_ANSWER_RIGHT);
    if (step->staging->schedule.units > 0)
        g_assert_true(gsc_schedules_equal(state->trace->schedule, step->staging->schedule));
    if (gsc_guided_step_conceals(step))
        g_assert_null(harness_find_label(get_pane(window, side), "expected"));
}

static void check_step(GscWindow *window, const GscGuidedStep *step)
{
    g_assert_true(get_step(window) == step);
    check_pane(window, 0, step->staging->left);
    g_assert_cmpint(gsc_pane_pair_get_alone(get_pair(window)), ==, !step->staging->right);
    if (step->staging->right)
        check_pane(window, 1, step->staging->right);
    g_assert_nonnull(harness_find_label(window, step->text));
    g_assert_cmpint(harness_find_label(window, "Your prediction") != NULL, ==,
                    step->cue == GSC_CUE_ASK);
    g_assert_cmpint(harness_find_label(window, "Came out: ") != NULL, ==,
                    step->cue == GSC_CUE_REVEAL);
    g_assert_null(harness_find_label(window, "Came out: …"));
    g_assert_cmpint(harness_find(window, GSC_TYPE_HISTOGRAM_VIEW) != NULL, ==,
                    step->cue == GSC_CUE_REPEAT);
    g_assert_cmpint(harness_find_label(window, "Cost: ") != NULL, ==, step->cue == GSC_CUE_TIME);
}

static void test_every_step(void)
{
    GscWindow *window = open_on_simulator(GSC_SCHEDULE_IN_ORDER);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.present", NULL);
    go_to(window, gsc_lesson_list()[0]->name, 0);
    for (const GscLesson *const *lesson = gsc_lesson_list(); *lesson; lesson++) {
        for (guint i = 0; i < (*lesson)->n_steps; i++) {
            g_test_message("%s, step %u", (*lesson)->name, i + 1);
            check_step(window, &(*lesson)->steps[i]);
            advance(window, 1);
        }
    }
    g_assert_true(gtk_widget_get_mapped(gsc_window_get_page(window, "exercises")));
    harness_close_window(window);
}

static void test_typed_prediction(void)
{
    GscWindow *window = open_on_simulator(GSC_SCHEDULE_LOCKSTEP);
    const GscGuidedStep *steps = get_lesson("shared-cell")->steps;
    harness_press(window, "ctrl+1 ctrl+g Page_Down");
    WAIT_UNTIL(get_step(window) == &steps[1]);
    const GscRunState *predicted = wait_for_pane(window, 0);
    g_assert_null(harness_find_label(window, "expected 13"));

    harness_press(window, "1 3 Page_Down");
    WAIT_UNTIL(harness_find_label(window, "✕ Predicted: 13"));
    g_assert_nonnull(harness_find_label(window, "Came out: 5"));
    g_assert_true(wait_for_pane(window, 0) == predicted);

    harness_press(window, "Page_Up x Page_Down");
    WAIT_UNTIL(harness_find_label(window, "“x”"));
    g_assert_true(get_step(window) == &steps[1]);
    harness_press(window, "1 3 space 5 Return");
    WAIT_UNTIL(harness_find_label(window, "✓ Predicted: 13 5"));

    /* With other sizes it is no longer the run that was asked about. */
    g_autoptr(GscSettings) other = gsc_settings_new(gsc_lesson_find("shared-cell", NULL));
    gsc_settings_set(other, "n", 7);
    gsc_pane_pair_show(get_pair(window), other, gsc_settings_get_lesson(other)->variants, NULL);
    wait_for_pane(window, 0);
    g_assert_nonnull(harness_find_label(window, "Came out: …"));

    go_to(window, "sum", 2);
    g_assert_null(harness_find_label(window, "Predicted"));
    harness_close_window(window);
}

static void test_chosen_prediction(void)
{
    static const struct {
        const char *lesson, *in_order, *reverse;
    } polls[] = {
        {"neighbour", "Came out: 4, 2, 2", "Came out: 2, 2, 2"},
        {"lu", "Came out: No cell", "Came out: Half or more"},
        {"rows", "Came out: Exactly", "Came out: In some other"},
    };
    GscWindow *window = harness_open_window();
    for (gsize i = 0; i < G_N_ELEMENTS(polls); i++) {
        harness_use_simulator(window, GSC_SCHEDULE_IN_ORDER);
        go_to(window, polls[i].lesson, 1);
        harness_press(window, "b a Page_Down");
        WAIT_UNTIL(harness_find_label(window, polls[i].in_order));
        g_assert_nonnull(harness_find_label(window, "✓ Predicted"));
        harness_use_simulator(window, GSC_SCHEDULE_REVERSE);
        WAIT_UNTIL(harness_find_label(window, polls[i].reverse));
        g_assert_nonnull(harness_find_label(window, "✕ Predicted"));
    }
    harness_close_window(window);
}

static void test_cost_on_device(void)
{
    GscWindow *window = harness_open_window();
    go_to(window, "rows", 8);
    g_autofree char *engine = g_strconcat("s on ", wait_for_pane(window, 0)->trace->engine, NULL);
    WAIT_UNTIL(harness_find_label(window, engine));
    g_assert_nonnull(harness_find_label(window, "Cost: 200 launches, "));
    g_assert_nonnull(harness_find(gsc_window_get_guide(window), GTK_TYPE_PROGRESS_BAR));

    harness_use_simulator(window, GSC_SCHEDULE_IN_ORDER);
    WAIT_UNTIL(harness_find_label(window, "Cost: 200 launches; only a device is timed"));
    g_assert_null(harness_find(gsc_window_get_guide(window), GTK_TYPE_PROGRESS_BAR));
    harness_close_window(window);
}

static void test_step_keeps_its_schedule(void)
{
    GscWindow *window = open_on_simulator(GSC_SCHEDULE_IN_ORDER);
    go_to(window, "shared-cell", 3);
    harness_use_simulator(window, GSC_SCHEDULE_REVERSE);
    g_assert_cmpstr(wait_for_pane(window, 0)->headline.figure, ==, "5");
    gsc_session_show_page(gsc_window_get_session(window), "basics");
    harness_use_simulator(window, GSC_SCHEDULE_IN_ORDER);
    gsc_session_show_page(gsc_window_get_session(window), "compare");
    g_assert_cmpstr(wait_for_pane(window, 0)->headline.figure, ==, "5");
    harness_close_window(window);
}

static void test_moving_about(void)
{
    GscWindow *window = open_on_simulator(GSC_SCHEDULE_LOCKSTEP);
    harness_click(harness_find_label(window, "Guided Lesson"), 4, 4);
    WAIT_UNTIL(get_step(window) == get_lesson("sum")->steps);
    advance(window, -1);
    const GscLesson *before = get_lesson("neighbour");
    g_assert_true(get_step(window) == &before->steps[before->n_steps - 1]);
    harness_press(window, "ctrl+1");
    WAIT_UNTIL(get_step(window) == get_lesson("shared-cell")->steps);

    harness_click(harness_find_label(window, "Explore Freely"), 4, 4);
    WAIT_UNTIL(harness_find_label(window, "expected 13"));
    g_assert_null(get_step(window));
    g_assert_nonnull(harness_find_label(window, "An update is a load and then a store."));

    go_to(window, "sum", 0);
    gsc_window_open(window, "lu/multi-launch", "/");
    g_assert_null(get_step(window));
    harness_close_window(window);
}

static void append_to_lesson(const char *folder, const char *more)
{
    g_autofree char *path = g_build_filename(folder, GSC_LESSON_FILE, NULL);
    g_autofree char *before = NULL;
    g_assert_true(g_file_get_contents(path, &before, NULL, NULL));
    g_autofree char *after = g_strconcat(before, more, NULL);
    g_assert_true(g_file_set_contents(path, after, -1, NULL));
}

static void test_teachers_lesson(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "week 3", NULL);
    g_assert_true(gsc_lesson_write_example(folder, NULL));
    append_to_lesson(folder, "[Step again]\nText=<b>Again</b>\nShow=naive\nCue=repeat\n");
    GscWindow *window = harness_open_window();
    gsc_window_open(window, folder, "/");
    go_to(window, folder, 4);
    /* The session's engine is a device, but nobody has pressed Run. */
    g_assert_cmpint(gsc_session_get_engine(gsc_window_get_session(window))->engine, >=, 0);
    g_assert_true(wait_for_pane(window, 0)->trace->simulated);
    g_assert_nonnull(harness_find_label(window, "<b>Again</b>"));

    append_to_lesson(folder, "Lines=99\n");
    WAIT_UNTIL(harness_find_label(window, "“Lines” must be"));
    g_autofree char *path = g_build_filename(folder, GSC_LESSON_FILE, NULL);
    g_assert_cmpint(remove(path), ==, 0);
    g_autofree char *other = g_build_filename(g_get_user_data_dir(), "fresh", NULL);
    g_autofree char *fresh = g_build_filename(other, GSC_LESSON_FILE, NULL);
    g_assert_true(gsc_lesson_write_example(other, NULL));
    append_to_lesson(other, "[Step again]\nText=Mended\nShow=naive\n");
    g_assert_cmpint(rename(fresh, path), ==, 0);
    WAIT_UNTIL(harness_find_label(window, "Mended"));

    wait_for_pane(window, 0);
    gsc_guide_add_step(GSC_GUIDE(gsc_window_get_guide(window)));
    GListModel *windows = gtk_window_get_toplevels();
    GtkWidget *dialog = g_list_model_get_item(windows, g_list_model_get_n_items(windows) - 1);
    GObject *caption = gtk_widget_get_template_child(dialog, GSC_TYPE_STEP_DIALOG, "caption");
    gtk_editable_set_text(GTK_EDITABLE(caption), "One more");
    g_signal_emit_by_name(gtk_widget_get_template_child(dialog, GSC_TYPE_STEP_DIALOG, "add"),
                          "clicked");
    g_object_unref(dialog);
    const GscLesson *lesson = get_lesson(folder);
    g_assert_cmpuint(lesson->n_steps, ==, 6);
    g_assert_cmpstr(lesson->steps[5].text, ==, "One more");
    harness_close_window(window);
}

static void test_presenting_shows_source(void)
{
    GscWindow *window = open_on_simulator(GSC_SCHEDULE_LOCKSTEP);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.present", NULL);
    g_assert_true(gsc_pane_pair_get_alone(get_pair(window)));
    gtk_widget_activate_action(GTK_WIDGET(window), "win.lesson", "s", "lu");
    g_assert_true(gsc_pane_pair_get_alone(get_pair(window)));
    gtk_widget_activate_action(GTK_WIDGET(window), "win.present", NULL);
    g_assert_false(gsc_pane_pair_get_alone(get_pair(window)));

    harness_press(window, "F5 ctrl+0 ctrl+2");
    WAIT_UNTIL(get_step(window) == get_lesson("accumulate")->steps);
    harness_close_window(window);
}

static void test_shortcuts_window(void)
{
    GscWindow *window = open_on_simulator(GSC_SCHEDULE_LOCKSTEP);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.show-help-overlay", NULL);
    GListModel *windows = gtk_window_get_toplevels();
    g_autoptr(GtkWidget) overlay =
        g_list_model_get_item(windows, g_list_model_get_n_items(windows) - 1);
    g_assert_true(GTK_IS_SHORTCUTS_WINDOW(overlay));
    WAIT_UNTIL(harness_find_label(overlay, "Start or leave the guided lesson"));
    GtkRequisition size;
    gtk_widget_get_preferred_size(overlay, &size, NULL);
    g_assert_cmpint(size.width, <=, 1366);
    g_assert_cmpint(size.height, <=, 700);
    gtk_window_destroy(GTK_WINDOW(overlay));
    g_clear_object(&overlay);
    harness_close_window(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/guide/every-step", test_every_step);
    g_test_add_func("/guide/typed-prediction", test_typed_prediction);
    g_test_add_func("/guide/chosen-prediction", test_chosen_prediction);
    g_test_add_func("/guide/cost-on-device", test_cost_on_device);
    g_test_add_func("/guide/step-keeps-its-schedule", test_step_keeps_its_schedule);
    g_test_add_func("/guide/moving-about", test_moving_about);
    g_test_add_func("/guide/teachers-lesson", test_teachers_lesson);
    g_test_add_func("/guide/presenting-shows-source", test_presenting_shows_source);
    g_test_add_func("/guide/shortcuts-window", test_shortcuts_window);
    return harness_run();
}
