/* Text options are declared as file names, which GLib passes on as bytes in any locale. */
#include "cli/gsc-cli.h"

#include "base/gsc-error.h"
#include "engine/gsc-choose.h"
#include "model/gsc-limits.h"
#include "model/gsc-move-list.h"

#include <glib/gi18n.h>

#define MAX_UNITS 65536
#define MAX_TIMEOUT 1e6

/* The options that still have to be read as numbers or names. */
typedef struct {
    char *schedule, *units, *seed, *sub_group, *timeout;
} Texts;

static void texts_clear(Texts *self)
{
    g_free(self->schedule);
    g_free(self->units);
    g_free(self->seed);
    g_free(self->sub_group);
    g_free(self->timeout);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Texts, texts_clear)

static void add_shared_options(GscCli *self, GOptionContext *context, Texts *texts)
{
    GscStatement *stated = &self->statement;
    const struct {
        GscCliOptions needs;
        GOptionEntry entry;
    } shared[] = {
        {GSC_CLI_WIDEN,
         {"widen", 0, 0, G_OPTION_ARG_NONE, &self->widen,
          N_("Widen the race with a delay, so that a device shows it")}},
        {GSC_CLI_ENGINE,
         {"on", 0, 0, G_OPTION_ARG_FILENAME, &self->on,
          N_("“simulator”, or a device's index or name"), "ENGINE"}},
        {GSC_CLI_SCHEDULE,
         {"schedule", 0, 0, G_OPTION_ARG_FILENAME, &texts->schedule,
          N_("The simulator's schedule: in-order, reverse, lockstep or random"), "NAME"}},
        {GSC_CLI_SCHEDULE,
         {"units", 0, 0, G_OPTION_ARG_FILENAME, &texts->units,
          N_("How many groups the simulator runs at once (default 2)"), "N"}},
        {GSC_CLI_SCHEDULE,
         {"seed", 0, 0, G_OPTION_ARG_FILENAME, &texts->seed,
          N_("The random schedule's seed (default 1)"), "N"}},
        {GSC_CLI_SCHEDULE,
         {"sub-group-size", 0, 0, G_OPTION_ARG_FILENAME, &texts->sub_group,
          N_("How many items the simulator puts in a sub-group"), "N"}},
        {GSC_CLI_SETTINGS,
         {"preset", 0, 0, G_OPTION_ARG_FILENAME, &stated->preset,
          N_("Start from one of the lesson's presets"), "NAME"}},
        {GSC_CLI_SETTINGS,
         {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &stated->values,
          N_("Set a lesson's parameter or a kernel's argument; may repeat"), "NAME=VALUE"}},
        {GSC_CLI_SETTINGS,
         {"input", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &stated->inputs,
          N_("Read a buffer's values from a text or CSV file of numbers"), "NAME=FILE"}},
        {GSC_CLI_SETTINGS,
         {"kernel", 0, 0, G_OPTION_ARG_FILENAME, &stated->kernel,
          N_("Launch only this kernel of a file"), "NAME"}},
        {GSC_CLI_SETTINGS,
         {"global", 0, 0, G_OPTION_ARG_FILENAME, &stated->global,
          N_("The range, such as 1024 or 64x64"), "SIZE"}},
        {GSC_CLI_SETTINGS,
         {"local", 0, 0, G_OPTION_ARG_FILENAME, &stated->local,
          N_("The group size, such as 64 or 16x16"), "SIZE"}},
        {GSC_CLI_SETTINGS,
         {"length", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &stated->lengths,
          N_("The length of a buffer or a local array; may repeat"), "NAME=N"}},
        {GSC_CLI_SETTINGS,
         {"options", 0, 0, G_OPTION_ARG_FILENAME, &stated->options,
          N_("Build options, such as “-DN=4 -I include”"), "OPTIONS"}},
        {GSC_CLI_SETTINGS,
         {"expect", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &stated->expected,
          N_("The right result, such as “total=sum(in)”; may repeat"), "LEFT=RIGHT"}},
        {GSC_CLI_SETTINGS,
         {"like", 0, 0, G_OPTION_ARG_FILENAME, &stated->like,
          N_("Expect the outputs of this kernel, on the same arguments"), "FILE.cl"}},
        {GSC_CLI_TIMEOUT,
         {"timeout", 0, 0, G_OPTION_ARG_FILENAME, &texts->timeout,
          N_("The time limit for each run (default 60)"), "SECONDS"}},
        {GSC_CLI_CSV, {"csv", 0, 0, G_OPTION_ARG_NONE, &self->csv, N_("Print a CSV table")}},
        {0, {"json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_("Print one JSON object")}},
        {0, {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->operands}},
    };
    for (guint i = 0; i < G_N_ELEMENTS(shared); i++) {
        if ((self->command->options & shared[i].needs) == shared[i].needs)
            g_option_context_add_main_entries(
                context, (GOptionEntry[]){shared[i].entry, G_OPTION_ENTRY_NULL}, GETTEXT_PACKAGE);
    }
}

gboolean gsc_cli_parse_number(const char *option, const char *text, guint64 min, guint64 max,
                              guint64 *value, GError **error)
{
    return !text || g_ascii_string_to_unsigned(text, 10, min, max, value, NULL) ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("“%s” must be a whole number from %lld to %lld, not “%s”."), option,
                    (long long)min, (long long)max, text);
}

static gboolean read_schedule(GscCli *self, const Texts *texts, GError **error)
{
    self->schedule = GSC_SCHEDULE_DEFAULT;
    self->names_schedule = texts->schedule != NULL;
    if (texts->schedule && !gsc_schedule_kind_from_name(texts->schedule, &self->schedule.kind)) {
        const char *names[GSC_N_SCHEDULES + 1] = {NULL};
        for (GscScheduleKind kind = 0; kind < GSC_N_SCHEDULES; kind++)
            names[kind] = gsc_schedule_kind_get_name(kind);
        g_autofree char *message =
            g_strdup_printf(_("“%s” cannot be “%s”."), "--schedule", texts->schedule);
        return gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, names);
    }
    guint64 units = self->schedule.units, sub_group = self->schedule.sub_group_size;
    if (!gsc_cli_parse_number("--units", texts->units, 1, MAX_UNITS, &units, error) ||
        !gsc_cli_parse_number("--sub-group-size", texts->sub_group, 1, GSC_MAX_MOVE_SUB_GROUP,
                              &sub_group, error) ||
        !gsc_cli_parse_number("--seed", texts->seed, 0, G_MAXINT64, &self->schedule.seed, error))
        return FALSE;
    self->schedule.units = (guint)units;
    self->schedule.sub_group_size = (guint)sub_group;
    if (!texts->schedule && !texts->units && !texts->seed && !texts->sub_group)
        return TRUE;
    if (!self->on)
        self->on = g_strdup("simulator");
    return g_ascii_strcasecmp(self->on, "simulator") == 0 ||
           gsc_fail(
               error, GSC_ERROR_INPUT,
               _("Only the simulator takes --schedule, --units, --seed and --sub-group-size."));
}

