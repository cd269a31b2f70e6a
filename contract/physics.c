// The physics suite. Each case starts with gravity of 10 and a floor whose top is at y = 0.
#include "verdict.h"

#include <seam/physics.h>

#include <math.h>

#define AT(x, y, z) ((seam_vec3){x, y, z})
#define EXPECT(test, condition) seam_verdict_expect(&(test)->judge, condition, #condition)
#define EXPECT_NEAR(test, actual, expected, tolerance)                                             \
    seam_verdict_expect_near(&(test)->judge, actual, expected, tolerance, #actual)

typedef struct yard {
    verdict judge;
    seam_physics *physics;
    seam_body floor;
    uint32_t began, ended; ///< Contacts so far.
    seam_contact last;
} yard;

static seam_body_desc body_at(seam_collider_kind kind, seam_vec3 position)
{
    seam_body_desc desc = seam_body_defaults();
    desc.collider.kind = kind;
    desc.state.position = position;
    desc.restitution = 0;
    return desc;
}

static seam_body add(const yard *test, seam_body_desc desc)
{
    return seam_body_create(test->physics, &desc);
}

static seam_body_state state_of(const yard *test, seam_body body)
{
    seam_body_state state = {0};
    seam_body_get_state(test->physics, body, &state);
    return state;
}

static void run(yard *test, float seconds)
{
    for (uint32_t step = 0; step < (uint32_t)(seconds * 60 + 0.5F); step++) {
        seam_physics_step(test->physics, 1.0F / 60);
        uint32_t count = 0;
        const seam_contact *contacts = seam_physics_contacts(test->physics, &count);
        for (uint32_t i = 0; i < count; i++) {
            test->last = contacts[i];
            *(contacts[i].began ? &test->began : &test->ended) += 1;
        }
    }
}

static void falling(yard *test)
{
    const seam_body ball = add(test, body_at(SEAM_COLLIDER_SPHERE, AT(0, 20, 0)));
    seam_body_desc feather = body_at(SEAM_COLLIDER_SPHERE, AT(5, 20, 0));
    feather.linear_damping = 5;
    const seam_body slow = add(test, feather);
    run(test, 1);
    EXPECT_NEAR(test, state_of(test, ball).position.y, 15, 0.1F);
    EXPECT_NEAR(test, state_of(test, ball).velocity.y, -10, 0.01F);
    EXPECT_NEAR(test, state_of(test, slow).velocity.y, -2, 0.1F);
    seam_physics_set_gravity(test->physics, AT(4, 0, 0));
    run(test, 1);
    EXPECT_NEAR(test, state_of(test, ball).velocity.x, 4, 0.01F);
}

static void resting_and_sleeping(yard *test)
{
    seam_body_desc restless = body_at(SEAM_COLLIDER_BOX, AT(9, 2, 0));
    restless.can_sleep = false;
    const seam_body bodies[] = {add(test, body_at(SEAM_COLLIDER_SPHERE, AT(0, 2, 0))),
                                add(test, body_at(SEAM_COLLIDER_BOX, AT(3, 2, 0))),
                                add(test, body_at(SEAM_COLLIDER_CAPSULE, AT(6, 2, 0))),
                                add(test, restless)};
    run(test, 5);
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        EXPECT_NEAR(test, state_of(test, bodies[i]).position.y, i == 2 ? 1 : 0.5F, 0.02F);
        EXPECT(test, state_of(test, bodies[i]).is_asleep == (i < 3));
    }
    EXPECT(test, test->began - test->ended == 4);
    seam_body_destroy(test->physics, test->floor);
    run(test, 1);
    EXPECT(test, state_of(test, bodies[1]).position.y < -3 && test->began == test->ended);
}

static void bouncing(yard *test)
{
    const seam_body ball = add(test, body_at(SEAM_COLLIDER_SPHERE, AT(0, 5.5F, 0)));
    seam_body_set_surface(test->physics, ball, 0.5F, 1);
    // It lands after 1 second at 10 a second, and with the floor's 0 leaves at half of that.
    run(test, 1.5F);
    EXPECT_NEAR(test, state_of(test, ball).position.y, 1.75F, 0.25F);
}

static void sliding(yard *test)
{
    seam_body boxes[2];
    for (uint32_t i = 0; i < 2; i++) {
        seam_body_desc desc = body_at(SEAM_COLLIDER_BOX, AT(0, 0.5F, 3.0F * i));
        desc.friction = 0.5F * i;
        desc.state.velocity.x = 5;
        boxes[i] = add(test, desc);
    }
    run(test, 3);
    // v^2 / (2 * friction * g), with the floor's 0.5.
    EXPECT_NEAR(test, state_of(test, boxes[0]).position.x, 5, 0.3F);
    EXPECT_NEAR(test, state_of(test, boxes[1]).position.x, 2.5F, 0.3F);
}

