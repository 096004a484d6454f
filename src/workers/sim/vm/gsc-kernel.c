#include "workers/sim/vm/gsc-kernel.h"

#include <glib/gi18n.h>

static const struct {
    const char *name, *format;
} opcodes[] = {
#define X(name, format) {#name, format},
    GSC_OPCODES(X)
#undef X
};

static void object_clear(gpointer data)
{
    g_free(((GscObject *)data)->initial);
}

static GArray *new_list(guint element_size, guint length)
{
    return g_array_set_size(g_array_new(FALSE, TRUE, element_size), length);
}

GscKernel *gsc_kernel_new(void)
{
    GscKernel *self = g_new0(GscKernel, 1);
    self->code = new_list(sizeof(GscInstruction), 0);
    self->extras = new_list(sizeof(guint32), 0);
    self->registers = new_list(sizeof(GscWord), GSC_N_FIXED_REGISTERS);
    self->objects = new_list(sizeof(GscObject), 1);
    self->arguments = new_list(sizeof(GscKernelArgument), 0);
    self->variables = new_list(sizeof(GscVariable), 0);
    self->scopes = new_list(sizeof(guint32), 1);
    self->loops = new_list(sizeof(GscLoop), 1);
    g_array_set_clear_func(self->objects, object_clear);
    gsc_kernel_get_object(self, 0)->shape = &gsc_shape_bytes;
    return self;
}

void gsc_kernel_free(GscKernel *self)
{
    g_array_unref(self->code);
    g_array_unref(self->extras);
    g_array_unref(self->registers);
    g_array_unref(self->objects);
    g_array_unref(self->arguments);
    g_array_unref(self->variables);
    g_array_unref(self->loops);
    g_array_unref(self->scopes);
    g_clear_pointer(&self->signature, gsc_signature_free);
    g_free(self);
}

const char *gsc_opcode_get_format(GscOpcode op)
{
    return opcodes[op].format;
}

GscRegisterRun gsc_instruction_get_registers(const GscInstruction *self, guint field)
{
    const guint32 fields[] = {self->a, self->b, self->c, self->d};
    char format = opcodes[self->op].format[field];
    GscRegisterRun run = {fields[field], format == 'r' || format == 'w'};
    if (field == 0 ? self->op == GSC_OP_LOAD || self->op == GSC_OP_STORE
                   : field == 1 && self->op == GSC_OP_PICK)
        run.count = self->lanes;
    else if (field == 1 && self->op >= GSC_OP_COLLECTIVE && self->op <= GSC_OP_SERVICE)
        run.count = self->c;
    else if (format == 'w' && run.first == GSC_REGISTER_ZERO)
        run.count = 0;
    return run;
}

gboolean gsc_kernel_uses(const GscKernel *self, GscOpcode op)
{
    for (guint i = 0; i < self->code->len; i++) {
        if (gsc_kernel_get_instruction(self, i)->op == op)
            return TRUE;
    }
    return FALSE;
}

static void append_operand(const GscKernel *self, char format, guint32 field, GString *text)
{
    GscWord constant = format == 'r' ? g_array_index(self->registers, GscWord, field) : 0;
    if (format == 'j')
        g_string_append_printf(text, " @%u", field);
    else if (format == 'k')
        g_string_append_printf(text, " %u", field);
    else if (format == 'r' && (constant != 0 || field == GSC_REGISTER_ZERO))
        g_string_append_printf(text, " #%" G_GINT64_FORMAT, (gint64)constant);
    else if (format != '-')
        g_string_append_printf(text, " r%u", field);
}

char *gsc_kernel_disassemble(const GscKernel *self)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < self->code->len; i++) {
        const GscInstruction *at = gsc_kernel_get_instruction(self, i);
        const guint32 fields[] = {at->a, at->b, at->c, at->d};
        g_string_append(text, opcodes[at->op].name);
        for (guint f = 0; f < G_N_ELEMENTS(fields); f++)
            append_operand(self, opcodes[at->op].format[f], fields[f], text);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

char *gsc_kernel_name_cell(const GscKernel *self, GscWord pointer, gsize size)
{
    const GscObject *object = gsc_kernel_get_object(self, gsc_pointer_get_object(pointer));
    if (!object->name)
        return g_strdup(_("an unnamed value"));
    GString *text = g_string_new(object->name);
    const GscShape *shape = object->shape;
    gint64 offset = gsc_pointer_get_offset(pointer);
    if (object->is_parameter || shape->kind == GSC_SHAPE_ARRAY || (guint64)offset >= shape->size) {
        if (!object->is_parameter && shape->kind == GSC_SHAPE_ARRAY)
            shape = shape->element;
        gint64 stride = (gint64)shape->size, within = (offset % stride + stride) % stride;
        g_string_append_printf(text, "[%" G_GINT64_FORMAT "]", (offset - within) / stride);
        offset = within;
    }
    gsc_shape_append_path(shape, (gsize)offset, size, text);
    return g_string_free(text, FALSE);
}
