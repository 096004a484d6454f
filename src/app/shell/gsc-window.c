#include "app/shell/gsc-window-private.h"

#include "app/exercises/gsc-exercise-page.h"
#include "app/guide/gsc-basics-page.h"
#include "app/speed/gsc-speed-page.h"
#include "app/step/gsc-step-page.h"
#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

#define FIRST_LESSON "sum"
#define TOAST_MILLISECONDS 6000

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
        {"basics", gsc_basics_page_new},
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

GscPage *gsc_window_get_current_page(GscWindow *self)
{
    return GSC_PAGE(gsc_window_get_page(self, gtk_stack_get_visible_child_name(self->stack)));
}

void gsc_window_show_page(GscWindow *self, const char *name)
{
    gtk_stack_set_visible_child_name(self->stack, name);
}

/* A topic's row is named after its lesson or its page. */
static void select_topic(GscWindow *self)
{
    const char *page = gtk_stack_get_visible_child_name(self->stack);
    const GscLesson *lesson = gsc_compare_page_get_lesson(self->compare);
    const char *topic = g_str_equal(page, "compare") && lesson ? lesson->name : page;
    const GscSpecimen *specimen = gsc_session_get_specimen(self->session);
    if (g_str_equal(page, "step") && specimen && specimen->variant)
        topic = gsc_settings_get_lesson(specimen->settings)->name;
    GtkListBoxRow *row = NULL;
    for (int i = 0; (row = gtk_list_box_get_row_at_index(self->topics, i)); i++) {
        if (g_str_equal(gtk_widget_get_name(GTK_WIDGET(row)), topic))
            break;
    }
    gtk_list_box_select_row(self->topics, row);
}

static void on_page_changed(GscWindow *self)
{
    if (!self->session || !gtk_stack_get_visible_child_name(self->stack))
        return;
    gsc_window_update_actions(self);
    select_topic(self);
}

/* The Step view follows the lesson, so choosing one does not leave it. */
void gsc_window_show_lesson(GscWindow *self, const GscLesson *lesson)
{
    gsc_compare_page_show_lesson(self->compare, lesson);
    if (!g_str_equal(gtk_stack_get_visible_child_name(self->stack), "step"))
        gsc_window_show_page(self, "compare");
}

static void on_topic_activated(GscWindow *self, GtkListBoxRow *row)
{
    const char *name = gtk_widget_get_name(GTK_WIDGET(row));
    const GscLesson *lesson = gsc_lesson_find(name, NULL);
    if (lesson)
        gsc_window_show_lesson(self, lesson);
    else
        gsc_window_show_page(self, name);
}

static void add_topic(GscWindow *self, const char *name, const char *number, const char *title)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *sign = g_object_new(GTK_TYPE_LABEL, "label", number, "width-chars", 1, NULL);
    gtk_widget_add_css_class(sign, "dim-label");
    gtk_box_append(GTK_BOX(box), sign);
    GtkWidget *label = gsc_paragraph_new(title, NULL);
    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(GTK_BOX(box), label);
    gtk_list_box_append(self->topics,
                        g_object_new(GTK_TYPE_LIST_BOX_ROW, "name", name, "child", box, NULL));
}

static void add_topics(GscWindow *self)
{
    add_topic(self, "basics", "0", _("Items and groups"));
    for (guint i = 0; gsc_lesson_list()[i]; i++) {
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        add_topic(self, gsc_lesson_list()[i]->name, number, _(gsc_lesson_list()[i]->title));
    }
    add_topic(self, "exercises", "✎", _("Exercises"));
}

static void forget_toast(GscWindow *self)
{
    self->toast = NULL;
    g_clear_handle_id(&self->toast_timer, g_source_remove);
}

static void dismiss_toast(gpointer data)
{
    GscWindow *self = data;
    self->toast_timer = 0;
    adw_toast_dismiss(self->toast);
}

/* The toast on show takes the new text: libadwaita 1.2 crashes if toasts replace each other faster
 * than they slide in. */
