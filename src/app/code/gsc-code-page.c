#include "app/code/gsc-code-page.h"

#include "app/widgets/gsc-widgets.h"
#include "base/gsc-error.h"

#include <glib/gi18n.h>

struct _GscCodePage {
    AdwBin parent_instance;
    GtkStack *stack;
    GtkWidget *start;
    GscSession *session;
    GscDocumentList *list;
};

static void page_init(GscPageInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(GscCodePage, gsc_code_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

GscKernelView *gsc_code_page_get_view(GscCodePage *self)
{
    GtkWidget *child = gtk_stack_get_visible_child(self->stack);
    return GSC_IS_KERNEL_VIEW(child) ? GSC_KERNEL_VIEW(child) : NULL;
}

static GtkWidget *find_view(GscCodePage *self, GscDocument *document)
{
    GtkWidget *child = gtk_widget_get_next_sibling(self->start);
    while (child && gsc_kernel_view_get_document(GSC_KERNEL_VIEW(child)) != document)
        child = gtk_widget_get_next_sibling(child);
    return child;
}

static void show_current(GscCodePage *self)
{
    GscDocument *document = gsc_document_list_get_current(self->list);
    GtkWidget *child = document ? find_view(self, document) : self->start;
    if (!child) {
        child = GTK_WIDGET(gsc_kernel_view_new(self->session, document));
        gtk_stack_add_child(self->stack, child);
    }
    if (child == gtk_stack_get_visible_child(self->stack))
        return;
    gtk_stack_set_visible_child(self->stack, child);
    if (document && gtk_widget_get_mapped(child))
        gtk_widget_grab_focus(child);
}

static void forget(GscCodePage *self, GscDocument *document)
{
    GtkWidget *view = find_view(self, document);
    if (!view)
        return;
    gsc_session_set_kernel(self->session, view, NULL); /* a fix that it put up for comparing */
    gtk_stack_remove(self->stack, view);
}

static void with_view(GscPage *page, void (*act)(GscKernelView *view))
{
    GscCodePage *self = GSC_CODE_PAGE(page);
    if (gsc_code_page_get_view(self))
        act(gsc_code_page_get_view(self));
    else if (act != gsc_kernel_view_stop)
        gsc_session_tell(self->session, _("No kernel of yours is open."));
}

static void page_run(GscPage *page)
{
    with_view(page, gsc_kernel_view_run);
}

static void page_repeat(GscPage *page)
{
    with_view(page, gsc_kernel_view_repeat);
}

static void page_stop(GscPage *page)
{
    with_view(page, gsc_kernel_view_stop);
}

static gboolean page_export(GscPage *page, const char *path, GError **error)
{
    GscKernelView *view = gsc_code_page_get_view(GSC_CODE_PAGE(page));
    GscSlide slide = {.n_panels = 1, .theme = gsc_widgets_get_theme(), .step = G_MAXUINT};
    if (!view || !gsc_pane_get_panel(gsc_kernel_view_get_pane(view), &slide.panels[0]))
        return gsc_fail(error, GSC_ERROR_INPUT, _("There is no result to export yet."));
    return gsc_slide_export(&slide, path, error);
}

static void page_init(GscPageInterface *interface)
{
    interface->run = page_run;
    interface->repeat = page_repeat;
    interface->stop = page_stop;
    interface->export = page_export;
}

/* Pasting onto the invitation starts a kernel. An editor that is open pastes by itself. */
static gboolean on_paste_key(GtkWidget *widget, GVariant *args, gpointer data)
{
    return gtk_widget_activate_action(widget, "win.paste-kernel", NULL);
}

static void on_sight_changed(GscCodePage *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    if (self->list)
        gsc_document_list_set_in_sight(self->list, gtk_widget_get_mapped(widget));
    if (gtk_widget_get_mapped(widget) && gsc_code_page_get_view(self))
        gtk_widget_grab_focus(GTK_WIDGET(gsc_code_page_get_view(self)));
}

GtkWidget *gsc_code_page_new(GscSession *session, GscDocumentList *list)
{
    GscCodePage *self = g_object_new(GSC_TYPE_CODE_PAGE, NULL);
    self->session = g_object_ref(session);
    self->list = g_object_ref(list);
    g_signal_connect_object(list, "changed", G_CALLBACK(show_current), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(list, "removed", G_CALLBACK(forget), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(on_sight_changed), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(on_sight_changed), NULL);
    show_current(self);
    return GTK_WIDGET(self);
}

static void gsc_code_page_dispose(GObject *object)
{
    GscCodePage *self = GSC_CODE_PAGE(object);
    if (self->list)
        g_signal_handlers_disconnect_by_data(self->list, self);
    g_clear_object(&self->list);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(gsc_code_page_parent_class)->dispose(object);
}

static void gsc_code_page_class_init(GscCodePageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_code_page_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-code-page.ui");
    gtk_widget_class_bind_template_child(widget_class, GscCodePage, stack);
    gtk_widget_class_bind_template_child(widget_class, GscCodePage, start);
}

static void gsc_code_page_init(GscCodePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gsc_widget_add_shortcut(self->start, "<Control>v",
                            gtk_callback_action_new(on_paste_key, NULL, NULL));
}
