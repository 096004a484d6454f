#include "analysis/fixes/gsc-propose-values.h"

#include "analysis/fixes/gsc-code-facts.h"
#include "analysis/fixes/gsc-sums.h"

#include <glib/gi18n.h>

#define MAX_GUARDS 8

/* A size that the kernel is given, or the product of two. */
typedef struct {
    const char *text; /* interned */
    double value;
    int score; /* how well the kernel's indices bear it out */
} Bound;

/* A variable that holds a global id. */
typedef struct {
    const GscSyntaxNode *variable; /* or NULL */
    GArray *bounds;                /* Bound: those that some items are past */
} Axis;

static gboolean names(const GscSyntaxNode *node, const GscSyntaxNode *variable)
{
    node = gsc_syntax_node_skip_parentheses(node);
    return node->kind == GSC_SYNTAX_NAME && gsc_syntax_node_get_target(node) == variable;
}

static gboolean has_operand(const GscSyntaxNode *node, const char *sign,
                            const GscSyntaxNode *variable)
{
    return gsc_syntax_node_is(node, GSC_SYNTAX_BINARY, sign) &&
           (names(node + 1, variable) || names(gsc_syntax_node_get_child(node, -1), variable));
}

/* Guards */

static double get_size(const GscProposer *self, const GscSyntaxNode *parameter, guint index)
{
    const GscArg *arg =
        index < self->launch->args->len ? &g_array_index(self->launch->args, GscArg, index) : NULL;
    return parameter->kind == GSC_SYNTAX_PARAMETER && parameter->type.form == GSC_FORM_SCALAR &&
                   !gsc_type_is_float(parameter->type.scalar) && arg && arg->value
               ? gsc_type_load(parameter->type.scalar, arg->value->data, 0)
               : 0;
}

/* In `y * width + x`, width is the bound of x and not of y. */
static int score(const GscProposer *self, const GscSyntaxNode *id, const GscSyntaxNode *size)
{
    int total = 0;
    GSC_SYNTAX_FOR_TREE (node, self->kernel) {
        if (has_operand(node, "*", size))
            total += has_operand(node, "*", id)
                         ? -1
                         : has_operand(gsc_syntax_node_get_parent(node), "+", id);
    }
    return total;
}

/* Of sizes that are equal in this launch, no run can tell the right one. A tie leaves none. */
static void add_bound(GArray *bounds, Bound bound, double range)
{
    if (bound.value < 1 || bound.value >= range)
        return;
    for (guint i = 0; i < bounds->len; i++) {
        Bound *other = &g_array_index(bounds, Bound, i);
        if (other->value != bound.value)
            continue;
        if (bound.score == other->score)
            other->text = NULL;
        else if (bound.score > other->score)
            *other = bound;
        return;
    }
    g_array_append_val(bounds, bound);
}

static int compare_bounds(gconstpointer a, gconstpointer b)
{
    const Bound *x = a, *y = b;
    return (x->value < y->value) - (x->value > y->value);
}

static Axis find_axis(const GscProposer *self, guint dimension)
{
    Axis axis = {NULL, g_array_new(FALSE, FALSE, sizeof(Bound))};
    const GscSyntaxNode *body = gsc_syntax_node_get_body(self->kernel);
    g_autofree char *id =
        g_strdup_printf("^(\\(\\w+\\))?\\s*get_global_id\\s*\\(\\s*%u\\s*\\)$", dimension);
    GSC_SYNTAX_FOR_TREE (node, body) {
        if (!axis.variable && node->kind == GSC_SYNTAX_VARIABLE && node->size > 1 &&
            gsc_syntax_node_get_parent(gsc_syntax_node_get_parent(node)) == body &&
            g_regex_match_simple(id, gsc_proposer_get_text(self, node + 1), G_REGEX_RAW, 0))
            axis.variable = node;
    }
    double range = (double)(self->launch->offset[dimension] + self->launch->global[dimension]);
    guint i = 0;
    for (const GscSyntaxNode *a = self->kernel + 1; axis.variable && a < body; a += a->size, i++) {
        add_bound(axis.bounds,
                  (Bound){a->name, get_size(self, a, i), score(self, axis.variable, a)}, range);
        guint j = i;
        for (const GscSyntaxNode *b = a; self->launch->dims == 1 && b < body; b += b->size, j++) {
            g_autofree char *product = g_strdup_printf("%s * %s", a->name, b->name);
            add_bound(axis.bounds,
                      (Bound){g_intern_string(product), get_size(self, a, i) * get_size(self, b, j),
                              G_MININT + (a != b)},
                      range);
        }
    }
    g_array_sort(axis.bounds, compare_bounds);
    return axis;
}

