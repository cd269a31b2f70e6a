// Files of each format, short and long, as they come out of the device.
#include "support/support.h"

#include <seam/adapters/mixer.h>
#include <seam/audio.h>
#include <seam/files.h>

#include <sndfile.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    RATE = 44100,
    WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_24,
    VORBIS = SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
    FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
};

static const int formats[] = {WAV, VORBIS, MP3, FLAC};

static test_probe probe;
static seam_audio *audio;

/// For each ear, in seconds at the full strength of the tone.
static _Atomic double energies[2];

static void hear(void *user, const float *samples, uint32_t frame_count, uint32_t rate)
{
    double sums[2] = {energies[0], energies[1]};
    for (size_t i = 0; i < 2 * (size_t)frame_count; i++) {
        sums[i % 2] += 8.0 * samples[i] * samples[i] / rate;
    }
    energies[0] = sums[0];
    energies[1] = sums[1];
}

static int open_audio(void **state)
{
    probe = (test_probe){0};
    audio = seam_audio_create(
        &(seam_audio_desc){seam_mixer_adapter(), test_context(&probe), {hear}}, NULL);
    return 0;
}

static int close_audio(void **state)
{
    seam_audio_destroy(audio);
    assert_int_equal(probe.live_bytes, 0);
    return 0;
}

#define AUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, open_audio, close_audio)

static seam_bytes read_file(const char *path)
{
    seam_bytes file;
    assert_true(seam_file_read(path, NULL, &file, NULL));
    return file;
}

/// Its last `sounding` tenths of a second are a tone of half strength, in the first channel alone.
static seam_bytes encode(int format, int channels, uint32_t tenths, uint32_t sounding)
{
    const char *path = test_scratch_path("encoded");
    SNDFILE *file = sf_open(path, SFM_WRITE, &(SF_INFO){0, RATE, channels, format});
    assert_non_null(file);
    sf_set_string(file, SF_STR_TITLE, "A title that is too long for the first version of ID3");
    float *samples = test_calloc((size_t)channels * RATE / 10, sizeof(float));
    for (uint32_t tenth = 0; tenth < tenths; tenth++) {
        for (size_t i = 0; tenth + sounding == tenths && i < RATE / 10; i++) {
            samples[i * channels] = sinf(2 * SEAM_PI * 440 * (float)i / RATE) / 2;
        }
        assert_int_equal(sf_writef_float(file, samples, RATE / 10), RATE / 10);
    }
    test_free(samples);
    sf_close(file);
    return read_file(path);
}

/// Frees the file.
static seam_voice voice_of(seam_bytes file)
{
    const seam_audio_clip clip = seam_audio_clip_create(audio, file.data, file.size);
    seam_free(NULL, file.data);
    const seam_voice voice = seam_voice_create(audio, clip, NULL);
    seam_audio_clip_destroy(audio, clip);
    return voice;
}

static void wait_out(seam_voice voice)
{
    while (seam_voice_is_playing(audio, voice)) {
        usleep(500);
    }
    seam_voice_destroy(audio, voice);
}

static void play_out(seam_voice voice, double from)
{
    energies[0] = energies[1] = 0;
    assert_true(seam_voice_play_from(audio, voice, from));
    wait_out(voice);
}

static void each_format_is_heard_whole_and_in_its_ear(void **state)
{
    for (uint32_t i = 0; i < SEAM_COUNT(formats); i++) {
        play_out(voice_of(encode(formats[i], 2, 3, 3)), 0);
        assert_near(energies[0], 0.3, 0.015);
        assert_near(energies[1], 0, 0.001);
    }
    assert_string_equal(probe.log, "");
}

static void a_long_file_of_each_format_streams_from_any_place(void **state)
{
    for (uint32_t i = 0; i < SEAM_COUNT(formats); i++) {
        const seam_bytes file = encode(formats[i], 1, 120, 5);
        const seam_voice voice = voice_of(file);
        assert_in_range(probe.live_bytes, file.size, file.size + 30000);
        play_out(voice, 11.8);
        assert_near(energies[0], 0.2, 0.015);
        assert_near(energies[1], 0.2, 0.015);
    }
    assert_string_equal(probe.log, "");
}

