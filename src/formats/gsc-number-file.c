/* Lists and tables of numbers, as editors and spreadsheets save them.
 *
 * The lines before the first that starts like a number are a title and a header. The data then
 * decides how cells are parted: by semicolons if it has any, else by tabs, else by commas, else by
 * spaces. Only a comma is in doubt, since it may also be a decimal mark or part thousands. Where
 * two readings give different numbers and nothing in the file settles it, the file is refused. */
#include "base/gsc-numbers.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>
#include <math.h>

#define BLANKS " \t\v\f"

/* What has been seen of a decimal mark. */
typedef struct {
    guint line;       /* the first with one, or 0 */
    gboolean settled; /* one stood where it cannot part thousands */
} Mark;

typedef struct {
    gboolean is_file; /* typed text has no header, and may say nan and inf */
    char separator;   /* ' ' stands for any run of blanks */
    guint line;       /* the one being read */
    GPtrArray *cells; /* its cells, pointing into the text */
    gsize n_slots;    /* how many it has with the empty ones at its end */
    GscArray *values; /* with room for all */
    gsize n_values;

    gsize header_cells; /* on the last line before the data */
    guint n_headings;   /* lines with text before the data */
    gsize margin;       /* empty cells at the start of every row */
    gsize columns;      /* of the first row */
    guint short_line;   /* a row with fewer, which only the last may be */

    Mark point, comma;
} Table;

G_GNUC_PRINTF(3, 4) static gboolean fail(guint line, GError **error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    return gsc_fail(error, GSC_ERROR_INPUT, _("Line %u: %s"), line, cause);
}

static gboolean fail_comma(guint line, GError **error)
{
    return fail(
        line, error, "%s",
        _("A comma here could be a decimal mark, part thousands, or part two values. Write "
          "decimals with a point, or part values with semicolons or with a comma and a space."));
}

static gboolean fail_thousands(guint line, GError **error)
{
    return fail(line, error, "%s",
                _("A point or comma here may part thousands. Save the numbers without thousands "
                  "separators, and with one kind of decimal mark."));
}

/* In place: drops comments and the brackets of a pasted list, and makes typographic signs plain. A
 * special space between two digits parts thousands, so it stays and is refused later. */
static void simplify(char *text)
{
    char *out = text;
    for (const char *in = text; *in;) {
        const char *next = g_utf8_next_char(in);
        gunichar c = g_utf8_get_char(in);
        gboolean after_digit = out > text && g_ascii_isdigit(out[-1]);
        /* A spreadsheet's #N/A is no comment. */
        if (c == '#' && (strchr(BLANKS "#\n", *next) || g_ascii_islower(*next))) {
            next = in + strcspn(in, "\n");
        } else if (c == 0x2212) {
            *out++ = '-';
        } else if (c < 0x80 ? strchr("[]{}", (int)c) != NULL
                            : (g_unichar_isspace(c) || c == 0xFEFF) &&
                                  !(after_digit && g_ascii_isdigit(*next))) {
            *out++ = ' ';
        } else {
            while (in < next)
                *out++ = *in++;
        }
        in = next;
    }
    *out = '\0';
}

static gboolean starts_like_a_number(const char *line)
{
    line += strspn(line, BLANKS ",;\"");
    g_autofree char *start = g_strndup(line, MIN(strcspn(line, "\n"), 32));
    /* "2024 readings" is a title, while "12kg", "1,x" and "n/a" are damaged data. */
    if (g_unichar_isdigit(g_utf8_get_char(line + strspn(line, "+-.("))))
        return !g_regex_match_simple("^\\d{4}(-\\d\\d)* [[:alpha:]]{4}", start, G_REGEX_RAW, 0);
    start[strcspn(start, BLANKS ",;\"")] = '\0';
    return gsc_number_is_valid(start) ||
           g_regex_match_simple("^(#[A-Z/0]+[!?]?|NA|(?i:n/a|null|none))$", start, G_REGEX_RAW, 0);
}

