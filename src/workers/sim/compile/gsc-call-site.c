#include "workers/sim/compile/gsc-call-site.h"

#include <glib/gi18n.h>

GscLanes gsc_call_site_refuse(const GscCallSite *self)
{
    gsc_lowering_refuse(self->lowering,
                        *self->callee.name ? self->callee.name : _("a pointer to a function"));
    return GSC_NO_RESULT;
}

guint32 gsc_call_site_get_scalar(const GscCallSite *self, guint index)
{
    return index < self->n_arguments ? gsc_lower_use_scalar(self->lowering, self->ir, index)
                                     : GSC_REGISTER_ZERO;
}

guint32 gsc_call_site_get_constant(const GscCallSite *self, GscWord word)
{
    return gsc_lowering_constant(self->lowering, word);
}

guint32 gsc_call_site_apply(const GscCallSite *self, GscOpcode op, guint32 x, guint32 y)
{
    return gsc_lowering_compute(self->lowering, op, x, y, 64);
}

guint32 gsc_call_site_make_linear(const GscCallSite *self, const guint32 ids[3], guint32 sizes)
{
    guint32 linear = ids[2];
    for (guint d = 2; d-- > 0;)
        linear = gsc_call_site_apply(
            self, GSC_OP_ADD, gsc_call_site_apply(self, GSC_OP_MUL, linear, sizes + d), ids[d]);
    return linear;
}

guint32 gsc_call_site_get_local_linear_id(const GscCallSite *self)
{
    const guint32 id = GSC_REGISTER_LOCAL_ID;
    return gsc_call_site_make_linear(self, (guint32[]){id, id + 1, id + 2},
                                     GSC_REGISTER_LOCAL_SIZE);
}
