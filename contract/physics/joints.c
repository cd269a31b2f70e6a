// Joints: what each kind holds and leaves free, its limits, motors and springs, and its breaking.
#include "yard.h"

/// A rod, a rope and a spring are all of the kind SEAM_JOINT_DISTANCE.
typedef enum sort {
    FIXED,
    HINGE,
    SLIDER,
    BALL,
    ROD,
    ROPE,
    SPRING,
    SORT_COUNT
} sort;

static const seam_body WORLD = {0};
static const seam_vec3 X = {1, 0, 0};
static const seam_vec3 Y = {0, 1, 0};
static const seam_vec3 Z = {0, 0, 1};
static const seam_vec3 SLANT = {0.6F, 0, 0.8F};

/// A unit cube of mass 1, whose inertia is a sixth about any axis. It is turned, and so are the
/// frames on it.
static seam_body_desc cube_at(seam_vec3 position)
{
    seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_BOX, position);
    desc.state.rotation = seam_quat_from_euler(AT(0.4F, 0.9F, -0.3F));
    desc.angular_damping = 0;
    return desc;
}

static seam_body add_cube(yard *test, seam_vec3 position)
{
    return seam_yard_add(test, cube_at(position));
}

static seam_vec3 place_of(const yard *test, seam_body body)
{
    return seam_yard_state(test, body).position;
}

static float distance_of(const yard *test, seam_body body, seam_vec3 point)
{
    return seam_vec3_length(seam_vec3_subtract(place_of(test, body), point));
}

static float position_of(const yard *test, seam_joint joint)
{
    float position = NAN;
    seam_joint_get_position(test->physics, joint, &position);
    return position;
}

/// A distance runs from the anchor to the body's centre, and is as long as that is now.
static seam_joint_desc describe(const yard *test, sort chosen, seam_body body, seam_body other,
                                seam_vec3 anchor, seam_vec3 axis)
{
    seam_joint_desc desc = {chosen < ROD ? (seam_joint_kind)chosen : SEAM_JOINT_DISTANCE, body,
                            other};
    seam_joint_place(test->physics, &desc, anchor, axis);
    if (chosen >= ROD) {
        desc.frame.position = AT(0, 0, 0);
        desc.rest = desc.high = distance_of(test, body, anchor);
        desc.has_limits = chosen == ROPE;
        desc.stiffness = chosen == SPRING ? 200 : 0;
        desc.damping = chosen == SPRING ? 30 : 0;
    }
    return desc;
}

static seam_joint join(const yard *test, seam_joint_desc desc)
{
    return seam_joint_create(test->physics, &desc);
}

/// Holds a new cube to the world at its centre.
static seam_joint_desc pin_cube(yard *test, sort chosen, seam_vec3 position, seam_vec3 axis)
{
    return describe(test, chosen, add_cube(test, position), WORLD, position, axis);
}

/// Hangs a new cube 1 below an anchor, with the joint's axis level.
static seam_joint_desc hang_cube(yard *test, sort chosen, seam_body other, seam_vec3 anchor)
{
    return describe(test, chosen, add_cube(test, seam_vec3_subtract(anchor, Y)), other, anchor,
                    SLANT);
}

// ---- Holding ----

static float sag_of(sort chosen)
{
    return chosen == SPRING ? 10.0F / 200 : 0;
}

static seam_body add_holder(yard *test, seam_motion motion, seam_vec3 position)
{
    seam_body_desc desc = cube_at(position);
    desc.state.rotation = seam_quat_from_euler(AT(-1, 0.2F, 2));
    desc.motion = motion;
    desc.state.velocity.y = motion == SEAM_MOTION_KINEMATIC ? 0.5F : 0;
    const seam_body holder = seam_yard_add(test, desc);
    if (motion == SEAM_MOTION_DYNAMIC) {
        join(test, describe(test, FIXED, holder, WORLD, position, Y));
    }
    return holder;
}

