// What an entity collides as, and queries that answer in entities.
#include "scenery.h"

/// The scratch model, lying flat: its corners are the origin, +X and +Z.
#define FLAT "'rotation': [1.5707963, 0, 0]"

static void the_shape_follows_the_primitive(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        GROUND ENTITY("Plank", AT(0, 0.25, 0) BOX(10, 0.5, 1) BODY("'mass': 0")) ENTITY(
            "Ball", AT(0, 9, 0) SPHERE BODY("'restitution': 0"))
            ENTITY("Crate", AT(15, 3, 0) BOX(4, 0.5, 1) BODY("")) ENTITY(
                "Drum",
                AT(0, 1, 5) ", 'MeshPrimitive': {'primitive': 'cylinder', 'diameter': 2}" STATIC)
                ENTITY("Cone", AT(0, 1, 10) ", 'MeshPrimitive': {'primitive': 'cylinder', "
                                            "'diameter': 2, 'diameterTop': 0}" STATIC)
                    ENTITY("Ring", AT(0, 1, 15) ", 'MeshPrimitive': {'primitive': 'torus', "
                                                "'diameter': 2, 'thickness': 0.5}" STATIC)
                        ENTITY("Egg",
                               "'Transform': {'position': [0, 1, 20], 'scale': [4, 1, 1]}" SPHERE
                                   STATIC)
                            ENTITY("Post", AT(0, 0, 25) ", 'MeshPrimitive': {'height': 3, "
                                                        "'pivotAtBottom': true}" STATIC));
    arena_run(arena, 240);
    assert_near(arena_position(arena, "Ball").y, 1, 0.02);
    assert_near(arena_position(arena, "Crate").y, 0.25, 0.02);
    assert_near(height_at(arena, 0.9F, 5), 1.5, 0.002);
    assert_near(height_at(arena, 0.9F, 5.9F), 0, 0.002);
    assert_near(height_at(arena, 0.5F, 10), 1, 0.02);
    assert_near(height_at(arena, 0, 15), 0, 0.002);
    assert_near(height_at(arena, 1, 15), 1.25, 0.02);
    assert_near(height_at(arena, 1.6F, 20), 1.3, 0.02);
    assert_near(height_at(arena, 0, 25), 3, 0.002);
}

static void the_size_follows_a_model_with_its_scale_fit_and_parents(void **state)
{
    test_arena *arena = *state;
    arena_write_model();
    arena_load(arena,
               ENTITY("Fitted", AT(0, 2, 0) ", 'Mesh': {'src': 'model.gltf', 'fit': {'fitLength': "
                                            "20, 'pitch': 1.5707963, 'seatOnGround': false}}" BODY(
                                                "'shapeType': 'mesh'"))
                   ENTITY("Root", "'Transform': {'position': [-30, 0, 0], 'scale': [2, 2, 2]}")
                       CHILD("Boxed", "Root",
                             AT(0, 1, 0) ", 'Mesh': {'src': 'model.gltf', 'scale': 3}" BODY(
                                 "'shapeType': 'box', 'mass': 0")));
    arena_run(arena, 2);
    assert_near(height_at(arena, 18, 1), 2, 0.002);
    assert_true(isnan(height_at(arena, 18, 3)));
    assert_near(height_at(arena, -24.1F, 0), 8, 0.002);
    assert_true(isnan(height_at(arena, -23.9F, 0)));
    EDIT(arena, "Root", seam_transform)->scale = seam_vec3_make(1, 1, 1);
    arena_run(arena, 1);
    assert_near(height_at(arena, -27.1F, 0), 4, 0.002);
    EDIT(arena, "Root", seam_transform)->position.y = 5;
    arena_run(arena, 1);
    assert_near(height_at(arena, -27.1F, 0), 9, 0.002);
}

static void a_dynamic_model_is_a_hull_and_one_that_is_flat_still_lands(void **state)
{
    test_arena *arena = *state;
    arena_write_model();
    arena_load(arena, GROUND ENTITY("Sail", "'Transform': {'position': [0, 5, 0], " FLAT
                                            "}, 'Mesh': {'src': 'model.gltf', 'scale': 5}" BODY(""))
                          ENTITY("Sheet", "'Transform': {'position': [9, 5, 0], " FLAT
                                          "}, 'Mesh': {'src': 'model.gltf', 'scale': 5}" BODY(
                                              "'shapeType': 'box'")));
    arena_run(arena, 300);
    assert_near(arena_position(arena, "Sail").y, 0, 0.04);
    assert_near(arena_position(arena, "Sheet").y, 0, 0.04);
}

