/* An experiment is plain data: a program, buffers, a flat list of launches, and what should come
 * out. Lessons and files make them, and both engines run them. It is reference-counted and, once
 * shared, constant: to change one, change a copy. */
#pragma once

#include "model/gsc-fill.h"
#include "model/gsc-view.h"

typedef enum {
    GSC_BUFFER_READ_WRITE,
    GSC_BUFFER_READ_ONLY,
    GSC_BUFFER_WRITE_ONLY,
} GscBufferAccess;

extern const char *const gsc_access_names[]; /* as in files; NULL-terminated */

typedef struct {
    char *name;
    GscType type;
    gsize length; /* in scalars, also where the kernel sees vectors or structs */
    GscFill fill;
    GscBufferAccess access;
    GscArray *unset; /* owned; uchar for each byte, not 0 where `fill` does not count. Or NULL */
} GscBuffer;

typedef enum {
    GSC_ARG_BUFFER,
    GSC_ARG_LOCAL,
    GSC_ARG_VALUE,
    GSC_ARG_NULL,
} GscArgKind;

typedef struct {
    GscArgKind kind;
    guint buffer;
    gsize local_bytes;
    GscArray *value;    /* owned; its bytes are the argument: a scalar, a vector or a struct */
    gsize origin, size; /* bytes of `buffer`, for a sub-buffer; `size` is 0 for the whole */
} GscArg;

/* `count` values of a buffer, `stride` apart from the first. */
typedef struct {
    int buffer;
    gsize count, stride;
} GscSlice;

typedef struct {
    char *kernel;
    guint dims;
    gsize global[3];   /* 1 past `dims` */
    gsize local[3];    /* the same; local[0] == 0 lets the engine choose */
    gsize offset[3];   /* added to global ids */
    GStrv guessed;     /* owned; what nobody stated: "global", "local", argument names. Or NULL */
    GArray *args;      /* GscArg */
    GscSlice partials; /* what the launch hands on; GSC_NO_BUFFER if nothing in particular */
    GscArray *expected_partials; /* owned; what a serial reference gives for the slice, or NULL */
} GscLaunch;

/* A way to make one value of many. */
typedef enum {
    GSC_FOLD_NONE,
    GSC_FOLD_SUM,
    GSC_FOLD_PRODUCT,
    GSC_FOLD_MIN,
    GSC_FOLD_MAX,
    GSC_N_FOLDS,
} GscFold;

typedef struct {
    char *name;
    guint buffer;
    gsize offset, length;
    GscArray *expected; /* owned; NULL if unknown. Of the buffer's type, or double */
    /* A value is right within absolute + relative * |expected|: rounding is not a race. */
    double absolute, relative;
    GscArray *bounds; /* owned; for each expected value, its own `absolute`. Or NULL */
    /* Where only a fold of the values is known, as in sum(out)=sum(in), `expected` is NULL. */
    GscFold fold;
    GscArray *folded; /* owned; one value */
    /* If the expectation is a formula: its text, its outermost fold, and a bit for each buffer that
     * it reads. */
    char *formula;
    GscFold of;
    guint64 inputs;
} GscOutput;

typedef struct {
    char *title;
    char *source;
    char *file_name;      /* what messages call the source, or NULL for "kernel.cl" */
    char *options;        /* for the compiler, by way of gsc-options.h */
    char *include_dir;    /* the folder that #include may read, and that -I starts from; or NULL */
    gboolean own_options; /* the user gave them, not a file: -I may name any folder */
    char *earlier_source; /* what saved schedules may know the same kernel by, or NULL */
    char *widened_source; /* the same source with WIDEN() in it, or NULL */
    GStrv notes;          /* how it was made, for whoever reads its result; or NULL */
    /* Where a device cannot build with `options`, it builds with these and notes why. Or NULL. */
    char *fallback_options, *fallback_note;
    char *extension;       /* one that a device must have, or NULL */
    gboolean bundled;      /* shipped with the program: a worker may be kept after running it */
    gboolean instrumented; /* may use PROBE(), WIDEN() and GIVE_UP() */
    gboolean own_lines;  /* lines are counted as they stand: no worker gets its #line directives */
    GPtrArray *buffers;  /* GscBuffer */
    GPtrArray *launches; /* GscLaunch */
    GPtrArray *outputs;  /* GscOutput */
    GscView view;
} GscExperiment;

GscExperiment *gsc_experiment_new(const char *title, const char *source);
GscExperiment *gsc_experiment_copy(const GscExperiment *self);
GscExperiment *gsc_experiment_ref(GscExperiment *self);
void gsc_experiment_unref(GscExperiment *self);

/* Unless it has the same note already. */
void gsc_experiment_add_note(GscExperiment *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Takes over `fill`, and returns the buffer's index. */
guint gsc_experiment_add_buffer(GscExperiment *self, const char *name, GscType type, gsize length,
                                GscFill fill);
/* One dimension; the range is `items` rounded up to a multiple of `local`. */
GscLaunch *gsc_experiment_add_launch(GscExperiment *self, const char *kernel, gsize items,
                                     gsize local);
GscOutput *gsc_experiment_add_output(GscExperiment *self, const char *name, guint buffer,
                                     gsize offset, gsize length);

/* Checks the limits of gsc-limits.h, and that every index and range holds. */
gboolean gsc_experiment_validate(const GscExperiment *self, GError **error);
/* gsc_options_resolve() for its source and folder. */
GStrv gsc_experiment_resolve_options(const GscExperiment *self, const char *options,
                                     GError **error);
gboolean gsc_buffer_validate(const GscBuffer *buffer, GError **error);

/* Adds the next dimension, rounded up like the first. */
void gsc_launch_add_dimension(GscLaunch *self, gsize items, gsize local);
void gsc_launch_add_buffer(GscLaunch *self, guint buffer);
void gsc_launch_add_local(GscLaunch *self, gsize bytes);
void gsc_launch_add_scalar(GscLaunch *self, GscType type, double value);
void gsc_launch_add_value(GscLaunch *self, GscArray *value);
void gsc_launch_add_null(GscLaunch *self);
guint64 gsc_launch_count_items(const GscLaunch *self);

static inline GscBuffer *gsc_experiment_get_buffer(const GscExperiment *self, guint index)
{
    return g_ptr_array_index(self->buffers, index);
}

static inline GscLaunch *gsc_experiment_get_launch(const GscExperiment *self, guint index)
{
    return g_ptr_array_index(self->launches, index);
}

static inline GscOutput *gsc_experiment_get_output(const GscExperiment *self, guint index)
{
    return g_ptr_array_index(self->outputs, index);
}

static inline gboolean gsc_output_is_judged(const GscOutput *self)
{
    return self->expected || self->folded;
}

static inline gsize gsc_buffer_get_size(const GscBuffer *self)
{
    return self->length * gsc_type_get_size(self->type);
}

static inline guint64 gsc_divide_up(guint64 count, guint64 by)
{
    return (count + by - 1) / by;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscExperiment, gsc_experiment_unref)
