// Sounds go on after a load as they were.
#include "home.h"
#include "support/speaker.h"

#include <string.h>

#define SOUND(name, fields) ENTITY(name, "'Sound': {'src': 'art/chime.wav', " fields "}")

static void play(const char *entities)
{
    char text[4096];
    snprintf(text, sizeof text, "{'entities': {%s}}", entities);
    home_add_art(".");
    home_write("scene.json", text);
    home_play("scene.json");
}

/// A game with no host makes no audio of its own.
static bool provide_audio(seam_game *game, void *audio)
{
    return seam_service_provide(seam_game_world(game), &seam_audio_service, audio);
}

/// Loads a slot in a new run, and tells what plays `steps` later, and from where. Then it saves the
/// slot "with".
static const char *heard_after_loading(const char *scene, const char *slot, uint32_t steps)
{
    static char heard[256];
    seam_audio *audio = seam_audio_create(&(seam_audio_desc){&speaker_adapter}, NULL);
    home_play_with(scene, (seam_game_desc){.setup = provide_audio, .user = audio});
    home_load(slot);
    arena_run(&home, steps);
    heard[0] = '\0';
    for (uint32_t serial = 1; serial <= speaker.plays; serial++) {
        const test_channel *channel = speaker_play(serial);
        const size_t used = strlen(heard);
        if (channel != NULL) {
            snprintf(heard + used, sizeof heard - used, "%.1f at %.2f%s; ", channel->mix.gains.x,
                     channel->seconds, channel->mix.is_paused ? " held" : "");
        }
    }
    home_save("with");
    home_play(scene);
    seam_audio_destroy(audio);
    return heard;
}

/// Saves the slot "a", and plays on with no device. A run that loads the slot and has a device must
/// hear what is expected, and come to the same saved game.
static void assert_goes_on(uint32_t steps, const char *expected)
{
    home_save("a");
    arena_run(&home, steps);
    home_save("without");
    assert_string_equal(heard_after_loading("scene.json", "a", steps), expected);
    char *without =
        seam_string_copy(NULL, strstr(home_read(home_slot_file("without")), "\"step\""));
    assert_string_equal(strstr(home_read(home_slot_file("with")), "\"step\""), without);
    seam_free(NULL, without);
}

static void sounds_go_on_as_they_were(void **state)
{
    play(SOUND("Music", "'volume': 0.1, 'loop': true")
             SOUND("Alarm", "'volume': 0.2, 'loop': true, 'autoplay': false")
                 SOUND("Intro", "'volume': 0.3, 'pitch': 1.5")
                     SOUND("Idle", "'volume': 0.4, 'autoplay': false"));
    arena_run(&home, 30);
    arena_emit(&home, "sound.stop", "Music", NULL);
    arena_emit(&home, "sound.play", "Alarm", NULL);
    arena_run(&home, 90);
    assert_goes_on(30, "0.2 at 1.50; 0.3 at 3.00; ");
}

static void a_pause_still_holds_what_it_held(void **state)
{
    play(SOUND("Music", "'volume': 0.1") SOUND("Wind", "'volume': 0.2, 'unpausable': true")
             SOUND("Menu", "'volume': 0.3, 'autoplay': false"));
    arena_run(&home, 30);
    seam_world_set_paused(home.world, true);
    arena_run(&home, 30);
    arena_emit(&home, "sound.play", "Menu", NULL);
    arena_run(&home, 60);
    assert_goes_on(30, "0.1 at 0.50 held; 0.2 at 2.00; 0.3 at 1.00; ");
}

static void fades_go_on(void **state)
{
    play(SOUND("In", "'fadeIn': 10") SOUND("Out", "'fadeOut': 5") SOUND("Down", "'loop': true")
             SOUND("Gone", "'fadeOut': 0.5"));
    arena_run(&home, 60);
    arena_emit(&home, "sound.stop", "Out", NULL);
    arena_emit(&home, "sound.stop", "Gone", NULL);
    arena_emit(&home, "sound.volume.set", "Down", &(seam_sound_payload){.volume = 0, .seconds = 4});
    arena_run(&home, 60);
    assert_goes_on(60, "0.3 at 2.00; 0.6 at 2.00; 0.5 at 2.00; ");
}

static void of_plays_that_overlap_the_newest_goes_on(void **state)
{
    play(SOUND("Gun", "'polyphony': 4"));
    arena_run(&home, 30);
    arena_emit(&home, "sound.play", "Gun", NULL);
    arena_run(&home, 15);
    assert_goes_on(1, "1.0 at 0.25; ");
}

static void a_random_pitch_is_kept_and_the_next_is_as_it_would_have_been(void **state)
{
    play(SOUND("Hum", "'pitchVariation': 0.5, 'volume': 0")
             SOUND("Gun", "'pitchVariation': 0.5, 'playOn': 'round.won'"));
    const seam_event won = seam_bus_find(seam_world_bus(home.world), "round.won");
    seam_timer_start(home.world, &(seam_timer_desc){0.25, .event = won});
    assert_goes_on(30, "0.0 at 0.00; 1.0 at 0.00; ");
    assert_null(strstr(home_read(home_slot_file("with")), "\"variation\": 0,"));
}

static void in_a_save_of_1_0_a_sound_began_with_the_game(void **state)
{
    home_copy(SOURCE_FOLDER "/tests/saves/1.0/cave-save.json", "data/seam/Moved/saveload/a.json");
    home_copy(SOURCE_FOLDER "/tests/saves/1.0/cave.json", "v1/levels/cave.json");
    home_add_art("v1");
    assert_string_equal(heard_after_loading("v1/levels/cave.json", "a", 30), "1.0 at 1.00; ");
}

static void a_slot_that_tells_of_no_fade_is_at_its_full_volume(void **state)
{
    home_copy(SOURCE_FOLDER "/tests/compatibility/1.1/scene.json", "1.1/scene.json");
    home_add_art(".");
    home_move("art", "1.0");
    home_play("1.1/scene.json");
    home_copy(SOURCE_FOLDER "/tests/compatibility/1.1/slot.json", home_slot_file("a"));
    assert_string_equal(heard_after_loading("1.1/scene.json", "a", 1), "1.0 at 1.00; ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(sounds_go_on_as_they_were),
        HOME_TEST(a_pause_still_holds_what_it_held),
        HOME_TEST(fades_go_on),
        HOME_TEST(of_plays_that_overlap_the_newest_goes_on),
        HOME_TEST(a_random_pitch_is_kept_and_the_next_is_as_it_would_have_been),
        HOME_TEST(in_a_save_of_1_0_a_sound_began_with_the_game),
        HOME_TEST(a_slot_that_tells_of_no_fade_is_at_its_full_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
