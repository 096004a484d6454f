#include "app/widgets/gsc-post.h"

typedef struct {
    GSourceOnceFunc func;
    gpointer data;
} Call;

static gboolean dispatch(gpointer data)
{
    const Call *call = data;
    call->func(call->data);
    return G_SOURCE_REMOVE;
}

void gsc_post(GSourceOnceFunc func, gpointer data)
{
    Call call = {func, data};
    g_idle_add_full(G_PRIORITY_DEFAULT, dispatch, g_memdup2(&call, sizeof call), g_free);
}
