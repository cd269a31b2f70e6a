// What the canvas draws, against values worked out from the shapes, on each engine with pixels.
#include "easel.h"

#include <seam/adapters/soft.h>
#include <seam/render.h>

#ifdef HAS_GL
#include <seam/adapters/gl.h>
#endif

static void a_rectangle_covers_exactly_its_pixels_with_its_stroke_inside(void **state)
{
    const seam_canvas_rectangle rectangle = {{20, 10}, {red, blue, 2}, .anchor = {0.5F, 1}};
    const seam_canvas_node node = seam_canvas_add_rectangle(easel.canvas, easel.hud, &rectangle);
    seam_canvas_set_position(easel.canvas, node, (seam_vec2){30, 40});
    paint();
    const test_ink ink = find_ink();
    assert_true(ink.left == 20 && ink.right == 40 && ink.top == 30 && ink.bottom == 40);
    assert_color(21, 35, 0x0000FF);
    assert_color(22, 35, 0xFF0000);
}

static void circles_lines_and_round_corners_have_their_areas(void **state)
{
    const seam_canvas_node node =
        seam_canvas_add_circle(easel.canvas, easel.hud, &(seam_canvas_circle){20, {red}});
    seam_canvas_set_position(easel.canvas, node, (seam_vec2){32, 32});
    paint();
    assert_near(find_ink().area, 3.1416 * 400, 15);

    seam_canvas_set_line(easel.canvas, node, &(seam_canvas_line){{-15, -20}, {15, 20}, red, 4});
    paint();
    assert_near(find_ink().area, 50 * 4, 6);
    assert_color(41, 44, 0xFF0000);

    seam_canvas_set_rectangle(easel.canvas, node, &(seam_canvas_rectangle){{30, 20}, {red}, 8});
    paint();
    assert_near(find_ink().area, 600 - (4 - 3.1416) * 64, 6);
}

static void children_follow_their_parent_and_take_its_tint(void **state)
{
    const seam_canvas_node parent = seam_canvas_add_container(easel.canvas, easel.hud);
    const seam_canvas_node child = add_square(parent, 5, 0, 4, (seam_rgba){1, 1, 1, 1});
    seam_canvas_set_pose(easel.canvas, parent, &(seam_canvas_pose){{32, 32}, 1.5708F, {2, 2}});
    seam_canvas_set_tint(easel.canvas, parent, (seam_rgba){1, 1, 0, 0.5F});
    seam_canvas_set_tint(easel.canvas, child, (seam_rgba){1, 0.5F, 1, 1});
    paint();
    assert_color(28, 46, 0x804000);
    assert_near(find_ink().area, 32, 1);

    seam_canvas_set_visible(easel.canvas, parent, false);
    paint();
    assert_near(find_ink().area, 0, 0);
}

static void z_orders_siblings_and_ties_go_to_the_later(void **state)
{
    const seam_canvas_node first = add_square(easel.hud, 0, 0, 20, red);
    add_square(easel.hud, 10, 10, 20, green);
    paint();
    assert_color(15, 15, 0x00FF00);
    seam_canvas_set_z(easel.canvas, first, 1);
    paint();
    assert_color(15, 15, 0xFF0000);
}

static void nested_clips_leave_what_is_in_both(void **state)
{
    const seam_canvas_node outer = seam_canvas_add_container(easel.canvas, easel.hud);
    const seam_canvas_node inner = add_square(outer, 4, 4, 50, red);
    seam_canvas_set_clip(easel.canvas, outer, &(seam_canvas_box){0, 0, 30, 20});
    seam_canvas_set_clip(easel.canvas, inner, &(seam_canvas_box){6, 6, 50, 50});
    paint();
    const test_ink ink = find_ink();
    assert_true(ink.left == 10 && ink.top == 10 && ink.right == 30 && ink.bottom == 20);
}

static void an_atlas_frame_shows_none_of_its_neighbours(void **state)
{
    static const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 0};
    const seam_canvas_texture atlas = seam_canvas_texture_create(
        easel.canvas, &(seam_canvas_texture_desc){NULL, 2, 2, texels, true});
    const seam_canvas_node node = seam_canvas_add_sprite(
        easel.canvas, easel.hud, &(seam_canvas_sprite){atlas, .size = {40, 40}});
    paint();
    assert_color(19, 19, 0xFF0000);
    assert_color(19, 20, 0x0000FF);
    assert_color(30, 30, 0);

    seam_canvas_set_sprite(easel.canvas, node,
                           &(seam_canvas_sprite){atlas, {1, 0, 1, 1}, {40, 40}});
    paint();
    assert_color(0, 0, 0x00FF00);
    assert_color(39, 39, 0x00FF00);
}

