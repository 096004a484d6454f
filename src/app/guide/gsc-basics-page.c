#include "app/guide/gsc-basics-page.h"

struct _GscBasicsPage {
    AdwBin parent_instance;
};

static void page_init(GscPageInterface *interface)
{
}

G_DEFINE_FINAL_TYPE_WITH_CODE(GscBasicsPage, gsc_basics_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

GtkWidget *gsc_basics_page_new(GscSession *session)
{
    return g_object_new(GSC_TYPE_BASICS_PAGE, NULL);
}

static void gsc_basics_page_class_init(GscBasicsPageClass *class)
{
}

static void gsc_basics_page_init(GscBasicsPage *self)
{
}
