// The ECS alone: two components, one system, and a second of simulation.
#include <seam/ecs.h>

#include <stdio.h>

typedef float height, speed;

static const seam_type height_type = {.name = "Height", .size = sizeof(height)};
static const seam_type speed_type = {.name = "Speed", .size = sizeof(speed)};

static void fall(seam_system *system, const seam_loop *loop, float dt)
{
    (void)system;
    height *heights = SEAM_WRITE(loop, 0, height);
    const speed *speeds = SEAM_READ(loop, 1, speed);
    SEAM_FOR_EACH (i, loop) {
        heights[i] -= speeds[i] * dt;
    }
}

static void land(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    if (*SEAM_READ(loop, 0, height) < 0) {
        seam_entity_destroy(seam_system_world(system), loop->entities[0]);
    }
}

int main(void)
{
    seam_world *world = seam_world_create(NULL, NULL);
    if (world == NULL) {
        return 1;
    }
    const seam_system_desc falling = {
        .name = "Fall",
        .query.terms = {{&height_type, SEAM_WRITE}, {&speed_type, SEAM_READ}},
        .each_run = fall,
    };
    const seam_system_desc landing = {
        .name = "Land", .query.terms = {{&height_type, SEAM_READ}}, .each_entity = land};
    seam_system_add(world, &falling);
    seam_system_add(world, &landing);

    for (int i = 0; i < 100; i++) {
        const height start = (float)i + 0.5F;
        const speed rate = 10;
        seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS(SEAM_VALUE(height, &start),
                                                                     SEAM_VALUE(speed, &rate))});
    }
    for (int frame = 0; frame < 60; frame++) {
        seam_world_update(world, 1.0 / 60);
    }
    printf("%u drops are still falling\n", seam_world_entity_count(world));
    seam_world_destroy(world);
    return 0;
}
