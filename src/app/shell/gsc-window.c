#include "app/shell/gsc-window.h"

#include "app/code/gsc-workspace.h"
#include "app/compare/gsc-compare-page.h"
#include "app/exercises/gsc-exercise-page.h"
#include "app/guide/gsc-basics-page.h"
#include "app/guide/gsc-guide.h"
#include "app/shell/gsc-engine-button.h"
#include "app/shell/gsc-scale-bin.h"
#include "app/shell/gsc-toast.h"
#include "app/shell/gsc-topic-list.h"
#include "app/speed/gsc-speed-page.h"
#include "app/step/gsc-step-page.h"
#include "app/watch/gsc-watch-page.h"
#include "app/widgets/gsc-widgets.h"
#include "model/gsc-capture.h"

#include <glib/gi18n.h>

#define FIRST_LESSON "sum"
#define SCALE_STEP 0.125
#define LEAST_SCALE 0.75
#define MOST_SCALE 3.0
/* A presentation is laid out at least this large, in type of GSC_PRESENTED_TEXT, and scaled to the
 * screen. On one that is 768 pixels high, that makes the type 20 pixels. */
#define PRESENTED_WIDTH 716.0
#define PRESENTED_HEIGHT 537.0

struct _GscWindow {
    AdwApplicationWindow parent_instance;

    /* Template */
    GtkWidget *header, *sidebar, *widen;
    GscEngineButton *engine_button;
    GscToast *toast;
    GtkScrolledWindow *scroller;
    GscScaleBin *scale_bin;
    GscTopicList *topics;
    AdwBin *kernels;
    GtkStack *stack;

    /* Borrowed */
    GscComparePage *compare;
    GscPanePair *pair;
    GscGuide *guide;

    /* Owned */
    GscSession *session;
    GscWorkspace *workspace;
    GSettings *settings;

    double presented_scale; /* the user's, on top of the screen's; it lasts one presentation */
    gboolean lesson_faulty; /* at its last reload */
};

G_DEFINE_FINAL_TYPE(GscWindow, gsc_window, ADW_TYPE_APPLICATION_WINDOW)

GscSession *gsc_window_get_session(GscWindow *self)
{
    return self->session;
}

static GtkWidget *make_page(GscWindow *self, const char *name)
{
    static const struct {
        const char *name;
        GtkWidget *(*make)(GscSession *session);
    } makers[] = {
        {"compare", gsc_compare_page_new}, {"step", gsc_step_page_new},
        {"speed", gsc_speed_page_new},     {"exercises", gsc_exercise_page_new},
        {"basics", gsc_basics_page_new},   {"watch", gsc_watch_page_new},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(makers); i++) {
        if (g_str_equal(name, makers[i].name))
            return makers[i].make(self->session);
    }
    return gsc_workspace_new_page(self->workspace);
}

/* Pages are made on first use, to keep the start quick. */
GtkWidget *gsc_window_get_page(GscWindow *self, const char *name)
{
    AdwBin *bin = ADW_BIN(gtk_stack_get_child_by_name(self->stack, name));
    if (!adw_bin_get_child(bin))
        adw_bin_set_child(bin, make_page(self, name));
    return adw_bin_get_child(bin);
}

GtkWidget *gsc_window_get_guide(GscWindow *self)
{
    return GTK_WIDGET(self->guide);
}

static gboolean is_on_page(GscWindow *self, const char *name)
{
    return g_str_equal(gtk_stack_get_visible_child_name(self->stack), name);
}

static gboolean is_guided(GscWindow *self)
{
    return gtk_widget_get_visible(GTK_WIDGET(self->guide));
}

static gboolean shows_guide(GscWindow *self)
{
    return is_on_page(self, "compare") && is_guided(self);
}

static GscPage *get_current_page(GscWindow *self)
{
    return GSC_PAGE(gsc_window_get_page(self, gtk_stack_get_visible_child_name(self->stack)));
}

static const GscPageInterface *get_abilities(GscWindow *self)
{
    return GSC_PAGE_GET_IFACE(get_current_page(self));
}

static void show_page(GscWindow *self, const char *name)
{
    gtk_stack_set_visible_child_name(self->stack, name);
}

