#pragma once

#include "cli/gsc-cli.h"

GscExitStatus gsc_cli_list(GscCli *cli, GError **error);
GscExitStatus gsc_cli_devices(GscCli *cli, GError **error);
GscExitStatus gsc_cli_run(GscCli *cli, GError **error);
GscExitStatus gsc_cli_check(GscCli *cli, GError **error);
GscExitStatus gsc_cli_outcomes(GscCli *cli, GError **error);
GscExitStatus gsc_cli_cost(GscCli *cli, GError **error);
GscExitStatus gsc_cli_watch(GscCli *cli, GError **error);
GscExitStatus gsc_cli_host(GscCli *cli, GError **error);
GscExitStatus gsc_cli_render(GscCli *cli, GError **error);
GscExitStatus gsc_cli_mark(GscCli *cli, GError **error);
GscExitStatus gsc_cli_hand_out(GscCli *cli, GError **error);
GscExitStatus gsc_cli_bench(GscCli *cli, GError **error);
