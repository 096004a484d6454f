/* The idle items stay, and the condition goes round their own work: all before the first barrier,
 * and after it what concerns the item's own element. They take part in the rest. */
#include "analysis/fixes/gsc-propose-staying.h"

#include "analysis/fixes/gsc-code-facts.h"
#include "analysis/fixes/gsc-sums.h"

#include <glib/gi18n.h>

typedef struct {
    GscProposer *proposer;
    GscEdits *edits;
    const GscSyntaxNode *test;
    const char *busy;   /* the condition under which an item has work */
    const char *indent; /* of the statements, after the edit */
} Guard;

/* Whether it is worked out from the global id, or from a private variable of the test. */
static gboolean is_own(const Guard *self, const GscSyntaxNode *root)
{
    GSC_SYNTAX_FOR_TREE (node, root) {
        const GscSyntaxNode *variable =
            node->kind == GSC_SYNTAX_NAME ? gsc_syntax_node_get_target(node) : NULL;
        if (gsc_syntax_node_is(node, GSC_SYNTAX_CALL, "get_global_id"))
            return TRUE;
        if (!variable || variable->kind != GSC_SYNTAX_VARIABLE ||
            gsc_syntax_node_contains(root, variable))
            continue;
        GSC_SYNTAX_FOR_TREE (name, self->test) {
            if (gsc_syntax_node_get_target(name) == variable)
                return TRUE;
        }
        if (variable < root && is_own(self, variable))
            return TRUE;
    }
    return FALSE;
}

static gboolean uses_global(const GscSyntaxNode *root)
{
    GSC_SYNTAX_FOR_TREE (node, root) {
        if (node->pointee.space == GSC_SPACE_GLOBAL)
            return TRUE;
    }
    return FALSE;
}

static void guard_value(const Guard *self, const GscSyntaxNode *value)
{
    gsc_edits_add(self->edits, value->start, value->start, "%s ? ", self->busy);
    gsc_edits_add(self->edits, value->end, value->end, " : %s", gsc_sums_get_zero(value));
}

static void guard_statement(const Guard *self, const GscSyntaxNode *statement)
{
    const GscProposer *proposer = self->proposer;
    if (statement->kind == GSC_SYNTAX_DECLARATION) {
        GSC_SYNTAX_FOR_CHILDREN (variable, statement) {
            const GscSyntaxNode *value = gsc_syntax_node_get_child(variable, -1);
            if (value && value->type.form != GSC_FORM_POINTER && gsc_code_shares(value))
                guard_value(self, value);
        }
    } else if (gsc_syntax_node_is(statement, GSC_SYNTAX_ASSIGNMENT, "=") &&
               gsc_syntax_node_get_space(statement + 1) == GSC_SPACE_LOCAL &&
               gsc_sums_is_sum(proposer, gsc_code_find_root(statement + 1), statement)) {
        guard_value(self, gsc_syntax_node_get_child(statement, 1));
    } else if (gsc_proposer_find_last_line(proposer, statement) > statement->line) {
        gsc_edits_add(self->edits, statement->start, statement->start, "if (%s) ", self->busy);
    } else {
        gsc_edits_add(self->edits, statement->start, statement->start, "if (%s)%s%s%s", self->busy,
                      proposer->newline, self->indent, proposer->step);
    }
}

/* From `first` to the end of its block. FALSE where an item's own work and barriers are mixed, as
 * in a loop over tiles: the idle items must then load their share, which no guard makes them do. */
static gboolean guard_work(const Guard *self, const GscSyntaxNode *first)
{
    const GscSyntaxNode *block = gsc_syntax_node_get_parent(first);
    gboolean met = FALSE;
    for (const GscSyntaxNode *next = first; next < block + block->size; next += next->size) {
        gboolean meets = gsc_code_has_barrier(next), own = uses_global(next) && is_own(self, next);
        if ((meets && own) || !gsc_code_is_steady(self->test, next))
            return FALSE;
        met |= meets;
        if (!met || own)
            guard_statement(self, next);
    }
    return met;
}

