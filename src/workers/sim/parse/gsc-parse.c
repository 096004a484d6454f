#include "workers/sim/parse/gsc-parse.h"

#include "base/gsc-error.h"
#include "workers/sim/compile/gsc-clang.h"

#include <clang-c/Index.h>
#include <dlfcn.h>
#include <glib/gi18n.h>

#define FILE_NAME "parsed.cl"

/* clang-format off */
#define LIBCLANG_FUNCTIONS(X)                                                                      \
    X(createIndex) X(disposeIndex) X(parseTranslationUnit) X(disposeTranslationUnit)               \
    X(getTranslationUnitCursor) X(getFile) X(File_isEqual) X(visitChildren) X(getCString)          \
    X(disposeString) X(getNumDiagnostics) X(getDiagnostic) X(getDiagnosticSeverity)                \
    X(getDiagnosticSpelling) X(disposeDiagnostic) X(getCursorSpelling) X(getCursorExtent)          \
    X(getCursorLocation) X(getRangeStart) X(getRangeEnd) X(getFileLocation)                        \
    X(getPresumedLocation) X(getCursorReferenced) X(getCursorDefinition) X(hashCursor)             \
    X(equalCursors) X(equalRanges) X(Cursor_isNull) X(getCursorSemanticParent) X(getCursorType)    \
    X(getCanonicalType) X(getPointeeType) X(getElementType) X(getNumElements) X(getAddressSpace)   \
    X(isConstQualifiedType) X(getTypeDeclaration) X(getTypeSpelling) X(getEnumDeclIntegerType)     \
    X(Type_getSizeOf) X(Type_getAlignOf) X(Type_visitFields)

static struct {
#define X(name) __typeof__(clang_##name) *name;
    LIBCLANG_FUNCTIONS(X)
#undef X
} clang;
/* clang-format on */

/* Macros whose values belong to one compiler stay as they are. */
static const char *const kept_macros[] = {
    "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE", "HUGE_VAL", "HUGE_VALF", "INFINITY", "NAN",
};

typedef struct {
    GscSyntax *syntax;
    CXFile file;
    GArray *cursors; /* CXCursor, of each node */
    guint parent;    /* its index plus 1 */
} Parser;

static gboolean load_libclang(GError **error)
{
    static void *library;
    if (library)
        return TRUE;
    library = dlopen(GSC_LIBCLANG, RTLD_LAZY);
    if (!library)
        return gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("libclang cannot be loaded: %s"),
                        dlerror());
#define X(name) *(void **)&clang.name = dlsym(library, "clang_" #name);
    LIBCLANG_FUNCTIONS(X)
#undef X
    return TRUE;
}

static const char *intern(CXString string)
{
    const char *text = clang.getCString(string);
    text = g_intern_string(text ? text : "");
    clang.disposeString(string);
    return text;
}

/* Types */

static void describe_type(CXType type, GscSyntaxType *out);

static enum CXVisitorResult add_field(CXCursor field, CXClientData data)
{
    GscSyntaxType *whole = data, part;
    describe_type(clang.getCursorType(field), &part);
    whole->scalar =
        whole->lanes == 0 || whole->scalar == part.scalar ? part.scalar : GSC_TYPE_UCHAR;
    whole->lanes = 1;
    return CXVisit_Continue;
}

static void describe_struct(CXType type, GscSyntaxType *out)
{
    CXCursor declaration = clang.getTypeDeclaration(type);
    const char *name = intern(clang.getTypeSpelling(clang.getCursorType(declaration)));
    out->form = GSC_FORM_STRUCT;
    if (!strchr(name, '(') &&
        clang.getCursorSemanticParent(declaration).kind != CXCursor_FunctionDecl)
        out->name = name;
    out->lanes = 0;
    clang.Type_visitFields(type, add_field, out);
}

