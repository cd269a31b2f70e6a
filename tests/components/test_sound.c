#include "arcade/arena.h"
#include "support/speaker.h"

#include <string.h>

#define COIN "'src': 'coin.wav'"

static void copy_coin(void)
{
    seam_bytes coin;
    assert_true(seam_file_read(SOURCE_FOLDER "/examples/sounds/coin.wav", NULL, &coin, NULL));
    assert_true(seam_file_write(test_scratch_path("coin.wav"), coin.data, coin.size, NULL));
    seam_free(NULL, coin.data);
}

static int set_up_with_sound(void **state)
{
    // The mock renderer opens no window, so the host is never called.
    static const seam_host host = {0};
    *state = test_malloc(sizeof(test_arena));
    arena_open(*state, &(seam_game_desc){.host = &host, .audio = &speaker_adapter});
    return 0;
}

#define SOUND_TEST(name) cmocka_unit_test_setup_teardown(name, set_up_with_sound, arena_tear_down)

static bool is_playing(const test_arena *arena, const char *name)
{
    return seam_voice_is_playing(seam_service_get(arena->world, &seam_audio_service),
                                 seam_entity_voice(arena->world, arena_entity(arena, name)));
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

static void save_tune(test_arena *arena, size_t size)
{
    const char *path = test_scratch_path("tune.wav");
    assert_true(seam_file_write(path, TEST_WAV, size, NULL));
    arena_emit(arena, "asset.changed", NULL, &(seam_asset_payload){path});
    arena_run(arena, 2);
    assert_true(is_playing(arena, "Tune"));
}

static void a_saved_sound_is_heard_and_a_broken_one_leaves_the_last(void **state)
{
    test_arena *arena = *state;
    seam_sound sound = *(const seam_sound *)seam_sound_type.defaults;
    sound.src = test_scratch_path("tune.wav");
    sound.voice.loops = true;
    seam_entity_spawn(arena->world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_sound_type, &sound}),
                                                        .name = "Tune"});
    arena_run(arena, 2);
    assert_int_equal(arena_heard(arena, "sound.error"), 1);
    save_tune(arena, 46);
    assert_int_equal(speaker_newest()->clip_size, 46);
    save_tune(arena, 48);
    assert_int_equal(speaker_newest()->clip_size, 48);
    save_tune(arena, 20);
    assert_int_equal(speaker_newest()->clip_size, 48);
    assert_contains(arena->probe.log, "tune.wav");
    arena->probe.log[0] = '\0';
}

static bool read_if_arrived(void *has_arrived, const char *location,
                            const seam_allocator *allocator, seam_file *file, seam_error *error)
{
    return *(const bool *)has_arrived
               ? seam_file_read(location, allocator, &file->bytes, error)
               : seam_error_set(error, SEAM_ERROR_PENDING, "it has not arrived yet");
}

static void a_sound_whose_file_is_on_its_way_plays_whole_when_it_comes(void **state)
{
    test_arena *arena = *state;
    bool has_arrived = false;
    seam_asset_source *assets = seam_service_get(arena->world, &seam_assets_service);
    assets->files.local = (seam_file_source){read_if_arrived, &has_arrived};
    seam_sound sound = *(const seam_sound *)seam_sound_type.defaults;
    sound.src = test_scratch_path("coin.wav");
    seam_entity_spawn(arena->world,
                      &(seam_entity_desc){SEAM_COMPONENTS({&seam_sound_type, &sound})});
    arena_run(arena, 60);
    assert_int_equal(arena_heard(arena, "sound.ready"), 0);
    has_arrived = true;
    arena_emit(arena, "asset.changed", NULL, &(seam_asset_payload){sound.src});
    arena_run(arena, 2);
    assert_int_equal(arena_heard(arena, "sound.ready"), 1);
    assert_int_equal(arena_heard(arena, "sound.error"), 0);
    assert_int_equal(speaker.plays, 1);
    assert_near(speaker_newest()->seconds, 0, 0);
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

static void a_sound_fades_in_to_another_volume_and_out(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               ENTITY("Tune", "'Sound': {" COIN ", 'loop': true, 'fadeIn': 1, 'fadeOut': 0.5}"));
    arena_run(arena, 15);
    assert_near(speaker_newest()->mix.gains.x, 0.25, 1e-4);
    arena_run(arena, 50);
    arena_emit(arena, "sound.volume.set", "Tune",
               &(seam_sound_payload){.volume = 0.5F, .seconds = 1});
    arena_run(arena, 30);
    assert_near(speaker_newest()->mix.gains.x, 0.75, 0.01);
    arena_run(arena, 30);
    arena_emit(arena, "sound.stop", "Tune", NULL);
    arena_run(arena, 15);
    assert_near(speaker_newest()->mix.gains.x, 0.25, 1e-4);
    arena_run(arena, 16);
    assert_int_equal(speaker_count(), 0);
    assert_int_equal(speaker.plays, 1);
}

