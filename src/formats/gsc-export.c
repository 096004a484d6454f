#include "formats/gsc-export.h"

#include "base/gsc-error.h"
#include "base/gsc-json.h"
#include "base/gsc-text.h"

#include <glib/gi18n.h>

#define TRACE_FORMAT "groupscope-trace"
#define TRACE_VERSION 1

static const char *const event_names[] = {"load", "store", "atomic", "barrier"};

static const char *get_buffer_name(const GscExperiment *experiment, guint buffer)
{
    return buffer < experiment->buffers->len ? gsc_experiment_get_buffer(experiment, buffer)->name
                                             : "";
}

/* NULL for a barrier. */
static const GscRegion *get_region(const GscHistory *history, const GscEvent *event)
{
    return event->kind == GSC_EVENT_BARRIER ? NULL
                                            : g_ptr_array_index(history->regions, event->region);
}

static void json_output(GscJson *json, const GscOutput *output, const GscArray *values)
{
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "name", output->name);
    gsc_json_string(json, "type", gsc_type_get_name(values->type));
    gsc_json_values(json, "values", values);
    if (output->expected)
        gsc_json_values(json, "expected", output->expected);
    gsc_json_close(json, '}');
}

static void json_pass(GscJson *json, const GscExperiment *experiment, const GscLaunch *launch,
                      const GscPass *pass)
{
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "kernel", launch->kernel);
    gsc_json_sizes(json, "global", launch->global, launch->dims);
    gsc_json_sizes(json, "local", pass->local, launch->dims);
    gsc_json_count(json, "groups", pass->groups);
    gsc_json_number(json, "seconds", GSC_TYPE_FLOAT, pass->seconds);
    gsc_json_boolean(json, "complete", pass->kept);
    if (pass->partials)
        gsc_json_values(json, "partials", pass->partials);
    gsc_json_open(json, "changes", '[');
    for (guint i = 0; i < pass->changes->len; i++) {
        const GscChange *change = &g_array_index(pass->changes, GscChange, i);
        gsc_json_open_flat(json, NULL, '{');
        gsc_json_string(json, "buffer", get_buffer_name(experiment, change->buffer));
        gsc_json_count(json, "offset", change->offset);
        gsc_json_values(json, "values", change->values);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
    /* Always empty, but older scripts look for it. */
    gsc_json_open(json, "probes", '[');
    gsc_json_close(json, ']');
    gsc_json_close(json, '}');
}

static void json_finding(GscJson *json, const GscFinding *finding)
{
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "kind", gsc_finding_kind_get_name(finding->kind));
    gsc_json_sizes(json, "lines", (gsize[]){finding->lines[0], finding->lines[1]},
                   finding->lines[1] ? 2 : 1);
    gsc_json_string(json, "buffer", finding->buffer);
    gsc_json_count(json, "count", finding->count);
    gsc_json_close(json, '}');
}

static void json_links(GscJson *json, const GscHistory *history, const GscEvent *event)
{
    if (event->kind != GSC_EVENT_STORE && event->writer == GSC_NO_EVENT)
        gsc_json_null(json, "saw");
    else if (event->kind != GSC_EVENT_STORE)
        gsc_json_count(json, "saw", event->writer);
    guint n_sources = event->n_sources + event->n_address_sources;
    if (event->kind == GSC_EVENT_LOAD && n_sources == 0)
        return;
    g_autofree gsize *sources = g_new(gsize, n_sources + 1);
    guint count = 0;
    for (guint i = 0; i < n_sources; i++) {
        const guint32 *all = &g_array_index(history->sources, guint32, event->first_source);
        gboolean listed = FALSE;
        for (guint k = 0; i >= event->n_sources && k < event->n_sources; k++)
            listed |= all[k] == all[i];
        if (!listed)
            sources[count++] = all[i];
    }
    gsc_json_sizes(json, "sources", sources, count);
}