/// Each sort on the world, and on a dynamic, a static and a rising kinematic body.
static void holding(yard *test)
{
    seam_body cubes[SORT_COUNT][4];
    for (sort chosen = 0; chosen < SORT_COUNT; chosen++) {
        for (uint32_t i = 0; i < 4; i++) {
            const seam_vec3 anchor = {4.0F * chosen, 5, 4.0F * i};
            const seam_body holder =
                i < 3 ? add_holder(test, (seam_motion)i, seam_vec3_add(anchor, Y)) : WORLD;
            const seam_joint_desc desc = hang_cube(test, chosen, holder, anchor);
            cubes[chosen][i] = desc.body;
            join(test, desc);
        }
    }
    seam_yard_run(test, 2);
    for (sort chosen = 0; chosen < SORT_COUNT; chosen++) {
        for (uint32_t i = 0; i < 4; i++) {
            const float height = (i == SEAM_MOTION_KINEMATIC ? 5 : 4) - sag_of(chosen);
            EXPECT_NEAR(test,
                        distance_of(test, cubes[chosen][i], AT(4.0F * chosen, height, 4.0F * i)), 0,
                        0.02F);
        }
    }
}

/// What is left of a shove and a spin, along and about the joint's axis and across it.
static void freedoms(yard *test)
{
    seam_physics_set_gravity(test->physics, AT(0, 0, 0));
    for (sort chosen = FIXED; chosen <= BALL; chosen++) {
        const seam_joint_desc desc = pin_cube(test, chosen, AT(0, 5 + 4.0F * chosen, 0), SLANT);
        const seam_joint joint = join(test, desc);
        seam_body_state state = seam_yard_state(test, desc.body);
        state.velocity = state.angular_velocity = seam_vec3_add(SLANT, Y);
        seam_body_set_state(test->physics, desc.body, &state);
        seam_yard_run(test, 0.5F);
        state = seam_yard_state(test, desc.body);
        EXPECT_NEAR(test, seam_vec3_dot(state.velocity, SLANT), chosen == SLIDER, 0.02F);
        EXPECT_NEAR(test, state.velocity.y, 0, 0.02F);
        EXPECT_NEAR(test, seam_vec3_dot(state.angular_velocity, SLANT),
                    chosen == HINGE || chosen == BALL, 0.02F);
        EXPECT_NEAR(test, state.angular_velocity.y, chosen == BALL, 0.02F);
        // The ball has turned by 0.707 about a line at 45 degrees to its axis.
        const float positions[] = {0, 0.5F, 0.5F, 0.495F};
        EXPECT_NEAR(test, position_of(test, joint), positions[chosen], 0.02F);
    }
}

/// Two free bodies that are fixed together share a push, and turn as one.
static void sharing_momentum(yard *test)
{
    seam_physics_set_gravity(test->physics, AT(0, 0, 0));
    seam_body_desc heavy = cube_at(AT(2, 5, 0));
    heavy.mass = 3;
    const seam_body bodies[] = {add_cube(test, AT(0, 5, 0)), seam_yard_add(test, heavy)};
    join(test, describe(test, FIXED, bodies[0], bodies[1], AT(1, 5, 0), SLANT));
    seam_body_apply_impulse(test->physics, bodies[0], AT(8, 0, 1), NULL);
    seam_yard_run(test, 1);
    const seam_vec3 centre =
        seam_vec3_lerp(place_of(test, bodies[0]), place_of(test, bodies[1]), 0.75F);
    EXPECT_NEAR(test, centre.x, 3.5F, 0.02F);
    EXPECT_NEAR(test, distance_of(test, bodies[0], place_of(test, bodies[1])), 2, 0.01F);
    // A moment of 1.5, and an inertia of 4/6 + 1.5^2 + 3 * 0.5^2.
    EXPECT_NEAR(test, seam_yard_state(test, bodies[1]).angular_velocity.y, 0.409F, 0.02F);
}

