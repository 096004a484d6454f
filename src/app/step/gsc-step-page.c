#include "app/step/gsc-step-page.h"

struct _GscStepPage {
    AdwBin parent_instance;
};

static void page_init(GscPageInterface *interface)
{
}

G_DEFINE_FINAL_TYPE_WITH_CODE(GscStepPage, gsc_step_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

GtkWidget *gsc_step_page_new(GscSession *session)
{
    return g_object_new(GSC_TYPE_STEP_PAGE, NULL);
}

static void gsc_step_page_class_init(GscStepPageClass *class)
{
}

static void gsc_step_page_init(GscStepPage *self)
{
}
