/* Logs each way in which a program learns that commands are over, and its user events. */
#pragma once

#include "layer/gsc-driver.h"

void gsc_waits_hook(cl_icd_dispatch *dispatch);
