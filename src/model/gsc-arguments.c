#include "model/gsc-arguments.h"

#include "base/gsc-error.h"

#include <glib/gi18n.h>

GscSignature *gsc_signatures_find(GPtrArray *signatures, const char *kernel)
{
    for (guint i = 0; i < signatures->len; i++) {
        GscSignature *signature = g_ptr_array_index(signatures, i);
        if (g_str_equal(signature->name, kernel))
            return signature;
    }
    return NULL;
}

gboolean gsc_signature_check_count(const char *kernel, guint n_parameters, guint n_args,
                                   GError **error)
{
    return n_parameters == n_args ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    ngettext("Kernel “%s” takes %u argument, but the launch gives %u.",
                             "Kernel “%s” takes %u arguments, but the launch gives %u.",
                             n_parameters),
                    kernel, n_parameters, n_args);
}

gboolean gsc_parameter_check_arg(const GscParameter *self, const char *kernel, const GscArg *arg,
                                 GError **error)
{
    if (g_regex_match_simple("^(image[123]d\\w*_t|sampler_t)$", self->type_name, 0, 0))
        return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                        _("Parameter “%s” of “%s” has the type %s, which is not supported."),
                        self->name, kernel, self->type_name);
    switch (self->space) {
    case GSC_SPACE_LOCAL:
        return (arg->kind == GSC_ARG_LOCAL && arg->local_bytes > 0) ||
               gsc_fail(error, GSC_ERROR_INPUT,
                        _("Parameter “%s” of “%s” needs a size of local memory."), self->name,
                        kernel);
    case GSC_SPACE_PRIVATE:
        return (arg->kind == GSC_ARG_VALUE &&
                (self->size == 0 || self->size == gsc_array_get_size(arg->value))) ||
               gsc_fail(error, GSC_ERROR_INPUT,
                        _("Parameter “%s” of “%s” needs a value of type %s."), self->name, kernel,
                        self->type_name);
    default:
        return arg->kind == GSC_ARG_BUFFER || arg->kind == GSC_ARG_NULL ||
               gsc_fail(error, GSC_ERROR_INPUT, _("Parameter “%s” of “%s” needs a buffer."),
                        self->name, kernel);
    }
}

gboolean gsc_parameter_has_scalar_type(const GscParameter *self)
{
    return self->type != GSC_TYPE_UCHAR || self->size == 1 || strstr(self->type_name, "char");
}
