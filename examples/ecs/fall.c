// The ECS alone: two components, one system, and a second of simulation.
#include <seam/ecs.h>

#include <stdio.h>

static const seam_type height_type = {.name = "Height", .size = sizeof(float)};
static const seam_type speed_type = {.name = "Speed", .size = sizeof(float)};

static void fall(seam_system *system, const seam_loop *loop, float dt)
{
    (void)system;
    float *heights = loop->values[0];
    const float *speeds = loop->values[1];
    for (uint32_t i = 0; i < loop->count; i++) {
        heights[i] -= speeds[i] * dt;
    }
}

static void land(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const float *height = loop->values[0];
    if (*height < 0) {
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
        .query.terms = {{&height_type, SEAM_WRITE}, {&speed_type}},
        .each_run = fall,
    };
    const seam_system_desc landing = {
        .name = "Land", .query.terms = {{&height_type}}, .each_entity = land};
    seam_system_add(world, &falling);
    seam_system_add(world, &landing);

    for (int i = 0; i < 100; i++) {
        const float height = (float)i + 0.5F;
        const float speed = 10;
        seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS({&height_type, &height},
                                                                     {&speed_type, &speed})});
    }
    for (int frame = 0; frame < 60; frame++) {
        seam_world_update(world, 1.0 / 60);
    }
    printf("%u drops are still falling\n", seam_world_entity_count(world));
    seam_world_destroy(world);
    return 0;
}
