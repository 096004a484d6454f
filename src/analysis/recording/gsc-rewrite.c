/* An access keeps its own text, but works on a private copy. With p, u, v and r declared at the top
 * of the function, `a[i] += x` becomes
 *
 *     (r = ((*(p = &(a[i]), load(p, u.bits), v = u.value, &v)) += x), u.value = v,
 *      store(p, u.bits), r)
 *
 * So every operator, conversion and choice of lanes means what it did, and the compiler orders and
 * contracts the arithmetic as before. Each function takes the item's state, `gsc`, first. */
#include "analysis/recording/gsc-rewrite.h"

#include "analysis/gsc-edits.h"
#include "base/gsc-error.h"
#include "model/gsc-log.h"

#include <glib/gi18n.h>

#define MAX_LANES 16

typedef struct {
    GscRewrite *rewrite;
    const GscSyntax *syntax;
    GscEdits *edits;
    GArray *delayed;
    gboolean logs, delays_atomics;
    GHashTable *reached; /* the functions that a launch can run */
    GError *error;

    /* Of the function at hand. */
    gboolean runs;
    GString *top;    /* what goes before its first statement */
    GArray *reaches; /* NULL unless it is a launched kernel */
} Rewriter;

/* What one access moves: some of the scalars of a value. */
typedef struct {
    guint id; /* in the names of its variables */
    GscSite site;
    guint count;
    guint32 mask; /* repeats every 32 scalars */
} Move;

static void visit(Rewriter *self, const GscSyntaxNode *node);

const char *gsc_site_get_unit(const GscSite *self)
{
    gsize size = gsc_type_get_size(self->type);
    return size == 1 ? "uchar" : size == 2 ? "ushort" : size == 4 ? "uint" : "ulong";
}

const char *gsc_site_get_space(const GscSite *self)
{
    return self->space == GSC_SPACE_GLOBAL  ? "__global"
           : self->space == GSC_SPACE_LOCAL ? "__local"
                                            : "__constant";
}

char *gsc_site_name_function(const GscSite *self)
{
    if (self->kind == GSC_EVENT_ATOMIC)
        return g_strconcat("gsc_", self->call, "_", gsc_type_get_name(self->type),
                           gsc_site_get_space(self), NULL);
    return g_strconcat(self->kind == GSC_EVENT_LOAD ? "gsc_load_" : "gsc_store_",
                       gsc_site_get_unit(self), gsc_site_get_space(self), NULL);
}

/* `what` completes "Line 3 uses ...". */
static void refuse(Rewriter *self, const GscSyntaxNode *node, const char *what)
{
    if (self->logs && !self->error)
        gsc_fail(&self->error, GSC_ERROR_UNSUPPORTED,
                 _("Line %u uses %s, which cannot be recorded."), node->line, what);
}

static gboolean is_on_delayed_line(const Rewriter *self, const GscSyntaxNode *node)
{
    for (guint i = 0; self->delayed && i < self->delayed->len; i++) {
        if (g_array_index(self->delayed, guint, i) == node->line)
            return TRUE;
    }
    return FALSE;
}

static guint add_site(Rewriter *self, GscSite site, GscEventKind kind)
{
    site.kind = kind;
    return g_array_append_val(self->rewrite->sites, site)->len - 1;
}

static void visit_children(Rewriter *self, const GscSyntaxNode *node)
{
    GSC_SYNTAX_FOR_CHILDREN (child, node)
        visit(self, child);
}

/* Accesses */

/* Visits what computes the address of `node`, which is not itself accessed. */
static void visit_address(Rewriter *self, const GscSyntaxNode *node)
{
    node = gsc_syntax_node_skip_parentheses(node);
    if (node->kind == GSC_SYNTAX_MEMBER && node[1].type.form == GSC_FORM_STRUCT)
        visit_address(self, node + 1);
    else if (node->kind == GSC_SYNTAX_NAME || node->kind == GSC_SYNTAX_MEMBER ||
             node->kind == GSC_SYNTAX_INDEX || node->kind == GSC_SYNTAX_UNARY)
        visit_children(self, node);
    else
        visit(self, node);
}

