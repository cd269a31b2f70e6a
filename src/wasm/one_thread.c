// Jobs and tasks where there are no threads: all work is done by whoever asks for it.
#include "base/internal.h"

#include <seam/jobs.h>

struct seam_jobs {
    seam_allocator allocator;
};

seam_jobs *seam_jobs_create(const seam_jobs_desc *desc, seam_error *error)
{
    const seam_context context = desc != NULL ? desc->context : (seam_context){0};
    seam_jobs *jobs = seam_allocate(&context.allocator, 1, sizeof *jobs);
    if (jobs == NULL) {
        seam_error failure;
        seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for a thread pool");
        seam_error_deliver(&failure, error, &context.logger);
        return NULL;
    }
    jobs->allocator = context.allocator;
    return jobs;
}

void seam_jobs_destroy(seam_jobs *jobs)
{
    if (jobs != NULL) {
        const seam_allocator allocator = jobs->allocator;
        seam_free(&allocator, jobs);
    }
}

uint32_t seam_jobs_thread_count(const seam_jobs *jobs)
{
    (void)jobs;
    return 1;
}

uint32_t seam_jobs_current_worker(const seam_jobs *jobs)
{
    (void)jobs;
    return 0;
}

void seam_jobs_run(seam_jobs *jobs, uint32_t count, seam_job job, void *user)
{
    (void)jobs;
    for (uint32_t index = 0; index < count; index++) {
        job(user, index, 0);
    }
}

void seam_task_start(seam_task *task, void (*work)(void *user), void *user)
{
    work(user);
    *task = (seam_task){work, user, true};
}

bool seam_task_is_done(seam_task *task)
{
    return task->is_done;
}

void seam_task_wait(seam_task *task)
{
    (void)task;
}
