/* One launch is on show at a time, since a copy of a lesson may have thousands. */
#include "app/code/gsc-form.h"

#include "analysis/gsc-open.h"
#include "analysis/gsc-plan-sync.h"
#include "app/code/gsc-argument-row.h"
#include "app/code/gsc-field.h"
#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-widgets.h"
#include "model/gsc-arguments.h"

#include <glib/gi18n.h>

struct _GscForm {
    AdwBin parent_instance;
    /* Template */
    GtkWidget *launch_box, *reordering, *no_reference;
    GtkDropDown *chooser;
    GtkStringList *launches;
    GtkMenuButton *add;
    GtkListBox *rows;
    GtkCheckButton *repeating;
    GscField *global, *local, *repeat, *expected, *tolerance, *options;
    GtkButton *reference;
    GtkLabel *complaint;
    /* Owned */
    GscDocument *document;
    GtkStringList *arguments; /* for each row, its index and all that it was made from */
    guint launch;
    gboolean filling;
};

G_DEFINE_FINAL_TYPE(GscForm, gsc_form, ADW_TYPE_BIN)

static GscPlan *get_plan(GscForm *self)
{
    return gsc_document_get_plan(self->document);
}

static GscPlanLaunch *get_launch(GscForm *self)
{
    GscPlan *plan = get_plan(self);
    return self->launch < plan->launches->len ? gsc_plan_get_launch(plan, self->launch) : NULL;
}

static GtkWidget *find_refused(GtkWidget *widget)
{
    if (GSC_IS_FIELD(widget))
        return gsc_field_get_complaint(GSC_FIELD(widget)) ? widget : NULL;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_refused(child);
    return found;
}

GtkWidget *gsc_form_get_refused_field(GscForm *self)
{
    return find_refused(GTK_WIDGET(self));
}

static void complain(GtkWidget *widget, const char *name, GVariant *parameter)
{
    GtkWidget *refused = find_refused(widget);
    gsc_label_set_or_hide(GSC_FORM(widget)->complaint,
                          refused ? gsc_field_get_complaint(GSC_FIELD(refused)) : NULL);
}

/* Most edits change nothing here, and then no widget is made anew. */
static void set_strings(GtkStringList *list, GStrvBuilder *builder)
{
    g_auto(GStrv) strings = g_strv_builder_end(builder);
    guint same = 0, count = g_list_model_get_n_items(G_LIST_MODEL(list));
    while (strings[same] && g_strcmp0(strings[same], gtk_string_list_get_string(list, same)) == 0)
        same++;
    if (strings[same] || same < count)
        gtk_string_list_splice(list, same, count - same, (const char *const *)strings + same);
}

static GtkWidget *new_row(gpointer item, gpointer data)
{
    GscForm *self = data;
    return gsc_argument_row_new(
        self->document, self->launch,
        (guint)g_ascii_strtoull(gtk_string_object_get_string(item), NULL, 10));
}

/* The guessed lengths tell which buffers a repeat would use. */
static gboolean guess_repeat(GscForm *self, GscPlanRepeat *repeat)
{
    const GscPlan *guessed = gsc_checker_get_guessed(gsc_document_get_checker(self->document));
    const GscPlanLaunch *twin =
        gsc_setting_find_guessed_launch(get_plan(self), self->launch, guessed);
    GscPlanLaunch trial = twin ? *twin : (GscPlanLaunch){0};
    if (!twin || strpbrk(twin->global, "x,") || !gsc_plan_launch_guess_repeat(&trial, guessed))
        return FALSE;
    *repeat = trial.repeat;
    return TRUE;
}

static void show_launch(GscForm *self, guint index)
{
    self->launch = index;
    gsc_field_show(self->global, self->document, (GscSetting){GSC_SETTING_GLOBAL, index},
                   _("Work-items"));
    gsc_field_show(self->local, self->document, (GscSetting){GSC_SETTING_LOCAL, index},
                   _("Group size"));
    gsc_field_show(self->repeat, self->document, (GscSetting){GSC_SETTING_REPEAT, index},
                   _("Repeat"));
}