static void size_and_offset_need_no_mesh(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               GROUND ENTITY("Bare", AT(9, 5, 0) BODY("")) ENTITY(
                   "Wall", AT(0, 0, 0) BODY("'mass': 0, 'size': [4, 2, 1], 'offset': [0, 1, 3]"))
                   ENTITY("Ball", AT(-9, 5, 0) SPHERE BODY("'size': [3, 3, 3]")));
    arena_run(arena, 300);
    assert_near(arena_position(arena, "Bare").y, 0.5, 0.02);
    assert_near(height_at(arena, 1.9F, 3.4F), 2, 0.002);
    assert_near(height_at(arena, 1.9F, 2.4F), 0, 0.002);
    assert_near(arena_position(arena, "Ball").y, 1.5, 0.02);
}

static void children_make_a_compound_that_follows_their_changes(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND ENTITY("Table", AT(0, 3, 0) BODY("'restitution': 0"))
                          CHILD("Top", "Table", AT(0, 0, 0) BOX(4, 0.2, 2))
                              CHILD("Legs", "Table", AT(0, -0.5, 0))
                                  CHILD("Left", "Legs", AT(-1.8, 0, 0) BOX(0.2, 1, 2))
                                      CHILD("Right", "Legs", AT(1.8, 0, 0) BOX(0.2, 1, 2))
                                          ENTITY("Vase", AT(0, 0.6, 0) BOX(0.5, 1, 0.5)));
    arena_run(arena, 180);
    assert_vec3_near(arena_position(arena, "Table"), 0, 1, 0, 0.03);
    assert_true(EDIT(arena, "Table", seam_rigid_body)->is_asleep);
    const seam_physics_ray through = {{0, 0.4F, 9}, {0, 0, -1}, 20};
    assert_false(seam_world_cast_ray(arena->world, &through, (seam_entity){0}, NULL));

    seam_entity_set_parent(arena->world, arena_entity(arena, "Vase"), arena_entity(arena, "Top"),
                           SEAM_KEEP_LOCAL_POSE);
    arena_run(arena, 1);
    assert_near(height_at(arena, 0, 0), 2.1, 0.03);
    arena_run(arena, 120);
    seam_entity_destroy(arena->world, arena_entity(arena, "Legs"));
    arena_run(arena, 120);
    assert_near(arena_position(arena, "Table").y, 0.1, 0.03);
}

static void a_static_compound_keeps_the_holes_of_its_parts(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        ENTITY("Hoop", AT(0, 3, 0) BOX(1, 1, 1) BODY("'shapeType': 'compound', 'mass': 0")) CHILD(
            "Ring", "Hoop",
            AT(3, 0,
               0) ", 'MeshPrimitive': {'primitive': 'torus', 'diameter': 2, 'thickness': 0.5}"));
    arena_run(arena, 1);
    assert_near(height_at(arena, 0.1F, 0.2F), 3.5, 0.002);
    assert_near(height_at(arena, 4, 0), 3.25, 0.02);
    assert_true(isnan(height_at(arena, 3, 0)));
}

static void a_kinematic_mesh_carries_a_crate(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        ENTITY(
            "Table",
            AT(0, 0, 0) BOX(6, 1, 6) ", 'Spin': {'speed': 0.5}" BODY(
                "'shapeType': 'mesh', 'motionType': 'kinematic', 'friction': 1, 'restitution': 0"))
            ENTITY("Crate", AT(1.5, 1, 0) BOX(1, 1, 1) BODY("'friction': 1, 'restitution': 0")));
    arena_run(arena, 180);
    assert_vec3_near(arena_position(arena, "Crate"), 1.5F * cosf(1.5F), 1, -1.5F * sinf(1.5F),
                     0.06);
}

static void a_kinematic_body_goes_by_its_velocity_and_stops(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Lift", AT(0, 0, 0) BOX(4, 1, 4)
                                         BODY("'motionType': 'kinematic', 'velocity': [0, 2, 0]")));
    arena_run(arena, 60);
    assert_near(arena_position(arena, "Lift").y, 2, 0.001);
    EDIT(arena, "Lift", seam_rigid_body)->velocity.y = 0;
    EDIT(arena, "Lift", seam_transform)->position.y = 2.1F;
    arena_run(arena, 60);
    assert_near(height_at(arena, 0, 0), 2.6, 0.002);
}