static void select_topic(GscWindow *self)
{
    const GscTarget *target = gsc_session_get_target(self->session);
    const GscLesson *lesson = NULL;
    if (is_on_page(self, "compare"))
        lesson = gsc_compare_page_get_lesson(self->compare);
    else if (is_on_page(self, "step") && target && gsc_target_get_variant(target))
        lesson = gsc_target_get_lesson(target);
    gsc_topic_list_select(self->topics, lesson ? gsc_lesson_get_address(lesson)
                                               : gtk_stack_get_visible_child_name(self->stack));
}

static void enable(GscWindow *self, const char *action, gboolean enabled)
{
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), action)), enabled);
}

static void on_page_changed(GscWindow *self)
{
    if (!self->session || !gtk_stack_get_visible_child_name(self->stack))
        return;
    const GscPageInterface *page = get_abilities(self);
    enable(self, "run", page->run != NULL);
    enable(self, "repeat", page->repeat != NULL);
    enable(self, "advance", page->advance != NULL);
    enable(self, "export", page->export != NULL);
    enable(self, "add-step", is_on_page(self, "compare"));
    select_topic(self);
}

static void on_engines_listed(GscWindow *self)
{
    g_signal_handlers_disconnect_by_func(self->session, on_engines_listed, self);
    if (gsc_session_get_widen(self->session) && is_on_page(self, "compare") &&
        !gtk_widget_get_visible(GTK_WIDGET(self->toast)))
        gsc_toast_show(self->toast,
                       _("A CPU seldom shows these races by itself, so “Widen the race” is on."));
}

static void on_engine_changed(GscWindow *self)
{
    const GscDevice *engine = gsc_session_get_engine(self->session);
    gtk_widget_set_visible(self->widen, !engine || engine->engine != GSC_SIMULATOR);
}

/* The Step view follows the lesson, so choosing one does not leave it. */
static void show_lesson(GscWindow *self, const GscLesson *lesson, const GscVariant *variant)
{
    if (lesson->folder)
        gsc_topic_list_add_folder(self->topics, lesson);
    if (variant)
        gsc_guide_stop(self->guide);
    /* Lesson 0 is guided too, and a jump from it must not give the next answer away. */
    if (is_guided(self) ||
        (!variant && is_on_page(self, "basics") && gsc_session_get_presenting(self->session)))
        gsc_guide_start(self->guide, lesson);
    else
        gsc_compare_page_show_lesson(self->compare, lesson, variant);
    if (!is_on_page(self, "step"))
        show_page(self, "compare");
    select_topic(self);
}

/* `variant` is a name, or NULL. */
static void open_lesson(GscWindow *self, const char *address, const char *variant)
{
    g_autoptr(GError) error = NULL;
    const GscLesson *lesson = gsc_lesson_find(address, &error);
    const GscVariant *found =
        lesson && variant ? gsc_lesson_find_variant(lesson, variant, &error) : NULL;
    if (!lesson || (variant && !found))
        gsc_widget_show_error(GTK_WIDGET(self), _("Cannot Open the Lesson"), error->message);
    else
        show_lesson(self, lesson, found);
}

/* A lesson with a mistake in it leaves the last good one on show. */
static void on_lesson_reloaded(GscWindow *self, const char *address)
{
    g_autoptr(GError) error = NULL;
    const GscLesson *lesson = gsc_lesson_find(address, &error);
    const GscLesson *shown = gsc_compare_page_get_lesson(self->compare);
    if (!lesson) {
        gsc_toast_show(self->toast, error->message);
        self->lesson_faulty = TRUE;
        return;
    }
    if (self->lesson_faulty)
        gtk_widget_hide(GTK_WIDGET(self->toast));
    self->lesson_faulty = FALSE;
    gsc_topic_list_add_folder(self->topics, lesson);
    if (!shown || shown == lesson || g_strcmp0(shown->folder, lesson->folder) != 0)
        return;
    gsc_toast_show(self->toast, _("The lesson was reloaded."));
    if (is_guided(self))
        gsc_guide_reload(self->guide, lesson);
    else
        gsc_compare_page_show_lesson(self->compare, lesson, NULL);
}

