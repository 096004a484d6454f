/* A program can scribble on its log, and a file can be damaged, so no size or handle is trusted. */
#include "formats/gsc-capture-file.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"

#include <glib/gi18n.h>

typedef struct {
    guint buffer;
    guint64 origin, size;
    gboolean read_only;
} Stretch;

typedef struct {
    char *source;     /* or NULL */
    GPtrArray *units; /* what its last build or link compiled; NULL among them for a binary */
} Program;

typedef struct {
    GscCapture *capture;
    const char *start;
    /* By handle, site or offset. Those that hold an index hold it plus one. */
    GHashTable *queues, *buffers, *programs, *kernels, *events, *commands, *places, *builds;
    GHashTable *units, *named_kernels, *launches, *shapes; /* by what makes two the same */
    GHashTable *maps;                                      /* command by host address */
} Reader;

static gsize get_head_size(guint32 kind)
{
    return kind == GSC_REC_BUFFER     ? sizeof(GscBufferRecord)
           : kind == GSC_REC_COMMAND  ? sizeof(GscCommandRecord)
           : kind == GSC_REC_CONTENTS ? sizeof(GscContentsRecord)
                                      : sizeof(GscObjectRecord);
}

static const char *get_tail(const GscRecordStart *record)
{
    return (const char *)record + record->head;
}

const GscRecordStart *gsc_capture_file_next(GBytes *file, const GscRecordStart *previous)
{
    gsize size;
    const char *start = g_bytes_get_data(file, &size);
    const char *next = previous ? get_tail(previous) + gsc_record_pad(previous->tail)
                                : start + sizeof(GscCaptureHeader);
    gsize left = size - (gsize)(next - start);
    const GscRecordStart *record = (const GscRecordStart *)next;
    if (left < sizeof *record || record->head % 8 != 0 || record->head > left ||
        record->head < (record->kind ? get_head_size(record->kind) : sizeof *record) ||
        record->tail > (left - record->head) / 8 * 8)
        return NULL;
    return record;
}

char *gsc_capture_file_get_text(const GscRecordStart *record, guint part)
{
    const char *text = get_tail(record), *end = text + record->tail;
    if (part > 0)
        text = MIN(text + strnlen(text, record->tail) + 1, end);
    return g_utf8_make_valid(text, (gssize)strnlen(text, (gsize)(end - text)));
}

static char *get_source(const GscRecordStart *record, guint part)
{
    g_autofree char *text = gsc_capture_file_get_text(record, part);
    return gsc_text_clean(text);
}

static gpointer find(GHashTable *table, guint64 key)
{
    return g_hash_table_lookup(table, GSIZE_TO_POINTER(key));
}

static guint find_index(GHashTable *table, guint64 key)
{
    return GPOINTER_TO_UINT(find(table, key)) - 1;
}

static void put(GHashTable *table, guint64 key, gpointer value)
{
    g_hash_table_insert(table, GSIZE_TO_POINTER(key), value);
}

static void put_index(GHashTable *table, guint64 key, guint index)
{
    put(table, key, GUINT_TO_POINTER(index + 1));
}

static void add_step(Reader *self, GscHostStepKind kind, guint index, const GscRecordStart *record)
{
    GscHostStep step = {kind, index, find(self->places, record->site)};
    if (index != GSC_NONE || kind == GSC_HOST_SEES_END)
        g_array_append_val(self->capture->steps, step);
}

static void read_buffer(Reader *self, const GscBufferRecord *record)
{
    Stretch stretch = {self->capture->buffers->len, 0, record->size, record->read_only != 0};
    const Stretch *parent = find(self->buffers, record->parent);
    if (record->parent) {
        if (!parent || record->origin > parent->size ||
            record->size > parent->size - record->origin)
            return;
        stretch = (Stretch){parent->buffer, parent->origin + record->origin, record->size,
                            parent->read_only || record->read_only};
    } else {
        GscCaptureBuffer buffer = {record->size, record->host, record->has_values != 0};
        g_array_append_val(self->capture->buffers, buffer);
    }
    put(self->buffers, record->handle, g_memdup2(&stretch, sizeof stretch));
}

static void program_free(gpointer data)
{
    Program *program = data;
    g_free(program->source);
    g_ptr_array_unref(program->units);
    g_free(program);
}

static void read_program(Reader *self, const GscObjectRecord *record)
{
    Program *program = g_new(Program, 1);
    *program = (Program){record->other ? get_source(&record->start, 0) : NULL, g_ptr_array_new()};
    put(self->programs, record->handle, program);
}

