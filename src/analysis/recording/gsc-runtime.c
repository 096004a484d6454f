/* On a device, an access and its place in the log must be one step, or a load could be listed after
 * a store that it did not see. So each cell has a lock, shared by hashing, that counts up: it is
 * odd while a store is made and logged. A load takes no lock, so that items still read side by
 * side; it tries again if the count has moved. Waiting is bounded: an item that runs out of
 * patience ends the log, and from then on nobody waits.
 *
 * The words in capitals are filled in for each function that the sites need. */
#include "analysis/recording/gsc-runtime.h"

#include "model/gsc-log.h"

#define QUOTE(...) #__VA_ARGS__
#define OPENCL(...) QUOTE(__VA_ARGS__) /* with the macros of C expanded */

typedef struct {
    const char *macros, *core, *load, *store, *atomic;
} Runtime;

/* clang-format off */
static const char common[] = OPENCL(
    typedef struct {
        volatile __global uint *log;
        __global ulong *tape;
        uint room, delay, zero, launch, group, item, at, end, ended;
        ulong starts[REACHES];
        uint4 reaches[REACHES];
    } gsc_item;

    typedef struct {
        uint region, offset, lock;
    } gsc_spot;

    void gsc_reach(gsc_item *gsc, uint index, ulong start, uint4 reach)
    {
        gsc->starts[index] = start;
        gsc->reaches[index] = reach;
    }

    bool gsc_enter(gsc_item *gsc, uint4 window)
    {
        gsc->launch = window.z;
        gsc->group = get_group_id(0) + get_num_groups(0) *
                     (get_group_id(1) + get_num_groups(1) * get_group_id(2));
        gsc->item = get_local_id(0) + get_local_size(0) *
                    (get_local_id(1) + get_local_size(1) * get_local_id(2));
        return gsc->group - window.x < window.y;
    }

    gsc_spot gsc_find(gsc_item *gsc, uint space, ulong address)
    {
        gsc_spot spot = {GSC_LOG_NO_REGION, 0, 0};
        for (int i = REACHES - 1; i >= 0; i--) {
            uint4 reach = gsc->reaches[i];
            ulong at = address - gsc->starts[i];
            if (at < reach.z && reach.w % GSC_REACH_WRITTEN == space) {
                spot.region = reach.x;
                spot.offset = reach.y + (uint)at;
                spot.lock = reach.w & GSC_REACH_WRITTEN;
            }
        }
        uint hash = spot.region * 977 + spot.offset / GRANULE +
                    (space == LOCAL_SPACE ? gsc->group * 2053 : 0);
        spot.lock = spot.lock ? GSC_LOG_HEADER + hash % GSC_LOG_LOCKS : 0;
        return spot;
    });

static const char load_all[] = OPENCL(
    void FUNCTION_all(gsc_item *gsc, uint site, volatile SPACE UNIT *p, UNIT *bits, uint count,
                      uint mask)
    {
        for (uint i = 0; i < count; i++) {
            if (mask >> i % 32 & 1)
                bits[i] = FUNCTION(gsc, site, p + i);
        }
    });

static const char store_all[] = OPENCL(
    void FUNCTION_all(gsc_item *gsc, uint site, volatile SPACE UNIT *p, UNIT *bits, uint count,
                      uint mask)
    {
        for (uint i = 0; i < count; i++) {
            if (mask >> i % 32 & 1)
                FUNCTION(gsc, site, p + i, bits[i], 0);
        }
    });

/* The loops end by a comparison with `zero`, which the compiler does not know. Else it would move
 * the locked part out of the loop, and items that move in lockstep would wait for each other. */
static const char device_change[] = OPENCL(
    TYPE FUNCTION(gsc_item *gsc, uint site, volatile SPACE TYPE *p, TYPE a, TYPE b)
    {
        TYPE old = 0;
        if (!gsc_is_open(gsc)) {
            CHANGE;
            return old;
        }
        gsc_spot spot = gsc_find(gsc, NUMBER, (size_t)p);
        uint tries = 0, busy;
        do {
            bool locks = spot.lock && gsc_is_open(gsc);
            uint count = locks ? gsc->log[spot.lock] : 0;
            busy = locks &&
                   (count & 1 || atomic_cmpxchg(gsc->log + spot.lock, count, count + 1) != count);
            if (busy) {
                gsc_wait(gsc, ++tries);
            } else {
                gsc_fence();
                old = *p;
                CHANGE;
                gsc_note(gsc, gsc_take(gsc), site, spot, as_UNIT(old), AFTER);
                if (locks)
                    atomic_inc(gsc->log + spot.lock);
            }
        } while (busy != gsc->zero);
        return old;
    });

