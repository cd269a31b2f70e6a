// Characters. The port moves them, so these cases try an engine's casts as a walker needs them.
#include "yard.h"

static const float STEP = 1.0F / 60;
static const float DEGREE = SEAM_PI / 180;

/// A capsule 2 high and 1 wide, under a game's gravity.
static seam_body add_walker_of(const yard *test, float mass, seam_vec3 feet)
{
    seam_body_desc desc = seam_body_defaults();
    desc.mass = mass;
    desc.collider.kind = SEAM_COLLIDER_CAPSULE;
    desc.motion = SEAM_MOTION_CHARACTER;
    desc.state.position = seam_vec3_add(feet, AT(0, 1, 0));
    seam_physics_set_gravity(test->physics, AT(0, -30, 0));
    return seam_yard_add(test, desc);
}

static seam_body add_walker(const yard *test, seam_vec3 feet)
{
    return add_walker_of(test, 1, feet);
}

static seam_body_desc block(seam_motion motion, seam_vec3 centre, seam_vec3 size)
{
    seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_BOX, centre);
    desc.motion = motion;
    desc.collider.size = size;
    return desc;
}

static seam_body add_block(const yard *test, seam_vec3 centre, seam_vec3 size)
{
    return seam_yard_add(test, block(SEAM_MOTION_STATIC, centre, size));
}

/// Its surface goes through `middle`, and rises towards +X.
static void add_ramp(const yard *test, seam_vec3 middle, float angle)
{
    const seam_vec3 below = {seam_sin(angle) / 2, -seam_cos(angle) / 2, 0};
    seam_body_desc desc = block(SEAM_MOTION_STATIC, seam_vec3_add(middle, below), AT(80, 1, 6));
    desc.state.rotation = seam_quat_from_axis(AT(0, 0, 1), angle);
    seam_yard_add(test, desc);
}

static seam_character character_of(const yard *test, seam_body body)
{
    seam_character character = {0};
    seam_body_get_character(test->physics, body, &character);
    return character;
}

static seam_vec3 feet_of(const yard *test, seam_body body)
{
    return seam_vec3_subtract(seam_yard_state(test, body).position, AT(0, 1, 0));
}

/// Returns in how many steps it was in the air.
static uint32_t walk(yard *test, seam_body body, float x, float z, float seconds)
{
    seam_character character = character_of(test, body);
    character.walk = (seam_vec2){x, z};
    seam_body_set_character(test->physics, body, &character);
    uint32_t airborne = 0;
    for (uint32_t i = 0; i < (uint32_t)(seconds / STEP + 0.5F); i++) {
        seam_yard_run(test, STEP);
        airborne += !character_of(test, body).is_grounded;
    }
    return airborne;
}

static void jump(const yard *test, seam_body body, float speed)
{
    seam_character character = character_of(test, body);
    seam_character_jump(&character, speed);
    seam_body_set_character(test->physics, body, &character);
}

static float highest_in(yard *test, seam_body body, float seconds)
{
    float highest = -INFINITY;
    for (uint32_t i = 0; i < (uint32_t)(seconds / STEP + 0.5F); i++) {
        seam_yard_run(test, STEP);
        highest = fmaxf(highest, feet_of(test, body).y);
    }
    return highest;
}

static void landing_and_jumping(yard *test)
{
    const seam_body hero = add_walker(test, AT(0, 300, 0));
    seam_yard_run(test, 4.5F);
    EXPECT_NEAR(test, highest_in(test, hero, 1), 0, 0.002F);
    EXPECT(test, character_of(test, hero).is_grounded && test->began == 1 && test->ended == 0);
    jump(test, hero, 12);
    EXPECT_NEAR(test, highest_in(test, hero, 1), 2.4F, 0.01F);
    EXPECT(test, test->began == 2 && test->ended == 1);

    jump(test, hero, 12);
    seam_yard_run(test, 0.1F);
    seam_character character = character_of(test, hero);
    seam_character_end_jump(&character);
    seam_body_set_character(test->physics, hero, &character);
    // It has risen 1.05, and goes on at half of 9.
    EXPECT_NEAR(test, highest_in(test, hero, 1), 1.05F + 4.5F * 4.5F / 60, 0.01F);
}