/* A program that is built again and again is one unit, so that its findings are counted as one. */
static void read_build(Reader *self, const GscObjectRecord *record)
{
    Program *program = find(self->programs, record->handle);
    if (!program || !program->source)
        return;
    g_autofree char *options = gsc_capture_file_get_text(&record->start, 0);
    g_autofree char *key = g_strconcat(options, "\n", program->source, NULL);
    GscCaptureUnit *unit = g_hash_table_lookup(self->units, key);
    if (!unit) {
        unit = g_new(GscCaptureUnit, 1);
        *unit = (GscCaptureUnit){g_strdup(program->source), g_steal_pointer(&options),
                                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
        g_ptr_array_add(self->capture->units, unit);
        g_hash_table_insert(self->units, g_steal_pointer(&key), unit);
    }
    g_ptr_array_set_size(program->units, 0);
    g_ptr_array_add(program->units, unit);
    put(self->builds, (guint64)((const char *)record - self->start), unit);
}

static void read_part(Reader *self, const GscObjectRecord *record)
{
    Program *whole = find(self->programs, record->handle);
    const Program *part = find(self->programs, record->other);
    if (!whole || whole == part)
        return;
    if (record->start.kind == GSC_REC_LINK && part && part->units->len > 0 &&
        whole->units->len + part->units->len <= 1024)
        g_ptr_array_extend(whole->units, part->units, NULL, NULL);
    else if (record->start.kind == GSC_REC_LINK)
        g_ptr_array_add(whole->units, NULL);
    else if (part && part->source && whole->source && whole->units->len > 0 &&
             whole->units->pdata[0])
        g_hash_table_insert(((GscCaptureUnit *)whole->units->pdata[0])->headers,
                            gsc_capture_file_get_text(&record->start, 0), g_strdup(part->source));
}

static void read_kernel(Reader *self, const GscObjectRecord *record)
{
    const Program *program = find(self->programs, record->other);
    g_autofree char *name = gsc_capture_file_get_text(&record->start, 0);
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    if (program && !g_ptr_array_find(program->units, NULL, NULL))
        g_ptr_array_extend(units, program->units, NULL, NULL);
    GString *text = g_string_append_c(g_string_new(name), '\0');
    g_autoptr(GBytes) key = g_string_free_to_bytes(g_string_append_len(
        text, (const char *)units->pdata, units->len * (gssize)sizeof(gpointer)));
    GscCaptureKernel *kernel = g_hash_table_lookup(self->named_kernels, key);
    if (!kernel) {
        kernel = g_new(GscCaptureKernel, 1);
        *kernel = (GscCaptureKernel){g_steal_pointer(&name), g_steal_pointer(&units)};
        g_ptr_array_add(self->capture->kernels, kernel);
        g_hash_table_insert(self->named_kernels, g_steal_pointer(&key), kernel);
    }
    put(self->kernels, record->handle, kernel);
}

static const GscCaptureLaunch *share_launch(Reader *self, const GscCaptureLaunch *launch)
{
    g_autoptr(GString) text = g_string_new_len((const char *)&launch->kernel, sizeof(gpointer));
    g_string_append_len(text, (const char *)launch->global, sizeof launch->global);
    g_string_append_len(text, (const char *)launch->local, sizeof launch->local);
    gsize shape_size = text->len;
    g_string_append_len(text, (const char *)launch->offset, sizeof launch->offset);
    for (guint i = 0; i < launch->arguments->len; i++) {
        const GscCaptureArgument *argument =
            &g_array_index(launch->arguments, GscCaptureArgument, i);
        g_string_append_len(text, (const char *)argument,
                            G_STRUCT_OFFSET(GscCaptureArgument, value));
        if (argument->kind == GSC_ARGUMENT_VALUE)
            g_string_append_len(text, argument->value, argument->size);
    }
    g_autoptr(GBytes) key = g_bytes_new(text->str, text->len);
    GscCaptureLaunch *shared = g_hash_table_lookup(self->launches, key);
    if (shared)
        return shared;
    GBytes *shape = g_bytes_new(text->str, shape_size);
    const GscCaptureLaunch *sibling = g_hash_table_lookup(self->shapes, shape);
    shared = g_memdup2(launch, sizeof *launch);
    shared->shape = sibling ? sibling->shape : g_hash_table_size(self->shapes);
    g_array_ref(shared->arguments);
    g_ptr_array_add(self->capture->launches, shared);
    g_hash_table_insert(self->shapes, shape, shared);
    g_hash_table_insert(self->launches, g_steal_pointer(&key), shared);
    return shared;
}

static gboolean read_launch(Reader *self, GscCaptureCommand *command, const char *next,
                            const char *end)
{
    const GscLaunchRecord *record = (const GscLaunchRecord *)next;
    if ((gsize)(end - next) < sizeof *record || record->dims < 1 || record->dims > 3)
        return FALSE;
    g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(GscCaptureArgument));
    GscCaptureLaunch launch = {find(self->kernels, record->kernel), record->dims,
                               .arguments = arguments};
    for (guint d = 0; d < 3; d++) {
        launch.offset[d] = record->offset[d];
        launch.global[d] = d < record->dims ? record->global[d] : 1;
        launch.local[d] = d < record->dims ? record->local[d] : 1;
    }
    command->first_binding = self->capture->bindings->len;
    next += sizeof *record;
    for (guint i = 0; i < record->n_arguments; i++) {
        const GscArgumentRecord *given = (const GscArgumentRecord *)next;
        if ((gsize)(end - next) < sizeof *given || given->kind > GSC_ARGUMENT_VALUE)
            return FALSE;
        next += sizeof *given;
        GscCaptureArgument argument = {given->kind, given->size, next};
        if (given->kind == GSC_ARGUMENT_BUFFER || given->kind == GSC_ARGUMENT_VALUE) {
            if (given->size == 0 || gsc_record_pad(given->size) > (gsize)(end - next))
                return FALSE;
            next += gsc_record_pad(given->size);
        }
        const Stretch *stretch = given->kind == GSC_ARGUMENT_BUFFER
                                     ? find(self->buffers, *(const guint64 *)argument.value)
                                     : NULL;
        if (stretch) {
            GscBinding binding = {i, stretch->buffer, stretch->origin, stretch->size,
                                  stretch->read_only};
            g_array_append_val(self->capture->bindings, binding);
            command->n_bindings++;
        } else if (given->kind == GSC_ARGUMENT_BUFFER) {
            argument.kind = GSC_ARGUMENT_FOREIGN;
        }
        g_array_append_val(arguments, argument);
    }
    command->launch = launch.kernel ? share_launch(self, &launch) : NULL;
    return command->launch != NULL;
}

