// What this adapter does beyond the contract.
#include "support/support.h"

#include <seam/adapters/bullet.h>

#include <math.h>

#define AT(x, y, z) ((seam_vec3){x, y, z})
#define UNIT AT(1, 1, 1)

static seam_physics *physics;

static int set_up(void **state)
{
    physics = seam_physics_create(&(seam_physics_desc){seam_bullet_adapter()}, NULL);
    return !seam_physics_set_gravity(physics, AT(0, -30, 0));
}

static int tear_down(void **state)
{
    seam_physics_destroy(physics);
    return 0;
}

static seam_body_desc box(seam_vec3 position, seam_vec3 size, seam_motion motion)
{
    seam_body_desc desc = seam_body_defaults();
    desc.collider = (seam_collider){SEAM_COLLIDER_BOX, size, size.x / 2, size.y};
    desc.state.position = position;
    desc.motion = motion;
    return desc;
}

static seam_body add(seam_body_desc desc)
{
    const seam_body body = seam_body_create(physics, &desc);
    assert_true(body.id != 0);
    return body;
}

static seam_body_state state_of(seam_body body)
{
    seam_body_state state;
    assert_true(seam_body_get_state(physics, body, &state));
    return state;
}

/// Returns how many contacts began.
static uint32_t run(uint32_t steps)
{
    uint32_t began = 0;
    for (uint32_t step = 0; step < steps; step++) {
        assert_true(seam_physics_step(physics, 1.0F / 60));
        uint32_t count = 0;
        const seam_contact *contacts = seam_physics_contacts(physics, &count);
        for (uint32_t i = 0; i < count; i++) {
            began += contacts[i].began;
        }
    }
    return began;
}

/// Rolling hills about the origin, 20 across, and at most twice `height` high.
static void add_hills(float height)
{
    enum {
        SIDE = 41
    };
    static seam_vec3 positions[SIDE * SIDE];
    static uint32_t indices[6 * (SIDE - 1) * (SIDE - 1)];
    const uint32_t corners[] = {0, SIDE, 1, 1, SIDE, SIDE + 1};
    for (uint32_t i = 0; i < SEAM_COUNT(positions); i++) {
        const uint32_t row = i / SIDE;
        const float x = 0.5F * (i % SIDE) - 10;
        const float z = 0.5F * row - 10;
        const float rim = fmaxf(fabsf(x), fabsf(z)) > 9.9F ? 30 : 0;
        positions[i] = AT(x, rim + height * (1 + seam_sin(x) * seam_cos(z)), z);
    }
    for (uint32_t i = 0; i < SEAM_COUNT(indices); i++) {
        indices[i] = i / 6 / (SIDE - 1) * SIDE + i / 6 % (SIDE - 1) + corners[i % 6];
    }
    seam_body_desc desc = box(AT(0, 0, 0), UNIT, SEAM_MOTION_STATIC);
    desc.collider = (seam_collider){SEAM_COLLIDER_MESH, .positions = positions,
                                    .vertex_count = SEAM_COUNT(positions), .indices = indices,
                                    .index_count = SEAM_COUNT(indices)};
    add(desc);
}

/// One of each solid in turn, at this scale.
static seam_body_desc solid(uint32_t index, seam_vec3 position, float scale)
{
    static const seam_collider_kind kinds[] = {SEAM_COLLIDER_SPHERE,  SEAM_COLLIDER_BOX,
                                               SEAM_COLLIDER_CAPSULE, SEAM_COLLIDER_CYLINDER,
                                               SEAM_COLLIDER_HULL,    SEAM_COLLIDER_COMPOUND};
    static seam_vec3 points[6];
    static seam_collider_part parts[2];
    seam_body_desc desc = box(position, AT(scale, 1.5F * scale, scale), SEAM_MOTION_DYNAMIC);
    for (uint32_t i = 0; i < SEAM_COUNT(points); i++) {
        const float reach = (i % 2 ? 0.7F : -0.7F) * scale;
        points[i] = AT(i / 2 == 0 ? reach : 0, i / 2 == 1 ? reach : 0, i / 2 == 2 ? reach : 0);
    }
    for (uint32_t i = 0; i < SEAM_COUNT(parts); i++) {
        parts[i] = (seam_collider_part){desc.collider, AT((i - 0.5F) * scale, 0, 0),
                                        seam_quat_from_axis(AT(1, 0, 0), i)};
    }
    desc.collider.kind = kinds[index % SEAM_COUNT(kinds)];
    desc.collider.positions = points;
    desc.collider.vertex_count = SEAM_COUNT(points);
    desc.collider.parts = parts;
    desc.collider.part_count = SEAM_COUNT(parts);
    return desc;
}

