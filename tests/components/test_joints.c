// The component Joint. The contract has what each kind of joint does.
#include "scenery.h"

#define JOINT(fields) ", 'Joint': {" fields "}"

static void with_no_fields_a_body_stays_where_it_is_until_its_joint_goes(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Lamp", AT(1, 5, 2) SPHERE BODY("") JOINT("")));
    arena_run(arena, 120);
    assert_vec3_near(arena_position(arena, "Lamp"), 1, 5, 2, 0.01);
    seam_entity_remove(arena->world, arena_entity(arena, "Lamp"), &seam_entity_joint_type);
    arena_run(arena, 30);
    assert_true(arena_position(arena, "Lamp").y < 2);
}

static void a_door_keeps_its_hinge_and_limits_through_a_save_and_a_new_mass(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               ENTITY("Door", AT(1, 0, 0) ", 'MeshPrimitive': {'width': 2, 'height': 3, 'depth': "
                                          "0.1, 'pivotAtBottom': true}" BODY("") JOINT(
                                              "'type': 'hinge', 'anchor': [-1, 0, 0], 'min': 0, "
                                              "'max': 1.5, 'motorSpeed': 1, 'motorForce': 50")));
    arena_run(arena, 60);
    assert_near(EDIT(arena, "Door", seam_entity_joint)->position, 1, 0.03);
    save_and_load(arena);
    EDIT(arena, "Door", seam_rigid_body)->mass = 2;
    arena_run(arena, 120);
    assert_vec3_near(arena_position(arena, "Door"), cosf(1.5F), 0, -sinf(1.5F), 0.02);
    EDIT(arena, "Door", seam_entity_joint)->motor_speed = -1;
    arena_run(arena, 180);
    assert_vec3_near(arena_position(arena, "Door"), 1, 0, 0, 0.02);
}

static void children_give_a_body_two_ropes_and_it_loses_one_with_its_target(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               ENTITY("Seat", AT(0, 4, 0) BOX(2, 0.2, 1)
                                  BODY("'linearDamping': 2")) ENTITY("Hook", AT(1, 6, 0))
                   CHILD("Left", "Seat",
                         AT(-1, 0, 0)
                             JOINT("'type': 'distance', 'targetAnchor': [-1, 6, 0], 'max': 3"))
                       CHILD("Right", "Seat",
                             AT(1, 0, 0) JOINT("'type': 'distance', 'target': 'Hook', 'max': 3")));
    arena_run(arena, 180);
    assert_vec3_near(arena_position(arena, "Seat"), 0, 3, 0, 0.02);
    seam_entity_destroy(arena->world, arena_entity(arena, "Hook"));
    arena_run(arena, 5);
    save_and_load(arena);
    arena_run(arena, 600);
    assert_vec3_near(arena_position(arena, "Seat"), -1, 2, 0, 0.1);
}

static void a_joint_breaks_once_and_stays_broken_in_a_save(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               GROUND ENTITY("Beam", AT(0, 6, 0) BOX(1, 1, 1) STATIC) ENTITY(
                   "Lamp",
                   AT(0, 4, 0) SPHERE BODY("'restitution': 0") JOINT(
                       "'type': 'ball', 'target': 'Beam', 'anchor': [0, 1, 0], 'breakForce': 50")));
    arena_run(arena, 60);
    assert_int_equal(arena_heard(arena, "joint.broke"), 0);
    EDIT(arena, "Lamp", seam_rigid_body)->mass = 3;
    arena_run(arena, 15);
    assert_int_equal(arena_heard(arena, "joint.broke"), 1);
    save_and_load(arena);
    arena_run(arena, 120);
    assert_near(arena_position(arena, "Lamp").y, 0.5, 0.02);
}

static void a_spring_rests_at_the_length_that_it_starts_with(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Bob", AT(0, -2, 0) SPHERE BODY("") JOINT(
                                        "'type': 'distance', 'stiffness': 60, 'damping': 8")));
    arena_run(arena, 240);
    assert_near(arena_position(arena, "Bob").y, -2.5, 0.03);
}

static void one_with_nothing_to_hold_is_named_once(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Post", AT(0, 0, 0) SPHERE STATIC JOINT("")));
    arena_run(arena, 10);
    assert_int_equal(arena->probe.warnings, 1);
    assert_contains(arena->probe.log, "its Joint does nothing without a dynamic body");
    arena->probe.log[0] = '\0';
}

static void with_no_target_a_child_is_held_to_its_parent(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Car", AT(0, 0, 0) BOX(1, 1, 1) BODY("")) CHILD(
                          "Wheel", "Car", AT(1, 0, 0) SPHERE BODY("") JOINT("'type': 'hinge'")));
    arena_run(arena, 1);
    arena_emit(arena, "physics.applyImpulse", "Wheel", &(seam_vec3){4, 0, 0});
    arena_run(arena, 60);
    assert_near(arena_position(arena, "Car").x, 2, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(with_no_fields_a_body_stays_where_it_is_until_its_joint_goes),
        ARENA_TEST(a_door_keeps_its_hinge_and_limits_through_a_save_and_a_new_mass),
        ARENA_TEST(children_give_a_body_two_ropes_and_it_loses_one_with_its_target),
        ARENA_TEST(a_joint_breaks_once_and_stays_broken_in_a_save),
        ARENA_TEST(a_spring_rests_at_the_length_that_it_starts_with),
        ARENA_TEST(one_with_nothing_to_hold_is_named_once),
        ARENA_TEST(with_no_target_a_child_is_held_to_its_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
