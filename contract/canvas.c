// The canvas suite. Each case starts with an empty layer of 64 x 48 on black.
#include "verdict.h"

#include <seam/canvas.h>

#include <stdlib.h>

enum {
    WIDTH = 64,
    HEIGHT = 48,
    TOLERANCE = 3,
};

#define RED ((seam_rgba){1, 0, 0, 1})
#define GREEN ((seam_rgba){0, 1, 0, 1})
#define WHITE ((seam_rgba){1, 1, 1, 1})
#define BLACK ((seam_rgba){0, 0, 0, 1})

typedef struct easel {
    verdict judge;
    const seam_contract_canvas *subject;
    seam_layers *layers;
    seam_canvas *canvas;
    seam_canvas_node root;
    uint8_t pixels[HEIGHT][WIDTH][4];
} easel;

static void draw(easel *test)
{
    seam_verdict_expect(&test->judge,
                        seam_layers_draw(test->layers) &&
                            test->subject->read_pixels(test->subject->user, test->pixels[0][0],
                                                       sizeof test->pixels),
                        "an image");
}

static void expect_pixel(easel *test, int x, int y, seam_rgba color)
{
    const uint8_t *pixel = test->pixels[y][x];
    const float wanted[] = {color.r, color.g, color.b, color.a};
    for (int channel = 0; channel < 4; channel++) {
        if (abs(pixel[channel] - (int)(255 * wanted[channel])) > TOLERANCE) {
            seam_verdict_fail(&test->judge, "the pixel at %d, %d is %d %d %d %d, not %g %g %g %g",
                              x, y, pixel[0], pixel[1], pixel[2], pixel[3], 255 * color.r,
                              255 * color.g, 255 * color.b, 255 * color.a);
        }
    }
}

/// Of side 10.
static seam_canvas_node add_square(const easel *test, seam_canvas_node parent, float x, float y,
                                   seam_rgba color)
{
    const seam_canvas_node node = seam_canvas_add_rectangle(
        test->canvas, parent, &(seam_canvas_rectangle){{10, 10}, {color}});
    seam_canvas_set_position(test->canvas, node, (seam_vec2){x, y});
    return node;
}

static void shapes(easel *test)
{
    add_square(test, test->root, 4, 6, RED);
    const seam_canvas_node ring = seam_canvas_add_circle(
        test->canvas, test->root, &(seam_canvas_circle){12, {GREEN, WHITE, 4}});
    seam_canvas_set_position(test->canvas, ring, (seam_vec2){40, 24});
    draw(test);
    expect_pixel(test, 4, 6, RED);
    expect_pixel(test, 13, 15, RED);
    expect_pixel(test, 3, 6, BLACK);
    expect_pixel(test, 13, 16, BLACK);
    expect_pixel(test, 40, 24, GREEN);
    expect_pixel(test, 49, 24, WHITE);
    expect_pixel(test, 50, 34, BLACK);
}

static void hierarchy(easel *test)
{
    const seam_canvas_node parent = seam_canvas_add_container(test->canvas, test->root);
    const seam_canvas_node child = add_square(test, parent, 5, 0, WHITE);
    seam_canvas_set_pose(test->canvas, parent, &(seam_canvas_pose){{30, 4}, SEAM_PI / 2, {2, -1}});
    seam_canvas_set_tint(test->canvas, parent, (seam_rgba){1, 0, 1, 0.5F});
    draw(test);
    expect_pixel(test, 35, 32, (seam_rgba){0.5F, 0, 0.5F, 1});
    expect_pixel(test, 35, 12, BLACK);
    seam_canvas_set_parent(test->canvas, child, test->root);
    draw(test);
    expect_pixel(test, 35, 32, BLACK);
    expect_pixel(test, 8, 4, WHITE);
}

static void order(easel *test)
{
    const seam_canvas_node first = add_square(test, test->root, 0, 0, RED);
    const seam_canvas_node second = add_square(test, test->root, 0, 0, GREEN);
    const seam_canvas_node child = add_square(test, first, 5, 5, WHITE);
    seam_canvas_set_z(test->canvas, child, -5);
    draw(test);
    expect_pixel(test, 7, 7, GREEN);
    seam_canvas_set_z(test->canvas, second, -1);
    draw(test);
    expect_pixel(test, 2, 2, RED);
    expect_pixel(test, 7, 7, WHITE);
}

static void hiding_and_removing(easel *test)
{
    const seam_canvas_node parent = add_square(test, test->root, 0, 0, RED);
    add_square(test, parent, 20, 0, GREEN);
    seam_canvas_set_visible(test->canvas, parent, false);
    draw(test);
    expect_pixel(test, 25, 5, BLACK);
    seam_canvas_set_visible(test->canvas, parent, true);
    draw(test);
    expect_pixel(test, 25, 5, GREEN);
    seam_canvas_remove(test->canvas, parent);
    add_square(test, test->root, 40, 0, WHITE);
    draw(test);
    expect_pixel(test, 5, 5, BLACK);
    expect_pixel(test, 25, 5, BLACK);
    expect_pixel(test, 45, 5, WHITE);
}

