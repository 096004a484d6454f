#include "analysis/watch/gsc-watch-report.h"

#include "analysis/gsc-report-parts.h"
#include "analysis/watch/gsc-host-words.h"

char *gsc_watch_report_text(const GscWatch *watch)
{
    g_autofree char *count = gsc_watch_describe_count(watch);
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "\n%s · %s\n%s\n", watch->capture->command_line, count,
                           gsc_watch_get_title(watch));
    for (guint i = 0; i < watch->findings->len; i++) {
        const GscWatchFinding *found = &g_array_index(watch->findings, GscWatchFinding, i);
        g_autofree char *where =
            found->source ? gsc_host_words_locate(watch->capture, found->command) : NULL;
        gsc_report_append_finding(text, found->finding, found->source, where);
        gsc_report_append_fixes(text, found->fixes, found->number, found->source, shown);
    }
    for (guint i = 0; i < watch->notes->len; i++)
        gsc_report_append_paragraph(g_string_append_c(text, '\n'), "", watch->notes->pdata[i]);
    return g_string_free(text, FALSE);
}

static void add_finding(GscJson *json, const GscCapture *capture, const GscWatchFinding *found)
{
    const char *place = gsc_capture_get_command(capture, found->command)->place;
    gsc_json_open(json, NULL, '{');
    gsc_report_add_finding_keys(json, found->finding);
    gsc_report_add_fixes(json, found->fixes, found->number);
    if (found->launch != GSC_NONE) {
        const GscCaptureCommand *launch = gsc_capture_get_command(capture, found->launch);
        gsc_json_string(json, "kernel", launch->launch->kernel->name);
        gsc_json_count(json, "launch", launch->number);
    } else {
        gsc_json_null(json, "kernel");
        gsc_json_null(json, "launch");
    }
    gsc_json_string(json, "place", place);
    gsc_json_close(json, '}');
}

char *gsc_watch_report_json(const GscWatch *watch, const char *output)
{
    GscJson *json = gsc_report_begin_json();
    gsc_json_open(json, "findings", '[');
    for (guint i = 0; i < watch->findings->len; i++)
        add_finding(json, watch->capture, &g_array_index(watch->findings, GscWatchFinding, i));
    gsc_json_close(json, ']');
    gsc_json_open(json, "notes", '[');
    for (guint i = 0; i < watch->notes->len; i++)
        gsc_json_string(json, NULL, watch->notes->pdata[i]);
    gsc_json_close(json, ']');
    gsc_json_count(json, "launches_seen", watch->capture->n_launches);
    gsc_json_count(json, "launches_checked", watch->launches_checked);
    gsc_json_open(json, "program", '{');
    gsc_json_string(json, "command", watch->capture->command_line);
    gsc_json_count(json, "status", (guint64)watch->capture->status);
    gsc_json_string(json, "stdout", output);
    gsc_json_close(json, '}');
    return gsc_report_finish_json(json);
}
