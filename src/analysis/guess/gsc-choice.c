/* The range is small enough to draw and has several groups, so that races between them show. */
#include "analysis/guess/gsc-choice.h"

#include "model/gsc-arguments.h"
#include "model/gsc-plan-build.h"

#include <math.h>

#define MAX_GROUP 1024
#define SPARE_ELEMENTS 4096
#define UNKNOWN_ELEMENT_BYTES 64

static const GscParameter *get_parameter(const GscHints *hints, guint index)
{
    return g_ptr_array_index(hints->signature->parameters, index);
}

static gsize get_global(const GscChoice *self, guint d)
{
    if (d >= self->dims)
        return 1;
    return self->local[d] * (self->span[d] > 0 ? gsc_divide_up(self->span[d], self->local[d])
                             : self->dims == 1 ? 4
                                               : 2);
}

gsize gsc_choice_count_items(const GscChoice *self)
{
    return get_global(self, 0) * get_global(self, 1) * get_global(self, 2);
}

static double get_side(const GscChoice *self, guint d)
{
    return (double)(self->span[d] ? self->span[d] : get_global(self, d));
}

static double get_value(const GscChoice *self, GscHint hint)
{
    double items = (double)gsc_choice_count_items(self);
    switch (hint.role) {
    case GSC_ROLE_WIDTH:
        return get_side(self, 0) * hint.number;
    case GSC_ROLE_HEIGHT:
        return get_side(self, 1);
    case GSC_ROLE_RAGGED:
        return MAX(get_side(self, (guint)hint.number) - 3, 1);
    case GSC_ROLE_ITEMS:
        return items;
    case GSC_ROLE_ROOT:
        return ceil(pow(items, 1 / hint.number) - 1e-6);
    case GSC_ROLE_GROUPS:
        return items / (double)(self->local[0] * self->local[1] * self->local[2]);
    case GSC_ROLE_GROUP_WIDTH:
        return (double)self->local[0] * hint.number;
    default:
        return hint.number;
    }
}

static GscFill get_fill(GscData data, GscType type, guint seed)
{
    switch (data) {
    case GSC_DATA_RAMP:
        return gsc_fill_ramp(1, 1);
    case GSC_DATA_SMALL:
        return gsc_fill_random(0, gsc_type_is_float(type) ? 0.999 : GSC_SMALL_DATA - 1, seed);
    case GSC_DATA_INDICES:
        return gsc_fill_ramp(0, 1);
    case GSC_DATA_BITS:
        return gsc_fill_random(0, 1, seed);
    case GSC_DATA_SIGNED:
        return gsc_fill_random(gsc_type_is_float(type) || gsc_type_is_signed(type) ? -4 : 0, 4,
                               seed);
    case GSC_DATA_WIDE:
        return gsc_fill_random(
            0, gsc_type_get_size(type) > 1 ? 9999 : 127 << !gsc_type_is_signed(type), seed);
    default:
        return gsc_fill_constant(type, 0);
    }
}

void gsc_choice_apply(const GscChoice *self, GscPlan *plan, const GscHints *hints)
{
    GscPlanLaunch *launch = gsc_plan_get_launch(plan, 0);
    gsize global[3] = {get_global(self, 0), get_global(self, 1), get_global(self, 2)};
    g_autofree char *range = gsc_formula_format_range(global, self->dims);
    g_autofree char *group = gsc_formula_format_range(self->local, self->dims);
    if (launch->guessed_global)
        gsc_plan_set_text(&launch->global, range);
    if (launch->guessed_local)
        gsc_plan_set_text(&launch->local, group);
    for (guint i = 0; i < launch->args->len; i++) {
        GscPlanArg *arg = gsc_plan_launch_get_arg(launch, i);
        gsize size =
            get_parameter(hints, i)->size ? get_parameter(hints, i)->size : UNKNOWN_ELEMENT_BYTES;
        if (arg->kind == GSC_ARG_VALUE && arg->guessed) {
            g_autoptr(GscArray) old = arg->value;
            arg->value = gsc_array_new(old->type, old->length);
            for (gsize lane = 0; lane < old->length; lane++)
                gsc_array_set(arg->value, lane, get_value(self, self->args[i]));
            gsc_plan_set_text(&arg->formula, NULL);
        } else if (arg->kind == GSC_ARG_LOCAL && arg->guessed) {
            gsc_plan_set_number(&arg->formula, (double)size);
            arg->per_item = TRUE;
        } else if (arg->kind == GSC_ARG_BUFFER) {
            GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, arg->buffer);
            gsize width = MAX(size / gsc_type_get_size(buffer->type), 1);
            if (buffer->guessed_length)
                gsc_plan_set_number(
                    &buffer->length,
                    (double)MAX(width * (gsc_choice_count_items(self) + SPARE_ELEMENTS),
                                buffer->fill.values ? buffer->fill.values->length : 0));
            if (buffer->guessed_contents) {
                gsc_plan_buffer_set_fill(buffer, get_fill(self->args[i].data, buffer->type, i + 1));
                buffer->guessed_contents = TRUE;
            }
        }
    }
}

