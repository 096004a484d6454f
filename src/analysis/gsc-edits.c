#include "analysis/gsc-edits.h"

typedef struct {
    guint start, end;
    GString *text;
} Edit;

struct GscEdits {
    GArray *list;
};

static void edit_clear(gpointer edit)
{
    g_string_free(((Edit *)edit)->text, TRUE);
}

GscEdits *gsc_edits_new(void)
{
    GscEdits *self = g_new(GscEdits, 1);
    self->list = g_array_new(FALSE, FALSE, sizeof(Edit));
    g_array_set_clear_func(self->list, edit_clear);
    return self;
}

void gsc_edits_free(GscEdits *self)
{
    g_array_unref(self->list);
    g_free(self);
}

GString *gsc_edits_add(GscEdits *self, guint start, guint end, const char *format, ...)
{
    Edit edit = {start, end, g_string_new(NULL)};
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(edit.text, format, arguments);
    va_end(arguments);
    g_array_append_val(self->list, edit);
    return edit.text;
}

static int compare_edits(gconstpointer a, gconstpointer b)
{
    const Edit *x = a, *y = b;
    return (x->start > y->start) - (x->start < y->start);
}

char *gsc_edits_apply(GscEdits *self, const char *text)
{
    g_array_sort(self->list, compare_edits);
    g_autoptr(GString) result = g_string_new(NULL);
    guint done = 0;
    for (guint i = 0; i < self->list->len; i++) {
        const Edit *edit = &g_array_index(self->list, Edit, i);
        if (edit->start < done || edit->end < edit->start)
            return NULL;
        g_string_append_len(result, text + done, edit->start - done);
        g_string_append(result, edit->text->str);
        done = edit->end;
    }
    return g_strconcat(result->str, text + done, NULL);
}
