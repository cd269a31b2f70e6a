// The shaders, and what the C side must know of their inputs.
#ifndef SEAM_GL_SHADERS_H
#define SEAM_GL_SHADERS_H

#include "gl/context.h"

enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_COLOR,  ///< This and the rest belong to the instance.
    ATTRIBUTE_MATRIX, ///< The first of four columns.
    ATTRIBUTE_COUNT = ATTRIBUTE_MATRIX + 4,
};

/// Where the uniform blocks are bound.
enum {
    BINDING_FRAME,
    BINDING_MATERIAL,
};

// The blocks have the std140 layout, which gives each vector four floats.

typedef struct gl_light_block {
    seam_vec4 to_light;
    seam_vec4 diffuse;
    seam_vec4 specular;
    seam_vec4 ground;
} gl_light_block;

typedef struct gl_frame_block {
    seam_mat4 world_to_clip;
    seam_mat4 world_to_shadow_clip;
    seam_mat4 world_to_shadow_map;
    seam_vec4 eye;
    float normal_offset, depth_bias, kept_light, half_texel;
    gl_light_block lights[SEAM_MAX_LIGHTS];
} gl_frame_block;

typedef struct gl_material_block {
    seam_rgb specular;
    float specular_power;
    seam_rgb emissive;
    float padding;
} gl_material_block;

/// All that a program is specialised for. A driver that draws on the CPU runs both sides of every
/// branch, so each choice is made when compiling. Keys are compared as bytes.
typedef struct gl_program_key {
    bool depth_only; ///< Then the other members are zero.
    bool two_sided;
    uint8_t shading; ///< A seam_shading.
    uint8_t light_count;
    // Bit i stands for the frame's light i.
    uint16_t hemispheric_lights;
    uint16_t highlighting_lights;
    uint16_t shadowed_lights;
} gl_program_key;

typedef struct gl_program {
    gl_program_key key;
    GLuint name;
} gl_program;

/// The programs compiled so far. The zero value is empty.
typedef struct gl_programs {
    gl_program *items;
    uint32_t count, capacity;
} gl_programs;

/// The program for `key`, compiled when first asked for; 0 on failure.
GLuint seam_gl_programs_get(gl_programs *programs, const gl_program_key *key,
                            const seam_allocator *allocator, seam_error *error);

enum {
    SOURCE_PARTS = 3
};

/// Fills `parts` with the static GLSL of one stage, to follow the definitions of `key`.
void seam_gl_shader_source(const gl_program_key *key, GLenum stage,
                           const char *parts[SOURCE_PARTS]);

#endif
