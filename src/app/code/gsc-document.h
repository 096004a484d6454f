/* One open kernel: its draft, its file, and what the simulator makes of it as it is edited.
 *
 * Signals:
 *   "changed"           its name, or whether it has unsaved work
 *   "reshaped"          the draft was replaced to fit the source; pointers into it are void
 *   "checked"           the problems and the specimen, or the check has turned out to be slow
 *   "message" (char *)  something to tell the user
 */
#pragma once

#include "app/code/gsc-problem.h"
#include "app/code/gsc-recovery.h"
#include "app/widgets/gsc-specimen.h"

#define GSC_TYPE_DOCUMENT (gsc_document_get_type())
G_DECLARE_FINAL_TYPE(GscDocument, gsc_document, GSC, DOCUMENT, GObject)

/* Both take over the draft. `path` may be NULL. */
GscDocument *gsc_document_new(GscDraft *draft, const char *path);
GscDocument *gsc_document_new_restored(GscDraft *draft, GscRecovery *recovery);
/* Stops all work. Unless `discard`, a copy of unsaved work stays for the next start. */
void gsc_document_close(GscDocument *self, gboolean discard);

const char *gsc_document_get_name(GscDocument *self);
const char *gsc_document_get_path(GscDocument *self);
gboolean gsc_document_is_modified(GscDocument *self);

/* Whoever changes anything in the draft directly calls gsc_document_touch(). From then on
 * the arguments are the user's, and no longer guessed anew as the source changes. */
GscDraft *gsc_document_get_draft(GscDocument *self);
void gsc_document_touch(GscDocument *self);
void gsc_document_set_source(GscDocument *self, const char *source);
void gsc_document_set_options(GscDocument *self, const char *options);

/* GscSignature, from the last source that compiled. */
GPtrArray *gsc_document_get_signatures(GscDocument *self);
const GscSignature *gsc_document_find_signature(GscDocument *self, const char *kernel);
/* Whether the two below are yet to catch up with an edit. */
gboolean gsc_document_is_checking(GscDocument *self);
GPtrArray *gsc_document_get_problems(GscDocument *self);   /* GscProblem */
GscSpecimen *gsc_document_get_specimen(GscDocument *self); /* NULL if it cannot run */

/* Whether its own file can take all that there is to save. */
gboolean gsc_document_fits_its_file(GscDocument *self);
gboolean gsc_document_file_has_changed(GscDocument *self);
/* A .groupscope file takes everything. A .cl file takes the source, so that the document stays
 * modified if its arguments are not the defaults. Any other name is refused. */
gboolean gsc_document_save(GscDocument *self, const char *path, GError **error);
