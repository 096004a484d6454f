#include "app/compare/gsc-compare-page.h"

#include "app/compare/gsc-knob-bar.h"
#include "app/guide/gsc-guide.h"
#include "app/widgets/gsc-widgets.h"
#include "base/gsc-error.h"
#include "base/gsc-numbers.h"

#include <glib/gi18n.h>

struct _GscComparePage {
    AdwBin parent_instance;

    /* Template */
    GtkLabel *question, *driver_problem;
    GtkWidget *driver_bar, *heading, *guide_button;
    GtkBox *column, *panes;
    GscTransport *transport;
    GscKnobBar *knobs;
    GMenu *presets, *inputs;

    /* Borrowed */
    GscCompareSide *sides[2];
    GscGuide *guide;

    /* Owned */
    GscSession *session;
    GscSettings *settings;
    GSimpleAction *alone;
    const char *wanted_input; /* while its file is being chosen */
    gboolean presenting;
    gboolean was_alone; /* before the presentation */
};

static void page_init(GscPageInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(GscComparePage, gsc_compare_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

GscPane *gsc_compare_page_get_pane(GscComparePage *self, guint side)
{
    return gsc_compare_side_get_pane(self->sides[side]);
}

const GscLesson *gsc_compare_page_get_lesson(GscComparePage *self)
{
    return self->settings ? gsc_settings_get_lesson(self->settings) : NULL;
}

GtkWidget *gsc_compare_page_get_guide(GscComparePage *self)
{
    return GTK_WIDGET(self->guide);
}

static gboolean is_guided(GscComparePage *self)
{
    return gsc_guide_get_step(self->guide) != NULL;
}

gboolean gsc_compare_page_get_alone(GscComparePage *self)
{
    return !gtk_widget_get_visible(GTK_WIDGET(self->sides[1]));
}

static guint count_panes(GscComparePage *self)
{
    return gsc_compare_page_get_alone(self) ? 1 : 2;
}

static void on_moved(GscComparePage *self)
{
    for (guint side = 0; self->session && side < 2; side++)
        gsc_pane_set_position(gsc_compare_page_get_pane(self, side),
                              gsc_transport_get_position(self->transport),
                              gsc_transport_get_n_steps(self->transport));
}

static void on_pane_changed(GscComparePage *self)
{
    guint n_steps = 1;
    for (guint side = 0; side < count_panes(self); side++)
        n_steps = MAX(n_steps, gsc_pane_count_steps(gsc_compare_page_get_pane(self, side)));
    gsc_transport_set_n_steps(self->transport, n_steps);
}

static void show_sides(GscComparePage *self, const GscVariant *left, const GscVariant *right)
{
    gsc_compare_side_show(self->sides[0], self->settings, left);
    gsc_compare_side_show(self->sides[1], self->settings, right);
    gsc_transport_seek(self->transport, G_MAXUINT);
    gsc_session_set_specimen(self->session,
                             gsc_pane_get_specimen(gsc_compare_page_get_pane(self, 0)));
}

static void on_knobs_changed(GscComparePage *self)
{
    show_sides(self, NULL, NULL);
}

static void add_item(GMenu *menu, const char *label, const char *action, guint index)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, action, "u", index);
    g_menu_append_item(menu, item);
}

static void fill_menu(GscComparePage *self, const GscLesson *lesson)
{
    g_menu_remove_all(self->presets);
    g_menu_remove_all(self->inputs);
    for (guint i = 0; lesson->presets && lesson->presets[i].name; i++)
        add_item(self->presets, _(lesson->presets[i].title), "compare.preset", i);
    for (guint i = 0; lesson->inputs && lesson->inputs[i]; i++) {
        g_autofree char *label = g_strdup_printf(_("Load “%s” From a File…"), lesson->inputs[i]);
        add_item(self->inputs, label, "compare.load-input", i);
    }
}

