// PointLight, SpotLight, Skybox, Fog, ToneMapping and GlowLayer.
#include "arcade/arena.h"

static void a_lamp_is_where_its_position_says_and_announces_changes(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Bulb': {'components': {'PointLight': {'color': '#ff0000', 'range': 50}}}");
    arena_run(arena, 2);
    assert_int_equal(arena_heard(arena, "pointlight.created"), 1);
    assert_int_equal(arena_heard(arena, "pointlight.moved"), 0);
    assert_vec3_near(arena_frame(arena)->lights[0].position, 0, 2, 0, 0);

    arena_forget(arena);
    ((seam_transform *)arena_edit(arena, "Bulb", &seam_transform_type))->position.x = 3;
    ((seam_lamp *)arena_edit(arena, "Bulb", &seam_point_light_type))->intensity = 2;
    arena_run(arena, 2);
    const seam_frame_light *drawn = &arena_frame(arena)->lights[0];
    assert_vec3_near(drawn->position, 3, 2, 0, 0);
    assert_true(drawn->diffuse.r == 2 && drawn->diffuse.g == 0 && drawn->range == 50);
    assert_string_equal(arena->heard, "pointlight.intensity.changed pointlight.moved ");
}

static void a_spot_light_turns_and_moves_with_its_parent_even_a_lamp(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Car': {'components': {'Transform': {'rotation': [0, 1.5707963, 0]}}},"
                      "'Beam': {'parent': 'Car', 'components': {'SpotLight':"
                      "  {'position': [0, 0, 2], 'direction': [0, 0, 1], 'intensity': 9}}},"
                      "'Spill': {'parent': 'Beam', 'components': {'SpotLight':"
                      "  {'position': [0, 1, 0]}}}");
    arena_run(arena, 1);
    ((seam_transform *)arena_edit(arena, "Car", &seam_transform_type))->position.z = 5;
    arena_run(arena, 1);
    const seam_frame_light *drawn = arena_frame(arena)->lights;
    assert_vec3_near(drawn[0].position, 2, 0, 5, 1e-5);
    assert_vec3_near(drawn[0].to_light, -1, 0, 0, 1e-5);
    assert_near(drawn[0].cone_cosine, 0.866025, 1e-5);
    assert_vec3_near(drawn[1].position, 2, 1, 5, 1e-5);
}

static void a_sky_keeps_its_sun_opposite_the_tagged_light(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Sky': {'components': {'Skybox': {'followLight': 'sun'}}},"
                      "'Fill': {'components': {'DirectionalLight': {}}},"
                      "'Key': {'tags': ['sun'],"
                      "        'components': {'DirectionalLight': {'direction': [-3, -4, 0]}}}");
    arena_run(arena, 1);
    assert_vec3_near(arena_frame(arena)->sky.to_sun, 0.6F, 0.8F, 0, 1e-6);
    arena_forget(arena);
    seam_directional_light *key = arena_edit(arena, "Key", &seam_directional_light_type);
    key->direction = seam_vec3_make(0, 0, 2);
    arena_run(arena, 3);
    assert_vec3_near(arena_frame(arena)->sky.to_sun, 0, 0, -1, 1e-6);
    assert_int_equal(arena_heard(arena, "skybox.sun.changed"), 1);

    seam_entity_destroy(arena->world, arena_entity(arena, "Sky"));
    arena_run(arena, 1);
    assert_false(arena_frame(arena)->sky.used);
}

static void the_oldest_fog_counts_and_is_live(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'First': {'components': {'Fog': {}}},"
                      "'Second': {'components': {'Fog': {'mode': 'linear'}}}");
    arena_run(arena, 5);
    assert_int_equal(arena_frame(arena)->fog.mode, SEAM_FOG_EXP2);
    assert_int_equal(arena_calls(arena, "seam_renderer_set_fog"), 1);
    assert_int_equal(arena_heard(arena, "fog.applied"), 1);

    arena_forget(arena);
    ((seam_fog_effect *)arena_edit(arena, "First", &seam_fog_type))->enabled = false;
    arena_run(arena, 2);
    assert_int_equal(arena_frame(arena)->fog.mode, SEAM_FOG_NONE);
    assert_string_equal(arena->heard, "fog.cleared ");

    seam_entity_destroy(arena->world, arena_entity(arena, "First"));
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->fog.mode, SEAM_FOG_LINEAR);
}

static void glow_and_tone_mapping_end_with_their_scene(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Look': {'components': {'GlowLayer': {}, 'ToneMapping': {'exposure': 2},"
                      "         'MeshPrimitive': {'material': {'emissiveColor': '#00ff00'}}}}");
    arena_run(arena, 2);
    const seam_frame *frame = arena_frame(arena);
    assert_true(frame->glow.intensity == 0.45F && (frame->opaque[0].flags & SEAM_BATCH_GLOWS));
    assert_true(frame->tone_mapping.curve == SEAM_TONE_ACES && frame->tone_mapping.exposure == 2);

    arena_load(arena, "");
    arena_run(arena, 2);
    frame = arena_frame(arena);
    assert_true(frame->glow.intensity == 0 && frame->tone_mapping.curve == SEAM_TONE_OFF);
    assert_int_equal(arena_heard(arena, "glowlayer.cleared"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_lamp_is_where_its_position_says_and_announces_changes),
        ARENA_TEST(a_spot_light_turns_and_moves_with_its_parent_even_a_lamp),
        ARENA_TEST(a_sky_keeps_its_sun_opposite_the_tagged_light),
        ARENA_TEST(the_oldest_fog_counts_and_is_live),
        ARENA_TEST(glow_and_tone_mapping_end_with_their_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
