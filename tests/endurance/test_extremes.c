// No number crashes or hangs an adapter. The last line printed names the one that did.
#include "extremes.h"
#include "level.h"

#include <seam/adapters/gl.h>
#include <seam/adapters/mixer.h>
#include <seam/adapters/mock.h>
#include <seam/adapters/soft.h>

#include <stdlib.h>
#include <string.h>

static test_probe probe;

static void assert_draws_a_level(seam_game *game)
{
    probe.errors = 0;
    assert_true(seam_game_load(game, LEVEL) && level_play(game, 2));
    assert_int_equal(probe.errors, 0);
    assert_true(seam_renderer_stats(seam_world_renderer(seam_game_world(game))).instances > 0);
}

/// A stride is odd, so that it comes to every value.
static void sweep(const seam_render_adapter *renderer, uint32_t stride)
{
    seam_game_desc desc = level_game(renderer, &probe);
    probe.cap = (size_t)256 << 20;
    seam_game *game = seam_game_create(&desc, NULL);
    seam_audio *audio =
        seam_audio_create(&(seam_audio_desc){seam_mixer_adapter(), desc.context}, NULL);
    seam_service_provide(seam_game_world(game), &seam_audio_service, audio);
    assert_draws_a_level(game);
    if (!getenv("ONLY"))
        assert_true(extremes_in_calls(game, stride) * stride > 1000);
    if (!getenv("CALLS"))
        extremes_in_fields(game, LEVEL, stride);
    assert_draws_a_level(game);
    assert_int_equal(seam_mock_inspect(seam_world_renderer(seam_game_world(game))).violations, 0);
    seam_game_destroy(game);
    seam_audio_destroy(audio);
    assert_int_equal(probe.live_bytes, 0);
}

static void the_mock_is_given_only_what_the_rules_allow(void **state)
{
    if (getenv("MOCK"))
        sweep(seam_mock_adapter(), test_rounds(11, 1));
}

static void soft_survives(void **state)
{
    if (getenv("SOFT"))
        sweep(seam_soft_adapter(), test_rounds(23, 1));
}

static void gl_survives(void **state)
{
    if (getenv("GL"))
        sweep(seam_gl_adapter(), test_rounds(47, 1));
}

int main(void)
{
    setenv("SDL_AUDIODRIVER", "dummy", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mock_is_given_only_what_the_rules_allow),
        cmocka_unit_test(soft_survives),
        cmocka_unit_test(gl_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
