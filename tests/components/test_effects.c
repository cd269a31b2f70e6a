#include "arcade/arena.h"

static void a_flash_lasts_its_lifetime(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, TAGGED("Spark", "spark", "'MeshPrimitive': {}, 'Flash': {}"));
    arena_run(arena, 4);
    assert_int_equal(arena_count(arena, "spark"), 1);
    arena_run(arena, 1);
    assert_int_equal(arena_count(arena, "spark"), 0);
}

static void a_burst_flies_when_its_event_is_about_its_entity(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        ENTITY("Camera", "'ArcCamera': {}") ENTITY("Other", "'Health': {}") ENTITY(
            "Hero", AT(0, 0, 0) ", 'Health': {}, 'Burst': {'on': 'health.damaged', 'count': 7}"));
    arena_run(arena, 1);
    arena_emit(arena, "health.damage", "Other", &(seam_health_payload){1});
    arena_run(arena, 2);
    assert_int_equal(seam_renderer_stats(arena->renderer).instances, 0);
    arena_emit(arena, "health.damage", "Hero", &(seam_health_payload){1});
    arena_run(arena, 2);
    assert_int_equal(seam_renderer_stats(arena->renderer).instances, 7);
}

static void a_burst_and_a_sound_follow_a_new_event(void **state)
{
    test_arena *arena = *state;
    seam_sound sound = *(const seam_sound *)seam_sound_type.defaults;
    seam_burst burst = *(const seam_burst *)seam_burst_type.defaults;
    sound.src = SOURCE_FOLDER "/examples/sounds/coin.wav";
    sound.autoplay = false;
    const seam_entity gong = seam_entity_spawn(
        arena->world,
        &(seam_entity_desc){SEAM_COMPONENTS({&seam_sound_type, &sound}, {&seam_burst_type, &burst}),
                            .name = "Gong"});
    arena_run(arena, 1);
    sound.play_on = burst.on = "round.won";
    seam_entity_set(arena->world, gong, &seam_sound_type, &sound);
    seam_entity_set(arena->world, gong, &seam_burst_type, &burst);
    arena_run(arena, 1);
    arena_emit(arena, "round.won", "Gong", NULL);
    arena_run(arena, 1);
    assert_int_equal(arena_calls(arena, "seam_renderer_burst"), 1);
    assert_true(seam_voice_is_playing(seam_world_audio(arena->world),
                                      seam_entity_voice(arena->world, gong)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_flash_lasts_its_lifetime),
        ARENA_TEST(a_burst_flies_when_its_event_is_about_its_entity),
        ARENA_TEST(a_burst_and_a_sound_follow_a_new_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
