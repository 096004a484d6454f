#include "base/gsc-install.h"

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

static char *get_program_dir(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return g_path_get_dirname(program ? program : ".");
}

/* The prefix is what is left of the program's folder without the part that was configured, so an
 * installation still works after it is moved. */
static char *get_prefix(void)
{
    static const char *const homes[] = {"/" GSC_WORKER_DIR, "/" GSC_BIN_DIR};
    g_autofree char *dir = get_program_dir();
    for (gsize i = 0; i < G_N_ELEMENTS(homes); i++) {
        if (g_str_has_suffix(dir, homes[i]))
            return g_strndup(dir, strlen(dir) - strlen(homes[i]) + 1);
    }
    return g_strdup(GSC_PREFIX);
}

char *gsc_install_build_path(const char *relative)
{
    g_autofree char *prefix = get_prefix();
    return g_canonicalize_filename(relative, prefix);
}

char *gsc_install_find_worker(const char *name)
{
    const char *chosen = g_getenv("GROUPSCOPE_WORKERS");
    g_autofree char *dir = chosen ? g_strdup(chosen) : get_program_dir();
    g_autofree char *beside = g_build_filename(dir, name, NULL);
    if (chosen || g_file_test(beside, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&beside);
    g_autofree char *installed = gsc_install_build_path(GSC_WORKER_DIR);
    return g_build_filename(installed, name, NULL);
}

/* In a build folder the catalogues lie beside the programs. */
static char *find_catalogues(void)
{
    g_autofree char *dir = get_program_dir();
    g_autofree char *beside = g_build_filename(dir, "po", NULL);
    return g_file_test(beside, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&beside)
                                                   : gsc_install_build_path(GSC_LOCALE_DIR);
}

void gsc_install_use_translations(void)
{
    g_autofree char *dir = find_catalogues();
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    bindtextdomain(GETTEXT_PACKAGE, dir);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
