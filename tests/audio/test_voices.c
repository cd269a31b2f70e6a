#include "support/speaker.h"
#include "support/support.h"

#include <seam/audio.h>

#include <math.h>

static test_probe probe;
static seam_audio *audio;
static seam_audio_clip clip;

static int open_audio(void **state)
{
    probe = (test_probe){0};
    audio = seam_audio_create(&(seam_audio_desc){&speaker_adapter, test_context(&probe)}, NULL);
    clip = seam_audio_clip_create(audio, TEST_WAV, sizeof TEST_WAV);
    return 0;
}

static int close_audio(void **state)
{
    seam_audio_destroy(audio);
    assert_int_equal(probe.live_bytes, 0);
    return 0;
}

#define AUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, open_audio, close_audio)

static seam_voice play(seam_voice_desc desc)
{
    const seam_voice voice = seam_voice_create(audio, clip, &desc);
    assert_true(seam_voice_play(audio, voice));
    return voice;
}

static void a_descriptor_that_names_only_a_volume_plays_as_recorded(void **state)
{
    const seam_voice voice = play((seam_voice_desc){.volume = 1});
    seam_voice_play(audio, voice);
    assert_int_equal(speaker_count(), 1);
    assert_near(speaker_newest()->mix.pitch, 1, 0);
    assert_near(speaker_newest()->mix.gains.x, 1, 0);
}

static void each_play_has_its_own_pitch_within_the_variation(void **state)
{
    seam_voice_desc desc = {.volume = 1, .pitch = 2, .pitch_variation = 0.25F};
    const seam_voice voice = play(desc);
    float least = INFINITY;
    float most = 0;
    for (uint32_t i = 0; i < 300; i++) {
        seam_voice_play(audio, voice);
        least = fminf(least, speaker_newest()->mix.pitch);
        most = fmaxf(most, speaker_newest()->mix.pitch);
    }
    assert_near(least, 1.52, 0.02);
    assert_near(most, 2.48, 0.02);

    const float before = speaker_newest()->mix.pitch;
    desc.pitch = 1;
    seam_voice_set(audio, voice, &desc);
    assert_near(speaker_newest()->mix.pitch, before / 2, 1e-6);
}

static void a_loop_does_not_overlap_itself(void **state)
{
    seam_voice_play(audio, play((seam_voice_desc){.loops = true, .polyphony = 4}));
    assert_int_equal(speaker_count(), 1);
}

static void a_bus_turns_down_a_sound_that_is_too_loud(void **state)
{
    play((seam_voice_desc){.volume = 4, .bus = SEAM_AUDIO_BUS_MUSIC});
    assert_true(seam_audio_set_bus_volume(audio, SEAM_AUDIO_BUS_MUSIC, 0.5F));
    assert_near(speaker_newest()->mix.gains.x, 0.5, 0);
    assert_near(seam_audio_get_bus_volume(audio, SEAM_AUDIO_BUS_MUSIC), 0.5, 0);
    assert_true(seam_audio_set_bus_volume(audio, SEAM_AUDIO_BUS_MUSIC, 3));
    assert_near(seam_audio_get_bus_volume(audio, SEAM_AUDIO_BUS_MUSIC), 1, 0);
}

static void a_fade_of_volume_lasts_until_another_volume_is_set(void **state)
{
    const seam_voice voice = play(seam_voice_defaults());
    seam_voice_fade(audio, voice, 0.2F, 4);
    seam_audio_update(audio, 1, false);
    seam_voice_desc desc;
    assert_true(seam_voice_get(audio, voice, &desc));
    assert_near(desc.volume, 0.2F, 0);
    desc.pitch = 2;
    seam_voice_set(audio, voice, &desc);
    seam_audio_update(audio, 1, false);
    assert_near(speaker_newest()->mix.gains.x, 0.6, 1e-6);
    desc.volume = 0.9F;
    seam_voice_set(audio, voice, &desc);
    seam_audio_update(audio, 1, false);
    assert_near(speaker_newest()->mix.gains.x, 0.9, 1e-6);
}

static void what_is_wrong_is_refused_and_changes_nothing(void **state)
{
    const seam_voice voice = play(seam_voice_defaults());
    assert_false(seam_audio_set_bus_volume(audio, (seam_audio_bus)3, 0));
    assert_contains(probe.log, "seam_audio_set_bus_volume: there is no such bus");
    assert_near(seam_audio_get_bus_volume(audio, (seam_audio_bus)-1), 0, 0);
    assert_false(seam_audio_set_bus_volume(audio, SEAM_AUDIO_BUS_MASTER, NAN));
    assert_false(seam_audio_update(audio, INFINITY, true));
    assert_false(seam_voice_fade(audio, voice, 0, NAN));
    assert_false(seam_voice_set(audio, voice, &(seam_voice_desc){.pitch = NAN}));
    assert_false(seam_voice_set(audio, voice, &(seam_voice_desc){.bus = (seam_audio_bus)7}));
    assert_false(seam_voice_get(audio, voice, NULL));
    assert_int_equal(seam_audio_clip_create(audio, NULL, 100).id, 0);
    assert_int_equal(probe.errors, 9);
    seam_audio_update(audio, 1, false);
    assert_near(speaker_newest()->mix.gains.x, 1, 0);
    assert_near(speaker_newest()->mix.pitch, 1, 0);
}

