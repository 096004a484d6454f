#include "app/compare/gsc-compare-page.h"

#include "app/widgets/gsc-widgets.h"
#include "base/gsc-error.h"

#include <glib/gi18n.h>

struct _GscComparePage {
    AdwBin parent_instance;

    /* Template */
    GtkLabel *question, *driver_problem;
    GtkWidget *driver_bar, *heading, *guide_button, *setup_button;
    GtkBox *column;
    GMenu *presets, *inputs;

    /* Borrowed */
    GscPanePair *pair;
    GtkWidget *guide;
    const GscLesson *listed;  /* whose presets and inputs the menu has */
    const char *wanted_input; /* while its file is being chosen */

    /* Owned */
    GscSession *session;
    GSimpleAction *alone;
    gboolean was_alone; /* before the presentation */
};

static void page_init(GscPageInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(GscComparePage, gsc_compare_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

GscPanePair *gsc_compare_page_get_pair(GscComparePage *self)
{
    return self->pair;
}

GscPane *gsc_compare_page_get_pane(GscComparePage *self, guint side)
{
    return gsc_pane_pair_get_pane(self->pair, side);
}

static guint count_panes(GscComparePage *self)
{
    return gsc_pane_pair_count_panes(self->pair);
}

const GscLesson *gsc_compare_page_get_lesson(GscComparePage *self)
{
    const GscSettings *settings = gsc_pane_pair_get_settings(self->pair);
    return settings && gsc_pane_pair_count_kernels(self->pair) < count_panes(self)
               ? gsc_settings_get_lesson(settings)
               : NULL;
}

static gboolean is_guided(GscComparePage *self)
{
    return self->guide && gtk_widget_get_visible(self->guide);
}

static void add_item(GMenu *menu, const char *label, const char *action, guint index)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, action, "u", index);
    g_menu_append_item(menu, item);
}

static void fill_menu(GscComparePage *self, const GscLesson *lesson)
{
    self->listed = lesson;
    g_menu_remove_all(self->presets);
    g_menu_remove_all(self->inputs);
    if (!lesson)
        return;
    g_menu_append(self->presets, _("_Defaults"), "compare.reset");
    for (guint i = 0; lesson->presets && lesson->presets[i].name; i++)
        add_item(self->presets, _(lesson->presets[i].title), "compare.preset", i);
    for (guint i = 0; lesson->inputs && lesson->inputs[i]; i++) {
        g_autofree char *label = g_strdup_printf(_("Load “%s” From a File…"), lesson->inputs[i]);
        add_item(self->inputs, label, "compare.load-input", i);
    }
}

/* A lesson's question frames only that lesson's variants. */
static char *make_heading(GscComparePage *self)
{
    const GscLesson *lesson = gsc_compare_page_get_lesson(self);
    if (lesson && gsc_pane_pair_count_kernels(self->pair) == 0)
        return g_strdup(_(lesson->question));
    const GscTarget *left = gsc_pane_get_target(gsc_compare_page_get_pane(self, 0));
    const GscTarget *right = gsc_pane_get_target(gsc_compare_page_get_pane(self, 1));
    if (!left || !right || count_panes(self) == 1)
        return g_strdup(left ? gsc_target_get_title(left) : "");
    return g_strdup_printf(_("“%s” beside “%s”"), gsc_target_get_title(left),
                           gsc_target_get_title(right));
}

static void update(GscComparePage *self)
{
    const GscLesson *lesson = gsc_compare_page_get_lesson(self);
    gboolean presenting = gsc_session_get_presenting(self->session);
    const char *problem = gsc_session_get_driver_problem(self->session);
    g_autofree char *heading = make_heading(self);
    gtk_label_set_text(self->question, heading);
    if (lesson != self->listed)
        fill_menu(self, lesson);
    g_simple_action_set_state(self->alone, g_variant_new_boolean(count_panes(self) == 1));
    gtk_widget_set_visible(self->heading, !is_guided(self));
    gtk_widget_set_visible(self->guide_button, lesson && !presenting);
    gtk_widget_set_visible(self->setup_button, !presenting);
    gsc_label_set_or_hide(self->driver_problem, problem);
    gtk_widget_set_visible(self->driver_bar, problem && !presenting);
    /* A guide's steps have the clicker, and its text needs the room. */
    gtk_widget_set_visible(
        gtk_widget_get_parent(GTK_WIDGET(gsc_pane_pair_get_transport(self->pair))),
        !(presenting && is_guided(self)));
}

void gsc_compare_page_set_guide(GscComparePage *self, GtkWidget *guide)
{
    self->guide = guide;
    gtk_box_insert_child_after(self->column, guide, self->heading);
    g_signal_connect_swapped(guide, "notify::visible", G_CALLBACK(update), self);
}

void gsc_compare_page_show_lesson(GscComparePage *self, const GscLesson *lesson,
                                  const GscVariant *variant)
{
    g_autoptr(GscSettings) settings = gsc_settings_new(lesson);
    const GscVariant *remedy = gsc_lesson_find_variant(lesson, lesson->remedy, NULL);
    if (gsc_session_get_presenting(self->session))
        gsc_pane_pair_show(self->pair, settings, variant ? variant : lesson->variants, NULL);
    else if (variant && variant->sound)
        gsc_pane_pair_show(self->pair, settings, lesson->variants, variant);
    else
        gsc_pane_pair_show(self->pair, settings, variant ? variant : lesson->variants, remedy);
}

static void activate_reset(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscComparePage *self = data;
    gsc_compare_page_show_lesson(self, self->listed, NULL);
}