/* The elements of the longest input whose length or values are stated, or 0. */
static gsize find_stated_length(const GscChoice *self, const GscPlan *plan, const GscHints *hints)
{
    const GscPlanLaunch *launch = gsc_plan_get_launch(plan, 0);
    gsize longest = 0;
    for (guint i = 0; i < launch->args->len; i++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, i);
        const GscParameter *parameter = get_parameter(hints, i);
        if (arg->kind != GSC_ARG_BUFFER || parameter->space != GSC_SPACE_GLOBAL ||
            parameter->size == 0 || self->args[i].data == GSC_DATA_ZERO)
            continue;
        const GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, arg->buffer);
        gsize length = !buffer->guessed_length ? gsc_plan_get_size(plan, buffer->length)
                       : buffer->fill.values && !buffer->guessed_contents
                           ? buffer->fill.values->length
                           : 0;
        longest = MAX(longest, length * gsc_type_get_size(buffer->type) / parameter->size);
    }
    return longest > 1 ? longest : 0;
}

/* Stated scalars, or else a stated length, say how many items there are. */
static void follow_statement(GscChoice *self, const GscPlan *plan, const GscHints *hints)
{
    const GscPlanLaunch *launch = gsc_plan_get_launch(plan, 0);
    gsize length = find_stated_length(self, plan, hints), sides[2] = {0}, volume = 1;
    for (guint i = 0; i < launch->args->len; i++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, i);
        GscRole role = self->args[i].role;
        if (arg->kind != GSC_ARG_VALUE)
            continue;
        if (arg->guessed) {
            if (length > 0 && self->dims == 1 && role == GSC_ROLE_WIDTH &&
                gsc_hints_is_count(arg->name))
                self->args[i] = (GscHint){GSC_ROLE_NUMBER, (double)length};
            continue;
        }
        double value = arg->formula ? (double)gsc_plan_get_size(plan, arg->formula)
                                    : gsc_array_get(arg->value, 0);
        gsize size = value >= 1 && value <= G_MAXINT ? (gsize)value : 0;
        if (role == GSC_ROLE_WIDTH || role == GSC_ROLE_HEIGHT)
            sides[role == GSC_ROLE_HEIGHT] = MAX(sides[role == GSC_ROLE_HEIGHT], size);
        else if (role == GSC_ROLE_ROOT)
            volume = MIN(volume * MAX(size, 1), G_MAXINT);
    }
    gsize side = sides[0] > 0 ? sides[0]
                 : volume > 1 ? volume
                              : (gsize)(pow((double)length, 1.0 / self->dims) + 1e-6);
    for (guint d = 0; launch->guessed_global && d < self->dims; d++)
        self->span[d] = d == 1 && sides[1] > 0 ? sides[1] : side;
}

GscChoice gsc_choice_new(const GscPlan *plan, const GscHints *hints)
{
    static const gsize usual_sides[] = {16, 4, 2};
    const GscPlanLaunch *launch = gsc_plan_get_launch(plan, 0);
    const gsize *required = hints->signature->required_local;
    GscChoice self = {required[2] > 1 ? 3
                                      : CLAMP(hints->signature->dims, 1 + (required[1] > 1), 3)};
    /* Each of the two sizes is read as a range of its own, since the other may be a placeholder. */
    gsize stated[3], none[3];
    GscPlanLaunch range = {.global = launch->local, .loops = launch->loops};
    guint local_dims = launch->guessed_local || !launch->local
                           ? 0
                           : gsc_plan_get_range(plan, &range, stated, none);
    range.global = launch->global;
    guint dims = launch->guessed_global ? 0 : gsc_plan_get_range(plan, &range, self.span, none);
    self.dims = dims ? dims : local_dims ? local_dims : self.dims;
    for (guint i = 0; i < launch->args->len; i++)
        self.args[i] = gsc_hints_suggest(hints, i, self.dims);
    follow_statement(&self, plan, hints);

    gsize side = gsc_hints_find_side(hints, self.dims);
    for (guint d = 0; d < 3; d++) {
        gsize fixed = d >= self.dims ? 1
                      : local_dims   ? stated[d]
                      : required[d]  ? required[d]
                                     : side;
        self.local[d] = fixed ? fixed : usual_sides[self.dims - 1];
        while (!fixed && self.span[d] > 0 && self.local[d] > 1 &&
               (self.span[d] % self.local[d] != 0 || self.local[d] == self.span[d]))
            self.local[d]--;
    }
    return self;
}

