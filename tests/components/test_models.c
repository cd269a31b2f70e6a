// Mesh, Animation, SkeletonAnimator and NeonSign. The model has the clips "slide" (its node "Plain"
// rises by 2 in a second), "stretch" and "stroll".
#include "arcade/arena.h"

#define SEEDS SOURCE_FOLDER "/fuzz/seeds"
#define SRC "'src': 'model.gltf'"

static void copy_model(const char *name)
{
    seam_bytes bytes;
    assert_true(seam_file_read(SEEDS "/model.gltf", NULL, &bytes, NULL));
    test_write_file(name, bytes.data);
    seam_free(NULL, bytes.data);
}

static void load(test_arena *arena, const char *entities)
{
    copy_model("model.gltf");
    arena_load(arena, entities);
    arena_run(arena, 1);
}

static seam_model model_of(const test_arena *arena)
{
    return seam_entity_model(arena->world, arena_entity(arena, "It"));
}

static seam_vec3 node_position(const test_arena *arena, const char *node)
{
    seam_vec3 position = {0};
    const seam_mesh mesh = node != NULL
                               ? seam_model_find_node(arena->renderer, model_of(arena), node)
                               : seam_model_mesh(arena->renderer, model_of(arena));
    assert_true(seam_mesh_get_world_position(arena->renderer, mesh, &position));
    return position;
}

static void a_mesh_loads_stands_where_written_and_hides(void **state)
{
    test_arena *arena = *state;
    load(
        arena,
        "'It': {'components': {'Mesh': {'url': 'model.gltf', 'position': [1, 2, 3], 'scale': 2}}}");
    assert_contains(arena->heard, "mesh.loading mesh.loaded");
    assert_vec3_near(node_position(arena, "Plain"), -5, 2, 3, 1e-5);
    assert_true(seam_renderer_stats(arena->renderer).instances > 0);
    arena_emit(arena, "mesh.visible.set", "It", &(seam_visible_payload){false});
    arena_run(arena, 1);
    assert_int_equal(seam_renderer_stats(arena->renderer).instances, 0);
    seam_entity_destroy(arena->world, arena_entity(arena, "It"));
    arena_run(arena, 2);
    assert_int_equal(seam_renderer_stats(arena->renderer).meshes, 0);
}

static void a_missing_file_warns_once_and_shows_a_stand_in(void **state)
{
    test_arena *arena = *state;
    seam_game_load(
        arena->game,
        test_write_file(
            "scene.json",
            "{\"entities\": {\"A\": {\"components\": {\"Mesh\": {\"src\": \"gone.glb\"}}},"
            "\"It\": {\"components\": {\"Mesh\": {\"src\": \"gone.glb\"}}}}}"));
    arena_run(arena, 5);
    assert_int_equal(arena_heard(arena, "mesh.error"), 2);
    assert_int_equal(arena->probe.warnings, 1);
    assert_contains(arena->probe.log, "gone.glb");
    assert_int_equal(seam_renderer_stats(arena->renderer).instances, 2);
    arena->probe.log[0] = '\0';

    copy_model("gone.glb");
    const seam_mesh_model *mesh = arena_edit(arena, "It", &seam_mesh_model_type);
    arena_emit(arena, "asset.changed", NULL, &(seam_asset_payload){mesh->src});
    arena_run(arena, 1);
    assert_int_equal(arena_heard(arena, "mesh.loaded"), 2);
    assert_vec3_near(node_position(arena, "Plain"), -3, 0, 0, 1e-5);
}

static void it_waits_for_mesh_load_and_joins_its_server_url(void **state)
{
    test_arena *arena = *state;
    load(arena, "'It': {'components': {'Mesh': {'src': '/model.gltf', 'assetServerUrl': './', "
                "'autoLoad': false}}}");
    assert_int_equal(model_of(arena).id, 0);
    arena_emit(arena, "mesh.load", "It", NULL);
    arena_run(arena, 1);
    assert_int_not_equal(model_of(arena).id, 0);
}

