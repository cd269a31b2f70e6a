// Fonts as a scene names them, down to the pixels.
#include "fonts.h"
#include "sprites/screen.h"
#include "ui/ui.h"

#include <seam/components/authoring.h>

#include <unistd.h>

#define PIXELS(more) "'Text': {'size': 4, 'pixelated': true, " more "}"

/// `keys` are the scene's own, each followed by a comma.
static void load(test_arena *arena, const char *keys, const char *entities)
{
    char text[2048];
    (void)snprintf(text, sizeof text, "{'clearColor': '#000', %s 'entities': {%s}}", keys,
                   entities);
    if (!seam_game_load(arena->game, screen_write("scene.json", text))) {
        fail_msg("%s", arena->probe.log);
    }
}

/// Long enough for a saved file to be noticed.
static void settle(const test_arena *arena)
{
    for (uint32_t i = 0; i < 6; i++) {
        assert_true(seam_game_frame(arena->game, 1.0 / 60));
    }
}

static void a_pixel_font_is_crisp_at_any_zoom(void **state)
{
    write_pixel_font("a.ttf", 'A', 1, 2);
    test_arena *arena = screen_open(10, 6);
    load(
        arena, "",
        ENTITY("T",
               PIXELS("'text': 'AA', 'font': 'a.ttf', 'outlineWidth': 1, 'outlineColor': '#f00'")));
    assert_screen(arena, ".......... .......... RRR.RRR... RWR.RWR... RWR.RWR... RRR.RRR...");
    load(arena, "",
         ENTITY("T", AT(0.2, 1.1, 0) "," PIXELS("'text': 'A', 'font': 'a.ttf'"))
             ENTITY("Eye", "'Camera2D': {'zoom': 2}"));
    assert_screen(arena, ".......... .WW....... .WW....... .WW....... .WW....... ..........");
    screen_close(arena);
}

static void a_text_wraps_within_its_width_with_its_outline(void **state)
{
    write_pixel_font("a.ttf", 'A', 3, 3);
    test_arena *arena = screen_open(8, 8);
    load(arena, "'fonts': ['a.ttf'],",
         ENTITY("T", PIXELS("'text': 'AAA', 'maxWidth': 9, 'align': 'right'")));
    assert_screen(arena, "........ WWW.WWW. WWW.WWW. WWW.WWW. ........ ....WWW. ....WWW. ....WWW.");
    seam_canvas_text text = {"AAA", 4, .max_width = 9, .outline_width = 1};
    const seam_vec2 size = seam_canvas_measure_text(seam_world_canvas(arena->world), &text);
    assert_near(size.x, 6, 0);
    assert_near(size.y, 14, 0);
    screen_close(arena);
}

static void a_label_starts_at_the_side_that_it_is_read_from(void **state)
{
    static const char *const labels[] = {ENTITY("L", "'Label': {'text': 'A', 'anchor': 'fill'}"),
                                         ENTITY("L", "'Label': {'text': 'א', 'anchor': 'fill'}")};
    write_pixel_font("a.ttf", 0x5d0, 3, 3);
    test_arena *arena = screen_open(400, 400);
    for (uint32_t i = 0; i < SEAM_COUNT(labels); i++) {
        load(arena, "'fonts': ['a.ttf'],", labels[i]);
        settle(arena);
        seam_vec2 start;
        assert_true(seam_canvas_to_screen(seam_world_canvas(arena->world),
                                          seam_world_ui(arena->world)->painted[0], (seam_vec2){0},
                                          &start));
        assert_near(start.x, 400 * i, 0.01);
    }
    screen_close(arena);
}

static void fonts_fall_back_and_follow_saves_edits_and_levels(void **state)
{
    write_pixel_font("a.ttf", 'A', 1, 1);
    write_pixel_font("other-a.ttf", 'A', 3, 3);
    write_pixel_font("b.ttf", 'B', 2, 2);
    test_arena *arena = screen_open(8, 4);
    seam_canvas *canvas = seam_world_canvas(arena->world);
    load(arena, "'fonts': ['other-a.ttf', 'b.ttf'],",
         ENTITY("T", PIXELS("'text': 'AB', 'font': 'a.ttf'")));
    assert_screen(arena, "........ ........ ....WW.. W...WW..");
    assert_string_equal(screen_check(arena), "");
    screen_reload(arena);
    assert_screen(arena, "........ ........ ....WW.. W...WW..");

    const uint32_t revision = seam_canvas_font_revision(canvas);
    write_pixel_font("b.ttf", 'B', 4, 1);
    settle(arena);
    assert_screen(arena, "........ ........ ........ W...WWWW");
    assert_int_not_equal(seam_canvas_font_revision(canvas), revision);

    test_write_file("a.ttf", "It is half saved.");
    settle(arena);
    assert_screen(arena, "........ ........ ........ W...WWWW");
    assert_contains(screen_take_log(arena), "a.ttf:0:0: this is not a font");
    assert_contains(screen_check(arena), "this is not a font");

    const seam_canvas_text letter = {"B", 100};
    assert_near(seam_canvas_measure_text(canvas, &letter).x, 100, 0.01);
    load(arena, "", "");
    assert_near(seam_canvas_measure_text(canvas, &letter).x, 68.6, 0.1);
    screen_close(arena);
}

static void a_font_that_is_not_there_gives_way_until_it_comes(void **state)
{
    write_pixel_font("a.ttf", 'A', 1, 1);
    test_arena *arena = screen_open(4, 4);
    load(arena, "'fonts': ['a.ttf'],", ENTITY("T", PIXELS("'text': 'A', 'font': 'late.ttf'")));
    settle(arena);
    assert_screen(arena, ".... .... .... W...");
    assert_int_equal(arena->probe.warnings, 1);
    assert_contains(screen_check(arena), "late.ttf");
    write_pixel_font("late.ttf", 'A', 2, 1);
    settle(arena);
    assert_screen(arena, ".... .... .... WW..");
    screen_close(arena);
}