static void late_and_early_jumps(yard *test)
{
    add_block(test, AT(-5, 5, 0), AT(10, 10, 20));
    for (uint32_t is_too_late = 0; is_too_late < 2; is_too_late++) {
        const seam_body hero = add_walker(test, AT(-1, 10, 3.0F * is_too_late));
        for (uint32_t i = 0; i < 60 && walk(test, hero, 5, 0, STEP) == 0; i++) {
        }
        EXPECT(test, feet_of(test, hero).x > 0.2F && feet_of(test, hero).x < 0.6F);
        seam_yard_run(test, is_too_late ? 0.15F : 0.05F);
        jump(test, hero, 10);
        EXPECT(test, (highest_in(test, hero, 0.4F) > 11) == !is_too_late);
        jump(test, hero, 10);
        seam_yard_run(test, STEP);
        EXPECT(test, !character_of(test, hero).has_jumped);
    }
    for (uint32_t is_too_early = 0; is_too_early < 2; is_too_early++) {
        // It lands after half a second.
        const seam_body hero = add_walker(test, AT(20, 3.75F, 3.0F * is_too_early));
        seam_yard_run(test, is_too_early ? 0.3F : 0.45F);
        jump(test, hero, 10);
        seam_yard_run(test, 0.4F);
        EXPECT(test, (feet_of(test, hero).y > 1) == !is_too_early);
    }
}

static void walls_and_ceilings(yard *test)
{
    add_block(test, AT(2, 10, 0), AT(1, 20, 40));
    add_block(test, AT(0, 10, 10.5F), AT(10, 20, 1));
    const seam_body hero = add_walker(test, AT(0.9F, 7.5F, 0));
    walk(test, hero, 5, 3, 0.5F);
    EXPECT_NEAR(test, feet_of(test, hero).y, 3.75F, 0.01F);
    walk(test, hero, 5, 3, 1.5F);
    EXPECT_NEAR(test, feet_of(test, hero).x, 1, 0.015F);
    EXPECT_NEAR(test, feet_of(test, hero).z, 6, 0.01F);
    EXPECT(test, walk(test, hero, 5, 3, 2) == 0);
    EXPECT_NEAR(test, feet_of(test, hero).z, 9.5F, 0.015F);
    EXPECT_NEAR(test, seam_vec3_length(seam_yard_state(test, hero).velocity), 0, 0.01F);

    add_block(test, AT(0, 3, 9), AT(4, 1, 4));
    jump(test, hero, 12);
    EXPECT_NEAR(test, highest_in(test, hero, 0.3F), 0.5F, 0.015F);
    EXPECT(test, character_of(test, hero).is_grounded);
}

static void slopes(yard *test)
{
    add_ramp(test, AT(0, 0, 0), 30 * DEGREE);
    add_ramp(test, AT(0, 0, 10), 60 * DEGREE);
    const seam_body hero = add_walker(test, AT(-2, 0, 0));
    EXPECT(test, walk(test, hero, 5, 0, 3) == 0);
    EXPECT_NEAR(test, feet_of(test, hero).x, 13, 0.02F);
    walk(test, hero, 0, 0, STEP);
    const seam_vec3 rest = feet_of(test, hero);
    walk(test, hero, 0, 0, 5);
    EXPECT_NEAR(test, seam_vec3_length(seam_vec3_subtract(feet_of(test, hero), rest)), 0, 0.002F);
    EXPECT(test, walk(test, hero, -15, 0, 1) == 0);
    EXPECT_NEAR(test, feet_of(test, hero).y, 0, 0.002F);

    const seam_body climber = add_walker(test, AT(-2, 0, 10));
    EXPECT(test, walk(test, climber, 5, 0, 2) == 0);
    EXPECT_NEAR(test, feet_of(test, climber).y, 0, 0.002F);
    const seam_body slider = add_walker(test, AT(5, 9.5F, 12));
    walk(test, slider, 5, 0, 3);
    EXPECT_NEAR(test, feet_of(test, slider).y, 0, 0.002F);

    seam_character character = character_of(test, climber);
    character.max_slope = 60 * DEGREE;
    seam_body_set_character(test->physics, climber, &character);
    walk(test, climber, 2, 0, 1);
    EXPECT(test, feet_of(test, climber).y > 3);
}

