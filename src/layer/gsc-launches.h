/* Logs launches, and copies the buffers of the first few of each kernel and shape. */
#pragma once

#include "layer/gsc-driver.h"

void gsc_launches_hook(cl_icd_dispatch *dispatch);
