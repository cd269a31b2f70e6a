// The audio suite.
#include "booth.h"

#define LENGTH_TOLERANCE 0.005F
/// Longer than any clip that an adapter may decode whole.
#define LONG_SECONDS 24.0F

static seam_voice start_loop(booth *test, seam_voice_desc *desc)
{
    desc->loops = true;
    const seam_voice voice = seam_voice_create(test->audio, test->tone, desc);
    seam_voice_play(test->audio, voice);
    return voice;
}

static void once(booth *test)
{
    const seam_voice voice = seam_voice_create(test->audio, test->tone, NULL);
    seam_booth_expect_gains(test, 0, 0);
    seam_voice_play(test->audio, voice);
    seam_booth_expect_length(test, voice, 0.1F, LENGTH_TOLERANCE);
}

static void seek(booth *test)
{
    const seam_voice voice =
        seam_voice_create(test->audio, seam_booth_make_tone(test, 0.1F, 0.05F), NULL);
    seam_voice_play_from(test->audio, voice, 0.02);
    seam_booth_expect_length(test, voice, 0.03F, LENGTH_TOLERANCE);
    seam_voice_play_from(test->audio, voice, 0.12);
    seam_booth_expect_length(test, voice, 0, LENGTH_TOLERANCE);

    seam_voice_desc desc = seam_voice_defaults();
    desc.loops = true;
    desc.volume = 0.5F;
    seam_voice_play_from(test->audio, seam_voice_create(test->audio, test->tone, &desc), 7.09);
    seam_booth_wait(test, 6);
    seam_booth_expect_gains(test, 0.5F, 0.5F);
}

static void loops_and_volume(booth *test)
{
    seam_voice_desc desc = seam_voice_defaults();
    desc.volume = 0.5F;
    const seam_voice voice = start_loop(test, &desc);
    seam_audio_clip_destroy(test->audio, test->tone);
    seam_booth_wait(test, 12);
    seam_booth_expect_gains(test, 0.5F, 0.5F);
    EXPECT(test, seam_voice_is_playing(test->audio, voice));
    desc.volume = 1;
    seam_voice_set(test->audio, voice, &desc);
    seam_booth_expect_gains(test, 1, 1);
    seam_voice_stop(test->audio, voice);
    seam_booth_expect_gains(test, 0, 0);
}

static void position(booth *test)
{
    seam_voice_desc desc = seam_voice_defaults();
    desc.is_spatial = true;
    desc.position = seam_vec3_make(2, 0, 0);
    const seam_voice voice = start_loop(test, &desc);
    seam_booth_expect_gains(test, 0, 0.5F);
    seam_audio_set_listener(test->audio, seam_vec3_make(6, 0, 0), seam_vec3_make(1, 0, 0));
    seam_booth_expect_gains(test, 0.25F, 0);
    seam_voice_destroy(test->audio, voice);
    seam_booth_expect_gains(test, 0, 0);
}

static void many_voices(booth *test)
{
    seam_voice_desc desc = seam_voice_defaults();
    for (uint32_t i = 0; i < 40; i++) {
        desc.volume = i == 39 ? 0.75F : 0;
        start_loop(test, &desc);
    }
    seam_booth_expect_gains(test, 0.75F, 0.75F);
}

static void broken_files(booth *test)
{
    const char cut[] = "RIFF\xff\0\0\0WAVEfmt ";
    const bool made = seam_audio_clip_create(test->audio, cut, sizeof cut).id != 0;
    seam_verdict_expect_refusal(&test->judge, made, seam_audio_error(test->audio),
                                SEAM_ERROR_FORMAT, "a cut file");
}

static void pitch(booth *test)
{
    seam_voice_desc desc = seam_voice_defaults();
    desc.pitch = 2;
    const seam_voice voice = seam_voice_create(test->audio, test->tone, &desc);
    seam_voice_play(test->audio, voice);
    seam_booth_expect_length(test, voice, 0.05F, LENGTH_TOLERANCE);

    const seam_voice loop = start_loop(test, &desc);
    seam_booth_expect_hertz(test, 2 * TONE_HERTZ);
    desc.pitch = 0.75F;
    seam_voice_set(test->audio, loop, &desc);
    seam_booth_expect_hertz(test, 0.75F * TONE_HERTZ);
    seam_booth_expect_gains(test, 1, 1);
}

static void expect_gain_after(booth *test, float seconds, float gain)
{
    seam_audio_update(test->audio, seconds, false);
    seam_booth_expect_gains(test, gain, gain);
}

static void fades(booth *test)
{
    seam_voice_desc desc = seam_voice_defaults();
    desc.fade_in = 4;
    desc.fade_out = 2;
    const seam_voice voice =
        seam_voice_create(test->audio, seam_booth_make_tone(test, 9, 9), &desc);
    seam_voice_play(test->audio, voice);
    expect_gain_after(test, 0, 0);
    expect_gain_after(test, 1, 0.25F);
    expect_gain_after(test, 5, 1);
    seam_voice_fade(test->audio, voice, 0.6F, 2);
    expect_gain_after(test, 1, 0.8F);
    seam_voice_stop(test->audio, voice);
    expect_gain_after(test, 1, 0.3F);
    // Such large steps would click, if they were not smoothed.
    EXPECT(test, test->steepness < 1.5F);
    EXPECT(test, seam_voice_is_playing(test->audio, voice));
    expect_gain_after(test, 1, 0);
    EXPECT(test, !seam_voice_is_playing(test->audio, voice));
}

