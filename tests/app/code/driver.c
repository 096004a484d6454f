#include "driver.h"

#include <gtksourceview/gtksource.h>

GscWindow *open_window(void)
{
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, GSC_SCHEDULE_LOCKSTEP);
    return window;
}

void close_window(GscWindow *window)
{
    if (get_document(window))
        gsc_document_close(get_document(window), TRUE);
    harness_close_window(window);
}

void activate(GscWindow *window, const char *action)
{
    g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), action));
    g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
}

GscKernelView *get_view(GscWindow *window)
{
    return gsc_code_page_get_view(GSC_CODE_PAGE(gsc_window_get_page(window, "code")));
}

GscDocument *get_document(GscWindow *window)
{
    return get_view(window) ? gsc_kernel_view_get_document(get_view(window)) : NULL;
}

GscChecker *get_checker(GscWindow *window)
{
    return gsc_document_get_checker(get_document(window));
}

GscPlan *get_plan(GscWindow *window)
{
    return gsc_document_get_plan(get_document(window));
}

GtkTextBuffer *get_text(GscWindow *window)
{
    return gtk_text_view_get_buffer(
        GTK_TEXT_VIEW(harness_find(get_view(window), GTK_SOURCE_TYPE_VIEW)));
}

const GscProblem *get_first_problem(GscWindow *window)
{
    return g_ptr_array_index(gsc_checker_get_problems(get_checker(window)), 0);
}

void wait_for_check(GscWindow *window)
{
    g_main_context_iteration(NULL, FALSE);
    WAIT_UNTIL(get_document(window) && !gsc_checker_is_busy(get_checker(window)));
}

void type_source(GscWindow *window, const char *source)
{
    gtk_text_buffer_set_text(get_text(window), source, -1);
    wait_for_check(window);
}

static GtkWidget *find_named(GtkWidget *widget, const char *name)
{
    GtkWidget *found = g_str_equal(gtk_widget_get_name(widget), name) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_named(child, name);
    return found;
}

GtkWidget *find_field(GscWindow *window, const char *name)
{
    GtkWidget *field = find_named(GTK_WIDGET(gsc_kernel_view_get_form(get_view(window))), name);
    if (!field)
        g_error("The form has no field “%s”", name);
    return field;
}

void type_field(GscWindow *window, const char *name, const char *text)
{
    gtk_editable_set_text(GTK_EDITABLE(find_field(window, name)), text);
    wait_for_check(window);
}

const char *get_guess(GscWindow *window, const char *name)
{
    GtkWidget *field = find_field(window, name);
    g_assert_true(gtk_widget_has_css_class(field, "guessed"));
    return gtk_entry_get_placeholder_text(GTK_ENTRY(field));
}

static GtkWidget *find_button(GtkWidget *widget, const char *text)
{
    GtkWidget *found =
        GTK_IS_BUTTON(widget) && (g_strcmp0(gtk_button_get_label(GTK_BUTTON(widget)), text) == 0 ||
                                  g_strcmp0(gtk_widget_get_tooltip_text(widget), text) == 0)
            ? widget
            : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_button(child, text);
    return found;
}

void press_button(GscWindow *window, const char *text)
{
    WAIT_UNTIL(find_button(GTK_WIDGET(get_view(window)), text));
    g_autoptr(GtkWidget) button = g_object_ref(find_button(GTK_WIDGET(get_view(window)), text));
    g_signal_emit_by_name(button, "clicked");
    wait_for_check(window);
}

const GscRunState *run_kernel(GscWindow *window)
{
    GscPane *pane = gsc_kernel_view_get_pane(get_view(window));
    wait_for_check(window);
    activate(window, "run");
    WAIT_UNTIL(gsc_pane_get_run(pane) && gsc_run_get_state(gsc_pane_get_run(pane))->check_done);
    return gsc_run_get_state(gsc_pane_get_run(pane));
}

static GtkWindow *find_dialog(const char *text)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (GList *each = windows; each; each = each->next) {
        if (ADW_IS_MESSAGE_DIALOG(each->data) && harness_find_label(each->data, text))
            return each->data;
    }
    return NULL;
}

void answer_dialog(const char *text, const char *response)
{
    WAIT_UNTIL(find_dialog(text));
    g_autoptr(GtkWindow) dialog = g_object_ref(find_dialog(text));
    harness_settle(GTK_WIDGET(dialog));
    adw_message_dialog_response(ADW_MESSAGE_DIALOG(dialog), response);
    gtk_window_destroy(dialog);
}
