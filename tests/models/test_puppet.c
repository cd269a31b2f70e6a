// Bones, parts, cameras, fades and cues. The puppet's Hand is 1 along X from its Arm, which is at a
// height of 1 in "Idle" and 10 in "Fall", and rises from 2 to 3 in the second of "Walk". In half a
// second, "Swing" turns it a quarter about Y, and "Die" takes it from 0 to -4.
#include "components/scenery.h"
#include "models.h"

#define PUPPET "'Mesh': {'src': 'puppet.gltf'}"
#define ANIMATOR(fields) PUPPET ", 'SkeletonAnimator': {" fields "}"
#define SWORD CHILD("Sword", "It", "'MeshPrimitive': {}, 'BoneAttachment': {'bone': 'Hand'}")

static void load(test_arena *arena, const char *entities)
{
    copy_fixture("puppet.gltf");
    seam_bus_define(seam_world_bus(arena->world), "attack", NULL);
    arena_load(arena, entities);
    arena_run(arena, 1);
}

static seam_vec3 drawn_hand(const test_arena *arena)
{
    const seam_model model = seam_entity_model(arena->world, arena_entity(arena, "It"));
    seam_vec3 position = {0};
    assert_true(seam_mesh_get_world_position(
        arena->renderer, seam_model_find_node(arena->renderer, model, "Hand"), &position));
    return position;
}

static seam_vec3 sword(const test_arena *arena)
{
    return seam_entity_world_position(arena->world, arena_entity(arena, "Sword"));
}

static void check_says(test_arena *arena, const char *components, const char *warning)
{
    char text[1024];
    snprintf(text, sizeof text, "{'entities': {'It': {'components': {%s}}}}", components);
    copy_fixture("puppet.gltf");
    seam_loader_check(seam_game_loader(arena->game),
                      test_write_file("checked.json", arena_quote(text)));
    assert_contains(arena->probe.log, warning);
    arena->probe.log[0] = '\0';
}

// ---- Bones and parts ----

static void a_child_rides_its_bone_with_its_offset(void **state)
{
    test_arena *arena = *state;
    load(arena,
         ENTITY("It", AT(0, 0, 5) ", 'Mesh': {'src': 'puppet.gltf', 'scale': 2}, "
                                  "'SkeletonAnimator': {'fadeSeconds': 0}")
             CHILD("Sword", "It", "'BoneAttachment': {'bone': 'Hand', 'position': [0.5, 0, 0]}"));
    assert_vec3_near(sword(arena), 3, 0, 5, 1e-5);
    arena_emit(arena, "skeletonAnimator.playOnce", "It", &(seam_clip_payload){"Swing", true});
    arena_run(arena, 15);
    assert_vec3_near(sword(arena), 3 * sqrtf(0.5F), 0, 5 - 3 * sqrtf(0.5F), 1e-4);
    assert_vec3_near(EDIT(arena, "Sword", seam_transform)->scale, 2, 2, 2, 1e-5);
}

static void the_sword_is_drawn_in_the_hand_at_any_frame_rate(void **state)
{
    test_arena *arena = *state;
    seam_world_allow_interpolation(arena->world, true);
    load(arena, ENTITY("It", ANIMATOR("'defaultLoopClip': 'Idle'")) SWORD);
    const char *const clips[] = {"Fall", "Swing", "Die", "Idle"};
    seam_random random = {7};
    arena_run(arena, 2);
    for (uint32_t frame = 0; frame < 600; frame++) {
        if (frame % 100 == 0) {
            arena_emit(arena, "skeletonAnimator.playOnce", "It",
                       &(seam_clip_payload){clips[frame / 100 % 4]});
        }
        assert_true(seam_game_frame(arena->game, seam_random_between(&random, 0.002F, 0.02F)));
        seam_vec3 drawn = {0};
        seam_mesh_get_world_position(
            arena->renderer, seam_entity_mesh(arena->world, arena_entity(arena, "Sword")), &drawn);
        // In a step the hand moves by up to 1. Between steps a Transform goes straight, and a bone
        // curves.
        const seam_vec3 hand = drawn_hand(arena);
        assert_vec3_near(drawn, hand.x, hand.y, hand.z, 0.02);
    }
}