static void describe_scalar(CXType type, GscSyntaxType *out)
{
    static const struct {
        enum CXTypeKind kind;
        GscType type;
        const char *name; /* if it is not the type's */
    } scalars[] = {
        {CXType_Char_S, GSC_TYPE_CHAR},   {CXType_SChar, GSC_TYPE_CHAR},
        {CXType_UChar, GSC_TYPE_UCHAR},   {CXType_Short, GSC_TYPE_SHORT},
        {CXType_UShort, GSC_TYPE_USHORT}, {CXType_Int, GSC_TYPE_INT},
        {CXType_UInt, GSC_TYPE_UINT},     {CXType_Long, GSC_TYPE_LONG},
        {CXType_ULong, GSC_TYPE_ULONG},   {CXType_Float, GSC_TYPE_FLOAT},
        {CXType_Double, GSC_TYPE_DOUBLE}, {CXType_Bool, GSC_TYPE_UCHAR, "bool"},
        {CXType_Half, GSC_TYPE_HALF},
    };
    if (type.kind == CXType_Enum)
        type = clang.getCanonicalType(clang.getEnumDeclIntegerType(clang.getTypeDeclaration(type)));
    for (guint i = 0; i < G_N_ELEMENTS(scalars); i++) {
        if (scalars[i].kind != type.kind)
            continue;
        out->form = GSC_FORM_SCALAR;
        out->scalar = scalars[i].type;
        out->name =
            g_intern_string(scalars[i].name ? scalars[i].name : gsc_type_get_name(out->scalar));
    }
}

static void describe_type(CXType type, GscSyntaxType *out)
{
    /* In the order of clang's own numbers. */
    static const GscSpace spaces[] = {GSC_SPACE_PRIVATE, GSC_SPACE_GLOBAL, GSC_SPACE_LOCAL,
                                      GSC_SPACE_CONSTANT};
    const guint generic_space = 5;
    *out = (GscSyntaxType){.scalar = GSC_TYPE_UCHAR, .lanes = 1};
    type = clang.getCanonicalType(type);
    if (type.kind == CXType_Invalid)
        return;
    guint space = clang.getAddressSpace(type);
    out->space = space < G_N_ELEMENTS(spaces) ? spaces[space] : GSC_SPACE_PRIVATE;
    out->generic = space == generic_space;
    out->is_const = clang.isConstQualifiedType(type) != 0;

    GscSyntaxType element;
    if (type.kind == CXType_Pointer) {
        out->form = GSC_FORM_POINTER;
    } else if (type.kind == CXType_Record) {
        describe_struct(type, out);
    } else if (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray) {
        describe_type(clang.getElementType(type), &element);
        out->form = GSC_FORM_ARRAY;
        out->scalar = element.scalar;
    } else if (type.kind == CXType_ExtVector) {
        describe_type(clang.getElementType(type), &element);
        out->form = GSC_FORM_VECTOR;
        out->scalar = element.scalar;
        out->lanes = (guint)clang.getNumElements(type);
        g_autofree char *name = g_strdup_printf("%s%u", element.name, out->lanes);
        out->name = g_intern_string(name);
    } else {
        describe_scalar(type, out);
    }
    if (out->form == GSC_FORM_OTHER)
        return;
    long long size = clang.Type_getSizeOf(type), alignment = clang.Type_getAlignOf(type);
    out->size = (gsize)MAX(size, 0);
    out->alignment = (gsize)MAX(alignment, 1);
}

/* A parameter that is written as an array is a pointer all the same. */
static void set_type(GscSyntaxNode *node, CXCursor cursor)
{
    CXType type = clang.getCanonicalType(clang.getCursorType(cursor));
    describe_type(type, &node->type);
    gboolean is_parameter = cursor.kind == CXCursor_ParmDecl ||
                            (cursor.kind == CXCursor_DeclRefExpr &&
                             clang.getCursorReferenced(cursor).kind == CXCursor_ParmDecl);
    if (node->type.form == GSC_FORM_POINTER) {
        describe_type(clang.getPointeeType(type), &node->pointee);
    } else if (node->type.form == GSC_FORM_ARRAY) {
        describe_type(clang.getElementType(type), &node->pointee);
        node->pointee.space = node->type.space;
        node->pointee.is_const = node->type.is_const;
        if (is_parameter)
            node->type = (GscSyntaxType){GSC_FORM_POINTER};
    }
}

/* Nodes */