/// Between bodies that cannot tip, most of what a joint holds is held already. It must still stop
/// them turning about Y, unless it leaves that free.
static void upright_bodies(yard *test)
{
    seam_physics_set_gravity(test->physics, AT(0, 0, 0));
    for (uint32_t i = 0; i < 16; i++) {
        const sort chosen = i % 4;
        const bool is_slanted = i & 4;
        seam_body bodies[2] = {WORLD};
        for (uint32_t side = 0; side < (i & 8 ? 2U : 1U); side++) {
            seam_body_desc desc = cube_at(AT(0, 5 + 2.0F * side, 4.0F * i));
            desc.locks_rotation = true;
            desc.state.angular_velocity.y = side == 0 ? 2 : 0;
            bodies[side] = seam_yard_add(test, desc);
        }
        join(test, describe(test, chosen, bodies[0], bodies[1], AT(0, 6, 4.0F * i),
                            is_slanted ? AT(0.3F, 0.5F, -0.7F) : Y));
        seam_yard_run(test, 1);
        const bool is_free = chosen == BALL || (chosen == HINGE && !is_slanted);
        const float shared = i & 8 ? 1 : 0;
        EXPECT_NEAR(test, seam_yard_state(test, bodies[0]).angular_velocity.y, is_free ? 2 : shared,
                    0.02F);
        EXPECT_NEAR(test, distance_of(test, bodies[0], AT(0, 5, 4.0F * i)), 0, 0.02F);
    }
}

/// From level to the bottom a cube falls 2. On a hinge or a ball some of that goes into turning.
static void swinging(yard *test)
{
    const sort sorts[] = {HINGE, BALL, ROD, ROPE};
    for (uint32_t i = 0; i < SEAM_COUNT(sorts); i++) {
        const seam_vec3 anchor = {0, 5, 0};
        const seam_body cube = add_cube(test, AT(2, 5, 0));
        join(test, describe(test, sorts[i], cube, WORLD, anchor, Z));
        for (uint32_t step = 0; step < 60 && place_of(test, cube).x > 0; step++) {
            seam_yard_run(test, 1.0F / 60);
            EXPECT_NEAR(test, distance_of(test, cube, anchor), 2, 0.02F);
        }
        EXPECT_NEAR(test, seam_yard_state(test, cube).velocity.x, sorts[i] < ROD ? -6.2F : -6.32F,
                    0.25F);
        seam_body_destroy(test->physics, cube);
    }
}

/// Above its anchor a rod holds a cube up, and a rope lets it fall until it is taut.
static void rods_and_ropes(yard *test)
{
    for (uint32_t can_break = 0; can_break < 2; can_break++) {
        for (sort chosen = ROD; chosen <= ROPE; chosen++) {
            const seam_body cube = add_cube(test, AT(0, 6, 0));
            seam_joint_desc desc = describe(test, chosen, cube, WORLD, AT(0, 5, 0), X);
            desc.break_force = can_break ? 5000 : 0;
            const seam_joint joint = join(test, desc);
            seam_yard_run(test, 0.4F);
            EXPECT_NEAR(test, place_of(test, cube).y, chosen == ROD ? 6 : 5.2F, 0.05F);
            seam_yard_run(test, 1.5F);
            EXPECT_NEAR(test, place_of(test, cube).y, chosen == ROD ? 6 : 4, 0.02F);
            EXPECT_NEAR(test, position_of(test, joint), 1, 0.02F);
            seam_body_destroy(test->physics, cube);
        }
    }
}

/// Ten links swing down from level. It must hold as well when each joint could break.
static void chains(yard *test)
{
    for (uint32_t can_break = 0; can_break < 2; can_break++) {
        const seam_vec3 top = {0, 15, 4.0F * can_break};
        seam_body links[11] = {WORLD};
        for (uint32_t i = 1; i <= 10; i++) {
            seam_body_desc link = seam_yard_body(SEAM_COLLIDER_BOX, AT(i - 0.5F, top.y, top.z));
            link.collider.size = AT(1, 0.3F, 0.3F);
            link.linear_damping = 1.5F;
            links[i] = seam_yard_add(test, link);
            seam_joint_desc desc = describe(test, i % 2 ? BALL : HINGE, links[i], links[i - 1],
                                            AT(i - 1.0F, top.y, top.z), Z);
            desc.break_force = can_break ? 1000 : 0;
            join(test, desc);
        }
        for (uint32_t second = 0; second < 8; second++) {
            seam_yard_run(test, 1);
            EXPECT(test, distance_of(test, links[10], top) < 9.6F);
        }
        EXPECT_NEAR(test, place_of(test, links[10]).y, 5.5F, 0.1F);
    }
}

// ---- Limits, motors and springs ----

