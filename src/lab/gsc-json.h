/* Writes JSON to a string as it goes. Unlike a tree of nodes, it copes with millions of numbers,
 * and it keeps a float's short digits and all 64 bits of an integer.
 *
 * Each call adds one value: under `key` in an object, or with a NULL key in a list. JSON has no
 * numbers for NaN and the infinities, so they become the strings "nan", "inf" and "-inf". */
#pragma once

#include "core/gsc-array.h"

GString *gsc_json_new(void);          /* opens the outermost object */
char *gsc_json_finish(GString *json); /* closes it, and frees `json` */

void gsc_json_begin_object(GString *json, const char *key);
void gsc_json_end_object(GString *json);
void gsc_json_begin_list(GString *json, const char *key);
void gsc_json_end_list(GString *json);

void gsc_json_add_string(GString *json, const char *key, const char *text); /* NULL gives null */
void gsc_json_add_boolean(GString *json, const char *key, gboolean value);
void gsc_json_add_number(GString *json, const char *key, double value);
void gsc_json_add_unsigned(GString *json, const char *key, guint64 value);
/* NULL gives an empty list. */
void gsc_json_add_array(GString *json, const char *key, const GscArray *values);
/* `texts` ends with NULL, or is NULL. */
void gsc_json_add_strings(GString *json, const char *key, const char *const *texts);
