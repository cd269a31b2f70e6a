// Vectors, rotations, poses and matrices, each against another way to the same answer.
#include "support/support.h"

#include <math.h>

enum {
    ROUNDS = 2000
};

#define assert_same_place(actual, expected)                                                        \
    test_check_vec3(actual, expected, 1e-3, __FILE__, __LINE__)

static seam_vec3 any_vector(seam_random *random, float low, float high)
{
    const float x = seam_random_between(random, low, high);
    const float y = seam_random_between(random, low, high);
    return seam_vec3_make(x, y, seam_random_between(random, low, high));
}

static seam_transform any_pose(seam_random *random)
{
    seam_transform pose;
    pose.position = any_vector(random, -10, 10);
    pose.rotation = seam_quat_from_euler(any_vector(random, -4, 4));
    pose.scale = any_vector(random, 0.3F, 3);
    pose.scale.y *= seam_random_below(random, 4) == 0 ? -1 : 1;
    return pose;
}

static seam_vec3 project(const seam_mat4 *matrix, seam_vec3 point)
{
    const seam_vec4 result = seam_mat4_apply(matrix, (seam_vec4){point.x, point.y, point.z, 1});
    return seam_vec3_make(result.x / result.w, result.y / result.w, result.z / result.w);
}

/// Turns the point (a, b) counter-clockwise in its plane.
static void turn(float *a, float *b, float angle)
{
    const float turned_a = *a * cosf(angle) - *b * sinf(angle);
    *b = *a * sinf(angle) + *b * cosf(angle);
    *a = turned_a;
}

static void euler_angles_roll_then_pitch_then_yaw(void **state)
{
    seam_random random = {1};
    for (int i = 0; i < ROUNDS; i++) {
        const seam_vec3 angles = any_vector(&random, -7, 7);
        const seam_vec3 point = any_vector(&random, -5, 5);
        seam_vec3 expected = point;
        turn(&expected.x, &expected.y, angles.z);
        turn(&expected.y, &expected.z, angles.x);
        turn(&expected.z, &expected.x, angles.y);
        assert_same_place(seam_quat_rotate(seam_quat_from_euler(angles), point), expected);
    }
}

static void angles_read_back_as_the_same_rotation(void **state)
{
    seam_random random = {3};
    for (int i = 0; i < 500; i++) {
        seam_vec3 angles = any_vector(&random, -4, 4);
        angles.x = i % 10 == 0 ? SEAM_PI / 2 : angles.x;
        const seam_quat rotation = seam_quat_from_euler(angles);
        const seam_vec3 point = any_vector(&random, -1, 1);
        const seam_vec3 turned = seam_quat_rotate(rotation, point);
        assert_vec3_near(
            seam_quat_rotate(seam_quat_from_euler(seam_quat_to_euler(rotation)), point), turned.x,
            turned.y, turned.z, 1e-3);
    }
}

static void a_pose_scales_then_rotates_then_moves(void **state)
{
    seam_random random = {2};
    for (int i = 0; i < ROUNDS; i++) {
        const seam_transform pose = any_pose(&random);
        const seam_mat4 matrix = seam_mat4_from_transform(&pose);
        const seam_vec3 point = any_vector(&random, -5, 5);
        const seam_vec3 turned =
            seam_quat_rotate(pose.rotation, seam_vec3_multiply(pose.scale, point));
        assert_same_place(project(&matrix, point), seam_vec3_add(pose.position, turned));
    }
}

static void combining_poses_multiplies_their_matrices(void **state)
{
    seam_random random = {3};
    for (int i = 0; i < ROUNDS; i++) {
        // Under an uneven scale, only the child's origin is promised.
        const bool even = i % 2 == 0;
        seam_transform parent = any_pose(&random);
        parent.scale = even ? seam_vec3_make(2, 2, 2) : parent.scale;
        const seam_vec3 point = even ? any_vector(&random, -5, 5) : (seam_vec3){0};
        const seam_transform local = any_pose(&random);

        const seam_mat4 outer = seam_mat4_from_transform(&parent);
        const seam_mat4 inner = seam_mat4_from_transform(&local);
        const seam_mat4 product = seam_mat4_multiply(&outer, &inner);
        const seam_transform world = seam_transform_combine(&parent, &local);
        const seam_mat4 combined = seam_mat4_from_transform(&world);
        assert_same_place(project(&combined, point), project(&product, point));

        const seam_transform back = seam_transform_relative(&parent, &world);
        assert_same_place(back.position, local.position);
        assert_same_place(back.scale, local.scale);
        assert_same_place(seam_quat_rotate(back.rotation, world.position),
                          seam_quat_rotate(local.rotation, world.position));
    }
}

static void a_flat_parent_leaves_a_finite_local_pose(void **state)
{
    seam_transform parent = seam_transform_defaults();
    parent.scale = seam_vec3_make(2, 0, 2);
    seam_transform world = seam_transform_defaults();
    world.position = seam_vec3_make(4, 5, 6);
    assert_vec3_near(seam_transform_relative(&parent, &world).position, 2, 5, 3, 0);
}

static void a_long_chain_of_relative_poses_stays_where_it_is_put(void **state)
{
    seam_random random = {9};
    seam_transform above = seam_transform_defaults();
    for (int i = 0; i < 200; i++) {
        const seam_transform goal = {
            any_vector(&random, -5, 5), any_pose(&random).rotation, {1, 1, 1}};
        const seam_transform local = seam_transform_relative(&above, &goal);
        above = seam_transform_combine(&above, &local);
        assert_same_place(above.position, goal.position);
        assert_near(above.rotation.w, goal.rotation.w, 1e-5);
    }
}

