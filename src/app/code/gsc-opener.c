#include "app/code/gsc-opener.h"

#include "analysis/gsc-open.h"
#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-widgets.h"
#include "base/gsc-text.h"
#include "formats/gsc-plan-file.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>

struct _GscOpener {
    GObject parent_instance;
    GtkWidget *window; /* borrowed */
    GscSession *session;
    GscDocumentList *list;
    GCancellable *cancellable; /* cancelled when the window goes */
    guint n_untitled;
};

G_DEFINE_FINAL_TYPE(GscOpener, gsc_opener, G_TYPE_OBJECT)

static GscDocument *new_untitled(GscOpener *self)
{
    g_autofree char *title = g_strdup_printf(_("Kernel %u"), ++self->n_untitled);
    return gsc_document_new(gsc_plan_new(title, ""), NULL);
}

static void new_kernel(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_document_list_add(GSC_OPENER(self)->list, new_untitled(self));
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GscOpener) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (g_cancellable_is_cancelled(self->cancellable))
        return;
    g_autofree char *source = gsc_text_clean(text ? text : "");
    GscDocument *document = new_untitled(self);
    gsc_document_set_source(document, source);
    gsc_document_list_add(self->list, document);
}

static void paste_kernel(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscOpener *self = data;
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(self->window), self->cancellable,
                                  on_pasted, g_object_ref(self));
}

static void open_example(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autoptr(GBytes) text =
        g_resources_lookup_data(GSC_RESOURCE_PATH "/example" GSC_PLAN_EXTENSION, 0, NULL);
    GscPlan *plan = gsc_plan_new_from_text(g_bytes_get_data(text, NULL), NULL);
    g_free(plan->program->title);
    plan->program->title = g_strdup(_("Example"));
    gsc_document_list_add(GSC_OPENER(self)->list, gsc_document_new(plan, NULL));
}

static void return_plan(GTask *task, GscPlan *plan, GError *error)
{
    if (plan)
        g_task_return_pointer(task, plan, (GDestroyNotify)gsc_plan_free);
    else
        g_task_return_error(task, error);
}

/* NULL once the user has been told why not. */
static GscPlan *finish_plan(GscOpener *self, GAsyncResult *result)
{
    g_autoptr(GError) error = NULL;
    GscPlan *plan = g_task_propagate_pointer(G_TASK(result), &error);
    if (!plan && !g_cancellable_is_cancelled(self->cancellable))
        gsc_widget_show_error(self->window, _("Cannot Open"), error->message);
    return plan;
}

static GscDocument *find_document(GscOpener *self, const char *path)
{
    GscDocument *document = NULL;
    for (guint i = 0; (document = gsc_document_list_get(self->list, i)); i++) {
        if (g_strcmp0(gsc_document_get_path(document), path) == 0)
            break;
    }
    return document;
}

/* A file that is open already is read again only if that loses nothing. */
static void on_opened(GObject *source, GAsyncResult *result, gpointer data)
{
    GscOpener *self = GSC_OPENER(source);
    const char *path = g_task_get_task_data(G_TASK(result));
    g_autoptr(GscPlan) plan = finish_plan(self, result);
    if (!plan)
        return;
    GscDocument *open = find_document(self, path);
    if (open && (gsc_document_is_modified(open) || !gsc_document_file_has_changed(open))) {
        gsc_document_list_show(self->list, open);
        return;
    }
    gsc_document_list_add(self->list, gsc_document_new(g_steal_pointer(&plan), path));
    if (open)
        gsc_document_list_remove(self->list, open);
}

static void read_file(GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
    GError *error = NULL;
    GscPlan *plan = gsc_open_plan(path, NULL, cancellable, &error);
    return_plan(task, plan, error);
}

void gsc_opener_open(GscOpener *self, const char *path)
{
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_opened, NULL);
    g_task_set_task_data(task, g_canonicalize_filename(path, NULL), g_free);
    g_task_run_in_thread(task, read_file);
}

typedef struct {
    GscTarget *target;
    GscDevice *engine;
} Original;

static void original_free(gpointer data)
{
    Original *original = data;
    gsc_target_unref(original->target);
    gsc_device_unref(original->engine);
    g_free(original);
}

/* A lesson expects a fixed number. Where that is the sum of the first buffer, the copy says so
 * instead, and stays right when its input is edited. */
static void expect_sum(GscPlan *plan)
{
    GscPlanOutput *output = plan->outputs->len == 1 ? gsc_plan_get_output(plan, 0) : NULL;
    if (!output || !output->values || output->values->length != 1 || output->fold != GSC_FOLD_NONE)
        return;
    g_autoptr(GscArray) fixed = g_steal_pointer(&output->values);
    output->formula = g_strdup_printf("sum(%s)", gsc_plan_get_buffer(plan, 0)->name);
    output->has_tolerance = FALSE;
    g_autoptr(GscExperiment) trial = gsc_plan_build(plan, NULL);
    if (trial &&
        gsc_array_get(gsc_experiment_get_output(trial, 0)->expected, 0) == gsc_array_get(fixed, 0))
        return;
    g_clear_pointer(&output->formula, g_free);
    output->values = g_steal_pointer(&fixed);
    output->has_tolerance = TRUE;
}

