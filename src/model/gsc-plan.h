/* A plan is the one description of work, whether it comes from a lesson, an exercise or a user's
 * file. Its sizes are formulas (gsc-formula.h) of its parameters; building it gives an experiment.
 *
 * It is plain data with one owner, who changes its fields directly and hands another thread a
 * copy. Buffers are named by index, so remove them only through gsc_plan_remove_buffer(). The other
 * lists may be changed with GPtrArray's own calls. A plan may be wrong in any way: building says
 * how. Whatever is marked `guessed` was stated by nobody, and a guesser may change it. */
#pragma once

#include "model/gsc-description.h"
#include "model/gsc-formula.h"

#define GSC_NO_ARG (-1)

typedef struct {
    char *name;
    char *value; /* a formula of the parameters before it */
} GscPlanParameter;

typedef struct {
    char *name;
    GscType type;
    char *length;   /* a formula; in scalars */
    GscFill fill;   /* a constant, typed values and a number file are all GSC_FILL_VALUES */
    char *contents; /* a formula of `i` and earlier buffers that stands in for `fill`, or NULL */
    GscBufferAccess access;
    GscArray *unset; /* owned; as in GscBuffer, while it fits the length */
    char *origin;    /* the name of the number file that the values were copied from, or NULL */
    gboolean varied; /* a sweep gives it each set of values in turn */
    char *range;     /* two formulas, which keep those values from one to the other; or NULL */
    gboolean guessed_length, guessed_contents;
} GscPlanBuffer;

typedef struct {
    char *name, *type_name; /* the parameter's, or NULL until the plan is fitted to its source */
    GscArgKind kind;
    guint buffer;
    gboolean is_const; /* the kernel cannot write to the buffer */
    /* For GSC_ARG_LOCAL its bytes. For GSC_ARG_VALUE, unless NULL, what each lane of `value` is. */
    char *formula;
    gboolean per_item;  /* the bytes are for each item of a group */
    GscArray *value;    /* owned */
    gsize origin, size; /* of a sub-buffer, as in GscArg */
    gboolean guessed;
} GscPlanArg;

/* Launches again and again, each group leaving one value in `to`, with the two buffers swapped and
 * the range and the count shrunk each time, until one value is left. For later launches and for
 * outputs, the buffer of `to` then means whichever buffer holds that value. */
typedef struct {
    gboolean enabled;
    int from, to;   /* indices of arguments */
    int count;      /* the argument that says how many values there are, or GSC_NO_ARG */
    gboolean fresh; /* no swapping: each later pass writes to a new buffer of just its size */
} GscPlanRepeat;

typedef struct {
    char *kernel;
    /* Ranges, such as "64x64" or "n, n". Without `local` the engine chooses. `global` is rounded up
     * to whole groups, with a note, unless the options ask for OpenCL C 2.0 or later. */
    char *global, *local;
    gboolean guessed_global, guessed_local;
    gsize offset[3]; /* added to global ids */
    GPtrArray *args; /* GscPlanArg */
    /* The counters of the loops that it stands in, outermost first; or NULL. Launches that follow
     * each other in the same loop are its body. */
    GStrv loops;
    GscPlanRepeat repeat;
    char *takes; /* in a repeat, the values for each group; NULL: as in the first pass */
    char *width; /* the scalars of one value; NULL: 1 */
    /* Outside a repeat, what it hands on: a buffer or GSC_NO_BUFFER, and how many values of
     * `width`. Building drops this if it does not fit. */
    int partials;
    char *n_partials;
} GscPlanLaunch;

typedef struct {
    char *counter; /* in the body's formulas it goes from 0 to below `count` */
    char *count;
    int swap[2]; /* buffers that change places after each turn, or GSC_NO_BUFFER */
} GscPlanLoop;

typedef struct {
    char *name;
    guint buffer;
    char *offset; /* a formula; NULL: 0 */
    char *length; /* a formula; NULL: as many as are expected, or else the rest of the buffer */
    /* What is expected: `values`, or `formula`, or what the plan's reference gives, or nothing. */
    GscArray *values; /* owned */
    char *formula;
    GscFold fold;           /* what `formula` speaks of: each value, or their sum, and so on */
    gboolean has_tolerance; /* if not, integers are exact and floats are allowed their rounding */
    double absolute, relative;
} GscPlanOutput;

