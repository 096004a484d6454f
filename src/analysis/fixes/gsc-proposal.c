#include "analysis/fixes/gsc-proposal.h"

#include "analysis/fixes/gsc-code-facts.h"

static void proposal_free(gpointer data)
{
    GscProposal *proposal = data;
    g_free(proposal->title);
    g_free(proposal->source);
    g_free(proposal);
}

static const GscSyntaxNode *find_statement(const GscSyntax *syntax, guint line, guint column)
{
    const char *start = syntax->text;
    for (guint i = 1; start && i < line; i++)
        start = (start = strchr(start, '\n')) ? start + 1 : NULL;
    if (!start)
        return NULL;
    gsize offset = (gsize)(start - syntax->text) + (column ? column - 1 : strspn(start, " \t"));
    const GscSyntaxNode *found = NULL;
    GSC_SYNTAX_FOR_ALL (node, syntax) {
        if (node->start <= offset && offset < node->end && gsc_code_is_statement(node) &&
            gsc_code_is_written_out(node))
            found = node;
    }
    return found;
}

gboolean gsc_proposer_init(GscProposer *self, const GscExperiment *experiment,
                           const GscSyntax *syntax, const GscFinding *finding)
{
    const GscLaunch *launch = gsc_experiment_get_launch(experiment, finding->launch);
    *self = (GscProposer){experiment,
                          syntax,
                          finding,
                          launch,
                          gsc_syntax_find_function(syntax, launch->kernel),
                          .newline = strstr(syntax->text, "\r\n") ? "\r\n" : "\n",
                          .proposals = g_ptr_array_new_with_free_func(proposal_free)};
    const GscSyntaxNode *first = find_statement(syntax, finding->lines[0], finding->columns[0]);
    const GscSyntaxNode *second =
        finding->lines[1] || finding->columns[1]
            ? find_statement(syntax, MAX(finding->lines[0], finding->lines[1]), finding->columns[1])
            : first;
    if (!self->kernel || !first || !second)
        return FALSE;
    self->statements[0] = MIN(first, second);
    self->statements[1] = MAX(first, second);
    GSC_SYNTAX_FOR_TREE (node, self->kernel) {
        if (!self->buffer &&
            (node->kind == GSC_SYNTAX_PARAMETER || node->kind == GSC_SYNTAX_VARIABLE) &&
            g_strcmp0(node->name, finding->buffer) == 0)
            self->buffer = node;
    }
    const GscSyntaxNode *body = gsc_syntax_node_get_body(self->kernel);
    const char *indent = body->size > 1 ? gsc_proposer_get_indent(self, body + 1) : "";
    self->step = g_strdup(*indent ? indent : "    ");
    return TRUE;
}

void gsc_proposer_clear(GscProposer *self)
{
    g_free(self->step);
    g_ptr_array_unref(self->proposals);
}

void gsc_proposer_add(GscProposer *self, GscEdits *edits, GscDoubts doubts, const char *title, ...)
{
    GscProposal proposal = {NULL,
                            gsc_edits_apply(edits, self->syntax->text),
                            doubts,
                            {self->statements[0]->line, self->statements[1]->line}};
    if (!proposal.source)
        return;
    va_list arguments;
    va_start(arguments, title);
    proposal.title = g_strdup_vprintf(title, arguments);
    va_end(arguments);
    g_ptr_array_add(self->proposals, g_memdup2(&proposal, sizeof proposal));
}

static const char *intern(const GscProposer *self, guint start, gsize length)
{
    g_autofree char *text = g_strndup(self->syntax->text + start, length);
    return g_intern_string(text);
}

const char *gsc_proposer_get_text(const GscProposer *self, const GscSyntaxNode *node)
{
    return intern(self, node->start, node->end - node->start);
}

gboolean gsc_proposer_same_text(const GscProposer *self, const GscSyntaxNode *a,
                                const GscSyntaxNode *b)
{
    const char *x = gsc_proposer_get_text(self, gsc_syntax_node_skip_parentheses(a));
    const char *y = gsc_proposer_get_text(self, gsc_syntax_node_skip_parentheses(b));
    for (;; x++, y++) {
        x += strspn(x, " \t\r\n");
        y += strspn(y, " \t\r\n");
        if (*x != *y || *x == '\0')
            return *x == *y;
    }
}

static guint find_line_start(const GscProposer *self, guint offset)
{
    while (offset > 0 && self->syntax->text[offset - 1] != '\n')
        offset--;
    return offset;
}

const char *gsc_proposer_get_indent(const GscProposer *self, const GscSyntaxNode *node)
{
    guint start = find_line_start(self, node->start);
    return intern(self, start, strspn(self->syntax->text + start, " \t"));
}

static gboolean starts_line(const GscProposer *self, const GscSyntaxNode *node)
{
    return find_line_start(self, node->start) + strlen(gsc_proposer_get_indent(self, node)) ==
           node->start;
}

