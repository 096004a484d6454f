/* Working the Code page of a real window. */
#pragma once

#include "app/code/gsc-code-page.h"
#include "harness.h"

#define RACY_SUM                                                                                   \
    "kernel void sum(global const int *in, global int *total)\n"                                   \
    "{\n"                                                                                          \
    "    int before = *total;\n"                                                                   \
    "    *total = before + in[get_global_id(0)];\n"                                                \
    "}\n"
#define SOUND_SUM                                                                                  \
    "kernel void sum(global const int *in, global int *total)\n"                                   \
    "{\n"                                                                                          \
    "    atomic_add(total, in[get_global_id(0)]);\n"                                               \
    "}\n"

/* On the simulator's lockstep schedule. */
GscWindow *open_window(void);
/* Leaves no unsaved work for the next window to restore. */
void close_window(GscWindow *window);
void activate(GscWindow *window, const char *action);

/* Of the kernel on show. The first two are NULL if there is none. */
GscKernelView *get_view(GscWindow *window);
GscDocument *get_document(GscWindow *window);
GscChecker *get_checker(GscWindow *window);
GscPlan *get_plan(GscWindow *window);
GtkTextBuffer *get_text(GscWindow *window);
const GscProblem *get_first_problem(GscWindow *window);

/* Each waits for the check that follows. A field goes by its accessible name. */
void wait_for_check(GscWindow *window);
void type_source(GscWindow *window, const char *source);
void type_field(GscWindow *window, const char *name, const char *text);
/* Presses the button with this label or tooltip. */
void press_button(GscWindow *window, const char *text);
GtkWidget *find_field(GscWindow *window, const char *name);

const char *get_guess(GscWindow *window, const char *name);

/* Presses Run, and returns the finished run's state. */
const GscRunState *run_kernel(GscWindow *window);
/* Waits for a dialog with this in its heading or body, and answers it. */
void answer_dialog(const char *text, const char *response);
