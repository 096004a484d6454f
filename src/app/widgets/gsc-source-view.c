#include "app/widgets/gsc-source-view.h"

#include "app/widgets/gsc-cost-margin.h"
#include "app/widgets/gsc-widgets.h"

#define HANGING_INDENT 96
#define REVEAL_FRAMES 3
#define HIGHLIGHTED_AT_ONCE 8000 /* characters */
/* GtkSourceView puts a tag of this name, if the buffer has one, on all comments. */
#define COMMENT_TAG "gtksourceview:context-classes:comment"

static const char *const tone_tags[] = {[GSC_TONE_NEUTRAL] = "neutral",
                                        [GSC_TONE_GOOD] = "good",
                                        [GSC_TONE_DOUBTFUL] = "doubtful",
                                        [GSC_TONE_BAD] = "bad"};

static GtkTextBuffer *get_buffer(GtkSourceView *self)
{
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(self));
}

static void colour_tag(GtkTextBuffer *buffer, const char *name, const char *property,
                       GscColour colour)
{
    GdkRGBA rgba = gsc_colour_to_rgba(colour);
    g_object_set(gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), name), property,
                 &rgba, NULL);
}

static void follow_style(GtkTextBuffer *buffer)
{
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    GtkSourceStyleSchemeManager *schemes = gtk_source_style_scheme_manager_get_default();
    gtk_source_buffer_set_style_scheme(
        GTK_SOURCE_BUFFER(buffer),
        gtk_source_style_scheme_manager_get_scheme(schemes, dark ? "Adwaita-dark" : "Adwaita"));
    const GscTheme *theme = gsc_theme_get(dark);
    const GscColour colours[] = {[GSC_TONE_NEUTRAL] = theme->accent,
                                 [GSC_TONE_GOOD] = theme->right,
                                 [GSC_TONE_DOUBTFUL] = theme->doubt,
                                 [GSC_TONE_BAD] = theme->wrong};
    /* Dark source has a ground darker than the paper, and its constants need that. */
    GscTheme ground = *theme;
    ground.paper = dark ? (GscColour){0.1, 0.1, 0.1} : theme->paper;
    for (GscTone tone = 0; tone < G_N_ELEMENTS(tone_tags); tone++)
        colour_tag(buffer, tone_tags[tone], "paragraph-background-rgba",
                   gsc_theme_tint(&ground, colours[tone], 0.17));
    colour_tag(buffer, COMMENT_TAG, "foreground-rgba", gsc_theme_tint(theme, theme->ink, 0.72));
    colour_tag(buffer, "unreached", "foreground-rgba", gsc_theme_tint(theme, theme->dim, 0.8));
}

GtkSourceView *gsc_source_view_new(void)
{
    gtk_source_init();
    GtkSourceLanguage *language = gtk_source_language_manager_get_language(
        gtk_source_language_manager_get_default(), "opencl");
    g_autoptr(GtkTextBuffer) buffer =
        g_object_new(GTK_SOURCE_TYPE_BUFFER, "language", language, NULL);
    gtk_text_buffer_create_tag(buffer, "code", "insert-hyphens", FALSE, NULL);
    gtk_text_buffer_create_tag(buffer, COMMENT_TAG, NULL);
    gtk_text_buffer_create_tag(buffer, "unreached", "style", PANGO_STYLE_ITALIC, NULL);
    for (GscTone tone = 0; tone < G_N_ELEMENTS(tone_tags); tone++)
        gtk_text_buffer_create_tag(buffer, tone_tags[tone], "weight", PANGO_WEIGHT_BOLD, NULL);
    follow_style(buffer);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(follow_style), buffer, G_CONNECT_SWAPPED);
    return g_object_new(GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "monospace", TRUE, "editable",
                        FALSE, "accepts-tab", FALSE, "show-line-numbers", TRUE, "tab-width", 4,
                        "top-margin", 6, "bottom-margin", 6, "left-margin", 4, NULL);
}

void gsc_source_view_wrap(GtkSourceView *self)
{
    g_object_set(self, "wrap-mode", GTK_WRAP_WORD_CHAR, "right-margin", 6, "indent",
                 -HANGING_INDENT, NULL);
}

static void tag_line(GtkTextBuffer *buffer, const char *tag, guint line)
{
    GtkTextIter start, end;
    if (line == 0 || !gtk_text_buffer_get_iter_at_line(buffer, &start, (int)line - 1))
        return;
    end = start;
    gtk_text_iter_forward_line(&end);
    gtk_text_buffer_apply_tag_by_name(buffer, tag, &start, &end);
}

