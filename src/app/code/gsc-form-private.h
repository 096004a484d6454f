/* The form is made of sections, each a grid that is filled from the draft. A field writes to the
 * draft as it is edited. Where that changes what another field should show, the field asks for
 * those sections to be filled again. Fields have names, by which the focus finds its way back. */
#pragma once

#include "app/code/gsc-form.h"

typedef enum {
    GSC_SECTION_RANGE, /* which launch, and its range */
    GSC_SECTION_ARGUMENTS,
    GSC_SECTION_BUFFERS,
    GSC_SECTION_OUTPUTS,
    GSC_SECTION_OPTIONS,
    GSC_N_SECTIONS,
} GscSection;

struct _GscForm {
    AdwBin parent_instance;
    GtkBox *box;
    GtkLabel *complaint;
    GtkGrid *grids[GSC_N_SECTIONS];
    GscDocument *document;
    GPtrArray *fields; /* GtkWidget; borrowed */
    guint launch;      /* the one on show */
    guint loading;     /* the buffer that a file is being chosen for */
    guint stale;       /* a bit for each section */
    guint idle;
};

/* `target` is the part of the draft that the field edits. The document is touched for text
 * that is taken into a target. A click has the choice 0. */
typedef gboolean (*GscTextFunc)(GscForm *self, gpointer target, const char *text, GError **error);
typedef void (*GscChoiceFunc)(GscForm *self, gpointer target, guint choice);

GtkWidget *gsc_form_new_entry(GscForm *self, const char *label, const char *text, GscTextFunc set,
                              gpointer target);
/* For a list of numbers, which may be too long to show. `values` may be NULL. */
GtkWidget *gsc_form_new_values(GscForm *self, const char *label, const GscArray *values,
                               GscTextFunc set, gpointer target);
/* Takes over `choices`. */
GtkWidget *gsc_form_new_choice(GscForm *self, const char *label, GtkStringList *choices,
                               guint chosen, GscChoiceFunc set, gpointer target);
GtkWidget *gsc_form_new_check(GscForm *self, const char *label, gboolean active, GscChoiceFunc set,
                              gpointer target);
/* Shows the label itself if `icon` is NULL. */
GtkWidget *gsc_form_new_button(GscForm *self, const char *label, const char *icon,
                               GscChoiceFunc click, gpointer target);
GtkWidget *gsc_form_new_label(const char *text, const char *style);
/* Its name, with the type in smaller letters. */
GtkWidget *gsc_form_new_typed_label(const char *name, const char *type);
/* NULL-terminated. */
GtkWidget *gsc_form_new_row(GtkWidget *first, ...) G_GNUC_NULL_TERMINATED;
GtkStringList *gsc_form_list_buffers(GscForm *self);

gboolean gsc_form_parse_size(const char *text, gsize *size, GError **error);
gboolean gsc_form_parse_double(const char *text, double *value, GError **error);

/* Fills `first` and all sections after it again, before the next event. */
void gsc_form_refill(GscForm *self, GscSection first);
/* Both that and gsc_document_touch(). */
void gsc_form_reshape(GscForm *self, GscSection first);

void gsc_form_fill_range(GscForm *self, GtkGrid *grid);
void gsc_form_fill_arguments(GscForm *self, GtkGrid *grid);
void gsc_form_fill_buffers(GscForm *self, GtkGrid *grid);
void gsc_form_fill_outputs(GscForm *self, GtkGrid *grid);

static inline GscDraft *gsc_form_get_draft(GscForm *self)
{
    return gsc_document_get_draft(self->document);
}
