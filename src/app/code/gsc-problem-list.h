/* A document's problems in words, with buttons that jump to their lines in an editor, and that take
 * what they offer. For a proved fix it also activates "kernel.compare-fix" with the new source. */
#pragma once

#include "app/code/gsc-editor.h"

#define GSC_TYPE_PROBLEM_LIST (gsc_problem_list_get_type())
G_DECLARE_FINAL_TYPE(GscProblemList, gsc_problem_list, GSC, PROBLEM_LIST, GtkBox)

/* Borrows both, which must live as long as it is in use. */
GtkWidget *gsc_problem_list_new(GscDocument *document, GscEditor *editor);