static GscSyntaxKind get_kind(CXCursor cursor)
{
    static const struct {
        enum CXCursorKind theirs;
        GscSyntaxKind ours;
    } kinds[] = {
        {CXCursor_FunctionDecl, GSC_SYNTAX_FUNCTION},
        {CXCursor_ParmDecl, GSC_SYNTAX_PARAMETER},
        {CXCursor_VarDecl, GSC_SYNTAX_VARIABLE},
        {CXCursor_DeclStmt, GSC_SYNTAX_DECLARATION},
        {CXCursor_CompoundStmt, GSC_SYNTAX_BLOCK},
        {CXCursor_IfStmt, GSC_SYNTAX_IF},
        {CXCursor_ForStmt, GSC_SYNTAX_LOOP},
        {CXCursor_WhileStmt, GSC_SYNTAX_LOOP},
        {CXCursor_DoStmt, GSC_SYNTAX_DO},
        {CXCursor_SwitchStmt, GSC_SYNTAX_SWITCH},
        {CXCursor_ReturnStmt, GSC_SYNTAX_RETURN},
        {CXCursor_BreakStmt, GSC_SYNTAX_JUMP},
        {CXCursor_ContinueStmt, GSC_SYNTAX_JUMP},
        {CXCursor_GotoStmt, GSC_SYNTAX_GOTO},
        {CXCursor_DeclRefExpr, GSC_SYNTAX_NAME},
        {CXCursor_IntegerLiteral, GSC_SYNTAX_NUMBER},
        {CXCursor_FloatingLiteral, GSC_SYNTAX_NUMBER},
        {CXCursor_ParenExpr, GSC_SYNTAX_PARENTHESES},
        {CXCursor_UnaryOperator, GSC_SYNTAX_UNARY},
        {CXCursor_BinaryOperator, GSC_SYNTAX_BINARY},
        {CXCursor_CompoundAssignOperator, GSC_SYNTAX_ASSIGNMENT},
        {CXCursor_ConditionalOperator, GSC_SYNTAX_CHOICE},
        {CXCursor_CallExpr, GSC_SYNTAX_CALL},
        {CXCursor_ArraySubscriptExpr, GSC_SYNTAX_INDEX},
        {CXCursor_MemberRefExpr, GSC_SYNTAX_MEMBER},
        {CXCursor_CStyleCastExpr, GSC_SYNTAX_CAST},
    };
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (kinds[i].theirs == cursor.kind)
            return kinds[i].ours;
    }
    return GSC_SYNTAX_OTHER;
}

static GscSyntaxNode *get_node(const Parser *self, guint index)
{
    return &g_array_index(self->syntax->nodes, GscSyntaxNode, index);
}

static gboolean find_offset(const Parser *self, CXSourceLocation location, guint *offset)
{
    CXFile file = NULL;
    clang.getFileLocation(location, &file, NULL, NULL, offset);
    return file && clang.File_isEqual(file, self->file);
}

static guint find_line(CXSourceLocation location)
{
    CXString file;
    guint line = 0;
    clang.getPresumedLocation(location, &file, &line, NULL);
    return g_str_equal(intern(file), FILE_NAME) ? line : 0;
}

/* The text from `start` to `end`, without white space, comments and line marks. */
static const char *read_between(const Parser *self, guint start, guint end)
{
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = self->syntax->text + start; at && at < self->syntax->text + end;) {
        if (g_str_has_prefix(at, "/*"))
            at = (at = strstr(at + 2, "*/")) ? at + 2 : NULL;
        else if (g_str_has_prefix(at, "//") || *at == '#')
            at = strchr(at, '\n');
        else if (!g_ascii_isspace(*at++))
            g_string_append_c(word, at[-1]);
    }
    return g_intern_string(word->str);
}

/* libclang tells neither operators nor the kinds of OpenCL's own expressions; the text does. */
static void read_operator(const Parser *self, GscSyntaxNode *node, CXCursor cursor)
{
    const GscSyntaxNode *first = node + 1, *second = gsc_syntax_node_get_child(node, 1);
    if (node->kind == GSC_SYNTAX_UNARY) {
        node->name = first->start > node->start ? read_between(self, node->start, first->start)
                                                : read_between(self, first->end, node->end);
    } else if (second && (node->kind == GSC_SYNTAX_BINARY || node->kind == GSC_SYNTAX_ASSIGNMENT)) {
        node->name = read_between(self, first->end, second->start);
        if (g_str_equal(node->name, "="))
            node->kind = GSC_SYNTAX_ASSIGNMENT;
    } else if (cursor.kind == CXCursor_UnexposedExpr && !second) {
        const char *rest = read_between(self, first->end, node->end);
        if (g_str_has_prefix(self->syntax->text + node->start, "__builtin_astype") &&
            first->start > node->start) {
            node->kind = GSC_SYNTAX_AS_TYPE;
        } else if (*rest == '.' || g_str_has_prefix(rest, "->")) {
            node->kind = GSC_SYNTAX_LANES;
            node->name = g_intern_string(rest + strspn(rest, ".->"));
        }
    }
}

