/* A draft is the document that a user edits and saves; building it gives an experiment.
 *
 * It is plain data with one owner, who changes its fields directly (strings with g_free() and
 * g_strdup(), arrays by reference) and hands another thread a copy. Buffers are named by index, so
 * remove them only through gsc_draft_remove_buffer(). Launches and outputs may be removed and
 * reordered with GPtrArray's own calls. A draft may be wrong in any way: building says how. */
#pragma once

#include "model/gsc-description.h"
#include "model/gsc-plan.h"

#include <gio/gio.h>

typedef struct {
    char *name;
    GscType type;
    gsize length; /* in scalars */
    GscFill fill; /* a constant, typed values and a number file are all GSC_FILL_VALUES */
    GscBufferAccess access;
    char *origin; /* the name of the number file that the values were copied from, or NULL */
} GscDraftBuffer;

typedef struct {
    char *name, *type_name; /* the parameter's, or NULL until the draft is synced */
    GscArgKind kind;
    guint buffer;
    gboolean is_const; /* the kernel cannot write to the buffer */
    gsize local_bytes;
    gboolean per_item; /* local_bytes is for each item of a group */
    GscArray *value;   /* owned */
} GscDraftArg;

/* Launches again and again, each group leaving one value in `to`, with the two buffers swapped and
 * the range and the count shrunk each time, until one value is left. For later launches and for
 * outputs, the buffer of `to` then means whichever of the two holds that value. */
typedef struct {
    gboolean enabled;
    int from, to; /* indices of arguments */
    int count;    /* the argument that says how many values there are, or GSC_NO_ARG */
} GscRepeat;

typedef struct {
    char *kernel;
    guint dims;
    gsize global[3]; /* 1 past `dims`; building rounds it up to whole groups */
    gsize local[3];  /* 1 past `dims`; local[0] == 0 lets the engine choose */
    GPtrArray *args; /* GscDraftArg */
    GscRepeat repeat;
    GscSlice partials; /* for the picture; dropped by building if it no longer fits */
} GscDraftLaunch;

typedef enum {
    GSC_EXPECT_NOTHING,
    GSC_EXPECT_VALUES,
    GSC_EXPECT_SUM, /* these three: one value, from buffer `input` as it starts out */
    GSC_EXPECT_MINIMUM,
    GSC_EXPECT_MAXIMUM,
} GscExpectKind;

typedef struct {
    char *name;
    guint buffer;
    gsize offset;
    gsize length; /* 0: as many as are expected, or else all that the buffer has from `offset` */
    GscExpectKind expect;
    GscArray *values; /* owned */
    guint input;
    gboolean has_tolerance; /* if not, integers are exact and floats are allowed their rounding */
    double absolute, relative;
} GscDraftOutput;

typedef struct {
    char *title, *source, *options;
    char *include_dir;   /* the folder of the file that was opened, or NULL; never saved */
    GPtrArray *buffers;  /* GscDraftBuffer */
    GPtrArray *launches; /* GscDraftLaunch */
    GPtrArray *outputs;  /* GscDraftOutput; if none, every buffer that a kernel can write */

    /* What a copy of a lesson brings along; see GscExperiment. */
    char *fallback_options, *fallback_note, *extension;
    gboolean instrumented;
    guint64 widen_points;
    GscView view; /* dropped by building if it no longer fits */
} GscDraft;

/* No buffers or launches yet: sync it. */
GscDraft *gsc_draft_new(const char *title, const char *source);
GscDraft *gsc_draft_new_from_experiment(const GscExperiment *experiment);
GscDraft *gsc_draft_copy(const GscDraft *self);
void gsc_draft_free(GscDraft *self);

/* A validated experiment, never `bundled`. Its buffers have the draft's indices. */
GscExperiment *gsc_draft_build(const GscDraft *self, GError **error);

/* GscSignature, from the simulator, or from the first device where the simulator cannot tell. It
 * blocks on the compiler and runs nothing. */
GPtrArray *gsc_draft_describe(const GscDraft *self, GCancellable *cancellable, GError **error);
/* Fits launches, arguments and buffers to the signatures, keeping all that still fits and filling
 * the rest with defaults that run. If no launch has a kernel left, it starts afresh with a launch
 * of each kernel. */
void gsc_draft_sync(GscDraft *self, GPtrArray *signatures);
/* Appends a launch with defaults. A parameter gets the buffer of its name, if there is one. */
GscDraftLaunch *gsc_draft_add_default_launch(GscDraft *self, const GscSignature *signature);
/* Sets the range. Scalars and buffer lengths that were the defaults for the old range become those
 * for the new one. `signature` is NULL if it is not known; then nothing follows. */
void gsc_draft_set_range(GscDraft *self, GscDraftLaunch *launch, const GscSignature *signature,
                         guint dims, const gsize global[3], const gsize local[3]);
/* Enables the repeat with the likeliest arguments. FALSE if the launch lacks two buffers. */
gboolean gsc_draft_launch_guess_repeat(GscDraftLaunch *self, const GscDraft *draft);

/* Takes over `fill`, and returns the index. A name that is taken gets a number added. */
guint gsc_draft_add_buffer(GscDraft *self, const char *name, GscType type, gsize length,
                           GscFill fill);
/* Arguments that passed it become null, and outputs of it go. */
void gsc_draft_remove_buffer(GscDraft *self, guint index);
int gsc_draft_find_buffer(const GscDraft *self, const char *name); /* or GSC_NO_BUFFER */
/* Whether a launch is given the buffer; with `to_write`, as one that it can write to. */
gboolean gsc_draft_passes_buffer(const GscDraft *self, guint index, gboolean to_write);

/* One dimension of one item, and no arguments. */
GscDraftLaunch *gsc_draft_add_launch(GscDraft *self, const char *kernel);
GscDraftArg *gsc_draft_launch_add_arg(GscDraftLaunch *self, const char *name, GscArgKind kind);
/* The whole buffer, under the buffer's name, with nothing expected. */
GscDraftOutput *gsc_draft_add_output(GscDraft *self, guint buffer);

/* Takes over `fill`, and forgets the origin. */
void gsc_draft_buffer_set_fill(GscDraftBuffer *self, GscFill fill);
/* Converts the values too. */
void gsc_draft_buffer_set_type(GscDraftBuffer *self, GscType type);
/* Copies in a number file's values; the length follows the file. */
gboolean gsc_draft_buffer_load(GscDraftBuffer *self, const char *path, GError **error);

static inline GscDraftBuffer *gsc_draft_get_buffer(const GscDraft *self, guint index)
{
    return g_ptr_array_index(self->buffers, index);
}

static inline GscDraftLaunch *gsc_draft_get_launch(const GscDraft *self, guint index)
{
    return g_ptr_array_index(self->launches, index);
}

static inline GscDraftOutput *gsc_draft_get_output(const GscDraft *self, guint index)
{
    return g_ptr_array_index(self->outputs, index);
}

static inline GscDraftArg *gsc_draft_launch_get_arg(const GscDraftLaunch *self, guint index)
{
    return g_ptr_array_index(self->args, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscDraft, gsc_draft_free)
