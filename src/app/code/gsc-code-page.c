#include "app/code/gsc-code-page.h"

struct _GscCodePage {
    AdwBin parent_instance;
};

static void page_init(GscPageInterface *interface)
{
}

G_DEFINE_FINAL_TYPE_WITH_CODE(GscCodePage, gsc_code_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

GtkWidget *gsc_code_page_new(GscSession *session)
{
    return g_object_new(GSC_TYPE_CODE_PAGE, NULL);
}

static void gsc_code_page_class_init(GscCodePageClass *class)
{
}

static void gsc_code_page_init(GscCodePage *self)
{
}
