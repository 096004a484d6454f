#include "formats/gsc-sim-file.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "model/gsc-arguments.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>
#include <math.h>

#define SPACES " \t\n\r\v\f"

typedef struct {
    const char *at;
    guint line;
    char *word; /* the last one read; empty at the end */
} Scanner;

static void scanner_clear(Scanner *self)
{
    g_free(self->word);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scanner, scanner_clear)

typedef struct {
    gboolean has_size, has_type;
    gsize size;
    GscType type;
    char *fill, *range;
    gboolean dump, hex, noinit, null, read_only, write_only;
} Header;

static void header_clear(Header *self)
{
    g_free(self->fill);
    g_free(self->range);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Header, header_clear)

/* "<" and ">" are words of their own. At the end, `line` stays on the last word's. */
static const char *next_word(Scanner *self)
{
    guint line = self->line;
    while (*self->at && strchr(SPACES "#", *self->at)) {
        line += *self->at == '\n';
        self->at += *self->at == '#' ? strcspn(self->at, "\n") : 1;
    }
    gsize length = *self->at == '<' || *self->at == '>' ? 1 : strcspn(self->at, SPACES "#<>");
    g_free(self->word);
    self->word = g_strndup(self->at, length);
    self->at += length;
    self->line = length > 0 ? line : self->line;
    return self->word;
}

static gboolean need_word(Scanner *self, GError **error)
{
    return *next_word(self) != '\0' ||
           gsc_fail(error, GSC_ERROR_INPUT, _("The file ends too early."));
}

static gboolean refuse_word(const Scanner *self, GError **error)
{
    g_autofree char *shown = gsc_text_excerpt(self->word);
    return gsc_fail(error, GSC_ERROR_INPUT, _("“%s” does not belong here."), shown);
}

static gboolean parse_size(const char *text, gsize *size, GError **error)
{
    guint64 value = 0;
    if (!gsc_number_parse(text, &(GscArray){GSC_TYPE_ULONG, 1, &value}, 0, error))
        return FALSE;
    *size = value;
    return TRUE;
}

/* As Oclgrind does, it lets -1 stand for the largest unsigned value. Hex gives the bits. */
static gboolean parse_value(const char *text, gboolean hex, GscArray *values, gsize index,
                            GError **error)
{
    if (gsc_type_is_float(values->type))
        return gsc_number_parse(text, values, index, error);
    gboolean negative = *text == '-',
             bare = hex && g_ascii_strncasecmp(text + negative, "0x", 2) != 0;
    g_autofree char *number =
        g_strconcat(negative ? "-" : "", bare ? "0x" : "", text + negative, NULL);
    GscArray view = *values;
    /* Each unsigned type follows its signed twin. */
    if (negative || hex)
        view.type = values->type - !gsc_type_is_signed(values->type) + !negative;
    return gsc_number_parse(number, &view, index, error);
}

static gboolean read_header_word(Scanner *scanner, Header *self, GError **error)
{
    const struct {
        const char *word;
        gboolean *flag;
    } flags[] = {{"dump", &self->dump}, {"hex", &self->hex},      {"noinit", &self->noinit},
                 {"null", &self->null}, {"ro", &self->read_only}, {"wo", &self->write_only}};
    const char *word = scanner->word;
    for (guint i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (g_str_equal(word, flags[i].word))
            return *flags[i].flag = TRUE;
    }
    if (!self->has_type && gsc_type_from_name(word, &self->type))
        return self->has_type = TRUE;
    if (!self->has_size && g_str_has_prefix(word, "size="))
        return self->has_size = parse_size(word + strlen("size="), &self->size, error);
    char **text = g_str_has_prefix(word, "fill=")    ? &self->fill
                  : g_str_has_prefix(word, "range=") ? &self->range
                                                     : NULL;
    if (!text || *text)
        return refuse_word(scanner, error);
    *text = g_strdup(strchr(word, '=') + 1);
    return TRUE;
}

static gboolean read_header(Scanner *scanner, const GscParameter *parameter, Header *self,
                            GError **error)
{
    if (!need_word(scanner, error) || (*scanner->word != '<' && !refuse_word(scanner, error)))
        return FALSE;
    self->type = parameter->type;
    for (;;) {
        if (!need_word(scanner, error))
            return FALSE;
        if (*scanner->word == '>')
            break;
        if (!read_header_word(scanner, self, error))
            return FALSE;
    }
    gboolean is_buffer =
        parameter->space == GSC_SPACE_GLOBAL || parameter->space == GSC_SPACE_CONSTANT;
    if ((self->fill != NULL) + (self->range != NULL) + self->noinit + self->null > 1 ||
        (self->read_only && self->write_only) || (self->null && (self->has_size || self->dump)))
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("The words of this header contradict each other."));
    if (!is_buffer && (self->dump || self->null || self->read_only || self->write_only))
        return gsc_fail(error, GSC_ERROR_INPUT, _("Only a buffer can be dump, null, ro or wo."));
    if (self->null)
        return TRUE;
    if (!self->has_size)
        return gsc_fail(error, GSC_ERROR_INPUT, _("The header needs size=BYTES."));
    if (self->size == 0 && parameter->space != GSC_SPACE_PRIVATE)
        return gsc_fail(error, GSC_ERROR_INPUT, _("A size must be at least 1."));
    if (self->size > GSC_MAX_BUFFER_BYTES)
        return gsc_fail(error, GSC_ERROR_INPUT, _("The size is past the limit of 2 GiB."));
    if (parameter->space == GSC_SPACE_LOCAL)
        return TRUE;
    if (!self->has_type && !gsc_parameter_has_scalar_type(parameter) &&
        !g_str_equal(parameter->type_name, "void"))
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("The header needs a type for its values, such as int or float."));
    return self->size % gsc_type_get_size(self->type) == 0 ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("%zu bytes are not a whole number of values of type %s."), self->size,
                    gsc_type_get_name(self->type));
}

