/* The pane's source, its excerpt and its report. */
#include "app/widgets/gsc-pane-private.h"

#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

#define EXCERPT_LINES 3
#define WRAP_INDENT 120

static void add_paragraph(GtkBox *box, const char *text, const char *style)
{
    GtkWidget *label = gsc_paragraph_new(text, style);
    gtk_label_set_selectable(GTK_LABEL(label), TRUE);
    gtk_box_append(box, label);
}

static void add_notes(GtkBox *box, const GscTrace *trace, const GscTrace *already_shown)
{
    for (guint i = 0; trace && i < trace->notes->len; i++) {
        const char *note = g_ptr_array_index(trace->notes, i);
        if (!already_shown ||
            !g_ptr_array_find_with_equal_func(already_shown->notes, note, g_str_equal, NULL))
            add_paragraph(box, note, "dim-label");
    }
}

void gsc_pane_fill_report(GtkBox *box, const GscRunState *state)
{
    gsc_box_remove_all(box);
    for (guint i = 0; state->checked && i < state->checked->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(state->checked->findings, i);
        add_paragraph(box, gsc_finding_kind_get_title(finding->kind), "finding-title");
        add_paragraph(box, finding->message, NULL);
        add_paragraph(box, finding->repair, "repair");
    }
    if (gsc_check_is_clean(state->checked))
        add_paragraph(box,
                      _("The simulator found no race and no other fault. That speaks of these "
                        "inputs and sizes only."),
                      NULL);
    if (state->check_error) {
        add_paragraph(box, _("Not checked"), "heading");
        add_paragraph(box, state->check_error->message, NULL);
    }
    add_notes(box, state->checked, NULL);
    add_notes(box, state->trace, state->checked);
    if (state->trace && state->trace->printed && *state->trace->printed) {
        add_paragraph(box, _("Printed by the kernel"), "heading");
        add_paragraph(box, state->trace->printed, "monospace");
    }
}

typedef struct {
    GArray *lines; /* guint; the first is the one to scroll to */
    GscTone tone;
} Marks;

static Marks find_marks(GscPane *self, const GscRunState *state)
{
    Marks marks = {g_array_new(FALSE, FALSE, sizeof(guint)), GSC_TONE_NEUTRAL};
    const GscVariant *variant = gsc_target_get_variant(gsc_run_get_plan(self->shown)->target);
    const GscLineage *lineage = gsc_picture_view_get_frame(self->view).lineage;
    if (lineage) {
        const GArray *lines = gsc_lineage_get_lines(lineage);
        for (guint i = lines->len; i-- > 0;)
            g_array_append_val(marks.lines, g_array_index(lines, guint, i));
        return marks;
    }
    guint key = variant ? gsc_source_find_line(state->experiment->source, variant->key_line) : 0;
    if (key > 0)
        g_array_append_val(marks.lines, key);
    if (self->concealed)
        return marks;
    if (variant && variant->sound)
        marks.tone = GSC_TONE_GOOD;
    else if (!gsc_check_is_clean(state->checked))
        marks.tone = GSC_TONE_BAD;
    for (guint i = 0; state->checked && i < state->checked->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(state->checked->findings, i);
        g_array_append_vals(marks.lines, finding->lines, finding->lines[1] > 0 ? 2 : 1);
    }
    return marks;
}

static gboolean is_marked(const Marks *marks, guint line)
{
    for (guint i = 0; i < marks->lines->len; i++) {
        if (g_array_index(marks->lines, guint, i) == line)
            return TRUE;
    }
    return FALSE;
}

static gsize get_indent(const char *line)
{
    return strspn(line, " \t");
}

static gboolean is_blank(const char *line)
{
    return line[get_indent(line)] == '\0';
}

/* The first marked line, and the ones in its paragraph that lead up to it. */
static void fill_excerpt(GtkBox *box, const char *source, const Marks *marks)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    guint n_lines = g_strv_length(lines),
          first = CLAMP(g_array_index(marks->lines, guint, 0), 1, n_lines);
    for (guint above = 1; above < EXCERPT_LINES && first > 1 && !is_blank(lines[first - 2]) &&
                          !gsc_source_line_is_probe(lines[first - 2]);
         above++)
        first--;
    guint chosen[EXCERPT_LINES], count = 0;
    gsize indent = G_MAXSIZE;
    for (guint line = first; line <= n_lines && count < EXCERPT_LINES; line++) {
        if (!is_blank(lines[line - 1]) && !gsc_source_line_is_probe(lines[line - 1])) {
            chosen[count++] = line;
            indent = MIN(indent, get_indent(lines[line - 1]));
        }
    }
    for (guint i = 0; i < count; i++) {
        g_autofree char *text =
            g_strdup_printf("%3u  %s", chosen[i], lines[chosen[i] - 1] + indent);
        GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                        PANGO_ELLIPSIZE_END, NULL);
        if (is_marked(marks, chosen[i]))
            gsc_widget_set_tone(label, marks->tone);
        gtk_box_append(box, label);
    }
}

/* The editor component is slow to load, so it is made only once it has a place on screen. */
static void show_source(GscPane *self, GtkScrolledWindow *place, const char *source,
                        const Marks *marks)
{
    if (!self->source) {
        self->source = g_object_ref_sink(gsc_source_view_new());
        gtk_text_view_set_wrap_mode(GTK_TEXT_VIEW(self->source), GTK_WRAP_WORD_CHAR);
        gtk_text_view_set_right_margin(GTK_TEXT_VIEW(self->source), 16);
        gtk_text_view_set_indent(GTK_TEXT_VIEW(self->source), -WRAP_INDENT);
    }
    GtkWidget *view = GTK_WIDGET(self->source), *parent = gtk_widget_get_parent(view);
    if (parent != GTK_WIDGET(place)) {
        if (parent)
            gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(parent), NULL);
        gtk_scrolled_window_set_child(place, view);
    }
    gsc_source_view_show(self->source, source);
    gsc_source_view_clear_marks(self->source);
    for (guint i = 0; i < marks->lines->len; i++)
        gsc_source_view_mark_line(self->source, g_array_index(marks->lines, guint, i), marks->tone);
    if (marks->lines->len > 0)
        gsc_source_view_reveal_line(self->source, g_array_index(marks->lines, guint, 0));
}

void gsc_pane_update_source(GscPane *self)
{
    const GscRunState *state = self->shown ? gsc_run_get_state(self->shown) : NULL;
    const char *source = state && state->experiment ? state->experiment->source : "";
    Marks marks =
        *source ? find_marks(self, state) : (Marks){g_array_new(FALSE, FALSE, sizeof(guint))};
    gboolean beside = self->wide && !self->concealed && *source;
    gboolean on_page = g_str_equal(gtk_stack_get_visible_child_name(self->stack), "source");
    gboolean excerpted = self->explained && !beside && !on_page && marks.lines->len > 0;
    gtk_widget_set_visible(GTK_WIDGET(self->side), beside);
    if (beside || on_page)
        show_source(self, beside ? self->side : self->source_page, source, &marks);
    gsc_box_remove_all(self->excerpt);
    gtk_widget_set_visible(GTK_WIDGET(self->excerpt),
                           excerpted && !gtk_widget_get_visible(GTK_WIDGET(self->histogram)));
    if (excerpted)
        fill_excerpt(self->excerpt, source, &marks);
    g_array_unref(marks.lines);
}
