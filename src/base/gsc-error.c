#include "base/gsc-error.h"

#include <glib/gi18n.h>

#include <gio/gio.h>

GQuark gsc_error_quark(void)
{
    return g_quark_from_static_string("gsc-error");
}

gboolean gsc_fail(GError **error, GscError code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_propagate_error(error, g_error_new_valist(GSC_ERROR, (int)code, format, args));
    va_end(args);
    return FALSE;
}

GscExitStatus gsc_error_get_exit_status(const GError *error)
{
    if (error->domain != GSC_ERROR)
        return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? GSC_EXIT_CANNOT_RUN
                                                                        : GSC_EXIT_USAGE;
    gboolean input = error->code == GSC_ERROR_INPUT || error->code == GSC_ERROR_COMPILE;
    return input ? GSC_EXIT_USAGE : GSC_EXIT_CANNOT_RUN;
}

gboolean gsc_fail_with_choices(GError **error, GscError code, const char *message,
                               const char *const *names)
{
    if (!names[0])
        return gsc_fail(error, code, "%s", message);
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    /* Translators: %s is a list of names, such as "add, mul, min, max". */
    g_autofree char *choices = g_strdup_printf(_("Choose from: %s."), list);
    return gsc_fail(error, code, "%s %s", message, choices);
}
