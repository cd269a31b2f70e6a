// Playing on in another game, from a save.
#ifndef TESTS_COMPONENTS_HALFWAY_H
#define TESTS_COMPONENTS_HALFWAY_H

#include "arcade/arena.h"

/// The caller frees it with the world's allocator.
static inline char *save_text(const test_arena *arena)
{
    seam_bytes text;
    assert_true(seam_loader_save_text(seam_game_loader(arena->game), test_scratch_path("save.json"),
                                      &(seam_save_desc){.game = true}, &text));
    return text.data;
}

/// Plays on for some frames, here and in a game that loads a save of this one. They must end alike.
static inline void assert_goes_on_alike(test_arena *arena, uint32_t frames)
{
    test_arena *other = test_malloc(sizeof *other);
    char *text = save_text(arena);
    arena_open(other, NULL);
    assert_true(seam_game_load(other->game, test_write_file("save.json", text)));
    seam_free(seam_world_allocator(arena->world), text);
    arena_run(arena, frames);
    arena_run(other, frames);
    text = save_text(arena);
    char *others = save_text(other);
    assert_string_equal(others, text);
    assert_string_equal(other->probe.log, "");
    seam_free(seam_world_allocator(arena->world), text);
    seam_free(seam_world_allocator(other->world), others);
    arena_close(other);
    test_free(other);
}

static inline void clear_log(test_arena *arena)
{
    arena->probe.log[0] = '\0';
    arena->probe.warnings = arena->probe.errors = 0;
}

/// Checks a scene, given the text between the braces of its "entities".
static inline bool check_entities(test_arena *arena, const char *entities)
{
    char text[8192];
    const int size = snprintf(text, sizeof text, "{'entities': {%s}}", entities);
    return seam_loader_check_text(seam_game_loader(arena->game), "a.json", arena_quote(text),
                                  (size_t)size);
}

#endif
