/* Probes: how a bundled kernel shows values from inside a launch.
 *
 * In the kernel bodies of an instrumented experiment, each engine defines three macros:
 *
 *   PROBE(KIND, slot, value)  Reports a float. Nothing in a plain run; in the simulator it is no
 *                             step, and its arguments raise no finding.
 *   WIDEN()                   A delay when a device is asked to widen the race, else nothing.
 *   GIVE_UP(tries)            On a device, counts a spin in the uint `tries` and is true past a
 *                             bound. In the simulator it is 0.
 */
#pragma once

#include <glib.h>

/* KIND in the kernel is the name without its prefix. */
typedef enum {
    /* The item that works on `slot` holds `value`. A slot's n-th report belongs to level n, and a
     * barrier parts each level from the next. In a tree, slot i of a level that has w slots is made
     * of the slots i, i + w, ... of the level above. In a grid, the slot is the linear local id. */
    GSC_PROBE_HELD,
    GSC_PROBE_READ,   /* item `slot` read `value` from the cell that all share */
    GSC_PROBE_STORED, /* item `slot` stored `value` into it */
    GSC_PROBE_START,  /* the group has started; only slot 0 is kept */
} GscProbeKind;

/* Probes are kept in the order in which they took their atomic ticket. */
typedef struct {
    guint32 kind;  /* GscProbeKind */
    guint32 group; /* linear id */
    guint32 slot;
    float value;
} GscProbe;
