// The order of a frame: shadow map, opaque batches, sky, blended batches, antialiasing, glow.
#include "gl/device.h"

static bool has_glow(const gl_drawing *work)
{
    return work->frame->glow.intensity != 0;
}

/// 0 when edges are not smoothed.
static GLint samples_of(const gl_drawing *work)
{
    const uint32_t most = (uint32_t)work->device->max_samples;
    const uint32_t samples = work->frame->samples < most ? work->frame->samples : most;
    return samples > 1 ? (GLint)samples : 0;
}

static bool make_room(const gl_drawing *work)
{
    if (has_glow(work) && !seam_gl_need_glow(work->target, work->error)) {
        return false;
    }
    if (samples_of(work) > 0) {
        return seam_gl_need_samples(work->target, samples_of(work), work->error);
    }
    return work->frame->opaque_count == 0 || seam_gl_need_depth(work->target, work->error);
}

static bool draw_shadow_map(const gl_drawing *work)
{
    const seam_frame_shadow *shadow = &work->frame->shadow;
    if (shadow->batch_count == 0) {
        return true;
    }
    if (!seam_gl_need_shadow_map(work->device, shadow->map_size, work->error)) {
        return false;
    }
    const gl_image *map = &work->device->shadow_map;
    seam_gl_aim_at(map->framebuffer, (seam_pixel_rect){0, 0, map->width, map->height});
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    const bool drawn =
        seam_gl_draw_batches(work, PASS_SHADOW, shadow->batches, shadow->batch_count);
    seam_gl_bind_texture(UNIT_SHADOW_MAP, map->texture);
    return drawn;
}

static void clear(const gl_drawing *work)
{
    const seam_rgba color = work->frame->clear_color;
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){color.r, color.g, color.b, color.a});
    if (has_glow(work)) {
        glClearBufferfv(GL_COLOR, 1, (const GLfloat[4]){0});
    }
    // Only opaque batches write depth, so without them it is not even tested.
    if (work->frame->opaque_count > 0) {
        glDepthMask(GL_TRUE);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
}

static bool draw_view(const gl_drawing *work, GLuint framebuffer)
{
    static const GLenum color_and_glow[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    const seam_frame *frame = work->frame;
    seam_gl_aim_at(framebuffer, work->viewport);
    glDrawBuffers(has_glow(work) ? 2 : 1, color_and_glow);
    clear(work);
    const bool drawn =
        seam_gl_draw_batches(work, PASS_OPAQUE, frame->opaque, frame->opaque_count) &&
        (!(frame->sky.used || frame->environment.has_backdrop) || seam_gl_draw_sky(work)) &&
        seam_gl_draw_batches(work, PASS_BLENDED, frame->blended, frame->blended_count);
    glDrawBuffers(1, color_and_glow);
    return drawn;
}

static bool draw_view_smoothly(const gl_drawing *work)
{
    const gl_target *target = work->target;
    const GLuint samples = target->multisampled.framebuffer;
    if (!draw_view(work, samples)) {
        return false;
    }
    if (has_glow(work)) {
        glReadBuffer(GL_COLOR_ATTACHMENT1);
        seam_gl_copy_area(samples, target->glow.framebuffer, work->viewport);
        glReadBuffer(GL_COLOR_ATTACHMENT0);
    }
    seam_gl_copy_area(samples, target->color.framebuffer, work->viewport);
    return true;
}

bool seam_gl_draw(gl_device *device, const seam_frame *frame, seam_error *error)
{
    gl_target *target = &device->targets[frame->target];
    const seam_pixel_rect whole = {0, 0, target->color.width, target->color.height};
    gl_drawing work = {
        .device = device,
        .frame = frame,
        .target = target,
        .viewport = frame->viewport.width > 0 ? frame->viewport : whole,
        .error = error,
    };
    if (work.viewport.height == 0) {
        return true;
    }
    // Others may have drawn in a window's context since the last frame.
    device->programs.in_use = NO_PROGRAM;
    glDisable(GL_DITHER);
    seam_gl_upload_frame(&work);
    seam_gl_bind_environment(device, &frame->environment);
    return make_room(&work) && draw_shadow_map(&work) &&
           (samples_of(&work) > 0 ? draw_view_smoothly(&work)
                                  : draw_view(&work, target->color.framebuffer)) &&
           (!has_glow(&work) || seam_gl_add_glow(&work)) && seam_gl_check("draw a frame", error);
}
