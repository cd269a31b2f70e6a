#include "base/internal.h"

enum {
    /// Far below the usual 8 MiB, so that many tasks fit under a cap on address space.
    STACK_BYTES = 1 << 20
};

static void *run(void *user)
{
    seam_task *task = user;
    task->work(task->user);
    atomic_store(&task->is_done, true);
    return NULL;
}

void seam_task_start(seam_task *task, void (*work)(void *user), void *user)
{
    *task = (seam_task){work, user};
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        task->has_thread = pthread_create(&task->thread, &attributes, run, task) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (!task->has_thread) {
        run(task);
    }
}

bool seam_task_is_done(seam_task *task)
{
    return atomic_load(&task->is_done);
}

void seam_task_wait(seam_task *task)
{
    if (task->has_thread) {
        pthread_join(task->thread, NULL);
        task->has_thread = false;
    }
}
