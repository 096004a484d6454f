#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "lessons/gsc-lesson.h"

#include <glib/gi18n.h>
#include <math.h>

/* In a longer matrix, no row can be mistaken for a single number. */
#define MAX_MATRIX_BYTES 4096

typedef struct {
    GscArray *values; /* or NULL */
    char *note;       /* or NULL */
} Input;

struct GscSettings {
    const GscLesson *lesson;
    guint n_knobs, n_inputs;
    gint64 *values;
    Input *inputs;
};

GscSettings *gsc_settings_new(const GscLesson *lesson)
{
    GscSettings *self = g_new(GscSettings, 1);
    *self = (GscSettings){lesson, 0, g_strv_length((char **)lesson->inputs)};
    while (lesson->knobs[self->n_knobs].name)
        self->n_knobs++;
    self->values = g_new0(gint64, self->n_knobs);
    self->inputs = g_new0(Input, self->n_inputs);
    for (guint i = 0; i < self->n_knobs; i++)
        self->values[i] = lesson->knobs[i].initial;
    return self;
}

GscSettings *gsc_settings_copy(const GscSettings *self)
{
    GscSettings *copy = gsc_settings_new(self->lesson);
    for (guint i = 0; i < copy->n_knobs; i++)
        copy->values[i] = self->values[i];
    for (guint i = 0; i < copy->n_inputs; i++)
        copy->inputs[i] =
            (Input){gsc_array_ref(self->inputs[i].values), g_strdup(self->inputs[i].note)};
    return copy;
}

static void input_clear(Input *self)
{
    g_clear_pointer(&self->values, gsc_array_unref);
    g_clear_pointer(&self->note, g_free);
}

void gsc_settings_drop_inputs(GscSettings *self)
{
    for (guint i = 0; i < self->n_inputs; i++)
        input_clear(&self->inputs[i]);
}

void gsc_settings_free(GscSettings *self)
{
    gsc_settings_drop_inputs(self);
    g_free(self->values);
    g_free(self->inputs);
    g_free(self);
}

const GscLesson *gsc_settings_get_lesson(const GscSettings *self)
{
    return self->lesson;
}

static const GscKnob *find_knob(const GscSettings *self, const char *name)
{
    for (const GscKnob *knob = self->lesson->knobs; knob->name; knob++) {
        if (g_str_equal(knob->name, name))
            return knob;
    }
    return NULL;
}

static int find_name(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (g_str_equal(names[i], name))
            return i;
    }
    return -1;
}

static gsize count_input_values(const GscSettings *self, gint64 size)
{
    return (gsize)(self->lesson->square_inputs ? size * size : size);
}

gint64 gsc_settings_get(const GscSettings *self, const char *knob)
{
    const GscKnob *found = find_knob(self, knob);
    g_return_val_if_fail(found != NULL, 0);
    return self->values[found - self->lesson->knobs];
}

void gsc_settings_set(GscSettings *self, const char *knob, gint64 value)
{
    const GscKnob *found = find_knob(self, knob);
    g_return_if_fail(found != NULL && value >= found->min && value <= found->max);
    self->values[found - self->lesson->knobs] = value;
    for (guint i = 0; i < self->n_inputs && g_str_equal(knob, GSC_SIZE_KNOB); i++) {
        const GscArray *values = self->inputs[i].values;
        if (values && values->length != count_input_values(self, value))
            input_clear(&self->inputs[i]);
    }
}

static gboolean refuse_knob(const GscSettings *self, const char *name, GError **error)
{
    g_autofree const char **names = g_new0(const char *, self->n_knobs + 1);
    for (guint i = 0; i < self->n_knobs; i++)
        names[i] = self->lesson->knobs[i].name;
    g_autofree char *message =
        g_strdup_printf(_("Lesson “%s” has no parameter “%s”."), self->lesson->name, name);
    return gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, names);
}

gboolean gsc_settings_parse(GscSettings *self, const char *knob, const char *text, GError **error)
{
    const GscKnob *found = find_knob(self, knob);
    if (!found)
        return refuse_knob(self, knob, error);
    g_autofree char *word = g_strstrip(g_strdup(text));
    gint64 value = found->choices ? find_name(found->choices, word) : 0;
    if (value < 0) {
        g_autofree char *message = g_strdup_printf(_("“%s” cannot be “%s”."), knob, text);
        return gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, found->choices);
    }
    if (!found->choices &&
        !g_ascii_string_to_signed(word, 10, found->min, found->max, &value, NULL))
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("“%s” must be a whole number from %lld to %lld, not “%s”."), knob,
                        (long long)found->min, (long long)found->max, text);
    gsc_settings_set(self, knob, value);
    return TRUE;
}

