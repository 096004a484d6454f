#pragma once

#include "model/gsc-draft.h"

/* The fields that drafts and experiments share, copied into a new one of either kind. */
#define GSC_COPY_SETTINGS(to, from)                                                                \
    do {                                                                                           \
        g_free((to)->options);                                                                     \
        (to)->options = g_strdup((from)->options ? (from)->options : "");                          \
        (to)->include_dir = g_strdup((from)->include_dir);                                         \
        (to)->fallback_options = g_strdup((from)->fallback_options);                               \
        (to)->fallback_note = g_strdup((from)->fallback_note);                                     \
        (to)->extension = g_strdup((from)->extension);                                             \
        (to)->instrumented = (from)->instrumented;                                                 \
        (to)->widen_points = (from)->widen_points;                                                 \
        (to)->view = (from)->view;                                                                 \
        gsc_array_ref((to)->view.expected);                                                        \
    } while (0)

/* Notes the parameter's name, type and constness. */
void gsc_draft_arg_set_parameter(GscDraftArg *self, const GscParameter *parameter);

/* The words that the experiment file has for each value of an enumeration; NULL-terminated. */
extern const char *const gsc_expect_names[], *const gsc_view_kind_names[];

/* The argument at `index` if there is one and it is of that kind, else NULL. */
static inline GscDraftArg *gsc_draft_launch_find_arg(const GscDraftLaunch *self, int index,
                                                     GscArgKind kind)
{
    GscDraftArg *arg =
        index >= 0 && (guint)index < self->args->len ? gsc_draft_launch_get_arg(self, index) : NULL;
    return arg && arg->kind == kind ? arg : NULL;
}

/* Whether it could be the count of a repeat. */
static inline gboolean gsc_draft_arg_is_integer(const GscDraftArg *self)
{
    return self && self->kind == GSC_ARG_VALUE && self->value && self->value->length == 1 &&
           !gsc_type_is_float(self->value->type);
}