static GscChoiceChange *add_change(GArray *changes, const GscChoice *from, GscAim aim)
{
    g_array_append_vals(changes, &(GscChoiceChange){*from, aim, TRUE}, 1);
    return &g_array_index(changes, GscChoiceChange, changes->len - 1);
}

static void add_group(GArray *changes, const GscChoice *from, const GscPlanLaunch *launch,
                      gsize first, gsize rest, GscAim aim)
{
    gsize local[3] = {first, from->dims > 1 ? rest : 1, from->dims > 2 ? rest : 1};
    gboolean fits = first >= 2 && local[0] * local[1] * local[2] <= MAX_GROUP &&
                    memcmp(local, from->local, sizeof local) != 0;
    for (guint d = 0; fits && !launch->guessed_global && d < G_N_ELEMENTS(local); d++)
        fits = from->span[d] % local[d] == 0;
    for (guint i = 0; fits && i < changes->len; i++)
        fits = memcmp(local, g_array_index(changes, GscChoiceChange, i).choice.local, sizeof local);
    if (fits)
        memcpy(add_change(changes, from, aim)->choice.local, local, sizeof local);
}

/* A smaller group stays within any array, so the source must speak for it. */
static void list_groups(GArray *changes, const GscChoice *from, const GscPlanLaunch *launch,
                        const GscHints *hints)
{
    gsize now = from->local[0];
    const guint *named = (guint *)hints->named->data;
    for (guint i = hints->named->len; i-- > 0;) {
        for (guint j = i + 1; j-- > 0;)
            add_group(changes, from, launch, named[i], named[j], GSC_AIM_FIT);
    }
    if (gsc_hints_has(hints, "2", "*") || gsc_hints_has(hints, "*", "2") ||
        gsc_hints_has(hints, "<<", "1"))
        add_group(changes, from, launch, now / 2, from->local[1], GSC_AIM_FIT);
    for (guint i = 0; i < hints->numbers->len; i++) {
        gsize side = g_array_index(hints->numbers, guint, i);
        side += (side & (side + 1)) == 0; /* the last id, or a mask */
        if (side > now && (side & (side - 1)) == 0)
            add_group(changes, from, launch, side, side, GSC_AIM_FIT);
    }
    /* A flat array of 128 with rows of 16 is for a group of 16 by 8. */
    const guint *numbers = (guint *)hints->numbers->data;
    for (guint i = hints->numbers->len; from->dims == 2 && i-- > 0;) {
        for (guint j = 0; j < i; j++) {
            if (numbers[i] % numbers[j] == 0 && numbers[i] / numbers[j] < numbers[j])
                add_group(changes, from, launch, numbers[j], numbers[i] / numbers[j], GSC_AIM_FIT);
        }
    }
    for (gsize side = 2 * now; side <= (from->dims == 1 ? 512 : 16); side *= 2)
        add_group(changes, from, launch, side, side, GSC_AIM_FIT);
}

static void list_scalars(GArray *changes, const GscChoice *from, const GscHints *hints, guint index)
{
    static const GscHint integers[] = {
        {GSC_ROLE_WIDTH, 1},  {GSC_ROLE_WIDTH, 4},       {GSC_ROLE_RAGGED},
        {GSC_ROLE_NUMBER, 0}, {GSC_ROLE_NUMBER, 1},      {GSC_ROLE_NUMBER, 2},
        {GSC_ROLE_GROUPS},    {GSC_ROLE_GROUP_WIDTH, 2}, {GSC_ROLE_GROUP_WIDTH, 1},
        {GSC_ROLE_ITEMS},     {GSC_ROLE_NUMBER, 3},      {GSC_ROLE_NUMBER, -1}};
    static const GscHint floats[] = {
        {GSC_ROLE_WIDTH, 0.5}, {.number = 0.5}, {.number = 1e4}, {.number = 0}, {.number = -1}};
    GscType type = get_parameter(hints, index)->type;
    gboolean is_float = gsc_type_is_float(type);
    g_autoptr(GArray) values = gsc_hints_list_compared(hints, index);
    g_array_prepend_vals(values, is_float ? floats : integers,
                         is_float ? G_N_ELEMENTS(floats) : G_N_ELEMENTS(integers));
    /* Twice a tile's size takes a loop over tiles round twice, which a missing barrier needs. */
    for (guint times = 2; !is_float && times > 0; times--) {
        for (guint i = 0; i < hints->numbers->len; i++)
            g_array_append_vals(
                values, &(GscHint){.number = times * g_array_index(hints->numbers, guint, i)}, 1);
    }
    double now = get_value(from, from->args[index]);
    gboolean is_size = from->args[index].role != GSC_ROLE_NUMBER;
    double busy = gsc_hints_is_for_one_group(hints) ? MIN((double)from->local[0], now) : now;
    for (guint i = 0; i < values->len; i++) {
        double value = get_value(from, g_array_index(values, GscHint, i));
        gboolean fresh = value != now && (value >= 0 || is_float || gsc_type_is_signed(type));
        for (guint j = 0; fresh && j < i; j++)
            fresh = value != get_value(from, g_array_index(values, GscHint, j));
        /* A size that leaves items idle leaves their faults unseen. */
        GscAim aim = value > now && gsc_hints_is_pitch(hints, index)  ? GSC_AIM_PITCH
                     : value > now && gsc_hints_spreads(hints, index) ? GSC_AIM_SPREAD
                     : value < busy && is_size                        ? GSC_AIM_REACH
                                                                      : GSC_AIM_FIT;
        if (fresh)
            add_change(changes, from, aim)->choice.args[index] = g_array_index(values, GscHint, i);
    }
}

