#include "app/widgets/gsc-run-text.h"

#include "app/widgets/gsc-widgets.h"
#include "model/gsc-soundness.h"

#include <glib/gi18n.h>

#define MOST_REPORTED_LAUNCHES 12

static char *format_range(const gsize *range, guint dims)
{
    GString *text = g_string_new(NULL);
    for (guint d = 0; d < dims; d++)
        g_string_append_printf(text, d > 0 ? "×%zu" : "%zu", range[d]);
    return g_string_free(text, FALSE);
}

static char *describe_launch(const GscRunState *state, guint index)
{
    const GscLaunch *launch = gsc_experiment_get_launch(state->experiment, index);
    const GscTrace *trace = state->trace;
    gboolean chosen = !launch->local[0] && trace && index < trace->passes->len;
    const gsize *size = chosen ? gsc_trace_get_pass(trace, index)->local : launch->local;
    g_autofree char *global = format_range(launch->global, launch->dims);
    g_autofree char *local = format_range(size, launch->dims);
    g_autofree char *sizes =
        launch->local[0] ? g_strdup_printf(_("%s items in groups of %s"), global, local)
        : size[0] ? g_strdup_printf(_("%s items; the engine chose groups of %s"), global, local)
                  : g_strdup_printf(_("%s items; the engine chooses the groups"), global);
    if (!launch->guessed || !launch->guessed[0])
        return g_markup_printf_escaped("<tt>%s</tt>: %s", launch->kernel, sizes);
    g_autofree char *names = g_strjoinv(", ", launch->guessed);
    /* Translators: a list of names, such as "global, local, n". */
    g_autofree char *guessed = g_strdup_printf(_("guessed: %s"), names);
    GdkRGBA doubt = gsc_colour_to_rgba(gsc_widgets_get_theme()->doubt);
    return g_markup_printf_escaped(
        "<tt>%s</tt>: %s · <span weight='bold' color='#%02x%02x%02x'>%s</span>", launch->kernel,
        sizes, (guint)(doubt.red * 255), (guint)(doubt.green * 255), (guint)(doubt.blue * 255),
        guessed);
}

char *gsc_run_text_describe_launches(const GscRunState *state, guint most)
{
    GString *markup = g_string_new(NULL);
    guint count = state->experiment ? state->experiment->launches->len : 0, index = 0;
    for (; index < MIN(count, most); index++) {
        g_autofree char *launch = describe_launch(state, index);
        g_string_append_printf(markup, index > 0 ? "\n%s" : "%s", launch);
    }
    if (index < count) {
        g_string_append(markup, " · ");
        g_string_append_printf(
            markup, ngettext("%u more launch", "%u more launches", count - index), count - index);
    }
    return g_string_free(markup, FALSE);
}

char *gsc_run_text_describe_engine(const GscRunState *state)
{
    if (state->done)
        return state->trace ? gsc_headline_name_engine(state->trace) : NULL;
    if (state->experiment && !state->experiment->bundled && !state->check_done)
        return g_strdup(_("Checking…"));
    if (state->progress.stage == GSC_STAGE_BUILDING)
        return g_strdup(_("Building the kernel…"));
    return state->progress.fraction > 0
               ? g_strdup_printf(_("Running… %.0f%%"), state->progress.fraction * 100)
               : g_strdup(_("Running…"));
}

static gboolean has_note(const GscTrace *trace, const char *note)
{
    return trace && note && g_ptr_array_find_with_equal_func(trace->notes, note, g_str_equal, NULL);
}

char *gsc_run_text_list_remarks(const GscRunState *state, const GscDiagram *diagram)
{
    /* That other code ran than the source shows is too important to leave to the report. */
    const char *fallback = state->experiment ? state->experiment->fallback_note : NULL;
    g_autofree char *unreached =
        state->checked ? gsc_soundness_describe_unreached(state->checked) : NULL;
    const char *parts[] = {
        unreached,
        state->needs != GSC_CONSENT_NONE
            ? _("Simulated: this kernel goes to the device only when you press Run.")
            : NULL,
        state->headline.rounding,
        state->remark,
        has_note(state->trace, fallback) ? fallback : NULL,
        diagram ? diagram->remark : NULL};
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i])
            g_string_append_printf(text, text->len > 0 ? " %s" : "%s", parts[i]);
        /* A lesson's remark may be a bare formula. */
        if (text->len > 0 && g_ascii_isdigit(text->str[text->len - 1]))
            g_string_append_c(text, '.');
    }
    return g_string_free(text, FALSE);
}

static GtkLabel *add_paragraph(GtkBox *box, const char *text, const char *style)
{
    GtkWidget *label = gsc_paragraph_new(text, style);
    gtk_label_set_selectable(GTK_LABEL(label), TRUE);
    gtk_box_append(box, label);
    return GTK_LABEL(label);
}

static void add_check(GtkBox *box, const GscRunState *state)
{
    const GscTrace *checked = state->checked;
    for (guint i = 0; checked && i < checked->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(checked->findings, i);
        add_paragraph(box, gsc_finding_kind_get_title(finding->kind), "finding-title");
        add_paragraph(box, finding->message, NULL);
        add_paragraph(box, finding->repair, "repair");
    }
    GscSoundness soundness = gsc_soundness_judge(checked);
    g_autofree char *unreached = checked ? gsc_soundness_describe_unreached(checked) : NULL;
    if (soundness == GSC_SOUNDNESS_CLEAN)
        add_paragraph(box,
                      _("The simulator found no race and no other fault. That speaks of these "
                        "inputs and sizes only."),
                      NULL);
    else if (soundness == GSC_SOUNDNESS_OPEN && state->check_done)
        add_paragraph(box, gsc_soundness_get_title(checked), "heading");
    if (unreached)
        add_paragraph(box, unreached, NULL);
    if (state->check_error)
        add_paragraph(box, state->check_error->message, NULL);
    for (guint i = 0; checked && i < checked->notes->len; i++)
        add_paragraph(box, checked->notes->pdata[i],
                      soundness == GSC_SOUNDNESS_OPEN ? NULL : "note");
}

void gsc_run_text_fill_report(GtkBox *box, const GscRunState *state)
{
    const GscTrace *trace = state->trace;
    gsc_box_remove_all(box);
    if (!state->experiment)
        return;
    add_check(box, state);
    for (guint i = 0; trace && i < trace->notes->len; i++) {
        if (!has_note(state->checked, trace->notes->pdata[i]))
            add_paragraph(box, trace->notes->pdata[i], "note");
    }
    g_autofree char *launches = gsc_run_text_describe_launches(state, MOST_REPORTED_LAUNCHES);
    add_paragraph(box, _("Launches"), "heading");
    gtk_label_set_markup(add_paragraph(box, NULL, NULL), launches);
    for (char **note = state->experiment->notes; note && *note; note++)
        add_paragraph(box, *note, "note");
    if (trace && trace->printed && *trace->printed) {
        add_paragraph(box, _("Printed by the kernel"), "heading");
        add_paragraph(box, trace->printed, "monospace");
    }
}