static void refresh(GscForm *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const GscPlan *plan = get_plan(self);
    guint count = plan->launches->len;
    if (self->launch >= MAX(count, 1))
        show_launch(self, MAX(count, 1) - 1);
    const GscPlanLaunch *launch = get_launch(self);
    g_autoptr(GStrvBuilder) titles = g_strv_builder_new(), arguments = g_strv_builder_new();
    for (guint i = 0; i < count; i++) {
        /* Translators: a launch's number, how many there are, and its kernel. */
        g_autofree char *title = g_strdup_printf(_("%u of %u: %.24s"), i + 1, count,
                                                 gsc_plan_get_launch(plan, i)->kernel);
        g_strv_builder_add(titles, title);
    }
    for (guint i = 0; launch && i < launch->args->len; i++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, i);
        g_autofree char *key =
            g_strdup_printf("%u %u %s %s", i, self->launch, arg->name ? arg->name : "",
                            arg->type_name ? arg->type_name : "");
        g_strv_builder_add(arguments, key);
    }
    self->filling = TRUE;
    set_strings(self->launches, titles);
    set_strings(self->arguments, arguments);
    gtk_drop_down_set_selected(self->chooser, self->launch);
    gtk_check_button_set_active(self->repeating, launch && launch->repeat.enabled);
    self->filling = FALSE;
    gtk_widget_set_visible(self->launch_box, launch != NULL);
    gtk_widget_set_visible(self->reordering, count > 1);
    gtk_widget_set_visible(GTK_WIDGET(self->repeating),
                           launch &&
                               (launch->repeat.enabled || guess_repeat(self, &(GscPlanRepeat){0})));
    gtk_widget_action_set_enabled(widget, "form.earlier", self->launch > 0);
    gtk_widget_action_set_enabled(widget, "form.later", self->launch + 1 < count);
    gtk_widget_set_visible(self->no_reference, plan->reference != NULL);
    gtk_button_set_label(self->reference, !plan->reference       ? _("Choose a File…")
                                          : plan->reference_name ? plan->reference_name
                                                                 : "kernel.cl");
    complain(widget, NULL, NULL);
}

static void on_launch_chosen(GscForm *self)
{
    if (self->filling || gtk_drop_down_get_selected(self->chooser) == GTK_INVALID_LIST_POSITION)
        return;
    show_launch(self, gtk_drop_down_get_selected(self->chooser));
    refresh(self);
}

static void on_repeat_toggled(GscForm *self)
{
    if (self->filling)
        return;
    if (gtk_check_button_get_active(self->repeating))
        guess_repeat(self, &get_launch(self)->repeat);
    else
        get_launch(self)->repeat.enabled = FALSE;
    gsc_document_touch(self->document, TRUE);
}

static void move_launch(GtkWidget *widget, const char *name, GVariant *parameter)
{
    GscForm *self = GSC_FORM(widget);
    GPtrArray *launches = get_plan(self)->launches;
    guint to = g_str_equal(name, "form.later") ? self->launch + 1 : self->launch - 1;
    g_ptr_array_insert(launches, (int)to, g_ptr_array_steal_index(launches, self->launch));
    show_launch(self, to);
    gsc_document_touch(self->document, TRUE);
}

static void remove_launch(GtkWidget *widget, const char *name, GVariant *parameter)
{
    GscForm *self = GSC_FORM(widget);
    g_ptr_array_remove_index(get_plan(self)->launches, self->launch);
    gsc_document_touch(self->document, TRUE);
}

static GPtrArray *get_signatures(GscForm *self)
{
    return gsc_checker_get_signatures(gsc_document_get_checker(self->document));
}

static void add_launch(GtkWidget *widget, const char *name, GVariant *kernel)
{
    GscForm *self = GSC_FORM(widget);
    const GscSignature *signature =
        gsc_signatures_find(get_signatures(self), g_variant_get_string(kernel, NULL));
    if (!signature)
        return;
    gsc_plan_add_guessed_launch(get_plan(self), signature);
    show_launch(self, get_plan(self)->launches->len - 1);
    gsc_document_touch(self->document, TRUE);
}

