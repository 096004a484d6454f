#include "model/gsc-handout.h"

static void run_free(gpointer data)
{
    GscHandoutRun *run = data;
    g_clear_pointer(&run->flow, gsc_diagram_unref);
    g_clear_pointer(&run->order, gsc_diagram_unref);
    g_clear_pointer(&run->repeats, g_ptr_array_unref);
    g_clear_pointer(&run->trace, gsc_trace_unref);
    g_clear_pointer(&run->checked, gsc_trace_unref);
    g_clear_pointer(&run->experiment, gsc_experiment_unref);
    g_free(run->title);
    g_free(run->source);
    g_free(run->host);
    g_free(run->problem);
    g_free(run);
}

static void page_clear(gpointer data)
{
    GscHandoutPage *page = data;
    g_free(page->title);
    g_free(page->text);
    g_free(page->prompt);
}

GscHandout *gsc_handout_new(const char *title)
{
    GscHandout *self = g_new(GscHandout, 1);
    *self = (GscHandout){g_strdup(title), g_array_new(FALSE, TRUE, sizeof(GscHandoutPage)),
                         g_ptr_array_new_with_free_func(run_free)};
    g_array_set_clear_func(self->pages, page_clear);
    return self;
}

void gsc_handout_free(GscHandout *self)
{
    g_free(self->problem);
    g_array_unref(self->pages);
    g_ptr_array_unref(self->runs);
    g_free(self->title);
    g_free(self);
}
