// The layer manager and its stats.
#include "fakes.h"

#include <string.h>

static test_probe probe;
static seam_layers *layers;
static fake_host host;
static fake_service flat, solid;
static uint32_t clock_reads;

static double read_clock(void *user)
{
    clock_reads++;
    return fake_seconds;
}

static int open_layers(void **state)
{
    memset(&probe, 0, sizeof probe);
    clock_reads = 0;
    layers = seam_layers_create(&(seam_layers_desc){test_context(&probe), read_clock}, NULL);
    fake_host_init(&host);
    fake_service_init(&flat, "renderer:flat", (seam_layer_desc){"hud", 100},
                      (seam_layer_desc){"sky", 0});
    fake_service_init(&solid, "renderer:solid", (seam_layer_desc){"scene", 10, SEAM_LAYER_WORLD},
                      (seam_layer_desc){0});
    return layers == NULL;
}

static int close_layers(void **state)
{
    seam_layers_destroy(layers);
    assert_int_equal(flat.mounts + solid.mounts, flat.unmounts + solid.unmounts);
    assert_int_equal(host.surfaces_live, 0);
    assert_int_equal(probe.live_bytes, 0);
    return 0;
}

#define LAYERS_TEST(test) cmocka_unit_test_setup_teardown(test, open_layers, close_layers)

static void show_both(void)
{
    assert_true(seam_layers_register(layers, &flat.table));
    assert_true(seam_layers_register(layers, &solid.table));
    assert_true(seam_layers_mount(layers, &host.table));
}

static void assert_error(seam_error_code code, const char *name, const char *hint)
{
    assert_int_equal(seam_layers_error(layers)->code, code);
    assert_contains(seam_layers_error(layers)->message, name);
    assert_contains(seam_layers_error(layers)->message, hint);
}

static void bad_services_are_refused_in_order_with_hints(void **state)
{
    assert_true(seam_layers_register(layers, &flat.table));
    seam_layer_service bad = flat.table;
    bad.layer_count = 0;
    bad.version = 7;
    assert_false(seam_layers_register(layers, &bad));
    assert_error(SEAM_ERROR_DUPLICATE, "renderer:flat", "; ");
    bad.name = "renderer:bad";
    assert_false(seam_layers_register(layers, &bad));
    assert_error(SEAM_ERROR_ARGUMENT, "renderer:bad", "; ");
    bad.layer_count = 1;
    assert_false(seam_layers_register(layers, &bad));
    assert_error(SEAM_ERROR_VERSION, "renderer:bad", "; ");
    assert_null(seam_layers_find(layers, "renderer:flat", "hub"));
    assert_error(SEAM_ERROR_NOT_FOUND, "renderer:flat", "\"hud\"");
}

static void layers_stack_by_order_and_services_mount_as_registered(void **state)
{
    show_both();
    assert_true(seam_layers_draw(layers));
    assert_string_equal(host.composed, "renderer:flat:sky renderer:solid:scene renderer:flat:hud ");
    assert_true(flat.mount_number < solid.mount_number);
    const seam_layer *hud = seam_layers_find(layers, "renderer:flat", "hud");
    assert_int_equal(hud->surface.id, flat.surfaces[0].id);
    assert_int_equal(hud->scope, SEAM_SCOPE_GLOBAL);
    assert_int_equal(seam_layers_find(layers, "renderer:solid", "scene")->scope,
                     SEAM_SCOPE_VIEWPORT);
    assert_int_equal(probe.warnings, 0);
}

static void equal_orders_warn_and_the_first_registered_goes_behind(void **state)
{
    flat.layers[0].order = flat.layers[1].order = 10;
    show_both();
    seam_layers_draw(layers);
    assert_string_equal(host.composed, "renderer:flat:hud renderer:flat:sky renderer:solid:scene ");
    assert_contains(probe.log, "\"renderer:flat:hud\" and \"renderer:flat:sky\" both have order");
    assert_contains(probe.log, "and \"renderer:solid:scene\" both have order 10");
}

static void do_one_of_four(uint32_t which)
{
    switch (which) {
    case 0:
        assert_true(seam_layers_register(layers, &flat.table));
        break;
    case 1:
        assert_true(seam_layers_mount(layers, &host.table));
        assert_true(seam_layers_mount(layers, &host.table));
        break;
    case 2:
        assert_true(seam_layers_resize(layers, 500, 250, 1.25F));
        break;
    default:
        seam_layers_enable_stats(layers, true);
    }
}

