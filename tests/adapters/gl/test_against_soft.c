// gl and soft were written apart from the formulas of render_adapter.h. Each effect must change
// the frame, and change it alike in both.
#include "support/support.h"

#include <seam/adapters/gl.h>
#include <seam/adapters/soft.h>

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 96,
    BYTES = SIDE * SIDE * 4,
    GRID = 17,
    CELLS = GRID - 1,
};

typedef struct setting {
    seam_material_data material;
    seam_frame_light lights[2];
    seam_batch batch;
    seam_frame frame;
} setting;

typedef void (*effect)(setting *scene);

/// A cushion that bulges towards +Z.
static void set_cushion(const seam_render_adapter *adapter, void *engine, seam_error *error)
{
    static seam_vec3 positions[GRID * GRID], normals[GRID * GRID];
    static seam_vec2 uvs[GRID * GRID];
    static seam_vec4 tangents[GRID * GRID];
    static uint32_t indices[CELLS * CELLS * 6];
    uint32_t count = 0;
    for (uint32_t i = 0; i < GRID * GRID; i++) {
        const uint32_t column = i % GRID;
        const uint32_t row = i / GRID;
        uvs[i] = (seam_vec2){(float)column / CELLS, (float)row / CELLS};
        const float x = 2 * uvs[i].x - 1;
        const float y = 1 - 2 * uvs[i].y;
        positions[i] = seam_vec3_make(x, y, -(x * x + y * y) / 2);
        normals[i] = seam_vec3_normalize(seam_vec3_make(x, y, 1), (seam_vec3){0});
        tangents[i] = (seam_vec4){1 / hypotf(1, x), 0, -x / hypotf(1, x), 1};
        const uint32_t corners[] = {i, i + GRID, i + 1, i + 1, i + GRID, i + GRID + 1};
        for (uint32_t k = 0; column < CELLS && row < CELLS && k < 6; k++) {
            indices[count++] = corners[k];
        }
    }
    const seam_geometry_data data = {positions, normals,      GRID * GRID,         indices,
                                     count,     .uvs = {uvs}, .tangents = tangents};
    assert_true(adapter->set_geometry(engine, 0, &data, error));
}

static void draw_with(const seam_render_adapter *adapter, effect change, uint8_t *pixels)
{
    static const uint8_t texels[] = {250, 90,  200, 255, 40,  160, 250, 0,
                                     90,  230, 220, 0,   170, 60,  240, 255};
    const seam_vec3 eye = {0, 0, 3};
    const seam_mat4 matrix = seam_mat4_identity();
    setting scene = {
        {.specular = {0.3F, 0.3F, 0.3F}, .specular_power = 16, .normal_scale = 1},
        {{SEAM_LIGHT_DIRECTIONAL, {0.6F, 0, 0.8F}, {0.7F, 0.7F, 0.7F}, {1, 1, 1}}},
        {.instance_count = 1},
        {.clear_color = {0.1F, 0.1F, 0.1F, 1},
         .camera = {seam_mat4_look(eye, (seam_vec3){0, 0, -1}, (seam_vec3){0, 1, 0}),
                    seam_mat4_perspective(0.8F, 1, 0.5F, 20), eye},
         .lights = scene.lights,
         .light_count = 1,
         .matrices = &matrix,
         .colors = &(seam_rgba){0.9F, 0.6F, 0.4F, 1},
         .instance_count = 1,
         .opaque = &scene.batch,
         .opaque_count = 1},
    };
    if (change != NULL) {
        change(&scene);
    }
    seam_error error = {0};
    void *engine = adapter->create(&(seam_render_adapter_setup){0}, &error);
    assert_non_null(engine);
    set_cushion(adapter, engine, &error);
    assert_true(adapter->set_texture(engine, 0, &(seam_texture_data){2, 2, 1, {texels}}, &error));
    assert_true(adapter->set_material(engine, 0, &scene.material, &error));
    assert_true(adapter->set_target(engine, 0, SIDE, SIDE, &error));
    assert_true(adapter->draw(engine, &scene.frame, &error));
    assert_true(adapter->read_pixels(engine, 0, pixels, &error));
    adapter->destroy(engine);
}