static const char *find_data(const char *text)
{
    while (*text && !starts_like_a_number(text)) {
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return text;
}

static char choose_separator(const char *data)
{
    gboolean quoted = FALSE, has_tab = FALSE, has_comma = FALSE, has_semicolon = FALSE;
    gboolean in_row = FALSE, tab_pending = FALSE;
    for (const char *c = data; *c; c++) {
        quoted = *c != '\n' && quoted != (*c == '"');
        has_semicolon |= *c == ';' && !quoted;
        has_comma |= *c == ',' && !quoted;
        /* A tab that indents a line, ends it or follows a comma parts nothing. */
        if (*c == '\t') {
            tab_pending = in_row;
        } else if (*c != ' ') {
            has_tab |= tab_pending && *c != '\n';
            tab_pending = FALSE;
            in_row = *c != '\n' && *c != ',';
        }
    }
    return has_semicolon ? ';' : has_tab ? '\t' : has_comma ? ',' : ' ';
}

static char *unquote(char *cell)
{
    gsize length = strlen(g_strstrip(cell));
    if (length < 2 || cell[0] != '"' || cell[length - 1] != '"')
        return cell;
    cell[length - 1] = '\0';
    return g_strstrip(cell + 1);
}

/* Cuts `line` up in place. Empty cells at its end are dropped. */
static void split_cells(Table *self, char *line)
{
    g_ptr_array_set_size(self->cells, 0);
    gboolean quoted = FALSE, spaced = self->separator == ' ';
    for (char *start = line, *c = line; start; c++) {
        quoted ^= *c == '"';
        gboolean last = *c == '\0';
        if (!last && (quoted || !(spaced ? strchr(BLANKS, *c) != NULL : *c == self->separator)))
            continue;
        *c = '\0';
        if (!spaced || c > start)
            g_ptr_array_add(self->cells, unquote(start));
        start = last ? NULL : c + 1;
    }
    self->n_slots = self->cells->len;
    while (self->cells->len > 0 && *(char *)self->cells->pdata[self->cells->len - 1] == '\0')
        g_ptr_array_set_size(self->cells, (int)self->cells->len - 1);
}

static gsize count_margin(const Table *self)
{
    gsize margin = 0;
    while (margin < self->cells->len && *(char *)self->cells->pdata[margin] == '\0')
        margin++;
    return margin;
}

/* Whether the data also reads as one number a line, with decimal commas or parted thousands. */
static gboolean commas_are_in_doubt(const char *data, guint *line)
{
    g_autoptr(GRegex) single = g_regex_new(
        "^\\s*([-+]?(\\d+(,\\d+([eE][-+]?\\d+)?)?|[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?))?\\s*$",
        G_REGEX_RAW, 0, NULL);
    guint first = 0;
    for (guint number = *line; *data; number++) {
        gsize length = strcspn(data, "\n");
        if (!g_regex_match_full(single, data, (gssize)length, 0, 0, NULL, NULL))
            return FALSE;
        if (first == 0 && memchr(data, ',', length))
            first = number;
        data += length + (data[length] == '\n');
    }
    *line = first;
    return first > 0;
}

static void note_mark(Mark *self, const char *cell, const char *mark, guint line)
{
    if (!mark)
        return;
    const char *digits = cell + strspn(cell, "+-");
    self->line = self->line > 0 ? self->line : line;
    self->settled |= *digits == '0' || mark == digits || mark - digits > 3 || strlen(mark + 1) != 3;
}

/* Semicolons go with decimal commas, so there it is a point that needs to prove itself. */
static gboolean check_marks(const Table *self, GError **error)
{
    const Mark *foreign = self->separator == ';' ? &self->point : &self->comma;
    if (foreign->line > 0 && (!foreign->settled || (self->point.line > 0 && self->comma.line > 0)))
        return fail_thousands(foreign->line, error);
    return TRUE;
}

static gboolean read_cell(Table *self, char *cell, GError **error)
{
    if (*cell == '\0')
        return fail(self->line, error, "%s", _("A value is missing."));
    if (self->n_values == self->values->length)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There are more numbers than the limit of %zu."),
                        GSC_MAX_NUMBERS);
    char *comma = strchr(cell, ',');
    if (comma && strchr(cell, '.'))
        return fail_thousands(self->line, error);
    note_mark(&self->point, cell, strchr(cell, '.'), self->line);
    note_mark(&self->comma, cell, comma, self->line);
    if (comma) {
        *comma = '.';
        if (!gsc_number_is_valid(cell))
            *comma = ',';
    }
    g_autoptr(GError) cause = NULL;
    if (!gsc_number_parse(cell, self->values, self->n_values, &cause))
        return fail(self->line, error, "%s", cause->message);
    if (self->is_file && !isfinite(gsc_array_get(self->values, self->n_values)))
        return fail(self->line, error, _("“%s” is not a number."), cell);
    self->n_values++;
    return TRUE;
}

