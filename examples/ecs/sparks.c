// A pool and timers: sparks that go out after half a second, with no allocation.
#include <seam/ecs.h>

#include <stdio.h>

static void go_out(void *user, seam_world *world, seam_entity spark)
{
    (void)user;
    seam_pool_release(world, spark);
}

static void strike(void *pool, seam_world *world, seam_entity entity)
{
    (void)entity;
    const seam_entity spark = seam_pool_acquire(world, *(seam_pool *)pool, NULL);
    seam_timer_start(world,
                     &(seam_timer_desc){.seconds = 0.5, .entity = spark, .callback = go_out});
}

int main(void)
{
    seam_world *world = seam_world_create(NULL, NULL);
    if (world == NULL) {
        return 1;
    }
    const seam_pool_desc sparks = {
        .name = "spark", .size = 8, .blueprint = {SEAM_COMPONENTS({&seam_transform_type, NULL})}};
    seam_pool pool = seam_pool_create(world, &sparks);
    seam_timer_start(
        world,
        &(seam_timer_desc){.seconds = 0.1, .repeats = true, .callback = strike, .user = &pool});
    for (int step = 0; step < 123; step++) {
        seam_world_step(world);
    }
    printf("%u of %u sparks are alight\n", seam_pool_live_count(world, pool), sparks.size);
    seam_world_destroy(world);
    return 0;
}
