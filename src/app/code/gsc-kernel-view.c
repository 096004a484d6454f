#include "app/code/gsc-kernel-view.h"

#include "app/code/gsc-problem-list.h"
#include "app/code/gsc-sweep-box.h"
#include "app/widgets/gsc-transport.h"
#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

typedef void (*Deed)(GscKernelView *self);

struct _GscKernelView {
    AdwBin parent_instance;
    /* Template */
    GtkLabel *name, *launch;
    GtkWidget *unsaved, *launch_bar;
    GtkToggleButton *enlarge;
    AdwBin *editor_bin, *form_bin, *pane_bin;
    GtkBox *problems;
    GscTransport *transport;
    GtkWidget *picture_box;
    GtkStack *tabs, *result;
    /* Borrowed */
    GscEditor *editor;
    GscForm *form;
    GscPane *pane;
    GscChecker *checker;
    GscSweepBox *sweep;
    /* Owned */
    GscSession *session;
    GscDocument *document;
    gboolean has_costs;
    Deed wanted; /* what waits for the check, or NULL */
};

G_DEFINE_FINAL_TYPE(GscKernelView, gsc_kernel_view, ADW_TYPE_BIN)

GscDocument *gsc_kernel_view_get_document(GscKernelView *self)
{
    return self->document;
}

GscForm *gsc_kernel_view_get_form(GscKernelView *self)
{
    return self->form;
}

GscPane *gsc_kernel_view_get_pane(GscKernelView *self)
{
    return self->pane;
}

static void do_when_checked(GscKernelView *self, Deed deed)
{
    GtkWidget *refused = gsc_form_get_refused_field(self->form);
    self->wanted = NULL;
    if (refused) {
        gtk_stack_set_visible_child_name(self->tabs, "arguments");
        gtk_widget_grab_focus(refused);
        gsc_session_tell(self->session, _("Mend the marked field first."));
    } else if (gsc_checker_is_busy(self->checker)) {
        self->wanted = deed;
    } else if (!gsc_checker_get_target(self->checker)) {
        gsc_editor_jump_to_next_problem(self->editor);
        gsc_session_tell(self->session, _("This cannot run yet: see the list under the source."));
    } else {
        gsc_session_set_target(self->session, gsc_checker_get_target(self->checker));
        deed(self);
    }
}

static void run(GscKernelView *self)
{
    gtk_stack_set_visible_child_name(self->tabs, "result");
    gsc_pane_run(self->pane);
}

static void repeat(GscKernelView *self)
{
    gtk_stack_set_visible_child_name(self->tabs, "result");
    gsc_pane_repeat(self->pane);
}

static void step(GscKernelView *self)
{
    gsc_session_show_page(self->session, "step");
}

static void sweep(GscKernelView *self)
{
    gsc_sweep_box_start(self->sweep, gsc_checker_get_guessed(self->checker));
}

static void compare_on_left(GscKernelView *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.compare-kernel", "i", 0);
}

static void compare_on_right(GscKernelView *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.compare-kernel", "i", 1);
}

void gsc_kernel_view_run(GscKernelView *self)
{
    do_when_checked(self, run);
}

void gsc_kernel_view_repeat(GscKernelView *self)
{
    do_when_checked(self, repeat);
}

void gsc_kernel_view_stop(GscKernelView *self)
{
    self->wanted = NULL;
    gsc_checker_stop(self->checker);
    gsc_sweep_box_clear(self->sweep);
    gsc_pane_stop(self->pane);
    gtk_toggle_button_set_active(self->enlarge, FALSE);
}

static void on_sweep(GtkWidget *widget, const char *name, GVariant *parameter)
{
    do_when_checked(GSC_KERNEL_VIEW(widget), sweep);
}

static void on_step(GtkWidget *widget, const char *name, GVariant *parameter)
{
    do_when_checked(GSC_KERNEL_VIEW(widget), step);
}

static void on_compare(GtkWidget *widget, const char *name, GVariant *side)
{
    do_when_checked(GSC_KERNEL_VIEW(widget),
                    g_variant_get_int32(side) == 0 ? compare_on_left : compare_on_right);
}

/* The fixed kernel is one more of the session's, for as long as this view is open. */
static void on_compare_fix(GtkWidget *widget, const char *name, GVariant *source)
{
    GscKernelView *self = GSC_KERNEL_VIEW(widget);
    if (gsc_checker_is_busy(self->checker) || !gsc_checker_get_target(self->checker))
        return;
    g_autoptr(GscExperiment) fixed = gsc_experiment_copy(gsc_checker_get_experiment(self->checker));
    g_autofree char *title = g_strdup_printf(_("%s, fixed"), fixed->title);
    gsc_plan_set_text(&fixed->title, title);
    gsc_plan_set_text(&fixed->source, g_variant_get_string(source, NULL));
    g_autoptr(GscTarget) target = gsc_target_new_for_experiment(fixed, NULL);
    gsc_session_set_kernel(self->session, self, target);
    gsc_session_set_target(self->session, gsc_checker_get_target(self->checker));
    compare_on_left(self);
    gsc_session_set_target(self->session, target);
    compare_on_right(self);
}

