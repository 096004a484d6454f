/* A formula is parsed into a tree, and the tree is evaluated once for each index.
 *
 * Every number carries a bound on how far a kernel that works in floats may be from it. The bound
 * stays 0 while each step is exact in that precision, so that whole numbers are judged exactly. A
 * sum of n terms that is not exact is allowed min(n - 1, 4 sqrt(n)) roundings of the sum of its
 * magnitudes: the worst case of n would hide lost updates. */
#include "model/gsc-formula.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#define MAX_TEXT 1000
#define CHUNK ((gsize)1024)
#define ANY_LENGTH G_MAXSIZE
/* What OpenCL allows its functions, in roundings: 2.5 and at most 16 units in the last place. */
#define DIVISION_ROUNDINGS 6
#define FUNCTION_ROUNDINGS 32

typedef struct {
    long double value;
    double error;
    guint64 bits; /* the low bits of a whole value, also past what `value` holds */
} Number;

typedef enum {
    /* The folds come first, with the values of GscFold. */
    OP_SCAN = GSC_N_FOLDS,
    OP_NUMBER,
    OP_INDEX,
    OP_BUFFER,
    OP_ELEMENT,
    OP_CHOICE,
    OP_OR,
    OP_AND,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AT_MOST,
    OP_AT_LEAST,
    OP_LESS,
    OP_MORE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_LESSER,
    OP_GREATER,
    OP_ROUND_UP,
    OP_POWER,
    OP_RANDOM,
    OP_LENGTH,
    OP_WRAP,
    OP_EXACT,   /* a function that makes no error of its own */
    OP_INEXACT, /* one that does */
} Op;

/* A fold under way. */
typedef struct {
    gsize count;
    Number total;
    double magnitude; /* of a sum: no partial result is larger */
    double quantum;   /* and a power of two that divides every term, while that matters */
} Tally;

typedef struct Node Node;
struct Node {
    guint op; /* an Op, or a GscFold */
    Node *args[3];
    gsize length;        /* of its values, or ANY_LENGTH */
    gboolean uses_index; /* outside any fold */
    Number number;
    long double (*function)(long double);
    Tally tally;
    const GscBuffer *buffer;
    gsize offset;
    GscArray *chunk; /* the buffer's values from `chunk_start` */
    gsize chunk_start;
};

typedef struct {
    const char *text, *at;
    const GscScope *scope;
    GPtrArray *buffers; /* NULL in a size */
    GscType type;
    double rounding; /* of one operation, as a fraction of its result; 0 among integers */
    guint64 inputs;
    gboolean only_checks;
    GPtrArray *nodes;
    GError *error; /* the first one sticks */
} Formula;

static const struct {
    const char *name;
    guint n_args, op;
    long double (*function)(long double);
} functions[] = {
    {"sum", 1, GSC_FOLD_SUM},       {"product", 1, GSC_FOLD_PRODUCT},
    {"min", 1, GSC_FOLD_MIN},       {"max", 1, GSC_FOLD_MAX},
    {"scan", 1, OP_SCAN},           {"length", 1, OP_LENGTH},
    {"min", 2, OP_LESSER},          {"max", 2, OP_GREATER},
    {"roundup", 2, OP_ROUND_UP},    {"pow", 2, OP_POWER},
    {"random", 2, OP_RANDOM},       {"wrap", 1, OP_WRAP},
    {"ceil", 1, OP_EXACT, ceill},   {"floor", 1, OP_EXACT, floorl},
    {"abs", 1, OP_EXACT, fabsl},    {"round", 1, OP_EXACT, roundl},
    {"sqrt", 1, OP_INEXACT, sqrtl}, {"log2", 1, OP_INEXACT, log2l},
    {"exp", 1, OP_INEXACT, expl},   {"log", 1, OP_INEXACT, logl},
    {"sin", 1, OP_INEXACT, sinl},   {"cos", 1, OP_INEXACT, cosl},
};

