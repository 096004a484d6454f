#include "app/widgets/gsc-pane-private.h"

#include "app/widgets/gsc-widgets.h"
#include "formats/gsc-export.h"

#include <glib/gi18n.h>

const char *gsc_pane_get_tab(GscPane *self)
{
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(self->tab));
    return g_intern_string(g_variant_get_string(state, NULL));
}

void gsc_pane_show_tab(GscPane *self, const char *name)
{
    g_simple_action_set_state(self->tab, g_variant_new_string(name));
    gsc_pane_update(self);
    g_signal_emit_by_name(self, "changed");
}

static void change_tab(GSimpleAction *action, GVariant *name, gpointer self)
{
    gsc_pane_show_tab(self, g_variant_get_string(name, NULL));
}

static void zoom(GSimpleAction *action, GVariant *factor, gpointer self)
{
    gsc_picture_view_zoom(GSC_PANE(self)->view, g_variant_get_double(factor));
}

static void run(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_pane_run(self);
}

static void stop(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_pane_stop(self);
}

static void show_failing(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gsc_pane_simulate(self, NULL);
}

static void step_through(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscPane *self = data;
    if (!self->target)
        return;
    const GscTrace *trace = self->shown ? gsc_run_get_state(self->shown)->trace : NULL;
    if (trace && trace->simulated)
        gsc_session_choose(self->session, gsc_session_get_engine(self->session), trace->schedule);
    gsc_session_set_target(self->session, self->target);
    gsc_session_show_page(self->session, "step");
}

static void edit_copy(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GscPane *self = data;
    if (!self->target)
        return;
    gsc_session_set_target(self->session, self->target);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.edit-copy", NULL);
}

static void write_trace(GtkWidget *widget, const char *path)
{
    GscPanel panel;
    g_autoptr(GError) error = NULL;
    if (gsc_pane_get_panel(GSC_PANE(widget), &panel) &&
        !gsc_export_save(panel.experiment, panel.trace, path, &error))
        gsc_widget_show_error(widget, _("Cannot Export"), error->message);
}

static void export_trace(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    GscPanel panel;
    if (gsc_pane_get_panel(self, &panel))
        gsc_widget_ask_for_file(self, _("Export Trace"), "trace.csv",
                                (const char *[]){"*.csv", "*.json", NULL}, write_trace);
    else
        gsc_session_tell(GSC_PANE(self)->session, _("There is no result to export yet."));
}

void gsc_pane_add_actions(GscPane *self)
{
    static const GActionEntry entries[] = {
        {"tab", NULL, "s", "'picture'", change_tab},
        {"zoom", zoom, "d"},
        {"run", run},
        {"stop", stop},
        {"show-failing", show_failing},
        {"step-through", step_through},
        {"edit-copy", edit_copy},
        {"export-trace", export_trace},
    };
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(group), entries, G_N_ELEMENTS(entries), self);
    self->tab =
        g_object_ref(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(group), "tab")));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "pane", G_ACTION_GROUP(group));
}
