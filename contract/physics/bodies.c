// One body at a time: falling, resting, bouncing, sliding and being pushed.
#include "yard.h"

static void falling(yard *test)
{
    const seam_body ball = seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_SPHERE, AT(0, 20, 0)));
    seam_body_desc feather = seam_yard_body(SEAM_COLLIDER_SPHERE, AT(5, 20, 0));
    feather.linear_damping = 5;
    const seam_body slow = seam_yard_add(test, feather);
    seam_yard_run(test, 1);
    EXPECT_NEAR(test, seam_yard_state(test, ball).position.y, 15, 0.1F);
    EXPECT_NEAR(test, seam_yard_state(test, ball).velocity.y, -10, 0.01F);
    EXPECT_NEAR(test, seam_yard_state(test, slow).velocity.y, -2, 0.1F);
    seam_physics_set_gravity(test->physics, AT(4, 0, 0));
    seam_yard_run(test, 1);
    EXPECT_NEAR(test, seam_yard_state(test, ball).velocity.x, 4, 0.01F);
}

static void resting_and_sleeping(yard *test)
{
    seam_body_desc restless = seam_yard_body(SEAM_COLLIDER_BOX, AT(9, 2, 0));
    restless.can_sleep = false;
    const seam_body bodies[] = {
        seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_SPHERE, AT(0, 2, 0))),
        seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_BOX, AT(3, 2, 0))),
        seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_CAPSULE, AT(6, 2, 0))),
        seam_yard_add(test, restless)};
    seam_yard_run(test, 5);
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        EXPECT_NEAR(test, seam_yard_state(test, bodies[i]).position.y, i == 2 ? 1 : 0.5F, 0.02F);
        EXPECT(test, seam_yard_state(test, bodies[i]).is_asleep == (i < 3));
    }
    EXPECT(test, test->began - test->ended == 4);
    seam_body_destroy(test->physics, test->floor);
    seam_yard_run(test, 1);
    EXPECT(test, seam_yard_state(test, bodies[1]).position.y < -3 && test->began == test->ended);
}

static void bouncing(yard *test)
{
    const seam_body ball =
        seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_SPHERE, AT(0, 5.5F, 0)));
    seam_body_set_surface(test->physics, ball, 0.5F, 1);
    // It lands after 1 second at 10 a second, and with the floor's 0 leaves at half of that.
    seam_yard_run(test, 1.5F);
    EXPECT_NEAR(test, seam_yard_state(test, ball).position.y, 1.75F, 0.25F);
}

static void sliding(yard *test)
{
    seam_body boxes[2];
    for (uint32_t i = 0; i < 2; i++) {
        seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_BOX, AT(0, 0.5F, 3.0F * i));
        desc.friction = 0.5F * i;
        desc.state.velocity.x = 5;
        boxes[i] = seam_yard_add(test, desc);
    }
    seam_yard_run(test, 3);
    // v^2 / (2 * friction * g), with the floor's 0.5.
    EXPECT_NEAR(test, seam_yard_state(test, boxes[0]).position.x, 5, 0.3F);
    EXPECT_NEAR(test, seam_yard_state(test, boxes[1]).position.x, 2.5F, 0.3F);
}

static void pushing(yard *test)
{
    seam_physics_set_gravity(test->physics, AT(0, 0, 0));
    seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_BOX, AT(0, 10, 0));
    desc.mass = 6;
    desc.angular_damping = 0;
    const seam_body box = seam_yard_add(test, desc);
    seam_body_apply_force(test->physics, box, AT(0, 0, 720), NULL);
    seam_yard_run(test, 1);
    EXPECT_NEAR(test, seam_yard_state(test, box).velocity.z, 2, 0.01F);
    const seam_vec3 above = seam_vec3_add(seam_yard_state(test, box).position, AT(0, 0.5F, 0));
    seam_body_apply_impulse(test->physics, box, AT(6, 0, 0), &above);
    EXPECT_NEAR(test, seam_yard_state(test, box).velocity.x, 1, 0.01F);
    // A unit cube's inertia is a sixth of its mass.
    EXPECT_NEAR(test, seam_yard_state(test, box).angular_velocity.z, -3, 0.01F);
}

static void staying_upright(yard *test)
{
    for (uint32_t locked = 0; locked < 2; locked++) {
        seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_CAPSULE, AT(0, 1, 10.0F * locked));
        desc.locks_rotation = locked == 1;
        const seam_body post = seam_yard_add(test, desc);
        seam_body_apply_impulse(test->physics, post, AT(1, 0, 0), &AT(0, 2, 10.0F * locked + 0.1F));
        EXPECT(test, seam_yard_state(test, post).angular_velocity.y > 0.1F);
        seam_yard_run(test, 3);
        EXPECT(test, (seam_quat_rotate(seam_yard_state(test, post).rotation, AT(0, 1, 0)).y >
                      0.999F) == desc.locks_rotation);
    }
}

