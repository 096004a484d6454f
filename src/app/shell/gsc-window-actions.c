#include "app/shell/gsc-window-private.h"

#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

static const GscPageInterface *get_abilities(GscWindow *self)
{
    return GSC_PAGE_GET_IFACE(gsc_window_get_current_page(self));
}

static GSimpleAction *get_action(GscWindow *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

void gsc_window_update_actions(GscWindow *self)
{
    const GscPageInterface *page = get_abilities(self);
    g_simple_action_set_enabled(get_action(self, "run"), page->run != NULL);
    g_simple_action_set_enabled(get_action(self, "repeat"), page->repeat != NULL);
    g_simple_action_set_enabled(get_action(self, "advance"), page->advance != NULL);
    g_simple_action_set_enabled(get_action(self, "export"), page->export != NULL);
}

static void run(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    get_abilities(self)->run(gsc_window_get_current_page(self));
}

static void repeat(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    get_abilities(self)->repeat(gsc_window_get_current_page(self));
}

static void advance(GSimpleAction *action, GVariant *direction, gpointer self)
{
    get_abilities(self)->advance(gsc_window_get_current_page(self), g_variant_get_int32(direction));
}

static gboolean on_escape(GtkWidget *widget, GVariant *args, gpointer data)
{
    GscWindow *self = GSC_WINDOW(widget);
    if (gtk_widget_has_css_class(widget, "presenting"))
        g_action_change_state(G_ACTION(get_action(self, "present")), g_variant_new_boolean(FALSE));
    else if (get_abilities(self)->stop)
        get_abilities(self)->stop(gsc_window_get_current_page(self));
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
    if (get_abilities(self)->export(gsc_window_get_current_page(self), path, &error))
        gsc_session_tell(self->session, message);
    else
        gsc_widget_show_error(widget, _("Cannot Export"), error->message);
}

static void export(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_widget_ask_for_file(self, _("Export as PNG, SVG or PDF"), "groupscope.png",
                            (const char *[]){"*.png", "*.svg", "*.pdf", NULL}, write_picture);
}

static void show_page(GSimpleAction *action, GVariant *name, gpointer self)
{
    gsc_window_show_page(self, g_variant_get_string(name, NULL));
}

static void show_lesson(GSimpleAction *action, GVariant *name, gpointer self)
{
    const GscLesson *lesson = gsc_lesson_find(g_variant_get_string(name, NULL), NULL);
    if (lesson)
        gsc_window_show_lesson(self, lesson);
}

static void compare_kernel(GSimpleAction *action, GVariant *side, gpointer data)
{
    GscWindow *self = data;
    gsc_compare_page_show_kernel(self->compare, g_variant_get_int32(side) > 0,
                                 gsc_session_get_specimen(self->session));
    gsc_window_show_page(self, "compare");
}

static void choose_engine(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_engine_button_pop_up(GSC_WINDOW(self)->engine_button);
}

/* GtkApplication would build this window at every start, at a tenth of the time to the first frame.
 */
static void show_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(GSC_RESOURCE_PATH "/help-overlay.ui");
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "help_overlay"));
    gtk_window_set_transient_for(window, self);
    gtk_window_set_destroy_with_parent(window, TRUE);
    gtk_window_present(window);
}

static void tell(GSimpleAction *action, GVariant *message, gpointer self)
{
    gsc_session_tell(GSC_WINDOW(self)->session, g_variant_get_string(message, NULL));
}

static void present(GSimpleAction *action, GVariant *state, gpointer data)
{
    GscWindow *self = data;
    gboolean presenting = g_variant_get_boolean(state);
    GdkRectangle screen = {0};
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(self));
    GdkMonitor *monitor =
        surface ? gdk_display_get_monitor_at_surface(gdk_surface_get_display(surface), surface)
                : NULL;
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    g_simple_action_set_state(action, state);
    gsc_widget_set_class(GTK_WIDGET(self), "presenting", presenting);
    gsc_widget_set_class(GTK_WIDGET(self), "roomy",
                         presenting && screen.height >= 1000 && screen.width >= 1700);
    gtk_widget_set_visible(self->sidebar, !presenting);
    g_object_set(self, "fullscreened", presenting, NULL);
}

static void add_property_action(GscWindow *self, const char *name, gpointer object,
                                const char *property)
{
    g_autoptr(GPropertyAction) action = g_property_action_new(name, object, property);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

void gsc_window_add_actions(GscWindow *self)
{
    static const GActionEntry entries[] = {
        {"run", run},
        {"repeat", repeat},
        {"advance", advance, "i"},
        {"export", export},
        {"page", show_page, "s"},
        {"lesson", show_lesson, "s"},
        {"compare-kernel", compare_kernel, "i"},
        {"choose-engine", choose_engine},
        {"show-help-overlay", show_shortcuts},
        {"tell", tell, "s"},
        {"present", NULL, NULL, "false", present},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    add_property_action(self, "widen", self->session, "widen");
    add_property_action(self, "sidebar", self->sidebar, "visible");

    /* Not an accelerator: a search bar or a popover must see Escape first. */
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_callback_action_new(on_escape, NULL, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
