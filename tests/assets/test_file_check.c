#include "support/support.h"

#include <seam/assets/file.h>
#include <seam/scene.h>

#include <string.h>

#define BYTES(text) text, sizeof(text) - 1

#define WAV(encoding)                                                                              \
    "RIFF\x26\0\0\0WAVEfmt \x10\0\0\0" encoding "\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0"
#define SAMPLES "data\2\0\0\0\x80\x80"
#define ID3_TAG "ID3\4\0\0\0\0\0\2.."
#define MP3_FRAME "\xff\xf3\x14\xc0...................."
#define FLAC_HEADER "fLaC\x80\0\0\x22.................................."
#define OGG_PAGE "OggS\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\x08"
#define TEXT "The password is under the mat, where it has always been."

static seam_error error;
static seam_bytes png;

static bool check(seam_asset_kind kind, const seam_memory_file *files, bool strict_buffers)
{
    error = (seam_error){0};
    const seam_asset_file_desc desc = {
        files[0].location, kind, {seam_memory_source(files)}, .strict_buffers = strict_buffers};
    return seam_asset_file_check(&desc, &error);
}

static bool check_bytes(seam_asset_kind kind, const void *data, size_t size)
{
    return check(kind, (seam_memory_file[]){{"file", data, size}, {0}}, false);
}

static void text_is_data_and_nothing_else(void **state)
{
    assert_true(check_bytes(SEAM_ASSET_DATA, BYTES(TEXT)));
    for (seam_asset_kind kind = SEAM_ASSET_IMAGE; kind <= SEAM_ASSET_SOUND; kind++) {
        assert_false(check_bytes(kind, BYTES(TEXT)));
        assert_int_equal(error.code, SEAM_ERROR_FORMAT);
        assert_string_equal(error.file, "file");
    }
    assert_false(seam_asset_file_check(&(seam_asset_file_desc){test_scratch_path("gone")}, &error));
    assert_int_equal(error.code, SEAM_ERROR_NOT_FOUND);
}

static void an_image_must_decode(void **state)
{
    assert_true(check_bytes(SEAM_ASSET_IMAGE, png.data, png.size));
    assert_false(check_bytes(SEAM_ASSET_IMAGE, png.data, png.size / 2));
    assert_contains(error.message, "truncated");
    assert_false(check_bytes(SEAM_ASSET_SOUND, png.data, png.size));
}

static const struct {
    const char *data;
    size_t size;
    const char *complaint;
} sounds[] = {
    {BYTES(WAV("\1\0") SAMPLES)},
    {BYTES(WAV("\3\0") "LIST\1\0\0\0x\0" SAMPLES)},
    {BYTES(WAV("\1\0")), "truncated"},
    {BYTES(WAV("\x61\1") SAMPLES), "encoding 0x161"},
    {BYTES("RIFF\0\0\0\0WAVE" SAMPLES), "damaged"},
    {BYTES("RIFF\0\0\0\0WEBPVP8 "), "not WAV, Ogg, MP3 or FLAC"},
    {BYTES(OGG_PAGE "\1vorbis." OGG_PAGE "\3vorbis." OGG_PAGE "\5vorbis.")},
    {BYTES(OGG_PAGE "\1vorbis." OGG_PAGE "\3vorbis." OGG_PAGE "\5vor"), "truncated"},
    {BYTES(OGG_PAGE "OpusHead" OGG_PAGE "OpusTags")},
    {BYTES(OGG_PAGE "\x80theora." OGG_PAGE "\x81theora."), "neither Vorbis"},
    {BYTES(OGG_PAGE "OpusHead"), "truncated"},
    {BYTES(MP3_FRAME)},
    {BYTES(ID3_TAG MP3_FRAME)},
    {BYTES(ID3_TAG "\0\0" ID3_TAG MP3_FRAME)},
    {BYTES(ID3_TAG), "MP3 sound is truncated"},
    {BYTES("\xff\xfb\x90\0"), "MP3 sound is truncated"},
    {BYTES("\xff\xfeT\0e\0x\0t\0 \0i\0n\0 \0U\0T\0F\0-\0"), "not WAV"},
    {BYTES(FLAC_HEADER "\xff\xf8")},
    {BYTES(ID3_TAG FLAC_HEADER "\xff\xf8")},
    {BYTES("fLaC\x80\0\0\x22"), "FLAC sound is truncated"},
    {BYTES(""), "empty"},
};

static void a_sound_is_told_by_its_headers(void **state)
{
    for (uint32_t i = 0; i < SEAM_COUNT(sounds); i++) {
        const bool passes = check_bytes(SEAM_ASSET_SOUND, sounds[i].data, sounds[i].size);
        if (passes != (sounds[i].complaint == NULL)) {
            fail_msg("sound %u: %s", i, passes ? "it passed" : error.message);
        }
        assert_contains(error.message, passes ? "" : sounds[i].complaint);
    }
    assert_true(seam_asset_file_check(
        &(seam_asset_file_desc){SOURCE_FOLDER "/examples/sounds/coin.wav", SEAM_ASSET_SOUND},
        NULL));
}