static void parts_are_hidden_by_name_and_by_event(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("It", "'Mesh': {'src': 'puppet.gltf', 'hiddenParts': ['Helmet']}"));
    assert_int_equal(seam_renderer_stats(arena->renderer).instances, 1);
    const seam_part_payload changes[] = {
        {"Body", false}, {"Helmet", true}, {"Body", true}, {"Helmet", false}, {"Helmet", false}};
    const uint32_t drawn[] = {0, 0, 2, 1, 1};
    for (uint32_t i = 0; i < SEAM_COUNT(changes); i++) {
        arena_emit(arena, "mesh.part.visible.set", "It", &changes[i]);
        arena_run(arena, 1);
        assert_int_equal(seam_renderer_stats(arena->renderer).instances, drawn[i]);
    }
    save_and_load(arena);
    arena_run(arena, 1);
    assert_int_equal(EDIT(arena, "It", seam_mesh_model)->hidden_parts.count, 1);
    assert_int_equal(seam_renderer_stats(arena->renderer).instances, 1);
}

static void a_name_that_the_model_lacks_is_told_once(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("It", "'Mesh': {'src': 'puppet.gltf', 'hiddenParts': ['Helmut']}")
                    CHILD("Sword", "It", "'BoneAttachment': {'bone': 'hand'}"));
    arena_run(arena, 5);
    seam_entity_spawn(arena->world, &(seam_entity_desc){SEAM_COMPONENTS(SEAM_VALUE(
                                        seam_bone_attachment, &(seam_bone_attachment){"Hand"}))});
    arena_run(arena, 5);
    assert_int_equal(arena->probe.warnings, 3);
    assert_contains(arena->probe.log, "needs a parent that has a Mesh");
    assert_contains(arena->probe.log,
                    "Sword: the model has no bone \"hand\", but has \"Hand\", \"Body\"");
    assert_contains(arena->probe.log, "It: the model has no part \"Helmut\"");
    arena->probe.log[0] = '\0';
    check_says(arena, "'Mesh': {'src': 'puppet.gltf', 'hiddenParts': ['Helmut']}",
               "did you mean \"Helmet\"");
    check_says(arena, PUPPET ", 'ModelCamera': {'camera': 'Eyes'}",
               "no camera \"Eyes\", but has \"Eye\", \"Plan\"");
    check_says(arena, ANIMATOR("'states': [{'clip': 'Swim', 'on': 'health.died'}]"),
               "no clip \"Swim\"");
    check_says(arena, ANIMATOR("'states': [{'clip': 'Die', 'on': 'health.dyed'}]"), "health.died");
    check_says(arena, ANIMATOR("'cues': [{'clip': 'Die', 'at': 12, 'emit': 'health.died'}]"),
               "cue 1 is at 12 seconds, and \"Die\" lasts only 0.5");
}

// ---- Cameras ----

static void a_files_camera_is_shown_follows_its_clip_and_steers(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("Orbit", "'ArcCamera': {}")
                    ENTITY("It", ANIMATOR("'defaultLoopClip': 'Fall'") ", 'ModelCamera': {}"));
    seam_camera_axes axes;
    seam_lens lens;
    assert_true(seam_camera_get_axes(arena->renderer, seam_camera_main(arena->renderer), &axes));
    assert_vec3_near(axes.eye, 5, 10, 0, 1e-5);
    assert_vec3_near(axes.forward, -1, 0, 0, 1e-5);
    assert_vec3_near(axes.up, 0, 1, 0, 1e-5);
    assert_vec3_near(seam_world_heading(arena->world, 0, 1), -1, 0, 0, 1e-5);

    const seam_entity it = arena_entity(arena, "It");
    SEAM_SET(arena->world, it, seam_model_camera, &(seam_model_camera){"Plan"});
    arena_run(arena, 1);
    assert_true(seam_camera_get_lens(arena->renderer, seam_camera_main(arena->renderer), &lens));
    assert_near(lens.orthographic_height, 6, 1e-6);
    assert_near(lens.far_distance, 20, 1e-6);

    seam_entity_set_enabled(arena->world, it, &seam_model_camera_type, false);
    arena_run(arena, 1);
    assert_int_equal(
        seam_camera_main(arena->renderer).id,
        seam_entity_node(arena->world, arena_entity(arena, "Orbit"), &seam_arc_camera_type).id);
}

// ---- Fades, states and cues ----

