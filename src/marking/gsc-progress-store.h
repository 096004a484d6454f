/* A student's saved progress: one key file, with a section for each exercise that was begun.
 *
 * Each write reads the file afresh and changes one section, so two windows do not undo each other's
 * work. A file that cannot be understood is never replaced: reading and writing both fail until
 * gsc_progress_store_set_aside() has renamed it. */
#pragma once

#include "marking/gsc-exercise.h"

typedef struct {
    char *answer; /* owned; NULL for the starter */
    gboolean passed;
    guint n_hints; /* how many were shown */
} GscProgressEntry;

/* Under the user's data folder. */
char *gsc_progress_store_get_path(void);

/* Without a file or a section, the entry is blank, as it is after an error. */
gboolean gsc_progress_store_read(const char *path, const GscExercise *exercise,
                                 GscProgressEntry *entry, GError **error);
gboolean gsc_progress_store_write(const char *path, const GscExercise *exercise,
                                  const GscProgressEntry *entry, GError **error);
/* The paths of the teachers' exercises that have an entry. */
GStrv gsc_progress_store_list_files(const char *path, GError **error);
/* Returns the file's new path. */
char *gsc_progress_store_set_aside(const char *path, GError **error);