/* Oclgrind adds the step again and again in the buffer's type. A ramp gives the same values only
 * while they are small whole numbers. */
static GscFill make_range(const GscArray *range, double step, gsize length)
{
    double start = gsc_array_get(range, 0), largest = fabs(start) + fabs(step) * (double)length;
    if (length > GSC_MAX_NUMBERS || (start == trunc(start) && step == trunc(step) &&
                                     largest < (range->type == GSC_TYPE_FLOAT ? 0x1p24 : 0x1p53)))
        return gsc_fill_ramp(start, step);
    g_autoptr(GscArray) values = gsc_array_new(range->type, length);
    for (gsize i = 0; i < length; i++) {
        if (gsc_type_is_float(range->type))
            gsc_array_set(values, i, i == 0 ? start : gsc_array_get(values, i - 1) + step);
        else
            gsc_array_set_bits(values, i,
                               gsc_array_get_bits(range, 0) + i * gsc_array_get_bits(range, 1));
    }
    return gsc_fill_values(values);
}

static gboolean read_range(const Header *header, gsize length, GscFill *fill, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(header->range, ":", 4);
    g_autoptr(GscArray) range = gsc_array_new(header->type, 3);
    gboolean fits = g_strv_length(parts) == 3;
    for (guint i = 0; fits && i < 3; i++) {
        if (!parse_value(parts[i], header->hex, range, i, error))
            return FALSE;
    }
    gboolean is_float = gsc_type_is_float(header->type);
    double step = fits && *parts[1] == '-' && !header->hex ? g_ascii_strtod(parts[1], NULL)
                                                           : gsc_array_get(range, 1);
    double span =
        is_float ? gsc_array_get(range, 2) - gsc_array_get(range, 0)
                 : (double)(gint64)(gsc_array_get_bits(range, 2) - gsc_array_get_bits(range, 0));
    step = is_float ? gsc_array_get(range, 1) : step;
    if (!fits || step == 0 ||
        !(fabs(span / step + 1 - (double)length) <= (is_float ? 1e-6 * (double)length : 0)))
        return gsc_fail(
            error, GSC_ERROR_INPUT,
            _("The range must be START:STEP:END, and give as many values as the size holds (%zu)."),
            length);
    *fill = make_range(range, step, length);
    return TRUE;
}

static gboolean read_contents(Scanner *scanner, const Header *header, GscFill *fill, GError **error)
{
    gsize length = header->size / gsc_type_get_size(header->type);
    if (header->noinit)
        return TRUE;
    if (header->range)
        return read_range(header, length, fill, error);
    /* The values cannot be more than the text that is left, whatever the header claims. */
    gsize room = header->fill ? 1 : MIN(length, strnlen(scanner->at, 2 * length) / 2 + 1);
    g_autoptr(GscArray) values = gsc_array_new(header->type, room);
    for (gsize i = 0; i < (header->fill ? 1 : length); i++) {
        const char *word = header->fill ? header->fill : next_word(scanner);
        if (!header->fill && (*word == '\0' || *word == '<' || i == room))
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Too few values: the size holds %zu, but they end after %zu."),
                            length, i);
        if (!parse_value(word, header->hex, values, i, error))
            return FALSE;
    }
    *fill = gsc_fill_values(values);
    return TRUE;
}

