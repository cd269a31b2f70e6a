// Geometry of the game's own.
#include "trial.h"

#include <math.h>

static const seam_vec3 SQUARE[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
static const uint32_t TWO_TRIANGLES[] = {0, 1, 2, 0, 2, 3};
static const seam_vec2 UPRIGHT[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};

static seam_geometry_data square(void)
{
    return (seam_geometry_data){SQUARE, .vertex_count = 4, .indices = TWO_TRIANGLES,
                                .index_count = 6};
}

static seam_mesh show(trial *test, seam_geometry geometry, seam_rgb color)
{
    const seam_material material = seam_stage_matte(color);
    return seam_mesh_create_from_geometry(test->renderer, geometry, &material);
}

static void made_and_replaced(trial *test)
{
    seam_geometry_data data = square();
    const seam_geometry geometry = seam_geometry_create(test->renderer, &data);
    const seam_mesh mesh = show(test, geometry, RED);
    // The first is out of sight until its geometry grows.
    seam_mesh_set_position(test->renderer, show(test, geometry, GREEN), AT(0, -6, 0));
    seam_expect_ink(test, -1, 1, -1, 1);

    const seam_vec3 spike[] = {{-3, 0, 0}, {3, 0, 0}, {0, 4.5F, 0}};
    seam_geometry_set(test->renderer, geometry, &(seam_geometry_data){spike, .vertex_count = 3});
    seam_geometry_destroy(test->renderer, geometry);
    seam_stage_draw(test);
    seam_expect_color(test, AT(2, 0.5F, 0), RED);
    seam_expect_color(test, AT(0, -0.5F, 0), BLACK);
    seam_expect_color(test, AT(0, -2.5F, 0), GREEN);

    seam_mesh_set_geometry(test->renderer, mesh, seam_geometry_create(test->renderer, &data));
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, -0.5F, 0), RED);
    seam_expect_color(test, AT(2, 0.5F, 0), BLACK);
}

static void moved_vertices_get_new_normals(trial *test)
{
    const seam_geometry_data data = square();
    const seam_geometry geometry = seam_geometry_create(test->renderer, &data);
    show(test, geometry, WHITE);
    seam_stage_directional_light(test, AT(0, 0, -1), 1);
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), WHITE);

    const seam_vec3 slope[] = {{0, -1, 0}, {3, -1, 4}, {3, 1, 4}, {0, 1, 0}};
    seam_geometry_move_vertices(test->renderer, geometry, &(seam_vertex_data){slope});
    seam_expect_ink(test, 0, 3, -1, 1);
    seam_expect_color(test, AT(1.5F, 0, 2), GREY(0.6F));
    seam_box3 bounds = {0};
    const seam_box3 expected = {{0, -1, 0}, {3, 1, 4}};
    seam_geometry_get_bounds(test->renderer, geometry, &bounds);
    EXPECT_NUMBERS(test, bounds, expected);
}

static void vertex_colors(trial *test)
{
    const seam_rgba colors[] = {{1, 0, 1, 1}, {0, 1, 1, 1}, {0, 1, 1, 1}, {1, 0, 1, 1}};
    seam_geometry_data data = square();
    data.colors = colors;
    show(test, seam_geometry_create(test->renderer, &data), (seam_rgb){1, 1, 0.5F});
    seam_stage_draw(test);
    const float share = (1 + seam_stage_place(90, 60).x) / 2;
    seam_expect_pixel(test, 90, 60, (seam_rgb){1 - share, share, 0.5F}, ROUNDING);
}

static void second_uvs(trial *test)
{
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255};
    const seam_vec2 mirrored[] = {{1, 1}, {0, 1}, {0, 0}, {1, 0}};
    seam_geometry_data data = square();
    data.uvs[0] = UPRIGHT;
    data.uvs[1] = mirrored;
    const seam_mesh mesh = show(test, seam_geometry_create(test->renderer, &data), WHITE);
    seam_material material = seam_stage_matte(WHITE);
    material.maps[SEAM_MAP_ALBEDO] = (seam_material_map){
        seam_texture_create(test->renderer, &(seam_texture_desc){NULL, 2, 1, pixels}),
        .filter = SEAM_FILTER_NEAREST};
    for (uint32_t set = 0; set < SEAM_UV_SETS; set++) {
        material.maps[SEAM_MAP_ALBEDO].uv_set = set;
        seam_mesh_set_material(test->renderer, mesh, &material);
        seam_stage_draw(test);
        seam_expect_color(test, AT(-0.5F, 0, 0), set == 0 ? RED : GREEN);
    }
}