static char *negate(const GscProposer *self, const GscSyntaxNode *test)
{
    static const char *const opposites[][2] = {{">=", "<"}, {">", "<="}, {"==", "!="}};
    if (gsc_syntax_node_is(test, GSC_SYNTAX_BINARY, "||") && !test[1].hidden) {
        g_autofree char *left = negate(self, test + 1);
        g_autofree char *right = negate(self, gsc_syntax_node_get_child(test, 1));
        return g_strjoin(" && ", left, right, NULL);
    }
    for (guint i = 0; i < 2 * G_N_ELEMENTS(opposites); i++) {
        if (gsc_syntax_node_is(test, GSC_SYNTAX_BINARY, opposites[i / 2][i % 2]) &&
            !test[1].hidden && !gsc_type_is_float(test[1].type.scalar))
            return g_strjoin(" ", gsc_proposer_get_text(self, test + 1),
                             opposites[i / 2][1 - i % 2],
                             gsc_proposer_get_text(self, gsc_syntax_node_get_child(test, 1)), NULL);
    }
    return g_strdup_printf("!(%s)", gsc_proposer_get_text(self, test));
}

/* Takes the `if` and its braces away, and a level of indentation from the lines between. */
static void unwrap(const GscProposer *self, GscEdits *edits, const GscSyntaxNode *choice,
                   const GscSyntaxNode *block)
{
    const char *text = self->syntax->text;
    guint start = block->start + 1, end = block->end - 1;
    while (g_ascii_isspace(text[start]))
        start++;
    while (g_ascii_isspace(text[end - 1]))
        end--;
    gsc_edits_add(edits, choice->start, start, "%s", "");
    for (guint at = start; at < end; at++) {
        if (text[at - 1] == '\n' && g_str_has_prefix(text + at, self->step))
            gsc_edits_add(edits, at, at + (guint)strlen(self->step), "%s", "");
    }
    gsc_edits_add(edits, end, block->end, "%s", "");
}

static void propose(GscProposer *self, const GscSyntaxNode *choice)
{
    const GscSyntaxNode *test = choice + 1, *body = gsc_syntax_node_get_child(choice, 1);
    const GscSyntaxNode *barrier = self->statements[0];
    gboolean returns =
        body[body->size - 1].kind == GSC_SYNTAX_RETURN && body->size <= 2 && choice < barrier;
    gboolean wraps = body->kind == GSC_SYNTAX_BLOCK && gsc_syntax_node_contains(body, barrier);
    if ((!returns && !wraps) || gsc_syntax_node_count_children(choice) != 2 || test->hidden ||
        test->kind == GSC_SYNTAX_CHOICE || !gsc_code_is_pure(test) || gsc_code_shares(test))
        return;
    g_autoptr(GscEdits) edits = gsc_edits_new();
    g_autofree char *busy =
        returns ? negate(self, test) : g_strdup(gsc_proposer_get_text(self, test));
    if (returns)
        gsc_proposer_remove(self, edits, choice);
    else
        unwrap(self, edits, choice, body);
    Guard guard = {self, edits, test, busy, gsc_proposer_get_indent(self, choice)};
    if (guard_work(&guard, returns ? choice + choice->size : body + 1))
        gsc_proposer_add(self, edits, GSC_DOUBT_RESULT,
                         _("Move the test on line %u round the work, so that all items reach the "
                           "barriers"),
                         choice->line);
}

void gsc_propose_staying(GscProposer *self)
{
    const GscSyntaxNode *function =
        gsc_syntax_node_find_around(self->statements[0], GSC_SYNTAX_FUNCTION);
    GSC_SYNTAX_FOR_CHILDREN (statement, gsc_syntax_node_get_body(function)) {
        if (statement->kind == GSC_SYNTAX_IF && gsc_code_is_written_out(statement))
            propose(self, statement);
    }
}
