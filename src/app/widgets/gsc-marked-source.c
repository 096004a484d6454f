#include "app/widgets/gsc-marked-source.h"

#include "app/widgets/gsc-source-view.h"
#include "app/widgets/gsc-widgets.h"

#define NATURAL_CHARACTERS 54

struct _GscMarkedSource {
    AdwBin parent_instance;
    GtkSourceView *view; /* slow to load, so it is made only when it is shown */
    guint cursor_line, revealed_line;
    gboolean showing;
};

G_DEFINE_FINAL_TYPE(GscMarkedSource, gsc_marked_source, ADW_TYPE_BIN)

static guint chosen_signal;

static void on_cursor_moved(GscMarkedSource *self, GParamSpec *spec, GtkTextBuffer *buffer)
{
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    if (self->showing)
        return;
    self->cursor_line = (guint)gtk_text_iter_get_line(&cursor) + 1;
    g_signal_emit(self, chosen_signal, 0, self->cursor_line);
    self->cursor_line = 0;
}

static void make_view(GscMarkedSource *self)
{
    self->view = gsc_source_view_new();
    gsc_source_view_wrap(self->view);
    g_signal_connect_object(gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view)),
                            "notify::cursor-position", G_CALLBACK(on_cursor_moved), self,
                            G_CONNECT_SWAPPED);
    GtkWidget *window = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "overflow",
                                     GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(window, "source");
    adw_bin_set_child(ADW_BIN(self), window);
}

void gsc_marked_source_show(GscMarkedSource *self, const GscLineMarks *marks)
{
    if (!self->view)
        make_view(self);
    guint first = marks->lines && marks->lines->len ? g_array_index(marks->lines, guint, 0) : 0;
    self->showing = TRUE;
    g_autofree char *text = g_strchomp(g_strdup(marks->source));
    if (gsc_source_view_show(self->view, text))
        self->revealed_line = 0;
    self->showing = FALSE;
    gsc_source_view_clear_marks(self->view);
    for (guint line = marks->first; line > 0 && line <= marks->last; line++)
        gsc_source_view_mark_line(self->view, line, GSC_TONE_NEUTRAL);
    for (guint i = 0; first > 0 && i < marks->lines->len; i++)
        gsc_source_view_mark_line(self->view, g_array_index(marks->lines, guint, i), marks->tone);
    first = marks->first > 0 ? marks->first : first;
    gsc_source_view_dim_lines(self->view, marks->unreached);
    gsc_source_view_set_costs(self->view, marks->costs);
    /* The text holds still under the user's own cursor. */
    if (first > 0 && first != self->revealed_line && self->cursor_line == 0)
        gsc_source_view_reveal_lines(self->view, first, MAX(first, marks->last));
    self->revealed_line = first;
}

static gsize get_indent(const char *line)
{
    return strspn(line, " \t");
}

static gboolean is_blank(const char *line)
{
    return line[get_indent(line)] == '\0';
}

typedef enum {
    LEFT_OUT,
    SHOWN,
    MARKED,
} Choice;

/* Chooses the lines on one side of `line`, within its paragraph, while there is `room`. */
static void add_context(char **lines, guint n_lines, Choice *choices, guint line, int direction,
                        guint *room)
{
    for (; *room > 0 && line < n_lines && !is_blank(lines[line]); line += direction) {
        *room -= choices[line] == LEFT_OUT;
        choices[line] = MAX(choices[line], SHOWN);
    }
}

static void choose_lines(char **lines, Choice *choices, const GscLineMarks *marks, guint count)
{
    guint n_lines = g_strv_length(lines), first = n_lines;
    for (guint line = marks->first; line > 0 && line <= MIN(marks->last, n_lines) && count > 0;
         line++) {
        choices[line - 1] = is_blank(lines[line - 1]) ? LEFT_OUT : SHOWN;
        count -= choices[line - 1] == SHOWN;
    }
    count = marks->first > 0 ? 0 : count;
    for (guint i = 0; i < marks->lines->len; i++) {
        guint line = g_array_index(marks->lines, guint, i) - 1;
        if (line >= n_lines || is_blank(lines[line]) || (choices[line] == LEFT_OUT && count == 0))
            continue;
        first = first < n_lines ? first : line;
        count -= choices[line] == LEFT_OUT;
        choices[line] = MARKED;
    }
    add_context(lines, n_lines, choices, first, -1, &count);
    add_context(lines, n_lines, choices, first, 1, &count);
}

static void on_line_clicked(GtkWidget *label)
{
    g_signal_emit(gtk_widget_get_ancestor(label, GSC_TYPE_MARKED_SOURCE), chosen_signal, 0,
                  GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(label), "line")));
}

/* Rows are used again, as one of them may be in the middle of its click. */
static GtkWidget *get_row(GtkWidget *box, GtkWidget *before)
{
    GtkWidget *row = before ? gtk_widget_get_next_sibling(before) : gtk_widget_get_first_child(box);
    if (row)
        return row;
    row = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                       "max-width-chars", NATURAL_CHARACTERS, NULL);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_line_clicked), row);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(click));
    gtk_box_append(GTK_BOX(box), row);
    return row;
}

void gsc_marked_source_show_excerpt(GscMarkedSource *self, const GscLineMarks *marks, guint count)
{
    g_auto(GStrv) lines = g_strsplit(marks->source, "\n", -1);
    guint n_lines = g_strv_length(lines);
    g_autofree Choice *choices = g_new0(Choice, n_lines + 1);
    choose_lines(lines, choices, marks, count);
    gsize indent = G_MAXSIZE;
    for (guint line = 0; line < n_lines; line++)
        indent = choices[line] ? MIN(indent, get_indent(lines[line])) : indent;

    if (!adw_bin_get_child(ADW_BIN(self)))
        adw_bin_set_child(ADW_BIN(self), gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    GtkWidget *box = adw_bin_get_child(ADW_BIN(self)), *row = NULL;
    for (guint line = 0; line < n_lines; line++) {
        if (!choices[line])
            continue;
        g_autofree char *text = g_strdup_printf("%2u  %s", line + 1, lines[line] + indent);
        row = get_row(box, row);
        g_object_set(row, "label", text, "tooltip-text", text, "visible", TRUE, NULL);
        g_object_set_data(G_OBJECT(row), "line", GUINT_TO_POINTER(line + 1));
        gsc_widget_set_class(row, "marked", choices[line] == MARKED);
        gsc_widget_set_tone(row, marks->tone);
    }
    for (row = get_row(box, row); row; row = gtk_widget_get_next_sibling(row))
        gtk_widget_hide(row);
}

static void gsc_marked_source_class_init(GscMarkedSourceClass *class)
{
    chosen_signal = g_signal_new("line-chosen", GSC_TYPE_MARKED_SOURCE, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void gsc_marked_source_init(GscMarkedSource *self)
{
}
