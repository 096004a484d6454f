#include "analysis/watch/gsc-idle-reads.h"

#include <glib/gi18n.h>

static gboolean is_same_fault(gconstpointer a, gconstpointer b)
{
    const GscFinding *x = a, *y = b;
    return x->kind == y->kind && x->lines[0] == y->lines[0] && x->lines[1] == y->lines[1];
}

static gboolean has_fault(const GscTrace *trace, const GscFinding *finding)
{
    return g_ptr_array_find_with_equal_func(trace->findings, finding, is_same_fault, NULL);
}

static gboolean agrees(const GscTrace *checked, const GscTrace *other)
{
    gboolean same = other && other->checked && !other->unfinished && !other->sampled &&
                    g_strcmp0(checked->printed, other->printed) == 0;
    for (guint i = 0; same && i < other->findings->len; i++)
        same = has_fault(checked, other->findings->pdata[i]);
    for (guint i = 0; same && i < other->outputs->len; i++) {
        const GscArray *values = gsc_trace_get_output(other, i);
        same = memcmp(values->data, gsc_trace_get_output(checked, i)->data,
                      gsc_array_get_size(values)) == 0;
    }
    return same;
}

void gsc_idle_reads_excuse(const GscRequest *request, GscTrace *checked, GCancellable *cancellable)
{
    /* The check had zeros. As integers and floats, these are small, huge, negative and no number.
     */
    static const guint8 bytes[] = {0x01, 0x7f, 0xfe, 0xff};
    gboolean reads_unset = FALSE;
    for (guint i = 0; i < checked->findings->len; i++)
        reads_unset |=
            ((GscFinding *)checked->findings->pdata[i])->kind == GSC_FINDING_UNINITIALIZED_READ;
    if (!reads_unset || checked->sampled || checked->unfinished)
        return;
    g_autoptr(GscTrace) other = NULL;
    GscRequest filled = *request;
    filled.narrow = TRUE;
    for (guint i = 0; i < G_N_ELEMENTS(bytes); i++) {
        filled.local_byte = bytes[i];
        g_clear_pointer(&other, gsc_trace_unref);
        other = gsc_engine_run(&filled, NULL, cancellable, NULL);
        if (!agrees(checked, other))
            return;
    }
    for (guint i = checked->findings->len; i-- > 0;) {
        const GscFinding *finding = checked->findings->pdata[i];
        if (finding->kind != GSC_FINDING_UNINITIALIZED_READ || has_fault(other, finding))
            continue;
        gsc_trace_add_note(checked,
                           _("Line %u reads local memory that was never set. Five very different "
                             "contents of it gave the same results."),
                           finding->lines[0]);
        g_ptr_array_remove_index(checked->findings, i);
    }
}