static uint32_t count_lit(const test_arena *arena)
{
    uint32_t count = 0;
    for (const char *pixel = screen_rows(arena); *pixel != '\0'; pixel++) {
        count += *pixel != '.' && *pixel != ' ';
    }
    return count;
}

static void signs_and_nameplates_have_fonts_too(void **state)
{
    const char *const scenes[] = {
        ENTITY("T", "'Nameplate': {'text': '你', 'font': 'a.ttf', 'size': 24}")
            ENTITY("Eye", "'ArcCamera': {}"),
        ENTITY("T",
               "'NeonSign': {'text': '你', 'font': 'a.ttf', 'position': [0, 0, 0], 'size': 12}")
            ENTITY("Eye", "'ArcCamera': {}"),
    };
    for (size_t i = 0; i < SEAM_COUNT(scenes); i++) {
        write_pixel_font("a.ttf", 0x4f60, 4, 4);
        test_arena *arena = screen_open(64, 64);
        load(arena, "", scenes[i]);
        const uint32_t whole = count_lit(arena);
        assert_true(whole > 200);
        write_pixel_font("a.ttf", 0x4f60, 2, 4);
        settle(arena);
        assert_in_range(count_lit(arena), whole * 4 / 10, whole * 6 / 10);
        screen_close(arena);
    }
}

static void a_changing_score_allocates_nothing(void **state)
{
    test_arena *arena = screen_open(64, 64);
    assert_int_equal(symlink(NOTO("Arabic"), test_scratch_path("arabic.ttf")), 0);
    load(arena, "'fonts': ['arabic.ttf'],", "");
    seam_canvas *canvas = seam_world_canvas(arena->world);
    seam_canvas_text style = seam_canvas_text_defaults("نقطة 0");
    style.max_width = 40;
    style.outline_width = 1;
    const seam_canvas_node node =
        seam_canvas_add_text(canvas, seam_canvas_root(canvas, "hud"), &style);
    seam_canvas_set_string(canvas, node, "نقطة 8888");
    settle(arena);
    const size_t allocations = arena->probe.allocations;
    for (int score = 0; score < 2000; score += 37) {
        char text[32];
        (void)snprintf(text, sizeof text, "نقطة %d", score);
        assert_true(seam_canvas_set_string(canvas, node, text));
        assert_true(seam_game_frame(arena->game, 1.0 / 60));
    }
    assert_int_equal(arena->probe.allocations, allocations);
    assert_true(count_lit(arena) > 100);
    screen_close(arena);
}

static void more_large_glyphs_than_the_atlas_holds_are_still_drawn(void **state)
{
    seam_text_buffer text = {0};
    for (uint32_t i = 0; i < 400; i++) {
        seam_utf8_append(&text, 0x56d7 + i);
    }
    test_arena *arena = screen_open(64, 64);
    assert_int_equal(symlink(CJK, test_scratch_path("cjk.ttc")), 0);
    load(arena, "'fonts': ['cjk.ttc'],",
         ENTITY("T", "'Text': {'text': '', 'size': 300, 'anchor': [0.0003, 0.5]}"));
    assert_true(seam_entity_set_text(arena->world, arena_entity(arena, "T"), text.data));
    assert_true(count_lit(arena) > 500);
    seam_text_release(&text);
    screen_close(arena);
}

static void any_allocation_may_fail(void **state)
{
    write_pixel_font("a.ttf", 'A', 1, 1);
    bool has_failed = true;
    size_t allocation = 1;
    for (; has_failed; allocation += test_rounds(2, 1)) {
        test_arena *arena = screen_open(4, 4);
        load(arena, "",
             ENTITY("T",
                    "'Text': {'text': 'A אב', 'font': 'a.ttf', 'maxWidth': 20, 'outlineWidth': "
                    "1}, 'NeonSign': {'text': 'x', 'fontSize': 8}"));
        arena->probe.fail_at = arena->probe.allocations + allocation;
        seam_game_frame(arena->game, 1.0 / 60);
        has_failed = test_probe_failed(&arena->probe);
        if (has_failed != (arena->probe.errors + arena->probe.warnings > 0)) {
            fail_msg("allocation %zu, and the log is: %s", allocation, arena->probe.log);
        }
        arena->probe.fail_at = 0;
        assert_true(seam_game_frame(arena->game, 1.0 / 60));
        arena_close(arena);
    }
    assert_true(allocation > 30);
}

static void an_outline_with_no_width_is_named(void **state)
{
    test_arena *arena = screen_open(4, 4);
    load(arena, "", ENTITY("T", "'Text': {'text': 'A', 'outlineColor': '#f00'}"));
    assert_contains(screen_check(arena), "outlineWidth");
    screen_close(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_font_is_crisp_at_any_zoom),
        cmocka_unit_test(a_text_wraps_within_its_width_with_its_outline),
        cmocka_unit_test(a_label_starts_at_the_side_that_it_is_read_from),
        cmocka_unit_test(fonts_fall_back_and_follow_saves_edits_and_levels),
        cmocka_unit_test(a_font_that_is_not_there_gives_way_until_it_comes),
        cmocka_unit_test(signs_and_nameplates_have_fonts_too),
        cmocka_unit_test(a_changing_score_allocates_nothing),
        cmocka_unit_test(more_large_glyphs_than_the_atlas_holds_are_still_drawn),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(an_outline_with_no_width_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