/* Tries each choice of a bound for the axes from `first` on; `test` has those before. */
static void propose_returns(GscProposer *self, const Axis *axes, guint first, const char *test,
                            const GscSyntaxNode *after)
{
    gboolean is_last = first >= MIN(self->launch->dims, 3);
    if (is_last && test && self->proposals->len < MAX_GUARDS) {
        g_autoptr(GscEdits) edits = gsc_edits_new();
        g_autofree char *lines = g_strdup_printf("if (%s)\n%sreturn;", test, self->step);
        gsc_proposer_insert_after(self, edits, after, lines);
        gsc_proposer_add(self, edits, GSC_DOUBT_COVERAGE, _("Return early where %s"), test);
    }
    if (is_last)
        return;
    const Axis *axis = &axes[first];
    for (guint i = 0; axis->variable && i < axis->bounds->len; i++) {
        const char *bound = g_array_index(axis->bounds, Bound, i).text;
        g_autofree char *longer = g_strconcat(test ? test : "", test ? " || " : "",
                                              axis->variable->name, " >= ", bound, NULL);
        if (bound)
            propose_returns(self, axes, first + 1, longer,
                            MAX(after, gsc_syntax_node_get_parent(axis->variable)));
    }
    propose_returns(self, axes, first + 1, test, after);
}

/* `part[me] = in[i];` before a tree of sums, where no item may leave. */
static void propose_padding(GscProposer *self, const Axis *axis)
{
    const GscSyntaxNode *statement = self->statements[0],
                        *value = gsc_syntax_node_get_child(statement, 1);
    if (!gsc_syntax_node_is(statement, GSC_SYNTAX_ASSIGNMENT, "=") || value->hidden)
        return;
    GscDoubts doubts =
        GSC_DOUBT_COVERAGE |
        (gsc_sums_is_sum(self, gsc_code_find_root(statement + 1), statement) ? 0
                                                                             : GSC_DOUBT_INTENT);
    for (guint i = 0; axis->variable && i < axis->bounds->len; i++) {
        const char *bound = g_array_index(axis->bounds, Bound, i).text;
        if (!bound)
            continue;
        g_autoptr(GscEdits) edits = gsc_edits_new();
        gsc_edits_add(edits, value->start, value->start, "%s < %s ? ", axis->variable->name, bound);
        gsc_edits_add(edits, value->end, value->end, " : %s", gsc_sums_get_zero(value));
        gsc_proposer_add(self, edits, doubts, _("On line %u, take 0 where %s >= %s"),
                         statement->line, axis->variable->name, bound);
    }
}

/* `i <= n` around the access, or `i > n` before a return. */
static void propose_strict_tests(GscProposer *self)
{
    GSC_SYNTAX_FOR_TREE (node,
                         gsc_syntax_node_find_around(self->statements[0], GSC_SYNTAX_FUNCTION)) {
        gboolean admits = gsc_syntax_node_is(node, GSC_SYNTAX_BINARY, "<=");
        if ((!admits && !gsc_syntax_node_is(node, GSC_SYNTAX_BINARY, ">")) ||
            !gsc_code_is_written_out(node + 1))
            continue;
        const GscSyntaxNode *statement = node;
        while (!gsc_code_is_statement(statement))
            statement = gsc_syntax_node_get_parent(statement);
        const GscSyntaxNode *last = statement + statement->size - 1,
                            *right = gsc_syntax_node_get_child(node, 1);
        if (admits ? !gsc_syntax_node_contains(statement, self->statements[0])
                   : last->kind != GSC_SYNTAX_RETURN)
            continue;
        const char *text = self->syntax->text;
        guint at = (guint)(strstr(text + node[1].end, node->name) - text);
        g_autoptr(GscEdits) edits = gsc_edits_new();
        gsc_edits_add(edits, at, at + (guint)strlen(node->name), admits ? "<" : ">=");
        gsc_proposer_add(self, edits, GSC_DOUBT_COVERAGE, _("On line %u, test %s %s %s"),
                         node->line, gsc_proposer_get_text(self, node + 1),
                         admits ? "<" : ">=", gsc_proposer_get_text(self, right));
    }
}

