#include "app/guide/gsc-walkthrough.h"

#include "model/gsc-verdict.h"

#include <glib/gi18n.h>

#define PREDICT N_("Predict")
#define THE_RUN N_("The run")
#define THE_REASON N_("The reason")

#define LOCKSTEP                                                                                   \
    {                                                                                              \
        GSC_SCHEDULE_LOCKSTEP, 2, 1                                                                \
    }
#define REVERSE                                                                                    \
    {                                                                                              \
        GSC_SCHEDULE_REVERSE, 2, 1                                                                 \
    }
#define RANDOM                                                                                     \
    {                                                                                              \
        GSC_SCHEDULE_RANDOM, 2, 1                                                                  \
    }

static const GscWalkthroughStep shared_cell[] = {
    {NULL,
     N_("A newcomer wanted the sum of a[i] + b[i] in a buffer of one float. Each of four items "
        "works out its own term and adds it into cell[0]."),
     {"naive"},
     GSC_CUE_CONCEAL},
    {PREDICT,
     N_("The cell starts at 0, a is {1, 2, 3, 4} and b is {0, 1, 1, 1}. What does the cell hold "
        "after the launch?"),
     {"naive"},
     GSC_CUE_ASK},
    {THE_RUN,
     N_("The asker wanted 13 and got 5, the last item’s term. A printf in the kernel showed all "
        "four terms being added, which hid the loss."),
     {"naive"},
     GSC_CUE_REVEAL},
    {THE_REASON,
     N_("In lockstep, as on a GPU, every item loads the old value before any stores, so only the "
        "last store survives. The asker’s buffer was also write-only and never initialised: two "
        "more faults, which this kernel’s host avoids."),
     {"naive", .schedule = LOCKSTEP}},
    {N_("The answer that was offered"),
     N_("A work-group reduction combines the terms of one group, here nine of them. Test an answer "
        "too: as posted, this one launched 10 items over 9 elements and passed 64-bit integers to "
        "a float kernel."),
     {"group-reduce", .preset = "offered-answer"}},
    {N_("With more than one group"),
     N_("The reduction stops at the edge of its group. Each group stores its own partial into the "
        "one cell, and they overwrite each other."),
     {"group-reduce", .size = 9, .local = 3, .schedule = LOCKSTEP}},
    {N_("Repair: compare and swap"),
     N_("A store succeeds only if the cell still holds what was loaded; otherwise the item tries "
        "again. One launch is enough, but all the updates queue at one cell."),
     {"atomic", .size = 9, .local = 3},
     GSC_CUE_COST},
    {N_("Repair: a partial a group, then merge"),
     N_("Each group writes only its own slot, and another launch merges the slots. That costs a "
        "buffer and a launch, and works for any associative and commutative operation."),
     {"two-pass", .size = 9, .local = 3},
     GSC_CUE_COST},
};

static const GscWalkthroughStep accumulate[] = {
    {NULL,
     N_("A newcomer let every group count through all the turns, and add its vector into the total "
        "on its own turn only. Each turn ends in a barrier with a global fence."),
     {"naive"},
     GSC_CUE_CONCEAL},
    {PREDICT,
     N_("The total starts at 0, and each of 128 groups adds 1 to it. What does it hold after the "
        "launch?"),
     {"naive"},
     GSC_CUE_ASK},
    {THE_RUN,
     N_("The asker expected 128 and saw 60 to 70. One run proves little either way, so read the "
        "simulator’s verdict on the kernel too."),
     {"naive"},
     GSC_CUE_REVEAL},
    {N_("Run it again and again"),
     N_("The asker’s total changed from run to run. The histogram counts the outcomes; with no "
        "race, these exact sums would give a single bar."),
     {"naive"},
     GSC_CUE_REPEAT},
    {THE_REASON,
     N_("A barrier holds back the items of its own group and no others, whatever its fence. Each "
        "group counts the turns by itself, so two can be on their turn at once."),
     {"naive", .size = 8, .local = 4, .schedule = LOCKSTEP}},
    {N_("Repair: compare and swap"),
     N_("A group whose swap fails loads the total again and retries, so no turns are needed. The "
        "updates queue up, and their order can change the rounding."),
     {"atomic", .size = 8, .local = 4},
     GSC_CUE_COST},
    {N_("Repair: a block a group, then merge"),
     N_("Each group writes its own block, and further launches merge the blocks in layers. That "
        "costs memory and launches, but the order of the additions is fixed."),
     {"two-pass"},
     GSC_CUE_COST},
    {N_("Both repairs, with many groups"),
     N_("Here the groups either queue at one vector or fill a buffer of blocks. Which is faster "
        "depends on the device, so measure it."),
     {"atomic", "two-pass", .size = 4096, .local = 16},
     GSC_CUE_COST},
};

