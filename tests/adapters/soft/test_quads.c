// The canvas's quads, against a model that works each pixel out by itself.
#include "adapters/soft/stage.h"

#include <seam/canvas_adapter.h>

#include <math.h>
#include <stdlib.h>

enum {
    WIDTH = 149,
    HEIGHT = 131,
    TEXELS_ACROSS = 37,
    TEXELS_DOWN = 29,
};

static const seam_pixel_rect everywhere = {0, 0, WIDTH, HEIGHT};
static uint8_t texels[TEXELS_DOWN][TEXELS_ACROSS][4];
static uint8_t pixels[HEIGHT][WIDTH][4];
static seam_random chance;

typedef struct engine {
    const seam_render_adapter *adapter;
    void *self;
} engine;

/// With texture 0 of noise, and texture 1 of one white texel.
static engine open_engine(int kernel)
{
    seam_error error;
    const seam_render_adapter *adapter = adapter_with_kernel(kernel);
    void *self = adapter->create(&(seam_render_adapter_setup){0}, &error);
    chance = (seam_random){7};
    for (size_t i = 0; i < sizeof texels; i++) {
        ((uint8_t *)texels)[i] = (uint8_t)seam_random_next(&chance);
    }
    const seam_texture_data noise = {TEXELS_ACROSS, TEXELS_DOWN, 1, {(uint8_t *)texels}};
    const seam_texture_data white = {1, 1, 1, {(uint8_t[]){255, 255, 255, 255}}};
    assert_true(adapter->set_target(self, 0, WIDTH, HEIGHT, &error));
    assert_true(adapter->set_texture(self, 0, &noise, &error));
    assert_true(adapter->set_texture(self, 1, &white, &error));
    return (engine){adapter, self};
}

static void draw(engine soft, const seam_canvas_quad *quads, seam_canvas_batch batch,
                 seam_rgba background)
{
    seam_error error;
    const seam_canvas_frame frame = {{0},    WIDTH, HEIGHT, background, quads, batch.quad_count,
                                     &batch, 1};
    assert_true(soft.adapter->draw_quads(soft.self, 0, &frame, &error));
    assert_true(soft.adapter->read_pixels(soft.self, 0, (uint8_t *)pixels, &error));
}

// ---- The model ----

static double texel_at(double column, double row, int channel)
{
    const int x = (int)fmin(fmax(column, 0), TEXELS_ACROSS - 1);
    const int y = (int)fmin(fmax(row, 0), TEXELS_DOWN - 1);
    return texels[y][x][channel] / 255.0;
}

static double sample(double u, double v, bool nearest, int channel)
{
    const double x = floor(u - 0.5);
    const double y = floor(v - 0.5);
    const double right = u - 0.5 - x;
    const double down = v - 0.5 - y;
    return nearest ? texel_at(floor(u), floor(v), channel)
                   : (texel_at(x, y, channel) * (1 - right) + texel_at(x + 1, y, channel) * right) *
                             (1 - down) +
                         (texel_at(x, y + 1, channel) * (1 - right) +
                          texel_at(x + 1, y + 1, channel) * right) *
                             down;
}

static bool is_nearly_whole(double value)
{
    return fabs(value - round(value)) < 2e-3;
}

/// Lays the quad on `color`. False for a pixel so near an edge that rounding decides it.
static bool model_pixel(const seam_canvas_quad *quad, const seam_canvas_batch *batch, uint32_t x,
                        uint32_t y, double color[4])
{
    const seam_canvas_matrix *place = &quad->place;
    const double area =
        (double)place->x_axis.x * place->y_axis.y - (double)place->x_axis.y * place->y_axis.x;
    const double across = x + 0.5 - place->origin.x;
    const double down = y + 0.5 - place->origin.y;
    const double s = (across * place->y_axis.y - down * place->y_axis.x) / area;
    const double t = (down * place->x_axis.x - across * place->x_axis.y) / area;
    const double u = quad->source.x + s * quad->source.width;
    const double v = quad->source.y + t * quad->source.height;
    const bool is_inside = s > 0 && s < 1 && t > 0 && t < 1 &&
                           x - batch->clip.x < batch->clip.width &&
                           y - batch->clip.y < batch->clip.height;
    const double tint[] = {quad->color.r, quad->color.g, quad->color.b};
    const double alpha = is_inside ? sample(u, v, batch->nearest, 3) * quad->color.a : 0;
    for (int channel = 0; channel < 3; channel++) {
        const double own = sample(u, v, batch->nearest, channel) * tint[channel];
        color[channel] = fmin(own * alpha + color[channel] * (batch->additive ? 1 : 1 - alpha), 1);
    }
    color[3] = batch->additive ? color[3] : alpha + color[3] * (1 - alpha);
    return !is_nearly_whole(s) && !is_nearly_whole(t) &&
           !(is_inside && batch->nearest && (is_nearly_whole(u) || is_nearly_whole(v)));
}

// ---- Random quads ----

static float between(float low, float high)
{
    return seam_random_between(&chance, low, high);
}

static bool one_in(uint32_t count)
{
    return seam_random_below(&chance, count) == 0;
}

static float random_place(float limit)
{
    const float place = between(-20, limit);
    return one_in(3) ? roundf(place) : place;
}

