#pragma once

#include "cli/gsc-cli.h"

GscExitStatus gsc_cli_new(GscCli *cli, GError **error);