void gsc_window_open(GscWindow *self, const char *target, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(target, folder);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *lowered = g_ascii_strdown(target, -1);
    g_auto(GStrv) names = g_strsplit(*target ? target : "/", "/", 2);
    gboolean is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    gboolean bundled = !is_file && !gsc_lesson_is_path(names[0]) && gsc_lesson_find(names[0], NULL);
    if (g_str_has_suffix(lowered, ".exercise")) {
        gsc_exercise_page_open(GSC_EXERCISE_PAGE(gsc_window_get_page(self, "exercises")), path);
        show_page(self, "exercises");
    } else if (g_str_has_suffix(lowered, GSC_CAPTURE_SUFFIX)) {
        gsc_watch_page_open(GSC_WATCH_PAGE(gsc_window_get_page(self, "watch")), path);
        show_page(self, "watch");
    } else if (!bundled && gsc_lesson_is_path(path)) {
        open_lesson(self, path, NULL);
    } else if (!bundled && !is_file && gsc_lesson_is_path(parent)) {
        open_lesson(self, parent, strrchr(path, '/') + 1);
    } else if (is_file || strchr(target, '.')) {
        gsc_workspace_open(self->workspace, path);
    } else {
        open_lesson(self, names[0], names[1]);
    }
}

static double get_screen_scale(GscWindow *self)
{
    GdkRectangle screen = {0};
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(self));
    GdkMonitor *monitor =
        surface ? gdk_display_get_monitor_at_surface(gdk_surface_get_display(surface), surface)
                : NULL;
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    return MAX(MIN(screen.width / PRESENTED_WIDTH, screen.height / PRESENTED_HEIGHT), 1);
}

/* What the user makes larger scrolls where it must. A presentation shrinks to fit instead. */
static void apply_scale(GscWindow *self)
{
    gboolean presenting = gsc_session_get_presenting(self->session);
    double chosen =
        presenting ? self->presented_scale : g_settings_get_double(self->settings, "scale");
    double scale = presenting ? chosen * get_screen_scale(self) : chosen;
    GtkPolicyType policy = chosen > 1 ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER;
    gtk_scrolled_window_set_policy(self->scroller, policy, policy);
    gsc_scale_bin_set_range(self->scale_bin, chosen > 1 ? scale : MIN(scale, 1), scale);
}

static void on_presenting(GscWindow *self)
{
    gboolean presenting = gsc_session_get_presenting(self->session);
    self->presented_scale = 1;
    gsc_widgets_set_presenting(presenting);
    gsc_widget_set_class(GTK_WIDGET(self), "presenting", presenting);
    gtk_widget_set_visible(self->header, !presenting);
    gtk_widget_set_visible(self->sidebar, !presenting);
    g_object_set(self, "fullscreened", presenting, NULL);
    apply_scale(self);
    if (presenting)
        gsc_toast_show(self->toast, _("Escape ends the presentation."));
}

static void activate_scale(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscWindow *self = data;
    gboolean presenting = gsc_session_get_presenting(self->session);
    int direction = g_variant_get_int32(parameter);
    double scale =
        presenting ? self->presented_scale : g_settings_get_double(self->settings, "scale");
    scale = direction ? CLAMP(scale + direction * SCALE_STEP, LEAST_SCALE, MOST_SCALE) : 1;
    if (presenting)
        self->presented_scale = scale;
    else
        g_settings_set_double(self->settings, "scale", scale);
    apply_scale(self);
    g_autofree char *message = g_strdup_printf(_("Size %.0f%%"), scale * 100);
    gsc_toast_show(self->toast, message);
}

static void activate_run(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    get_abilities(self)->run(get_current_page(self));
}

static void activate_repeat(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    get_abilities(self)->repeat(get_current_page(self));
}

static void activate_advance(GSimpleAction *action, GVariant *direction, gpointer self)
{
    if (shows_guide(self))
        gsc_guide_advance(GSC_WINDOW(self)->guide, g_variant_get_int32(direction));
    else
        get_abilities(self)->advance(get_current_page(self), g_variant_get_int32(direction));
}

static gboolean on_escape(GtkWidget *widget, GVariant *args, gpointer data)
{
    GscWindow *self = GSC_WINDOW(widget);
    if (gsc_session_get_presenting(self->session))
        g_object_set(self->session, "presenting", FALSE, NULL);
    else if (get_abilities(self)->stop)
        get_abilities(self)->stop(get_current_page(self));
    return TRUE;
}

static void write_picture(GtkWidget *widget, const char *path)
{
    GscWindow *self = GSC_WINDOW(widget);
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *message = g_strdup_printf(_("Exported “%s”."), name);
    if (!get_abilities(self)->export)
        return;
    gboolean guided = shows_guide(self);
    if (!(guided ? gsc_guide_export(self->guide, path, &error)
                 : get_abilities(self)->export(get_current_page(self), path, &error)))
        gsc_widget_show_error(widget, _("Cannot Export"), error->message);
    else if (!guided)
        gsc_session_tell(self->session, message);
}

