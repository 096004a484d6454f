/* Whether a launch's arguments fit a kernel's parameters. The errors name both sides. */
#pragma once

#include "model/gsc-description.h"
#include "model/gsc-experiment.h"

/* The GscSignature of that name, or NULL. */
GscSignature *gsc_signatures_find(GPtrArray *signatures, const char *kernel);

gboolean gsc_signature_check_count(const char *kernel, guint n_parameters, guint n_args,
                                   GError **error);
gboolean gsc_parameter_check_arg(const GscParameter *self, const char *kernel, const GscArg *arg,
                                 GError **error);

/* FALSE for a struct of mixed fields, or a name that the engine could not see through. */
gboolean gsc_parameter_has_scalar_type(const GscParameter *self);