static void on_show_launch(GtkWidget *widget, const char *name, GVariant *parameter)
{
    GscKernelView *self = GSC_KERNEL_VIEW(widget);
    gtk_stack_set_visible_child_name(self->tabs, "arguments");
    gtk_widget_child_focus(GTK_WIDGET(self->form), GTK_DIR_TAB_FORWARD);
}

static void on_enlarge(GscKernelView *self)
{
    gboolean large = gtk_toggle_button_get_active(self->enlarge);
    if (large)
        gtk_stack_set_visible_child_name(self->tabs, "result");
    gsc_pane_set_beside_editor(self->pane, !large);
}

static void on_find(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gsc_editor_find(GSC_KERNEL_VIEW(widget)->editor);
}

static void on_next_problem(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gsc_editor_jump_to_next_problem(GSC_KERNEL_VIEW(widget)->editor);
}

static void on_switch_tab(GtkWidget *widget, const char *name, GVariant *parameter)
{
    GtkStack *tabs = GSC_KERNEL_VIEW(widget)->tabs;
    gboolean on_result = g_str_equal(gtk_stack_get_visible_child_name(tabs), "result");
    gtk_stack_set_visible_child_name(tabs, on_result ? "arguments" : "result");
}

/* The Step view follows the kernel that was last in sight. */
static void attend(GscKernelView *self)
{
    GscTarget *target = gsc_checker_get_target(self->checker);
    if (target && gtk_widget_get_mapped(GTK_WIDGET(self)))
        gsc_session_set_target(self->session, target);
}

static void show_launch(GscKernelView *self)
{
    const GscExperiment *experiment = gsc_checker_get_experiment(self->checker);
    gtk_widget_set_visible(self->launch_bar, experiment && experiment->launches->len > 0);
    if (!experiment || experiment->launches->len == 0)
        return;
    const GscLaunch *first = gsc_experiment_get_launch(experiment, 0);
    gboolean guessed = FALSE;
    for (guint i = 0; i < experiment->launches->len; i++) {
        const GscLaunch *launch = gsc_experiment_get_launch(experiment, i);
        guessed |= launch->guessed && *launch->guessed;
    }
    g_autofree char *global = gsc_formula_format_range(first->global, first->dims);
    g_autofree char *local = gsc_formula_format_range(first->local, first->dims);
    g_autoptr(GString) text = g_string_new(guessed ? _("With guesses: ") : NULL);
    if (first->local[0] > 0)
        g_string_append_printf(text, _("%s work-items in groups of %s"), global, local);
    else
        g_string_append_printf(text, _("%s work-items"), global);
    guint more = experiment->launches->len - 1;
    if (more > 0)
        g_string_append_printf(
            text, ngettext(", and %u more launch", ", and %u more launches", more), more);
    gtk_label_set_text(self->launch, text->str);
    gsc_widget_set_class(GTK_WIDGET(self->launch), "guessed", guessed);
}

static void on_line_changed(GscKernelView *self)
{
    gsc_editor_light_line(self->editor, 0);
    if (!gsc_checker_is_busy(self->checker))
        gsc_pane_select_line(self->pane, gsc_editor_get_line(self->editor));
}

static void on_moved(GscKernelView *self)
{
    gsc_pane_set_position(self->pane, gsc_transport_get_position(self->transport),
                          gsc_transport_get_n_steps(self->transport));
}

static void on_pane_changed(GscKernelView *self)
{
    gsc_transport_set_diagram(self->transport, gsc_pane_get_diagram(self->pane));
    gboolean had_costs = self->has_costs;
    self->has_costs = gsc_pane_get_costs(self->pane) != NULL;
    gsc_editor_show_costs(self->editor, gsc_pane_get_costs(self->pane));
    on_moved(self);
    if (self->has_costs && !had_costs)
        on_line_changed(self);
}

/* While the source does not compile, the last result stays, dimmed, so that typing does not make
 * the picture come and go. */