static void steps(yard *test)
{
    const float heights[] = {0.02F, 0.2F, 0.48F, 0.55F, 1};
    const float speeds[] = {0.3F, 5, 20};
    for (uint32_t i = 0; i < SEAM_COUNT(heights); i++) {
        add_block(test, AT(11, heights[i] / 2, 8.0F * i), AT(20, heights[i], 7));
        for (uint32_t j = 0; j < SEAM_COUNT(speeds); j++) {
            const seam_body hero = add_walker(test, AT(0, 0, 8.0F * i + 2.0F * j - 2));
            const bool climbs = heights[i] < 0.5F;
            EXPECT(test, walk(test, hero, speeds[j], 0, 2 / speeds[j]) == 0);
            EXPECT_NEAR(test, feet_of(test, hero).y, climbs ? heights[i] : 0, 0.003F);
            EXPECT(test, climbs ? feet_of(test, hero).x > 1.98F : feet_of(test, hero).x < 0.52F);
            seam_body_destroy(test->physics, hero);
        }
    }
}

enum {
    STAIR_COUNT = 12
};

/// Only treads and risers, as a modeller would leave them, with a long landing at the top.
static void add_stair_mesh(const yard *test, float z, float rise, float run)
{
    seam_vec3 positions[4 * STAIR_COUNT + 2];
    uint32_t indices[12 * STAIR_COUNT];
    for (uint32_t i = 0; i < SEAM_COUNT(positions); i++) {
        const uint32_t stair = i / 4;
        const uint32_t level = (i + 2) / 4;
        positions[i] = AT(stair == STAIR_COUNT ? 20 : run * stair, rise * level, i % 2 ? 2 : -2);
    }
    for (uint32_t i = 0; i < SEAM_COUNT(indices); i++) {
        const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
        indices[i] = i / 6 * 2 + corners[i % 6];
    }
    seam_body_desc desc = block(SEAM_MOTION_STATIC, AT(0, 0, z), AT(1, 1, 1));
    desc.collider = (seam_collider){SEAM_COLLIDER_MESH, .positions = positions,
                                    .vertex_count = SEAM_COUNT(positions), .indices = indices,
                                    .index_count = SEAM_COUNT(indices)};
    seam_yard_add(test, desc);
}

static void stairs(yard *test)
{
    for (uint32_t i = 0; i < STAIR_COUNT; i++) {
        add_block(test, AT(10 + 0.3F * i, 0.1F + 0.2F * i, 0), AT(20, 0.2F, 4));
    }
    add_stair_mesh(test, 5, 0.2F, 0.3F);
    add_stair_mesh(test, 10, 0.4F, 0.4F);
    for (uint32_t i = 0; i < 3; i++) {
        const seam_body hero = add_walker(test, AT(-2, 0, 5.0F * i - 0.5F));
        EXPECT(test, walk(test, hero, 5, 0.5F, 0.8F) == 0);
        const float halfway = feet_of(test, hero).y;
        EXPECT(test, walk(test, hero, 0, 0, 1) == 0);
        EXPECT_NEAR(test, feet_of(test, hero).y, halfway, 0.003F);
        EXPECT(test, walk(test, hero, 5, 0.5F, 1.2F) == 0);
        EXPECT_NEAR(test, feet_of(test, hero).x, 8, 0.02F);
        EXPECT_NEAR(test, feet_of(test, hero).y, i < 2 ? 2.4F : 4.8F, 0.003F);
        EXPECT(test, walk(test, hero, -5, 0, 2) == 0);
        EXPECT_NEAR(test, feet_of(test, hero).y, 0, 0.003F);
    }
}

static void ledges(yard *test)
{
    add_block(test, AT(-5, 1, 0), AT(10, 2, 20));
    const seam_body hero = add_walker(test, AT(0.2F, 2, 0));
    walk(test, hero, 0, 0, 0.5F);
    EXPECT(test, walk(test, hero, 0, 0, 2) == 0);
    EXPECT_NEAR(test, feet_of(test, hero).x, 0.2F, 0.002F);
    jump(test, hero, 10);
    EXPECT(test, highest_in(test, hero, 0.5F) > 3.5F);

    // A jump that reaches 1.67 does not get it up 2, though a step would.
    const seam_body jumper = add_walker(test, AT(0.6F, 0, 5));
    walk(test, jumper, -5, 0, 0.1F);
    jump(test, jumper, 10);
    seam_yard_run(test, 1);
    EXPECT_NEAR(test, feet_of(test, jumper).y, 0, 0.002F);
}

