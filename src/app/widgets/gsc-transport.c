#include "app/widgets/gsc-transport.h"

#include "app/widgets/gsc-page.h"

#include <glib/gi18n.h>
#include <math.h>

#define SECONDS_A_STEP 1.2
#define LONGEST_PLAY 12.0
#define MOST_MARKS 32

struct _GscTransport {
    AdwBin parent_instance;
    GtkScale *scale;
    GtkAdjustment *position;
    GtkLabel *label;
    GtkButton *play;
    GscDiagram *diagram;
    guint tick;
    gint64 play_start;
    double play_from;
    gboolean ticking; /* the position is being moved by the playing, not by the user */
};

G_DEFINE_FINAL_TYPE(GscTransport, gsc_transport, ADW_TYPE_BIN)

static guint moved_signal;

guint gsc_transport_get_n_steps(GscTransport *self)
{
    return (guint)gtk_adjustment_get_upper(self->position);
}

double gsc_transport_get_position(GscTransport *self)
{
    return gtk_adjustment_get_value(self->position);
}

static void pause_playing(GscTransport *self)
{
    if (self->tick)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick);
    self->tick = 0;
    gtk_button_set_icon_name(self->play, "media-playback-start-symbolic");
}

static void on_moved(GscTransport *self)
{
    g_autofree char *text =
        self->diagram ? gsc_diagram_describe_step(self->diagram,
                                                  (guint)ceil(gsc_transport_get_position(self)))
                      : g_strdup("");
    gtk_label_set_text(self->label, text);
    if (!self->ticking)
        pause_playing(self);
    g_signal_emit(self, moved_signal, 0);
}

void gsc_transport_seek(GscTransport *self, double position)
{
    gtk_adjustment_set_value(self->position, position);
}

void gsc_transport_set_diagram(GscTransport *self, GscDiagram *diagram)
{
    double position = gsc_transport_get_position(self);
    guint before = gsc_transport_get_n_steps(self), n_steps = diagram ? diagram->stops->len : 1;
    if (diagram == self->diagram)
        return;
    g_clear_pointer(&self->diagram, gsc_diagram_unref);
    self->diagram = diagram ? gsc_diagram_ref(diagram) : NULL;
    gtk_scale_clear_marks(self->scale);
    gtk_adjustment_configure(self->position, position >= before ? n_steps : position, 0, n_steps, 1,
                             1, 0);
    for (guint step = 0; n_steps <= MOST_MARKS && step <= n_steps; step++)
        gtk_scale_add_mark(self->scale, step, GTK_POS_BOTTOM, NULL);
    on_moved(self);
}

void gsc_transport_step(GscTransport *self, int direction)
{
    double position = gsc_transport_get_position(self);
    gsc_transport_seek(self, direction > 0 ? floor(position) + 1 : ceil(position) - 1);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    GscTransport *self = GSC_TRANSPORT(widget);
    guint n_steps = gsc_transport_get_n_steps(self);
    double seconds = (double)(g_get_monotonic_time() - self->play_start) / G_USEC_PER_SEC;
    double position =
        self->play_from + seconds / MIN(SECONDS_A_STEP, LONGEST_PLAY / MAX(n_steps, 1));
    self->ticking = TRUE;
    gsc_transport_seek(self, adw_get_enable_animations(widget) ? position : floor(position));
    self->ticking = FALSE;
    if (position >= n_steps)
        pause_playing(self);
    return G_SOURCE_CONTINUE;
}

void gsc_transport_toggle_play(GscTransport *self)
{
    if (self->tick) {
        pause_playing(self);
        return;
    }
    if (gsc_transport_get_position(self) >= gsc_transport_get_n_steps(self))
        gsc_transport_seek(self, 0);
    self->play_from = gsc_transport_get_position(self);
    self->play_start = g_get_monotonic_time();
    self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
    gtk_button_set_icon_name(self->play, "media-playback-pause-symbolic");
}

static void activate_play(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gsc_transport_toggle_play(GSC_TRANSPORT(widget));
}

static void activate_step(GtkWidget *widget, const char *name, GVariant *direction)
{
    gsc_transport_step(GSC_TRANSPORT(widget), g_variant_get_int32(direction));
}

static void activate_jump(GtkWidget *widget, const char *name, GVariant *direction)
{
    gsc_transport_seek(GSC_TRANSPORT(widget), g_variant_get_int32(direction) > 0 ? G_MAXUINT : 0);
}

static void gsc_transport_finalize(GObject *object)
{
    g_clear_pointer(&GSC_TRANSPORT(object)->diagram, gsc_diagram_unref);
    G_OBJECT_CLASS(gsc_transport_parent_class)->finalize(object);
}

static void gsc_transport_class_init(GscTransportClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = gsc_transport_finalize;
    moved_signal = g_signal_new("moved", GSC_TYPE_TRANSPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-transport.ui");
    gtk_widget_class_bind_template_child(widget_class, GscTransport, scale);
    gtk_widget_class_bind_template_child(widget_class, GscTransport, position);
    gtk_widget_class_bind_template_child(widget_class, GscTransport, label);
    gtk_widget_class_bind_template_child(widget_class, GscTransport, play);
    gtk_widget_class_bind_template_callback(widget_class, on_moved);
    gtk_widget_class_install_action(widget_class, "transport.play", NULL, activate_play);
    gtk_widget_class_install_action(widget_class, "transport.step", "i", activate_step);
    gtk_widget_class_install_action(widget_class, "transport.jump", "i", activate_jump);
}

static void gsc_transport_init(GscTransport *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    on_moved(self);
}
