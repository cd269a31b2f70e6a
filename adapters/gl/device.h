// All that one adapter holds. The functions here run with its context entered.
#ifndef SEAM_GL_DEVICE_H
#define SEAM_GL_DEVICE_H

#include "gl/programs.h"

// The zero value of each resource is an unused id: OpenGL ignores deleting the name 0.

/// The instances that a vertex array reads.
typedef struct gl_instance_source {
    uint32_t first;
    bool has_windows, has_shader;
    bool is_set;
} gl_instance_source;

typedef struct gl_geometry {
    GLuint vertex_array;
    GLuint places; ///< What move_vertices replaces: all positions, then normals, then tangents.
    GLuint looks;  ///< What it keeps: the uv sets, then the colours.
    GLuint indices;
    GLenum mode;
    uint32_t vertex_count, index_count;
    uint16_t features;
    bool has_tangents;
    gl_instance_source instances;
} gl_geometry;

typedef struct gl_material {
    GLuint block;
    gl_program_key key; ///< As far as the material decides it.
    bool ignores_fog, ignores_tone_mapping;
    seam_resource textures[SEAM_MAP_KINDS], shader_textures[SEAM_MAX_SHADER_TEXTURES];
    GLuint samplers[SEAM_MAP_KINDS], shader_samplers[SEAM_MAX_SHADER_TEXTURES];
} gl_material;

/// A texture, and a framebuffer that draws into it.
typedef struct gl_image {
    GLuint framebuffer, texture;
    uint32_t width, height;
} gl_image;

/// Where a frame with several samples a pixel is drawn before they are averaged.
typedef struct gl_multisampled {
    GLuint framebuffer;
    GLuint color, depth, glow;
    GLint samples;
} gl_multisampled;

/// Frames are drawn upside down, so that row 0 is the top one, as read_pixels wants it. All but the
/// colour is made when a frame first needs it.
typedef struct gl_target {
    gl_image color;
    GLuint depth;  ///< A renderbuffer of the colour's framebuffer.
    gl_image glow; ///< Its texture is also the second attachment there.
    gl_multisampled multisampled;
} gl_target;

enum {
    WRAP_KINDS = SEAM_WRAP_MIRROR + 1,
    FILTER_KINDS = SEAM_FILTER_NEAREST + 1,
};

typedef struct gl_device {
    seam_allocator allocator;
    gl_context context;
    char name[128];
    GLint max_samples;
    /// A GPU loops over point and spot lights at no cost, so they can come and go without a pause
    /// to compile. A driver that draws on the CPU is much faster with a program for each number.
    bool counts_lights;

    gl_geometry *geometries;
    GLuint *textures;
    gl_material *materials;
    gl_target *targets;
    gl_shader *shaders;
    uint32_t shader_capacity;
    uint32_t geometry_capacity, texture_capacity, material_capacity, target_capacity;

    gl_image shadow_map;
    gl_image blurs[2]; ///< The glow goes back and forth between them.
    gl_programs programs;
    GLuint samplers[WRAP_KINDS * WRAP_KINDS * FILTER_KINDS]; ///< Each made when first asked for.
    GLuint no_vertices; ///< A vertex array for passes over the screen.
    /// Buffers that are filled for each frame.
    GLuint frame_block, instance_matrices, instance_colors, instance_windows;
    GLuint shader_instances, uniform_rows;
    GLuint uniform_rows_texture; ///< That buffer, as shaders read it.
} gl_device;

static inline bool seam_gl_is_black(seam_rgb color)
{
    return color.r == 0 && color.g == 0 && color.b == 0;
}

