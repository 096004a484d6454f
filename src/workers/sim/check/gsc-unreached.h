/* The accesses and barriers that never ran. */
#pragma once

#include <glib.h>

/* Appends their lines as guint32, ascending. `reached` is a machine's. */
void gsc_unreached_list(GHashTable *reached, GArray *lines);
