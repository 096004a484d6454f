#include "app/watch/gsc-host-steps.h"

#include "analysis/gsc-report-parts.h"

#include <glib/gi18n.h>

#define MOST_WAITS 3

struct _GscHostSteps {
    GObject parent_instance;
    GscCapture *capture;
    guint8 *states; /* as in GscWatch */
    GArray *rows;   /* guint: an index into the capture's steps */
};

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return GSC_HOST_STEPS(model)->rows->len;
}

static gpointer get_item(GListModel *model, guint position)
{
    return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(GscHostSteps, gsc_host_steps, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static const GscHostStep *get_step(GscHostSteps *self, guint position)
{
    return &g_array_index(self->capture->steps, GscHostStep,
                          g_array_index(self->rows, guint, position));
}

GscHostSteps *gsc_host_steps_new(const GscWatch *watch)
{
    GscHostSteps *self = g_object_new(GSC_TYPE_HOST_STEPS, NULL);
    const GscCapture *capture = self->capture = gsc_capture_ref(watch->capture);
    self->states = g_memdup2(watch->states, capture->commands->len);
    for (guint i = 0; i < capture->steps->len; i++) {
        const GscHostStep *step = &g_array_index(capture->steps, GscHostStep, i);
        /* A blocking command says so in its own row. */
        if (step->kind != GSC_HOST_SEES_END || step->index >= GSC_USER_EVENT ||
            !gsc_capture_get_command(capture, step->index)->blocking)
            g_array_append_val(self->rows, i);
    }
    return self;
}

guint gsc_host_steps_get_launch(GscHostSteps *self, guint position)
{
    const GscHostStep *step = get_step(self, position);
    return step->kind == GSC_HOST_ENQUEUES &&
                   gsc_capture_get_command(self->capture, step->index)->launch
               ? step->index
               : GSC_NONE;
}

guint gsc_host_steps_find_command(GscHostSteps *self, guint command)
{
    guint position = 0;
    while (get_step(self, position)->kind != GSC_HOST_ENQUEUES ||
           get_step(self, position)->index != command)
        position++;
    return position;
}

/* `awaited` is as in a wait list. */
static char *name_awaited(const GscCapture *capture, guint awaited)
{
    if (awaited == GSC_NONE)
        return g_strdup(_("an unknown event"));
    if (awaited >= GSC_USER_EVENT)
        return g_strdup_printf(_("user event %u"), awaited - GSC_USER_EVENT + 1);
    return gsc_capture_name_command(capture, awaited);
}

/* Takes over `detail`. */
static void add_detail(GString *details, char *detail)
{
    g_string_append_printf(details, "%s%s", details->len > 0 ? " · " : "", detail);
    g_free(detail);
}

static char *describe_range(const GscCaptureLaunch *launch)
{
    g_autofree char *global = gsc_report_format_sizes(launch->global, launch->dims);
    g_autofree char *local = gsc_report_format_sizes(launch->local, launch->dims);
    /* Translators: sizes, such as 64 or 16×16. */
    return launch->local[0] ? g_strdup_printf(_("range %s in groups of %s"), global, local)
                            : g_strdup_printf(_("range %s"), global);
}

static void describe_command(GscHostSteps *self, guint index, GscHostStepWords *words,
                             GString *details)
{
    const GscCaptureCommand *command = gsc_capture_get_command(self->capture, index);
    const GscSpan *span = command->to.buffer != GSC_NONE ? &command->to : &command->from;
    GscWatchState state = self->states[index];
    g_autofree char *name = gsc_capture_name_command(self->capture, index);
    words->queue = command->queue;
    words->is_launch = command->launch != NULL;
    words->tone = state == GSC_WATCH_FAULTY  ? GSC_TONE_BAD
                  : state == GSC_WATCH_CLEAN ? GSC_TONE_GOOD
                                             : GSC_TONE_NEUTRAL;
    words->title = g_strconcat(state == GSC_WATCH_FAULTY  ? "✗ "
                               : state == GSC_WATCH_CLEAN ? "✓ "
                                                          : "",
                               name, NULL);
    if (command->launch)
        add_detail(details, describe_range(command->launch));
    else if (span->buffer != GSC_NONE)
        add_detail(details, g_format_size_full(span->width * span->rows * span->slices,
                                               G_FORMAT_SIZE_IEC_UNITS));
    if (command->launch && state == GSC_WATCH_UNCHECKED)
        add_detail(details, g_strdup(_("not checked")));
    if (command->blocking)
        add_detail(details, g_strdup(_("blocking")));
    for (guint i = 0; i < MIN(command->n_waits, MOST_WAITS); i++) {
        g_autofree char *awaited = name_awaited(
            self->capture, g_array_index(self->capture->waits, guint, command->first_wait + i));
        /* Translators: %s is a command, such as "read of total". */
        add_detail(details, g_strdup_printf(_("after %s"), awaited));
    }
    if (command->n_waits > MOST_WAITS)
        add_detail(details, g_strdup("…"));
}

static char *name_host_step(const GscCapture *capture, const GscHostStep *step)
{
    if (step->kind == GSC_HOST_SETS_EVENT)
        return g_strdup_printf(_("sets user event %u"), step->index + 1);
    if (step->kind == GSC_HOST_SEES_QUEUE)
        return g_strdup_printf(_("waits for queue %u"), step->index + 1);
    g_autofree char *name = name_awaited(capture, step->index);
    /* Translators: in these three, the host does it, and %s is a command. */
    return g_strdup_printf(step->kind == GSC_HOST_SEES_END      ? _("waits for %s")
                           : step->kind == GSC_HOST_HAS_CHANGED ? _("changes the memory of %s")
                                                                : _("frees the memory of %s"),
                           name);
}

GscHostStepWords gsc_host_steps_describe(GscHostSteps *self, guint position)
{
    const GscHostStep *step = get_step(self, position);
    GscHostStepWords words = {GSC_NONE};
    GString *details = g_string_new(NULL);
    if (step->kind == GSC_HOST_ENQUEUES)
        describe_command(self, step->index, &words, details);
    else
        words.title = name_host_step(self->capture, step);
    if (step->place)
        add_detail(details, g_strdup(step->place));
    words.detail = g_string_free(details, FALSE);
    return words;
}

void gsc_host_step_words_clear(GscHostStepWords *self)
{
    g_free(self->title);
    g_free(self->detail);
}

static void gsc_host_steps_finalize(GObject *object)
{
    GscHostSteps *self = GSC_HOST_STEPS(object);
    gsc_capture_unref(self->capture);
    g_array_unref(self->rows);
    g_free(self->states);
    G_OBJECT_CLASS(gsc_host_steps_parent_class)->finalize(object);
}

static void gsc_host_steps_class_init(GscHostStepsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_host_steps_finalize;
}

static void gsc_host_steps_init(GscHostSteps *self)
{
    self->rows = g_array_new(FALSE, FALSE, sizeof(guint));
}
