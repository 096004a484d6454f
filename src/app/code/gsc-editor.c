#include "app/code/gsc-editor.h"

#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-source-view.h"
#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

#define MARK_CATEGORY "problem"

struct _GscEditor {
    AdwBin parent_instance;
    /* Template */
    GtkSearchBar *search_bar;
    GtkEditable *search_entry;
    GtkLabel *matches;
    GtkScrolledWindow *scroller;
    /* Borrowed */
    GtkSourceView *view;
    GtkTextBuffer *buffer;
    GtkWidget *signs; /* in the gutter, beside each line with a problem */
    GtkTextTag *lit;
    guint line; /* the cursor's */
                /* Owned */
    GscDocument *document;
    GtkSourceSearchContext *search;
};

G_DEFINE_FINAL_TYPE(GscEditor, gsc_editor, ADW_TYPE_BIN)

static void on_text_changed(GscEditor *self)
{
    g_autofree char *text = NULL;
    g_object_get(self->buffer, "text", &text, NULL);
    gsc_document_set_source(self->document, text);
}

static GtkTextIter locate(GscEditor *self, guint line, guint column)
{
    GtkTextIter iter;
    gtk_text_buffer_get_iter_at_line(self->buffer, &iter, (int)line - 1);
    /* Compilers count bytes. */
    while ((guint)gtk_text_iter_get_line_index(&iter) + 1 < column &&
           !gtk_text_iter_ends_line(&iter))
        gtk_text_iter_forward_char(&iter);
    while (column == 0 && !gtk_text_iter_ends_line(&iter) &&
           g_unichar_isspace(gtk_text_iter_get_char(&iter)))
        gtk_text_iter_forward_char(&iter);
    return iter;
}

static gboolean is_in_word(const GtkTextIter *iter)
{
    return g_unichar_isalnum(gtk_text_iter_get_char(iter)) || gtk_text_iter_get_char(iter) == '_';
}

static void underline(GscEditor *self, GtkTextIter start)
{
    GtkTextIter end = start;
    while (is_in_word(&end))
        gtk_text_iter_forward_char(&end);
    for (gboolean is_sign = gtk_text_iter_equal(&start, &end);
         is_sign && !gtk_text_iter_ends_line(&end) &&
         g_utf8_strchr("+-*/%|&^<>=", -1, gtk_text_iter_get_char(&end));)
        gtk_text_iter_forward_char(&end);
    /* An access is underlined with its index. */
    for (int depth = 0;
         !gtk_text_iter_ends_line(&end) && (depth > 0 || gtk_text_iter_get_char(&end) == '[');
         gtk_text_iter_forward_char(&end))
        depth += (gtk_text_iter_get_char(&end) == '[') - (gtk_text_iter_get_char(&end) == ']');
    if (gtk_text_iter_equal(&start, &end) && gtk_text_iter_ends_line(&end))
        gtk_text_iter_backward_char(&start);
    else if (gtk_text_iter_equal(&start, &end))
        gtk_text_iter_forward_char(&end);
    gtk_text_buffer_apply_tag_by_name(self->buffer, MARK_CATEGORY, &start, &end);
}

static void mark(GscEditor *self, const GscProblem *problem, guint line, guint column)
{
    GtkTextIter iter = locate(self, line, column);
    gtk_source_buffer_create_source_mark(GTK_SOURCE_BUFFER(self->buffer), NULL, MARK_CATEGORY,
                                         &iter);
    gsc_source_view_mark_line(self->view, line, problem->tone);
    if (column > 0)
        underline(self, iter);
}

static void show_sign(GtkSourceGutterRendererText *signs, GtkSourceGutterLines *lines, guint line)
{
    GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(gtk_source_gutter_lines_get_buffer(lines));
    g_autoptr(GSList) marks = gtk_source_buffer_get_source_marks_at_line(buffer, (int)line, NULL);
    gtk_source_gutter_renderer_text_set_text(signs, marks ? "▶" : "", -1);
}

static void on_checked(GscEditor *self)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    gtk_text_buffer_remove_tag_by_name(self->buffer, MARK_CATEGORY, &start, &end);
    gtk_source_buffer_remove_source_marks(GTK_SOURCE_BUFFER(self->buffer), &start, &end, NULL);
    gsc_source_view_clear_marks(self->view);
    GscChecker *checker = gsc_document_get_checker(self->document);
    GPtrArray *problems = gsc_checker_get_problems(checker);
    for (guint i = 0; i < problems->len; i++) {
        const GscProblem *problem = g_ptr_array_index(problems, i);
        for (guint l = 0;
             l < 2 && (l == 0 ? problem->lines[0] : problem->lines[1] + problem->columns[1]) > 0;
             l++)
            mark(self, problem, problem->lines[l] ? problem->lines[l] : problem->lines[0],
                 problem->columns[l]);
    }
    GscTarget *target = gsc_checker_is_busy(checker) ? NULL : gsc_checker_get_target(checker);
    const GscTrace *checked = target ? gsc_target_get_checked(target) : NULL;
    gsc_source_view_dim_lines(self->view, checked && checked->checked ? checked->unreached : NULL);
    gtk_widget_queue_draw(self->signs);
}

