#include "app/code/gsc-argument-row.h"

#include "analysis/gsc-open.h"
#include "app/code/gsc-field.h"
#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-widgets.h"
#include "model/gsc-arguments.h"

#include <glib/gi18n.h>

#define NULL_POINTER (-1)
#define NEW_BUFFER (-2)

struct _GscArgumentRow {
    GtkListBoxRow parent_instance;
    /* Template */
    GtkLabel *name, *type;
    GscField *length, *value;
    GtkWidget *more;
    GMenu *buffers;
    /* Owned */
    GscDocument *document;
    guint launch, arg;
    GscType scalar;
};

G_DEFINE_FINAL_TYPE(GscArgumentRow, gsc_argument_row, GTK_TYPE_LIST_BOX_ROW)

/* NULL for a row that is about to go. */
static GscPlanArg *get_arg(GscArgumentRow *self)
{
    const GscPlan *plan = gsc_document_get_plan(self->document);
    const GscPlanLaunch *launch =
        self->launch < plan->launches->len ? gsc_plan_get_launch(plan, self->launch) : NULL;
    return launch && self->arg < launch->args->len ? gsc_plan_launch_get_arg(launch, self->arg)
                                                   : NULL;
}

static GscPlanBuffer *get_buffer(GscArgumentRow *self)
{
    const GscPlanArg *arg = get_arg(self);
    return arg && arg->kind == GSC_ARG_BUFFER
               ? gsc_plan_get_buffer(gsc_document_get_plan(self->document), arg->buffer)
               : NULL;
}

static void describe(GscArgumentRow *self)
{
    const GscPlanArg *arg = get_arg(self);
    const GscPlanBuffer *buffer = get_buffer(self);
    if (!arg)
        return;
    const char *type = arg->type_name ? arg->type_name : "";
    g_autofree char *text = arg->kind == GSC_ARG_VALUE   ? g_strdup(type)
                            : arg->kind == GSC_ARG_LOCAL ? g_strdup_printf("local %s *", type)
                            : buffer && g_strcmp0(buffer->name, arg->name) == 0
                                ? g_strdup_printf("%s *", type)
                                : g_strdup_printf("→ %s", buffer ? buffer->name : "NULL");
    gtk_label_set_text(self->type, text);
    gtk_widget_set_child_visible(self->more, buffer || arg->kind == GSC_ARG_NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "argument.fill", buffer != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "argument.load", buffer != NULL);
}

static void fill(GtkWidget *widget, const char *name, GVariant *text)
{
    GscField *value = GSC_ARGUMENT_ROW(widget)->value;
    gtk_editable_set_text(GTK_EDITABLE(value), g_variant_get_string(text, NULL));
}

static void list_buffers(GtkMenuButton *button, gpointer data)
{
    GscArgumentRow *self = data;
    const GscPlan *plan = gsc_document_get_plan(self->document);
    g_menu_remove_all(self->buffers);
    for (guint i = 0; i < plan->buffers->len; i++) {
        const GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, i);
        g_autoptr(GString) label = g_string_new(NULL);
        g_string_printf(label, _("Pass the Buffer “%s”"), buffer->name);
        g_string_replace(label, "_", "__", 0);
        g_autofree char *action = g_strdup_printf("argument.pass(%u)", i);
        if (buffer != get_buffer(self))
            g_menu_append(self->buffers, label->str, action);
    }
}

static void pass_buffer(GtkWidget *widget, const char *name, GVariant *choice)
{
    GscArgumentRow *self = GSC_ARGUMENT_ROW(widget);
    GscPlan *plan = gsc_document_get_plan(self->document);
    GscPlanArg *arg = get_arg(self);
    int index = g_variant_get_int32(choice);
    if (index == NEW_BUFFER) {
        index = (int)gsc_plan_add_buffer(plan, gtk_label_get_text(self->name), self->scalar, 1,
                                         gsc_fill_constant(self->scalar, 0));
        gsc_plan_get_buffer(plan, index)->guessed_length = TRUE;
        gsc_plan_get_buffer(plan, index)->guessed_contents = TRUE;
    }
    if (index >= (int)plan->buffers->len)
        return;
    arg->kind = index == NULL_POINTER ? GSC_ARG_NULL : GSC_ARG_BUFFER;
    arg->buffer = MAX(index, 0);
    gsc_document_touch(self->document, TRUE);
}

