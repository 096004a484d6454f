/* The Step view in the real window, by keys and clicks. */
#include "harness.h"

#include "app/step/gsc-step-page.h"
#include "app/widgets/step/gsc-board-view.h"
#include "app/widgets/step/gsc-step-view.h"

#include <glib/gstdio.h>

typedef struct {
    GscWindow *window;
    GscSession *session;
    GscStepper *stepper;
    GscBoardView *board;
} Fixture;

static void choose(Fixture *self, const char *name, const char *variant)
{
    const GscLesson *lesson = gsc_lesson_find(name, NULL);
    g_autoptr(GscSettings) settings = gsc_settings_new(lesson);
    g_autoptr(GscTarget) target =
        gsc_target_new_for_variant(gsc_lesson_find_variant(lesson, variant, NULL), settings);
    gsc_session_set_target(self->session, target);
}

static void settle(Fixture *self)
{
    WAIT_UNTIL(!gsc_stepper_is_busy(self->stepper));
    harness_settle(GTK_WIDGET(self->window));
}

static void wait_for_position(Fixture *self, guint position)
{
    WAIT_UNTIL(gsc_stepper_get_position(self->stepper) == position);
    settle(self);
}

static void set_up(Fixture *self, gconstpointer data)
{
    self->window = harness_open_window();
    self->session = gsc_window_get_session(self->window);
    harness_use_simulator(self->window, GSC_SCHEDULE_LOCKSTEP);
    choose(self, "shared-cell", "naive");
    gsc_session_show_page(self->session, "step");
    WAIT_UNTIL(harness_find(self->window, GSC_TYPE_BOARD_VIEW));
    self->board = GSC_BOARD_VIEW(harness_find(self->window, GSC_TYPE_BOARD_VIEW));
    self->stepper =
        gsc_step_view_get_stepper(GSC_STEP_VIEW(harness_find(self->window, GSC_TYPE_STEP_VIEW)));
    settle(self);
}

static void tear_down(Fixture *self, gconstpointer data)
{
    harness_close_window(self->window);
}

static void click(Fixture *self, GscSpot wanted)
{
    GtkWidget *board = GTK_WIDGET(self->board);
    for (int y = 0; y < gtk_widget_get_height(board); y += 4) {
        for (int x = 0; x < gtk_widget_get_width(board); x += 4) {
            const GscSpot *spot = gsc_board_view_find_spot(self->board, x, y);
            if (spot && spot->kind == wanted.kind && spot->place.region == wanted.place.region &&
                memcmp(&spot->pick, &wanted.pick, sizeof wanted.pick) == 0) {
                harness_click(board, x + 6, y + 6);
                return;
            }
        }
    }
    g_assert_not_reached();
}

static void test_keys(Fixture *self, gconstpointer data)
{
    g_assert_nonnull(harness_find_label(self->window, "Simulator · lockstep · 2 units"));
    harness_press(self->window, "s s Return");
    wait_for_position(self, 3);
    g_assert_nonnull(harness_find_label(self->window, "reads 0 from cell[0]"));
    harness_press(self->window, "Down b");
    wait_for_position(self, 4);
    harness_press(self->window, "Up s");
    wait_for_position(self, 5);
    g_assert_nonnull(harness_find_label(self->window, "It never saw the 3 from item 1"));
    harness_press(self->window, "Page_Up");
    wait_for_position(self, 4);
    g_assert_null(harness_find_label(self->window, "update lost"));
    harness_press(self->window, "Page_Down shift+b");
    wait_for_position(self, 6);
    g_assert_nonnull(harness_find_label(self->window, "expected 13 · 3 lost"));
    harness_press(self->window, "Home");
    wait_for_position(self, 0);
    harness_press(self->window, "ctrl+space");
    WAIT_UNTIL(gsc_stepper_get_position(self->stepper) >= 2);
}

