#include "analysis/fixes/gsc-code-facts.h"

typedef struct {
    const GscSyntax *syntax;
    GHashTable
        *asked; /* variables, functions and jumps: one that varied would have ended the search */
} Search;

static gboolean varies(Search *self, const GscSyntaxNode *expression);
static gboolean diverges(Search *self, const GscSyntaxNode *node, const GscSyntaxNode *within);

static gboolean is_loop(const GscSyntaxNode *node)
{
    return node->kind == GSC_SYNTAX_LOOP || node->kind == GSC_SYNTAX_DO;
}

gboolean gsc_code_is_statement(const GscSyntaxNode *node)
{
    const GscSyntaxNode *parent = gsc_syntax_node_get_parent(node);
    if (!parent || is_loop(parent))
        return parent && node == gsc_syntax_node_get_body(parent);
    return parent->kind == GSC_SYNTAX_BLOCK ||
           ((parent->kind == GSC_SYNTAX_IF || parent->kind == GSC_SYNTAX_SWITCH) &&
            node != parent + 1);
}

gboolean gsc_code_is_written_out(const GscSyntaxNode *node)
{
    while (node && !node->hidden)
        node = gsc_syntax_node_get_parent(node);
    return !node;
}

const GscSyntaxNode *gsc_code_get_previous(const GscSyntaxNode *statement)
{
    const GscSyntaxNode *block = gsc_syntax_node_get_parent(statement);
    GSC_SYNTAX_FOR_CHILDREN (child, block) {
        if (block->kind == GSC_SYNTAX_BLOCK && child + child->size == statement)
            return child;
    }
    return NULL;
}

const GscSyntaxNode *gsc_code_find_sole_condition(const GscSyntaxNode *statement)
{
    const GscSyntaxNode *parent = gsc_syntax_node_get_parent(statement);
    if (parent->kind == GSC_SYNTAX_BLOCK && parent->size == statement->size + 1)
        parent = gsc_syntax_node_get_parent(parent);
    return parent->kind == GSC_SYNTAX_IF && gsc_syntax_node_count_children(parent) == 2 ? parent
                                                                                        : NULL;
}

static gboolean is_call_of(const GscSyntaxNode *node, const GscSyntaxNode *function)
{
    return node->kind == GSC_SYNTAX_CALL && gsc_syntax_node_get_target(node) == function;
}

const GscSyntaxNode *gsc_code_get_outer(const GscSyntax *syntax, const GscSyntaxNode *node)
{
    if (node->kind != GSC_SYNTAX_FUNCTION)
        return gsc_syntax_node_get_parent(node);
    GSC_SYNTAX_FOR_ALL (call, syntax) {
        if (is_call_of(call, node) && !gsc_syntax_node_contains(node, call))
            return call;
    }
    return NULL;
}

const GscSyntaxNode *gsc_code_find_root(const GscSyntaxNode *place)
{
    while (place->kind > GSC_SYNTAX_NUMBER && place->kind != GSC_SYNTAX_CALL)
        place++;
    return place->kind == GSC_SYNTAX_NAME ? gsc_syntax_node_get_target(place) : NULL;
}

/* Looks into the functions that it calls too; the simulator has refused any recursion. */
static gboolean has(const GscSyntaxNode *root, gboolean (*test)(const GscSyntaxNode *node),
                    guint depth)
{
    GSC_SYNTAX_FOR_TREE (node, root) {
        const GscSyntaxNode *callee =
            node->kind == GSC_SYNTAX_CALL ? gsc_syntax_node_get_target(node) : NULL;
        if (test(node) || (callee && (depth == 0 || has(callee, test, depth - 1))))
            return TRUE;
    }
    return FALSE;
}

#define CALL_DEPTH 6

static gboolean is_shared(const GscSyntaxNode *node)
{
    GscSpace space = node->type.form == GSC_FORM_POINTER && node->kind == GSC_SYNTAX_NAME
                         ? node->pointee.space
                         : gsc_syntax_node_get_space(node);
    return space == GSC_SPACE_GLOBAL || space == GSC_SPACE_LOCAL || node->type.generic;
}

static gboolean is_writing_call(const GscSyntaxNode *node)
{
    return node->kind == GSC_SYNTAX_CALL &&
           g_regex_match_simple("^(atom|vstore|async_|printf)", node->name, 0, 0);
}

static gboolean is_store(const GscSyntaxNode *node)
{
    const GscSyntaxNode *changed = gsc_syntax_node_get_changed(node);
    return changed ? is_shared(changed) : is_writing_call(node);
}

static gboolean is_effect(const GscSyntaxNode *node)
{
    return gsc_syntax_node_get_changed(node) || is_writing_call(node) ||
           gsc_syntax_node_is_barrier(node);
}

gboolean gsc_code_has_barrier(const GscSyntaxNode *node)
{
    return has(node, gsc_syntax_node_is_barrier, CALL_DEPTH);
}

gboolean gsc_code_shares(const GscSyntaxNode *node)
{
    return has(node, is_shared, CALL_DEPTH);
}

gboolean gsc_code_stores(const GscSyntaxNode *node)
{
    return has(node, is_store, CALL_DEPTH);
}

gboolean gsc_code_is_pure(const GscSyntaxNode *node)
{
    return !has(node, is_effect, CALL_DEPTH);
}

/* Whether `node` may change a private variable. An operator inside a macro cannot be read, so it
 * counts, as does giving the variable's address away. */