static void wedged(yard *test)
{
    add_ramp(test, AT(0, 5, 0), 70 * DEGREE);
    add_ramp(test, AT(0, 5, 0), -70 * DEGREE);
    const seam_body hero = add_walker(test, AT(0.3F, 9, 0));
    seam_yard_run(test, 2);
    const float rest = feet_of(test, hero).y;
    EXPECT_NEAR(test, rest, 4.5F + 0.5F / seam_cos(70 * DEGREE), 0.04F);
    jump(test, hero, 10);
    EXPECT(test, highest_in(test, hero, 0.5F) > rest + 1.5F);
}

static void platforms(yard *test)
{
    const seam_vec3 velocities[] = {{2, 0, 0}, {0, 4, 0}, {0, -6, 0}};
    for (uint32_t i = 0; i < SEAM_COUNT(velocities); i++) {
        seam_body_desc desc = block(SEAM_MOTION_KINEMATIC, AT(0, 49.75F, 9.0F * i), AT(4, 0.5F, 4));
        desc.state.velocity = velocities[i];
        const seam_body lift = seam_yard_add(test, desc);
        const seam_body hero = add_walker(test, AT(0, 50, 9.0F * i));
        EXPECT(test, walk(test, hero, 0, 0, 1) == 0);
        jump(test, hero, 8);
        seam_yard_run(test, 0.25F);
        EXPECT(test, feet_of(test, hero).y > seam_yard_state(test, lift).position.y + 1.25F);
        seam_yard_run(test, 1.5F);
        const seam_vec3 place =
            seam_vec3_subtract(feet_of(test, hero), seam_yard_state(test, lift).position);
        EXPECT_NEAR(test, place.x, 0, 0.04F);
        EXPECT_NEAR(test, place.y, 0.25F, 0.012F);
        EXPECT(test, character_of(test, hero).is_grounded);
    }
}

static void turntable(yard *test)
{
    seam_body_desc desc = block(SEAM_MOTION_KINEMATIC, AT(0, 0.75F, 0), AT(10, 0.5F, 10));
    desc.state.angular_velocity.y = 0.5F;
    seam_yard_add(test, desc);
    const seam_body hero = add_walker(test, AT(3, 1, 0));
    EXPECT(test, walk(test, hero, 0, 0, 3) == 0);
    const seam_body_state state = seam_yard_state(test, hero);
    EXPECT_NEAR(test, state.position.x, 3 * seam_cos(1.5F), 0.01F);
    EXPECT_NEAR(test, state.position.z, -3 * seam_sin(1.5F), 0.01F);
    EXPECT_NEAR(test, state.rotation.y, seam_sin(0.75F), 0.005F);
}

static void pushing(yard *test)
{
    const float masses[] = {1, 200};
    for (uint32_t i = 0; i < 2; i++) {
        seam_body_desc desc = block(SEAM_MOTION_DYNAMIC, AT(2, 0.5F, 5.0F * i), AT(1, 1, 1));
        desc.mass = masses[i];
        const seam_body crate = seam_yard_add(test, desc);
        const seam_body hero = add_walker(test, AT(0, 0, 5.0F * i));
        EXPECT(test, walk(test, hero, 3, 0, 1) == 0);
        const seam_vec3 place = seam_yard_state(test, crate).position;
        EXPECT(test, i == 0 ? place.x > 3.5F : place.x < 2.02F);
        EXPECT_NEAR(test, place.y, 0.5F, 0.02F);
        EXPECT_NEAR(test, place.x - feet_of(test, hero).x, 1, 0.1F);
    }
    // A wall that moves pushes it aside.
    seam_body_desc ram = block(SEAM_MOTION_KINEMATIC, AT(-2, 2, -9), AT(1, 4, 4));
    ram.state.velocity.x = 4;
    seam_yard_add(test, ram);
    const seam_body bystander = add_walker(test, AT(0, 0, -9));
    seam_yard_run(test, 1);
    EXPECT_NEAR(test, feet_of(test, bystander).x, 3, 0.015F);
}

