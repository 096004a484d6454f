#include "engine/gsc-wire.h"

#include <string.h>

#define ABSENT G_MAXSIZE

GscWire gsc_wire_new_writer(void)
{
    return (GscWire){.bytes = g_string_new(NULL)};
}

GscWire gsc_wire_new_reader(gsize size)
{
    return (GscWire){.bytes = g_string_set_size(g_string_new(NULL), size), .reading = TRUE};
}

void gsc_wire_rewind(GscWire *self)
{
    self->reading = TRUE;
    self->position = 0;
}

void gsc_wire_clear(GscWire *self)
{
    if (self->bytes)
        g_string_free(g_steal_pointer(&self->bytes), TRUE);
}

static gboolean can_read(GscWire *self, gsize count, gsize size)
{
    self->damaged |= count > (self->bytes->len - self->position) / size;
    return !self->damaged;
}

void gsc_wire_bytes(GscWire *self, void *data, gsize size)
{
    if (size == 0)
        return;
    if (!self->reading) {
        g_string_append_len(self->bytes, data, (gssize)size);
    } else if (can_read(self, size, 1)) {
        memcpy(data, self->bytes->str + self->position, size);
        self->position += size;
    } else {
        memset(data, 0, size);
    }
}

guint gsc_wire_count(GscWire *self, guint count)
{
    GSC_WIRE(self, count);
    return !self->reading || can_read(self, count, 1) ? count : 0;
}

void gsc_wire_string(GscWire *self, char **text)
{
    gsize length = *text ? strlen(*text) : ABSENT;
    GSC_WIRE(self, length);
    if (self->reading) {
        g_clear_pointer(text, g_free);
        if (length != ABSENT && can_read(self, length, 1))
            *text = g_malloc0(length + 1);
    }
    if (*text)
        gsc_wire_bytes(self, *text, length);
}

void gsc_wire_array(GscWire *self, GscArray **array)
{
    gsize length = *array ? (*array)->length : ABSENT;
    GscType type = *array ? (*array)->type : GSC_TYPE_UCHAR;
    GSC_WIRE(self, length);
    GSC_WIRE(self, type);
    self->damaged |= type >= GSC_N_TYPES;
    if (self->reading && length != ABSENT && !self->damaged &&
        can_read(self, length, gsc_type_get_size(type)))
        *array = gsc_array_new(type, length);
    if (*array)
        gsc_wire_bytes(self, (*array)->data, gsc_array_get_size(*array));
}

void gsc_wire_records(GscWire *self, GArray *records)
{
    guint count = gsc_wire_count(self, records->len);
    gsize size = g_array_get_element_size(records);
    if (self->reading)
        g_array_set_size(records, can_read(self, count, size) ? count : 0);
    gsc_wire_bytes(self, records->data, records->len * size);
}

gpointer gsc_wire_element(GscWire *self, GPtrArray *list, guint index, gsize size)
{
    if (self->reading)
        g_ptr_array_add(list, g_malloc0(size));
    return g_ptr_array_index(list, index);
}
