/* Where a store stands across its row. */
#pragma once

#include "analysis/flow/gsc-flow.h"

/* Gives columns to the stores of one launch, which are in the rows from `first_row` on. They stand
 * by their index or, if `packed`, side by side in their groups. */
void gsc_store_columns_assign(GscFlow *flow, guint first_row, gboolean packed);
/* Once all rows are there: shows a value again in the rows that it outlasts, and finds the rows
 * that can be spread out, folded away, or read as pointers. */
void gsc_store_columns_tidy(GscFlow *flow);