static void seesaw(yard *test)
{
    seam_body_desc desc = block(SEAM_MOTION_DYNAMIC, AT(0, 0.6F, 0), AT(6, 0.2F, 2));
    desc.mass = 5;
    seam_joint_desc hinge = {SEAM_JOINT_HINGE, seam_yard_add(test, desc)};
    seam_joint_place(test->physics, &hinge, AT(0, 0.6F, 0), AT(0, 0, 1));
    const seam_joint joint = seam_joint_create(test->physics, &hinge);
    const seam_body hero = add_walker(test, AT(-2, 0.7F, 0));
    float angle = 0;
    EXPECT(test, walk(test, hero, 0, 0, 2) < 3);
    EXPECT(test, seam_joint_get_position(test->physics, joint, &angle) && angle > 0.15F);
    walk(test, hero, 4, 0, 1);
    walk(test, hero, 0, 0, 2);
    EXPECT(test, seam_joint_get_position(test->physics, joint, &angle) && angle < -0.15F);
    EXPECT_NEAR(test, feet_of(test, hero).x, 2, 0.15F);
    EXPECT_NEAR(test, feet_of(test, hero).y, 0.37F, 0.05F);
}

/// Seventy times as heavy as a crate that it lands on, and as each plank of a bridge.
static void heavy(yard *test)
{
    const seam_body crate = seam_yard_add(test, seam_yard_box(AT(0, 0.5F, 9), AT(1, 1, 1)));
    const seam_body rider = add_walker_of(test, 70, AT(0.2F, 3, 9));
    add_block(test, AT(-2.05F, 2.5F, 0), AT(4, 5, 2));
    add_block(test, AT(10.05F, 2.5F, 0), AT(4, 5, 2));
    seam_body last = {0};
    for (uint32_t i = 0; i <= 8; i++) {
        const seam_body plank =
            i < 8 ? seam_yard_add(test, seam_yard_box(AT(i + 0.5F, 4.9F, 0), AT(0.9F, 0.2F, 2)))
                  : last;
        seam_joint_desc hinge = {SEAM_JOINT_HINGE, plank, i < 8 ? last : (seam_body){0}};
        seam_joint_place(test->physics, &hinge, AT(i, 4.9F, 0), AT(0, 0, 1));
        seam_joint_create(test->physics, &hinge);
        last = plank;
    }
    const seam_body hero = add_walker_of(test, 70, AT(-1, 5, 0));
    walk(test, hero, 4, 0, 1.25F);
    walk(test, hero, 0, 0, 2);
    EXPECT_NEAR(test, feet_of(test, hero).x, 4, 0.3F);
    EXPECT_NEAR(test, feet_of(test, hero).y, 4.7F, 0.31F);
    walk(test, hero, 4, 0, 1.5F);
    EXPECT_NEAR(test, feet_of(test, hero).x, 10, 0.4F);
    EXPECT_NEAR(test, feet_of(test, hero).y, 5, 0.003F);
    EXPECT_NEAR(test, feet_of(test, rider).x, 0.2F, 0.03F);
    EXPECT_NEAR(test, feet_of(test, rider).y, 1, 0.02F);
    EXPECT(test, seam_yard_state(test, crate).is_asleep);
}

static void triggers_and_masks(yard *test)
{
    seam_body_desc gate = block(SEAM_MOTION_STATIC, AT(3, 0.05F, 0), AT(1, 0.1F, 4));
    gate.is_trigger = true;
    seam_yard_add(test, gate);
    seam_body_desc ghost = block(SEAM_MOTION_STATIC, AT(6, 2, 0), AT(1, 4, 4));
    ghost.mask = 2;
    seam_yard_add(test, ghost);
    const seam_body hero = add_walker(test, AT(0, 0, 0));
    walk(test, hero, 3, 0, 1);
    EXPECT(test, test->began == 2 && test->ended == 0 && test->last.is_trigger);
    EXPECT_NEAR(test, feet_of(test, hero).y, 0, 0.002F);
    walk(test, hero, 3, 0, 2);
    EXPECT(test, test->began == 2 && test->ended == 1);
    EXPECT_NEAR(test, feet_of(test, hero).x, 9, 0.002F);
}

static void impulses_and_neighbours(yard *test)
{
    const seam_body hero = add_walker(test, AT(0, -0.4F, 0));
    seam_yard_run(test, 0.1F);
    EXPECT_NEAR(test, feet_of(test, hero).y, 0, 0.003F);
    seam_body_apply_impulse(test->physics, hero, AT(8, 0, 0), NULL);
    seam_yard_run(test, 1);
    // v^2 / (2 * braking), less half a step.
    EXPECT_NEAR(test, feet_of(test, hero).x, 0.8F - 4 * STEP, 0.01F);
    seam_body_apply_impulse(test->physics, hero, AT(0, 6, 0), NULL);
    EXPECT_NEAR(test, highest_in(test, hero, 1), 0.6F, 0.01F);

    const seam_body other = add_walker(test, AT(4, 0, 0));
    walk(test, hero, 5, 0, 1);
    EXPECT_NEAR(test, feet_of(test, other).x, 4, 0.002F);
    EXPECT_NEAR(test, feet_of(test, hero).x, 3, 0.03F);

    seam_body_desc desc = seam_body_defaults();
    desc.state = (seam_body_state){{4, 1, -3}, .velocity = {0, 0, 20}};
    const seam_body ball = seam_yard_add(test, desc);
    seam_yard_run(test, 0.3F);
    EXPECT(test, seam_yard_state(test, ball).velocity.z < -2);
}