/// Pauses a voice that has just been started, and lets it go on.
static void pause_midway(booth *test, seam_voice voice)
{
    seam_audio_update(test->audio, 0, false);
    seam_booth_expect_gains(test, 1, 1);
    seam_audio_update(test->audio, 0, true);
    seam_booth_expect_gains(test, 0, 0);
    seam_booth_wait(test, 3);
    EXPECT(test, seam_voice_is_playing(test->audio, voice));
    seam_audio_update(test->audio, 0, false);
}

static void pauses(booth *test)
{
    const seam_voice voice =
        seam_voice_create(test->audio, seam_booth_make_tone(test, 0.6F, 0.6F), NULL);
    seam_voice_play(test->audio, voice);
    pause_midway(test, voice);
    seam_booth_expect_length(test, voice, 0.6F, 2 * LENGTH_TOLERANCE);

    seam_voice_desc desc = seam_voice_defaults();
    desc.volume = 0.5F;
    start_loop(test, &desc);
    desc.volume = 0.25F;
    desc.unpausable = true;
    start_loop(test, &desc);
    seam_audio_update(test->audio, 0, false);
    seam_audio_update(test->audio, 0, true);
    seam_booth_expect_gains(test, 0.25F, 0.25F);
}

/// Plays that start apart are out of phase, so the sum of their peaks says nothing. Instead, plays
/// of a clip's silent half must leave that of its tone alone, until there is no room for it.
static void overlap(booth *test)
{
    seam_voice_desc desc = seam_voice_defaults();
    desc.polyphony = 2;
    const seam_voice voice =
        seam_voice_create(test->audio, seam_booth_make_tone(test, 18, 9), &desc);
    seam_voice_play(test->audio, voice);
    seam_booth_expect_gains(test, 1, 1);
    seam_voice_play_from(test->audio, voice, 10);
    seam_booth_wait(test, 3);
    seam_booth_expect_gains(test, 1, 1);
    seam_voice_play_from(test->audio, voice, 10);
    seam_booth_expect_gains(test, 0, 0);
}

static void buses(booth *test)
{
    seam_voice_desc desc = seam_voice_defaults();
    desc.is_spatial = true;
    desc.position.x = -1;
    start_loop(test, &desc);
    desc.position.x = 1;
    desc.bus = SEAM_AUDIO_BUS_MUSIC;
    start_loop(test, &desc);
    seam_audio_set_bus_volume(test->audio, SEAM_AUDIO_BUS_MUSIC, 0.5F);
    seam_booth_expect_gains(test, 1, 0.5F);
    seam_audio_set_bus_volume(test->audio, SEAM_AUDIO_BUS_MASTER, 0.5F);
    seam_audio_set_bus_volume(test->audio, SEAM_AUDIO_BUS_EFFECTS, 0.2F);
    seam_booth_expect_gains(test, 0.1F, 0.25F);
}

static void streams(booth *test)
{
    const seam_audio_clip track = seam_booth_make_tone(test, LONG_SECONDS, LONG_SECONDS);
    const seam_voice voice = seam_voice_create(test->audio, track, NULL);
    seam_voice_play_from(test->audio, voice, LONG_SECONDS - 0.6F);
    pause_midway(test, voice);
    seam_booth_expect_length(test, voice, 0.6F, 10 * LENGTH_TOLERANCE);

    seam_voice_desc desc = seam_voice_defaults();
    desc.loops = true;
    desc.pitch = 1.5F;
    desc.volume = 0.5F;
    seam_voice_set(test->audio, voice, &desc);
    seam_voice_play_from(test->audio, voice, 2 * LONG_SECONDS - 0.1F);
    seam_booth_expect_hertz(test, 1.5F * TONE_HERTZ);
    seam_booth_wait(test, 6);
    seam_booth_expect_gains(test, 0.5F, 0.5F);
}

static const struct {
    const char *name;
    void (*run)(booth *test);
} CASES[] = {
    {"audio.once", once},           {"audio.loop", loops_and_volume},
    {"audio.position", position},   {"audio.voices", many_voices},
    {"audio.broken", broken_files}, {"audio.seek", seek},
    {"audio.pitch", pitch},         {"audio.fade", fades},
    {"audio.pause", pauses},        {"audio.overlap", overlap},
    {"audio.bus", buses},           {"audio.stream", streams},
};

bool seam_contract_check_audio(const seam_audio_adapter *adapter, const seam_contract_desc *desc,
                               seam_contract_summary *summary)
{
    const seam_contract_desc suite = desc != NULL ? *desc : (seam_contract_desc){0};
    seam_contract_summary counted = {0};
    for (uint32_t i = 0; i < SEAM_COUNT(CASES); i++) {
        if (!seam_suite_includes(&suite, CASES[i].name)) {
            continue;
        }
        booth test = {0};
        const seam_audio_desc setup = {adapter, seam_verdict_begin(&test.judge, &suite.context),
                                       seam_booth_tap(&test)};
        test.audio = seam_audio_create(&setup, NULL);
        if (test.audio != NULL) {
            test.tone = seam_booth_make_tone(&test, 0.1F, 0.1F);
            seam_booth_wait(&test, 1);
            CASES[i].run(&test);
        }
        seam_audio_destroy(test.audio);
        seam_suite_tally(&suite, seam_verdict_end(&test.judge, CASES[i].name, NULL), &counted);
    }
    return seam_suite_end(counted, summary);
}
