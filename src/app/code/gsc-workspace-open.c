/* The ways in which a document comes into the workspace. */
#include "app/code/gsc-workspace-private.h"

#include "app/widgets/gsc-widgets.h"
#include "base/gsc-text.h"
#include "formats/gsc-draft-file.h"
#include "formats/gsc-open.h"

#include <glib/gi18n.h>

static void add_and_show(GscWorkspace *self, GscDocument *document)
{
    gsc_workspace_add(self, document);
    gsc_workspace_show(self, document);
}

static GscDocument *new_untitled(GscWorkspace *self)
{
    g_autofree char *title = g_strdup_printf(_("Kernel %u"), ++self->n_untitled);
    return gsc_document_new(gsc_draft_new(title, ""), NULL);
}

static void new_kernel(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    add_and_show(self, new_untitled(self));
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GscWorkspace) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (g_cancellable_is_cancelled(self->cancellable))
        return;
    g_autofree char *source = gsc_text_clean(text ? text : "");
    GscDocument *document = new_untitled(self);
    gsc_document_set_source(document, source);
    add_and_show(self, document);
}

static void paste_kernel(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscWorkspace *self = data;
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(self->window), self->cancellable,
                                  on_pasted, g_object_ref(self));
}

static void open_example(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autoptr(GBytes) text =
        g_resources_lookup_data(GSC_RESOURCE_PATH "/example" GSC_DRAFT_EXTENSION, 0, NULL);
    GscDraft *draft = gsc_draft_new_from_text(g_bytes_get_data(text, NULL), NULL);
    g_free(draft->title);
    draft->title = g_strdup(_("Example"));
    add_and_show(self, gsc_document_new(draft, NULL));
}

static void return_draft(GTask *task, GscDraft *draft, GError *error)
{
    if (draft)
        g_task_return_pointer(task, draft, (GDestroyNotify)gsc_draft_free);
    else
        g_task_return_error(task, error);
}

/* NULL once the user has been told why not. */
static GscDraft *finish_draft(GscWorkspace *self, GAsyncResult *result)
{
    g_autoptr(GError) error = NULL;
    GscDraft *draft = g_task_propagate_pointer(G_TASK(result), &error);
    if (!draft && !g_cancellable_is_cancelled(self->cancellable))
        gsc_widget_show_error(self->window, _("Cannot Open"), error->message);
    return draft;
}

static GscDocument *find_document(GscWorkspace *self, const char *path)
{
    GscDocument *document = NULL;
    for (guint i = 0; (document = gsc_workspace_get_document(self, i)); i++) {
        if (g_strcmp0(gsc_document_get_path(document), path) == 0)
            break;
    }
    return document;
}

/* A file that is open already is read again only if that loses nothing. */
static void on_opened(GObject *source, GAsyncResult *result, gpointer data)
{
    GscWorkspace *self = GSC_WORKSPACE(source);
    const char *path = g_task_get_task_data(G_TASK(result));
    g_autoptr(GscDraft) draft = finish_draft(self, result);
    if (!draft)
        return;
    GscDocument *open = find_document(self, path);
    if (open && (gsc_document_is_modified(open) || !gsc_document_file_has_changed(open))) {
        gsc_workspace_show(self, open);
        return;
    }
    add_and_show(self, gsc_document_new(g_steal_pointer(&draft), path));
    if (open)
        gsc_workspace_remove(self, open);
}

static void read_file(GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
    GError *error = NULL;
    GscDraft *draft = gsc_open_draft(path, cancellable, &error);
    return_draft(task, draft, error);
}

void gsc_workspace_open(GscWorkspace *self, const char *path)
{
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_opened, NULL);
    g_task_set_task_data(task, g_canonicalize_filename(path, NULL), g_free);
    g_task_run_in_thread(task, read_file);
}

static void on_file_chosen(GtkWidget *window, const char *path)
{
    gsc_workspace_open(gsc_workspace_from_window(window), path);
}

static void open_file(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_widget_ask_for_file(GSC_WORKSPACE(self)->window, _("Open a Kernel"), NULL,
                            (const char *[]){"*.groupscope", "*.cl", "*.sim", NULL},
                            on_file_chosen);
}

static gboolean on_drop(GscWorkspace *self, const GValue *value)
{
    for (const GSList *file = g_value_get_boxed(value); file; file = file->next) {
        if (g_file_peek_path(file->data))
            gsc_workspace_open(self, g_file_peek_path(file->data));
        else
            gsc_session_tell(self->session, _("Only files on this computer can be opened."));
    }
    return TRUE;
}

typedef struct {
    GscSpecimen *specimen;
    GscDevice *engine;
} Original;

static void original_free(gpointer data)
{
    Original *original = data;
    gsc_specimen_unref(original->specimen);
    gsc_device_unref(original->engine);
    g_free(original);
}

