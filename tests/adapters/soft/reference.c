// render_adapter.h, written out plainly: one triangle and one pixel at a time.
#include "adapters/soft/stage.h"

#include <math.h>
#include <stdlib.h>

typedef struct canvas {
    const scene *setting;
    uint32_t width, height;
    seam_mat4 to_clip;
    double *depths;
    pixel *image; ///< NULL for the shadow map.
    bool blending;
    const struct canvas *shadow_map;
} canvas;

typedef struct triangle {
    seam_vec3 positions[3];
    seam_vec3 normals[3];
    seam_vec4 clip[3];
    const seam_batch *batch;
    seam_rgba color;
} triangle;

static seam_vec4 apply(const seam_mat4 *matrix, seam_vec3 point)
{
    return seam_mat4_apply(matrix, (seam_vec4){point.x, point.y, point.z, 1});
}

static seam_vec3 unit(seam_vec3 vector)
{
    return seam_vec3_normalize(vector, seam_vec3_make(0, 0, 0));
}

static double compare_texel(const canvas *map, double x, double y, double depth)
{
    const bool outside = x < 0 || y < 0 || x >= map->width || y >= map->height;
    return outside || map->depths[(size_t)y * map->width + (size_t)x] >= depth;
}

static double compare_bilinear(const canvas *map, double x, double y, double depth)
{
    const double left = floor(x - 0.5);
    const double top = floor(y - 0.5);
    double lit = 0;
    for (int corner = 0; corner < 4; corner++) {
        const double column = left + (corner & 1);
        const double row = top + (corner >> 1);
        const double weight = (1 - fabs(x - 0.5 - column)) * (1 - fabs(y - 0.5 - row));
        lit += weight * compare_texel(map, column, row, depth);
    }
    return lit;
}

static double shadow_factor(const canvas *map, seam_vec3 position, seam_vec3 normal)
{
    const seam_frame_shadow *shadow = &map->setting->frame.shadow;
    const seam_vec4 clip = apply(
        &map->to_clip, seam_vec3_add(position, seam_vec3_scale(normal, shadow->normal_offset)));
    const double x = (clip.x + 1.0) / 2 * map->width;
    const double y = (1.0 - clip.y) / 2 * map->height;
    const double depth = fmin(clip.z * 0.5 + 0.5, 1) - shadow->depth_bias;
    double lit = 0;
    for (int corner = 0; corner < 4; corner++) {
        lit += compare_bilinear(map, x - 0.5 + (corner & 1), y - 0.5 + (corner >> 1), depth) / 4;
    }
    return shadow->kept_light + (1 - shadow->kept_light) * lit;
}

static double channel_of(seam_rgb color, int channel)
{
    const float channels[3] = {color.r, color.g, color.b};
    return channels[channel];
}

static double shade(const canvas *view, const triangle *face, seam_vec3 position, seam_vec3 normal,
                    int channel)
{
    const seam_frame *frame = &view->setting->frame;
    const seam_material_data *material = &view->setting->materials[face->batch->material];
    const bool receives =
        frame->shadow.batch_count > 0 && (face->batch->flags & SEAM_BATCH_RECEIVES_SHADOW) != 0;
    const seam_vec3 to_eye = unit(seam_vec3_subtract(frame->camera.eye, position));
    double sum = 0;
    double highlight = 0;
    for (uint32_t i = 0; i < frame->light_count; i++) {
        const seam_frame_light *light = &frame->lights[i];
        const double facing = seam_vec3_dot(normal, light->to_light);
        const double shadow = receives && i == frame->shadow.light
                                  ? shadow_factor(view->shadow_map, position, normal)
                                  : 1;
        const double diffuse = channel_of(light->diffuse, channel);
        const double ground = channel_of(light->ground, channel);
        sum += light->kind == SEAM_LIGHT_DIRECTIONAL
                   ? shadow * diffuse * fmax(facing, 0)
                   : ground + (diffuse - ground) * (facing + 1) / 2;
        const double alignment =
            seam_vec3_dot(normal, unit(seam_vec3_add(light->to_light, to_eye)));
        highlight += shadow * channel_of(light->specular, channel) *
                     pow(fmax(alignment, 0), material->specular_power) *
                     fmin(fmax(8 * facing, 0), 1);
    }
    const seam_rgb color = {face->color.r, face->color.g, face->color.b};
    const double body = sum * channel_of(color, channel) + channel_of(material->emissive, channel);
    return fmin(fmin(body, 1) + highlight * channel_of(material->specular, channel), 1);
}

