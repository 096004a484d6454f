#include "base/gsc-parallel.h"

typedef struct {
    GscParallelFunc func;
    gpointer data;
    GMutex lock;
    guint next, end;
} Loop;

static gpointer work(gpointer data)
{
    Loop *loop = data;
    g_mutex_lock(&loop->lock);
    while (loop->next < loop->end) {
        guint index = loop->next++;
        g_mutex_unlock(&loop->lock);
        gboolean goes_on = loop->func(index, loop->data);
        g_mutex_lock(&loop->lock);
        loop->end = goes_on ? loop->end : MIN(loop->end, index);
    }
    g_mutex_unlock(&loop->lock);
    return NULL;
}

guint gsc_parallel_for(guint count, guint threads, GscParallelFunc func, gpointer data)
{
    Loop loop = {func, data, .end = count};
    g_mutex_init(&loop.lock);
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (guint i = 1; i < MIN(threads ? threads : g_get_num_processors(), count); i++)
        g_ptr_array_add(helpers, g_thread_new("parallel", work, &loop));
    work(&loop);
    for (guint i = 0; i < helpers->len; i++)
        g_thread_join(g_ptr_array_index(helpers, i));
    g_mutex_clear(&loop.lock);
    return loop.end;
}
