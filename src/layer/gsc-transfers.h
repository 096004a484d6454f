/* Logs every command but launches. Those on images and shared virtual memory matter only for the
 * order that they pass on. */
#pragma once

#include "layer/gsc-driver.h"

void gsc_transfers_hook(cl_icd_dispatch *dispatch);
