#include "app/widgets/gsc-pane-pair.h"

#include "app/widgets/gsc-compare-side.h"
#include "app/widgets/gsc-knob-bar.h"

struct _GscPanePair {
    GtkBox parent_instance;

    /* Template */
    GtkBox *panes;
    GscTransport *transport;
    GscKnobBar *knobs;

    GscCompareSide *sides[2]; /* borrowed */

    /* Owned */
    GscSession *session;
    GscSettings *settings;
};

G_DEFINE_FINAL_TYPE(GscPanePair, gsc_pane_pair, GTK_TYPE_BOX)

static guint changed_signal;

const GscSettings *gsc_pane_pair_get_settings(GscPanePair *self)
{
    return self->settings;
}

GscPane *gsc_pane_pair_get_pane(GscPanePair *self, guint side)
{
    return gsc_compare_side_get_pane(self->sides[side]);
}

GscTransport *gsc_pane_pair_get_transport(GscPanePair *self)
{
    return self->transport;
}

gboolean gsc_pane_pair_get_alone(GscPanePair *self)
{
    return !gtk_widget_get_visible(GTK_WIDGET(self->sides[1]));
}

guint gsc_pane_pair_count_panes(GscPanePair *self)
{
    return gsc_pane_pair_get_alone(self) ? 1 : 2;
}

guint gsc_pane_pair_count_kernels(GscPanePair *self)
{
    guint count = 0;
    for (guint side = 0; side < gsc_pane_pair_count_panes(self); side++) {
        const GscTarget *target = gsc_pane_get_target(gsc_pane_pair_get_pane(self, side));
        count += target && !gsc_target_get_variant(target);
    }
    return count;
}

static void on_moved(GscPanePair *self)
{
    for (guint side = 0; self->session && side < 2; side++)
        gsc_pane_set_position(gsc_pane_pair_get_pane(self, side),
                              gsc_transport_get_position(self->transport),
                              gsc_transport_get_n_steps(self->transport));
}

static void update(GscPanePair *self)
{
    if (!self->session)
        return;
    guint n_panes = gsc_pane_pair_count_panes(self);
    GscDiagram *longest = NULL;
    for (guint side = 0; side < n_panes; side++) {
        GscDiagram *diagram = gsc_pane_get_diagram(gsc_pane_pair_get_pane(self, side));
        if (diagram && (!longest || diagram->stops->len > longest->stops->len))
            longest = diagram;
    }
    gsc_transport_set_diagram(self->transport, longest);
    gsc_pane_compare(gsc_pane_pair_get_pane(self, 0),
                     n_panes > 1 ? gsc_pane_pair_get_pane(self, 1) : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->knobs), gsc_pane_pair_count_kernels(self) < n_panes &&
                                                        !gsc_session_get_presenting(self->session));
    g_signal_emit(self, changed_signal, 0);
}

static void show_sides(GscPanePair *self, const GscVariant *left, const GscVariant *right)
{
    gsc_compare_side_show(self->sides[0], self->settings, left);
    gsc_compare_side_show(self->sides[1], self->settings, right);
    gsc_transport_seek(self->transport, G_MAXUINT);
    gsc_session_set_target(self->session, gsc_pane_get_target(gsc_pane_pair_get_pane(self, 0)));
}

static void on_knobs_changed(GscPanePair *self)
{
    show_sides(self, NULL, NULL);
}

void gsc_pane_pair_set_alone(GscPanePair *self, gboolean alone)
{
    gtk_widget_set_visible(GTK_WIDGET(self->sides[1]), !alone);
    gsc_pane_set_wide(gsc_pane_pair_get_pane(self, 0), alone);
    update(self);
}

void gsc_pane_pair_set_concealed(GscPanePair *self, gboolean concealed)
{
    for (guint side = 0; side < 2; side++)
        gsc_pane_set_concealed(gsc_pane_pair_get_pane(self, side), concealed);
    /* Out of sight, but keeping its place. */
    g_object_set(self->transport, "opacity", concealed ? 0.0 : 1.0, "sensitive", !concealed, NULL);
}

static void take_settings(GscPanePair *self, const GscSettings *settings)
{
    GscSettings *old = g_steal_pointer(&self->settings);
    self->settings = gsc_settings_copy(settings);
    gsc_knob_bar_set_settings(self->knobs, self->settings);
    g_clear_pointer(&old, gsc_settings_free);
}

void gsc_pane_pair_set_settings(GscPanePair *self, const GscSettings *settings)
{
    take_settings(self, settings);
    show_sides(self, NULL, NULL);
}

void gsc_pane_pair_show(GscPanePair *self, const GscSettings *settings, const GscVariant *left,
                        const GscVariant *right)
{
    const GscLesson *lesson = gsc_settings_get_lesson(settings);
    take_settings(self, settings);
    gsc_pane_pair_set_alone(self, right == NULL);
    show_sides(self, left, right ? right : gsc_lesson_find_variant(lesson, lesson->remedy, NULL));
    update(self);
}

void gsc_pane_pair_show_target(GscPanePair *self, guint side, GscTarget *target)
{
    GPtrArray *kernels = gsc_session_get_kernels(self->session);
    gboolean beside_lesson =
        !gsc_target_get_variant(target) &&
        gsc_target_get_variant(gsc_pane_get_target(gsc_pane_pair_get_pane(self, !side)));
    for (guint i = kernels->len; beside_lesson && i-- > 0;) {
        beside_lesson = kernels->pdata[i] == target;
        if (!beside_lesson)
            gsc_compare_side_show_target(self->sides[!side], kernels->pdata[i]);
    }
    gsc_compare_side_show_target(self->sides[side], target);
    gsc_transport_seek(self->transport, G_MAXUINT);
    update(self);
}

GscPanePair *gsc_pane_pair_new(GscSession *session)
{
    GscPanePair *self = g_object_new(GSC_TYPE_PANE_PAIR, NULL);
    for (guint side = 0; side < 2; side++) {
        self->sides[side] = gsc_compare_side_new(session);
        gtk_box_append(self->panes, GTK_WIDGET(self->sides[side]));
        g_signal_connect_swapped(gsc_pane_pair_get_pane(self, side), "changed", G_CALLBACK(update),
                                 self);
    }
    self->session = g_object_ref(session);
    return self;
}

static void gsc_pane_pair_dispose(GObject *object)
{
    GscPanePair *self = GSC_PANE_PAIR(object);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(gsc_pane_pair_parent_class)->dispose(object);
    g_clear_pointer(&self->settings, gsc_settings_free);
}

static void gsc_pane_pair_class_init(GscPanePairClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_pane_pair_dispose;
    changed_signal = g_signal_new("changed", GSC_TYPE_PANE_PAIR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    g_type_ensure(GSC_TYPE_TRANSPORT);
    g_type_ensure(GSC_TYPE_KNOB_BAR);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-pane-pair.ui");
    gtk_widget_class_bind_template_child(widget_class, GscPanePair, panes);
    gtk_widget_class_bind_template_child(widget_class, GscPanePair, transport);
    gtk_widget_class_bind_template_child(widget_class, GscPanePair, knobs);
    gtk_widget_class_bind_template_callback(widget_class, on_moved);
    gtk_widget_class_bind_template_callback(widget_class, on_knobs_changed);
}

static void gsc_pane_pair_init(GscPanePair *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
