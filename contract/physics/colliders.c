// Each kind of collider, at the settings of a scene.
#include "yard.h"

static seam_quat on_its_side(void)
{
    return seam_quat_from_axis(AT(0, 0, 1), SEAM_PI / 2);
}

static seam_body_desc shaped(seam_collider_kind kind, seam_vec3 position)
{
    seam_body_desc desc = seam_body_defaults();
    desc.collider.kind = kind;
    desc.state.position = position;
    return desc;
}

#define EXPECT_RESTING(test, body, height)                                                         \
    do {                                                                                           \
        EXPECT_NEAR(test, seam_yard_state(test, body).position.y, height, 0.02F);                  \
        EXPECT(test, seam_yard_state(test, body).is_asleep);                                       \
    } while (false)

// ---- Meshes ----

/// A level square, 8 across, of which `indices` makes triangles.
static seam_body_desc square(seam_vec3 position, const uint32_t *indices, uint32_t count)
{
    static const seam_vec3 corners[] = {{-4, 0, -4}, {-4, 0, 4}, {4, 0, 4}, {4, 0, -4}};
    seam_body_desc desc = shaped(SEAM_COLLIDER_MESH, position);
    desc.collider = (seam_collider){SEAM_COLLIDER_MESH, .positions = corners, .vertex_count = 4,
                                    .indices = indices, .index_count = count};
    desc.motion = SEAM_MOTION_STATIC;
    return desc;
}

static const uint32_t FACING_UP[] = {0, 1, 2, 0, 2, 3};

static void fine_meshes(yard *test)
{
    seam_yard_act_as_scene(test);
    seam_yard_lay_grid(test, 20, 80, 0.5F, 0.5F);
    seam_body_desc desc = seam_yard_box(AT(3, 0.3F, 5), AT(6, 0.3F, 2));
    desc.restitution = 0;
    const seam_body plank = seam_yard_add(test, desc);
    desc = shaped(SEAM_COLLIDER_CAPSULE, AT(-3, 1, -3));
    desc.state.rotation = on_its_side();
    const seam_body capsule = seam_yard_add(test, desc);
    const seam_body can = seam_yard_add(test, shaped(SEAM_COLLIDER_CYLINDER, AT(3, 1.5F, -3)));
    seam_yard_run(test, 6);
    EXPECT_RESTING(test, plank, 0.15F);
    EXPECT_RESTING(test, capsule, 0.5F);
    EXPECT_RESTING(test, can, 1);
    EXPECT_NEAR(test, seam_yard_state(test, plank).position.x, 3, 0.05F);
    EXPECT_NEAR(test, seam_yard_state(test, plank).position.z, 5, 0.05F);
}

/// Mirrored, wound both ways, and with each triangle there twice; from above and from below.
static void either_side(yard *test)
{
    static const uint32_t windings[][12] = {
        {0, 2, 1, 0, 3, 2}, {0, 1, 2, 0, 3, 2}, {0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2}};
    for (uint32_t i = 0; i < 2 * SEAM_COUNT(windings); i++) {
        const float up = i % 2 ? -1 : 1;
        const float z = 10.0F * i;
        seam_physics_set_gravity(test->physics, AT(0, -30 * up, 0));
        seam_yard_add(test, square(AT(0, 10, z), windings[i / 2], i / 2 == 2 ? 12 : 6));
        seam_body bodies[3];
        for (seam_collider_kind kind = 0; kind < SEAM_COUNT(bodies); kind++) {
            seam_body_desc desc = shaped(kind, AT(2.1F * kind - 2, 10 + 1.5F * up, z + 0.3F));
            desc.locks_rotation = kind == SEAM_COLLIDER_CAPSULE;
            bodies[kind] = seam_yard_add(test, desc);
        }
        seam_yard_run(test, 5);
        for (seam_collider_kind kind = 0; kind < SEAM_COUNT(bodies); kind++) {
            EXPECT_RESTING(test, bodies[kind], 10 + (kind == SEAM_COLLIDER_CAPSULE ? up : up / 2));
            seam_body_destroy(test->physics, bodies[kind]);
        }
    }
}

