#include "arcade/arena.h"

#include <math.h>

enum {
    FOOTPRINTS = 300
};

static bool is_within(const seam_footprint *print, seam_vec3 point, float reach)
{
    const float x = fmaxf(fabsf(point.x - print->center.x) - print->half.x, 0);
    const float z = fmaxf(fabsf(point.z - print->center.z) - print->half.y, 0);
    return hypotf(x, z) <= reach + print->radius;
}

static seam_vec3 anywhere(seam_random *random)
{
    return seam_vec3_make(seam_random_between(random, -60, 60), 0,
                          seam_random_between(random, -60, 60));
}

static void scatter(seam_space *space, seam_random *random, seam_footprint *prints)
{
    for (uint32_t i = 0; i < FOOTPRINTS; i++) {
        const float size = i % 20 == 0 ? 50 : 2;
        prints[i] = (seam_footprint){{i}, SEAM_SPACE_USER << (i % 2), anywhere(random)};
        prints[i].radius = seam_random_between(random, 0, 1);
        prints[i].half.x = i % 3 == 0 ? seam_random_between(random, 0, size) : 0;
        prints[i].half.y = i % 5 == 0 ? seam_random_between(random, 0, size) : 0;
        assert_true(seam_space_add(space, &prints[i]));
    }
}

static void a_search_finds_what_testing_every_footprint_finds(void **state)
{
    test_arena *arena = *state;
    seam_space *space = seam_world_space(arena->world);
    seam_random *random = seam_world_random(arena->world);
    seam_footprint prints[FOOTPRINTS];
    scatter(space, random, prints);
    for (uint32_t round = 0; round < 500; round++) {
        const seam_vec3 point = anywhere(random);
        const float reach = seam_random_between(random, 0, round % 10 == 0 ? 200 : 6);
        uint32_t times_found[FOOTPRINTS] = {0};
        seam_space_search search = seam_space_near(space, point, reach, SEAM_SPACE_USER);
        for (const seam_footprint *found; (found = seam_space_next(&search)) != NULL;) {
            times_found[found->entity.id]++;
        }
        for (uint32_t i = 0; i < FOOTPRINTS; i++) {
            assert_int_equal(times_found[i], i % 2 == 0 && is_within(&prints[i], point, reach));
        }
    }
}

static uint32_t count_found(seam_space_search search)
{
    uint32_t count = 0;
    while (seam_space_next(&search) != NULL) {
        count++;
    }
    return count;
}

static void a_sample_thins_only_a_crowded_cell(void **state)
{
    test_arena *arena = *state;
    seam_space *space = seam_world_space(arena->world);
    const seam_vec3 between = {2, 0, 1};
    for (uint32_t i = 0; i < 1000; i++) {
        seam_space_add(space, &(seam_footprint){{i}, SEAM_SPACE_USER, {i < 5 ? 2.5F : 1.5F, 0, 1}});
    }
    for (uint32_t i = 0; i < 1000; i++) {
        seam_space_add(space, &(seam_footprint){{i}, SEAM_SPACE_AI, {2.5F, 0, 1}});
    }
    assert_int_equal(count_found(seam_space_near(space, between, 1, SEAM_SPACE_USER)), 1000);
    assert_int_equal(count_found(seam_space_sample(space, between, 1, SEAM_SPACE_USER, 8)), 8 + 5);
}

static void a_circle_slides_along_a_wall_and_never_through_it(void **state)
{
    test_arena *arena = *state;
    seam_space *space = seam_world_space(arena->world);
    seam_space_add(space,
                   &(seam_footprint){.kinds = SEAM_SPACE_OBSTACLE, {3, 0, 0}, 0, {0.1F, 50}});
    const seam_vec3 end = seam_space_slide(space, (seam_vec3){0}, seam_vec3_make(10, 0, 4), 0.5F);
    assert_vec3_near(end, 2.4F, 0, 4, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_search_finds_what_testing_every_footprint_finds),
        ARENA_TEST(a_sample_thins_only_a_crowded_cell),
        ARENA_TEST(a_circle_slides_along_a_wall_and_never_through_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
