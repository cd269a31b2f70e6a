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

/// Refusals are expected, but not one from an adapter that was given what it was promised never to
/// get.
static void watch_log(void *user, const seam_diagnostic *diagnostic)
{
    if (strstr(diagnostic->message, "a rule of the adapter table") != NULL) {
        fail_msg("%s", diagnostic->message);
    }
    probe.errors += diagnostic->severity == SEAM_SEVERITY_ERROR;
}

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
    char saves[4096];
    (void)snprintf(saves, sizeof saves, "%s", test_scratch_path("saves"));
    desc.saves = saves;
    desc.context.logger.write = watch_log;
    probe.cap = (size_t)256 << 20;
    seam_game *game = seam_game_create(&desc, NULL);
    seam_audio *audio =
        seam_audio_create(&(seam_audio_desc){seam_mixer_adapter(), desc.context}, NULL);
    seam_service_provide(seam_game_world(game), &seam_audio_service, audio);
    assert_draws_a_level(game);
    assert_true(extremes_in_calls(game, stride) * stride > 2000);
    assert_true(extremes_in_fields(game, LEVEL, stride) * stride > 3000);
    assert_draws_a_level(game);
    assert_int_equal(seam_mock_inspect(seam_world_renderer(seam_game_world(game))).violations, 0);
    seam_game_destroy(game);
    seam_audio_destroy(audio);
    assert_int_equal(probe.live_bytes, 0);
}

static void the_mock_is_given_only_what_the_rules_allow(void **state)
{
    sweep(seam_mock_adapter(), test_rounds(11, 1));
}

static void soft_survives(void **state)
{
    sweep(seam_soft_adapter(), test_rounds(23, 1));
}

static void gl_survives(void **state)
{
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
