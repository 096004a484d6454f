/* A schedule keeps its place in the launch and its groups, so it can be asked for one step at a
 * time, between moves, and still take the same course as when it runs through. */
#include "workers/sim/run/gsc-schedule.h"

#include "workers/sim/run/gsc-batch.h"
#include "workers/sim/run/gsc-group.h"
#include "workers/sim/run/gsc-interpreter.h"
#include "workers/sim/run/gsc-machine-run.h"
#include "workers/sim/run/gsc-sample.h"

static GscGroup *get_resident(const GscMachine *machine, guint index)
{
    return machine->launch.resident->pdata[index];
}

static guint32 draw(GscMachine *machine, guint32 count)
{
    guint64 number = gsc_random_at(machine->request->schedule.seed, machine->n_random++);
    return (guint32)((number >> 32) * count >> 32);
}

static guint32 take_from_queue(GscMachine *machine)
{
    GscRunningLaunch *launch = &machine->launch;
    guint32 place = launch->next_in_queue++;
    if (machine->request->schedule.kind == GSC_SCHEDULE_REVERSE)
        return launch->n_groups - 1 - place;
    if (machine->request->schedule.kind != GSC_SCHEDULE_RANDOM)
        return place;
    if (!launch->shuffled) {
        launch->shuffled = g_new(guint32, launch->n_groups);
        for (guint32 i = 0; i < launch->n_groups; i++)
            launch->shuffled[i] = i;
    }
    guint32 drawn = place + draw(machine, launch->n_groups - place), id = launch->shuffled[drawn];
    launch->shuffled[drawn] = launch->shuffled[place];
    return id;
}

static gboolean has_room(const GscMachine *machine, guint units)
{
    return machine->launch.resident->len < MAX(units, 1) &&
           machine->launch.n_admitted < machine->launch.n_groups && !machine->error;
}

static void fill_units(GscMachine *machine, guint units)
{
    while (has_room(machine, units)) {
        guint32 id = take_from_queue(machine);
        if (!machine->launch.admitted[id])
            gsc_group_admit(machine, id);
    }
}

/* FALSE if the group has ended. */
static gboolean refresh(GscMachine *machine, GscGroup *group)
{
    if (group->n_waiting == 0)
        return TRUE;
    gsc_group_wake(group, machine);
    return gsc_group_settle(group, machine);
}

gboolean gsc_schedule_can_move(GscMachine *machine, guint units)
{
    gboolean can_move = FALSE;
    for (guint i = machine->launch.resident->len; i-- > 0;) {
        GscGroup *group = get_resident(machine, i);
        can_move |= !refresh(machine, group) || group->n_ready > 0;
    }
    return can_move || has_room(machine, units) || machine->launch.resident->len == 0;
}

/* Each of the three takes a turn, of one step if `single`, and returns whether an item moved. */
static gboolean move_serially(GscMachine *machine, gboolean single)
{
    gboolean backwards = machine->request->schedule.kind == GSC_SCHEDULE_REVERSE;
    fill_units(machine, 1);
    for (guint i = 0, count = machine->launch.resident->len; i < count; i++) {
        GscGroup *group = get_resident(machine, backwards ? count - 1 - i : i);
        if (group->n_ready == 0 && !refresh(machine, group))
            return TRUE;
        if (group->n_ready == 0)
            continue;
        for (; group->cursor < group->n_listed; group->cursor++) {
            GscItem *item = &group->items[group->listed[group->cursor]];
            if (item->state != GSC_ITEM_READY)
                continue;
            gsc_interpret(machine, group, item, single ? 1 : GSC_ALL_STEPS);
            if (single)
                break;
        }
        gsc_group_settle(group, machine);
        return TRUE;
    }
    return FALSE;
}

static void drop_unready(GscGroup *group)
{
    guint count = 0;
    for (guint i = 0; i < group->n_listed; i++) {
        group->listed[count] = group->listed[i];
        count += group->items[group->listed[i]].state == GSC_ITEM_READY;
    }
    group->n_listed = count;
}

static gboolean move_in_lockstep(GscMachine *machine, gboolean single)
{
    GscRunningLaunch *launch = &machine->launch;
    if (launch->turn >= launch->resident->len ||
        (launch->turn == 0 && launch->next_in_queue == 0)) {
        launch->turn = 0;
        fill_units(machine, machine->request->schedule.units);
    }
    if (launch->resident->len == 0)
        return FALSE;
    GscGroup *group = get_resident(machine, launch->turn);
    if (group->cursor == 0 && !refresh(machine, group))
        return TRUE;
    gboolean moved = FALSE;
    while (group->cursor < group->n_listed && !(single && moved)) {
        GscItem *item = &group->items[group->listed[group->cursor++]];
        if (item->state == GSC_ITEM_READY) {
            gsc_interpret(machine, group, item, 1);
            moved = TRUE;
        }
    }
    if (group->cursor == group->n_listed || group->n_ready == 0) {
        if (group->n_ready < group->n_listed)
            drop_unready(group);
        group->cursor = 0;
        launch->turn++;
        gsc_group_settle(group, machine);
    }
    return moved;
}