static enum CXChildVisitResult find_first(CXCursor cursor, CXCursor parent, CXClientData data)
{
    *(CXCursor *)data = cursor;
    return CXChildVisit_Break;
}

static gboolean is_implicit(CXCursor cursor)
{
    if (cursor.kind == CXCursor_UnexposedStmt) /* a loop under #pragma unroll */
        return TRUE;
    CXCursor child = cursor;
    return cursor.kind == CXCursor_UnexposedExpr &&
           clang.visitChildren(cursor, find_first, &child) &&
           clang.equalRanges(clang.getCursorExtent(cursor), clang.getCursorExtent(child));
}

static enum CXChildVisitResult add_node(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Parser *self = data;
    if (is_implicit(cursor))
        return CXChildVisit_Recurse;
    CXSourceRange extent = clang.getCursorExtent(cursor);
    guint index = self->syntax->nodes->len, above = self->parent;
    GscSyntaxNode node = {get_kind(cursor), .up = above ? index + 1 - above : 0};
    gboolean runs = cursor.kind >= CXCursor_FirstExpr && cursor.kind <= CXCursor_LastStmt;
    if ((!runs && node.kind == GSC_SYNTAX_OTHER) ||
        !find_offset(self, clang.getRangeStart(extent), &node.start) ||
        !find_offset(self, clang.getRangeEnd(extent), &node.end))
        return CXChildVisit_Continue;
    node.end = MAX(node.start, node.end);
    node.line = find_line(clang.getCursorLocation(cursor));
    node.name = intern(clang.getCursorSpelling(cursor));
    find_offset(self, clang.getCursorLocation(cursor), &node.name_start);
    if (above) {
        const GscSyntaxNode *outer = get_node(self, above - 1);
        node.hidden = node.start == outer->start && node.end == outer->end;
    }
    set_type(&node, cursor);
    g_array_append_val(self->syntax->nodes, node);
    g_array_append_val(self->cursors, cursor);

    self->parent = index + 1;
    if (cursor.kind != CXCursor_UnaryExpr) /* the operand of sizeof never runs */
        clang.visitChildren(cursor, add_node, self);
    self->parent = above;
    GscSyntaxNode *added = get_node(self, index);
    added->size = self->syntax->nodes->len - index;
    if (added->size > 1)
        read_operator(self, added, cursor);
    else if (added->kind >= GSC_SYNTAX_PARENTHESES) /* its operands are in an included file */
        added->kind = GSC_SYNTAX_OTHER;
    return CXChildVisit_Continue;
}

static guint hash_cursor(gconstpointer cursor)
{
    return clang.hashCursor(*(const CXCursor *)cursor);
}

static gboolean equal_cursors(gconstpointer a, gconstpointer b)
{
    return clang.equalCursors(*(const CXCursor *)a, *(const CXCursor *)b) != 0;
}

static void link_names(Parser *self)
{
    CXCursor *cursors = (CXCursor *)self->cursors->data;
    g_autoptr(GHashTable) declarations = g_hash_table_new(hash_cursor, equal_cursors);
    for (guint i = 0; i < self->cursors->len; i++) {
        GscSyntaxKind kind = get_node(self, i)->kind;
        if (kind >= GSC_SYNTAX_FUNCTION && kind <= GSC_SYNTAX_VARIABLE)
            g_hash_table_add(declarations, &cursors[i]);
    }
    for (guint i = 0; i < self->cursors->len; i++) {
        GscSyntaxNode *node = get_node(self, i);
        if (node->kind != GSC_SYNTAX_NAME && node->kind != GSC_SYNTAX_CALL)
            continue;
        CXCursor definition = clang.getCursorDefinition(clang.getCursorReferenced(cursors[i]));
        const CXCursor *target =
            clang.Cursor_isNull(definition) ? NULL : g_hash_table_lookup(declarations, &definition);
        node->to_target = target ? (gint32)(target - &cursors[i]) : 0;
    }
}