void gsc_compare_page_set_alone(GscComparePage *self, gboolean alone)
{
    g_simple_action_set_state(self->alone, g_variant_new_boolean(alone));
    gtk_widget_set_visible(GTK_WIDGET(self->sides[1]), !alone);
    gsc_pane_set_wide(gsc_compare_page_get_pane(self, 0), alone);
    on_pane_changed(self);
}

void gsc_compare_page_set_concealed(GscComparePage *self, gboolean concealed)
{
    for (guint side = 0; side < 2; side++)
        gsc_pane_set_concealed(gsc_compare_page_get_pane(self, side), concealed);
    /* Out of sight, but keeping its place. */
    g_object_set(self->transport, "opacity", concealed ? 0.0 : 1.0, "sensitive", !concealed, NULL);
}

void gsc_compare_page_arrange(GscComparePage *self, const GscSettings *settings,
                              const GscVariant *left, const GscVariant *right)
{
    const GscLesson *lesson = gsc_settings_get_lesson(settings);
    g_autoptr(GscSettings) old = self->settings;
    self->settings = gsc_settings_copy(settings);
    gtk_label_set_text(self->question, _(lesson->question));
    gsc_knob_bar_set_settings(self->knobs, self->settings);
    fill_menu(self, lesson);
    gsc_compare_page_set_alone(self, right == NULL);
    show_sides(self, left, right ? right : gsc_lesson_find_variant(lesson, lesson->remedy, NULL));
}

void gsc_compare_page_show(GscComparePage *self, const GscSettings *settings,
                           const GscVariant *left, const GscVariant *right)
{
    gsc_guide_stop(self->guide);
    gsc_compare_page_arrange(self, settings, left, right);
}

void gsc_compare_page_show_lesson(GscComparePage *self, const GscLesson *lesson)
{
    if (is_guided(self)) {
        gsc_guide_start(self->guide, lesson);
        return;
    }
    g_autoptr(GscSettings) settings = gsc_settings_new(lesson);
    gsc_compare_page_show(self, settings, &lesson->variants[0],
                          self->presenting ? NULL
                                           : gsc_lesson_find_variant(lesson, lesson->remedy, NULL));
}

void gsc_compare_page_show_kernel(GscComparePage *self, guint side, GscSpecimen *kernel)
{
    gsc_guide_stop(self->guide);
    gsc_compare_page_set_alone(self, FALSE);
    gsc_compare_side_show_kernel(self->sides[side], kernel);
}

static void activate_reset(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_compare_page_show_lesson(self, gsc_compare_page_get_lesson(self));
}

static void activate_preset(GSimpleAction *action, GVariant *index, gpointer self)
{
    const GscLesson *lesson = gsc_compare_page_get_lesson(self);
    const GscPreset *preset = &lesson->presets[g_variant_get_uint32(index)];
    g_autoptr(GscSettings) settings = gsc_settings_new(lesson);
    preset->apply(settings);
    gsc_compare_page_show(self, settings, gsc_lesson_find_variant(lesson, preset->left, NULL),
                          gsc_lesson_find_variant(lesson, preset->right, NULL));
}

static void load_in_thread(GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
    GError *error = NULL;
    GscArray *values = gsc_numbers_load(path, GSC_TYPE_DOUBLE, NULL, &error);
    if (values)
        g_task_return_pointer(task, values, (GDestroyNotify)gsc_array_unref);
    else
        g_task_return_error(task, error);
}

static void on_input_loaded(GObject *source, GAsyncResult *result, gpointer input)
{
    GscComparePage *self = GSC_COMPARE_PAGE(source);
    g_autoptr(GError) error = NULL;
    g_autoptr(GscArray) values = g_task_propagate_pointer(G_TASK(result), &error);
    if (!self->session)
        return;
    if (!values || !gsc_settings_set_input(self->settings, input, values, &error)) {
        gsc_widget_show_error(GTK_WIDGET(self), _("Cannot Use the File"), error->message);
        return;
    }
    gsc_knob_bar_set_settings(self->knobs, self->settings);
    on_knobs_changed(self);
}

