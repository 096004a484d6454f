/* Defaults for a launch of a kernel that is known only by its signature and its text. */
#pragma once

#include "model/gsc-draft.h"

typedef struct {
    double value;      /* of a scalar */
    gsize length;      /* of a buffer, in scalars */
    GscFill fill;      /* of a buffer; owned by the guess */
    gsize local_bytes; /* of local memory, for each item */
} GscGuessedArg;

typedef struct {
    guint dims;
    gsize global[3], local[3];
    guint n_args;
    GscGuessedArg args[];
} GscGuess;

/* Keeps the range of `launch`, unless that is NULL. */
GscGuess *gsc_guess_new(const GscDraft *draft, const GscSignature *signature,
                        const GscDraftLaunch *launch);
void gsc_guess_free(GscGuess *self);

/* Whether a parameter of this name usually says how many values there are. */
gboolean gsc_guess_is_count(const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscGuess, gsc_guess_free)