static gboolean read_row(Table *self, GError **error)
{
    gboolean first = self->n_values == 0;
    if (first)
        self->margin = count_margin(self);
    gsize margin = MIN(self->margin, count_margin(self)), columns = self->cells->len - margin;
    if (first)
        self->columns = columns;
    /* Rows of unequal length are fine in wrapped text, but in a table they have lost a cell. */
    gboolean is_table = self->is_file && self->separator != ' ';
    if (is_table && (self->short_line > 0 || columns > self->columns || margin < self->margin))
        return fail(self->short_line ? self->short_line : self->line, error,
                    _("The rows differ in length: the first has %zu."), self->columns);
    if (is_table && columns < self->columns && self->n_slots >= margin + self->columns)
        return fail(self->line, error, "%s", _("A value is missing."));
    if (columns < self->columns)
        self->short_line = self->line;
    for (gsize i = margin; i < self->cells->len; i++) {
        if (!read_cell(self, self->cells->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

/* A number with a word or a sign on it, such as "about 1.5" or "~15". "Run 3" looks the same, so a
 * whole number after a word passes for a heading where the file has no other. */
static gboolean may_be_a_value(const Table *self, const char *line)
{
    gsize words = 0;
    for (const char *c = line; *c; c++)
        words += !strchr(BLANKS, *c) && (c == line || strchr(BLANKS, c[-1]));
    if (words > self->columns + 2 || (self->columns > 1 && self->separator != ' ') ||
        g_regex_match_simple("\\(|\\b(19|20)\\d\\d\\b", line, G_REGEX_RAW, 0))
        return FALSE;
    const char *pattern = self->n_headings > 1 ? "([^\\w.,-]|\\D[.,])-?\\d"
                                               : "^[^A-Za-z]*\\d|[^\\w.,-]-?\\d+[.,]\\d+\\W*$";
    return g_regex_match_simple(pattern, line, G_REGEX_RAW, 0);
}

/* The line above the data is skipped as a header, unless it looks like a row gone wrong. */
static gboolean check_header(Table *self, char *header, guint line, GError **error)
{
    if (line + 1 == self->line && may_be_a_value(self, header)) {
        g_autofree char *shown = gsc_text_excerpt(header);
        return fail(line, error,
                    _("“%s” could be a heading or a damaged value. Mend the value, or put an empty "
                      "line under the heading."),
                    shown);
    }
    split_cells(self, header);
    self->header_cells = self->cells->len;
    gsize margin = count_margin(self), numbers = 0;
    for (gsize i = margin; i < self->cells->len; i++)
        numbers += gsc_number_is_valid(self->cells->pdata[i]);
    if (self->cells->len != self->margin + self->columns)
        return TRUE;
    if (margin > self->margin)
        return fail(line, error, "%s",
                    _("The first column has no heading, so it may hold row numbers. Remove it, or "
                      "give it a heading."));
    if (numbers == 0 || numbers + 1 < self->columns)
        return TRUE;
    g_autofree char *shown = gsc_text_excerpt(self->cells->pdata[margin]);
    return fail(line, error, _("“%s” is not a number."), shown);
}

static gboolean read_lines(Table *self, char *text, GError **error)
{
    char *data = self->is_file ? (char *)find_data(text) : text, *header = NULL;
    guint header_line = 0, doubtful_line = 1;
    for (const char *c = text; c < data; c++)
        doubtful_line += *c == '\n';
    self->separator = choose_separator(data);
    gboolean in_doubt = self->separator == ',' && commas_are_in_doubt(data, &doubtful_line);

    for (char *line = strsep(&text, "\n"); line; line = strsep(&text, "\n")) {
        self->line++;
        if (line[strspn(line, BLANKS ",;\"")] == '\0')
            continue;
        if (line < data) {
            header = line;
            header_line = self->line;
            self->n_headings++;
            continue;
        }
        gboolean first = self->n_values == 0;
        split_cells(self, line);
        if (in_doubt && first && !header)
            return fail_comma(doubtful_line, error);
        if (!read_row(self, error) ||
            (first && header && !check_header(self, header, header_line, error)))
            return FALSE;
        if (in_doubt && (self->header_cells < 2 || self->header_cells != self->columns))
            return fail_comma(doubtful_line, error);
    }
    if (!check_marks(self, error))
        return FALSE;
    if (self->n_values == 0 && header) {
        g_autofree char *shown = gsc_text_excerpt(header);
        return fail(header_line, error, _("“%s” is not a number."), shown);
    }
    return self->n_values > 0 || gsc_fail(error, GSC_ERROR_INPUT, _("There are no numbers."));
}

static GscArray *parse(const char *text, GscType type, gboolean is_file, gsize *columns,
                       GError **error)
{
    g_autofree char *clean = gsc_text_clean(text);
    simplify(clean);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_autoptr(GscArray) room = gsc_array_new(type, MIN(strlen(clean) / 2 + 1, GSC_MAX_NUMBERS));
    Table table = {.is_file = is_file, .cells = cells, .values = room};
    if (!read_lines(&table, clean, error))
        return NULL;
    if (columns)
        *columns = table.columns;
    return gsc_array_new_copy(type, room->data, table.n_values);
}

GscArray *gsc_numbers_parse(const char *text, GscType type, GError **error)
{
    return parse(text, type, FALSE, NULL, error);
}

GscArray *gsc_numbers_parse_table(const char *text, GscType type, gsize *columns, GError **error)
{
    return parse(text, type, TRUE, columns, error);
}

GscArray *gsc_numbers_load(const char *path, GscType type, gsize *columns, GError **error)
{
    g_autofree char *text = gsc_text_load(path, GSC_MAX_NUMBER_FILE_BYTES, error);
    if (!text)
        return NULL;
    GscArray *values = gsc_numbers_parse_table(text, type, columns, error);
    if (!values)
        gsc_text_prefix_error(error, path);
    return values;
}
