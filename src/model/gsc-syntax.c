#include "model/gsc-syntax.h"

GscSyntax *gsc_syntax_new(void)
{
    GscSyntax *self = g_new0(GscSyntax, 1);
    self->nodes = g_array_new(FALSE, TRUE, sizeof(GscSyntaxNode));
    return self;
}

void gsc_syntax_free(GscSyntax *self)
{
    g_free(self->text);
    g_array_unref(self->nodes);
    g_free(self->problem);
    g_free(self);
}

const GscSyntaxNode *gsc_syntax_find_function(const GscSyntax *self, const char *name)
{
    GSC_SYNTAX_FOR_ALL (node, self) {
        if (gsc_syntax_node_is(node, GSC_SYNTAX_FUNCTION, name) && gsc_syntax_node_get_body(node))
            return node;
    }
    return NULL;
}

guint gsc_syntax_node_count_children(const GscSyntaxNode *self)
{
    guint count = 0;
    GSC_SYNTAX_FOR_CHILDREN (child, self)
        count++;
    return count;
}

const GscSyntaxNode *gsc_syntax_node_get_child(const GscSyntaxNode *self, int index)
{
    GSC_SYNTAX_FOR_CHILDREN (child, self) {
        if (index < 0 ? child + child->size == self + self->size : index-- == 0)
            return child;
    }
    return NULL;
}

const GscSyntaxNode *gsc_syntax_node_get_parent(const GscSyntaxNode *self)
{
    return self->up ? self - self->up : NULL;
}

const GscSyntaxNode *gsc_syntax_node_get_target(const GscSyntaxNode *self)
{
    return self->to_target ? self + self->to_target : NULL;
}

const GscSyntaxNode *gsc_syntax_node_get_body(const GscSyntaxNode *self)
{
    const GscSyntaxNode *body =
        gsc_syntax_node_get_child(self, self->kind == GSC_SYNTAX_DO ? 0 : -1);
    return self->kind == GSC_SYNTAX_FUNCTION && body && body->kind != GSC_SYNTAX_BLOCK ? NULL
                                                                                       : body;
}

const GscSyntaxNode *gsc_syntax_node_find_around(const GscSyntaxNode *self, GscSyntaxKind kind)
{
    while (self && self->kind != kind)
        self = gsc_syntax_node_get_parent(self);
    return self;
}

const GscSyntaxNode *gsc_syntax_node_skip_parentheses(const GscSyntaxNode *self)
{
    while (self->kind == GSC_SYNTAX_PARENTHESES)
        self++;
    return self;
}

gboolean gsc_syntax_node_is(const GscSyntaxNode *self, GscSyntaxKind kind, const char *name)
{
    return self && self->kind == kind && g_str_equal(self->name, name);
}

gboolean gsc_syntax_node_contains(const GscSyntaxNode *self, const GscSyntaxNode *other)
{
    return other >= self && other < self + self->size;
}

const GscSyntaxNode *gsc_syntax_node_get_changed(const GscSyntaxNode *self)
{
    return self->kind == GSC_SYNTAX_ASSIGNMENT ||
                   gsc_syntax_node_is(self, GSC_SYNTAX_UNARY, "++") ||
                   gsc_syntax_node_is(self, GSC_SYNTAX_UNARY, "--")
               ? gsc_syntax_node_skip_parentheses(self + 1)
               : NULL;
}

GscSpace gsc_syntax_node_get_space(const GscSyntaxNode *self)
{
    switch (self->kind) {
    case GSC_SYNTAX_LANES:
        if (self[1].type.form == GSC_FORM_POINTER)
            return self[1].pointee.space;
        return gsc_syntax_node_get_space(gsc_syntax_node_skip_parentheses(self + 1));
    case GSC_SYNTAX_INDEX:
        if (self[1].type.form == GSC_FORM_VECTOR)
            return gsc_syntax_node_get_space(gsc_syntax_node_skip_parentheses(self + 1));
        return self->type.space;
    case GSC_SYNTAX_NAME:
    case GSC_SYNTAX_MEMBER:
    case GSC_SYNTAX_UNARY:
        return self->type.space;
    default:
        return GSC_SPACE_PRIVATE;
    }
}

gboolean gsc_syntax_node_is_barrier(const GscSyntaxNode *self)
{
    return gsc_syntax_node_is(self, GSC_SYNTAX_CALL, "barrier") ||
           gsc_syntax_node_is(self, GSC_SYNTAX_CALL, "work_group_barrier");
}

gboolean gsc_syntax_node_is_atomic(const GscSyntaxNode *self)
{
    static const char *const operations[] = {"add", "sub", "inc", "dec",  "min",     "max",
                                             "and", "or",  "xor", "xchg", "cmpxchg", NULL};
    return self->kind == GSC_SYNTAX_CALL && !self->to_target &&
           (g_str_has_prefix(self->name, "atomic_") || g_str_has_prefix(self->name, "atom_")) &&
           g_strv_contains(operations, strchr(self->name, '_') + 1);
}
