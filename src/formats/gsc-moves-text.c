#include "formats/gsc-moves-text.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"

#include <glib/gi18n.h>

#define MAX_UNITS 65536
#define MAX_WORDS 3

static const struct {
    const char *word;
    guint n_numbers; /* the group, then the item */
} verbs[] = {
    [GSC_MOVE_ITEM_STEP] = {"step", 2},  [GSC_MOVE_ITEM_BARRIER] = {"run", 2},
    [GSC_MOVE_GROUP_STEP] = {"step", 1}, [GSC_MOVE_GROUP_BARRIER] = {"run", 1},
    [GSC_MOVE_SCHEDULE] = {"step", 0},   [GSC_MOVE_ADMIT] = {"admit", 1},
};

static gboolean read_setting(const char *name, const char *value, GscSchedule *schedule)
{
    guint64 units = 0;
    if (g_str_equal(name, "schedule"))
        return gsc_schedule_kind_from_name(value, &schedule->kind);
    if (g_str_equal(name, "seed"))
        return g_ascii_string_to_unsigned(value, 10, 0, G_MAXUINT64, &schedule->seed, NULL);
    if (!g_str_equal(name, "units") ||
        !g_ascii_string_to_unsigned(value, 10, 1, MAX_UNITS, &units, NULL))
        return FALSE;
    schedule->units = (guint)units;
    return TRUE;
}

static gboolean read_move(char *const *words, guint n_words, GArray *moves)
{
    guint64 numbers[MAX_WORDS] = {0};
    for (guint i = 1; i < n_words; i++) {
        if (!g_ascii_string_to_unsigned(words[i], 10, 0, G_MAXUINT32, &numbers[i - 1], NULL))
            return FALSE;
    }
    for (guint kind = 0; kind < G_N_ELEMENTS(verbs); kind++) {
        if (verbs[kind].n_numbers + 1 == n_words && g_str_equal(verbs[kind].word, words[0])) {
            g_array_append_vals(moves, &(GscMove){kind, (guint32)numbers[0], (guint32)numbers[1]},
                                1);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean read_line(const char *line, GArray *moves, GscSchedule *schedule)
{
    g_autofree char *text = g_ascii_strdown(line, (gssize)strcspn(line, "#"));
    char *words[MAX_WORDS + 1], *rest = NULL;
    guint count = 0;
    while (count <= MAX_WORDS && (words[count] = strtok_r(count ? NULL : text, " \t", &rest)))
        count++;
    return count == 0 || (count == 2 && read_setting(words[0], words[1], schedule)) ||
           read_move(words, count, moves);
}

GArray *gsc_moves_parse(const char *text, GscSchedule *schedule, GError **error)
{
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(GscMove));
    g_autofree char *clean = gsc_text_clean(text);
    g_auto(GStrv) lines = g_strsplit_set(clean, "\n", -1);
    *schedule = GSC_MOVES_SCHEDULE;
    for (guint i = 0; lines[i]; i++) {
        if (!read_line(lines[i], moves, schedule)) {
            g_autofree char *shown = gsc_text_excerpt(lines[i]);
            gsc_fail(error, GSC_ERROR_INPUT,
                     _("Line %u, “%s”, is not part of a schedule. A line is one of: %s."), i + 1,
                     shown,
                     "step [GROUP [ITEM]], run GROUP [ITEM], admit GROUP, "
                     "schedule in-order|reverse|lockstep|random, units N, seed N");
            return NULL;
        }
    }
    return g_steal_pointer(&moves);
}

char *gsc_moves_format(const GArray *moves, GscSchedule schedule)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "schedule %s\nunits %u\nseed %" G_GUINT64_FORMAT "\n",
                    gsc_schedule_kind_get_name(schedule.kind), schedule.units, schedule.seed);
    for (guint i = 0; i < moves->len; i++) {
        GscMove pick = g_array_index(moves, GscMove, i);
        g_string_append(text, verbs[pick.kind].word);
        for (guint k = 0; k < verbs[pick.kind].n_numbers; k++)
            g_string_append_printf(text, " %u", k == 0 ? pick.group : pick.item);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}