static void limits(yard *test)
{
    for (uint32_t i = 0; i < 8; i++) {
        // Its weight turns the hinge, and moves the slider, the negative way about or along Z and
        // Y.
        const bool is_hinge = i & 1;
        const bool is_reversed = i & 2;
        const seam_vec3 axis = seam_vec3_scale(is_hinge ? Z : Y, is_reversed ? -1 : 1);
        const seam_body cube = add_cube(test, AT(1, 5, 4.0F * i));
        seam_joint_desc desc =
            describe(test, is_hinge ? HINGE : SLIDER, cube, WORLD, AT(0, 5, 4.0F * i), axis);
        desc.has_limits = true;
        desc.low = -0.5F;
        desc.high = 1;
        desc.break_force = i & 4 ? 5000 : 0;
        const seam_joint joint = join(test, desc);
        seam_yard_run(test, 1.5F);
        const float fall = is_reversed ? 1 : 0.5F;
        EXPECT_NEAR(test, position_of(test, joint), is_reversed ? 1 : -0.5F, 0.02F);
        EXPECT_NEAR(test, place_of(test, cube).y, 5 - (is_hinge ? seam_sin(fall) : fall), 0.03F);
    }
}

/// An arm along the axis sinks to the limit, whichever way the frames are rolled.
static void ball_limits(yard *test)
{
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        const seam_body cube = add_cube(test, AT(1, 5, 4.0F * quarter));
        seam_joint_desc desc = describe(test, BALL, cube, WORLD, AT(0, 5, 4.0F * quarter), X);
        const seam_quat roll = seam_quat_from_axis(X, SEAM_PI / 2 * quarter);
        desc.frame.rotation = seam_quat_multiply(desc.frame.rotation, roll);
        desc.other_frame.rotation = seam_quat_multiply(desc.other_frame.rotation, roll);
        desc.has_limits = true;
        desc.high = 0.6F;
        const seam_joint joint = join(test, desc);
        seam_yard_run(test, 1);
        EXPECT_NEAR(test, position_of(test, joint), 0.6F, 0.03F);
        EXPECT_NEAR(test, place_of(test, cube).y, 5 - seam_sin(0.6F), 0.03F);
    }
}

static float speed_along(const yard *test, const seam_joint_desc *desc, seam_vec3 axis)
{
    const seam_body_state state = seam_yard_state(test, desc->body);
    return seam_vec3_dot(desc->kind == SEAM_JOINT_HINGE ? state.angular_velocity : state.velocity,
                         axis);
}

static void motors(yard *test)
{
    for (sort chosen = HINGE; chosen <= SLIDER; chosen++) {
        seam_joint_desc desc = pin_cube(test, chosen, AT(0, 4.0F * chosen, 0), SLANT);
        desc.motor_speed = 2;
        desc.motor_force = 1000;
        const seam_joint joint = join(test, desc);
        seam_yard_run(test, 1);
        EXPECT_NEAR(test, speed_along(test, &desc, SLANT), 2, 0.02F);
        EXPECT_NEAR(test, position_of(test, joint), 2, 0.04F);

        desc.motor_speed = -1;
        desc.has_limits = true;
        desc.low = 0.5F;
        desc.high = 3;
        EXPECT(test, seam_joint_set(test->physics, joint, &desc));
        seam_yard_run(test, 1);
        EXPECT_NEAR(test, position_of(test, joint), 1, 0.06F);
        seam_yard_run(test, 1);
        EXPECT_NEAR(test, position_of(test, joint), 0.5F, 0.03F);
    }
}

