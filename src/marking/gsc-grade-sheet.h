/* The grades of a class, with a row for each file. `files` ends with NULL, and `grades` has a
 * GscGrade for each of them. docs/command-line.md describes the forms. */
#pragma once

#include "marking/gsc-exercise.h"
#include "marking/gsc-grade.h"

char *gsc_grade_sheet_to_text(const char *const *files, GPtrArray *grades);
char *gsc_grade_sheet_to_json(const GscExercise *exercise, const char *const *files,
                              GPtrArray *grades);
char *gsc_grade_sheet_to_csv(const GscExercise *exercise, const char *const *files,
                             GPtrArray *grades);
guint gsc_grade_sheet_count_passes(GPtrArray *grades);
