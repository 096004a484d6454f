#include "analysis/fixes/gsc-propose-barriers.h"

#include "analysis/fixes/gsc-code-facts.h"

#include <glib/gi18n.h>

#define LOCAL_FENCE "CLK_LOCAL_MEM_FENCE"
#define GLOBAL_FENCE "CLK_GLOBAL_MEM_FENCE"

static gboolean races_in_local(const GscProposer *self)
{
    return self->buffer && (self->buffer->type.space == GSC_SPACE_LOCAL ||
                            self->buffer->pointee.space == GSC_SPACE_LOCAL);
}

static const char *get_barrier(const GscProposer *self)
{
    return races_in_local(self) ? "barrier(" LOCAL_FENCE ");" : "barrier(" GLOBAL_FENCE ");";
}

/* Where one group is all there is, a barrier mends what would be a race between groups too. */
static void add(GscProposer *self, GscEdits *edits, GscDoubts doubts, const char *format,
                guint line) G_GNUC_PRINTF(4, 0);
static void add(GscProposer *self, GscEdits *edits, GscDoubts doubts, const char *format,
                guint line)
{
    g_autofree char *title = g_strdup_printf(format, line);
    gboolean alone =
        self->launch->local[0] == 0 ||
        memcmp(self->launch->local, self->launch->global, sizeof self->launch->local) == 0;
    if (alone && !races_in_local(self))
        /* Translators: %s is a fix, such as "Add a barrier after line 3". */
        gsc_proposer_add(self, edits, doubts, _("%s (it orders one group only)"), title);
    else
        gsc_proposer_add(self, edits, doubts, "%s", title);
}

static const GscSyntaxNode *find_loop(const GscProposer *self, const GscSyntaxNode *node)
{
    while (node && node->kind != GSC_SYNTAX_LOOP && node->kind != GSC_SYNTAX_DO)
        node = gsc_code_get_outer(self->syntax, node);
    return node && gsc_code_is_written_out(node + 1) ? node : NULL;
}

/* Flags */

static gboolean has_local_memory(const GscSyntaxNode *kernel)
{
    GSC_SYNTAX_FOR_TREE (node, kernel) {
        if (node->type.space == GSC_SPACE_LOCAL || node->pointee.space == GSC_SPACE_LOCAL)
            return TRUE;
    }
    return FALSE;
}

static void propose_flags(GscProposer *self)
{
    const char *fence = races_in_local(self) ? LOCAL_FENCE : GLOBAL_FENCE;
    GSC_SYNTAX_FOR_ALL (call, self->syntax) {
        const GscSyntaxNode *function = gsc_syntax_node_find_around(call, GSC_SYNTAX_FUNCTION);
        const GscSyntaxNode *flags =
            gsc_syntax_node_is_barrier(call) ? gsc_syntax_node_get_child(call, 1) : NULL;
        if (!flags || flags->hidden || !gsc_code_is_written_out(call) ||
            (function != self->kernel && !gsc_code_get_outer(self->syntax, function)))
            continue;
        const char *text = gsc_proposer_get_text(self, flags);
        if (strstr(text, fence))
            continue;
        gboolean both = strstr(text, "FENCE") && has_local_memory(self->kernel);
        g_autoptr(GscEdits) edits = gsc_edits_new();
        gsc_edits_add(edits, flags->start, flags->end, "%s",
                      both ? LOCAL_FENCE " | " GLOBAL_FENCE : fence);
        add(self, edits, 0,
            races_in_local(self) ? _("Let the barrier on line %u order local memory")
                                 : _("Let the barrier on line %u order global memory"),
            call->line);
    }
}

/* Places */

/* The `if` that a barrier in this block would have to interrupt, if it can. */
static const GscSyntaxNode *find_splittable(const GscProposer *self, const GscSyntaxNode *block)
{
    const GscSyntaxNode *choice = gsc_code_find_sole_condition(block);
    return choice && !choice[1].hidden && gsc_code_is_uniform(self->syntax, choice) &&
                   gsc_code_is_pure(choice + 1) && !gsc_code_shares(choice + 1) &&
                   gsc_code_is_steady(choice + 1, choice) &&
                   gsc_syntax_node_get_parent(choice)->kind == GSC_SYNTAX_BLOCK
               ? choice
               : NULL;
}

/* Ends the `if` after `statement`, and opens it again after the barrier. */
static void split(const GscProposer *self, GscEdits *edits, const GscSyntaxNode *choice,
                  const GscSyntaxNode *statement, const char *barrier)
{
    g_autofree char *lines =
        g_strdup_printf("}\n%s\nif (%s) {", barrier, gsc_proposer_get_text(self, choice + 1));
    gsc_proposer_insert_after_as(self, edits, statement, choice, lines);
}

