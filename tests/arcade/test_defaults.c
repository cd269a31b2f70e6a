// What components do when little is said about them.
#include "arena.h"

static const seam_health *health_of(const test_arena *arena, const char *name)
{
    return arena_edit(arena, name, &seam_health_type);
}

static void health_starts_full(void **state)
{
    arena_load(*state,
               ENTITY("Weak", "'Health': {'maxHp': 3}") ENTITY("Strong", "'Health': {'max': 100}")
                   ENTITY("Hurt", "'Health': {'hp': 1, 'maxHp': 3}"));
    assert_near(health_of(*state, "Weak")->hp, 3, 0);
    assert_near(health_of(*state, "Strong")->hp, 100, 0);
    assert_near(health_of(*state, "Hurt")->hp, 1, 0);
}

// ---- Rounds and scores ----

static void the_level_after_a_won_round_plays(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Rules", "'Round': {}"));
    arena_emit(arena, "round.win", NULL, NULL);
    assert_true(seam_world_clock(arena->world)->paused);
    arena_load(arena, ENTITY("Top", "'Spin': {}"));
    assert_false(seam_world_clock(arena->world)->paused);

    // A pause that is the game's own is left to it.
    arena_load(arena, ENTITY("Rules", "'Round': {}"));
    seam_world_set_paused(arena->world, true);
    arena_load(arena, ENTITY("Top", "'Spin': {}"));
    assert_true(seam_world_clock(arena->world)->paused);
}

static void a_round_that_was_saved_after_its_end_stays_paused(void **state)
{
    test_arena *arena = *state;
    seam_loader *loader = seam_game_loader(arena->game);
    const char *path = test_scratch_path("won.json");
    for (int is_game = 0; is_game < 2; is_game++) {
        arena_load(arena, ENTITY("Rules", "'Round': {}"));
        arena_emit(arena, "round.win", NULL, NULL);
        assert_true(seam_loader_save(loader, path, &(seam_save_desc){.game = is_game}));
        assert_non_null(seam_loader_restore(loader, path));
        assert_true(seam_world_clock(arena->world)->paused);
    }
}

static void a_round_with_no_restart_key_ignores_the_pad_too(void **state)
{
    static const char *const scenes[] = {ENTITY("Rules", "'Round': {}"),
                                         ENTITY("Rules", "'Round': {'restartKey': ''}")};
    for (uint32_t i = 0; i < SEAM_COUNT(scenes); i++) {
        arena_load(*state, scenes[i]);
        const seam_entity before = arena_entity(*state, "Rules");
        arena_input(*state, "0 pad-connect 0\n1 pad-down 0 9\n2 pad-up 0 9");
        arena_run(*state, 4);
        assert_int_equal(arena_entity(*state, "Rules").id == before.id, i == 1);
    }
}

static void show_score(void *hud, const seam_message *message)
{
    *(double *)hud = ((const seam_score_payload *)message->payload)->score;
}

static void listeners_learn_of_every_change_of_a_score(void **state)
{
    test_arena *arena = *state;
    seam_bus *bus = seam_world_bus(arena->world);
    seam_loader *loader = seam_game_loader(arena->game);
    const char *path = test_scratch_path("five.json");
    double hud = -1;
    seam_bus_on(bus, seam_bus_find(bus, "score.changed"), show_score, &hud);
    arena_load(arena, ENTITY("Rules", "'Round': {}, 'Score': {}"));
    arena_emit(arena, "score.add", NULL, &(seam_points_payload){"Player", 5});
    arena_run(arena, 2);
    assert_int_equal(arena_heard(arena, "score.changed"), 1);
    assert_true(seam_loader_save(loader, path, &(seam_save_desc){.game = true}));

    arena_emit(arena, "round.restart", NULL, NULL);
    arena_run(arena, 1);
    assert_near(hud, 0, 0);
    assert_non_null(seam_loader_restore(loader, path));
    assert_near(hud, 5, 0);
    arena_load(arena, ENTITY("Top", "'Spin': {}"));
    arena_run(arena, 2);
    assert_near(hud, 0, 0);
    assert_int_equal(arena_heard(arena, "score.changed"), 4);
}