/* A higher level binds more tightly. */
static const struct {
    const char *sign;
    guint level;
    Op op;
} operators[] = {
    {"||", 0, OP_OR},       {"&&", 1, OP_AND},      {"==", 2, OP_EQUAL},   {"!=", 2, OP_UNEQUAL},
    {"<=", 3, OP_AT_MOST},  {">=", 3, OP_AT_LEAST}, {"<", 3, OP_LESS},     {">", 3, OP_MORE},
    {"+", 4, OP_ADD},       {"-", 4, OP_SUBTRACT},  {"*", 5, OP_MULTIPLY}, {"/", 5, OP_DIVIDE},
    {"%", 5, OP_REMAINDER},
};
#define N_LEVELS 6

const char *gsc_fold_get_name(GscFold fold)
{
    return fold == GSC_FOLD_NONE ? "" : functions[fold - 1].name;
}

G_GNUC_PRINTF(2, 3) static void fail(Formula *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = gsc_text_excerpt(self->text);
    if (!self->error)
        gsc_fail(&self->error, GSC_ERROR_INPUT, _("In “%s”: %s"), shown, cause);
    self->at = "";
}

/* Numbers */

static Number make_number(long double value)
{
    guint64 bits = fabsl(value) < 0x1p64L ? (guint64)fabsl(value) : 0;
    return (Number){value, 0, value < 0 ? -bits : bits};
}

static Number load_number(const GscArray *values, gsize index)
{
    if (gsc_type_is_float(values->type))
        return make_number(gsc_array_get(values, index));
    guint64 bits = gsc_array_get_bits(values, index);
    return (Number){gsc_type_is_signed(values->type) ? (long double)(gint64)bits : bits, 0, bits};
}

double gsc_type_get_rounding(GscType type)
{
    return gsc_type_is_float(type) ? gsc_type_get_epsilon(type) / 2 : 0;
}

/* The error of an operation: what it inherits, and unless it is exact, some roundings of `size`. */
static Number round_off(const Formula *self, Number result, long double inherited, long double size)
{
    int exponent = 0;
    long double digits = self->rounding > 0 ? frexpl(result.value, &exponent) / self->rounding : 0;
    if (inherited > 0 || digits != truncl(digits))
        result.error = (double)(inherited + self->rounding * fabsl(size));
    return result;
}

static Number combine(const Formula *self, guint op, Number a, Number b)
{
    long double x = a.value, y = b.value;
    switch (op) {
    case OP_ADD:
        return round_off(self, (Number){x + y, 0, a.bits + b.bits}, a.error + b.error,
                         2 * (fabsl(x) + fabsl(y)));
    case OP_SUBTRACT:
        return combine(self, OP_ADD, a, (Number){-y, b.error, -b.bits});
    case OP_MULTIPLY:
    case GSC_FOLD_PRODUCT:
        return round_off(self, (Number){x * y, 0, a.bits * b.bits},
                         a.error * (fabsl(y) + b.error) + b.error * fabsl(x), 2 * x * y);
    case OP_DIVIDE: {
        Number quotient = make_number(x / y);
        long double size = fabsl(x / y);
        quotient.error = (double)((a.error + b.error * size) / fabsl(y) +
                                  DIVISION_ROUNDINGS * self->rounding * size);
        return quotient;
    }
    case OP_LESSER:
    case GSC_FOLD_MIN:
    case OP_GREATER:
    case GSC_FOLD_MAX: {
        gboolean wants_less = op == OP_LESSER || op == GSC_FOLD_MIN;
        Number chosen = isnan(x) || (wants_less ? y < x : y > x) ? b : a;
        chosen.error = MAX(a.error, b.error);
        return chosen;
    }
    case OP_POWER: {
        Number power = make_number(powl(x, y));
        power.error = (double)(fabsl(powl(x + copysignl(a.error, x), y + b.error) - power.value) +
                               FUNCTION_ROUNDINGS * self->rounding * fabsl(power.value));
        return power;
    }
    case OP_REMAINDER:
        return make_number(fmodl(x, y));
    case OP_ROUND_UP:
        return make_number(y == 0 ? x : ceill(x / y) * y);
    case OP_RANDOM:
        return make_number((long double)(gsc_random_at(a.bits, b.bits) >> 11) * 0x1p-53L);
    case OP_EQUAL:
    case OP_UNEQUAL:
        return make_number((x == y) == (op == OP_EQUAL));
    case OP_AT_MOST:
        return make_number(x <= y);
    case OP_AT_LEAST:
        return make_number(x >= y);
    default:
        return make_number(op == OP_LESS ? x < y : x > y);
    }
}

