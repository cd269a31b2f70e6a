// Passes over a whole viewport: the sky, the glow, and compositing.
#include "gl/device.h"

void seam_gl_scissor(seam_pixel_rect area)
{
    glScissor((GLint)area.x, (GLint)area.y, (GLsizei)area.width, (GLsizei)area.height);
}

void seam_gl_aim_at(GLuint framebuffer, seam_pixel_rect area)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport((GLint)area.x, (GLint)area.y, (GLsizei)area.width, (GLsizei)area.height);
    glEnable(GL_SCISSOR_TEST);
    seam_gl_scissor(area);
}

void seam_gl_copy_area(GLuint source, GLuint destination, seam_pixel_rect area)
{
    const GLint left = (GLint)area.x;
    const GLint top = (GLint)area.y;
    const GLint right = (GLint)(area.x + area.width);
    const GLint bottom = (GLint)(area.y + area.height);
    seam_gl_aim_at(destination, area);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    glBlitFramebuffer(left, top, right, bottom, left, top, right, bottom, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

/// Runs a program on every pixel that is aimed at.
static bool cover(gl_device *device, gl_program_key key, GLuint source, seam_error *error)
{
    if (!seam_gl_programs_use(&device->programs, &key, NULL, &device->allocator, error)) {
        return false;
    }
    glDisable(GL_CULL_FACE);
    seam_gl_bind_texture(UNIT_SOURCE, source);
    glBindVertexArray(device->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

/// It follows the opaque batches, so that only the pixels they left are shaded.
bool seam_gl_draw_sky(const gl_drawing *work)
{
    gl_program_key key = {.kind = PROGRAM_SKY,
                          .features = work->key.features & FEATURE_WRITES_GLOW};
    if (work->frame->environment.has_backdrop) {
        key.features |= FEATURE_ENVIRONMENT;
        key.tone = work->key.tone;
    }
    seam_gl_set_enabled(GL_DEPTH_TEST, work->frame->opaque_count > 0);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    glDisable(GL_BLEND);
    return cover(work->device, key, 0, work->error);
}

bool seam_gl_add_glow(const gl_drawing *work)
{
    gl_device *device = work->device;
    const uint32_t block = work->frame->glow.block;
    const seam_pixel_rect blocks = {0, 0, (work->viewport.width + block - 1) / block,
                                    (work->viewport.height + block - 1) / block};
    if (!seam_gl_need_blurs(device, blocks.width, blocks.height, work->error)) {
        return false;
    }
    const struct {
        gl_program_key key;
        const gl_image *from, *to;
    } steps[] = {
        {{PROGRAM_GLOW_GATHER}, &work->target->glow, &device->blurs[0]},
        {{PROGRAM_GLOW_BLUR}, &device->blurs[0], &device->blurs[1]},
        {{PROGRAM_GLOW_BLUR, .features = FEATURE_VERTICAL}, &device->blurs[1], &device->blurs[0]},
    };
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    for (uint32_t i = 0; i < SEAM_COUNT(steps); i++) {
        seam_gl_aim_at(steps[i].to->framebuffer, blocks);
        if (!cover(device, steps[i].key, steps[i].from->texture, work->error)) {
            return false;
        }
    }
    seam_gl_aim_at(work->target->color.framebuffer, work->viewport);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    return cover(device, (gl_program_key){PROGRAM_GLOW_ADD}, device->blurs[0].texture, work->error);
}

bool seam_gl_composite(gl_device *device, seam_resource target, const seam_resource *sources,
                       uint32_t source_count, seam_error *error)
{
    const gl_image *result = &device->targets[target].color;
    const seam_pixel_rect whole = {0, 0, result->width, result->height};
    seam_gl_aim_at(result->framebuffer, whole);
    if (source_count == 0) {
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    } else {
        seam_gl_copy_area(device->targets[sources[0]].color.framebuffer, result->framebuffer,
                          whole);
    }
    device->programs.in_use = NO_PROGRAM;
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    // Every program declares the block, and none may run without a buffer there.
    glBindBufferBase(GL_UNIFORM_BUFFER, BINDING_FRAME, device->frame_block);
    for (uint32_t i = 1; i < source_count; i++) {
        const GLuint layer = device->targets[sources[i]].color.texture;
        if (!cover(device, (gl_program_key){PROGRAM_COPY}, layer, error)) {
            return false;
        }
    }
    return seam_gl_check("composite layers", error);
}