static void list_kernels(GtkMenuButton *button, gpointer self)
{
    g_autoptr(GMenu) menu = g_menu_new();
    for (guint i = 0; i < get_signatures(self)->len; i++) {
        const char *name = ((GscSignature *)g_ptr_array_index(get_signatures(self), i))->name;
        g_autoptr(GString) label = g_string_new(name);
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "form.add", "s", name);
        g_menu_append_item(menu, item);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

void gsc_form_load_reference(GscForm *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (gsc_open_load_reference(get_plan(self), path, &error))
        gsc_document_touch(self->document, TRUE);
    else
        gsc_widget_show_error(GTK_WIDGET(self), _("Cannot Open"), error->message);
}

static void on_reference_chosen(GtkWidget *widget, const char *path)
{
    gsc_form_load_reference(GSC_FORM(widget), path);
}

static void choose_reference(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gsc_widget_ask_for_file(widget, _("Open a Reference Kernel"), NULL,
                            (const char *[]){"*.cl", NULL}, on_reference_chosen);
}

static void drop_reference(GtkWidget *widget, const char *name, GVariant *parameter)
{
    GscForm *self = GSC_FORM(widget);
    gsc_plan_set_text(&get_plan(self)->reference, NULL);
    gsc_plan_set_text(&get_plan(self)->reference_name, NULL);
    gsc_document_touch(self->document, TRUE);
}

GscForm *gsc_form_new(GscDocument *document)
{
    GscForm *self = g_object_new(GSC_TYPE_FORM, NULL);
    self->document = g_object_ref(document);
    gsc_field_show(self->expected, document, (GscSetting){GSC_SETTING_EXPECTED},
                   _("Expected result"));
    gsc_field_show(self->tolerance, document, (GscSetting){GSC_SETTING_TOLERANCE}, _("Tolerance"));
    gsc_field_show(self->options, document, (GscSetting){GSC_SETTING_OPTIONS}, _("Build options"));
    show_launch(self, 0);
    g_signal_connect_object(document, "edited", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "fitted", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(gsc_document_get_checker(document), "guessed", G_CALLBACK(refresh),
                            self, G_CONNECT_SWAPPED);
    refresh(self);
    return self;
}

static void gsc_form_dispose(GObject *object)
{
    GscForm *self = GSC_FORM(object);
    self->filling = TRUE;
    g_clear_object(&self->arguments);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(gsc_form_parent_class)->dispose(object);
}

static void gsc_form_class_init(GscFormClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_form_dispose;
    g_type_ensure(GSC_TYPE_FIELD);
    gtk_widget_class_set_template_from_resource(widget_class, GSC_RESOURCE_PATH "/gsc-form.ui");
    gtk_widget_class_bind_template_child(widget_class, GscForm, launch_box);
    gtk_widget_class_bind_template_child(widget_class, GscForm, reordering);
    gtk_widget_class_bind_template_child(widget_class, GscForm, no_reference);
    gtk_widget_class_bind_template_child(widget_class, GscForm, chooser);
    gtk_widget_class_bind_template_child(widget_class, GscForm, launches);
    gtk_widget_class_bind_template_child(widget_class, GscForm, add);
    gtk_widget_class_bind_template_child(widget_class, GscForm, rows);
    gtk_widget_class_bind_template_child(widget_class, GscForm, repeating);
    gtk_widget_class_bind_template_child(widget_class, GscForm, global);
    gtk_widget_class_bind_template_child(widget_class, GscForm, local);
    gtk_widget_class_bind_template_child(widget_class, GscForm, repeat);
    gtk_widget_class_bind_template_child(widget_class, GscForm, expected);
    gtk_widget_class_bind_template_child(widget_class, GscForm, tolerance);
    gtk_widget_class_bind_template_child(widget_class, GscForm, options);
    gtk_widget_class_bind_template_child(widget_class, GscForm, reference);
    gtk_widget_class_bind_template_child(widget_class, GscForm, complaint);
    gtk_widget_class_bind_template_callback(widget_class, on_launch_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_repeat_toggled);
    gtk_widget_class_install_action(widget_class, "form.complain", NULL, complain);
    gtk_widget_class_install_action(widget_class, "form.earlier", NULL, move_launch);
    gtk_widget_class_install_action(widget_class, "form.later", NULL, move_launch);
    gtk_widget_class_install_action(widget_class, "form.remove", NULL, remove_launch);
    gtk_widget_class_install_action(widget_class, "form.add", "s", add_launch);
    gtk_widget_class_install_action(widget_class, "form.choose-reference", NULL, choose_reference);
    gtk_widget_class_install_action(widget_class, "form.drop-reference", NULL, drop_reference);
}

static void gsc_form_init(GscForm *self)
{
    self->filling = TRUE;
    gtk_widget_init_template(GTK_WIDGET(self));
    self->arguments = gtk_string_list_new(NULL);
    gtk_list_box_bind_model(self->rows, G_LIST_MODEL(self->arguments), new_row, self, NULL);
    gtk_menu_button_set_create_popup_func(self->add, list_kernels, self, NULL);
}