static GscSpan read_span(Reader *self, GscSpan span)
{
    const Stretch *stretch = find(self->buffers, span.buffer);
    const guint64 factors[][2] = {{span.offset, 1},
                                  {span.width, 1},
                                  {span.rows - 1, span.row_pitch},
                                  {span.slices - 1, span.slice_pitch}};
    guint64 end = 0, part = 0;
    gboolean fits = stretch && span.width > 0 && span.rows > 0 && span.slices > 0 &&
                    span.row_pitch >= span.width && span.slice_pitch > 0;
    for (guint i = 0; i < G_N_ELEMENTS(factors) && fits; i++)
        fits = g_uint64_checked_mul(&part, factors[i][0], factors[i][1]) &&
               g_uint64_checked_add(&end, end, part) && end <= stretch->size;
    if (!fits)
        return (GscSpan){GSC_NONE};
    span.buffer = stretch->buffer;
    span.offset += stretch->origin;
    return span;
}

static void read_transfer(Reader *self, GscCaptureCommand *command, const GscTransferRecord *record)
{
    guint map =
        command->kind == GSC_COMMAND_UNMAP ? find_index(self->maps, record->host) : GSC_NONE;
    const GscCaptureCommand *mapping =
        map != GSC_NONE ? gsc_capture_get_command(self->capture, map) : NULL;
    command->from = mapping ? mapping->from : read_span(self, record->from);
    command->to = mapping ? mapping->to : read_span(self, record->to);
    command->host = record->host;
    if (command->kind == GSC_COMMAND_MAP)
        put_index(self->maps, record->host, self->capture->commands->len);
}

static guint find_queue(Reader *self, guint64 handle)
{
    GArray *queues = self->capture->queues;
    /* One that an extension made is taken to be in order. */
    if (!find(self->queues, handle)) {
        put_index(self->queues, handle, queues->len);
        g_array_append_vals(queues, &(GscCaptureQueue){g_strdup("")}, 1);
    }
    return find_index(self->queues, handle);
}