static void bodies_slide_over_the_seams_between_tiles(void **state)
{
    const float speeds[] = {0.5F, 3, 8, 20};
    for (uint32_t i = 0; i < 45; i++) {
        seam_body_desc tile = box(AT(i, -0.5F, 0), AT(1, 1, 60), SEAM_MOTION_STATIC);
        tile.friction = 0;
        add(tile);
    }
    seam_body bodies[16];
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        seam_body_desc desc = solid(i % 4, AT(1, i % 4 == 0 ? 0.5F : 0.75F, 2.0F * i - 16), 1);
        desc.friction = 0;
        desc.locks_rotation = desc.collider.kind == SEAM_COLLIDER_CAPSULE;
        bodies[i] = add(desc);
    }
    run(10);
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        seam_body_apply_impulse(physics, bodies[i], AT(speeds[i / 4], 0, 0), NULL);
    }
    run(120);
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        assert_float_equal(state_of(bodies[i]).position.x, 1 + 2 * speeds[i / 4], 0.05F);
        assert_float_equal(state_of(bodies[i]).position.z, 2.0F * i - 16, 0.05F);
    }
}

static void a_ball_bounces_straight_up_beside_an_edge_of_a_mesh(void **state)
{
    seam_body balls[8];
    add_hills(0);
    for (uint32_t i = 0; i < SEAM_COUNT(balls); i++) {
        balls[i] = add(solid(0, AT(2.01F * i - 8, 2, 0.021F), 1));
    }
    run(120);
    for (uint32_t i = 0; i < SEAM_COUNT(balls); i++) {
        assert_float_equal(state_of(balls[i]).position.x, 2.01F * i - 8, 0.002F);
        assert_float_equal(state_of(balls[i]).position.z, 0.021F, 0.002F);
        assert_true(state_of(balls[i]).is_asleep);
    }
}

static void a_ball_and_a_box_keep_their_speed_through_a_half_pipe(void **state)
{
    seam_vec3 positions[130];
    uint32_t indices[6 * 64];
    const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    for (uint32_t i = 0; i < SEAM_COUNT(positions); i++) {
        const float angle = (i - i % 2) * SEAM_PI / 128;
        positions[i] = AT(-10 * seam_cos(angle), 10 - 10 * seam_sin(angle), i % 2 ? 4 : -4);
    }
    for (uint32_t i = 0; i < SEAM_COUNT(indices); i++) {
        indices[i] = i / 6 * 2 + corners[i % 6];
    }
    seam_body_desc desc = box(AT(0, 0, 0), UNIT, SEAM_MOTION_STATIC);
    desc.collider = (seam_collider){SEAM_COLLIDER_MESH, .positions = positions,
                                    .vertex_count = SEAM_COUNT(positions), .indices = indices,
                                    .index_count = SEAM_COUNT(indices)};
    desc.friction = desc.restitution = 0;
    add(desc);
    for (seam_collider_kind kind = 0; kind <= SEAM_COLLIDER_BOX; kind++) {
        desc = box(AT(-9.45F, 9.5F, 4.0F * kind - 2), UNIT, SEAM_MOTION_DYNAMIC);
        desc.collider.kind = kind;
        desc.friction = desc.restitution = 0;
        const seam_body rider = add(desc);
        run(120);
        assert_true(state_of(rider).position.x > 9 && state_of(rider).position.y > 8);
    }
}

