#include "marking/gsc-results-file.h"

#include "analysis/gsc-reference.h"
#include "base/gsc-numbers.h"
#include "formats/gsc-key-file.h"

#include <glib/gi18n.h>

#define FORMAT_VERSION 1

static char *name_case(const GscResults *self, guint index)
{
    GscCase at = g_array_index(self->cases, GscCase, index);
    return g_strdup_printf("%zu %zu %s", at.n, at.group, gsc_pattern_names[at.pattern]);
}

/* Results are right for one set of inputs only. */
static char *fingerprint_inputs(const GscExperiment *experiment)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < experiment->buffers->len; i++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, i);
        g_autoptr(GscArray) values = gsc_fill_to_array(&buffer->fill, buffer->type, buffer->length);
        g_checksum_update(sum, values->data, (gssize)gsc_array_get_size(values));
    }
    return g_strndup(g_checksum_get_string(sum), 8);
}

static void append_values(GString *text, const char *key, guint index, const GscArray *values)
{
    g_autofree char *numbers = values ? gsc_numbers_format(values, 0, values->length) : NULL;
    if (numbers)
        g_string_append_printf(text, "%s%u=%s\n", key, index + 1, numbers);
}

char *gsc_results_to_text(const GscResults *self)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "[Results]\nVersion=%d\n", FORMAT_VERSION);
    for (GscMetric metric = 0; metric < GSC_N_METRICS; metric++)
        g_string_append_printf(text, "%s=%zu\n", gsc_metric_names[metric],
                               (gsize)self->metrics[metric]);
    for (guint c = 0; c < self->cases->len; c++) {
        const GscExperiment *experiment = g_ptr_array_index(self->experiments, c);
        g_autofree char *name = name_case(self, c), *inputs = fingerprint_inputs(experiment);
        g_string_append_printf(text, "[Case %s]\nInputs=%s\n", name, inputs);
        for (guint i = 0; i < experiment->outputs->len; i++) {
            const GscOutput *output = gsc_experiment_get_output(experiment, i);
            append_values(text, "Output", i, output->formula ? NULL : output->expected);
        }
        for (guint i = 0; i < experiment->launches->len; i++)
            append_values(text, "Pass", i,
                          gsc_experiment_get_launch(experiment, i)->expected_partials);
    }
    return g_string_free(text, FALSE);
}

static GscArray *take_values(GscSection *section, const char *name, const GscBuffer *buffer,
                             gsize length)
{
    g_autoptr(GError) cause = NULL;
    GscArray *values =
        gsc_numbers_parse(gsc_section_take(section, name, NULL), buffer->type, &cause);
    if (gsc_section_check(section, name, &cause) && values->length != length)
        gsc_section_fail(section, name, _("Buffer “%s” has length %zu, but %zu values."),
                         buffer->name, length, values->length);
    return values;
}

static void read_case(GscSection *section, GscExperiment *experiment, double tolerance)
{
    g_autofree char *inputs = fingerprint_inputs(experiment);
    if (!g_str_equal(gsc_section_take(section, "Inputs", NULL), inputs))
        gsc_section_fail(section, "Inputs",
                         _("The exercise has changed since these results were written."));
    g_autoptr(GscTrace) trace = gsc_trace_new("");
    for (guint i = 0; i < experiment->outputs->len; i++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, i);
        const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, output->buffer);
        g_autofree char *key = g_strdup_printf("Output%u", i + 1);
        gsc_section_get(section, key); /* the exercise's own typed values are there too */
        g_ptr_array_add(trace->outputs, gsc_output_is_judged(output)
                                            ? NULL
                                            : take_values(section, key, buffer, output->length));
    }
    for (guint i = 0; i < experiment->launches->len; i++) {
        GscSlice slice = gsc_experiment_get_launch(experiment, i)->partials;
        g_autofree char *key = g_strdup_printf("Pass%u", i + 1);
        GscPass *pass = gsc_trace_add_pass(trace);
        if (slice.buffer != GSC_NO_BUFFER && gsc_section_has(section, key))
            pass->partials = take_values(
                section, key, gsc_experiment_get_buffer(experiment, slice.buffer), slice.count);
    }
    if (!gsc_key_file_failed(gsc_section_get_file(section)))
        gsc_reference_expect(experiment, trace, tolerance);
}

gboolean gsc_results_read(GscResults *self, const char *text, double tolerance, GError **error)
{
    g_autoptr(GscKeyFile) file = gsc_key_file_new(text);
    GscSection *head = gsc_key_file_require(file, "Results");
    gsc_section_take_version(head, FORMAT_VERSION);
    for (GscMetric metric = 0; metric < GSC_N_METRICS; metric++) {
        if (!g_ascii_string_to_unsigned(gsc_section_take(head, gsc_metric_names[metric], NULL), 10,
                                        0, G_MAXUINT64, &self->metrics[metric], NULL))
            gsc_section_fail(head, gsc_metric_names[metric], _("This must be a single number."));
    }
    for (guint c = 0; c < self->cases->len; c++) {
        g_autofree char *name = name_case(self, c);
        GscSection *section = gsc_key_file_find(file, "Case", name);
        if (section)
            read_case(section, g_ptr_array_index(self->experiments, c), tolerance);
        else
            gsc_section_fail(head, NULL, _("There is no section [%s %s]."), "Case", name);
    }
    return gsc_key_file_finish(file, error);
}
