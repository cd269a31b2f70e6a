// Several cameras at once, and steering one.
#include "trial.h"

static void nudges_and_limits(trial *test)
{
    const seam_camera camera = seam_camera_create_orbit(test->renderer, NULL);
    seam_orbit expected = seam_orbit_defaults();
    seam_orbit orbit = {0};
    seam_camera_nudge(test->renderer, camera, &(seam_orbit_nudge){0.25F, 0.125F, 2, {1, 2, 3}});
    seam_camera_get_orbit(test->renderer, camera, &orbit);
    expected.alpha += 0.25F;
    expected.beta += 0.125F;
    expected.distance += 2;
    expected.target = AT(1, 2, 3);
    EXPECT_NUMBERS(test, orbit, expected);

    seam_camera_nudge(test->renderer, camera, &(seam_orbit_nudge){.beta = 10, .distance = -100});
    seam_camera_get_orbit(test->renderer, camera, &orbit);
    EXPECT(test, orbit.beta < SEAM_PI && orbit.distance > 0);

    seam_camera_set_orbit_limits(test->renderer, camera, &(seam_orbit_limits){4, 8, 0.5F, 1});
    seam_camera_get_orbit(test->renderer, camera, &orbit);
    EXPECT(test, orbit.distance == 4 && orbit.beta == 1);
    seam_camera_nudge(test->renderer, camera, &(seam_orbit_nudge){.beta = -3, .distance = 100});
    seam_camera_get_orbit(test->renderer, camera, &orbit);
    EXPECT(test, orbit.distance == 8 && orbit.beta == 0.5F);
}

static void pose_reads_back(trial *test)
{
    const seam_camera camera = seam_camera_create_free(test->renderer, NULL);
    for (uint32_t i = 0; i < 12; i++) {
        const seam_transform given = {
            {1, 2, 3}, seam_quat_from_euler(AT(0.7F * i, 1.3F * i, 2.1F * i)), {1, 1, 1}};
        seam_transform pose = {0};
        seam_camera_set_pose(test->renderer, camera, &given);
        seam_camera_get_pose(test->renderer, camera, &pose);
        // As matrices, since q and -q are one rotation.
        const seam_mat4 read = seam_mat4_from_transform(&pose);
        const seam_mat4 expected = seam_mat4_from_transform(&given);
        EXPECT_NUMBERS(test, read, expected);
    }
}

/// A camera like the stage's that looks at a box of its own, far to the side.
static seam_camera add_second_view(trial *test, seam_mesh *box)
{
    seam_stage_add(test, SEAM_PRIMITIVE_BOX, 20, AT(0, 0, 0), RED);
    *box = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 2, AT(100, 0, 0), GREEN);
    seam_orbit orbit = test->orbit;
    orbit.target.x = 100;
    return seam_camera_create_orbit(test->renderer, &orbit);
}

static void enabling(trial *test)
{
    seam_mesh box;
    add_second_view(test, &box);
    seam_camera_set_enabled(test->renderer, test->camera, false);
    seam_expect_ink(test, -1, 1, -1, 1);
    seam_camera_activate(test->renderer, test->camera);
    seam_stage_draw(test);
    seam_expect_everywhere(test, RED);
}

static void inset(trial *test)
{
    seam_mesh box;
    const seam_camera camera = add_second_view(test, &box);
    seam_camera_set_viewport(test->renderer, camera, &(seam_viewport){0.5F, 0, 0.5F, 0.5F});
    seam_stage_draw(test);
    seam_expect_pixel(test, 79, 30, RED, ROUNDING);
    seam_expect_pixel(test, 120, 60, RED, ROUNDING);
    seam_expect_pixel(test, 80, 59, BLACK, ROUNDING);
    seam_expect_pixel(test, 111, 21, GREEN, ROUNDING);
    seam_expect_pixel(test, 131, 30, BLACK, ROUNDING);

    seam_vec2 pixel = {0};
    seam_hit hit = {0};
    seam_camera_world_to_screen(test->renderer, camera, AT(100, 0, 0), &pixel);
    seam_renderer_pick(test->renderer, pixel, NULL, &hit);
    EXPECT(test,
           (int)(pixel.x + 0.5F) == 120 && (int)(pixel.y + 0.5F) == 30 && hit.mesh.id == box.id);

    seam_camera_set_viewport(test->renderer, test->camera, &(seam_viewport){0, 0, 0.25F, 1});
    seam_stage_draw(test);
    seam_expect_pixel(test, 39, 100, RED, ROUNDING);
    seam_expect_pixel(test, 40, 100, BLACK, ROUNDING);
    seam_expect_pixel(test, 120, 30, GREEN, ROUNDING);
}

const trial_case seam_viewport_cases[] = {
    {"camera.nudge", nudges_and_limits},
    {"camera.pose_reads_back", pose_reads_back},
    {"camera.enabling", enabling, NEEDS_PIXELS},
    {"camera.viewports", inset, NEEDS_PIXELS | NEEDS_LAYERS},
    {NULL},
};