static void tally_add(const Formula *self, Tally *tally, guint op, Number term)
{
    if (op != GSC_FOLD_SUM) {
        tally->total = tally->count++ == 0 ? term : combine(self, op, tally->total, term);
        return;
    }
    tally->quantum = tally->count++ == 0 ? 0x1p200 : tally->quantum;
    tally->total.value += term.value;
    tally->total.error += term.error;
    tally->total.bits += term.bits;
    tally->magnitude += fabs((double)term.value);
    while (self->rounding > 0 && tally->magnitude * self->rounding <= tally->quantum &&
           tally->quantum > DBL_MIN && fmod((double)term.value, tally->quantum) != 0)
        tally->quantum /= 2;
}

static Number tally_get(const Formula *self, const Tally *tally)
{
    Number total = tally->total;
    double one = tally->magnitude * self->rounding, n = (double)tally->count;
    if (total.error > 0 || one > tally->quantum)
        total.error += one * MIN(n - 1, 4 * sqrt(n));
    return total;
}

/* Evaluation */

static Number read_buffer(Formula *self, Node *node, long double place)
{
    const GscBuffer *buffer = node->buffer;
    g_assert(buffer);
    if (!(place >= 0 && place < buffer->length)) {
        fail(self, _("index %s is outside “%s”, which has length %zu."),
             gsc_number_format(GSC_TYPE_DOUBLE, (double)floorl(place)).text, buffer->name,
             buffer->length);
        return make_number(0);
    }
    gsize index = (gsize)place;
    if (buffer->fill.kind == GSC_FILL_VALUES)
        return load_number(buffer->fill.values, index % buffer->fill.values->length);
    if (!node->chunk || index - node->chunk_start >= node->chunk->length) {
        gsc_array_unref(node->chunk);
        node->chunk = gsc_array_new(buffer->type, node->op == OP_BUFFER ? CHUNK : 1);
        node->chunk_start = index;
        gsc_fill_generate(&buffer->fill, buffer->type, index, node->chunk->length,
                          node->chunk->data);
    }
    return load_number(node->chunk, index - node->chunk_start);
}

static Number evaluate(Formula *self, Node *node, gsize i);

/* A fold is done once, and a scan is only ever asked for rising indices. */
static Number fold(Formula *self, Node *node, guint op, gsize count)
{
    while (node->tally.count < count && !self->error)
        tally_add(self, &node->tally, op, evaluate(self, node->args[0], node->tally.count));
    return tally_get(self, &node->tally);
}

static Number apply(const Formula *self, const Node *node, Number a)
{
    g_assert(node->function);
    Number result = make_number(node->function(a.value));
    long double spread = a.error == 0
                             ? 0
                             : fmaxl(fabsl(node->function(a.value + a.error) - result.value),
                                     fabsl(node->function(a.value - a.error) - result.value));
    result.error = (double)(spread + (node->op == OP_INEXACT) * FUNCTION_ROUNDINGS *
                                         self->rounding * fabsl(result.value));
    return result;
}

static Number wrap(const Formula *self, Number a)
{
    if (self->rounding > 0)
        return a;
    guint64 room = 0;
    GscArray cell = {self->type, 1, &room};
    gsc_array_set_bits(&cell, 0, a.bits);
    return load_number(&cell, 0);
}