static gboolean read_command(Reader *self, const GscCommandRecord *record, guint *n_launches)
{
    GscCapture *capture = self->capture;
    const guint64 *waits = (const guint64 *)get_tail(&record->start);
    const char *end = (const char *)waits + record->start.tail;
    if (record->failed)
        return TRUE;
    if (record->kind >= GSC_N_COMMAND_KINDS || record->n_waits > record->start.tail / sizeof *waits)
        return FALSE;
    const char *details = (const char *)(waits + record->n_waits);
    GscCaptureCommand command = {record->kind,          find_queue(self, record->queue),
                                 record->blocking != 0, find(self->places, record->start.site),
                                 capture->waits->len,   record->n_waits,
                                 .from = {GSC_NONE},    .to = {GSC_NONE}};
    for (guint i = 0; i < record->n_waits; i++)
        g_array_append_vals(capture->waits, &(guint){find_index(self->events, waits[i])}, 1);
    if (record->kind == GSC_COMMAND_LAUNCH) {
        if (!read_launch(self, &command, details, end))
            return FALSE;
        command.number = (*n_launches)++;
    } else {
        if ((gsize)(end - details) < sizeof(GscTransferRecord))
            return FALSE;
        read_transfer(self, &command, (const GscTransferRecord *)details);
    }
    put_index(self->commands, (guint64)((const char *)record - self->start),
              capture->commands->len);
    add_step(self, GSC_HOST_ENQUEUES, capture->commands->len, &record->start);
    g_array_append_val(capture->commands, command);
    return TRUE;
}

static void read_contents(Reader *self, const GscContentsRecord *record)
{
    guint index = find_index(self->commands, record->command);
    const Stretch *stretch = find(self->buffers, record->buffer);
    if (index == GSC_NONE || !stretch || !record->arrived ||
        record->start.tail != gsc_capture_get_buffer(self->capture, stretch->buffer)->size)
        return;
    const GscCaptureCommand *command = gsc_capture_get_command(self->capture, index);
    for (guint i = 0; i < command->n_bindings; i++) {
        GscBinding *binding = gsc_capture_get_binding(self->capture, command, i);
        if (binding->buffer == stretch->buffer)
            binding->contents = (const guint8 *)get_tail(&record->start);
    }
}

static void read_host_step(Reader *self, const GscObjectRecord *record)
{
    const GscRecordStart *start = &record->start;
    guint event = find_index(self->events, record->handle);
    guint command = find_index(self->commands, record->handle);
    if (start->kind == GSC_REC_SET_EVENT && event != GSC_NONE && event >= GSC_USER_EVENT)
        add_step(self, GSC_HOST_SETS_EVENT, event - GSC_USER_EVENT, start);
    else if (start->kind == GSC_REC_SAW_EVENT || start->kind == GSC_REC_SAW_COMMAND)
        add_step(self, GSC_HOST_SEES_END, start->kind == GSC_REC_SAW_EVENT ? event : command,
                 start);
    else if (start->kind == GSC_REC_SAW_QUEUE)
        add_step(self, GSC_HOST_SEES_QUEUE, find_index(self->queues, record->handle), start);
    else if (start->kind == GSC_REC_HOST_CHANGED)
        add_step(self, GSC_HOST_HAS_CHANGED, command, start);
    else if (start->kind == GSC_REC_HOST_FREED)
        add_step(self, GSC_HOST_HAS_FREED, command, start);
}

static void read_object(Reader *self, const GscObjectRecord *record)
{
    GscCapture *capture = self->capture;
    const GscRecordStart *start = &record->start;
    const Stretch *aliased = find(self->buffers, record->handle);
    GscCaptureUnit *unit = find(self->builds, record->handle);
    switch (start->kind) {
    case GSC_REC_QUEUE:
        put_index(self->queues, record->handle, capture->queues->len);
        g_array_append_vals(
            capture->queues,
            &(GscCaptureQueue){gsc_capture_file_get_text(start, 0), record->other != 0}, 1);
        break;
    case GSC_REC_ALIAS:
        if (aliased)
            gsc_capture_get_buffer(capture, aliased->buffer)->has_values = TRUE;
        break;
    case GSC_REC_PROGRAM:
        read_program(self, record);
        break;
    case GSC_REC_BUILD:
        read_build(self, record);
        break;
    case GSC_REC_EMBED:
    case GSC_REC_LINK:
        read_part(self, record);
        break;
    case GSC_REC_KERNEL:
        read_kernel(self, record);
        break;
    case GSC_REC_EVENT:
        put_index(self->events, record->handle,
                  record->other ? find_index(self->commands, record->other)
                                : GSC_USER_EVENT + capture->n_user_events++);
        break;
    case GSC_REC_FAILURE:
        g_array_append_vals(
            capture->failures,
            &(GscFailedCall){gsc_capture_file_get_text(start, 0), -(int)(record->other & G_MAXINT),
                             find(self->places, start->site), capture->commands->len},
            1);
        break;
    case GSC_REC_HEADER: {
        g_autofree char *name = gsc_capture_file_get_text(start, 0);
        /* One that was given to clCompileProgram() comes first. */
        if (unit && !g_hash_table_contains(unit->headers, name))
            g_hash_table_insert(unit->headers, g_steal_pointer(&name), get_source(start, 1));
        break;
    }
    case GSC_REC_END:
        g_free(capture->command_line);
        capture->command_line = gsc_capture_file_get_text(start, 0);
        capture->status = (int)(record->handle & 0xff);
        capture->signal = (int)(record->other & 0x7f);
        break;
    default:
        read_host_step(self, record);
    }
}

