// A headless game on the mock renderer. Scenes in these tests are written with ' for ".
#ifndef TESTS_ARCADE_ARENA_H
#define TESTS_ARCADE_ARENA_H

#include "support/support.h"

#include <seam/adapters/bullet.h>
#include <seam/adapters/mock.h>
#include <seam/seam.h>

typedef struct test_arena {
    test_probe probe;
    seam_game *game;
    seam_world *world;
    seam_renderer *renderer;
    seam_mock_log *calls;
    char heard[65536]; ///< The names of the events so far, each followed by a space.
} test_arena;

/// `desc` may be NULL, or leave out the renderer. Closing checks that no memory is left.
void arena_open(test_arena *arena, const seam_game_desc *desc);
void arena_close(test_arena *arena);

/// For cmocka: `*state` is an open arena.
int arena_set_up(void **state);
int arena_tear_down(void **state);
#define ARENA_TEST(name) cmocka_unit_test_setup_teardown(name, arena_set_up, arena_tear_down)

/// Turns each ' into ", and returns the text.
char *arena_quote(char *text);

/// Writes the scratch file model.gltf: a triangle "Body", one unit wide and high, with the clips
/// "Idle" and "Walk".
void arena_write_model(void);

/// Plays a scene, given the text between the braces of its "entities". It must raise no warning.
void arena_load(test_arena *arena, const char *entities);

/// Runs frames of one step each, which are drawn without lag.
void arena_run(test_arena *arena, uint32_t frames);

/// Parts of scenes.
#define AT(x, y, z) "'Transform': {'position': [" #x ", " #y ", " #z "]}"
#define ENTITY(name, components) "'" name "': {'components': {" components "}},"
#define TAGGED(name, tag, components)                                                              \
    "'" name "': {'tags': ['" tag "'], 'components': {" components "}},"

/// The entity or component must exist.
seam_entity arena_entity(const test_arena *arena, const char *name);
void *arena_edit(const test_arena *arena, const char *name, const seam_type *type);
seam_vec3 arena_position(const test_arena *arena, const char *name);

/// Plays input, written as a recording is.
void arena_input(test_arena *arena, const char *recording);

/// Emits an event about the entity with this name, or about none for NULL.
void arena_emit(test_arena *arena, const char *event, const char *name, const void *payload);

/// The payload of the newest event of this name. Call arena_keep_payloads first.
void arena_keep_payloads(test_arena *arena);
const void *arena_payload(const test_arena *arena, const char *event);

/// How many active entities have this tag.
uint32_t arena_count(const test_arena *arena, const char *tag);

/// How often an event was emitted since the last arena_forget.
uint32_t arena_heard(const test_arena *arena, const char *event);
uint32_t arena_calls(const test_arena *arena, const char *function);
void arena_forget(test_arena *arena);

/// What the renderer was last given to draw.
const seam_frame *arena_frame(const test_arena *arena);

#endif
