// The plainest rasteriser that follows the formulas of render_adapter.h. It tests pixels against
// triangles in clip space, which spares it any clipping.
#include "terminal.h"

#include <math.h>

typedef struct corner {
    seam_vec4 clip;
    seam_vec3 position, normal;
} corner;

/// One instance of a batch.
typedef struct instance {
    const seam_frame *frame;
    const seam_material_data *material;
    seam_rgba color;
    bool is_mirrored;
} instance;

static void store(uint8_t pixel[4], seam_rgba color)
{
    const float channels[] = {color.r, color.g, color.b, color.a};
    for (uint32_t i = 0; i < 4; i++) {
        pixel[i] = (uint8_t)(seam_clamp(channels[i], 0, 1) * 255 + 0.5F);
    }
}

void terminal_clear(const terminal_target *target, seam_rgba color)
{
    for (size_t i = 0; i < (size_t)target->width * target->height; i++) {
        store(target->pixels[i], color);
        target->depths[i] = 1;
    }
}

// ---- Shading ----

static seam_vec3 vector_of(seam_rgb color)
{
    return seam_vec3_make(color.r, color.g, color.b);
}

static seam_vec3 blinn_phong(const instance *drawn, seam_vec3 base, seam_vec3 position,
                             seam_vec3 normal)
{
    const seam_material_data *material = drawn->material;
    const seam_vec3 to_eye =
        seam_vec3_normalize(seam_vec3_subtract(drawn->frame->camera.eye, position), normal);
    seam_vec3 light = {0};
    seam_vec3 highlight = {0};
    for (uint32_t i = 0; i < drawn->frame->light_count; i++) {
        const seam_frame_light *lamp = &drawn->frame->lights[i];
        const float facing = seam_vec3_dot(normal, lamp->to_light);
        const seam_vec3 halfway =
            seam_vec3_normalize(seam_vec3_add(lamp->to_light, to_eye), normal);
        const float gleam =
            powf(fmaxf(seam_vec3_dot(normal, halfway), 0), material->specular_power);
        light =
            seam_vec3_add(light, lamp->kind == SEAM_LIGHT_HEMISPHERIC
                                     ? seam_vec3_lerp(vector_of(lamp->ground),
                                                      vector_of(lamp->diffuse), (facing + 1) / 2)
                                     : seam_vec3_scale(vector_of(lamp->diffuse), fmaxf(facing, 0)));
        highlight = seam_vec3_add(highlight, seam_vec3_scale(vector_of(lamp->specular),
                                                             gleam * seam_clamp(8 * facing, 0, 1)));
    }
    const seam_vec3 lit =
        seam_vec3_add(seam_vec3_multiply(light, base), vector_of(material->emissive));
    return seam_vec3_add(seam_vec3_make(fminf(lit.x, 1), fminf(lit.y, 1), fminf(lit.z, 1)),
                         seam_vec3_multiply(highlight, vector_of(material->specular)));
}

static float encode_srgb(float light)
{
    return light < 0.0031308F ? 12.92F * light : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
}

static seam_rgba shade(const instance *drawn, seam_vec3 position, seam_vec3 normal)
{
    const seam_vec3 base = {drawn->color.r, drawn->color.g, drawn->color.b};
    const seam_shading shading = drawn->material->shading;
    const seam_vec3 rgb = shading == SEAM_SHADING_BLINN_PHONG
                              ? blinn_phong(drawn, base, position, normal)
                              : seam_vec3_add(base, vector_of(drawn->material->emissive));
    return shading == SEAM_SHADING_UNLIT_LINEAR
               ? (seam_rgba){encode_srgb(rgb.x), encode_srgb(rgb.y), encode_srgb(rgb.z), 1}
               : (seam_rgba){rgb.x, rgb.y, rgb.z, 1};
}

// ---- Triangles ----

/// Twice the signed volume between the eye, an edge and the ray through (x, y).
static double edge_weight(seam_vec4 from, seam_vec4 to, double x, double y)
{
    return x * ((double)from.y * to.w - (double)from.w * to.y) +
           y * ((double)from.w * to.x - (double)from.x * to.w) +
           ((double)from.x * to.y - (double)from.y * to.x);
}

static seam_vec3 mix(seam_vec3 a, seam_vec3 b, seam_vec3 c, const double weights[3])
{
    return seam_vec3_add(seam_vec3_scale(a, (float)weights[0]),
                         seam_vec3_add(seam_vec3_scale(b, (float)weights[1]),
                                       seam_vec3_scale(c, (float)weights[2])));
}

