#include "adapters/soft/stage.h"

#include <pthread.h>
#include <stdlib.h>

static void pixels_do_not_depend_on_the_number_of_threads(void **state)
{
    const uint32_t thread_counts[] = {1, 2, 3, 7};
    scene *setting = scene_create_random(1, 330, 200, 1400);
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        pixel *expected = draw_scene(setting, kernel, NULL);
        for (uint32_t i = 0; i < SEAM_COUNT(thread_counts); i++) {
            seam_jobs *jobs =
                seam_jobs_create(&(seam_jobs_desc){.threads = thread_counts[i]}, NULL);
            pixel *image = draw_scene(setting, kernel, jobs);
            assert_int_equal(count_differences(setting, image, expected, 0), 0);
            free(image);
            seam_jobs_destroy(jobs);
        }
        free(expected);
    }
    free(setting);
}

typedef struct thread_check {
    pthread_t owner;
    atomic_uint own_calls;
    atomic_uint other_calls;
} thread_check;

static void *checked_reallocate(void *user, void *memory, size_t size)
{
    thread_check *check = user;
    atomic_fetch_add(
        pthread_equal(check->owner, pthread_self()) ? &check->own_calls : &check->other_calls, 1);
    if (size == 0) {
        free(memory);
        return NULL;
    }
    return realloc(memory, size);
}

static void only_the_calling_thread_allocates(void **state)
{
    thread_check check = {.owner = pthread_self()};
    const seam_render_adapter_setup setup = {
        .context = {.allocator = {checked_reallocate, &check}},
        .jobs = seam_jobs_create(&(seam_jobs_desc){.threads = 3}, NULL),
    };
    scene *setting = scene_create_random(2, 330, 200, 1400);
    stage place;
    assert_true(stage_open(&place, 0, &setup, setting));
    const unsigned before_drawing = check.own_calls;
    assert_true(stage_draw(&place, setting));
    assert_true(check.own_calls > before_drawing);
    assert_int_equal(check.other_calls, 0);
    stage_close(&place);
    seam_jobs_destroy(setup.jobs);
    free(setting);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_do_not_depend_on_the_number_of_threads),
        cmocka_unit_test(only_the_calling_thread_allocates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
