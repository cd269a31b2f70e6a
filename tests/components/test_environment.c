// Environment.
#include "components/scenery.h"

#define CAMERA ENTITY("Camera", "'ArcCamera': {}")

/// The red of the first texel of the light that was last drawn with, where 1 is white.
static float drawn_red(const test_arena *arena)
{
    const seam_frame_environment *drawn = &arena_frame(arena)->environment;
    assert_true(drawn->used);
    const uint8_t *texel = seam_mock_texture(arena->renderer, drawn->light)->levels[0];
    return (float)(texel[0] * texel[0]) / (float)(texel[3] * texel[3]);
}

/// One pixel, whose red is 64 times 2 to the power of the exponent less 136.
static void save_panorama(test_arena *arena, const char *exponent)
{
    char text[64];
    snprintf(text, sizeof text, "#?RADIANCE\n\n-Y 1 +X 1\n@@@%s", exponent);
    const seam_asset_payload changed = {test_write_file("sky.hdr", text)};
    if (seam_entity_find(arena->world, "A").id != 0) {
        arena_emit(arena, "asset.changed", NULL, &changed);
        arena_run(arena, 1);
    }
}

static void a_panorama_follows_its_file_and_leaves_with_its_entity(void **state)
{
    test_arena *arena = *state;
    save_panorama(arena, "\x86");
    arena_load(arena, CAMERA ENTITY("A", "'Environment': {'src': 'sky.hdr', 'intensity': 3}"));
    arena_run(arena, 1);
    assert_near(drawn_red(arena), 16, 0.2);
    assert_true(arena_frame(arena)->environment.has_backdrop);

    const uint64_t uploads = seam_mock_inspect(arena->renderer).uploads;
    EDIT(arena, "A", seam_environment_light)->environment.intensity = 2;
    save_and_load(arena);
    arena_run(arena, 2);
    assert_near(arena_frame(arena)->environment.intensity, 2, 0);
    assert_int_equal(seam_mock_inspect(arena->renderer).uploads, uploads);

    save_panorama(arena, "\x81");
    assert_near(drawn_red(arena), 0.5, 0.01);
    save_panorama(arena, "");
    assert_contains(arena->probe.log, "truncated");
    assert_near(drawn_red(arena), 0.5, 0.01);
    arena->probe.log[0] = '\0';

    seam_entity_destroy(arena->world, arena_entity(arena, "A"));
    arena_run(arena, 1);
    assert_false(arena_frame(arena)->environment.used);
    assert_int_equal(seam_mock_inspect(arena->renderer).textures, 0);
}

static void the_sky_is_not_made_again_while_only_its_sun_moves(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               CAMERA ENTITY("A", "'Environment': {}, 'Skybox': {'groundColor': [1, 0, 0]}"));
    arena_run(arena, 2);
    assert_near(drawn_red(arena), 1, 0.01);
    const uint64_t uploads = seam_mock_inspect(arena->renderer).uploads;
    ((seam_sky_dome *)arena_edit(arena, "A", &seam_skybox_type))->sky.sun_direction.x = -3;
    arena_run(arena, 2);
    assert_int_equal(seam_mock_inspect(arena->renderer).uploads, uploads);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_panorama_follows_its_file_and_leaves_with_its_entity),
        ARENA_TEST(the_sky_is_not_made_again_while_only_its_sun_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