static const GscWalkthroughStep neighbour[] = {
    {NULL,
     N_("In place, each element below 5 takes the value of the next one. The newcomer who asked "
        "took 100 work-items for 100 work-groups, but it is the group size that decides who can "
        "wait for whom."),
     {"naive"},
     GSC_CUE_CONCEAL},
    {PREDICT,
     N_("The array ends in 3, 4, 2. How does it end after the launch?"),
     {"naive"},
     GSC_CUE_ASK},
    {THE_RUN,
     N_("The last 3 is the only small element whose neighbour changes too. It gets the old value "
        "if it reads first and the new one if not, and OpenCL allows both."),
     {"naive"},
     GSC_CUE_REVEAL},
    {THE_REASON,
     N_("Here the simulator runs the items last to first, which is as legal as any other order. "
        "The neighbour has overwritten itself by the time it is read."),
     {"naive", .schedule = REVERSE}},
    {N_("A barrier is not enough"),
     N_("The asker tried a barrier between the read and the write, which is right within a group. "
        "Put a group border between the two small values, and the race is back."),
     {"barrier", .preset = "border", .schedule = REVERSE}},
    {N_("Repair: write to a second buffer"),
     N_("Nobody writes the buffer that is read, so every item sees the old values. It costs twice "
        "the memory, and keeps all the items at work."),
     {"second-buffer"},
     GSC_CUE_COST},
    {N_("Repair: one item does it all"),
     N_("The asker also proposed to let one item run the serial loop while the rest idle. It is "
        "right, but it leaves nearly all of the device unused."),
     {"one-item", "second-buffer", .size = 250000, .local = 64},
     GSC_CUE_COST},
    {N_("The backward loop, in parallel"),
     N_("The backward loop’s result was said to be impossible in parallel. Pointer jumping gets it "
        "in about log₂ n launches, as each doubles how far an element looks."),
     {"chain"},
     GSC_CUE_COST},
};

static const GscWalkthroughStep sum[] = {
    {NULL,
     N_("Each group adds its values in local memory, with a barrier after every level. Then its "
        "item 0 adds that partial into total[0]."),
     {"naive"},
     GSC_CUE_CONCEAL},
    {PREDICT,
     N_("The values are 1 to 30, in groups of 4, and the total starts at 0. What does it hold "
        "after the launch?"),
     {"naive"},
     GSC_CUE_ASK},
    {THE_RUN,
     N_("The trees inside the groups are sound. Below them, see what each group read from the "
        "total and what it stored."),
     {"naive"},
     GSC_CUE_REVEAL},
    {THE_REASON,
     N_("Two groups side by side read the same total, and the later store wipes out the earlier "
        "one. No barrier can help: its dashed line stops at the group’s edge."),
     {"naive", .schedule = LOCKSTEP}},
    {N_("Repair: halve in every launch"),
     N_("A launch starts only once the one before has finished, so its end is a wall for all "
        "groups. Halving needs no barrier, but pays a launch for every level."),
     {"halving"},
     GSC_CUE_COST},
    {N_("Repair: one slot a group, launch again"),
     N_("Barriers order the levels inside a group, and launches order the groups. Each launch "
        "divides the number of values by the group size."),
     {"tree"},
     GSC_CUE_COST},
    {N_("The barrier is still needed"),
     N_("Without the barrier in its loop, an item can read a slot that is not ready. Items in "
        "lockstep hide that fault; here the simulator runs them one after another."),
     {"no-barrier", .schedule = {GSC_SCHEDULE_IN_ORDER, 2, 1}}},
    {N_("The same idea, tuned"),
     N_("Each item first adds many values, in sizes chosen for the device. The two totals may "
        "differ in their last digits: that is float rounding, not a race."),
     {"tree", "tuned", .size = 250000, .local = 64},
     GSC_CUE_COST},
};