static inline void seam_gl_bind_texture(GLenum unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

static inline void seam_gl_set_enabled(GLenum feature, bool enabled)
{
    if (enabled) {
        glEnable(feature);
    } else {
        glDisable(feature);
    }
}

// ---- resources.c ----

/// Grows an array of resources until it has a place for `id`. New places are zero.
bool seam_gl_make_place(gl_device *device, void *items_address, uint32_t *capacity,
                        seam_resource id, size_t item_size, seam_error *error);

/// These two leave what they make bound. The texture has no storage yet.
GLuint seam_gl_create_buffer(GLenum binding, size_t size, const void *data);
GLuint seam_gl_create_texture(uint32_t level_count);

/// Fails, naming `what`, when the driver cannot make a texture of this size.
bool seam_gl_check_size(uint32_t width, uint32_t height, const char *what, seam_error *error);

/// Deletes every OpenGL object of the device: a window's context outlives it.
void seam_gl_delete_all(gl_device *device);

// ---- geometry.c. Here and below, a `set` that fails leaves the resource as it was. ----

bool seam_gl_set_geometry(gl_device *device, seam_resource id, const seam_geometry_data *data,
                          seam_error *error);
void seam_gl_move_vertices(const gl_geometry *geometry, const seam_vertex_data *data);
void seam_gl_delete_geometry(gl_geometry *geometry);

/// Draws the batch's instances with the program and state that are current.
void seam_gl_draw_geometry(gl_device *device, const seam_batch *batch);

// ---- materials.c ----

bool seam_gl_set_texture(gl_device *device, seam_resource id, const seam_texture_data *data,
                         seam_error *error);
bool seam_gl_update_texture(GLuint texture, seam_pixel_rect area, const uint8_t *pixels,
                            size_t stride, seam_error *error);
void seam_gl_delete_texture(GLuint *texture);

bool seam_gl_set_material(gl_device *device, seam_resource id, const seam_material_data *data,
                          seam_error *error);
void seam_gl_bind_material(const gl_device *device, const gl_material *material);
void seam_gl_bind_environment(gl_device *device, const seam_frame_environment *environment);
void seam_gl_delete_material(gl_material *material);

// ---- game_shaders.c ----

bool seam_gl_set_shader(gl_device *device, seam_resource id, const seam_shader_program *program,
                        seam_error *error);
void seam_gl_delete_shader(gl_device *device, seam_resource id);

// ---- targets.c ----

bool seam_gl_set_target(gl_device *device, seam_resource id, uint32_t width, uint32_t height,
                        seam_error *error);
void seam_gl_delete_target(gl_target *target);
void seam_gl_delete_image(gl_image *image);

/// Each makes what it names, unless that is already as asked.
bool seam_gl_need_depth(gl_target *target, seam_error *error);
bool seam_gl_need_glow(gl_target *target, seam_error *error);
bool seam_gl_need_samples(gl_target *target, GLint samples, seam_error *error);
bool seam_gl_need_shadow_map(gl_device *device, uint32_t size, seam_error *error);
bool seam_gl_need_blurs(gl_device *device, uint32_t width, uint32_t height, seam_error *error);

// ---- Frames ----

/// One frame on its way to OpenGL.
typedef struct gl_drawing {
    gl_device *device;
    const seam_frame *frame;
    gl_target *target;
    seam_pixel_rect viewport; ///< Never the width of 0 that stands for the whole target.
    /// For a lit material that uses all that the frame offers. seam_gl_upload_frame fills it.
    gl_program_key key;
    seam_error *error;
} gl_drawing;

typedef enum gl_pass {
    PASS_SHADOW,
    PASS_OPAQUE,
    PASS_BLENDED,
} gl_pass;

void seam_gl_upload_frame(gl_drawing *work);
bool seam_gl_draw_batches(const gl_drawing *work, gl_pass pass, const seam_batch *batches,
                          uint32_t count);
bool seam_gl_draw(gl_device *device, const seam_frame *frame, seam_error *error);

// ---- screen.c ----

/// Makes `area` of the framebuffer all that is drawn to or cleared.
void seam_gl_aim_at(GLuint framebuffer, seam_pixel_rect area);

void seam_gl_scissor(seam_pixel_rect area);

/// Copies `area` to the same place in another framebuffer, averaging its samples.
void seam_gl_copy_area(GLuint source, GLuint destination, seam_pixel_rect area);

bool seam_gl_draw_sky(const gl_drawing *work);
bool seam_gl_add_glow(const gl_drawing *work);
bool seam_gl_composite(gl_device *device, seam_resource target, const seam_resource *sources,
                       uint32_t source_count, seam_error *error);

#endif
