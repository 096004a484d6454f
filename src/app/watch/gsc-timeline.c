#include "app/watch/gsc-timeline.h"

#include "app/watch/gsc-host-steps.h"
#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

/* The host's, and then the queues', of which the last holds all that are left. */
#define MOST_LANES 4u

struct _GscTimeline {
    GtkBox parent_instance;
    GtkBox *headings;
    GtkListView *view;
    GscHostSteps *steps; /* the view's model owns it */
    guint n_queues, n_lanes;
};

G_DEFINE_FINAL_TYPE(GscTimeline, gsc_timeline, GTK_TYPE_BOX)

static guint selected_signal, activated_signal;

static GtkWidget *new_line(const char *text, const char *style)
{
    GtkWidget *label = gsc_paragraph_new(text, style);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    return label;
}

static GtkWidget *new_chip(GscTimeline *self, const GscHostStepWords *words)
{
    gboolean shares_lane =
        self->n_queues >= MOST_LANES && words->queue != GSC_NONE && words->queue >= MOST_LANES - 2;
    g_autofree char *queue = g_strdup_printf(_("Queue %u"), words->queue + 1);
    g_autofree char *detail = shares_lane ? g_strjoin(" · ", queue, words->detail, NULL) : NULL;
    GtkWidget *chip = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *title = new_line(words->title, words->is_launch ? "summary" : NULL);
    gsc_widget_set_tone(title, words->tone);
    gtk_box_append(GTK_BOX(chip), title);
    if (*words->detail)
        gtk_box_append(GTK_BOX(chip), new_line(detail ? detail : words->detail, "engine"));
    gtk_widget_add_css_class(chip, words->queue == GSC_NONE ? "host-step" : "command");
    gsc_widget_set_class(chip, "faulty", words->tone == GSC_TONE_BAD);
    return chip;
}

static void bind_row(GscTimeline *self, GtkListItem *item)
{
    g_auto(GscHostStepWords) words =
        gsc_host_steps_describe(self->steps, gtk_list_item_get_position(item));
    guint own = words.queue == GSC_NONE ? 0 : MIN(words.queue + 1, MOST_LANES - 1);
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    for (guint i = 0; i < self->n_lanes; i++) {
        GtkWidget *lane = adw_bin_new();
        gtk_widget_add_css_class(lane, "lane");
        if (i == own)
            adw_bin_set_child(ADW_BIN(lane), new_chip(self, &words));
        gtk_box_append(row, lane);
    }
    gtk_list_item_set_child(item, GTK_WIDGET(row));
}

static void add_heading(GscTimeline *self, const char *title, const char *detail)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", detail, "tooltip-text", detail,
                                    "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(box, "lane");
    gtk_widget_add_css_class(label, "engine");
    gtk_box_append(GTK_BOX(box), new_line(title, "summary"));
    gtk_box_append(GTK_BOX(box), label);
    gtk_box_append(self->headings, box);
}

static void show_headings(GscTimeline *self, const GscCapture *capture)
{
    gsc_box_remove_all(self->headings);
    add_heading(self, _("Host"), _("Waits and events"));
    for (guint i = 0; i + 1 < self->n_lanes; i++) {
        const GscCaptureQueue *queue = &g_array_index(capture->queues, GscCaptureQueue, i);
        g_autofree char *title = g_strdup_printf(
            queue->out_of_order ? _("Queue %u, out of order") : _("Queue %u"), i + 1);
        if (i + 2 == MOST_LANES && self->n_queues >= MOST_LANES)
            add_heading(self, _("Other queues"), "");
        else
            add_heading(self, title, queue->device);
    }
}

static void on_selected(GscTimeline *self)
{
    g_signal_emit(self, selected_signal, 0);
}

static void on_activated(GscTimeline *self)
{
    g_signal_emit(self, activated_signal, 0);
}

void gsc_timeline_show(GscTimeline *self, const GscWatch *watch)
{
    gtk_list_view_set_model(self->view, NULL);
    self->n_queues = watch->capture->queues->len;
    self->n_lanes = MIN(self->n_queues + 1, MOST_LANES);
    self->steps = gsc_host_steps_new(watch);
    g_autoptr(GtkMultiSelection) selection = gtk_multi_selection_new(G_LIST_MODEL(self->steps));
    g_signal_connect_object(selection, "selection-changed", G_CALLBACK(on_selected), self,
                            G_CONNECT_SWAPPED);
    gtk_list_view_set_model(self->view, GTK_SELECTION_MODEL(selection));
    show_headings(self, watch->capture);
    on_selected(self);
}

void gsc_timeline_select(GscTimeline *self, guint command, guint other)
{
    const guint commands[] = {other, command};
    gtk_selection_model_unselect_all(gtk_list_view_get_model(self->view));
    for (guint i = other == GSC_NONE; i < G_N_ELEMENTS(commands); i++) {
        guint position = gsc_host_steps_find_command(self->steps, commands[i]);
        gtk_selection_model_select_item(gtk_list_view_get_model(self->view), position, FALSE);
        gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u", position);
    }
}

gboolean gsc_timeline_get_launches(GscTimeline *self, guint *first, guint *last)
{
    g_autoptr(GtkBitset) selected =
        gtk_selection_model_get_selection(gtk_list_view_get_model(self->view));
    GtkBitsetIter each;
    guint position;
    *first = GSC_NONE;
    for (gboolean more = gtk_bitset_iter_init_first(&each, selected, &position); more;
         more = gtk_bitset_iter_next(&each, &position)) {
        guint command = gsc_host_steps_get_launch(self->steps, position);
        if (command == GSC_NONE)
            continue;
        *first = MIN(*first, command);
        *last = command;
    }
    return *first != GSC_NONE;
}

static void gsc_timeline_class_init(GscTimelineClass *class)
{
    selected_signal = g_signal_new("selected", GSC_TYPE_TIMELINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
    activated_signal = g_signal_new("activated", GSC_TYPE_TIMELINE, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "timeline");
}

static void gsc_timeline_init(GscTimeline *self)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), self);
    self->view = GTK_LIST_VIEW(gtk_list_view_new(NULL, factory));
    g_signal_connect_swapped(self->view, "activate", G_CALLBACK(on_activated), self);
    self->headings = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->headings), "headings");
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "overflow", GTK_OVERFLOW_HIDDEN,
                 NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->headings));
    gtk_box_append(GTK_BOX(self),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "vexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
