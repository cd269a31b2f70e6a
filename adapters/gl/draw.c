// Draws a frame: the shadow map, then opaque batches, then blended ones.
#include "gl/device.h"

typedef enum pass_kind {
    PASS_SHADOW,
    PASS_OPAQUE,
    PASS_BLENDED,
} pass_kind;

/// One frame on its way to OpenGL.
typedef struct drawing {
    gl_device *device;
    const seam_frame *frame;
    gl_program_key lighting; ///< For a material that uses all that the frame's lights offer.
    GLuint program;          ///< In use.
    seam_error *error;
} drawing;

// ---- What the whole frame shares ----

static seam_vec4 padded_vector(seam_vec3 vector)
{
    return (seam_vec4){vector.x, vector.y, vector.z, 0};
}

static seam_vec4 padded_color(seam_rgb color)
{
    return (seam_vec4){color.r, color.g, color.b, 0};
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

static gl_frame_block describe_frame(const seam_frame *frame)
{
    static const seam_mat4 upside_down = {{[0] = 1, [5] = -1, [10] = 1, [15] = 1}};
    const seam_mat4 projection = seam_mat4_multiply(&upside_down, &frame->camera.projection);
    gl_frame_block block = {
        .world_to_clip = seam_mat4_multiply(&projection, &frame->camera.view),
        .eye = padded_vector(frame->camera.eye),
    };
    for (uint32_t i = 0; i < frame->light_count; i++) {
        const seam_frame_light *light = &frame->lights[i];
        block.lights[i] = (gl_light_block){
            .to_light = padded_vector(light->to_light),
            .diffuse = padded_color(light->diffuse),
            .specular = padded_color(light->specular),
            .ground = padded_color(light->ground),
        };
    }
    if (frame->shadow.batch_count > 0) {
        describe_shadow(&frame->shadow, &block);
    }
    return block;
}

/// Gives the buffer new storage, so that the driver need not wait for the frame that reads the old.
static void stream(GLenum binding, GLuint buffer, const void *data, size_t size)
{
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)size, data, GL_STREAM_DRAW);
}

static void upload_frame(const gl_device *device, const seam_frame *frame)
{
    const gl_frame_block block = describe_frame(frame);
    stream(GL_UNIFORM_BUFFER, device->frame_block, &block, sizeof block);
    glBindBufferBase(GL_UNIFORM_BUFFER, BINDING_FRAME, device->frame_block);
    stream(GL_ARRAY_BUFFER, device->instance_matrices, frame->matrices,
           frame->instance_count * sizeof *frame->matrices);
    stream(GL_ARRAY_BUFFER, device->instance_colors, frame->colors,
           frame->instance_count * sizeof *frame->colors);
}

// ---- Choosing a program ----

static gl_program_key lighting_of(const seam_frame *frame)
{
    gl_program_key key = {.light_count = (uint8_t)frame->light_count};
    for (uint32_t i = 0; i < frame->light_count; i++) {
        if (frame->lights[i].kind == SEAM_LIGHT_HEMISPHERIC) {
            key.hemispheric_lights |= 1U << i;
        }
        if (!seam_gl_is_black(frame->lights[i].specular)) {
            key.highlighting_lights |= 1U << i;
        }
    }
    if (frame->shadow.batch_count > 0) {
        key.shadowed_lights = 1U << frame->shadow.light;
    }
    return key;
}

static gl_program_key key_for(const drawing *work, pass_kind pass, const seam_batch *batch)
{
    if (pass == PASS_SHADOW) {
        return (gl_program_key){.depth_only = true};
    }
    const gl_material *material = &work->device->materials[batch->material];
    gl_program_key key = work->lighting;
    key.shading = (uint8_t)material->shading;
    key.two_sided = material->two_sided;
    if (!material->has_highlights) {
        key.highlighting_lights = 0;
    }
    if ((batch->flags & SEAM_BATCH_RECEIVES_SHADOW) == 0) {
        key.shadowed_lights = 0;
    }
    return key;
}

static bool use_program(drawing *work, pass_kind pass, const seam_batch *batch)
{
    gl_device *device = work->device;
    const gl_program_key key = key_for(work, pass, batch);
    const GLuint program =
        seam_gl_programs_get(&device->programs, &key, &device->allocator, work->error);
    if (program != work->program) {
        glUseProgram(program);
        work->program = program;
    }
    return program != 0;
}

