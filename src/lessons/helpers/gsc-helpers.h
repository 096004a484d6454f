/* What the bundled lessons need and no formula can say. A lesson's file names one as its Helper. */
#pragma once

#include "lessons/gsc-recipe.h"

#include <float.h>

/* The most by which rounding to float changes a value, as a fraction of it. */
#define GSC_FLOAT_ROUNDING (FLT_EPSILON / 2.0)

/* Turns the additions of a float sum into the operation "op", and gives the answer its bound. */
extern const GscHelper gsc_reduction_helper;
/* Doubles in place of floats, and the result of the backward loop. */
extern const GscHelper gsc_neighbour_helper;
/* The default matrix, its factors, and their bound. */
extern const GscHelper gsc_lu_helper;
/* The grid, or a sample and a checksum of its last row. */
extern const GscHelper gsc_rows_helper;
