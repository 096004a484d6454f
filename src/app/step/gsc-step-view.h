#pragma once

#include "app/widgets/step/gsc-step-view.h"
