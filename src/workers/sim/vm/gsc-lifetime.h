/* Where in the code each register's value may still be needed, and what for. */
#pragma once

#include "workers/sim/vm/gsc-kernel.h"

/* A stretch of positions. It is empty for a register that no instruction writes. */
typedef struct {
    guint32 first, last;
} GscLifetime;

/* One for each register. */
GscLifetime *gsc_lifetimes_find(const GscKernel *kernel);

/* The registers, as guint32, in which loops that may be waits only keep count: no branch or access
 * in such a loop depends on them. */
GArray *gsc_lifetimes_find_tries(const GscKernel *kernel);

/* FALSE only if an item at that position will write the register before it reads it. */
static inline gboolean gsc_lifetime_covers(GscLifetime self, guint32 position)
{
    return self.first < position && position <= self.last;
}
