#include "support/support.h"

#include <seam/adapters/mixer.h>
#include <seam/audio.h>
#include <seam/contract.h>
#include <seam/files.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COIN SOURCE_FOLDER "/examples/sounds/coin.wav"

static void the_adapter_keeps_the_contract(void **state)
{
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    assert_true(seam_contract_check_audio(seam_mixer_adapter(), NULL, NULL));
}

static void ignore_gains(void *self, uint32_t voice, seam_vec2 gains)
{
}

static void ignore_stop(void *self, uint32_t voice)
{
}

static void broken_adapters_are_caught(void **state)
{
    test_probe probe = {0};
    seam_audio_adapter deaf = *seam_mixer_adapter();
    deaf.set_gains = ignore_gains;
    assert_false(seam_contract_check_audio(
        &deaf, &(seam_contract_desc){test_context(&probe), "audio.position"}, NULL));
    seam_audio_adapter endless = *seam_mixer_adapter();
    endless.stop = ignore_stop;
    assert_false(seam_contract_check_audio(
        &endless, &(seam_contract_desc){test_context(&probe), "audio.loop"}, NULL));
}

static void note_sound(void *user, const float *samples, uint32_t frame_count, uint32_t rate)
{
    for (size_t i = 0; i < 2 * (size_t)frame_count; i++) {
        if (samples[i] > 0.05F) {
            atomic_store((atomic_bool *)user, true);
        }
    }
}

static seam_voice play_file(seam_audio *audio, const char *path)
{
    seam_bytes file;
    assert_true(seam_file_read(path, NULL, &file, NULL));
    const seam_voice voice =
        seam_voice_create(audio, seam_audio_clip_create(audio, file.data, file.size), NULL);
    seam_free(NULL, file.data);
    assert_true(seam_voice_play(audio, voice));
    return voice;
}

static void ogg_is_heard(void **state)
{
    setenv("SOURCE", COIN, 1);
    setenv("TARGET", test_scratch_path("coin.ogg"), 1);
    assert_int_equal(system("oggenc --quiet --output \"$TARGET\" \"$SOURCE\""), 0);
    atomic_bool was_heard = false;
    seam_audio *audio = seam_audio_create(
        &(seam_audio_desc){seam_mixer_adapter(), .tap = {note_sound, &was_heard}}, NULL);
    const seam_voice voice = play_file(audio, test_scratch_path("coin.ogg"));
    while (seam_voice_is_playing(audio, voice)) {
        usleep(1000);
    }
    seam_audio_destroy(audio);
    assert_true(was_heard);
}

static void no_device_means_silence_and_one_notice(void **state)
{
    setenv("SDL_AUDIODRIVER", "none-such", 1);
    test_probe probe = {0};
    seam_audio *audio =
        seam_audio_create(&(seam_audio_desc){seam_mixer_adapter(), test_context(&probe)}, NULL);
    assert_string_equal(probe.log, "");
    play_file(audio, COIN);
    play_file(audio, COIN);
    seam_audio_destroy(audio);
    assert_contains(probe.log, "there will be no sound");
    assert_ptr_equal(strchr(probe.log, '\n'), strrchr(probe.log, '\n'));
    assert_int_equal(probe.errors + probe.warnings + probe.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_adapter_keeps_the_contract),
        cmocka_unit_test(broken_adapters_are_caught),
        cmocka_unit_test(ogg_is_heard),
        cmocka_unit_test(no_device_means_silence_and_one_notice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
