// The canvas suite. Each case starts with an empty layer of 64 x 48 on black.
#include "verdict.h"

#include <seam/canvas/shader.h>

#include <stdlib.h>
#include <string.h>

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

// ---- Frames ----

/// The most of a channel that any pixel has.
static int most_of(const easel *test, int channel)
{
    int most = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int level = test->pixels[i / WIDTH][i % WIDTH][channel];
        most = level > most ? level : most;
    }
    return most;
}

/// Red, but for a green frame.
static seam_canvas_texture make_atlas(const easel *test, seam_pixel_rect frame, bool nearest)
{
    const uint32_t width = frame.x + frame.width + 1;
    const uint32_t height = frame.y + frame.height + 1;
    uint8_t(*texels)[4] = calloc((size_t)width * height, sizeof *texels);
    for (uint32_t i = 0; texels != NULL && i < width * height; i++) {
        texels[i][i % width - frame.x < frame.width && i / width - frame.y < frame.height] = 255;
        texels[i][3] = 255;
    }
    const seam_canvas_texture texture = seam_canvas_texture_create(
        test->canvas, &(seam_canvas_texture_desc){NULL, width, height, (uint8_t *)texels, nearest});
    free(texels);
    return texture;
}

static void bleeding(easel *test)
{
    static const seam_pixel_rect frames[] = {{3, 2, 4, 4}, {3, 2, 300, 4}};
    // Edges on the centres of pixels, between them, enlarged, shrunk, and turned.
    static const seam_canvas_pose poses[] = {{{32.5F, 24.5F}, 0, {1, 1}},
                                             {{32.3F, 24.1F}, 0, {-1.37F, 1.9F}},
                                             {{32.5F, 24.5F}, 0, {0.125F, 0.125F}},
                                             {{32, 24}, 0.4F, {1, 1}}};
    const seam_canvas_node node = seam_canvas_add_container(test->canvas, test->root);
    for (uint32_t i = 0; i < 2 * SEAM_COUNT(frames); i++) {
        const seam_canvas_texture texture = make_atlas(test, frames[i / 2], i % 2 == 1);
        seam_canvas_set_sprite(
            test->canvas, node,
            &(seam_canvas_sprite){texture, frames[i / 2], {32, 16}, {0.5F, 0.5F}});
        for (uint32_t j = 0; j < SEAM_COUNT(poses); j++) {
            seam_canvas_set_pose(test->canvas, node, &poses[j]);
            draw(test);
            expect_pixel(test, 32, 24, GREEN);
            seam_verdict_expect(&test->judge, most_of(test, 0) == 0,
                                "no red from around the frame");
        }
    }
}

static void halos(easel *test)
{
    // White between clear black and clear red, as paint programs leave it, and then opaque blue.
    static const uint8_t texels[] = {0, 0, 0, 0, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 255, 255};
    seam_canvas_set_background(test->canvas, NULL, WHITE);
    add_square(test, test->root, 0, 38, GREEN);
    for (uint32_t i = 0; i < 2; i++) {
        const seam_canvas_texture texture = seam_canvas_texture_create(
            test->canvas, &(seam_canvas_texture_desc){NULL, 3 + i, 1, texels});
        seam_canvas_add_sprite(
            test->canvas, test->root,
            &(seam_canvas_sprite){texture, {0, 0, 3, 1}, {WIDTH, 10}, {0, -(float)i}});
    }
    draw(test);
    expect_pixel(test, 5, 43, GREEN);
    for (int x = 0; x < WIDTH; x++) {
        expect_pixel(test, x, 5, WHITE);
        expect_pixel(test, x, 15, WHITE);
    }
}

/// A frame that is drawn texel for pixel is not blurred by what keeps it from bleeding.
static void sharpness(easel *test)
{
    uint8_t texels[300][4] = {{0}};
    for (uint32_t i = 0; i < SEAM_COUNT(texels); i++) {
        texels[i][i % 2] = texels[i][3] = 255;
    }
    const seam_canvas_texture texture = seam_canvas_texture_create(
        test->canvas, &(seam_canvas_texture_desc){NULL, SEAM_COUNT(texels), 1, texels[0]});
    seam_canvas_add_sprite(test->canvas, test->root, &(seam_canvas_sprite){texture, {2, 0, 8, 1}});
    seam_canvas_add_sprite(test->canvas, test->root,
                           &(seam_canvas_sprite){texture, {2, 0, 290, 1}, .anchor = {0, -1}});
    draw(test);
    for (int i = 0; i < 16; i++) {
        expect_pixel(test, i % 8, i / 8, i % 2 == 0 ? RED : GREEN);
    }
}