static guint pick_lane(const char *name, guint count, guint index)
{
    if (g_str_equal(name, "lo") || g_str_equal(name, "hi"))
        return index + (name[0] == 'h' ? (count + 1) / 2 : 0);
    if (g_str_equal(name, "even") || g_str_equal(name, "odd"))
        return 2 * index + (name[0] == 'o');
    if (g_ascii_tolower(name[0]) == 's')
        return (guint)g_ascii_xdigit_value(name[1 + index]);
    static const char letters[] = "xyzwrgba";
    return (guint)(strchr(letters, name[index]) - letters) % 4;
}

static const GscSyntaxType *get_value_type(const GscSyntaxNode *node)
{
    return node->type.form == GSC_FORM_POINTER ? &node->pointee : &node->type;
}

/* Returns the vector, or the pointer to it, whose lanes `node` names, and narrows `mask` to them.
 */
static const GscSyntaxNode *find_vector(const GscSyntaxNode *node, guint32 *mask)
{
    while (node->kind == GSC_SYNTAX_LANES) {
        const GscSyntaxNode *base = gsc_syntax_node_skip_parentheses(node + 1);
        guint32 lanes = 0;
        for (guint i = 0; i < node->type.lanes; i++) {
            if (*mask >> i & 1)
                lanes |= 1u << pick_lane(node->name, get_value_type(base)->lanes, i) % MAX_LANES;
        }
        *mask = lanes;
        node = base;
    }
    return node;
}

/* A table in the source is the same on every run, and may be part of a constant expression. */
static gboolean is_in_table(const GscSyntaxNode *node)
{
    while ((node->kind == GSC_SYNTAX_INDEX || node->kind == GSC_SYNTAX_MEMBER ||
            node->kind == GSC_SYNTAX_LANES || node->kind == GSC_SYNTAX_PARENTHESES) &&
           node[1].type.form != GSC_FORM_POINTER)
        node++;
    return node->kind == GSC_SYNTAX_NAME && node->type.space == GSC_SPACE_CONSTANT;
}

static Move declare_move(Rewriter *self, const GscSyntaxNode *node, GscSpace space,
                         const GscSyntaxType *type, guint32 mask)
{
    Move move = {(guint)(node - (const GscSyntaxNode *)self->syntax->nodes->data),
                 {.line = node->line, .space = space, .type = type->scalar},
                 type->lanes,
                 mask};
    if (type->form == GSC_FORM_STRUCT) {
        move.site.padded = TRUE;
        if (type->scalar == GSC_TYPE_UCHAR && type->alignment >= 4)
            move.site.type = GSC_TYPE_UINT;
        move.count = (guint)(type->size / gsc_type_get_size(move.site.type));
    }
    const char *unit = gsc_site_get_unit(&move.site);
    g_string_append_printf(self->top,
                           " volatile %s %s *gsc_p%u; %s gsc_v%u;"
                           " union { %s gsc_value; %s gsc_bits[%u]; } gsc_u%u;",
                           gsc_site_get_space(&move.site), unit, move.id, type->name, move.id,
                           type->name, unit, MAX(move.count, 1), move.id);
    return move;
}

static void write_pointer(GString *text, const Move *move)
{
    g_string_append_printf(text, "gsc_p%u = (volatile %s %s *)", move->id,
                           gsc_site_get_space(&move->site), gsc_site_get_unit(&move->site));
}

static void write_move(Rewriter *self, GString *text, const Move *move, GscEventKind kind,
                       gboolean delayed)
{
    guint site = add_site(self, move->site, kind), id = move->id;
    g_autofree char *function =
        gsc_site_name_function(&g_array_index(self->rewrite->sites, GscSite, site));
    if (kind == GSC_EVENT_STORE)
        g_string_append_printf(text, ", gsc_u%u.gsc_value = gsc_v%u%s", id, id,
                               delayed ? ", GSC_PAUSE" : "");
    g_string_append_printf(text, ", %s_all(gsc, %u, gsc_p%u, gsc_u%u.gsc_bits, %u, %uu)", function,
                           site, id, id, move->count, move->mask);
    if (kind == GSC_EVENT_LOAD)
        g_string_append_printf(text, ", gsc_v%u = gsc_u%u.gsc_value", id, id);
}

