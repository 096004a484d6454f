/* The form's launches. One is on show at a time, since a copy of a lesson may have thousands. */
#include "app/code/gsc-form-private.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"

#include <glib/gi18n.h>

static GscDraftLaunch *get_launch(GscForm *self)
{
    const GscDraft *draft = gsc_form_get_draft(self);
    return self->launch < draft->launches->len ? gsc_draft_get_launch(draft, self->launch) : NULL;
}

static void choose_launch(GscForm *self, gpointer target, guint choice)
{
    self->launch = choice;
    gsc_form_refill(self, GSC_SECTION_RANGE);
}

static void move_launch(GscForm *self, gpointer step, guint choice)
{
    GPtrArray *launches = gsc_form_get_draft(self)->launches;
    gpointer launch = g_ptr_array_steal_index(launches, self->launch);
    self->launch += GPOINTER_TO_INT(step);
    g_ptr_array_insert(launches, (int)self->launch, launch);
    gsc_form_reshape(self, GSC_SECTION_RANGE);
}

static void remove_launch(GscForm *self, gpointer target, guint choice)
{
    g_ptr_array_remove_index(gsc_form_get_draft(self)->launches, self->launch);
    gsc_form_reshape(self, GSC_SECTION_RANGE);
}

static void add_launch(GSimpleAction *action, GVariant *kernel, gpointer data)
{
    GscForm *self = data;
    const GscSignature *signature =
        gsc_document_find_signature(self->document, g_variant_get_string(kernel, NULL));
    if (!signature)
        return;
    self->launch = gsc_form_get_draft(self)->launches->len;
    gsc_draft_add_default_launch(gsc_form_get_draft(self), signature);
    gsc_form_reshape(self, GSC_SECTION_RANGE);
}

/* Listed when asked for, as a kernel can be added to the source without any field changing. */
static void list_kernels(GtkMenuButton *button, gpointer data)
{
    GscForm *self = data;
    GPtrArray *signatures = gsc_document_get_signatures(self->document);
    g_autoptr(GMenu) menu = g_menu_new();
    for (guint i = 0; i < signatures->len; i++) {
        const char *name = ((GscSignature *)g_ptr_array_index(signatures, i))->name;
        g_autoptr(GString) label = g_string_new(name);
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "launch.add", "s", name);
        g_menu_append_item(menu, item);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static GtkWidget *new_add_button(GscForm *self)
{
    static const GActionEntry entries[] = {{"add", add_launch, "s"}};
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(group), entries, G_N_ELEMENTS(entries), self);
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "list-add-symbolic", "has-frame", FALSE,
                     "name", _("Add a launch"), "tooltip-text", _("Add a launch"), NULL);
    gtk_widget_insert_action_group(button, "launch", G_ACTION_GROUP(group));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), list_kernels, self, NULL);
    return button;
}

static GtkWidget *new_launch_bar(GscForm *self)
{
    const GscDraft *draft = gsc_form_get_draft(self);
    guint count = draft->launches->len;
    GtkStringList *titles = gtk_string_list_new(NULL);
    for (guint i = 0; i < count; i++) {
        /* Translators: a launch's number, how many there are, and its kernel. */
        gtk_string_list_take(titles, g_strdup_printf(_("%u of %u: %.24s"), i + 1, count,
                                                     gsc_draft_get_launch(draft, i)->kernel));
    }
    GtkWidget *chooser =
        gsc_form_new_choice(self, _("Launch"), titles, self->launch, choose_launch, NULL);
    GtkWidget *earlier = gsc_form_new_button(self, _("Move this launch earlier"), "go-up-symbolic",
                                             move_launch, GINT_TO_POINTER(-1));
    GtkWidget *later = gsc_form_new_button(self, _("Move this launch later"), "go-down-symbolic",
                                           move_launch, GINT_TO_POINTER(1));
    GtkWidget *remove = gsc_form_new_button(self, _("Remove this launch"), "list-remove-symbolic",
                                            remove_launch, NULL);
    gtk_widget_set_hexpand(chooser, TRUE);
    g_object_set(earlier, "visible", count > 1, "sensitive", self->launch > 0, NULL);
    g_object_set(later, "visible", count > 1, "sensitive", self->launch + 1 < count, NULL);
    gtk_widget_set_visible(remove, count > 1);
    return gsc_form_new_row(gsc_form_new_label(_("Launch"), "heading"), chooser, earlier, later,
                            remove, new_add_button(self), NULL);
}

