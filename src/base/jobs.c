#include <seam/jobs.h>

#include "base/internal.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    MOST_AUTOMATIC_THREADS = 16
};

/// The stages of a frame follow each other closely, and waking a sleeping thread takes longer than
/// many of them, so a worker stays awake this long after a run.
static const double SECONDS_AWAKE = 0.0005;

typedef struct worker {
    seam_jobs *jobs;
    pthread_t thread;
} worker;

struct seam_jobs {
    seam_allocator allocator;
    uint32_t thread_count;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    bool stopping;

    // The current run. Workers join it under the mutex, and it ends only once all have left.
    seam_job job;
    void *user;
    uint32_t count;
    bool open;
    atomic_bool running;
    atomic_uint run_number;
    atomic_uint joined;
    atomic_uint_fast64_t next_index;

    worker workers[]; ///< Index 0 is the caller, and is not started.
};

static void take_turns(seam_jobs *jobs, uint32_t worker_number)
{
    for (;;) {
        const uint64_t index = atomic_fetch_add(&jobs->next_index, 1);
        if (index >= jobs->count) {
            return;
        }
        jobs->job(jobs->user, (uint32_t)index, worker_number);
    }
}

static void stay_awake(seam_jobs *jobs, unsigned last_run)
{
    const double deadline = seam_seconds() + SECONDS_AWAKE;
    while (atomic_load(&jobs->run_number) == last_run && seam_seconds() < deadline) {
        sched_yield();
    }
}

/// Waits for a run that this worker has not seen. Returns false when the pool is stopping.
static bool join_next_run(seam_jobs *jobs, unsigned *last_run)
{
    stay_awake(jobs, *last_run);
    pthread_mutex_lock(&jobs->mutex);
    while (!jobs->stopping && (!jobs->open || atomic_load(&jobs->run_number) == *last_run)) {
        pthread_cond_wait(&jobs->wake, &jobs->mutex);
    }
    const bool joining = !jobs->stopping;
    if (joining) {
        *last_run = atomic_load(&jobs->run_number);
        atomic_fetch_add(&jobs->joined, 1);
    }
    pthread_mutex_unlock(&jobs->mutex);
    return joining;
}

static void *work(void *argument)
{
    worker *self = argument;
    seam_jobs *jobs = self->jobs;
    unsigned last_run = 0;
    while (join_next_run(jobs, &last_run)) {
        take_turns(jobs, (uint32_t)(self - jobs->workers));
        atomic_fetch_sub(&jobs->joined, 1);
    }
    return NULL;
}

static bool start_workers(seam_jobs *jobs, uint32_t threads, seam_error *error)
{
    // Enough for any job, and small enough that many threads fit under an address-space cap.
    const size_t stack_size = (size_t)1 << 20;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    for (; jobs->thread_count < threads; jobs->thread_count++) {
        worker *next = &jobs->workers[jobs->thread_count];
        next->jobs = jobs;
        if (pthread_create(&next->thread, &attributes, work, next) != 0) {
            break;
        }
    }
    pthread_attr_destroy(&attributes);
    return jobs->thread_count == threads ||
           seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "only %u of %u threads could be started",
                          jobs->thread_count, threads);
}

static seam_jobs *create_pool(const seam_jobs_desc *desc, seam_error *error)
{
    uint32_t threads = desc->threads;
    if (threads == 0) {
        threads = seam_processor_count();
        threads = threads < MOST_AUTOMATIC_THREADS ? threads : MOST_AUTOMATIC_THREADS;
    }
    if (threads > SEAM_MAX_THREADS) {
        seam_error_set(error, SEAM_ERROR_LIMIT, "%u threads is past the limit of %d", threads,
                       SEAM_MAX_THREADS);
        return NULL;
    }
    const size_t size = sizeof(seam_jobs) + threads * sizeof(worker);
    seam_jobs *jobs = seam_allocate(&desc->context.allocator, 1, size);
    if (jobs == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a thread pool");
        return NULL;
    }
    jobs->allocator = desc->context.allocator;
    jobs->thread_count = 1;
    pthread_mutex_init(&jobs->mutex, NULL);
    pthread_cond_init(&jobs->wake, NULL);
    if (!start_workers(jobs, threads, error)) {
        seam_jobs_destroy(jobs);
        return NULL;
    }
    return jobs;
}

seam_jobs *seam_jobs_create(const seam_jobs_desc *desc, seam_error *error)
{
    const seam_jobs_desc settings = desc != NULL ? *desc : (seam_jobs_desc){0};
    seam_error failure;
    seam_jobs *jobs = create_pool(&settings, &failure);
    if (jobs == NULL) {
        seam_error_deliver(&failure, error, &settings.context.logger);
    }
    return jobs;
}

void seam_jobs_destroy(seam_jobs *jobs)
{
    if (jobs == NULL) {
        return;
    }
    pthread_mutex_lock(&jobs->mutex);
    jobs->stopping = true;
    atomic_fetch_add(&jobs->run_number, 1);
    pthread_cond_broadcast(&jobs->wake);
    pthread_mutex_unlock(&jobs->mutex);
    for (uint32_t i = 1; i < jobs->thread_count; i++) {
        pthread_join(jobs->workers[i].thread, NULL);
    }
    pthread_cond_destroy(&jobs->wake);
    pthread_mutex_destroy(&jobs->mutex);
    const seam_allocator allocator = jobs->allocator;
    seam_free(&allocator, jobs);
}

uint32_t seam_jobs_thread_count(const seam_jobs *jobs)
{
    return jobs != NULL ? jobs->thread_count : 1;
}

uint32_t seam_jobs_current_worker(const seam_jobs *jobs)
{
    for (uint32_t i = 1; i < seam_jobs_thread_count(jobs); i++) {
        if (pthread_equal(jobs->workers[i].thread, pthread_self())) {
            return i;
        }
    }
    return 0;
}

static void open_run(seam_jobs *jobs, uint32_t count, seam_job job, void *user)
{
    pthread_mutex_lock(&jobs->mutex);
    jobs->job = job;
    jobs->user = user;
    jobs->count = count;
    jobs->open = true;
    atomic_store(&jobs->next_index, 0);
    pthread_mutex_unlock(&jobs->mutex);
    // Announced after unlocking, so that a worker which is awake does not block on the mutex. One
    // that checked the number just before is asleep by the time the lock is taken again.
    atomic_fetch_add(&jobs->run_number, 1);
    pthread_mutex_lock(&jobs->mutex);
    pthread_mutex_unlock(&jobs->mutex);
    pthread_cond_broadcast(&jobs->wake);
}

static void close_run(seam_jobs *jobs)
{
    pthread_mutex_lock(&jobs->mutex);
    jobs->open = false;
    pthread_mutex_unlock(&jobs->mutex);
    while (atomic_load(&jobs->joined) != 0) {
        sched_yield();
    }
}

static void run_alone(const seam_jobs *jobs, uint32_t count, seam_job job, void *user)
{
    const uint32_t worker_number = seam_jobs_current_worker(jobs);
    for (uint32_t index = 0; index < count; index++) {
        job(user, index, worker_number);
    }
}

void seam_jobs_run(seam_jobs *jobs, uint32_t count, seam_job job, void *user)
{
    if (seam_jobs_thread_count(jobs) == 1 || atomic_exchange(&jobs->running, true)) {
        run_alone(jobs, count, job, user);
        return;
    }
    if (count <= 1) {
        run_alone(jobs, count, job, user);
    } else {
        open_run(jobs, count, job, user);
        take_turns(jobs, 0);
        close_run(jobs);
    }
    atomic_store(&jobs->running, false);
}