static void the_order_of_calls_does_not_matter(void **state)
{
    for (uint32_t digits = 0; digits < 256; digits++) {
        const uint32_t calls[] = {digits & 3, digits >> 2 & 3, digits >> 4 & 3, digits >> 6};
        if ((1 << calls[0] | 1 << calls[1] | 1 << calls[2] | 1 << calls[3]) != 15) {
            continue;
        }
        for (uint32_t i = 0; i < 4; i++) {
            do_one_of_four(calls[i]);
        }
        assert_true(seam_layers_draw(layers));
        assert_int_equal(flat.mounts, 1);
        assert_true(flat.size.pixel_width == 500 && flat.size.width == 400);
        assert_true(flat.was_asked_for_stats);
        close_layers(state);
        open_layers(state);
    }
}

static void a_resize_reaches_every_service_and_a_minimised_window_draws_none(void **state)
{
    flat.faults = FAILS_WHEN_MINIMISED;
    show_both();
    assert_false(seam_layers_resize(layers, 0, 9, 1));
    assert_int_equal(solid.size.pixel_height, 9);
    seam_layers_draw(layers);
    assert_int_equal(flat.draws + solid.draws, 0);
}

static void unregistering_takes_one_service_by_its_whole_name(void **state)
{
    flat.table.name = "a";
    solid.table.name = "a:b";
    show_both();
    seam_layers_enable_stats(layers, true);
    seam_layers_unregister(layers, "unknown");
    seam_layers_unregister(layers, "a");
    seam_layers_draw(layers);
    assert_string_equal(host.composed, "a:b:scene ");
    assert_true(flat.unmounts == 1 && solid.unmounts == 0);
    assert_int_equal(seam_layers_stats(layers)->service_count, 1);
    assert_int_equal(probe.errors, 0);
}

static void failures_leave_nothing_half_done(void **state)
{
    solid.faults = FAILS_TO_MOUNT;
    seam_layers_register(layers, &flat.table);
    seam_layers_register(layers, &solid.table);
    assert_false(seam_layers_mount(layers, &host.table));
    assert_true(flat.unmounts == flat.mounts && host.surfaces_live == 0);

    solid.faults = FAILS_TO_DRAW;
    assert_true(seam_layers_mount(layers, &host.table));
    assert_false(seam_layers_draw(layers));
    assert_string_equal(host.composed, "renderer:flat:sky renderer:flat:hud ");
}

static void the_pointer_passes_through_screen_layers(void **state)
{
    show_both();
    assert_string_equal(seam_layers_pick(layers, (seam_vec2){50, 50})->name, "scene");
    assert_string_equal(seam_layers_pick(layers, (seam_vec2){5, 50})->name, "hud");
    assert_null(seam_layers_pick(layers, (seam_vec2){5000, 50}));
}

static void stats_cost_nothing_while_off(void **state)
{
    show_both();
    seam_layers_draw(layers);
    assert_int_equal(clock_reads, 0);
    assert_false(flat.was_asked_for_stats);
    assert_int_equal(seam_layers_stats(layers)->total.draw_calls, 0);
}

static void stats_sum_each_frame_once_into_a_ring(void **state)
{
    show_both();
    seam_layers_enable_stats(layers, true);
    const size_t allocations = probe.allocations;
    for (int frame = 0; frame < SEAM_STATS_HISTORY + 2; frame++) {
        seam_layers_draw(layers);
        fake_seconds += 0.01;
    }
    assert_int_equal(probe.allocations, allocations);
    const seam_frame_stats *stats = seam_layers_stats(layers);
    assert_true(stats->total.draw_calls == 9 && stats->total.entities == 15);
    assert_near(stats->total.milliseconds, 6, 1e-3);
    assert_string_equal(stats->services[0].type, "flat");
    assert_near(stats->services[0].cost.milliseconds, 4, 1e-3);
    const seam_layer_stats *scene = &stats->services[1].layers[0];
    assert_true(scene->order == 10 && scene->space == SEAM_LAYER_WORLD && scene->visible);
    assert_int_equal(scene->cost.draw_calls, 3);
    assert_int_equal(stats->head, 2);
    assert_int_equal(stats->history[1].draw_calls, 9);
    assert_near(stats->history[1].frame_milliseconds, 16, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAYERS_TEST(bad_services_are_refused_in_order_with_hints),
        LAYERS_TEST(layers_stack_by_order_and_services_mount_as_registered),
        LAYERS_TEST(equal_orders_warn_and_the_first_registered_goes_behind),
        LAYERS_TEST(the_order_of_calls_does_not_matter),
        LAYERS_TEST(a_resize_reaches_every_service_and_a_minimised_window_draws_none),
        LAYERS_TEST(unregistering_takes_one_service_by_its_whole_name),
        LAYERS_TEST(failures_leave_nothing_half_done),
        LAYERS_TEST(the_pointer_passes_through_screen_layers),
        LAYERS_TEST(stats_cost_nothing_while_off),
        LAYERS_TEST(stats_sum_each_frame_once_into_a_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
