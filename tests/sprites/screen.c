#include "screen.h"

#include "assets/internal.h"

#include <seam/adapters/soft.h>
#include <seam/platform.h>

#include <stdlib.h>

/// By the bits of red, green and blue.
static const char letters[] = ".RGYBMCW";
static uint32_t screen_width, screen_height;

test_arena *screen_open(uint32_t width, uint32_t height)
{
    static test_arena arena;
    seam_game_desc desc = seam_platform_mock_game();
    desc.renderer = seam_soft_adapter();
    desc.width = screen_width = width;
    desc.height = screen_height = height;
    desc.watch = true;
    arena_open(&arena, &desc);
    return &arena;
}

void screen_close(test_arena *arena)
{
    assert_int_equal(arena->probe.errors + arena->probe.warnings, 0);
    arena_close(arena);
}

void screen_write_image(const char *name, const char *rows)
{
    uint8_t pixels[1024][4];
    uint32_t count = 0;
    for (const char *letter = rows; *letter != '\0'; letter++) {
        if (*letter != ' ') {
            const size_t bits = strcspn(letters, (char[]){*letter, 0});
            memcpy(pixels[count++],
                   (uint8_t[]){bits & 1 ? 255 : 0, bits & 2 ? 255 : 0, bits & 4 ? 255 : 0,
                               bits ? 255 : 0},
                   4);
        }
    }
    const uint32_t width = (uint32_t)strcspn(rows, " ");
    seam_bytes png;
    assert_true(seam_png_encode(pixels[0], width, width > 0 ? count / width : 0, NULL, &png, NULL));
    FILE *file = fopen(test_scratch_path(name), "wb");
    assert_int_equal(fwrite(png.data, 1, png.size, file), png.size);
    assert_int_equal(fclose(file), 0);
    seam_free(NULL, png.data);
}

const char *screen_write(const char *name, const char *text)
{
    char *copy = strdup(text);
    const char *path = test_write_file(name, arena_quote(copy));
    free(copy);
    return path;
}

void screen_load(test_arena *arena, const char *format, ...)
{
    FILE *stream = test_text_open();
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("{'clearColor': '#000', 'entities': {", stream);
    (void)vfprintf(stream, format, arguments);
    (void)fputs("}}", stream);
    va_end(arguments);
    char *text = test_text_close(stream);
    if (!seam_game_load(arena->game, screen_write("scene.json", text))) {
        fail_msg("%s", arena->probe.log);
    }
    free(text);
}

const char *screen_take_log(test_arena *arena)
{
    static char log[sizeof arena->probe.log];
    memcpy(log, arena->probe.log, sizeof log);
    arena->probe.log[0] = '\0';
    arena->probe.errors = arena->probe.warnings = 0;
    return log;
}

const char *screen_check(test_arena *arena)
{
    screen_take_log(arena);
    seam_loader_check(seam_game_loader(arena->game), test_scratch_path("scene.json"));
    return screen_take_log(arena);
}

void screen_reload(test_arena *arena)
{
    seam_loader *loader = seam_game_loader(arena->game);
    seam_bytes text;
    assert_true(seam_loader_save_text(loader, test_scratch_path("save.json"),
                                      &(seam_save_desc){.game = true}, &text));
    seam_world_clear(arena->world);
    assert_non_null(seam_loader_restore(loader, test_write_file("save.json", text.data)));
    seam_free(seam_world_allocator(arena->world), text.data);
}

const char *screen_rows(const test_arena *arena)
{
    static uint8_t pixels[4096][4];
    static char rows[2 * SEAM_COUNT(pixels)];
    const uint32_t count = screen_width * screen_height;
    assert_true(seam_game_frame(arena->game, 0));
    assert_true(seam_game_read_pixels(arena->game, pixels[0], (size_t)count * 4));
    char *next = rows;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        bool is_pure = true;
        for (uint32_t channel = 0; channel < 3; channel++) {
            bits |= (pixels[i][channel] > 127) << channel;
            is_pure &= pixels[i][channel] < 3 || pixels[i][channel] > 252;
        }
        *next++ = (char)(is_pure ? letters[bits] : '?');
        if ((i + 1) % screen_width == 0) {
            *next++ = i + 1 < count ? ' ' : '\0';
        }
    }
    return rows;
}