static void activate_preset(GSimpleAction *action, GVariant *index, gpointer data)
{
    GscComparePage *self = data;
    const GscLesson *lesson = self->listed;
    const GscPreset *preset = &lesson->presets[g_variant_get_uint32(index)];
    g_autoptr(GscSettings) settings = gsc_settings_new(lesson);
    gsc_settings_apply_preset(settings, preset);
    gsc_pane_pair_show(self->pair, settings, gsc_lesson_find_variant(lesson, preset->left, NULL),
                       gsc_lesson_find_variant(lesson, preset->right, NULL));
}

typedef struct {
    GscSettings *settings;
    char *input, *path;
} Load;

static void load_free(gpointer data)
{
    g_autofree Load *load = data;
    gsc_settings_free(load->settings);
    g_free(load->input);
    g_free(load->path);
}

static void load_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Load *load = data;
    GError *error = NULL;
    if (gsc_settings_load_input(load->settings, load->input, load->path, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_input_loaded(GObject *source, GAsyncResult *result, gpointer data)
{
    GscComparePage *self = GSC_COMPARE_PAGE(source);
    const Load *load = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    gboolean loaded = g_task_propagate_boolean(G_TASK(result), &error);
    if (!self->session || gsc_settings_get_lesson(load->settings) != self->listed)
        return;
    if (loaded)
        gsc_pane_pair_set_settings(self->pair, load->settings);
    else
        gsc_widget_show_error(GTK_WIDGET(self), _("Cannot Use the File"), error->message);
}

static void load_input(GtkWidget *widget, const char *path)
{
    GscComparePage *self = GSC_COMPARE_PAGE(widget);
    Load load = {gsc_settings_copy(gsc_pane_pair_get_settings(self->pair)),
                 g_strdup(self->wanted_input), g_strdup(path)};
    g_autoptr(GTask) task = g_task_new(self, NULL, on_input_loaded, NULL);
    g_task_set_task_data(task, g_memdup2(&load, sizeof load), load_free);
    g_task_run_in_thread(task, load_in_thread);
}

static void activate_load_input(GSimpleAction *action, GVariant *index, gpointer data)
{
    GscComparePage *self = data;
    self->wanted_input = self->listed->inputs[g_variant_get_uint32(index)];
    gsc_widget_ask_for_file(GTK_WIDGET(self), _("Open a File of Numbers"), NULL, NULL, load_input);
}

static void change_alone(GSimpleAction *action, GVariant *alone, gpointer self)
{
    gsc_pane_pair_set_alone(GSC_COMPARE_PAGE(self)->pair, g_variant_get_boolean(alone));
}

/* A lesson's presentation starts with one pane, unless a guide sets the page up. */
static void on_presenting(GscComparePage *self)
{
    gboolean presenting = gsc_session_get_presenting(self->session);
    if (presenting)
        self->was_alone = count_panes(self) == 1;
    if (!is_guided(self) && gsc_pane_pair_count_kernels(self->pair) == 0)
        gsc_pane_pair_set_alone(self->pair, presenting || self->was_alone);
    update(self);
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
    gsc_transport_step(gsc_pane_pair_get_transport(GSC_COMPARE_PAGE(page)->pair), direction);
}

static gboolean page_export(GscPage *page, const char *path, GError **error)
{
    GscComparePage *self = GSC_COMPARE_PAGE(page);
    GscSlide slide = {gtk_label_get_text(self->question), .theme = gsc_widgets_get_theme(),
                      .step = gsc_transport_get_position(gsc_pane_pair_get_transport(self->pair))};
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

GtkWidget *gsc_compare_page_new(GscSession *session)
{
    GscComparePage *self = g_object_new(GSC_TYPE_COMPARE_PAGE, NULL);
    self->session = g_object_ref(session);
    self->pair = gsc_pane_pair_new(session);
    gtk_box_append(self->column, GTK_WIDGET(self->pair));
    g_signal_connect_swapped(self->pair, "changed", G_CALLBACK(update), self);
    g_signal_connect_swapped(session, "engine-changed", G_CALLBACK(update), self);
    g_signal_connect_swapped(session, "notify::presenting", G_CALLBACK(on_presenting), self);
    return GTK_WIDGET(self);
}

static void gsc_compare_page_dispose(GObject *object)
{
    GscComparePage *self = GSC_COMPARE_PAGE(object);
    if (self->session) {
        g_signal_handlers_disconnect_by_data(self->session, self);
        g_signal_handlers_disconnect_by_data(self->pair, self);
        g_signal_handlers_disconnect_by_data(self->guide, self);
    }
    g_clear_object(&self->session);
    g_clear_object(&self->alone);
    G_OBJECT_CLASS(gsc_compare_page_parent_class)->dispose(object);
}

static gboolean play_by_key(GtkWidget *widget, GVariant *args, gpointer data)
{
    gsc_transport_toggle_play(gsc_pane_pair_get_transport(GSC_COMPARE_PAGE(widget)->pair));
    return TRUE;
}

static void gsc_compare_page_class_init(GscComparePageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_compare_page_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-compare-page.ui");
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, question);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, driver_problem);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, driver_bar);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, column);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, heading);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, guide_button);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, setup_button);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, presets);
    gtk_widget_class_bind_template_child(widget_class, GscComparePage, inputs);
}

static void gsc_compare_page_init(GscComparePage *self)
{
    static const GActionEntry entries[] = {
        {"reset", activate_reset},
        {"preset", activate_preset, "u"},
        {"load-input", activate_load_input, "u"},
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
    gsc_widget_add_shortcut(GTK_WIDGET(self), "<Control>g", gtk_named_action_new("win.guided"));
}
