// The canvas's handles, costs and failures, on the mock engine.
#include "easel.h"

#include <seam/adapters/mock.h>
#include <seam/contract.h>
#include <seam/render.h>

#include <math.h>
#include <stdio.h>

static void both_real_services_conform(void **state)
{
    add_square(easel.hud, 0, 0, 9, red);
    seam_layers_unmount(easel.layers);
    seam_renderer *renderer =
        seam_renderer_create(&(seam_renderer_desc){.device = easel.device}, NULL);
    const seam_layer_service *services[] = {seam_canvas_as_service(easel.canvas),
                                            seam_renderer_as_service(renderer)};
    for (uint32_t i = 0; i < SEAM_COUNT(services); i++) {
        const seam_service_contract_desc desc = {services[i],
                                                 seam_compositor_host(easel.compositor)};
        assert_int_equal(seam_contract_check_service(&desc), 0);
    }
    seam_renderer_destroy(renderer);
}

static void misuse_is_reported_and_changes_nothing(void **state)
{
    const seam_canvas_node parent = add_square(easel.hud, 1, 2, 9, red);
    const seam_canvas_node child = add_square(parent, 0, 0, 9, red);
    assert_false(seam_canvas_set_parent(easel.canvas, parent, child));
    assert_false(seam_canvas_set_position(easel.canvas, parent, (seam_vec2){NAN, 0}));
    assert_int_equal(seam_canvas_root(easel.canvas, "hub").id, 0);
    seam_vec2 place;
    assert_true(seam_canvas_to_screen(easel.canvas, child, (seam_vec2){0}, &place));
    assert_true(place.x == 1 && place.y == 2);

    seam_canvas_remove(easel.canvas, parent);
    add_square(easel.hud, 0, 0, 9, red);
    assert_false(seam_canvas_exists(easel.canvas, child));
    assert_false(seam_canvas_set_z(easel.canvas, parent, 1));
    assert_int_equal(easel.probe.errors, 4);
}

static void a_texture_is_shared_by_key_and_lasts_while_it_is_shown(void **state)
{
    static const uint8_t texel[4] = {0};
    const seam_canvas_texture texture =
        seam_canvas_texture_create(easel.canvas, &(seam_canvas_texture_desc){"dot", 1, 1, texel});
    const seam_canvas_node sprite =
        seam_canvas_add_sprite(easel.canvas, easel.hud, &(seam_canvas_sprite){texture});
    seam_canvas_texture_destroy(easel.canvas, texture);
    assert_int_equal(seam_canvas_texture_find(easel.canvas, "dot").id, texture.id);
    assert_false(seam_canvas_texture_destroy(easel.canvas, texture));
    seam_canvas_remove(easel.canvas, sprite);
    assert_int_equal(seam_canvas_texture_find(easel.canvas, "dot").id, 0);
}

static const seam_layer_report *report_of(const char *layer)
{
    return &seam_layers_find(easel.layers, "renderer:canvas", layer)->report;
}

static void a_layer_is_drawn_only_when_it_changed(void **state)
{
    const seam_canvas_node square = add_square(easel.hud, 3, 3, 9, red);
    seam_layers_draw(easel.layers);
    assert_true(report_of("world")->empty && !report_of("hud")->unchanged);
    seam_canvas_set_position(easel.canvas, square, (seam_vec2){3, 3});
    seam_layers_draw(easel.layers);
    assert_true(report_of("hud")->unchanged);
    seam_canvas_set_position(easel.canvas, square, (seam_vec2){4, 3});
    seam_layers_draw(easel.layers);
    assert_true(!report_of("hud")->unchanged && report_of("back")->unchanged);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    const seam_canvas_text style = seam_canvas_text_defaults("0123456789");
    const seam_canvas_node text = seam_canvas_add_text(easel.canvas, easel.hud, &style);
    const seam_canvas_node square = add_square(easel.hud, 0, 0, 9, red);
    seam_canvas_set_position(easel.canvas, text, (seam_vec2){-20, 0});
    assert_true(seam_layers_draw(easel.layers));
    const size_t before = easel.probe.allocations;
    for (int frame = 0; frame < 100; frame++) {
        char number[16];
        (void)snprintf(number, sizeof number, "%d", frame);
        seam_canvas_set_string(easel.canvas, text, number);
        seam_canvas_set_position(easel.canvas, square, (seam_vec2){(float)frame / 3, 0});
        assert_true(seam_layers_draw(easel.layers));
    }
    assert_int_equal(easel.probe.allocations, before);
}

static bool fill_and_draw(void)
{
    static const uint8_t texels[16] = {0};
    const seam_canvas_text text =
        seam_canvas_text_defaults("A text too long to be kept in its node");
    const seam_canvas_texture texture =
        seam_canvas_texture_create(easel.canvas, &(seam_canvas_texture_desc){"key", 2, 2, texels});
    return texture.id != 0 &&
           seam_canvas_add_sprite(easel.canvas, easel.world, &(seam_canvas_sprite){texture}).id !=
               0 &&
           seam_canvas_add_text(easel.canvas, easel.hud, &text).id != 0 &&
           seam_canvas_add_circle(easel.canvas, easel.hud, &(seam_canvas_circle){9, {red}}).id !=
               0 &&
           seam_layers_draw(easel.layers);
}

static void any_allocation_may_fail_and_the_canvas_goes_on(void **state)
{
    for (size_t failing = 1;; failing++) {
        easel.probe.fail_at = easel.probe.allocations + failing;
        const bool succeeded = fill_and_draw();
        if (!test_probe_failed(&easel.probe)) {
            assert_true(succeeded && failing > 3);
            return;
        }
        assert_true(easel.probe.errors > 0);
        assert_true(fill_and_draw());
        close_easel(state);
        open_easel(state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EASEL_TEST(both_real_services_conform),
        EASEL_TEST(misuse_is_reported_and_changes_nothing),
        EASEL_TEST(a_texture_is_shared_by_key_and_lasts_while_it_is_shown),
        EASEL_TEST(a_layer_is_drawn_only_when_it_changed),
        EASEL_TEST(a_steady_frame_allocates_nothing),
        EASEL_TEST(any_allocation_may_fail_and_the_canvas_goes_on),
    };
    easel_adapter = seam_mock_adapter();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