static gboolean check_input(const GscSettings *self, int index, const GscArray *values, gint64 size,
                            GError **error)
{
    const char *name = self->lesson->inputs[index];
    const GscKnob *knob = find_knob(self, GSC_SIZE_KNOB);
    if (values->length == 0 || size > knob->max)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("Input “%s” has %zu values; it must have from 1 to %zu."), name,
                        values->length, count_input_values(self, knob->max));
    if (size < knob->min)
        return gsc_fail(error, GSC_ERROR_INPUT, _("Input “%s” has %zu values; it needs %zu."), name,
                        values->length, count_input_values(self, knob->min));
    if (values->length != count_input_values(self, size))
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("Input “%s” has %zu values, which do not make a square matrix."), name,
                        values->length);
    for (int i = 0; i < (int)self->n_inputs; i++) {
        const GscArray *other = self->inputs[i].values;
        if (i != index && other && other->length != values->length)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Inputs “%s” and “%s” must be equally long, not %zu and %zu."),
                            self->lesson->inputs[i], name, other->length, values->length);
    }
    for (gsize i = 0; i < values->length; i++) {
        if (!isfinite((float)gsc_array_get(values, i)))
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Value %zu of input “%s” is %s; it must lie within ±3.4e38."), i + 1,
                            name, gsc_array_format(values, i).text);
    }
    return TRUE;
}

gboolean gsc_settings_set_input(GscSettings *self, const char *input, GscArray *values,
                                GError **error)
{
    int index = find_name(self->lesson->inputs, input);
    if (index < 0) {
        g_autofree char *message =
            g_strdup_printf(_("Lesson “%s” has no input “%s”."), self->lesson->name, input);
        return gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, self->lesson->inputs);
    }
    double length = (double)values->length;
    gint64 size = llround(self->lesson->square_inputs ? sqrt(length) : length);
    if (!check_input(self, index, values, size, error))
        return FALSE;
    gsc_array_ref(values);
    input_clear(&self->inputs[index]);
    self->inputs[index].values = values;
    gsc_settings_set(self, GSC_SIZE_KNOB, size);
    return TRUE;
}

/* Elsewhere "4,3" could be one number, but where its commas make a square matrix, they part values.
 */
static GscArray *load_table(const GscSettings *self, const char *path, gsize *columns, char **note,
                            GError **error)
{
    g_autofree char *text =
        self->lesson->square_inputs ? gsc_text_load(path, MAX_MATRIX_BYTES, NULL) : NULL;
    if (text && !strchr(text, ';')) {
        g_autoptr(GscArray) values =
            gsc_numbers_parse_table(g_strdelimit(text, ",", ';'), GSC_TYPE_DOUBLE, columns, NULL);
        if (values && *columns > 1 && *columns * *columns == values->length)
            return g_steal_pointer(&values);
    }
    return gsc_numbers_load(path, GSC_TYPE_DOUBLE, columns, note, error);
}

gboolean gsc_settings_load_input(GscSettings *self, const char *input, const char *path,
                                 GError **error)
{
    gsize columns = 0;
    g_autofree char *note = NULL;
    g_autoptr(GscArray) values = load_table(self, path, &columns, &note, error);
    if (!values)
        return FALSE;
    gboolean table = columns > 1 && columns < values->length;
    if (self->lesson->square_inputs && table && columns * columns != values->length)
        return gsc_fail(
            error, GSC_ERROR_INPUT,
            _("Input “%s” has %zu values in rows of %zu, which is not a square matrix."), input,
            values->length, columns);
    if (!gsc_settings_set_input(self, input, values, error))
        return FALSE;
    self->inputs[find_name(self->lesson->inputs, input)].note = g_steal_pointer(&note);
    return TRUE;
}

GscArray *gsc_settings_get_input(const GscSettings *self, const char *input)
{
    int index = find_name(self->lesson->inputs, input);
    return index < 0 ? NULL : self->inputs[index].values;
}

const char *gsc_settings_get_note(const GscSettings *self, const char *input)
{
    int index = find_name(self->lesson->inputs, input);
    return index < 0 ? NULL : self->inputs[index].note;
}

gboolean gsc_settings_assign(GscSettings *self, const char *assignment, GError **error)
{
    if (!strchr(assignment, '='))
        return gsc_fail(error, GSC_ERROR_INPUT, _("“%s” needs the form NAME=VALUE."), assignment);
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    if (find_name(self->lesson->inputs, g_strstrip(parts[0])) < 0)
        return gsc_settings_parse(self, parts[0], parts[1], error);
    g_autoptr(GscArray) values = gsc_numbers_parse(parts[1], GSC_TYPE_DOUBLE, error);
    return values && gsc_settings_set_input(self, parts[0], values, error);
}

void gsc_settings_apply_preset(GscSettings *self, const GscPreset *preset)
{
    for (const char *const *each = preset->assignments; *each; each++)
        gsc_settings_assign(self, *each, NULL);
}

char *gsc_settings_format(const GscSettings *self)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint i = 0; i < self->n_knobs; i++) {
        const GscKnob *knob = &self->lesson->knobs[i];
        gint64 value = self->values[i];
        if (value != knob->initial)
            g_ptr_array_add(parts, knob->choices
                                       ? g_strdup_printf("%s=%s", knob->name, knob->choices[value])
                                       : g_strdup_printf("%s=%lld", knob->name, (long long)value));
    }
    for (guint i = 0; i < self->n_inputs; i++) {
        const GscArray *values = self->inputs[i].values;
        g_autofree char *numbers = values ? gsc_numbers_format(values, 0, values->length) : NULL;
        if (numbers)
            g_ptr_array_add(parts, g_strconcat(self->lesson->inputs[i], "=",
                                               g_strdelimit(numbers, "\n", ' '), NULL));
    }
    return g_strjoinv(", ", (char **)parts->pdata);
}