static const Runtime device = {
    "#define GSC_MORE_PARAMETERS\n"
    "#define GSC_BEGIN gsc_begin(gsc, gsc_window, gsc_log, gsc_room, gsc_delay)\n"
    "#define GSC_PAUSE gsc_pause((__global uint *)gsc->log, gsc->delay)\n"
    "#define GSC_IF_ENDED(statement)\n",
    OPENCL(
    typedef struct {
        ushort site, region, launch, item;
        uint group, offset;
        ulong before, after;
    } gsc_entry;

    void gsc_begin(gsc_item *gsc, uint4 window, __global uint *log, uint room, uint delay)
    {
        gsc->log = log;
        gsc->room = gsc_enter(gsc, window) ? room : 0;
        gsc->delay = delay;
        gsc->zero = room >> 31;
    }

    void gsc_fence(void)
    {
        mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        read_mem_fence(CLK_GLOBAL_MEM_FENCE);
    }

    bool gsc_is_open(gsc_item *gsc)
    {
        return gsc->room > 0 && gsc->log[GSC_LOG_NEXT] < gsc->room;
    }

    uint gsc_take(gsc_item *gsc)
    {
        gsc_fence();
        uint at = atomic_inc(gsc->log + GSC_LOG_NEXT);
        gsc_fence();
        return at;
    }

    void gsc_note(gsc_item *gsc, uint at, uint site, gsc_spot spot, ulong before, ulong after)
    {
        gsc_entry entry = {site, spot.region, gsc->launch, gsc->item, gsc->group, spot.offset,
                           before, after};
        if (at < gsc->room)
            ((__global gsc_entry *)(gsc->log + GSC_LOG_HEADER + GSC_LOG_LOCKS))[at] = entry;
    }

    void gsc_wait(gsc_item *gsc, uint tries)
    {
        uint next = tries > GSC_PATIENCE ? atomic_max(gsc->log + GSC_LOG_NEXT, gsc->room) : UINT_MAX;
        if (next < gsc->room)
            gsc->log[GSC_LOG_UNUSED] = gsc->room - next;
    }

    uint gsc_count(gsc_item *gsc, gsc_spot spot)
    {
        return spot.lock ? gsc->log[spot.lock] : 0;
    }),
    OPENCL(
    UNIT FUNCTION(gsc_item *gsc, uint site, volatile SPACE UNIT *p)
    {
        if (!gsc_is_open(gsc))
            return *p;
        gsc_spot spot = gsc_find(gsc, NUMBER, (size_t)p);
        uint tries = 0, again;
        UNIT value;
        do {
            uint count = gsc_count(gsc, spot);
            gsc_fence();
            value = *p;
            gsc_fence();
            bool open = gsc_is_open(gsc);
            again = open && (count & 1 || gsc_count(gsc, spot) != count);
            if (again) {
                gsc_wait(gsc, ++tries);
            } else if (open) {
                uint at = gsc_take(gsc);
                again = gsc_count(gsc, spot) != count;
                gsc_note(gsc, at, again ? GSC_LOG_VOID : site, spot, value, value);
            }
        } while (again != gsc->zero);
        return value;
    }),
    device_change,
    device_change,
};

/* An item whose entries are used up, as the log was full, leaves every loop. */
static const Runtime replay = {
    "#define GSC_MORE_PARAMETERS , __global ulong *gsc_tape\n"
    "#define GSC_BEGIN if (!gsc_begin(gsc, gsc_window, gsc_tape)) return\n"
    "#define GSC_PAUSE (void)0\n"
    "#define GSC_IF_ENDED(statement) if (gsc->ended) statement; else\n",
    OPENCL(
    bool gsc_begin(gsc_item *gsc, uint4 window, __global ulong *tape)
    {
        if (!gsc_enter(gsc, window))
            return false;
        ulong span = tape[window.w + gsc->item * window.y + gsc->group - window.x];
        gsc->tape = tape;
        gsc->at = (uint)span - GSC_TAPE_STRIDE;
        gsc->end = span >> 32;
        return true;
    }

    bool gsc_claim(gsc_item *gsc, uint site, gsc_spot spot)
    {
        if (gsc->at + GSC_TAPE_STRIDE == gsc->end) {
            if (!gsc->ended)
                gsc->tape[0] = 1;
            gsc->ended = 1;
            return false;
        }
        gsc->at += GSC_TAPE_STRIDE;
        gsc->tape[gsc->at + GSC_TAPE_CLAIM] = site | spot.region << 16 | (ulong)spot.offset << 32;
        return true;
    }),
    OPENCL(
    UNIT FUNCTION(gsc_item *gsc, uint site, volatile SPACE UNIT *p)
    {
        if (!gsc_claim(gsc, site, gsc_find(gsc, NUMBER, (size_t)p)))
            return 0;
        return gsc->tape[gsc->at + GSC_TAPE_LOADED];
    }),
    OPENCL(
    void FUNCTION(gsc_item *gsc, uint site, volatile SPACE UNIT *p, UNIT a, UNIT b)
    {
        if (gsc_claim(gsc, site, gsc_find(gsc, NUMBER, (size_t)p)))
            gsc->tape[gsc->at + GSC_TAPE_STORED] = a;
    }),
    OPENCL(
    TYPE FUNCTION(gsc_item *gsc, uint site, volatile SPACE TYPE *p, TYPE a, TYPE b)
    {
        if (!gsc_claim(gsc, site, gsc_find(gsc, NUMBER, (size_t)p)))
            return 0;
        TYPE old = as_TYPE((UNIT)gsc->tape[gsc->at + GSC_TAPE_LOADED]);
        gsc->tape[gsc->at + GSC_TAPE_STORED] = as_UNIT((TYPE)(OPERAND));
        return old;
    }),
};
/* clang-format on */

