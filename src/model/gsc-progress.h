#pragma once

typedef enum {
    GSC_STAGE_BUILDING,
    GSC_STAGE_RUNNING,
} GscStage;

typedef struct {
    GscStage stage;
    double fraction; /* of the current run, from 0 to 1 */
    guint line;      /* that the simulator is running, or 0 */
} GscProgress;
