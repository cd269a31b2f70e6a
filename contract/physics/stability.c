// What a solver finds hard: stacks, heavy on light, speed, and sleep. All of it is at the settings
// of a scene.
#include "yard.h"

#define UNIT AT(1, 1, 1)

/// Unit boxes, each `gap` above the last.
static void add_stack(const yard *test, seam_body *boxes, uint32_t count, float x, float gap)
{
    for (uint32_t i = 0; i < count; i++) {
        boxes[i] = seam_yard_add(test, seam_yard_box(AT(x, 0.5F + gap + (1 + gap) * i, 0), UNIT));
    }
}

static uint32_t count_asleep(const yard *test, const seam_body *bodies, uint32_t count)
{
    uint32_t asleep = 0;
    for (uint32_t i = 0; i < count; i++) {
        asleep += seam_yard_state(test, bodies[i]).is_asleep;
    }
    return asleep;
}

static void expect_standing(yard *test, const seam_body *boxes, uint32_t count, float x)
{
    const seam_vec3 top = seam_yard_state(test, boxes[count - 1]).position;
    EXPECT_NEAR(test, top.y, count - 0.5F, 0.01F * count);
    EXPECT_NEAR(test, top.x, x, 0.1F);
    EXPECT_NEAR(test, top.z, 0, 0.1F);
}

// ---- Stacks ----

static void stacks(yard *test)
{
    seam_body six[6];
    seam_body ten[10];
    seam_body dropped[6];
    seam_yard_act_as_scene(test);
    add_stack(test, six, 6, 0, 0);
    add_stack(test, ten, 10, 5, 0);
    add_stack(test, dropped, 6, 10, 0.05F);
    seam_yard_run(test, 15);
    expect_standing(test, six, 6, 0);
    expect_standing(test, ten, 10, 5);
    expect_standing(test, dropped, 6, 10);
    EXPECT(test, count_asleep(test, six, 6) == 6 && count_asleep(test, ten, 10) == 10);
    EXPECT(test, count_asleep(test, dropped, 6) == 6);
}

/// Sleep must not be all that holds it up, and nor must its symmetry.
static void restless_stack(yard *test)
{
    seam_body boxes[10];
    seam_yard_act_as_scene(test);
    for (uint32_t i = 0; i < SEAM_COUNT(boxes); i++) {
        seam_body_desc desc = seam_yard_box(AT(i % 2 ? 0 : 0.05F, 0.5F + i, 0.03F * (i % 3)), UNIT);
        desc.state.rotation = seam_quat_from_axis(AT(0, 1, 0), 0.1F * i);
        desc.can_sleep = false;
        boxes[i] = seam_yard_add(test, desc);
    }
    seam_yard_run(test, 15);
    expect_standing(test, boxes, 10, 0);
    EXPECT_NEAR(test, seam_vec3_length(seam_yard_state(test, boxes[9]).velocity), 0, 0.1F);
    EXPECT(test, test->began == 10 && test->ended == 0);
}

static void heavy_on_light(yard *test)
{
    seam_body boxes[4];
    seam_yard_act_as_scene(test);
    for (uint32_t i = 0; i < SEAM_COUNT(boxes); i++) {
        const float heights[] = {0.5F, 1.5F, 0.5F, 2};
        seam_body_desc desc = seam_yard_box(AT(i < 2 ? 0 : 5, heights[i], 0), UNIT);
        desc.mass = i % 2 ? 20 : 1;
        boxes[i] = seam_yard_add(test, desc);
    }
    seam_yard_run(test, 10);
    expect_standing(test, boxes, 2, 0);
    EXPECT_NEAR(test, seam_yard_state(test, boxes[3]).position.y, 1.5F, 0.02F);
    EXPECT(test, count_asleep(test, boxes, 4) == 4);
}

static void long_and_short_steps(yard *test)
{
    const uint32_t rates[] = {10, 240};
    seam_yard_act_as_scene(test);
    for (uint32_t i = 0; i < SEAM_COUNT(rates); i++) {
        seam_body boxes[6];
        add_stack(test, boxes, 6, 10.0F * i, 0);
        const seam_body ball =
            seam_yard_add(test, seam_yard_body(SEAM_COLLIDER_SPHERE, AT(10.0F * i, 30, 5)));
        for (uint32_t step = 1; step <= 10 * rates[i]; step++) {
            seam_yard_step(test, 1.0F / rates[i]);
            if (step == rates[i]) {
                EXPECT_NEAR(test, seam_yard_state(test, ball).position.y, 15, 0.5F);
            }
        }
        expect_standing(test, boxes, 6, 10.0F * i);
        EXPECT_NEAR(test, seam_yard_state(test, ball).position.y, 0.5F, 0.02F);
        EXPECT(test, count_asleep(test, boxes, 6) == 6 && count_asleep(test, &ball, 1) == 1);
    }
}

// ---- Speed ----

