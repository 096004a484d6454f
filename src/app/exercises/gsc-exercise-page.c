#include "app/exercises/gsc-exercise-page.h"

struct _GscExercisePage {
    AdwBin parent_instance;
};

static void page_init(GscPageInterface *interface)
{
}

G_DEFINE_FINAL_TYPE_WITH_CODE(GscExercisePage, gsc_exercise_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

GtkWidget *gsc_exercise_page_new(GscSession *session)
{
    return g_object_new(GSC_TYPE_EXERCISE_PAGE, NULL);
}

static void gsc_exercise_page_class_init(GscExercisePageClass *class)
{
}

static void gsc_exercise_page_init(GscExercisePage *self)
{
}
