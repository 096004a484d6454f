/* Index expressions are evaluated over intervals. A name stands for its scalar argument, its macro,
 * or the nearest assignment before it; a loop's counter runs up to its bound. Conditions are
 * ignored. Every function that takes `at` moves it past what it has read. */
#include "analysis/gsc-reach.h"

#include "model/gsc-options.h"
#include "model/gsc-source.h"

#include <math.h>

#define MAX_DEPTH 64
/* Tokens looked at, so that no source makes this slow. */
#define BUDGET 4000000

typedef struct {
    double low, high;
} Span;

static Span read_expression(GscKernelText *self, int *at, int min_precedence);

/* `at` may be just outside the tokens: they are padded. */
static gboolean is(const GscKernelText *self, int at, const char *token)
{
    return strcmp(self->tokens[at], token) == 0;
}

static gboolean is_any(const GscKernelText *self, int at, const char *const *tokens)
{
    return g_strv_contains(tokens, self->tokens[at]);
}
#define IS_ANY(self, at, ...) is_any((self), (at), (const char *const[]){__VA_ARGS__, NULL})

static gboolean is_over(const GscKernelText *self, int at)
{
    return *self->tokens[at] == '\0';
}

/* The token after the bracket that closes the one at `at`. */
static int skip_brackets(GscKernelText *self, int at)
{
    for (int depth = 0; !is_over(self, at) && self->budget-- > 0;) {
        char c = *self->tokens[at++];
        depth += (strchr("([{", c) != NULL) - (strchr(")]}", c) != NULL);
        if (depth <= 0)
            break;
    }
    return at;
}