static void activate_export(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    if (shows_guide(self))
        gsc_widget_ask_for_file(self, _("Export the Lesson as PDF"), "lesson.pdf",
                                (const char *[]){"*.pdf", NULL}, write_picture);
    else
        gsc_widget_ask_for_file(self, _("Export as PNG, SVG or PDF"), "groupscope.png",
                                (const char *[]){"*.png", "*.svg", "*.pdf", NULL}, write_picture);
}

static void activate_page(GSimpleAction *action, GVariant *name, gpointer self)
{
    show_page(self, g_variant_get_string(name, NULL));
}

static void activate_lesson(GSimpleAction *action, GVariant *address, gpointer self)
{
    open_lesson(self, g_variant_get_string(address, NULL), NULL);
}

static void open_file(GtkWidget *widget, const char *path)
{
    gsc_window_open(GSC_WINDOW(widget), path, NULL);
}

static void activate_open(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_widget_ask_for_file(self, _("Open"), NULL,
                            (const char *[]){"*.groupscope", "*.cl", "*.sim", "*.exercise",
                                             ("*" GSC_CAPTURE_SUFFIX), NULL},
                            open_file);
}

static gboolean on_drop(GscWindow *self, const GValue *value)
{
    for (const GSList *file = g_value_get_boxed(value); file; file = file->next) {
        if (g_file_peek_path(file->data))
            gsc_window_open(self, g_file_peek_path(file->data), NULL);
        else
            gsc_session_tell(self->session, _("Only files on this computer can be opened."));
    }
    return TRUE;
}

static void open_folder(GtkWidget *widget, const char *path)
{
    open_lesson(GSC_WINDOW(widget), path, NULL);
}

static void activate_open_lesson(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_widget_ask_for_folder(self, _("Open a Lesson’s Folder"), open_folder);
}

static void activate_guide(GSimpleAction *action, GVariant *address, gpointer data)
{
    GscWindow *self = data;
    const GscLesson *lesson = gsc_lesson_find(g_variant_get_string(address, NULL), NULL);
    g_return_if_fail(lesson != NULL);
    show_page(self, "compare");
    gsc_guide_start(self->guide, lesson);
}

static void activate_guided(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscWindow *self = data;
    const GscLesson *lesson = gsc_compare_page_get_lesson(self->compare);
    if (is_guided(self)) {
        gsc_guide_stop(self->guide);
        gtk_widget_child_focus(GTK_WIDGET(self->compare), GTK_DIR_TAB_FORWARD);
    } else if (lesson) {
        gsc_guide_start(self->guide, lesson);
    }
}

static void activate_add_step(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_guide_add_step(GSC_WINDOW(self)->guide);
}

static void compare(GscWindow *self, guint side, gboolean alone)
{
    gsc_guide_stop(self->guide);
    gsc_pane_pair_show_target(self->pair, side, gsc_session_get_target(self->session));
    gsc_pane_pair_set_alone(self->pair, alone);
    show_page(self, "compare");
}

static void activate_compare_kernel(GSimpleAction *action, GVariant *side, gpointer self)
{
    compare(self, g_variant_get_int32(side) > 0, FALSE);
}

static void activate_fill(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    compare(self, 0, TRUE);
}

static void activate_choose_engine(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_engine_button_pop_up(GSC_WINDOW(self)->engine_button);
}

/* GtkApplication would build this window at every start, at a tenth of the time to the first frame.
 */
static void activate_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(GSC_RESOURCE_PATH "/help-overlay.ui");
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "help_overlay"));
    gtk_window_set_transient_for(window, self);
    gtk_window_set_destroy_with_parent(window, TRUE);
    gtk_window_present(window);
}

static void activate_tell(GSimpleAction *action, GVariant *message, gpointer self)
{
    gsc_session_tell(GSC_WINDOW(self)->session, g_variant_get_string(message, NULL));
}

