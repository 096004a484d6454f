/* Without pivoting, how much rounding grows depends on the matrix, so the bound is taken from the
 * matrix at hand. The serial code runs twice: in doubles for the answer, and in floats with every
 * quotient as far off as OpenCL allows. A cell may differ from the answer by 2 (n + 4) u of its
 * size, plus MARGIN times the largest error that this leaves unexplained in the float run. */
#include "base/gsc-error.h"
#include "lessons/helpers/gsc-helpers.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 16
#define DIVISION_ERROR (2.5 * FLT_EPSILON)
#define MAX_SIZE 4096

/* Seeded digits, and a diagonal that outweighs the rest of its row. */
static GscArray *make_matrix(gsize n)
{
    GscArray *matrix = gsc_array_new(GSC_TYPE_FLOAT, n * n);
    float *a = matrix->data;
    for (gsize row = 0; row < n; row++) {
        float weight = 0;
        for (gsize cell = row * n; cell < (row + 1) * n; cell++) {
            guint64 bits = gsc_random_at(1, cell);
            float digit = (float)(1 + bits / 2 % 9);
            a[cell] = bits % 2 ? -digit : digit;
            weight += digit;
        }
        a[row * n + row] = weight;
    }
    return matrix;
}

static void eliminate(double *exact, float *rough, gsize n, gsize k)
{
    for (gsize row = k + 1; row < n; row++) {
        gsize cell = row * n + k;
        double slip = gsc_random_at(2, cell) % 2 ? DIVISION_ERROR : -DIVISION_ERROR;
        double factor = exact[cell] /= exact[k * n + k];
        float rough_factor = rough[cell] = (float)((1 + slip) * rough[cell] / rough[k * n + k]);
        for (gsize col = k + 1; col < n; col++) {
            exact[row * n + col] -= factor * exact[k * n + col];
            rough[row * n + col] -= rough_factor * rough[k * n + col];
        }
    }
}

/* Sets the output's expected values and its bound. */
static gboolean run_serially(const GscArray *matrix, gsize n, GscOutput *output, GError **error)
{
    g_autofree float *rough = g_memdup2(matrix->data, gsc_array_get_size(matrix));
    output->expected = gsc_array_new(GSC_TYPE_DOUBLE, n * n);
    double *exact = output->expected->data;
    for (gsize i = 0; i < n * n; i++)
        exact[i] = rough[i];
    for (gsize k = 0; k + 1 < n; k++) {
        double pivot = exact[k * n + k];
        if (fabs(pivot) <= MARGIN * fabs(rough[k * n + k] - pivot))
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("The pivot in row %zu is zero, or too small to tell from rounding. "
                              "This LU does not swap rows: reorder them and try again."),
                            k + 1);
        eliminate(exact, rough, n, k);
    }
    output->relative = 2 * ((double)n + 4) * GSC_FLOAT_ROUNDING;
    for (gsize i = 0; i < n * n; i++) {
        if (!isfinite(rough[i]))
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("The factors of this matrix reach past the largest float, 3.4e38."));
        double unexplained = MARGIN * fabs(rough[i] - exact[i]) - output->relative * fabs(exact[i]);
        output->absolute = MAX(output->absolute, unexplained);
    }
    return TRUE;
}

static gboolean check_group(const GscHelperTask *task, gsize n, GError **error)
{
    return !g_str_equal(task->variant->name, "one-group") ||
           n * n <= task->device->max_group_size ||
           gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                    _("One group for this matrix needs %zu items, and this device allows %zu. That "
                      "is why one group is only a check; “multi-launch” takes any size."),
                    n * n, task->device->max_group_size);
}

/* The matrix is the first buffer, and the first output. */
static GscExperiment *build(const GscHelperTask *task, GError **error)
{
    gsize n = gsc_plan_get_size(task->plan, "n");
    g_autoptr(GscExperiment) experiment =
        check_group(task, n, error) ? gsc_plan_build(task->plan, error) : NULL;
    if (!experiment ||
        !gsc_helper_require(task, experiment->outputs->len > 0 && n <= MAX_SIZE, error))
        return NULL;
    GscBuffer *a = gsc_experiment_get_buffer(experiment, 0);
    GscOutput *output = gsc_experiment_get_output(experiment, 0);
    if (!gsc_helper_require(task,
                            a->type == GSC_TYPE_FLOAT && output->buffer == 0 &&
                                output->length == n * n && !gsc_output_is_judged(output),
                            error))
        return NULL;
    g_autoptr(GscArray) matrix = a->fill.kind == GSC_FILL_UNSET
                                     ? make_matrix(n)
                                     : gsc_fill_to_array(&a->fill, a->type, n * n);
    gsc_fill_clear(&a->fill);
    a->fill = gsc_fill_values(matrix);
    if (!run_serially(matrix, n, output, error))
        return NULL;
    experiment->view =
        (GscView){GSC_VIEW_GRID,           0, n, n, .expected = gsc_array_ref(output->expected),
                  .gave_up = GSC_NO_BUFFER};
    return g_steal_pointer(&experiment);
}

/* In the Frobenius norm. L's diagonal of ones is not stored. */
static double measure_residual(const float *a, const float *lu, gsize n)
{
    g_autofree double *product = g_new(double, n);
    double difference = 0, size = 0;
    for (gsize row = 0; row < n; row++) {
        memset(product, 0, n * sizeof *product);
        for (gsize k = 0; k <= row; k++) {
            double factor = k == row ? 1 : lu[row * n + k];
            for (gsize col = k; col < n; col++)
                product[col] += factor * lu[k * n + col];
        }
        for (gsize col = 0; col < n; col++) {
            double wanted = a[row * n + col];
            difference += (product[col] - wanted) * (product[col] - wanted);
            size += wanted * wanted;
        }
    }
    if (!isfinite(difference))
        return INFINITY;
    return difference == 0 ? 0 : sqrt(difference / size);
}

static char *remark(const GscExperiment *experiment, const GscArray *result)
{
    if (!experiment->view.expected)
        return NULL;
    const GscArray *matrix = gsc_experiment_get_buffer(experiment, 0)->fill.values;
    g_autofree char *residual = g_strdup_printf(
        "‖LU − A‖/‖A‖ = %.2g", measure_residual(matrix->data, result->data, experiment->view.rows));
    if (gsc_array_get(experiment->view.expected, result->length - 1) != 0)
        return g_steal_pointer(&residual);
    return g_strjoin(" · ", residual, _("The last pivot is zero: the matrix is singular."), NULL);
}

const GscHelper gsc_lu_helper = {"lu", build, remark};
