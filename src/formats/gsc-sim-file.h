/* Oclgrind's description of one launch. Errors name the line. */
#pragma once

#include "model/gsc-plan.h"

/* The file that holds the source, as it is written there. */
char *gsc_sim_file_get_source_name(const char *text, GError **error);
/* The build options of its "# ARGS:" comment; empty if it has none. */
char *gsc_sim_file_get_options(const char *text);
/* Adds the launch, its buffers, and as the only outputs those that are dumped. `signatures` are
 * the GscSignature of the plan's source. */
gboolean gsc_sim_file_read(const char *text, GPtrArray *signatures, GscPlan *plan, GError **error);