static void nothing_that_is_hurled_gets_through_a_mesh(void **state)
{
    seam_body bodies[36];
    add_hills(0.5F);
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        const uint32_t row = i / 6;
        seam_body_desc desc =
            solid(i, AT(2.5F * (i % 6) - 6, 4, 2.5F * row - 6), 0.1F + 0.2F * row);
        desc.state.rotation = seam_quat_from_axis(AT(0.6F, 0, 0.8F), i);
        desc.state.velocity = AT(20 * seam_sin(i), -40, 20 * seam_cos(i));
        desc.restitution = 0;
        desc.angular_damping = 5;
        bodies[i] = add(desc);
    }
    run(900);
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        assert_true(state_of(bodies[i]).position.y > 0 && state_of(bodies[i]).position.y < 3);
        assert_true(state_of(bodies[i]).is_asleep);
    }
}

static void a_fast_body_is_seen_by_a_thin_trigger(void **state)
{
    seam_body_desc desc = box(AT(0, -5.3F, 0), AT(4, 0.01F, 4), SEAM_MOTION_STATIC);
    desc.is_trigger = true;
    add(desc);
    desc = solid(0, AT(0, 0, 0), 0.1F);
    desc.state.velocity.y = -200;
    const seam_body ball = add(desc);
    assert_int_equal(run(6), 1);
    assert_true(state_of(ball).position.y < -20);
}

static void a_fast_bat_hits_a_sleeping_ball(void **state)
{
    seam_physics_set_gravity(physics, AT(0, 0, 0));
    seam_body_desc desc = solid(0, AT(3.5F, 0, 0), 0.2F);
    desc.state.is_asleep = true;
    const seam_body ball = add(desc);
    desc = box(AT(0, 0, 0), AT(0.1F, 2, 2), SEAM_MOTION_KINEMATIC);
    desc.state.velocity.x = 60;
    add(desc);
    assert_int_equal(run(10), 1);
    assert_float_equal(state_of(ball).velocity.x, 90, 0.1F);
}

static void a_stack_stands_at_any_mass(void **state)
{
    const float masses[] = {1e-3F, 1, 1e6F};
    seam_body tops[SEAM_COUNT(masses)];
    add(box(AT(0, -0.5F, 0), AT(50, 1, 50), SEAM_MOTION_STATIC));
    for (uint32_t i = 0; i < 10 * SEAM_COUNT(masses); i++) {
        const uint32_t stack = i / 10;
        seam_body_desc desc = box(AT(3.0F * stack, 0.5F + i % 10, 0), UNIT, SEAM_MOTION_DYNAMIC);
        desc.mass = masses[stack];
        tops[stack] = add(desc);
    }
    run(600);
    for (uint32_t i = 0; i < SEAM_COUNT(tops); i++) {
        assert_float_equal(state_of(tops[i]).position.y, 9.5F, 0.02F);
        assert_true(state_of(tops[i]).is_asleep);
    }
}

static void extreme_numbers_leave_every_state_finite(void **state)
{
    const float amounts[] = {0, 1e-3F, 1, 1e3F, 1e30F};
    seam_body bodies[30];
    add_hills(0);
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        seam_body_desc desc = solid(i, AT(0, 0, amounts[i % 7 % 5]), amounts[i % 5]);
        desc.mass = amounts[i / 2 % 5];
        desc.friction = amounts[i / 3 % 5];
        desc.state.velocity.y = -amounts[i / 4 % 5];
        desc.state.angular_velocity.x = amounts[i / 6];
        bodies[i] = add(desc);
    }
    seam_physics_set_gravity(physics, AT(1e30F, 0, 0));
    assert_true(seam_physics_step(physics, 1e-6F));
    run(5);
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        const seam_body_state end = state_of(bodies[i]);
        assert_true(seam_vec3_length(end.position) < 2e6F && seam_vec3_length(end.velocity) < 2e6F);
        assert_true(seam_vec3_length(end.angular_velocity) < 2e6F && fabsf(end.rotation.w) <= 1);
    }
}

