/* Without pivoting, how much rounding grows depends on the matrix, so the bound is taken from the
 * matrix at hand. The serial code runs twice: in doubles for the answer, and in floats with every
 * quotient as far off as OpenCL allows. A cell may differ from the answer by 2 (n + 4) u of its
 * size, plus MARGIN times the largest error that this leaves unexplained in the float run. */
#include "lessons/gsc-lesson-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 16
#define DIVISION_ERROR (2.5 * FLT_EPSILON)

enum {
    NAIVE,
    ONE_GROUP,
    MULTI_LAUNCH
};

static const GscKnob knobs[] = {
    {"n", N_("Matrix size"), 16, 1, 1024},
    {"local", N_("Group width"), 4, 1, 64},
    {NULL},
};

static const GscVariant variants[] = {
    [NAIVE] = {"naive", N_("Naive: the k loop inside one launch"),
               N_("Step k needs row k and column k, which other groups are still working on. The "
                  "barriers keep each group in step with itself, while another group may be many "
                  "steps behind or not yet started."),
               "a[row * n + j] -= "},
    [ONE_GROUP] = {"one-group", N_("Correct but small: one group for all"),
                   N_("The same kernel, with the whole matrix in one group: now each barrier "
                      "reaches every item. That finds the cause, but a device allows only so many "
                      "items in a group."),
                   "a[row * n + j] -= ", TRUE},
    [MULTI_LAUNCH] = {"multi-launch", N_("Corrected: two launches for each k"),
                      N_("The k loop moves to the host. One launch divides the column and the next "
                         "updates the trailing block, so every group has finished a step before "
                         "any starts the next."),
                      "a[row * n + col] -= ", TRUE},
    {NULL},
};

static void use_large_matrix(GscSettings *settings)
{
    gsc_settings_set(settings, "n", 64);
    gsc_settings_set(settings, "local", 8);
}

static const GscPreset presets[] = {
    {"large", N_("64×64 in groups of 8×8"), "naive", "multi-launch", use_large_matrix},
    {NULL},
};

/* By default, seeded digits, and a diagonal that outweighs the rest of its row. */
static GscArray *get_matrix(const GscSettings *settings, gsize n)
{
    GscArray *matrix = gsc_settings_convert_input(settings, "matrix", GSC_TYPE_FLOAT);
    if (matrix)
        return matrix;
    matrix = gsc_array_new(GSC_TYPE_FLOAT, n * n);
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

static GscLaunch *add_launch(GscExperiment *experiment, const char *kernel, guint dims, gsize n,
                             gsize local)
{
    GscLaunch *launch = gsc_experiment_add_launch(experiment, kernel, n, local);
    if (dims == 2)
        gsc_launch_add_dimension(launch, n, local);
    gsc_launch_add_buffer(launch, (guint)experiment->view.buffer);
    gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)n);
    return launch;
}

static GscExperiment *build(const GscVariant *variant, const GscSettings *settings,
                            const GscDevice *device, GError **error)
{
    gsize n = gsc_settings_get(settings, "n");
    gsize local = variant == &variants[ONE_GROUP] ? n : (gsize)gsc_settings_get(settings, "local");
    g_assert(local > 0);
    if (variant == &variants[ONE_GROUP] && n * n > device->max_group_size) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                 _("One group for this matrix needs %zu items, and this device allows %zu. That is "
                   "why one group is only a check; “multi-launch” takes any size."),
                 n * n, device->max_group_size);
        return NULL;
    }
    gboolean stepwise = variant == &variants[MULTI_LAUNCH];
    g_autoptr(GscExperiment) experiment =
        gsc_lesson_new_experiment("lu", stepwise ? "multi-launch" : "one-launch");
    g_autoptr(GscArray) matrix = get_matrix(settings, n);
    guint a =
        gsc_experiment_add_buffer(experiment, "a", GSC_TYPE_FLOAT, n * n, gsc_fill_values(matrix));
    GscOutput *output = gsc_experiment_add_output(experiment, "result", a, 0, n * n);
    if (!run_serially(matrix, n, output, error))
        return NULL;
    experiment->view = (GscView){
        GSC_VIEW_GRID, (int)a, n, n, local, local, gsc_array_ref(output->expected), GSC_NO_BUFFER};

    if (!stepwise)
        add_launch(experiment, "lu", 2, n, local);
    for (gsize k = 0; stepwise && k < MAX(n - 1, 1); k++) {
        gsc_launch_add_scalar(add_launch(experiment, "divide", 1, n, local), GSC_TYPE_UINT,
                              (double)k);
        gsc_launch_add_scalar(add_launch(experiment, "subtract", 2, n, local), GSC_TYPE_UINT,
                              (double)k);
    }
    if (variant == &variants[NAIVE])
        experiment->widen_points = gsc_divide_up(n, local) * gsc_divide_up(n, local);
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
    const GscArray *matrix = gsc_experiment_get_buffer(experiment, 0)->fill.values;
    g_autofree char *residual = g_strdup_printf(
        "‖LU − A‖/‖A‖ = %.2g", measure_residual(matrix->data, result->data, experiment->view.rows));
    if (gsc_array_get(experiment->view.expected, result->length - 1) != 0)
        return g_steal_pointer(&residual);
    return g_strjoin(" · ", residual, _("The last pivot is zero: the matrix is singular."), NULL);
}

const GscLesson gsc_lesson_lu = {
    .name = "lu",
    .title = N_("LU factorisation"),
    .question = N_("Each step needs the whole step before it. Can one launch do them all?"),
    .knobs = knobs,
    .inputs = (const char *const[]){"matrix", NULL},
    .square_inputs = TRUE,
    .variants = variants,
    .remedy = "multi-launch",
    .presets = presets,
    .build = build,
    .remark = remark,
};