static void copy_target(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Original *original = data;
    GError *error = NULL;
    const GscPlan *own = gsc_target_get_plan(original->target);
    g_autoptr(GscExperiment) experiment =
        own ? NULL : gsc_target_build(original->target, original->engine, cancellable, &error);
    GscPlan *plan = own          ? gsc_plan_copy(own)
                    : experiment ? gsc_plan_new_from_experiment(experiment)
                                 : NULL;
    /* A watched launch or a failing case is opened as it is. */
    if (experiment && gsc_target_get_variant(original->target)) {
        g_free(plan->program->title);
        plan->program->title = g_strdup_printf(_("Copy of %s"), experiment->title);
        expect_sum(plan);
    }
    return_plan(task, plan, error);
}

static void on_copied(GObject *source, GAsyncResult *result, gpointer data)
{
    GscPlan *plan = finish_plan(GSC_OPENER(source), result);
    if (plan)
        gsc_document_list_add(GSC_OPENER(source)->list, gsc_document_new(plan, NULL));
}

/* The one whose kernel the session attends to, or NULL. */
static GscDocument *find_attended(GscOpener *self)
{
    GscTarget *target = gsc_session_get_target(self->session);
    GscDocument *document = NULL;
    for (guint i = 0; target && (document = gsc_document_list_get(self->list, i)); i++) {
        if (gsc_checker_get_target(gsc_document_get_checker(document)) == target)
            break;
    }
    return document;
}

static void edit(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscOpener *self = data;
    if (find_attended(self))
        gsc_document_list_show(self->list, find_attended(self));
    else
        gsc_session_show_page(self->session, "code");
}

/* A kernel of the user's is copied as a plan, which keeps its repeats and expectations. */
static gboolean copy_document(GscOpener *self)
{
    GscDocument *document = find_attended(self);
    if (!document)
        return FALSE;
    GscPlan *plan = gsc_plan_copy(gsc_document_get_plan(document));
    g_free(plan->program->title);
    plan->program->title = g_strdup_printf(_("Copy of %s"), gsc_document_get_name(document));
    gsc_document_list_add(self->list, gsc_document_new(plan, NULL));
    return TRUE;
}

static void edit_copy(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscOpener *self = data;
    GscTarget *target = gsc_session_get_target(self->session);
    GscDevice *engine = gsc_session_get_engine(self->session);
    if (!target || copy_document(self))
        return;
    Original *original = g_new(Original, 1);
    *original = (Original){gsc_target_ref(target),
                           engine ? gsc_device_ref(engine) : gsc_device_new_simulator()};
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_copied, NULL);
    g_task_set_task_data(task, original, original_free);
    g_task_run_in_thread(task, copy_target);
}

static void adopt(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    g_task_return_pointer(task, gsc_recovery_adopt_all(), (GDestroyNotify)g_ptr_array_unref);
}

/* A copy that cannot be read is left where it is, and its message says where. */
static void on_adopted(GObject *source, GAsyncResult *result, gpointer data)
{
    GscOpener *self = GSC_OPENER(source);
    g_autoptr(GPtrArray) copies = g_task_propagate_pointer(G_TASK(result), NULL);
    GscDocument *wanted = gsc_document_list_get_current(self->list);
    for (guint i = 0; copies && i < copies->len; i++) {
        g_autoptr(GError) error = NULL;
        GscPlan *plan = gsc_recovery_take_plan(copies->pdata[i], &error);
        if (!plan) {
            gsc_widget_show_error(self->window, _("Cannot Open"), error->message);
            continue;
        }
        self->n_untitled++;
        gsc_document_list_add(self->list, gsc_document_new_restored(plan, copies->pdata[i]));
        gsc_session_tell(self->session, _("Unsaved work from last time was restored."));
    }
    if (copies && wanted != gsc_document_list_get_current(self->list) && wanted)
        gsc_document_list_show(self->list, wanted);
}

GscOpener *gsc_opener_new(GscDocumentList *list, GscSession *session, GtkApplicationWindow *window)
{
    static const GActionEntry entries[] = {
        {"new", new_kernel},
        {"paste-kernel", paste_kernel},
        {"example", open_example},
        {"edit-copy", edit_copy},
        {"edit", edit},
    };
    GscOpener *self = g_object_new(GSC_TYPE_OPENER, NULL);
    self->window = GTK_WIDGET(window);
    self->session = g_object_ref(session);
    self->list = g_object_ref(list);
    g_signal_connect_object(window, "unrealize", G_CALLBACK(g_cancellable_cancel),
                            self->cancellable, G_CONNECT_SWAPPED);
    g_action_map_add_action_entries(G_ACTION_MAP(self->window), entries, G_N_ELEMENTS(entries),
                                    self);
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_adopted, NULL);
    g_task_run_in_thread(task, adopt);
    return self;
}

static void gsc_opener_dispose(GObject *object)
{
    g_cancellable_cancel(GSC_OPENER(object)->cancellable);
    G_OBJECT_CLASS(gsc_opener_parent_class)->dispose(object);
}

static void gsc_opener_finalize(GObject *object)
{
    GscOpener *self = GSC_OPENER(object);
    g_object_unref(self->cancellable);
    g_object_unref(self->list);
    g_object_unref(self->session);
    G_OBJECT_CLASS(gsc_opener_parent_class)->finalize(object);
}

static void gsc_opener_class_init(GscOpenerClass *class)
{
    G_OBJECT_CLASS(class)->dispose = gsc_opener_dispose;
    G_OBJECT_CLASS(class)->finalize = gsc_opener_finalize;
}

static void gsc_opener_init(GscOpener *self)
{
    self->cancellable = g_cancellable_new();
}