/* How many sizes there were, or 0. Those left out are 1. */
static guint parse_range(const char *text, gsize sizes[3], GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\s*[xX×*]\\s*", text, 0, 0);
    guint dims = g_strv_length(parts);
    gboolean ok = dims >= 1 && dims <= 3;
    for (guint d = 0; ok && d < 3; d++)
        ok = gsc_form_parse_size(d < dims ? parts[d] : "1", &sizes[d], NULL);
    if (!ok)
        gsc_fail(error, GSC_ERROR_INPUT, _("Write one to three sizes, such as 256 or 16 x 16."));
    return ok ? dims : 0;
}

static char *format_range(const gsize sizes[3], guint dims)
{
    GString *text = g_string_new(NULL);
    for (guint d = 0; sizes[0] > 0 && d < dims; d++)
        g_string_append_printf(text, "%s%zu", d > 0 ? " × " : "", sizes[d]);
    return g_string_free(text, FALSE);
}

/* Both fields are read together, since one passes through fewer dimensions while it is retyped. */
static gboolean set_range(GscForm *self, gpointer row, const char *text, GError **error)
{
    GtkWidget *items = gtk_widget_get_next_sibling(gtk_widget_get_first_child(row));
    GtkWidget *group = gtk_widget_get_last_child(row);
    g_autofree char *global_text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(items))));
    g_autofree char *local_text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(group))));
    gsize global[3], local[3] = {0, 1, 1};
    if (!g_str_equal(text, global_text) && *text && !parse_range(text, local, error))
        return FALSE;
    guint dims = parse_range(global_text, global, g_str_equal(text, global_text) ? error : NULL);
    guint local_dims = *local_text ? parse_range(local_text, local, NULL) : 1;
    if (dims == 0 || local_dims == 0)
        return !*error;
    GscDraftLaunch *launch = get_launch(self);
    gsc_draft_set_range(gsc_form_get_draft(self), launch,
                        gsc_document_find_signature(self->document, launch->kernel),
                        MAX(dims, local_dims), global, local);
    gsc_form_refill(self, GSC_SECTION_ARGUMENTS);
    return TRUE;
}

void gsc_form_fill_range(GscForm *self, GtkGrid *grid)
{
    const GscDraftLaunch *launch = get_launch(self);
    if (!launch) {
        GtkWidget *hint =
            gsc_form_new_label(_("The arguments appear once a kernel compiles."), "dim-label");
        gtk_label_set_lines(GTK_LABEL(hint), 3);
        gtk_label_set_wrap(GTK_LABEL(hint), TRUE);
        gtk_grid_attach(grid, hint, 0, 0, 1, 1);
        return;
    }
    g_autofree char *global = format_range(launch->global, launch->dims);
    g_autofree char *local = format_range(launch->local, launch->dims);
    GtkWidget *row = gsc_form_new_row(gsc_form_new_label(_("Work-items"), NULL), NULL);
    GtkWidget *items = gsc_form_new_entry(self, _("Work-items"), global, set_range, row);
    GtkWidget *group = gsc_form_new_entry(self, _("Group size"), local, set_range, row);
    gtk_widget_set_tooltip_text(items, _("The global size, rounded up to whole groups"));
    gtk_entry_set_placeholder_text(GTK_ENTRY(group), _("automatic"));
    gtk_box_append(GTK_BOX(row), items);
    gtk_box_append(GTK_BOX(row), gsc_form_new_label(_("Group size"), NULL));
    gtk_box_append(GTK_BOX(row), group);
    gtk_grid_attach(grid, new_launch_bar(self), 0, 0, 1, 1);
    gtk_grid_attach(grid, row, 0, 1, 1, 1);
}