/// Half clear, so that an overlap shows as well as a gap.
static void tiles(easel *test)
{
    const seam_pixel_rect frame = {1, 1, 4, 4};
    seam_canvas_tile grid[12 * 12];
    for (uint32_t i = 0; i < SEAM_COUNT(grid); i++) {
        const uint32_t row = i / 12;
        const seam_vec2 corner = {(float)(i % 12) * 16, (float)row * 16};
        grid[i] = (seam_canvas_tile){frame, {{16, 0}, {0, 16}, corner}, 0.5F};
        if (i % 5 == 0) {
            grid[i].place = (seam_canvas_matrix){{0, 16}, {-16, 0}, {corner.x + 16, corner.y}};
        }
    }
    const seam_canvas_node node = seam_canvas_add_container(test->canvas, test->root);
    for (uint32_t i = 0; i < 6; i++) {
        const float zoom = 0.4375F + 0.13F * (float)i;
        seam_canvas_set_tiles(
            test->canvas, node,
            &(seam_canvas_tiles){make_atlas(test, frame, i % 2 == 0), grid, SEAM_COUNT(grid)});
        seam_canvas_set_pose(test->canvas, node,
                             &(seam_canvas_pose){{-0.5F, -3.5F}, 0, {zoom, zoom}});
        draw(test);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            expect_pixel(test, pixel % WIDTH, pixel / WIDTH, (seam_rgba){0, 0.5F, 0, 1});
        }
    }
}

static void sorting(easel *test)
{
    const seam_canvas_node low = add_square(test, test->root, 0, 4, RED);
    const seam_canvas_node high = add_square(test, test->root, 0, 2, GREEN);
    add_square(test, test->root, 5, 0, WHITE);
    const seam_canvas_node ground = add_square(test, test->root, 10, 0, RED);
    seam_canvas_set_sorting(test->canvas, low, SEAM_CANVAS_SORT_BY_Y);
    seam_canvas_set_sorting(test->canvas, high, SEAM_CANVAS_SORT_BY_Y);
    seam_canvas_set_sorting(test->canvas, ground, SEAM_CANVAS_SORT_FIRST);
    draw(test);
    expect_pixel(test, 7, 8, RED);
    expect_pixel(test, 7, 3, GREEN);
    expect_pixel(test, 12, 5, WHITE);
    seam_canvas_set_position(test->canvas, high, (seam_vec2){0, 6});
    draw(test);
    expect_pixel(test, 7, 8, GREEN);
    seam_canvas_set_z(test->canvas, low, 1);
    draw(test);
    expect_pixel(test, 7, 8, RED);
}

// ---- Text ----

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

/// The stem of an L is at its top left, and its top right is empty.
static bool shows_an_l(const easel *test)
{
    int ink[2] = {0};
    for (int i = 0; i < WIDTH * HEIGHT / 2; i++) {
        ink[i % WIDTH >= WIDTH / 2] += test->pixels[i / WIDTH][i % WIDTH][0] > 127;
    }
    return ink[0] > 20 && ink[1] == 0 && test->pixels[HEIGHT / 2 + 10][WIDTH / 2 + 4][0] > 127;
}

