#include "workers/sim/compile/gsc-lanes.h"

#include "workers/sim/vm/gsc-word.h"

#include <llvm-c/DebugInfo.h>

#define METADATA "gsc.lanes"
#define ALL_LANES 0xffffu

static guint get_lane_bit(LLVMValueRef index)
{
    return LLVMIsAConstantInt(index) ? 1u << LLVMConstIntGetZExtValue(index) % GSC_MAX_LANES
                                     : ALL_LANES;
}

static gboolean is_shuffle(LLVMValueRef value)
{
    return LLVMIsAShuffleVectorInst(value) != NULL;
}

/* If `store` writes back a vector that it has just loaded and changed: that load. Else NULL. */
static LLVMValueRef find_reload(LLVMValueRef store)
{
    LLVMValueRef value = LLVMGetOperand(store, 0);
    if (!LLVMIsAInsertElementInst(value) && !is_shuffle(value))
        return NULL;
    LLVMValueRef load = LLVMGetOperand(value, 0);
    gboolean found = LLVMIsALoadInst(load) && LLVMGetOperand(load, 0) == LLVMGetOperand(store, 1) &&
                     gsc_ir_get_only_user(load) == value && gsc_ir_get_only_user(value) == store;
    return found ? load : NULL;
}

void gsc_lanes_narrow(LLVMBuilderRef builder, LLVMValueRef instruction)
{
    gboolean stores = LLVMIsAStoreInst(instruction) && find_reload(instruction);
    LLVMValueRef choice = stores ? LLVMGetOperand(instruction, 0) : instruction;
    if (!(stores ? LLVMIsAInsertElementInst(choice) : LLVMIsAExtractElementInst(choice)))
        return;
    LLVMValueRef load = LLVMGetOperand(choice, 0), index = LLVMGetOperand(choice, stores ? 2 : 1);
    if (LLVMIsAConstantInt(index) || !LLVMIsALoadInst(load) ||
        LLVMGetNextInstruction(load) != choice || gsc_ir_get_only_user(load) != choice ||
        gsc_ir_get_address_space(LLVMGetOperand(load, 0)) == GSC_IR_PRIVATE)
        return;

    LLVMPositionBuilderBefore(builder, instruction);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction));
    LLVMValueRef path[] = {LLVMConstNull(LLVMTypeOf(index)), index};
    LLVMValueRef lane =
        LLVMBuildGEP2(builder, LLVMTypeOf(load), LLVMGetOperand(load, 0), path, 2, "");
    LLVMValueRef access = stores ? LLVMBuildStore(builder, LLVMGetOperand(choice, 1), lane)
                                 : LLVMBuildLoad2(builder, LLVMTypeOf(choice), lane, "");
    LLVMSetVolatile(access, LLVMGetVolatile(load));
    if (stores)
        LLVMInstructionEraseFromParent(instruction);
    else
        LLVMReplaceAllUsesWith(choice, access);
    LLVMInstructionEraseFromParent(choice);
    LLVMInstructionEraseFromParent(load);
}

/* The lanes that such a store replaces, or 0. */
static guint find_replaced_lanes(LLVMValueRef store)
{
    LLVMValueRef value = LLVMGetOperand(store, 0), load = find_reload(store);
    if (!load)
        return 0;
    if (!is_shuffle(value))
        return LLVMIsAConstantInt(LLVMGetOperand(value, 2)) ? get_lane_bit(LLVMGetOperand(value, 2))
                                                            : 0;
    guint mask = 0, count = gsc_ir_count_lanes(LLVMTypeOf(load));
    for (guint lane = 0; lane < LLVMGetNumMaskElements(value); lane++) {
        int from = LLVMGetMaskValue(value, lane);
        if (from >= (int)count)
            mask |= 1u << lane;
        else if (from != (int)lane)
            return 0;
    }
    return mask;
}

static guint find_lanes_used_by(LLVMValueRef user, LLVMValueRef load)
{
    if (LLVMIsAExtractElementInst(user))
        return get_lane_bit(LLVMGetOperand(user, 1));
    LLVMValueRef next = gsc_ir_get_only_user(user);
    if (LLVMIsAStoreInst(next) && LLVMGetOperand(user, 0) == load && find_replaced_lanes(next))
        return 0;
    if (!is_shuffle(user))
        return ALL_LANES;
    guint mask = 0, count = gsc_ir_count_lanes(LLVMTypeOf(load));
    for (guint lane = 0; lane < LLVMGetNumMaskElements(user); lane++) {
        int from = LLVMGetMaskValue(user, lane);
        if (from >= 0 && LLVMGetOperand(user, (guint)from / count) == load)
            mask |= 1u << (guint)from % count;
    }
    return mask;
}

static guint find_loaded_lanes(LLVMValueRef load)
{
    guint mask = 0;
    for (LLVMUseRef use = LLVMGetFirstUse(load); use; use = LLVMGetNextUse(use))
        mask |= find_lanes_used_by(LLVMGetUser(use), load);
    return mask;
}

static guint find_stored_lanes(LLVMValueRef store)
{
    guint replaced = find_replaced_lanes(store);
    if (replaced)
        return replaced;
    LLVMValueRef value = LLVMGetOperand(store, 0);
    gboolean padded = gsc_ir_count_lanes(LLVMTypeOf(value)) == 4 &&
                      (is_shuffle(value) ? LLVMGetMaskValue(value, 3) < 0
                                         : LLVMIsAConstantVector(value) &&
                                               LLVMIsUndef(gsc_ir_get_element(value, 3)));
    return padded ? 0x7 : ALL_LANES;
}

static LLVMTypeRef get_accessed_type(LLVMValueRef access)
{
    return LLVMTypeOf(LLVMIsALoadInst(access) ? access : LLVMGetOperand(access, 0));
}

void gsc_lanes_annotate(LLVMValueRef instruction)
{
    if (!LLVMIsALoadInst(instruction) && !LLVMIsAStoreInst(instruction))
        return;
    LLVMTypeRef type = get_accessed_type(instruction);
    if (gsc_ir_count_lanes(type) == 1 || gsc_ir_count_lanes(type) > GSC_MAX_LANES)
        return;
    guint mask = LLVMIsALoadInst(instruction) ? find_loaded_lanes(instruction)
                                              : find_stored_lanes(instruction);
    LLVMContextRef context = LLVMGetTypeContext(type);
    LLVMMetadataRef number =
        LLVMValueAsMetadata(LLVMConstInt(LLVMInt32TypeInContext(context), mask, FALSE));
    LLVMSetMetadata(instruction, gsc_ir_get_metadata_kind(instruction, METADATA),
                    LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, &number, 1)));
}

guint gsc_lanes_get_mask(LLVMValueRef access)
{
    guint all = (1u << MIN(gsc_ir_count_lanes(get_accessed_type(access)), GSC_MAX_LANES)) - 1;
    LLVMValueRef node = LLVMGetMetadata(access, gsc_ir_get_metadata_kind(access, METADATA));
    return node ? all & LLVMConstIntGetZExtValue(LLVMGetOperand(node, 0)) : all;
}
