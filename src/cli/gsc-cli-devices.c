#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-report.h"
#include "config.h"
#include "engine/gsc-choose.h"

#include <glib/gi18n.h>

static char *list_as_text(GPtrArray *engines, const char *note)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < engines->len; i++) {
        const GscDevice *device = g_ptr_array_index(engines, i);
        g_autofree char *buffer =
            g_format_size_full(device->max_buffer_bytes, G_FORMAT_SIZE_IEC_UNITS);
        g_autofree char *local = g_format_size_full(device->local_bytes, G_FORMAT_SIZE_IEC_UNITS);
        g_string_append(text, device == gsc_choose_default(engines) ? "* " : "  ");
        if (device->engine != GSC_SIMULATOR)
            g_string_append_printf(text, "%d  ", device->engine);
        g_string_append_printf(text, "%s\n     %s · %s\n     ", device->name, device->platform,
                               device->version);
        g_string_append_printf(
            text,
            _("Compute units: %u · largest group: %zu · largest buffer: %s · local memory: %s"),
            device->units, device->max_group_size, buffer, local);
        g_string_append_c(text, '\n');
    }
    g_string_append_printf(text, "\n%s\n",
                           note ? note : _("* marks the default. Choose another with --on."));
    return g_string_free(text, FALSE);
}

static char *list_as_json(GPtrArray *engines, const char *note)
{
    GscJson *json = gsc_report_begin_json();
    gsc_json_open(json, "devices", '[');
    for (guint i = 0; i < engines->len; i++) {
        const GscDevice *device = g_ptr_array_index(engines, i);
        gsc_json_open(json, NULL, '{');
        if (device->engine != GSC_SIMULATOR)
            gsc_json_number(json, "index", GSC_TYPE_DOUBLE, device->engine);
        gsc_json_string(json, "name", device->name);
        gsc_json_string(json, "kind", gsc_device_kind_get_name(device->kind));
        gsc_json_boolean(json, "default", device == gsc_choose_default(engines));
        gsc_json_string(json, "platform", device->platform);
        gsc_json_string(json, "version", device->version);
        gsc_json_count(json, "units", device->units);
        gsc_json_count(json, "max_group_size", device->max_group_size);
        gsc_json_count(json, "max_buffer_bytes", device->max_buffer_bytes);
        gsc_json_count(json, "global_bytes", device->global_bytes);
        gsc_json_count(json, "local_bytes", device->local_bytes);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
    gsc_report_add_strings(json, "notes", (const char *const[]){note, NULL});
    return gsc_report_finish_json(json);
}

GscExitStatus gsc_cli_devices(GscCli *cli, GError **error)
{
    if (!gsc_cli_parse(cli, NULL, error))
        return GSC_EXIT_USAGE;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GPtrArray) engines = gsc_engine_list_devices(NULL, &failure);
    if (!engines &&
        !(GSC_WITH_SIMULATOR && g_error_matches(failure, GSC_ERROR, GSC_ERROR_NO_DEVICE))) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return GSC_EXIT_CANNOT_RUN;
    }
    if (!engines)
        engines = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_device_unref);
    if (GSC_WITH_SIMULATOR)
        g_ptr_array_add(engines, gsc_device_new_simulator());
    const char *note = failure ? failure->message : NULL;
    gsc_cli_print(cli->json ? list_as_json(engines, note) : list_as_text(engines, note));
    return GSC_EXIT_CLEAN;
}
