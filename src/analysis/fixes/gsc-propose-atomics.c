#include "analysis/fixes/gsc-propose-atomics.h"

#include "analysis/fixes/gsc-code-facts.h"

#include <glib/gi18n.h>

typedef struct {
    const char *sign, *name;
    gboolean commutes;
    gboolean accumulates; /* doing it twice is not the same as doing it once */
    gboolean built_in;
} Operation;

/* `whole` does `cell` = `cell` operation `operand`. */
typedef struct {
    const GscSyntaxNode *whole, *cell;
    const GscSyntaxNode *operand; /* NULL for ++ and -- */
    const GscSyntaxNode *copy;    /* a statement that loads the cell for it, or NULL */
    const Operation *operation;
} Update;

static const Operation *find_operation(const char *sign)
{
    static const Operation operations[] = {
        {"+", "add", TRUE, TRUE, TRUE},    {"-", "sub", FALSE, TRUE, TRUE},
        {"*", "mul", TRUE, TRUE, FALSE},   {"^", "xor", TRUE, TRUE, TRUE},
        {"&", "and", TRUE, FALSE, TRUE},   {"|", "or", TRUE, FALSE, TRUE},
        {"min", "min", TRUE, FALSE, TRUE}, {"max", "max", TRUE, FALSE, TRUE},
    };
    for (guint i = 0; i < G_N_ELEMENTS(operations); i++) {
        if (g_str_equal(operations[i].sign, sign + (*sign == 'f')))
            return &operations[i];
    }
    return NULL;
}

/* `int seen = cell;` right before the statement, with `name` as the only use of `seen`. */
static const GscSyntaxNode *find_copy(const GscProposer *self, const Update *update,
                                      const GscSyntaxNode *name)
{
    const GscSyntaxNode *copy = gsc_code_get_previous(update->whole);
    if (!copy || copy->kind != GSC_SYNTAX_DECLARATION || copy[1].size + 1 != copy->size ||
        copy[1].size < 2 || name->kind != GSC_SYNTAX_NAME ||
        gsc_syntax_node_get_target(name) != copy + 1 ||
        !gsc_proposer_same_text(self, copy + 2, update->cell))
        return NULL;
    GSC_SYNTAX_FOR_TREE (node, gsc_syntax_node_get_parent(copy)) {
        if (node != name && gsc_syntax_node_get_target(node) == copy + 1)
            return NULL;
    }
    return copy;
}

/* `cell = cell + x`, `cell = max(x, cell)` and the like. */
static gboolean match_formula(const GscProposer *self, Update *update, const GscSyntaxNode *value)
{
    int first = value->kind == GSC_SYNTAX_CALL;
    if ((value->kind != GSC_SYNTAX_BINARY && !first) ||
        !(update->operation = find_operation(value->name)))
        return FALSE;
    for (int side = 0; side <= update->operation->commutes; side++) {
        const GscSyntaxNode *old = gsc_syntax_node_get_child(value, first + side);
        update->operand = gsc_syntax_node_get_child(value, first + !side);
        if (old && update->operand &&
            (gsc_proposer_same_text(self, old, update->cell) ||
             (update->copy = find_copy(self, update, old))))
            return TRUE;
    }
    return FALSE;
}

/* `whole` stores `value` where `test` holds, and else leaves the cell as it is. */
static gboolean match_test(const GscProposer *self, Update *update, const GscSyntaxNode *whole,
                           const GscSyntaxNode *test, const GscSyntaxNode *value)
{
    if (test->kind != GSC_SYNTAX_BINARY || !g_regex_match_simple("^[<>]=?$", test->name, 0, 0))
        return FALSE;
    for (int side = 0; side < 2; side++) {
        if (gsc_proposer_same_text(self, gsc_syntax_node_get_child(test, side), value) &&
            gsc_proposer_same_text(self, gsc_syntax_node_get_child(test, !side), update->cell)) {
            *update = (Update){whole, update->cell, value, NULL,
                               find_operation((*test->name == '>') != side ? "max" : "min")};
            return TRUE;
        }
    }
    return FALSE;
}

