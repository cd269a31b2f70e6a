// Rays, shape casts and overlaps.
#include "yard.h"

static void rays(yard *test)
{
    seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_CAPSULE, AT(0, 5, 0));
    desc.motion = SEAM_MOTION_STATIC;
    desc.group = 2;
    const seam_body post = seam_yard_add(test, desc);
    seam_physics_ray ray = {.origin = {0, 10, 0}, .direction = {0, -3, 0}, .length = 20};
    seam_body_hit hit = {0};
    EXPECT(test, seam_physics_cast_ray(test->physics, &ray, (seam_body){0}, &hit) &&
                     hit.body.id == post.id);
    EXPECT_NEAR(test, hit.distance, 4, 0.001F);
    EXPECT_NEAR(test, hit.normal.y, 1, 0.001F);
    EXPECT(test,
           seam_physics_cast_ray(test->physics, &ray, post, &hit) && hit.body.id == test->floor.id);

    desc.state.rotation = seam_quat_from_axis(AT(0, 0, 1), SEAM_PI / 2);
    seam_body_set_state(test->physics, post, &desc.state);
    seam_physics_cast_ray(test->physics, &ray, (seam_body){0}, &hit);
    EXPECT_NEAR(test, hit.distance, 4.5F, 0.001F);
    ray.mask = 1;
    ray.length = 9;
    EXPECT(test, !seam_physics_cast_ray(test->physics, &ray, (seam_body){0}, &hit));
}

const yard_case seam_query_cases[] = {
    {"physics.rays", rays},
    {NULL},
};
