#include "workers/sim/compile/gsc-facts.h"

/* A set of values that also lists them, so that a loop can add to it as it goes. */
typedef struct {
    GHashTable *set;
    GPtrArray *list;
} Walk;

static GHashTable *new_set(void)
{
    return g_hash_table_new(NULL, NULL);
}

static Walk walk_new(void)
{
    return (Walk){new_set(), g_ptr_array_new()};
}

static void walk_clear(Walk *walk)
{
    g_hash_table_unref(walk->set);
    g_ptr_array_unref(walk->list);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

static void walk_add(Walk *walk, LLVMValueRef value)
{
    if (g_hash_table_add(walk->set, value))
        g_ptr_array_add(walk->list, value);
}

static gboolean may_be_private(LLVMValueRef pointer)
{
    return gsc_ir_get_space(pointer) == GSC_SPACE_PRIVATE;
}

static gboolean only_copies(LLVMValueRef user)
{
    LLVMOpcode opcode = gsc_ir_get_opcode(user);
    return opcode == LLVMPHI || opcode == LLVMSelect || opcode == LLVMBitCast ||
           opcode == LLVMAddrSpaceCast || opcode == LLVMFreeze || opcode == LLVMInsertElement ||
           opcode == LLVMExtractElement || opcode == LLVMShuffleVector;
}

/* That item may be absent. */
static gboolean takes_from_another_item(LLVMValueRef value)
{
    GscCallee callee = gsc_ir_get_callee(value);
    return strstr(callee.name, "_broadcast") ||
           g_str_has_prefix(callee.name, "sub_group_shuffle") || strstr(callee.name, "_rotate");
}

static GHashTable *find_doubtful(const GscModule *module, LLVMValueRef kernel)
{
    g_auto(Walk) walk = walk_new();
    for (LLVMValueRef value = gsc_ir_first(kernel); value; value = gsc_ir_next(value)) {
        if (gsc_module_get_annotation(module, value) || takes_from_another_item(value) ||
            (LLVMIsALoadInst(value) && may_be_private(LLVMGetOperand(value, 0))) ||
            (g_str_has_prefix(gsc_ir_get_callee(value).name, "vload") &&
             LLVMGetNumArgOperands(value) == 2 && gsc_ir_is_pointer(LLVMGetOperand(value, 1)) &&
             may_be_private(LLVMGetOperand(value, 1))))
            walk_add(&walk, value);
    }
    for (guint i = 0; i < walk.list->len; i++) {
        for (LLVMUseRef use = LLVMGetFirstUse(walk.list->pdata[i]); use; use = LLVMGetNextUse(use))
            if (only_copies(LLVMGetUser(use)))
                walk_add(&walk, LLVMGetUser(use));
    }
    return g_hash_table_ref(walk.set);
}

/* If `value` merely chooses among others, adds them and returns TRUE. */
static gboolean add_choices(Walk *walk, LLVMValueRef value)
{
    if (!LLVMIsAPHINode(value) && !LLVMIsASelectInst(value))
        return FALSE;
    for (int i = LLVMIsASelectInst(value) ? 1 : 0; i < LLVMGetNumOperands(value); i++)
        walk_add(walk, gsc_ir_get_base(LLVMGetOperand(value, i)));
    return TRUE;
}

static gboolean is_copy(LLVMValueRef value)
{
    return LLVMIsAMemCpyInst(value) || LLVMIsAMemMoveInst(value);
}

/* Adds what is put into a private variable, anywhere in the kernel. */
static void add_contents(Walk *walk, LLVMValueRef kernel, LLVMValueRef variable)
{
    for (LLVMValueRef at = gsc_ir_first(kernel); at; at = gsc_ir_next(at)) {
        if (LLVMIsAStoreInst(at) && gsc_ir_get_base(LLVMGetOperand(at, 1)) == variable)
            walk_add(walk, gsc_ir_get_base(LLVMGetOperand(at, 0)));
        else if (is_copy(at) && gsc_ir_get_base(LLVMGetOperand(at, 0)) == variable)
            walk_add(walk, at);
    }
}

static LLVMValueRef get_source_pointer(LLVMValueRef value)
{
    if (LLVMIsALoadInst(value))
        return LLVMGetOperand(value, 0);
    return is_copy(value) ? LLVMGetOperand(value, 1) : NULL;
}

/* All that `value` may be a copy of, through casts and private variables, unions among them. */
static Walk trace_back(LLVMValueRef kernel, LLVMValueRef value)
{
    Walk walk = walk_new();
    walk_add(&walk, gsc_ir_get_base(value));
    for (guint i = 0; i < walk.list->len; i++) {
        LLVMValueRef pointer = get_source_pointer(walk.list->pdata[i]);
        if (pointer && LLVMIsAAllocaInst(gsc_ir_get_base(pointer)))
            add_contents(&walk, kernel, gsc_ir_get_base(pointer));
        add_choices(&walk, walk.list->pdata[i]);
    }
    return walk;
}

static void find_guesses(GscFacts *self, LLVMValueRef kernel, LLVMValueRef swap)
{
    g_auto(Walk) targets = trace_back(kernel, LLVMGetOperand(swap, 0));
    g_auto(Walk) compared = trace_back(kernel, LLVMGetOperand(swap, 1));
    for (guint i = 0; i < compared.list->len; i++) {
        LLVMValueRef pointer = get_source_pointer(compared.list->pdata[i]);
        if (!pointer)
            continue;
        g_auto(Walk) sources = trace_back(kernel, pointer);
        for (guint s = 0; s < sources.list->len; s++) {
            if (g_hash_table_contains(targets.set, sources.list->pdata[s]))
                g_hash_table_add(self->guesses, compared.list->pdata[i]);
        }
    }
}

/* Whether `user` takes `value` as an index, or makes a pointer of it. */
static gboolean addresses_with(LLVMValueRef user, LLVMValueRef value)
{
    const char *callee = gsc_ir_get_callee(user).name;
    if (g_str_has_prefix(callee, "vload") || g_str_has_prefix(callee, "vstore"))
        return LLVMGetOperand(user, callee[1] == 's') == value;
    return gsc_ir_is_pointer(user);
}

/* Whether it may decide a branch, or with `addresses` a place too. A value that goes into private
 * or local memory is taken to come out again before one. */
static gboolean decides(LLVMValueRef value, gboolean addresses)
{
    g_auto(Walk) walk = walk_new();
    walk_add(&walk, value);
    for (guint i = 0; i < walk.list->len; i++) {
        for (LLVMUseRef use = LLVMGetFirstUse(walk.list->pdata[i]); use;
             use = LLVMGetNextUse(use)) {
            LLVMValueRef user = LLVMGetUser(use);
            if (LLVMIsATerminatorInst(user) ||
                (addresses && addresses_with(user, walk.list->pdata[i])) ||
                (LLVMIsAStoreInst(user) &&
                 gsc_ir_get_space(LLVMGetOperand(user, 1)) != GSC_SPACE_GLOBAL))
                return TRUE;
            walk_add(&walk, user);
        }
    }
    return FALSE;
}

static void add_written(GscFacts *self, LLVMValueRef pointer)
{
    if (!gsc_ir_is_pointer(pointer) || gsc_ir_get_address_space(pointer) == GSC_IR_PRIVATE)
        return;
    g_auto(Walk) walk = walk_new();
    walk_add(&walk, gsc_ir_get_base(pointer));
    for (guint i = 0; i < walk.list->len; i++) {
        LLVMValueRef base = walk.list->pdata[i];
        if (LLVMIsAArgument(base) || LLVMIsAGlobalVariable(base) || LLVMIsAAllocaInst(base))
            g_hash_table_add(self->written, base);
        else if (!add_choices(&walk, base))
            self->writes_anywhere = TRUE;
    }
}

static void study_call(GscFacts *self, LLVMValueRef kernel, LLVMValueRef call)
{
    GscCallee callee = gsc_ir_get_callee(call);
    const char *atomic = gsc_callee_get_atomic(&callee);
    guint count = LLVMGetNumArgOperands(call);
    if (atomic && decides(call, TRUE))
        g_hash_table_add(self->steering, call);
    /* A swap verifies a guess only if something depends on whether it succeeded. */
    if (g_strcmp0(atomic, "cmpxchg") == 0 && count == 3 && decides(call, FALSE))
        find_guesses(self, kernel, call);

    if (g_str_has_prefix(callee.name, "vload") || g_str_equal(callee.name, "prefetch"))
        count = 0;
    else if (is_copy(call) || g_str_has_prefix(callee.name, "async_"))
        count = MIN(count, 1);
    for (guint i = 0; i < count; i++)
        add_written(self, LLVMGetOperand(call, i));
}

/* The same address, though it may have been worked out twice. */
static gboolean is_same(LLVMValueRef a, LLVMValueRef b)
{
    if (a == b)
        return TRUE;
    if (!(LLVMIsAGetElementPtrInst(a) || LLVMIsACastInst(a)) ||
        gsc_ir_get_opcode(a) != gsc_ir_get_opcode(b) || LLVMTypeOf(a) != LLVMTypeOf(b) ||
        LLVMGetNumOperands(a) != LLVMGetNumOperands(b))
        return FALSE;
    for (int i = 0; i < LLVMGetNumOperands(a); i++) {
        if (!is_same(LLVMGetOperand(a, i), LLVMGetOperand(b, i)))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_only_stored_into(LLVMValueRef pointer)
{
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAStoreInst(user) ? LLVMGetOperand(user, 0) == pointer
                                   : !LLVMIsAGetElementPtrInst(user) || !is_only_stored_into(user))
            return FALSE;
    }
    return TRUE;
}

/* Such as `tries[g]++`, `atomic_inc(tries)`, and `tries[g] = ++n` where nothing reads `tries`. */
static void find_counting(GscFacts *self, LLVMValueRef at)
{
    GscCallee callee = gsc_ir_get_callee(at);
    const char *atomic = gsc_callee_get_atomic(&callee);
    if (atomic && !LLVMGetFirstUse(at) &&
        g_regex_match_simple("^(fetch_)?(inc|dec|add|sub)", atomic, 0, 0))
        g_hash_table_add(self->counting, at);
    LLVMValueRef base = LLVMIsAStoreInst(at) ? gsc_ir_get_base(LLVMGetOperand(at, 1)) : NULL;
    if (LLVMIsAArgument(base) && !may_be_private(base) && is_only_stored_into(base))
        g_hash_table_add(self->counting, at);
    LLVMValueRef sum = LLVMIsALoadInst(at) ? gsc_ir_get_only_user(at) : NULL;
    LLVMValueRef store = LLVMIsABinaryOperator(sum) ? gsc_ir_get_only_user(sum) : NULL;
    if (LLVMIsAStoreInst(store) && !may_be_private(LLVMGetOperand(at, 0)) &&
        is_same(LLVMGetOperand(at, 0), LLVMGetOperand(store, 1))) {
        g_hash_table_add(self->counting, at);
        g_hash_table_add(self->counting, store);
    }
}

GscFacts *gsc_facts_new(const GscModule *module, LLVMValueRef kernel)
{
    GscFacts *self = g_new(GscFacts, 1);
    *self = (GscFacts){find_doubtful(module, kernel), new_set(), new_set(), new_set(), new_set()};
    for (LLVMValueRef at = gsc_ir_first(kernel); at; at = gsc_ir_next(at)) {
        if (LLVMIsAStoreInst(at))
            add_written(self, LLVMGetOperand(at, 1));
        else if (LLVMIsACallInst(at))
            study_call(self, kernel, at);
        else if (LLVMIsALoadInst(at) && LLVMGetVolatile(at) &&
                 gsc_ir_get_address_space(LLVMGetOperand(at, 0)) != GSC_IR_PRIVATE &&
                 decides(at, TRUE))
            g_hash_table_add(self->steering, at);
    }
    for (LLVMValueRef at = gsc_ir_first(kernel); at && g_hash_table_size(self->steering) > 0;
         at = gsc_ir_next(at))
        find_counting(self, at);
    return self;
}

void gsc_facts_free(GscFacts *self)
{
    g_hash_table_unref(self->doubtful);
    g_hash_table_unref(self->guesses);
    g_hash_table_unref(self->steering);
    g_hash_table_unref(self->counting);
    g_hash_table_unref(self->written);
    g_free(self);
}