static const GscWalkthroughStep lu[] = {
    {NULL,
     N_("For each k, divide column k by the pivot, then update the trailing block. A newcomer gave "
        "each cell an item, and put the k loop inside the kernel, with barriers."),
     {"naive"},
     GSC_CUE_CONCEAL},
    {PREDICT,
     N_("The matrix is 16×16, in groups of 4×4. How many of its cells will differ from the serial "
        "code’s?"),
     {"naive"},
     GSC_CUE_ASK},
    {THE_RUN,
     N_("The asker’s result differed from the serial code’s. Any cell that differs here is marked, "
        "and ‖LU − A‖/‖A‖ says how far the factors are from the matrix."),
     {"naive"},
     GSC_CUE_REVEAL},
    {THE_REASON,
     N_("Step k needs row k and column k from other groups, which may be at any step. One "
        "suggestion was to run the items in random order on a CPU and compare, as the simulator "
        "does here."),
     {"naive", .schedule = RANDOM}},
    {N_("A check: one group for all"),
     N_("The other suggestion was to make the local size equal the global size. The kernel is the "
        "same, but now each barrier reaches every item, which pins down the cause."),
     {"one-group"},
     GSC_CUE_COST},
    {N_("One group does not scale"),
     N_("A matrix of 128×128 would need 16,384 items in one group. Every device limits the size of "
        "a group, and a group runs on one compute unit only."),
     {"one-group", .size = 128}},
    {N_("Repair: two launches for each k"),
     N_("The k loop moves to the host: one launch divides and the next updates. It takes any size, "
        "and pays for that in launches."),
     {"multi-launch"},
     GSC_CUE_COST},
};

static const GscWalkthroughStep rows[] = {
    {NULL,
     N_("A newcomer had 2³² columns and 512 rows, with each cell worked out from the cell above. "
        "This kernel gives each cell an item, all in one launch."),
     {"naive"},
     GSC_CUE_CONCEAL},
    {PREDICT,
     N_("Each group takes a ticket from an atomic counter as it starts. In what order will the "
        "groups take them?"),
     {"naive"},
     GSC_CUE_ASK},
    {THE_RUN,
     N_("Each box is a group, shaded by its place in the queue. Whatever the order here, OpenCL "
        "promises none, and a group that starts first need not finish first."),
     {"naive"},
     GSC_CUE_REVEAL,
     "order"},
    {THE_REASON,
     N_("Here the simulator starts the groups last to first. A group then reads the row above "
        "before anybody has written it."),
     {"naive", .schedule = REVERSE}},
    {N_("Can a group wait for another?"),
     N_("Each group spins until the group above has set a flag. That can work if groups start in a "
        "helpful order; on a device, this spin gives up after a while."),
     {"spin-wait"}},
    {N_("Waiting can last for ever"),
     N_("Started last to first, the waiting groups hold every compute unit. The groups that they "
        "wait for can never start."),
     {"spin-wait", .schedule = REVERSE},
     .tab = "report"},
    {N_("Repair: one launch for each row"),
     N_("The end of a launch is the one place where all groups wait for each other. It costs a "
        "launch and a trip through memory for every row."),
     {"launch-per-row"},
     GSC_CUE_COST},
    {N_("Repair: an item for each column"),
     N_("Columns are independent, so each item walks down its own, and nobody waits. The best "
        "repair puts the order that matters inside one item."),
     {"item-per-column"},
     GSC_CUE_COST},
};