/* `place` is loaded or, if `change` is not NULL, changed by that node. FALSE if it stays as it is.
 */
static gboolean rewrite_access(Rewriter *self, const GscSyntaxNode *place,
                               const GscSyntaxNode *change)
{
    GscSpace space = gsc_syntax_node_get_space(place);
    gboolean delayed = change && is_on_delayed_line(self, change);
    guint32 mask = G_MAXUINT32;
    const GscSyntaxNode *whole = find_vector(place, &mask),
                        *target = gsc_syntax_node_get_target(whole);
    gboolean is_pointer = whole != place && whole->type.form == GSC_FORM_POINTER;
    const GscSyntaxType *type = is_pointer ? &whole->pointee : &whole->type;
    if (type->generic && place->kind != GSC_SYNTAX_PARENTHESES)
        refuse(self, place, _("a pointer without an address space"));
    if (space == GSC_SPACE_PRIVATE || is_in_table(place) || !(self->logs || delayed))
        return FALSE;
    if (!type->name || (whole->kind == GSC_SYNTAX_INDEX && whole[1].type.form == GSC_FORM_VECTOR)) {
        refuse(self, place,
               type->form == GSC_FORM_POINTER  ? _("a pointer that is kept in shared memory")
               : type->form == GSC_FORM_STRUCT ? _("a struct with no name outside its function")
                                               : _("a lane that is chosen by an index"));
        return FALSE;
    }
    if (target && !target->up && whole->kind == GSC_SYNTAX_NAME)
        refuse(self, place, _("a variable outside the kernels"));

    Move move = declare_move(self, whole, space, type, mask);
    if (change) {
        g_string_append_printf(self->top, " %s gsc_r%u;", place->type.name, move.id);
        gsc_edits_add(self->edits, change->start, change->start, "(gsc_r%u = (", move.id);
    }
    GString *text =
        gsc_edits_add(self->edits, whole->start, whole->start, is_pointer ? "((" : "(*(");
    write_pointer(text, &move);
    g_string_append(text, is_pointer ? "(" : "&(");
    if (is_pointer)
        visit(self, whole);
    else
        visit_address(self, whole);
    text = gsc_edits_add(self->edits, whole->end, whole->end, ")");
    if (!gsc_syntax_node_is(change, GSC_SYNTAX_ASSIGNMENT, "="))
        write_move(self, text, &move, GSC_EVENT_LOAD, FALSE);
    g_string_append_printf(text, ", &gsc_v%u))", move.id);
    if (!change)
        return TRUE;
    if (change->kind == GSC_SYNTAX_ASSIGNMENT)
        visit(self, gsc_syntax_node_get_child(change, 1));
    text = gsc_edits_add(self->edits, change->end, change->end, ")");
    write_move(self, text, &move, GSC_EVENT_STORE, delayed);
    g_string_append_printf(text, ", gsc_r%u)", move.id);
    return TRUE;
}

/* Calls */

/* vloadN(offset, pointer) and vstoreN(value, offset, pointer). */
static void rewrite_vector_call(Rewriter *self, const GscSyntaxNode *call, guint lanes)
{
    gboolean stores = call->name[1] == 's';
    const GscSyntaxNode *pointer = gsc_syntax_node_get_child(call, -1);
    const GscSyntaxNode *offset = gsc_syntax_node_get_child(call, stores ? 2 : 1);
    g_autofree char *name = g_strdup_printf("%s%u", pointer->pointee.name, lanes);
    GscSyntaxType type = {GSC_FORM_VECTOR, name, pointer->pointee.scalar, lanes};
    Move move = declare_move(self, call, pointer->pointee.space, &type, G_MAXUINT32);
    g_string_append_printf(self->top, " size_t gsc_o%u;", move.id);
    if (stores) {
        const GscSyntaxNode *value = gsc_syntax_node_get_child(call, 1);
        gsc_edits_add(self->edits, call->start, value->start, "(gsc_v%u = (", move.id);
        visit(self, value);
        gsc_edits_add(self->edits, value->end, offset->start, "), gsc_o%u = (", move.id);
    } else {
        gsc_edits_add(self->edits, call->start, offset->start, "(gsc_o%u = (", move.id);
    }
    visit(self, offset);
    GString *text = gsc_edits_add(self->edits, offset->end, pointer->start, "), ");
    write_pointer(text, &move);
    g_string_append_c(text, '(');
    visit(self, pointer);
    text = gsc_edits_add(self->edits, pointer->end, call->end, ") + gsc_o%u * %u", move.id, lanes);
    write_move(self, text, &move, stores ? GSC_EVENT_STORE : GSC_EVENT_LOAD,
               is_on_delayed_line(self, call));
    g_string_append_printf(text, ", gsc_v%u)", move.id);
}

