#pragma once

#include <glib.h>

/* Calls `func` on the main thread, in the order of posting and of GTask results; any thread may
 * ask. An ordinary idle would not do: it ranks below drawing, so where frames are slow a spinner
 * would keep back for ever the very news that stops it. */
void gsc_post(GSourceOnceFunc func, gpointer data);