static void long_times_end_on_the_step(void **state)
{
    // The last ten minutes of four hours, where a plain sum of floats is furthest out.
    enum {
        STEPS = 36000
    };
    seam_world *world = seam_world_create(NULL, NULL);
    assert_true(seam_arcade_install(world, NULL));
    const seam_round round = {.time_limit = 14400, .seconds = 13800};
    const seam_entity rules =
        seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_round_type, &round})});
    const seam_entity flash = seam_entity_spawn(
        world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_flash_type, &(seam_flash){600}})});
    const seam_round *live = seam_entity_get(world, rules, &seam_round_type);
    while (live->state == SEAM_ROUND_PLAYING) {
        assert_true(seam_entity_is_alive(world, flash));
        assert_true(seam_world_step(world));
    }
    assert_int_equal(seam_world_clock(world)->step, STEPS);
    assert_false(seam_entity_is_alive(world, flash));
    seam_world_destroy(world);
}

// ---- The enabled flag ----

static void a_component_stops_and_goes_on_with_its_flag(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Top': {'components': {'MeshPrimitive': {}, 'Spin': {}, 'Physics': {}},"
                      "'disabled': ['Spin', 'Physics']}");
    const seam_entity top = arena_entity(arena, "Top");
    const seam_transform *pose = arena_edit(arena, "Top", &seam_transform_type);
    arena_run(arena, 10);
    assert_near(pose->rotation.w, 1, 0);
    assert_near(pose->position.y, 0, 0);

    seam_entity_set_enabled(arena->world, top, &seam_rigid_body_type, true);
    arena_run(arena, 10);
    seam_entity_set_enabled(arena->world, top, &seam_rigid_body_type, false);
    const float fallen = pose->position.y;
    assert_true(fallen < -0.3F);
    seam_entity_set_enabled(arena->world, top, &seam_spin_type, true);
    seam_entity_set_enabled(arena->world, top, &seam_mesh_primitive_type, false);
    arena_run(arena, 60);
    assert_near(pose->position.y, fallen, 0);
    assert_near(pose->rotation.y, 0.479426, 1e-4);
    assert_int_equal(seam_renderer_stats(arena->renderer).instances, 0);
}

// ---- Height and size ----

#define HERO_AT(y)                                                                                 \
    TAGGED("Hero", "player", AT(0, y, 0) ", 'MeshPrimitive': {}, 'Health': {'hp': 5}")
#define FOE TAGGED("Foe", "enemy", AT(3, 0.5, 0) ", 'MeshPrimitive': {}, 'TwinStickEnemy': {}")

static void an_enemy_hurts_only_what_it_can_reach(void **state)
{
    arena_load(*state, HERO_AT(10) FOE);
    arena_run(*state, 200);
    assert_near(health_of(*state, "Hero")->hp, 5, 0);
    assert_vec3_near(arena_position(*state, "Foe"), 0, 0.5, 0, 1e-4);
    arena_load(*state, HERO_AT(2) FOE);
    arena_run(*state, 200);
    assert_near(health_of(*state, "Hero")->hp, 0, 0);
}

static void a_bullet_passes_under_what_is_far_above_it(void **state)
{
    arena_load(*state,
               ENTITY("Shot", "'MeshPrimitive': {}, 'Bullet': {}")
                   TAGGED("Bird", "enemy", AT(3, 10, 0) ", 'MeshPrimitive': {}, 'Health': {}")
                       TAGGED("Tower", "enemy",
                              AT(6, 10, 0) ", 'MeshPrimitive': {'height': 20}, 'Health': {}"));
    arena_run(*state, 60);
    assert_near(health_of(*state, "Bird")->hp, 10, 0);
    assert_near(health_of(*state, "Tower")->hp, 9, 0);
}

/// Where a circle of radius 0.5 stops that walks at the origin from far along X.
static seam_vec3 walk_in(test_arena *arena, float z)
{
    arena_run(arena, 1);
    seam_vec3 point = {30, 0, z};
    for (uint32_t i = 0; i < 300; i++) {
        point =
            seam_space_slide(seam_world_space(arena->world), point, (seam_vec3){-0.1F, 0, 0}, 0.5F);
    }
    return point;
}

