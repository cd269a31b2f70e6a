#include "assets/internal.h"
#include "support/support.h"

#include <math.h>

typedef struct measures {
    double volume, area;
    seam_vec3 facing; ///< The sum of each triangle's normal times its area: zero when closed.
} measures;

/// Also checks that no triangle is empty, and that each agrees with its vertices' unit normals.
static measures measure(seam_geometry_key key)
{
    seam_triangles mesh;
    assert_true(seam_triangles_build(&key, NULL, &mesh, NULL));
    measures sum = {0};
    for (uint32_t i = 0; i < mesh.index_count; i += 3) {
        const uint32_t *corners = &mesh.indices[i];
        assert_true(corners[0] < mesh.vertex_count && corners[1] < mesh.vertex_count &&
                    corners[2] < mesh.vertex_count);
        const seam_vec3 a = mesh.positions[corners[0]];
        const seam_vec3 face = seam_vec3_cross(seam_vec3_subtract(mesh.positions[corners[1]], a),
                                               seam_vec3_subtract(mesh.positions[corners[2]], a));
        const float length = seam_vec3_length(face);
        const float least_agreement = key.detail >= 24 ? 0.97F : 0;
        for (uint32_t corner = 0; corner < 3; corner++) {
            const seam_vec3 normal = mesh.normals[corners[corner]];
            assert_near(seam_vec3_length(normal), 1, 1e-5);
            assert_true(seam_vec3_dot(normal, face) > least_agreement * length);
        }
        sum.volume += seam_vec3_dot(a, face) / 6.0;
        sum.area += length / 2.0;
        sum.facing = seam_vec3_add(sum.facing, seam_vec3_scale(face, 0.5F));
    }
    seam_triangles_release(&mesh, NULL);
    return sum;
}

static void solids_are_closed_and_have_their_volume(void **state)
{
    const double pi = SEAM_PI;
    const struct {
        seam_geometry_key key;
        double volume, area;
    } solids[] = {
        {{SEAM_GEOMETRY_BOX}, 1, 6},
        {{SEAM_GEOMETRY_BOX, .lift = 0.5F}, 1, 6},
        {{SEAM_GEOMETRY_CAPSULE, 96}, pi / 6, pi},
        {{SEAM_GEOMETRY_CAPSULE, 97, .length = 2}, pi / 6 + pi / 2, 3 * pi},
        {{SEAM_GEOMETRY_CYLINDER, 96, 0.5F, 0.5F}, pi / 4, 1.5 * pi},
        {{SEAM_GEOMETRY_CYLINDER, 96, 0, 0.5F}, pi / 12, pi / 4 + pi / 2 * sqrt(1.25)},
        {{SEAM_GEOMETRY_CYLINDER, 96, 0.5F, 0}, pi / 12, pi / 4 + pi / 2 * sqrt(1.25)},
        {{SEAM_GEOMETRY_CYLINDER, 96, 0.1F, 0.5F}, pi * 0.31 / 3, pi * (0.26 + 0.6 * sqrt(1.16))},
        {{SEAM_GEOMETRY_TORUS, 96, .inner_radius = 0.1F}, 0.008 * pi * pi, 0.16 * pi * pi},
        {{SEAM_GEOMETRY_TUBE, 96, .inner_radius = 0.3F}, 0.16 * pi, 1.92 * pi},
        {{SEAM_GEOMETRY_TUBE, 96, .inner_radius = 0}, pi / 4, 1.5 * pi},
        {{SEAM_GEOMETRY_TUBE, 96, .inner_radius = 0.5F}, 0, 2 * pi},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(solids); i++) {
        const measures got = measure(solids[i].key);
        assert_near(got.volume, solids[i].volume, 0.003 * solids[i].volume + 1e-6);
        assert_near(got.area, solids[i].area, 0.003 * solids[i].area);
        assert_vec3_near(got.facing, 0, 0, 0, 1e-4);
    }
}

static void sheets_face_their_way(void **state)
{
    assert_vec3_near(measure((seam_geometry_key){SEAM_GEOMETRY_QUAD}).facing, 0, 0, 1, 1e-6);
    assert_vec3_near(measure((seam_geometry_key){SEAM_GEOMETRY_GRID, 7}).facing, 0, 1, 0, 1e-5);
    assert_vec3_near(measure((seam_geometry_key){SEAM_GEOMETRY_DISC, 96}).facing, 0, SEAM_PI / 4, 0,
                     1e-3);
}

