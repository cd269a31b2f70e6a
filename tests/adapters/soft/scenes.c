#include "adapters/soft/stage.h"

#include <stdlib.h>

scene *scene_create(uint32_t width, uint32_t height)
{
    scene *setting = calloc(1, sizeof *setting);
    assert_non_null(setting);
    setting->width = width;
    setting->height = height;
    for (int i = 0; i < MOST_MATERIALS; i++) {
        setting->materials[i] = (seam_material_data){.specular_power = 1, .two_sided = true};
    }
    setting->lights[0] = (seam_frame_light){.kind = SEAM_LIGHT_HEMISPHERIC,
                                            .to_light = {0, 1, 0},
                                            .diffuse = {1, 1, 1},
                                            .ground = {1, 1, 1}};
    setting->frame = (seam_frame){
        .camera = {seam_mat4_identity(), seam_mat4_identity(), {0, 0, -10}},
        .lights = setting->lights,
        .light_count = 1,
        .shadow = {.batches = setting->opaque},
        .matrices = setting->matrices,
        .colors = setting->colors,
        .opaque = setting->opaque,
        .blended = setting->blended,
    };
    return setting;
}

static bool is_mirrored(const seam_mat4 *matrix)
{
    const float *m = matrix->m;
    const seam_vec3 normal =
        seam_vec3_cross(seam_vec3_make(m[0], m[1], m[2]), seam_vec3_make(m[4], m[5], m[6]));
    return seam_vec3_dot(normal, seam_vec3_make(m[8], m[9], m[10])) < 0;
}

void scene_add(scene *setting, seam_resource geometry, seam_resource material, seam_mat4 matrix,
               seam_rgba color)
{
    seam_frame *frame = &setting->frame;
    const uint32_t instance = frame->instance_count++;
    assert_true(instance < MOST_INSTANCES);
    setting->matrices[instance] = matrix;
    setting->colors[instance] = color;
    const uint32_t flags =
        SEAM_BATCH_RECEIVES_SHADOW | (is_mirrored(&matrix) ? SEAM_BATCH_MIRRORED : 0);
    const seam_batch batch = {geometry, material, instance, 1, flags};
    if (color.a < 1) {
        setting->blended[frame->blended_count++] = batch;
    } else {
        setting->opaque[frame->opaque_count++] = batch;
        frame->shadow.batch_count += frame->shadow.map_size != 0;
    }
}

void scene_look_from(scene *setting, seam_vec3 eye, float near_distance)
{
    const float aspect = (float)setting->width / (float)setting->height;
    setting->frame.camera = (seam_frame_camera){
        .view = seam_mat4_look(eye, seam_vec3_scale(eye, -1), seam_vec3_make(0, 1, 0)),
        .projection = seam_mat4_perspective(0.9F, aspect, near_distance, 100),
        .eye = eye,
    };
}

void soup_add(soup *triangles, seam_vec3 a, seam_vec3 b, seam_vec3 c)
{
    assert_true(triangles->count + 3 <= MOST_VERTICES);
    const seam_vec3 corners[3] = {a, b, c};
    const seam_vec3 normal = seam_vec3_cross(seam_vec3_subtract(b, a), seam_vec3_subtract(c, a));
    for (int i = 0; i < 3; i++) {
        const uint32_t vertex = triangles->count++;
        triangles->positions[vertex] = corners[i];
        triangles->normals[vertex] = seam_vec3_normalize(normal, seam_vec3_make(0, 1, 0));
        triangles->indices[vertex] = vertex;
    }
}

static seam_vec3 on_ball(int around, int down, int sides, int rings)
{
    const float longitude = 2 * SEAM_PI * (float)(around % sides) / (float)sides;
    const float latitude = SEAM_PI * (float)down / (float)rings;
    const float radius = down % rings == 0 ? 0 : seam_sin(latitude);
    return seam_vec3_make(radius * seam_sin(longitude), seam_cos(latitude),
                          radius * seam_cos(longitude));
}

static void add_ball(soup *triangles, int sides, int rings)
{
    for (int down = 0; down < rings; down++) {
        for (int around = 0; around < sides; around++) {
            const seam_vec3 first = on_ball(around, down, sides, rings);
            const seam_vec3 opposite = on_ball(around + 1, down + 1, sides, rings);
            soup_add(triangles, first, on_ball(around, down + 1, sides, rings), opposite);
            soup_add(triangles, first, opposite, on_ball(around + 1, down, sides, rings));
        }
    }
}

