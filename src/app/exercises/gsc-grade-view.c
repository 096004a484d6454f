#include "app/exercises/gsc-grade-view.h"

#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

static void add(GtkBox *box, const char *text, const char *style)
{
    if (text)
        gtk_box_append(box, gsc_paragraph_new(text, style));
}

static void add_weighted(GtkBox *box, const char *text, double weight, const char *style)
{
    g_autofree char *line = g_strdup_printf(_("%s (weight %g)"), text, weight);
    add(box, line, style);
}

static void add_criteria(GtkBox *box, const GscExercise *exercise, const GscGrade *grade)
{
    g_autofree char *passing = g_strconcat(grade ? "✓ " : "", _("Right and sound"), NULL);
    add(box, _("What counts for the score"), "heading");
    add_weighted(box, passing, exercise->weight, grade ? "criterion-met" : "criterion");
    for (guint i = 0; i < exercise->demands->len; i++) {
        const GscDemand *demand = &g_array_index(exercise->demands, GscDemand, i);
        const GscCriterion *result =
            grade ? &g_array_index(grade->criteria, GscCriterion, i) : NULL;
        g_autofree char *text = result ? gsc_criterion_describe(result) : NULL;
        add_weighted(box, text ? text : gsc_metric_get_title(demand->metric), demand->weight,
                     !result                        ? "criterion"
                     : gsc_criterion_is_met(result) ? "criterion-met"
                                                    : "criterion-missed");
    }
}

void gsc_grade_view_fill(GtkBox *box, const GscExercise *exercise, const GscGrade *grade)
{
    gsc_box_remove_all(box);
    if (exercise->demands->len > 0 && (!grade || grade->kind == GSC_GRADE_PASS))
        add_criteria(box, exercise, grade);
    if (!grade)
        return;
    const GscTrace *trace = gsc_grade_get_trace(grade);
    g_autofree char *failed = gsc_grade_describe_case(grade);
    add(box, grade->log, "compiler-log");
    add(box, failed, "failing-case");
    for (guint i = 0; trace && i < trace->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(trace->findings, i);
        add(box, gsc_finding_kind_get_title(finding->kind), "finding-title");
        add(box, finding->message, NULL);
        add(box, finding->repair, "repair");
    }
    for (guint i = 0; i < grade->notes->len; i++)
        add(box, g_ptr_array_index(grade->notes, i), "dim-label");
    if (trace && trace->printed && *trace->printed) {
        add(box, _("Printed by the kernel"), "heading");
        add(box, trace->printed, "monospace");
    }
}