static gboolean move_at_random(GscMachine *machine)
{
    fill_units(machine, machine->request->schedule.units);
    if (machine->launch.resident->len == 0)
        return FALSE;
    GscGroup *group = get_resident(machine, draw(machine, machine->launch.resident->len));
    if (!refresh(machine, group))
        return TRUE;
    while (group->n_ready > 0 && !machine->error) {
        guint32 *drawn = &group->listed[draw(machine, group->n_listed)];
        if (group->items[*drawn].state == GSC_ITEM_READY) {
            gsc_interpret(machine, group, &group->items[*drawn], 1);
            gsc_group_settle(group, machine);
            return TRUE;
        }
        *drawn = group->listed[--group->n_listed];
    }
    return FALSE;
}

/* FALSE if the schedule cannot go on. */
static gboolean take_turn(GscMachine *machine, gboolean single)
{
    GscSchedule schedule = machine->request->schedule;
    gboolean moved;
    if (schedule.kind == GSC_SCHEDULE_LOCKSTEP && machine->lockstep_steps > 0 &&
        machine->steps - machine->launch.first_step > machine->lockstep_steps)
        schedule.kind = GSC_SCHEDULE_IN_ORDER;
    if (schedule.kind == GSC_SCHEDULE_LOCKSTEP) {
        moved = move_in_lockstep(machine, single);
    } else if (schedule.kind == GSC_SCHEDULE_RANDOM) {
        moved = move_at_random(machine);
    } else {
        moved = move_serially(machine, single);
        schedule.units = 1;
    }
    if (!moved && !gsc_schedule_can_move(machine, schedule.units))
        return FALSE;
    gsc_machine_run_advance(machine);
    return TRUE;
}

static void run_launch(GscMachine *machine)
{
    const GscRunningLaunch *launch = &machine->launch;
    GscBatch *batch = gsc_batch_new(machine);
    for (guint index = launch->index;
         launch->index == index && !machine->finished && !machine->stuck && !machine->error;) {
        guint64 n_ended = machine->n_ended;
        if (batch && launch->resident->len == 0 && gsc_batch_run(batch))
            gsc_machine_run_advance(machine);
        else
            machine->stuck = !take_turn(machine, FALSE) && !machine->error;
        if (machine->n_ended > n_ended && !machine->error)
            gsc_sample_if_late(machine);
    }
    g_clear_pointer(&batch, gsc_batch_free);
}

void gsc_schedule_run(GscMachine *machine)
{
    while (!machine->finished && !machine->stuck && !machine->error)
        run_launch(machine);
}

static GscGroup *find_resident(const GscMachine *machine, guint32 id)
{
    for (guint i = 0; i < machine->launch.resident->len; i++) {
        if (get_resident(machine, i)->id == id)
            return get_resident(machine, i);
    }
    return NULL;
}

static void move_picked(GscMachine *machine, GscMove pick)
{
    gboolean one_item = pick.kind == GSC_MOVE_ITEM_STEP || pick.kind == GSC_MOVE_ITEM_BARRIER;
    gboolean one_step = pick.kind == GSC_MOVE_ITEM_STEP || pick.kind == GSC_MOVE_GROUP_STEP;
    if (pick.group >= machine->launch.n_groups ||
        (one_item && pick.item >= machine->launch.group_size))
        return;
    if (!machine->launch.admitted[pick.group] &&
        has_room(machine, machine->request->schedule.units))
        gsc_group_admit(machine, pick.group);
    GscGroup *group = find_resident(machine, pick.group);
    if (!group || pick.kind == GSC_MOVE_ADMIT || !refresh(machine, group))
        return;
    guint end = one_item ? pick.item + 1 : group->size;
    for (guint i = one_item ? pick.item : 0; i < end; i++)
        gsc_interpret(machine, group, &group->items[i], one_step ? 1 : GSC_ALL_STEPS);
    gsc_group_settle(group, machine);
}

static gboolean step_on_schedule(GscMachine *machine)
{
    guint64 before = machine->steps;
    gboolean moved = FALSE;
    while (machine->steps == before && !machine->finished && !machine->error &&
           take_turn(machine, TRUE))
        moved = TRUE;
    return machine->steps > before || (moved && machine->finished);
}

gboolean gsc_schedule_follow(GscMachine *machine, GscMove move)
{
    for (guint32 i = 0; i < MAX(move.repeats, 1); i++) {
        if (machine->finished || machine->error)
            return FALSE;
        if (move.kind != GSC_MOVE_SCHEDULE) {
            move_picked(machine, move);
            gsc_machine_run_advance(machine);
        } else if (!step_on_schedule(machine)) {
            return FALSE;
        }
        machine->moves++;
    }
    return TRUE;
}