/* `if (x > cell) cell = x;`, `cell = x > cell ? x : cell;` and their mirror images. */
static gboolean match_comparison(const GscProposer *self, Update *update,
                                 const GscSyntaxNode *value)
{
    const GscSyntaxNode *choice = gsc_code_find_sole_condition(update->whole);
    if (value->kind != GSC_SYNTAX_CHOICE)
        return choice && match_test(self, update, choice,
                                    gsc_syntax_node_skip_parentheses(choice + 1), value);
    for (int arm = 1; arm <= 2; arm++) {
        if (gsc_proposer_same_text(self, gsc_syntax_node_get_child(value, 3 - arm), update->cell) &&
            match_test(self, update, update->whole, gsc_syntax_node_skip_parentheses(value + 1),
                       gsc_syntax_node_get_child(value, arm))) {
            if (arm == 2)
                update->operation =
                    find_operation(g_str_equal(update->operation->name, "max") ? "min" : "max");
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean match(const GscProposer *self, const GscSyntaxNode *statement, Update *update)
{
    *update = (Update){statement, gsc_syntax_node_get_changed(statement),
                       gsc_syntax_node_get_child(statement, 1)};
    const GscSyntaxNode *cell = update->cell, *value = update->operand;
    if (!cell || cell->hidden || cell->type.form != GSC_FORM_SCALAR || cell->type.size < 4 ||
        (cell->type.space != GSC_SPACE_GLOBAL && cell->type.space != GSC_SPACE_LOCAL))
        return FALSE;
    if (g_str_equal(statement->name, "=")) {
        if (!match_comparison(self, update, value) &&
            !match_formula(self, update, gsc_syntax_node_skip_parentheses(value)))
            return FALSE;
    } else {
        update->operation = strlen(statement->name) == 2
                                ? find_operation((char[]){statement->name[0], '\0'})
                                : NULL;
    }
    /* An integer cell would take a fraction at another moment. */
    return update->operation && (!update->operand || gsc_type_is_float(cell->type.scalar) ||
                                 !gsc_type_is_float(update->operand->type.scalar));
}

/* Above the function of `node`, and above the comment on that. */
static guint find_room(const GscProposer *self, const GscSyntaxNode *node)
{
    const GscSyntaxNode *function = gsc_syntax_node_find_around(node, GSC_SYNTAX_FUNCTION);
    g_autoptr(GRegex) comment =
        g_regex_new("^(//.*\\n|/\\*((?!\\*/)[\\s\\S])*\\*/[ \\t]*\\r?\\n)*[ \\t]*\\z",
                    G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    int start = (int)function->start;
    if (g_regex_match_full(comment, self->syntax->text, function->start, 0, 0, &found, NULL))
        g_match_info_fetch_pos(found, 0, &start, NULL);
    return (guint)start;
}

/* The first guess is 0, so that the loop needs no plain load. */
static void write_swap_loop(const GscProposer *self, GString *text, const Update *update,
                            const char *name)
{
    const GscSyntaxType *type = &update->cell->type;
    const char *bits = type->size == 4 ? "uint" : "ulong", *sign = update->operation->sign;
    g_autofree char *space = g_strconcat(strstr(self->syntax->text, "__kernel") ? "__" : "",
                                         type->space == GSC_SPACE_LOCAL ? "local" : "global", NULL);
    g_autofree char *result = sign[1] ? g_strdup_printf("f%s(as_%s(old), x)", sign, type->name)
                                      : g_strdup_printf("as_%s(old) %s x", type->name, sign);
    g_string_append_printf(text,
                           "void %s(volatile %s %s *cell, %s x)\n{\n"
                           "\tvolatile %s %s *bits = (volatile %s %s *)cell;\n"
                           "\t%s old, seen = 0;\n"
                           "\tdo {\n"
                           "\t\told = seen;\n"
                           "\t\tseen = %s(bits, old, as_%s(%s));\n"
                           "\t} while (seen != old);\n}\n\n",
                           name, space, type->name, type->name, space, bits, space, bits, bits,
                           type->size == 4 ? "atomic_cmpxchg" : "atom_cmpxchg", bits, result);
}

/* Returns the function's name. `added` is what earlier updates have put at the top. */
static char *provide_function(const GscProposer *self, const Update *update, GString *added)
{
    const GscSyntaxType *type = &update->cell->type;
    const Operation *operation = update->operation;
    gboolean built_in = operation->built_in && !gsc_type_is_float(type->scalar);
    const char *extension = built_in && !strchr("+-", *operation->sign)
                                ? "cl_khr_int64_extended_atomics"
                                : "cl_khr_int64_base_atomics";
    if (type->size == 8 && !strstr(self->syntax->text, extension) && !strstr(added->str, extension))
        g_string_append_printf(added, "#pragma OPENCL EXTENSION %s : enable\n\n", extension);
    if (built_in)
        return g_strconcat(type->size == 4 ? "atomic_" : "atom_",
                           update->operand           ? operation->name
                           : *operation->sign == '+' ? "inc"
                                                     : "dec",
                           NULL);
    char *name = g_strdup_printf("atomic_%s_%s%s", operation->name,
                                 type->space == GSC_SPACE_LOCAL ? "local_" : "", type->name);
    if (!gsc_syntax_find_function(self->syntax, name) && !strstr(added->str, name))
        write_swap_loop(self, added, update, name);
    return name;
}

static void write_call(const GscProposer *self, GscEdits *edits, const Update *update,
                       const char *function)
{
    gboolean follows = gsc_syntax_node_is(update->cell, GSC_SYNTAX_UNARY, "*");
    if (update->copy)
        gsc_proposer_remove(self, edits, update->copy);
    GString *text = gsc_edits_add(
        edits, update->whole->start, gsc_proposer_find_end(self, update->whole), "%s(%s%s",
        function, follows ? "" : "&", gsc_proposer_get_text(self, update->cell + follows));
    if (update->operand)
        g_string_append_printf(text, ", %s", gsc_proposer_get_text(self, update->operand));
    else if (gsc_type_is_float(update->cell->type.scalar))
        g_string_append(text, ", 1");
    g_string_append(text, ");");
}

static gboolean can_be_atomic(const GscProposer *self, const GscSyntaxNode *statement)
{
    GSC_SYNTAX_FOR_TREE (node, statement) {
        if (node->kind == GSC_SYNTAX_CALL && g_str_has_prefix(node->name, "atom"))
            return TRUE;
    }
    return match(self, statement, &(Update){0});
}

void gsc_propose_atomics(GscProposer *self)
{
    /* Between groups, nothing could order the access that stays plain. */
    if (self->finding->kind == GSC_FINDING_RACE_BETWEEN_GROUPS &&
        !(can_be_atomic(self, self->statements[0]) && can_be_atomic(self, self->statements[1])))
        return;
    g_autoptr(GscEdits) edits = gsc_edits_new();
    g_autofree char *function = NULL;
    GString *added = NULL;
    GscDoubts doubts = GSC_DOUBT_RESULT;
    guint line = 0;
    for (guint i = self->statements[0] == self->statements[1]; i < 2; i++) {
        Update update;
        if (!match(self, self->statements[i], &update))
            continue;
        guint room = find_room(self, update.whole);
        added = added ? added : gsc_edits_add(edits, room, room, "%s", "");
        g_free(function);
        function = provide_function(self, &update, added);
        write_call(self, edits, &update, function);
        doubts |= update.operation->accumulates ? GSC_DOUBT_REPEATS : 0;
        line = self->statements[i]->line;
    }
    if (!added)
        return;
    g_string_replace(added, "\t", self->step, 0);
    g_string_replace(added, "\n", self->newline, 0);
    if (strstr(added->str, "cmpxchg"))
        gsc_proposer_add(self, edits, doubts,
                         _("Make the update on line %u a compare-and-swap loop"), line);
    else
        gsc_proposer_add(self, edits, doubts, _("Use %s() on line %u"), function, line);
}

/* Changes the orders that start from byte `first` to `last`. Returns how many there were. */
static guint strengthen(const GscProposer *self, GscEdits *edits, guint first, guint last)
{
    guint count = 0;
    GSC_SYNTAX_FOR_ALL (node, self->syntax) {
        const GscSyntaxNode *call = gsc_syntax_node_get_parent(node);
        if (!gsc_syntax_node_is(node, GSC_SYNTAX_NAME, "memory_order_relaxed") ||
            node->start < first || node->start > last || call->kind != GSC_SYNTAX_CALL ||
            !gsc_code_is_written_out(node))
            continue;
        gboolean on_failure =
            strstr(call->name, "compare_exchange") && node == gsc_syntax_node_get_child(call, 5);
        gsc_edits_add(edits, node->start, node->end, "memory_order_%s",
                      strstr(call->name, "_load") || on_failure                      ? "acquire"
                      : strstr(call->name, "_store") || strstr(call->name, "_clear") ? "release"
                                                                                     : "acq_rel");
        count++;
    }
    return count;
}

void gsc_propose_memory_orders(GscProposer *self)
{
    GSC_SYNTAX_FOR_ALL (node, self->syntax) {
        if (!gsc_syntax_node_is(node, GSC_SYNTAX_NAME, "memory_order_relaxed"))
            continue;
        g_autoptr(GscEdits) edits = gsc_edits_new();
        if (strengthen(self, edits, node->start, node->start) > 0)
            gsc_proposer_add(self, edits, 0, _("Let the atomic on line %u release and acquire"),
                             node->line);
    }
    g_autoptr(GscEdits) edits = gsc_edits_new();
    if (strengthen(self, edits, 0, G_MAXUINT) > 1)
        gsc_proposer_add(self, edits, 0, _("Let the relaxed atomics release and acquire"));
}