guint gsc_editor_get_line(GscEditor *self)
{
    GtkTextIter iter;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &iter, gtk_text_buffer_get_insert(self->buffer));
    return (guint)gtk_text_iter_get_line(&iter) + 1;
}

static void on_cursor_moved(GscEditor *self)
{
    if (self->line == gsc_editor_get_line(self))
        return;
    self->line = gsc_editor_get_line(self);
    g_signal_emit_by_name(self, "line-changed");
}

void gsc_editor_light_line(GscEditor *self, guint line)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    gtk_text_buffer_remove_tag(self->buffer, self->lit, &start, &end);
    if (line == 0)
        return;
    GdkRGBA colour = gsc_colour_to_rgba(gsc_widgets_get_theme()->accent);
    colour.alpha = 0.3F;
    g_object_set(self->lit, "background-rgba", &colour, NULL);
    start = end = locate(self, line, 0);
    gtk_text_iter_forward_to_line_end(&end);
    gtk_text_buffer_apply_tag(self->buffer, self->lit, &start, &end);
    gsc_source_view_reveal_line(self->view, line);
}

void gsc_editor_show_costs(GscEditor *self, GArray *costs)
{
    gsc_source_view_set_costs(self->view, costs);
}

static void select_range(GscEditor *self, const GtkTextIter *start, const GtkTextIter *end)
{
    gtk_text_buffer_select_range(self->buffer, start, end);
    gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(self->view),
                                 gtk_text_buffer_get_insert(self->buffer), 0.1, FALSE, 0, 0);
}

void gsc_editor_jump(GscEditor *self, guint line, guint column)
{
    GtkTextIter iter = locate(self, line, column);
    select_range(self, &iter, &iter);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

void gsc_editor_jump_to_next_problem(GscEditor *self)
{
    GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(self->buffer);
    GtkTextIter iter;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &iter, gtk_text_buffer_get_insert(self->buffer));
    if (!gtk_text_iter_ends_line(&iter))
        gtk_text_iter_forward_to_line_end(&iter);
    if (!gtk_source_buffer_forward_iter_to_source_mark(buffer, &iter, MARK_CATEGORY)) {
        gtk_text_buffer_get_start_iter(self->buffer, &iter);
        g_autoptr(GSList) here = gtk_source_buffer_get_source_marks_at_iter(buffer, &iter, NULL);
        if (!here && !gtk_source_buffer_forward_iter_to_source_mark(buffer, &iter, MARK_CATEGORY))
            return;
    }
    select_range(self, &iter, &iter);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

/* Only the stretch that differs is replaced, so the view stays where it is. */
void gsc_editor_replace_text(GscEditor *self, const char *text)
{
    g_autofree char *old = NULL, *new = g_strdup(text);
    g_object_get(self->buffer, "text", &old, NULL);
    gsize front = 0, old_end = strlen(old), new_end = strlen(new);
    for (gsize i = 0; old[i] && old[i] == new[i]; i++)
        front = old[i] == '\n' ? i + 1 : front;
    for (gsize a = old_end, b = new_end; MIN(a, b) > front && old[a - 1] == new[b - 1]; a--, b--) {
        old_end = old[a - 1] == '\n' ? a - 1 : old_end;
        new_end = old[a - 1] == '\n' ? b - 1 : new_end;
    }
    GtkTextIter start, end;
    int offset = (int)g_utf8_strlen(old, (gssize)front);
    gtk_text_buffer_get_iter_at_offset(self->buffer, &start, offset);
    gtk_text_buffer_get_iter_at_offset(self->buffer, &end,
                                       (int)g_utf8_strlen(old, (gssize)old_end));
    gtk_text_buffer_begin_user_action(self->buffer);
    gtk_text_buffer_delete(self->buffer, &start, &end);
    gtk_text_buffer_insert(self->buffer, &start, new + front, (int)(new_end - front));
    gtk_text_buffer_end_user_action(self->buffer);
    gtk_text_buffer_get_iter_at_offset(self->buffer, &start, offset);
    gsc_editor_jump(self, (guint)gtk_text_iter_get_line(&start) + 1, 0);
}

/* Direction 0 stays on a match that starts at the cursor. */
static void go_to_match(GscEditor *self, int direction)
{
    GtkTextIter from, to, start, end;
    gtk_text_buffer_get_selection_bounds(self->buffer, &from, &to);
    if (direction < 0 ? gtk_source_search_context_backward(self->search, &from, &start, &end, NULL)
                      : gtk_source_search_context_forward(self->search, direction > 0 ? &to : &from,
                                                          &start, &end, NULL))
        select_range(self, &start, &end);
}

static void on_match_action(GtkWidget *widget, const char *name, GVariant *direction)
{
    go_to_match(GSC_EDITOR(widget), g_variant_get_int32(direction));
}

static void go_to_next_match(GscEditor *self)
{
    go_to_match(self, 1);
}

static void go_to_previous_match(GscEditor *self)
{
    go_to_match(self, -1);
}

static void count_matches(GscEditor *self)
{
    int count = gtk_source_search_context_get_occurrences_count(self->search);
    g_autofree char *text = g_strdup_printf(ngettext("%d match", "%d matches", count), count);
    gtk_label_set_text(self->matches,
                       count >= 0 && *gtk_editable_get_text(self->search_entry) ? text : "");
}

static void on_search_changed(GscEditor *self)
{
    gtk_source_search_settings_set_search_text(gtk_source_search_context_get_settings(self->search),
                                               gtk_editable_get_text(self->search_entry));
    go_to_match(self, 0);
    count_matches(self);
}

static void on_search_toggled(GscEditor *self)
{
    if (!gtk_search_bar_get_search_mode(self->search_bar))
        gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

void gsc_editor_find(GscEditor *self)
{
    GtkTextIter start, end;
    gtk_search_bar_set_search_mode(self->search_bar, TRUE);
    if (gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end) &&
        gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end)) {
        g_autofree char *selected = gtk_text_iter_get_text(&start, &end);
        gtk_editable_set_text(self->search_entry, selected);
    }
    gtk_widget_grab_focus(GTK_WIDGET(self->search_entry));
    gtk_editable_select_region(self->search_entry, 0, -1);
}

