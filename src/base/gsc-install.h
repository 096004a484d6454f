/* Where the running program's other parts are. All is found from the program's own path. */
#pragma once

#include <glib.h>

/* `relative` is one of the folders in config.h. */
char *gsc_install_build_path(const char *relative);
/* In $GROUPSCOPE_WORKERS if that is set, else beside the program, else where it is installed. */
char *gsc_install_find_worker(const char *name);

/* Text follows the user's language. Numbers keep the C locale: they are source code and data. */
void gsc_install_use_translations(void);