static Number evaluate(Formula *self, Node *node, gsize i)
{
    g_assert(node);
    if (node->op < GSC_N_FOLDS)
        return fold(self, node, node->op, node->args[0]->length);
    switch (node->op) {
    case OP_SCAN:
        return fold(self, node, GSC_FOLD_SUM, i + 1);
    case OP_NUMBER:
        return round_off(self, node->number, 0, node->number.value);
    case OP_INDEX:
        return make_number(i);
    case OP_BUFFER:
        return read_buffer(self, node, node->offset + i);
    case OP_LENGTH:
        return make_number(node->args[0]->length);
    default:
        break;
    }
    Number a = evaluate(self, node->args[0], i);
    switch (node->op) {
    case OP_ELEMENT:
        return read_buffer(self, node, a.value);
    case OP_CHOICE:
        return evaluate(self, node->args[a.value != 0 ? 1 : 2], i);
    case OP_OR:
        return make_number(a.value != 0 || evaluate(self, node->args[1], i).value != 0);
    case OP_AND:
        return make_number(a.value != 0 && evaluate(self, node->args[1], i).value != 0);
    case OP_WRAP:
        return wrap(self, a);
    case OP_EXACT:
    case OP_INEXACT:
        return apply(self, node, a);
    default:
        return combine(self, node->op, a, evaluate(self, node->args[1], i));
    }
}

/* Parsing */

static void node_free(gpointer data)
{
    gsc_array_unref(((Node *)data)->chunk);
    g_free(data);
}

static Node *add_node(Formula *self, guint op, Node *a, Node *b, Node *c)
{
    Node *node = g_new(Node, 1);
    *node = (Node){op, {a, b, c}, ANY_LENGTH, op == OP_INDEX};
    for (guint k = 0; k < 3 && node->args[k] && op >= GSC_N_FOLDS && op != OP_LENGTH; k++) {
        node->length = MIN(node->length, node->args[k]->length);
        node->uses_index |= node->args[k]->uses_index;
    }
    g_ptr_array_add(self->nodes, node);
    return node;
}

static Node *add_number(Formula *self, long double value)
{
    Node *node = add_node(self, OP_NUMBER, NULL, NULL, NULL);
    node->number = make_number(value);
    return node;
}

static gboolean accept_sign(Formula *self, const char *sign)
{
    while (g_ascii_isspace(*self->at))
        self->at++;
    if (!g_str_has_prefix(self->at, sign))
        return FALSE;
    self->at += strlen(sign);
    return TRUE;
}

static Node *refuse_rest(Formula *self)
{
    g_autofree char *shown = gsc_text_excerpt(self->at);
    if (*self->at)
        fail(self, _("“%s” does not belong there."), shown);
    else
        fail(self, _("it ends too early."));
    return add_number(self, 0);
}

static void expect_sign(Formula *self, const char *sign)
{
    if (!accept_sign(self, sign))
        refuse_rest(self);
}

static Node *parse_choice(Formula *self);

/* call = name "(" choice ["," choice] ")" */
static Node *parse_call(Formula *self, const char *name)
{
    Node *a = parse_choice(self), *b = accept_sign(self, ",") ? parse_choice(self) : NULL;
    expect_sign(self, ")");
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint f = 0; f < G_N_ELEMENTS(functions); f++) {
        g_string_append_printf(known, "%s%s(%s)", f > 0 ? ", " : "", functions[f].name,
                               functions[f].n_args == 1 ? "x" : "x, y");
        if (!g_str_equal(name, functions[f].name) || functions[f].n_args != (b ? 2 : 1))
            continue;
        if ((functions[f].op <= OP_SCAN || functions[f].op == OP_LENGTH) && a->length == ANY_LENGTH)
            fail(self, _("%s() of one argument needs a buffer."), name);
        Node *node = add_node(self, functions[f].op, a, b, NULL);
        node->function = functions[f].function;
        return node;
    }
    fail(self, _("there is no such function “%s”. There are: %s."), name, known->str);
    return a;
}