static void set_up_view(GscEditor *self)
{
    self->view = gsc_source_view_new();
    self->buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
    g_object_set(self->view, "editable", TRUE, "accepts-tab", TRUE, "auto-indent", TRUE,
                 "insert-spaces-instead-of-tabs", TRUE, "smart-backspace", TRUE, "smart-home-end",
                 GTK_SOURCE_SMART_HOME_END_BEFORE, "wrap-mode", GTK_WRAP_WORD_CHAR, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Source"), -1);
    gtk_text_buffer_create_tag(self->buffer, MARK_CATEGORY, "underline", PANGO_UNDERLINE_ERROR,
                               NULL);
    self->lit = gtk_text_buffer_create_tag(self->buffer, NULL, NULL, NULL);
    self->signs = g_object_new(GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT, "width-request", 14, NULL);
    gsc_widget_set_tone(self->signs, GSC_TONE_BAD);
    g_signal_connect(self->signs, "query-data", G_CALLBACK(show_sign), NULL);
    gtk_source_gutter_insert(gtk_source_view_get_gutter(self->view, GTK_TEXT_WINDOW_LEFT),
                             GTK_SOURCE_GUTTER_RENDERER(self->signs), 0);
    gtk_scrolled_window_set_child(self->scroller, GTK_WIDGET(self->view));
}

GscEditor *gsc_editor_new(GscDocument *document)
{
    GscEditor *self = g_object_new(GSC_TYPE_EDITOR, NULL);
    self->document = g_object_ref(document);
    set_up_view(self);
    gsc_source_view_show(self->view, gsc_document_get_plan(document)->program->source);
    self->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(self->buffer), NULL);
    gtk_source_search_settings_set_wrap_around(gtk_source_search_context_get_settings(self->search),
                                               TRUE);
    g_signal_connect_swapped(self->search, "notify::occurrences-count", G_CALLBACK(count_matches),
                             self);
    g_signal_connect_object(self->buffer, "changed", G_CALLBACK(on_text_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->buffer, "cursor-moved", G_CALLBACK(on_cursor_moved), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(gsc_document_get_checker(document), "changed", G_CALLBACK(on_checked),
                            self, G_CONNECT_SWAPPED);
    on_checked(self);
    return self;
}

static gboolean gsc_editor_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(GSC_EDITOR(widget)->view));
}

static void gsc_editor_dispose(GObject *object)
{
    GscEditor *self = GSC_EDITOR(object);
    if (self->search)
        g_signal_handlers_disconnect_by_data(self->search, self);
    g_clear_object(&self->search);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(gsc_editor_parent_class)->dispose(object);
}

static void gsc_editor_class_init(GscEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_editor_dispose;
    widget_class->grab_focus = gsc_editor_grab_focus;
    g_signal_new("line-changed", GSC_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, GSC_RESOURCE_PATH "/gsc-editor.ui");
    gtk_widget_class_bind_template_child(widget_class, GscEditor, search_bar);
    gtk_widget_class_bind_template_child(widget_class, GscEditor, search_entry);
    gtk_widget_class_bind_template_child(widget_class, GscEditor, matches);
    gtk_widget_class_bind_template_child(widget_class, GscEditor, scroller);
    gtk_widget_class_bind_template_callback(widget_class, go_to_next_match);
    gtk_widget_class_bind_template_callback(widget_class, go_to_previous_match);
    gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_search_toggled);
    gtk_widget_class_install_action(widget_class, "editor.match", "i", on_match_action);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_g, GDK_CONTROL_MASK, "editor.match",
                                        "i", 1);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_g, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                        "editor.match", "i", -1);
}

static void gsc_editor_init(GscEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_search_bar_connect_entry(self->search_bar, self->search_entry);
}
