// Where things land in the frame: handedness, perspective, depth, clipping, cameras and sizes.
#include "trial.h"

#include <math.h>
#include <string.h>

static seam_mesh add_square(trial *test, float size, seam_vec3 position, seam_rgb color)
{
    return seam_stage_add(test, SEAM_PRIMITIVE_PLANE, size, position, color);
}

/// From 10 units away, with the stage's scale at z = 0.
static void come_close(trial *test)
{
    test->orbit.distance = 10;
    test->orbit.fov = 2 * atanf(0.3F);
    test->orbit.near_distance = 1;
    test->orbit.far_distance = 100;
    seam_stage_aim(test);
}

static void clear_color(trial *test)
{
    seam_renderer_set_clear_color(test->renderer, (seam_rgba){0.2F, 0.4F, 0.8F, 0.6F});
    seam_stage_draw(test);
    seam_expect_everywhere(test, (seam_rgb){0.2F * 0.6F, 0.4F * 0.6F, 0.8F * 0.6F});
    seam_expect_alpha(test, AT(0, 0, 0), 0.6F);

    add_square(test, 1, AT(0, 0, 0), RED);
    seam_stage_draw(test);
    seam_expect_alpha(test, AT(0, 0, 0), 1);
}

static void handedness(trial *test)
{
    seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, AT(2, 0, 0), RED);
    seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, AT(0, 2, 0), GREEN);
    seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, AT(0, 0, 2), BLUE);
    seam_stage_draw(test);
    seam_expect_pixel(test, 120, 60, RED, ROUNDING);
    seam_expect_pixel(test, 80, 20, GREEN, ROUNDING);
    seam_expect_pixel(test, 40, 60, BLACK, ROUNDING);
    seam_expect_pixel(test, 80, 100, BLACK, ROUNDING);

    // From +X, +Z is on the left.
    test->orbit.alpha = 0;
    seam_stage_aim(test);
    seam_stage_draw(test);
    seam_expect_pixel(test, 40, 60, BLUE, ROUNDING);
    seam_expect_pixel(test, 80, 60, RED, ROUNDING);
}

/// A square with its edges between pixels covers those inside and no others.
static void pixel_grid(trial *test)
{
    add_square(test, 2, AT(1, 1, 0), WHITE);
    seam_stage_draw(test);
    for (uint32_t y = 0; y < STAGE_HEIGHT; y++) {
        for (uint32_t x = 0; x < STAGE_WIDTH; x++) {
            const bool inside = x >= 80 && x < 120 && y >= 20 && y < 60;
            seam_expect_pixel(test, x, y, inside ? WHITE : BLACK, ROUNDING);
        }
    }
}

static void perspective(trial *test)
{
    come_close(test);
    // Half as far is twice as large: 20 pixels each way from the centre, and 30 for the other.
    add_square(test, 1, AT(0, 0, 5), RED);
    add_square(test, 6, AT(0, 0, -10), GREEN);
    seam_stage_draw(test);
    seam_expect_pixel(test, 80 + 18, 60, RED, ROUNDING);
    seam_expect_pixel(test, 80 + 21, 60, GREEN, ROUNDING);
    seam_expect_pixel(test, 80, 60 + 28, GREEN, ROUNDING);
    seam_expect_pixel(test, 80, 60 + 31, BLACK, ROUNDING);
}

static void nearest_wins(trial *test)
{
    // Whichever is drawn first, one of the two pairs has its further square drawn last.
    add_square(test, 2, AT(-2, 0, 1), RED);
    add_square(test, 3, AT(-2, 0, -1), GREEN);
    add_square(test, 3, AT(2, 0, -1), GREEN);
    add_square(test, 2, AT(2, 0, 1), RED);
    seam_stage_draw(test);
    seam_expect_color(test, AT(-2, 0, 1), RED);
    seam_expect_color(test, AT(2, 0, 1), RED);
    seam_expect_color(test, AT(2, 1.25F, -1), GREEN);
}

static void depth_is_per_pixel(trial *test)
{
    come_close(test);
    add_square(test, 4, AT(0, 0, 0), RED);
    // Its left half comes forward, through the other.
    seam_stage_turn(test, add_square(test, 4, AT(0, 0, 0), GREEN), AT(0, 1, 0), AT(1, 1, 1));
    seam_stage_draw(test);
    seam_expect_color(test, AT(-0.1F, 0.5F, 0), GREEN);
    seam_expect_color(test, AT(0.1F, 0.5F, 0), RED);
}

static void near_clipping(trial *test)
{
    // The eye is 1 above a floor that runs on behind it. The near plane meets the floor 5 ahead,
    // 40 pixels under the horizon; the far plane 20 ahead, 10 pixels under it.
    come_close(test);
    test->orbit.near_distance = 5;
    test->orbit.far_distance = 20;
    seam_stage_aim(test);
    seam_stage_add(test, SEAM_PRIMITIVE_GROUND, 200, AT(0, -1, 0), GREEN);
    seam_stage_draw(test);
    for (uint32_t y = 0; y < STAGE_HEIGHT; y++) {
        for (uint32_t x = 0; x < STAGE_WIDTH; x++) {
            seam_expect_pixel(test, x, y, y >= 70 && y < 100 ? GREEN : BLACK, ROUNDING);
        }
    }
}

static void huge_triangles(trial *test)
{
    come_close(test);
    add_square(test, 20000, AT(0, 0, 0), BLUE);
    seam_stage_draw(test);
    seam_expect_everywhere(test, BLUE);
}