/* buffer = name ["[" choice [":" choice] "]"] */
static Node *parse_buffer(Formula *self, guint index)
{
    const GscBuffer *buffer = g_ptr_array_index(self->buffers, index);
    self->inputs |= (guint64)1 << index % 64;
    self->rounding = MAX(self->rounding, gsc_type_get_rounding(buffer->type));
    Node *first = accept_sign(self, "[") ? parse_choice(self) : NULL;
    Node *count = first && accept_sign(self, ":") ? parse_choice(self) : NULL;
    if (first)
        expect_sign(self, "]");
    Node *node = first && !count ? add_node(self, OP_ELEMENT, first, NULL, NULL)
                                 : add_node(self, OP_BUFFER, NULL, NULL, NULL);
    node->buffer = buffer;
    if (node->op == OP_BUFFER)
        node->length = buffer->length;
    if (node->op == OP_ELEMENT || self->error || self->only_checks)
        return node;
    long double from = count ? evaluate(self, first, 0).value : 0;
    long double length = count ? evaluate(self, count, 0).value : buffer->length;
    if (!(from >= 0 && length >= 1 && from + length <= buffer->length)) {
        fail(self, _("that stretch is not within “%s”, which has length %zu."), buffer->name,
             buffer->length);
        return node;
    }
    node->offset = (gsize)from;
    node->length = (gsize)length;
    return node;
}

static Node *parse_name(Formula *self, const char *name, gboolean quoted)
{
    g_autoptr(GString) known = g_string_new(self->buffers ? ", i" : "");
    if (self->buffers && !quoted && g_str_equal(name, "i"))
        return add_node(self, OP_INDEX, NULL, NULL, NULL);
    for (guint b = 0; self->buffers && b < self->buffers->len; b++) {
        const GscBuffer *buffer = g_ptr_array_index(self->buffers, b);
        if (g_str_equal(buffer->name, name))
            return parse_buffer(self, b);
        g_string_append_printf(known, ", %s", buffer->name);
    }
    for (const GscScope *scope = self->scope; scope; scope = scope->outer) {
        if (g_str_equal(scope->name, name))
            return add_number(self, scope->value);
        g_string_append_printf(known, ", %s", scope->name);
    }
    if (g_str_equal(name, "inf"))
        return add_number(self, INFINITY);
    if (known->len > 0)
        fail(self, _("“%s” means nothing here. These do: %s."), name, known->str + 2);
    else
        fail(self, _("“%s” means nothing here. Use a number."), name);
    return add_number(self, 0);
}

/* factor = ("-" | "+" | "!") factor | "(" choice ")" | number | call | buffer | name,
 * where any name may stand between backticks */
static Node *parse_factor(Formula *self)
{
    if (accept_sign(self, "-"))
        return add_node(self, OP_MULTIPLY, add_number(self, -1), parse_factor(self), NULL);
    if (accept_sign(self, "+"))
        return parse_factor(self);
    if (accept_sign(self, "!"))
        return add_node(self, OP_EQUAL, add_number(self, 0), parse_factor(self), NULL);
    if (accept_sign(self, "(")) {
        Node *inner = parse_choice(self);
        expect_sign(self, ")");
        return inner;
    }
    const char *start = self->at;
    if (*start == '`' && strchr(start + 1, '`')) {
        self->at = strchr(start + 1, '`') + 1;
        g_autofree char *name = g_strndup(start + 1, self->at - start - 2);
        return parse_name(self, name, TRUE);
    }
    if (g_ascii_isdigit(start[*start == '.']))
        return add_number(self, g_ascii_strtod(start, (char **)&self->at));
    while (g_ascii_isalnum(*self->at) || *self->at == '_')
        self->at++;
    if (self->at == start)
        return refuse_rest(self);
    g_autofree char *name = g_strndup(start, self->at - start);
    return accept_sign(self, "(") ? parse_call(self, name) : parse_name(self, name, FALSE);
}