static void any_allocation_may_fail(void **state)
{
    for (size_t turn = 1; turn == 1 || test_probe_failed(&probe); turn++) {
        probe = (test_probe){.fail_at = turn};
        audio = seam_audio_create(&(seam_audio_desc){&speaker_adapter, test_context(&probe)}, NULL);
        if (audio != NULL) {
            clip = seam_audio_clip_create(audio, TEST_WAV, sizeof TEST_WAV);
            const seam_voice voice =
                seam_voice_create(audio, clip, &(seam_voice_desc){.polyphony = INT32_MAX});
            assert_int_equal(seam_voice_play(audio, voice), !test_probe_failed(&probe));
        }
        close_audio(state);
    }
}

// ---- Against a model ----

enum {
    VOICES = 3,
    TURNS = 4000,
};

/// Each fade takes four ticks or none, so a level is a whole number of quarters.
typedef struct model_play {
    uint32_t voice;
    int32_t quarters;
    uint32_t first_tick; ///< The one that followed its start.
    bool is_live, is_stopping;
} model_play;

static struct {
    seam_voice_desc descs[VOICES];
    model_play plays[TURNS + 1]; ///< By serial.
    uint32_t ticks, pause_tick;  ///< The latter is 0 while it is not paused.
    float buses[3];
} model;

static bool is_held(const model_play *each)
{
    return each->first_tick < model.pause_tick && !model.descs[each->voice].unpausable;
}

static void model_start(uint32_t voice)
{
    int32_t room = model.descs[voice].polyphony - 1;
    for (uint32_t serial = speaker.plays - 1; serial > 0; serial--) {
        model_play *each = &model.plays[serial];
        if (each->is_live && each->voice == voice) {
            each->is_live = room-- > 0;
        }
    }
    model.plays[speaker.plays] =
        (model_play){voice, model.descs[voice].fade_in > 0 ? 0 : 4, model.ticks + 1, true};
}

static void model_stop(uint32_t voice)
{
    for (model_play *each = model.plays; each <= model.plays + speaker.plays; each++) {
        if (each->is_live && each->voice == voice) {
            each->is_stopping = true;
            each->is_live = model.descs[voice].fade_out > 0 && each->quarters > 0 && !is_held(each);
        }
    }
}

static void model_tick(bool is_paused)
{
    model.ticks++;
    if (is_paused != (model.pause_tick != 0)) {
        model.pause_tick = is_paused ? model.ticks : 0;
    }
    for (model_play *each = model.plays; each <= model.plays + speaker.plays; each++) {
        if (each->is_live && !is_held(each)) {
            each->quarters += each->is_stopping ? -1 : each->quarters < 4;
            each->is_live = each->quarters > 0;
        }
    }
}

static void assert_as_modelled(void)
{
    uint32_t live = 0;
    for (uint32_t serial = 1; serial <= speaker.plays; serial++) {
        const model_play *each = &model.plays[serial];
        if (each->is_live) {
            const seam_audio_bus bus = model.descs[each->voice].bus;
            const float gain = model.buses[SEAM_AUDIO_BUS_MASTER] *
                               (bus == SEAM_AUDIO_BUS_MASTER ? 1 : model.buses[bus]);
            assert_non_null(speaker_play(serial));
            assert_near(speaker_play(serial)->mix.gains.y, gain * each->quarters / 4, 1e-6);
            assert_int_equal(speaker_play(serial)->mix.is_paused, is_held(each));
            live++;
        }
    }
    assert_int_equal(speaker_count(), live);
}

static void take_turn(seam_random *random, const seam_voice *voices)
{
    const uint32_t which = seam_random_below(random, VOICES);
    const uint32_t action = seam_random_below(random, 10);
    if (action < 3) {
        seam_voice_play(audio, voices[which]);
        model_start(which);
    } else if (action == 3) {
        seam_voice_stop(audio, voices[which]);
        model_stop(which);
    } else if (action == 4) {
        model.buses[which] = seam_random_between(random, 0, 1);
        seam_audio_set_bus_volume(audio, (seam_audio_bus)which, model.buses[which]);
    } else {
        const uint32_t serial = speaker.plays - which;
        if (action == 5 && speaker.plays > which && model.plays[serial].is_live) {
            speaker_play(serial)->has_finished = true;
            model.plays[serial].is_live = false;
        }
        model_tick((model.pause_tick != 0) != (action == 6));
        seam_audio_update(audio, 0.25F, model.pause_tick != 0);
    }
}

static void plays_overlap_fade_and_pause_as_in_a_model_without_allocating(void **state)
{
    seam_voice voices[VOICES];
    for (uint32_t i = 0; i < VOICES; i++) {
        model.descs[i] = (seam_voice_desc){.volume = 1,
                                           .unpausable = i == 2,
                                           .fade_in = (float)(i != 0),
                                           .fade_out = (float)(i != 2),
                                           .polyphony = 1 + 2 * (int32_t)i,
                                           .bus = (seam_audio_bus)i};
        model.buses[i] = 1;
        voices[i] = seam_voice_create(audio, clip, &model.descs[i]);
    }
    const size_t allocations = probe.allocations;
    seam_random random = {19};
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        take_turn(&random, voices);
        assert_as_modelled();
    }
    assert_int_equal(probe.allocations, allocations);
    assert_string_equal(probe.log, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(a_descriptor_that_names_only_a_volume_plays_as_recorded),
        AUDIO_TEST(each_play_has_its_own_pitch_within_the_variation),
        AUDIO_TEST(a_loop_does_not_overlap_itself),
        AUDIO_TEST(a_bus_turns_down_a_sound_that_is_too_loud),
        AUDIO_TEST(a_fade_of_volume_lasts_until_another_volume_is_set),
        AUDIO_TEST(what_is_wrong_is_refused_and_changes_nothing),
        cmocka_unit_test(any_allocation_may_fail),
        AUDIO_TEST(plays_overlap_fade_and_pause_as_in_a_model_without_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