/* A lesson expects a fixed number. Where that is the sum of the first buffer, the copy says so
 * instead, and stays right when its input is edited. */
static void expect_sum(GscDraft *draft)
{
    GscDraftOutput *output = draft->outputs->len == 1 ? gsc_draft_get_output(draft, 0) : NULL;
    if (!output || !output->values || output->values->length != 1)
        return;
    GscDraftOutput fixed = *output;
    *output =
        (GscDraftOutput){fixed.name, fixed.buffer, fixed.offset, 0, GSC_EXPECT_SUM, fixed.values};
    g_autoptr(GscExperiment) trial = gsc_draft_build(draft, NULL);
    if (!trial || gsc_array_get(gsc_experiment_get_output(trial, 0)->expected, 0) !=
                      gsc_array_get(fixed.values, 0))
        *output = fixed;
}

static void copy_specimen(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Original *original = data;
    GError *error = NULL;
    g_autoptr(GscExperiment) experiment =
        gsc_specimen_build(original->specimen, original->engine, &error);
    GscDraft *draft = experiment ? gsc_draft_new_from_experiment(experiment) : NULL;
    if (draft) {
        g_free(draft->title);
        draft->title = g_strdup_printf(_("Copy of %s"), experiment->title);
        expect_sum(draft);
    }
    return_draft(task, draft, error);
}

static void on_copied(GObject *source, GAsyncResult *result, gpointer data)
{
    GscDraft *draft = finish_draft(GSC_WORKSPACE(source), result);
    if (draft)
        add_and_show(GSC_WORKSPACE(source), gsc_document_new(draft, NULL));
}

/* A kernel of the user's is copied as a draft, which keeps its repeats and expectations. */
static gboolean copy_document(GscWorkspace *self, const GscSpecimen *specimen)
{
    GscDocument *document = NULL;
    for (guint i = 0; (document = gsc_workspace_get_document(self, i)); i++) {
        if (gsc_document_get_specimen(document) != specimen)
            continue;
        GscDraft *draft = gsc_draft_copy(gsc_document_get_draft(document));
        g_free(draft->title);
        draft->title = g_strdup_printf(_("Copy of %s"), gsc_document_get_name(document));
        add_and_show(self, gsc_document_new(draft, NULL));
        return TRUE;
    }
    return FALSE;
}

static void edit_copy(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscWorkspace *self = data;
    GscSpecimen *specimen = gsc_session_get_specimen(self->session);
    GscDevice *engine = gsc_session_get_engine(self->session);
    if (!specimen || copy_document(self, specimen))
        return;
    Original *original = g_new(Original, 1);
    *original = (Original){gsc_specimen_ref(specimen),
                           engine ? gsc_device_ref(engine) : gsc_device_new_simulator()};
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_copied, NULL);
    g_task_set_task_data(task, original, original_free);
    g_task_run_in_thread(task, copy_specimen);
}

static void adopt(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    g_task_return_pointer(task, gsc_recovery_adopt_all(), (GDestroyNotify)g_ptr_array_unref);
}

/* A copy that cannot be read is left where it is, and its message says where. */
static void on_adopted(GObject *source, GAsyncResult *result, gpointer data)
{
    GscWorkspace *self = GSC_WORKSPACE(source);
    g_autoptr(GPtrArray) copies = g_task_propagate_pointer(G_TASK(result), NULL);
    GscDocument *wanted = self->current;
    for (guint i = 0; copies && i < copies->len; i++) {
        g_autoptr(GError) error = NULL;
        GscDraft *draft = gsc_recovery_take_draft(copies->pdata[i], &error);
        if (!draft) {
            gsc_widget_show_error(self->window, _("Cannot Open"), error->message);
            continue;
        }
        self->n_untitled++;
        add_and_show(self, gsc_document_new_restored(draft, copies->pdata[i]));
        gsc_session_tell(self->session, _("Unsaved work from last time was restored."));
    }
    if (copies && wanted != self->current && wanted)
        gsc_workspace_show(self, wanted);
}

void gsc_workspace_set_up_opening(GscWorkspace *self)
{
    static const GActionEntry entries[] = {
        {"new", new_kernel}, {"paste-kernel", paste_kernel}, {"example", open_example},
        {"open", open_file}, {"edit-copy", edit_copy},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self->window), entries, G_N_ELEMENTS(entries),
                                    self);
    /* Ahead of an editor, which would take the file's name for text. */
    GtkEventController *drop =
        GTK_EVENT_CONTROLLER(gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY));
    gtk_event_controller_set_propagation_phase(drop, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(self->window, drop);

    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_adopted, NULL);
    g_task_run_in_thread(task, adopt);
}
