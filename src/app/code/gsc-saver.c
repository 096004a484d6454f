/* The dialogs are modal, so one document is asked about at a time. */
#include "app/code/gsc-saver.h"

#include "analysis/gsc-open.h"
#include "app/widgets/gsc-post.h"
#include "app/widgets/gsc-widgets.h"
#include "formats/gsc-plan-file.h"

#include <glib/gi18n.h>

typedef enum {
    THEN_STAY,
    THEN_CLOSE,
    THEN_QUIT, /* close the document, and go on closing the window */
} Then;

struct _GscSaver {
    GObject parent_instance;
    GtkWidget *window; /* borrowed; NULL once it has gone */
    GscDocumentList *list;
    GscDocument *asked; /* what the open dialog is about, and what follows it */
    Then then;
    GtkWidget *question; /* about unsaved work; borrowed, or NULL */
};

G_DEFINE_FINAL_TYPE(GscSaver, gsc_saver, G_TYPE_OBJECT)

/* From an idle, as the dialog that was answered must go before its parent does. */
static void close_window(gpointer data)
{
    g_autoptr(GscSaver) self = data;
    if (self->window)
        gtk_window_close(GTK_WINDOW(self->window));
}

static void go_on(GscSaver *self)
{
    g_autoptr(GscDocument) document = g_steal_pointer(&self->asked);
    if (self->then != THEN_STAY)
        gsc_document_list_remove(self->list, document);
    if (self->then == THEN_QUIT)
        gsc_post(close_window, g_object_ref(self));
}

static void save_to(GscSaver *self, const char *path)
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
    GscSaver *self = g_object_get_data(G_OBJECT(window), "saver");
    g_autofree char *full = g_strconcat(path, GSC_PLAN_EXTENSION, NULL);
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

static void ask_for_path(GscSaver *self)
{
    const char *path = gsc_document_get_path(self->asked);
    g_autofree char *stem = g_strdup(path ? path : gsc_document_get_name(self->asked));
    if (path && gsc_open_get_kind(path) != GSC_FILE_UNKNOWN)
        *strrchr(stem, '.') = '\0';
    else
        g_strdelimit(stem, "/", '-');
    g_autofree char *name = g_strconcat(stem, GSC_PLAN_EXTENSION, NULL);
    gsc_widget_ask_for_file(self->window, _("Save the Kernel"), name,
                            (const char *[]){"*.groupscope", "*.cl", NULL}, on_path_chosen);
}

static void on_change_answer(GscSaver *self, const char *response)
{
    if (g_str_equal(response, "replace"))
        save_to(self, gsc_document_get_path(self->asked));
    else if (g_str_equal(response, "save-as"))
        ask_for_path(self);
}

static AdwMessageDialog *new_question(GscSaver *self, const char *heading, const char *body,
                                      GCallback answered)
{
    GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(self->window), heading, body);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Cancel"));
    g_signal_connect_object(dialog, "response", answered, self, G_CONNECT_SWAPPED);
    return ADW_MESSAGE_DIALOG(dialog);
}

static void ask_about_change(GscSaver *self)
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

static void save_asked(GscSaver *self)
{
    if (!gsc_document_fits_its_file(self->asked))
        ask_for_path(self);
    else if (gsc_document_file_has_changed(self->asked))
        ask_about_change(self);
    else
        save_to(self, gsc_document_get_path(self->asked));
}

static void begin(GscSaver *self, GscDocument *document, Then then)
{
    g_set_object(&self->asked, document);
    self->then = then;
}

static void save(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscSaver *self = data;
    begin(self, gsc_document_list_get_current(self->list), THEN_STAY);
    save_asked(self);
}

static void save_as(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscSaver *self = data;
    begin(self, gsc_document_list_get_current(self->list), THEN_STAY);
    ask_for_path(self);
}

static void on_close_answer(GscSaver *self, const char *response)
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

static void ask_about_closing(GscSaver *self, GscDocument *document, Then then)
{
    if (self->question)
        return;
    begin(self, document, then);
    gsc_document_list_show(self->list, document);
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

static void close_document(GscSaver *self, GscDocument *document)
{
    if (gsc_document_is_modified(document))
        ask_about_closing(self, document, THEN_CLOSE);
    else
        gsc_document_list_remove(self->list, document);
}

static void close_kernel(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    close_document(self, gsc_document_list_get_current(GSC_SAVER(self)->list));
}

static gboolean on_close_request(GscSaver *self)
{
    GscDocument *document = NULL;
    for (guint i = 0; (document = gsc_document_list_get(self->list, i)); i++) {
        if (gsc_document_is_modified(document)) {
            ask_about_closing(self, document, THEN_QUIT);
            return GDK_EVENT_STOP;
        }
    }
    return GDK_EVENT_PROPAGATE;
}

/* Closing is for the kernel in sight only. Saving also serves one that is looked at in Step. */
static void enable_actions(GscSaver *self)
{
    static const char *const names[] = {"close-kernel", "save", "save-as"};
    for (gsize i = 0; self->window && i < G_N_ELEMENTS(names); i++) {
        GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->window), names[i]);
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action),
                                    (i == 0 ? gsc_document_list_get_shown(self->list)
                                            : gsc_document_list_get_current(self->list)) != NULL);
    }
}

static void on_window_gone(GscSaver *self)
{
    self->window = NULL;
}

GscSaver *gsc_saver_new(GscDocumentList *list, GtkApplicationWindow *window)
{
    static const GActionEntry entries[] = {
        {"save", save}, {"save-as", save_as}, {"close-kernel", close_kernel}};
    GscSaver *self = g_object_new(GSC_TYPE_SAVER, NULL);
    self->window = GTK_WIDGET(window);
    self->list = g_object_ref(list);
    g_object_set_data(G_OBJECT(window), "saver", self);
    g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), self);
    g_signal_connect_object(window, "close-request", G_CALLBACK(on_close_request), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(window, "unrealize", G_CALLBACK(on_window_gone), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(list, "changed", G_CALLBACK(enable_actions), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(list, "close-wanted", G_CALLBACK(close_document), self,
                            G_CONNECT_SWAPPED);
    enable_actions(self);
    return self;
}

static void gsc_saver_finalize(GObject *object)
{
    g_clear_object(&GSC_SAVER(object)->asked);
    g_object_unref(GSC_SAVER(object)->list);
    G_OBJECT_CLASS(gsc_saver_parent_class)->finalize(object);
}

static void gsc_saver_class_init(GscSaverClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_saver_finalize;
}

static void gsc_saver_init(GscSaver *self)
{
}