static gboolean read_timeout(GscCli *self, const char *text, GError **error)
{
    char *end = NULL;
    self->timeout = text ? g_ascii_strtod(text, &end) : GSC_DEFAULT_TIMEOUT;
    return !text || (*end == '\0' && self->timeout > 0 && self->timeout <= MAX_TIMEOUT) ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("--timeout takes seconds, more than 0 and at most %.0f, not “%s”."),
                    MAX_TIMEOUT, text);
}

gboolean gsc_cli_parse(GscCli *self, const GOptionEntry *entries, GError **error)
{
    const GscCliCommand *command = self->command;
    g_autofree char *program = g_strjoin(" ", "groupscope-cli", command->name, NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(command->usage);
    g_auto(Texts) texts = {0};
    g_option_context_set_summary(context, _(command->summary));
    if (entries)
        g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    add_shared_options(self, context, &texts);
    g_set_prgname(program); /* for the first line of --help */
    if (!g_option_context_parse_strv(context, &self->argv, error))
        return FALSE;
    if (!self->operands)
        self->operands = g_new0(char *, 1);
    guint count = g_strv_length(self->operands);
    if (count < command->min_operands || count > command->max_operands)
        return gsc_fail(error, GSC_ERROR_INPUT, _("Usage: %s %s [OPTION…]"), program,
                        command->usage);
    if (self->csv && self->json)
        return gsc_fail(error, GSC_ERROR_INPUT, _("Choose either --csv or --json."));
    return read_schedule(self, &texts, error) && read_timeout(self, texts.timeout, error);
}

void gsc_cli_clear(GscCli *self)
{
    g_strfreev(self->argv);
    g_strfreev(self->operands);
    g_free(self->on);
    gsc_statement_clear(&self->statement);
    g_clear_pointer(&self->engine, gsc_device_unref);
    g_free(self->engine_note);
}

GscDevice *gsc_cli_get_engine(GscCli *self, GError **error)
{
    if (!self->engine)
        self->engine = gsc_choose_engine(self->on, &self->engine_note, NULL, error);
    return self->engine;
}
