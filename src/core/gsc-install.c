#include "core/gsc-install.h"

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

static char *get_program_dir(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return g_path_get_dirname(program ? program : ".");
}

char *gsc_install_build_path(const char *relative)
{
    g_autofree char *dir = get_program_dir();
    if (g_str_has_suffix(dir, "/" GSC_WORKER_DIR)) {
        dir[strlen(dir) - strlen(GSC_WORKER_DIR)] = '\0';
        return g_canonicalize_filename(relative, dir);
    }
    g_autofree char *prefix = g_canonicalize_filename("..", dir);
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

void gsc_install_use_translations(void)
{
    g_autofree char *dir = gsc_install_build_path(GSC_LOCALE_DIR);
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    bindtextdomain(GETTEXT_PACKAGE, dir);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