static gboolean insert_after(const GscProposer *self, GscEdits *edits,
                             const GscSyntaxNode *statement, const GscSyntaxNode *next)
{
    const GscSyntaxNode *choice = find_splittable(self, gsc_syntax_node_get_parent(statement));
    if (gsc_code_is_uniform(self->syntax, next))
        gsc_proposer_insert_after(self, edits, statement, get_barrier(self));
    else if (choice)
        split(self, edits, choice, statement, get_barrier(self));
    else
        return FALSE;
    return TRUE;
}

/* The last statement of a loop's body, if a barrier can follow it and none ends the body yet. */
static const GscSyntaxNode *find_loop_end(const GscProposer *self, const GscSyntaxNode *loop)
{
    const GscSyntaxNode *body = loop ? gsc_syntax_node_get_body(loop) : NULL;
    const GscSyntaxNode *last =
        body && body->kind == GSC_SYNTAX_BLOCK ? gsc_syntax_node_get_child(body, -1) : body;
    return last && !last->hidden && !gsc_syntax_node_is_barrier(last) &&
                   gsc_code_is_uniform(self->syntax, last)
               ? last
               : NULL;
}

/* The statements of one block that lead to the two accesses, in their order there. */
static const GscSyntaxNode *find_meeting(const GscProposer *self, const GscSyntaxNode *branches[2])
{
    for (const GscSyntaxNode *a = self->statements[0], *x;
         (x = gsc_code_get_outer(self->syntax, a)); a = x) {
        for (const GscSyntaxNode *b = self->statements[1], *y;
             (y = gsc_code_get_outer(self->syntax, b)); b = y) {
            if (x == y) {
                branches[0] = MIN(a, b);
                branches[1] = MAX(a, b);
                return x;
            }
        }
    }
    return NULL;
}

/* It goes as late as it can, so as to serve other accesses too, but above private work. */
static void propose_between(GscProposer *self, const GscSyntaxNode *const branches[2],
                            const GscSyntaxNode *loop_end)
{
    const GscSyntaxNode *next = branches[1], *before = gsc_code_get_previous(next);
    for (; before != branches[0] && !gsc_code_shares(before);
         before = gsc_code_get_previous(before))
        next = before;
    g_autoptr(GscEdits) edits = gsc_edits_new();
    if (before->hidden || !insert_after(self, edits, before, next))
        return;
    gboolean doubtful =
        !gsc_code_stores(branches[0]) && !find_loop(self, gsc_syntax_node_get_parent(before));
    if (loop_end) {
        gsc_proposer_open_block(self, edits, loop_end);
        gsc_proposer_insert_after(self, edits, loop_end, get_barrier(self));
        gsc_proposer_close_block(self, edits, loop_end);
    }
    add(self, edits, doubtful ? GSC_DOUBT_RECURRENCE : 0,
        loop_end ? _("Add barriers after line %u and at the end of the loop")
                 : _("Add a barrier after line %u"),
        gsc_proposer_find_last_line(self, before));
}

static void propose_loop_ends(GscProposer *self, const GscSyntaxNode *meeting)
{
    for (const GscSyntaxNode *loop = find_loop(self, meeting); loop;
         loop = find_loop(self, gsc_code_get_outer(self->syntax, loop))) {
        const GscSyntaxNode *last = find_loop_end(self, loop);
        if (!last)
            continue;
        g_autoptr(GscEdits) edits = gsc_edits_new();
        gsc_proposer_open_block(self, edits, last);
        gsc_proposer_insert_after(self, edits, last, get_barrier(self));
        gsc_proposer_close_block(self, edits, last);
        add(self, edits, 0, _("Add a barrier at the end of the loop, after line %u"),
            gsc_proposer_find_last_line(self, last));
    }
}

/* A function that is called twice may start again while some items are still in the first call. */
static void propose_entry(GscProposer *self, const GscSyntaxNode *first)
{
    if (gsc_syntax_node_find_around(first, GSC_SYNTAX_FUNCTION) == self->kernel || first->hidden ||
        !gsc_code_is_uniform(self->syntax, first))
        return;
    g_autoptr(GscEdits) edits = gsc_edits_new();
    gsc_proposer_insert_before(self, edits, first, get_barrier(self));
    add(self, edits, 0, _("Add a barrier before line %u"), first->line);
}

/* Reading first */

