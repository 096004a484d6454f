/* What workers tell about themselves and about a program, as data. */
#pragma once

#include "base/gsc-array.h"

typedef enum {
    GSC_DEVICE_CPU,
    GSC_DEVICE_GPU,
    GSC_DEVICE_OTHER,
    GSC_DEVICE_SIMULATOR,
} GscDeviceKind;

/* Reference-counted. */
typedef struct {
    int engine; /* its index, or GSC_SIMULATOR */
    GscDeviceKind kind;
    char *name, *platform, *version, *extensions;
    guint units;
    gsize max_group_size;
    guint64 max_buffer_bytes, global_bytes, local_bytes;
} GscDevice;

GscDevice *gsc_device_new(void);
GscDevice *gsc_device_new_simulator(void);
GscDevice *gsc_device_ref(GscDevice *self);
void gsc_device_unref(GscDevice *self);
gboolean gsc_device_has_extension(const GscDevice *self, const char *extension);

typedef enum {
    GSC_SPACE_PRIVATE, /* passed by value */
    GSC_SPACE_GLOBAL,
    GSC_SPACE_CONSTANT,
    GSC_SPACE_LOCAL,
} GscSpace;

/* For a pointer, all but `name` and `space` speak of what it points to. */
typedef struct {
    char *name;
    char *type_name; /* as declared, such as "float4" or "struct body" */
    GscSpace space;
    gboolean is_const;
    GscType type; /* the scalar type; uchar where there is none, as for a struct of mixed fields */
    gsize size;   /* of one element in bytes, padding included; 0 if the engine cannot tell */
} GscParameter;

typedef struct {
    char *name;
    guint dims;               /* how many dimensions its code asks about, at least 1 */
    gsize required_local[3];  /* from reqd_work_group_size, or zeros */
    guint required_sub_group; /* from intel_reqd_sub_group_size, or 0 */
    char *unsupported;        /* why the engine cannot run this kernel, or NULL */
    GPtrArray *parameters;    /* GscParameter */
} GscSignature;

GscSignature *gsc_signature_new(const char *name);
GscParameter *gsc_signature_add_parameter(GscSignature *self, const char *name,
                                          const char *type_name);
void gsc_signature_free(GscSignature *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscDevice, gsc_device_unref)
