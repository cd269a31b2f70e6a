// Sends what a whole frame shares: its uniform block and its instances.
#include "gl/device.h"

typedef struct gl_light_block {
    seam_vec3 to_light;
    float cone_cosine;
    seam_rgb diffuse;
    float cone_sharpness;
    seam_rgb specular;
    float exponent;
    seam_vec4 ground;
    seam_vec3 position;
    float inverse_range;
} gl_light_block;

/// The Frame of frame.glsl, in the std140 layout, where each vector starts a row of four floats.
typedef struct gl_frame_block {
    seam_mat4 world_to_clip, world_to_shadow_clip, world_to_shadow_map, clip_to_ray;
    seam_pixel_rect viewport;
    seam_vec4 eye;
    float normal_offset, depth_bias, kept_light, half_texel;
    seam_vec4 around_zenith, around_horizon, around_ground;
    seam_vec4 environment;
    seam_vec4 sky_zenith, sky_horizon, sky_ground;
    seam_rgb sun;
    float sun_cosine;
    seam_vec3 to_sun;
    float halo_exponent;
    seam_rgb fog_color;
    float fog_density;
    float fog_end, fog_slope, exposure, contrast;
    float glow_intensity;
    uint32_t glow_block, point_end, spot_end;
    gl_light_block lights[SEAM_MAX_LIGHTS];
} gl_frame_block;

static seam_vec4 padded(seam_rgb color)
{
    return (seam_vec4){color.r, color.g, color.b, 0};
}

static void describe_camera(const seam_frame_camera *camera, gl_frame_block *block)
{
    static const seam_mat4 upside_down = {{[0] = 1, [5] = -1, [10] = 1, [15] = 1}};
    const seam_mat4 projection = seam_mat4_multiply(&upside_down, &camera->projection);
    block->world_to_clip = seam_mat4_multiply(&projection, &camera->view);

    // A ray is the difference of two points, which keeps its precision if the eye is the origin.
    seam_mat4 turn = camera->view;
    turn.m[12] = turn.m[13] = turn.m[14] = 0;
    const seam_mat4 ray_to_clip = seam_mat4_multiply(&projection, &turn);
    block->clip_to_ray = seam_mat4_identity();
    seam_mat4_invert(&ray_to_clip, &block->clip_to_ray);
}

static void describe_shadow(const seam_frame_shadow *shadow, gl_frame_block *block)
{
    static const seam_mat4 clip_to_map = {
        {[0] = 0.5F, [5] = 0.5F, [10] = 0.5F, [12] = 0.5F, [13] = 0.5F, [14] = 0.5F, [15] = 1}};
    block->world_to_shadow_clip = seam_mat4_multiply(&shadow->projection, &shadow->view);
    block->world_to_shadow_map = seam_mat4_multiply(&clip_to_map, &block->world_to_shadow_clip);
    block->normal_offset = shadow->normal_offset;
    block->depth_bias = shadow->depth_bias;
    block->kept_light = shadow->kept_light;
    block->half_texel = 0.5F / (float)shadow->map_size;
}

static void describe_atmosphere(const seam_frame *frame, gl_frame_block *block)
{
    block->around_zenith = padded(frame->surroundings.zenith);
    block->around_horizon = padded(frame->surroundings.horizon);
    block->around_ground = padded(frame->surroundings.ground);
    const seam_frame_environment *environment = &frame->environment;
    block->environment =
        (seam_vec4){environment->turn.x, environment->turn.y, environment->intensity};

    const seam_frame_sky *sky = &frame->sky;
    block->sky_zenith = padded(sky->zenith);
    block->sky_horizon = padded(sky->horizon);
    block->sky_ground = padded(sky->ground);
    block->sun = sky->sun;
    block->sun_cosine = sky->sun_cosine;
    block->to_sun = sky->to_sun;
    block->halo_exponent = sky->halo_exponent;

    const seam_fog *fog = &frame->fog;
    block->fog_color = fog->color;
    block->fog_density = fog->density;
    block->fog_end = fog->end;
    block->fog_slope = fog->mode == SEAM_FOG_LINEAR ? 1 / (fog->end - fog->start) : 0;
    block->exposure = frame->tone_mapping.exposure;
    block->contrast = frame->tone_mapping.contrast;
    block->glow_intensity = frame->glow.intensity;
    block->glow_block = frame->glow.block;
}

static gl_light_block describe_light(const seam_frame_light *light)
{
    const bool is_spot = light->kind == SEAM_LIGHT_SPOT;
    return (gl_light_block){
        .to_light = light->to_light,
        .cone_cosine = light->cone_cosine,
        .diffuse = light->diffuse,
        .cone_sharpness = is_spot ? 1 / (0.1F * (1 - light->cone_cosine)) : 0,
        .specular = light->specular,
        .exponent = light->exponent,
        .ground = padded(light->ground),
        .position = light->position,
        .inverse_range = is_spot || light->kind == SEAM_LIGHT_POINT ? 1 / light->range : 0,
    };
}

