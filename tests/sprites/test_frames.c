// What a Sprite shows of a grid or an atlas.
#include "screen.h"

static void assert_sprite(test_arena *arena, const char *fields, const char *rows)
{
    screen_load(arena, "'S': {'components': {'Sprite': {%s}}}", fields);
    assert_screen(arena, rows);
}

static void a_grid_has_a_margin_a_spacing_and_a_region(void **state)
{
    test_arena *arena = screen_open(4, 4);
    screen_write_image("grid.png", "RRRRRRR RGGRBBR RGGRBBR RRRRRRR RWWRCCR RWWRCCR");
#define GRID "'src': 'grid.png', 'frameSize': [2, 2], 'size': [4, 4], "
    assert_sprite(arena, GRID "'margin': 1, 'spacing': 1, 'frame': 1", "BBBB BBBB BBBB BBBB");
    assert_sprite(arena, GRID "'margin': 1, 'spacing': 1, 'frame': 6", "WWWW WWWW WWWW WWWW");
    assert_sprite(arena, GRID "'region': {'x': 1, 'y': 4}, 'spacing': 1, 'frame': 1",
                  "CCCC CCCC CCCC CCCC");
    assert_sprite(arena, "'src': 'grid.png', 'region': {'x': 2, 'y': 2, 'width': 4, 'height': 2}",
                  ".... GRBB RRRR ....");
    assert_sprite(arena, "'src': 'grid.png', 'region': {'x': 5, 'y': 4, 'width': 40, 'height': 20}",
                  ".... .CR. .CR. ....");
    screen_close(arena);
}

static void a_flip_mirrors_about_the_anchor_and_spares_the_children(void **state)
{
    test_arena *arena = screen_open(4, 4);
    screen_write_image("four.png", "RG BW");
    assert_sprite(arena, "'src': 'four.png', 'flipY': true", ".... .BW. .RG. ....");
    screen_load(
        arena,
        "'S': {'components': {'Sprite': {'src': 'four.png', 'flipX': true, 'anchor': [0, 1]}}},"
        "'C': {'parent': 'S', 'components': {'Sprite': {'src': 'four.png', 'anchor': [0, 0]}}}");
    assert_screen(arena, "GR.. WB.. ..RG ..BW");
    screen_close(arena);
}

static void a_sprite_stands_among_its_children_and_keeps_its_tint(void **state)
{
    test_arena *arena = screen_open(4, 1);
    screen_write_image("white.png", "WW");
#define CHILD(name, x, z, color)                                                                   \
    "'" name "': {'parent': 'S', 'components': {'Sprite': {'size': [2, 1], 'color': '" color       \
    "'}, " AT(x, 0, z) "}},"
    screen_load(arena, ENTITY("S", "'Sprite': {'src': 'white.png', 'color': '#f00'}")
                           CHILD("Front", 1, 0, "#0f0") CHILD("Back", -1, -1, "#00f"));
    assert_screen(arena, "BRGG");
    ((seam_sprite *)arena_edit(arena, "S", &seam_sprite_type))->color.a = 0;
    assert_screen(arena, "BBGG");
    ((seam_sprite *)arena_edit(arena, "S", &seam_sprite_type))->color = (seam_rgba){1, 1, 0, 1};
    assert_screen(arena, "BYGG");
    ((seam_sprite *)arena_edit(arena, "S", &seam_sprite_type))->placement.visible = false;
    assert_screen(arena, "BBGG");
    screen_close(arena);
}

/// The same frame of 4 x 4, of which 3 x 2 are left: upright, and turned clockwise.
static void write_packed_atlas(void)
{
    screen_write_image("packed.png", "RGBCR CMWMG YYYWB");
    screen_write(
        "packed.json",
        "{'frames': {"
        " 'upright': {'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 2}, 'trimmed': true,"
        "   'spriteSourceSize': {'x': 1, 'y': 2, 'w': 3, 'h': 2}, 'sourceSize': {'w': 4, 'h': 4}},"
        " 'turned': {'frame': {'x': 3, 'y': 0, 'w': 3, 'h': 2}, 'rotated': true,"
        "   'spriteSourceSize': {'x': 1, 'y': 2, 'w': 3, 'h': 2}, 'sourceSize': {'w': 4, 'h': 4}},"
        " 'pivoted': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 1}, 'pivot': {'x': 0, 'y': 1}},"
        " 'empty': {'frame': {'x': 0, 'y': 0, 'w': 0, 'h': 0}}},"
        " 'meta': {'image': 'C:\\\\art\\\\packed.png'}}");
}