static void every_low_detail_makes_a_solid(void **state)
{
    const seam_geometry_kind kinds[] = {SEAM_GEOMETRY_CYLINDER, SEAM_GEOMETRY_CAPSULE,
                                        SEAM_GEOMETRY_TORUS, SEAM_GEOMETRY_TUBE};
    for (uint32_t i = 0; i < SEAM_COUNT(kinds); i++) {
        for (uint32_t detail = 3; detail < 30; detail++) {
            const measures got = measure((seam_geometry_key){kinds[i], detail, 0, 0.5F, 0.2F, 1});
            assert_true(got.volume > 0);
            assert_vec3_near(got.facing, 0, 0, 0, 1e-5);
        }
    }
}

static void too_much_detail_is_refused_before_allocating(void **state)
{
    const seam_geometry_key keys[] = {
        {SEAM_GEOMETRY_GRID, 4000},          {SEAM_GEOMETRY_GRID, UINT32_MAX},
        {SEAM_GEOMETRY_DISC, 16000000},      {SEAM_GEOMETRY_CAPSULE, 6000},
        {SEAM_GEOMETRY_CAPSULE, UINT32_MAX}, {SEAM_GEOMETRY_TORUS, 4000},
        {SEAM_GEOMETRY_TUBE, UINT32_MAX},    {SEAM_GEOMETRY_CYLINDER, INT32_MAX},
    };
    test_probe probe = {0};
    const seam_context context = test_context(&probe);
    for (uint32_t i = 0; i < SEAM_COUNT(keys); i++) {
        seam_triangles mesh;
        seam_error error = {0};
        assert_false(seam_triangles_build(&keys[i], &context.allocator, &mesh, &error));
        assert_int_equal(error.code, SEAM_ERROR_LIMIT);
        assert_contains(error.message, "16 million vertices");
    }
    assert_int_equal(probe.allocations, 0);
}

/// Along each edge, u grows with the tangent and v falls up the texture.
static void check_mapping(const seam_triangles *mesh)
{
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        const uint32_t from = mesh->indices[i];
        const uint32_t to = mesh->indices[i - i % 3 + (i + 1) % 3];
        const seam_vec4 tangent = mesh->tangents[from];
        const seam_vec3 across = {tangent.x, tangent.y, tangent.z};
        const seam_vec3 up = seam_vec3_cross(mesh->normals[from], across);
        const seam_vec3 edge = seam_vec3_subtract(mesh->positions[to], mesh->positions[from]);
        const seam_vec2 step = {mesh->uvs[to].x - mesh->uvs[from].x,
                                mesh->uvs[to].y - mesh->uvs[from].y};
        assert_near(seam_vec3_length(up), 1, 1e-5);
        assert_near(mesh->uvs[from].x, 0.5, 0.500001);
        assert_near(mesh->uvs[from].y, 0.5, 0.500001);
        assert_true(step.x * seam_vec3_dot(edge, across) - step.y * seam_vec3_dot(edge, up) > 0);
    }
}

static void uvs_change_no_shape_and_agree_with_their_tangents(void **state)
{
    for (seam_geometry_kind kind = SEAM_GEOMETRY_BOX; kind <= SEAM_GEOMETRY_TUBE; kind++) {
        seam_geometry_key key = {kind, 24, 0.1F, 0.5F, 0.2F, 0.5F};
        const measures plain = measure(key);
        key.has_uvs = true;
        assert_near(measure(key).area, plain.area, 1e-5);
        seam_triangles mesh;
        assert_true(seam_triangles_build(&key, NULL, &mesh, NULL));
        check_mapping(&mesh);
        seam_triangles_release(&mesh, NULL);
        key.detail = 3;
        assert_true(measure(key).area > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uvs_change_no_shape_and_agree_with_their_tangents),
        cmocka_unit_test(solids_are_closed_and_have_their_volume),
        cmocka_unit_test(sheets_face_their_way),
        cmocka_unit_test(every_low_detail_makes_a_solid),
        cmocka_unit_test(too_much_detail_is_refused_before_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