static void staying_flat(yard *test)
{
    for (uint32_t locked = 0; locked < 2; locked++) {
        const float z = 10.0F * (float)locked;
        seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_BOX, AT(0, 3, z));
        desc.is_flat = true;
        desc.locks_rotation = locked == 1;
        const seam_body card = seam_yard_add(test, desc);
        // It falls on the edge of this, which would throw a free body off along X and Z.
        desc = seam_yard_body(SEAM_COLLIDER_SPHERE, AT(-0.7F, 1, z - 0.7F));
        desc.motion = SEAM_MOTION_STATIC;
        seam_yard_add(test, desc);
        seam_yard_run(test, 1);
        const seam_body_state state = seam_yard_state(test, card);
        EXPECT(test, state.position.x > 0.05F);
        EXPECT_NEAR(test, state.position.z, z, 1e-3F);
        EXPECT_NEAR(test, seam_quat_rotate(state.rotation, AT(0, 0, 1)).z, 1, 1e-4F);
        EXPECT(test, (seam_quat_rotate(state.rotation, AT(0, 1, 0)).y > 0.9999F) == (locked == 1));
    }
}

static void kinematic(yard *test)
{
    seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_BOX, AT(0, 0.6F, 0));
    desc.motion = SEAM_MOTION_KINEMATIC;
    const seam_body ram = seam_yard_add(test, desc);
    const seam_body box = seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_BOX, AT(2, 0.5F, 0)));
    seam_yard_run(test, 3);
    desc.state.velocity.x = 2;
    seam_body_set_state(test->physics, ram, &desc.state);
    seam_yard_run(test, 2);
    EXPECT_NEAR(test, seam_yard_state(test, ram).position.x, 4, 0.01F);
    EXPECT_NEAR(test, seam_yard_state(test, ram).position.y, 0.6F, 0.001F);
    EXPECT(test, seam_yard_state(test, box).position.x > 4.9F);
}

static void masks(yard *test)
{
    seam_body_desc ghost = seam_yard_body(SEAM_COLLIDER_SPHERE, AT(0, 1, 0));
    ghost.mask = 2;
    const seam_body body = seam_yard_add(test, ghost);
    seam_yard_run(test, 1);
    EXPECT(test, seam_yard_state(test, body).position.y < -3 && test->began == 0);
}

static void triggers_and_contacts(yard *test)
{
    seam_body_desc gate = seam_yard_body(SEAM_COLLIDER_BOX, AT(0, 3, 0));
    gate.motion = SEAM_MOTION_STATIC;
    gate.is_trigger = true;
    seam_yard_add(test, gate);
    seam_body_desc ball = seam_yard_body(SEAM_COLLIDER_SPHERE, AT(0, 5, 0));
    ball.user = 7;
    seam_yard_add(test, ball);
    seam_yard_run(test, 0.85F);
    EXPECT(test, test->began == 1 && test->ended == 1 && test->last.is_trigger);
    seam_yard_run(test, 0.15F);
    EXPECT(test, test->began == 2 && test->last.began && !test->last.is_trigger);
    EXPECT(test, test->last.users[0] + test->last.users[1] == 7);
    EXPECT_NEAR(test, test->last.normal.y, test->last.users[0] == 7 ? 1 : -1, 0.01F);
    EXPECT_NEAR(test, test->last.point.y, 0, 0.2F);
}

/// A trigger finds what sleeps and what is kinematic, and wakes nothing.
static void triggers_and_bodies_at_rest(yard *test)
{
    const seam_body box = seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_BOX, AT(0, 0.5F, 0)));
    seam_yard_run(test, 4);
    seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_SPHERE, AT(-3, 1, 0));
    desc.motion = SEAM_MOTION_KINEMATIC;
    desc.is_trigger = true;
    desc.state.velocity.x = 3;
    const seam_body probe = seam_yard_add(test, desc);
    seam_yard_run(test, 1);
    EXPECT(test, test->began == 2 && test->ended == 0 && test->last.is_trigger);
    seam_yard_run(test, 1);
    EXPECT(test, test->ended == 1 && seam_yard_state(test, box).is_asleep);
    seam_body_destroy(test->physics, probe);

    desc = seam_yard_body(SEAM_COLLIDER_BOX, AT(0, 5, 0));
    desc.motion = SEAM_MOTION_STATIC;
    desc.is_trigger = true;
    const seam_body gate = seam_yard_add(test, desc);
    desc = seam_yard_body(SEAM_COLLIDER_BOX, AT(0.2F, 5, 0));
    desc.motion = SEAM_MOTION_KINEMATIC;
    const seam_body lift = seam_yard_add(test, desc);
    seam_yard_run(test, 3);
    EXPECT(test, test->began == 3 && test->ended == 1);
    desc.state.velocity.y = 2;
    seam_body_set_state(test->physics, lift, &desc.state);
    seam_yard_run(test, 1);
    EXPECT(test, test->began == 3 && test->ended == 2);

    seam_body_set_state(test->physics, gate, &(seam_body_state){AT(0, 1.2F, 0), {0, 0, 0, 1}});
    seam_yard_run(test, 2);
    EXPECT(test, test->began == 4 && test->ended == 2 && seam_yard_state(test, box).is_asleep);
}