/// Half of them have a texel to a pixel, which has code of its own.
static seam_canvas_quad random_quad(void)
{
    seam_canvas_quad quad = {.color = {1, 1, 1, 1}};
    quad.source.x = roundf(between(0, 9));
    quad.source.y = roundf(between(0, 9));
    quad.source.width = one_in(4) ? TEXELS_ACROSS - quad.source.x : roundf(between(5, 28));
    quad.source.height = one_in(4) ? TEXELS_DOWN - quad.source.y : roundf(between(5, 20));
    const bool is_plain = one_in(2);
    const float angle = is_plain || one_in(2) ? 0 : between(-4, 4);
    const float width = is_plain ? quad.source.width : between(4, 150) * (one_in(3) ? -1.0F : 1.0F);
    const float height = is_plain ? quad.source.height : between(4, 150);
    quad.place.x_axis = (seam_vec2){width * cosf(angle), width * sinf(angle)};
    quad.place.y_axis = (seam_vec2){-height * sinf(angle), height * cosf(angle)};
    quad.place.origin.x = random_place(WIDTH);
    quad.place.origin.y = random_place(HEIGHT);
    if (one_in(3)) {
        quad.color = (seam_rgba){0.9F, 0.25F, 0.6F, between(0, 1)};
    }
    return quad;
}

/// Returns how many pixels the quad changed.
static uint32_t check_pixels(const seam_canvas_quad *quad, const seam_canvas_batch *batch)
{
    uint32_t changed = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        double color[] = {0.6, 0.2, 0.4, 0.8};
        const bool is_certain = model_pixel(quad, batch, i % WIDTH, i / WIDTH, color);
        const uint8_t *drawn = pixels[i / WIDTH][i % WIDTH];
        for (int channel = 0; is_certain && channel < 4; channel++) {
            assert_near(drawn[channel], 255 * color[channel], 3);
        }
        changed += color[0] != 0.6;
    }
    return changed;
}

static void each_quad_is_what_the_model_says(void **state)
{
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        const engine soft = open_engine(kernel);
        uint32_t changed = 0;
        for (int round = 0; round < 150; round++) {
            const seam_canvas_quad quad = random_quad();
            seam_canvas_batch batch = {.clip = everywhere, .quad_count = 1};
            batch.nearest = one_in(2);
            batch.additive = one_in(4);
            batch.clip = one_in(4) ? (seam_pixel_rect){13, 21, 90, 70} : everywhere;
            draw(soft, &quad, batch, (seam_rgba){0.75F, 0.25F, 0.5F, 0.8F});
            changed += check_pixels(&quad, &batch);
        }
        assert_true(changed > 50000);
        soft.adapter->destroy(soft.self);
    }
}

// ---- Edges ----

/// A grid that more than fills the target. Its corners are whole numbers of 1/16 pixel.
static void check_grid(engine soft, seam_vec2 across, seam_vec2 down, seam_vec2 middle)
{
    static seam_canvas_quad quads[40 * 40];
    for (int i = 0; i < 40 * 40; i++) {
        const div_t cell = div(i, 40);
        const float column = (float)cell.rem - 20;
        const float row = (float)cell.quot - 20;
        const seam_vec2 origin = {middle.x + column * across.x + row * down.x,
                                  middle.y + column * across.y + row * down.y};
        quads[i] = (seam_canvas_quad){{across, down, origin}, {0, 0, 1, 1}, {0.2F, 0, 0, 1}};
    }
    draw(soft, quads,
         (seam_canvas_batch){1, .additive = true, .clip = everywhere,
                             .quad_count = SEAM_COUNT(quads)},
         (seam_rgba){0});
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        assert_int_equal(pixels[i / WIDTH][i % WIDTH][0], 51);
    }
}

static void quads_that_share_edges_cover_each_pixel_once(void **state)
{
    static const seam_vec2 axes[] = {{8, 0}, {0, 8}, {6, 6}, {-7.5F, 0}, {9.3125F, 2.0625F},
                                     {3, -9}};
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        const engine soft = open_engine(kernel);
        for (const seam_vec2 *axis = axes; axis < axes + SEAM_COUNT(axes); axis++) {
            check_grid(soft, *axis, (seam_vec2){-axis->y, axis->x}, (seam_vec2){70.5F, 60.5F});
            check_grid(soft, *axis, (seam_vec2){axis->y, -axis->x}, (seam_vec2){70, 60.25F});
        }
        soft.adapter->destroy(soft.self);
    }
}

static void extreme_quads_stay_within_their_clip(void **state)
{
    static const float numbers[] = {0, 1, -1, 64, 1e-18F, -1e-6F, 3e4F, -1e12F, 1e12F, 1e30F};
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        const engine soft = open_engine(kernel);
        for (int round = 0; round < 2000; round++) {
            float n[10];
            for (uint32_t i = 0; i < SEAM_COUNT(n); i++) {
                n[i] = numbers[seam_random_below(&chance, SEAM_COUNT(numbers))];
            }
            const seam_canvas_quad quad = {
                {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}}, {n[6], n[7], n[8], n[9]}, {1, 1, 1, 1}};
            draw(soft, &quad,
                 (seam_canvas_batch){0, round % 2 == 0, .clip = {1, 0, 9, 9}, .quad_count = 1},
                 (seam_rgba){0});
            assert_int_equal(pixels[4][0][3] | pixels[4][10][3] | pixels[9][4][3], 0);
        }
        soft.adapter->destroy(soft.self);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_quad_is_what_the_model_says),
        cmocka_unit_test(quads_that_share_edges_cover_each_pixel_once),
        cmocka_unit_test(extreme_quads_stay_within_their_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