static void on_message(GscWindow *self, const char *message)
{
    if (!self->toast) {
        self->toast = g_object_new(ADW_TYPE_TOAST, "timeout", 0, "custom-title",
                                   gsc_paragraph_new(NULL, "heading"), NULL);
        g_signal_connect_object(self->toast, "dismissed", G_CALLBACK(forget_toast), self,
                                G_CONNECT_SWAPPED);
        adw_toast_overlay_add_toast(self->toasts, self->toast);
    }
    gtk_label_set_text(GTK_LABEL(adw_toast_get_custom_title(self->toast)), message);
    g_clear_handle_id(&self->toast_timer, g_source_remove);
    self->toast_timer = g_timeout_add_once(TOAST_MILLISECONDS, dismiss_toast, self);
}

static void on_engines_listed(GscWindow *self)
{
    g_signal_handlers_disconnect_by_func(self->session, on_engines_listed, self);
    if (gsc_session_get_widen(self->session) && !self->toast &&
        gsc_window_get_current_page(self) == GSC_PAGE(self->compare))
        on_message(self, _("A CPU seldom shows these races by itself, so “Widen the race” is on."));
}

static void on_engine_changed(GscWindow *self)
{
    const GscDevice *engine = gsc_session_get_engine(self->session);
    gtk_widget_set_visible(self->widen, !engine || engine->engine != GSC_SIMULATOR);
}

void gsc_window_open(GscWindow *self, const char *target, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(target, folder);
    g_autofree char *lowered = g_ascii_strdown(target, -1);
    if (g_str_has_suffix(lowered, ".exercise")) {
        gsc_exercise_page_open(GSC_EXERCISE_PAGE(gsc_window_get_page(self, "exercises")), path);
        gsc_window_show_page(self, "exercises");
        return;
    }
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) || strchr(target, '.')) {
        gsc_workspace_open(self->workspace, path);
        return;
    }
    g_auto(GStrv) names = g_strsplit(target, "/", 2);
    g_autoptr(GError) error = NULL;
    const GscLesson *lesson = gsc_lesson_find(names[0] ? names[0] : "", &error);
    const GscVariant *variant = !lesson    ? NULL
                                : names[1] ? gsc_lesson_find_variant(lesson, names[1], &error)
                                           : lesson->variants;
    if (!variant) {
        gsc_widget_show_error(GTK_WIDGET(self), _("No Such Lesson"), error->message);
        return;
    }
    g_autoptr(GscSettings) settings = gsc_settings_new(lesson);
    const GscVariant *remedy = gsc_lesson_find_variant(lesson, lesson->remedy, NULL);
    gsc_compare_page_show(self->compare, settings, variant->sound ? lesson->variants : variant,
                          variant->sound ? variant : remedy);
    gsc_window_show_page(self, "compare");
}

GscWindow *gsc_window_new(GtkApplication *application, GSettings *settings)
{
    GscWindow *self = g_object_new(GSC_TYPE_WINDOW, "application", application, NULL);
    self->settings = g_object_ref(settings);
    self->session = gsc_session_new();
    self->workspace = gsc_workspace_new(self->session, GTK_APPLICATION_WINDOW(self));
    self->compare = GSC_COMPARE_PAGE(gsc_window_get_page(self, "compare"));
    g_settings_bind(settings, "window-width", self, "default-width", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "window-height", self, "default-height", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "window-maximized", self, "maximized", G_SETTINGS_BIND_DEFAULT);
    g_signal_connect_swapped(self->session, "page-wanted", G_CALLBACK(gsc_window_show_page), self);
    g_signal_connect_swapped(self->session, "message", G_CALLBACK(on_message), self);
    g_signal_connect_swapped(self->session, "engine-changed", G_CALLBACK(on_engine_changed), self);
    g_signal_connect_swapped(self->session, "specimen-changed", G_CALLBACK(select_topic), self);
    gsc_engine_button_set_session(self->engine_button, self->session);
    adw_bin_set_child(self->kernels, gsc_workspace_new_sidebar(self->workspace));
    add_topics(self);
    gsc_window_add_actions(self);
    gsc_window_show_lesson(self, gsc_lesson_find(FIRST_LESSON, NULL));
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
    forget_toast(self);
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
    gtk_widget_class_set_template_from_resource(widget_class, GSC_RESOURCE_PATH "/gsc-window.ui");
    gtk_widget_class_bind_template_child(widget_class, GscWindow, header);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, sidebar);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, widen);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, engine_button);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, topics);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, kernels);
    gtk_widget_class_bind_template_child(widget_class, GscWindow, stack);
    gtk_widget_class_bind_template_callback(widget_class, on_page_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_topic_activated);
}

static void gsc_window_init(GscWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