static void hulls_of_any_proportion_can_be_hit(void **state)
{
    const float amounts[] = {0, 1e-3F, 1, 1e6F};
    for (uint32_t i = 0; i < 64; i++) {
        seam_vec3 points[8];
        const seam_quat turn = seam_quat_from_axis(AT(0.6F, 0, 0.8F), i % 3);
        for (uint32_t j = 0; j < SEAM_COUNT(points); j++) {
            points[j] = seam_quat_rotate(turn, AT((j & 1 ? 1 : -1) * amounts[i % 4],
                                                  (j & 2 ? 1 : -1) * amounts[i / 4 % 4],
                                                  (j & 4 ? 1 : -1) * amounts[i / 16]));
        }
        seam_body_desc desc = box(AT(0, 0, 0), UNIT, SEAM_MOTION_STATIC);
        desc.collider = (seam_collider){SEAM_COLLIDER_HULL, .positions = points, .vertex_count = 8};
        const seam_body bodies[] = {add(desc), add(solid(1, AT(0, 0, 0), 1))};
        assert_int_equal(run(1), 1);
        seam_body_destroy(physics, bodies[0]);
        seam_body_destroy(physics, bodies[1]);
    }
}

// The sanitizers call these for each block of the C library's.
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *, size_t),
                                              void (*on_free)(const volatile void *))
    __attribute__((weak));

static uint32_t allocations;

static void count_allocation(const volatile void *memory, size_t size)
{
    allocations++;
}

static void ignore_free(const volatile void *memory)
{
}

/// Each falls, bounces, sleeps and is asked about.
static void drop_again(const seam_body *bodies, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const seam_shape_query query = {{SEAM_COLLIDER_CAPSULE, .radius = 0.3F, .height = 1},
                                        AT(2.5F * i - 6, 9, 0),
                                        {0, 0, 0, 1},
                                        AT(0, -1, 0),
                                        10};
        seam_body_hit hit;
        assert_true(seam_physics_cast_shape(physics, &query, (seam_body){0}, &hit));
        seam_body_set_state(physics, bodies[i],
                            &(seam_body_state){AT(2.5F * i - 6, 6, 0), {0, 0, 0, 1}});
    }
    run(300);
    assert_true(state_of(bodies[1]).is_asleep);
}

static void a_scene_that_has_run_once_allocates_nothing(void **state)
{
    if (__sanitizer_install_malloc_and_free_hooks == NULL) {
        skip();
        return;
    }
    __sanitizer_install_malloc_and_free_hooks(count_allocation, ignore_free);
    seam_body bodies[6];
    add_hills(0);
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        bodies[i] = add(solid(i, AT(2.5F * i - 6, 6, 0), 1));
    }
    drop_again(bodies, SEAM_COUNT(bodies));
    assert_true(allocations > 0);
    allocations = 0;
    drop_again(bodies, SEAM_COUNT(bodies));
    assert_int_equal(allocations, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(bodies_slide_over_the_seams_between_tiles, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_ball_bounces_straight_up_beside_an_edge_of_a_mesh, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_ball_and_a_box_keep_their_speed_through_a_half_pipe,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(nothing_that_is_hurled_gets_through_a_mesh, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_fast_body_is_seen_by_a_thin_trigger, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_fast_bat_hits_a_sleeping_ball, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_stack_stands_at_any_mass, set_up, tear_down),
        cmocka_unit_test_setup_teardown(extreme_numbers_leave_every_state_finite, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(hulls_of_any_proportion_can_be_hit, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_scene_that_has_run_once_allocates_nothing, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