static void weak_motors(yard *test)
{
    seam_joint_desc wheel = pin_cube(test, HINGE, AT(0, 20, 0), SLANT);
    wheel.motor_speed = -20;
    wheel.motor_force = 0.5F;
    join(test, wheel);
    seam_joint_desc lifts[] = {pin_cube(test, SLIDER, AT(4, 20, 0), Y),
                               pin_cube(test, SLIDER, AT(8, 20, 0), Y)};
    seam_joint_desc arms[2];
    for (uint32_t i = 0; i < 2; i++) {
        lifts[i].motor_force = i == 0 ? 7 : 14;
        join(test, lifts[i]);
        arms[i] = describe(test, HINGE, add_cube(test, AT(13, 20, 4.0F * i)), WORLD,
                           AT(12, 20, 4.0F * i), Z);
        arms[i].motor_force = lifts[i].motor_force;
        join(test, arms[i]);
    }
    seam_yard_run(test, 1);
    EXPECT_NEAR(test, speed_along(test, &wheel, SLANT), -3, 0.1F);
    // A motor with no speed is a brake. The weight is 10, on an arm of 1.
    EXPECT_NEAR(test, speed_along(test, &lifts[0], Y), -3, 0.1F);
    EXPECT_NEAR(test, place_of(test, lifts[1].body).y, 20, 0.02F);
    EXPECT(test, place_of(test, arms[0].body).y < 19.5F);
    EXPECT_NEAR(test, place_of(test, arms[1].body).y, 20, 0.05F);
}

/// Whatever the mass, a spring gives way until its force is the weight.
static void sagging(yard *test)
{
    const sort sorts[] = {SLIDER, SPRING, HINGE};
    for (uint32_t i = 0; i < SEAM_COUNT(sorts); i++) {
        const bool is_hinge = sorts[i] == HINGE;
        seam_body_desc load = cube_at(AT(is_hinge, is_hinge ? 6 : 5, 4.0F * i));
        load.mass = 2;
        seam_joint_desc desc = describe(test, sorts[i], seam_yard_add(test, load), WORLD,
                                        AT(0, 6, 4.0F * i), is_hinge ? Z : Y);
        desc.rest = sorts[i] == SPRING ? 1.5F : 0.25F;
        desc.stiffness = 80;
        desc.damping = 15;
        const seam_joint joint = join(test, desc);
        seam_yard_run(test, 3);
        EXPECT_NEAR(test, position_of(test, joint), sorts[i] == SPRING ? 1.75F : 0, 0.015F);
    }
}

/// Let go 0.5 from its rest, it is as far on the other side after half a period, less what damping
/// took: a ratio of 0.2 leaves 0.53.
static void bouncing(yard *test)
{
    const sort sorts[] = {SLIDER, SPRING, HINGE};
    seam_physics_set_gravity(test->physics, AT(0, 0, 0));
    for (uint32_t i = 0; i < 2 * SEAM_COUNT(sorts); i++) {
        const sort chosen = sorts[i / 2];
        const bool is_damped = i % 2 == 1;
        const float inertia = chosen == HINGE ? 1.0F / 6 : 1;
        const seam_body cube = add_cube(test, AT(0, 5, 4.0F * i));
        seam_joint_desc desc =
            describe(test, chosen, cube, WORLD, AT(chosen == SPRING ? -2 : 0, 5, 4.0F * i), X);
        desc.rest += 0.5F;
        desc.stiffness = SEAM_PI * SEAM_PI * inertia;
        desc.damping = is_damped ? 0.4F * SEAM_PI * inertia : 0;
        const seam_joint joint = join(test, desc);
        seam_yard_run(test, 1);
        EXPECT_NEAR(test, position_of(test, joint) - desc.rest, is_damped ? 0.263F : 0.5F, 0.03F);
    }
}

/// A rope that is a spring too, and a slider that only damps.
static void bungees_and_dampers(yard *test)
{
    seam_joint_desc bungee = hang_cube(test, ROPE, WORLD, AT(0, 9, 0));
    bungee.high = 1.5F;
    bungee.stiffness = 5;
    seam_joint_desc damper = pin_cube(test, SLIDER, AT(4, 9, 0), Y);
    damper.damping = 5;
    const seam_joint joint = join(test, bungee);
    join(test, damper);
    seam_yard_run(test, 2);
    EXPECT_NEAR(test, position_of(test, joint), 1.5F, 0.02F);
    EXPECT_NEAR(test, speed_along(test, &damper, Y), -2, 0.05F);
}

// ---- Breaking ----

/// Counts each broken joint by its `user`.
static void run_and_count(yard *test, uint32_t steps, uint32_t *breaks)
{
    for (uint32_t step = 0; step < steps; step++) {
        seam_yard_run(test, 1.0F / 60);
        uint32_t count = 0;
        const uint64_t *users = seam_physics_broken_joints(test->physics, &count);
        for (uint32_t i = 0; i < count; i++) {
            breaks[users[i]]++;
        }
    }
}