typedef struct {
    /* Title, source, options, notes and the like, as an experiment with no buffers or launches.
     * The plan owns it alone. In `options`, "{formula}" stands for the formula's value. */
    GscExperiment *program;
    char *reference;       /* source whose outputs are expected (gsc-reference.h), or NULL */
    char *reference_name;  /* its file's, or NULL */
    GPtrArray *parameters; /* GscPlanParameter */
    GPtrArray *buffers;    /* GscPlanBuffer */
    GPtrArray *launches;   /* GscPlanLaunch */
    GPtrArray *loops;      /* GscPlanLoop */
    GPtrArray *outputs;    /* GscPlanOutput */
    /* The error allowed in floats that have no tolerance of their own, as a fraction of the largest
     * expected value. Negative: it is worked out. */
    double tolerance;
    gboolean only_listed; /* else each other buffer that a kernel can write is an output too */
} GscPlan;

GscPlan *gsc_plan_new(const char *title, const char *source); /* no buffers or launches yet */
GscPlan *gsc_plan_new_from_experiment(const GscExperiment *experiment);
GscPlan *gsc_plan_copy(const GscPlan *self);
void gsc_plan_free(GscPlan *self);

/* Each of these frees the text that was there. `text` may be NULL. */
void gsc_plan_set_text(char **field, const char *text);
void gsc_plan_set_number(char **field, double number);

/* Changes the parameter's value, or adds the parameter at the end. */
void gsc_plan_set_parameter(GscPlan *self, const char *name, const char *value);
void gsc_plan_set_parameter_number(GscPlan *self, const char *name, double value);
GscPlanParameter *gsc_plan_find_parameter(const GscPlan *self, const char *name); /* or NULL */

/* Takes over `fill`, and returns the index. A name that is taken gets a number added. */
guint gsc_plan_add_buffer(GscPlan *self, const char *name, GscType type, gsize length,
                          GscFill fill);
/* Arguments that passed it become null, and outputs of it go. */
void gsc_plan_remove_buffer(GscPlan *self, guint index);
int gsc_plan_find_buffer(const GscPlan *self, const char *name); /* or GSC_NO_BUFFER */
/* Whether a launch is given the buffer; with `to_write`, as one that it can write to. */
gboolean gsc_plan_passes_buffer(const GscPlan *self, guint index, gboolean to_write);
/* Takes over `fill`, and forgets the formula, the origin and that the contents were guessed. */
void gsc_plan_buffer_set_fill(GscPlanBuffer *self, GscFill fill);
void gsc_plan_buffer_set_type(GscPlanBuffer *self, GscType type); /* converts the values too */

/* One item in one group, and no arguments. */
GscPlanLaunch *gsc_plan_add_launch(GscPlan *self, const char *kernel);
/* local[0] == 0 lets the engine choose. */
void gsc_plan_launch_set_range(GscPlanLaunch *self, guint dims, const gsize *global,
                               const gsize *local);
GscPlanArg *gsc_plan_launch_add_arg(GscPlanLaunch *self, const char *name, GscArgKind kind);
int gsc_plan_launch_find_arg(const GscPlanLaunch *self, const char *name); /* or GSC_NO_ARG */
/* Notes the parameter's name, type and constness. */
void gsc_plan_arg_set_parameter(GscPlanArg *self, const GscParameter *parameter);
/* Sets a GSC_ARG_VALUE from a user's text: a number, one for each lane, or a formula. */
gboolean gsc_plan_arg_parse(GscPlanArg *self, const char *text, GError **error);

GscPlanLoop *gsc_plan_add_loop(GscPlan *self, const char *counter, const char *count);
GscPlanLoop *gsc_plan_find_loop(const GscPlan *self, const char *counter); /* or NULL */

/* The whole buffer, under the buffer's name, with nothing expected. */
GscPlanOutput *gsc_plan_add_output(GscPlan *self, guint buffer);
/* "LEFT=RIGHT". The left is a buffer or an output, one value of it as in `out[0]`, or its `sum`,
 * `product`, `min` or `max`. The right is a formula, or a list of numbers. It replaces what that
 * output expected. Building finds the faults of the formula. */
gboolean gsc_plan_expect(GscPlan *self, const char *equation, GError **error);
/* What gsc_plan_expect() reads back; NULL if the output has neither values nor a formula. */
char *gsc_plan_output_get_equation(const GscPlanOutput *self);

static inline GscPlanBuffer *gsc_plan_get_buffer(const GscPlan *self, guint index)
{
    return g_ptr_array_index(self->buffers, index);
}

static inline GscPlanLaunch *gsc_plan_get_launch(const GscPlan *self, guint index)
{
    return g_ptr_array_index(self->launches, index);
}

static inline GscPlanOutput *gsc_plan_get_output(const GscPlan *self, guint index)
{
    return g_ptr_array_index(self->outputs, index);
}

static inline GscPlanArg *gsc_plan_launch_get_arg(const GscPlanLaunch *self, guint index)
{
    return g_ptr_array_index(self->args, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscPlan, gsc_plan_free)