static void pushing(yard *test)
{
    seam_physics_set_gravity(test->physics, AT(0, 0, 0));
    seam_body_desc desc = body_at(SEAM_COLLIDER_BOX, AT(0, 10, 0));
    desc.mass = 6;
    desc.angular_damping = 0;
    const seam_body box = add(test, desc);
    seam_body_apply_force(test->physics, box, AT(0, 0, 720), NULL);
    run(test, 1);
    EXPECT_NEAR(test, state_of(test, box).velocity.z, 2, 0.01F);
    const seam_vec3 above = seam_vec3_add(state_of(test, box).position, AT(0, 0.5F, 0));
    seam_body_apply_impulse(test->physics, box, AT(6, 0, 0), &above);
    EXPECT_NEAR(test, state_of(test, box).velocity.x, 1, 0.01F);
    // A unit cube's inertia is a sixth of its mass.
    EXPECT_NEAR(test, state_of(test, box).angular_velocity.z, -3, 0.01F);
}

static void staying_upright(yard *test)
{
    for (uint32_t locked = 0; locked < 2; locked++) {
        seam_body_desc desc = body_at(SEAM_COLLIDER_CAPSULE, AT(0, 1, 10.0F * locked));
        desc.locks_rotation = locked == 1;
        const seam_body post = add(test, desc);
        seam_body_apply_impulse(test->physics, post, AT(1, 0, 0), &AT(0, 2, 10.0F * locked + 0.1F));
        EXPECT(test, state_of(test, post).angular_velocity.y > 0.1F);
        run(test, 3);
        EXPECT(test, (seam_quat_rotate(state_of(test, post).rotation, AT(0, 1, 0)).y > 0.999F) ==
                         desc.locks_rotation);
    }
}

static void kinematic(yard *test)
{
    seam_body_desc desc = body_at(SEAM_COLLIDER_BOX, AT(0, 0.6F, 0));
    desc.motion = SEAM_MOTION_KINEMATIC;
    const seam_body ram = add(test, desc);
    const seam_body box = add(test, body_at(SEAM_COLLIDER_BOX, AT(2, 0.5F, 0)));
    run(test, 3);
    desc.state.velocity.x = 2;
    seam_body_set_state(test->physics, ram, &desc.state);
    run(test, 2);
    EXPECT_NEAR(test, state_of(test, ram).position.x, 4, 0.01F);
    EXPECT_NEAR(test, state_of(test, ram).position.y, 0.6F, 0.001F);
    EXPECT(test, state_of(test, box).position.x > 4.9F);
}

static void masks(yard *test)
{
    seam_body_desc ghost = body_at(SEAM_COLLIDER_SPHERE, AT(0, 1, 0));
    ghost.mask = 2;
    const seam_body body = add(test, ghost);
    run(test, 1);
    EXPECT(test, state_of(test, body).position.y < -3 && test->began == 0);
}

static void triggers_and_contacts(yard *test)
{
    seam_body_desc gate = body_at(SEAM_COLLIDER_BOX, AT(0, 3, 0));
    gate.motion = SEAM_MOTION_STATIC;
    gate.is_trigger = true;
    add(test, gate);
    seam_body_desc ball = body_at(SEAM_COLLIDER_SPHERE, AT(0, 5, 0));
    ball.user = 7;
    add(test, ball);
    run(test, 0.85F);
    EXPECT(test, test->began == 1 && test->ended == 1 && test->last.is_trigger);
    run(test, 0.15F);
    EXPECT(test, test->began == 2 && test->last.began && !test->last.is_trigger);
    EXPECT(test, test->last.users[0] + test->last.users[1] == 7);
    EXPECT_NEAR(test, test->last.normal.y, test->last.users[0] == 7 ? 1 : -1, 0.01F);
    EXPECT_NEAR(test, test->last.point.y, 0, 0.2F);
}

static void meshes(yard *test)
{
    const seam_vec3 ramp[] = {{-4, 4, -4}, {-4, 4, 4}, {4, 2, 4}, {4, 2, -4}};
    const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    seam_body_desc desc = body_at(SEAM_COLLIDER_MESH, AT(0, 1, 0));
    desc.motion = SEAM_MOTION_STATIC;
    desc.collider = (seam_collider){
        .kind = SEAM_COLLIDER_MESH,
        .positions = ramp,
        .vertex_count = 4,
        .indices = corners,
        .index_count = 6,
    };
    add(test, desc);
    const seam_body ball = add(test, body_at(SEAM_COLLIDER_SPHERE, AT(0, 5, 1)));
    run(test, 1.5F);
    const seam_vec3 place = state_of(test, ball).position;
    EXPECT(test, place.x > 1);
    EXPECT_NEAR(test, place.y, 4.515F - place.x / 4, 0.05F);
    seam_body_hit hit = {0};
    seam_physics_cast_ray(
        test->physics,
        &(seam_physics_ray){.origin = {-2, 9, 0}, .direction = {0, -1, 0}, .length = 20},
        (seam_body){0}, &hit);
    EXPECT_NEAR(test, hit.distance, 4.5F, 0.001F);
}