static test_ink ink_of(seam_canvas_node node, const char *text)
{
    assert_true(seam_canvas_set_string(easel.canvas, node, text));
    paint();
    return find_ink();
}

static void text_is_utf8_and_stays_within_its_measure(void **state)
{
    const seam_canvas_text text = seam_canvas_text_defaults("Eye\nEye");
    const seam_canvas_node node = seam_canvas_add_text(easel.canvas, easel.hud, &text);
    const seam_vec2 size = seam_canvas_measure_text(easel.canvas, &text);
    const test_ink lines = ink_of(node, text.text);
    assert_near(lines.right, size.x, 2);
    assert_near(lines.bottom, size.y, 2);

    const test_ink plain = ink_of(node, "E");
    const test_ink accented = ink_of(node, "É");
    assert_true(plain.area > 20 && accented.top < plain.top && accented.right == plain.right);
    assert_near(ink_of(node, "\xFF").area, ink_of(node, "\xEF\xBF\xBD").area, 0);
}

static void a_camera_moves_world_layers_alone(void **state)
{
    add_square(easel.world, 100, 100, 5, red);
    add_square(easel.hud, 0, 0, 5, green);
    seam_canvas_set_camera(easel.canvas, NULL, &(seam_canvas_camera){{100, 100}, 2});
    paint();
    assert_color(2, 2, 0x00FF00);
    assert_color(41, 41, 0xFF0000);
    assert_color(42, 42, 0);
}

static void the_scene_shows_between_the_layers(void **state)
{
    seam_renderer *renderer =
        seam_renderer_create(&(seam_renderer_desc){.device = easel.device}, NULL);
    assert_true(seam_layers_register(easel.layers, seam_renderer_as_service(renderer)));
    seam_renderer_set_clear_color(renderer, (seam_rgba){0, 1, 0, 0.5F});
    add_square(easel.back, 0, 0, 32, red);
    add_square(easel.hud, 16, 16, 32, (seam_rgba){0, 0, 1, 0.5F});
    paint();
    assert_color(60, 60, 0x008000);
    assert_color(5, 5, 0x7F8000);
    assert_color(20, 20, 0x404080);
    seam_layers_unregister(easel.layers, "renderer:3d");
    seam_renderer_destroy(renderer);
}

static void a_corner_and_a_pick_stay_aligned_on_dense_displays(void **state)
{
    const seam_canvas_node corner = add_square(easel.hud, -8, -8, 8, red);
    seam_canvas_set_pin(easel.canvas, corner, (seam_vec2){1, 1});
    seam_canvas_set_interactive(easel.canvas, corner, true);
    static const float ratios[] = {1.25F, 2};
    for (uint32_t i = 0; i < SEAM_COUNT(ratios); i++) {
        assert_true(seam_layers_resize(easel.layers, 0, 0, ratios[i]));
        assert_true(seam_layers_draw(easel.layers));
        assert_true(seam_layers_resize(easel.layers, 200, 100, ratios[i]));
        paint();
        const seam_layer_size size = seam_canvas_size(easel.canvas);
        assert_true(size.pixel_width == 200 && size.width == 200 / ratios[i]);
        assert_near(find_ink().left, 200 - 8 * ratios[i], 0);
        assert_near(find_ink().area, 64 * ratios[i] * ratios[i], 0.5);
        const seam_vec2 inside = {size.width - 7, size.height - 7};
        assert_int_equal(seam_canvas_pick(easel.canvas, inside).id, corner.id);
        assert_string_equal(seam_layers_pick(easel.layers, inside)->name, "hud");
        const seam_vec2 outside = {size.width - 9, size.height - 7};
        assert_string_equal(seam_layers_pick(easel.layers, outside)->name, "world");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EASEL_TEST(a_rectangle_covers_exactly_its_pixels_with_its_stroke_inside),
        EASEL_TEST(circles_lines_and_round_corners_have_their_areas),
        EASEL_TEST(children_follow_their_parent_and_take_its_tint),
        EASEL_TEST(z_orders_siblings_and_ties_go_to_the_later),
        EASEL_TEST(nested_clips_leave_what_is_in_both),
        EASEL_TEST(an_atlas_frame_shows_none_of_its_neighbours),
        EASEL_TEST(text_is_utf8_and_stays_within_its_measure),
        EASEL_TEST(a_camera_moves_world_layers_alone),
        EASEL_TEST(the_scene_shows_between_the_layers),
        EASEL_TEST(a_corner_and_a_pick_stay_aligned_on_dense_displays),
    };
    easel_adapter = seam_soft_adapter();
    int failures = cmocka_run_group_tests_name("soft", tests, NULL, NULL);
#ifdef HAS_GL
    easel_adapter = seam_gl_adapter();
    failures += cmocka_run_group_tests_name("gl", tests, NULL, NULL);
#endif
    return failures;
}
