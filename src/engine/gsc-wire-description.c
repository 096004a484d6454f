#include "engine/gsc-wire.h"

void gsc_wire_device(GscWire *self, GscDevice *device)
{
    GSC_WIRE(self, device->engine);
    GSC_WIRE(self, device->kind);
    gsc_wire_string(self, &device->name);
    gsc_wire_string(self, &device->platform);
    gsc_wire_string(self, &device->version);
    gsc_wire_string(self, &device->extensions);
    GSC_WIRE(self, device->units);
    GSC_WIRE(self, device->max_group_size);
    GSC_WIRE(self, device->max_buffer_bytes);
    GSC_WIRE(self, device->global_bytes);
    GSC_WIRE(self, device->local_bytes);
}

void gsc_wire_signature(GscWire *self, GscSignature *signature)
{
    gsc_wire_string(self, &signature->name);
    GSC_WIRE(self, signature->dims);
    GSC_WIRE(self, signature->required_local);
    GSC_WIRE(self, signature->required_sub_group);
    gsc_wire_string(self, &signature->unsupported);
    for (guint i = 0, n = gsc_wire_count(self, signature->parameters->len); i < n; i++) {
        if (self->reading)
            gsc_signature_add_parameter(signature, NULL, NULL);
        GscParameter *parameter = g_ptr_array_index(signature->parameters, i);
        gsc_wire_string(self, &parameter->name);
        gsc_wire_string(self, &parameter->type_name);
        GSC_WIRE(self, parameter->space);
        GSC_WIRE(self, parameter->is_const);
        GSC_WIRE(self, parameter->type);
        GSC_WIRE(self, parameter->size);
    }
}
