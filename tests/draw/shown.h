/* A target, run and ready to draw. */
#pragma once

#include "analysis/flow/gsc-depict.h"
#include "analysis/gsc-recording.h"
#include "analysis/gsc-target.h"
#include "model/support.h"

#define ON_DEVICE GSC_N_SCHEDULES

typedef struct {
    GscExperiment *experiment;
    GscTrace *trace;
    GscDiagram *diagram;
} Shown;

static inline void shown_clear(Shown *self)
{
    gsc_diagram_unref(self->diagram);
    gsc_trace_unref(self->trace);
    gsc_experiment_unref(self->experiment);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shown, shown_clear)

/* Takes over the experiment. */
static inline Shown show_experiment(GscExperiment *experiment, GscSchedule schedule, guint64 group)
{
    g_autoptr(GError) error = NULL;
    GscRequest request =
        gsc_request_new(experiment, schedule.kind == ON_DEVICE ? 0 : GSC_SIMULATOR);
    gsc_depict_prepare(&request, group);
    request.timeout = 300;
    if (schedule.kind != ON_DEVICE)
        request.schedule = schedule;
    GscTrace *trace = gsc_recording_run(&request, NULL, NULL, &error);
    g_assert_no_error(error);
    return (Shown){experiment, trace, gsc_depict(experiment, trace)};
}

/* `words` is a target, then a lesson's settings or a file's expectations: "sum/tree n=8". */
static inline GscExperiment *build_target(const char *words)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) word = g_strsplit(words, " ", -1);
    gboolean is_file = g_str_has_suffix(word[0], ".sim");
    g_autofree char *name =
        is_file && !g_path_is_absolute(word[0])
            ? g_build_filename(g_getenv("G_TEST_SRCDIR"), "flow", "kernels", word[0], NULL)
            : g_strdup(word[0]);
    GscStatement statement = {.values = is_file ? NULL : word + 1,
                              .expected = is_file && word[1] ? word + 1 : NULL};
    g_autoptr(GscTarget) target = gsc_target_open(name, &statement, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    GscExperiment *experiment = gsc_target_build(target, simulator, NULL, &error);
    g_assert_no_error(error);
    return experiment;
}

static inline Shown show(const char *words, GscScheduleKind kind)
{
    return show_experiment(build_target(words), (GscSchedule){kind, 2, 1}, 0);
}

/* A row's values, with "(…)" around kept ones and "!" after marked ones. */
static inline char *list_row(const GscDiagram *diagram, guint r)
{
    const GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
    GString *text = g_string_new(row->label);
    g_string_append_c(text, ':');
    for (guint i = 0; i < row->nodes->len; i++) {
        guint32 index = g_array_index(row->nodes, guint32, i);
        const GscNode *node = gsc_diagram_get_node(diagram, index);
        gboolean kept = node->kind == GSC_NODE_KEPT && row->kind == GSC_ROW_STORES;
        g_string_append_printf(text, kept ? " (%s)%s" : " %s%s",
                               gsc_diagram_format(diagram, index, node->value).text,
                               *gsc_diagram_describe_fate(diagram, index) ? "!" : "");
    }
    return g_string_free(text, FALSE);
}

/* All rows, parted by " | " where group 0 passed a barrier and else by " / ". */
static inline char *list_rows(const GscDiagram *diagram)
{
    GString *text = g_string_new(NULL);
    for (guint r = 0; r < diagram->rows->len; r++) {
        gboolean parted = FALSE;
        for (guint i = 0; i < diagram->barriers->len; i++) {
            const GscDiagramBarrier *barrier =
                &g_array_index(diagram->barriers, GscDiagramBarrier, i);
            parted |= barrier->row == r && barrier->group == 0;
        }
        g_autofree char *row = list_row(diagram, r);
        g_string_append_printf(text, "%s%s", r == 0 ? "" : parted ? " | " : " / ", row);
    }
    return g_string_free(text, FALSE);
}

#define assert_rows(diagram, expected)                                                             \
    do {                                                                                           \
        g_autofree char *rows = list_rows(diagram);                                                \
        g_assert_cmpstr(rows, ==, (expected));                                                     \
    } while (0)

static inline guint32 get_node_at(const GscDiagram *diagram, guint row, guint place)
{
    return g_array_index(gsc_diagram_get_row(diagram, row)->nodes, guint32, place);
}