static void cameras_take_turns(trial *test)
{
    add_square(test, 20, AT(0, 0, 0), RED);
    add_square(test, 20, AT(50, 0, 0), GREEN);
    seam_orbit aside = test->orbit;
    aside.target.x = 50;
    const seam_camera second = seam_camera_create_orbit(test->renderer, &aside);
    seam_stage_draw(test);
    seam_expect_everywhere(test, RED);

    seam_camera_activate(test->renderer, second);
    seam_stage_draw(test);
    seam_expect_everywhere(test, GREEN);

    seam_camera_destroy(test->renderer, second);
    seam_stage_draw(test);
    seam_expect_everywhere(test, RED);
}

static void no_camera_frames_the_meshes(trial *test)
{
    seam_camera_destroy(test->renderer, test->camera);
    seam_stage_add(test, SEAM_PRIMITIVE_BOX, 40, AT(500, -200, 300), RED);
    seam_stage_draw(test);
    seam_expect_pixel(test, STAGE_WIDTH / 2, STAGE_HEIGHT / 2, RED, ROUNDING);
    seam_expect_pixel(test, STAGE_WIDTH / 2 + 20, STAGE_HEIGHT / 2, RED, ROUNDING);
    for (uint32_t x = 0; x < STAGE_WIDTH; x++) {
        seam_expect_pixel(test, x, 0, BLACK, ROUNDING);
        seam_expect_pixel(test, x, STAGE_HEIGHT - 1, BLACK, ROUNDING);
    }
}

static void resizing(trial *test)
{
    const uint32_t sizes[][2] = {{301, 203}, {37, 29}, {97, 131}};
    add_square(test, 1, AT(1, 2, 0), RED);
    for (uint32_t i = 0; i < SEAM_COUNT(sizes); i++) {
        seam_renderer_resize(test->renderer, sizes[i][0], sizes[i][1]);
        seam_stage_draw(test);
        seam_expect_color(test, AT(1, 2, 0), RED);
        seam_expect_color(test, AT(1.8F, 2, 0), BLACK);
        seam_expect_pixel(test, sizes[i][0] - 1, sizes[i][1] - 1, BLACK, ROUNDING);
    }
}

static void minimising(trial *test)
{
    seam_renderer *renderer = test->renderer;
    seam_stage_add(test, SEAM_PRIMITIVE_SPHERE, 4, AT(0, 0, 0), RED);
    seam_stage_draw(test);
    test->remembered = test->image;

    uint8_t pixel[4];
    seam_renderer_resize(renderer, 0, 0);
    seam_renderer_draw(renderer);
    EXPECT_REFUSAL(test, seam_renderer_read_pixels(renderer, pixel, sizeof pixel),
                   SEAM_ERROR_UNAVAILABLE);
    seam_renderer_resize(renderer, 1, 1);
    seam_stage_draw(test);
    seam_expect_everywhere(test, RED);
    seam_renderer_resize(renderer, 800, 0);
    seam_renderer_draw(renderer);

    seam_renderer_resize(renderer, STAGE_WIDTH, STAGE_HEIGHT);
    seam_stage_draw(test);
    seam_expect_remembered(test, 0);
}

static bool copy_shown(void *user, const uint8_t *pixels, uint32_t width, uint32_t height,
                       size_t stride)
{
    trial *test = user;
    if (!EXPECT(test, width == STAGE_WIDTH && height == STAGE_HEIGHT)) {
        return false;
    }
    test->image.width = width;
    test->image.height = height;
    for (uint32_t y = 0; y < height; y++) {
        memcpy(test->image.pixels[y * width], pixels + y * stride, (size_t)width * 4);
    }
    return true;
}

static void presenting(trial *test)
{
    const seam_surface window = {.user = test, .show_pixels = copy_shown};
    const seam_renderer_desc setup = {test->adapter, test->context, test->jobs,
                                      &window,       STAGE_WIDTH,   STAGE_HEIGHT};
    seam_renderer_destroy(test->renderer);
    test->renderer = seam_renderer_create(&setup, NULL);
    if (test->renderer == NULL) {
        return;
    }
    seam_stage_build(test);
    add_square(test, 1, AT(2, 2, 0), RED);
    seam_renderer_draw(test->renderer);
    seam_renderer_present(test->renderer);
    seam_expect_pixel(test, 120, 20, RED, ROUNDING);
    seam_expect_pixel(test, 120, 100, BLACK, ROUNDING);
    // The window does not outlive this function, so neither may its renderer.
    seam_renderer_destroy(test->renderer);
    test->renderer = NULL;
}

const trial_case seam_view_cases[] = {
    {"view.clear_color", clear_color, NEEDS_PIXELS},
    {"view.handedness", handedness, NEEDS_PIXELS},
    {"view.pixel_grid", pixel_grid, NEEDS_PIXELS},
    {"view.perspective", perspective, NEEDS_PIXELS},
    {"view.depth_order", nearest_wins, NEEDS_PIXELS},
    {"view.depth_per_pixel", depth_is_per_pixel, NEEDS_PIXELS},
    {"view.near_and_far", near_clipping, NEEDS_PIXELS},
    {"view.huge_triangles", huge_triangles, NEEDS_PIXELS},
    {"view.active_camera", cameras_take_turns, NEEDS_PIXELS},
    {"view.no_camera", no_camera_frames_the_meshes, NEEDS_PIXELS},
    {"view.resize", resizing, NEEDS_PIXELS},
    {"view.minimise", minimising, NEEDS_PIXELS},
    {"view.present", presenting, NEEDS_PIXEL_SURFACE},
    {NULL},
};
