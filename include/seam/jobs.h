// A pool of threads that runs the turns of a loop side by side.
#ifndef SEAM_JOBS_H
#define SEAM_JOBS_H

#include <seam/base.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_THREADS 256

typedef struct seam_jobs seam_jobs;

typedef struct seam_jobs_desc {
    seam_context context;
    /// Threads that work, the caller's included. 0 means one for each processor this process may
    /// use, up to 16.
    uint32_t threads;
} seam_jobs_desc;

/// One turn of a loop. `worker` is below seam_jobs_thread_count(), and no two turns that run at the
/// same time share it, so it can index scratch memory.
typedef void (*seam_job)(void *user, uint32_t index, uint32_t worker);

/// Starts the threads. The caller destroys the pool, after everything that borrowed it.
SEAM_API seam_jobs *seam_jobs_create(const seam_jobs_desc *desc, seam_error *error);
SEAM_API void seam_jobs_destroy(seam_jobs *jobs);

/// 1 for NULL, which everywhere stands for "the calling thread alone".
SEAM_API uint32_t seam_jobs_thread_count(const seam_jobs *jobs);

/// The worker number of the calling thread; 0 for any thread that the pool did not start.
SEAM_API uint32_t seam_jobs_current_worker(const seam_jobs *jobs);

/// Calls `job` once for each index below `count` and returns when all are done. Indices are handed
/// out in rising order to whichever thread is free. It never allocates and cannot fail. A run
/// started from inside a job stays on that job's thread.
SEAM_API void seam_jobs_run(seam_jobs *jobs, uint32_t count, seam_job job, void *user);

SEAM_END_DECLARATIONS

#endif
