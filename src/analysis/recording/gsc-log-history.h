/* A device's log and its replay, as a history. */
#pragma once

#include "analysis/recording/gsc-replay.h"

/* Fills the recorder's history, whose `complete` and `partial` the caller has set. Fails unless
 * each access met the value that the one before it left, and none crossed a barrier: else the
 * history would show what did not happen. */
gboolean gsc_log_history_fill(const GscRecorder *recorder, const GscLog *log,
                              const GscReplay *replay, GError **error);
