#pragma once

#include <adwaita.h>

#define GSC_TYPE_APPLICATION (gsc_application_get_type())
G_DECLARE_FINAL_TYPE(GscApplication, gsc_application, GSC, APPLICATION, AdwApplication)

GscApplication *gsc_application_new(GApplicationFlags flags);
GSettings *gsc_application_get_settings(GscApplication *self);