const char *gsc_proposer_invent_name(const GscProposer *self, const char *wish)
{
    for (guint number = 1;; number++) {
        g_autofree char *name = number > 1 ? g_strdup_printf("%s%u", wish, number) : g_strdup(wish);
        g_autofree char *word = g_strdup_printf("\\b%s\\b", name);
        if (!g_regex_match_simple(word, self->syntax->text, G_REGEX_RAW, 0))
            return g_intern_string(name);
    }
}

/* How many bytes from `offset` on match the pattern; -1 if none do. */
static int measure(const GscProposer *self, guint offset, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = -1;
    if (g_regex_match(regex, self->syntax->text + offset, 0, &match))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    return end;
}

guint gsc_proposer_find_end(const GscProposer *self, const GscSyntaxNode *statement)
{
    int length = measure(self, statement->end, "(\\s|/\\*.*?\\*/)*;");
    return statement->end + (guint)MAX(length, 0);
}

guint gsc_proposer_find_last_line(const GscProposer *self, const GscSyntaxNode *statement)
{
    guint line = 1;
    for (guint i = 0; i < statement->end; i++)
        line += self->syntax->text[i] == '\n';
    return line;
}

/* The end of the statement's line, past any comment; 0 if more code follows on it. */
static guint find_line_end(const GscProposer *self, const GscSyntaxNode *statement)
{
    guint end = gsc_proposer_find_end(self, statement);
    int length =
        measure(self, end, "([ \\t]|/\\*((?!\\*/)[^\\n])*\\*/)*(//[^\\r\\n]*)?(?=\\r?\\n)");
    return length < 0 ? 0 : end + (guint)length;
}

static void insert_lines(const GscProposer *self, GscEdits *edits, guint at, const char *indent,
                         const char *before, const char *lines, const char *after)
{
    g_autofree char *gap = indent ? g_strconcat(self->newline, indent, NULL) : g_strdup(" ");
    g_string_replace(gsc_edits_add(edits, at, at, "%s%s%s", before, lines, after), "\n", gap, 0);
}

void gsc_proposer_insert_before(const GscProposer *self, GscEdits *edits,
                                const GscSyntaxNode *statement, const char *lines)
{
    const char *indent =
        starts_line(self, statement) ? gsc_proposer_get_indent(self, statement) : NULL;
    insert_lines(self, edits, statement->start, indent, "", lines, "\n");
}

void gsc_proposer_insert_after(const GscProposer *self, GscEdits *edits,
                               const GscSyntaxNode *statement, const char *lines)
{
    gsc_proposer_insert_after_as(self, edits, statement, statement, lines);
}

void gsc_proposer_insert_after_as(const GscProposer *self, GscEdits *edits,
                                  const GscSyntaxNode *statement, const GscSyntaxNode *like,
                                  const char *lines)
{
    guint end = find_line_end(self, statement);
    gboolean is_body = gsc_syntax_node_get_parent(statement)->kind != GSC_SYNTAX_BLOCK;
    if (end && (starts_line(self, statement) || !is_body))
        insert_lines(self, edits, end, gsc_proposer_get_indent(self, like), "\n", lines, "");
    else
        insert_lines(self, edits, gsc_proposer_find_end(self, statement), NULL, "\n", lines, "");
}

void gsc_proposer_open_block(const GscProposer *self, GscEdits *edits,
                             const GscSyntaxNode *statement)
{
    if (gsc_syntax_node_get_parent(statement)->kind == GSC_SYNTAX_BLOCK)
        return;
    guint at = statement->start;
    while (g_ascii_isspace(self->syntax->text[at - 1]))
        at--;
    guint line = find_line_start(self, at);
    if (g_strstr_len(self->syntax->text + line, at - line, "//"))
        gsc_proposer_insert_before(self, edits, statement, "{");
    else
        gsc_edits_add(edits, at, at, " {");
}

void gsc_proposer_close_block(const GscProposer *self, GscEdits *edits,
                              const GscSyntaxNode *statement)
{
    const GscSyntaxNode *parent = gsc_syntax_node_get_parent(statement);
    if (parent->kind == GSC_SYNTAX_BLOCK)
        return;
    guint end = starts_line(self, statement) ? find_line_end(self, statement) : 0;
    insert_lines(self, edits, end ? end : gsc_proposer_find_end(self, statement),
                 end ? gsc_proposer_get_indent(self, parent) : NULL, "\n", "}", "");
}

void gsc_proposer_remove(const GscProposer *self, GscEdits *edits, const GscSyntaxNode *statement)
{
    guint start = statement->start, end = gsc_proposer_find_end(self, statement);
    int rest = starts_line(self, statement) ? measure(self, end, "[ \\t]*\\r?\\n") : -1;
    if (rest > 0)
        start = find_line_start(self, start);
    else
        rest = measure(self, end, "[ \\t]*");
    gsc_edits_add(edits, start, end + (guint)rest, "%s", "");
}