/* The thread loads into a plan of its own, whose title is the file's path. */
static void load(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    GscPlan *holder = data;
    GError *error = NULL;
    if (gsc_open_load_numbers(holder, 0, holder->program->title, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_loaded(GObject *source, GAsyncResult *result, gpointer data)
{
    GscArgumentRow *self = GSC_ARGUMENT_ROW(source);
    g_autoptr(GError) error = NULL;
    gboolean ok = g_task_propagate_boolean(G_TASK(result), &error);
    GscPlanBuffer *buffer = get_buffer(self);
    if (!gtk_widget_get_root(GTK_WIDGET(self)) || !buffer)
        return;
    if (!ok) {
        gsc_widget_show_error(GTK_WIDGET(self), _("Cannot Open"), error->message);
        return;
    }
    GscPlan *holder = g_task_get_task_data(G_TASK(result));
    GscPlan *plan = gsc_document_get_plan(self->document);
    GscPlanBuffer *loaded = gsc_plan_get_buffer(holder, 0);
    gsc_plan_buffer_set_type(loaded, buffer->type);
    gsc_setting_drop_origin(plan, buffer);
    gsc_plan_buffer_set_fill(buffer, gsc_fill_copy(&loaded->fill));
    gsc_plan_set_text(&buffer->origin, loaded->origin);
    gsc_plan_set_text(&buffer->length, loaded->length);
    buffer->guessed_length = FALSE;
    gsc_experiment_add_note(plan->program, "%s", holder->program->notes[0]);
    gsc_document_touch(self->document, TRUE);
}

void gsc_argument_row_load(GscArgumentRow *self, const char *path)
{
    if (!get_buffer(self))
        return;
    GscPlan *holder = gsc_plan_new(path, NULL);
    gsc_plan_add_buffer(holder, "", get_buffer(self)->type, 1, gsc_fill_unset());
    g_autoptr(GTask) task = g_task_new(self, NULL, on_loaded, NULL);
    g_task_set_task_data(task, holder, (GDestroyNotify)gsc_plan_free);
    g_task_run_in_thread(task, load);
}

static void on_file_chosen(GtkWidget *widget, const char *path)
{
    gsc_argument_row_load(GSC_ARGUMENT_ROW(widget), path);
}

static void ask_for_file(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gsc_widget_ask_for_file(widget, _("Open a File of Numbers"), NULL, NULL, on_file_chosen);
}

GtkWidget *gsc_argument_row_new(GscDocument *document, guint launch, guint arg)
{
    GscArgumentRow *self = g_object_new(GSC_TYPE_ARGUMENT_ROW, NULL);
    self->document = g_object_ref(document);
    self->launch = launch;
    self->arg = arg;
    const GscSignature *signature =
        gsc_signatures_find(gsc_checker_get_signatures(gsc_document_get_checker(document)),
                            gsc_plan_get_launch(gsc_document_get_plan(document), launch)->kernel);
    self->scalar = signature && arg < signature->parameters->len
                       ? ((GscParameter *)g_ptr_array_index(signature->parameters, arg))->type
                       : GSC_TYPE_UCHAR;
    g_autofree char *name =
        get_arg(self)->name ? g_strdup(get_arg(self)->name) : g_strdup_printf("#%u", arg + 1);
    g_autofree char *length = g_strdup_printf(_("Length of %s"), name);
    gsize bytes = gsc_type_get_size(self->scalar);
    gtk_label_set_text(self->name, name);
    gsc_field_show(self->length, document, (GscSetting){GSC_SETTING_LENGTH, launch, arg, bytes},
                   length);
    gsc_field_show(self->value, document, (GscSetting){GSC_SETTING_VALUE, launch, arg, bytes},
                   name);
    g_signal_connect_object(document, "edited", G_CALLBACK(describe), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "fitted", G_CALLBACK(describe), self, G_CONNECT_SWAPPED);
    describe(self);
    return GTK_WIDGET(self);
}

static void gsc_argument_row_dispose(GObject *object)
{
    g_signal_handlers_disconnect_by_data(GSC_ARGUMENT_ROW(object)->document, object);
    G_OBJECT_CLASS(gsc_argument_row_parent_class)->dispose(object);
}

static void gsc_argument_row_finalize(GObject *object)
{
    g_object_unref(GSC_ARGUMENT_ROW(object)->document);
    G_OBJECT_CLASS(gsc_argument_row_parent_class)->finalize(object);
}

static void gsc_argument_row_class_init(GscArgumentRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_argument_row_dispose;
    G_OBJECT_CLASS(class)->finalize = gsc_argument_row_finalize;
    g_type_ensure(GSC_TYPE_FIELD);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-argument-row.ui");
    gtk_widget_class_bind_template_child(widget_class, GscArgumentRow, name);
    gtk_widget_class_bind_template_child(widget_class, GscArgumentRow, type);
    gtk_widget_class_bind_template_child(widget_class, GscArgumentRow, length);
    gtk_widget_class_bind_template_child(widget_class, GscArgumentRow, value);
    gtk_widget_class_bind_template_child(widget_class, GscArgumentRow, more);
    gtk_widget_class_bind_template_child(widget_class, GscArgumentRow, buffers);
    gtk_widget_class_install_action(widget_class, "argument.fill", "s", fill);
    gtk_widget_class_install_action(widget_class, "argument.load", NULL, ask_for_file);
    gtk_widget_class_install_action(widget_class, "argument.pass", "i", pass_buffer);
}

static void gsc_argument_row_init(GscArgumentRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->more), list_buffers, self, NULL);
}