static char *find_problem(CXTranslationUnit unit)
{
    char *problem = NULL;
    for (guint i = 0; !problem && i < clang.getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(unit, i);
        if (clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            problem = g_strdup(intern(clang.getDiagnosticSpelling(diagnostic)));
        clang.disposeDiagnostic(diagnostic);
    }
    return problem;
}

/* Text */

/* Leaves out clang's own header, and writes its line marks as #line, which every compiler knows. */
static char *expand_source(const GscExperiment *experiment, GError **error)
{
    g_autoptr(GString) prelude = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(kept_macros); i++)
        g_string_append_printf(prelude, "#undef %s\n#define %s %s\n", kept_macros[i],
                               kept_macros[i], kept_macros[i]);
    if (experiment->instrumented)
        g_string_append(prelude, "#define PROBE(kind, slot, value) ((void)0)\n");
    g_string_append(prelude, "#pragma gsc_start\n");
    g_autoptr(GBytes) bytes = gsc_clang_preprocess(experiment, prelude->str, error);
    if (!bytes)
        return NULL;
    g_autofree char *all = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_auto(GStrv) lines = g_strsplit(strstr(all, "#pragma gsc_start\n"), "\n", -1);
    GString *text = g_string_new(NULL);
    g_autofree char *own = NULL;
    for (char **line = lines + 1; *line; line++) {
        if (!g_str_has_prefix(*line, "# ")) {
            /* A hint must stand right before its loop, where an edit may go. */
            gboolean hint = g_regex_match_simple("^\\s*#pragma (nounroll|unroll|clang loop)", *line,
                                                 G_REGEX_RAW, 0);
            g_string_append_printf(text, "%s\n", hint ? "" : *line);
            continue;
        }
        char *file = NULL;
        guint64 number = g_ascii_strtoull(*line + 2, &file, 10);
        if (!own)
            own = g_strdup(file);
        g_string_append_printf(text, "#line %u \"%s\"\n", (guint)MAX(number, 1),
                               g_str_has_prefix(file, own) ? FILE_NAME : "included");
    }
    return g_string_free(text, FALSE);
}

static GStrv list_arguments(const GscExperiment *experiment, gboolean expand, GError **error)
{
    g_auto(GStrv) options = gsc_clang_list_options(experiment, error);
    if (!options)
        return NULL;
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add_many(arguments, "-xcl", "--target=spir64", "-nostdinc", "-isystem",
                            GSC_CLANG_HEADERS, "-w", NULL);
    for (char **option = options; *option; option++) {
        if (!expand || !g_str_has_prefix(*option, "-D") || g_str_has_prefix(*option, "-D__") ||
            g_str_has_prefix(*option, "-Dcl_"))
            g_strv_builder_add(arguments, *option);
    }
    if (experiment->instrumented)
        g_strv_builder_add_many(arguments, "-DPROBE(kind, slot, value)=((void)0)",
                                "-DWIDEN()=((void)0)", "-DGIVE_UP(tries)=0", NULL);
    return g_strv_builder_end(arguments);
}

GscSyntax *gsc_parse(const GscExperiment *experiment, gboolean expand, GError **error)
{
    g_auto(GStrv) arguments = list_arguments(experiment, expand, error);
    if (!arguments || !load_libclang(error))
        return NULL;
    g_autoptr(GscSyntax) syntax = gsc_syntax_new();
    syntax->text = expand ? expand_source(experiment, error) : g_strdup(experiment->source);
    if (!syntax->text)
        return NULL;

    CXIndex index = clang.createIndex(FALSE, FALSE);
    struct CXUnsavedFile file = {FILE_NAME, syntax->text, strlen(syntax->text)};
    CXTranslationUnit unit =
        clang.parseTranslationUnit(index, FILE_NAME, (const char *const *)arguments,
                                   (int)g_strv_length(arguments), &file, 1, 0);
    if (unit) {
        g_autoptr(GArray) cursors = g_array_new(FALSE, FALSE, sizeof(CXCursor));
        Parser self = {syntax, clang.getFile(unit, FILE_NAME), cursors};
        clang.visitChildren(clang.getTranslationUnitCursor(unit), add_node, &self);
        link_names(&self);
        syntax->problem = find_problem(unit);
        clang.disposeTranslationUnit(unit);
    } else {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The compiler crashed on this source."));
    }
    clang.disposeIndex(index);
    return unit ? g_steal_pointer(&syntax) : NULL;
}
