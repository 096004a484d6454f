#include "model/gsc-fill.h"

#include <math.h>
#include <string.h>

const char *const gsc_fill_kind_names[] = {"unset", "values", "ramp", "random", NULL};

GscFill gsc_fill_unset(void)
{
    return (GscFill){.kind = GSC_FILL_UNSET};
}

GscFill gsc_fill_constant(GscType type, double value)
{
    return (GscFill){.kind = GSC_FILL_VALUES,
                     .values = gsc_array_new_from_doubles(type, &value, 1)};
}

GscFill gsc_fill_values(GscArray *values)
{
    return (GscFill){.kind = GSC_FILL_VALUES, .values = gsc_array_ref(values)};
}

GscFill gsc_fill_ramp(double start, double step)
{
    return (GscFill){.kind = GSC_FILL_RAMP, .start = start, .step = step};
}

GscFill gsc_fill_random(double low, double high, guint64 seed)
{
    return (GscFill){.kind = GSC_FILL_RANDOM, .low = low, .high = high, .seed = seed};
}

GscFill gsc_fill_copy(const GscFill *self)
{
    gsc_array_ref(self->values);
    return *self;
}

void gsc_fill_clear(GscFill *self)
{
    g_clear_pointer(&self->values, gsc_array_unref);
}

/* SplitMix64. Saved experiments name their data by seed, so this sequence must never change. */
guint64 gsc_random_at(guint64 seed, guint64 index)
{
    guint64 bits = seed + (index + 1) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * G_GUINT64_CONSTANT(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * G_GUINT64_CONSTANT(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static void repeat_values(const GscArray *values, gsize first, gsize count, guint8 *out)
{
    gsize size = gsc_type_get_size(values->type);
    gsize phase = first % values->length;
    gsize done = MIN(count, values->length);
    gsize head = MIN(done, values->length - phase);
    memcpy(out, (const guint8 *)values->data + phase * size, head * size);
    memcpy(out + head * size, values->data, (done - head) * size);
    /* What stands is a whole number of periods, so it can be doubled. */
    while (done < count) {
        gsize more = MIN(done, count - done);
        memcpy(out + done * size, out, more * size);
        done += more;
    }
}

void gsc_fill_generate(const GscFill *self, GscType type, gsize first, gsize count, void *out)
{
    gboolean whole = !gsc_type_is_float(type);
    switch (self->kind) {
    case GSC_FILL_UNSET:
        memset(out, 0, count * gsc_type_get_size(type));
        break;
    case GSC_FILL_VALUES:
        g_assert(self->values->type == type && self->values->length > 0);
        repeat_values(self->values, first, count, out);
        break;
    case GSC_FILL_RAMP:
        for (gsize i = 0; i < count; i++)
            gsc_type_store(type, out, i, self->start + self->step * (double)(first + i));
        break;
    case GSC_FILL_RANDOM:
        for (gsize i = 0; i < count; i++) {
            double unit = (double)(gsc_random_at(self->seed, first + i) >> 11) * 0x1p-53;
            double value = self->low + unit * (self->high - self->low + whole);
            gsc_type_store(type, out, i, whole ? floor(value) : value);
        }
        break;
    }
}

GscArray *gsc_fill_to_array(const GscFill *self, GscType type, gsize length)
{
    GscArray *array = gsc_array_new(type, length);
    gsc_fill_generate(self, type, 0, length, array->data);
    return array;
}
