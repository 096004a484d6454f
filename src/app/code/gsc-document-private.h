#pragma once

#include "app/code/gsc-document.h"

struct _GscDocument {
    GObject parent_instance;
    GscDraft *draft;
    gboolean guessed; /* the arguments are defaults, guessed anew as the source changes */

    char *path, *name;
    char *etag;         /* of the file as it was opened or saved, or NULL */
    char *saved_source; /* NULL if what was saved is not known */
    gboolean touched;   /* something but the source was changed since */
    GscRecovery *recovery;
    guint recovery_timer;
    gboolean recovery_failed;

    GCancellable *cancellable; /* of the check under way */
    guint check_timer, slow_timer;
    gboolean checking;
    GPtrArray *signatures;
    char *described_source, *described_options; /* what the signatures are of */
    GPtrArray *problems;
    GscSpecimen *specimen;
};

void gsc_document_queue_check(GscDocument *self);
void gsc_document_cancel_check(GscDocument *self);
