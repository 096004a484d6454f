#include "app/speed/gsc-speed-page.h"

struct _GscSpeedPage {
    AdwBin parent_instance;
};

static void page_init(GscPageInterface *interface)
{
}

G_DEFINE_FINAL_TYPE_WITH_CODE(GscSpeedPage, gsc_speed_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

GtkWidget *gsc_speed_page_new(GscSession *session)
{
    return g_object_new(GSC_TYPE_SPEED_PAGE, NULL);
}

static void gsc_speed_page_class_init(GscSpeedPageClass *class)
{
}

static void gsc_speed_page_init(GscSpeedPage *self)
{
}