static void fit_sizes_and_seats_it(void **state)
{
    test_arena *arena = *state;
    load(arena, "'It': {'components': {'Mesh': {" SRC
                ", 'position': [0, 5, 0], 'fit': {'meshNameFilter': 'Plain',"
                "'fitHeight': 3, 'pitch': 3.14159265, 'seatOnGround': true, 'yOffset': 1}}}}");
    seam_box3 box;
    seam_mesh_get_world_bounds(arena->renderer, seam_model_mesh(arena->renderer, model_of(arena)),
                               &box);
    assert_near(box.low.y, 6, 1e-4);
    assert_near(box.high.y, 9, 1e-4);
}

static void a_follower_keeps_its_height_and_faces_its_way(void **state)
{
    test_arena *arena = *state;
    load(arena, "'It': {'components': {'MeshPrimitive': {'position': [0, 1, 0]}, 'Mesh': {" SRC
                ", 'follow': true}}}");
    seam_transform *pose = arena_edit(arena, "It", &seam_transform_type);
    pose->position = seam_vec3_make(2, 7, 0);
    arena_run(arena, 1);
    assert_vec3_near(node_position(arena, NULL), 2, 0, 0, 1e-5);
    assert_vec3_near(node_position(arena, "Plain"), 2, 0, 3, 1e-5);

    arena_emit(arena, "mesh.faceLock", "It", &(seam_lock_payload){true});
    pose = arena_edit(arena, "It", &seam_transform_type);
    pose->position.z = 4;
    arena_run(arena, 1);
    assert_vec3_near(node_position(arena, "Plain"), 2, 0, 7, 1e-5);
}

static void animation_blends_by_speed(void **state)
{
    test_arena *arena = *state;
    load(arena,
         "'It': {'components': {'Mesh': {" SRC
         "}, 'Animation': {'idleClip': 'stretch', 'walkClip': 'slide', 'runClip': 'stroll'}}}");
    assert_int_equal(arena_heard(arena, "animation.ready"), 1);
    arena_emit(arena, "animation.speed.set", "It", &(seam_speed_payload){3});
    arena_run(arena, 120);
    const seam_animation *animation = arena_edit(arena, "It", &seam_animation_type);
    assert_int_equal(animation->blend.state, SEAM_GAIT_WALK);
    assert_int_equal(arena_heard(arena, "animation.state.changed"), 1);
    assert_near(animation->blend.speed_ratio, 1, 1e-5);
    assert_vec3_near(node_position(arena, "Plain"), -3, 2 * animation->times[SEAM_GAIT_WALK], 0,
                     1e-3);

    arena_emit(arena, "animation.speed.set", "It", &(seam_speed_payload){5.25F});
    arena_run(arena, 120);
    assert_near(animation->blend.weights[SEAM_GAIT_RUN], 0.75, 1e-4);
    assert_near(animation->blend.speed_ratio, 5.25 / 6, 1e-4);
}

static void the_animator_interrupts_its_loop_and_holds(void **state)
{
    test_arena *arena = *state;
    load(arena, "'It': {'components': {'Mesh': {" SRC
                "}, 'SkeletonAnimator': {'defaultLoopClip': 'slide'}}}");
    arena_run(arena, 74);
    assert_vec3_near(node_position(arena, "Plain"), -3, 0.5F, 0, 1e-3);
    arena_emit(arena, "skeletonAnimator.playOnce", "It",
               &(seam_clip_payload){"stroll", true, 0.5F});
    arena_run(arena, 15);
    assert_vec3_near(node_position(arena, "Plain"), -2, 0.5F, 0, 1e-3);
    arena_run(arena, 100);
    assert_int_equal(arena_heard(arena, "skeletonAnimator.completed"), 1);
    assert_vec3_near(node_position(arena, "Plain"), -1, 1, 0, 1e-3);
    arena_emit(arena, "skeletonAnimator.setLoop", "It", &(seam_clip_payload){"slide"});
    arena_run(arena, 30);
    assert_vec3_near(node_position(arena, "Plain"), -3, 1, 0, 1e-3);
}

