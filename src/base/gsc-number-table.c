/* Lists and tables of numbers, as editors and spreadsheets save them.
 *
 * The lines before the first that starts like a number are a title and a header. The data then
 * decides how cells are parted: by semicolons if it has any, else by tabs, else by commas, else by
 * spaces. A comma may also be a decimal mark or part thousands, and so may a space. Where two
 * readings give different numbers and nothing in the file settles it, the file is refused. */
#include "base/gsc-numbers.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define BLANKS " \t\v\f"
#define LISTED_LINES 5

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

    char *heading; /* the last line with text before the data, or NULL */
    guint heading_line;
    gboolean stacked;   /* another stands right above it */
    gsize header_cells; /* of the heading */
    gsize margin;       /* empty cells at the start of every row */
    gsize columns;      /* of the first row */
    guint short_line;   /* a row with fewer, which only the last may be */
    guint n_rows, last_row;
    GArray *skipped; /* guint: the first and last line of each stretch that gave no value */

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
        /* A spreadsheet's #N/A and ######## are cells, not comments. */
        if (c == '#') {
            next = in + strspn(in, "#");
            if (next - in < 3 && (strchr(BLANKS "\n", *next) || g_ascii_islower(*next)))
                next = in + strcspn(in, "\n");
            else
                out = (char *)memmove(out, in, (gsize)(next - in)) + (next - in);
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

static gboolean matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* One empty cell in quotes is how a list of one column marks a missing value. */
static gboolean is_quoted_blank(const char *line)
{
    line += strspn(line, BLANKS);
    if (*line++ != '"')
        return FALSE;
    line += strspn(line, BLANKS);
    return *line == '"' && strchr("\n", line[1 + strspn(line + 1, BLANKS)]);
}

static gboolean starts_like_a_number(const char *line)
{
    line += strspn(line, BLANKS ",;\"");
    g_autofree char *start = g_strndup(line, MIN(strcspn(line, "\n"), 32));
    /* "2024 readings" is a title, while "12kg", "1,x" and "n/a" are damaged data. */
    if (g_unichar_isdigit(g_utf8_get_char(line + strspn(line, "+-.("))))
        return !matches("^\\d{4}(-\\d\\d)* [[:alpha:]]{4}", start);
    start[strcspn(start, BLANKS ",;\"")] = '\0';
    return gsc_number_is_valid(start) ||
           matches("^(#[A-Z/0#]+[!?]?|NA|(?i:n/a|null|none)|[-?])$", start);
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

/* Where the data also reads as one number a line, with the separator as a decimal mark or between
 * thousands: how many lines into it that first shows. Otherwise -1. */
static int find_doubt(const char *data, char separator)
{
    if ((separator != ',' && separator != ' ') || !strchr(data, separator))
        return -1;
    /* The group is what makes a line doubtful. Four blocks and more are more likely a row. */
    g_autoptr(GRegex) single =
        g_regex_new(separator == ',' ? "^\\s*[-+]?(?:\\d*|(\\d+,\\d+(?:[eE][-+]?\\d+)?|[1-9]\\d{0,"
                                       "2}(?:,\\d{3})+(?:\\.\\d+)?))\\s*$"
                                     : "^\\s*[-+]?(?:\\S*|[1-9]\\d{0,2}(?:((?: \\d{3}){1,2})|(?: "
                                       "\\d{3})+)(?:\\.\\d+)?)\\s*$",
                    G_REGEX_RAW, 0, NULL);
    int first = -1;
    for (int line = 0; *data; line++) {
        gsize length = strcspn(data, "\n");
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match_full(single, data, (gssize)length, 0, 0, &match, NULL))
            return -1;
        if (first < 0 && g_match_info_get_match_count(match) > 1)
            first = line;
        data += length + (data[length] == '\n');
    }
    return first;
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
    if (g_str_has_prefix(cell, "###"))
        return fail(self->line, error, "%s",
                    _("A spreadsheet writes ### for a number that is too wide for its column. "
                      "Widen the column and save again."));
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
    if (self->line > self->last_row + 1)
        g_array_append_vals(self->skipped, (guint[]){self->last_row + 1, self->line - 1}, 2);
    self->last_row = self->line;
    self->n_rows++;
    for (gsize i = margin; i < self->cells->len; i++) {
        if (!read_cell(self, self->cells->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

/* The line above the first row is skipped, unless it may be a row gone wrong or does not fit. */
static gboolean check_heading(Table *self, GError **error)
{
    g_autofree char *shown = gsc_text_excerpt(self->heading);
    guint line = self->heading_line;
    gboolean adjoins = line + 1 == self->line;
    /* Such as "~15" or "about 1.5". */
    gboolean damaged = self->columns == 1 &&
                       matches("^[^A-Za-z]*\\d[^A-Za-z]*$|[^\\w.,-]-?\\d+[.,]\\d+$", self->heading);
    split_cells(self, self->heading);
    self->header_cells = self->cells->len;
    gsize width = self->margin + self->columns;
    for (gsize i = 0; i < self->cells->len && (self->stacked || self->cells->len == width); i++)
        damaged |= gsc_number_is_valid(self->cells->pdata[i]);
    if (adjoins && (damaged || (self->stacked && self->columns == 1)))
        return fail(line, error,
                    _("“%s” could be a heading or a damaged value. Mend the value, or put an empty "
                      "line under the heading."),
                    shown);
    if (self->cells->len == width && count_margin(self) > self->margin)
        return fail(line, error, "%s",
                    _("The first column has no heading, so it may hold row numbers. Remove it, or "
                      "give it a heading."));
    if (adjoins && self->cells->len - count_margin(self) < self->columns)
        return fail(self->line, error,
                    _("This row has %zu cells, more than the header “%s”, so one may be a row's "
                      "name or a part of a number. Give each column a heading, or put an empty "
                      "line under a title."),
                    self->columns, shown);
    return TRUE;
}

static gboolean read_lines(Table *self, char *text, GError **error)
{
    char *data = self->is_file ? (char *)find_data(text) : text;
    self->separator = choose_separator(data);
    int doubt = self->is_file || self->separator == ',' ? find_doubt(data, self->separator) : -1;
    guint doubtful_line = (guint)(doubt + 1), blank_line = 0;
    for (const char *c = text; doubt >= 0 && c < data; c++)
        doubtful_line += *c == '\n';
    if (doubt >= 0 && self->separator == ' ')
        return fail(doubtful_line, error, "%s",
                    _("A space here could part thousands or two values. Save the numbers without "
                      "thousands separators, or part values with semicolons."));

    for (char *line = strsep(&text, "\n"); line; line = strsep(&text, "\n")) {
        self->line++;
        blank_line = blank_line == 0 && is_quoted_blank(line) ? self->line : blank_line;
        if (blank_line > 0 && line >= data)
            return fail(blank_line, error, "%s", _("A value is missing."));
        if (line[strspn(line, BLANKS ",;\"")] == '\0' || g_str_has_prefix(line, "sep="))
            continue;
        if (line < data) {
            blank_line = 0;
            self->stacked = self->heading && self->heading_line + 1 == self->line;
            self->heading = line;
            self->heading_line = self->line;
            continue;
        }
        split_cells(self, line);
        if (doubt >= 0 && !self->heading)
            return fail_comma(doubtful_line, error);
        if (!read_row(self, error) ||
            (self->n_rows == 1 && self->heading && !check_heading(self, error)))
            return FALSE;
        if (doubt >= 0 && (self->header_cells < 2 || self->header_cells != self->columns))
            return fail_comma(doubtful_line, error);
    }
    if (self->n_values == 0 && self->heading) {
        g_autofree char *shown = gsc_text_excerpt(self->heading);
        return fail(self->heading_line, error, _("“%s” is not a number."), shown);
    }
    return check_marks(self, error) &&
           (self->n_values > 0 || gsc_fail(error, GSC_ERROR_INPUT, _("There are no numbers.")));
}

static char *describe(const Table *self)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, ngettext("Read %zu value", "Read %zu values", self->n_values),
                    self->n_values);
    if (self->columns > 1 && self->n_rows > 1)
        g_string_append_printf(text, _(", row by row from %zu columns"), self->columns);
    g_autoptr(GString) lines = g_string_new(NULL);
    guint n_skipped = 0;
    for (guint i = 0; i < self->skipped->len; i += 2) {
        const guint *range = &g_array_index(self->skipped, guint, i);
        n_skipped += range[1] - range[0] + 1;
        if (i / 2 < LISTED_LINES)
            g_string_append_printf(lines, "%s%u", i > 0 ? ", " : "", range[0]);
        if (i / 2 < LISTED_LINES && range[1] > range[0])
            g_string_append_printf(lines, "–%u", range[1]);
        if (i / 2 == LISTED_LINES)
            g_string_append(lines, ", …");
    }
    if (n_skipped > 0)
        g_string_append_printf(text, ngettext("; skipped line %s", "; skipped lines %s", n_skipped),
                               lines->str);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

static GscArray *parse(const char *text, GscType type, gboolean is_file, gsize *columns,
                       char **note, GError **error)
{
    g_autofree char *clean = gsc_text_clean(text);
    guint n_lines = 0; /* up to the last with any text */
    for (guint i = 0, line = 1; clean[i]; line += clean[i++] == '\n')
        n_lines = g_ascii_isspace(clean[i]) ? n_lines : line;
    simplify(clean);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_autoptr(GArray) skipped = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GscArray) room = gsc_array_new(type, MIN(strlen(clean) / 2 + 1, GSC_MAX_NUMBERS));
    Table table = {.is_file = is_file, .cells = cells, .values = room, .skipped = skipped};
    if (!read_lines(&table, clean, error))
        return NULL;
    if (n_lines > table.last_row)
        g_array_append_vals(skipped, (guint[]){table.last_row + 1, n_lines}, 2);
    if (columns)
        *columns = table.columns;
    if (note)
        *note = describe(&table);
    return gsc_array_new_copy(type, room->data, table.n_values);
}

GscArray *gsc_numbers_parse(const char *text, GscType type, GError **error)
{
    GscArray *values = parse(text, type, FALSE, NULL, NULL, error);
    /* A field's only line needs no number. */
    g_autofree char *place = values ? NULL : g_strdup_printf(_("Line %u: %s"), 1u, "");
    char *message = place && error && !strchr(text, '\n') ? (*error)->message : NULL;
    if (message && g_str_has_prefix(message, place))
        memmove(message, message + strlen(place), strlen(message + strlen(place)) + 1);
    return values;
}

GscArray *gsc_numbers_parse_table(const char *text, GscType type, gsize *columns, GError **error)
{
    return parse(text, type, TRUE, columns, NULL, error);
}

GscArray *gsc_numbers_load(const char *path, GscType type, gsize *columns, char **note,
                           GError **error)
{
    g_autofree char *text = gsc_text_load(path, GSC_MAX_NUMBER_FILE_BYTES, error), *read = NULL;
    if (!text)
        return NULL;
    GscArray *values = parse(text, type, TRUE, columns, &read, error);
    g_autofree char *name = g_filename_display_basename(path);
    if (!values)
        gsc_text_prefix_error(error, path);
    else if (note)
        *note = g_strconcat(name, ": ", read, NULL);
    return values;
}
