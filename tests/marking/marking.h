#pragma once

#include "marking/gsc-marker.h"
#include "model/gsc-limits.h"
#include "model/support.h"

static inline GscExercise *open_exercise(const char *name)
{
    g_autoptr(GError) error = NULL;
    GscExercise *exercise = gsc_exercise_open(name, &error);
    g_assert_no_error(error);
    return exercise;
}

static inline GscMarker *new_marker(GscExercise *exercise)
{
    g_autoptr(GError) error = NULL;
    GscMarker *marker = gsc_marker_new(exercise, 10 * GSC_DEFAULT_TIMEOUT, NULL, &error);
    g_assert_no_error(error);
    return marker;
}

/* `old` must be in the text. */
static inline char *edit(const char *text, const char *old, const char *replacement)
{
    GString *edited = g_string_new(text);
    g_assert_cmpuint(g_string_replace(edited, old, replacement, 0), >, 0);
    return g_string_free(edited, FALSE);
}

/* The kind of the first finding, or else of the mark. */
static inline const char *name_verdict(const GscGrade *mark)
{
    return mark->kind == GSC_GRADE_FINDING
               ? gsc_finding_kind_get_name(
                     ((GscFinding *)mark->failure->trace->findings->pdata[0])->kind)
               : gsc_grade_kind_get_name(mark->kind);
}