static void rays(yard *test)
{
    seam_body_desc desc = body_at(SEAM_COLLIDER_CAPSULE, AT(0, 5, 0));
    desc.motion = SEAM_MOTION_STATIC;
    desc.group = 2;
    const seam_body post = add(test, desc);
    seam_physics_ray ray = {.origin = {0, 10, 0}, .direction = {0, -3, 0}, .length = 20};
    seam_body_hit hit = {0};
    EXPECT(test, seam_physics_cast_ray(test->physics, &ray, (seam_body){0}, &hit) &&
                     hit.body.id == post.id);
    EXPECT_NEAR(test, hit.distance, 4, 0.001F);
    EXPECT_NEAR(test, hit.normal.y, 1, 0.001F);
    EXPECT(test,
           seam_physics_cast_ray(test->physics, &ray, post, &hit) && hit.body.id == test->floor.id);

    desc.state.rotation = seam_quat_from_axis(AT(0, 0, 1), SEAM_PI / 2);
    seam_body_set_state(test->physics, post, &desc.state);
    seam_physics_cast_ray(test->physics, &ray, (seam_body){0}, &hit);
    EXPECT_NEAR(test, hit.distance, 4.5F, 0.001F);
    ray.mask = 1;
    ray.length = 9;
    EXPECT(test, !seam_physics_cast_ray(test->physics, &ray, (seam_body){0}, &hit));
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
        seam_body_outline(test->physics, add(test, body_at(kind, AT(0, 5, 0))), reach_of, &highest);
        EXPECT_NEAR(test, highest, kind == SEAM_COLLIDER_CAPSULE ? 6 : 5.5F, 0.001F);
    }
    const seam_error *error = seam_physics_error(test->physics);
    const bool made = add(test, body_at(SEAM_COLLIDER_BOX, AT(NAN, 0, 0))).id != 0;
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
        seam_body_desc desc = body_at((seam_collider_kind)(i % 3), AT(0, 0, 0));
        desc.collider = (seam_collider){
            .kind = desc.collider.kind,
            .size = {size, 1, size},
            .radius = size,
            .height = size,
        };
        desc.mass = desc.friction = amounts[i / 4 % 4];
        last = add(test, desc);
        seam_body_apply_impulse(test->physics, last, AT(size, 1, 0), &AT(0, size, 0));
    }
    run(test, 0.5F);
    EXPECT(test, isfinite(seam_vec3_length(state_of(test, last).position)));
}

static const struct {
    const char *name;
    void (*run)(yard *test);
} CASES[] = {
    {"physics.falling", falling},
    {"physics.resting", resting_and_sleeping},
    {"physics.bouncing", bouncing},
    {"physics.sliding", sliding},
    {"physics.pushing", pushing},
    {"physics.upright", staying_upright},
    {"physics.kinematic", kinematic},
    {"physics.masks", masks},
    {"physics.contacts", triggers_and_contacts},
    {"physics.meshes", meshes},
    {"physics.rays", rays},
    {"physics.mistakes", outlines_and_mistakes},
    {"physics.extremes", extremes},
};

static void lay_floor(yard *test)
{
    seam_body_desc floor = body_at(SEAM_COLLIDER_BOX, AT(0, -0.5F, 0));
    floor.motion = SEAM_MOTION_STATIC;
    floor.collider.size = AT(100, 1, 100);
    test->floor = add(test, floor);
    seam_physics_set_gravity(test->physics, AT(0, -10, 0));
}

bool seam_contract_check_physics(const seam_physics_adapter *adapter,
                                 const seam_contract_desc *desc, seam_contract_summary *summary)
{
    const seam_contract_desc suite = desc != NULL ? *desc : (seam_contract_desc){0};
    seam_contract_summary counted = {0};
    for (uint32_t i = 0; i < SEAM_COUNT(CASES); i++) {
        if (!seam_suite_includes(&suite, CASES[i].name)) {
            continue;
        }
        yard test = {0};
        test.physics = seam_physics_create(
            &(seam_physics_desc){adapter, seam_verdict_begin(&test.judge, &suite.context)}, NULL);
        if (test.physics != NULL) {
            lay_floor(&test);
            CASES[i].run(&test);
        }
        seam_physics_destroy(test.physics);
        seam_suite_tally(&suite, seam_verdict_end(&test.judge, CASES[i].name, NULL), &counted);
    }
    return seam_suite_end(counted, summary);
}