/* The runtime's atomics all take two operands. */
static void rewrite_atomic(Rewriter *self, const GscSyntaxNode *call)
{
    const GscSyntaxNode *pointer = gsc_syntax_node_get_child(call, 1);
    GscSite site = {GSC_EVENT_ATOMIC, call->line, pointer->pointee.space, pointer->pointee.scalar,
                    .call = call->name};
    g_autofree char *function = gsc_site_name_function(&site);
    gboolean delayed = self->delays_atomics && is_on_delayed_line(self, call);
    gsc_edits_add(self->edits, call->start, pointer->start, "(%s%s(gsc, %u, ",
                  delayed ? "GSC_PAUSE, " : "", function, add_site(self, site, GSC_EVENT_ATOMIC));
    visit_children(self, call);
    guint operands = gsc_syntax_node_count_children(call) - 2;
    gsc_edits_add(self->edits, call->end - 1, call->end, "%s))",
                  operands == 0   ? ", 1, 0"
                  : operands == 1 ? ", 0"
                                  : "");
}

static gboolean takes_shared_pointer(const GscSyntaxNode *call)
{
    GSC_SYNTAX_FOR_CHILDREN (argument, call) {
        if (argument->pointee.space != GSC_SPACE_PRIVATE || argument->pointee.generic)
            return !g_str_equal(call->name, "printf") && !g_str_equal(call->name, "prefetch");
    }
    return FALSE;
}

static gboolean is_kernel(const Rewriter *self, const GscSyntaxNode *function)
{
    g_autofree char *front =
        g_strndup(self->syntax->text + function->start, function->name_start - function->start);
    return g_regex_match_simple("\\b(__)?kernel\\b", front, G_REGEX_RAW, 0);
}

/* FALSE if the call stays as it is. */
static gboolean rewrite_builtin(Rewriter *self, const GscSyntaxNode *call)
{
    const GscSyntaxNode *last = gsc_syntax_node_get_child(call, -1);
    gboolean delayed = is_on_delayed_line(self, call);
    if ((self->logs || delayed) && gsc_syntax_node_is_atomic(call)) {
        rewrite_atomic(self, call);
    } else if ((self->logs || delayed) && last->pointee.space != GSC_SPACE_PRIVATE &&
               g_regex_match_simple("^v(load|store)\\d+$", call->name, 0, 0)) {
        rewrite_vector_call(self, call,
                            (guint)g_ascii_strtoull(strpbrk(call->name, "12348"), NULL, 10));
    } else {
        /* A replay cannot know how the device formed its sub-groups. */
        if (takes_shared_pointer(call) || strstr(call->name, "sub_group")) {
            g_autofree char *what = g_strdup_printf("%s()", call->name);
            refuse(self, call, what);
        }
        return FALSE;
    }
    return TRUE;
}

