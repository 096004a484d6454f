/* What can be told about a source from its syntax, for every launch and not just the one at hand.
 */
#pragma once

#include "model/gsc-syntax.h"

gboolean gsc_code_is_statement(const GscSyntaxNode *node);
/* FALSE for what lies inside the use of a macro. */
gboolean gsc_code_is_written_out(const GscSyntaxNode *node);
/* The statement before it in its block, or NULL. */
const GscSyntaxNode *gsc_code_get_previous(const GscSyntaxNode *statement);
/* The `if` without an `else` whose body is the statement and nothing more, or NULL. */
const GscSyntaxNode *gsc_code_find_sole_condition(const GscSyntaxNode *statement);
/* The node's parent; for a function, its first call. */
const GscSyntaxNode *gsc_code_get_outer(const GscSyntax *syntax, const GscSyntaxNode *node);
/* The declaration of the variable or pointer through which `place` is reached, or NULL. */
const GscSyntaxNode *gsc_code_find_root(const GscSyntaxNode *place);

gboolean gsc_code_has_barrier(const GscSyntaxNode *node);
/* Whether it may use, or store to, memory that items share. */
gboolean gsc_code_shares(const GscSyntaxNode *node);
gboolean gsc_code_stores(const GscSyntaxNode *node);
/* Whether it can be evaluated twice. */
gboolean gsc_code_is_pure(const GscSyntaxNode *node);
/* Whether the variables in `expression` keep their values all through `scope`. */
gboolean gsc_code_is_steady(const GscSyntaxNode *expression, const GscSyntaxNode *scope);
/* Whether all of a group's items are sure to reach the statement together. */
gboolean gsc_code_is_uniform(const GscSyntax *syntax, const GscSyntaxNode *statement);
