/* Faults gather at the edges of a range, and races between groups are mostly between neighbours. So
 * a sample is some stretches of ids: at both ends, in the middle, and beside these in the next row
 * and the next plane. */
#include "workers/sim/run/gsc-sample.h"

#define SHARE 16 /* a pace is measured for this part of the time limit; so long runs the sample */
#define N_STRETCHES 8
#define LEAST_STRETCH 2

static gboolean is_in_sample(const GscRunningLaunch *launch, gint64 id, gint64 length)
{
    gint64 row = (gint64)launch->groups[0], plane = row * (gint64)launch->groups[1];
    gint64 last = launch->n_groups - length, middle = last / 2;
    const gint64 starts[N_STRETCHES] = {0,    row,        plane,       middle, middle + row,
                                        last, last - row, last - plane};
    for (guint i = 0; i < N_STRETCHES; i++) {
        if (id >= starts[i] && id < starts[i] + length)
            return TRUE;
    }
    return FALSE;
}

void gsc_sample_if_late(GscMachine *machine)
{
    GscRunningLaunch *launch = &machine->launch;
    guint32 ended = launch->n_admitted - launch->resident->len;
    if (!machine->deadline || machine->skipped > 0 || ended == 0)
        return;
    gint64 now = g_get_monotonic_time();
    double spent = (double)(now - MAX(launch->started, launch->restarted)), pace = spent / ended;
    double share = machine->request->timeout * G_USEC_PER_SEC / SHARE;
    double left = (double)(machine->deadline - now);
    if ((spent < share && left > 0) || pace * (launch->n_groups - ended) <= left)
        return;
    gint64 length = (gint64)CLAMP(share / pace / N_STRETCHES, LEAST_STRETCH, launch->n_groups);
    for (guint32 id = 0; id < launch->n_groups; id++) {
        if (!launch->admitted[id] && !is_in_sample(launch, id, length)) {
            launch->admitted[id] = TRUE;
            launch->n_admitted++;
            machine->skipped++;
        }
    }
}