static void an_obstacle_is_as_large_as_it_is_drawn(void **state)
{
#define BIG ENTITY("Big", "'Transform': {'scale': [10, 10, 10]}")
    arena_load(*state, BIG
               "'Rock': {'parent': 'Big', 'components': {'MeshPrimitive': {}, 'Obstacle': {}}}");
    assert_near(walk_in(*state, 0).x, 5.5, 1e-4);
    arena_load(*state,
               BIG "'Rock': {'parent': 'Big', 'components': {'Obstacle': {'halfWidth': 0.5}}}");
    assert_near(walk_in(*state, 0).x, 5.5, 1e-4);
    arena_load(
        *state,
        ENTITY("Wall",
               "'MeshPrimitive': {'width': 12, 'rotation': [0, 1.5707963, 0]}, 'Obstacle': {}"));
    assert_near(walk_in(*state, 5).x, 1, 1e-4);

    // A wall from (-4, 4) to (4, -4) leaves the corners of its bounds free, and bends a way along
    // it.
    arena_load(
        *state,
        ENTITY("Wall",
               "'MeshPrimitive': {'width': 11.3, 'rotation': [0, 0.7853982, 0]}, 'Obstacle': {}"));
    arena_run(*state, 1);
    const seam_space *space = seam_world_space(((test_arena *)*state)->world);
    assert_null(seam_space_sweep(space, (seam_vec3){9, 0, 3}, (seam_vec3){0, 0, 3}, 0,
                                 SEAM_SPACE_OBSTACLE, NULL, NULL));
    assert_non_null(seam_space_sweep(space, (seam_vec3){9, 0, 3}, (seam_vec3){-3, 0, 3}, 0,
                                     SEAM_SPACE_OBSTACLE, NULL, NULL));
    assert_vec3_near(
        seam_space_slide(space, (seam_vec3){0.1F, 0, 0.1F}, (seam_vec3){0, 0, 0}, 0.5F), 0.7071, 0,
        0.7071, 1e-3);
}

static float radius_of(test_arena *arena, uint32_t kind)
{
    arena_run(arena, 1);
    seam_space_search search =
        seam_space_near(seam_world_space(arena->world), (seam_vec3){0}, 1, kind);
    const seam_footprint *found = seam_space_next(&search);
    assert_non_null(found);
    return found->radius;
}

static void a_radius_follows_parents_and_models(void **state)
{
    arena_load(*state, BIG
               "'Foe': {'parent': 'Big', 'tags': ['enemy'], 'components': {'MeshPrimitive': {}}}");
    assert_near(radius_of(*state, SEAM_SPACE_ENEMY), 5, 0);
    arena_write_model();
    arena_load(*state,
               TAGGED("Foe", "enemy", "'Mesh': {'src': 'model.gltf', 'fit': {'fitLength': 8}}"));
    assert_near(radius_of(*state, SEAM_SPACE_ENEMY), 4, 1e-5);
}

static void a_primitive_is_solid_while_it_is_a_ground(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        ENTITY("Floor", "'MeshPrimitive': {'width': 9, 'depth': 9}") ENTITY(
            "Ball",
            AT(0, 3,
               0) ", 'MeshPrimitive': {'primitive': 'sphere'}, 'Physics': {'canSleep': false}"));
    arena_run(arena, 2);
    ((seam_mesh_primitive *)arena_edit(arena, "Floor", &seam_mesh_primitive_type))
        ->shape.primitive = SEAM_PRIMITIVE_GROUND;
    arena_run(arena, 200);
    assert_near(arena_position(arena, "Ball").y, 0.5, 0.02);
    ((seam_mesh_primitive *)arena_edit(arena, "Floor", &seam_mesh_primitive_type))
        ->shape.primitive = SEAM_PRIMITIVE_PLANE;
    arena_run(arena, 60);
    assert_true(arena_position(arena, "Ball").y < -5);
}

// ---- Cameras and models ----

static void a_camera_stands_where_it_is_put(void **state)
{
    arena_load(*state, ENTITY("Far", "'ArcCamera': {'distance': 120, 'beta': 0.05}")
                           ENTITY("Near", "'ArcCamera': {'distance': 2, 'beta': 1.57}")
                               ENTITY("Held", "'ArcCamera': {'distance': 120, 'maxDistance': 60}"));
    arena_run(*state, 2);
    const seam_arc_camera *far = arena_edit(*state, "Far", &seam_arc_camera_type);
    const seam_arc_camera *near = arena_edit(*state, "Near", &seam_arc_camera_type);
    assert_vec3_near(seam_vec3_make(far->distance, far->beta, 0), 120, 0.05F, 0, 0);
    assert_vec3_near(seam_vec3_make(near->distance, near->beta, 0), 2, 1.57F, 0, 0);
    assert_near(((seam_arc_camera *)arena_edit(*state, "Held", &seam_arc_camera_type))->distance,
                60, 0);
}

