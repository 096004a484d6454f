/* A diagram of rows: the groups' boxes and barriers, the walls between launches, the edges, and the
 * values over them. */
#pragma once

#include "draw/flow/gsc-flow-scene.h"

void gsc_rows_paint(GscFlowScene *scene);
