// Which pixels a triangle takes.
#include "adapters/soft/stage.h"

#include <stdlib.h>

enum {
    MESH_CELLS = 12,
    SUBPIXELS = 256,
};

static const seam_rgba QUARTER_WHITE = {1, 1, 1, 0.25F};

/// Over a clear image, a pixel that is missed has alpha 0 and one that is hit twice has 112.
static void assert_every_pixel_hit_once(scene *setting, seam_mat4 matrix)
{
    scene_add(setting, 0, 0, matrix, QUARTER_WHITE);
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        pixel *image = draw_scene(setting, kernel, NULL);
        size_t hit_once = 0;
        for (size_t i = 0; i < (size_t)setting->width * setting->height; i++) {
            hit_once += image[i].a == 64;
        }
        assert_int_equal(hit_once, setting->width * setting->height);
        free(image);
    }
}

/// A square from -1 to 1 in x and y, cut into cells. Their corners are moved by whole eighths of a
/// cell, too little to fold one over.
static void add_mesh(soup *triangles, seam_random *random, float jitter)
{
    seam_vec3 points[MESH_CELLS + 1][MESH_CELLS + 1];
    for (int y = 0; y <= MESH_CELLS; y++) {
        for (int x = 0; x <= MESH_CELLS; x++) {
            const float right = jitter * ((float)seam_random_below(random, 3) - 1) / 8;
            const float up = jitter * ((float)seam_random_below(random, 3) - 1) / 8;
            points[y][x] = seam_vec3_make(((float)x + right) * 2 / MESH_CELLS - 1,
                                          ((float)y + up) * 2 / MESH_CELLS - 1, 0);
        }
    }
    for (int y = 0; y < MESH_CELLS; y++) {
        for (int x = 0; x < MESH_CELLS; x++) {
            const seam_vec3 cell[4] = {points[y][x], points[y][x + 1], points[y + 1][x + 1],
                                       points[y + 1][x]};
            const uint32_t first = seam_random_below(random, 2);
            // The second triangle winds the other way.
            soup_add(triangles, cell[first], cell[first + 1], cell[first + 2]);
            soup_add(triangles, cell[first], cell[(first + 3) % 4], cell[first + 2]);
        }
    }
}

static seam_mat4 posed(seam_vec3 position, seam_vec3 angles, float scale)
{
    const seam_transform pose = {position, seam_quat_from_euler(angles), {scale, scale, scale}};
    return seam_mat4_from_transform(&pose);
}

static void edges_through_pixel_centres_are_watertight(void **state)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        seam_random random = {seed};
        // Cells are 16 pixels wide, and every corner lies on the centre of a pixel.
        scene *setting = scene_create(128, 128);
        add_mesh(&setting->geometries[0], &random, 1);
        const seam_vec3 half_pixel = {1.0F / 128, 1.0F / 128, 0};
        assert_every_pixel_hit_once(setting, posed(half_pixel, (seam_vec3){0}, 1.5F));
        free(setting);
    }
}

static void seeded_meshes_of_every_size_are_watertight(void **state)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        seam_random random = {seed};
        const uint32_t width = 1 + seam_random_below(&random, seed % 2 == 0 ? 200 : 12);
        scene *setting = scene_create(width, 1 + seam_random_below(&random, 100));
        add_mesh(&setting->geometries[0], &random, 1.7F);
        // The larger ones reach far past the guard band.
        const float scale = 1.6F * (float)(1U << (seed / 2));
        const seam_vec3 angles = {0, 0, seam_random_between(&random, 0, 6)};
        assert_every_pixel_hit_once(setting, posed((seam_vec3){0}, angles, scale));
        free(setting);
    }
}

static void a_floor_that_passes_behind_the_eye_is_watertight(void **state)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        seam_random random = {seed};
        scene *setting = scene_create(140, 90);
        add_mesh(&setting->geometries[0], &random, 1.7F);
        scene_look_from(setting, seam_vec3_make(0.3F, 1, 1), seed % 2 == 0 ? 0.5F : 0.001F);
        const seam_vec3 angles = {SEAM_PI / 2, seam_random_between(&random, 0, 6), 0};
        assert_every_pixel_hit_once(setting, posed((seam_vec3){0}, angles, 10 * (float)seed));
        free(setting);
    }
}

static void the_longest_targets_are_watertight(void **state)
{
    const uint32_t sizes[2][2] = {{SEAM_MAX_TARGET_SIDE, 3}, {3, SEAM_MAX_TARGET_SIDE}};
    for (uint32_t i = 0; i < 4; i++) {
        seam_random random = {i};
        scene *setting = scene_create(sizes[i % 2][0], sizes[i % 2][1]);
        add_mesh(&setting->geometries[0], &random, 1.7F);
        const seam_vec3 angles = {0, 0, 0.4F};
        assert_every_pixel_hit_once(setting, posed((seam_vec3){0}, angles, i < 2 ? 1.6F : 900));
        free(setting);
    }
}

/// Adds the mesh as a rectangle of whole pixels on an image of 128 x 128, in red or in blue.
static void add_sheet(scene *setting, const uint32_t from[2], const uint32_t to[2], float z,
                      bool red)
{
    seam_transform pose = seam_transform_defaults();
    pose.position =
        seam_vec3_make((float)(from[0] + to[0]) / 128 - 1, 1 - (float)(from[1] + to[1]) / 128, z);
    pose.scale = seam_vec3_make((float)(to[0] - from[0]) / 128, (float)(to[1] - from[1]) / 128, 1);
    const seam_rgba color = red ? (seam_rgba){1, 0, 0, 1} : (seam_rgba){0, 0, 1, 1};
    scene_add(setting, 0, 0, seam_mat4_from_transform(&pose), color);
}