static void an_animation_finds_its_clips(void **state)
{
    arena_write_model();
    arena_load(*state, ENTITY("Fox", "'Mesh': {'src': 'model.gltf'}, 'Animation': {}"));
    arena_run(*state, 1);
    const seam_animation *animation = arena_edit(*state, "Fox", &seam_animation_type);
    assert_string_equal(animation->clips[SEAM_GAIT_IDLE], "Idle");
    assert_string_equal(animation->clips[SEAM_GAIT_WALK], "Walk");
    assert_string_equal(animation->clips[SEAM_GAIT_RUN], "Walk");
}

static uint32_t drawn_after_a_while(test_arena *arena)
{
    arena_run(arena, 3);
    return seam_renderer_stats(arena->renderer).instances;
}

static void a_hidden_part_or_node_stays_hidden(void **state)
{
    test_arena *arena = *state;
    arena_write_model();
    arena_load(arena, ENTITY("Fox", "'Mesh': {'src': 'model.gltf'}, 'Spin': {}"));
    assert_int_equal(drawn_after_a_while(arena), 1);
    const seam_entity fox = arena_entity(arena, "Fox");
    const seam_model model = seam_entity_model(arena->world, fox);
    const seam_mesh meshes[] = {seam_model_part(arena->renderer, model, 0),
                                seam_model_find_node(arena->renderer, model, "Body")};
    for (uint32_t i = 0; i < SEAM_COUNT(meshes); i++) {
        seam_mesh_set_visible(arena->renderer, meshes[i], false);
        assert_int_equal(drawn_after_a_while(arena), 0);
        seam_entity_set_active(arena->world, fox, false);
        arena_run(arena, 1);
        seam_entity_set_active(arena->world, fox, true);
        assert_int_equal(drawn_after_a_while(arena), 0);
        seam_mesh_set_visible(arena->renderer, meshes[i], true);
        assert_int_equal(drawn_after_a_while(arena), 1);
    }
}

static void hiding_a_node_hides_a_skinned_part(void **state)
{
    test_arena *arena = *state;
    const seam_mesh_model knight =
        seam_mesh_model_defaults(test_sample_path("kits/kaykit-adventurers/Knight.glb"));
    const seam_entity entity = seam_entity_spawn(
        arena->world,
        &(seam_entity_desc){SEAM_COMPONENTS({&seam_mesh_model_type, &knight}, {&seam_spin_type})});
    const uint32_t whole = drawn_after_a_while(arena);
    const seam_model model = seam_entity_model(arena->world, entity);
    seam_mesh_set_visible(arena->renderer,
                          seam_model_find_node(arena->renderer, model, "Knight_Head"), false);
    seam_mesh_set_visible(arena->renderer, seam_model_find_node(arena->renderer, model, "2H_Sword"),
                          false);
    assert_int_equal(drawn_after_a_while(arena), whole - 2);
}

static void nothing_is_picked_outside_every_view(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Wall", "'MeshPrimitive': {'width': 500, 'height': 500}"));
    const seam_camera camera = seam_camera_create_orbit(arena->renderer, NULL);
    seam_camera_set_viewport(arena->renderer, camera, &(seam_viewport){0, 0, 0.5F, 1});
    arena_run(arena, 1);
    seam_hit hit;
    assert_true(seam_renderer_pick(arena->renderer, (seam_vec2){630, 360}, NULL, &hit));
    assert_false(seam_renderer_pick(arena->renderer, (seam_vec2){650, 360}, NULL, &hit));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(health_starts_full),
        ARENA_TEST(the_level_after_a_won_round_plays),
        ARENA_TEST(a_round_that_was_saved_after_its_end_stays_paused),
        ARENA_TEST(a_round_with_no_restart_key_ignores_the_pad_too),
        ARENA_TEST(listeners_learn_of_every_change_of_a_score),
        ARENA_TEST(long_times_end_on_the_step),
        ARENA_TEST(a_component_stops_and_goes_on_with_its_flag),
        ARENA_TEST(an_enemy_hurts_only_what_it_can_reach),
        ARENA_TEST(a_bullet_passes_under_what_is_far_above_it),
        ARENA_TEST(an_obstacle_is_as_large_as_it_is_drawn),
        ARENA_TEST(a_radius_follows_parents_and_models),
        ARENA_TEST(a_primitive_is_solid_while_it_is_a_ground),
        ARENA_TEST(a_camera_stands_where_it_is_put),
        ARENA_TEST(an_animation_finds_its_clips),
        ARENA_TEST(a_hidden_part_or_node_stays_hidden),
        ARENA_TEST(hiding_a_node_hides_a_skinned_part),
        ARENA_TEST(nothing_is_picked_outside_every_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