// ---- Batches ----

static void set_enabled(GLenum feature, bool enabled)
{
    if (enabled) {
        glEnable(feature);
    } else {
        glDisable(feature);
    }
}

static void use_material(const gl_material *material, pass_kind pass, const seam_batch *batch)
{
    const bool mirrored = (batch->flags & SEAM_BATCH_MIRRORED) != 0;
    const bool upside_down = pass != PASS_SHADOW;
    glFrontFace(mirrored == upside_down ? GL_CCW : GL_CW);
    set_enabled(GL_CULL_FACE, !material->two_sided);
    if (pass != PASS_SHADOW) {
        glBindBufferBase(GL_UNIFORM_BUFFER, BINDING_MATERIAL, material->block);
    }
}

/// OpenGL 3.3 draws instances from 0, so the attributes are moved to the batch's first.
static void point_at_instances(const gl_device *device, pass_kind pass, size_t first)
{
    glBindBuffer(GL_ARRAY_BUFFER, device->instance_matrices);
    for (GLuint column = 0; column < 4; column++) {
        seam_gl_point_attribute(ATTRIBUTE_MATRIX + column, 3, sizeof(seam_mat4),
                                first * sizeof(seam_mat4) + column * sizeof(seam_vec4));
    }
    // A colour that is given three floats has an alpha of 1.
    glBindBuffer(GL_ARRAY_BUFFER, device->instance_colors);
    seam_gl_point_attribute(ATTRIBUTE_COLOR, pass == PASS_BLENDED ? 4 : 3, sizeof(seam_rgba),
                            first * sizeof(seam_rgba));
}

static bool draw_batches(drawing *work, pass_kind pass, const seam_batch *batches, uint32_t count)
{
    const gl_device *device = work->device;
    set_enabled(GL_BLEND, pass == PASS_BLENDED);
    glDepthMask(pass != PASS_BLENDED);
    for (uint32_t i = 0; i < count; i++) {
        const seam_batch *batch = &batches[i];
        const gl_geometry *geometry = &device->geometries[batch->geometry];
        if (!use_program(work, pass, batch)) {
            return false;
        }
        use_material(&device->materials[batch->material], pass, batch);
        glBindVertexArray(geometry->vertex_array);
        point_at_instances(device, pass, batch->first_instance);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)geometry->index_count, GL_UNSIGNED_INT, NULL,
                                (GLsizei)batch->instance_count);
    }
    return true;
}

// ---- Passes ----

static void start_picture(GLuint framebuffer, uint32_t width, uint32_t height, GLbitfield cleared)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, (GLsizei)width, (GLsizei)height);
    glDepthMask(GL_TRUE);
    glClear(cleared);
}

static bool draw_shadow_map(drawing *work)
{
    const seam_frame_shadow *shadow = &work->frame->shadow;
    if (shadow->batch_count == 0) {
        return true;
    }
    if (!seam_gl_set_shadow_map(work->device, shadow->map_size, work->error)) {
        return false;
    }
    const gl_shadow_map *map = &work->device->shadow_map;
    glBindTexture(GL_TEXTURE_2D, 0);
    start_picture(map->framebuffer, map->size, map->size, GL_DEPTH_BUFFER_BIT);
    return draw_batches(work, PASS_SHADOW, shadow->batches, shadow->batch_count);
}

static bool draw_view(drawing *work)
{
    const seam_frame *frame = work->frame;
    const gl_target *target = &work->device->targets[frame->target];
    const seam_rgba background = frame->clear_color;
    glClearColor(background.r, background.g, background.b, background.a);
    start_picture(target->framebuffer, target->width, target->height,
                  GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, work->device->shadow_map.texture);
    return draw_batches(work, PASS_OPAQUE, frame->opaque, frame->opaque_count) &&
           draw_batches(work, PASS_BLENDED, frame->blended, frame->blended_count);
}

bool seam_gl_draw(gl_device *device, const seam_frame *frame, seam_error *error)
{
    drawing work = {
        .device = device, .frame = frame, .lighting = lighting_of(frame), .error = error};
    glDisable(GL_DITHER);
    glEnable(GL_DEPTH_TEST);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    upload_frame(device, frame);
    return draw_shadow_map(&work) && draw_view(&work) && seam_gl_check("draw a frame", error);
}