static seam_vec3 random_vector(seam_random *random, seam_vec3 low, seam_vec3 high)
{
    const float x = seam_random_between(random, low.x, high.x);
    const float y = seam_random_between(random, low.y, high.y);
    return AT(x, y, seam_random_between(random, low.z, high.z));
}

static float depth_in_anything(const yard *test, seam_body body)
{
    const seam_shape_query query = {{SEAM_COLLIDER_CAPSULE, .radius = 0.5F, .height = 2},
                                    seam_yard_state(test, body).position};
    uint32_t count = 0;
    const seam_body_hit *hits = seam_physics_overlap(test->physics, &query, body, &count);
    float depth = 0;
    for (uint32_t i = 0; i < count; i++) {
        depth = fmaxf(depth, -hits[i].distance);
    }
    return depth;
}

/// Wherever it runs and jumps in a heap of rubble, it is never in it, and never flung.
static void wandering(yard *test)
{
    seam_random random = {7};
    for (uint32_t i = 0; i < 60; i++) {
        const seam_vec3 centre = random_vector(&random, AT(-9, -0.5F, -9), AT(9, 1, 9));
        seam_body_desc desc = block(SEAM_MOTION_STATIC, centre,
                                    random_vector(&random, AT(0.1F, 0.1F, 0.1F), AT(4, 2, 4)));
        desc.collider.kind = i % 4 == 0 ? SEAM_COLLIDER_CYLINDER : SEAM_COLLIDER_BOX;
        desc.state.rotation =
            seam_quat_from_euler(random_vector(&random, AT(0, 0, 0), AT(i % 2, 6, 0)));
        seam_yard_add(test, desc);
    }
    const seam_body hero = add_walker(test, AT(0, 6, 0));
    seam_vec3 way = {0, 0, 0};
    float deepest = 0;
    float fastest = 0;
    float path = 0;
    for (uint32_t i = 0; i < 3000; i++) {
        const seam_vec3 before = feet_of(test, hero);
        if (i % 30 == 0) {
            const seam_vec3 goal = random_vector(&random, AT(-9, 0, -9), AT(9, 0, 9));
            way = seam_vec3_normalize(AT(goal.x - before.x, 0, goal.z - before.z), way);
        }
        if (seam_random_below(&random, 60) == 0) {
            jump(test, hero, 11);
        }
        walk(test, hero, 7 * way.x, 7 * way.z, STEP);
        const seam_vec3 moved = seam_vec3_subtract(feet_of(test, hero), before);
        const float length = seam_vec3_length(AT(moved.x, 0, moved.z));
        deepest = fmaxf(deepest, depth_in_anything(test, hero));
        fastest = fmaxf(fastest, character_of(test, hero).is_grounded ? length / STEP : 0);
        path += length;
    }
    // That deep is its skin.
    EXPECT_NEAR(test, deepest, 0, 0.021F);
    EXPECT(test, fastest < 14 && path > 200);
}

const yard_case seam_character_cases[] = {
    {"physics.character.jumping", landing_and_jumping},
    {"physics.character.timing", late_and_early_jumps},
    {"physics.character.walls", walls_and_ceilings},
    {"physics.character.slopes", slopes},
    {"physics.character.steps", steps},
    {"physics.character.stairs", stairs},
    {"physics.character.ledges", ledges},
    {"physics.character.wedged", wedged},
    {"physics.character.platforms", platforms},
    {"physics.character.turntable", turntable},
    {"physics.character.pushing", pushing},
    {"physics.character.seesaw", seesaw},
    {"physics.character.heavy", heavy},
    {"physics.character.triggers", triggers_and_masks},
    {"physics.character.impulses", impulses_and_neighbours},
    {"physics.character.wandering", wandering},
    {NULL},
};
