/* A lesson: a question, its parameters, the variants that answer it wrongly or rightly, and guided
 * steps. It is read from a folder, bundled or not, as docs/lessons.md describes. Its texts are as
 * the file has them: translate to show. */
#pragma once

#include "model/gsc-description.h"
#include "model/gsc-experiment.h"

#define GSC_LESSON_FILE "lesson.ini"
/* The knob that follows the length of an input. */
#define GSC_SIZE_KNOB "n"

typedef struct GscLesson GscLesson;
typedef struct GscSettings GscSettings;
typedef struct GscRecipe GscRecipe;
typedef struct GscGuidedStep GscGuidedStep; /* see gsc-walkthrough.h */

/* A whole number from `min` to `max`, or the index of one of `choices`. */
typedef struct {
    const char *name;
    const char *label;
    gint64 initial, min, max;
    const char *const *choices; /* NULL-terminated, or NULL for a number */
} GscKnob;

typedef struct {
    const char *name;
    const char *title;
    const char *explanation; /* or NULL */
    const char *key_line;    /* text found in the line of the source that matters most, or NULL */
    gboolean sound;          /* right under every schedule */
    const char *source;      /* as its file has it; a knob or a device may change what runs */
    const GscRecipe *recipe;
} GscVariant;

typedef struct {
    const char *name;
    const char *title;
    const char *left, *right;       /* the variants to compare */
    const char *const *assignments; /* NAME=VALUE, each known to be good */
} GscPreset;

/* Each list ends with an entry that has no name. */
struct GscLesson {
    const char *name;
    const char *folder; /* its whole path; NULL for a bundled lesson */
    const char *title;
    const char *question;
    const GscKnob *knobs;
    const char *const *inputs;
    const char *const *input_buffers; /* the buffer that each input fills */
    gboolean square_inputs;           /* an input has n × n values for the knob "n", not n */
    const GscVariant *variants;       /* the first is the naive one */
    const char *remedy;               /* the variant to show beside it */
    const GscPreset *presets;
    const GscGuidedStep *steps;
    guint n_steps; /* may be 0 */
    /* One more line about a result, such as LU's residual; NULL, or may return NULL. */
    char *(*remark)(const GscExperiment *experiment, const GscArray *result);
};

const GscLesson *const *gsc_lesson_list(void); /* the bundled ones; NULL-terminated */
/* Whether `path` is a lesson's folder, or the lesson file in one. */
gboolean gsc_lesson_is_path(const char *path);
/* `address` is a bundled lesson's name, or else such a path. A folder gives the same pointer until
 * its files change. Lessons last as long as the program. The errors list the names that exist. */
const GscLesson *gsc_lesson_find(const char *address, GError **error);
/* The kernels of the benchmarks that no lesson has, in a lesson that is not listed. */
const GscLesson *gsc_lesson_get_benchmarks(void);

const char *gsc_lesson_get_address(const GscLesson *self);
const GscPreset *gsc_lesson_find_preset(const GscLesson *self, const char *name, GError **error);
const GscVariant *gsc_lesson_find_variant(const GscLesson *self, const char *name, GError **error);

/* The experiment for `device`, with what it should give. A serial reference can take seconds at the
 * largest sizes, so keep this off the main thread. */
GscExperiment *gsc_lesson_build(const GscVariant *variant, const GscSettings *settings,
                                const GscDevice *device, GError **error);

/* The values of one lesson's knobs and inputs. */
GscSettings *gsc_settings_new(const GscLesson *lesson);
GscSettings *gsc_settings_copy(const GscSettings *self);
void gsc_settings_free(GscSettings *self);
const GscLesson *gsc_settings_get_lesson(const GscSettings *self);
void gsc_settings_apply_preset(GscSettings *self, const GscPreset *preset);
/* "NAME=VALUE" for a knob, or "NAME=1 2 3" for an input. */
gboolean gsc_settings_assign(GscSettings *self, const char *assignment, GError **error);
/* The assignments that lead here from the defaults, parted by commas. */
char *gsc_settings_format(const GscSettings *self);

gint64 gsc_settings_get(const GscSettings *self, const char *knob);
/* `value` must be in the knob's range. Setting the size drops inputs of another size. */
void gsc_settings_set(GscSettings *self, const char *knob, gint64 value);
/* The same from a user's text: the error names the knob and its range or choices. */
gboolean gsc_settings_parse(GscSettings *self, const char *knob, const char *text, GError **error);

/* Takes a reference to `values`, of any type; the size knob, "n", follows their number. */
gboolean gsc_settings_set_input(GscSettings *self, const char *input, GscArray *values,
                                GError **error);
/* The same from a file of numbers. */
gboolean gsc_settings_load_input(GscSettings *self, const char *input, const char *path,
                                 GError **error);
void gsc_settings_drop_inputs(GscSettings *self); /* back to the default values */
GscArray *gsc_settings_get_input(const GscSettings *self, const char *input); /* lends; or NULL */
/* What was read from the input's file, or NULL. */
const char *gsc_settings_get_note(const GscSettings *self, const char *input);

/* As gsc_lesson_build(), with seeded values from 0 to 1 in the first input. */
GscExperiment *gsc_lesson_build_random(const GscVariant *variant, const GscSettings *settings,
                                       const GscDevice *device, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscSettings, gsc_settings_free)