static Span hull(Span a, Span b)
{
    return (Span){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static Span multiply(Span a, Span b)
{
    return hull((Span){a.low * b.low, a.high * b.high},
                (Span){MIN(a.low * b.high, a.high * b.low), MAX(a.low * b.low, a.low * b.high)});
}

static Span give_up(GscKernelText *self)
{
    self->found.vague = TRUE;
    return (Span){0, 0};
}

static Span read_at(GscKernelText *self, int at)
{
    return read_expression(self, &at, 1);
}

static Span read_variable(GscKernelText *self, int assignment)
{
    const char *name = self->tokens[assignment];
    Span value = read_at(self, assignment + 2);
    int bound = 0;
    for (int at = assignment + 1; at < self->end && self->budget-- > 0; at++) {
        if (!is(self, at, name))
            continue;
        if (IS_ANY(self, at + 1, ">>=", "<<=", "*=", "/=") ||
            (is(self, at + 1, "=") && is(self, at + 2, name) &&
             IS_ANY(self, at + 3, "/", "*", ">>", "<<")))
            return give_up(self); /* a tree's stride, whose uses are guarded */
        if (is(self, at + 1, "="))
            break;
        if (bound == 0 && IS_ANY(self, at + 1, "<", "<="))
            bound = at + 1;
        if (!IS_ANY(self, at + 1, "++", "+=") && !is(self, at - 1, "++"))
            continue;
        if (bound == 0)
            return hull(value, give_up(self));
        int limit = bound + 1;
        return (Span){value.low, read_expression(self, &limit, 2).high - is(self, bound, "<")};
    }
    return value;
}

static Span read_name(GscKernelText *self, int use)
{
    const char *name = self->tokens[use];
    /* The search starts before this statement, so that x = x + 1 finds the x before it. */
    int at = use;
    while (at > 1 && !IS_ANY(self, at, ";", "=", "{", "\n") && self->budget-- > 0)
        at--;
    for (at -= is(self, at, "=") ? 2 : 0; use < self->end && at > self->start && self->budget-- > 0;
         at--) {
        if (is(self, at, name) && is(self, at + 1, "="))
            return read_variable(self, at);
    }
    for (guint i = 0; i < self->signature->parameters->len; i++) {
        if (g_str_equal(((GscParameter *)self->signature->parameters->pdata[i])->name, name)) {
            self->found.by_scalars = TRUE;
            return (Span){self->scalars[i], self->scalars[i]};
        }
    }
    for (at = 1; at < self->end && self->budget-- > 0; at++) {
        if (is(self, at, name) && is(self, at - 1, "define"))
            return read_at(self, at + 1);
    }
    return give_up(self);
}

static Span read_call(GscKernelText *self, int *at)
{
    int name = (*at)++, end = skip_brackets(self, *at);
    Span args[3] = {0};
    for (guint n = 0; n < 3 && IS_ANY(self, *at, "(", ","); n++) {
        ++*at;
        args[n] = read_expression(self, at, 1);
    }
    *at = end;
    guint d = args[0].high == 1 ? 1 : args[0].high == 2 ? 2 : 0;
    double global = (double)self->global[d], local = (double)self->local[d];
    double count = IS_ANY(self, name, "get_global_id", "get_global_size") ? global
                   : IS_ANY(self, name, "get_local_id", "get_local_size") ? local
                   : IS_ANY(self, name, "get_group_id", "get_num_groups") ? ceil(global / local)
                                                                          : 0;
    if (count > 0)
        return g_str_has_suffix(self->tokens[name], "_id") ? (Span){0, count - 1}
                                                           : (Span){count, count};
    if (is(self, name, "min"))
        return (Span){MIN(args[0].low, args[1].low), MIN(args[0].high, args[1].high)};
    if (is(self, name, "clamp"))
        return hull(args[1], args[2]);
    if (IS_ANY(self, name, "mul24", "mad24"))
        return (Span){0, multiply(args[0], args[1]).high + args[2].high};
    return hull(hull(args[0], args[1]), is(self, name, "max") ? args[1] : give_up(self));
}

static gboolean is_cast(const GscKernelText *self, int at)
{
    const char *word = self->tokens[at + 1];
    g_autofree char *scalar = g_strndup(word, strcspn(word, "123468"));
    return gsc_type_from_name(scalar, &(GscType){0}) || IS_ANY(self, at + 1, "size_t", "unsigned");
}

static Span read_load(GscKernelText *self, int *at)
{
    gboolean is_fraction = FALSE;
    for (guint i = 0; i < self->signature->parameters->len; i++) {
        const GscParameter *parameter = self->signature->parameters->pdata[i];
        is_fraction |= is(self, *at, parameter->name) && gsc_type_is_float(parameter->type);
    }
    *at = skip_brackets(self, *at + 1);
    self->found.by_data = TRUE;
    return (Span){0, is_fraction ? 0.999 : GSC_REACH_DATA_LIMIT - 1};
}

static Span read_operand(GscKernelText *self, int *at)
{
    const char *token = self->tokens[*at];
    if (*token == '(') {
        int open = *at;
        *at = skip_brackets(self, open);
        return is_cast(self, open) ? read_expression(self, at, G_MAXINT) : read_at(self, open + 1);
    }
    if (*token == '-') {
        ++*at;
        Span value = read_expression(self, at, G_MAXINT);
        return (Span){-value.high, -value.low};
    }
    if (g_ascii_isdigit(*token)) {
        double value = g_ascii_strtod(self->tokens[(*at)++], NULL);
        return (Span){value, value};
    }
    if (!g_ascii_isalpha(*token) && *token != '_')
        return give_up(self);
    if (is(self, *at + 1, "("))
        return read_call(self, at);
    return is(self, *at + 1, "[") ? read_load(self, at) : read_name(self, (*at)++);
}

static int get_precedence(const GscKernelText *self, int at)
{
    return IS_ANY(self, at, "*", "/", "%")                                            ? 5
           : IS_ANY(self, at, "+", "-")                                               ? 4
           : IS_ANY(self, at, "<<", ">>")                                             ? 3
           : IS_ANY(self, at, "&", "|", "^")                                          ? 2
           : IS_ANY(self, at, "<", ">", "<=", ">=", "==", "!=", "&&", "||", "?", ":") ? 1
                                                                                      : 0;
}

static Span apply(const char *sign, Span a, Span b)
{
    if (g_str_equal(sign, "<<") || g_str_equal(sign, ">>"))
        return apply(*sign == '<' ? "*" : "/", a, (Span){exp2(b.low), exp2(b.high)});
    switch (*sign) {
    case '+':
        return (Span){a.low + b.low, a.high + b.high};
    case '-':
        return (Span){a.low - b.high, a.high - b.low};
    case '*':
        return multiply(a, b);
    case '/':
        return (Span){floor(a.low / MAX(b.high, 1)), floor(a.high / MAX(b.low, 1))};
    case '%':
        return (Span){0, b.high - 1};
    case '&':
    case '?':
        return (Span){0, b.high};
    default:
        return hull(a, b);
    }
}

static Span read_expression(GscKernelText *self, int *at, int min_precedence)
{
    if (self->depth >= MAX_DEPTH || self->budget-- <= 0)
        return give_up(self);
    self->depth++;
    Span value = read_operand(self, at);
    /* A vector's first lane stands for all. */
    while (is(self, *at, ".") && !is_over(self, *at + 1))
        *at += 2;
    for (int precedence; (precedence = get_precedence(self, *at)) >= min_precedence;) {
        const char *sign = self->tokens[(*at)++];
        value = apply(sign, value, read_expression(self, at, precedence + 1));
    }
    self->depth--;
    return value;
}

/* 4 if the body calls vload4 or vstore4, and so on. */
static double find_vector_width(const GscKernelText *self)
{
    double width = 1;
    for (int at = self->start; at < self->end; at++) {
        const char *token = self->tokens[at];
        if (g_str_has_prefix(token, "vload") || g_str_has_prefix(token, "vstore"))
            width = fmax(width, g_ascii_strtod(token + strcspn(token, "123468"), NULL));
    }
    return width;
}

GscReach gsc_kernel_text_measure(GscKernelText *self, const char *array)
{
    double items = (double)self->global[0] * (double)self->global[1] * (double)self->global[2];
    double length = 1, width = find_vector_width(self);
    self->found = (GscReach){.vague = !gsc_kernel_text_has(self, array, NULL)};
    self->found.is_read = self->found.vague;
    for (int at = self->start; at < self->end; at++) {
        if (!is(self, at, array) || is(self, at - 1, "."))
            continue;
        gboolean indexed = is(self, at + 1, "[");
        int call = at - 2 - is(self, at - 1, "&"),
            after = indexed ? skip_brackets(self, at + 1) : at + 1;
        gboolean atomic = call >= 0 && g_str_has_prefix(self->tokens[call], "atom");
        double reach =
            indexed || IS_ANY(self, at + 1, "+", "+=") ? read_at(self, at + 2).high + 1 : 1;
        if (!indexed && !atomic && !is(self, at - 1, "*"))
            reach += items * width - 1; /* the pointer goes on elsewhere */
        length = fmax(length, floor(reach));
        /* data[i] *= 2 needs values to work on; total[0] += x needs zeros. */
        self->found.is_read |=
            !atomic && !IS_ANY(self, after, "=", "+=", "-=", "++", "|=") && !is(self, at - 1, "++");
    }
    self->found.length = length;
    self->found.vague |= self->budget <= 0;
    return self->found;
}

gsize gsc_kernel_text_find_tile(GscKernelText *self, gboolean *flat)
{
    double smallest = INFINITY;
    for (int at = self->start; at < self->end; at++) {
        if (!IS_ANY(self, at, "local", "__local"))
            continue;
        while (at < self->end && !IS_ANY(self, at, "[", ";", "="))
            at++;
        if (!is(self, at, "["))
            continue;
        /* Of [TILE + 2], the first term is the group and the rest is its halo. */
        int first = at + 1;
        double size = read_expression(self, &first, 5).high;
        if (size >= 4 && size < smallest) {
            smallest = size;
            *flat = !is(self, skip_brackets(self, at), "[");
        }
    }
    return smallest < G_MAXINT ? (gsize)smallest : 0;
}

gboolean gsc_kernel_text_has(const GscKernelText *self, const char *token, const char *next)
{
    for (int at = self->start; at < self->end; at++) {
        if (is(self, at, token) && (!next || is(self, at + 1, next)))
            return TRUE;
    }
    return FALSE;
}

/* The -D options as directives, then the source; one token before and four empty ones after. */
static GStrv split_padded(const char *source, const char *options)
{
    g_autoptr(GString) text = g_string_new(";\n");
    g_auto(GStrv) words = gsc_options_split(options, NULL);
    for (char **word = words; word && *word; word++) {
        if (g_str_has_prefix(*word, "-D"))
            g_string_append_printf(text, "#define %s\n", g_strdelimit(*word + 2, "=", ' '));
    }
    GStrv tokens = gsc_source_split(g_string_append(text, source)->str);
    guint count = g_strv_length(tokens);
    tokens = g_renew(char *, tokens, count + 5);
    for (guint i = 0; i < 5; i++)
        tokens[count + i] = i < 4 ? g_strdup("") : NULL;
    return tokens;
}

GscKernelText *gsc_kernel_text_new(const char *source, const char *options,
                                   const GscSignature *signature)
{
    GscKernelText *self = g_new(GscKernelText, 1);
    *self = (GscKernelText){
        .global = {1, 1, 1},
        .local = {1, 1, 1},
        .scalars = g_new0(double, signature->parameters->len),
        .signature = signature,
        .tokens = split_padded(source, options),
        .budget = BUDGET,
    };
    for (int at = 1; self->end == 0 && !is_over(self, at); at++) {
        int body = is(self, at, signature->name) ? skip_brackets(self, at + 1) : 0;
        if (is(self, body, "{")) {
            self->start = body;
            self->end = skip_brackets(self, body);
        }
    }
    return self;
}

void gsc_kernel_text_free(GscKernelText *self)
{
    g_strfreev(self->tokens);
    g_free(self->scalars);
    g_free(self);
}
