#include "analysis/guess/gsc-hints.h"

#include "model/gsc-arguments.h"
#include "model/gsc-source.h"

#include <math.h>

#define MAX_GROUP 1024
#define MAX_NUMBER 4096
#define MAX_NUMBERS 12

static gboolean is_named(const char *name, const char *pattern)
{
    return name && g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gboolean is_side(const char *name)
{
    return is_named(name, "width|height|depth|rows|cols|columns|pitch|dim|^ld.$|(^|_)n[xyzrc]$|"
                          "^[wh][abc]?$|^m$");
}

static gboolean is(const GscHints *self, guint at, const char *token)
{
    return at < self->end && g_str_equal(self->tokens[at], token);
}

/* Of a literal or a macro; else 0. */
static guint get_number(const GscHints *self, guint at)
{
    if (at >= self->end)
        return 0;
    const char *token = self->tokens[at];
    if (!g_ascii_isdigit(*token))
        return GPOINTER_TO_UINT(g_hash_table_lookup(self->macros, token));
    guint64 number = strchr(token, '.') ? 0 : g_ascii_strtoull(token, NULL, 0);
    return number <= MAX_NUMBER ? (guint)number : 0;
}

/* The bracket that closes the one at `at`. */
static guint find_close(const GscHints *self, guint at, const char *open, const char *close)
{
    for (int depth = 0; at < self->end; at++) {
        depth += is(self, at, open) - is(self, at, close);
        if (depth == 0)
            break;
    }
    return at;
}

/* The first definition that is a plain number counts, be it by #define, -D, const or enum. */
static void read_macros(GscHints *self)
{
    for (guint at = 1; at + 1 < self->end; at++) {
        char *name = self->tokens[at];
        gboolean assigned = is(self, at + 1, "=") && g_ascii_isupper(*name);
        if (!assigned && !is(self, at - 1, "define"))
            continue;
        guint value = at + 1 + assigned;
        value += is(self, value, "(");
        if (get_number(self, value) > 0 && value + 1 < self->end &&
            strchr("\n);,}", *self->tokens[value + 1]) && !get_number(self, at))
            g_hash_table_insert(self->macros, name, GUINT_TO_POINTER(get_number(self, value)));
    }
}

/* A kernel that a macro writes has no body to find; then all the text stands for it. */
static void find_body(GscHints *self)
{
    for (guint at = 0; at < self->end; at++) {
        if (!is(self, at, self->signature->name) || !is(self, at + 1, "("))
            continue;
        guint open = find_close(self, at + 1, "(", ")") + 1;
        if (is(self, open, "{")) {
            self->start = open;
            self->end = find_close(self, open, "{", "}");
        }
    }
}

static void add_number(GArray *numbers, guint number)
{
    guint at = 0;
    while (at < numbers->len && g_array_index(numbers, guint, at) < number)
        at++;
    if (numbers->len < MAX_NUMBERS &&
        (at == numbers->len || g_array_index(numbers, guint, at) != number))
        g_array_insert_val(numbers, at, number);
}

GscHints *gsc_hints_new(const char *source, const char *options, const GscSignature *signature)
{
    g_autoptr(GRegex) option = g_regex_new("-D\\s*(\\w+)=(\\w+)|(?s).", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (g_regex_match(option, options ? options : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *line = g_match_info_expand_references(match, "#define \\1 \\2\n", NULL);
        if (g_match_info_get_match_count(match) > 1)
            g_string_append(text, line);
    }
    GscHints *self = g_new(GscHints, 1);
    *self = (GscHints){signature, gsc_source_split(g_string_append(text, source)->str),
                       .macros = g_hash_table_new(g_str_hash, g_str_equal),
                       .numbers = g_array_new(FALSE, FALSE, sizeof(guint)),
                       .named = g_array_new(FALSE, FALSE, sizeof(guint))};
    self->end = g_strv_length(self->tokens);
    read_macros(self);
    find_body(self);
    for (guint at = self->start; at < self->end; at++) {
        if (get_number(self, at) >= 3)
            add_number(self->numbers, get_number(self, at));
        if (get_number(self, at) >= 2 && !g_ascii_isdigit(*self->tokens[at]))
            add_number(self->named, get_number(self, at));
    }
    return self;
}

void gsc_hints_free(GscHints *self)
{
    g_hash_table_unref(self->macros);
    g_array_unref(self->numbers);
    g_array_unref(self->named);
    g_strfreev(self->tokens);
    g_free(self);
}

gboolean gsc_hints_has(const GscHints *self, const char *token, const char *next)
{
    for (guint at = self->start; at < self->end; at++) {
        if (is(self, at, token) && (!next || is(self, at + 1, next)))
            return TRUE;
    }
    return FALSE;
}

/* `at` is the first bracket of a local array. Its largest term is the size that matters, as in
 * [2 * WG + 1]. Where that is the only one, it stands for all the sides of a group together. */
static gsize read_array_side(const GscHints *self, guint at, guint dims)
{
    guint close = find_close(self, at, "[", "]"), side = 0, n_terms = 0;
    for (guint i = at; i < close; i++) {
        side = MAX(side, get_number(self, i));
        n_terms += get_number(self, i) > 2;
    }
    if (is(self, close + 1, "[") || n_terms > 1)
        return side;
    return side < 4 ? 0 : (gsize)(pow(side, 1.0 / dims) + 1e-6);
}

gsize gsc_hints_find_side(const GscHints *self, guint dims)
{
    gsize side = 0, named = 0;
    gboolean in_local = FALSE;
    for (guint at = self->start; at < self->end; at++) {
        in_local = is(self, at, "local") || is(self, at, "__local") ||
                   (in_local && !strchr(";=()", *self->tokens[at]));
        gsize found = in_local && is(self, at, "[") && !is(self, at - 1, "]")
                          ? read_array_side(self, at, dims)
                          : 0;
        side = found >= 2 && (side == 0 || found < side) ? found : side;
        if (named == 0 && !g_ascii_isdigit(*self->tokens[at]) && get_number(self, at) >= 2 &&
            (is_named(self->tokens[at], "block|tile|^wg|group|local|threads|^[tb]s$") ||
             (dims == 2 && get_number(self, at) <= 32 && is_side(self->tokens[at]) &&
              gsc_hints_has(self, "get_local_id", NULL))) &&
            !is_named(self->tokens[at], "per_?(thread|item)|(num|n)_?(blocks|groups|tiles)|log"))
            named = get_number(self, at);
    }
    /* An array of 18 is one of 16 with a halo. */
    gsize power = (gsize)1 << (g_bit_storage(side) - 1);
    side = side >= 16 && side - power <= 8 && side % 2 == 0 && side % 10 != 0 ? power : side;
    if (side == 0)
        side = pow((double)named, dims) > MAX_GROUP ? (gsize)(pow((double)named, 1.0 / dims) + 1e-6)
                                                    : named;
    return side >= 2 && pow((double)side, dims) <= MAX_GROUP ? side : 0;
}

gboolean gsc_hints_is_count(const char *name)
{
    return is_named(name, "^n$|^n_?(el|it|val|point|row)|num|count|size|len|total|elem|^no_of");
}

static const GscParameter *get_parameter(const GscHints *self, guint index)
{
    return g_ptr_array_index(self->signature->parameters, index);
}

/* Also as in "(name + 1) * row". */
static gboolean is_factor(const GscHints *self, const char *name)
{
    for (guint at = self->start; at < self->end; at++) {
        if (is(self, at, name) && is(self, at + 3, ")") && get_number(self, at + 2) > 0 &&
            (is(self, at + 4, "*") || (at >= 2 && is(self, at - 2, "*"))))
            return TRUE;
    }
    return gsc_hints_has(self, "*", name) || gsc_hints_has(self, name, "*");
}

static gboolean is_integer(const GscParameter *parameter)
{
    return parameter->space == GSC_SPACE_PRIVATE && !gsc_type_is_float(parameter->type);
}

static gboolean is_size(const char *name)
{
    return is_side(name) || gsc_hints_is_count(name) || is_named(name, "stride");
}

/* As in "name - x" and "name - 1 - x". */
static gboolean counts_back(const GscHints *self, const char *name)
{
    for (guint at = self->start; at < self->end; at++) {
        if (is(self, at, name) && is(self, at + 1, "-") && !is(self, at - 1, "*") &&
            (get_number(self, at + 2) == 0 || is(self, at + 3, "-")))
            return TRUE;
    }
    return FALSE;
}

/* Beside a size, a factor whose name says nothing is more likely a row's number. A divisor makes
 * rows of the items, and a larger one would leave only one. What is counted back from is the end of
 * a row, which a larger value would move out of the items' reach. */
gboolean gsc_hints_is_pitch(const GscHints *self, guint index)
{
    const char *name = get_parameter(self, index)->name;
    for (guint i = 0; !is_size(name) && i < self->signature->parameters->len; i++) {
        if (is_integer(get_parameter(self, i)) && is_size(get_parameter(self, i)->name))
            return FALSE;
    }
    return is_integer(get_parameter(self, index)) && is_factor(self, name) &&
           !gsc_hints_has(self, "/", name) && !gsc_hints_has(self, "%", name) &&
           !counts_back(self, name);
}

gboolean gsc_hints_spreads(const GscHints *self, guint index)
{
    const GscParameter *parameter = get_parameter(self, index);
    if (gsc_type_is_float(parameter->type))
        return FALSE;
    if (parameter->space == GSC_SPACE_PRIVATE)
        return is_side(parameter->name) || is_factor(self, parameter->name);
    return is_named(parameter->name, "ind(ex|ices)|idx|ids?$|map|de?st|pos|addr|target|loc");
}

static guint count_sides(const GscHints *self)
{
    guint n_sides = 0;
    for (guint i = 0; i < self->signature->parameters->len; i++) {
        const GscParameter *parameter = get_parameter(self, i);
        n_sides += is_integer(parameter) && is_side(parameter->name) &&
                   gsc_hints_has(self, parameter->name, NULL);
    }
    return MIN(n_sides, 3);
}

/* As in "if (i >= name) return". */
static gboolean turns_away(const GscHints *self, const char *name)
{
    for (guint at = self->start; at < self->end; at++) {
        if (!is(self, at, ">=") || !is(self, at + 1, name))
            continue;
        guint next = at + 2;
        while (is(self, next, ")") || is(self, next, "{"))
            next++;
        if (is(self, next, "return") || is(self, next, "||") || is(self, next, "break"))
            return TRUE;
    }
    return FALSE;
}

gboolean gsc_hints_is_guard(const GscHints *self, guint index)
{
    for (guint at = self->start, close = 0; at < self->end; at++) {
        close = is(self, at, "if") ? find_close(self, at + 1, "(", ")") : close;
        if (at < close && (is(self, at, "<") || is(self, at, ">=")) &&
            is(self, at + 1, get_parameter(self, index)->name))
            return TRUE;
    }
    return FALSE;
}

GArray *gsc_hints_list_compared(const GscHints *self, guint index)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(GscHint));
    for (guint at = self->start; at + 2 < self->end; at++) {
        const char *sign = self->tokens[at + 1], *number = self->tokens[at + 2];
        if (is(self, at, get_parameter(self, index)->name) && g_ascii_isdigit(*number) &&
            is_named(sign, "^([<>=!]=|[<>])$"))
            g_array_append_vals(
                values,
                &(GscHint){.number = g_ascii_strtod(number, NULL) +
                                     (g_str_equal(sign, ">") || g_str_equal(sign, "<="))},
                1);
    }
    return values;
}

gboolean gsc_hints_is_for_one_group(const GscHints *self)
{
    const char *const *tokens = (const char *const *)self->tokens;
    return g_strv_contains(tokens, "get_local_id") && !g_strv_contains(tokens, "get_global_id") &&
           !g_strv_contains(tokens, "get_group_id");
}

static GscHint suggest_integer(const GscHints *self, const char *name, guint dims)
{
    static const struct {
        const char *pattern;
        GscHint hint;
    } by_name[] = {
        {"bins|buckets", {GSC_ROLE_NUMBER, GSC_SMALL_DATA}},
        {"(mask|filter|kernel|window)_?(w|h|size|len|dim)|taps|^ksize$", {GSC_ROLE_NUMBER, 3}},
        {"offset|start|first|base|^pass|stage|phase", {GSC_ROLE_NUMBER, 0}},
        {"iter|steps|rounds|radius|per_?(item|thread|work)|chunk", {GSC_ROLE_NUMBER, 2}},
        {"border|pad", {GSC_ROLE_NUMBER, 2}},
        {"groups|blocks", {GSC_ROLE_GROUPS}},
        {"(local|group|block|tile|wg)_?(size|dim|w)", {GSC_ROLE_GROUP_WIDTH, 1}},
    };
    for (guint i = 0; i < G_N_ELEMENTS(by_name); i++) {
        if (is_named(name, by_name[i].pattern))
            return by_name[i].hint;
    }
    if (dims == 1 && is_side(name) && count_sides(self) > 1)
        return (GscHint){GSC_ROLE_ROOT, count_sides(self)};
    if (dims > 1 && is_named(name, "height|rows|^h$|^ny$"))
        return (GscHint){GSC_ROLE_HEIGHT};
    gboolean bounds = gsc_hints_has(self, "<", name) || turns_away(self, name);
    if (is_side(name) || gsc_hints_is_count(name) || (bounds && !is_named(name, "stride|thresh")) ||
        (dims > 1 && is_named(name, "stride|^(?-i)K$")))
        return (GscHint){GSC_ROLE_WIDTH, 1};
    return (GscHint){GSC_ROLE_NUMBER, 1};
}

/* Whether the buffer is only ever added to or the like, as a result that starts from nothing. */
static gboolean is_accumulated(const GscHints *self, const char *name)
{
    for (guint at = self->start + 2; at < self->end; at++) {
        if (!is(self, at, name))
            continue;
        guint after = is(self, at + 1, "[") ? find_close(self, at + 1, "[", "]") + 1 : at + 1;
        guint call = at - 2 - (at > 2 && is(self, at - 1, "&"));
        if (!g_str_has_prefix(self->tokens[call], "atom") &&
            !(after < self->end && is_named(self->tokens[after], "^([-+|^]?=|\\+\\+|--)$")))
            return FALSE;
    }
    return TRUE;
}

GscHint gsc_hints_suggest(const GscHints *self, guint index, guint dims)
{
    const GscParameter *parameter = get_parameter(self, index);
    gboolean is_float = gsc_type_is_float(parameter->type);
    if (!gsc_parameter_has_scalar_type(parameter))
        return (GscHint){GSC_ROLE_NUMBER, 0, GSC_DATA_ZERO};
    if (parameter->space == GSC_SPACE_PRIVATE && is_float)
        return (GscHint){GSC_ROLE_NUMBER, !is_named(parameter->name, "^(lo|min)|min$")};
    if (parameter->space == GSC_SPACE_PRIVATE)
        return suggest_integer(self, parameter->name, dims);
    if (!parameter->is_const && is_accumulated(self, parameter->name))
        return (GscHint){.data = GSC_DATA_ZERO};
    if (!is_float && is_named(parameter->name, "perm|order|offsets?$|starts?$|ptr$|delim|rank"))
        return (GscHint){.data = GSC_DATA_INDICES};
    gboolean gathers = gsc_hints_has(self, "]", "]") || gsc_hints_has(self, "atomic_inc", NULL);
    return (GscHint){.data = gathers ? GSC_DATA_SMALL : GSC_DATA_RAMP};
}
