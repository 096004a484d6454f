#include "model/gsc-finding.h"

#include <glib/gi18n.h>

static const struct {
    const char *name, *title;
} kinds[GSC_N_FINDING_KINDS] = {
    [GSC_FINDING_RACE_BETWEEN_GROUPS] = {"race-between-groups", N_("Race between groups")},
    [GSC_FINDING_RACE_WITHIN_GROUP] = {"race-within-group", N_("Race within a group")},
    [GSC_FINDING_BARRIER_DIVERGENCE] = {"barrier-divergence", N_("Divergent barrier")},
    [GSC_FINDING_OUT_OF_BOUNDS] = {"out-of-bounds", N_("Out of bounds")},
    [GSC_FINDING_UNINITIALIZED_READ] = {"uninitialized-read", N_("Unset value read")},
    [GSC_FINDING_NO_PROGRESS] = {"no-progress", N_("May wait for ever")},
    [GSC_FINDING_INVALID_ACCESS] = {"invalid-access", N_("Invalid access")},
    [GSC_FINDING_INVALID_OPERATION] = {"invalid-operation", N_("Invalid operation")},
    [GSC_FINDING_RACE_BETWEEN_COMMANDS] = {"race-between-commands", N_("Race between commands")},
    [GSC_FINDING_HOST_MEMORY_IN_USE] = {"host-memory-in-use", N_("Host memory in use")},
};

const char *gsc_finding_kind_get_name(GscFindingKind kind)
{
    return kinds[kind].name;
}

const char *gsc_finding_kind_get_title(GscFindingKind kind)
{
    return _(kinds[kind].title);
}

GscFinding *gsc_finding_copy(const GscFinding *self)
{
    GscFinding *copy = g_memdup2(self, sizeof *self);
    copy->buffer = g_strdup(self->buffer);
    copy->message = g_strdup(self->message);
    copy->repair = g_strdup(self->repair);
    return copy;
}

void gsc_finding_free(GscFinding *self)
{
    g_free(self->buffer);
    g_free(self->message);
    g_free(self->repair);
    g_free(self);
}

const GscFinding *gsc_finding_find_crossing(const GscFinding *self, const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        const GscFinding *other = g_ptr_array_index(findings, i);
        if (other->kind == GSC_FINDING_RACE_BETWEEN_GROUPS && other->lines[0] == self->lines[0] &&
            other->lines[1] == self->lines[1] && g_strcmp0(other->buffer, self->buffer) == 0)
            return other;
    }
    return NULL;
}