/* level = next-level { operator next-level } */
static Node *parse_level(Formula *self, guint level)
{
    if (level == N_LEVELS)
        return parse_factor(self);
    Node *left = parse_level(self, level + 1);
    for (guint k = 0; k < G_N_ELEMENTS(operators);) {
        if (operators[k].level == level && accept_sign(self, operators[k].sign)) {
            left = add_node(self, operators[k].op, left, parse_level(self, level + 1), NULL);
            k = 0;
        } else {
            k++;
        }
    }
    return left;
}

/* choice = level ["?" choice ":" choice] */
static Node *parse_choice(Formula *self)
{
    Node *condition = parse_level(self, 0);
    if (!accept_sign(self, "?"))
        return condition;
    Node *yes = parse_choice(self);
    expect_sign(self, ":");
    return add_node(self, OP_CHOICE, condition, yes, parse_choice(self));
}

static Node *parse(Formula *self)
{
    self->text = self->at = self->text ? self->text : "";
    self->nodes = g_ptr_array_new_with_free_func(node_free);
    if (strlen(self->text) > MAX_TEXT)
        fail(self, _("a formula can have %d characters at most."), MAX_TEXT);
    Node *root = parse_choice(self);
    if (accept_sign(self, "") && *self->at)
        refuse_rest(self);
    return root;
}

static gboolean finish(Formula *self, GError **error)
{
    g_ptr_array_unref(self->nodes);
    if (!self->error)
        return TRUE;
    g_propagate_error(error, self->error);
    return FALSE;
}

gboolean gsc_formula_evaluate(const char *text, const GscScope *scope, double *value,
                              GError **error)
{
    Formula self = {text, .scope = scope, .type = GSC_TYPE_LONG};
    Node *root = parse(&self);
    *value = self.error ? 0 : (double)evaluate(&self, root, 0).value;
    return finish(&self, error);
}

gboolean gsc_formula_evaluate_size(const char *text, const GscScope *scope, gsize min, gsize *size,
                                   GError **error)
{
    double value = 0;
    if (!gsc_formula_evaluate(text, scope, &value, error))
        return FALSE;
    if (value >= (double)min && value <= 0x1p53 && value == floor(value)) {
        *size = (gsize)value;
        return TRUE;
    }
    g_autofree char *shown = gsc_text_excerpt(text);
    GscNumberText number = gsc_number_format(GSC_TYPE_DOUBLE, value);
    if (g_str_equal(shown, number.text))
        return gsc_fail(error, GSC_ERROR_INPUT, _("%s is not a whole number from %zu to 2⁵³."),
                        shown, min);
    return gsc_fail(error, GSC_ERROR_INPUT,
                    _("“%s” gives %s, which is not a whole number from %zu to 2⁵³."), shown,
                    number.text, min);
}

GStrv gsc_formula_split(const char *text)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    int depth = 0;
    gboolean blank = text[strspn(text, " \t")] == '\0';
    for (const char *at = text, *start = text; !blank; at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (*at != '\0' && (*at != ',' || depth > 0))
            continue;
        g_autofree char *part = g_strndup(start, at - start);
        g_strv_builder_add(parts, g_strstrip(part));
        start = at + 1;
        blank = *at == '\0';
    }
    return g_strv_builder_end(parts);
}

