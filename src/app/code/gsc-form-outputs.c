/* The form's expected results. */
#include "app/code/gsc-form-private.h"

#include "base/gsc-numbers.h"

#include <glib/gi18n.h>

static const GscDraftBuffer *get_buffer(GscForm *self, guint index)
{
    return gsc_draft_get_buffer(gsc_form_get_draft(self), index);
}

static void expect(GscForm *self, GscDraftOutput *output, GscExpectKind kind)
{
    output->expect = kind;
    output->length = 0;
    output->has_tolerance = FALSE;
    g_clear_pointer(&output->values, gsc_array_unref);
    if (kind == GSC_EXPECT_VALUES)
        output->values = gsc_array_new(get_buffer(self, output->buffer)->type, 1);
}

static gboolean is_output(const GscDraft *draft, guint buffer)
{
    for (guint i = 0; i < draft->outputs->len; i++) {
        if (gsc_draft_get_output(draft, i)->buffer == buffer)
            return TRUE;
    }
    return FALSE;
}

/* Of the buffers that are no output yet, the shortest that a kernel writes; or GSC_NO_BUFFER. */
static int guess_output(const GscDraft *draft)
{
    int best = GSC_NO_BUFFER;
    for (guint i = 0; i < draft->buffers->len; i++) {
        if (!is_output(draft, i) && gsc_draft_passes_buffer(draft, i, TRUE) &&
            (best == GSC_NO_BUFFER ||
             gsc_draft_get_buffer(draft, i)->length <= gsc_draft_get_buffer(draft, best)->length))
            best = (int)i;
    }
    return best;
}

static void add_output(GscForm *self, gpointer target, guint choice)
{
    GscDraft *draft = gsc_form_get_draft(self);
    GscDraftOutput *output = gsc_draft_add_output(draft, guess_output(draft));
    for (guint i = 0; i < draft->buffers->len; i++) {
        if (get_buffer(self, i)->length > get_buffer(self, output->input)->length)
            output->input = i;
    }
    gboolean shrinks =
        get_buffer(self, output->input)->length > get_buffer(self, output->buffer)->length;
    expect(self, output, shrinks ? GSC_EXPECT_SUM : GSC_EXPECT_VALUES);
    gsc_form_reshape(self, GSC_SECTION_OUTPUTS);
}

static void remove_output(GscForm *self, gpointer output, guint choice)
{
    g_ptr_array_remove(gsc_form_get_draft(self)->outputs, output);
    gsc_form_reshape(self, GSC_SECTION_OUTPUTS);
}

static void choose_buffer(GscForm *self, gpointer target, guint choice)
{
    GscDraftOutput *output = target;
    g_free(output->name);
    output->name = g_strdup(get_buffer(self, choice)->name);
    output->buffer = choice;
    output->offset = output->length = 0;
    gsc_form_reshape(self, GSC_SECTION_OUTPUTS);
}

static void choose_kind(GscForm *self, gpointer output, guint choice)
{
    expect(self, output, choice);
    gsc_form_reshape(self, GSC_SECTION_OUTPUTS);
}

static void choose_input(GscForm *self, gpointer output, guint choice)
{
    ((GscDraftOutput *)output)->input = choice;
    gsc_document_touch(self->document);
}

static gboolean set_values(GscForm *self, gpointer target, const char *text, GError **error)
{
    GscDraftOutput *output = target;
    GscArray *values = gsc_numbers_parse(text, get_buffer(self, output->buffer)->type, error);
    if (!values)
        return FALSE;
    gsc_array_unref(output->values);
    output->values = values;
    output->length = 0;
    return TRUE;
}

static gboolean set_tolerance(GscForm *self, gpointer target, const char *text, GError **error)
{
    GscDraftOutput *output = target;
    double absolute = 0;
    if (*text && !gsc_form_parse_double(text, &absolute, error))
        return FALSE;
    output->has_tolerance = *text != '\0';
    output->absolute = ABS(absolute);
    output->relative = 0;
    return TRUE;
}

static GtkWidget *new_tolerance(GscForm *self, GscDraftOutput *output)
{
    GscNumberText text = gsc_number_format(GSC_TYPE_FLOAT, output->absolute);
    GtkWidget *entry = gsc_form_new_entry(
        self, _("Tolerance"), output->has_tolerance ? text.text : "", set_tolerance, output);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), _("automatic"));
    return gsc_form_new_row(gsc_form_new_label(_("Tolerance"), "dim-label"), entry, NULL);
}

static void attach_output(GscForm *self, GtkGrid *grid, GscDraftOutput *output, int top)
{
    const char *kinds[] = {_("Anything"),   _("Values"),     _("Sum of"),
                           _("Minimum of"), _("Maximum of"), NULL};
    GtkWidget *buffer = gsc_form_new_choice(self, _("Output"), gsc_form_list_buffers(self),
                                            output->buffer, choose_buffer, output);
    GtkWidget *kind = gsc_form_new_choice(self, _("Expected result"), gtk_string_list_new(kinds),
                                          output->expect, choose_kind, output);
    GtkWidget *detail =
        output->expect == GSC_EXPECT_NOTHING ? gsc_form_new_label("", NULL)
        : output->expect == GSC_EXPECT_VALUES
            ? gsc_form_new_values(self, _("Expected values"), output->values, set_values, output)
            : gsc_form_new_choice(self, _("Input"), gsc_form_list_buffers(self), output->input,
                                  choose_input, output);
    GtkWidget *remove = gsc_form_new_button(self, _("Remove this expected result"),
                                            "list-remove-symbolic", remove_output, output);
    /* A fold is held against one cell, which the label owns up to. */
    g_autofree char *sign = output->expect >= GSC_EXPECT_SUM || output->offset > 0
                                ? g_strdup_printf("[%zu] =", output->offset)
                                : g_strdup("=");
    gtk_widget_set_hexpand(detail, TRUE);
    gtk_grid_attach(grid, gsc_form_new_row(buffer, gtk_label_new(sign), kind, detail, remove, NULL),
                    0, top, 1, 1);
    if (output->expect != GSC_EXPECT_NOTHING &&
        gsc_type_is_float(get_buffer(self, output->buffer)->type))
        gtk_grid_attach(grid, new_tolerance(self, output), 0, top + 1, 1, 1);
}

void gsc_form_fill_outputs(GscForm *self, GtkGrid *grid)
{
    const GscDraft *draft = gsc_form_get_draft(self);
    if (draft->buffers->len == 0)
        return;
    GtkWidget *heading = gsc_form_new_label(_("Expected result"), "heading");
    GtkWidget *add = gsc_form_new_button(self, _("Add an expected result"), "list-add-symbolic",
                                         add_output, NULL);
    GtkWidget *hint = gsc_form_new_label(draft->outputs->len > 0 ? "" : _("optional"), "dim-label");
    gtk_widget_set_hexpand(hint, TRUE);
    gtk_widget_set_visible(add, guess_output(draft) != GSC_NO_BUFFER);
    gtk_grid_attach(grid, gsc_form_new_row(heading, hint, add, NULL), 0, 0, 1, 1);
    for (guint i = 0; i < draft->outputs->len; i++)
        attach_output(self, grid, gsc_draft_get_output(draft, i), 1 + 2 * (int)i);
}