static void visit_call(Rewriter *self, const GscSyntaxNode *call)
{
    const GscSyntaxNode *callee = gsc_syntax_node_get_target(call);
    if (callee && !is_kernel(self, callee)) {
        const GscSyntaxNode *first = gsc_syntax_node_get_child(call, 1);
        guint at = first ? first->start : call->end - 1;
        gsc_edits_add(self->edits, at, at, first ? "gsc, " : "gsc");
    } else if (callee && !self->error &&
               (self->runs || g_hash_table_contains(self->rewrite->reaches, callee->name))) {
        gsc_fail(&self->error, GSC_ERROR_UNSUPPORTED,
                 _("Line %u calls a kernel, which cannot be rewritten."), call->line);
    } else if (!callee && self->runs && rewrite_builtin(self, call)) {
        return;
    }
    visit_children(self, call);
}

/* Statements and functions */

static void add_reach(Rewriter *self, GString *text, const GscSyntaxNode *node, int argument)
{
    const GscSyntaxType *type = argument < 0 ? &node->type : &node->pointee;
    GscReach reach = {node->name, type->space, type->scalar, type->is_const, argument, type->size};
    g_string_append_printf(text, " gsc_reach(gsc, %u, (size_t)%s%s, gsc_reach%u);",
                           self->reaches->len, argument < 0 ? "&" : "", node->name,
                           self->reaches->len);
    g_array_append_val(self->reaches, reach);
}

/* FALSE if it has left the node and its children alone. */
static gboolean rewrite_node(Rewriter *self, const GscSyntaxNode *node)
{
    const GscSyntaxNode *changed = gsc_syntax_node_get_changed(node);
    if (node->kind == GSC_SYNTAX_LOOP || node->kind == GSC_SYNTAX_DO) {
        GSC_SYNTAX_FOR_CHILDREN (child, node) {
            if (child == gsc_syntax_node_get_body(node))
                gsc_edits_add(self->edits, child->start, child->start, " GSC_IF_ENDED(break) ");
            visit(self, child);
        }
    } else if (node->kind == GSC_SYNTAX_GOTO) {
        gsc_edits_add(self->edits, node->start, node->start, " GSC_IF_ENDED((void)0) ");
    } else if (node->kind == GSC_SYNTAX_DECLARATION) {
        visit_children(self, node);
        GSC_SYNTAX_FOR_CHILDREN (variable, node) {
            if (variable->type.space == GSC_SPACE_LOCAL && self->reaches && *variable->name)
                add_reach(self, gsc_edits_add(self->edits, node->end, node->end, " "), variable,
                          -1);
        }
    } else if (gsc_syntax_node_is(node, GSC_SYNTAX_UNARY, "&")) {
        visit_address(self, node + 1);
    } else if (changed) {
        return rewrite_access(self, changed, node);
    } else if (node->type.form == GSC_FORM_ARRAY &&
               gsc_syntax_node_get_space(node) != GSC_SPACE_PRIVATE) {
        visit_address(self, node);
    } else {
        return node->kind >= GSC_SYNTAX_NAME && rewrite_access(self, node, NULL);
    }
    return TRUE;
}

static void visit(Rewriter *self, const GscSyntaxNode *node)
{
    if (node->kind == GSC_SYNTAX_AS_TYPE) {
        gsc_edits_add(self->edits, node->start, node[1].start, "as_%s(", node->type.name);
        visit(self, node + 1);
        gsc_edits_add(self->edits, node[1].end, node->end, ")");
    } else if (node->kind == GSC_SYNTAX_CALL) {
        visit_call(self, node);
    } else if (!self->runs || !rewrite_node(self, node)) {
        visit_children(self, node);
    }
}

static void add_parameters(Rewriter *self, const GscSyntaxNode *function)
{
    const char *text = self->syntax->text;
    guint open = (guint)(strchr(text + function->name_start, '(') - text) + 1, close = open;
    for (guint depth = 1; (depth += (guint)((text[close] == '(') - (text[close] == ')'))) > 0;)
        close++;
    gboolean has_own = function->size > 1 && function[1].kind == GSC_SYNTAX_PARAMETER;
    GArray *reaches = g_hash_table_lookup(self->rewrite->reaches, function->name);
    if (reaches) {
        GString *added = gsc_edits_add(self->edits, has_own ? close : open, close,
                                       "%suint4 gsc_window", has_own ? ", " : "");
        for (guint i = 0; i < reaches->len; i++)
            g_string_append_printf(added, ", uint4 gsc_reach%u", i);
        g_string_append(added, " GSC_MORE_PARAMETERS");
    } else if (!is_kernel(self, function) &&
               gsc_syntax_find_function(self->syntax, function->name)) {
        gsc_edits_add(self->edits, open, has_own ? open : close, "gsc_item *gsc%s",
                      has_own ? ", " : "");
    }
}

