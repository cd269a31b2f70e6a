// Free and orthographic cameras, and that picking and projecting agree with the frame.
#include "trial.h"

static void draw_through(trial *test, seam_camera camera)
{
    seam_camera_activate(test->renderer, camera);
    seam_stage_draw(test);
}

/// From the stage's centre, to the right and up.
static void expect_at(trial *test, int right, int up, seam_rgb color)
{
    seam_expect_pixel(test, (uint32_t)(STAGE_WIDTH / 2 + right), (uint32_t)(STAGE_HEIGHT / 2 - up),
                      color, ROUNDING);
}

static void lenses_and_poses_read_back(trial *test)
{
    const seam_lens lens = {1, 2, 30, 4};
    seam_camera_set_lens(test->renderer, test->camera, &lens);
    seam_orbit orbit = {0};
    seam_camera_get_orbit(test->renderer, test->camera, &orbit);
    seam_camera_set_orbit(test->renderer, test->camera, &orbit);
    seam_lens read = {0};
    seam_camera_get_lens(test->renderer, test->camera, &read);
    EXPECT_NUMBERS(test, read, lens);

    seam_camera_look_at(test->renderer, test->camera, AT(1, 2, 3), AT(1, -9, 3));
    const seam_camera_axes from_above = {{1, 2, 3}, {0, -1, 0}, {1, 0, 0}, {0, 0, -1}};
    seam_camera_axes axes = {0};
    seam_camera_get_axes(test->renderer, test->camera, &axes);
    EXPECT_NUMBERS(test, axes, from_above);
    EXPECT_REFUSAL(test, seam_camera_get_orbit(test->renderer, test->camera, &orbit),
                   SEAM_ERROR_ARGUMENT);
}

static void a_free_camera_starts_along_z_with_x_on_its_left(trial *test)
{
    // At a quarter turn of view, 6 units away, a unit is 10 pixels.
    const seam_camera camera =
        seam_camera_create_free(test->renderer, &(seam_lens){SEAM_PI / 2, 0.1F, 100});
    seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 1, AT(3, 2, 6), RED);
    seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 1, AT(3, 2, -5), GREEN);
    draw_through(test, camera);
    expect_at(test, -30, 20, RED);

    const seam_transform turned = {AT(0, 0, 1), seam_quat_from_euler(AT(0, SEAM_PI, 0))};
    seam_camera_set_pose(test->renderer, camera, &turned);
    draw_through(test, camera);
    expect_at(test, 30, 20, GREEN);
    expect_at(test, -30, 20, BLACK);
}

static void an_orthographic_camera_ignores_distance(trial *test)
{
    const seam_camera camera =
        seam_camera_create_free(test->renderer, &(seam_lens){0.1F, 1, 100, 12});
    seam_camera_look_at(test->renderer, camera, AT(0, 0, 3), AT(0, 0, 0));
    seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 2, AT(-8, 0, 0), RED);
    seam_stage_add(test, SEAM_PRIMITIVE_SPHERE, 8, AT(3, 0, -80), GREEN);
    draw_through(test, camera);
    expect_at(test, -71, 9, RED);
    expect_at(test, -69, 0, BLACK);
    expect_at(test, 68, 0, GREEN);
    expect_at(test, 71, 0, BLACK);
}

/// Returns whether the pick and the frame agree. A hit must also project back to its pixel.
static bool pick_agrees(trial *test, uint32_t x, uint32_t y)
{
    const seam_vec2 pixel = {(float)x + 0.5F, (float)y + 0.5F};
    const uint8_t *shown = test->image.pixels[y * STAGE_WIDTH + x];
    seam_hit hit;
    if (!seam_renderer_pick(test->renderer, pixel, NULL, &hit)) {
        return shown[0] == 0 && shown[1] == 0;
    }
    seam_vec2 back = {0};
    seam_vec3 point = {0};
    seam_camera_world_to_screen(test->renderer, test->camera, hit.point, &back);
    seam_camera_screen_to_world(test->renderer, test->camera, pixel, hit.distance, &point);
    EXPECT(test, seam_vec3_length(AT(back.x - pixel.x, back.y - pixel.y, 0)) < 0.01F);
    EXPECT(test, seam_vec3_length(seam_vec3_subtract(point, hit.point)) < 0.001F);
    seam_material material = {0};
    seam_mesh_get_material(test->renderer, hit.mesh, &material);
    return shown[material.diffuse.r > 0 ? 0 : 1] == 255;
}

static void picking_finds_what_is_drawn(trial *test)
{
    const seam_mesh box = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 2, AT(1, 0, 0), RED);
    seam_stage_turn(test, box, AT(0.4F, 0.7F, 0), AT(-1, 2, 0.5F));
    const seam_mesh wall = seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 3, AT(1, 0, 0), GREEN);
    seam_mesh_set_parent(test->renderer, wall, box);
    seam_camera_look_at(test->renderer, test->camera, AT(2, 3, 7), AT(0, 0, 0));
    for (uint32_t is_orthographic = 0; is_orthographic < 2; is_orthographic++) {
        const seam_lens lens = {0.9F, 1, 50, is_orthographic ? 7 : 0};
        seam_camera_set_lens(test->renderer, test->camera, &lens);
        seam_stage_draw(test);
        uint32_t disagreements = 0;
        for (uint32_t i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i += 3) {
            disagreements += !pick_agrees(test, i % STAGE_WIDTH, i / STAGE_WIDTH);
        }
        // A centre that lies within rounding of an edge may fall either way.
        EXPECT(test, disagreements <= 6);
    }
}

const trial_case seam_camera_cases[] = {
    {"state.lenses", lenses_and_poses_read_back},
    {"camera.free", a_free_camera_starts_along_z_with_x_on_its_left, NEEDS_PIXELS},
    {"camera.orthographic", an_orthographic_camera_ignores_distance, NEEDS_PIXELS},
    {"camera.picking", picking_finds_what_is_drawn, NEEDS_PIXELS},
    {NULL},
};
