/* The builtins of groups and sub-groups: barriers, collectives, copies and a sub-group's ids.
 * Votes, ballots and shuffles are all spelt out in reductions and exchanges. */
#pragma once

#include "workers/sim/compile/gsc-call-site.h"

extern const GscCallRule gsc_meeting_rules[];