/// Each sort under a weight of 0.7 and of 1.4 times its breaking force, which pulls along `down`.
static void break_by_weight(yard *test, seam_vec3 down, seam_vec3 axis, float arm)
{
    seam_joint_desc descs[2 * SORT_COUNT];
    seam_joint joints[2 * SORT_COUNT];
    uint32_t breaks[2 * SORT_COUNT] = {0};
    seam_physics_set_gravity(test->physics, seam_vec3_scale(down, 10));
    for (uint32_t i = 0; i < 2 * SORT_COUNT; i++) {
        const sort chosen = i / 2;
        const seam_vec3 anchor = {5.0F * i, 20, 0};
        seam_body_desc load =
            cube_at(seam_vec3_add(anchor, seam_vec3_scale(down, chosen < ROD ? arm : 1)));
        load.mass = i % 2 == 0 ? 0.7F : 1.4F;
        descs[i] = describe(test, chosen, seam_yard_add(test, load), WORLD, anchor, axis);
        descs[i].break_force = 10;
        descs[i].user = i;
        joints[i] = join(test, descs[i]);
    }
    run_and_count(test, 90, breaks);
    for (uint32_t i = 0; i < 2 * SORT_COUNT; i++) {
        EXPECT_NEAR(test, breaks[i], i % 2, 0);
        EXPECT(test, seam_joint_exists(test->physics, joints[i]) == (i % 2 == 0));
        EXPECT(test, (distance_of(test, descs[i].body, AT(5.0F * i, 20, 0)) > 5) == (i % 2 == 1));
        seam_body_destroy(test->physics, descs[i].body);
    }
}

static void breaking(yard *test)
{
    break_by_weight(test, AT(0, -1, 0), X, 1);
}

/// It is the whole force that counts, not its share along each axis of the frames.
static void breaking_at_a_slant(yard *test)
{
    break_by_weight(test, seam_vec3_normalize(AT(0, -1, 1), Y), X, 0);
    break_by_weight(test, seam_vec3_normalize(AT(1, -1, 1), Y), AT(1, 0, -1), 1);
}

/// A shelf and a door carry their weight on a lever, and a slider carries it on its limit.
static void breaking_on_levers(yard *test)
{
    uint32_t breaks[6] = {0};
    for (uint32_t i = 0; i < SEAM_COUNT(breaks); i++) {
        const sort chosen = i / 2;
        seam_joint_desc desc = describe(test, chosen, add_cube(test, AT(1, 20, 4.0F * i)), WORLD,
                                        AT(0, 20, 4.0F * i), Y);
        desc.has_limits = chosen == SLIDER;
        desc.high = 1;
        desc.break_force = i % 2 == 0 ? 10 / 0.7F : 10 / 1.4F;
        desc.user = i;
        join(test, desc);
    }
    run_and_count(test, 60, breaks);
    for (uint32_t i = 0; i < SEAM_COUNT(breaks); i++) {
        EXPECT_NEAR(test, breaks[i], i % 2, 0);
    }
}

/// A ball of mass 1 is stopped within a step, which at 20 a second takes a force of over 1,000.
static void breaking_by_a_blow(yard *test)
{
    uint32_t breaks[2] = {0};
    seam_physics_set_gravity(test->physics, AT(0, 0, 0));
    for (uint32_t i = 0; i < SEAM_COUNT(breaks); i++) {
        const seam_vec3 place = {0, 5, 4.0F * i};
        const seam_body target = seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_BOX, place));
        seam_joint_desc desc = describe(test, FIXED, target, WORLD, place, SLANT);
        desc.break_force = i == 0 ? 20000 : 200;
        desc.user = i;
        join(test, desc);
        seam_body_desc ball = seam_yard_body(SEAM_COLLIDER_SPHERE, AT(-3, 5, place.z));
        ball.state.velocity.x = 20;
        seam_yard_add(test, ball);
    }
    run_and_count(test, 30, breaks);
    EXPECT(test, breaks[0] == 0 && breaks[1] == 1);
}

// ---- Life ----

