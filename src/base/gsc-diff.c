#include "base/gsc-diff.h"

static guint count_indent(const char *line)
{
    return (guint)strspn(line, " \t");
}

/* The nearest pair of equal lines, or else the ends. A lone brace is too common to count. */
static void find_agreement(char **a, char **b, guint *skip_a, guint *skip_b)
{
    guint n_a = g_strv_length(a), n_b = g_strv_length(b);
    for (guint sum = 1; sum <= n_a + n_b; sum++) {
        for (guint i = sum > n_b ? sum - n_b : 0; i <= MIN(sum, n_a); i++) {
            *skip_a = i;
            *skip_b = sum - i;
            if (g_strcmp0(a[i], b[sum - i]) == 0 &&
                (!a[i] || strlen(a[i]) > count_indent(a[i]) + 1 ||
                 g_strcmp0(a[i + 1], b[sum - i + 1]) == 0))
                return;
        }
    }
}

static void unindent(GPtrArray *lines)
{
    guint indent = G_MAXUINT;
    for (guint pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < lines->len; i++) {
            char *line = lines->pdata[i];
            if (!strchr("-+ ", *line) || !line[2 + count_indent(line + 2)])
                continue;
            indent = MIN(indent, count_indent(line + 2));
            if (pass == 1)
                memmove(line + 2, line + 2 + indent, strlen(line + 2 + indent) + 1);
        }
    }
}

static void add_lines(GPtrArray *lines, const char *sign, char **from, guint count)
{
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(lines, g_strconcat(sign, from[i], NULL));
}

GStrv gsc_diff_lines(const char *before, const char *after)
{
    g_auto(GStrv) old = g_strsplit(before, "\n", -1), new = g_strsplit(after, "\n", -1);
    GPtrArray *lines = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    char **a = old, **b = new, **shown = old; /* the old lines before `shown` are dealt with */
    while (*a || *b) {
        guint skip_a = 1, skip_b = 1;
        if (g_strcmp0(*a, *b) != 0) {
            find_agreement(a, b, &skip_a, &skip_b);
            if (lines->len > 0 && a > shown + 1)
                g_ptr_array_add(lines, g_strdup("⋯"));
            if (a > shown)
                add_lines(lines, "  ", a - 1, 1);
            add_lines(lines, "- ", a, skip_a);
            add_lines(lines, "+ ", b, skip_b);
            add_lines(lines, "  ", a + skip_a, a[skip_a] && *a[skip_a]);
            shown = a + skip_a + (a[skip_a] != NULL);
        }
        a += skip_a;
        b += skip_b;
    }
    unindent(lines);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}