static void internal_edges(yard *test)
{
    seam_body bodies[3];
    seam_yard_act_as_scene(test);
    seam_yard_lay_grid(test, 100, 50, 0, 0);
    for (seam_collider_kind kind = 0; kind < SEAM_COUNT(bodies); kind++) {
        const bool is_capsule = kind == SEAM_COLLIDER_CAPSULE;
        seam_body_desc desc = shaped(kind, AT(-30, is_capsule ? 1 : 0.5F, 4.0F * kind + 0.3F));
        desc.friction = 0;
        desc.locks_rotation = is_capsule;
        desc.state.velocity.x = 8;
        bodies[kind] = seam_yard_add(test, desc);
    }
    seam_yard_run(test, 7);
    for (seam_collider_kind kind = 0; kind < SEAM_COUNT(bodies); kind++) {
        const seam_body_state state = seam_yard_state(test, bodies[kind]);
        EXPECT_NEAR(test, state.velocity.x, 8, 0.05F);
        EXPECT_NEAR(test, state.position.x, 26, 0.2F);
        EXPECT_NEAR(test, state.position.z, 4.0F * kind + 0.3F, 0.1F);
    }
    EXPECT(test, test->began == 3 && test->ended == 0);
}

static void turning_mesh(yard *test)
{
    seam_yard_act_as_scene(test);
    seam_body_desc desc = square(AT(0, 2, 0), FACING_UP, 6);
    desc.motion = SEAM_MOTION_KINEMATIC;
    desc.state.angular_velocity.y = 0.5F;
    desc.state.velocity.y = 0.25F;
    desc.friction = 1;
    seam_yard_add(test, desc);
    desc = seam_yard_box(AT(1.5F, 2.5F, 0), AT(1, 1, 1));
    const seam_body crate = seam_yard_add(test, desc);
    seam_yard_run(test, 4);
    const seam_body_state state = seam_yard_state(test, crate);
    EXPECT_NEAR(test, state.position.x, 1.5F * seam_cos(2), 0.1F);
    EXPECT_NEAR(test, state.position.z, -1.5F * seam_sin(2), 0.1F);
    EXPECT_NEAR(test, state.position.y, 3.5F, 0.02F);
    EXPECT_NEAR(test, seam_quat_rotate(state.rotation, AT(1, 0, 0)).x, seam_cos(2), 0.1F);
}

/// One mesh in three places, of which one is turned and one goes.
static void shared_shapes(yard *test)
{
    seam_body shelves[3];
    seam_body balls[3];
    seam_yard_act_as_scene(test);
    for (uint32_t i = 0; i < SEAM_COUNT(shelves); i++) {
        seam_body_desc desc = square(AT(20.0F * i, 1 + i, 0), FACING_UP, 6);
        desc.state.rotation = seam_quat_from_axis(AT(0, 1, 0), i == 1 ? SEAM_PI / 4 : 0);
        shelves[i] = seam_yard_add(test, desc);
        balls[i] = seam_yard_add(
            test, shaped(SEAM_COLLIDER_SPHERE, AT(20.0F * i + (i == 1 ? 5 : 1), 4, 0)));
    }
    seam_body_destroy(test->physics, shelves[0]);
    seam_yard_run(test, 5);
    EXPECT_RESTING(test, balls[0], 0.5F);
    EXPECT_RESTING(test, balls[1], 2.5F);
    EXPECT_RESTING(test, balls[2], 3.5F);
}

// ---- Solids ----

static void cylinders(yard *test)
{
    seam_yard_act_as_scene(test);
    const seam_body lower = seam_yard_add(test, shaped(SEAM_COLLIDER_CYLINDER, AT(0, 1.2F, 0)));
    const seam_body upper = seam_yard_add(test, shaped(SEAM_COLLIDER_CYLINDER, AT(0.1F, 3.3F, 0)));
    seam_body_desc desc = shaped(SEAM_COLLIDER_CYLINDER, AT(5, 1, 0));
    desc.state.rotation = on_its_side();
    const seam_body lying = seam_yard_add(test, desc);
    desc.state.position = AT(10, 0.5F, -10);
    desc.state.velocity.z = 3;
    desc.angular_damping = 0;
    const seam_body rolling = seam_yard_add(test, desc);
    seam_yard_run(test, 6);
    EXPECT_RESTING(test, lower, 1);
    EXPECT_RESTING(test, upper, 3);
    EXPECT_RESTING(test, lying, 0.5F);
    // Setting a solid cylinder turning takes a third of its speed.
    EXPECT_NEAR(test, seam_yard_state(test, rolling).velocity.z, 2, 0.1F);
    EXPECT_NEAR(test, seam_yard_state(test, rolling).position.x, 10, 0.2F);
}

