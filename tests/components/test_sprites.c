// Sprite, Text, Camera2D and Nameplate.
#include "arcade/arena.h"

static void assert_drawn_at(const test_arena *arena, const char *name, float x, float y)
{
    seam_vec2 point;
    const seam_canvas_node node = seam_entity_canvas_node(arena->world, arena_entity(arena, name));
    assert_true(
        seam_canvas_to_screen(seam_world_canvas(arena->world), node, (seam_vec2){0}, &point));
    assert_near(point.x, x, 0.01);
    assert_near(point.y, y, 0.01);
}

static bool is_empty(const test_arena *arena, const char *layer)
{
    return seam_layers_find(seam_game_layers(arena->game), "renderer:canvas", layer)->report.empty;
}

static void sprites_nest_with_y_up_and_are_seen_through_the_camera(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               "'Eye': {'components': {'Transform': {'position': [10, 0, 0]},"
               "                       'Camera2D': {'viewHeight': 72}}},"
               "'Ship': {'components': {'Sprite': {}, 'Transform': {'position': [12, 3, 0],"
               "                                      'rotation': [0, 0, 1.5707963]}}},"
               "'Gun': {'parent': 'Ship',"
               "        'components': {'Sprite': {}, 'Transform': {'position': [1, 0, 0]}}}");
    arena_run(arena, 1);
    assert_drawn_at(arena, "Ship", 660, 330);
    assert_drawn_at(arena, "Gun", 660, 320);

    seam_camera_2d *camera = arena_edit(arena, "Eye", &seam_camera_2d_type);
    camera->zoom = 2;
    arena_run(arena, 1);
    assert_drawn_at(arena, "Ship", 680, 300);
}

static void text_is_pinned_moves_between_layers_and_goes_with_its_entity(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Score': {'components': {'Transform': {'position': [-20, -30, 0]},"
                      "          'Text': {'text': '0', 'layer': 'hud', 'pin': [1, 0]}}}");
    arena_run(arena, 1);
    assert_drawn_at(arena, "Score", 1260, 30);
    assert_true(!is_empty(arena, "hud") && is_empty(arena, "background"));

    seam_text *text = arena_edit(arena, "Score", &seam_text_type);
    text->placement.layer = SEAM_FLAT_BACKGROUND;
    arena_run(arena, 1);
    assert_true(is_empty(arena, "hud") && !is_empty(arena, "background"));
    seam_entity_destroy(arena->world, arena_entity(arena, "Score"));
    arena_run(arena, 1);
    assert_true(is_empty(arena, "background"));
}

static void a_nameplate_shows_only_in_front_of_the_camera(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Eye': {'components': {'ArcCamera': {}}},"
                      "'Name': {'components': {'Transform': {}, 'Nameplate': {'text': 'Ada'}}}");
    arena_run(arena, 1);
    assert_false(is_empty(arena, "hud"));
    seam_transform *pose = arena_edit(arena, "Name", &seam_transform_type);
    pose->position.y = 1000;
    arena_run(arena, 1);
    assert_true(is_empty(arena, "hud"));
}

static void a_missing_picture_is_named_once(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'A': {'components': {'Sprite': {}}}");
    seam_sprite sprite = seam_sprite_defaults();
    sprite.source = "no-such-picture.png";
    seam_entity_set(arena->world, arena_entity(arena, "A"), &seam_sprite_type, &sprite);
    arena_run(arena, 5);
    assert_contains(arena->probe.log, "no-such-picture.png");
    assert_int_equal(arena->probe.errors + arena->probe.warnings, 1);
    arena->probe.log[0] = '\0';
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(sprites_nest_with_y_up_and_are_seen_through_the_camera),
        ARENA_TEST(text_is_pinned_moves_between_layers_and_goes_with_its_entity),
        ARENA_TEST(a_nameplate_shows_only_in_front_of_the_camera),
        ARENA_TEST(a_missing_picture_is_named_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