typedef struct {
    const char *name, *arguments, *after;
} Operation;

static const Operation *find_operation(const GscSite *site)
{
    static const Operation operations[] = {
        {"xchg", "p, a", "as_UNIT(a)"},
        {"cmpxchg", "p, a, b", "as_UNIT(old == a ? b : old)"},
        {"add", "p, a", "as_UNIT(old) + as_UNIT(a)"},
        {"sub", "p, a", "as_UNIT(old) - as_UNIT(a)"},
        {"inc", "p", "as_UNIT(old) + 1"},
        {"dec", "p", "as_UNIT(old) - 1"},
        {"min", "p, a", "as_UNIT(min(old, a))"},
        {"max", "p, a", "as_UNIT(max(old, a))"},
        {"and", "p, a", "as_UNIT(old & a)"},
        {"or", "p, a", "as_UNIT(old | a)"},
        {"xor", "p, a", "as_UNIT(old ^ a)"},
    };
    const Operation *operation = operations;
    while (site->call && !g_str_equal(operation->name, strchr(site->call, '_') + 1))
        operation++;
    return operation;
}

static void fill_number(GString *text, const char *word, guint number)
{
    g_autofree char *digits = g_strdup_printf("%u", number);
    g_string_replace(text, word, digits, 0);
}

static void add_function(GString *all, const Runtime *runtime, const GscSite *site,
                         const char *name)
{
    const Operation *operation = find_operation(site);
    g_autoptr(GString) text = g_string_new(NULL);
    if (site->kind == GSC_EVENT_LOAD)
        g_string_printf(text, " %s %s", runtime->load, load_all);
    else if (site->kind == GSC_EVENT_STORE)
        g_string_printf(text, " %s %s", runtime->store, store_all);
    else
        g_string_printf(text, " %s", runtime->atomic);
    g_autofree char *change =
        site->call ? g_strdup_printf("old = %s(%s)", site->call, operation->arguments)
                   : g_strdup("*p = a");
    g_string_replace(text, "CHANGE", change, 0);
    g_string_replace(text, "AFTER", operation->after, 0);
    g_string_replace(text, "OPERAND",
                     g_str_equal(operation->name, "cmpxchg") ? "old == a ? b : 0" : "a", 0);
    g_string_replace(text, "TYPE", site->call ? gsc_type_get_name(site->type) : "UNIT", 0);
    g_string_replace(text, "UNIT", gsc_site_get_unit(site), 0);
    g_string_replace(text, "SPACE", gsc_site_get_space(site), 0);
    g_string_replace(text, "FUNCTION", name, 0);
    fill_number(text, "NUMBER", site->space);
    g_string_append(all, text->str);
}

static char *wrap(const GscRewrite *rewrite, const Runtime *runtime, guint line)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s#line %u\n%s %s", runtime->macros, line, common, runtime->core);
    g_autoptr(GHashTable) made = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint granule = 4, most = 1;
    for (guint i = 0; i < rewrite->sites->len; i++) {
        const GscSite *site = &g_array_index(rewrite->sites, GscSite, i);
        char *name = gsc_site_name_function(site);
        granule = MAX(granule, (guint)gsc_type_get_size(site->type));
        if (g_hash_table_add(made, name))
            add_function(text, runtime, site, name);
    }
    g_autoptr(GList) lists = g_hash_table_get_values(rewrite->reaches);
    for (const GList *list = lists; list; list = list->next)
        most = MAX(most, ((GArray *)list->data)->len);
    fill_number(text, "REACHES", most);
    fill_number(text, "GRANULE", granule);
    fill_number(text, "LOCAL_SPACE", GSC_SPACE_LOCAL);
    const char *wide = granule < 8 ? ""
                                   : "#ifdef cl_khr_int64_base_atomics\n#pragma OPENCL EXTENSION "
                                     "cl_khr_int64_base_atomics : enable\n#endif\n"
                                     "#ifdef cl_khr_int64_extended_atomics\n#pragma OPENCL "
                                     "EXTENSION cl_khr_int64_extended_atomics : enable\n#endif\n";
    return g_strconcat(wide, text->str, "\n", rewrite->text, NULL);
}

char *gsc_runtime_wrap_for_device(const GscRewrite *rewrite)
{
    return wrap(rewrite, &device, 1);
}

char *gsc_runtime_wrap_for_replay(const GscRewrite *rewrite, guint line)
{
    return wrap(rewrite, &replay, line);
}