gboolean gsc_source_view_show(GtkSourceView *self, const char *source)
{
    GtkTextBuffer *buffer = get_buffer(self);
    g_autofree char *shown = NULL;
    g_object_get(buffer, "text", &shown, NULL);
    if (g_str_equal(shown, source))
        return FALSE;
    gtk_text_buffer_set_text(buffer, source, -1);
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_text_buffer_apply_tag_by_name(buffer, "code", &start, &end);
    gtk_text_buffer_place_cursor(buffer, &start);
    /* Highlighting that is left to the first painting resizes the text under its scrollbar. */
    gtk_text_buffer_get_iter_at_offset(buffer, &end, HIGHLIGHTED_AT_ONCE);
    gtk_source_buffer_ensure_highlight(GTK_SOURCE_BUFFER(buffer), &start, &end);
    return TRUE;
}

void gsc_source_view_mark_line(GtkSourceView *self, guint line, GscTone tone)
{
    tag_line(get_buffer(self), tone_tags[tone], line);
}

void gsc_source_view_clear_marks(GtkSourceView *self)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(get_buffer(self), &start, &end);
    for (GscTone tone = 0; tone < G_N_ELEMENTS(tone_tags); tone++)
        gtk_text_buffer_remove_tag_by_name(get_buffer(self), tone_tags[tone], &start, &end);
}

void gsc_source_view_dim_lines(GtkSourceView *self, const GArray *lines)
{
    GtkTextBuffer *buffer = get_buffer(self);
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_text_buffer_remove_tag_by_name(buffer, "unreached", &start, &end);
    for (guint i = 0; lines && i < lines->len; i++)
        tag_line(buffer, "unreached", g_array_index(lines, guint32, i));
}

void gsc_source_view_set_costs(GtkSourceView *self, GArray *costs)
{
    GtkSourceGutterRenderer *margin = g_object_get_data(G_OBJECT(self), "cost-margin");
    if (!margin && !costs)
        return;
    if (!margin) {
        margin = g_object_new(GSC_TYPE_COST_MARGIN, NULL);
        gtk_source_gutter_insert(gtk_source_view_get_gutter(self, GTK_TEXT_WINDOW_LEFT), margin,
                                 GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - 1);
        g_object_set_data(G_OBJECT(self), "cost-margin", margin);
    }
    gsc_cost_margin_set_costs(GSC_COST_MARGIN(margin), costs);
}

typedef struct {
    guint first, last;
    guint frames; /* still to come: the lines' places are not known at once */
} Reveal;

static gboolean scroll_to_lines(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    Reveal *reveal = data;
    GtkTextView *view = GTK_TEXT_VIEW(widget);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    GtkTextIter first, last;
    int top = 0, bottom = 0, height = 0;
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &first,
                                     (int)reveal->first - 1);
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &last, (int)reveal->last - 1);
    gtk_text_view_get_line_yrange(view, &first, &top, NULL);
    gtk_text_view_get_line_yrange(view, &last, &bottom, &height);
    double spare = gtk_adjustment_get_page_size(scroll) - (bottom + height - top);
    gtk_adjustment_set_value(scroll,
                             top + gtk_text_view_get_top_margin(view) - MAX(spare, 0) * 0.6);
    /* Text that is set before its first layout can leave the view out of step with the value. */
    g_signal_emit_by_name(scroll, "value-changed");
    return --reveal->frames > 0;
}

/* Only where that cannot fight the user's own scrolling. */
static void on_resized(GtkSourceView *self, GParamSpec *spec, GtkAdjustment *scroll)
{
    const Reveal *reveal = g_object_get_data(G_OBJECT(self), "reveal");
    if (g_str_equal(spec->name, "page-size") ||
        gtk_adjustment_get_upper(scroll) <= gtk_adjustment_get_page_size(scroll))
        gsc_source_view_reveal_lines(self, reveal->first, reveal->last);
}

void gsc_source_view_reveal_lines(GtkSourceView *self, guint first, guint last)
{
    Reveal *reveal = g_object_get_data(G_OBJECT(self), "reveal");
    if (!reveal) {
        reveal = g_new0(Reveal, 1);
        g_object_set_data_full(G_OBJECT(self), "reveal", reveal, g_free);
        GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self));
        for (guint i = 0; i < 2 && !gtk_text_view_get_editable(GTK_TEXT_VIEW(self)); i++)
            g_signal_connect_object(scroll, i ? "notify::upper" : "notify::page-size",
                                    G_CALLBACK(on_resized), self, G_CONNECT_SWAPPED);
    }
    if (reveal->frames == 0)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_lines, reveal, NULL);
    *reveal = (Reveal){MAX(first, 1), MAX(last, 1), REVEAL_FRAMES};
}

void gsc_source_view_reveal_line(GtkSourceView *self, guint line)
{
    gsc_source_view_reveal_lines(self, line, line);
}

guint gsc_source_find_line(const char *source, const char *text)
{
    const char *found = text ? strstr(source, text) : NULL;
    guint line = found != NULL;
    for (const char *c = source; found && c < found; c++)
        line += *c == '\n';
    return line;
}
