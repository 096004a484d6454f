/* The kernel's format never reaches the C library as it is. Each conversion is parsed, and made
 * anew for a value whose type is known. */
#include "workers/sim/vm/gsc-print.h"

#include "model/gsc-limits.h"
#include "workers/sim/explain/gsc-explain.h"

#define MAX_WIDTH 4096

/* %[flags][width][.precision][vN][length]letter */
typedef struct {
    char flags[8];
    int width, precision;
    guint lanes, bits;
    char letter;
} Conversion;

/* NULL unless the pointer leads to text that ends inside its memory. */
static const char *read_string(const GscActor *actor, GscWord pointer)
{
    const GscMemory *memory = gsc_actor_find_memory(actor, pointer);
    gsize offset = (gsize)gsc_pointer_get_offset(pointer);
    const guint8 *data =
        memory->kind == GSC_MEMORY_PRIVATE
            ? gsc_item_get_private(actor->item, &actor->machine->launch) + memory->offset
            : memory->data;
    if (offset >= memory->size || !memchr(data + offset, '\0', memory->size - offset))
        return NULL;
    return (const char *)data + offset;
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
                                                                               : 32;
    conversion.letter = **text;
    *text += **text != '\0';
    return conversion;
}

static gboolean print_value(const GscActor *actor, const Conversion *conversion, GscType type,
                            GscWord value)
{
    GString *out = actor->machine->printed;
    char letter = conversion->letter, format[32];
    gboolean is_whole = strchr("diouxXp", letter) != NULL;
    if (gsc_type_is_float(type) != (strchr("fFeEgGaA", letter) != NULL))
        return FALSE;
    g_snprintf(format, sizeof format, "%%%s%s*.*%s%c", conversion->flags, letter == 'p' ? "#" : "",
               is_whole ? "ll" : "",
               letter == 'p'   ? 'x'
               : letter == 'c' ? 's'
                               : letter);
    int width = conversion->width, precision = conversion->precision;
    guint bits = letter == 'p' ? 64 : MIN(conversion->bits, 8 * gsc_type_get_size(type));
    if (gsc_type_is_float(type)) {
        g_string_append_printf(out, format, width, precision, gsc_word_to_real(type, value));
    } else if (is_whole) {
        value = strchr("di", letter) ? gsc_word_wrap(value, bits) : gsc_word_unsigned(value, bits);
        g_string_append_printf(out, format, width, precision, (long long)value);
    } else {
        const char character[] = {(char)value, '\0'};
        const char *text = letter == 'c'   ? character
                           : letter == 's' ? read_string(actor, value)
                                           : NULL;
        if (!text)
            return FALSE;
        g_string_append_printf(out, format, width, precision, text);
    }
    return TRUE;
}

static gboolean print(const GscActor *actor, const char *format)
{
    GString *out = actor->machine->printed;
    const guint32 *list = gsc_kernel_get_extra(actor->machine->launch.kernel, actor->at->d);
    const guint32 *types = list + 1, *end = types + list[0];
    const GscWord *value = &actor->item->registers[actor->at->c];
    while (*format) {
        if (skip(&format, "%%")) {
            g_string_append_c(out, '%');
        } else if (!skip(&format, "%")) {
            g_string_append_c(out, *format++);
        } else {
            Conversion conversion = read_conversion(&format);
            if (types == end || conversion.lanes != types[1] || !conversion.letter)
                return FALSE;
            for (guint i = 0; i < conversion.lanes; i++) {
                g_string_append(out, i > 0 ? "," : "");
                if (!print_value(actor, &conversion, types[0], *value++))
                    return FALSE;
            }
            types += 2;
        }
    }
    return TRUE;
}

void gsc_print(const GscActor *actor)
{
    if (actor->machine->printed->len > GSC_TRACE_PRINTED_BYTES)
        return;
    const char *format = read_string(actor, actor->item->registers[actor->at->b]);
    if (!format || !print(actor, format))
        gsc_explain_format(actor);
}