static void plays_overlap_and_each_starts_at_the_beginning(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Gun", "'Sound': {" COIN ", 'autoplay': false, 'polyphony': 3}"));
    for (uint32_t i = 1; i <= 5; i++) {
        arena_emit(arena, "sound.play", "Gun", NULL);
        seam_game_frame(arena->game, 4.0 / 60);
        assert_int_equal(speaker_count(), i < 3 ? i : 3);
        assert_near(speaker_newest()->seconds, 0, 0);
    }
    assert_null(speaker_play(2));
}

static void a_round_that_ends_holds_the_music_and_not_its_jingle(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               ENTITY("Game", "'Round': {}") ENTITY("Tune", "'Sound': {" COIN ", 'loop': true}")
                   ENTITY("Wind", "'Sound': {" COIN ", 'autoplay': false, 'unpausable': true}")
                       ENTITY("Won", "'Sound': {" COIN ", 'playOn': 'round.won'}"));
    arena_run(arena, 1);
    arena_emit(arena, "sound.play", "Wind", NULL);
    arena_run(arena, 1);
    arena_emit(arena, "round.win", NULL, NULL);
    arena_run(arena, 3);
    assert_int_equal(speaker_count(), 3);
    for (uint32_t serial = 1; serial <= 3; serial++) {
        assert_int_equal(speaker_play(serial)->mix.is_paused, serial == 1);
    }
    seam_world_set_paused(arena->world, false);
    arena_run(arena, 1);
    assert_false(speaker_play(1)->mix.is_paused);
}

static void an_event_sets_a_bus(void **state)
{
    test_arena *arena = *state;
    arena_emit(arena, "sound.bus.set", NULL, &(seam_sound_bus_payload){SEAM_AUDIO_BUS_MUSIC, 0.5F});
    arena_load(arena, ENTITY("Tune", "'Sound': {" COIN ", 'bus': 'music', 'volume': 0.5}"));
    arena_run(arena, 1);
    assert_near(speaker_newest()->mix.gains.x, 0.25, 0);
}

static void random_pitch_leaves_the_random_numbers_of_the_world_alone(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Gun", "'Sound': {" COIN ", 'pitch': 2, 'pitchVariation': 0.1}"));
    const seam_random before = *seam_world_random(arena->world);
    float last = 0;
    for (uint32_t i = 0; i < 20; i++) {
        arena_emit(arena, "sound.play", "Gun", NULL);
        arena_run(arena, 1);
        assert_near(speaker_newest()->mix.pitch, 2, 0.2);
        assert_true(speaker_newest()->mix.pitch != last);
        last = speaker_newest()->mix.pitch;
    }
    assert_memory_equal(seam_world_random(arena->world), &before, sizeof before);
}

static void a_camera_2d_hears_the_plane(void **state)
{
    static const struct {
        float x, left, right;
    } cases[] = {{500, 0.7071F, 0.7071F}, {550, 0.3827F, 0.9239F}, {300, 0.5F, 0}};
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Eye", AT(500, -300, 9) ", 'Camera2D': {}")
                          ENTITY("Bell", "'Sprite': {}, 'Sound': {" COIN
                                         ", 'loop': true, 'spatial': true, 'minDistance': 100}"));
    // A camera in 3D, which comes for the second round, changes nothing for a sprite.
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
            seam_entity_set_world_position(arena->world, arena_entity(arena, "Bell"),
                                           seam_vec3_make(cases[i].x, -300, -400));
            arena_run(arena, 2);
            assert_near(speaker_newest()->mix.gains.x, cases[i].left, 1e-3);
            assert_near(speaker_newest()->mix.gains.y, cases[i].right, 1e-3);
        }
        seam_entity_spawn(arena->world,
                          &(seam_entity_desc){SEAM_COMPONENTS({&seam_arc_camera_type})});
    }
}

int main(void)
{
    copy_coin();
    const struct CMUnitTest tests[] = {
        SOUND_TEST(a_sound_loops_until_it_is_stopped_or_parked),
        SOUND_TEST(a_camera_2d_hears_the_plane),
        SOUND_TEST(a_file_is_read_once_for_all_its_sounds),
        SOUND_TEST(a_sound_with_a_cue_waits_for_it),
        SOUND_TEST(a_saved_sound_is_heard_and_a_broken_one_leaves_the_last),
        SOUND_TEST(a_sound_whose_file_is_on_its_way_plays_whole_when_it_comes),
        ARENA_TEST(a_file_that_is_no_sound_is_named),
        SOUND_TEST(a_sound_fades_in_to_another_volume_and_out),
        SOUND_TEST(plays_overlap_and_each_starts_at_the_beginning),
        SOUND_TEST(a_round_that_ends_holds_the_music_and_not_its_jingle),
        SOUND_TEST(an_event_sets_a_bus),
        SOUND_TEST(random_pitch_leaves_the_random_numbers_of_the_world_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