/// Frees the file, and plays a copy of it that stays on the disk.
static seam_voice voice_on_disk(seam_bytes file, const char *path, const seam_voice_desc *desc)
{
    assert_true(seam_file_write(path, file.data, file.size, NULL));
    seam_free(NULL, file.data);
    const seam_audio_clip clip = seam_audio_clip_open(audio, path);
    const seam_voice voice = seam_voice_create(audio, clip, desc);
    seam_audio_clip_destroy(audio, clip);
    return voice;
}

static void a_long_file_on_the_disk_is_never_held_whole(void **state)
{
    static const int lossless[] = {WAV, FLAC};
    probe.cap = 60000;
    for (uint32_t i = 0; i < SEAM_COUNT(lossless); i++) {
        const seam_bytes file = encode(lossless[i], 2, 120, 120);
        assert_true(file.size > 2 * probe.cap);
        const char *path = test_scratch_path("track");
        const seam_voice voice = voice_on_disk(file, path, NULL);
        assert_int_equal(unlink(path), 0);
        play_out(voice, 11.5);
        assert_near(energies[0], 0.5, 0.015);
    }
    assert_string_equal(probe.log, "");
}

static void a_loop_ends_when_its_file_is_written_to(void **state)
{
    const char *path = test_scratch_path("track");
    const seam_voice voice =
        voice_on_disk(encode(WAV, 1, 120, 120), path, &(seam_voice_desc){1, .loops = true});
    assert_true(seam_voice_play(audio, voice));
    // What is left would loop for ever.
    assert_int_equal(truncate(path, 100000), 0);
    wait_out(voice);
    assert_string_equal(probe.log, "");
}

static void a_path_that_is_no_sound_is_named(void **state)
{
    assert_int_equal(seam_audio_clip_open(audio, test_scratch_path("gone.ogg")).id, 0);
    assert_int_equal(seam_audio_error(audio)->code, SEAM_ERROR_NOT_FOUND);
    assert_int_equal(seam_audio_clip_open(audio, test_write_file("notes.ogg", "la la")).id, 0);
    assert_int_equal(seam_audio_error(audio)->code, SEAM_ERROR_FORMAT);
    assert_contains(probe.log, "gone.ogg");
    assert_contains(probe.log, "notes.ogg");
}

static void a_loud_stream_is_heard_among_more_than_there_is_room_for(void **state)
{
    const seam_voice voice = voice_of(encode(WAV, 1, 120, 5));
    const seam_voice crowd = voice_of(encode(WAV, 1, 600, 0));
    seam_voice_set(audio, crowd, &(seam_voice_desc){.volume = 0.1F, .polyphony = 40});
    for (uint32_t i = 0; i < 40; i++) {
        assert_true(seam_voice_play(audio, crowd));
    }
    play_out(voice, 11.4);
    assert_near(energies[0], 0.5, 0.015);
}

/// Without the header, a decoder guesses the length from the first frame, which is here the
/// largest.
static void an_mp3_that_does_not_say_its_length_is_heard_to_its_end(void **state)
{
    for (uint32_t tenths = 20; tenths < 200; tenths += 100) {
        const seam_bytes file = encode(MP3, 1, tenths, 5);
        char *header = memmem(file.data, file.size, "Xing", 4);
        assert_non_null(header);
        memset(header, 0, 4);
        play_out(voice_of(file), tenths / 10.0 - 1);
        assert_near(energies[0], 0.5, 0.015);
    }
}

static void surround_sound_is_mixed_down(void **state)
{
    play_out(voice_of(encode(FLAC, 6, 3, 3)), 0);
    assert_true(energies[0] > 0.01);
    assert_near(energies[1], 0, 0.001);
    assert_int_equal(voice_of(encode(WAV, 9, 1, 1)).id, 0);
    assert_contains(probe.log, "at most 8 channels");
}

