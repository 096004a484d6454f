/* Moves, undo, limits, the search and schedule files, without a window. */
#include "harness.h"

#include "app/widgets/step/gsc-stepper.h"
#include "base/gsc-error.h"
#include "draw/step/gsc-board.h"

#include <glib/gstdio.h>

static GscStepState *settle(GscStepper *stepper)
{
    WAIT_UNTIL(!gsc_stepper_is_busy(stepper));
    return gsc_stepper_get_step_state(stepper);
}

/* `knob` may be NULL. */
static GscStepper *start_sized(const char *name, const char *variant, GscSchedule schedule,
                               const char *knob, gint64 value)
{
    const GscLesson *lesson = gsc_lesson_find(name, NULL);
    g_autoptr(GscSettings) settings = gsc_settings_new(lesson);
    if (knob)
        gsc_settings_set(settings, knob, value);
    g_autoptr(GscTarget) target =
        gsc_target_new_for_variant(gsc_lesson_find_variant(lesson, variant, NULL), settings);
    GscStepper *stepper = gsc_stepper_new();
    gsc_stepper_start(stepper, target, schedule);
    settle(stepper);
    return stepper;
}

static GscStepper *start(const char *name, const char *variant)
{
    return start_sized(name, variant, GSC_SCHEDULE_DEFAULT, NULL, 0);
}

static GscStepState *pick(GscStepper *stepper, GscMoveKind kind, guint group, guint item)
{
    gsc_stepper_move(stepper, (GscMove){kind, group, item});
    return settle(stepper);
}

static GscStepState *seek(GscStepper *stepper, gint64 position)
{
    gsc_stepper_seek(stepper, position);
    return settle(stepper);
}

static double finish(GscStepper *stepper)
{
    seek(stepper, GSC_MAX_MOVES);
    return gsc_array_get(gsc_trace_get_output(gsc_stepper_get_finished_trace(stepper), 0), 0);
}

static void assert_told(const GscBoard *board, const char *pattern)
{
    g_autofree char *text = gsc_board_tell(board).text;
    if (!g_pattern_match_simple(pattern, text))
        g_error("“%s” does not match “%s”", text, pattern);
}

static void assert_news(GscStepState *moment, const char *pattern)
{
    assert_told(&(GscBoard){moment, moment->last_access}, pattern);
}

/* Item 1 reads the cell, item 0 adds its 1, and item 1 stores over that. */
static void lose_one_update(GscStepper *stepper)
{
    for (guint i = 0; i < 3; i++)
        gsc_stepper_move(stepper, (GscMove){GSC_MOVE_ITEM_STEP, 0, 1});
    pick(stepper, GSC_MOVE_ITEM_BARRIER, 0, 0);
    pick(stepper, GSC_MOVE_ITEM_STEP, 0, 1);
    pick(stepper, GSC_MOVE_ITEM_BARRIER, 0, 2);
}

static void test_by_hand(void)
{
    g_autoptr(GscStepper) stepper = start("shared-cell", "naive");
    lose_one_update(stepper);
    g_assert_cmpfloat(finish(stepper), ==, 12);
    assert_news(seek(stepper, 5), "Item 1 of group 0 stores 3 in cell[0]. It never saw the 1 from "
                                  "item 0 of group 0: that update is lost.");
    g_assert_null(gsc_stepper_get_finished_trace(stepper));

    /* Another move in its place drops what was undone. */
    g_assert_cmpuint(seek(stepper, 0)->n_events, ==, 0);
    g_assert_cmpuint(gsc_stepper_count_moves(stepper), ==, 10);
    for (guint item = 0; item < 4; item++)
        pick(stepper, GSC_MOVE_ITEM_BARRIER, 0, item);
    g_assert_cmpuint(gsc_stepper_count_moves(stepper), ==, 4);
    g_assert_cmpfloat(finish(stepper), ==, 13);
}

static void test_end_and_undo(void)
{
    g_autoptr(GscStepper) stepper = start("sum", "naive");
    g_assert_cmpfloat(finish(stepper), ==, 233);
    guint steps = (guint)settle(stepper)->snapshot->steps;
    g_assert_cmpuint(settle(stepper)->n_lost, ==, 4);
    g_assert_cmpuint(gsc_stepper_get_position(stepper), ==, steps);
    seek(stepper, steps + 1);
    g_assert_cmpuint(gsc_stepper_get_position(stepper), ==, steps);
    g_assert_cmpuint(seek(stepper, steps - 1)->snapshot->steps, ==, steps - 1);
}

static void test_obstacles(void)
{
    g_autoptr(GscStepper) stepper = start("sum", "naive");
    pick(stepper, GSC_MOVE_ADMIT, 5, 0);
    pick(stepper, GSC_MOVE_ITEM_BARRIER, 2, 0);
    pick(stepper, GSC_MOVE_ITEM_STEP, 2, 0);
    g_assert_nonnull(strstr(gsc_stepper_get_remark(stepper), "waits at a barrier"));
    pick(stepper, GSC_MOVE_GROUP_STEP, 0, 0);
    g_assert_nonnull(strstr(gsc_stepper_get_remark(stepper), "Every compute unit is taken"));
    g_assert_cmpuint(gsc_stepper_count_moves(stepper), ==, 2);
}

