#include "harness.h"

#include "app/compare/gsc-compare-page.h"
#include "app/shell/gsc-application.h"
#include "engine/gsc-engine.h"

#include <gdk/x11/gdkx.h>
#include <locale.h>
#include <signal.h>
#include <sys/prctl.h>

#define DEADLINE_SECONDS 240

static GSubprocess *server;
static GscApplication *application;
static char *home;

/* The libraries have no frame pointers, and tests/leaks.supp needs to see their callers. */
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "fast_unwind_on_malloc=0:malloc_context_size=10";
}

static void die_with_parent(gpointer data)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void start_server(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_set_child_setup(launcher, die_with_parent, NULL, NULL);
    server = g_subprocess_launcher_spawn(launcher, &error, "Xvfb", "-displayfd", "1", "-screen",
                                         "0", "1366x768x24", "-nolisten", "tcp", "-noreset", NULL);
    g_assert_no_error(error);
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    g_autofree char *number = g_data_input_stream_read_line(lines, NULL, NULL, &error);
    g_assert_nonnull(number);
    g_autofree char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, TRUE);
}

void harness_init(int *argc, char ***argv)
{
    static const char *const settings[][2] = {
        {"GDK_BACKEND", "x11"},
        {"GSK_RENDERER", "cairo"},
        {"GDK_DEBUG", "gl-disable"},
        {"GTK_A11Y", "none"},
        {"GIO_USE_VFS", "local"},
        {"GSETTINGS_BACKEND", "memory"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"ADW_DISABLE_PORTAL", "1"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
    home = g_dir_make_tmp("groupscope-test-XXXXXX", NULL);
    g_setenv("XDG_DATA_HOME", home, TRUE);
    g_setenv("XDG_STATE_HOME", home, TRUE);
    g_setenv("XDG_CONFIG_HOME", home, TRUE);
    start_server();
    g_test_init(argc, argv, NULL);
    setlocale(LC_ALL, "C.UTF-8");
    gtk_disable_setlocale();
    application = gsc_application_new(G_APPLICATION_NON_UNIQUE);
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
}

int harness_run(void)
{
    int status = g_test_run();
    gsc_engine_shutdown();
    g_autoptr(GSubprocess) remover =
        g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, "rm", "-rf", home, NULL);
    g_subprocess_wait(remover, NULL, NULL);
    return status;
}

gboolean harness_iterate(gint64 since, const char *what)
{
    if (g_get_monotonic_time() - since > (gint64)DEADLINE_SECONDS * G_USEC_PER_SEC)
        g_error("Gave up waiting at %s", what);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(2000);
    return TRUE;
}

static gboolean count_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    return --*(int *)data > 0;
}

void harness_settle(GtkWidget *widget)
{
    int frames = 3;
    gtk_widget_add_tick_callback(GTK_WIDGET(gtk_widget_get_root(widget)), count_frame, &frames,
                                 NULL);
    WAIT_UNTIL(frames == 0);
}

GscWindow *harness_open_window(void)
{
    GscWindow *window =
        gsc_window_new(GTK_APPLICATION(application), gsc_application_get_settings(application));
    gtk_window_present(GTK_WINDOW(window));
    WAIT_UNTIL(gtk_widget_get_mapped(GTK_WIDGET(window)) &&
               gsc_session_get_engines(gsc_window_get_session(window)));
    harness_settle(GTK_WIDGET(window));
    return window;
}

void harness_close_window(GscWindow *window)
{
    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    gtk_window_destroy(GTK_WINDOW(window));
    WAIT_UNTIL(window == NULL);
}

void harness_use_simulator(GscWindow *window, GscScheduleKind kind)
{
    GscSession *session = gsc_window_get_session(window);
    GPtrArray *engines = gsc_session_get_engines(session);
    gsc_session_choose(session, g_ptr_array_index(engines, engines->len - 1),
                       (GscSchedule){kind, 2, 1});
}

static GtkWidget *find(GtkWidget *widget, GType type, const char *text)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type) &&
        (!text || strstr(gtk_label_get_text(GTK_LABEL(widget)), text)))
        return widget;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find(child, type, text);
    return found;
}

GtkWidget *harness_find(gpointer root, GType type)
{
    return find(root, type, NULL);
}

GtkWidget *harness_find_label(gpointer root, const char *text)
{
    return find(root, GTK_TYPE_LABEL, text);
}

GscPane *harness_get_pane(GscWindow *window, guint side)
{
    return gsc_compare_page_get_pane(GSC_COMPARE_PAGE(gsc_window_get_page(window, "compare")),
                                     side);
}

const GscRunState *harness_wait_for_pane(GscWindow *window, guint side)
{
    GscPane *pane = harness_get_pane(window, side);
    do {
        WAIT_UNTIL(gsc_pane_get_run(pane) && gsc_run_get_state(gsc_pane_get_run(pane))->check_done);
        harness_settle(GTK_WIDGET(window));
    } while (!gsc_pane_get_run(pane));
    return gsc_run_get_state(gsc_pane_get_run(pane));
}

static void on_exited(GObject *process, GAsyncResult *result, gpointer done)
{
    g_assert_true(g_subprocess_wait_check_finish(G_SUBPROCESS(process), result, NULL));
    *(gboolean *)done = TRUE;
}

static void run_xdotool(GtkWidget *widget, const char *command)
{
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    g_autoptr(GSubprocess) process =
        g_subprocess_newv((const char *const *)words, G_SUBPROCESS_FLAGS_NONE, NULL);
    g_autoptr(GtkWidget) root = g_object_ref(GTK_WIDGET(gtk_widget_get_root(widget)));
    gboolean done = FALSE;
    g_subprocess_wait_check_async(process, NULL, on_exited, &done);
    WAIT_UNTIL(done);
    if (gtk_widget_get_mapped(root))
        harness_settle(root);
}

static unsigned long get_window_id(GtkWidget *widget)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget)));
}

void harness_press(GscWindow *window, const char *keys)
{
    g_autofree char *command = g_strdup_printf("xdotool windowfocus --sync %lu key --delay 40 %s",
                                               get_window_id(GTK_WIDGET(window)), keys);
    run_xdotool(GTK_WIDGET(window), command);
}

void harness_click(GtkWidget *widget, double x, double y)
{
    GtkNative *native = gtk_widget_get_native(widget);
    double left = 0, top = 0;
    /* A tooltip is a window of its own, and would take the click. */
    run_xdotool(widget, "xdotool mousemove 0 0");
    gtk_native_get_surface_transform(native, &left, &top);
    gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x, y, &x, &y);
    g_autofree char *command =
        g_strdup_printf("xdotool mousemove --window %lu %d %d click 1", get_window_id(widget),
                        (int)(x + left), (int)(y + top));
    run_xdotool(widget, command);
}