static void load_input(GtkWidget *widget, const char *path)
{
    g_autoptr(GTask) task =
        g_task_new(widget, NULL, on_input_loaded, (gpointer)GSC_COMPARE_PAGE(widget)->wanted_input);
    g_task_set_task_data(task, g_strdup(path), g_free);
    g_task_run_in_thread(task, load_in_thread);
}

static void activate_load_input(GSimpleAction *action, GVariant *index, gpointer data)
{
    GscComparePage *self = data;
    self->wanted_input = gsc_compare_page_get_lesson(self)->inputs[g_variant_get_uint32(index)];
    gsc_widget_ask_for_file(GTK_WIDGET(self), _("Open a File of Numbers"), NULL, NULL, load_input);
}

static void change_alone(GSimpleAction *action, GVariant *alone, gpointer self)
{
    gsc_compare_page_set_alone(self, g_variant_get_boolean(alone));
}

static void toggle_guide(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscComparePage *self = data;
    if (is_guided(self)) {
        gsc_guide_stop(self->guide);
        gtk_widget_grab_focus(self->guide_button);
    } else {
        gsc_guide_start(self->guide, gsc_compare_page_get_lesson(self));
    }
}

static void activate_guide(GSimpleAction *action, GVariant *name, gpointer data)
{
    GscComparePage *self = data;
    const GscLesson *lesson = gsc_lesson_find(g_variant_get_string(name, NULL), NULL);
    g_return_if_fail(lesson != NULL);
    gsc_session_show_page(self->session, "compare");
    gsc_guide_start(self->guide, lesson);
}

/* A presentation starts with the source beside the picture, unless a guide sets the page up. */
static void on_presenting(GscComparePage *self, const char *action, GVariant *state)
{
    self->presenting = g_variant_get_boolean(state);
    if (self->presenting)
        self->was_alone = gsc_compare_page_get_alone(self);
    if (!is_guided(self))
        gsc_compare_page_set_alone(self, self->presenting || self->was_alone);
}

static void page_run(GscPage *page)
{
    GscComparePage *self = GSC_COMPARE_PAGE(page);
    for (guint side = 0; side < count_panes(self); side++)
        gsc_pane_run(gsc_compare_page_get_pane(self, side));
}

static void page_repeat(GscPage *page)
{
    GscComparePage *self = GSC_COMPARE_PAGE(page);
    for (guint side = 0; side < count_panes(self); side++)
        gsc_pane_repeat(gsc_compare_page_get_pane(self, side));
}

static void page_stop(GscPage *page)
{
    for (guint side = 0; side < 2; side++)
        gsc_pane_stop(gsc_compare_page_get_pane(GSC_COMPARE_PAGE(page), side));
}

static void page_advance(GscPage *page, int direction)
{
    GscComparePage *self = GSC_COMPARE_PAGE(page);
    if (is_guided(self))
        gsc_guide_advance(self->guide, direction);
    else
        gsc_transport_step(self->transport, direction);
}

static gboolean page_export(GscPage *page, const char *path, GError **error)
{
    GscComparePage *self = GSC_COMPARE_PAGE(page);
    GscSlide slide = {gtk_label_get_text(self->question), .theme = gsc_widgets_get_theme(),
                      .step = gsc_transport_get_position(self->transport)};
    for (guint side = 0; side < count_panes(self); side++)
        slide.n_panels += gsc_pane_get_panel(gsc_compare_page_get_pane(self, side),
                                             &slide.panels[slide.n_panels]);
    if (slide.n_panels == 0)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There is no result to export yet."));
    return gsc_slide_export(&slide, path, error);
}

static void page_init(GscPageInterface *interface)
{
    interface->run = page_run;
    interface->repeat = page_repeat;
    interface->stop = page_stop;
    interface->advance = page_advance;
    interface->export = page_export;
}

