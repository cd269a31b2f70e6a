// A canvas of 64 x 64 with a black screen layer behind the 3D scene, a world layer and a HUD.
#ifndef TESTS_CANVAS_EASEL_H
#define TESTS_CANVAS_EASEL_H

#include "support/support.h"

#include <seam/canvas.h>

typedef struct test_easel {
    test_probe probe;
    seam_device *device;
    seam_compositor *compositor;
    seam_layers *layers;
    seam_canvas *canvas;
    seam_canvas_node back, world, hud;
} test_easel;

extern test_easel easel;

/// The engine that the next easel draws with.
extern const seam_render_adapter *easel_adapter;

static const seam_rgba red = {1, 0, 0, 1}, green = {0, 1, 0, 1}, blue = {0, 0, 1, 1};

/// Closing checks that no memory is left.
int open_easel(void **state);
int close_easel(void **state);
#define EASEL_TEST(test) cmocka_unit_test_setup_teardown(test, open_easel, close_easel)

/// A square with its top left corner at a point.
seam_canvas_node add_square(seam_canvas_node parent, float x, float y, float side, seam_rgba color);

/// Draws a frame, and keeps its image for the functions below.
void paint(void);

/// As 0xRRGGBB.
uint32_t color_at(uint32_t x, uint32_t y);

/// The pixels that are not black: how many, weighted by their red, and the box around them.
typedef struct test_ink {
    float area;
    uint32_t left, top, right, bottom;
} test_ink;

test_ink find_ink(void);

/// Each channel may be off by 2.
#define assert_color(x, y, expected) check_color(x, y, expected, __FILE__, __LINE__)
void check_color(uint32_t x, uint32_t y, uint32_t expected, const char *file, int line);

#endif
