/* Watches the host memory of non-blocking transfers, and logs when the program changes or frees it.
 * Whether the program knew by then that the transfer was over is judged from the log. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Call before a command that may write this host memory is passed on. */
void gsc_host_memory_expect_change(const void *memory, size_t size);
/* `is_source` for a write to the device. */
void gsc_host_memory_watch(uint64_t command, const void *queue, const void *memory, size_t size,
                           bool is_source);
/* Call before the program waits for anything. */
void gsc_host_memory_check(void);
/* Stops watching the transfers of a queue, or of all queues for NULL. */
void gsc_host_memory_release(const void *queue);
