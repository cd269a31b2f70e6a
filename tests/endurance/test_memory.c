// However long a game goes on, its memory stays flat.
#include "level.h"
#include "storm.h"

#include <seam/adapters/mock.h>
#include <seam/adapters/soft.h>

#include <string.h>

/// The whole heap, so that the physics engine's own memory counts too.
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

static test_probe probe;

/// The most memory in each half of a run.
typedef struct peaks {
    size_t halves[2];
} peaks;

static void note_memory(peaks *seen, uint32_t round, uint32_t rounds)
{
    const size_t bytes = __sanitizer_get_current_allocated_bytes != NULL
                             ? __sanitizer_get_current_allocated_bytes()
                             : probe.live_bytes;
    size_t *peak = &seen->halves[round >= rounds / 2];
    *peak = bytes > *peak ? bytes : *peak;
}

static void end_flat(seam_game *game, const char *name, const peaks *seen, size_t allowed)
{
    print_message("%s: %zu bytes, then %zu\n", name, seen->halves[0], seen->halves[1]);
    assert_in_range(seen->halves[1], 1, seen->halves[0] + allowed);
    seam_game_destroy(game);
    assert_string_equal(probe.log, "");
    assert_int_equal(probe.live_bytes, 0);
}

static void push_random_input(seam_input *input, seam_random *random)
{
    static const char *const keys[] = {"KeyW",    "KeyA",      "KeyS",      "KeyD",
                                       "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight",
                                       "Space",   "ShiftLeft", "KeyR"};
    const bool is_key = seam_random_below(random, 2) == 0;
    const seam_input_event event = {
        .kind = is_key ? seam_random_below(random, SEAM_INPUT_KEY_UP + 1)
                       : seam_random_below(random, SEAM_INPUT_PAD_AXIS + 1),
        .key = seam_key_find(keys[seam_random_below(random, SEAM_COUNT(keys))]),
        .button = seam_random_below(random, SEAM_BUTTONS),
        .position = {seam_random_between(random, 0, 32), seam_random_between(random, 0, 18)},
        .motion = {seam_random_between(random, -40, 40), seam_random_between(random, -40, 40)},
        .wheel = seam_random_between(random, -2, 2),
        .character = 'a',
        .pad_button = seam_random_below(random, SEAM_PAD_BUTTONS),
        .pad_axis = seam_random_below(random, SEAM_PAD_AXES),
        .axis_value = seam_random_between(random, -1, 1),
    };
    seam_input_push(input, &event);
}

static void play_at_random(const char *scene)
{
    seam_game_desc desc = level_game(seam_mock_adapter(), &probe);
    desc.setup = storm_setup;
    desc.scene = scene;
    seam_game *game = seam_game_create(&desc, NULL);
    assert_non_null(game);
    seam_random random = {7};
    peaks seen = {0};
    const uint32_t steps = test_rounds(1600, 200000);
    for (uint32_t step = 0; step < steps; step++) {
        if (seam_random_below(&random, 3) == 0) {
            push_random_input(seam_world_input(seam_game_world(game)), &random);
        }
        assert_true(step % 4 == 0 ? level_play(game, 1) : seam_world_step(seam_game_world(game)));
        note_memory(&seen, step, steps);
    }
    // A busier moment than any before may still grow an array. A leak of 8 bytes a step is more.
    end_flat(game, strstr(scene, "examples"), &seen, test_rounds(1 << 20, 1 << 19));
}

static void each_game_plays_on(void **state)
{
    play_at_random(SOURCE_FOLDER "/examples/coins/scene.json");
    play_at_random(SOURCE_FOLDER "/examples/siege/scene.json");
    play_at_random(SOURCE_FOLDER "/examples/storm/scene.json");
}

static void scenes_are_loaded_again_and_again(void **state)
{
    const seam_game_desc desc = level_game(seam_soft_adapter(), &probe);
    seam_game *game = seam_game_create(&desc, NULL);
    seam_loader *loader = seam_game_loader(game);
    peaks seen = {0};
    const uint32_t rounds = test_rounds(20, 1000);
    for (uint32_t round = 0; round < rounds; round++) {
        assert_true(seam_game_load(game, SOURCE_FOLDER "/examples/dusk/scene.json") &&
                    level_play(game, 1));
        assert_true(seam_game_load(game, LEVEL) && level_play(game, 2));
        assert_true(seam_loader_reload(loader, LEVEL) && level_play(game, 1));
        assert_true(
            seam_loader_restore(loader, SOURCE_FOLDER "/tests/compatibility/1.0/save.json") &&
            level_play(game, 1));
        note_memory(&seen, round, rounds);
    }
    end_flat(game, "reloading", &seen, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_plays_on),
        cmocka_unit_test(scenes_are_loaded_again_and_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
