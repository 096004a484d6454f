/* An experiment that was run and checked, ready to be drawn. */
#pragma once

#include "draw/gsc-slide.h"
#include "lessons/gsc-lesson.h"
#include "model/gsc-request.h"

typedef struct {
    GscTrace *trace, *checked;
    GscDiagram *diagram;
    GscPanel panel; /* borrows from the above, and from the request's experiment */
} GscCliExhibit;

/* `variant` may be NULL. With `order`, the picture is of the order in which the groups started. */
gboolean gsc_cli_exhibit_init(GscCliExhibit *self, const GscRequest *request,
                              const GscVariant *variant, gboolean order, GError **error);
void gsc_cli_exhibit_clear(GscCliExhibit *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscCliExhibit, gsc_cli_exhibit_clear)
