/* A page of the window. The window's actions go to the page in sight; one that a page leaves NULL
 * is disabled there. */
#pragma once

#include "app/widgets/gsc-session.h"

#include <adwaita.h>

#define GSC_RESOURCE_PATH "/io/github/groupscope/Groupscope"
#define GSC_REPEAT_RUNS 200u

#define GSC_TYPE_PAGE (gsc_page_get_type())
G_DECLARE_INTERFACE(GscPage, gsc_page, GSC, PAGE, GtkWidget)

struct _GscPageInterface {
    GTypeInterface parent_interface;
    void (*run)(GscPage *self);
    void (*repeat)(GscPage *self);                 /* GSC_REPEAT_RUNS times */
    void (*stop)(GscPage *self);                   /* Escape */
    void (*advance)(GscPage *self, int direction); /* Page Down is 1, Page Up is -1 */
    gboolean (*export)(GscPage *self, const char *path,
                       GError **error); /* see gsc-image-export.h */
};