static void one_clip_fades_into_the_next_also_halfway_through_a_fade(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("It", ANIMATOR("'fadeSeconds': 0.5") ", 'Animation': {}") SWORD);
    assert_near(sword(arena).y, 1, 1e-5);
    arena_emit(arena, "skeletonAnimator.setLoop", "It", &(seam_clip_payload){"Fall"});
    arena_run(arena, 15);
    assert_near(sword(arena).y, 5.5, 1e-4);
    assert_near(drawn_hand(arena).y, 5.5, 1e-4);
    arena_emit(arena, "skeletonAnimator.setLoop", "It", &(seam_clip_payload){""});
    arena_run(arena, 15);
    assert_near(sword(arena).y, 3.25, 1e-4);
    arena_run(arena, 15);
    assert_near(sword(arena).y, 1, 1e-6);
}

static void however_clips_are_switched_the_pose_never_jumps(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("It", ANIMATOR("'defaultLoopClip': 'Idle', 'fadeSeconds': 0.5")) SWORD);
    seam_random random = {9};
    for (uint32_t step = 0; step < 1000; step++) {
        const float before = sword(arena).y;
        if (seam_random_below(&random, 4) == 0) {
            arena_emit(arena, "skeletonAnimator.setLoop", "It",
                       &(seam_clip_payload){seam_random_below(&random, 2) ? "Fall" : "Idle"});
        }
        arena_run(arena, 1);
        assert_near(sword(arena).y, before, 9.0 / 30 + 1e-3);
    }
}

static void an_event_plays_a_state_unless_an_earlier_one_plays(void **state)
{
    test_arena *arena = *state;
    load(arena,
         ENTITY("Hero", "'Health': {}")
             CHILD("It", "Hero",
                   ANIMATOR("'defaultLoopClip': 'Idle', 'states': [{'clip': 'Die', 'on': "
                            "'health.died', 'hold': true},"
                            "{'clip': 'Swing', 'on': 'attack', 'speed': 2, 'fadeSeconds': 0}]"))
                 SWORD);
    arena_emit(arena, "attack", NULL, NULL);
    arena_run(arena, 14);
    assert_string_equal(EDIT(arena, "It", seam_skeleton_animator)->clip, "Swing");
    assert_near(sword(arena).z, -sinf(SEAM_PI / 2 * 14 / 15), 1e-4);
    arena_run(arena, 20);
    assert_int_equal(arena_heard(arena, "skeletonAnimator.completed"), 1);
    assert_vec3_near(sword(arena), 1, 1, 0, 1e-5);

    arena_emit(arena, "attack", "Hero", NULL);
    arena_emit(arena, "health.damage", "Hero", &(seam_health_payload){100});
    arena_run(arena, 60);
    arena_emit(arena, "attack", "It", NULL);
    arena_run(arena, 5);
    assert_vec3_near(sword(arena), 1, -4, 0, 1e-5);
}

static void fields_choose_states_in_their_order(void **state)
{
    test_arena *arena = *state;
    load(arena, GROUND ENTITY("Hero", AT(0, 3, 0) CAPSULE ", 'Character': {}, 'Health': {}")
                    CHILD("It", "Hero",
                          ANIMATOR("'defaultLoopClip': 'Idle', 'states': ["
                                   "{'clip': 'Die', 'hold': true, 'if': [{'about': 'parent', "
                                   "'field': 'Health.hp', 'below': 1}]},"
                                   "{'clip': 'Fall', 'if': [{'about': 'parent', 'field': "
                                   "'Character.isGrounded', 'is': false}]},"
                                   "{'clip': 'Swing', 'on': 'health.damaged', 'if': [{'field': "
                                   "'event.damage', 'above': 2}]}]")));
    const float damages[] = {3, 1, 3, 100};
    const char *const clips[] = {"Fall", "Idle", "Swing", "Die"};
    for (uint32_t i = 0; i < SEAM_COUNT(clips); i++) {
        arena_emit(arena, "health.damage", "Hero", &(seam_health_payload){damages[i]});
        arena_run(arena, 2);
        assert_string_equal(EDIT(arena, "It", seam_skeleton_animator)->clip, clips[i]);
        arena_run(arena, 60);
    }
    assert_near(drawn_hand(arena).y, 1 - 4, 0.03);
    seam_mock_log_destroy(arena->calls);
    arena->calls = NULL;
    const size_t allocations = arena->probe.allocations;
    arena_run(arena, 30);
    assert_int_equal(arena->probe.allocations, allocations);
    check_says(arena,
               ANIMATOR("'states': [{'clip': 'Die', 'if': [{'field': 'Health.hpp', 'below': 1}]}]"),
               "states[0].if[0].field");
}

