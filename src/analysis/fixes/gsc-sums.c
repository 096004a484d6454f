#include "analysis/fixes/gsc-sums.h"

#include "analysis/fixes/gsc-code-facts.h"

gboolean gsc_sums_is_addition(const GscProposer *self, const GscSyntaxNode *node)
{
    const GscSyntaxNode *value = gsc_syntax_node_get_child(node, 1);
    if (gsc_syntax_node_is_atomic(node))
        return g_regex_match_simple("_(add|sub|inc|dec)$", node->name, 0, 0);
    if (!g_str_equal(node->name, "="))
        return *node->name == '+' || *node->name == '-';
    if (gsc_syntax_node_is(value, GSC_SYNTAX_CALL, "fma") ||
        gsc_syntax_node_is(value, GSC_SYNTAX_CALL, "mad"))
        return gsc_proposer_same_text(self, node + 1, gsc_syntax_node_get_child(value, -1));
    return gsc_syntax_node_is(value, GSC_SYNTAX_BINARY, "+") &&
           gsc_proposer_same_text(self, node + 1, value + 1);
}

const GscSyntaxNode *gsc_sums_get_updated(const GscSyntaxNode *node)
{
    return gsc_syntax_node_is_atomic(node) ? gsc_syntax_node_get_child(node, 1)
                                           : gsc_syntax_node_get_changed(node);
}

gboolean gsc_sums_is_sum(const GscProposer *self, const GscSyntaxNode *variable,
                         const GscSyntaxNode *spared)
{
    const GscSyntaxNode *function =
        variable ? gsc_syntax_node_find_around(variable, GSC_SYNTAX_FUNCTION) : NULL;
    if (!function)
        return FALSE;
    gboolean added = FALSE;
    GSC_SYNTAX_FOR_TREE (node, function) {
        const GscSyntaxNode *place = node == spared ? NULL : gsc_sums_get_updated(node);
        if (!place || gsc_code_find_root(place) != variable)
            continue;
        if (!gsc_sums_is_addition(self, node))
            return FALSE;
        added = TRUE;
    }
    return added;
}

const char *gsc_sums_get_zero(const GscSyntaxNode *place)
{
    return place->type.scalar == GSC_TYPE_FLOAT ? "0.0f" : "0";
}