/// Taggers put a cover before the sound, and some pad the tag without counting that.
static void tags_before_a_file_are_passed_over(void **state)
{
    static const char tag[] = "ID3\3\0\0\0\4\0\0";
    const size_t tag_size = 10 + (4 << 14);
    for (uint32_t i = 0; i < 4; i++) {
        const seam_bytes file = encode(i % 2 == 0 ? MP3 : FLAC, 1, 3, 3);
        const size_t start = tag_size + (i < 2 ? 0 : 700);
        const seam_bytes tagged = {seam_allocate(NULL, start + file.size, 1), start + file.size};
        memcpy(tagged.data, tag, sizeof tag);
        memcpy(tagged.data + start, file.data, file.size);
        seam_free(NULL, file.data);
        play_out(voice_of(tagged), 0);
        assert_near(energies[0], 0.3, 0.015);
    }
}

static void a_file_that_is_cut_plays_what_it_has_or_is_refused(void **state)
{
    seam_random random = {5};
    for (uint32_t i = 0; i < SEAM_COUNT(formats); i++) {
        const seam_bytes file = encode(formats[i], 1, 5, 5);
        for (uint32_t turn = 0; turn < 6; turn++) {
            const seam_audio_clip clip = seam_audio_clip_create(
                audio, file.data, seam_random_below(&random, (uint32_t)file.size));
            if (clip.id == 0) {
                assert_int_equal(seam_audio_error(audio)->code, SEAM_ERROR_FORMAT);
            } else {
                play_out(seam_voice_create(audio, clip, NULL), 0);
                assert_true(energies[0] < 0.52);
            }
        }
        seam_free(NULL, file.data);
    }
}

static void a_crowd_of_plays_is_heard_whole(void **state)
{
    const seam_voice voice = voice_of(encode(WAV, 1, 3, 3));
    const seam_voice crowd = voice_of(encode(WAV, 1, 30, 0));
    seam_voice_set(audio, crowd, &(seam_voice_desc){.polyphony = 40});
    for (uint32_t i = 0; i < 40; i++) {
        seam_voice_play(audio, crowd);
    }
    play_out(voice, 0);
    assert_near(energies[0], 0.3, 0.005);
}

static void the_sounds_of_a_kit_are_heard(void **state)
{
    static const char *const names[] = {"break", "coin", "fall", "jump", "land", "walking"};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "kits/kenney-platformer/sounds/%s.ogg", names[i]);
        play_out(voice_of(read_file(test_sample_path(name))), 0);
        assert_true(energies[0] > 1e-5);
    }
    assert_string_equal(probe.log, "");
}

int main(void)
{
    // This device plays about twenty times as fast as a real one.
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", test_scratch_path("device.raw"), 1);
    setenv("SDL_DISKAUDIODELAY", "1", 1);
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(each_format_is_heard_whole_and_in_its_ear),
        AUDIO_TEST(a_long_file_of_each_format_streams_from_any_place),
        AUDIO_TEST(a_long_file_on_the_disk_is_never_held_whole),
        AUDIO_TEST(a_loop_ends_when_its_file_is_written_to),
        AUDIO_TEST(a_path_that_is_no_sound_is_named),
        AUDIO_TEST(a_loud_stream_is_heard_among_more_than_there_is_room_for),
        AUDIO_TEST(an_mp3_that_does_not_say_its_length_is_heard_to_its_end),
        AUDIO_TEST(surround_sound_is_mixed_down),
        AUDIO_TEST(tags_before_a_file_are_passed_over),
        AUDIO_TEST(a_file_that_is_cut_plays_what_it_has_or_is_refused),
        AUDIO_TEST(a_crowd_of_plays_is_heard_whole),
        AUDIO_TEST(the_sounds_of_a_kit_are_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
