#include "arcade/arena.h"

#define GROUND                                                                                     \
    ENTITY("Ground", "'MeshPrimitive': {'primitive': 'ground', 'width': 40, 'depth': 40}")
#define BALL(place, body)                                                                          \
    ENTITY("Ball", place                                                                           \
           ", 'MeshPrimitive': {'primitive': 'sphere', 'diameter': 1}, 'Physics': {" body "}")
#define SLAB(body)                                                                                 \
    ENTITY("Slab", AT(0, 2, 0) ", 'MeshPrimitive': {'width': 4, 'height': 1, 'depth': 4}, "        \
                               "'Physics': {'shapeType': 'box', " body "}")

#define CRATE(name, y) ENTITY(name, AT(0, y, 0) ", 'MeshPrimitive': {}, 'Physics': {}")

static seam_rigid_body *ball(const test_arena *arena)
{
    return arena_edit(arena, "Ball", &seam_rigid_body_type);
}

static void a_ball_bounces_on_a_bare_ground_and_falls_asleep(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND BALL(AT(0, 5, 0), "'restitution': 0.6"));
    arena_run(arena, 40);
    assert_true(ball(arena)->velocity.y > 0);
    arena_run(arena, 400);
    assert_vec3_near(arena_position(arena, "Ball"), 0, 0.5F, 0, 0.02);
    assert_true(ball(arena)->is_asleep);
    assert_true(arena_heard(arena, "physics.contact.began") >= 4);
}

static void bodies_obey_pause_and_time_scale(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, BALL(AT(0, 0, 0), ""));
    seam_world_set_time_scale(arena->world, 0.5F);
    arena_run(arena, 60);
    assert_near(ball(arena)->velocity.y, -15, 0.01);
    seam_world_set_paused(arena->world, true);
    arena_run(arena, 10);
    seam_world_set_paused(arena->world, false);
    arena_emit(arena, "physics.pause", NULL, NULL);
    arena_run(arena, 10);
    assert_near(ball(arena)->velocity.y, -15, 0.01);
    assert_near(arena_position(arena, "Ball").y, -3.75, 0.15);
}

static void impulses_and_written_poses_reach_the_body(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, BALL(AT(0, 0, 0), "'mass': 2"));
    arena_emit(arena, "physics.setGravity", NULL, &(seam_vec3){0});
    arena_run(arena, 1);
    arena_emit(arena, "physics.applyImpulse", "Ball", &(seam_vec3){6, 0, 0});
    ((seam_transform *)arena_edit(arena, "Ball", &seam_transform_type))->position.z = 7;
    arena_run(arena, 60);
    assert_vec3_near(arena_position(arena, "Ball"), 3, 0, 7, 1e-3);
}

static void a_trigger_tells_both_and_stops_nothing(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               GROUND SLAB("'mass': 0, 'isTrigger': true") BALL(AT(0, 5, 0), "'restitution': 0"));
    arena_run(arena, 120);
    assert_int_equal(arena_heard(arena, "physics.trigger.entered"), 2);
    assert_int_equal(arena_heard(arena, "physics.trigger.exited"), 2);
    assert_near(arena_position(arena, "Ball").y, 0.5, 0.02);
}

static void a_mask_decides_what_a_body_lands_on(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND SLAB("'mass': 0, 'collisionGroup': 2") BALL(AT(0, 5, 0), ""));
    arena_run(arena, 240);
    assert_near(arena_position(arena, "Ball").y, 3, 0.02);
    ball(arena)->collision_mask = 1;
    arena_run(arena, 240);
    assert_near(arena_position(arena, "Ball").y, 0.5, 0.02);
}

static void a_kinematic_body_lifts_what_is_on_it(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, SLAB("'motionType': 'kinematic'") BALL(AT(0, 3, 0), ""));
    for (uint32_t i = 0; i < 120; i++) {
        ((seam_transform *)arena_edit(arena, "Slab", &seam_transform_type))->position.y += 0.01F;
        arena_run(arena, 1);
    }
    assert_near(arena_position(arena, "Ball").y, 4.2, 0.05);
}

static void keys_steer_a_body_which_a_wall_stops(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        GROUND ENTITY("Camera", "'ArcCamera': {}") ENTITY(
            "Wall",
            AT(4, 1,
               0) ", 'MeshPrimitive': {'height': 2}, 'Physics': {'shapeType': 'box', 'mass': 0}")
            BALL(AT(0, 0.5, 0) ", 'KeyboardMover': {}", "'lockRotation': true, 'restitution': 0"));
    arena_input(arena, "0 down KeyD");
    arena_run(arena, 180);
    assert_vec3_near(arena_position(arena, "Ball"), 3, 0.5F, 0, 0.1);
}