/* One value stands for every lane of a vector. */
static gboolean set_value(GscForm *self, gpointer target, const char *text, GError **error)
{
    GscDraftArg *arg = target;
    g_autoptr(GscArray) values = gsc_numbers_parse(text, arg->value->type, error);
    gsize lanes = arg->value->length;
    if (!values)
        return FALSE;
    if (values->length != 1 && values->length != lanes)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        ngettext("This takes %zu value.", "This takes %zu values.", lanes), lanes);
    gsc_array_unref(arg->value);
    arg->value = gsc_fill_to_array(&(GscFill){GSC_FILL_VALUES, values}, values->type, lanes);
    return TRUE;
}

static gboolean set_local_bytes(GscForm *self, gpointer arg, const char *text, GError **error)
{
    return gsc_form_parse_size(text, &((GscDraftArg *)arg)->local_bytes, error);
}

static void choose_per_item(GscForm *self, gpointer arg, guint choice)
{
    ((GscDraftArg *)arg)->per_item = choice == 0;
    gsc_document_touch(self->document);
}

static guint add_buffer_for(GscForm *self, const GscDraftArg *arg)
{
    GscDraft *draft = gsc_form_get_draft(self);
    const GscDraftLaunch *launch = get_launch(self);
    const GscSignature *signature = gsc_document_find_signature(self->document, launch->kernel);
    GscDraftBuffer like = {.type = GSC_TYPE_INT, .length = launch->global[0]};
    guint index = 0;
    g_ptr_array_find(launch->args, arg, &index);
    if (arg->kind == GSC_ARG_BUFFER)
        like = *gsc_draft_get_buffer(draft, arg->buffer);
    else if (signature && index < signature->parameters->len)
        like.type = ((GscParameter *)g_ptr_array_index(signature->parameters, index))->type;
    return gsc_draft_add_buffer(draft, arg->name ? arg->name : "buffer", like.type, like.length,
                                gsc_fill_constant(like.type, 0));
}

/* After the buffers come a null pointer and a new buffer. */
static void choose_buffer(GscForm *self, gpointer target, guint choice)
{
    GscDraftArg *arg = target;
    guint count = gsc_form_get_draft(self)->buffers->len;
    arg->buffer = choice > count ? add_buffer_for(self, arg) : choice < count ? choice : 0;
    arg->kind = choice == count ? GSC_ARG_NULL : GSC_ARG_BUFFER;
    gsc_form_reshape(self, GSC_SECTION_ARGUMENTS);
}

static GtkWidget *new_arg_field(GscForm *self, GscDraftArg *arg, const char *name)
{
    if (arg->kind == GSC_ARG_VALUE)
        return gsc_form_new_values(self, name, arg->value, set_value, arg);
    if (arg->kind == GSC_ARG_LOCAL) {
        g_autofree char *bytes = g_strdup_printf("%zu", arg->local_bytes);
        g_autofree char *unit = g_strdup_printf(_("Unit of %s"), name);
        const char *units[] = {_("bytes an item"), _("bytes a group"), NULL};
        GtkWidget *entry = gsc_form_new_entry(self, name, bytes, set_local_bytes, arg);
        return gsc_form_new_row(entry,
                                gsc_form_new_choice(self, unit, gtk_string_list_new(units),
                                                    !arg->per_item, choose_per_item, arg),
                                NULL);
    }
    GtkStringList *choices = gsc_form_list_buffers(self);
    gtk_string_list_append(choices, _("Null pointer"));
    gtk_string_list_append(choices, _("New buffer"));
    guint null = gsc_form_get_draft(self)->buffers->len;
    GtkWidget *chooser = gsc_form_new_choice(
        self, name, choices, arg->kind == GSC_ARG_NULL ? null : arg->buffer, choose_buffer, arg);
    gtk_widget_set_hexpand(chooser, TRUE);
    return chooser;
}