static void clipping(easel *test)
{
    const seam_canvas_node parent = add_square(test, test->root, 10, 10, RED);
    add_square(test, parent, 4, 4, GREEN);
    seam_canvas_set_clip(test->canvas, parent, &(seam_canvas_box){2, 0, 6, 20});
    draw(test);
    expect_pixel(test, 11, 11, BLACK);
    expect_pixel(test, 12, 11, RED);
    expect_pixel(test, 17, 22, GREEN);
    expect_pixel(test, 18, 22, BLACK);
    seam_canvas_set_clip(test->canvas, parent, NULL);
    draw(test);
    expect_pixel(test, 18, 22, GREEN);
}

static void sprites(easel *test)
{
    static const uint8_t texels[] = {255, 0,   0,   255, 0, 255, 0, 255,
                                     255, 255, 255, 128, 0, 0,   0, 0};
    const seam_canvas_texture texture = seam_canvas_texture_create(
        test->canvas, &(seam_canvas_texture_desc){NULL, 2, 2, texels, true});
    seam_canvas_add_sprite(test->canvas, test->root,
                           &(seam_canvas_sprite){texture, .size = {20, 20}});
    const seam_canvas_node lit = add_square(test, test->root, 30, 0, RED);
    seam_canvas_add_sprite(
        test->canvas, lit,
        &(seam_canvas_sprite){texture, {1, 0, 1, 1}, {10, 10}, .additive = true});
    draw(test);
    expect_pixel(test, 9, 9, RED);
    expect_pixel(test, 10, 9, GREEN);
    expect_pixel(test, 9, 10, (seam_rgba){0.5F, 0.5F, 0.5F, 1});
    expect_pixel(test, 35, 5, (seam_rgba){1, 1, 0, 1});
    seam_canvas_texture_replace(test->canvas, texture,
                                &(seam_canvas_texture_desc){NULL, 1, 1, texels + 4, true});
    draw(test);
    expect_pixel(test, 2, 18, GREEN);
}

static uint32_t count_ink(const easel *test)
{
    uint32_t count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += test->pixels[i / WIDTH][i % WIDTH][0] > 127;
    }
    return count;
}

static void text(easel *test)
{
    const seam_canvas_node words =
        seam_canvas_add_text(test->canvas, test->root, &(seam_canvas_text){"I", 32, WHITE});
    draw(test);
    const uint32_t thin = count_ink(test);
    seam_verdict_expect(&test->judge, thin > 55 && thin < 95, "the ink of one stroke");
    // New letters change a part of the texture.
    seam_canvas_set_string(test->canvas, words, "WH");
    draw(test);
    seam_verdict_expect(&test->judge, count_ink(test) > 4 * thin && count_ink(test) < 8 * thin,
                        "the ink of two wide letters");
}

static void transparency_and_density(easel *test)
{
    seam_canvas_set_background(test->canvas, NULL, (seam_rgba){0});
    add_square(test, test->root, 0, 0, (seam_rgba){1, 0, 0, 0.5F});
    seam_layers_resize(test->layers, WIDTH, HEIGHT, 2);
    draw(test);
    expect_pixel(test, 19, 19, (seam_rgba){0.5F, 0, 0, 0.5F});
    expect_pixel(test, 21, 19, (seam_rgba){0});
}

static const struct {
    const char *name;
    void (*run)(easel *test);
} CASES[] = {
    {"canvas.shapes", shapes},     {"canvas.hierarchy", hierarchy},
    {"canvas.order", order},       {"canvas.hiding", hiding_and_removing},
    {"canvas.clipping", clipping}, {"canvas.sprites", sprites},
    {"canvas.text", text},         {"canvas.density", transparency_and_density},
};

static bool set_up(easel *test, seam_context context)
{
    const seam_contract_canvas *subject = test->subject;
    test->layers = seam_layers_create(&(seam_layers_desc){context}, NULL);
    test->canvas =
        seam_canvas_create(&(seam_canvas_desc){subject->device, subject->adapter, context}, NULL);
    if (test->layers == NULL || test->canvas == NULL) {
        return false;
    }
    test->root = seam_canvas_root(test->canvas, NULL);
    return seam_canvas_set_background(test->canvas, NULL, BLACK) &&
           seam_layers_register(test->layers, seam_canvas_as_service(test->canvas)) &&
           seam_layers_resize(test->layers, WIDTH, HEIGHT, 1) &&
           seam_layers_mount(test->layers, subject->host);
}

bool seam_contract_check_canvas(const seam_contract_canvas *subject, const seam_contract_desc *desc,
                                seam_contract_summary *summary)
{
    const seam_contract_desc suite = desc != NULL ? *desc : (seam_contract_desc){0};
    seam_contract_summary counted = {0};
    for (uint32_t i = 0; i < SEAM_COUNT(CASES); i++) {
        if (!seam_suite_includes(&suite, CASES[i].name)) {
            continue;
        }
        easel test = {.subject = subject};
        if (set_up(&test, seam_verdict_begin(&test.judge, &suite.context))) {
            CASES[i].run(&test);
        }
        seam_layers_destroy(test.layers);
        seam_canvas_destroy(test.canvas);
        seam_suite_tally(&suite, seam_verdict_end(&test.judge, CASES[i].name, NULL), &counted);
    }
    return seam_suite_end(counted, summary);
}
