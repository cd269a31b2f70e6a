// One piece of work on a thread of its own.
#ifndef SEAM_BASE_TASK_H
#define SEAM_BASE_TASK_H

#include <seam/base.h>

#include <stdatomic.h>
#ifndef __wasm__
#include <pthread.h>
#endif

/// It must not move while it runs.
typedef struct seam_task {
    void (*work)(void *user);
    void *user;
    atomic_bool is_done;
#ifndef __wasm__
    bool has_thread;
    pthread_t thread;
#endif
} seam_task;

/// Where no thread can be had, the work is done before this returns.
void seam_task_start(seam_task *task, void (*work)(void *user), void *user);

/// Once either has said that it is done, all that it wrote can be read.
bool seam_task_is_done(seam_task *task);
void seam_task_wait(seam_task *task);

#endif