static char *name_arg(const GscDraftLaunch *launch, guint index)
{
    const char *name = gsc_draft_launch_get_arg(launch, index)->name;
    return name ? g_strdup(name) : g_strdup_printf("#%u", index + 1);
}

static void toggle_repeat(GscForm *self, gpointer target, guint active)
{
    GscDraftLaunch *launch = target;
    if (active)
        gsc_draft_launch_guess_repeat(launch, gsc_form_get_draft(self));
    else
        launch->repeat.enabled = FALSE;
    gsc_form_reshape(self, GSC_SECTION_ARGUMENTS);
}

/* The choice after the last argument is none. */
static void choose_role(GscForm *self, gpointer role, guint choice)
{
    *(int *)role = choice < get_launch(self)->args->len ? (int)choice : GSC_NO_ARG;
    gsc_document_touch(self->document);
}

static void attach_role(GscForm *self, GtkGrid *grid, int row, const char *label, int *role)
{
    const GscDraftLaunch *launch = get_launch(self);
    GtkStringList *names = gtk_string_list_new(NULL);
    for (guint i = 0; i < launch->args->len; i++)
        gtk_string_list_take(names, name_arg(launch, i));
    if (role == &launch->repeat.count)
        gtk_string_list_append(names, "–");
    guint chosen = *role == GSC_NO_ARG ? launch->args->len : (guint)*role;
    gtk_grid_attach(grid, gsc_form_new_label(label, "indented"), 0, row, 1, 1);
    gtk_grid_attach(grid, gsc_form_new_choice(self, label, names, chosen, choose_role, role), 1,
                    row, 1, 1);
}

static void attach_repeat(GscForm *self, GtkGrid *grid, int row, GscDraftLaunch *launch)
{
    GscDraftLaunch trial = *launch;
    if (!launch->repeat.enabled &&
        (launch->dims > 1 || !gsc_draft_launch_guess_repeat(&trial, gsc_form_get_draft(self))))
        return;
    GtkWidget *check = gsc_form_new_check(self, _("Repeat until one value is left"),
                                          launch->repeat.enabled, toggle_repeat, launch);
    gtk_widget_set_tooltip_text(check, _("Each group leaves one value. The two buffers then swap, "
                                         "and the kernel is launched on those values."));
    gtk_grid_attach(grid, check, 0, row, 2, 1);
    if (!launch->repeat.enabled)
        return;
    attach_role(self, grid, row + 1, _("Read from"), &launch->repeat.from);
    attach_role(self, grid, row + 2, _("Write to"), &launch->repeat.to);
    attach_role(self, grid, row + 3, _("Number of values"), &launch->repeat.count);
}

void gsc_form_fill_arguments(GscForm *self, GtkGrid *grid)
{
    GscDraftLaunch *launch = get_launch(self);
    if (!launch)
        return;
    for (guint i = 0; i < launch->args->len; i++) {
        GscDraftArg *arg = gsc_draft_launch_get_arg(launch, i);
        g_autofree char *name = name_arg(launch, i);
        g_autofree char *type = g_strconcat(arg->kind == GSC_ARG_LOCAL ? "local " : "",
                                            arg->type_name ? arg->type_name : "",
                                            arg->kind == GSC_ARG_VALUE ? "" : " *", NULL);
        gtk_grid_attach(grid, gsc_form_new_typed_label(name, type), 0, (int)i, 1, 1);
        gtk_grid_attach(grid, new_arg_field(self, arg, name), 1, (int)i, 1, 1);
    }
    attach_repeat(self, grid, (int)launch->args->len, launch);
}
