/* The capture format, version 1: a header, then records, in the machine's byte order.
 *
 * Every watched process maps the same file and appends to it. A record's kind is stored last, so
 * one that a crash cut short has kind 0 and is skipped. A record is its struct, then its `tail`
 * bytes, padded to a multiple of 8. OpenCL's handles stand for objects, with the process's number
 * in their top bits; a record that makes an object replaces an earlier one of the same handle. A
 * command is known by its record's offset in the file. */
#pragma once

#include <stdint.h>

#define GSC_CAPTURE_MAGIC "groupscope-capture\n"
#define GSC_CAPTURE_VERSION 1
/* In the environment of a watched program: the file's path. */
#define GSC_CAPTURE_VARIABLE "GROUPSCOPE_CAPTURE"

#define GSC_CAPTURE_MAX_BYTES ((uint64_t)2 << 30)
/* Past this size, buffers are no longer copied, which leaves room for the commands. */
#define GSC_CAPTURE_MAX_CONTENTS ((uint64_t)3 << 29)
#define GSC_CAPTURE_MAX_COPIED_LAUNCHES 512
/* How many launches of one kernel and shape are copied: with the same scalars, and in all. */
#define GSC_CAPTURE_MAX_REPEATS 3
#define GSC_CAPTURE_MAX_VARIATIONS 8

typedef struct {
    char magic[24];
    uint32_t version, processes;
    uint64_t used, allocated; /* bytes of the file */
    uint64_t launches;        /* also those that found no room */
    uint64_t full;
} GscCaptureHeader;

typedef enum {
    GSC_REC_NOTHING,
    GSC_REC_STACK,     /* GscObjectRecord: a site; tail: a line "OFFSET MODULE" for each frame */
    GSC_REC_QUEUE,     /* other: whether it runs out of order; tail: the device's name */
    GSC_REC_BUFFER,    /* GscBufferRecord */
    GSC_REC_ALIAS,     /* a buffer that something unwatched, such as an image, may write */
    GSC_REC_PROGRAM,   /* other: whether it has a source; tail: the source */
    GSC_REC_BUILD,     /* a program; tail: the options, a zero, the working folder */
    GSC_REC_EMBED,     /* a program; other: one that is its header; tail: the header's name */
    GSC_REC_LINK,      /* a program; other: one that is linked into it */
    GSC_REC_KERNEL,    /* other: its program; tail: its name */
    GSC_REC_COMMAND,   /* GscCommandRecord */
    GSC_REC_CONTENTS,  /* GscContentsRecord; tail: the bytes */
    GSC_REC_EVENT,     /* other: its command, or 0 for a user event */
    GSC_REC_SET_EVENT, /* a user event */
    GSC_REC_SAW_EVENT, /* the host has learnt that an event is complete */
    GSC_REC_SAW_QUEUE, /* ... or all of a queue */
    GSC_REC_SAW_COMMAND,
    GSC_REC_HOST_CHANGED, /* a command, whose host memory is no longer as it was */
    GSC_REC_HOST_FREED,
    GSC_REC_FAILURE, /* other: minus the error code; tail: the function's name */
    /* Added once the program has ended. */
    GSC_REC_PLACE,  /* a site; tail: where it is in the program */
    GSC_REC_HEADER, /* the offset of a BUILD record; tail: a header's name, a zero, its text */
    GSC_REC_END,    /* its exit status; other: the signal that ended it; tail: its command line */
} GscRecordKind;

typedef struct {
    uint32_t kind, head; /* `head` is the size of the record's struct */
    uint64_t tail;
    uint64_t site; /* names the call's stack, or is 0 */
} GscRecordStart;

typedef struct {
    GscRecordStart start;
    uint64_t handle, other;
} GscObjectRecord;

typedef struct {
    GscRecordStart start;
    uint64_t handle, size;
    uint64_t parent, origin; /* of a sub-buffer */
    uint64_t host;           /* the address of the host memory that it uses, or 0 */
    uint32_t has_values, read_only;
} GscBufferRecord;

typedef enum {
    GSC_COMMAND_LAUNCH,
    GSC_COMMAND_READ,
    GSC_COMMAND_WRITE,
    GSC_COMMAND_COPY,
    GSC_COMMAND_FILL,
    GSC_COMMAND_MAP,
    GSC_COMMAND_UNMAP,
    GSC_COMMAND_MARKER,
    GSC_COMMAND_BARRIER,
    GSC_COMMAND_OTHER,
    GSC_N_COMMAND_KINDS,
} GscCommandKind;

/* Bytes of a buffer: `slices` times `rows` stretches of `width`. */
typedef struct {
    uint64_t buffer; /* 0 for none */
    uint64_t offset, width, rows, row_pitch, slices, slice_pitch;
} GscSpanRecord;

/* Its tail is `n_waits` events, then a GscLaunchRecord for a launch or else a GscTransferRecord. */
typedef struct {
    GscRecordStart start;
    uint64_t queue;
    uint32_t kind, n_waits;
    uint32_t blocking, failed;
} GscCommandRecord;

typedef struct {
    GscSpanRecord from, to; /* a map has `to` if it may be written, and an unmap only its buffer */
    uint64_t host;          /* the address of its host memory */
} GscTransferRecord;

typedef enum {
    GSC_ARGUMENT_FOREIGN, /* an image, shared virtual memory, or never set */
    GSC_ARGUMENT_BUFFER,
    GSC_ARGUMENT_LOCAL,
    GSC_ARGUMENT_VALUE,
} GscArgumentKind;

/* A value's bytes follow it, padded to a multiple of 8; a buffer's handle is such a value. */
typedef struct {
    uint32_t kind, size;
} GscArgumentRecord;

/* Its arguments follow it. */
typedef struct {
    uint64_t kernel;
    uint64_t offset[3], global[3], local[3];
    uint32_t dims, n_arguments;
} GscLaunchRecord;

/* A whole buffer as a launch found it. The device sets `arrived` after it has written the tail. */
typedef struct {
    GscRecordStart start;
    uint64_t command, buffer;
    uint64_t arrived;
} GscContentsRecord;

static inline uint64_t gsc_record_pad(uint64_t size)
{
    return (size + 7) & ~(uint64_t)7;
}