static void test_clicks(Fixture *self, gconstpointer data)
{
    click(self, (GscSpot){.kind = GSC_SPOT_MOVE, .pick = {GSC_MOVE_ITEM_BARRIER, 0, 2}});
    wait_for_position(self, 1);
    const GscStepState *moment = gsc_stepper_get_step_state(self->stepper);
    g_assert_cmpint(gsc_step_state_get_item(moment, 0, 2)->state, ==, GSC_ITEM_DONE);
    click(self, (GscSpot){.kind = GSC_SPOT_VALUE,
                          .place = gsc_step_state_locate(moment, moment->last_access)});
    WAIT_UNTIL(harness_find_label(self->window, "4 loads and stores made this value"));
    harness_press(self->window, "Escape");
    WAIT_UNTIL(harness_find_label(self->window, "What has happened"));
}

static void test_follows_in_sight(Fixture *self, gconstpointer data)
{
    gsc_stepper_seek(self->stepper, 2);
    gsc_session_show_page(self->session, "compare");
    gsc_session_show_page(self->session, "step");
    settle(self);
    g_assert_cmpuint(gsc_stepper_get_position(self->stepper), ==, 2);

    gsc_session_show_page(self->session, "compare");
    choose(self, "sum", "tree");
    g_assert_true(gsc_stepper_get_target(self->stepper) != gsc_session_get_target(self->session));
    gsc_session_show_page(self->session, "step");
    settle(self);
    g_assert_cmpuint(gsc_stepper_get_step_state(self->stepper)->n_groups, ==, 8);
}

static void test_arrows_after_another_lesson(Fixture *self, gconstpointer data)
{
    harness_press(self->window, "alt+1 ctrl+4 alt+2");
    settle(self);
    harness_press(self->window, "Right Down");
    WAIT_UNTIL(harness_find_label(self->window, "Item 1 of group 1"));
    harness_press(self->window, "ctrl+2");
    settle(self);
    harness_press(self->window, "Down");
    WAIT_UNTIL(harness_find_label(self->window, "Item 1 of group 0"));
}

static void test_broken_kernel(Fixture *self, gconstpointer data)
{
    g_autoptr(GscExperiment) experiment = gsc_experiment_new("<b>&", "kernel void k() { oops; }");
    gsc_experiment_add_launch(experiment, "k", 1, 1);
    g_autoptr(GscTarget) target = gsc_target_new_for_experiment(experiment, NULL);
    gsc_session_set_target(self->session, target);
    WAIT_UNTIL(harness_find_label(self->window, "undeclared identifier 'oops'"));
    harness_press(self->window, "s Page_Down ctrl+f");
    settle(self);
    g_assert_cmpuint(gsc_stepper_count_moves(self->stepper), ==, 0);
}

static void test_export(Fixture *self, gconstpointer data)
{
    static const char *const kinds[][2] = {
        {"step.png", "\x89PNG"}, {"step.svg", "<?xml"}, {"step.pdf", "%PDF"}};
    GscPage *page = GSC_PAGE(harness_find(self->window, GSC_TYPE_STEP_PAGE));
    choose(self, "lu", "naive");
    settle(self);
    gsc_stepper_seek(self->stepper, 100);
    settle(self);
    g_mkdir_with_parents(g_get_user_data_dir(), 0700);
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *path = g_build_filename(g_get_user_data_dir(), kinds[i][0], NULL);
        g_autofree char *bytes = NULL;
        gsize size = 0;
        g_assert_true(GSC_PAGE_GET_IFACE(page)->export(page, path, NULL));
        g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        g_assert_true(g_str_has_prefix(bytes, kinds[i][1]) && size > 10000);
        g_remove(path);
    }
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add("/step-page/keys", Fixture, NULL, set_up, test_keys, tear_down);
    g_test_add("/step-page/clicks", Fixture, NULL, set_up, test_clicks, tear_down);
    g_test_add("/step-page/follows", Fixture, NULL, set_up, test_follows_in_sight, tear_down);
    g_test_add("/step-page/arrows", Fixture, NULL, set_up, test_arrows_after_another_lesson,
               tear_down);
    g_test_add("/step-page/broken-kernel", Fixture, NULL, set_up, test_broken_kernel, tear_down);
    g_test_add("/step-page/export", Fixture, NULL, set_up, test_export, tear_down);
    return harness_run();
}
