/* What the commands share. A command parses its options, does its work, and prints once. If it
 * sets `error`, main() reports that and picks the exit status, whatever the command returns. */
#pragma once

#include "analysis/gsc-series.h"
#include "analysis/gsc-target.h"
#include "base/gsc-error.h"

typedef struct GscCli GscCli;

/* The shared options that a command takes. All take --json. */
typedef enum {
    GSC_CLI_ENGINE = 1 << 0,   /* --on */
    GSC_CLI_TIMEOUT = 1 << 1,  /* --timeout */
    GSC_CLI_SCHEDULE = 1 << 2, /* --schedule, --units, --seed, --sub-group-size */
    GSC_CLI_SETTINGS = 1 << 3, /* --preset, --set, --input, and those that state a launch */
    GSC_CLI_WIDEN = 1 << 4,    /* --widen */
    GSC_CLI_CSV = 1 << 5,      /* --csv */
    GSC_CLI_TARGET = GSC_CLI_ENGINE | GSC_CLI_TIMEOUT | GSC_CLI_SCHEDULE | GSC_CLI_SETTINGS,
} GscCliOptions;

typedef struct {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    guint min_operands, max_operands;
    GscCliOptions options;
    GscExitStatus (*run)(GscCli *cli, GError **error);
} GscCliCommand;

struct GscCli {
    const GscCliCommand *command;
    GStrv argv; /* the command's name, then its arguments */
    gboolean json;
    /* Set by gsc_cli_parse(). */
    GStrv operands;
    char *on;
    GscStatement statement;
    GscSchedule schedule;
    gboolean names_schedule; /* --schedule itself was given */
    gboolean widen, csv;
    double timeout;
    /* Set by gsc_cli_get_engine(). */
    GscDevice *engine;
    char *engine_note;
};

/* `entries` are the command's own options, or NULL. */
gboolean gsc_cli_parse(GscCli *self, const GOptionEntry *entries, GError **error);
void gsc_cli_clear(GscCli *self);
/* Reads the value of `option`; leaves `value` alone if `text` is NULL. */
gboolean gsc_cli_parse_number(const char *option, const char *text, guint64 min, guint64 max,
                              guint64 *value, GError **error);
/* Lends the engine that the options name. A schedule implies the simulator. */
GscDevice *gsc_cli_get_engine(GscCli *self, GError **error);

/* A TARGET, ready to run under the shared options. */
typedef struct {
    GscTarget *target;
    GscExperiment *experiment;
    GscRequest request; /* one run that records the result; change it as needed */
    GStrv notes;        /* about the options, for the report */
} GscCliTask;

gboolean gsc_cli_task_init(GscCliTask *self, GscCli *cli, const char *target, GError **error);
void gsc_cli_task_clear(GscCliTask *self);

/* Ctrl-C ends the program at once, and with it the workers. */
void gsc_cli_watch_signals(gboolean json);
/* One line on stderr, if that is a terminal, until the next call. NULL erases it. */
void gsc_cli_show_progress(const char *what, double fraction);
/* Prints the command's whole output, and frees it. */
void gsc_cli_print(char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscCli, gsc_cli_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscCliTask, gsc_cli_task_clear)
