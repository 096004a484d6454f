#include "formats/gsc-moves-text.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"

#include <glib/gi18n.h>

#define MAX_WORDS 5
/* A move that repeats more often is written once, with its count. */
#define MOST_LINES_A_MOVE 8

static const struct {
    const char *word;
    guint n_numbers; /* the group, then the item */
} verbs[] = {
    [GSC_MOVE_ITEM_STEP] = {"step", 2},  [GSC_MOVE_ITEM_BARRIER] = {"run", 2},
    [GSC_MOVE_GROUP_STEP] = {"step", 1}, [GSC_MOVE_GROUP_BARRIER] = {"run", 1},
    [GSC_MOVE_SCHEDULE] = {"step", 0},   [GSC_MOVE_ADMIT] = {"admit", 1},
};

static gboolean read_number(const char *word, guint min, guint max, guint *number)
{
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(word, 10, min, max, &value, NULL))
        return FALSE;
    *number = (guint)value;
    return TRUE;
}

static gboolean read_setting(const char *name, const char *value, GscSchedule *schedule)
{
    if (g_str_equal(name, "schedule"))
        return gsc_schedule_kind_from_name(value, &schedule->kind);
    if (g_str_equal(name, "seed"))
        return g_ascii_string_to_unsigned(value, 10, 0, G_MAXUINT64, &schedule->seed, NULL);
    if (g_str_equal(name, "sub-group-size"))
        return read_number(value, 1, GSC_MAX_MOVE_SUB_GROUP, &schedule->sub_group_size);
    return g_str_equal(name, "units") &&
           read_number(value, 1, GSC_MAX_MOVE_UNITS, &schedule->units);
}

/* VERB [GROUP [ITEM]] ["times" N] */
static gboolean read_move(char *const *words, guint n_words, GscMoveList *list, guint *total)
{
    guint numbers[MAX_WORDS] = {0}, times = 1;
    if (n_words > 2 && g_str_equal(words[n_words - 2], "times")) {
        n_words -= 2;
        if (!read_number(words[n_words + 1], 1, GSC_MAX_MOVES, &times))
            return FALSE;
    }
    for (guint i = 1; i < n_words; i++) {
        if (!read_number(words[i], 0, G_MAXUINT32, &numbers[i - 1]))
            return FALSE;
    }
    *total += times;
    for (guint kind = 0; kind < G_N_ELEMENTS(verbs) && *total <= GSC_MAX_MOVES; kind++) {
        if (verbs[kind].n_numbers + 1 == n_words && g_str_equal(verbs[kind].word, words[0])) {
            gsc_move_list_append(list, (GscMove){kind, numbers[0], numbers[1], times});
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean read_line(const char *line, GscMoveList *list, guint *total)
{
    g_autofree char *text = g_ascii_strdown(line, (gssize)strcspn(line, "#"));
    char *words[MAX_WORDS + 1], *rest = NULL;
    guint count = 0;
    while (count <= MAX_WORDS && (words[count] = strtok_r(count ? NULL : text, " \t", &rest)))
        count++;
    return count == 0 || (count == 2 && read_setting(words[0], words[1], &list->schedule)) ||
           read_move(words, count, list, total);
}

gboolean gsc_moves_text_read(GscMoveList *out, const char *text, GError **error)
{
    g_auto(GscMoveList) list = gsc_move_list_new(GSC_MOVES_SCHEDULE);
    g_autofree char *clean = gsc_text_clean(text);
    g_auto(GStrv) lines = g_strsplit_set(clean, "\n", -1);
    guint total = 0;
    for (guint i = 0; lines[i]; i++) {
        if (read_line(lines[i], &list, &total))
            continue;
        if (total > GSC_MAX_MOVES)
            return gsc_fail(error, GSC_ERROR_INPUT, _("There are more moves than the limit of %u."),
                            GSC_MAX_MOVES);
        g_autofree char *shown = gsc_text_excerpt(lines[i]);
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("Line %u, “%s”, is not part of a schedule. A line is one of: %s."), i + 1,
                        shown,
                        "step [GROUP [ITEM]] [times N], run GROUP [ITEM] [times N], admit GROUP, "
                        "schedule in-order|reverse|lockstep|random, units N, seed N, "
                        "sub-group-size N");
    }
    *out = (GscMoveList){list.schedule, g_steal_pointer(&list.moves)};
    return TRUE;
}

char *gsc_moves_text_write(const GscMoveList *list)
{
    GscSchedule schedule = list->schedule;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "schedule %s\nunits %u\nseed %" G_GUINT64_FORMAT "\n",
                    gsc_schedule_kind_get_name(schedule.kind), schedule.units, schedule.seed);
    if (schedule.sub_group_size > 0)
        g_string_append_printf(text, "sub-group-size %u\n", schedule.sub_group_size);
    for (guint i = 0; i < list->moves->len; i++) {
        GscMove move = g_array_index(list->moves, GscMove, i);
        gboolean counted = move.repeats > MOST_LINES_A_MOVE;
        for (guint line = 0; line < (counted ? 1 : MAX(move.repeats, 1)); line++) {
            g_string_append(text, verbs[move.kind].word);
            for (guint k = 0; k < verbs[move.kind].n_numbers; k++)
                g_string_append_printf(text, " %u", k == 0 ? move.group : move.item);
            if (counted)
                g_string_append_printf(text, " times %u", move.repeats);
            g_string_append_c(text, '\n');
        }
    }
    return g_string_free(text, FALSE);
}
