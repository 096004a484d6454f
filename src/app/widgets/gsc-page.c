#include "app/widgets/gsc-page.h"

G_DEFINE_INTERFACE(GscPage, gsc_page, GTK_TYPE_WIDGET)

static void gsc_page_default_init(GscPageInterface *interface)
{
}
