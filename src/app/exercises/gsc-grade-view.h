/* The details of a grade: the compiler's log, the failing case with its findings, or each
 * criterion. */
#pragma once

#include "marking/gsc-exercise.h"
#include "marking/gsc-grade.h"

#include <gtk/gtk.h>

/* Replaces what `box` holds. Without a grade it lists what the exercise will measure. */
void gsc_grade_view_fill(GtkBox *box, const GscExercise *exercise, const GscGrade *grade);
