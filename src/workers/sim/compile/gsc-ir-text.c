#include "workers/sim/compile/gsc-ir-text.h"

#include "workers/sim/compile/gsc-clang.h"
#include "workers/sim/compile/gsc-ir.h"

#define MAX_STRAYS 100
#define RECORD "#dbg_declare("

static char *copy_text(GBytes *bytes)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_strndup(size ? data : "", size);
}

/* #dbg_declare(ptr %1, !20, !DIExpression(...), !21): an address, a variable and a place. */
static void append_declaration(GString *code, const char *record)
{
    g_auto(GStrv) parts = g_strsplit(record + strlen(RECORD), ", ", 3);
    const char *place = strrchr(record, '!');
    g_string_append_printf(code,
                           "call void @" GSC_IR_DECLARE "(metadata %s, metadata %s), !dbg %.*s",
                           parts[0], parts[1], (int)strcspn(place, ")"), place);
}

static gboolean is_signed(const char *line)
{
    const char *operation = *line == '%' ? strstr(line, " = ") : NULL;
    return operation && (g_str_has_prefix(operation, " = add nsw i") ||
                         g_str_has_prefix(operation, " = sub nsw i") ||
                         g_str_has_prefix(operation, " = mul nsw i"));
}

static char *amend(char *ir)
{
    GString *code = g_string_new(NULL);
    for (char *line; (line = strsep(&ir, "\n"));) {
        line += strspn(line, " ");
        if (g_str_has_prefix(line, RECORD))
            append_declaration(code, line);
        else
            g_string_append(code, line);
        g_string_append(code, is_signed(line) ? ", !" GSC_IR_SIGNED " !{}\n" : "\n");
    }
    g_string_append(code, "declare void @" GSC_IR_DECLARE "(metadata, metadata)\n");
    return g_string_free(code, FALSE);
}

static gint64 fetch_number(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return g_ascii_strtoll(digits, NULL, 10);
}

static GArray *list_strays(const char *warnings)
{
    GArray *strays = g_array_new(FALSE, FALSE, sizeof(GscStrayIndex));
    g_autoptr(GRegex) regex =
        g_regex_new("^" GSC_SOURCE_NAME ":(\\d+):(\\d+): warning: array index (-?\\d+) is",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, warnings, 0, &match);
         g_match_info_matches(match) && strays->len < MAX_STRAYS; g_match_info_next(match, NULL)) {
        GscStrayIndex stray = {(guint)fetch_number(match, 1), (guint)fetch_number(match, 2),
                               fetch_number(match, 3)};
        g_array_append_val(strays, stray);
    }
    return strays;
}

GscIrText *gsc_ir_text_new(GBytes *ir, GBytes *warnings)
{
    g_autofree char *code = copy_text(ir), *log = copy_text(warnings);
    GscIrText *self = g_new(GscIrText, 1);
    self->has_halves = strstr(code, "load half,") || strstr(code, "store half %") ||
                       strstr(code, "store half 0x") || strstr(code, " x half>");
    self->strays = list_strays(log);
    self->code = amend(code);
    return self;
}

void gsc_ir_text_free(GscIrText *self)
{
    g_free(self->code);
    g_array_unref(self->strays);
    g_free(self);
}