/// Adds the lights of one kind to the block after the first `count`, and returns the new count.
static uint8_t add_lights(const seam_frame *frame, seam_light_kind kind, gl_frame_block *block,
                          uint8_t count)
{
    // Starting from the light with the shadow puts it first.
    const uint32_t start = frame->shadow.batch_count > 0 ? frame->shadow.light : 0;
    for (uint32_t i = 0; i < frame->light_count; i++) {
        const seam_frame_light *light = &frame->lights[(start + i) % frame->light_count];
        if (light->kind == kind) {
            block->lights[count++] = describe_light(light);
        }
    }
    return count;
}

static gl_light_ends describe_lights(const seam_frame *frame, gl_frame_block *block)
{
    gl_light_ends ends;
    ends.directional = add_lights(frame, SEAM_LIGHT_DIRECTIONAL, block, 0);
    ends.hemispheric = add_lights(frame, SEAM_LIGHT_HEMISPHERIC, block, ends.directional);
    ends.point = add_lights(frame, SEAM_LIGHT_POINT, block, ends.hemispheric);
    ends.spot = add_lights(frame, SEAM_LIGHT_SPOT, block, ends.point);
    block->point_end = ends.point;
    block->spot_end = ends.spot;
    return ends;
}

static gl_program_key key_of(const gl_device *device, const seam_frame *frame, gl_light_ends ends)
{
    gl_program_key key = {
        .fog = (uint8_t)frame->fog.mode,
        .tone = (uint8_t)frame->tone_mapping.curve,
        .features = (frame->shadow.batch_count > 0 ? FEATURE_RECEIVES_SHADOW : 0) |
                    (frame->environment.used ? FEATURE_ENVIRONMENT : 0) |
                    (frame->glow.intensity != 0 ? FEATURE_WRITES_GLOW | FEATURE_GLOWS : 0),
        .light_ends = ends,
    };
    for (uint32_t i = 0; i < frame->light_count; i++) {
        const bool is_sky = frame->lights[i].kind == SEAM_LIGHT_HEMISPHERIC;
        if (!seam_gl_is_black(frame->lights[i].specular)) {
            key.features |= is_sky ? FEATURE_SKY_HIGHLIGHTS : FEATURE_HIGHLIGHTS;
        }
    }
    if (device->counts_lights) {
        key.features |= FEATURE_COUNTS_LIGHTS;
        key.light_ends.point = key.light_ends.spot = 0;
    }
    return key;
}

/// Gives the buffer new storage, so that the driver need not wait for the frame that reads the old.
static void stream(GLenum binding, GLuint buffer, const void *data, size_t size)
{
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)size, data, GL_STREAM_DRAW);
}

static void upload_for_shaders(const gl_device *device, const seam_frame *frame)
{
    stream(GL_ARRAY_BUFFER, device->shader_instances, frame->shader_instances,
           frame->instance_count * sizeof(seam_shader_instance));
    stream(GL_TEXTURE_BUFFER, device->uniform_rows, frame->uniform_rows,
           frame->uniform_row_count * sizeof(seam_uniform_row));
    glActiveTexture(GL_TEXTURE0 + UNIT_UNIFORM_ROWS);
    glBindTexture(GL_TEXTURE_BUFFER, device->uniform_rows_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, device->uniform_rows);
}

void seam_gl_upload_frame(gl_drawing *work)
{
    const gl_device *device = work->device;
    const seam_frame *frame = work->frame;
    gl_frame_block block = {.viewport = work->viewport};
    const seam_vec3 eye = frame->camera.eye;
    block.eye = (seam_vec4){eye.x, eye.y, eye.z, frame->time};
    describe_camera(&frame->camera, &block);
    describe_atmosphere(frame, &block);
    if (frame->shadow.batch_count > 0) {
        describe_shadow(&frame->shadow, &block);
    }
    work->key = key_of(device, frame, describe_lights(frame, &block));

    const size_t count = frame->instance_count;
    stream(GL_UNIFORM_BUFFER, device->frame_block, &block, sizeof block);
    glBindBufferBase(GL_UNIFORM_BUFFER, BINDING_FRAME, device->frame_block);
    stream(GL_ARRAY_BUFFER, device->instance_matrices, frame->matrices, count * sizeof(seam_mat4));
    stream(GL_ARRAY_BUFFER, device->instance_colors, frame->colors, count * sizeof(seam_rgba));
    if (frame->uv_windows != NULL) {
        stream(GL_ARRAY_BUFFER, device->instance_windows, frame->uv_windows,
               count * sizeof(seam_vec4));
    }
    if (frame->shader_instances != NULL) {
        upload_for_shaders(device, frame);
    }
}
