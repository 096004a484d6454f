#include "app/shell/gsc-application.h"

#include "app/shell/gsc-window.h"
#include "base/gsc-install.h"
#include "config.h"
#include "engine/gsc-engine.h"

#include <glib/gi18n.h>

struct _GscApplication {
    AdwApplication parent_instance;
    GSettings *settings;
};

G_DEFINE_FINAL_TYPE(GscApplication, gsc_application, ADW_TYPE_APPLICATION)

static const struct {
    const char *action;
    const char *keys[4];
} accelerators[] = {
    {"win.run", {"<Control>r", "<Control>Return"}},
    {"win.repeat", {"<Control><Shift>r"}},
    {"win.advance(1)", {"Page_Down"}},
    {"win.advance(-1)", {"Page_Up"}},
    {"win.present", {"F5", "F11"}},
    {"win.sidebar", {"F9"}},
    {"win.widen", {"<Control>i"}},
    {"win.choose-engine", {"<Control>d"}},
    {"win.export", {"<Control><Shift>e"}},
    {"win.page('compare')", {"<Alt>1"}},
    {"win.page('step')", {"<Alt>2"}},
    {"win.page('code')", {"<Alt>3"}},
    {"win.page('speed')", {"<Alt>4"}},
    {"win.page('basics')", {"<Control>0"}},
    {"win.page('exercises')", {"<Alt>5"}},
    {"win.page('watch')", {"<Alt>6"}},
    {"win.scale(1)", {"<Control>plus", "<Control>equal", "<Control>KP_Add"}},
    {"win.scale(-1)", {"<Control>minus", "<Control>KP_Subtract"}},
    {"win.new", {"<Control>n"}},
    {"win.open", {"<Control>o"}},
    {"win.save", {"<Control>s"}},
    {"win.save-as", {"<Control><Shift>s"}},
    {"win.edit-copy", {"<Control>e"}},
    {"win.close-kernel", {"<Control>w"}},
    {"win.show-help-overlay", {"<Control>question"}},
    {"window.close", {"<Control>q"}},
};

GscApplication *gsc_application_new(GApplicationFlags flags)
{
    return g_object_new(GSC_TYPE_APPLICATION, "application-id", GSC_APP_ID, "flags",
                        flags | G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}

GSettings *gsc_application_get_settings(GscApplication *self)
{
    return self->settings;
}

/* The compiled schema lies with the workers, so that it is found under any prefix. */
static GSettings *open_settings(void)
{
    g_autofree char *worker = gsc_install_find_worker("groupscope-device");
    g_autofree char *folder = g_path_get_dirname(worker);
    g_autoptr(GError) error = NULL;
    GSettingsSchemaSource *source =
        g_settings_schema_source_new_from_directory(folder, NULL, TRUE, &error);
    if (!source)
        g_error("The installation is incomplete: %s", error->message);
    g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(source, GSC_APP_ID, FALSE);
    g_settings_schema_source_unref(source);
    return g_settings_new_full(schema, NULL, NULL);
}

static void apply_colour_scheme(GSettings *settings)
{
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       g_settings_get_enum(settings, "color-scheme"));
}

static void load_styles(void)
{
    g_auto(GStrv) names = g_resources_enumerate_children(GSC_RESOURCE_PATH "/css", 0, NULL);
    for (guint i = 0; names[i]; i++) {
        g_autofree char *path = g_strconcat(GSC_RESOURCE_PATH "/css/", names[i], NULL);
        g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
        gtk_css_provider_load_from_resource(provider, path);
        gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                                   GTK_STYLE_PROVIDER(provider),
                                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    }
}

static void show_about(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    adw_show_about_window(
        gtk_application_get_active_window(self), "application-name", "Groupscope",
        "application-icon", GSC_APP_ID, "version", GSC_VERSION, "license-type", GTK_LICENSE_MIT_X11,
        "comments",
        _("See why OpenCL work-groups cannot wait for each other, and what to do instead"), NULL);
}

static void set_accelerators(GtkApplication *application)
{
    for (gsize i = 0; i < G_N_ELEMENTS(accelerators); i++)
        gtk_application_set_accels_for_action(application, accelerators[i].action,
                                              accelerators[i].keys);
    for (guint i = 0; i < 9 && gsc_lesson_list()[i]; i++) {
        g_autofree char *action = g_strdup_printf("win.lesson('%s')", gsc_lesson_list()[i]->name);
        g_autofree char *keys = g_strdup_printf("<Control>%u", i + 1);
        gtk_application_set_accels_for_action(application, action, (const char *[]){keys, NULL});
    }
}

static void gsc_application_startup(GApplication *application)
{
    static const GActionEntry entries[] = {{"about", show_about}};
    GscApplication *self = GSC_APPLICATION(application);
    G_APPLICATION_CLASS(gsc_application_parent_class)->startup(application);
    gtk_window_set_default_icon_name(GSC_APP_ID);
    /* Else GTK 4.8 asks whether the focus came from inside the label, even where there was none. */
    g_object_set(gtk_settings_get_default(), "gtk-label-select-on-focus", FALSE, NULL);
    /* Else it cuts the top row of pixels off type whose size is no whole number. */
    g_object_set(gtk_settings_get_default(), "gtk-hint-font-metrics", TRUE, NULL);
    load_styles();
    self->settings = open_settings();
    g_signal_connect(self->settings, "changed::color-scheme", G_CALLBACK(apply_colour_scheme),
                     NULL);
    apply_colour_scheme(self->settings);
    g_autoptr(GAction) colours = g_settings_create_action(self->settings, "color-scheme");
    g_action_map_add_action(G_ACTION_MAP(self), colours);
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    set_accelerators(GTK_APPLICATION(self));
}

static int gsc_application_command_line(GApplication *application, GApplicationCommandLine *line)
{
    GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(application));
    if (!GSC_IS_WINDOW(window))
        window = GTK_WINDOW(
            gsc_window_new(GTK_APPLICATION(application), GSC_APPLICATION(application)->settings));
    gtk_window_present(window);
    g_autofree const char **targets = NULL;
    g_variant_dict_lookup(g_application_command_line_get_options_dict(line), G_OPTION_REMAINING,
                          "^a&ay", &targets);
    for (guint i = 0; targets && targets[i]; i++)
        gsc_window_open(GSC_WINDOW(window), targets[i], g_application_command_line_get_cwd(line));
    return 0;
}

static int gsc_application_handle_local_options(GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("groupscope %s\n", GSC_VERSION);
    return 0;
}

static void gsc_application_finalize(GObject *object)
{
    g_clear_object(&GSC_APPLICATION(object)->settings);
    gsc_engine_shutdown();
    G_OBJECT_CLASS(gsc_application_parent_class)->finalize(object);
}

static void gsc_application_class_init(GscApplicationClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_application_finalize;
    G_APPLICATION_CLASS(class)->startup = gsc_application_startup;
    G_APPLICATION_CLASS(class)->command_line = gsc_application_command_line;
    G_APPLICATION_CLASS(class)->handle_local_options = gsc_application_handle_local_options;
}

static void gsc_application_init(GscApplication *self)
{
    GApplication *application = G_APPLICATION(self);
    g_application_add_main_option(application, "version", 0, 0, G_OPTION_ARG_NONE,
                                  _("Show the version"), NULL);
    g_application_add_main_option(application, G_OPTION_REMAINING, 0, 0,
                                  G_OPTION_ARG_FILENAME_ARRAY, "", "[TARGET…]");
    g_application_set_option_context_summary(
        application, _("TARGET is a lesson’s name or folder, LESSON/VARIANT, or a file."));
}