/// A cube slides down a rail on another, which stops it only if they collide.
static void colliding(yard *test)
{
    const seam_body base = seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_BOX, AT(0, 0.5F, 0)));
    const seam_body top = seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_BOX, AT(0, 2, 0)));
    seam_joint_desc desc = describe(test, SLIDER, top, base, AT(0, 1, 0), Y);
    desc.collides = true;
    const seam_joint joint = join(test, desc);
    seam_yard_run(test, 4);
    EXPECT_NEAR(test, place_of(test, top).y, 1.5F, 0.02F);
    desc.collides = false;
    seam_joint_set(test->physics, joint, &desc);
    seam_yard_run(test, 1);
    EXPECT_NEAR(test, place_of(test, top).y, 0.5F, 0.02F);
}

static void sleeping(yard *test)
{
    const seam_joint_desc upper = hang_cube(test, BALL, WORLD, AT(0, 9, 0));
    const seam_joint_desc lower = hang_cube(test, HINGE, upper.body, AT(0, 7, 0));
    const seam_joint top = join(test, upper);
    join(test, lower);
    seam_yard_run(test, 4);
    EXPECT(test, seam_yard_state(test, upper.body).is_asleep &&
                     seam_yard_state(test, lower.body).is_asleep);
    seam_body_apply_impulse(test->physics, lower.body, AT(0, -0.1F, 0), NULL);
    seam_yard_run(test, 0.1F);
    EXPECT(test, !seam_yard_state(test, upper.body).is_asleep);
    seam_yard_run(test, 4);
    EXPECT(test, seam_yard_state(test, lower.body).is_asleep);
    seam_joint_destroy(test->physics, top);
    seam_yard_run(test, 0.5F);
    EXPECT_NEAR(test, place_of(test, lower.body).y, 4.75F, 0.1F);
}

/// As in a saved game. The joints wake nothing, and hold once a ball wakes one of the bodies.
static void joining_sleepers(yard *test)
{
    seam_body cubes[3] = {WORLD};
    for (uint32_t i = 1; i < SEAM_COUNT(cubes); i++) {
        seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_BOX, AT(0, 10 - 2.0F * i, 0));
        desc.state.is_asleep = true;
        cubes[i] = seam_yard_add(test, desc);
        join(test, describe(test, HINGE, cubes[i], cubes[i - 1], AT(0, 11 - 2.0F * i, 0), Z));
    }
    seam_body_desc ball = seam_yard_body(SEAM_COLLIDER_SPHERE, AT(-3, 7.25F, 0));
    ball.state.velocity.x = 4;
    seam_yard_add(test, ball);
    seam_yard_run(test, 0.25F);
    EXPECT(test,
           seam_yard_state(test, cubes[1]).is_asleep && seam_yard_state(test, cubes[2]).is_asleep);
    seam_yard_run(test, 0.6F);
    EXPECT(test, place_of(test, cubes[1]).x > 0.05F && place_of(test, cubes[2]).x > 0.2F);
    EXPECT_NEAR(test, distance_of(test, cubes[1], AT(0, 9, 0)), 1, 0.02F);
    EXPECT(test, distance_of(test, cubes[2], place_of(test, cubes[1])) < 2.02F);
}

static void losing_a_body(yard *test)
{
    const seam_joint_desc upper = hang_cube(test, FIXED, WORLD, AT(0, 9, 0));
    const seam_joint_desc lower = hang_cube(test, ROD, upper.body, AT(0, 7, 0));
    const seam_joint joints[] = {join(test, upper), join(test, lower)};
    seam_yard_run(test, 4);
    seam_body_destroy(test->physics, upper.body);
    EXPECT(test, !seam_joint_exists(test->physics, joints[0]) &&
                     !seam_joint_exists(test->physics, joints[1]));
    // These take the ids that were freed.
    const seam_joint_desc next = hang_cube(test, BALL, WORLD, AT(5, 9, 0));
    join(test, next);
    uint32_t breaks = 0;
    run_and_count(test, 30, &breaks);
    EXPECT(test, breaks == 0);
    EXPECT_NEAR(test, place_of(test, lower.body).y, 4.75F, 0.1F);
    EXPECT_NEAR(test, place_of(test, next.body).y, 8, 0.02F);
}