/* `i < n` around an access to vector number i, where n counts scalars. */
static void propose_counting_vectors(GscProposer *self)
{
    const GscSyntaxNode *choice = gsc_syntax_node_find_around(self->statements[0], GSC_SYNTAX_IF);
    guint lanes = 1;
    GSC_SYNTAX_FOR_TREE (node, self->statements[0]) {
        if (gsc_code_shares(node) && node->type.form == GSC_FORM_VECTOR)
            lanes = node->type.lanes;
    }
    const GscSyntaxNode *count = choice && gsc_syntax_node_is(choice + 1, GSC_SYNTAX_BINARY, "<")
                                     ? gsc_syntax_node_get_child(choice + 1, 1)
                                     : NULL;
    if (lanes == 1 || !count || count->kind != GSC_SYNTAX_NAME || count->hidden)
        return;
    g_autoptr(GscEdits) edits = gsc_edits_new();
    gsc_edits_add(edits, count->end, count->end, " / %u", lanes);
    gsc_proposer_add(self, edits, GSC_DOUBT_COVERAGE, _("On line %u, count whole vectors: %s / %u"),
                     count->line, count->name, lanes);
}

void gsc_propose_guards(GscProposer *self)
{
    Axis axes[3];
    for (guint d = 0; d < G_N_ELEMENTS(axes); d++)
        axes[d] = find_axis(self, d);
    propose_strict_tests(self);
    propose_counting_vectors(self);
    if (!gsc_code_has_barrier(self->kernel))
        propose_returns(self, axes, 0, NULL, self->kernel);
    else if (self->launch->dims == 1)
        propose_padding(self, &axes[0]);
    for (guint d = 0; d < G_N_ELEMENTS(axes); d++)
        g_array_unref(axes[d].bounds);
}

/* Starting values */

static void propose_initializer(GscProposer *self, const GscSyntaxNode *variable)
{
    g_autoptr(GscEdits) edits = gsc_edits_new();
    gsc_edits_add(edits, variable->end, variable->end, " = %s",
                  variable->type.form == GSC_FORM_ARRAY ? "{0}" : gsc_sums_get_zero(variable));
    gsc_proposer_add(self, edits, 0, _("Start “%s” at 0"), variable->name);
}

/* An item's own slot, before the loop that adds to it. */
static void propose_own_slot(GscProposer *self, const GscSyntaxNode *update)
{
    const GscSyntaxNode *place = gsc_syntax_node_get_changed(update), *outermost = update;
    const GscSyntaxNode *body =
        gsc_syntax_node_get_body(gsc_syntax_node_find_around(update, GSC_SYNTAX_FUNCTION));
    while (gsc_syntax_node_get_parent(outermost) != body)
        outermost = gsc_syntax_node_get_parent(outermost);
    if (!place || place->hidden || place->kind == GSC_SYNTAX_NAME || !gsc_code_is_pure(place) ||
        !gsc_code_is_steady(place, outermost))
        return;
    g_autoptr(GscEdits) edits = gsc_edits_new();
    g_autofree char *line =
        g_strdup_printf("%s = %s;", gsc_proposer_get_text(self, place), gsc_sums_get_zero(place));
    gsc_proposer_insert_before(self, edits, outermost, line);
    gsc_proposer_add(self, edits, GSC_DOUBT_RESULT, _("Start %s at 0"),
                     gsc_proposer_get_text(self, place));
}

/* A local variable or array that the whole group adds to. */
static void propose_clearing(GscProposer *self, const GscSyntaxNode *variable)
{
    const GscSyntaxNode *after = gsc_syntax_node_get_parent(variable);
    gboolean is_array = variable->type.form == GSC_FORM_ARRAY;
    if (variable->kind != GSC_SYNTAX_VARIABLE || variable->type.space != GSC_SPACE_LOCAL ||
        self->launch->dims > 1 ||
        (is_array && (variable->size < 2 || variable->pointee.form == GSC_FORM_ARRAY)))
        return;
    const GscSyntaxNode *block = gsc_syntax_node_get_parent(after);
    for (const GscSyntaxNode *next = after + after->size;
         next < block + block->size && next->kind == GSC_SYNTAX_DECLARATION &&
         !gsc_code_shares(next);
         next += next->size)
        after = next;
    const char *k = gsc_proposer_invent_name(self, "slot"), *zero = gsc_sums_get_zero(variable);
    g_autofree char *lines =
        is_array
            ? g_strdup_printf("for (uint %s = get_local_id(0); %s < %s; %s += "
                              "get_local_size(0))\n%s%s[%s] = %s;\nbarrier(CLK_LOCAL_MEM_FENCE);",
                              k, k, gsc_proposer_get_text(self, variable + 1), k, self->step,
                              variable->name, k, zero)
            : g_strdup_printf(
                  "if (get_local_id(0) == 0)\n%s%s = %s;\nbarrier(CLK_LOCAL_MEM_FENCE);",
                  self->step, variable->name, zero);
    g_autoptr(GscEdits) edits = gsc_edits_new();
    gsc_proposer_insert_after(self, edits, after, lines);
    if (gsc_code_is_uniform(self->syntax, after))
        gsc_proposer_add(self, edits, GSC_DOUBT_RESULT, _("Start “%s” at 0"), variable->name);
}

