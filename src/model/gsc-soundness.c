#include "model/gsc-soundness.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#define MAX_NAMED_LINES 12
/* However many items add, a difference past this share of the values is not put down to rounding.
 */
#define MOST_ROUNDING 1e-3

GscSoundness gsc_soundness_judge(const GscTrace *checked)
{
    if (checked && checked->findings->len > 0)
        return GSC_SOUNDNESS_FAULTY;
    return checked && checked->checked && !checked->sampled && checked->unreached->len == 0 &&
                   checked->order != GSC_ORDER_CHANGES
               ? GSC_SOUNDNESS_CLEAN
               : GSC_SOUNDNESS_OPEN;
}

const char *gsc_soundness_get_title(const GscTrace *checked)
{
    if (checked && checked->findings->len > 0)
        return gsc_finding_kind_get_title(
            ((GscFinding *)g_ptr_array_index(checked->findings, 0))->kind);
    if (checked && checked->sampled)
        return _("No race in the groups checked");
    if (!checked || !checked->checked)
        return _("Not checked");
    if (checked->order == GSC_ORDER_CHANGES)
        return _("No race, but the result depends on the order");
    if (checked->unreached->len > 0)
        return _("No race in the lines that ran");
    if (checked->order == GSC_ORDER_PERMUTES)
        return _("No race, but values change places");
    return checked->order == GSC_ORDER_ROUNDS ? _("No race, but the rounding varies")
                                              : _("No race found");
}

char *gsc_soundness_describe_unreached(const GscTrace *checked)
{
    const GArray *lines = checked->unreached;
    if (lines->len == 0 || checked->unfinished)
        return NULL;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(lines->len, MAX_NAMED_LINES); i++)
        g_string_append_printf(list, "%s%u", i > 0 ? ", " : "", g_array_index(lines, guint32, i));
    g_string_append(list, lines->len > MAX_NAMED_LINES ? ", …" : "");
    /* Translators: %s is a list of line numbers, such as "7, 8". */
    return g_strdup_printf(
        ngettext("Line %s never ran with this launch, so it was not checked.",
                 "Lines %s never ran with this launch, so they were not checked.", lines->len),
        list->str);
}

static gboolean differ_at(const GscArray *a, const GscArray *b, gsize index)
{
    if (!gsc_type_is_float(a->type))
        return gsc_array_get_bits(a, index) != gsc_array_get_bits(b, index);
    double x = gsc_array_get(a, index), y = gsc_array_get(b, index);
    return x != y && !(isnan(x) && isnan(y));
}

static int compare_bytes(const void *a, const void *b, void *size)
{
    return memcmp(a, b, *(gsize *)size);
}

static gboolean is_permutation(const GscArray *a, const GscArray *b)
{
    gsize size = gsc_type_get_size(a->type);
    g_autofree void *x = g_memdup2(a->data, size * a->length);
    g_autofree void *y = g_memdup2(b->data, size * a->length);
    qsort_r(x, a->length, size, compare_bytes, &size);
    qsort_r(y, a->length, size, compare_bytes, &size);
    return memcmp(x, y, size * a->length) == 0;
}

/* A cell that cancels to nearly nothing was rounded at the size of its terms, for which the largest
 * value beside it stands. */
static gboolean is_rounding(const GscArray *a, const GscArray *b, double additions)
{
    if (!gsc_type_is_float(a->type))
        return FALSE;
    double largest = 0, widest = 0;
    for (gsize i = 0; i < a->length; i++) {
        double x = gsc_array_get(a, i), y = gsc_array_get(b, i);
        if (!differ_at(a, b, i))
            continue;
        if (!isfinite(x) || !isfinite(y))
            return FALSE;
        largest = MAX(largest, fabs(x));
        widest = MAX(widest, fabs(x - y));
    }
    double unit = a->type == GSC_TYPE_DOUBLE ? DBL_EPSILON : FLT_EPSILON;
    return widest <= largest * MIN(16 * additions * unit, MOST_ROUNDING);
}

static GscOrderEffect compare_values(const GscArray *a, const GscArray *b, double additions)
{
    gsize i = 0;
    while (i < a->length && !differ_at(a, b, i))
        i++;
    if (i == a->length)
        return GSC_ORDER_NO_EFFECT;
    if (is_rounding(a, b, additions))
        return GSC_ORDER_ROUNDS;
    return is_permutation(a, b) ? GSC_ORDER_PERMUTES : GSC_ORDER_CHANGES;
}

GscOrderEffect gsc_soundness_compare(const GscExperiment *experiment, const GscTrace *a,
                                     const GscTrace *b)
{
    double items = 0;
    for (guint i = 0; i < experiment->launches->len; i++)
        items += (double)gsc_launch_count_items(gsc_experiment_get_launch(experiment, i));
    GscOrderEffect most = GSC_ORDER_NO_EFFECT;
    for (guint i = 0; i < a->outputs->len && most != GSC_ORDER_CHANGES; i++) {
        GscOrderEffect effect =
            compare_values(gsc_trace_get_output(a, i), gsc_trace_get_output(b, i), items);
        most = MAX(most, effect);
    }
    return most;
}
