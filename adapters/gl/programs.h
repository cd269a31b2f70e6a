// The programs that are made of shaders/, and what the C side must know of their inputs.
#ifndef SEAM_GL_PROGRAMS_H
#define SEAM_GL_PROGRAMS_H

#include "gl/context.h"

enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_TANGENT,
    ATTRIBUTE_FIRST_UV,
    ATTRIBUTE_SECOND_UV,
    ATTRIBUTE_VERTEX_COLOR,
    ATTRIBUTE_UV_WINDOW, ///< This and the rest belong to the instance.
    ATTRIBUTE_SHADER_INSTANCE,
    ATTRIBUTE_INSTANCE_COLOR,
    ATTRIBUTE_MATRIX, ///< The first of four columns.
    ATTRIBUTE_COUNT = ATTRIBUTE_MATRIX + 4,
};

/// Where the uniform blocks are bound.
enum {
    BINDING_FRAME,
    BINDING_MATERIAL,
};

/// The texture units. A material's maps take those below, by their seam_map_kind.
enum {
    UNIT_SHADOW_MAP = SEAM_MAP_KINDS,
    UNIT_SOURCE, ///< What a pass over the screen reads. Textures are also bound here to be filled.
    UNIT_UNIFORM_ROWS,
    UNIT_ENVIRONMENT,
    UNIT_BACKDROP,
    UNIT_SHADER_MAPS, ///< The first of them.
};

typedef enum gl_program_kind {
    PROGRAM_MESH,
    PROGRAM_SHADOW,
    PROGRAM_SKY,
    PROGRAM_COPY,
    PROGRAM_GLOW_GATHER,
    PROGRAM_GLOW_BLUR,
    PROGRAM_GLOW_ADD,
} gl_program_kind;

/// The shaders know each of these by the rest of its name.
enum {
    FEATURE_TWO_SIDED = 1 << 0,
    FEATURE_CUT_OUT = 1 << 1,
    FEATURE_VERTEX_COLORS = 1 << 2,
    FEATURE_HAS_FIRST_UVS = 1 << 3,
    FEATURE_HAS_SECOND_UVS = 1 << 4,
    FEATURE_UV_WINDOWS = 1 << 5,
    FEATURE_HIGHLIGHTS = 1 << 6,     ///< Of the lights that are not hemispheric.
    FEATURE_SKY_HIGHLIGHTS = 1 << 7, ///< Of those that are.
    FEATURE_RECEIVES_SHADOW = 1 << 8,
    FEATURE_BLENDED = 1 << 9,
    FEATURE_ADDITIVE = 1 << 10,
    FEATURE_GLOWS = 1 << 11,
    FEATURE_WRITES_GLOW = 1 << 12,   ///< The frame has a glow, which even black must be written to.
    FEATURE_COUNTS_LIGHTS = 1 << 13, ///< The ends of the point and spot lights are uniforms.
    FEATURE_VERTICAL = 1 << 14,      ///< Of the blur.
    FEATURE_ENVIRONMENT = 1 << 15,   ///< For the sky, its backdrop.
};

/// Where each kind ends among a frame's sorted lights.
typedef struct gl_light_ends {
    uint8_t directional, hemispheric, point, spot;
} gl_light_ends;

/// All that a program is specialised for. A driver that draws on the CPU runs both sides of every
/// branch, so each choice is made when compiling. Keys are compared as bytes, and whatever does not
/// matter to a program is zero.
typedef struct gl_program_key {
    uint8_t kind;    ///< A gl_program_kind.
    uint8_t shading; ///< A seam_shading.
    uint8_t fog;     ///< A seam_fog_mode.
    uint8_t tone;    ///< A seam_tone_curve.
    uint16_t features;
    // Bit i stands for the seam_map_kind i.
    uint16_t maps;
    uint16_t second_uv_maps;
    uint16_t placed_maps; ///< Those that move, turn or scale their uvs.
    gl_light_ends light_ends;
    uint32_t shader;      ///< 1 + its id, or 0.
    uint32_t shader_maps; ///< A bit for each that is used.
} gl_program_key;

/// A game's shader: the statements of its stages.
typedef struct gl_shader {
    char *vertex, *fragment;
    uint32_t uniform_vectors; ///< That the fragment stage needs; at least 1.
    bool has_vertex_stage, discards;
} gl_shader;

typedef struct gl_program {
    gl_program_key key;
    GLuint name;
} gl_program;

#define NO_PROGRAM UINT32_MAX

/// The programs compiled so far. The zero value is empty.
typedef struct gl_programs {
    gl_program *items;
    uint32_t count, capacity;
    uint32_t in_use; ///< An index, or NO_PROGRAM.
} gl_programs;

static inline bool seam_gl_is_lit(seam_shading shading)
{
    return shading == SEAM_SHADING_BLINN_PHONG || shading == SEAM_SHADING_METALLIC_ROUGHNESS;
}

/// Draws with the program for `key` from now on. It is compiled when first asked for.
/// `shader` is the one that the key names, or NULL.
bool seam_gl_programs_use(gl_programs *programs, const gl_program_key *key, const gl_shader *shader,
                          const seam_allocator *allocator, seam_error *error);

/// Deletes the programs whose keys have this `shader`.
void seam_gl_programs_forget(gl_programs *programs, uint32_t shader);

#endif