static gboolean read_arg(Scanner *scanner, const GscParameter *parameter, GscPlan *plan,
                         GscPlanLaunch *launch, GError **error)
{
    g_auto(Header) header = {0};
    if (!read_header(scanner, parameter, &header, error))
        return FALSE;
    GscPlanArg *arg = gsc_plan_launch_add_arg(launch, NULL, GSC_ARG_NULL);
    gsize length = header.size / gsc_type_get_size(header.type);
    GscFill fill = gsc_fill_unset();
    if (parameter->space == GSC_SPACE_LOCAL) {
        arg->kind = GSC_ARG_LOCAL;
        arg->formula = g_strdup_printf("%zu", header.size);
    } else if (parameter->space == GSC_SPACE_PRIVATE) {
        /* A vector of three may leave out its padding. */
        if (g_str_has_suffix(parameter->type_name, "3") && header.size * 4 == parameter->size * 3)
            length = length / 3 * 4;
        else if (header.size == 0 && parameter->size == 1 && header.fill) /* an empty struct */
            length = 1;
        else if (parameter->size > 0 ? header.size != parameter->size : header.size > G_MAXUINT16)
            return gsc_fail(error, GSC_ERROR_INPUT, _("The type %s does not have the size %zu."),
                            parameter->type_name, header.size);
        if (!read_contents(scanner, &header, &fill, error))
            return FALSE;
        arg->kind = GSC_ARG_VALUE;
        arg->value = gsc_fill_to_array(&fill, header.type, length);
        gsc_fill_clear(&fill);
    } else if (!header.null) {
        if (!read_contents(scanner, &header, &fill, error))
            return FALSE;
        arg->kind = GSC_ARG_BUFFER;
        arg->buffer = gsc_plan_add_buffer(plan, parameter->name, header.type, length, fill);
        gsc_plan_get_buffer(plan, arg->buffer)->access = header.read_only ? GSC_BUFFER_READ_ONLY
                                                         : header.write_only
                                                             ? GSC_BUFFER_WRITE_ONLY
                                                             : GSC_BUFFER_READ_WRITE;
        if (header.dump)
            gsc_plan_add_output(plan, arg->buffer);
    }
    gsc_plan_arg_set_parameter(arg, parameter);
    return TRUE;
}

/* Oclgrind always launches in three dimensions, which only get_work_dim() can tell. */
static gboolean read_sizes(Scanner *scanner, const GscPlan *plan, GscPlanLaunch *launch,
                           GError **error)
{
    gsize sizes[6] = {0};
    guint dims = strstr(plan->program->source, "get_work_dim") ? 3 : 1;
    for (guint i = 0; i < 6; i++) {
        if (!need_word(scanner, error) || !parse_size(scanner->word, &sizes[i], error))
            return FALSE;
        if (sizes[i] == 0)
            return gsc_fail(error, GSC_ERROR_INPUT, _("A size must be at least 1."));
        dims = sizes[i] > 1 ? MAX(dims, i % 3 + 1) : dims;
    }
    gsc_plan_launch_set_range(launch, dims, sizes, sizes + 3);
    return TRUE;
}

/* Sets `failed` to the parameter whose argument is wrong, if that is the fault. */
static gboolean read_launch(Scanner *scanner, GPtrArray *signatures, GscPlan *plan,
                            const char **failed, GError **error)
{
    next_word(scanner);
    if (!need_word(scanner, error))
        return FALSE;
    const GscSignature *signature = NULL;
    for (guint i = 0; i < signatures->len; i++) {
        if (g_str_equal(((GscSignature *)signatures->pdata[i])->name, scanner->word))
            signature = signatures->pdata[i];
    }
    g_autofree char *shown = gsc_text_excerpt(scanner->word);
    if (!signature)
        return gsc_fail(error, GSC_ERROR_INPUT, _("The source has no kernel named “%s”."), shown);
    GscPlanLaunch *launch = gsc_plan_add_launch(plan, signature->name);
    if (!read_sizes(scanner, plan, launch, error))
        return FALSE;
    plan->only_listed = TRUE;
    for (guint i = 0; i < signature->parameters->len; i++) {
        const GscParameter *parameter = signature->parameters->pdata[i];
        *failed = parameter->name;
        if (!read_arg(scanner, parameter, plan, launch, error))
            return FALSE;
    }
    *failed = NULL;
    return *next_word(scanner) == '\0' || refuse_word(scanner, error);
}

gboolean gsc_sim_file_read(const char *text, GPtrArray *signatures, GscPlan *plan, GError **error)
{
    g_auto(Scanner) scanner = {text, 1};
    g_autoptr(GError) cause = NULL;
    const char *parameter = NULL;
    if (read_launch(&scanner, signatures, plan, &parameter, &cause))
        return TRUE;
    if (parameter)
        return gsc_fail(error, GSC_ERROR_INPUT, _("Line %u, argument “%s”: %s"), scanner.line,
                        parameter, cause->message);
    return gsc_fail(error, GSC_ERROR_INPUT, _("Line %u: %s"), scanner.line, cause->message);
}

char *gsc_sim_file_get_source_name(const char *text, GError **error)
{
    g_auto(Scanner) scanner = {text, 1};
    return need_word(&scanner, error) ? g_steal_pointer(&scanner.word) : NULL;
}

char *gsc_sim_file_get_options(const char *text)
{
    g_autoptr(GRegex) comment = g_regex_new(
        "^[ \\t]*#[ \\t]*ARGS:.*?--build-options[ \\t=]+(?|\"([^\"\\n]*)\"|'([^'\\n]*)'|"
        "(.*?)(?=[ \\t]+--[a-z]|$))",
        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(comment, text, 0, &match) ? g_match_info_fetch(match, 1) : g_strdup("");
}