static void a_body_below_another_falls_by_itself(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND CHILD("Kid", "Parent", AT(3, 4, 0) SPHERE BODY("'restitution': 0"))
                          ENTITY("Parent", AT(0, 9, 0) SPHERE BODY("'restitution': 0")));
    arena_run(arena, 30);
    assert_near(arena_position(arena, "Kid").y - arena_position(arena, "Parent").y, 4, 0.001);
}

static void nothing_falls_while_its_ground_is_being_read(void **state)
{
    test_arena *arena = *state;
    arena_write_model();
    arena_load(arena, ENTITY("Ball", AT(1, 0.6, 1) SPHERE BODY("'restitution': 0"))
                          ENTITY("Level", "'Transform': {" FLAT
                                          "}, 'Mesh': {'src': 'model.gltf', 'scale': 9}" STATIC));
    seam_system_set_enabled(seam_system_find(arena->world, "Mesh"), false);
    arena_run(arena, 60);
    seam_system_set_enabled(seam_system_find(arena->world, "Mesh"), true);
    arena_run(arena, 60);
    assert_near(arena_position(arena, "Ball").y, 0.5, 0.02);
}

static void queries_answer_in_entities(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Near", AT(3, 0, 0) SPHERE BODY("'mass': 0, 'collisionGroup': 2"))
                          ENTITY("Zone", AT(1, 0, 0) SPHERE BODY("'mass': 0, 'isTrigger': true"))
                              ENTITY("Far", AT(6, 0, 0) BOX(1, 1, 1) STATIC));
    arena_run(arena, 1);
    const seam_entity none = {0};
    const seam_entity near = arena_entity(arena, "Near");
    const seam_entity far = arena_entity(arena, "Far");
    seam_entity_hit hits[2];
    seam_physics_ray ray = {{0, 0, 0}, {1, 0, 0}, 9};
    assert_true(seam_world_cast_ray(arena->world, &ray, none, hits) && hits->entity.id == near.id);
    assert_true(seam_world_cast_ray(arena->world, &ray, near, hits) && hits->entity.id == far.id);
    ray.kinds = SEAM_BODIES_TRIGGER;
    assert_true(seam_world_cast_ray(arena->world, &ray, none, hits));
    assert_int_equal(hits->entity.id, arena_entity(arena, "Zone").id);

    seam_shape_query ball = {
        {SEAM_COLLIDER_SPHERE, .radius = 1}, .direction = {1, 0, 0}, .length = 9, .mask = 1};
    assert_true(seam_world_cast_shape(arena->world, &ball, none, hits) &&
                hits->entity.id == far.id);
    assert_near(hits->distance, 4.5, 0.002);
    ball = (seam_shape_query){{SEAM_COLLIDER_SPHERE, .radius = 6}};
    assert_int_equal(seam_world_overlap(arena->world, &ball, none, hits, 1), 2);
    assert_int_equal(seam_world_overlap(arena->world, &ball, near, hits, 2), 1);
    assert_int_equal(hits->entity.id, far.id);
    assert_near(hits->distance, -0.5, 0.002);
}

static void a_query_sees_new_bodies_and_a_trigger_stays_put(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND ENTITY("Crate", AT(3, 0.5, 0) BOX(1, 1, 1) BODY(""))
                          ENTITY("Plate", AT(0, 1, 0) BODY("'isTrigger': true")));
    assert_near(height_at(arena, 3, 0), 1, 0.002);
    arena_run(arena, 30);
    save_and_load(arena);
    assert_near(height_at(arena, 0, 0), 0, 0.002);
    assert_near(arena_position(arena, "Plate").y, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_shape_follows_the_primitive),
        ARENA_TEST(the_size_follows_a_model_with_its_scale_fit_and_parents),
        ARENA_TEST(a_dynamic_model_is_a_hull_and_one_that_is_flat_still_lands),
        ARENA_TEST(size_and_offset_need_no_mesh),
        ARENA_TEST(children_make_a_compound_that_follows_their_changes),
        ARENA_TEST(a_static_compound_keeps_the_holes_of_its_parts),
        ARENA_TEST(a_kinematic_mesh_carries_a_crate),
        ARENA_TEST(a_kinematic_body_goes_by_its_velocity_and_stops),
        ARENA_TEST(a_body_below_another_falls_by_itself),
        ARENA_TEST(nothing_falls_while_its_ground_is_being_read),
        ARENA_TEST(queries_answer_in_entities),
        ARENA_TEST(a_query_sees_new_bodies_and_a_trigger_stays_put),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
