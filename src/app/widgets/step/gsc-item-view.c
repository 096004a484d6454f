#include "app/widgets/step/gsc-item-view.h"

#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-source-view.h"
#include "draw/step/gsc-step-text.h"

#define NARROW_HANGING_INDENT 42

struct _GscItemView {
    GtkBox parent_instance;
    GtkLabel *item_name, *item_state, *variables;
    GtkScrolledWindow *source_window;
    GtkSourceView *source;
    gboolean narrow;
};

G_DEFINE_FINAL_TYPE(GscItemView, gsc_item_view, GTK_TYPE_BOX)

/* Numbers come before pointers, which seldom change. A variable is never split over two lines. */
static char *list_variables(const GscItemSnapshot *item)
{
    GString *markup = g_string_new(NULL);
    for (int pointers = 0; item && pointers < 2; pointers++) {
        for (char **pair = item->variables; pair[0]; pair += 2) {
            g_autofree char *itself = g_strdup_printf("&%s[0]", pair[0]);
            if ((pair[1][0] == '&') != pointers || g_str_equal(pair[1], itself))
                continue;
            g_autofree char *one =
                g_markup_printf_escaped("%s\u00a0=\u00a0<b>%s</b>   ", pair[0], pair[1]);
            g_string_append(markup, one);
        }
    }
    return g_string_free(markup, FALSE);
}

static void show_item(GscItemView *self, const GscBoard *board)
{
    g_autofree char *name = gsc_step_text_name_item(board->moment, board->group, board->item);
    g_autofree char *state = gsc_step_text_tell_item(board->moment, board->group, board->item);
    g_autofree char *variables =
        list_variables(gsc_step_state_get_item(board->moment, board->group, board->item));
    gtk_label_set_text(self->item_name, name);
    gtk_label_set_text(self->item_state, state);
    gtk_label_set_markup(self->variables, variables);
    gtk_widget_set_tooltip_markup(GTK_WIDGET(self->variables), *variables ? variables : NULL);
}

/* Returns the line to bring into sight, or 0. */
static guint mark_lines(GscItemView *self, const GscBoard *board)
{
    const GscStepState *moment = board->moment;
    guint line = 0;
    g_autoptr(GHashTable) marked = g_hash_table_new(NULL, NULL);
    for (guint i = 0; board->lineage && i < board->lineage->len; i++) {
        line = moment->events[g_array_index(board->lineage, guint32, i)].line;
        if (g_hash_table_add(marked, GUINT_TO_POINTER(line)))
            gsc_source_view_mark_line(self->source, line, GSC_TONE_DOUBTFUL);
    }
    if (board->lineage)
        return line;
    if (moment->last_access != GSC_NO_EVENT) {
        line = moment->events[moment->last_access].line;
        if (moment->events[moment->last_access].overwrites != GSC_NO_EVENT)
            gsc_source_view_mark_line(self->source, line, GSC_TONE_BAD);
    }
    const GscItemSnapshot *item = gsc_step_state_get_item(moment, board->group, board->item);
    if (item && item->state != GSC_ITEM_DONE) {
        line = item->line;
        gsc_source_view_mark_line(
            self->source, line, item->state == GSC_ITEM_WAITING ? GSC_TONE_BAD : GSC_TONE_NEUTRAL);
    }
    return line;
}

void gsc_item_view_set_narrow(GscItemView *self, gboolean narrow)
{
    self->narrow = narrow;
    gsc_source_view_wrap(self->source);
    if (narrow)
        gtk_text_view_set_indent(GTK_TEXT_VIEW(self->source), -NARROW_HANGING_INDENT);
}

/* With one space for each level of indentation. */
static char *narrow_source(const char *source)
{
    g_autoptr(GRegex) level = g_regex_new("(?:^|\\G)(?:    |\t)", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(level, source, -1, 0, " ", 0, NULL);
}

void gsc_item_view_show(GscItemView *self, const GscBoard *board)
{
    show_item(self, board);
    const char *source = board->moment->experiment->source;
    g_autofree char *narrowed = self->narrow ? narrow_source(source) : NULL;
    gsc_source_view_show(self->source, narrowed ? narrowed : source);
    gsc_source_view_clear_marks(self->source);
    guint line = mark_lines(self, board);
    if (line > 0)
        gsc_source_view_reveal_line(self->source, line);
}

static void gsc_item_view_class_init(GscItemViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-item-view.ui");
    gtk_widget_class_bind_template_child(widget_class, GscItemView, item_name);
    gtk_widget_class_bind_template_child(widget_class, GscItemView, item_state);
    gtk_widget_class_bind_template_child(widget_class, GscItemView, variables);
    gtk_widget_class_bind_template_child(widget_class, GscItemView, source_window);
}

static void gsc_item_view_init(GscItemView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->source = gsc_source_view_new();
    gsc_source_view_wrap(self->source);
    gtk_widget_add_css_class(GTK_WIDGET(self->source), "source");
    gtk_scrolled_window_set_child(self->source_window, GTK_WIDGET(self->source));
}