#define CUES                                                                                       \
    "'cues': [{'clip': 'Walk', 'at': 0, 'emit': 'left'}, {'clip': 'Walk', 'at': 0.51, 'emit': "    \
    "'right'}, {'clip': 'Swing', 'at': 0, 'emit': 'whoosh'}, {'clip': 'Swing', 'at': 0.5, "        \
    "'emit': 'land'}]"

static void each_cue_comes_once_each_time_round(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("It", ANIMATOR("'defaultLoopClip': 'Walk', " CUES)));
    arena_run(arena, 29);
    assert_int_equal(arena_heard(arena, "right"), 0);
    arena_run(arena, 1);
    assert_int_equal(arena_heard(arena, "right"), 1);
    arena_run(arena, 560);
    assert_int_equal(arena_heard(arena, "left"), 10);
    assert_int_equal(arena_heard(arena, "right"), 10);
    arena_emit(arena, "skeletonAnimator.playOnce", "It",
               &(seam_clip_payload){"Swing", true, 0.01F});
    arena_run(arena, 100);
    assert_contains(arena->heard, "whoosh land skeletonAnimator.completed");
    assert_int_equal(arena_heard(arena, "land"), 1);
    assert_int_equal(arena_heard(arena, "left"), 10);
}

static void a_gait_has_cues_and_goes_by_the_speed_of_its_parent(void **state)
{
    test_arena *arena = *state;
    load(arena,
         ENTITY("Hero", AT(0, 0, 0)) CHILD("It", "Hero", ANIMATOR(CUES) ", 'Animation': {}"));
    arena_run(arena, 100);
    assert_int_equal(arena_heard(arena, "right"), 0);
    arena_emit(arena, "animation.speed.set", "Hero", &(seam_speed_payload){3});
    arena_run(arena, 120);
    arena_forget(arena);
    arena_run(arena, 300);
    assert_int_equal(arena_heard(arena, "right"), 5);
}

static void a_save_in_the_middle_of_a_fade_changes_nothing(void **state)
{
    test_arena *arena = *state;
    float heights[2][60];
    for (uint32_t saves = 0; saves < 2; saves++) {
        load(arena, ENTITY("It", ANIMATOR("'defaultLoopClip': 'Walk', 'states': [{'clip': 'Swing', "
                                          "'on': 'attack'}], " CUES)) SWORD);
        arena_run(arena, 20);
        arena_emit(arena, "attack", "It", NULL);
        arena_run(arena, 4);
        if (saves) {
            save_and_load(arena);
        }
        arena_forget(arena);
        for (uint32_t i = 0; i < SEAM_COUNT(heights[0]); i++) {
            arena_run(arena, 1);
            heights[saves][i] = sword(arena).y + sword(arena).z;
        }
        assert_int_equal(arena_heard(arena, "whoosh"), 0);
        assert_int_equal(arena_heard(arena, "land"), 1);
    }
    assert_memory_equal(heights[0], heights[1], sizeof heights[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_child_rides_its_bone_with_its_offset),
        ARENA_TEST(the_sword_is_drawn_in_the_hand_at_any_frame_rate),
        ARENA_TEST(parts_are_hidden_by_name_and_by_event),
        ARENA_TEST(a_name_that_the_model_lacks_is_told_once),
        ARENA_TEST(a_files_camera_is_shown_follows_its_clip_and_steers),
        ARENA_TEST(one_clip_fades_into_the_next_also_halfway_through_a_fade),
        ARENA_TEST(however_clips_are_switched_the_pose_never_jumps),
        ARENA_TEST(an_event_plays_a_state_unless_an_earlier_one_plays),
        ARENA_TEST(fields_choose_states_in_their_order),
        ARENA_TEST(each_cue_comes_once_each_time_round),
        ARENA_TEST(a_gait_has_cues_and_goes_by_the_speed_of_its_parent),
        ARENA_TEST(a_save_in_the_middle_of_a_fade_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
