/* What the simulator takes on, besides the sizes that gsc_device_new_simulator() states. */
#pragma once

#include <glib.h>

#define GSC_SIM_MAX_STEPS G_GUINT64_CONSTANT(1000000000) /* and branches, with no group ending */
#define GSC_SIM_MAX_ITEMS ((guint64)1 << 26)             /* in one launch */
#define GSC_SIM_MAX_PRIVATE_BYTES ((gsize)1 << 20)       /* of one item */
#define GSC_SIM_MAX_RESIDENT_BYTES ((gsize)1 << 30)      /* of all resident groups */
#define GSC_SIM_MAX_SHADOW_BYTES ((gsize)1 << 30)        /* what the race checker remembers */
#define GSC_SIM_MAX_INSTRUCTIONS 1000000u                /* of a program, once it is inlined */
#define GSC_SIM_MAX_FINDINGS 100u
#define GSC_SIM_MAX_EVENTS (1u << 20) /* in a history */
#define GSC_SIM_MAX_SOURCES (1u << 22)