static void meshes(yard *test)
{
    const seam_vec3 ramp[] = {{-4, 4, -4}, {-4, 4, 4}, {4, 2, 4}, {4, 2, -4}};
    const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    seam_body_desc desc = seam_yard_body(SEAM_COLLIDER_MESH, AT(0, 1, 0));
    desc.motion = SEAM_MOTION_STATIC;
    desc.collider = (seam_collider){
        .kind = SEAM_COLLIDER_MESH,
        .positions = ramp,
        .vertex_count = 4,
        .indices = corners,
        .index_count = 6,
    };
    seam_yard_add(test, desc);
    const seam_body ball = seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_SPHERE, AT(0, 5, 1)));
    seam_yard_run(test, 1.5F);
    const seam_vec3 place = seam_yard_state(test, ball).position;
    EXPECT(test, place.x > 1);
    EXPECT_NEAR(test, place.y, 4.515F - place.x / 4, 0.05F);
    seam_body_hit hit = {0};
    seam_physics_cast_ray(
        test->physics,
        &(seam_physics_ray){.origin = {-2, 9, 0}, .direction = {0, -1, 0}, .length = 20},
        (seam_body){0}, &hit);
    EXPECT_NEAR(test, hit.distance, 4.5F, 0.001F);
}

static void reach_of(void *user, seam_vec3 from, seam_vec3 to)
{
    float *highest = user;
    *highest = fmaxf(*highest, fmaxf(from.y, to.y));
}

static void outlines_and_mistakes(yard *test)
{
    for (seam_collider_kind kind = 0; kind < SEAM_COLLIDER_MESH; kind++) {
        float highest = 0;
        seam_body_outline(test->physics, seam_yard_add(test, seam_yard_body(kind, AT(0, 5, 0))),
                          reach_of, &highest);
        EXPECT_NEAR(test, highest, kind == SEAM_COLLIDER_CAPSULE ? 6 : 5.5F, 0.001F);
    }
    const seam_error *error = seam_physics_error(test->physics);
    const bool made = seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_BOX, AT(NAN, 0, 0))).id != 0;
    seam_verdict_expect_refusal(&test->judge, made, error, SEAM_ERROR_ARGUMENT,
                                "a position of NaN");
    seam_body_destroy(test->physics, test->floor);
    const bool pushed = seam_body_apply_force(test->physics, test->floor, AT(1, 0, 0), NULL);
    seam_verdict_expect_refusal(&test->judge, pushed, error, SEAM_ERROR_STALE,
                                "pushing what is gone");
}

static void extremes(yard *test)
{
    const float amounts[] = {0, -1, 1e-30F, 1e30F};
    seam_body last = {0};
    for (uint32_t i = 0; i < 48; i++) {
        const float size = amounts[i % 4];
        seam_body_desc desc = seam_yard_body((seam_collider_kind)(i % 3), AT(0, 0, 0));
        desc.collider = (seam_collider){
            .kind = desc.collider.kind,
            .size = {size, 1, size},
            .radius = size,
            .height = size,
        };
        desc.mass = desc.friction = amounts[i / 4 % 4];
        last = seam_yard_add(test, desc);
        seam_body_apply_impulse(test->physics, last, AT(size, 1, 0), &AT(0, size, 0));
    }
    seam_yard_run(test, 0.5F);
    EXPECT(test, isfinite(seam_vec3_length(seam_yard_state(test, last).position)));
}

const yard_case seam_body_cases[] = {
    {"physics.falling", falling},
    {"physics.resting", resting_and_sleeping},
    {"physics.bouncing", bouncing},
    {"physics.sliding", sliding},
    {"physics.pushing", pushing},
    {"physics.upright", staying_upright},
    {"physics.flat", staying_flat},
    {"physics.kinematic", kinematic},
    {"physics.masks", masks},
    {"physics.contacts", triggers_and_contacts},
    {"physics.triggers", triggers_and_bodies_at_rest},
    {"physics.meshes", meshes},
    {"physics.mistakes", outlines_and_mistakes},
    {"physics.extremes", extremes},
    {NULL},
};