static void readable_text(easel *test)
{
    const seam_canvas_node parent = seam_canvas_add_container(test->canvas, test->root);
    const seam_canvas_node words = seam_canvas_add_text(
        test->canvas, parent, &(seam_canvas_text){"L", 32, WHITE, {0.5F, 0.5F}});
    seam_canvas_set_readable(test->canvas, words, true);
    const seam_vec2 scales[] = {{1, 1}, {1, -1}, {-1, 1}};
    for (uint32_t i = 0; i < SEAM_COUNT(scales); i++) {
        seam_canvas_set_pose(test->canvas, parent, &(seam_canvas_pose){{32, 24}, 0, scales[i]});
        draw(test);
        seam_verdict_expect(&test->judge, shows_an_l(test), "a letter that is the right way round");
    }
    seam_canvas_set_readable(test->canvas, words, false);
    draw(test);
    seam_verdict_expect(&test->judge, !shows_an_l(test), "a mirrored letter");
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

// ---- Shaders ----

static void shade(const easel *test, seam_canvas_node node, const char *source)
{
    const seam_canvas_shader shader = seam_canvas_shader_create(test->canvas, source);
    seam_canvas_set_shader(test->canvas, node, shader);
    seam_canvas_shader_destroy(test->canvas, shader);
}

/// A round rectangle is nine quads, and its shader sees one.
static void shader_inputs(easel *test)
{
    const seam_canvas_node node = seam_canvas_add_rectangle(
        test->canvas, test->root, &(seam_canvas_rectangle){{40, 20}, {RED}, 6, {0.5F, 0.5F}});
    seam_canvas_set_position(test->canvas, node, (seam_vec2){30, 20});
    shade(test, node, "void fragment() { ALBEDO *= 0.5; EMISSION.gb = UV; }");
    draw(test);
    expect_pixel(test, 12, 20, (seam_rgba){0.5F, 2.5F / 40, 10.5F / 20, 1});
    expect_pixel(test, 39, 12, (seam_rgba){0.5F, 29.5F / 40, 2.5F / 20, 1});
    expect_pixel(test, 10, 10, BLACK);
    shade(test, node,
          "void fragment() { ALBEDO = vec3(WORLD_POSITION.xy, NODE_POSITION_WORLD.x) /"
          "                           vec3(50, -50, 100); }");
    draw(test);
    expect_pixel(test, 39, 12, (seam_rgba){39.5F / 50, 12.5F / 50, 0.3F, 1});
    seam_canvas_set_shader(test->canvas, node, (seam_canvas_shader){0});
    draw(test);
    expect_pixel(test, 39, 12, RED);
}

static void shader_uniforms(easel *test)
{
    static const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255};
    const char *source = "uniform sampler2D map; uniform float cut = 0.5; void fragment() {"
                         "  if (UV.y > cut) discard;"
                         "  ALBEDO = texture(map, UV * 2.0).rgb; ALPHA *= 1.0 - TIME; }";
    const seam_canvas_node first = add_square(test, test->root, 0, 0, GREEN);
    add_square(test, test->root, 5, 0, RED);
    const seam_canvas_node second = add_square(test, test->root, 20, 0, GREEN);
    shade(test, first, source);
    shade(test, second, source);
    const seam_canvas_texture texture = seam_canvas_texture_create(
        test->canvas, &(seam_canvas_texture_desc){NULL, 2, 1, texels, true});
    seam_canvas_set_uniform_texture(test->canvas, second, "map", texture);
    seam_canvas_texture_destroy(test->canvas, texture);
    seam_canvas_set_uniform(test->canvas, second, "cut", (float[]){0.8F}, 1);
    draw(test);
    expect_pixel(test, 2, 4, WHITE);
    expect_pixel(test, 2, 5, BLACK);
    expect_pixel(test, 7, 4, RED);
    expect_pixel(test, 26, 7, RED);
    expect_pixel(test, 28, 7, GREEN);
    expect_pixel(test, 28, 8, BLACK);
    seam_canvas_remove(test->canvas, second);
    draw(test);
    seam_canvas_set_time(test->canvas, 0.75);
    draw(test);
    expect_pixel(test, 2, 4, (seam_rgba){0.25F, 0.25F, 0.25F, 1});
}

/// The square starts out of view, and +y is up.
static void shader_vertices(easel *test)
{
    shade(test, add_square(test, test->root, -30, 30, WHITE),
          "varying float x; void fragment() { ALBEDO.r = x / 10.0; }"
          "void vertex() { x = VERTEX.x; VERTEX.xy = VERTEX.xy * vec2(2, 1) + vec2(40, 20); }");
    draw(test);
    expect_pixel(test, 24, 15, (seam_rgba){0.725F, 1, 1, 1});
    expect_pixel(test, 31, 15, BLACK);
    expect_pixel(test, 24, 8, BLACK);
    expect_pixel(test, 24, 21, BLACK);
}

static const struct {
    const char *name;
    void (*run)(easel *test);
} CASES[] = {
    {"canvas.shapes", shapes},
    {"canvas.hierarchy", hierarchy},
    {"canvas.order", order},
    {"canvas.hiding", hiding_and_removing},
    {"canvas.clipping", clipping},
    {"canvas.sprites", sprites},
    {"canvas.text", text},
    {"canvas.density", transparency_and_density},
    {"canvas.bleeding", bleeding},
    {"canvas.halos", halos},
    {"canvas.sharpness", sharpness},
    {"canvas.tiles", tiles},
    {"canvas.sorting", sorting},
    {"canvas.readable", readable_text},
    {"canvas.shader_inputs", shader_inputs},
    {"canvas.shader_uniforms", shader_uniforms},
    {"canvas.shader_vertices", shader_vertices},
};

static bool has_shaders(const seam_contract_canvas *subject)
{
    const seam_canvas_adapter *native = seam_canvas_native_adapter();
    const seam_canvas_adapter *adapter = subject->adapter != NULL ? subject->adapter : native;
    return adapter->set_shader != NULL &&
           (subject->device == NULL || adapter->set_shader != native->set_shader ||
            seam_device_capabilities(subject->device)->shaders);
}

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
        const bool is_skipped = strstr(CASES[i].name, "shader") != NULL && !has_shaders(subject);
        if (set_up(&test, seam_verdict_begin(&test.judge, &suite.context)) && !is_skipped) {
            CASES[i].run(&test);
        }
        seam_layers_destroy(test.layers);
        seam_canvas_destroy(test.canvas);
        seam_suite_tally(
            &suite, seam_verdict_end(&test.judge, CASES[i].name, is_skipped ? "shaders" : NULL),
            &counted);
    }
    return seam_suite_end(counted, summary);
}
