#include "easel.h"

#include <string.h>

test_easel easel;
const seam_render_adapter *easel_adapter;
static uint8_t image[256 * 256 * 4];

int open_easel(void **state)
{
    static const seam_layer_desc layers[] = {
        {"back", SEAM_ORDER_BACKGROUND},
        {"world", SEAM_ORDER_WORLD, SEAM_LAYER_WORLD},
        {"hud", SEAM_ORDER_HUD},
    };
    memset(&easel, 0, sizeof easel);
    const seam_context context = test_context(&easel.probe);
    easel.device = seam_device_create(&(seam_device_desc){easel_adapter, context}, NULL);
    assert_non_null(easel.device);
    easel.compositor = seam_compositor_create(easel.device, &context, NULL);
    easel.layers = seam_layers_create(&(seam_layers_desc){context}, NULL);
    easel.canvas = seam_canvas_create(
        &(seam_canvas_desc){easel.device, .context = context, .layers = layers, .layer_count = 3},
        NULL);
    assert_true(seam_layers_resize(easel.layers, 64, 64, 1));
    assert_true(seam_layers_register(easel.layers, seam_canvas_as_service(easel.canvas)));
    assert_true(seam_layers_mount(easel.layers, seam_compositor_host(easel.compositor)));
    seam_canvas_set_background(easel.canvas, "back", (seam_rgba){0, 0, 0, 1});
    easel.back = seam_canvas_root(easel.canvas, "back");
    easel.world = seam_canvas_root(easel.canvas, "world");
    easel.hud = seam_canvas_root(easel.canvas, "hud");
    return 0;
}

int close_easel(void **state)
{
    seam_layers_destroy(easel.layers);
    seam_canvas_destroy(easel.canvas);
    seam_compositor_destroy(easel.compositor);
    seam_device_destroy(easel.device);
    assert_int_equal(easel.probe.live_bytes, 0);
    return 0;
}

seam_canvas_node add_square(seam_canvas_node parent, float x, float y, float side, seam_rgba color)
{
    const seam_canvas_node node = seam_canvas_add_rectangle(
        easel.canvas, parent, &(seam_canvas_rectangle){{side, side}, {color}});
    assert_true(seam_canvas_set_position(easel.canvas, node, (seam_vec2){x, y}));
    return node;
}

void paint(void)
{
    assert_true(seam_layers_draw(easel.layers));
    assert_true(seam_compositor_read_pixels(easel.compositor, image, sizeof image));
}

uint32_t color_at(uint32_t x, uint32_t y)
{
    const uint8_t *pixel = image + 4 * ((size_t)y * seam_layers_size(easel.layers).pixel_width + x);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

test_ink find_ink(void)
{
    const seam_layer_size size = seam_layers_size(easel.layers);
    test_ink ink = {.left = UINT32_MAX, .top = UINT32_MAX};
    for (uint32_t y = 0; y < size.pixel_height; y++) {
        for (uint32_t x = 0; x < size.pixel_width; x++) {
            if (color_at(x, y) != 0) {
                ink.area += (float)(color_at(x, y) >> 16) / 255;
                ink.left = x < ink.left ? x : ink.left;
                ink.right = x >= ink.right ? x + 1 : ink.right;
                ink.top = y < ink.top ? y : ink.top;
                ink.bottom = y + 1;
            }
        }
    }
    return ink;
}

void check_color(uint32_t x, uint32_t y, uint32_t expected, const char *file, int line)
{
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        test_check_near(color_at(x, y) >> shift & 255, expected >> shift & 255, 2, file, line);
    }
}
