/* `render LESSON -o FILE.pdf`. */
#pragma once

#include "cli/gsc-cli.h"
#include "draw/gsc-theme.h"

gboolean gsc_cli_render_lesson(GscCli *cli, const char *address, const char *path,
                               const GscTheme *theme, GError **error);