static gboolean may_change(const GscSyntaxNode *node, const GscSyntaxNode *variable)
{
    const GscSyntaxNode *place = gsc_syntax_node_get_changed(node);
    gboolean is_operator = node->kind == GSC_SYNTAX_UNARY || node->kind == GSC_SYNTAX_BINARY;
    if (gsc_syntax_node_is(node, GSC_SYNTAX_UNARY, "&") ||
        (is_operator && !variable->type.is_const && !gsc_code_is_written_out(node) &&
         gsc_code_is_statement(node)))
        place = node + 1;
    return place &&
           gsc_syntax_node_get_space(gsc_syntax_node_skip_parentheses(place)) ==
               GSC_SPACE_PRIVATE &&
           gsc_code_find_root(place) == variable;
}

gboolean gsc_code_is_steady(const GscSyntaxNode *expression, const GscSyntaxNode *scope)
{
    GSC_SYNTAX_FOR_TREE (name, expression) {
        const GscSyntaxNode *variable =
            name->kind == GSC_SYNTAX_NAME ? gsc_syntax_node_get_target(name) : NULL;
        GSC_SYNTAX_FOR_TREE (node, scope) {
            if (variable && (node == variable || may_change(node, variable)))
                return FALSE;
        }
    }
    return TRUE;
}

/* Uniformity */

static gboolean variable_varies(Search *self, const GscSyntaxNode *variable)
{
    const GscSyntaxNode *function = gsc_syntax_node_find_around(variable, GSC_SYNTAX_FUNCTION);
    if (!function || variable == function || variable->type.space != GSC_SPACE_PRIVATE ||
        !g_hash_table_add(self->asked, (gpointer)variable))
        return FALSE;
    if (variable->type.form == GSC_FORM_ARRAY || varies(self, variable))
        return TRUE;
    int index = 1;
    for (const GscSyntaxNode *before = function + 1; before < variable; before += before->size)
        index++;
    GSC_SYNTAX_FOR_ALL (node, self->syntax) {
        if (variable->kind == GSC_SYNTAX_PARAMETER && is_call_of(node, function) &&
            varies(self, gsc_syntax_node_get_child(node, index)))
            return TRUE;
        if (gsc_syntax_node_contains(function, node) && may_change(node, variable) &&
            (g_str_equal(node->name, "&") || varies(self, node) || diverges(self, node, function)))
            return TRUE;
    }
    return FALSE;
}

static gboolean varies(Search *self, const GscSyntaxNode *expression)
{
    GSC_SYNTAX_FOR_TREE (node, expression) {
        const GscSyntaxNode *target = gsc_syntax_node_get_target(node);
        if (node->kind == GSC_SYNTAX_NAME && target && variable_varies(self, target))
            return TRUE;
        if (node->kind == GSC_SYNTAX_CALL &&
            (target ? g_hash_table_add(self->asked, (gpointer)target) && varies(self, target)
                    : g_regex_match_simple("^get_(local|global)_(linear_)?id$|^atom|sub_group|scan",
                                           node->name, 0, 0)))
            return TRUE;
    }
    return FALSE;
}

/* Whether only some items may take a jump that skips `node`, or that ends a loop around it. */
static gboolean is_skipped(Search *self, const GscSyntaxNode *node, const GscSyntaxNode *function)
{
    GSC_SYNTAX_FOR_TREE (jump, function) {
        if (jump->kind < GSC_SYNTAX_RETURN || jump->kind > GSC_SYNTAX_GOTO)
            continue;
        const GscSyntaxNode *left = jump, *loop = NULL;
        while (left != function && (jump->kind != GSC_SYNTAX_JUMP || !is_loop(left))) {
            left = gsc_syntax_node_get_parent(left);
            loop = is_loop(left) && gsc_syntax_node_contains(left, node) ? left : loop;
        }
        if (gsc_syntax_node_contains(left, node) &&
            (jump < node || loop || jump->kind == GSC_SYNTAX_GOTO) &&
            g_hash_table_add(self->asked, (gpointer)jump) && diverges(self, jump, left))
            return TRUE;
    }
    return FALSE;
}

/* Whether, of the items that enter `within` together, only some may reach `node`. */
static gboolean diverges(Search *self, const GscSyntaxNode *node, const GscSyntaxNode *within)
{
    for (const GscSyntaxNode *inner = node; inner != within;
         inner = gsc_syntax_node_get_parent(inner)) {
        const GscSyntaxNode *outer = gsc_syntax_node_get_parent(inner);
        gboolean chooses = outer->kind == GSC_SYNTAX_IF || outer->kind == GSC_SYNTAX_SWITCH ||
                           outer->kind == GSC_SYNTAX_CHOICE;
        GSC_SYNTAX_FOR_CHILDREN (child, outer) {
            gboolean steers = is_loop(outer) ? child != gsc_syntax_node_get_body(outer)
                                             : chooses && child == outer + 1;
            if (steers && child != inner && varies(self, child))
                return TRUE;
        }
    }
    return is_skipped(self, node, gsc_syntax_node_find_around(node, GSC_SYNTAX_FUNCTION));
}

static gboolean is_uniform(Search *self, const GscSyntaxNode *node, guint depth)
{
    const GscSyntaxNode *function = gsc_syntax_node_find_around(node, GSC_SYNTAX_FUNCTION);
    GSC_SYNTAX_FOR_ALL (call, self->syntax) {
        if (is_call_of(call, function) && (depth == 0 || !is_uniform(self, call, depth - 1)))
            return FALSE;
    }
    return !diverges(self, node, function);
}

gboolean gsc_code_is_uniform(const GscSyntax *syntax, const GscSyntaxNode *statement)
{
    g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
    return is_uniform(&(Search){syntax, asked}, statement, CALL_DEPTH);
}