static void test_stuck(void)
{
    g_autoptr(GscStepper) stepper =
        start_sized("rows", "spin-wait", (GscSchedule){GSC_SCHEDULE_REVERSE, 2, 1}, NULL, 0);
    g_assert_false(gsc_step_state_is_over(seek(stepper, GSC_MAX_MOVES)));
    g_assert_nonnull(strstr(gsc_stepper_get_remark(stepper), "Start another group by hand"));
    assert_news(pick(stepper, GSC_MOVE_GROUP_BARRIER, 100, 0), "Stuck: * 126 queued groups *");
    g_assert_true(gsc_stepper_get_finished_trace(stepper)->unfinished);
}

static void test_too_big(void)
{
    g_autoptr(GscStepper) stepper = start_sized("sum", "naive", GSC_SCHEDULE_DEFAULT, "n", 2000000);
    g_assert_error(gsc_stepper_get_error(stepper), GSC_ERROR, GSC_ERROR_LIMIT);
    g_assert_nonnull(strstr(gsc_stepper_get_error(stepper)->message, "work-items in a launch"));
    g_assert_null(seek(stepper, 1));
}

static void test_long_run(void)
{
    g_autoptr(GscStepper) stepper = start_sized("sum", "tree", GSC_SCHEDULE_DEFAULT, "n", 50000);
    g_assert_cmpfloat_with_epsilon(finish(stepper), 50000.0 * 50001 / 2, 2000);
    guint end = gsc_stepper_get_position(stepper);
    g_assert_cmpuint(end, >, 200000);
    g_assert_cmpuint(settle(stepper)->snapshot->steps, ==, end);
    g_assert_cmpuint(seek(stepper, 150000)->snapshot->steps, ==, 150000);
    gint64 since = g_get_monotonic_time();
    for (guint back = 1; back <= 10; back++)
        g_assert_cmpuint(seek(stepper, 150000 - back)->snapshot->steps, ==, 150000 - back);
    g_test_message("an undo takes %.1f ms", (double)(g_get_monotonic_time() - since) / 1e4);
    g_autoptr(GArray) moves = gsc_stepper_copy_moves(stepper);
    g_assert_cmpuint(moves->len, ==, 1);
}

static void test_search(void)
{
    g_autoptr(GscStepper) racy =
        start_sized("sum", "naive", (GscSchedule){GSC_SCHEDULE_IN_ORDER, 2, 1}, NULL, 0);
    g_assert_cmpfloat(finish(racy), ==, 465);
    gsc_stepper_search(racy);
    g_assert_cmpuint(settle(racy)->n_events, ==, 0);
    g_assert_true(g_str_has_prefix(gsc_stepper_get_remark(racy), "Found"));
    g_assert_cmpfloat(finish(racy), ==, 233);

    g_autoptr(GscStepper) sound = start("shared-cell", "atomic");
    seek(sound, 3);
    gsc_stepper_search(sound);
    g_assert_cmpuint(settle(sound)->snapshot->steps, ==, 3);
    g_assert_true(g_str_has_prefix(gsc_stepper_get_remark(sound), "Schedules tried"));
}

static void test_trace_back(void)
{
    g_autoptr(GscStepper) stepper = start("sum", "tree");
    g_assert_cmpfloat(finish(stepper), ==, 465);
    GscBoard board = {0};
    gsc_board_set_step_state(&board, settle(stepper));
    gsc_board_choose_place(&board, gsc_step_state_locate(board.moment, board.moment->last_access));
    assert_told(&board, "* holds 465. * loads and stores made this value*");
    double inputs = 0;
    for (guint i = 0; i < board.lineage->len; i++) {
        const GscEvent *event = &board.moment->events[g_array_index(board.lineage, guint32, i)];
        inputs += event->launch == 0 && event->region == 0 ? event->after : 0;
    }
    g_assert_cmpfloat(inputs, ==, 465);
    gsc_board_choose_place(&board, (GscPlace){0, 0, 4});
    assert_told(&board, "*[4] holds 5. No item has stored there.");

    gsc_board_set_step_state(&board, seek(stepper, 1));
    const GscMemorySnapshot *local = gsc_step_state_get_group(board.moment, 0)->memory->pdata[0];
    gsc_board_choose_place(&board, (GscPlace){local->region, 0, 3});
    assert_told(&board, "*[3] has no value yet.*");
    gsc_board_clear(&board);
}

static char *save_sample(GscStepper *stepper, const char *name)
{
    char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
    g_mkdir_with_parents(g_get_user_data_dir(), 0700);
    lose_one_update(stepper);
    finish(stepper);
    g_assert_true(gsc_stepper_save(stepper, path, NULL));
    return path;
}