static void json_history(GscJson *json, const GscHistory *history)
{
    gsc_json_boolean(json, "events_complete", history->complete && !history->partial);
    gsc_json_open(json, "events", '[');
    for (guint i = 0; i < history->events->len; i++) {
        const GscEvent *event = &g_array_index(history->events, GscEvent, i);
        const GscRegion *region = get_region(history, event);
        gsc_json_open_flat(json, NULL, '{');
        gsc_json_string(json, "kind", event_names[event->kind]);
        gsc_json_count(json, "launch", event->launch);
        gsc_json_count(json, "group", event->group);
        gsc_json_count(json, "line", event->line);
        if (region) {
            gsc_json_count(json, "item", event->item);
            gsc_json_string(json, "name", region->name);
            gsc_json_count(json, "index", event->index);
            gsc_json_number(json, "before", region->type, event->before);
            gsc_json_number(json, "after", region->type, event->after);
            json_links(json, history, event);
        }
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

char *gsc_export_json(const GscExperiment *experiment, const GscTrace *trace)
{
    GscJson json = gsc_json_new();
    gsc_json_string(&json, "format", TRACE_FORMAT);
    gsc_json_count(&json, "version", TRACE_VERSION);
    gsc_json_string(&json, "title", experiment->title);
    gsc_json_string(&json, "engine", trace->engine);
    if (trace->simulated) {
        gsc_json_string(&json, "schedule", gsc_schedule_kind_get_name(trace->schedule.kind));
        gsc_json_count(&json, "units", trace->schedule.units);
        gsc_json_count(&json, "seed", trace->schedule.seed);
    }
    gsc_json_boolean(&json, "widened", trace->widened);
    gsc_json_boolean(&json, "recorded", trace->recorded);
    gsc_json_boolean(&json, "finished", !trace->unfinished);
    gsc_json_boolean(&json, "checked", trace->checked);
    gsc_json_number(&json, "seconds", GSC_TYPE_FLOAT, trace->seconds);
    gsc_json_string(&json, "printed", trace->printed);
    gsc_json_open(&json, "outputs", '[');
    for (guint i = 0; i < trace->outputs->len; i++)
        json_output(&json, gsc_experiment_get_output(experiment, i),
                    gsc_trace_get_output(trace, i));
    gsc_json_close(&json, ']');
    gsc_json_open(&json, "passes", '[');
    for (guint i = 0; i < trace->passes->len; i++)
        json_pass(&json, experiment, gsc_experiment_get_launch(experiment, i),
                  gsc_trace_get_pass(trace, i));
    gsc_json_close(&json, ']');
    gsc_json_open(&json, "findings", '[');
    for (guint i = 0; i < trace->findings->len; i++)
        json_finding(&json, g_ptr_array_index(trace->findings, i));
    gsc_json_close(&json, ']');

    if (trace->history)
        json_history(&json, trace->history);
    return gsc_json_finish(&json);
}

/* One line of the CSV. Its numbers are text too, and empty where they do not apply. */
typedef struct {
    const char *record, *name;
    GscNumberText launch, group, item, line, index, value, expected;
    const char *text;
} Row;

static GscNumberText count(guint64 value)
{
    return gsc_number_format(GSC_TYPE_ULONG, (double)value);
}

void gsc_export_csv_text(GString *csv, const char *text)
{
    if (!text || *text == '\0')
        return;
    char first = text[strspn(text, " ")];
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\"", "\"\"", 0);
    g_string_append_printf(csv, "\"%s%s\"", first && strchr("=+-@\t\r\n", first) ? "'" : "",
                           escaped->str);
}

static void csv_row(GString *csv, Row row)
{
    g_string_append_printf(csv, "%s,", row.record);
    gsc_export_csv_text(csv, row.name);
    g_string_append_printf(csv, ",%s,%s,%s,%s,%s,%s,%s,", row.launch.text, row.group.text,
                           row.item.text, row.line.text, row.index.text, row.value.text,
                           row.expected.text);
    gsc_export_csv_text(csv, row.text);
    g_string_append(csv, "\r\n");
}

static void csv_values(GString *csv, Row row, gsize offset, const GscArray *values,
                       const GscArray *expected)
{
    for (gsize i = 0; values && i < values->length; i++) {
        row.index = count(offset + i);
        row.value = gsc_array_format(values, i);
        if (expected)
            row.expected = gsc_array_format(expected, i);
        csv_row(csv, row);
    }
}

static void csv_pass(GString *csv, const GscExperiment *experiment, guint index,
                     const GscPass *pass)
{
    const char *kernel = gsc_experiment_get_launch(experiment, index)->kernel;
    csv_row(csv, (Row){"launch", kernel, count(index), .value = count(pass->groups)});
    csv_values(csv, (Row){"partial", kernel, count(index)}, 0, pass->partials, NULL);
    for (guint i = 0; i < pass->changes->len; i++) {
        const GscChange *change = &g_array_index(pass->changes, GscChange, i);
        csv_values(csv, (Row){"change", get_buffer_name(experiment, change->buffer), count(index)},
                   change->offset, change->values, NULL);
    }
}

static void csv_event(GString *csv, const GscHistory *history, const GscEvent *event)
{
    const GscRegion *region = get_region(history, event);
    Row row = {event_names[event->kind], NULL, count(event->launch), count(event->group),
               .line = count(event->line)};
    if (region) {
        row.name = region->name;
        row.item = count(event->item);
        row.index = count(event->index);
        row.value = gsc_number_format(region->type, event->after);
    }
    csv_row(csv, row);
}

char *gsc_export_csv(const GscExperiment *experiment, const GscTrace *trace)
{
    GString *csv = g_string_new("record,name,launch,group,item,line,index,value,expected,text\r\n");
    g_autofree char *schedule =
        trace->simulated ? g_strdup_printf("%s units=%u seed=%" G_GUINT64_FORMAT,
                                           gsc_schedule_kind_get_name(trace->schedule.kind),
                                           trace->schedule.units, trace->schedule.seed)
                         : g_strdup(trace->widened ? "widened" : NULL);
    csv_row(csv, (Row){"title", experiment->title});
    csv_row(csv, (Row){"engine", trace->engine, .text = schedule});
    for (guint i = 0; i < trace->outputs->len; i++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, i);
        csv_values(csv, (Row){"output", output->name}, 0, gsc_trace_get_output(trace, i),
                   output->expected);
    }
    for (guint i = 0; i < trace->passes->len; i++)
        csv_pass(csv, experiment, i, gsc_trace_get_pass(trace, i));
    for (guint i = 0; trace->history && i < trace->history->events->len; i++)
        csv_event(csv, trace->history, &g_array_index(trace->history->events, GscEvent, i));
    for (guint i = 0; i < trace->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(trace->findings, i);
        csv_row(csv, (Row){"finding", gsc_finding_kind_get_name(finding->kind),
                           .line = count(finding->lines[0]), .value = count(finding->count),
                           .text = finding->buffer});
    }

    if (trace->printed)
        csv_row(csv, (Row){"printed", .text = trace->printed});
    return g_string_free(csv, FALSE);
}

gboolean gsc_export_save(const GscExperiment *experiment, const GscTrace *trace, const char *path,
                         GError **error)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    g_autofree char *text = g_str_has_suffix(name, ".json")  ? gsc_export_json(experiment, trace)
                            : g_str_has_suffix(name, ".csv") ? gsc_export_csv(experiment, trace)
                                                             : NULL;
    if (text)
        return gsc_text_save(path, text, error);
    gsc_fail(error, GSC_ERROR_INPUT, _("A trace can be saved as .json or .csv."));
    gsc_text_prefix_error(error, path);
    return FALSE;
}
