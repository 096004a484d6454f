/* The key file's first error sticks, so each part reads on with defaults, and only asks whether
 * there was an error before it relies on an earlier part. */
#include "lessons/gsc-lesson-read.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "formats/gsc-plan-file.h"
#include "formats/gsc-plan-keys.h"
#include "kernels/gsc-kernels.h"
#include "lessons/gsc-walkthrough.h"
#include "lessons/helpers/gsc-helpers.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>

#define VERSION 1
#define MAX_FILE_BYTES (16 << 20)
#define MAX_SECTIONS 256 /* of one kind */
#define MAX_KNOB ((gint64)1 << 53)
#define MAX_UNITS 65536
#define ARROW " => "

typedef struct {
    gpointer data;
    GDestroyNotify free;
} Possession;

struct GscLessonFolder {
    GscLesson lesson;
    GArray *possessions; /* all that the lesson points to */
    GHashTable *files;   /* the text of each that was read, by name */
};

typedef struct {
    GscLessonFolder *folder;
    GscLesson *lesson;
    GscKeyFile *file;
    const GscHelper *helper; /* of every variant that names none */
    gboolean additive;
} Reader;

static void drop_possession(gpointer data)
{
    Possession *possession = data;
    if (possession->data)
        possession->free(possession->data);
}

#define KEEP(self, data, free) keep(self, data, (GDestroyNotify)(free))
#define KEEP_NEW(self, Type, count) ((Type *)KEEP(self, g_new0(Type, count), g_free))

static gpointer keep(Reader *self, gpointer data, GDestroyNotify free)
{
    g_array_append_vals(self->folder->possessions, &(Possession){data, free}, 1);
    return data;
}

static const char *keep_copy(Reader *self, const char *text)
{
    return KEEP(self, g_strdup(text), g_free);
}

static const char *keep_text(Reader *self, GscSection *section, const char *key,
                             const char *otherwise)
{
    return KEEP(self, gsc_section_take_text(section, key, otherwise, FALSE), g_free);
}

/* Files */

