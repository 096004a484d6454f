/* A run has up to a few hundred thousand events, so the list's items are empty objects made on
 * demand, and a row finds its event by its position. */
#include "app/widgets/step/gsc-step-log.h"

#include "app/widgets/gsc-widgets.h"
#include "draw/step/gsc-step-text.h"

#include <glib/gi18n.h>

/* A list only guesses where its end is until the rows there are laid out, a frame later. */
#define SCROLLS 3

#define GSC_TYPE_EVENT_LIST (gsc_event_list_get_type())
G_DECLARE_FINAL_TYPE(GscEventList, gsc_event_list, GSC, EVENT_LIST, GObject)

struct _GscEventList {
    GObject parent_instance;
    GscStepState *moment;
    GArray *lineage; /* the board's, or NULL */
    GArray *rows;    /* guint32, the event of each */
};

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint count_items(GListModel *model)
{
    return GSC_EVENT_LIST(model)->rows->len;
}

static gpointer get_item(GListModel *model, guint position)
{
    return position < count_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = count_items;
    interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(GscEventList, gsc_event_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static guint32 get_event(GscEventList *self, guint position)
{
    return g_array_index(self->rows, guint32, position);
}

/* A group that passes one barrier over and over gets one row. */
static gboolean repeats_barrier(const GscStepState *moment, guint32 number)
{
    if (number == 0 || number >= moment->n_events)
        return FALSE;
    const GscEvent *event = &moment->events[number], *before = event - 1;
    return event->kind == GSC_EVENT_BARRIER && before->kind == GSC_EVENT_BARRIER &&
           event->launch == before->launch && event->group == before->group &&
           event->line == before->line;
}

/* Not by value, as a NaN must equal itself here. */
static gboolean have_same_bytes(gconstpointer event, gconstpointer other)
{
    return memcmp(event, other, sizeof(GscEvent)) == 0;
}

/* The events that both moments begin with. */
static guint count_common(GscEventList *self, const GscBoard *board)
{
    const GscStepState *old = self->moment, *new = board->moment;
    guint count = 0;
    if (!old || !new || old->experiment != new->experiment || self->lineage || board->lineage)
        return 0;
    while (count < MIN(old->n_events, new->n_events) &&
           have_same_bytes(&old->events[count], &new->events[count]))
        count++;
    return count;
}

static void let_go(GscEventList *self)
{
    g_clear_pointer(&self->moment, gsc_step_state_unref);
    g_clear_pointer(&self->lineage, g_array_unref);
}

static void show_board(GscEventList *self, const GscBoard *board)
{
    guint common = count_common(self, board), before = self->rows->len, kept = 0;
    while (kept + 1 < before && get_event(self, kept + 1) < common)
        kept++;
    let_go(self);
    self->moment = board->moment ? gsc_step_state_ref(board->moment) : NULL;
    self->lineage = board->lineage ? g_array_ref(board->lineage) : NULL;
    g_array_set_size(self->rows, 0);
    if (self->lineage)
        g_array_append_vals(self->rows, self->lineage->data, self->lineage->len);
    for (guint32 i = 0; self->moment && !self->lineage && i < self->moment->n_events; i++) {
        if (!repeats_barrier(self->moment, i))
            g_array_append_val(self->rows, i);
    }
    g_list_model_items_changed(G_LIST_MODEL(self), kept, before - kept, self->rows->len - kept);
}

static void gsc_event_list_finalize(GObject *object)
{
    let_go(GSC_EVENT_LIST(object));
    g_array_unref(GSC_EVENT_LIST(object)->rows);
    G_OBJECT_CLASS(gsc_event_list_parent_class)->finalize(object);
}

static void gsc_event_list_class_init(GscEventListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_event_list_finalize;
}

static void gsc_event_list_init(GscEventList *self)
{
    self->rows = g_array_new(FALSE, FALSE, sizeof(guint32));
}

struct _GscStepLog {
    AdwBin parent_instance;
    GtkWidget *list;
    GscEventList *events; /* the list's */
    GscBoardView *view;   /* borrowed */
    guint tick, scrolls_left;
};

G_DEFINE_FINAL_TYPE(GscStepLog, gsc_step_log, ADW_TYPE_BIN)

/* Once a frame at most, and only in sight: a long list is slow to fill. */
static gboolean update(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    GscStepLog *self = GSC_STEP_LOG(widget);
    const GscBoard *board = gsc_board_view_get_board(self->view);
    if (board->moment != self->events->moment || board->lineage != self->events->lineage) {
        show_board(self->events, board);
        self->scrolls_left = SCROLLS;
    }
    guint count = count_items(G_LIST_MODEL(self->events));
    if (count == 0 || self->scrolls_left == 0) {
        self->tick = 0;
        return G_SOURCE_REMOVE;
    }
    self->scrolls_left--;
    gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", count - 1);
    return G_SOURCE_CONTINUE;
}

static void on_board_changed(GscStepLog *self)
{
    if (!self->tick)
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), update, NULL, NULL);
}

void gsc_step_log_follow(GscStepLog *self, GscBoardView *view)
{
    self->view = view;
    g_signal_connect_object(view, "changed", G_CALLBACK(on_board_changed), self, G_CONNECT_SWAPPED);
}

static void set_up_row(GscStepLog *self, GtkListItem *item)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(row), gsc_paragraph_new(NULL, "wall"));
    gtk_box_append(GTK_BOX(row), gsc_paragraph_new(NULL, NULL));
    gtk_list_item_set_child(item, row);
}

static void bind_row(GscStepLog *self, GtkListItem *item)
{
    const GscStepState *moment = self->events->moment;
    guint position = gtk_list_item_get_position(item);
    guint32 number = get_event(self->events, position);
    const GscEvent *event = &moment->events[number];
    gboolean opens = position == 0 ||
                     moment->events[get_event(self->events, position - 1)].launch != event->launch;
    g_autofree char *wall = opens ? gsc_step_text_name_launch(moment, event->launch) : NULL;
    guint times = 1;
    while (repeats_barrier(moment, number + times))
        times++;
    g_autofree char *once = gsc_step_text_tell_event(moment, number);
    g_autofree char *text = times > 1 ? g_strdup_printf("%s ×%u", once, times) : g_strdup(once);
    GtkWidget *row = gtk_list_item_get_child(item), *sentence = gtk_widget_get_last_child(row);
    gsc_label_set_or_hide(GTK_LABEL(gtk_widget_get_first_child(row)), wall);
    gtk_label_set_text(GTK_LABEL(sentence), text);
    gsc_widget_set_class(sentence, "bad", event->overwrites != GSC_NO_EVENT);
    gsc_widget_set_class(sentence, "dim-label", event->kind == GSC_EVENT_BARRIER);
}

static void on_activated(GscStepLog *self, guint position)
{
    if (self->events->moment == gsc_board_view_get_board(self->view)->moment)
        gsc_board_view_choose_event(self->view, get_event(self->events, position));
}

static void gsc_step_log_class_init(GscStepLogClass *class)
{
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "steplog");
}

static void gsc_step_log_init(GscStepLog *self)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_row), self);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), self);
    self->events = g_object_new(GSC_TYPE_EVENT_LIST, NULL);
    self->list = gtk_list_view_new(
        GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->events))), factory);
    gtk_list_view_set_single_click_activate(GTK_LIST_VIEW(self->list), TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("What has happened"), -1);
    g_signal_connect_swapped(self->list, "activate", G_CALLBACK(on_activated), self);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                                  "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