/* `if (i < n) part[me] = in[i];` before a tree of sums. */
static void propose_else(GscProposer *self)
{
    GSC_SYNTAX_FOR_TREE (node, self->kernel) {
        if (!gsc_syntax_node_is(node, GSC_SYNTAX_ASSIGNMENT, "=") || !gsc_code_is_statement(node) ||
            !gsc_code_is_written_out(node + 1) || gsc_code_find_root(node + 1) != self->buffer ||
            gsc_sums_is_addition(self, node))
            continue;
        const GscSyntaxNode *choice = gsc_code_find_sole_condition(node);
        if (!choice)
            continue;
        g_autoptr(GscEdits) edits = gsc_edits_new();
        g_autofree char *lines =
            g_strdup_printf("else\n%s%s = %s;", self->step, gsc_proposer_get_text(self, node + 1),
                            gsc_sums_get_zero(node + 1));
        gsc_proposer_insert_after(self, edits, choice, lines);
        gsc_proposer_add(self, edits,
                         GSC_DOUBT_RESULT |
                             (gsc_sums_is_sum(self, self->buffer, node) ? 0 : GSC_DOUBT_INTENT),
                         _("Let the items that skip line %u store 0"), node->line);
    }
}

void gsc_propose_starting_values(GscProposer *self)
{
    GSC_SYNTAX_FOR_TREE (node, self->statements[0]) {
        const GscSyntaxNode *variable =
            node->kind == GSC_SYNTAX_NAME ? gsc_syntax_node_get_target(node) : NULL;
        if (variable && variable->kind == GSC_SYNTAX_VARIABLE &&
            variable->type.space == GSC_SPACE_PRIVATE && variable->type.form != GSC_FORM_POINTER &&
            !strchr(gsc_proposer_get_text(self, variable), '=') &&
            gsc_sums_is_sum(self, variable, NULL))
            propose_initializer(self, variable);
    }
    const GscSyntaxNode *buffer = self->buffer, *place = gsc_sums_get_updated(self->statements[0]);
    if (!buffer ||
        (buffer->type.space != GSC_SPACE_LOCAL && buffer->pointee.space != GSC_SPACE_LOCAL))
        return;
    if (place && gsc_sums_is_addition(self, self->statements[0]) &&
        gsc_sums_is_sum(self, gsc_code_find_root(place), NULL))
        propose_own_slot(self, self->statements[0]);
    if (gsc_sums_is_sum(self, buffer, NULL))
        propose_clearing(self, buffer);
    propose_else(self);
}

/* Scratch space */

void gsc_propose_private(GscProposer *self)
{
    const GscSyntaxNode *variable = self->buffer;
    if (!variable || variable->kind != GSC_SYNTAX_VARIABLE ||
        variable->type.space != GSC_SPACE_LOCAL || variable->type.form == GSC_FORM_ARRAY)
        return;
    const GscSyntaxNode *declaration = gsc_syntax_node_get_parent(variable);
    const char *text = gsc_proposer_get_text(self, declaration), *word = text + strspn(text, "_");
    if (gsc_syntax_node_count_children(declaration) > 1 || !g_str_has_prefix(word, "local "))
        return;
    g_autoptr(GscEdits) edits = gsc_edits_new();
    gsc_edits_add(edits, declaration->start,
                  declaration->start + (guint)(word + strlen("local ") - text), "%s", "");
    gsc_proposer_add(self, edits, GSC_DOUBT_RESULT, _("Give each work-item its own “%s”"),
                     variable->name);
}
