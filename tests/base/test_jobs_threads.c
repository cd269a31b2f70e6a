// The thread pool. What the jobs share is plain memory on purpose, for ThreadSanitizer to watch.
#include "support/support.h"

#include <seam/jobs.h>

#include <sched.h>
#include <unistd.h>

enum {
    THREADS = 4,
    MOST_TURNS = 100,
};

typedef struct tally {
    seam_jobs *jobs;
    uint32_t by_index[MOST_TURNS];
    uint32_t by_worker[THREADS];
    atomic_uint arrived;
    atomic_uint mistakes;
} tally;

static seam_jobs *create_pool(uint32_t threads)
{
    seam_jobs *jobs = seam_jobs_create(&(seam_jobs_desc){.threads = threads}, NULL);
    assert_int_equal(seam_jobs_thread_count(jobs), threads);
    return jobs;
}

static void count_turn(void *user, uint32_t index, uint32_t worker)
{
    tally *counts = user;
    counts->by_index[index]++;
    counts->by_worker[worker]++;
    counts->mistakes += worker != seam_jobs_current_worker(counts->jobs);
}

static void every_turn_runs_once(void **state)
{
    seam_random random = {1};
    for (uint32_t threads = 0; threads <= THREADS; threads++) {
        seam_jobs *jobs = threads == 0 ? NULL : create_pool(threads);
        for (int run = 0; run < 300; run++) {
            tally counts = {jobs};
            const uint32_t turns = seam_random_below(&random, run % 2 == 0 ? 4 : MOST_TURNS);
            seam_jobs_run(jobs, turns, count_turn, &counts);
            for (uint32_t i = 0; i < MOST_TURNS; i++) {
                assert_int_equal(counts.by_index[i], i < turns);
            }
            assert_int_equal(counts.mistakes, 0);
        }
        seam_jobs_destroy(jobs);
    }
}

/// No turn ends until every thread has one, so a worker that is never woken hangs the test.
static void meet_the_others(void *user, uint32_t index, uint32_t worker)
{
    tally *counts = user;
    count_turn(user, index, worker);
    counts->arrived++;
    while (counts->arrived < THREADS) {
        sched_yield();
    }
}

static void every_worker_joins_whether_awake_or_asleep(void **state)
{
    seam_jobs *jobs = create_pool(THREADS);
    for (int run = 0; run < 30; run++) {
        tally counts = {jobs};
        seam_jobs_run(jobs, THREADS, meet_the_others, &counts);
        for (uint32_t i = 0; i < THREADS; i++) {
            assert_int_equal(counts.by_worker[i], 1);
        }
        usleep(run * 50);
    }
    seam_jobs_destroy(jobs);
}

static void dawdle(void *user, uint32_t index, uint32_t worker)
{
    usleep(200);
    count_turn(user, index, worker);
}

static void run_inner_loop(void *user, uint32_t index, uint32_t worker)
{
    tally *outer = user;
    tally inner = {outer->jobs};
    seam_jobs_run(outer->jobs, 20, dawdle, &inner);
    outer->mistakes += inner.by_worker[worker] != 20;
}

static void a_run_inside_a_job_stays_on_its_thread(void **state)
{
    seam_jobs *jobs = create_pool(THREADS);
    for (uint32_t turns = 1; turns <= THREADS + 1; turns++) {
        tally counts = {jobs};
        seam_jobs_run(jobs, turns, run_inner_loop, &counts);
        assert_int_equal(counts.mistakes, 0);
    }
    seam_jobs_destroy(jobs);
}

static void running_never_allocates(void **state)
{
    test_probe probe = {0};
    seam_jobs *jobs = seam_jobs_create(&(seam_jobs_desc){test_context(&probe), THREADS}, NULL);
    const size_t allocations = probe.allocations;
    seam_jobs_run(jobs, MOST_TURNS, count_turn, &(tally){jobs});
    assert_int_equal(probe.allocations, allocations);
    seam_jobs_destroy(jobs);
    assert_int_equal(probe.live_bytes, 0);
}

static void the_default_follows_the_processors_allowed(void **state)
{
#ifdef _WIN32
    skip();
#else
    cpu_set_t usual;
    cpu_set_t one;
    sched_getaffinity(0, sizeof usual, &usual);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    seam_jobs *jobs = seam_jobs_create(NULL, NULL);
    sched_setaffinity(0, sizeof usual, &usual);
    assert_non_null(jobs);
    assert_int_equal(seam_jobs_thread_count(jobs), 1);
    seam_jobs_destroy(jobs);
#endif
}

static void a_pool_that_cannot_be_made_says_why(void **state)
{
    seam_error error;
    assert_null(seam_jobs_create(&(seam_jobs_desc){.threads = SEAM_MAX_THREADS + 1}, &error));
    assert_int_equal(error.code, SEAM_ERROR_LIMIT);
    assert_contains(error.message, "256");

    test_probe probe = {.fail_at = 1};
    assert_null(seam_jobs_create(&(seam_jobs_desc){test_context(&probe)}, NULL));
    assert_contains(probe.log, "out of memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_turn_runs_once),
        cmocka_unit_test(every_worker_joins_whether_awake_or_asleep),
        cmocka_unit_test(a_run_inside_a_job_stays_on_its_thread),
        cmocka_unit_test(running_never_allocates),
        cmocka_unit_test(the_default_follows_the_processors_allowed),
        cmocka_unit_test(a_pool_that_cannot_be_made_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