static void trimmed_and_rotated_frames_lie_where_they_were_drawn(void **state)
{
    test_arena *arena = screen_open(4, 4);
    write_packed_atlas();
    static const char *const flips[][2] = {
        {"", ".... .... .RGB .CMW"},
        {"'flipX': true", ".... .... BGR. WMC."},
        {"'flipY': true", ".CMW .RGB .... ...."},
        {"'size': [8, 4], 'anchor': [0.25, 0.75], 'pixelated': true", ".... ..RR ..CC ...."}};
    for (uint32_t i = 0; i < 2 * SEAM_COUNT(flips); i++) {
        screen_load(arena,
                    "'S': {'components': {'Sprite': {'atlas': 'packed.json', 'frame': %u, %s}}}",
                    i % 2, flips[i / 2][0]);
        assert_screen(arena, flips[i / 2][1]);
    }
    assert_sprite(arena, "'atlas': 'packed.json', 'frameName': 'pivoted'", ".... ..RG .... ....");
    assert_sprite(arena, "'atlas': 'packed.json', 'frameName': 'empty'", ".... .... .... ....");
    screen_close(arena);
}

static void the_lower_sprite_is_in_front(void **state)
{
    test_arena *arena = screen_open(2, 4);
#define SORTED(colour) "'Sprite': {'size': [2, 2], 'sortByY': true, 'color': '" colour "'}"
    screen_load(arena, ENTITY("A", AT(0, 0, 0) "," SORTED("#f00"))
                           ENTITY("B", AT(0, 1, 0) "," SORTED("#0f0")));
    assert_screen(arena, "GG RR RR ..");
    ((seam_transform *)arena_edit(arena, "B", &seam_transform_type))->position.y = -1;
    assert_screen(arena, ".. RR GG GG");
    screen_close(arena);
}

static void an_atlas_and_its_image_are_watched_even_while_they_are_missing(void **state)
{
    test_arena *arena = screen_open(2, 2);
    screen_load(arena, "'S': {'components': {'Sprite': {'atlas': 'late.json'}}}");
    arena_run(arena, 5);
    assert_int_equal(arena->probe.warnings, 1);
    assert_contains(screen_take_log(arena), "late.json");
    screen_write(
        "late.json",
        "{'frames': [{'frame': {'x': 2, 'y': 0, 'w': 2, 'h': 2}}], 'meta': {'image': 'late.png'}}");
    arena_run(arena, 6);
    assert_contains(screen_take_log(arena), "late.png");
    screen_write_image("late.png", "RRGG RRGG");
    arena_run(arena, 6);
    assert_screen(arena, "GG GG");
    screen_write_image("late.png", "RRBBW RRBBW");
    arena_run(arena, 6);
    assert_screen(arena, "BB BB");
    screen_write("late.json",
                 "{'frames': [\n{'frame': {'x': -1}}], 'meta': {'image': 'late.png'}}");
    arena_run(arena, 6);
    assert_contains(screen_take_log(arena),
                    "late.json:2:17: \"x\" must be a number from 0 to 16384");
    assert_screen(arena, "BB BB");
    screen_close(arena);
}

static void checking_names_what_would_be_ignored(void **state)
{
    test_arena *arena = screen_open(2, 2);
    write_packed_atlas();
    screen_write("lost.json", "{'frames': [{'frame': {}}], 'meta': {'image': 'lost.png'}}");
    screen_load(
        arena,
        ENTITY("A", "'Sprite': {'atlas': 'packed.json', 'frameName': 'turnd', 'frameSize': [1, 1]}")
            ENTITY("B", "'Sprite': {'src': 'packed.png', 'spacing': 1}")
                ENTITY("C", "'Sprite': {'atlas': 'lost.json'}")
                    ENTITY("D", "'Sprite': {'atlas': 'scene.json'}"));
    const char *log = screen_check(arena);
    assert_contains(log, "no frame \"turnd\"; did you mean \"turned\"?");
    assert_contains(log, "Sprite.frameSize: it has no effect beside");
    assert_contains(log, "Sprite.spacing: it has no effect without");
    assert_contains(log, "lost.png");
    assert_contains(log, "an atlas needs \"frames\"");
    screen_close(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_has_a_margin_a_spacing_and_a_region),
        cmocka_unit_test(a_flip_mirrors_about_the_anchor_and_spares_the_children),
        cmocka_unit_test(a_sprite_stands_among_its_children_and_keeps_its_tint),
        cmocka_unit_test(trimmed_and_rotated_frames_lie_where_they_were_drawn),
        cmocka_unit_test(the_lower_sprite_is_in_front),
        cmocka_unit_test(an_atlas_and_its_image_are_watched_even_while_they_are_missing),
        cmocka_unit_test(checking_names_what_would_be_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