/// Pieces are skipped when what is already drawn hides them. These two are only just not hidden.
static void what_is_nearly_hidden_is_drawn(void **state)
{
    const uint32_t start[2] = {0, 0};
    const uint32_t end[2] = {128, 128};
    for (uint32_t seed = 0; seed < 16; seed++) {
        seam_random random = {seed};
        scene *setting = scene_create(128, 128);
        add_mesh(&setting->geometries[0], &random, 0);
        const uint32_t x = seam_random_below(&random, 128);
        const uint32_t y = seam_random_below(&random, 128);
        // A blue wall with a hole of one pixel, often enough to be there before the rest comes.
        for (int copy = 0; copy < 8; copy++) {
            add_sheet(setting, start, (uint32_t[]){x, 128}, 0, false);
            add_sheet(setting, start, (uint32_t[]){128, y}, 0, false);
            add_sheet(setting, (uint32_t[]){x + 1, 0}, end, 0, false);
            add_sheet(setting, (uint32_t[]){0, y + 1}, end, 0, false);
        }
        const bool behind = seed < 12;
        add_sheet(setting, start, end, behind ? 0.5F : -1e-6F, true);

        pixel *image = draw_scene(setting, (int)(seed % KERNEL_COUNT), NULL);
        uint32_t red = 0;
        for (size_t i = 0; i < 128 * 128; i++) {
            red += image[i].r == 255;
        }
        assert_int_equal(image[y * 128 + x].r, 255);
        assert_int_equal(red, behind ? 1 : 128 * 128);
        free(image);
        free(setting);
    }
}

typedef struct spot {
    int64_t x, y; ///< In subpixels from the top left corner.
} spot;

static int64_t turn(spot from, spot to, spot point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/// The top-left rule: as if the centre lay a little to the right, and far less than that below.
static bool covers(const spot corners[3], spot centre)
{
    const int64_t area = turn(corners[0], corners[1], corners[2]);
    bool inside = area != 0;
    for (int i = 0; i < 3; i++) {
        const spot from = corners[i];
        const spot to = corners[(i + 1) % 3];
        int64_t side = turn(from, to, centre);
        side = side != 0 ? side : from.y - to.y;
        side = side != 0 ? side : to.x - from.x;
        inside = inside && (side > 0) == (area > 0);
    }
    return inside;
}

static void assert_exact_coverage(stage *place, scene *setting, const spot corners[3])
{
    const int64_t half = setting->width * SUBPIXELS / 2;
    // The triangle of the axes' unit points goes to the corners.
    setting->matrices[0] = (seam_mat4){0};
    for (size_t i = 0; i < 3; i++) {
        setting->matrices[0].m[4 * i] = (float)(corners[i].x - half) / (float)half;
        setting->matrices[0].m[4 * i + 1] = (float)(half - corners[i].y) / (float)half;
    }
    assert_true(stage_draw(place, setting));
    pixel *image = stage_read(place, setting);
    uint32_t wrong = 0;
    for (int64_t y = 0; y < setting->height; y++) {
        for (int64_t x = 0; x < setting->width; x++) {
            const spot centre = {x * SUBPIXELS + SUBPIXELS / 2, y * SUBPIXELS + SUBPIXELS / 2};
            wrong += covers(corners, centre) != (image[y * setting->width + x].a == 255);
        }
    }
    assert_int_equal(wrong, 0);
    free(image);
}

static void seeded_triangles_follow_the_top_left_rule_exactly(void **state)
{
    scene *setting = scene_create(128, 128);
    soup_add(&setting->geometries[0], (seam_vec3){1, 0, 0}, (seam_vec3){0, 1, 0},
             (seam_vec3){0, 0, 1});
    scene_add(setting, 0, 0, seam_mat4_identity(), (seam_rgba){1, 1, 1, 1});
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        stage place;
        assert_true(stage_open(&place, kernel, &(seam_render_adapter_setup){0}, setting));
        seam_random random = {1};
        for (uint32_t round = 0; round < 280; round++) {
            // From a pixel to 8192 on each side of a tile's corner, half of them on half pixels.
            const uint32_t reach = (uint32_t)SUBPIXELS << (round / 2 % 14);
            const uint32_t step = round % 2 == 0 ? SUBPIXELS / 2 : 1;
            spot corners[3];
            for (int i = 0; i < 3; i++) {
                const int64_t lowest = (int64_t)64 * SUBPIXELS - reach;
                corners[i].x = lowest + seam_random_below(&random, 2 * reach) / step * step;
                corners[i].y = lowest + seam_random_below(&random, 2 * reach) / step * step;
            }
            assert_exact_coverage(&place, setting, corners);
        }
        stage_close(&place);
    }
    free(setting);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_through_pixel_centres_are_watertight),
        cmocka_unit_test(seeded_meshes_of_every_size_are_watertight),
        cmocka_unit_test(a_floor_that_passes_behind_the_eye_is_watertight),
        cmocka_unit_test(the_longest_targets_are_watertight),
        cmocka_unit_test(what_is_nearly_hidden_is_drawn),
        cmocka_unit_test(seeded_triangles_follow_the_top_left_rule_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