static gboolean read_records(Reader *self, GBytes *file)
{
    const GscRecordStart *record = NULL;
    while ((record = gsc_capture_file_next(file, record))) {
        if (record->kind != GSC_REC_PLACE)
            continue;
        char *place = gsc_capture_file_get_text(record, 0);
        g_ptr_array_add(self->capture->places, place);
        put(self->places, ((const GscObjectRecord *)record)->handle, place);
    }
    guint n_launches = 0;
    while ((record = gsc_capture_file_next(file, record))) {
        if (record->kind == GSC_REC_BUFFER)
            read_buffer(self, (const GscBufferRecord *)record);
        else if (record->kind == GSC_REC_CONTENTS)
            read_contents(self, (const GscContentsRecord *)record);
        else if (record->kind == GSC_REC_COMMAND) {
            if (!read_command(self, (const GscCommandRecord *)record, &n_launches))
                return FALSE;
        } else if (record->kind != GSC_REC_NOTHING)
            read_object(self, (const GscObjectRecord *)record);
    }
    self->capture->n_launches = MAX(self->capture->n_launches, n_launches);
    return self->capture->command_line != NULL;
}

static GHashTable *new_table(GPtrArray *tables, GHashFunc hash, GEqualFunc equal,
                             GDestroyNotify free_key, GDestroyNotify free_value)
{
    GHashTable *table = g_hash_table_new_full(hash, equal, free_key, free_value);
    g_ptr_array_add(tables, table);
    return table;
}

GscCapture *gsc_capture_file_read(GBytes *file, GError **error)
{
    const GscCaptureHeader *header = g_bytes_get_region(file, sizeof *header, 0, 1);
    if (!header || memcmp(header->magic, GSC_CAPTURE_MAGIC, sizeof GSC_CAPTURE_MAGIC) != 0) {
        gsc_fail(error, GSC_ERROR_INPUT, _("This is not a capture made by “watch”."));
        return NULL;
    }
    if (header->version != GSC_CAPTURE_VERSION) {
        gsc_fail(error, GSC_ERROR_INPUT,
                 _("This capture has version %u, and this Groupscope reads version %u."),
                 header->version, GSC_CAPTURE_VERSION);
        return NULL;
    }
    g_autoptr(GscCapture) capture = gsc_capture_new(file);
    capture->loaded = header->processes > 0;
    capture->full = header->full != 0;
    capture->n_launches = header->launches;
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    Reader reader = {capture, (const char *)header};
    GHashTable **plain[] = {&reader.queues, &reader.kernels, &reader.events, &reader.commands,
                            &reader.places, &reader.builds,  &reader.maps};
    GHashTable **keyed[] = {&reader.named_kernels, &reader.launches, &reader.shapes};
    for (guint i = 0; i < G_N_ELEMENTS(plain); i++)
        *plain[i] = new_table(all, NULL, NULL, NULL, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(keyed); i++)
        *keyed[i] =
            new_table(all, g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    reader.buffers = new_table(all, NULL, NULL, NULL, g_free);
    reader.programs = new_table(all, NULL, NULL, NULL, program_free);
    reader.units = new_table(all, g_str_hash, g_str_equal, g_free, NULL);
    if (read_records(&reader, file))
        return g_steal_pointer(&capture);
    gsc_fail(error, GSC_ERROR_INPUT, _("The capture is damaged or cut short."));
    return NULL;
}

GscCapture *gsc_capture_file_open(const char *path, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, &failure);
    if (!mapped) {
        gsc_fail(error, GSC_ERROR_INPUT, "%s", failure->message);
        return NULL;
    }
    g_autoptr(GBytes) file = g_mapped_file_get_bytes(mapped);
    GscCapture *capture = gsc_capture_file_read(file, error);
    if (!capture)
        gsc_text_prefix_error(error, path);
    return capture;
}

gboolean gsc_capture_file_save(const GscCapture *capture, const char *path, GError **error)
{
    gsize size;
    const char *bytes = g_bytes_get_data(capture->file, &size);
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                    &failure) ||
           gsc_fail(error, GSC_ERROR_INPUT, "%s", failure->message);
}
