// All that is drawn into: targets with their depth, glow and samples, the shadow map, the blurs.
#include "gl/device.h"

/// A driver may say that it had no room for an attachment only by calling the whole incomplete.
static bool check_framebuffer(const char *action, seam_error *error)
{
    const GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    return seam_gl_check(action, error) &&
           (status == GL_FRAMEBUFFER_COMPLETE ||
            seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                           "OpenGL could not %s (framebuffer status 0x%04x)", action, status));
}

// ---- Images ----

/// Leaves its texture and its framebuffer bound.
static gl_image create_image(GLint format, uint32_t width, uint32_t height)
{
    const bool is_depth = format == GL_DEPTH_COMPONENT32F;
    gl_image image = {.texture = seam_gl_create_texture(1), .width = width, .height = height};
    glTexImage2D(GL_TEXTURE_2D, 0, format, (GLsizei)width, (GLsizei)height, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                 format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT, NULL);
    glGenFramebuffers(1, &image.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, image.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                           GL_TEXTURE_2D, image.texture, 0);
    if (is_depth) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    return image;
}

void seam_gl_delete_image(gl_image *image)
{
    glDeleteFramebuffers(1, &image->framebuffer);
    glDeleteTextures(1, &image->texture);
    *image = (gl_image){0};
}

/// On failure the old image stays.
static bool replace_image(gl_image *old, GLint format, uint32_t width, uint32_t height,
                          const char *action, seam_error *error)
{
    gl_image image = create_image(format, width, height);
    if (!check_framebuffer(action, error)) {
        seam_gl_delete_image(&image);
        return false;
    }
    seam_gl_delete_image(old);
    *old = image;
    return true;
}

// ---- Targets ----

static void delete_multisampled(gl_multisampled *buffers)
{
    const GLuint storage[] = {buffers->color, buffers->depth, buffers->glow};
    glDeleteFramebuffers(1, &buffers->framebuffer);
    glDeleteRenderbuffers(SEAM_COUNT(storage), storage);
    *buffers = (gl_multisampled){0};
}

void seam_gl_delete_target(gl_target *target)
{
    seam_gl_delete_image(&target->color);
    seam_gl_delete_image(&target->glow);
    delete_multisampled(&target->multisampled);
    glDeleteRenderbuffers(1, &target->depth);
    target->depth = 0;
}

bool seam_gl_set_target(gl_device *device, seam_resource id, uint32_t width, uint32_t height,
                        seam_error *error)
{
    gl_target target = {0};
    if (!seam_gl_check_size(width, height, "target", error) ||
        !seam_gl_make_place(device, &device->targets, &device->target_capacity, id,
                            sizeof(gl_target), error) ||
        !replace_image(&target.color, GL_RGBA8, width, height, "make a target", error)) {
        return false;
    }
    // New memory may hold anything, and a frame need not fill all of it.
    glDisable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    seam_gl_delete_target(&device->targets[id]);
    device->targets[id] = target;
    return true;
}

/// Adds a renderbuffer of the target's size to the bound framebuffer.
static GLuint attach_storage(const gl_target *target, GLenum attachment, GLenum format,
                             GLint samples)
{
    GLuint storage = 0;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, (GLsizei)target->color.width,
                                     (GLsizei)target->color.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    return storage;
}

bool seam_gl_need_depth(gl_target *target, seam_error *error)
{
    if (target->depth != 0) {
        return true;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->color.framebuffer);
    const GLuint depth = attach_storage(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 0);
    if (!check_framebuffer("make a depth buffer", error)) {
        glDeleteRenderbuffers(1, &depth);
        return false;
    }
    target->depth = depth;
    return true;
}

bool seam_gl_need_glow(gl_target *target, seam_error *error)
{
    if (target->glow.texture != 0) {
        return true;
    }
    if (!replace_image(&target->glow, GL_RGBA8, target->color.width, target->color.height,
                       "make an image of the glow", error)) {
        return false;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->color.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D,
                           target->glow.texture, 0);
    return true;
}

bool seam_gl_need_samples(gl_target *target, GLint samples, seam_error *error)
{
    gl_multisampled *buffers = &target->multisampled;
    const bool has_glow = target->glow.texture != 0;
    if (buffers->samples == samples && (buffers->glow != 0) == has_glow) {
        return true;
    }
    delete_multisampled(buffers);
    glGenFramebuffers(1, &buffers->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, buffers->framebuffer);
    buffers->samples = samples;
    buffers->color = attach_storage(target, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    buffers->depth = attach_storage(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
    buffers->glow = has_glow ? attach_storage(target, GL_COLOR_ATTACHMENT1, GL_RGBA8, samples) : 0;
    if (!check_framebuffer("make room for antialiasing", error)) {
        delete_multisampled(buffers);
        return false;
    }
    return true;
}

// ---- What all targets share ----

bool seam_gl_need_shadow_map(gl_device *device, uint32_t size, seam_error *error)
{
    if (device->shadow_map.width == size) {
        return true;
    }
    if (!seam_gl_check_size(size, size, "shadow map", error) ||
        !replace_image(&device->shadow_map, GL_DEPTH_COMPONENT32F, size, size, "make a shadow map",
                       error)) {
        return false;
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);

    // A border at the far depth lights whatever lies outside the map.
    const GLfloat far_depth[4] = {1, 1, 1, 1};
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, far_depth);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    return true;
}

/// They only grow, so that viewports of several sizes can take turns.
bool seam_gl_need_blurs(gl_device *device, uint32_t width, uint32_t height, seam_error *error)
{
    for (uint32_t i = 0; i < SEAM_COUNT(device->blurs); i++) {
        gl_image *blur = &device->blurs[i];
        const uint32_t new_width = width > blur->width ? width : blur->width;
        const uint32_t new_height = height > blur->height ? height : blur->height;
        const bool grows = new_width > blur->width || new_height > blur->height;
        if (grows &&
            !replace_image(blur, GL_RGBA16F, new_width, new_height, "blur the glow", error)) {
            return false;
        }
    }
    return true;
}
