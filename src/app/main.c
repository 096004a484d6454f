#include "app/shell/gsc-application.h"
#include "base/gsc-install.h"

int main(int argc, char **argv)
{
    gsc_install_use_translations();
    gtk_disable_setlocale();
    g_set_application_name("Groupscope");
    g_autoptr(GscApplication) application = gsc_application_new(G_APPLICATION_DEFAULT_FLAGS);
    return g_application_run(G_APPLICATION(application), argc, argv);
}
