/* One thing that a user can state about a plan, as text in the command line's notation. Empty text
 * leaves it to be guessed, or else means none. */
#pragma once

#include "model/gsc-plan.h"

typedef enum {
    GSC_SETTING_GLOBAL,
    GSC_SETTING_LOCAL,
    GSC_SETTING_REPEAT,
    GSC_SETTING_LENGTH, /* of a buffer, or of local memory */
    GSC_SETTING_VALUE,  /* a scalar, or a buffer's contents */
    GSC_SETTING_EXPECTED,
    GSC_SETTING_TOLERANCE,
    GSC_SETTING_OPTIONS,
} GscSettingKind;

typedef struct {
    GscSettingKind kind;
    guint launch, arg;
    gsize scalar_bytes; /* of the argument's type */
} GscSetting;

typedef struct {
    char *text;       /* what is stated, or ""; NULL if the plan has no such setting */
    char *hint;       /* for an empty field: the guess, or a summary of what is too long; or NULL */
    gboolean guessed; /* nothing is stated */
} GscSettingText;

/* `guessed` is the plan with its guesses filled in, or NULL. */
GscSettingText gsc_setting_read(const GscSetting *self, const GscPlan *plan,
                                const GscPlan *guessed);
void gsc_setting_text_clear(GscSettingText *self);
/* On failure the plan stays as it was. Building finds the faults of a formula. */
gboolean gsc_setting_write(const GscSetting *self, GscPlan *plan, const char *text, GError **error);

/* The launch of `guessed` that stands for one of `plan`, or NULL. */
const GscPlanLaunch *gsc_setting_find_guessed_launch(const GscPlan *plan, guint launch,
                                                     const GscPlan *guessed);
/* Forgets the note about the number file that a buffer's values came from, if they did. */
void gsc_setting_drop_origin(GscPlan *plan, const GscPlanBuffer *buffer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscSettingText, gsc_setting_text_clear)
