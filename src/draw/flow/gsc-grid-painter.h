/* A diagram of grids: inputs, then the groups' tiles, then outputs, each as it stands at the
 * frame's step, and the path of one value through them. */
#pragma once

#include "draw/flow/gsc-flow-scene.h"

void gsc_grids_paint(GscFlowScene *scene);
void gsc_grids_measure(GscFlowScene *scene, GscZoomNeed *across, GscZoomNeed *down);