static seam_body_desc hull_of(const seam_vec3 *points, uint32_t count, seam_vec3 position)
{
    seam_body_desc desc = shaped(SEAM_COLLIDER_HULL, position);
    desc.collider.positions = points;
    desc.collider.vertex_count = count;
    return desc;
}

static void hulls(yard *test)
{
    // The first point is inside, and the next four make a flat square.
    static const seam_vec3 pyramid[] = {{0, 0, 0},     {-1, -0.4F, -1}, {1, -0.4F, -1},
                                        {1, -0.4F, 1}, {-1, -0.4F, 1},  {0, 1.2F, 0}};
    static const seam_vec3 wedge[] = {{-4, 0, -2}, {-4, 0, 2}, {4, 0, -2},
                                      {4, 0, 2},   {4, 2, -2}, {4, 2, 2}};
    seam_yard_act_as_scene(test);
    seam_body_desc desc = hull_of(pyramid, 6, AT(0, 1, 0));
    desc.state.rotation = seam_quat_from_axis(AT(0.6F, 0, 0.8F), 0.2F);
    const seam_body solid = seam_yard_add(test, desc);
    const seam_body flat = seam_yard_add(test, hull_of(pyramid + 1, 4, AT(5, 1, 0)));
    desc = hull_of(pyramid + 1, 4, AT(10, 3.4F, 0));
    desc.motion = SEAM_MOTION_STATIC;
    seam_yard_add(test, desc);
    const seam_body on_flat = seam_yard_add(test, seam_yard_box(AT(10, 5, 0), AT(1, 1, 1)));
    desc = hull_of(wedge, 6, AT(20, 0, 0));
    desc.motion = SEAM_MOTION_STATIC;
    seam_yard_add(test, desc);
    desc = seam_yard_box(AT(20, 1.52F, 0), AT(1, 1, 1));
    desc.state.rotation = seam_quat_from_axis(AT(0, 0, 1), seam_atan2(1, 4));
    const seam_body on_slope = seam_yard_add(test, desc);
    seam_yard_run(test, 6);
    EXPECT_RESTING(test, solid, 0.4F);
    EXPECT_RESTING(test, flat, 0.42F);
    EXPECT_RESTING(test, on_flat, 3.5F);
    EXPECT_RESTING(test, on_slope, 1.515F);
}

/// A table, with a box on its top and a ball that goes between its legs.
static void compounds(yard *test)
{
    seam_collider_part parts[5] = {{{SEAM_COLLIDER_BOX, {4, 0.2F, 4}}, {0, 0.1F, 0}, {0, 0, 0, 1}}};
    for (uint32_t i = 1; i < SEAM_COUNT(parts); i++) {
        parts[i] = (seam_collider_part){{SEAM_COLLIDER_BOX, {1.5F, 0.3F, 0.3F}},
                                        {i % 2 ? 1.5F : -1.5F, -0.75F, i > 2 ? 1.5F : -1.5F},
                                        on_its_side()};
    }
    seam_yard_act_as_scene(test);
    seam_body_desc desc = shaped(SEAM_COLLIDER_COMPOUND, AT(0, 1.7F, 0));
    desc.collider.parts = parts;
    desc.collider.part_count = SEAM_COUNT(parts);
    desc.mass = 5;
    const seam_body table = seam_yard_add(test, desc);
    const seam_body box = seam_yard_add(test, seam_yard_box(AT(0.5F, 2.6F, 0), AT(1, 1, 1)));
    seam_yard_run(test, 5);
    EXPECT(test, test->began - test->ended == 2);
    desc = shaped(SEAM_COLLIDER_SPHERE, AT(-5, 0.5F, 0));
    desc.state.velocity.x = 10;
    const seam_body ball = seam_yard_add(test, desc);
    seam_yard_run(test, 2);
    EXPECT_RESTING(test, table, 1.5F);
    EXPECT_RESTING(test, box, 2.2F);
    EXPECT(test, seam_yard_state(test, ball).position.x > 5);
}

const yard_case seam_collider_cases[] = {
    {"physics.meshes.fine", fine_meshes},
    {"physics.meshes.sides", either_side},
    {"physics.meshes.edges", internal_edges},
    {"physics.meshes.turning", turning_mesh},
    {"physics.colliders.shared", shared_shapes},
    {"physics.colliders.cylinders", cylinders},
    {"physics.colliders.hulls", hulls},
    {"physics.colliders.compounds", compounds},
    {NULL},
};