static void add_shapes(scene *setting)
{
    const seam_vec3 corners[4] = {{-40, 0, 40}, {40, 0, 40}, {40, 0, -40}, {-40, 0, -40}};
    soup_add(&setting->geometries[FLOOR], corners[0], corners[1], corners[2]);
    soup_add(&setting->geometries[FLOOR], corners[0], corners[2], corners[3]);
    add_ball(&setting->geometries[BOX], 4, 3);

    soup *ball = &setting->geometries[BALL];
    add_ball(ball, 10, 7);
    for (uint32_t i = 0; i < ball->count; i++) {
        ball->normals[i] = ball->positions[i];
    }
}

static void add_lights(scene *setting, uint32_t map_size)
{
    const seam_vec3 up = {0, 1, 0};
    const seam_vec3 to_sun = seam_vec3_normalize(seam_vec3_make(-0.5F, 1, -0.7F), up);
    setting->lights[0] = (seam_frame_light){
        SEAM_LIGHT_HEMISPHERIC, up, {0.4F, 0.4F, 0.5F}, {0.2F, 0.2F, 0.2F}, {0.2F, 0.1F, 0}};
    setting->lights[1] =
        (seam_frame_light){SEAM_LIGHT_DIRECTIONAL, to_sun, {0.9F, 0.8F, 0.7F}, {1, 0.9F, 0.8F}};
    setting->lights[2] = (seam_frame_light){SEAM_LIGHT_DIRECTIONAL, {0.6F, 0, 0.8F}, {0, 0.2F, 0}};
    setting->frame.light_count = 3;
    // The map is too small for the scene on purpose, on every side and in depth.
    setting->frame.shadow = (seam_frame_shadow){
        .batches = setting->opaque,
        .light = 1,
        .map_size = map_size,
        .view = seam_mat4_look(seam_vec3_scale(to_sun, 6), seam_vec3_scale(to_sun, -1), up),
        .projection = seam_mat4_orthographic(4, 4, 0, 8),
        .normal_offset = 0.12F,
        .depth_bias = 0.004F,
        .kept_light = 0.2F,
    };
}

static seam_vec3 random_vector(seam_random *random, float low, float high)
{
    seam_vec3 vector;
    vector.x = seam_random_between(random, low, high);
    vector.y = seam_random_between(random, low, high);
    vector.z = seam_random_between(random, low, high);
    return vector;
}

static void add_random_thing(scene *setting, seam_random *random, float size)
{
    seam_transform pose;
    pose.position = random_vector(random, -5, 5);
    pose.position.y = pose.position.y * 0.3F + 1.5F;
    pose.rotation = seam_quat_from_euler(random_vector(random, 0, 6));
    pose.scale = random_vector(random, size * 0.3F, size);
    pose.scale.x *= seam_random_below(random, 3) == 0 ? -1.0F : 1.0F;
    const seam_vec3 color = random_vector(random, 0.1F, 1);
    const float alpha = seam_random_below(random, 5) == 0 ? 0.4F : 1;
    const seam_resource geometry = BOX + seam_random_below(random, 2);
    scene_add(setting, geometry, seam_random_below(random, MOST_MATERIALS),
              seam_mat4_from_transform(&pose), (seam_rgba){color.x, color.y, color.z, alpha});
}

scene *scene_create_random(uint64_t seed, uint32_t width, uint32_t height, uint32_t things)
{
    seam_random random = {seed};
    scene *setting = scene_create(width, height);
    setting->frame.clear_color = (seam_rgba){0.1F, 0.2F, 0.3F, 0.6F};
    setting->materials[0] =
        (seam_material_data){.specular = {0.5F, 0.5F, 0.5F}, .specular_power = 32};
    setting->materials[1] = (seam_material_data){.specular = {1, 0.5F, 0}, .specular_power = 1.5F};
    setting->materials[2] = (seam_material_data){.specular_power = 1, .emissive = {0.5F, 0, 0.2F}};
    setting->materials[3] =
        (seam_material_data){.specular = {1, 1, 1}, .specular_power = 200, .two_sided = true};
    add_shapes(setting);
    add_lights(setting, 100 + seam_random_below(&random, 150));
    seam_vec3 eye = random_vector(&random, 2, 8);
    eye.y *= 0.7F;
    scene_look_from(setting, eye, 1);

    for (uint32_t i = 0; i < things; i++) {
        add_random_thing(setting, &random, things > 100 ? 0.4F : 1.3F);
    }
    const uint32_t casters = setting->frame.shadow.batch_count;
    scene_add(setting, FLOOR, 0, seam_mat4_identity(), (seam_rgba){0.6F, 0.7F, 0.6F, 1});
    if (seed % 2 == 0) {
        setting->frame.shadow.batch_count = casters;
    }
    setting->opaque[0].flags &= ~(uint32_t)SEAM_BATCH_RECEIVES_SHADOW;
    return setting;
}