/* As the user calls it, where the value is of the array's own type. */
static const char *name_type(const GscProposer *self, const GscSyntaxNode *place,
                             const GscSyntaxNode *value)
{
    const GscSyntaxNode *root = gsc_code_find_root(place);
    if (!root || root->pointee.name != value->type.name || root->name_start < root->start)
        return value->type.name;
    g_autofree char *front =
        g_strndup(self->syntax->text + root->start, root->name_start - root->start);
    g_autoptr(GRegex) word = g_regex_new(
        "^(?:(?:(?:__)?(?:local|global)|volatile)\\s+)*(\\w+)\\s*\\*?\\s*(?:restrict\\s+)?$",
        G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(word, front, 0);
    return parts[0] && parts[1] ? g_intern_string(parts[1]) : value->type.name;
}

static void propose_reading_first(GscProposer *self, gboolean ends_loop)
{
    const GscSyntaxNode *statement = self->statements[0];
    const GscSyntaxNode *value =
        statement->kind == GSC_SYNTAX_ASSIGNMENT ? gsc_syntax_node_get_child(statement, 1) : NULL;
    if (!value || value->hidden || !value->type.name || !gsc_code_shares(value))
        return;
    const GscSyntaxNode *choice = gsc_code_is_uniform(self->syntax, statement)
                                      ? NULL
                                      : gsc_code_find_sole_condition(statement);
    const GscSyntaxNode *whole = choice ? choice : statement, *loop = find_loop(self, whole);
    const GscSyntaxNode *last = ends_loop ? find_loop_end(self, loop) : NULL;
    if (!gsc_code_is_uniform(self->syntax, whole) || (choice && !gsc_code_is_pure(choice + 1)) ||
        (ends_loop && !last))
        return;

    const char *name =
        gsc_proposer_invent_name(self, g_str_equal(statement->name, "=") ? "value" : "other");
    g_autoptr(GString) lines = g_string_new(NULL);
    g_string_printf(lines, "%s %s = ", name_type(self, statement + 1, value), name);
    if (choice)
        g_string_append_printf(lines, choice[1].kind == GSC_SYNTAX_CHOICE ? "(%s) ? " : "%s ? ",
                               gsc_proposer_get_text(self, choice + 1));
    g_string_append_printf(lines, "%s%s;\n%s", gsc_proposer_get_text(self, value),
                           choice ? " : 0" : "", get_barrier(self));
    g_autoptr(GscEdits) edits = gsc_edits_new();
    gsc_proposer_open_block(self, edits, whole);
    gsc_proposer_insert_before(self, edits, whole, lines->str);
    gsc_edits_add(edits, value->start, value->end, "%s", name);
    if (last)
        gsc_proposer_insert_after(self, edits, last, get_barrier(self));
    gsc_proposer_close_block(self, edits, whole);
    add(self, edits, loop ? 0 : GSC_DOUBT_RECURRENCE,
        _("On line %u, read into a private variable, and store after a barrier"), statement->line);
}

void gsc_propose_barriers(GscProposer *self)
{
    const GscSyntaxNode *branches[2] = {NULL}, *meeting = find_meeting(self, branches);
    if (!meeting)
        return;
    gboolean apart = meeting->kind == GSC_SYNTAX_BLOCK && branches[0] != branches[1];
    const GscSyntaxNode *loop_end = find_loop_end(self, find_loop(self, meeting));
    propose_flags(self);
    if (apart)
        propose_between(self, branches, NULL);
    propose_loop_ends(self, meeting);
    if (apart && loop_end)
        propose_between(self, branches, loop_end);
    if (apart)
        propose_entry(self, branches[0]);
    if (self->statements[0] == self->statements[1]) {
        propose_reading_first(self, FALSE);
        propose_reading_first(self, TRUE);
    }
}

/* Moving */

static void propose_moving(GscProposer *self, const GscSyntaxNode *barrier)
{
    const GscSyntaxNode *block = gsc_syntax_node_get_parent(barrier);
    const GscSyntaxNode *choice =
        gsc_code_find_sole_condition(block->kind == GSC_SYNTAX_BLOCK ? block : barrier);
    if (!gsc_syntax_node_is_barrier(barrier) || !choice ||
        !gsc_code_is_uniform(self->syntax, choice))
        return;
    const GscSyntaxNode *before = gsc_code_get_previous(barrier);
    gboolean is_last = barrier + barrier->size == block + block->size;
    g_autofree char *text = g_strconcat(gsc_proposer_get_text(self, barrier), ";", NULL);
    g_autoptr(GscEdits) edits = gsc_edits_new();
    if (is_last && !before && gsc_code_is_pure(choice + 1)) {
        gsc_edits_add(edits, choice->start, gsc_proposer_find_end(self, choice), "%s", text);
    } else if (is_last && before) {
        gsc_proposer_open_block(self, edits, choice);
        gsc_proposer_remove(self, edits, barrier);
        gsc_proposer_insert_after(self, edits, choice, text);
        gsc_proposer_close_block(self, edits, choice);
    } else if (find_splittable(self, block)) {
        if (before)
            split(self, edits, choice, before, text);
        else
            gsc_proposer_insert_before(self, edits, choice, text);
        gsc_proposer_remove(self, edits, barrier);
    } else {
        return;
    }
    gsc_proposer_add(self, edits, 0, _("Move the barrier on line %u out of its “if”"),
                     barrier->line);
}

void gsc_propose_moving_barrier(GscProposer *self)
{
    propose_moving(self, self->statements[0]);
    if (self->statements[1] != self->statements[0])
        propose_moving(self, self->statements[1]);
}
