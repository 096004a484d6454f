/* A source's syntax tree as plain data. The simulator's worker makes it with libclang; recording
 * and fixes edit the text by it. Conversions that the source does not spell out have no nodes. */
#pragma once

#include "model/gsc-description.h"

typedef enum {
    GSC_SYNTAX_OTHER,
    GSC_SYNTAX_FUNCTION, /* its parameters, then its body unless it is a prototype */
    GSC_SYNTAX_PARAMETER,
    GSC_SYNTAX_VARIABLE,
    /* Statements. An expression can be one too; then its text lacks the semicolon. */
    GSC_SYNTAX_DECLARATION,
    GSC_SYNTAX_BLOCK,
    GSC_SYNTAX_IF,
    GSC_SYNTAX_LOOP, /* for or while; the body is its last child */
    GSC_SYNTAX_DO,
    GSC_SYNTAX_SWITCH,
    GSC_SYNTAX_RETURN,
    GSC_SYNTAX_JUMP, /* break or continue */
    GSC_SYNTAX_GOTO,
    /* Expressions. */
    GSC_SYNTAX_NAME,
    GSC_SYNTAX_NUMBER,
    GSC_SYNTAX_PARENTHESES,
    GSC_SYNTAX_UNARY,
    GSC_SYNTAX_BINARY,
    GSC_SYNTAX_ASSIGNMENT, /* plain or compound */
    GSC_SYNTAX_CHOICE,
    GSC_SYNTAX_CALL, /* the function's name, then the arguments */
    GSC_SYNTAX_INDEX,
    GSC_SYNTAX_MEMBER,
    GSC_SYNTAX_LANES,
    GSC_SYNTAX_CAST,
    GSC_SYNTAX_AS_TYPE,
} GscSyntaxKind;

typedef enum {
    GSC_FORM_OTHER,
    GSC_FORM_SCALAR,
    GSC_FORM_VECTOR,
    GSC_FORM_STRUCT,
    GSC_FORM_ARRAY,
    GSC_FORM_POINTER,
} GscTypeForm;

typedef struct {
    GscTypeForm form;
    /* Of a scalar, a vector or a struct, without qualifiers or other names for it; NULL where code
     * at the top of a function could not name it. Interned. */
    const char *name;
    GscType scalar; /* what it is made of; uchar for a mixture */
    guint lanes;
    gsize size, alignment;
    GscSpace space;
    gboolean generic; /* in OpenCL 2's generic address space */
    gboolean is_const;
} GscSyntaxType;

/* Nodes lie in one array, each before its children, and name each other by distance. */
typedef struct {
    GscSyntaxKind kind;
    guint start,
        end;         /* bytes of the text; for what a macro's body made, those of the macro's use */
    guint line;      /* in the user's file, or 0 */
    gboolean hidden; /* it shares its text with its parent, as a macro made both */
    /* Interned, and never NULL: an operator, the lanes, or what is declared, named or called. */
    const char *name;
    guint name_start;            /* of a declaration */
    GscSyntaxType type, pointee; /* `pointee` is that of a pointer */
    guint size;                  /* in nodes, with all below it */
    guint up;                    /* to its parent; 0 at file scope */
    gint32 to_target;            /* to what it names or calls, the definition if any; else 0 */
} GscSyntaxNode;

typedef struct {
    char *text;
    GArray *nodes; /* GscSyntaxNode */
    char *problem; /* the parser's first error, or NULL */
} GscSyntax;

GscSyntax *gsc_syntax_new(void);
void gsc_syntax_free(GscSyntax *self);
/* The definition, or NULL. */
const GscSyntaxNode *gsc_syntax_find_function(const GscSyntax *self, const char *name);

/* All nodes of the source; all from `root` down; and the children of `parent`. */
#define GSC_SYNTAX_FOR_ALL(node, syntax)                                                           \
    for (const GscSyntaxNode *node = (const GscSyntaxNode *)(syntax)->nodes->data;                 \
         (guint)(node - (const GscSyntaxNode *)(syntax)->nodes->data) < (syntax)->nodes->len;      \
         node++)
#define GSC_SYNTAX_FOR_TREE(node, root)                                                            \
    for (const GscSyntaxNode *node = (root); node < (root) + (root)->size; node++)
#define GSC_SYNTAX_FOR_CHILDREN(child, parent)                                                     \
    for (const GscSyntaxNode *child = (parent) + 1; child < (parent) + (parent)->size;             \
         child += child->size)

guint gsc_syntax_node_count_children(const GscSyntaxNode *self);
/* These give NULL where there is none. An index of -1 is the last child. */
const GscSyntaxNode *gsc_syntax_node_get_child(const GscSyntaxNode *self, int index);
const GscSyntaxNode *gsc_syntax_node_get_parent(const GscSyntaxNode *self);
const GscSyntaxNode *gsc_syntax_node_get_target(const GscSyntaxNode *self);
const GscSyntaxNode *gsc_syntax_node_get_body(const GscSyntaxNode *self); /* function or loop */
/* The node itself or the nearest one above it that is of this kind. */
const GscSyntaxNode *gsc_syntax_node_find_around(const GscSyntaxNode *self, GscSyntaxKind kind);

const GscSyntaxNode *gsc_syntax_node_skip_parentheses(const GscSyntaxNode *self);
gboolean gsc_syntax_node_is(const GscSyntaxNode *self, GscSyntaxKind kind, const char *name);
gboolean gsc_syntax_node_contains(const GscSyntaxNode *self, const GscSyntaxNode *other);
/* What an assignment, ++ or -- changes, without parentheses; NULL for any other node. */
const GscSyntaxNode *gsc_syntax_node_get_changed(const GscSyntaxNode *self);
/* Where the node designates global, local or constant memory, its space; else private. */
GscSpace gsc_syntax_node_get_space(const GscSyntaxNode *self);
/* A call of barrier() or work_group_barrier(), and of one of OpenCL 1's atomics. */
gboolean gsc_syntax_node_is_barrier(const GscSyntaxNode *self);
gboolean gsc_syntax_node_is_atomic(const GscSyntaxNode *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscSyntax, gsc_syntax_free)