static void add_property_action(GscWindow *self, const char *name, gpointer object,
                                const char *property)
{
    g_autoptr(GPropertyAction) action = g_property_action_new(name, object, property);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

static void add_actions(GscWindow *self)
{
    static const GActionEntry entries[] = {
        {"run", activate_run},
        {"repeat", activate_repeat},
        {"advance", activate_advance, "i"},
        {"export", activate_export},
        {"page", activate_page, "s"},
        {"lesson", activate_lesson, "s"},
        {"open", activate_open},
        {"open-lesson", activate_open_lesson},
        {"guide", activate_guide, "s"},
        {"guided", activate_guided},
        {"compare-kernel", activate_compare_kernel, "i"},
        {"add-step", activate_add_step},
        {"fill", activate_fill},
        {"choose-engine", activate_choose_engine},
        {"scale", activate_scale, "i"},
        {"show-help-overlay", activate_shortcuts},
        {"tell", activate_tell, "s"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    add_property_action(self, "present", self->session, "presenting");
    add_property_action(self, "widen", self->session, "widen");
    add_property_action(self, "sidebar", self->sidebar, "visible");

    /* Not an accelerator: a search bar or a popover must see Escape first. */
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_callback_action_new(on_escape, NULL, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);

    /* Ahead of an editor, which would take the file's name for text. */
    GtkEventController *drop =
        GTK_EVENT_CONTROLLER(gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY));
    gtk_event_controller_set_propagation_phase(drop, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), drop);
}

GscWindow *gsc_window_new(GtkApplication *application, GSettings *settings)
{
    GscWindow *self = g_object_new(GSC_TYPE_WINDOW, "application", application, NULL);
    self->settings = g_object_ref(settings);
    self->session = gsc_session_new();
    g_object_connect(self->session, "swapped-signal::page-wanted", show_page, self,
                     "swapped-signal::engine-changed", on_engine_changed, self,
                     "swapped-signal::target-changed", select_topic, self,
                     "swapped-signal::notify::presenting", on_presenting, self, NULL);
    g_signal_connect_object(self->session, "message", G_CALLBACK(gsc_toast_show), self->toast,
                            G_CONNECT_SWAPPED);
    self->workspace = gsc_workspace_new(self->session, GTK_APPLICATION_WINDOW(self));
    self->compare = GSC_COMPARE_PAGE(gsc_window_get_page(self, "compare"));
    self->pair = gsc_compare_page_get_pair(self->compare);
    self->guide = gsc_guide_new(self->session, self->pair);
    gsc_compare_page_set_guide(self->compare, GTK_WIDGET(self->guide));
    g_settings_bind(settings, "window-width", self, "default-width", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "window-height", self, "default-height", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "window-maximized", self, "maximized", G_SETTINGS_BIND_DEFAULT);
    gsc_engine_button_set_session(self->engine_button, self->session);
    adw_bin_set_child(self->kernels, gsc_workspace_new_sidebar(self->workspace));
    add_actions(self);
    apply_scale(self);
    open_lesson(self, FIRST_LESSON, NULL);
    on_page_changed(self);
    return self;
}

static void on_first_frame(GscWindow *self, GdkFrameClock *clock)
{
    g_signal_handlers_disconnect_by_func(clock, on_first_frame, self);
    g_signal_connect_swapped(self->session, "engine-changed", G_CALLBACK(on_engines_listed), self);
    gsc_session_list_engines(self->session);
}

/* Loading the OpenCL drivers takes a core for a while, so the first frame goes first. */
static void gsc_window_realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(gsc_window_parent_class)->realize(widget);
    g_signal_connect_object(gtk_widget_get_frame_clock(widget), "after-paint",
                            G_CALLBACK(on_first_frame), widget,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void gsc_window_dispose(GObject *object)
{
    GscWindow *self = GSC_WINDOW(object);
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    gsc_widgets_set_presenting(FALSE);
    g_clear_object(&self->session);
    g_clear_object(&self->settings);
    G_OBJECT_CLASS(gsc_window_parent_class)->dispose(object);
    g_clear_object(&self->workspace);
}

static void gsc_window_class_init(GscWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_window_dispose;
    widget_class->realize = gsc_window_realize;
    g_type_ensure(GSC_TYPE_ENGINE_BUTTON);
    g_type_ensure(GSC_TYPE_SCALE_BIN);
    g_type_ensure(GSC_TYPE_TOAST);
    g_type_ensure(GSC_TYPE_TOPIC_LIST);
    gtk_widget_class_set_template_from_resource(widget_class, GSC_RESOURCE_PATH "/gsc-window.ui");
    gtk_widget_class_bind_template_child(widget_class, GscWindow, header);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, sidebar);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, widen);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, engine_button);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, toast);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, scroller);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, scale_bin);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, topics);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, kernels);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, stack);
    gtk_widget_class_bind_template_callback(widget_class, on_page_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_lesson_reloaded);
}

static void gsc_window_init(GscWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
