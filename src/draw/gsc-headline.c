#include "draw/gsc-headline.h"

#include "draw/gsc-pen.h"
#include "model/gsc-formula.h"
#include "model/gsc-soundness.h"

#include <glib/gi18n.h>

#define LISTED_AT_MOST 6

static void describe_number(GscHeadline *self, GString *detail, const GscExperiment *experiment,
                            const GscTrace *trace)
{
    const GscVerdict *verdict = &self->verdict;
    const GscOutput *output = gsc_experiment_get_output(experiment, verdict->output);
    const GscArray *values = gsc_trace_get_output(trace, verdict->output);
    self->figure = g_strdup(*verdict->got.text ? verdict->got.text
                                               : gsc_array_format(values, verdict->index).text);
    if (!gsc_output_is_judged(output)) {
        g_string_printf(detail, "%s[0]", output->name);
        return;
    }
    if (output->folded)
        g_string_printf(detail, "%s(%s) · ", gsc_fold_get_name(output->fold), output->name);
    g_string_append_printf(detail, _("expected %s"), verdict->wanted.text);
    double expected = g_ascii_strtod(verdict->wanted.text, NULL),
           value = g_ascii_strtod(self->figure, NULL);
    if (verdict->answer == GSC_ANSWER_WRONG && experiment->view.additive && expected > value &&
        value >= 0) {
        g_string_append(detail, " · ");
        g_string_append_printf(detail, _("%s lost"),
                               gsc_number_shorten(values->type, expected - value, 9).text);
    }
}

static void describe_unjudged(GscHeadline *self, GString *detail, const GscExperiment *experiment,
                              const GscTrace *trace)
{
    const GscArray *values = gsc_trace_get_output(trace, self->verdict.output);
    self->figure =
        g_strdup_printf(ngettext("%zu value", "%zu values", values->length), values->length);
    g_string_printf(detail,
                    "%s:", gsc_experiment_get_output(experiment, self->verdict.output)->name);
    for (gsize i = 0; i < MIN(values->length, LISTED_AT_MOST); i++)
        g_string_append_printf(detail, i > 0 ? ", %s" : " %s",
                               gsc_number_shorten(values->type, gsc_array_get(values, i), 7).text);
    if (values->length > LISTED_AT_MOST)
        g_string_append(detail, " …");
}

GscHeadline gsc_headline_new(const GscExperiment *experiment, const GscTrace *trace)
{
    GscHeadline self = {gsc_verdict_judge(experiment, trace)};
    const GscVerdict *verdict = &self.verdict;
    GString *detail = g_string_new(NULL);
    if (trace->unfinished) {
        self.figure = g_strdup(_("No result"));
    } else if (trace->outputs->len == 0) {
        self.figure = g_strdup(_("Finished"));
        g_string_append(detail, _("No buffer is an output"));
    } else if (gsc_verdict_choose_measure(experiment) == GSC_MEASURE_VALUE) {
        describe_number(&self, detail, experiment, trace);
    } else if (verdict->answer == GSC_ANSWER_UNKNOWN) {
        describe_unjudged(&self, detail, experiment, trace);
    } else if (verdict->answer == GSC_ANSWER_RIGHT) {
        self.figure = g_strdup(_("All match"));
        g_string_printf(detail, ngettext("%zu value", "%zu values", verdict->n_values),
                        verdict->n_values);
    } else {
        self.figure =
            g_strdup_printf(ngettext("%zu wrong", "%zu wrong", verdict->n_wrong), verdict->n_wrong);
        g_string_printf(detail, ngettext("of %zu value", "of %zu values", verdict->n_values),
                        verdict->n_values);
    }
    if (verdict->answer == GSC_ANSWER_RIGHT && verdict->rounding > 0)
        self.rounding = g_strdup_printf(_("Rounding error %.2g, within the bound of %.2g."),
                                        verdict->rounding, verdict->bound);
    self.detail = g_string_free(detail, FALSE);
    return self;
}

void gsc_headline_clear(GscHeadline *self)
{
    g_clear_pointer(&self->figure, g_free);
    g_clear_pointer(&self->detail, g_free);
    g_clear_pointer(&self->rounding, g_free);
}

char *gsc_headline_name_engine(const GscTrace *trace)
{
    g_autofree char *name = gsc_trace_describe_engine(trace);
    guint lanes = trace->history ? trace->history->sub_group_size : 0;
    if (lanes > 0)
        return g_strdup_printf(_("%s · sub-groups of %u"), name, lanes);
    if (trace->recorded)
        return g_strdup_printf(
            trace->widened ? _("%s · recorded, race widened") : _("%s · recorded"), name);
    return trace->widened ? g_strdup_printf(_("%s · race widened"), name) : g_steal_pointer(&name);
}

static GscBadge make_badge(GscTone tone, const char *text)
{
    static const char *const signs[] = {[GSC_TONE_NEUTRAL] = "",
                                        [GSC_TONE_GOOD] = "✓ ",
                                        [GSC_TONE_DOUBTFUL] = "! ",
                                        [GSC_TONE_BAD] = "✕ "};
    return (GscBadge){g_strconcat(signs[tone], text, NULL), tone};
}

GscBadge gsc_badge_for_answer(GscAnswer answer, gboolean sound)
{
    GscTone tone = answer == GSC_ANSWER_UNKNOWN ? GSC_TONE_NEUTRAL : GSC_TONE_BAD;
    if (answer == GSC_ANSWER_RIGHT)
        tone = sound ? GSC_TONE_GOOD : GSC_TONE_DOUBTFUL;
    return make_badge(tone, gsc_answer_describe(answer, sound));
}

gboolean gsc_check_is_clean(const GscTrace *checked)
{
    return gsc_soundness_judge(checked) == GSC_SOUNDNESS_CLEAN;
}

GscBadge gsc_badge_for_check(const GscTrace *checked)
{
    static const GscTone tones[] = {[GSC_SOUNDNESS_CLEAN] = GSC_TONE_GOOD,
                                    [GSC_SOUNDNESS_OPEN] = GSC_TONE_DOUBTFUL,
                                    [GSC_SOUNDNESS_FAULTY] = GSC_TONE_BAD};
    return make_badge(checked ? tones[gsc_soundness_judge(checked)] : GSC_TONE_NEUTRAL,
                      gsc_soundness_get_title(checked));
}
