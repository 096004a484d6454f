/* Numbers as people type and save them. Integers are exact to 64 bits; a value that the type cannot
 * hold is an error. Every failure is a GSC_ERROR_INPUT. */
#pragma once

#include "base/gsc-array.h"

#define GSC_MAX_NUMBER_FILE_BYTES ((gsize)64 << 20) /* a .sim file too */
#define GSC_MAX_NUMBERS ((gsize)1 << 24)            /* in one list or table */

/* Whether gsc_number_parse() takes `text` for a double. */
gboolean gsc_number_is_valid(const char *text);
/* One number, in C's notation, into values[index]. */
gboolean gsc_number_parse(const char *text, GscArray *values, gsize index, GError **error);

/* Typed text: one number or more, parted by spaces, commas, semicolons or lines. */
GscArray *gsc_numbers_parse(const char *text, GscType type, GError **error);
/* What gsc_numbers_parse() reads back exactly: `count` values from `first`, parted by spaces. */
char *gsc_numbers_format(const GscArray *values, gsize first, gsize count);

/* A number file: one value a line, or a table that is read row by row, under an optional title and
 * header. `columns`, unless NULL, gets the length of the first row. Errors name the line. */
GscArray *gsc_numbers_parse_table(const char *text, GscType type, gsize *columns, GError **error);
/* `note`, unless NULL, gets a sentence for the user: how many values, and which lines gave none. */
GscArray *gsc_numbers_load(const char *path, GscType type, gsize *columns, char **note,
                           GError **error);