GStrv gsc_formula_split_range(const char *text, GError **error)
{
    /* An x parts two sizes where it cannot be in a name or be one. */
    g_autoptr(GRegex) times =
        g_regex_new("×|(?:\\b|\\G)[0-9]+\\K[xX]|[\\w)]\\K\\s+[xX](?:\\s*(?=[0-9(])|\\s+(?=\\w))",
                    G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(times, text ? text : "", -1, 0, ",", 0, NULL);
    g_auto(GStrv) parts = gsc_formula_split(plain);
    if (*parts && g_strv_length(parts) <= 3)
        return g_steal_pointer(&parts);
    g_autofree char *shown = gsc_text_excerpt(text ? text : "");
    gsc_fail(error, GSC_ERROR_INPUT, _("“%s” must be one to three sizes, such as 64 or 16x16."),
             shown);
    return NULL;
}

gboolean gsc_formula_evaluate_range(const char *text, const GscScope *scope, gsize sizes[3],
                                    guint *dims, GError **error)
{
    g_auto(GStrv) parts = gsc_formula_split_range(text, error);
    if (!parts)
        return FALSE;
    *dims = g_strv_length(parts);
    sizes[0] = sizes[1] = sizes[2] = 1;
    for (guint d = 0; d < *dims; d++) {
        if (!gsc_formula_evaluate_size(parts[d], scope, 0, &sizes[d], error))
            return FALSE;
    }
    return TRUE;
}

char *gsc_formula_format_range(const gsize *sizes, guint dims)
{
    GString *text = g_string_new(NULL);
    for (guint d = 0; d < dims; d++)
        g_string_append_printf(text, d > 0 ? "x%zu" : "%zu", sizes[d]);
    return g_string_free(text, FALSE);
}

/* An integer buffer gets a quotient as C would give it. */
static GscFormulaResult collect(Formula *self, Node *root, gsize length)
{
    g_autoptr(GscArray) typed = gsc_array_new(self->type, length);
    g_autoptr(GscArray) doubles = gsc_array_new(GSC_TYPE_DOUBLE, length);
    GscArray *bounds = NULL;
    gboolean is_float = gsc_type_is_float(self->type), holds = TRUE;
    for (gsize i = 0; i < length && !self->error; i++) {
        Number number = evaluate(self, root, i);
        if (is_float) {
            gsc_array_set(typed, i, (double)number.value);
        } else {
            number.value = truncl(number.value);
            gsc_array_set_bits(typed, i, make_number(number.value).bits);
        }
        gsc_array_set(doubles, i, (double)number.value);
        holds &= load_number(typed, i).value == number.value;
        if (number.error > 0 && isfinite(number.error)) {
            bounds = bounds ? bounds : gsc_array_new(GSC_TYPE_DOUBLE, length);
            /* A device may flush anything below FLT_MIN to zero. */
            gsc_array_set(bounds, i, MAX(number.error, self->rounding > 0x1p-53 ? FLT_MIN : 0));
        }
    }
    const Node *outer = root->op == OP_WRAP ? root->args[0] : root;
    return (GscFormulaResult){gsc_array_ref(holds ? typed : doubles), bounds,
                              outer->op < GSC_N_FOLDS ? outer->op : GSC_FOLD_NONE, self->inputs};
}

gboolean gsc_formula_evaluate_values(const char *text, const GscScope *scope, GPtrArray *buffers,
                                     GscType type, gsize length, GscFormulaResult *result,
                                     GError **error)
{
    Formula self = {text, .scope = scope, .buffers = buffers, .type = type,
                    gsc_type_get_rounding(type)};
    Node *root = parse(&self);
    if (!self.error)
        *result = collect(&self, root,
                          root->length != ANY_LENGTH ? root->length
                          : root->uses_index         ? length
                                                     : 1);
    return finish(&self, error);
}

gboolean gsc_formula_check(const char *text, const GscScope *scope, GPtrArray *buffers,
                           GError **error)
{
    Formula self = {text, .scope = scope, .buffers = buffers, .only_checks = TRUE};
    parse(&self);
    return finish(&self, error);
}

GscFormulaResult gsc_formula_fold(GscFold fold, GscArray *values)
{
    GscBuffer buffer = {NULL, values->type, values->length, {GSC_FILL_VALUES, values}};
    Node all = {OP_BUFFER, .length = values->length, .buffer = &buffer}, root = {fold, {&all}};
    Formula self = {.type = values->type, gsc_type_get_rounding(values->type)};
    return collect(&self, &root, 1);
}

void gsc_formula_result_clear(GscFormulaResult *self)
{
    g_clear_pointer(&self->values, gsc_array_unref);
    g_clear_pointer(&self->bounds, gsc_array_unref);
}
