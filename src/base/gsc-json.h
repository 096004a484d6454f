/* JSON text. It is written directly, because json-glib's generator gives every number a node, a
 * line and 17 digits; json-glib reads it. */
#pragma once

#include "base/gsc-array.h"

#include <json-glib/json-glib.h>

typedef struct {
    GString *text;
    guint depth;
    guint flat_depth; /* of the container that is being kept on one line, or 0 */
    gboolean is_first;
    gboolean bare_numbers; /* set it to quote only nan and inf */
} GscJson;

GscJson gsc_json_new(void); /* with the outermost object open */
char *gsc_json_finish(GscJson *self);

/* `key` is NULL inside an array. `bracket` is one of { [ } ]. */
void gsc_json_open(GscJson *self, const char *key, char bracket);
void gsc_json_open_flat(GscJson *self, const char *key, char bracket);
void gsc_json_close(GscJson *self, char bracket);

void gsc_json_string(GscJson *self, const char *key, const char *value); /* nothing for NULL */
void gsc_json_null(GscJson *self, const char *key);
void gsc_json_boolean(GscJson *self, const char *key, gboolean value);
/* What a reader with only doubles would damage becomes a string: nan, inf, -0, and integers past
 * 2^53. */
void gsc_json_count(GscJson *self, const char *key, guint64 value);
void gsc_json_number(GscJson *self, const char *key, GscType type, double value);
void gsc_json_values(GscJson *self, const char *key, const GscArray *values);
void gsc_json_sizes(GscJson *self, const char *key, const gsize *sizes, guint count);

/* Strict JSON only. The result may be any kind of node. */
JsonNode *gsc_json_parse(const char *text, GError **error);
