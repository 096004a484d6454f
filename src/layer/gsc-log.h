/* Appending to the capture. It is mapped, so a record costs no system call and outlives a crash. */
#pragma once

#include "model/gsc-capture-records.h"

#include <stdbool.h>
#include <stddef.h>

#define GSC_HASH_START UINT64_C(0xcbf29ce484222325)

bool gsc_log_open(void);
GscCaptureHeader *gsc_log_get_header(void);

/* A zeroed record of `head` and `tail` bytes, or NULL once the log is full. */
void *gsc_log_reserve(size_t head, size_t tail);
void gsc_log_commit(void *record, GscRecordKind kind);
/* Both give 0 for NULL. */
uint64_t gsc_log_name_record(const void *record);
uint64_t gsc_log_name(const void *handle);

void gsc_log_object(GscRecordKind kind, uint64_t handle, uint64_t other, const char *text);
/* The same, with the site of the call that is being served. */
void gsc_log_call(GscRecordKind kind, uint64_t handle, uint64_t other, const char *text);
/* Logs the program's stack, and names it. Walking a stack is slow, so after the first few hundred
 * this gives 0 unless the site is `needed`. */
uint64_t gsc_log_site(bool needed);

uint64_t gsc_hash(uint64_t hash, const void *bytes, size_t size);