/// It comes back up at half the speed that it came down at.
static void drop_ball(yard *test, float height)
{
    seam_body_desc desc = seam_body_defaults();
    desc.state.position = AT(0.3F, height, 0.7F);
    const seam_body ball = seam_yard_add(test, desc);
    const float speed = sqrtf(2 * 30 * height);
    const uint32_t began = test->began;
    float lowest = height;
    float fastest = 0;
    for (uint32_t i = 0; i < (uint32_t)(60 * speed / 30) + 10; i++) {
        seam_yard_step(test, 1.0F / 60);
        lowest = fminf(lowest, seam_yard_state(test, ball).position.y);
        fastest = fmaxf(fastest, seam_yard_state(test, ball).velocity.y);
    }
    EXPECT(test, lowest > 0.25F && test->began == began + 1);
    EXPECT_NEAR(test, fastest, speed / 2, speed / 20);
    seam_body_destroy(test->physics, ball);
}

static void long_falls(yard *test)
{
    seam_yard_act_as_scene(test);
    drop_ball(test, 100);
    drop_ball(test, 400);
    seam_yard_lay_grid(test, 20, 20, 0.5F, 0.5F);
    drop_ball(test, 100);
    drop_ball(test, 400);
}

/// Something 0.3 across, at 40 a second along X.
static seam_body shoot(const yard *test, seam_collider_kind kind, seam_vec3 from)
{
    seam_body_desc desc = seam_yard_box(from, AT(0.3F, 0.3F, 0.3F));
    desc.collider.kind = kind;
    desc.collider.radius = 0.15F;
    desc.state.velocity.x = 40;
    return seam_yard_add(test, desc);
}

static void thin_walls(yard *test)
{
    seam_physics_set_gravity(test->physics, AT(0, 0, 0));
    seam_body_desc wall = seam_yard_box(AT(5.17F, 10, 0), AT(0.2F, 8, 8));
    wall.motion = SEAM_MOTION_STATIC;
    seam_yard_add(test, wall);
    // From each of these it meets the wall at another moment of a step.
    for (uint32_t i = 0; i < 12; i++) {
        const bool is_ball = i < 6;
        const seam_body shot = shoot(test, is_ball ? SEAM_COLLIDER_SPHERE : SEAM_COLLIDER_BOX,
                                     AT(0.11F * (i % 6), 10, 0));
        seam_yard_run(test, 0.5F);
        EXPECT(test, seam_yard_state(test, shot).position.x < 4 && test->began == i + 1);
        EXPECT_NEAR(test, seam_yard_state(test, shot).velocity.x, -20, is_ball ? 1 : 10);
        seam_body_destroy(test->physics, shot);
    }
}

static void fast_bodies_meet(yard *test)
{
    seam_physics_set_gravity(test->physics, AT(0, 0, 0));
    seam_body_desc desc = seam_yard_box(AT(5.17F, 10, 0), AT(0.2F, 2, 2));
    desc.state.is_asleep = true;
    const seam_body board = seam_yard_add(test, desc);
    const seam_body shot = shoot(test, SEAM_COLLIDER_SPHERE, AT(0, 10, 0));
    seam_yard_run(test, 0.5F);
    // They share the momentum, and part at half the speed that they met at.
    EXPECT_NEAR(test, seam_yard_state(test, shot).velocity.x, 10, 1);
    EXPECT_NEAR(test, seam_yard_state(test, board).velocity.x, 30, 1);
}

/// What keeps a fast body out of a surface must not hold it back along one.
static void fast_along_surfaces(yard *test)
{
    seam_yard_act_as_scene(test);
    for (uint32_t i = 0; i < 4; i++) {
        if (i == 2) {
            seam_yard_lay_grid(test, 100, 50, 0, 0.5F);
        }
        seam_body_set_surface(test->physics, test->floor, 0, 0.5F);
        const seam_body shot =
            shoot(test, i % 2 ? SEAM_COLLIDER_BOX : SEAM_COLLIDER_SPHERE, AT(-20, 0.15F, 0.3F));
        seam_body_set_surface(test->physics, shot, 0, 0.5F);
        seam_yard_run(test, 1);
        EXPECT_NEAR(test, seam_yard_state(test, shot).position.x, 20, 0.5F);
        EXPECT_NEAR(test, seam_yard_state(test, shot).position.y, 0.15F, 0.02F);
        seam_body_destroy(test->physics, shot);
    }
}

// ---- Sleep ----

