/* Saving and closing. Their dialogs are modal, so one document is asked about at a time. */
#include "app/code/gsc-workspace-private.h"

#include "app/widgets/gsc-post.h"
#include "app/widgets/gsc-widgets.h"
#include "formats/gsc-draft-file.h"
#include "formats/gsc-open.h"

#include <glib/gi18n.h>

/* From an idle, as the dialog that was answered must go before its parent does. */
static void close_window(gpointer data)
{
    g_autoptr(GscWorkspace) self = data;
    if (!g_cancellable_is_cancelled(self->cancellable))
        gtk_window_close(GTK_WINDOW(self->window));
}

static void go_on(GscWorkspace *self)
{
    g_autoptr(GscDocument) document = g_steal_pointer(&self->asked);
    if (self->then != GSC_THEN_STAY)
        gsc_workspace_remove(self, document);
    if (self->then == GSC_THEN_QUIT)
        gsc_post(close_window, g_object_ref(self));
}

static void save_to(GscWorkspace *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!gsc_document_save(self->asked, path, &error))
        gsc_widget_show_error(self->window, _("Cannot Save"), error->message);
    else if (!gsc_document_is_modified(self->asked))
        go_on(self);
}

/* The chooser has asked about replacing the name as it was typed, and no other. */
static void on_path_chosen(GtkWidget *window, const char *path)
{
    GscWorkspace *self = gsc_workspace_from_window(window);
    g_autofree char *full = g_strconcat(path, GSC_DRAFT_EXTENSION, NULL);
    g_autofree char *name = g_filename_display_basename(full);
    g_autofree char *message =
        g_strdup_printf(_("“%s” exists. To replace it, choose it by its full name."), name);
    if (!self->asked)
        return;
    if (gsc_open_get_kind(path) != GSC_FILE_UNKNOWN)
        save_to(self, path);
    else if (g_file_test(full, G_FILE_TEST_EXISTS))
        gsc_widget_show_error(window, _("Cannot Save"), message);
    else
        save_to(self, full);
}

static void ask_for_path(GscWorkspace *self)
{
    const char *path = gsc_document_get_path(self->asked);
    g_autofree char *stem = g_strdup(path ? path : gsc_document_get_name(self->asked));
    if (path && gsc_open_get_kind(path) != GSC_FILE_UNKNOWN)
        *strrchr(stem, '.') = '\0';
    else
        g_strdelimit(stem, "/", '-');
    g_autofree char *name = g_strconcat(stem, GSC_DRAFT_EXTENSION, NULL);
    gsc_widget_ask_for_file(self->window, _("Save the Kernel"), name,
                            (const char *[]){"*.groupscope", "*.cl", NULL}, on_path_chosen);
}

static void on_change_answer(GscWorkspace *self, const char *response)
{
    if (g_str_equal(response, "replace"))
        save_to(self, gsc_document_get_path(self->asked));
    else if (g_str_equal(response, "save-as"))
        ask_for_path(self);
}

static AdwMessageDialog *new_question(GscWorkspace *self, const char *heading, const char *body,
                                      GCallback answered)
{
    GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(self->window), heading, body);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Cancel"));
    g_signal_connect_object(dialog, "response", answered, self, G_CONNECT_SWAPPED);
    return ADW_MESSAGE_DIALOG(dialog);
}

static void ask_about_change(GscWorkspace *self)
{
    g_autofree char *body =
        g_strdup_printf(_("Another program has changed “%s” since it was opened."),
                        gsc_document_get_name(self->asked));
    AdwMessageDialog *dialog =
        new_question(self, _("Replace the Changed File?"), body, G_CALLBACK(on_change_answer));
    adw_message_dialog_add_responses(dialog, "replace", _("_Replace"), "save-as", _("Save _As…"),
                                     NULL);
    adw_message_dialog_set_response_appearance(dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void save_asked(GscWorkspace *self)
{
    if (!gsc_document_fits_its_file(self->asked))
        ask_for_path(self);
    else if (gsc_document_file_has_changed(self->asked))
        ask_about_change(self);
    else
        save_to(self, gsc_document_get_path(self->asked));
}

static void begin(GscWorkspace *self, GscDocument *document, GscThen then)
{
    g_set_object(&self->asked, document);
    self->then = then;
}

static void save(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscWorkspace *self = data;
    begin(self, self->current, GSC_THEN_STAY);
    save_asked(self);
}

static void save_as(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscWorkspace *self = data;
    begin(self, self->current, GSC_THEN_STAY);
    ask_for_path(self);
}

static void on_close_answer(GscWorkspace *self, const char *response)
{
    /* A dialog that is answered by a call, and then closed, answers twice. */
    if (!self->question)
        return;
    self->question = NULL;
    if (g_str_equal(response, "discard"))
        go_on(self);
    else if (g_str_equal(response, "save"))
        save_asked(self);
}

static void ask_about_closing(GscWorkspace *self, GscDocument *document, GscThen then)
{
    if (self->question)
        return;
    begin(self, document, then);
    gsc_workspace_show(self, document);
    g_autofree char *body =
        g_strdup_printf(_("“%s” has changes that are not saved."), gsc_document_get_name(document));
    AdwMessageDialog *dialog =
        new_question(self, _("Save Before Closing?"), body, G_CALLBACK(on_close_answer));
    adw_message_dialog_add_responses(dialog, "discard", _("_Discard"), "save", _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    self->question = GTK_WIDGET(dialog);
    gtk_window_present(GTK_WINDOW(dialog));
}

void gsc_workspace_close(GscWorkspace *self, GscDocument *document)
{
    if (gsc_document_is_modified(document))
        ask_about_closing(self, document, GSC_THEN_CLOSE);
    else
        gsc_workspace_remove(self, document);
}

static void close_kernel(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_workspace_close(self, GSC_WORKSPACE(self)->current);
}

static gboolean on_close_request(GscWorkspace *self)
{
    GscDocument *document = NULL;
    for (guint i = 0; (document = gsc_workspace_get_document(self, i)); i++) {
        if (gsc_document_is_modified(document)) {
            ask_about_closing(self, document, GSC_THEN_QUIT);
            return GDK_EVENT_STOP;
        }
    }
    return GDK_EVENT_PROPAGATE;
}

void gsc_workspace_set_up_saving(GscWorkspace *self)
{
    static const GActionEntry entries[] = {
        {"save", save}, {"save-as", save_as}, {"close-kernel", close_kernel}};
    g_action_map_add_action_entries(G_ACTION_MAP(self->window), entries, G_N_ELEMENTS(entries),
                                    self);
    g_signal_connect_object(self->window, "close-request", G_CALLBACK(on_close_request), self,
                            G_CONNECT_SWAPPED);
}
