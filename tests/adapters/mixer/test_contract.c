#include "support/support.h"

#include <seam/adapters/mixer.h>
#include <seam/audio.h>
#include <seam/contract.h>
#include <seam/files.h>

#include <stdlib.h>
#include <string.h>

#define COIN SOURCE_FOLDER "/examples/sounds/coin.wav"

static void the_adapter_keeps_the_contract(void **state)
{
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    assert_true(seam_contract_check_audio(seam_mixer_adapter(), NULL, NULL));
}

// ---- Adapters with one fault each ----

static void (*spoil)(seam_audio_mix *mix);

static void set_spoilt_mix(void *self, uint32_t channel, const seam_audio_mix *mix)
{
    seam_audio_mix spoilt = *mix;
    spoil(&spoilt);
    seam_mixer_adapter()->set_mix(self, channel, &spoilt);
}

static void lose_gains(seam_audio_mix *mix)
{
    mix->gains = (seam_vec2){1, 1};
}

static void lose_pitch(seam_audio_mix *mix)
{
    mix->pitch = 1;
}

static void lose_pause(seam_audio_mix *mix)
{
    mix->is_paused = false;
}

static void ignore_stop(void *self, uint32_t channel)
{
}

static void assert_caught(const seam_audio_adapter *adapter, const char *name, const char *cause)
{
    test_probe probe = {0};
    assert_false(seam_contract_check_audio(
        adapter, &(seam_contract_desc){test_context(&probe), name}, NULL));
    assert_contains(probe.log, cause);
}

static void broken_adapters_are_caught(void **state)
{
    // This device takes a buffer every millisecond, so that waiting in vain is quick.
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", test_scratch_path("device.raw"), 1);
    setenv("SDL_DISKAUDIODELAY", "1", 1);
    seam_audio_adapter broken = *seam_mixer_adapter();
    broken.set_mix = set_spoilt_mix;
    spoil = lose_gains;
    assert_caught(&broken, "audio.fade", "the left gain");
    spoil = lose_pitch;
    assert_caught(&broken, "audio.pitch", "the frequency");
    broken = *seam_mixer_adapter();
    broken.stop = ignore_stop;
    assert_caught(&broken, "audio.loop", "the left gain");

    // This case has a sound that ends, so it needs real time.
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    broken = *seam_mixer_adapter();
    broken.set_mix = set_spoilt_mix;
    spoil = lose_pause;
    assert_caught(&broken, "audio.pause", "seam_voice_is_playing");
}

// ---- No device ----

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
        cmocka_unit_test(no_device_means_silence_and_one_notice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
