/* Tells the variables that only add up, as there a fix may put 0 for what is missing. */
#pragma once

#include "analysis/fixes/gsc-proposal.h"

gboolean gsc_sums_is_addition(const GscProposer *self, const GscSyntaxNode *node);
/* What an assignment or an atomic changes, or NULL. */
const GscSyntaxNode *gsc_sums_get_updated(const GscSyntaxNode *node);
/* Whether 0 is a start that changes nothing: all that happens to the variable, but for the
 * statement `spared`, is that things are added to it. One that is cleared in part has some other
 * fault. */
gboolean gsc_sums_is_sum(const GscProposer *self, const GscSyntaxNode *variable,
                         const GscSyntaxNode *spared);
const char *gsc_sums_get_zero(const GscSyntaxNode *place);
