#include "workers/sim/vm/gsc-shape.h"

#include <string.h>

#define SHOWN_ELEMENTS 16

const GscShape gsc_shape_bytes = {GSC_SHAPE_SCALAR, 1, GSC_TYPE_UCHAR};

void gsc_shape_free(GscShape *self)
{
    g_free(self->members);
    g_free(self);
}

static gboolean has_elements(const GscShape *self)
{
    return self->kind == GSC_SHAPE_VECTOR || self->kind == GSC_SHAPE_ARRAY;
}

GscType gsc_shape_get_scalar_type(const GscShape *self)
{
    if (self->kind == GSC_SHAPE_SCALAR)
        return self->type;
    if (has_elements(self))
        return gsc_shape_get_scalar_type(self->element);
    if (!self->members)
        return GSC_TYPE_UCHAR;
    GscType type = gsc_shape_get_scalar_type(self->members[0].shape);
    for (gsize i = 1; i < self->count; i++) {
        if (gsc_shape_get_scalar_type(self->members[i].shape) != type)
            return GSC_TYPE_UCHAR;
    }
    return type;
}

static const GscMember *find_member(const GscShape *self, gsize offset)
{
    for (gsize i = 0; self->kind == GSC_SHAPE_STRUCT && i < self->count; i++) {
        if (offset - self->members[i].offset < self->members[i].shape->size)
            return &self->members[i];
    }
    return NULL;
}

gboolean gsc_shape_is_padding(const GscShape *self, gsize offset)
{
    offset %= self->size;
    if (has_elements(self))
        return offset / self->element->size >= self->count ||
               gsc_shape_is_padding(self->element, offset);
    if (self->kind == GSC_SHAPE_STRUCT) {
        const GscMember *member = find_member(self, offset);
        return !member || gsc_shape_is_padding(member->shape, offset - member->offset);
    }
    for (gsize i = 0; self->kind == GSC_SHAPE_UNION && i < self->count; i++) {
        const GscShape *member = self->members[i].shape;
        if (offset >= member->size || gsc_shape_is_padding(member, offset))
            return TRUE;
    }
    return FALSE;
}

gboolean gsc_shape_has_padding(const GscShape *self)
{
    if (has_elements(self))
        return self->count * self->element->size < self->size ||
               gsc_shape_has_padding(self->element);
    gsize used = 0;
    for (gsize i = 0; self->kind == GSC_SHAPE_STRUCT && i < self->count; i++)
        used += gsc_shape_has_padding(self->members[i].shape) ? 0 : self->members[i].shape->size;
    return self->kind == GSC_SHAPE_STRUCT && used < self->size;
}

const GscShape *gsc_shape_find_part(const GscShape *self, gsize offset, gsize size)
{
    offset %= self->size;
    if (has_elements(self) && size <= self->element->size)
        return gsc_shape_find_part(self->element, offset, size);
    const GscMember *member = find_member(self, offset);
    return member && size <= member->shape->size
               ? gsc_shape_find_part(member->shape, offset - member->offset, size)
               : self;
}

void gsc_shape_append_path(const GscShape *self, gsize offset, gsize size, GString *text)
{
    if (has_elements(self) && size <= self->element->size) {
        gsize index = offset / self->element->size;
        if (self->kind == GSC_SHAPE_ARRAY)
            g_string_append_printf(text, "[%zu]", index);
        else if (self->count <= 4)
            g_string_append_printf(text, ".%c", "xyzw"[index % 4]);
        else
            g_string_append_printf(text, ".s%zx", index);
        gsc_shape_append_path(self->element, offset % self->element->size, size, text);
    }
    const GscMember *member = find_member(self, offset);
    if (member && size <= member->shape->size) {
        g_string_append_printf(text, ".%s", member->name);
        gsc_shape_append_path(member->shape, offset - member->offset, size, text);
    }
}

static void append_parts(const GscShape *self, const guint8 *bytes, const guint8 *unset,
                         GString *text)
{
    g_string_append_c(text, self->kind == GSC_SHAPE_VECTOR ? '(' : '{');
    for (gsize i = 0; i < MIN(self->count, SHOWN_ELEMENTS); i++) {
        const GscMember *member = self->members ? &self->members[i] : NULL;
        gsize offset = member ? member->offset : i * self->element->size;
        g_string_append(text, i > 0 ? ", " : "");
        if (member)
            g_string_append_printf(text, ".%s = ", member->name);
        gsc_shape_append_value(member ? member->shape : self->element, bytes + offset,
                               unset + offset, text);
    }
    g_string_append(text, self->count > SHOWN_ELEMENTS ? ", …" : "");
    g_string_append_c(text, self->kind == GSC_SHAPE_VECTOR ? ')' : '}');
}

void gsc_shape_append_value(const GscShape *self, const guint8 *bytes, const guint8 *unset,
                            GString *text)
{
    if (has_elements(self) || self->members) {
        append_parts(self, bytes, unset, text);
    } else if (memchr(unset, TRUE, self->size)) {
        g_string_append_c(text, '?');
    } else if (self->kind == GSC_SHAPE_SCALAR) {
        g_autoptr(GscArray) value = gsc_array_new_copy(self->type, bytes, 1);
        g_string_append(text, gsc_array_format(value, 0).text);
    } else {
        g_string_append(text, "…");
    }
}