static void coming_to_rest(yard *test)
{
    seam_body bodies[12];
    seam_yard_act_as_scene(test);
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        seam_body_desc desc = seam_yard_box(AT(0.3F * (i % 3), 1 + 1.8F * i, 0.2F * (i % 4)), UNIT);
        desc.state.rotation = seam_quat_from_axis(AT(0.6F, 0, 0.8F), 0.4F * i);
        bodies[i] = seam_yard_add(test, desc);
    }
    seam_body_desc desc = seam_body_defaults();
    desc.state.position = AT(40, 5, 40);
    const seam_body ball = seam_yard_add(test, desc);
    seam_yard_run(test, 12);
    EXPECT(test, count_asleep(test, bodies, 12) == 12 && count_asleep(test, &ball, 1) == 1);
    for (uint32_t i = 0; i < SEAM_COUNT(bodies); i++) {
        EXPECT(test, seam_yard_state(test, bodies[i]).position.y > 0.48F);
    }
    uint32_t move_count = 1;
    seam_physics_moves(test->physics, &move_count);
    EXPECT(test, move_count == 0);
}

static void add_sleeping_stack(const yard *test, seam_body *boxes, uint32_t count, float x)
{
    for (uint32_t i = 0; i < count; i++) {
        seam_body_desc desc = seam_yard_box(AT(x, 0.5F + i, 0), UNIT);
        desc.state.is_asleep = true;
        boxes[i] = seam_yard_add(test, desc);
    }
}

static void added_asleep(yard *test)
{
    seam_body boxes[3];
    seam_yard_act_as_scene(test);
    add_sleeping_stack(test, boxes, 3, 0);
    seam_body_desc desc = seam_yard_box(AT(5, 5, 0), UNIT);
    desc.state.is_asleep = true;
    const seam_body hanging = seam_yard_add(test, desc);
    seam_yard_run(test, 0.1F);
    desc = seam_yard_box(AT(1, 0.5F, 0), UNIT);
    desc.motion = SEAM_MOTION_STATIC;
    seam_yard_add(test, desc);
    seam_yard_run(test, 0.1F);
    EXPECT(test,
           count_asleep(test, boxes, 3) == 3 && seam_yard_state(test, hanging).position.y == 5);
    seam_body_apply_impulse(test->physics, hanging, AT(0, 0, 0), NULL);
    seam_yard_run(test, 3);
    EXPECT_NEAR(test, seam_yard_state(test, hanging).position.y, 0.5F, 0.02F);
    seam_body_destroy(test->physics, boxes[0]);
    seam_yard_run(test, 3);
    EXPECT_NEAR(test, seam_yard_state(test, boxes[2]).position.y, 1.5F, 0.03F);
}

static void waking(yard *test)
{
    seam_body hit[3];
    seam_body undermined[3];
    seam_body saved[3];
    seam_yard_act_as_scene(test);
    add_stack(test, hit, 3, 0, 0);
    add_stack(test, undermined, 3, -10, 0);
    add_sleeping_stack(test, saved, 3, -20);
    seam_yard_run(test, 5);
    EXPECT(test, count_asleep(test, hit, 3) == 3 && count_asleep(test, undermined, 3) == 3);

    for (uint32_t i = 0; i < 2; i++) {
        seam_body_desc ram = seam_yard_box(AT(-20.0F * i, 0.5F, -1.5F), UNIT);
        ram.mass = 20;
        ram.state.velocity.z = 10;
        seam_yard_add(test, ram);
    }
    seam_yard_run(test, 0.2F);
    EXPECT(test, count_asleep(test, hit, 3) == 0 && count_asleep(test, saved, 3) == 0);
    EXPECT(test, seam_yard_state(test, hit[0]).position.z > 0.5F);
    EXPECT(test, count_asleep(test, undermined, 3) == 3);

    seam_body_set_state(test->physics, undermined[0],
                        &(seam_body_state){AT(-10, 0.5F, 9), seam_quat_identity()});
    seam_yard_run(test, 3);
    EXPECT_NEAR(test, seam_yard_state(test, undermined[2]).position.y, 1.5F, 0.03F);
}

static void contacts_outlast_sleep(yard *test)
{
    seam_body boxes[3];
    seam_yard_act_as_scene(test);
    add_stack(test, boxes, 3, 0, 0);
    for (uint32_t i = 0; i < 3; i++) {
        seam_yard_run(test, 4);
        EXPECT(test, count_asleep(test, boxes, 3) == 3);
        seam_body_apply_impulse(test->physics, boxes[i], AT(0.2F, 0, 0), NULL);
        seam_yard_run(test, 0.1F);
        EXPECT(test, count_asleep(test, boxes, 3) == 0);
    }
    EXPECT(test, test->began == 3 && test->ended == 0);
}

const yard_case seam_stability_cases[] = {
    {"physics.stacks", stacks},
    {"physics.stacks.restless", restless_stack},
    {"physics.stacks.heavy", heavy_on_light},
    {"physics.stacks.rates", long_and_short_steps},
    {"physics.fast.falls", long_falls},
    {"physics.fast.walls", thin_walls},
    {"physics.fast.bodies", fast_bodies_meet},
    {"physics.fast.along", fast_along_surfaces},
    {"physics.sleep.rest", coming_to_rest},
    {"physics.sleep.added", added_asleep},
    {"physics.sleep.waking", waking},
    {"physics.sleep.contacts", contacts_outlast_sleep},
    {NULL},
};