static void draw_pixel(const terminal_target *target, const instance *drawn, const corner at[3],
                       uint32_t column, uint32_t row)
{
    const double x = (2.0 * column + 1) / target->width - 1;
    const double y = 1 - (2.0 * row + 1) / target->height;
    double weights[3];
    for (uint32_t i = 0; i < 3; i++) {
        weights[i] = edge_weight(at[(i + 1) % 3].clip, at[(i + 2) % 3].clip, x, y);
    }
    const double total = weights[0] + weights[1] + weights[2];
    double z = 0;
    double w = 0;
    for (uint32_t i = 0; i < 3; i++) {
        weights[i] /= total;
        z += weights[i] * at[i].clip.z;
        w += weights[i] * at[i].clip.w;
    }
    const size_t pixel = (size_t)row * target->width + column;
    const bool is_inside =
        weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0 && w > 0 && z >= -w;
    const bool is_front = (total > 0) != drawn->is_mirrored;
    if (is_inside && z / w < target->depths[pixel] && (is_front || drawn->material->two_sided)) {
        const seam_vec3 normal = seam_vec3_scale(
            mix(at[0].normal, at[1].normal, at[2].normal, weights), is_front ? 1 : -1);
        target->depths[pixel] = z / w;
        store(target->pixels[pixel],
              shade(drawn, mix(at[0].position, at[1].position, at[2].position, weights),
                    seam_vec3_normalize(normal, seam_vec3_make(0, 1, 0))));
    }
}

static uint32_t pixel_at(float place, uint32_t side)
{
    return (uint32_t)seam_clamp((place + 1) / 2 * (float)side, 0, (float)side - 1);
}

static void draw_triangle(const terminal_target *target, const instance *drawn, const corner at[3])
{
    seam_vec2 low = {1, 1};
    seam_vec2 high = {-1, -1};
    for (uint32_t i = 0; i < 3; i++) {
        // A corner behind the eye may stretch the triangle over the whole picture.
        const seam_vec4 clip = at[i].clip;
        const bool is_ahead = clip.w > 0;
        low = is_ahead ? (seam_vec2){fminf(low.x, clip.x / clip.w), fminf(low.y, -clip.y / clip.w)}
                       : (seam_vec2){-1, -1};
        high = is_ahead
                   ? (seam_vec2){fmaxf(high.x, clip.x / clip.w), fmaxf(high.y, -clip.y / clip.w)}
                   : (seam_vec2){1, 1};
    }
    for (uint32_t row = pixel_at(low.y, target->height); row <= pixel_at(high.y, target->height);
         row++) {
        for (uint32_t column = pixel_at(low.x, target->width);
             column <= pixel_at(high.x, target->width); column++) {
            draw_pixel(target, drawn, at, column, row);
        }
    }
}

/// Normals go through the transpose of the matrix's inverse.
static corner place(const seam_frame_camera *camera, const seam_mat4 *matrix,
                    const seam_mat4 *inverse, seam_vec3 position, seam_vec3 normal)
{
    const float *m = inverse->m;
    const seam_vec3 world = seam_mat4_place(matrix, position);
    const seam_vec4 seen =
        seam_mat4_apply(&camera->view, (seam_vec4){world.x, world.y, world.z, 1});
    const seam_vec3 turned = {seam_vec3_dot(seam_vec3_make(m[0], m[1], m[2]), normal),
                              seam_vec3_dot(seam_vec3_make(m[4], m[5], m[6]), normal),
                              seam_vec3_dot(seam_vec3_make(m[8], m[9], m[10]), normal)};
    return (corner){seam_mat4_apply(&camera->projection, seen), world,
                    seam_vec3_normalize(turned, normal)};
}

void terminal_draw_batch(const terminal_target *target, const seam_frame *frame,
                         const seam_batch *batch, const terminal_geometry *geometry,
                         const seam_material_data *material)
{
    for (uint32_t i = batch->first_instance; i < batch->first_instance + batch->instance_count;
         i++) {
        const instance drawn = {frame, material, frame->colors[i],
                                batch->flags & SEAM_BATCH_MIRRORED};
        seam_mat4 inverse = seam_mat4_identity();
        seam_mat4_invert(&frame->matrices[i], &inverse);
        corner corners[3];
        for (uint32_t index = 0; index < geometry->index_count; index++) {
            const uint32_t vertex = geometry->indices[index];
            corners[index % 3] = place(&frame->camera, &frame->matrices[i], &inverse,
                                       geometry->positions[vertex], geometry->normals[vertex]);
            if (index % 3 == 2) {
                draw_triangle(target, &drawn, corners);
            }
        }
    }
}