static gboolean has_guessed_data(const GscPlan *plan, guint index)
{
    const GscPlanArg *arg = gsc_plan_launch_get_arg(gsc_plan_get_launch(plan, 0), index);
    return arg->kind == GSC_ARG_BUFFER && gsc_plan_get_buffer(plan, arg->buffer)->guessed_contents;
}

/* With `index` past the arguments, all the inputs change together. */
static void list_data(GArray *changes, const GscChoice *from, const GscPlan *plan,
                      const GscHints *hints, guint index)
{
    guint n_args = hints->signature->parameters->len;
    for (GscData data = 0; data < GSC_N_DATA; data++) {
        GscChoiceChange change = {*from, data == GSC_DATA_ZERO ? GSC_AIM_REACH : GSC_AIM_FIT};
        guint n_changed = 0;
        for (guint i = 0; i < n_args; i++) {
            if (!has_guessed_data(plan, i) || from->args[i].data == data ||
                !(i == index || (index == n_args && from->args[i].data != GSC_DATA_ZERO)))
                continue;
            change.choice.args[i].data = data;
            n_changed++;
            if (i == index && data == GSC_DATA_INDICES && gsc_hints_spreads(hints, i))
                change.aim = GSC_AIM_SPREAD;
        }
        if (n_changed > (index == n_args))
            g_array_append_val(changes, change);
    }
}

GArray *gsc_choice_list_changes(const GscChoice *self, const GscPlan *plan, const GscHints *hints)
{
    const GscPlanLaunch *launch = gsc_plan_get_launch(plan, 0);
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(GscChoiceChange));
    /* Larger groups can use up the time, so values that suit an index come before them. */
    GscChoiceChange small = {*self, GSC_AIM_FIT};
    for (guint i = 0; i < launch->args->len; i++) {
        if (has_guessed_data(plan, i) && self->args[i].data == GSC_DATA_RAMP)
            small.choice.args[i].data = GSC_DATA_SMALL;
    }
    g_array_append_val(changes, small);
    if (launch->guessed_local && hints->signature->required_local[0] == 0)
        list_groups(changes, self, launch, hints);
    /* Each item may take several of the values whose number is stated. */
    for (gsize each = 2; launch->guessed_global && each <= 8; each *= 2) {
        if (self->span[0] >= each * self->local[0])
            add_change(changes, self, GSC_AIM_FIT)->choice.span[0] /= each;
    }
    list_data(changes, self, plan, hints, launch->args->len);

    /* The arguments take turns, so that each is tried before the time is up. */
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    guint longest = 0;
    for (guint i = 0; i < launch->args->len; i++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, i);
        GArray *list = g_array_new(FALSE, FALSE, sizeof(GscChoiceChange));
        g_ptr_array_add(lists, list);
        if (arg->kind == GSC_ARG_VALUE && arg->guessed &&
            gsc_parameter_has_scalar_type(get_parameter(hints, i)))
            list_scalars(list, self, hints, i);
        else
            list_data(list, self, plan, hints, i);
        longest = MAX(longest, list->len);
    }
    for (guint turn = 0; turn < longest; turn++) {
        for (guint i = 0; i < lists->len; i++) {
            const GArray *list = lists->pdata[i];
            if (turn < list->len)
                g_array_append_val(changes, g_array_index(list, GscChoiceChange, turn));
        }
    }
    return changes;
}