static void visit_function(Rewriter *self, const GscSyntaxNode *function, const GscSyntaxNode *body)
{
    self->runs = g_hash_table_contains(self->reached, function);
    self->reaches = g_hash_table_lookup(self->rewrite->reaches, function->name);
    self->top = gsc_edits_add(self->edits, body->start + 1, body->start + 1, " ");
    if (is_kernel(self, function))
        g_string_append(self->top, "gsc_item gsc_self = {0}, *gsc = &gsc_self;");
    if (self->reaches)
        g_string_append(self->top, " GSC_BEGIN;");
    int index = 0;
    GSC_SYNTAX_FOR_CHILDREN (parameter, function) {
        if (self->reaches && parameter != body && parameter->type.form == GSC_FORM_POINTER &&
            *parameter->name)
            add_reach(self, self->top, parameter, index);
        index++;
    }
    visit(self, body);
    self->runs = FALSE;
}

/* Also learns whether a plain store will be delayed. If none is, the atomics must be. */
static void mark_reached(Rewriter *self, const GscSyntaxNode *function)
{
    if (!function || !g_hash_table_add(self->reached, (gpointer)function))
        return;
    GSC_SYNTAX_FOR_TREE (node, function) {
        const GscSyntaxNode *changed = gsc_syntax_node_get_changed(node);
        if (changed && gsc_syntax_node_get_space(changed) != GSC_SPACE_PRIVATE &&
            is_on_delayed_line(self, node))
            self->delays_atomics = FALSE;
        if (node->kind == GSC_SYNTAX_CALL)
            mark_reached(self, gsc_syntax_node_get_target(node));
    }
}

GscRewrite *gsc_rewrite_new(const GscExperiment *experiment, const GscSyntax *syntax,
                            GArray *delayed, gboolean logs, GError **error)
{
    if (syntax->problem) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The source cannot be rewritten: %s."),
                 syntax->problem);
        return NULL;
    }
    g_autoptr(GscRewrite) rewrite = g_new0(GscRewrite, 1);
    rewrite->sites = g_array_new(FALSE, FALSE, sizeof(GscSite));
    rewrite->reaches =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(GscEdits) edits = gsc_edits_new();
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    Rewriter self = {rewrite, syntax, edits, delayed, logs, TRUE, reached};
    for (guint i = 0; i < experiment->launches->len; i++) {
        const char *kernel = gsc_experiment_get_launch(experiment, i)->kernel;
        if (g_hash_table_contains(rewrite->reaches, kernel))
            continue;
        g_hash_table_insert(rewrite->reaches, g_strdup(kernel),
                            g_array_new(FALSE, FALSE, sizeof(GscReach)));
        mark_reached(&self, gsc_syntax_find_function(syntax, kernel));
    }
    GSC_SYNTAX_FOR_ALL (node, syntax) {
        if (node->kind == GSC_SYNTAX_FUNCTION && gsc_syntax_node_get_body(node))
            visit_function(&self, node, gsc_syntax_node_get_body(node));
    }
    GSC_SYNTAX_FOR_ALL (node, syntax) {
        if (node->kind == GSC_SYNTAX_FUNCTION)
            add_parameters(&self, node);
    }
    rewrite->text = gsc_edits_apply(edits, syntax->text);
    if (self.error)
        g_propagate_error(error, self.error);
    else if (!rewrite->text || rewrite->sites->len >= GSC_LOG_VOID)
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The source is too involved to be rewritten."));
    else
        return g_steal_pointer(&rewrite);
    return NULL;
}

void gsc_rewrite_free(GscRewrite *self)
{
    g_free(self->text);
    g_array_unref(self->sites);
    g_hash_table_unref(self->reaches);
    g_free(self);
}