static void outlines_show_on_request_and_a_body_goes_with_its_component(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, BALL(AT(0, 0, 0), "") ENTITY("Camera", "'ArcCamera': {}"));
    arena_run(arena, 1);
    const uint32_t draws = seam_renderer_stats(arena->renderer).batches;
    arena_emit(arena, "physics.setCollidersVisible", NULL, &(bool){true});
    arena_run(arena, 1);
    assert_int_equal(seam_renderer_stats(arena->renderer).batches, draws + 1);
    seam_entity_remove(arena->world, arena_entity(arena, "Ball"), &seam_rigid_body_type);
    assert_int_equal(arena_heard(arena, "physics.body.disposed"), 1);
    assert_int_equal(seam_entity_body(arena->world, arena_entity(arena, "Ball")).id, 0);
}

static void a_mesh_collider_follows_the_placing_of_its_model(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        ENTITY("Hill", "'Mesh': {}, 'Physics': {'shapeType': 'mesh', 'motionType': 'static'}"));
    seam_mesh_model mesh = seam_mesh_model_defaults(SOURCE_FOLDER "/fuzz/seeds/model.gltf");
    const seam_physics_ray ray = {{-0.8F, 0.5F, 9}, {0, 0, -1}, 20};
    for (uint32_t z = 0; z < 2; z++) {
        mesh.position.z = (float)z;
        seam_entity_set(arena->world, arena_entity(arena, "Hill"), &seam_mesh_model_type, &mesh);
        arena_run(arena, 3);
        seam_body_hit hit;
        assert_true(
            seam_physics_cast_ray(seam_world_physics(arena->world), &ray, (seam_body){0}, &hit));
        assert_near(hit.point.z, z, 1e-4);
    }
}

static seam_vec3 top_of_stack(uint32_t saved_at, bool reloads)
{
    test_arena *arena = test_malloc(sizeof *arena);
    arena_open(arena, NULL);
    arena_load(arena, GROUND CRATE("A", 0.5) CRATE("B", 1.5) CRATE("C", 2.5) CRATE("D", 3.5)
                          CRATE("E", 4.5) CRATE("F", 5.5));
    arena_run(arena, saved_at);
    seam_loader *loader = seam_game_loader(arena->game);
    assert_true(
        seam_loader_save(loader, test_scratch_path("saved.json"), &(seam_save_desc){.game = true}));
    assert_true(!reloads || seam_loader_restore(loader, test_scratch_path("saved.json")) != NULL);
    arena_run(arena, 240);
    assert_true(((seam_rigid_body *)arena_edit(arena, "F", &seam_rigid_body_type))->is_asleep);
    const seam_vec3 top = arena_position(arena, "F");
    arena_close(arena);
    test_free(arena);
    return top;
}

static void a_stack_stands_nearly_alike_after_a_load_and_exactly_once_asleep(void **state)
{
    const seam_vec3 top = top_of_stack(10, false);
    assert_vec3_near(top, 0, 5.5F, 0, 0.03);
    assert_vec3_near(top_of_stack(10, true), top.x, top.y, top.z, 0.01);
    assert_vec3_near(top_of_stack(200, true), top.x, top.y, top.z, 0);
}

static void a_chain_of_bodies_falls_as_its_links_would_apart(void **state)
{
    test_arena *arena = *state;
    seam_entity links[30];
    for (uint32_t i = 0; i < SEAM_COUNT(links); i++) {
        const seam_transform pose = {{3.0F * i, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        links[i] = seam_entity_spawn(
            arena->world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_transform_type, &pose},
                                                              {&seam_mesh_primitive_type},
                                                              {&seam_rigid_body_type})});
    }
    // The first stays apart, and each of the others is the child of the one spawned after it.
    for (uint32_t i = 1; i + 1 < SEAM_COUNT(links); i++) {
        seam_entity_set_parent(arena->world, links[i], links[i + 1], SEAM_KEEP_WORLD_POSE);
    }
    arena_run(arena, 30);
    const float height = seam_entity_world_position(arena->world, links[0]).y;
    assert_true(height < -1);
    for (uint32_t i = 1; i < SEAM_COUNT(links); i++) {
        assert_vec3_near(seam_entity_world_position(arena->world, links[i]), 3.0F * i, height, 0,
                         1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_ball_bounces_on_a_bare_ground_and_falls_asleep),
        ARENA_TEST(bodies_obey_pause_and_time_scale),
        ARENA_TEST(impulses_and_written_poses_reach_the_body),
        ARENA_TEST(a_chain_of_bodies_falls_as_its_links_would_apart),
        ARENA_TEST(a_trigger_tells_both_and_stops_nothing),
        ARENA_TEST(a_mask_decides_what_a_body_lands_on),
        ARENA_TEST(a_kinematic_body_lifts_what_is_on_it),
        ARENA_TEST(keys_steer_a_body_which_a_wall_stops),
        ARENA_TEST(outlines_show_on_request_and_a_body_goes_with_its_component),
        ARENA_TEST(a_mesh_collider_follows_the_placing_of_its_model),
        cmocka_unit_test(a_stack_stands_nearly_alike_after_a_load_and_exactly_once_asleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