static uint8_t blend(uint8_t below, double value, double alpha)
{
    return (uint8_t)lround(below * (1 - alpha) + value * 255 * alpha);
}

static seam_vec3 mix(const seam_vec3 values[3], const double weights[3])
{
    seam_vec3 sum = {0};
    for (int i = 0; i < 3; i++) {
        sum = seam_vec3_add(sum, seam_vec3_scale(values[i], (float)weights[i]));
    }
    return sum;
}

static void paint(const canvas *view, const triangle *face, const double weights[3], bool back,
                  pixel *spot)
{
    const seam_vec3 position = mix(face->positions, weights);
    const seam_vec3 normal =
        seam_vec3_scale(unit(mix(face->normals, weights)), back ? -1.0F : 1.0F);
    const double alpha = view->blending ? face->color.a : 1;
    spot->r = blend(spot->r, shade(view, face, position, normal, 0), alpha);
    spot->g = blend(spot->g, shade(view, face, position, normal, 1), alpha);
    spot->b = blend(spot->b, shade(view, face, position, normal, 2), alpha);
    spot->a = blend(spot->a, 1, alpha);
}

/// The determinant of three points given by their x, y and w.
static double volume(seam_vec4 a, seam_vec4 b, seam_vec4 c)
{
    return a.x * ((double)b.y * c.w - (double)b.w * c.y) -
           a.y * ((double)b.x * c.w - (double)b.w * c.x) +
           a.w * ((double)b.x * c.y - (double)b.y * c.x);
}

static void draw_pixel(const canvas *view, const triangle *face, uint32_t column, uint32_t row)
{
    const seam_vec4 *clip = face->clip;
    const seam_vec4 ray = {(float)((column + 0.5) * 2 / view->width - 1),
                           (float)(1 - (row + 0.5) * 2 / view->height), 0, 1};
    const double whole = volume(clip[0], clip[1], clip[2]);
    double weights[3];
    double total = 0;
    double depth = 0.5;
    for (int i = 0; i < 3; i++) {
        weights[i] = volume(ray, clip[(i + 1) % 3], clip[(i + 2) % 3]) / whole;
        if (!(weights[i] >= 0)) {
            return;
        }
        total += weights[i];
        depth += weights[i] * clip[i].z / 2;
    }
    const size_t at = (size_t)row * view->width + column;
    const bool back = (whole < 0) != ((face->batch->flags & SEAM_BATCH_MIRRORED) != 0);
    if (depth < 0 || depth >= view->depths[at] ||
        (back && !view->setting->materials[face->batch->material].two_sided)) {
        return;
    }
    if (!view->blending) {
        view->depths[at] = depth;
    }
    if (view->image != NULL) {
        const double shares[3] = {weights[0] / total, weights[1] / total, weights[2] / total};
        paint(view, face, shares, back, &view->image[at]);
    }
}

/// The pixels from `range[0]` up to `range[1]` hold all of a triangle along one axis.
static void find_range(const triangle *face, bool vertical, uint32_t size, uint32_t range[2])
{
    double low = size;
    double high = 0;
    for (int i = 0; i < 3; i++) {
        const seam_vec4 clip = face->clip[i];
        const double place = ((vertical ? -clip.y : clip.x) / clip.w + 1.0) / 2 * size;
        low = clip.w > 0 ? fmin(low, place) : 0;
        high = clip.w > 0 ? fmax(high, place + 1) : size;
    }
    range[0] = (uint32_t)fmax(low, 0);
    range[1] = (uint32_t)fmin(high, size);
}