/* The value that the pane's headline shows. */
static double read_total(const GscExperiment *experiment, const GscTrace *trace)
{
    GscVerdict verdict = gsc_verdict_judge(experiment, trace);
    return gsc_array_get(gsc_trace_get_output(trace, verdict.output), verdict.index);
}

static double read_whether_wrong(const GscExperiment *experiment, const GscTrace *trace)
{
    return gsc_verdict_judge(experiment, trace).n_wrong > 0;
}

static double read_share_wrong(const GscExperiment *experiment, const GscTrace *trace)
{
    GscVerdict verdict = gsc_verdict_judge(experiment, trace);
    return (verdict.n_wrong > 0) + (2 * verdict.n_wrong >= verdict.n_values);
}

static double read_start_order(const GscExperiment *experiment, const GscTrace *trace)
{
    const GArray *probes = gsc_trace_get_pass(trace, 0)->probes;
    guint32 next = 0;
    for (guint i = 0; i < probes->len; i++) {
        GscProbe probe = g_array_index(probes, GscProbe, i);
        if (probe.kind == GSC_PROBE_START && probe.group != next++)
            return 1;
    }
    return 0;
}

static const GscWalkthrough scripts[] = {
    {"shared-cell", {.read = read_total}, shared_cell, G_N_ELEMENTS(shared_cell)},
    {"accumulate", {.read = read_total}, accumulate, G_N_ELEMENTS(accumulate)},
    {"neighbour",
     {{N_("4, 2, 2 (as a forward loop)"), N_("2, 2, 2 (as a backward loop)")}, read_whether_wrong},
     neighbour,
     G_N_ELEMENTS(neighbour)},
    {"sum", {.read = read_total}, sum, G_N_ELEMENTS(sum)},
    {"lu",
     {{N_("No cell"), N_("Fewer than half"), N_("Half or more")}, read_share_wrong},
     lu,
     G_N_ELEMENTS(lu)},
    {"rows",
     {{N_("Exactly by their numbers"), N_("In some other order")}, read_start_order},
     rows,
     G_N_ELEMENTS(rows)},
};

const GscWalkthrough *gsc_walkthrough_for_lesson(const GscLesson *lesson)
{
    for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++) {
        if (g_str_equal(scripts[i].lesson, lesson->name))
            return &scripts[i];
    }
    g_assert_not_reached();
}

const GscWalkthrough *gsc_walkthrough_get_neighbour(const GscWalkthrough *self, int direction)
{
    gssize index = self - scripts + direction;
    return index >= 0 && index < (gssize)G_N_ELEMENTS(scripts) ? &scripts[index] : NULL;
}

const GscLesson *gsc_walkthrough_get_lesson(const GscWalkthrough *self)
{
    return gsc_lesson_find(self->lesson, NULL);
}

GscSettings *gsc_staging_make_settings(const GscStaging *self, const GscLesson *lesson)
{
    GscSettings *settings = gsc_settings_new(lesson);
    if (self->preset) {
        const GscPreset *preset = lesson->presets;
        while (!g_str_equal(preset->name, self->preset))
            preset++;
        preset->apply(settings);
    }
    if (self->size > 0)
        gsc_settings_set(settings, lesson->knobs[0].name, self->size);
    if (self->local > 0)
        gsc_settings_set(settings, "local", self->local);
    return settings;
}

gboolean gsc_staging_equal(const GscStaging *self, const GscStaging *other)
{
    return g_str_equal(self->left, other->left) && g_strcmp0(self->right, other->right) == 0 &&
           g_strcmp0(self->preset, other->preset) == 0 && self->size == other->size &&
           self->local == other->local && self->schedule.kind == other->schedule.kind &&
           self->schedule.units == other->schedule.units &&
           self->schedule.seed == other->schedule.seed;
}