static void on_engines_listed(GscComparePage *self)
{
    const char *problem = gsc_session_get_driver_problem(self->session);
    gsc_label_set_or_hide(self->driver_problem, problem);
    gtk_widget_set_visible(self->driver_bar, problem != NULL);
    g_signal_handlers_disconnect_by_func(self->session, on_engines_listed, self);
}

GtkWidget *gsc_compare_page_new(GscSession *session)
{
    GscComparePage *self = g_object_new(GSC_TYPE_COMPARE_PAGE, NULL);
    self->session = g_object_ref(session);
    for (guint side = 0; side < 2; side++) {
        self->sides[side] = gsc_compare_side_new(session);
        gtk_box_append(self->panes, GTK_WIDGET(self->sides[side]));
        g_signal_connect_swapped(gsc_compare_page_get_pane(self, side), "changed",
                                 G_CALLBACK(on_pane_changed), self);
    }
    self->guide = gsc_guide_new(session, self);
    gtk_box_insert_child_after(self->column, GTK_WIDGET(self->guide), self->heading);
    g_object_bind_property(self->guide, "visible", self->heading, "visible",
                           G_BINDING_INVERT_BOOLEAN);
    g_signal_connect_object(session, "engine-changed", G_CALLBACK(on_engines_listed), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void gsc_compare_page_root(GtkWidget *widget)
{
    static const GActionEntry entries[] = {{"guide", activate_guide, "s"}};
    GTK_WIDGET_CLASS(gsc_compare_page_parent_class)->root(widget);
    GActionMap *window = G_ACTION_MAP(gtk_widget_get_root(widget));
    g_action_map_add_action_entries(window, entries, G_N_ELEMENTS(entries), widget);
    g_signal_connect_object(window, "action-state-changed::present", G_CALLBACK(on_presenting),
                            widget, G_CONNECT_SWAPPED);
}

static void gsc_compare_page_dispose(GObject *object)
{
    GscComparePage *self = GSC_COMPARE_PAGE(object);
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    g_clear_object(&self->alone);
    G_OBJECT_CLASS(gsc_compare_page_parent_class)->dispose(object);
    g_clear_pointer(&self->settings, gsc_settings_free);
}

static gboolean play_by_key(GtkWidget *widget, GVariant *args, gpointer data)
{
    gsc_transport_toggle_play(GSC_COMPARE_PAGE(widget)->transport);
    return TRUE;
}

static void gsc_compare_page_class_init(GscComparePageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_compare_page_dispose;
    widget_class->root = gsc_compare_page_root;
    g_type_ensure(GSC_TYPE_TRANSPORT);
    g_type_ensure(GSC_TYPE_KNOB_BAR);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-compare-page.ui");
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, question);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, driver_problem);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, driver_bar);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, panes);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, column);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, heading);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, guide_button);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, transport);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, knobs);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, presets);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, inputs);
    gtk_widget_class_bind_template_callback(widget_class, on_moved);
    gtk_widget_class_bind_template_callback(widget_class, on_knobs_changed);
}

static void gsc_compare_page_init(GscComparePage *self)
{
    static const GActionEntry entries[] = {
        {"reset", activate_reset},
        {"preset", activate_preset, "u"},
        {"load-input", activate_load_input, "u"},
        {"guided", toggle_guide},
        {"alone", NULL, NULL, "false", change_alone},
    };
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(group), entries, G_N_ELEMENTS(entries), self);
    self->alone =
        g_object_ref(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(group), "alone")));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "compare", G_ACTION_GROUP(group));
    gtk_widget_init_template(GTK_WIDGET(self));
    gsc_widget_add_shortcut(GTK_WIDGET(self), "<Control>space",
                            gtk_callback_action_new(play_by_key, NULL, NULL));
    gsc_widget_add_shortcut(GTK_WIDGET(self), "<Control>l", gtk_named_action_new("compare.alone"));
    gsc_widget_add_shortcut(GTK_WIDGET(self), "<Control>g", gtk_named_action_new("compare.guided"));
}