static void mistakes(yard *test)
{
    const seam_error *error = seam_physics_error(test->physics);
    const seam_joint_desc sound = pin_cube(test, HINGE, AT(0, 5, 0), X);
    const struct {
        seam_joint_desc desc;
        const char *what;
    } wrong[] = {
        {{(seam_joint_kind)99, sound.body}, "an unknown kind"},
        {{SEAM_JOINT_BALL, sound.body, sound.body}, "a body on itself"},
        {{SEAM_JOINT_BALL, test->floor}, "no dynamic body"},
        {{SEAM_JOINT_HINGE, sound.body, .low = 1, .has_limits = true}, "crossed limits"},
        {{SEAM_JOINT_SLIDER, sound.body, .stiffness = NAN}, "a stiffness of NaN"},
    };
    const seam_joint joint = join(test, sound);
    for (uint32_t i = 0; i < SEAM_COUNT(wrong); i++) {
        seam_verdict_expect_refusal(&test->judge, join(test, wrong[i].desc).id != 0, error,
                                    SEAM_ERROR_ARGUMENT, wrong[i].what);
        seam_verdict_expect_refusal(&test->judge,
                                    seam_joint_set(test->physics, joint, &wrong[i].desc), error,
                                    SEAM_ERROR_ARGUMENT, wrong[i].what);
    }
    seam_yard_run(test, 0.5F);
    EXPECT_NEAR(test, place_of(test, sound.body).y, 5, 0.02F);
    seam_body_destroy(test->physics, sound.body);
    seam_verdict_expect_refusal(&test->judge, join(test, sound).id != 0, error, SEAM_ERROR_STALE,
                                "joining what is gone");
    seam_verdict_expect_refusal(&test->judge, seam_joint_destroy(test->physics, joint), error,
                                SEAM_ERROR_STALE, "destroying a joint that is gone");
}

static void extremes(yard *test)
{
    const float amounts[] = {0, -1, 1e-30F, 1e30F};
    seam_body cubes[16 * SORT_COUNT];
    for (uint32_t i = 0; i < SEAM_COUNT(cubes); i++) {
        seam_joint_desc desc = pin_cube(test, i / 16, AT(3.0F * i, 5, 0), SLANT);
        desc.rest = desc.high = desc.motor_speed = amounts[i % 4];
        desc.low = -1;
        desc.stiffness = desc.damping = desc.break_force = amounts[i / 4 % 4];
        desc.motor_force = i % 2 == 1 ? desc.stiffness : 0;
        cubes[i] = desc.body;
        EXPECT(test, join(test, desc).id != 0);
    }
    seam_yard_run(test, 0.25F);
    for (uint32_t i = 0; i < SEAM_COUNT(cubes); i++) {
        EXPECT(test, isfinite(seam_vec3_length(place_of(test, cubes[i]))));
    }
}

const yard_case seam_joint_cases[] = {
    {"physics.joints.holding", holding},
    {"physics.joints.freedoms", freedoms},
    {"physics.joints.momentum", sharing_momentum},
    {"physics.joints.upright", upright_bodies},
    {"physics.joints.swinging", swinging},
    {"physics.joints.ropes", rods_and_ropes},
    {"physics.joints.chains", chains},
    {"physics.joints.limits", limits},
    {"physics.joints.ball_limits", ball_limits},
    {"physics.joints.motors", motors},
    {"physics.joints.weak_motors", weak_motors},
    {"physics.joints.sagging", sagging},
    {"physics.joints.bouncing", bouncing},
    {"physics.joints.dampers", bungees_and_dampers},
    {"physics.joints.breaking", breaking},
    {"physics.joints.slanted_loads", breaking_at_a_slant},
    {"physics.joints.levers", breaking_on_levers},
    {"physics.joints.blows", breaking_by_a_blow},
    {"physics.joints.colliding", colliding},
    {"physics.joints.sleeping", sleeping},
    {"physics.joints.sleepers", joining_sleepers},
    {"physics.joints.losing_a_body", losing_a_body},
    {"physics.joints.mistakes", mistakes},
    {"physics.joints.extremes", extremes},
    {NULL},
};
