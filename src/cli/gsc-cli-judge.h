/* What the commands that judge a target share. */
#pragma once

#include "analysis/gsc-report.h"
#include "cli/gsc-cli.h"

/* Chooses the simulator, unless the options name a device, which is an error. */
gboolean gsc_cli_use_simulator(GscCli *cli, GError **error);
/* Shows its progress on a terminal. Ctrl-C ends it with the findings so far. `cancellable` gets
 * what Ctrl-C cancels, lent. */
GscSeries *gsc_cli_judge(const GscCliTask *task, GCancellable **cancellable, GError **error);
