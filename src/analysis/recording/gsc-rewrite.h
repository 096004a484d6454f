/* A source in which the accesses to global and local memory go through the functions of
 * gsc-runtime.h. */
#pragma once

#include "model/gsc-experiment.h"
#include "model/gsc-history.h"
#include "model/gsc-syntax.h"

/* A place in the source that makes entries of the log. */
typedef struct {
    GscEventKind kind;
    guint line;
    GscSpace space;
    GscType type;     /* of the scalars in which it moves its value */
    gboolean padded;  /* some of them may be a struct's padding */
    const char *call; /* an atomic's function; interned */
} GscSite;

/* Memory that a kernel can reach: a pointer parameter, or a local variable. */
typedef struct {
    const char *name; /* interned */
    GscSpace space;
    GscType type;
    gboolean is_const;
    int argument; /* or -1 */
    gsize size;   /* of a variable */
} GscReach;

/* After its own arguments, a launched kernel takes a uint4 that says which groups are logged, and
 * one for each of its reaches. */
typedef struct {
    char *text;
    GArray *sites;       /* GscSite */
    GHashTable *reaches; /* a launched kernel's name to its GArray of GscReach */
} GscRewrite;

/* `syntax` is that of the expanded source. Stores on the `delayed` lines (guint; may be NULL) wait
 * before they land; unless `logs`, they are all that changes. The error names what stands in the
 * way. */
GscRewrite *gsc_rewrite_new(const GscExperiment *experiment, const GscSyntax *syntax,
                            GArray *delayed, gboolean logs, GError **error);
void gsc_rewrite_free(GscRewrite *self);

/* The unsigned type that holds the bits of one of the site's scalars. */
const char *gsc_site_get_unit(const GscSite *self);
const char *gsc_site_get_space(const GscSite *self);
/* The runtime's function that the site calls. */
char *gsc_site_name_function(const GscSite *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscRewrite, gsc_rewrite_free)