static void on_checked(GscKernelView *self)
{
    GscTarget *target = gsc_checker_get_target(self->checker);
    gboolean checking = gsc_checker_is_busy(self->checker);
    gtk_widget_set_sensitive(self->picture_box, target && !checking);
    if (checking)
        return;
    show_launch(self);
    if (target && target != gsc_pane_get_target(self->pane)) {
        gsc_pane_set_target(self->pane, target);
        gtk_stack_set_visible_child(self->result, self->picture_box);
        attend(self);
    }
    if (self->wanted)
        do_when_checked(self, self->wanted);
}

/* Consent to run was for the kernel as it stood. */
static void on_edited(GscKernelView *self)
{
    gsc_sweep_box_clear(self->sweep);
    self->wanted = NULL;
}

GscKernelView *gsc_kernel_view_new(GscSession *session, GscDocument *document)
{
    GscKernelView *self = g_object_new(GSC_TYPE_KERNEL_VIEW, NULL);
    self->session = g_object_ref(session);
    self->document = g_object_ref(document);
    self->checker = gsc_document_get_checker(document);
    self->editor = gsc_editor_new(document);
    self->form = gsc_form_new(document);
    self->pane = gsc_pane_new(session);
    gsc_pane_set_beside_editor(self->pane, TRUE);
    adw_bin_set_child(self->editor_bin, GTK_WIDGET(self->editor));
    adw_bin_set_child(self->form_bin, GTK_WIDGET(self->form));
    adw_bin_set_child(self->pane_bin, GTK_WIDGET(self->pane));
    self->sweep = gsc_sweep_box_new(session);
    gtk_box_append(self->problems, GTK_WIDGET(self->sweep));
    gtk_box_append(self->problems, gsc_problem_list_new(document, self->editor));
    g_object_bind_property(document, "name", self->name, "label", G_BINDING_SYNC_CREATE);
    g_object_bind_property(document, "path", self->name, "tooltip-text", G_BINDING_SYNC_CREATE);
    g_object_bind_property(document, "modified", self->unsaved, "visible", G_BINDING_SYNC_CREATE);
    g_signal_connect_object(document, "edited", G_CALLBACK(on_edited), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->checker, "changed", G_CALLBACK(on_checked), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->editor, "line-changed", G_CALLBACK(on_line_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->pane, "line-selected", G_CALLBACK(gsc_editor_light_line),
                            self->editor, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->pane, "changed", G_CALLBACK(on_pane_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(attend), NULL);
    on_checked(self);
    return self;
}

static gboolean gsc_kernel_view_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(GSC_KERNEL_VIEW(widget)->editor));
}

static void gsc_kernel_view_dispose(GObject *object)
{
    GscKernelView *self = GSC_KERNEL_VIEW(object);
    if (self->document) {
        g_signal_handlers_disconnect_by_data(self->pane, self);
        gsc_sweep_box_clear(self->sweep);
    }
    G_OBJECT_CLASS(gsc_kernel_view_parent_class)->dispose(object);
    g_clear_object(&self->document);
    g_clear_object(&self->session);
}

static void gsc_kernel_view_class_init(GscKernelViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_kernel_view_dispose;
    widget_class->grab_focus = gsc_kernel_view_grab_focus;
    g_type_ensure(GSC_TYPE_TRANSPORT);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-kernel-view.ui");
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, name);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, unsaved);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, editor_bin);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, form_bin);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, pane_bin);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, problems);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, tabs);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, result);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, launch);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, launch_bar);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, enlarge);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, transport);
    gtk_widget_class_bind_template_child(widget_class, GscKernelView, picture_box);
    gtk_widget_class_bind_template_callback(widget_class, on_moved);
    gtk_widget_class_bind_template_callback(widget_class, on_enlarge);
    gtk_widget_class_install_action(widget_class, "kernel.compare-fix", "s", on_compare_fix);
    gtk_widget_class_install_action(widget_class, "kernel.show-launch", NULL, on_show_launch);
    gtk_widget_class_install_action(widget_class, "kernel.sweep", NULL, on_sweep);
    gtk_widget_class_install_action(widget_class, "kernel.step", NULL, on_step);
    gtk_widget_class_install_action(widget_class, "kernel.compare", "i", on_compare);
    gtk_widget_class_install_action(widget_class, "kernel.find", NULL, on_find);
    gtk_widget_class_install_action(widget_class, "kernel.next-problem", NULL, on_next_problem);
    gtk_widget_class_install_action(widget_class, "kernel.switch-tab", NULL, on_switch_tab);
}

static void gsc_kernel_view_init(GscKernelView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_widget_init_template(widget);
    gsc_widget_add_shortcut(widget, "<Control>f", gtk_named_action_new("kernel.find"));
    gsc_widget_add_shortcut(widget, "F8", gtk_named_action_new("kernel.next-problem"));
    gsc_widget_add_shortcut(widget, "F6", gtk_named_action_new("kernel.switch-tab"));
}