static void an_inverse_undoes_its_matrix(void **state)
{
    seam_random random = {4};
    for (int i = 0; i < ROUNDS; i++) {
        const seam_transform pose = any_pose(&random);
        const seam_mat4 matrix = seam_mat4_from_transform(&pose);
        seam_mat4 inverse;
        assert_true(seam_mat4_invert(&matrix, &inverse));
        const seam_vec3 point = any_vector(&random, -5, 5);
        assert_same_place(project(&inverse, project(&matrix, point)), point);
    }
}

static void a_matrix_with_no_inverse_leaves_the_output_alone(void **state)
{
    // The last is so small that its inverse is past the largest float.
    const float scales[] = {0, NAN, INFINITY, 1e-42F};
    const seam_mat4 identity = seam_mat4_identity();
    for (uint32_t i = 0; i < SEAM_COUNT(scales); i++) {
        seam_mat4 matrix = identity;
        matrix.m[5] = scales[i];
        seam_mat4 inverse = identity;
        assert_false(seam_mat4_invert(&matrix, &inverse));
        assert_memory_equal(&inverse, &identity, sizeof inverse);
    }
}

static void the_zero_rotation_is_no_rotation(void **state)
{
    const seam_quat zero = {0};
    const seam_quat quarter = seam_quat_from_axis(seam_vec3_make(0, 9, 0), SEAM_PI / 2);
    const seam_vec3 x = {1, 0, 0};
    assert_vec3_near(seam_quat_rotate(zero, x), 1, 0, 0, 0);
    assert_vec3_near(seam_quat_rotate(seam_quat_multiply(zero, quarter), x), 0, 0, -1, 1e-6);
    assert_vec3_near(seam_quat_rotate(seam_quat_blend(zero, quarter, 0), x), 1, 0, 0, 1e-6);
    assert_near(seam_quat_normalize(zero).w, 1, 0);
    assert_near(seam_quat_normalize((seam_quat){NAN, 0, 0, 1}).w, 1, 0);
}

static void blending_goes_the_short_way(void **state)
{
    const seam_vec3 up = {0, 1, 0};
    const seam_quat halfway =
        seam_quat_blend(seam_quat_from_axis(up, 3), seam_quat_from_axis(up, -3), 0.5F);
    assert_vec3_near(seam_quat_rotate(halfway, seam_vec3_make(1, 0, 0)), -1, 0, 0, 1e-6);
}

static void normalising_survives_extreme_lengths(void **state)
{
    const seam_vec3 fallback = {7, 8, 9};
    assert_vec3_near(seam_vec3_normalize((seam_vec3){3e30F, 0, 4e30F}, fallback), 0.6F, 0, 0.8F,
                     1e-6);
    assert_vec3_near(seam_vec3_normalize((seam_vec3){0, -1e-44F, 0}, fallback), 0, -1, 0, 0);
    assert_vec3_near(seam_vec3_normalize((seam_vec3){0}, fallback), 7, 8, 9, 0);
    assert_vec3_near(seam_vec3_normalize((seam_vec3){NAN, 1, 1}, fallback), 7, 8, 9, 0);
}

static void a_view_looks_down_negative_z(void **state)
{
    const seam_vec3 eye = {1, 2, 3};
    const seam_vec3 up = {0, 1, 0};
    const seam_mat4 east = seam_mat4_look(eye, seam_vec3_make(5, 0, 0), up);
    assert_vec3_near(project(&east, seam_vec3_make(4, 4, 4)), 1, 2, -3, 1e-6);

    const seam_mat4 down = seam_mat4_look(eye, seam_vec3_make(0, -1, 0), up);
    assert_vec3_near(project(&down, seam_vec3_make(1, 0, 3)), 0, 0, -2, 1e-6);
    assert_near(seam_vec3_length(project(&down, seam_vec3_make(4, 2, 7))), 5, 1e-6);
}

static void projections_send_their_corners_to_those_of_the_cube(void **state)
{
    const seam_mat4 perspective = seam_mat4_perspective(SEAM_PI / 2, 2, 1, 10);
    assert_vec3_near(project(&perspective, seam_vec3_make(-2, -1, -1)), -1, -1, -1, 1e-6);
    assert_vec3_near(project(&perspective, seam_vec3_make(20, 10, -10)), 1, 1, 1, 1e-6);
    const seam_mat4 orthographic = seam_mat4_orthographic(4, 3, -2, 6);
    assert_vec3_near(project(&orthographic, seam_vec3_make(-4, -3, 2)), -1, -1, -1, 1e-6);
    assert_vec3_near(project(&orthographic, seam_vec3_make(4, 3, -6)), 1, 1, 1, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(euler_angles_roll_then_pitch_then_yaw),
        cmocka_unit_test(angles_read_back_as_the_same_rotation),
        cmocka_unit_test(a_pose_scales_then_rotates_then_moves),
        cmocka_unit_test(combining_poses_multiplies_their_matrices),
        cmocka_unit_test(a_flat_parent_leaves_a_finite_local_pose),
        cmocka_unit_test(a_long_chain_of_relative_poses_stays_where_it_is_put),
        cmocka_unit_test(an_inverse_undoes_its_matrix),
        cmocka_unit_test(a_matrix_with_no_inverse_leaves_the_output_alone),
        cmocka_unit_test(the_zero_rotation_is_no_rotation),
        cmocka_unit_test(blending_goes_the_short_way),
        cmocka_unit_test(normalising_survives_extreme_lengths),
        cmocka_unit_test(a_view_looks_down_negative_z),
        cmocka_unit_test(projections_send_their_corners_to_those_of_the_cube),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