static void draw_triangle(const canvas *view, const triangle *face)
{
    uint32_t columns[2];
    uint32_t rows[2];
    find_range(face, false, view->width, columns);
    find_range(face, true, view->height, rows);
    for (uint32_t row = rows[0]; row < rows[1]; row++) {
        for (uint32_t column = columns[0]; column < columns[1]; column++) {
            draw_pixel(view, face, column, row);
        }
    }
}

static seam_vec3 apply_transposed(const seam_mat4 *matrix, seam_vec3 vector)
{
    const float *m = matrix->m;
    return seam_vec3_make(seam_vec3_dot(seam_vec3_make(m[0], m[1], m[2]), vector),
                          seam_vec3_dot(seam_vec3_make(m[4], m[5], m[6]), vector),
                          seam_vec3_dot(seam_vec3_make(m[8], m[9], m[10]), vector));
}

static void draw_instance(const canvas *view, const seam_batch *batch, uint32_t instance)
{
    const soup *triangles = &view->setting->geometries[batch->geometry];
    const seam_mat4 *matrix = &view->setting->matrices[instance];
    seam_mat4 inverse;
    assert_true(seam_mat4_invert(matrix, &inverse));
    triangle face = {.batch = batch, .color = view->setting->colors[instance]};
    for (uint32_t i = 0; i < triangles->count; i++) {
        const seam_vec4 world = apply(matrix, triangles->positions[i]);
        face.positions[i % 3] = seam_vec3_make(world.x, world.y, world.z);
        face.normals[i % 3] = apply_transposed(&inverse, triangles->normals[i]);
        face.clip[i % 3] = seam_mat4_apply(&view->to_clip, world);
        if (i % 3 == 2) {
            draw_triangle(view, &face);
        }
    }
}

static void draw_batches(const canvas *view, const seam_batch *batches, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t n = 0; n < batches[i].instance_count; n++) {
            draw_instance(view, &batches[i], batches[i].first_instance + n);
        }
    }
}

static canvas make_canvas(const scene *setting, uint32_t width, uint32_t height,
                          const seam_mat4 *view, const seam_mat4 *projection)
{
    const size_t count = (size_t)width * height;
    double *depths = malloc((count + 1) * sizeof *depths);
    assert_non_null(depths);
    for (size_t i = 0; i < count; i++) {
        depths[i] = 1;
    }
    return (canvas){setting, width, height, seam_mat4_multiply(projection, view), depths};
}

pixel *draw_reference(const scene *setting)
{
    const seam_frame *frame = &setting->frame;
    const seam_frame_shadow *shadow = &frame->shadow;
    const canvas map = make_canvas(setting, shadow->map_size, shadow->map_size, &shadow->view,
                                   &shadow->projection);
    draw_batches(&map, shadow->batches, shadow->batch_count);

    canvas view = make_canvas(setting, setting->width, setting->height, &frame->camera.view,
                              &frame->camera.projection);
    const size_t count = (size_t)view.width * view.height;
    const seam_rgba clear = frame->clear_color;
    view.shadow_map = &map;
    view.image = malloc(count * sizeof(pixel));
    assert_non_null(view.image);
    for (size_t i = 0; i < count; i++) {
        view.image[i] = (pixel){blend(0, clear.r, 1), blend(0, clear.g, 1), blend(0, clear.b, 1),
                                blend(0, clear.a, 1)};
    }
    draw_batches(&view, frame->opaque, frame->opaque_count);
    view.blending = true;
    draw_batches(&view, frame->blended, frame->blended_count);

    free(map.depths);
    free(view.depths);
    return view.image;
}
