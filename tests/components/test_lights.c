// The light components.
#include "arcade/arena.h"

static void every_field_of_a_sun_is_live_and_announced(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Sun': {'components': {'DirectionalLight': {'color': [1, 0.5, 0]}}}");
    arena_run(arena, 2);
    assert_contains(arena->heard, "directionallight.created directionallight.shadow.created ");
    assert_int_equal(arena_heard(arena, "directionallight.intensity.changed"), 0);
    assert_near(arena_frame(arena)->lights[0].diffuse.g, 0.4, 1e-6);

    seam_directional_light *sun = arena_edit(arena, "Sun", &seam_directional_light_type);
    sun->direction = seam_vec3_make(0, 0, 0);
    sun->intensity = 2;
    sun->specular.r = 0.25F;
    arena_forget(arena);
    arena_run(arena, 2);
    const seam_frame_light *drawn = &arena_frame(arena)->lights[0];
    assert_vec3_near(drawn->to_light, 0, 1, 0, 0);
    assert_true(drawn->diffuse.g == 1 && drawn->specular.r == 0.5F);
    assert_string_equal(arena->heard, "directionallight.intensity.changed "
                                      "directionallight.direction.changed "
                                      "directionallight.color.changed ");
}

static void small_changes_are_announced_once_they_add_up(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Sky': {'components': {'HemisphericLight': {}}}");
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(arena_heard(arena, "hemisphericlight.intensity.changed"), 0);
        seam_hemispheric_light *sky = arena_edit(arena, "Sky", &seam_hemispheric_light_type);
        sky->intensity += 0.0004F;
        arena_run(arena, 1);
    }
    assert_int_equal(arena_heard(arena, "hemisphericlight.intensity.changed"), 1);
    const seam_frame_light *drawn = &arena_frame(arena)->lights[0];
    assert_int_equal(drawn->kind, SEAM_LIGHT_HEMISPHERIC);
    assert_near(drawn->ground.r, 0.2 * 0.3012, 1e-6);
}

static void a_scene_with_no_light_is_lit_until_it_has_one(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'A': {'components': {'MeshPrimitive': {}}}");
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->light_count, 2);

    seam_entity_add(arena->world, arena_entity(arena, "A"), &seam_hemispheric_light_type);
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->light_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_field_of_a_sun_is_live_and_announced),
        ARENA_TEST(small_changes_are_announced_once_they_add_up),
        ARENA_TEST(a_scene_with_no_light_is_lit_until_it_has_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
