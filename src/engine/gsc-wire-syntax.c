#include "engine/gsc-wire.h"

static void wire_name(GscWire *self, const char **name)
{
    g_autofree char *text = self->reading ? NULL : g_strdup(*name);
    gsc_wire_string(self, &text);
    *name = g_intern_string(text);
}

void gsc_wire_syntax(GscWire *self, GscSyntax *syntax)
{
    gsc_wire_string(self, &syntax->text);
    gsc_wire_string(self, &syntax->problem);
    gsc_wire_records(self, syntax->nodes);
    for (guint i = 0; i < syntax->nodes->len; i++) {
        GscSyntaxNode *node = &g_array_index(syntax->nodes, GscSyntaxNode, i);
        wire_name(self, &node->name);
        wire_name(self, &node->type.name);
        wire_name(self, &node->pointee.name);
    }
}
