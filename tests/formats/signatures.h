#pragma once

#include "model/gsc-description.h"

/* What an engine would describe, from words such as "k global:float:in private:int:n". A word
 * without colons starts a kernel, and the space "const" is a global pointer to const. */
static inline GPtrArray *make_signatures(const char *text)
{
    GPtrArray *signatures = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_signature_free);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, ":", 3);
        if (!parts[1]) {
            g_ptr_array_add(signatures, gsc_signature_new(*word));
            continue;
        }
        GscParameter *parameter =
            gsc_signature_add_parameter(signatures->pdata[signatures->len - 1], parts[2], parts[1]);
        parameter->space = **word == 'p'   ? GSC_SPACE_PRIVATE
                           : **word == 'l' ? GSC_SPACE_LOCAL
                                           : GSC_SPACE_GLOBAL;
        parameter->is_const = **word == 'c';
        if (gsc_type_from_name(parts[1], &parameter->type))
            parameter->size = gsc_type_get_size(parameter->type);
    }
    return signatures;
}
