/* One loop on several threads. */
#pragma once

#include <glib.h>

/* Returns FALSE to say that later indices are not needed. */
typedef gboolean (*GscParallelFunc)(guint index, gpointer data);

/* Calls `func` for each index below `count`, starting them in order, on up to `threads` threads: 0
 * means one a core. Returns the first index that gave FALSE, or `count`; all before it were done.
 */
guint gsc_parallel_for(guint count, guint threads, GscParallelFunc func, gpointer data);
