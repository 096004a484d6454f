/* Seeded damage to a file's text, for the property that a reader answers with a result or a
 * message. */
#pragma once

#include "model/support.h"

#include <math.h>

/* Returns whether the text was read; if not, `error` is set. */
typedef gboolean (*ReadText)(const char *text, GError **error);

static inline void mutate(GString *text, GRand *rand)
{
    static const char *const pieces[] = {"\"",
                                         "\\",
                                         "\\ud800",
                                         "\\u0000",
                                         "[",
                                         "]",
                                         "{",
                                         "}",
                                         "<",
                                         ">",
                                         ",",
                                         ";",
                                         ":",
                                         "#",
                                         "\n",
                                         "\t",
                                         " ",
                                         "-",
                                         ".",
                                         "0",
                                         "9",
                                         "e99",
                                         "99999999999999999999",
                                         "4294967296",
                                         "null",
                                         "true",
                                         "nan",
                                         "\xff",
                                         "\u00a0",
                                         "%s",
                                         "("};
    for (int n = g_rand_int_range(rand, 1, 4); n > 0; n--) {
        int at = g_rand_int_range(rand, 0, (int)text->len + 1), left = (int)text->len - at;
        int length = g_rand_int_range(rand, 0, MIN(left, 12) + 1);
        g_autofree char *stretch = g_strndup(text->str + at, (gsize)length);
        if (g_rand_boolean(rand))
            g_string_erase(text, at, g_rand_boolean(rand) ? length : MIN(left, 1));
        if (g_rand_boolean(rand))
            g_string_insert(text, at, pieces[g_rand_int_range(rand, 0, G_N_ELEMENTS(pieces))]);
        else if (g_rand_boolean(rand))
            g_string_insert(text, g_rand_int_range(rand, 0, (int)text->len + 1), stretch);
    }
}

static inline gboolean try_text(const char *text, ReadText read)
{
    g_autoptr(GError) error = NULL;
    gboolean ok = read(text, &error);
    g_assert_cmpint(ok, ==, error == NULL);
    g_assert_true(ok || (error->domain == GSC_ERROR && *error->message &&
                         g_utf8_validate(error->message, -1, NULL)));
    return ok;
}

/* Every start of `text` shorter than `needed` must be refused. */
static inline void check_damage(const char *text, gsize needed, ReadText read)
{
    g_assert_true(try_text(text, read));
    for (gsize length = 0; length < strlen(text); length++) {
        g_autofree char *start = g_strndup(text, length);
        g_assert_true(!try_text(start, read) || length >= needed);
    }
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (guint i = 0; i < (g_test_thorough() ? 300000 : 4000); i++) {
        g_autoptr(GString) damaged = g_string_new(text);
        mutate(damaged, rand);
        try_text(damaged->str, read);
    }
}

/* Any bits at all, but for NaNs, whose payload text does not keep. */
static inline GscArray *random_values(GRand *rand, GscType type, gsize length)
{
    GscArray *values = gsc_array_new(type, length);
    for (gsize i = 0; i < gsc_array_get_size(values); i++)
        ((guint8 *)values->data)[i] = (guint8)g_rand_int(rand);
    for (gsize i = 0; i < length; i++) {
        if (isnan(gsc_array_get(values, i)))
            gsc_array_set(values, i, -0.0);
    }
    return values;
}

static inline void assert_same_values(const GscArray *a, const GscArray *b)
{
    g_assert_cmpint(a->type, ==, b->type);
    g_assert_cmpuint(a->length, ==, b->length);
    g_assert_cmpint(memcmp(a->data, b->data, gsc_array_get_size(a)), ==, 0);
}
