// Camera2D.
#include "screen.h"

#include <math.h>

/// The point of the world at a point of the window.
static seam_vec2 seen_at(const test_arena *arena, float x, float y)
{
    seam_canvas *canvas = seam_world_canvas(arena->world);
    seam_vec2 point;
    assert_true(
        seam_canvas_to_local(canvas, seam_canvas_root(canvas, "world"), (seam_vec2){x, y}, &point));
    return (seam_vec2){point.x, -point.y};
}

static void move(const test_arena *arena, const char *name, float x, float y)
{
    seam_entity_set_world_position(arena->world, arena_entity(arena, name),
                                   seam_vec3_make(x, y, 0));
}

static void it_jumps_to_its_target_and_then_lags_by_its_seconds(void **state)
{
    test_arena *arena = screen_open(40, 20);
    screen_load(
        arena,
        ENTITY(
            "Eye",
            AT(0, 0, 5) ", 'Camera2D': {'target': 'Hero', 'offset': [0, 3], 'smoothSeconds': 0.1}")
            ENTITY("Hero", AT(100, 50, 0)));
    arena_run(arena, 1);
    assert_vec3_near(arena_position(arena, "Eye"), 100, 53, 5, 0);
    for (uint32_t step = 1; step <= 90; step++) {
        move(arena, "Hero", 100 + (float)step, 50);
        arena_run(arena, 1);
        if (step == 45) {
            const float before = arena_position(arena, "Eye").x;
            screen_reload(arena);
            assert_near(arena_position(arena, "Eye").x, before, 0);
        }
    }
    assert_near(seen_at(arena, 20, 10).x, 190 - 60 * 0.1, 0.01);
    screen_close(arena);
}

static void it_finds_a_tag_and_rests_in_its_dead_zone(void **state)
{
    test_arena *arena = screen_open(40, 20);
    screen_load(arena, ENTITY("Eye", "'Camera2D': {'targetTag': 'player', 'deadZone': [10, 4]}")
                           TAGGED("Hero", "player", AT(1, 1, 0)));
    arena_run(arena, 1);
    move(arena, "Hero", 5, -7);
    arena_run(arena, 1);
    assert_vec3_near(arena_position(arena, "Eye"), 1, -5, 0, 1e-5);
    seam_entity_destroy(arena->world, arena_entity(arena, "Hero"));
    arena_run(arena, 1);
    assert_vec3_near(arena_position(arena, "Eye"), 1, -5, 0, 1e-5);
    screen_close(arena);
}

static void no_corner_of_the_view_leaves_the_bounds(void **state)
{
    test_arena *arena = screen_open(40, 20);
    screen_load(arena,
                ENTITY("Eye", "'Camera2D': {'bounds': {'min': [0, -100], 'max': [200, 0]}}"));
    seam_random random = {3};
    for (uint32_t round = 0; round < 100; round++) {
        seam_transform *pose = arena_edit(arena, "Eye", &seam_transform_type);
        pose->position = seam_vec3_make(seam_random_between(&random, -50, 250),
                                        seam_random_between(&random, -150, 50), 0);
        pose->rotation =
            seam_quat_from_axis(seam_vec3_make(0, 0, 1), seam_random_between(&random, -3, 3));
        arena_run(arena, 1);
        float nearest_edge = INFINITY;
        for (uint32_t corner = 0; corner < 4; corner++) {
            const seam_vec2 at = seen_at(arena, corner & 1 ? 40 : 0, corner & 2 ? 20 : 0);
            nearest_edge =
                fminf(nearest_edge, fminf(fminf(at.x, 200 - at.x), fminf(-at.y, at.y + 100)));
        }
        const seam_vec2 middle = seen_at(arena, 20, 10);
        const float moved = hypotf(middle.x - pose->position.x, middle.y - pose->position.y);
        assert_true(nearest_edge > -0.01F && (moved < 0.01F || nearest_edge < 0.01F));
    }
    ((seam_camera_2d *)arena_edit(arena, "Eye", &seam_camera_2d_type))->zoom = 0.05F;
    arena_run(arena, 1);
    assert_near(seen_at(arena, 20, 10).x, 100, 0.01);
    assert_near(seen_at(arena, 20, 10).y, -50, 0.01);
    screen_close(arena);
}

static void whole_pixels_keep_every_texel_the_same_size(void **state)
{
    test_arena *arena = screen_open(9, 5);
    screen_write_image("stripes.png", "RGBW");
    screen_load(
        arena,
        ENTITY("Eye", AT(0.1, 0.1, 0) ", 'Camera2D': {'viewHeight': 2, 'wholePixels': true}")
            ENTITY("S", "'Sprite': {'src': 'stripes.png', 'pixelated': true, 'anchor': [0.5, 0]}"));
    assert_screen(arena, "......... ......... ......... RRGGBBWW. RRGGBBWW.");
    assert_near(seen_at(arena, 0, 0).x, -2, 1e-5);
    // Too small a window shows every second unit.
    ((seam_camera_2d *)arena_edit(arena, "Eye", &seam_camera_2d_type))->view_height = 7;
    arena_run(arena, 1);
    assert_near(seen_at(arena, 1, 0).x - seen_at(arena, 0, 0).x, 2, 1e-5);
    screen_close(arena);
}

static void a_shake_dies_away_and_leaves_the_game_alone(void **state)
{
    test_arena *arena = screen_open(40, 20);
    screen_load(arena, ENTITY("Eye", "'Camera2D': {}"));
    const seam_random random = *seam_world_random(arena->world);
    arena_emit(arena, "camera2d.shake", NULL, &(seam_shake_payload){6, 0.5F});
    arena_emit(arena, "camera2d.shake", NULL, &(seam_shake_payload){1, 5});
    float farthest = 0;
    for (uint32_t step = 1; step <= 31; step++) {
        arena_run(arena, 1);
        const seam_vec2 at = seen_at(arena, 20, 10);
        const float away = fmaxf(fabsf(at.x), fabsf(at.y));
        assert_true(away <= fmaxf(6 - 0.2F * (float)step, 0) + 1e-4F);
        farthest = fmaxf(farthest, away);
        assert_vec3_near(arena_position(arena, "Eye"), 0, 0, 0, 0);
    }
    assert_true(farthest > 3);
    assert_memory_equal(seam_world_random(arena->world), &random, sizeof random);
    screen_close(arena);
}

static void checking_names_what_has_no_effect(void **state)
{
    test_arena *arena = screen_open(2, 2);
    screen_load(
        arena,
        ENTITY("Eye",
               "'Camera2D': {'smoothSeconds': 1, 'bounds': {'min': [0, 0], 'max': [9, -9]}}"));
    const char *log = screen_check(arena);
    assert_contains(log, "no effect without \"target\"");
    assert_contains(log, "+Y is up");
    screen_close(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_jumps_to_its_target_and_then_lags_by_its_seconds),
        cmocka_unit_test(it_finds_a_tag_and_rests_in_its_dead_zone),
        cmocka_unit_test(no_corner_of_the_view_leaves_the_bounds),
        cmocka_unit_test(whole_pixels_keep_every_texel_the_same_size),
        cmocka_unit_test(a_shake_dies_away_and_leaves_the_game_alone),
        cmocka_unit_test(checking_names_what_has_no_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