static void a_sign_is_a_glowing_label_with_a_light_before_it(void **state)
{
    test_arena *arena = *state;
    load(arena,
         "'It': {'components': {'NeonSign': {'text': 'OPEN', 'rotation': [0, 1.5707963, 0]}}},"
         "'Box': {'components': {'MeshPrimitive': {}, 'GlowLayer': {}}}");
    const seam_frame *frame = arena_frame(arena);
    assert_true(frame->blended_count == 1 && (frame->blended[0].flags & SEAM_BATCH_GLOWS));
    assert_vec3_near(frame->lights[0].position, 0.35F, 2.5F, 0, 1e-5);
    assert_int_equal(arena_heard(arena, "glowlayer.mesh.enrolled"), 1);

    seam_neon_sign sign = *(const seam_neon_sign *)arena_edit(arena, "It", &seam_neon_sign_type);
    sign.text = "SHUT";
    sign.color = (seam_rgb){0, 1, 0};
    seam_entity_set(arena->world, arena_entity(arena, "It"), &seam_neon_sign_type, &sign);
    arena_run(arena, 2);
    assert_contains(arena->heard, "neonsign.text.changed neonsign.color.changed");
    assert_near(arena_frame(arena)->lights[0].diffuse.g, 6, 0);
}

static float height_of_plain(seam_renderer *renderer, seam_model model)
{
    seam_vec3 position = {0};
    assert_true(seam_mesh_get_world_position(
        renderer, seam_model_find_node(renderer, model, "Plain"), &position));
    return position.y;
}

static void each_of_many_models_is_posed_whichever_change(void **state)
{
    test_arena *arena = *state;
    seam_model_file *file =
        seam_model_file_open(&(seam_model_file_desc){SEEDS "/model.gltf"}, NULL);
    assert_int_equal(seam_model_file_wait(file), SEAM_LOAD_READY);
    seam_model models[10];
    float times[SEAM_COUNT(models)] = {0};
    for (uint32_t i = 0; i < SEAM_COUNT(models); i++) {
        models[i] = seam_model_create(arena->renderer, &(seam_model_desc){file});
        seam_model_set_clip(arena->renderer, models[i], "slide", &(seam_clip_state){0, 1});
    }
    const float start = height_of_plain(arena->renderer, models[0]);
    seam_random *random = seam_world_random(arena->world);
    for (uint32_t round = 0; round < 200; round++) {
        const uint32_t which = seam_random_below(random, SEAM_COUNT(models));
        times[which] = seam_random_between(random, 0, 0.9F);
        seam_model_set_clip(arena->renderer, models[which], "slide",
                            &(seam_clip_state){times[which], 1});
        for (uint32_t i = 0; round % 3 == 0 && i < SEAM_COUNT(models); i++) {
            assert_near(height_of_plain(arena->renderer, models[i]), start + 2 * times[i], 1e-4);
        }
    }
    seam_model_file_close(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_mesh_loads_stands_where_written_and_hides),
        ARENA_TEST(a_missing_file_warns_once_and_shows_a_stand_in),
        ARENA_TEST(it_waits_for_mesh_load_and_joins_its_server_url),
        ARENA_TEST(fit_sizes_and_seats_it),
        ARENA_TEST(a_follower_keeps_its_height_and_faces_its_way),
        ARENA_TEST(animation_blends_by_speed),
        ARENA_TEST(the_animator_interrupts_its_loop_and_holds),
        ARENA_TEST(each_of_many_models_is_posed_whichever_change),
        ARENA_TEST(a_sign_is_a_glowing_label_with_a_light_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
