// Fails each allocation, read and write in turn, through loading, playing and saving a level.
#include "level.h"

#include <seam/adapters/mock.h>
#include <seam/adapters/soft.h>

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

static test_probe probe;

// ---- The disk, as the linker gives it to Seam ----

static atomic_uint disk_calls;
static uint32_t failing_call;

static bool disk_fails(void)
{
    const bool fails = ++disk_calls == failing_call;
    errno = fails ? EIO : errno;
    return fails;
}

#define WRAPPED(result, name, ...)                                                                 \
    result __real_##name(__VA_ARGS__);                                                             \
    result __wrap_##name(__VA_ARGS__);                                                             \
    result __wrap_##name(__VA_ARGS__)

static ssize_t read_or_fail(void *file, char *bytes, size_t size)
{
    return disk_fails() ? -1 : (ssize_t)fread(bytes, 1, size, file);
}

static int close_stream(void *file)
{
    return fclose(file);
}

WRAPPED(FILE *, fopen, const char *path, const char *mode)
{
    FILE *file = disk_fails() ? NULL : __real_fopen(path, mode);
    const cookie_io_functions_t functions = {.read = read_or_fail, .close = close_stream};
    return file != NULL ? fopencookie(file, mode, functions) : NULL;
}

/// Once a file has its name, flushing its folder is only tried, so that is not made to fail.
static int folder = -1;

WRAPPED(int, open, const char *path, int flags, mode_t mode)
{
    if ((flags & O_WRONLY) == 0) {
        return folder = __real_open(path, flags, mode);
    }
    folder = -1;
    return disk_fails() ? -1 : __real_open(path, flags, mode);
}

/// It writes a part at a time, so that a failure can leave half a file.
WRAPPED(ssize_t, write, int file, const void *bytes, size_t size)
{
    return disk_fails() ? -1 : __real_write(file, bytes, size < BUFSIZ ? size : BUFSIZ);
}

WRAPPED(int, fsync, int file)
{
    return file != folder && disk_fails() ? -1 : 0;
}

WRAPPED(int, close, int file)
{
    return __real_close(file) != 0 || (file != folder && disk_fails()) ? -1 : 0;
}

WRAPPED(int, rename, const char *from, const char *to)
{
    return disk_fails() ? -1 : __real_rename(from, to);
}

// ---- One run ----

static const char old_save[] = "{\"entities\": {}}";
static char save_path[4096];

/// Goes on after a failure, as a game would. Returns whether the save was written.
static bool load_play_and_save(seam_game *game)
{
    seam_loader *loader = seam_game_loader(game);
    seam_game_load(game, LEVEL);
    level_play(game, 3);
    const bool saved = seam_loader_save(loader, save_path, &(seam_save_desc){.game = true});
    seam_loader_restore(loader, save_path);
    level_play(game, 2);
    return saved;
}

static void assert_save_is_whole(seam_game *game, bool saved)
{
    seam_bytes kept;
    assert_true(seam_file_read(save_path, NULL, &kept, NULL));
    assert_true(saved == (strcmp(kept.data, old_save) != 0));
    seam_free(NULL, kept.data);
    assert_true(seam_loader_check(seam_game_loader(game), save_path));
}

/// What is left can be played and written, and then gives way to the whole level.
static void assert_world_is_valid(seam_game *game)
{
    seam_loader *loader = seam_game_loader(game);
    seam_world *world = seam_game_world(game);
    assert_true(level_play(game, 1));
    seam_bytes text;
    assert_true(seam_loader_save_text(loader, NULL, NULL, &text));
    assert_true(seam_loader_check_text(loader, NULL, text.data, text.size));
    seam_free(&seam_world_context(world)->allocator, text.data);

    assert_true(seam_game_load(game, LEVEL) && level_play(game, 2));
    assert_int_not_equal(seam_entity_mesh(world, seam_entity_find(world, "Hero")).id, 0);
    assert_int_equal(seam_mock_inspect(seam_world_renderer(world)).violations, 0);
}

/// Returns whether the run came to the allocation or the call that was to fail.
static bool run_failing(const seam_render_adapter *renderer, size_t allocation, uint32_t call)
{
    (void)snprintf(save_path, sizeof save_path, "%s", test_write_file("save.json", old_save));
    const seam_game_desc desc = level_game(renderer, &probe);
    probe.fail_at = allocation;
    disk_calls = 0;
    failing_call = call;
    seam_game *game = seam_game_create(&desc, NULL);
    const bool saved = game != NULL && load_play_and_save(game);
    const bool failed = test_probe_failed(&probe) || (call != 0 && disk_calls >= call);
    probe.fail_at = failing_call = 0;
    if (failed != (probe.errors + probe.warnings > 0)) {
        fail_msg("allocation %zu, call %u, and the log is: %s", allocation, call, probe.log);
    }
    if (game != NULL) {
        assert_save_is_whole(game, saved);
        assert_world_is_valid(game);
    }
    seam_game_destroy(game);
    assert_int_equal(probe.live_bytes, 0);
    return failed;
}

static void fail_allocations(const seam_render_adapter *renderer, uint32_t stride)
{
    size_t allocation = 1;
    while (run_failing(renderer, allocation, 0)) {
        allocation += stride;
    }
    print_message("%s: about %zu allocations\n", renderer->name, allocation);
    assert_true(allocation > 500);
}

static void any_allocation_may_fail(void **state)
{
    fail_allocations(seam_mock_adapter(), test_rounds(17, 1));
    fail_allocations(seam_soft_adapter(), test_rounds(23, 1));
}

static void any_read_or_write_may_fail(void **state)
{
    uint32_t call = 1;
    while (run_failing(seam_mock_adapter(), 0, call)) {
        call++;
    }
    print_message("%u calls to the disk\n", call);
    assert_true(call > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(any_read_or_write_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