static void made_tangents_match_a_planes(trial *test)
{
    const uint8_t up_and_right[] = {200, 220, 180, 255};
    seam_material material = seam_stage_matte(WHITE);
    material.shading = SEAM_SHADING_METALLIC_ROUGHNESS;
    material.maps[SEAM_MAP_NORMAL].texture =
        seam_texture_create(test->renderer, &(seam_texture_desc){NULL, 1, 1, up_and_right});
    seam_stage_directional_light(test, AT(-1, -2, -1), 0.7F);
    const seam_shape plane = seam_stage_shape(SEAM_PRIMITIVE_PLANE, 2);
    const seam_mesh mesh = seam_mesh_create(test->renderer, &plane, &material);
    seam_stage_draw(test);
    test->remembered = test->image;

    seam_geometry_data data = square();
    data.uvs[0] = UPRIGHT;
    seam_mesh_set_geometry(test->renderer, mesh, seam_geometry_create(test->renderer, &data));
    seam_expect_ink(test, -1, 1, -1, 1);
    seam_expect_remembered(test, ROUNDING);
}

static void points(trial *test)
{
    const seam_vec2 centre = seam_stage_place(100, 40);
    const seam_vec3 places[] = {{centre.x, centre.y, 0}, {centre.x - 2, centre.y, 0}};
    const seam_geometry_data data = {places, .vertex_count = 2, .topology = SEAM_TOPOLOGY_POINTS};
    show(test, seam_geometry_create(test->renderer, &data), GREEN);
    seam_stage_draw(test);
    seam_expect_pixel(test, 100, 40, GREEN, ROUNDING);
    seam_expect_pixel(test, 60, 40, GREEN, ROUNDING);
    EXPECT(test, seam_stage_ink(test).count == 2);
}

static void many_vertices(trial *test)
{
    enum {
        COUNT = 70000
    };
    seam_vec3 *positions = seam_allocate(&test->context.allocator, COUNT, sizeof *positions);
    EXPECT(test, positions != NULL);
    if (positions != NULL) {
        const uint32_t last[] = {COUNT - 4, COUNT - 3, COUNT - 2, COUNT - 4, COUNT - 2, COUNT - 1};
        positions[COUNT - 3] = AT(2, 0, 0);
        positions[COUNT - 2] = AT(2, 2, 0);
        positions[COUNT - 1] = AT(0, 2, 0);
        const seam_geometry_data data = {positions, .vertex_count = COUNT, .indices = last,
                                         .index_count = 6};
        show(test, seam_geometry_create(test->renderer, &data), RED);
        seam_expect_ink(test, 0, 2, 0, 2);
    }
    seam_free(&test->context.allocator, positions);
}

static void mistakes_are_refused(trial *test)
{
    seam_geometry_data data = square();
    const seam_geometry geometry = seam_geometry_create(test->renderer, &data);
    data.vertex_count = 3;
    EXPECT_REFUSAL(test, seam_geometry_set(test->renderer, geometry, &data), SEAM_ERROR_ARGUMENT);
    const seam_vec3 endless[4] = {{INFINITY}};
    EXPECT_REFUSAL(
        test, seam_geometry_move_vertices(test->renderer, geometry, &(seam_vertex_data){endless}),
        SEAM_ERROR_ARGUMENT);
    seam_geometry_destroy(test->renderer, geometry);
    EXPECT_REFUSAL(test, show(test, geometry, RED).id != 0, SEAM_ERROR_STALE);

    show(test, seam_geometry_create(test->renderer, &(seam_geometry_data){0}), RED);
    seam_renderer_draw(test->renderer);
    EXPECT(test, seam_renderer_stats(test->renderer).instances == 0);
}

const trial_case seam_geometry_cases[] = {
    {"geometry.replace", made_and_replaced, NEEDS_PIXELS},
    {"geometry.move", moved_vertices_get_new_normals, NEEDS_PIXELS},
    {"geometry.colors", vertex_colors, NEEDS_PIXELS | NEEDS_VERTEX_COLORS},
    {"geometry.second_uvs", second_uvs, NEEDS_PIXELS | NEEDS_TEXTURES},
    {"geometry.tangents", made_tangents_match_a_planes,
     NEEDS_PIXELS | NEEDS_TEXTURES | NEEDS_METALLIC_ROUGHNESS},
    {"geometry.points", points, NEEDS_PIXELS | NEEDS_LINES},
    {"geometry.wide_indices", many_vertices, NEEDS_PIXELS},
    {"geometry.mistakes", mistakes_are_refused},
    {NULL},
};