static void test_file(gconstpointer name)
{
    g_autoptr(GscStepper) saver = start_sized(
        "shared-cell", "naive", (GscSchedule){GSC_SCHEDULE_RANDOM, 3, G_MAXUINT64, 8}, NULL, 0);
    g_autofree char *path = save_sample(saver, name);
    g_autoptr(GscStepper) opener = start("shared-cell", "naive");
    g_assert_true(gsc_stepper_open(opener, path, NULL));
    g_assert_cmpuint(settle(opener)->n_events, ==, 0);
    g_assert_cmpuint(gsc_stepper_get_schedule(opener).seed, ==, G_MAXUINT64);
    g_assert_cmpuint(gsc_stepper_get_schedule(opener).sub_group_size, ==, 8);
    g_assert_cmpfloat(finish(opener), ==, 12);
    g_autoptr(GArray) saved = gsc_stepper_copy_moves(saver);
    g_autoptr(GArray) opened = gsc_stepper_copy_moves(opener);
    g_assert_cmpmem(saved->data, saved->len * sizeof(GscMove), opened->data,
                    opened->len * sizeof(GscMove));
    g_remove(path);
}

static void test_file_for_other_sizes(void)
{
    g_autoptr(GscStepper) saver = start("shared-cell", "naive");
    g_autofree char *path = save_sample(saver, "schedule.json");
    g_autoptr(GError) error = NULL;
    g_autoptr(GscStepper) bigger =
        start_sized("shared-cell", "naive", GSC_SCHEDULE_DEFAULT, "n", 8);
    g_assert_false(gsc_stepper_open(bigger, path, &error));
    g_assert_nonnull(strstr(error->message, "another source or other sizes"));
    g_remove(path);
}

static void test_damaged_files(void)
{
    static const char *const cases[][3] = {
        {"{\n", "[\n", "not valid JSON"},
        {"groupscope-schedule", "groupscope-experiment", "not a Groupscope schedule file"},
        {"\"version\": 1", "\"version\": 2", "newer Groupscope"},
        {"\"version\": 1", "\"version\": null", "“version” must be a whole number"},
        {"\"units\": 2", "\"units\": 0", "“units” must be a whole number from 1"},
        {"\"seed\": 1", "\"seed\": 1.5", "“seed” must be a whole number"},
        {"lockstep", "", "“schedule” is missing"},
        {"lockstep", "lockstop", "“lockstop” is"},
        {"\"moves\": [", "\"moves\": [7,", "moves[0]: “move” is missing"},
        {"item-step", "item-hop", "“item-hop” is"},
        {"\"item\": 1", "\"item\": 4", "“item” must be a whole number from 0 to 3"},
        {"\"group\": 0", "\"group\": -1", "“group” must be"},
        {"\"times\": 3", "\"time\": 3", "“time” is"},
        {"\"times\": 3", "\"times\": 2147483647", "more moves than the limit"},
    };
    g_autoptr(GscStepper) stepper = start("shared-cell", "naive");
    g_autofree char *path = save_sample(stepper, "schedule.json");
    g_autofree char *clean = NULL;
    g_assert_true(g_file_get_contents(path, &clean, NULL, NULL));
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(clean);
        g_autoptr(GError) error = NULL;
        g_assert_cmpuint(g_string_replace(text, cases[i][0], cases[i][1], 1), ==, 1);
        g_assert_true(g_file_set_contents(path, text->str, -1, NULL));
        g_assert_false(gsc_stepper_open(stepper, path, &error));
        if (!strstr(error->message, cases[i][2]) || !strstr(error->message, "schedule.json"))
            g_error("“%s” lacks “%s”", error->message, cases[i][2]);
        g_assert_nonnull(gsc_stepper_get_finished_trace(stepper));
    }
    g_remove(path);
}

static void test_freed_while_busy(void)
{
    GscStepper *stepper = start("sum", "naive");
    gsc_stepper_seek(stepper, 10);
    g_assert_finalize_object(stepper);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/stepper/freed-while-busy", test_freed_while_busy);
    g_test_add_func("/stepper/by-hand", test_by_hand);
    g_test_add_func("/stepper/end-and-undo", test_end_and_undo);
    g_test_add_func("/stepper/obstacles", test_obstacles);
    g_test_add_func("/stepper/stuck", test_stuck);
    g_test_add_func("/stepper/too-big", test_too_big);
    g_test_add_func("/stepper/long-run", test_long_run);
    g_test_add_func("/stepper/search", test_search);
    g_test_add_func("/stepper/trace-back", test_trace_back);
    g_test_add_data_func("/script/json", "schedule.json", test_file);
    g_test_add_data_func("/script/text", "mine.schedule", test_file);
    g_test_add_func("/script/other-sizes", test_file_for_other_sizes);
    g_test_add_func("/script/damaged", test_damaged_files);
    return harness_run();
}
