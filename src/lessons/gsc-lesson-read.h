/* Reads a lesson's folder. Errors name the file and the line. */
#pragma once

#include "lessons/gsc-lesson.h"

typedef struct GscLessonFolder GscLessonFolder;

/* `path` is a whole path, or NULL for the bundled lesson called `name`. */
GscLessonFolder *gsc_lesson_folder_read(const char *name, const char *path, GError **error);
void gsc_lesson_folder_free(GscLessonFolder *self);
const GscLesson *gsc_lesson_folder_get_lesson(const GscLessonFolder *self);
/* Whether a file that was read now reads otherwise. */
gboolean gsc_lesson_folder_has_changed(const GscLessonFolder *self);

/* A file under kernels/, or NULL if there is none. */
char *gsc_lesson_read_bundled(const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscLessonFolder, gsc_lesson_folder_free)
