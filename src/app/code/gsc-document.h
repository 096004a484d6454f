/* One open kernel: its plan and its file. The plan holds what the user has stated; the rest is only
 * marked as guessed, and the checker has the guesses.
 *
 * Properties: "name", "path" and "modified".
 * Signals:
 *   "edited"            the user changed the plan
 *   "fitted"            the plan was fitted to the source; pointers into it are void
 *   "message" (char *)  something to tell the user
 */
#pragma once

#include "app/code/gsc-checker.h"
#include "app/code/gsc-recovery.h"

#define GSC_TYPE_DOCUMENT (gsc_document_get_type())
G_DECLARE_FINAL_TYPE(GscDocument, gsc_document, GSC, DOCUMENT, GObject)

/* Both take over the plan. `path` may be NULL. */
GscDocument *gsc_document_new(GscPlan *plan, const char *path);
GscDocument *gsc_document_new_restored(GscPlan *plan, GscRecovery *recovery);
/* Stops all work. Unless `discard`, a copy of unsaved work stays for the next start. */
void gsc_document_close(GscDocument *self, gboolean discard);

const char *gsc_document_get_name(GscDocument *self);
const char *gsc_document_get_path(GscDocument *self);
gboolean gsc_document_is_modified(GscDocument *self);
GscChecker *gsc_document_get_checker(GscDocument *self);

/* Whoever changes the plan directly calls gsc_document_touch(). Until that `states_launch`, as all
 * but the build options do, each kernel that comes into the source gets a launch. */
GscPlan *gsc_document_get_plan(GscDocument *self);
void gsc_document_touch(GscDocument *self, gboolean states_launch);
void gsc_document_set_source(GscDocument *self, const char *source);

/* Whether its own file can take all that there is to save. */
gboolean gsc_document_fits_its_file(GscDocument *self);
gboolean gsc_document_file_has_changed(GscDocument *self);
/* A .groupscope file takes everything. A .cl file takes the source, so that the document stays
 * modified if anything was stated. Any other name is refused. */
gboolean gsc_document_save(GscDocument *self, const char *path, GError **error);
