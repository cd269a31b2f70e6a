#include "arcade/arena.h"

#include <string.h>

#define COIN "'src': 'coin.wav'"

static void copy_coin(void)
{
    seam_bytes coin;
    assert_true(seam_file_read(SOURCE_FOLDER "/examples/sounds/coin.wav", NULL, &coin, NULL));
    assert_true(seam_file_write(test_scratch_path("coin.wav"), coin.data, coin.size, NULL));
    seam_free(NULL, coin.data);
}

// A device on which each voice plays until it is stopped.
static bool voices[8];
static size_t clip_sizes[8];
static size_t played_size; ///< Of the file that was last played.

static void *open_device(const seam_context *context, seam_audio_tap tap, seam_error *error)
{
    return voices;
}

static void close_device(void *self)
{
    memset(voices, 0, sizeof voices);
}

static bool load_clip(void *self, uint32_t clip, const void *bytes, size_t size, seam_error *error)
{
    clip_sizes[clip] = size;
    return true;
}

static void free_clip(void *self, uint32_t clip)
{
}

static bool play(void *self, uint32_t voice, uint32_t clip, bool loops, seam_vec2 gains,
                 seam_error *error)
{
    voices[voice] = true;
    played_size = clip_sizes[clip];
    return true;
}

static void stop(void *self, uint32_t voice)
{
    voices[voice] = false;
}

static void set_gains(void *self, uint32_t voice, seam_vec2 gains)
{
}

static bool is_sounding(void *self, uint32_t voice)
{
    return voices[voice];
}

static int set_up_with_sound(void **state)
{
    static const seam_audio_adapter device = {SEAM_AUDIO_ADAPTER_VERSION,
                                              "fake",
                                              open_device,
                                              close_device,
                                              load_clip,
                                              free_clip,
                                              play,
                                              stop,
                                              set_gains,
                                              is_sounding};
    // The mock renderer opens no window, so the host is never called.
    static const seam_host host = {0};
    *state = test_malloc(sizeof(test_arena));
    arena_open(*state, &(seam_game_desc){.host = &host, .audio = &device});
    return 0;
}

#define SOUND_TEST(name) cmocka_unit_test_setup_teardown(name, set_up_with_sound, arena_tear_down)

static bool is_playing(const test_arena *arena, const char *name)
{
    return seam_voice_is_playing(seam_service_get(arena->world, &seam_audio_service),
                                 seam_entity_voice(arena->world, arena_entity(arena, name)));
}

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

static void a_sound_loops_until_it_is_stopped_or_parked(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Tune", "'Sound': {" COIN ", 'loop': true}"));
    arena_run(arena, 2);
    assert_int_equal(arena_heard(arena, "sound.ready"), 1);
    assert_true(is_playing(arena, "Tune"));
    arena_emit(arena, "sound.stop", "Tune", NULL);
    arena_run(arena, 1);
    assert_false(is_playing(arena, "Tune"));
    arena_emit(arena, "sound.play", "Tune", NULL);
    arena_run(arena, 1);
    assert_true(is_playing(arena, "Tune"));
    seam_entity_set_active(arena->world, arena_entity(arena, "Tune"), false);
    arena_run(arena, 1);
    assert_false(is_playing(arena, "Tune"));
}

static void count_read(void *count, const char *path)
{
    *(uint32_t *)count += strstr(path, ".wav") != NULL;
}

static void a_file_is_read_once_for_all_its_sounds(void **state)
{
    test_arena *arena = *state;
    uint32_t reads = 0;
    seam_asset_source *assets = seam_service_get(arena->world, &seam_assets_service);
    assets->files.observer = (seam_file_observer){count_read, &reads};
    const seam_sound sound = {test_scratch_path("coin.wav")};
    for (uint32_t i = 0; i < 100; i++) {
        seam_entity_spawn(arena->world,
                          &(seam_entity_desc){SEAM_COMPONENTS({&seam_sound_type, &sound})});
        arena_run(arena, i / 50);
    }
    assert_int_equal(arena_heard(arena, "sound.ready"), 100);
    assert_int_equal(reads, 1);
}

static void a_sound_with_a_cue_waits_for_it(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Hero", "'Health': {}") ENTITY(
                          "Ouch", "'Sound': {" COIN ", 'loop': true, 'playOn': 'health.damaged'}"));
    arena_run(arena, 2);
    assert_false(is_playing(arena, "Ouch"));
    arena_emit(arena, "health.damage", "Hero", &(seam_health_payload){1});
    arena_run(arena, 1);
    assert_true(is_playing(arena, "Ouch"));
}

static void save_tune(test_arena *arena, const char *text)
{
    arena_emit(arena, "asset.changed", NULL,
               &(seam_asset_payload){test_write_file("tune.ogg", text)});
    arena_run(arena, 2);
    assert_true(is_playing(arena, "Tune"));
}

static void a_saved_sound_is_heard_and_a_broken_one_leaves_the_last(void **state)
{
    test_arena *arena = *state;
    seam_sound sound = *(const seam_sound *)seam_sound_type.defaults;
    sound.src = test_scratch_path("tune.ogg");
    seam_entity_spawn(arena->world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_sound_type, &sound}),
                                                        .name = "Tune"});
    arena_run(arena, 2);
    assert_int_equal(arena_heard(arena, "sound.error"), 1);
    save_tune(arena, "OggS 15 bytes..");
    assert_int_equal(played_size, 15);
    save_tune(arena, "OggS 20 bytes.......");
    assert_int_equal(played_size, 20);
    save_tune(arena, "no sound");
    assert_int_equal(played_size, 20);
    assert_contains(arena->probe.log, "tune.ogg");
    arena->probe.log[0] = '\0';
}

static void a_file_that_is_no_sound_is_named(void **state)
{
    test_arena *arena = *state;
    const seam_entity tune = seam_entity_spawn(arena->world, NULL);
    seam_entity_set(arena->world, tune, &seam_sound_type,
                    &(seam_sound){test_write_file("notes.txt", "la la")});
    arena_run(arena, 3);
    assert_int_equal(arena_heard(arena, "sound.error"), 1);
    assert_int_equal(arena->probe.warnings, 1);
    assert_contains(arena->probe.log, "notes.txt");
    arena->probe.log[0] = '\0';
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
    copy_coin();
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_flash_lasts_its_lifetime),
        ARENA_TEST(a_burst_flies_when_its_event_is_about_its_entity),
        SOUND_TEST(a_sound_loops_until_it_is_stopped_or_parked),
        SOUND_TEST(a_file_is_read_once_for_all_its_sounds),
        SOUND_TEST(a_sound_with_a_cue_waits_for_it),
        SOUND_TEST(a_saved_sound_is_heard_and_a_broken_one_leaves_the_last),
        ARENA_TEST(a_file_that_is_no_sound_is_named),
        ARENA_TEST(a_burst_and_a_sound_follow_a_new_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