static double mean_difference(const uint8_t *first, const uint8_t *second)
{
    double sum = 0;
    for (uint32_t i = 0; i < BYTES; i++) {
        sum += abs(first[i] - second[i]);
    }
    return sum / BYTES;
}

static void check_effect(void **state)
{
    static uint8_t plain[BYTES], by_gl[BYTES], by_soft[BYTES];
    const effect change = *(const effect *)*state;
    draw_with(seam_soft_adapter(), NULL, plain);
    draw_with(seam_gl_adapter(), change, by_gl);
    assert_true(mean_difference(plain, by_gl) > 3);
    draw_with(seam_soft_adapter(), change, by_soft);
    assert_near(mean_difference(by_soft, by_gl), 0, 0.5);
    draw_with(seam_soft_portable_adapter(), change, by_soft);
    assert_near(mean_difference(by_soft, by_gl), 0, 0.5);
}

static const seam_map_data tiled = {true, .u_axis = {2, 0}, .v_axis = {0, 2}};

static void albedo_map(setting *scene)
{
    scene->material.maps[SEAM_MAP_ALBEDO] = tiled;
    scene->material.maps[SEAM_MAP_ALBEDO].wrap_u = SEAM_WRAP_MIRROR;
    scene->material.maps[SEAM_MAP_ALBEDO].wrap_v = SEAM_WRAP_CLAMP;
}

static void cut_out(setting *scene)
{
    scene->material.maps[SEAM_MAP_ALBEDO] = tiled;
    scene->material.alpha_cutoff = 0.6F;
}

static void metal(setting *scene)
{
    scene->material.shading = SEAM_SHADING_METALLIC_ROUGHNESS;
    scene->material.metallic = 0.8F;
    scene->material.roughness = 0.4F;
    scene->frame.surroundings = (seam_frame_surroundings){{0.2F, 0.4F, 1}, {0.6F, 0.6F, 0.6F}};
}

static void metal_with_every_map(setting *scene)
{
    metal(scene);
    scene->material.emissive = (seam_rgb){0.1F, 0.1F, 0};
    scene->material.occlusion_strength = 1;
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        scene->material.maps[kind] = tiled;
    }
}

static void point_and_spot_lights(setting *scene)
{
    scene->lights[0] = (seam_frame_light){SEAM_LIGHT_POINT, .diffuse = {0, 1, 1},
                                          .position = {-1, 0, 1}, .range = 3};
    scene->lights[1] = (seam_frame_light){
        SEAM_LIGHT_SPOT, {0, 0, 1}, {1, 0, 0}, .position = {0.3F, 0, 2}, 9, 0.97F, 2};
    scene->frame.light_count = 2;
}

static void sky(setting *scene)
{
    scene->frame.sky = (seam_frame_sky){true,
                                        {0, 0.3F, 1},
                                        {0.7F, 0.8F, 1},
                                        {0.3F, 0.2F, 0},
                                        {1, 0.9F, 0.6F},
                                        {0, 0.352F, -0.936F},
                                        0.999F,
                                        60};
}

static void fog(setting *scene)
{
    scene->frame.fog = (seam_fog){SEAM_FOG_EXP2, {0.5F, 0.7F, 1}, 0.3F};
}

static void tone_mapping(setting *scene)
{
    scene->frame.tone_mapping = (seam_tone_mapping){SEAM_TONE_ACES, 2, 1.2F};
}

static void glow(setting *scene)
{
    scene->material.emissive = (seam_rgb){0, 0.1F, 0.4F};
    scene->batch.flags = SEAM_BATCH_GLOWS;
    scene->frame.glow = (seam_frame_glow){1, 2};
}

#define EFFECT(name)                                                                               \
    {                                                                                              \
#name, check_effect, .initial_state = &(effect)                                            \
        {                                                                                          \
            name                                                                                   \
        }                                                                                          \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        EFFECT(albedo_map),
        EFFECT(cut_out),
        EFFECT(metal),
        EFFECT(metal_with_every_map),
        EFFECT(point_and_spot_lights),
        EFFECT(sky),
        EFFECT(fog),
        EFFECT(tone_mapping),
        EFFECT(glow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
