#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-report-parts.h"
#include "base/gsc-error.h"
#include "base/gsc-install.h"
#include "cli/gsc-cli-new.h"
#include "cli/gsc-cli-process.h"
#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

static const GscCliCommand commands[] = {
    {"list", "[LESSON]",
     N_("List the lessons, with their variants and parameters, and the exercises"), 0, 1, 0,
     gsc_cli_list},
    {"devices", "", N_("List the engines that can run a kernel"), 0, 0, 0, gsc_cli_devices},
    {"run", "TARGET", N_("Run a kernel and judge its answer"), 1, 1, GSC_CLI_TARGET | GSC_CLI_WIDEN,
     gsc_cli_run},
    {"check", "TARGET", N_("Look for races and other faults in the simulator"), 1, 1,
     GSC_CLI_TARGET, gsc_cli_check},
    {"watch", "-- PROGRAM [ARG...]", N_("Run your own program, and check its launches and queues"),
     0, 1, GSC_CLI_TIMEOUT, gsc_cli_watch},
    {"outcomes", "TARGET", N_("List every result that some order can give"), 1, 1, GSC_CLI_TARGET,
     gsc_cli_outcomes},
    {"cost", "TARGET", N_("Count memory sectors, bank rounds and idle items, line by line"), 1, 1,
     GSC_CLI_TARGET, gsc_cli_cost},
    {"host", "TARGET -o FILE.c", N_("Write a C program that launches the kernels"), 1, 1,
     GSC_CLI_ENGINE | GSC_CLI_SETTINGS, gsc_cli_host},
    {"render", "TARGET [TARGET] -o FILE", N_("Draw a run, or two side by side, as PNG, SVG or PDF"),
     1, 2, GSC_CLI_TARGET | GSC_CLI_WIDEN, gsc_cli_render},
    {"mark", "EXERCISE FILE...", N_("Mark answers to an exercise in the simulator"), 2, G_MAXUINT,
     GSC_CLI_TIMEOUT | GSC_CLI_CSV, gsc_cli_mark},
    {"hand-out", "EXERCISE DIR", N_("Copy an exercise for students, without its model answer"), 2,
     2, GSC_CLI_TIMEOUT, gsc_cli_hand_out},
    {"new", "lesson|exercise DIR", N_("Write a working lesson or exercise to start from"), 2, 2, 0,
     gsc_cli_new},
    {"bench", "[LADDER[/RUNG] | TARGET...]",
     N_("Time ways to do sum, lu and rows, or your own kernels"), 0, G_MAXUINT,
     GSC_CLI_ENGINE | GSC_CLI_TIMEOUT | GSC_CLI_CSV | GSC_CLI_SETTINGS, gsc_cli_bench},
};

static char *describe_usage(void)
{
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "%s\n\n%s\n", _("See what OpenCL work-groups really do."),
                           _("Usage: groupscope-cli COMMAND [OPTION…]"));
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-8s %-28s %s\n", commands[i].name, commands[i].usage,
                               _(commands[i].summary));
    g_string_append_printf(
        text,
        "\n%s\n\n"
        "  groupscope-cli watch -- ./my-program\n"
        "  groupscope-cli check sum.cl --global 64 --local 16 --expect 'total=sum(in)'\n"
        "  groupscope-cli run accumulate/naive --widen --runs 50\n\n%s\n",
        _("TARGET is a .cl, .sim or .groupscope file, or LESSON/VARIANT.\n"
          "COMMAND --help lists a command's options. For example:"),
        _("Exit status: 0 right and clean, 1 a wrong answer or a finding, 2 bad usage or input,\n"
          "3 could not run."));
    return g_string_free(text, FALSE);
}

static char *describe_version(gboolean as_json)
{
    if (!as_json)
        return g_strdup("groupscope-cli " GSC_VERSION "\n");
    GscJson *json = gsc_report_begin_json();
    gsc_json_string(json, "version", GSC_VERSION);
    return gsc_report_finish_json(json);
}

static GscExitStatus dispatch(GscCli *cli, GError **error)
{
    const char *name = cli->argv[0];
    if (name && g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, name)) {
        gsc_cli_print(describe_usage());
        return GSC_EXIT_CLEAN;
    }
    if (name && g_str_equal(name, "--version")) {
        gsc_cli_print(describe_version(cli->json));
        return GSC_EXIT_CLEAN;
    }
    const char *names[G_N_ELEMENTS(commands) + 1] = {NULL};
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        names[i] = commands[i].name;
        if (g_strcmp0(name, names[i]) == 0) {
            cli->command = &commands[i];
            return cli->command->run(cli, error);
        }
    }
    g_autofree char *message = name && *name != '-'
                                   ? g_strdup_printf(_("There is no command “%s”."), name)
                                   : g_strdup(_("Start with a command, or with --help."));
    gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, names);
    return GSC_EXIT_USAGE;
}

/* --json is taken out here, so that it also covers mistakes in the other arguments. */
static GscCli read_arguments(char **arguments)
{
    GscCli cli = {0};
    g_autoptr(GStrvBuilder) rest = g_strv_builder_new();
    for (gboolean options = TRUE; *arguments; arguments++) {
        options &= !g_str_equal(*arguments, "--");
        if (options && g_str_equal(*arguments, "--json"))
            cli.json = TRUE;
        else
            g_strv_builder_add(rest, *arguments);
    }
    cli.argv = g_strv_builder_end(rest);
    return cli;
}

static void print_as_is(const char *text)
{
    fputs(text, stdout);
}

int main(int argc, char **argv)
{
    g_auto(GscCli) cli = read_arguments(argv + MIN(argc, 1));
    gsc_cli_keep_environment();
    /* JSON and CSV are the same in every locale, messages included; the workers inherit this. */
    if (cli.json || g_strv_contains((const char *const *)cli.argv, "--csv"))
        g_setenv("LANGUAGE", "C", TRUE);
    gsc_install_use_translations();
    g_set_prgname("groupscope-cli");
    g_set_print_handler(print_as_is);
    gsc_cli_watch_signals(cli.json);

    g_autoptr(GError) error = NULL;
    GscExitStatus status = dispatch(&cli, &error);
    gsc_cli_show_progress(NULL, 0);
    if (error && cli.json)
        gsc_cli_print(gsc_report_error_json(error));
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        gsc_fail(&error, GSC_ERROR_INPUT, _("The output could not be written: %s"),
                 g_strerror(errno));
    gsc_engine_shutdown();
    gsc_cli_resume_signal();
    if (!error)
        return (int)status;
    fprintf(stderr, "%s: %s\n", g_get_prgname(), error->message);
    return (int)gsc_error_get_exit_status(error);
}
