#include "layer/gsc-host-memory.h"

#include "layer/gsc-log.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

#define MAX_WATCHED 32
#define MAX_CHECKS 8 /* of one transfer */
/* A program's first transfers are compared in up to 16 MiB, later ones in 64 KiB, and after a few
 * hundred only some are watched at all. */
#define STRIP 4096
#define N_THOROUGH 16
#define N_WATCHED 256
#define THEN_ONE_IN 61

typedef struct {
    uint64_t command; /* 0 for a free slot */
    const void *queue;
    const char *memory;
    size_t size, n_strips; /* no strips for a read, whose memory is meant to change */
    uint64_t hash;
    unsigned checks;
} Transfer;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Transfer transfers[MAX_WATCHED];
static unsigned n_watched;
/* Logging may call free(). The model is one whose access never allocates. */
static _Thread_local bool inside __attribute__((tls_model("initial-exec")));

static bool enter(void)
{
    if (inside)
        return false;
    inside = true;
    pthread_mutex_lock(&lock);
    return true;
}

static void leave(void)
{
    pthread_mutex_unlock(&lock);
    inside = false;
}

static bool is_watching(void)
{
    return __atomic_load_n(&n_watched, __ATOMIC_RELAXED) > 0;
}

static void drop(Transfer *transfer)
{
    if (transfer->command)
        __atomic_fetch_sub(&n_watched, 1, __ATOMIC_RELAXED);
    transfer->command = 0;
}

/* The memory may be gone, so the kernel reads it. */
static bool take_hash(const Transfer *transfer, uint64_t *hash)
{
    char strip[STRIP];
    size_t width = transfer->size < STRIP ? transfer->size : STRIP;
    int saved = errno;
    bool readable = true;
    *hash = GSC_HASH_START;
    for (size_t i = 0; i < transfer->n_strips && readable; i++) {
        size_t offset = i == 0 ? 0 : (transfer->size - width) * i / (transfer->n_strips - 1);
        struct iovec to = {strip, width}, from = {(char *)transfer->memory + offset, width};
        readable = process_vm_readv(getpid(), &to, 1, &from, 1, 0) == (ssize_t)width;
        *hash = readable ? gsc_hash(*hash, strip, width) : 0;
    }
    errno = saved;
    return readable;
}

static void check(Transfer *transfer)
{
    uint64_t hash;
    if (transfer->n_strips == 0)
        return;
    bool readable = take_hash(transfer, &hash);
    if (readable && hash == transfer->hash)
        return;
    gsc_log_object(readable ? GSC_REC_HOST_CHANGED : GSC_REC_HOST_FREED, transfer->command, 0,
                   NULL);
    drop(transfer);
}

static bool overlaps(const Transfer *transfer, const void *memory, size_t size)
{
    uintptr_t start = (uintptr_t)memory, own = (uintptr_t)transfer->memory;
    return transfer->command && own < start + size && start < own + transfer->size;
}

void gsc_host_memory_expect_change(const void *memory, size_t size)
{
    if (!is_watching() || !enter())
        return;
    for (Transfer *transfer = transfers; transfer < transfers + MAX_WATCHED; transfer++) {
        if (overlaps(transfer, memory, size)) {
            check(transfer);
            transfer->n_strips = 0;
        }
    }
    leave();
}

void gsc_host_memory_watch(uint64_t command, const void *queue, const void *memory, size_t size,
                           bool is_source)
{
    static unsigned n_seen, next;
    if (!command || !memory || size == 0 || !enter())
        return;
    unsigned number = n_seen++;
    size_t n_strips = (size + STRIP - 1) / STRIP, most = number < N_THOROUGH ? 4096 : 16;
    Transfer fresh = {command, queue, memory, size};
    if (is_source && (number < N_WATCHED || number % THEN_ONE_IN == 0))
        fresh.n_strips = n_strips < most ? n_strips : most;
    for (Transfer *transfer = transfers; transfer < transfers + MAX_WATCHED; transfer++) {
        /* A read that is under way may still change it. */
        if (overlaps(transfer, memory, size) && transfer->n_strips == 0)
            fresh.n_strips = 0;
    }
    if (!take_hash(&fresh, &fresh.hash))
        fresh.n_strips = 0;
    Transfer *slot = &transfers[next++ % MAX_WATCHED];
    drop(slot);
    *slot = fresh;
    __atomic_fetch_add(&n_watched, 1, __ATOMIC_RELAXED);
    leave();
}

void gsc_host_memory_check(void)
{
    if (!is_watching() || !enter())
        return;
    for (Transfer *transfer = transfers; transfer < transfers + MAX_WATCHED; transfer++) {
        if (transfer->command)
            check(transfer);
        if (transfer->n_strips > 0 && ++transfer->checks == MAX_CHECKS)
            drop(transfer);
    }
    leave();
}

void gsc_host_memory_release(const void *queue)
{
    if (!is_watching() || !enter())
        return;
    for (Transfer *transfer = transfers; transfer < transfers + MAX_WATCHED; transfer++) {
        if (!queue || transfer->queue == queue)
            drop(transfer);
    }
    leave();
}

/* The layer is also preloaded, so this stands in front of the program's allocator. */
__attribute__((visibility("default"))) void free(void *ptr)
{
    static void (*next_free)(void *);
    if (!next_free) {
        /* What dlsym() itself frees is let go. */
        if (inside)
            return;
        inside = true;
        *(void **)&next_free = dlsym(RTLD_NEXT, "free");
        inside = false;
    }
    if (ptr && is_watching() && enter()) {
        size_t size = malloc_usable_size(ptr);
        uint64_t freed[MAX_WATCHED];
        unsigned n_freed = 0;
        for (Transfer *transfer = transfers; transfer < transfers + MAX_WATCHED; transfer++) {
            if (overlaps(transfer, ptr, size)) {
                freed[n_freed++] = transfer->command;
                drop(transfer);
            }
        }
        leave();
        /* Outside the lock, as walking the stack takes the loader's. */
        while (n_freed > 0)
            gsc_log_call(GSC_REC_HOST_FREED, freed[--n_freed], 0, NULL);
    }
    next_free(ptr);
}

/* Another thread may hold the lock when the program forks. */
static void forget_all(void)
{
    n_watched = 0;
    lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    for (unsigned i = 0; i < MAX_WATCHED; i++)
        transfers[i].command = 0;
}

__attribute__((constructor)) static void prepare_for_forks(void)
{
    pthread_atfork(NULL, NULL, forget_all);
}
