#include "trial.h"

#include <math.h>
#include <string.h>

static const float DISTANCE = 1000;
static const float DEPTH_EACH_WAY = 100;

void seam_stage_build(trial *test)
{
    const float half_height = (float)STAGE_HEIGHT / PIXELS_PER_UNIT / 2;
    test->orbit = (seam_orbit){
        .alpha = SEAM_PI / 2,
        .beta = FROM_FRONT,
        .distance = DISTANCE,
        .fov = 2 * atanf(half_height / DISTANCE),
        .near_distance = DISTANCE - DEPTH_EACH_WAY,
        .far_distance = DISTANCE + DEPTH_EACH_WAY,
    };
    test->camera = seam_camera_create_orbit(test->renderer, &test->orbit);

    seam_light_desc even = seam_light_defaults(SEAM_LIGHT_HEMISPHERIC);
    even.intensity = 1;
    even.ground = WHITE;
    test->light = seam_light_create(test->renderer, &even);
    seam_renderer_set_clear_color(test->renderer, (seam_rgba){0, 0, 0, 1});
}

void seam_stage_aim(trial *test)
{
    seam_camera_set_orbit(test->renderer, test->camera, &test->orbit);
}

void seam_stage_look(trial *test, float beta)
{
    test->orbit.beta = beta;
    seam_stage_aim(test);
}

void seam_stage_draw(trial *test)
{
    trial_image *image = &test->image;
    // A colour that no case expects, in case the adapter writes nothing.
    memset(image->pixels, 0x5a, sizeof image->pixels);
    seam_renderer_get_size(test->renderer, &image->width, &image->height);
    seam_renderer_draw(test->renderer);
    seam_renderer_read_pixels(test->renderer, (uint8_t *)image->pixels, sizeof image->pixels);
}

bool seam_stage_project(trial *test, seam_vec3 point, uint32_t *x, uint32_t *y)
{
    const seam_orbit *orbit = &test->orbit;
    const seam_vec3 back = {cosf(orbit->alpha) * sinf(orbit->beta), cosf(orbit->beta),
                            sinf(orbit->alpha) * sinf(orbit->beta)};
    const seam_vec3 right = {sinf(orbit->alpha), 0, -cosf(orbit->alpha)};
    const seam_vec3 offset = seam_vec3_subtract(point, orbit->target);
    const float depth = orbit->distance - seam_vec3_dot(offset, back);

    const float width = (float)test->image.width;
    const float height = (float)test->image.height;
    const float zoom = height / (2 * depth * tanf(orbit->fov / 2));
    const float column = width / 2 + zoom * seam_vec3_dot(offset, right);
    const float row = height / 2 - zoom * seam_vec3_dot(offset, seam_vec3_cross(back, right));
    if (!EXPECT(test, depth > 0 && column >= 0 && column < width && row >= 0 && row < height)) {
        return false;
    }
    *x = (uint32_t)column;
    *y = (uint32_t)row;
    return true;
}

seam_vec2 seam_stage_place(uint32_t x, uint32_t y)
{
    return (seam_vec2){((float)x + 0.5F - STAGE_WIDTH / 2.0F) / PIXELS_PER_UNIT,
                       (STAGE_HEIGHT / 2.0F - (float)y - 0.5F) / PIXELS_PER_UNIT};
}

float seam_stage_encode(float light)
{
    return 1.055F * powf(light, 1 / 2.4F) - 0.055F;
}

seam_material seam_stage_matte(seam_rgb color)
{
    seam_material material = seam_material_defaults();
    material.diffuse = color;
    material.specular = BLACK;
    return material;
}

seam_shape seam_stage_shape(seam_primitive primitive, float size)
{
    seam_shape shape = seam_shape_defaults(primitive);
    shape.width = shape.height = shape.depth = size;
    shape.diameter = shape.diameter_top = shape.diameter_bottom = size;
    shape.radius = size / 2;
    return shape;
}

seam_mesh seam_stage_add(trial *test, seam_primitive primitive, float size, seam_vec3 position,
                         seam_rgb color)
{
    const seam_shape shape = seam_stage_shape(primitive, size);
    const seam_material material = seam_stage_matte(color);
    const seam_mesh mesh = seam_mesh_create(test->renderer, &shape, &material);
    seam_mesh_set_position(test->renderer, mesh, position);
    return mesh;
}

void seam_stage_shade(trial *test, seam_mesh mesh, const char *source)
{
    const seam_shader shader = seam_shader_create(test->renderer, &(seam_shader_desc){source});
    seam_mesh_set_shader(test->renderer, mesh, shader);
    seam_shader_destroy(test->renderer, shader);
}

void seam_stage_turn(trial *test, seam_mesh mesh, seam_vec3 euler, seam_vec3 scale)
{
    seam_transform pose = seam_transform_defaults();
    seam_mesh_get_pose(test->renderer, mesh, &pose);
    pose.rotation = seam_quat_from_euler(euler);
    pose.scale = scale;
    seam_mesh_set_pose(test->renderer, mesh, &pose);
}

seam_light_desc seam_stage_directional_light(trial *test, seam_vec3 rays, float intensity)
{
    seam_light_desc sun = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
    sun.direction = rays;
    sun.intensity = intensity;
    seam_light_set(test->renderer, test->light, &sun);
    return sun;
}