char *gsc_lesson_read_bundled(const char *name)
{
    g_autofree char *path = g_strconcat("/kernels/", name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(gsc_kernels_get_resource(), path,
                                                     G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    return bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
}

static char *load(const GscLesson *lesson, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(gsc_lesson_get_address(lesson), name, NULL);
    if (!lesson->folder)
        return gsc_lesson_read_bundled(path);
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *home = realpath(lesson->folder, NULL);
    if (real && home && !(g_str_has_prefix(real, home) && real[strlen(home)] == '/')) {
        gsc_fail(error, GSC_ERROR_INPUT, _("“%s” lies outside the lesson’s folder."), name);
        return NULL;
    }
    return gsc_text_load(path, MAX_FILE_BYTES, error);
}

/* Lends the text. */
static const char *read_file(Reader *self, const char *name, GError **error)
{
    char *text = g_hash_table_lookup(self->folder->files, name);
    if (!text && (text = load(self->lesson, name, error)))
        g_hash_table_insert(self->folder->files, g_strdup(name), text);
    return text;
}

gboolean gsc_lesson_folder_has_changed(const GscLessonFolder *self)
{
    GHashTableIter iter;
    gpointer name = NULL, text = NULL;
    g_hash_table_iter_init(&iter, self->files);
    while (g_hash_table_iter_next(&iter, &name, &text)) {
        g_autofree char *now = load(&self->lesson, name, NULL);
        if (g_strcmp0(now, text) != 0)
            return TRUE;
    }
    return FALSE;
}

/* Values */

/* Their names end up in targets and formulas. */
static GPtrArray *list_sections(Reader *self, const char *kind, const char *pattern)
{
    GPtrArray *sections = gsc_key_file_list(self->file, kind);
    for (guint i = 0; i < sections->len; i++) {
        GscSection *section = g_ptr_array_index(sections, i);
        if (i == MAX_SECTIONS)
            gsc_section_fail(section, NULL, _("The limit is %d sections of one kind."),
                             MAX_SECTIONS);
        if (!g_regex_match_simple(pattern, gsc_section_get_name(section), 0, 0))
            gsc_section_fail(section, NULL,
                             _("This section needs a name of one word, as in [%s first]."), kind);
    }
    g_ptr_array_set_size(sections, (int)MIN(sections->len, MAX_SECTIONS));
    return sections;
}

static gint64 parse_number(GscSection *section, const char *key, const char *text, gint64 min,
                           gint64 max)
{
    gint64 value = min;
    if (!g_ascii_string_to_signed(text, 10, min, max, &value, NULL))
        gsc_section_fail(section, key,
                         _("“%s” must be a whole number from %lld to %lld, not “%s”."), key,
                         (long long)min, (long long)max, text);
    return CLAMP(value, min, max);
}

static gint64 take_number(GscSection *section, const char *key, gint64 otherwise, gint64 min,
                          gint64 max)
{
    const char *text = gsc_section_get(section, key);
    return text ? parse_number(section, key, text, min, max) : otherwise;
}

/* Parameters and inputs */

static void read_knob(Reader *self, GscSection *section, GscKnob *knob)
{
    knob->name = keep_copy(self, gsc_section_get_name(section));
    knob->label = keep_text(self, section, "Label", knob->name);
    if (gsc_section_has(section, "Choices")) {
        GStrv choices = KEEP(self, gsc_section_take_list(section, "Choices", NULL), g_strfreev);
        knob->choices = (const char *const *)choices;
        knob->max = (gint64)g_strv_length(choices) - 1;
        if (choices[0])
            knob->initial = gsc_section_take_choice(section, "Default", choices[0], knob->choices);
        return;
    }
    g_auto(GStrv) range = gsc_section_take_list(section, "Range", NULL);
    if (g_strv_length(range) != 2) {
        gsc_section_fail(section, "Range", _("A range is two numbers, as in Range=1, 64."));
        return;
    }
    knob->min = parse_number(section, "Range", range[0], -MAX_KNOB, MAX_KNOB);
    knob->max = parse_number(section, "Range", range[1], knob->min, MAX_KNOB);
    knob->initial = parse_number(section, "Default", gsc_section_take(section, "Default", NULL),
                                 knob->min, knob->max);
}

static void read_knobs(Reader *self)
{
    g_autoptr(GPtrArray) sections = list_sections(self, "Parameter", "^[A-Za-z_][A-Za-z0-9_]*$");
    GscKnob *knobs = KEEP_NEW(self, GscKnob, sections->len + 1);
    self->lesson->knobs = knobs;
    for (guint i = 0; i < sections->len; i++)
        read_knob(self, g_ptr_array_index(sections, i), &knobs[i]);
}

/* Each is BUFFER, or NAME=BUFFER. */
static void read_inputs(Reader *self, GscSection *head)
{
    GStrv inputs = KEEP(self, gsc_section_take_list(head, "Inputs", ""), g_strfreev);
    const char **buffers = KEEP_NEW(self, const char *, g_strv_length(inputs) + 1);
    for (guint i = 0; inputs[i]; i++) {
        char *sign = strchr(inputs[i], '=');
        if (sign)
            *sign = '\0';
        g_strchomp(inputs[i]);
        buffers[i] = sign ? g_strchug(sign + 1) : inputs[i];
        if (!gsc_key_file_find(self->file, "Buffer", buffers[i]))
            gsc_section_fail(head, "Inputs", _("There is no section [%s %s]."), "Buffer",
                             buffers[i]);
    }
    GscSection *size = gsc_key_file_find(self->file, "Parameter", GSC_SIZE_KNOB);
    if (inputs[0] && (!size || gsc_section_has(size, "Choices")))
        gsc_section_fail(head, "Inputs",
                         _("Inputs need a [Parameter n], which follows their length."));
    self->lesson->inputs = (const char *const *)inputs;
    self->lesson->input_buffers = buffers;
    self->lesson->square_inputs = gsc_section_take_flag(head, "Square");
}

/* Variants */

static const GscHelper *read_helper(GscSection *section, const GscHelper *otherwise)
{
    const GscHelper *const helpers[] = {&gsc_reduction_helper, &gsc_neighbour_helper,
                                        &gsc_lu_helper, &gsc_rows_helper};
    const char *names[G_N_ELEMENTS(helpers) + 1] = {NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(helpers); i++)
        names[i] = helpers[i]->name;
    return gsc_section_has(section, "Helper")
               ? helpers[gsc_section_take_choice(section, "Helper", NULL, names)]
               : otherwise;
}

static void require_in_source(GscSection *section, const char *key, const char *source,
                              const char *text)
{
    if (text && !strstr(source, text))
        gsc_section_fail(section, key, _("The source does not contain “%s”."), text);
}

static char *read_widening(GscSection *section, const char *source)
{
    const char *rule = gsc_section_get(section, "Widen");
    const char *arrow = rule ? strstr(rule, ARROW) : NULL;
    if (rule && !arrow)
        gsc_section_fail(section, "Widen", _("“%s” needs the form OLD => NEW."), "Widen");
    if (!arrow)
        return NULL;
    g_autofree char *old = g_strndup(rule, arrow - rule);
    require_in_source(section, "Widen", source, old);
    GString *widened = g_string_new(source);
    g_string_replace(widened, old, arrow + strlen(ARROW), 1);
    return g_string_free(widened, FALSE);
}

static void read_launches(Reader *self, GscSection *section, GscPlan *plan)
{
    g_autoptr(GscSettings) defaults = gsc_settings_new(self->lesson);
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    gsc_recipe_set_parameters(plan, defaults, simulator);
    gsc_plan_read_keys(plan, section);
    g_auto(GStrv) overwritten = gsc_section_take_list(section, "Overwrites", "");
    for (char **name = overwritten; *name; name++) {
        int buffer = gsc_plan_find_buffer(plan, *name);
        if (buffer == GSC_NO_BUFFER)
            gsc_section_fail(section, "Overwrites", _("No launch here uses a buffer “%s”."), *name);
        else
            gsc_plan_get_buffer(plan, (guint)buffer)->access = GSC_BUFFER_READ_WRITE;
    }
    plan->program->view.additive = self->additive;
    plan->program->instrumented = strstr(plan->program->source, "GIVE_UP(") != NULL;
}

/* From a source and the section's launches, or whole from a saved experiment. */
static GscPlan *read_plan(Reader *self, GscSection *section, gboolean *saved)
{
    g_autofree char *usual = g_strconcat(gsc_section_get_name(section), ".cl", NULL);
    const char *name = gsc_section_take(section, "Source", usual);
    g_autofree char *earlier = g_build_filename("earlier", name, NULL);
    GError *error = NULL;
    const char *text = read_file(self, name, &error);
    *saved = text && g_str_has_suffix(name, ".groupscope");
    GscPlan *plan = *saved ? gsc_plan_new_from_text(text, &error) : NULL;
    if (*saved && !plan)
        gsc_text_prefix_error(&error, name);
    gsc_section_check(section, "Source", &error);
    if (!plan) {
        plan = gsc_plan_new("", text ? text : "");
        read_launches(self, section, plan);
    }
    GscExperiment *program = plan->program;
    program->bundled = !self->lesson->folder;
    if (self->lesson->folder) {
        gsc_plan_set_text(&program->include_dir, self->lesson->folder);
        gsc_plan_set_text(&program->file_name, name);
    }
    if (gsc_section_has(section, "Needs"))
        gsc_plan_set_text(&program->extension, gsc_section_get(section, "Needs"));
    program->earlier_source = g_strdup(read_file(self, earlier, NULL));
    program->widened_source = read_widening(section, program->source);
    return plan;
}

/* `launches` is known only once the plan is built. */
static const char *read_formula(Reader *self, GscSection *section, const char *key,
                                const char *formula, const GscPlan *plan)
{
    if (!formula)
        return NULL;
    g_autoptr(GscPlan) trial = gsc_plan_copy(plan);
    gsc_plan_set_parameter_number(trial, "launches", 1);
    GError *error = NULL;
    double value = 0;
    gsc_plan_evaluate(trial, formula, &value, &error);
    gsc_section_check(section, key, &error);
    return keep_copy(self, formula);
}

static GscRecipe *read_recipe(Reader *self, GscSection *section, const GscVariant *variant)
{
    GscRecipe *recipe = KEEP_NEW(self, GscRecipe, 1);
    GscPlan *plan = KEEP(self, read_plan(self, section, &recipe->saved), gsc_plan_free);
    g_autofree char *title = g_strjoin("/", self->lesson->name, variant->name, NULL);
    gsc_plan_set_text(&plan->program->title, title);
    recipe->plan = plan;
    recipe->helper = recipe->saved ? NULL : read_helper(section, self->helper);
    recipe->depth = read_formula(self, section, "Depth", gsc_section_get(section, "Depth"), plan);
    require_in_source(section, "KeyLine", plan->program->source, variant->key_line);
    return recipe;
}

static void read_variant(Reader *self, GscSection *section, GscVariant *variant)
{
    variant->name = keep_copy(self, gsc_section_get_name(section));
    variant->title = keep_text(self, section, "Title", variant->name);
    variant->explanation = gsc_section_get(section, "Explanation")
                               ? keep_text(self, section, "Explanation", NULL)
                               : NULL;
    variant->key_line = keep_copy(self, gsc_section_get(section, "KeyLine"));
    variant->sound = gsc_section_take_flag(section, "Sound");
    variant->recipe = read_recipe(self, section, variant);
    variant->source = variant->recipe->plan->program->source;

    g_auto(GStrv) cases = gsc_section_take_list(section, "Cases", "");
    for (guint i = g_strv_length(cases); i-- > 0;) {
        GscSection *special = gsc_key_file_find(self->file, "Case", cases[i]);
        if (!special) {
            gsc_section_fail(section, "Cases", _("There is no section [%s %s]."), "Case", cases[i]);
            continue;
        }
        GscRecipe *recipe = read_recipe(self, special, variant);
        recipe->when = read_formula(self, special, "When", gsc_section_take(special, "When", NULL),
                                    recipe->plan);
        recipe->otherwise = variant->recipe;
        variant->recipe = recipe;
    }
}

static const GscVariant *find_variant(Reader *self, GscSection *section, const char *key,
                                      const char *name)
{
    GError *error = NULL;
    const GscVariant *variant = gsc_lesson_find_variant(self->lesson, name, &error);
    gsc_section_check(section, key, &error);
    return variant ? variant : self->lesson->variants;
}

static void read_variants(Reader *self, GscSection *head)
{
    g_autoptr(GPtrArray) sections = list_sections(self, "Variant", "^[\\w-]+$");
    GscVariant *variants = KEEP_NEW(self, GscVariant, sections->len + 1);
    self->lesson->variants = variants;
    for (guint i = 0; i < sections->len; i++)
        read_variant(self, g_ptr_array_index(sections, i), &variants[i]);
    if (sections->len == 0) {
        gsc_section_fail(head, NULL, _("A lesson needs a section such as [Variant naive]."));
        return;
    }
    /* An experiment that was added for one step does not displace the lesson's own kernels. */
    guint last = sections->len - 1;
    while (last > 1 && variants[last].recipe->saved)
        last--;
    self->lesson->remedy = keep_copy(self, gsc_section_take(head, "Remedy", variants[last].name));
    find_variant(self, head, "Remedy", self->lesson->remedy);
}

/* Presets and steps */

static void read_shown(Reader *self, GscSection *section, GscStaging *staging)
{
    g_auto(GStrv) names = gsc_section_take_list(section, "Show", NULL);
    guint count = g_strv_length(names);
    if (count > 2)
        gsc_section_fail(section, "Show", _("“Show” takes one variant, or two to compare."));
    staging->left = find_variant(self, section, "Show", count > 0 ? names[0] : "");
    staging->right = count > 1 ? find_variant(self, section, "Show", names[1]) : NULL;
}

static GStrv read_assignments(GscSection *section, GscSettings *settings)
{
    GStrv assignments = gsc_section_take_list(section, "Set", "");
    for (char **each = assignments; *each; each++) {
        GError *error = NULL;
        gsc_settings_assign(settings, *each, &error);
        gsc_section_check(section, "Set", &error);
    }
    return assignments;
}

static void read_presets(Reader *self)
{
    g_autoptr(GPtrArray) sections = list_sections(self, "Preset", "^[\\w-]+$");
    GscPreset *presets = KEEP_NEW(self, GscPreset, sections->len + 1);
    self->lesson->presets = presets;
    for (guint i = 0; i < sections->len; i++) {
        GscSection *section = g_ptr_array_index(sections, i);
        g_autoptr(GscSettings) settings = gsc_settings_new(self->lesson);
        GscStaging shown = {0};
        read_shown(self, section, &shown);
        presets[i].name = keep_copy(self, gsc_section_get_name(section));
        presets[i].title = keep_text(self, section, "Title", presets[i].name);
        presets[i].left = shown.left->name;
        presets[i].right = shown.right ? shown.right->name : self->lesson->remedy;
        presets[i].assignments = KEEP(self, read_assignments(section, settings), g_strfreev);
    }
}

static GscSchedule read_schedule(GscSection *section)
{
    const char *names[GSC_N_SCHEDULES + 1] = {NULL};
    for (GscScheduleKind kind = 0; kind < GSC_N_SCHEDULES; kind++)
        names[kind] = gsc_schedule_kind_get_name(kind);
    GscSchedule schedule = GSC_SCHEDULE_DEFAULT;
    schedule.kind = gsc_section_take_choice(section, "Schedule", NULL, names);
    schedule.units = (guint)take_number(section, "Units", schedule.units, 1, MAX_UNITS);
    schedule.seed = (guint64)take_number(section, "Seed", 1, 0, G_MAXINT64);
    schedule.sub_group_size = (guint)take_number(section, "SubGroup", 0, 1, 64);
    return schedule;
}

static void refuse_without(GscSection *section, const char *needed, const char *const *keys)
{
    for (; *keys && !gsc_section_has(section, needed); keys++) {
        if (gsc_section_has(section, *keys))
            gsc_section_fail(section, *keys, _("“%s” needs “%s” beside it."), *keys, needed);
    }
}

static const GscStaging *read_staging(Reader *self, GscSection *section,
                                      const GscGuidedStep *before)
{
    refuse_without(section, "Show", (const char *const[]){"Preset", "Set", "Schedule", NULL});
    refuse_without(section, "Schedule", (const char *const[]){"Units", "Seed", "SubGroup", NULL});
    if (before && !gsc_section_has(section, "Show"))
        return before->staging;
    GscStaging *staging = KEEP_NEW(self, GscStaging, 1);
    GscSettings *settings = KEEP(self, gsc_settings_new(self->lesson), gsc_settings_free);
    staging->settings = settings;
    read_shown(self, section, staging);
    const char *name = gsc_section_get(section, "Preset");
    GError *error = NULL;
    const GscPreset *preset = name ? gsc_lesson_find_preset(self->lesson, name, &error) : NULL;
    if (gsc_section_check(section, "Preset", &error) && preset)
        gsc_settings_apply_preset(settings, preset);
    g_strfreev(read_assignments(section, settings));
    if (gsc_section_has(section, "Schedule"))
        staging->schedule = read_schedule(section);
    return staging;
}

static const char *read_outcome(Reader *self, GscSection *section, const char *key)
{
    const char *formula = gsc_section_take(section, key, NULL);
    GError *error = NULL;
    gsc_poll_check_formula(formula, &error);
    gsc_section_check(section, key, &error);
    return keep_copy(self, formula);
}

static const GscPoll *read_poll(Reader *self, GscSection *section)
{
    if (!gsc_section_has(section, "Number") && !gsc_section_has(section, "ChoiceA"))
        return NULL;
    GscPoll *poll = KEEP_NEW(self, GscPoll, 1);
    if (!gsc_section_has(section, "ChoiceA")) {
        poll->number = read_outcome(self, section, "Number");
        return poll;
    }
    char choice[] = "ChoiceA", when[] = "WhenA";
    poll->choices[0] = keep_text(self, section, choice, NULL);
    for (guint i = 1; i < GSC_MAX_CHOICES; i++, when[sizeof when - 2]++) {
        choice[sizeof choice - 2]++;
        if (i > 1 && !gsc_section_has(section, choice))
            break;
        poll->choices[i] = keep_text(self, section, choice, NULL);
        poll->conditions[i - 1] = read_outcome(self, section, when);
    }
    if (gsc_section_has(section, when))
        gsc_section_fail(section, when,
                         _("The last choice is right when no other is, so it has no condition."));
    return poll;
}

static void read_lines(GscSection *section, GscGuidedStep *step)
{
    const char *text = gsc_section_get(section, "Lines");
    if (!text)
        return;
    g_auto(GStrv) lines = g_strsplit(step->staging->left->source, "\n", -1);
    g_auto(GStrv) ends = g_regex_split_simple("\\s*[-–]\\s*", text, 0, 0);
    gint64 last = MAX(g_strv_length(lines), 1);
    gboolean pair = g_strv_length(ends) == 2;
    step->first_line = (guint)parse_number(section, "Lines", pair ? ends[0] : text, 1, last);
    step->last_line = pair ? (guint)parse_number(section, "Lines", ends[1], step->first_line, last)
                           : step->first_line;
}

static void read_step(Reader *self, GscSection *section, GscGuidedStep *step,
                      const GscGuidedStep *before)
{
    static const char *const cues[] = {"result", "source", "repeat", "time", NULL};
    static const char *const tabs[] = {"picture", "order", "values", "report",
                                       "cost",    "host",  "source", NULL};
    step->title = keep_text(self, section, "Title", self->lesson->question);
    step->text = keep_text(self, section, "Text", NULL);
    step->staging = read_staging(self, section, before);
    step->cue = gsc_section_take_choice(section, "Cue", cues[0], cues);
    step->tab = tabs[gsc_section_take_choice(section, "Tab", tabs[0], tabs)];
    step->group = (guint32)take_number(section, "Group", G_MAXUINT32, 0, G_MAXINT32);
    read_lines(section, step);
    step->poll = read_poll(self, section);
    if (before && before->cue == GSC_CUE_ASK) {
        if (step->poll || step->cue != GSC_CUE_SHOW || step->staging != before->staging)
            gsc_section_fail(section, NULL,
                             _("The step after a prediction reveals that run, so it has no "
                               "“Show”, “Cue” or prediction of its own."));
        step->cue = GSC_CUE_REVEAL;
        step->poll = before->poll;
    } else if (step->poll) {
        step->cue = GSC_CUE_ASK;
    }
}

static void read_steps(Reader *self)
{
    g_autoptr(GPtrArray) sections = list_sections(self, "Step", ".");
    GscGuidedStep *steps = KEEP_NEW(self, GscGuidedStep, sections->len);
    self->lesson->steps = steps;
    self->lesson->n_steps = sections->len;
    for (guint i = 0; i < sections->len; i++) {
        GscSection *section = g_ptr_array_index(sections, i);
        read_step(self, section, &steps[i], i > 0 ? &steps[i - 1] : NULL);
        if (steps[i].cue == GSC_CUE_ASK && i + 1 == sections->len)
            gsc_section_fail(section, NULL,
                             _("A prediction needs a step after it, which reveals the run."));
    }
}

static void read_lesson(Reader *self)
{
    GscSection *head = gsc_key_file_require(self->file, "Lesson");
    gsc_section_take_version(head, VERSION);
    self->lesson->title = keep_text(self, head, "Title", NULL);
    self->lesson->question = keep_text(self, head, "Question", self->lesson->title);
    self->helper = read_helper(head, NULL);
    self->additive = gsc_section_take_flag(head, "Additive");
    self->lesson->remark = self->helper ? self->helper->remark : NULL;
    read_knobs(self);
    read_inputs(self, head);
    if (!gsc_key_file_failed(self->file))
        read_variants(self, head);
    if (!gsc_key_file_failed(self->file))
        read_presets(self);
    if (!gsc_key_file_failed(self->file))
        read_steps(self);
}

GscLessonFolder *gsc_lesson_folder_read(const char *name, const char *path, GError **error)
{
    g_autoptr(GscLessonFolder) folder = g_new0(GscLessonFolder, 1);
    folder->possessions = g_array_new(FALSE, FALSE, sizeof(Possession));
    g_array_set_clear_func(folder->possessions, drop_possession);
    folder->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Reader self = {folder, &folder->lesson};
    self.lesson->name = keep_copy(&self, name);
    self.lesson->folder = keep_copy(&self, path);
    const char *text = read_file(&self, GSC_LESSON_FILE, error);
    if (!text)
        return NULL;
    g_autoptr(GscKeyFile) file = gsc_key_file_new(text);
    self.file = file;
    read_lesson(&self);
    if (gsc_key_file_finish(file, error))
        return g_steal_pointer(&folder);
    g_autofree char *shown = g_build_filename(name, GSC_LESSON_FILE, NULL);
    g_prefix_error(error, "%s: ", shown);
    return NULL;
}

void gsc_lesson_folder_free(GscLessonFolder *self)
{
    g_array_unref(self->possessions);
    g_hash_table_unref(self->files);
    g_free(self);
}

const GscLesson *gsc_lesson_folder_get_lesson(const GscLessonFolder *self)
{
    return &self->lesson;
}
