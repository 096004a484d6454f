#include "layer/gsc-log.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define GROWTH ((uint64_t)1 << 20)
#define MAX_FRAMES 12
#define MAX_CASUAL_SITES 512
#define MAX_SITES 4096

static GscCaptureHeader *header;
static const char *path;
static uint64_t process_bits;

bool gsc_log_open(void)
{
    const char *named = getenv(GSC_CAPTURE_VARIABLE);
    int file = named ? open(named, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    void *map = mmap(NULL, GSC_CAPTURE_MAX_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (map == MAP_FAILED)
        return false;
    header = map;
    path = strdup(named);
    process_bits = (uint64_t)__atomic_fetch_add(&header->processes, 1, __ATOMIC_RELAXED) << 48;
    return true;
}

GscCaptureHeader *gsc_log_get_header(void)
{
    return header;
}

/* Writing to a hole on a full disk would kill the program, so the room is claimed first. The file
 * is opened afresh, as a program may close descriptors that it does not know. */
static bool make_room(uint64_t end)
{
    uint64_t allocated = __atomic_load_n(&header->allocated, __ATOMIC_ACQUIRE);
    if (end <= allocated)
        return true;
    if (end + GROWTH > GSC_CAPTURE_MAX_BYTES)
        return false;
    int saved = errno, file = open(path, O_RDWR | O_CLOEXEC);
    bool grown = file >= 0 &&
                 posix_fallocate(file, (off_t)allocated, (off_t)(end + GROWTH - allocated)) == 0;
    if (file >= 0)
        close(file);
    /* One call costs less than a fault for each page. */
    if (grown)
        madvise((char *)header + end / GROWTH * GROWTH, GROWTH, MADV_POPULATE_WRITE);
    errno = saved;
    if (grown)
        __atomic_store_n(&header->allocated, end + GROWTH, __ATOMIC_RELEASE);
    return grown;
}

void *gsc_log_reserve(size_t head, size_t tail)
{
    if (__atomic_load_n(&header->full, __ATOMIC_RELAXED))
        return NULL;
    uint64_t size = head + gsc_record_pad(tail);
    uint64_t offset = __atomic_load_n(&header->used, __ATOMIC_RELAXED);
    do {
        if (!make_room(offset + size)) {
            __atomic_store_n(&header->full, 1, __ATOMIC_RELAXED);
            return NULL;
        }
    } while (!__atomic_compare_exchange_n(&header->used, &offset, offset + size, true,
                                          __ATOMIC_ACQ_REL, __ATOMIC_RELAXED));
    GscRecordStart *start = (GscRecordStart *)((char *)header + offset);
    start->head = (uint32_t)head;
    start->tail = tail;
    return start;
}

void gsc_log_commit(void *record, GscRecordKind kind)
{
    __atomic_store_n(&((GscRecordStart *)record)->kind, kind, __ATOMIC_RELEASE);
}

uint64_t gsc_log_name_record(const void *record)
{
    return record ? (uint64_t)((const char *)record - (const char *)header) : 0;
}

uint64_t gsc_log_name(const void *handle)
{
    return handle ? (uintptr_t)handle ^ process_bits : 0;
}

static void log_at(uint64_t site, GscRecordKind kind, uint64_t handle, uint64_t other,
                   const char *text)
{
    size_t length = text ? strlen(text) : 0;
    GscObjectRecord *record = gsc_log_reserve(sizeof *record, length);
    if (!record)
        return;
    record->start.site = site;
    record->handle = handle;
    record->other = other;
    if (text)
        memcpy(record + 1, text, length);
    gsc_log_commit(record, kind);
}

void gsc_log_object(GscRecordKind kind, uint64_t handle, uint64_t other, const char *text)
{
    log_at(0, kind, handle, other, text);
}

void gsc_log_call(GscRecordKind kind, uint64_t handle, uint64_t other, const char *text)
{
    log_at(gsc_log_site(true), kind, handle, other, text);
}

static const struct link_map *find_module(const void *address)
{
    Dl_info info;
    struct link_map *module = NULL;
    return dladdr1(address, &info, (void **)&module, RTLD_DL_LINKMAP) ? module : NULL;
}

static void log_stack(uint64_t site, void *const *frames, int n_frames)
{
    char program[PATH_MAX] = "", *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return;
    (void)!readlink("/proc/self/exe", program, sizeof program - 1);
    const struct link_map *layer = find_module(&header);
    for (int i = 0; i < n_frames; i++) {
        const struct link_map *module = find_module(frames[i]);
        char whole[PATH_MAX];
        if (!module || module == layer || strstr(module->l_name, "libOpenCL") ||
            !realpath(*module->l_name ? module->l_name : program, whole))
            continue;
        /* A return address is the instruction after the call. */
        fprintf(stream, "%" PRIxPTR " %s\n", (uintptr_t)frames[i] - module->l_addr - 1, whole);
    }
    fclose(stream);
    gsc_log_object(GSC_REC_STACK, site, 0, text);
    free(text);
}

uint64_t gsc_log_site(bool needed)
{
    static unsigned walks;
    static uint64_t known[1024];
    if (__atomic_load_n(&walks, __ATOMIC_RELAXED) >= (needed ? MAX_SITES : MAX_CASUAL_SITES))
        return 0;
    __atomic_fetch_add(&walks, 1, __ATOMIC_RELAXED);
    void *frames[MAX_FRAMES];
    int n_frames = backtrace(frames, MAX_FRAMES);
    uint64_t site = gsc_hash(GSC_HASH_START ^ process_bits, frames, n_frames * sizeof *frames) | 1;
    if (__atomic_exchange_n(&known[site >> 54], site, __ATOMIC_RELAXED) != site)
        log_stack(site, frames, n_frames);
    return site;
}

/* FNV-1a, but a word at a time where it can. */
uint64_t gsc_hash(uint64_t hash, const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    for (size_t step; size > 0; next += step, size -= step) {
        uint64_t word = *next;
        step = size >= sizeof word ? sizeof word : 1;
        if (step > 1)
            memcpy(&word, next, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 29;
    }
    return hash;
}
