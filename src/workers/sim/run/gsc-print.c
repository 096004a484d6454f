/* The kernel's format never reaches the C library as it is. Each conversion is parsed, and made
 * anew for a value whose type is known. */
#include "workers/sim/run/gsc-print.h"

#include "model/gsc-limits.h"
#include "workers/sim/explain/gsc-explain.h"

#define MAX_WIDTH 4096

/* %[flags][width][.precision][vN][length]letter */
typedef struct {
    char flags[8];
    int width, precision;
    guint lanes;
    guint bits; /* 0 if no length is given */
    char letter;
} Conversion;

/* NULL unless the pointer leads to text that ends inside its memory. */
static const char *read_string(const GscActor *actor, GscWord pointer)
{
    gsize size = 0;
    const guint8 *text = gsc_actor_peek(actor, pointer, &size);
    return text && memchr(text, '\0', size) ? (const char *)text : NULL;
}

static int read_number(const char **text)
{
    int number = 0;
    for (; g_ascii_isdigit(**text); (*text)++)
        number = MIN(number * 10 + (**text - '0'), MAX_WIDTH);
    return number;
}

static gboolean skip(const char **text, const char *expected)
{
    gboolean found = g_str_has_prefix(*text, expected);
    *text += found ? strlen(expected) : 0;
    return found;
}

static Conversion read_conversion(const char **text)
{
    Conversion conversion = {""};
    gsize n_flags = strspn(*text, "-+ #0");
    memcpy(conversion.flags, *text, MIN(n_flags, sizeof conversion.flags - 1));
    *text += n_flags;
    conversion.width = read_number(text);
    conversion.precision = skip(text, ".") ? read_number(text) : -1;
    conversion.lanes = skip(text, "v") ? (guint)read_number(text) : 1;
    conversion.bits = skip(text, "hh")                                         ? 8
                      : skip(text, "hl")                                       ? 32
                      : skip(text, "h")                                        ? 16
                      : skip(text, "ll") || skip(text, "l") || skip(text, "z") ? 64
                                                                               : 0;
    conversion.letter = **text;
    *text += **text != '\0';
    return conversion;
}

/* Scalars arrive promoted, to int or double, and the lanes of a vector as they are. */
static gboolean fits(const Conversion *conversion, GscType type, guint lanes)
{
    char letter = conversion->letter;
    if (!letter || conversion->lanes != lanes)
        return FALSE;
    if (type == GSC_PRINT_POINTER)
        return letter == 's' || letter == 'p';
    if (!strchr(gsc_type_is_float(type) ? "fFeEgGaA" : "diouxXc", letter))
        return FALSE;
    gsize bits = 8 * gsc_type_get_size(type);
    if (lanes > 1)
        return bits == (conversion->bits ? conversion->bits : 32);
    return gsc_type_is_float(type) || (bits == 64) == (conversion->bits == 64);
}

static gboolean print_value(const GscActor *actor, const Conversion *conversion, GscType type,
                            GscWord value)
{
    GString *out = actor->machine->printed;
    char letter = conversion->letter, format[32];
    gboolean is_whole = strchr("diouxXp", letter) != NULL;
    g_snprintf(format, sizeof format, "%%%s%s*.*%s%c", conversion->flags, letter == 'p' ? "#" : "",
               is_whole ? "ll" : "",
               letter == 'p'   ? 'x'
               : letter == 'c' ? 's'
                               : letter);
    int width = conversion->width, precision = conversion->precision;
    guint bits = letter == 'p' ? 64 : conversion->bits ? conversion->bits : 32;
    if (type != GSC_PRINT_POINTER && gsc_type_is_float(type)) {
        g_string_append_printf(out, format, width, precision, gsc_word_to_real(type, value));
    } else if (is_whole) {
        value = strchr("di", letter) ? gsc_word_wrap(value, bits) : gsc_word_unsigned(value, bits);
        g_string_append_printf(out, format, width, precision, (long long)value);
    } else {
        const char character[] = {(char)value, '\0'};
        const char *text = letter == 'c' ? character : read_string(actor, value);
        if (!text)
            return FALSE;
        g_string_append_printf(out, format, width, precision, text);
    }
    return TRUE;
}

/* `types` is NULL if no value is left. */
static void complain(const GscActor *actor, const char *start, const char *end,
                     const guint32 *types)
{
    g_autofree char *conversion = g_utf8_make_valid(start, end - start);
    g_autoptr(GString) given = g_string_new(NULL);
    if (types)
        g_string_append(given,
                        types[0] == GSC_PRINT_POINTER ? "void *" : gsc_type_get_name(types[0]));
    if (types && types[1] > 1)
        g_string_append_printf(given, "%u", types[1]);
    gsc_explain_format(actor, conversion, types ? given->str : NULL);
}

static void print(const GscActor *actor, const char *format)
{
    GString *out = actor->machine->printed;
    const guint32 *list = gsc_kernel_get_extra(actor->machine->launch.kernel, actor->at->d);
    const guint32 *types = list + 1, *end = types + list[0];
    const GscWord *value = &actor->item->registers[actor->at->b + 1];
    while (*format) {
        const char *start = format;
        if (skip(&format, "%%")) {
            g_string_append_c(out, '%');
        } else if (!skip(&format, "%")) {
            g_string_append_c(out, *format++);
        } else {
            Conversion conversion = read_conversion(&format);
            gboolean good = types < end && fits(&conversion, types[0], types[1]);
            for (guint i = 0; good && i < conversion.lanes; i++) {
                g_string_append(out, i > 0 ? "," : "");
                good = print_value(actor, &conversion, types[0], *value++);
            }
            if (!good) {
                complain(actor, start, format, types < end ? types : NULL);
                return;
            }
            types += 2;
        }
    }
}

void gsc_print(const GscActor *actor)
{
    GString *out = actor->machine->printed;
    gsize before = out->len;
    if (before > GSC_TRACE_PRINTED_BYTES && !actor->machine->checking)
        return;
    const char *format = read_string(actor, actor->item->registers[actor->at->b]);
    if (format)
        print(actor, format);
    else
        gsc_explain_format(actor, NULL, NULL);
    if (before > GSC_TRACE_PRINTED_BYTES)
        g_string_truncate(out, before);
}