static void a_damaged_sound_passes_or_is_named(void **state)
{
    seam_random random = {14};
    for (uint32_t round = 0; round < 5000; round++) {
        const uint32_t which = seam_random_below(&random, SEAM_COUNT(sounds) - 1);
        const uint32_t size = 1 + seam_random_below(&random, (uint32_t)sounds[which].size);
        char bytes[128];
        memcpy(bytes, sounds[which].data, size);
        bytes[seam_random_below(&random, size)] = (char)seam_random_next(&random);
        assert_true(check_bytes(SEAM_ASSET_SOUND, bytes, size) || error.code == SEAM_ERROR_FORMAT);
    }
}

static bool check_model(const char *members, bool strict_buffers)
{
    char text[512];
    const int size = snprintf(text, sizeof text, "{'asset': {'version': '2.0'}, %s}", members);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    const seam_memory_file files[] = {{"model.gltf", text, (size_t)size},
                                      {"skin.png", png.data, png.size},
                                      {"notes.txt", BYTES("12345678")},
                                      {"corners.bin", BYTES("12345678")},
                                      {0}};
    return check(SEAM_ASSET_MODEL, files, strict_buffers);
}

#define PAINTED "'materials': [{'emissiveTexture': {'index': 0}}], 'textures': [{'source': 0}], "

static void a_model_needs_every_file_that_it_names(void **state)
{
    assert_true(check_model(PAINTED "'images': [{'uri': 'skin.png'}]", false));
    assert_false(check_model(PAINTED "'images': [{'uri': 'notes.txt'}]", false));
    assert_string_equal(error.file, "model.gltf");
    assert_contains(error.message, "images[0]: notes.txt: the image is not PNG, JPEG or WebP");
    assert_false(check_model("'images': [{'uri': 'gone.png'}]", false));
    assert_int_equal(error.code, SEAM_ERROR_NOT_FOUND);
    assert_false(check_model("'buffers': [{'uri': 'gone.bin', 'byteLength': 8}]", false));
    assert_contains(error.message, "gone.bin");
    assert_false(check_model("'buffers': [{'uri': 'corners.bin', 'byteLength': 9}]", false));
    assert_contains(error.message, "truncated");
    assert_true(check_model("'images': [{'uri': 'skin.png'}, {'uri': 'skin.ktx2'}], 'textures': "
                            "[{'source': 0, 'extensions': {'KHR_texture_basisu': {'source': 1}}}]",
                            false));
}

static void a_strict_buffer_is_named_as_one_and_holds_nothing_else(void **state)
{
    const char *const other_file = "'buffers': [{'uri': 'notes.txt', 'byteLength': 8}]";
    const char *const first_half = "'buffers': [{'uri': 'corners.bin', 'byteLength': 4}]";
    assert_true(check_model(other_file, false) && check_model(first_half, false));
    assert_false(check_model(other_file, true));
    assert_contains(error.message, "notes.txt may be no buffer");
    assert_false(check_model(first_half, true));
    assert_contains(error.message, "corners.bin has 8 bytes, and the buffer only 4");
    assert_true(check_model("'buffers': [{'uri': 'corners.bin', 'byteLength': 5}]", true));
}

typedef struct poster {
    const char *image, *sound;
} poster;

static void a_scene_knows_each_kind_that_a_file_is_named_as(void **state)
{
    static const seam_field fields[] = {
        {SEAM_FIELD(poster, image, "image", SEAM_KIND_ASSET), .asset = SEAM_ASSET_IMAGE},
        {SEAM_FIELD(poster, sound, "sound", SEAM_KIND_ASSET), .asset = SEAM_ASSET_SOUND},
    };
    static const seam_type type = {SEAM_TYPE(poster, "Poster", fields)};
    seam_world *world = seam_world_create(NULL, NULL);
    seam_loader *loader = seam_loader_create(world, NULL, NULL);
    assert_true(seam_loader_register(loader, &(seam_registration){&type}));
    const seam_scene *scene = seam_loader_load_text(
        loader, NULL,
        BYTES("{\"entities\": {"
              "\"A\": {\"components\": {\"Poster\": {\"image\": \"both\", \"sound\": \"both\"}}},"
              "\"B\": {\"components\": {\"Poster\": {\"sound\": \"one\"}}}}}"));
    assert_int_equal(seam_scene_asset_kinds(scene, 0),
                     1U << SEAM_ASSET_IMAGE | 1U << SEAM_ASSET_SOUND);
    assert_int_equal(seam_scene_asset_kinds(scene, 1), 1U << SEAM_ASSET_SOUND);
    assert_int_equal(seam_scene_asset_kinds(scene, 2), 0);
    seam_loader_destroy(loader);
    seam_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_data_and_nothing_else),
        cmocka_unit_test(an_image_must_decode),
        cmocka_unit_test(a_sound_is_told_by_its_headers),
        cmocka_unit_test(a_damaged_sound_passes_or_is_named),
        cmocka_unit_test(a_model_needs_every_file_that_it_names),
        cmocka_unit_test(a_strict_buffer_is_named_as_one_and_holds_nothing_else),
        cmocka_unit_test(a_scene_knows_each_kind_that_a_file_is_named_as),
    };
    if (!seam_file_read(SOURCE_FOLDER "/tests/compatibility/1.0/badge.png", NULL, &png, NULL)) {
        return 1;
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    seam_free(NULL, png.data);
    return failures;
}
