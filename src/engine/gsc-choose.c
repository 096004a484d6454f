#include "engine/gsc-choose.h"

#include "base/gsc-error.h"
#include "config.h"

#include <glib/gi18n.h>

const char *gsc_device_kind_get_name(GscDeviceKind kind)
{
    static const char *const names[] = {
        [GSC_DEVICE_CPU] = "cpu",
        [GSC_DEVICE_GPU] = "gpu",
        [GSC_DEVICE_OTHER] = "other",
        [GSC_DEVICE_SIMULATOR] = "simulator",
    };
    return names[kind];
}

GscDevice *gsc_choose_default(GPtrArray *devices)
{
    for (guint i = 0; i < devices->len; i++) {
        GscDevice *device = g_ptr_array_index(devices, i);
        if (device->kind == GSC_DEVICE_GPU)
            return device;
    }
    return g_ptr_array_index(devices, 0);
}

static gboolean contains(const char *text, const char *part)
{
    return *part && strcasestr(text, part);
}

static char *list_engines(GPtrArray *devices)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < devices->len; i++) {
        const GscDevice *device = g_ptr_array_index(devices, i);
        g_string_append_printf(list, "%d (%s), ", device->engine, device->name);
    }
    return g_string_free(g_string_append(list, "simulator"), FALSE);
}

GscDevice *gsc_choose_named(GPtrArray *devices, const char *name, GError **error)
{
    guint64 index = 0;
    gboolean numbered = g_ascii_string_to_unsigned(name, 10, 0, 99, &index, NULL);
    GscDevice *found = NULL;
    guint n_found = 0;
    for (guint i = 0; i < devices->len; i++) {
        GscDevice *device = g_ptr_array_index(devices, i);
        if ((numbered && device->engine == (int)index) || g_str_equal(device->name, name) ||
            g_ascii_strcasecmp(gsc_device_kind_get_name(device->kind), name) == 0)
            return device;
        if (!numbered && (contains(device->name, name) || contains(device->platform, name))) {
            found = device;
            n_found++;
        }
    }
    if (n_found == 1)
        return found;
    g_autofree char *list = list_engines(devices);
    g_autofree char *message = n_found > 1 ? g_strdup_printf(_("“%s” fits several devices."), name)
                                           : g_strdup_printf(_("There is no device “%s”."), name);
    gsc_fail_with_choices(error, n_found > 1 ? GSC_ERROR_INPUT : GSC_ERROR_NO_DEVICE, message,
                          (const char *const[]){list, NULL});
    return NULL;
}

GscDevice *gsc_choose_engine(const char *name, char **note, GCancellable *cancellable,
                             GError **error)
{
    if (name && g_ascii_strcasecmp(name, "simulator") == 0)
        return gsc_device_new_simulator();
    g_autoptr(GError) failure = NULL;
    g_autoptr(GPtrArray) devices = gsc_engine_list_devices(cancellable, &failure);
    if (devices) {
        GscDevice *device =
            name ? gsc_choose_named(devices, name, error) : gsc_choose_default(devices);
        return device ? gsc_device_ref(device) : NULL;
    }
    if (name || !GSC_WITH_SIMULATOR || !g_error_matches(failure, GSC_ERROR, GSC_ERROR_NO_DEVICE)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    *note = g_strjoin(" ", failure->message, _("The simulator ran instead."), NULL);
    return gsc_device_new_simulator();
}
