// Compiles a program for each key that is drawn with, and keeps it.
#include "gl/programs.h"

#include <stdio.h>
#include <string.h>

// The build makes these from the formulas in the top-level shaders/, which the web engines share.
extern const char seam_gl_common_glsl[], seam_gl_vertex_glsl[], seam_gl_lights_glsl[];
extern const char seam_gl_shadow_glsl[], seam_gl_blinn_phong_glsl[], seam_gl_unlit_glsl[];
extern const char seam_gl_metallic_roughness_glsl[], seam_gl_tone_mapping_glsl[];
extern const char seam_gl_fog_glsl[], seam_gl_sky_glsl[], seam_gl_glow_glsl[];
extern const char seam_gl_shaded_glsl[], seam_gl_environment_glsl[];

// It makes these from this adapter's own shaders/.
extern const char seam_gl_frame_glsl[], seam_gl_material_glsl[], seam_gl_light_loop_glsl[];
extern const char seam_gl_mesh_vert[], seam_gl_mesh_frag[], seam_gl_shadow_frag[];
extern const char seam_gl_screen_vert[], seam_gl_sky_frag[], seam_gl_copy_frag[];
extern const char seam_gl_glow_gather_frag[], seam_gl_glow_blur_frag[], seam_gl_glow_add_frag[];
extern const char seam_gl_stage_glsl[];

// ---- The source ----

typedef struct definitions {
    char text[4096];
    size_t length;
} definitions;

static void define(definitions *all, const char *name, const char *value)
{
    const size_t room = sizeof all->text - all->length;
    const size_t length = snprintf(all->text + all->length, room, "#define %s %s\n", name, value);
    all->length += length < room ? length : 0;
}

static void define_number(definitions *all, const char *name, int value)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%d", value);
    define(all, name, digits);
}

static void define_flag(definitions *all, const char *name, bool value)
{
    define(all, name, value ? "true" : "false");
}

#define DEFINE_ATTRIBUTE(name) define_number(all, "ATTRIBUTE_" #name, ATTRIBUTE_##name)
#define DEFINE_CONSTANT(name) define_number(all, "SEAM_" #name, SEAM_##name)
#define DEFINE_FEATURE(name) define_flag(all, #name, key->features &FEATURE_##name)

static void define_constants(definitions *all)
{
    DEFINE_ATTRIBUTE(POSITION);
    DEFINE_ATTRIBUTE(NORMAL);
    DEFINE_ATTRIBUTE(TANGENT);
    DEFINE_ATTRIBUTE(FIRST_UV);
    DEFINE_ATTRIBUTE(SECOND_UV);
    DEFINE_ATTRIBUTE(VERTEX_COLOR);
    DEFINE_ATTRIBUTE(UV_WINDOW);
    DEFINE_ATTRIBUTE(SHADER_INSTANCE);
    DEFINE_ATTRIBUTE(INSTANCE_COLOR);
    DEFINE_ATTRIBUTE(MATRIX);
    DEFINE_CONSTANT(MAX_LIGHTS);
    DEFINE_CONSTANT(ENVIRONMENT_LEVELS);
    DEFINE_CONSTANT(MAX_UNIFORM_FLOATS);
    DEFINE_CONSTANT(MAP_ALBEDO);
    DEFINE_CONSTANT(MAP_EMISSIVE);
    DEFINE_CONSTANT(MAP_NORMAL);
    DEFINE_CONSTANT(MAP_ROUGHNESS);
    DEFINE_CONSTANT(MAP_OCCLUSION);
    DEFINE_CONSTANT(MAP_KINDS);
    DEFINE_CONSTANT(SHADING_BLINN_PHONG);
    DEFINE_CONSTANT(SHADING_METALLIC_ROUGHNESS);
    DEFINE_CONSTANT(FOG_NONE);
    DEFINE_CONSTANT(FOG_LINEAR);
    DEFINE_CONSTANT(FOG_EXP);
    DEFINE_CONSTANT(TONE_OFF);
    DEFINE_CONSTANT(TONE_STANDARD);
    DEFINE_CONSTANT(TONE_ACES);
}

static void define_features(definitions *all, const gl_program_key *key)
{
    DEFINE_FEATURE(TWO_SIDED);
    DEFINE_FEATURE(CUT_OUT);
    DEFINE_FEATURE(VERTEX_COLORS);
    DEFINE_FEATURE(HAS_FIRST_UVS);
    DEFINE_FEATURE(HAS_SECOND_UVS);
    DEFINE_FEATURE(UV_WINDOWS);
    DEFINE_FEATURE(HIGHLIGHTS);
    DEFINE_FEATURE(SKY_HIGHLIGHTS);
    DEFINE_FEATURE(RECEIVES_SHADOW);
    DEFINE_FEATURE(BLENDED);
    DEFINE_FEATURE(ADDITIVE);
    DEFINE_FEATURE(GLOWS);
    DEFINE_FEATURE(VERTICAL);
    DEFINE_FEATURE(ENVIRONMENT);
    // It decides whether an output is declared, so the preprocessor must be able to read it.
    define_number(all, "WRITES_GLOW", (key->features & FEATURE_WRITES_GLOW) != 0);
}

static void define_key(definitions *all, const gl_program_key *key)
{
    define_flag(all, "CASTS_SHADOW", key->kind == PROGRAM_SHADOW);
    define_flag(all, "LIT", seam_gl_is_lit(key->shading));
    define_flag(all, "LINEAR",
                key->shading == SEAM_SHADING_UNLIT_LINEAR ||
                    key->shading == SEAM_SHADING_METALLIC_ROUGHNESS);
    define_number(all, "SHADING", key->shading);
    define_number(all, "FOG", key->fog);
    define_number(all, "TONE", key->tone);
    define_number(all, "MAPS", key->maps);
    define_number(all, "SECOND_UV_MAPS", key->second_uv_maps);
    define_number(all, "PLACED_MAPS", key->placed_maps);
    define_number(all, "DIRECTIONAL_END", key->light_ends.directional);
    define_number(all, "HEMISPHERIC_END", key->light_ends.hemispheric);
    if (key->features & FEATURE_COUNTS_LIGHTS) {
        define(all, "POINT_END", "point_end");
        define(all, "SPOT_END", "spot_end");
    } else {
        define_number(all, "POINT_END", key->light_ends.point);
        define_number(all, "SPOT_END", key->light_ends.spot);
    }
}

static void define_shader(definitions *all, const gl_program_key *key, const gl_shader *shader)
{
    define_number(all, "HAS_SHADER", shader != NULL);
    define_flag(all, "DISCARDS", shader != NULL && shader->discards);
    define_number(all, "UNIFORM_VECTORS", shader != NULL ? (int)shader->uniform_vectors : 0);
    define_number(all, "SHADER_MAPS", (int)key->shader_maps);
}

/// The files of one stage, in order. Those that are left over are NULL.
typedef struct stage_files {
    const char *texts[9];
} stage_files;

static stage_files vertex_files(const gl_program_key *key)
{
    const bool draws_meshes = key->kind == PROGRAM_MESH || key->kind == PROGRAM_SHADOW;
    return draws_meshes ? (stage_files){{seam_gl_vertex_glsl, seam_gl_mesh_vert}}
                        : (stage_files){{seam_gl_screen_vert}};
}

static stage_files mesh_fragment_files(seam_shading shading)
{
    if (!seam_gl_is_lit(shading)) {
        return (stage_files){{seam_gl_unlit_glsl, seam_gl_tone_mapping_glsl, seam_gl_fog_glsl,
                              seam_gl_material_glsl, seam_gl_mesh_frag}};
    }
    const char *formulas = shading == SEAM_SHADING_BLINN_PHONG ? seam_gl_blinn_phong_glsl
                                                               : seam_gl_metallic_roughness_glsl;
    return (stage_files){{seam_gl_lights_glsl, seam_gl_shadow_glsl, seam_gl_environment_glsl,
                          formulas, seam_gl_tone_mapping_glsl, seam_gl_fog_glsl,
                          seam_gl_material_glsl, seam_gl_light_loop_glsl, seam_gl_mesh_frag}};
}

static stage_files fragment_files(const gl_program_key *key)
{
    static const stage_files of_kind[] = {
        [PROGRAM_SHADOW] = {{seam_gl_material_glsl, seam_gl_shadow_frag}},
        [PROGRAM_SKY] = {{seam_gl_sky_glsl, seam_gl_environment_glsl, seam_gl_tone_mapping_glsl,
                          seam_gl_sky_frag}},
        [PROGRAM_COPY] = {{seam_gl_copy_frag}},
        [PROGRAM_GLOW_GATHER] = {{seam_gl_glow_glsl, seam_gl_glow_gather_frag}},
        [PROGRAM_GLOW_BLUR] = {{seam_gl_glow_glsl, seam_gl_glow_blur_frag}},
        [PROGRAM_GLOW_ADD] = {{seam_gl_glow_glsl, seam_gl_glow_add_frag}},
    };
    return key->kind == PROGRAM_MESH ? mesh_fragment_files(key->shading) : of_kind[key->kind];
}

// ---- Compiling ----

/// `statements` are those of a game's shader, or NULL.
static bool attach_stage(GLuint program, GLenum stage, const definitions *all, stage_files files,
                         const char *statements, seam_error *error)
{
    const char *parts[9 + SEAM_COUNT(files.texts)] = {"#version 330 core\n", all->text,
                                                      seam_gl_common_glsl,   seam_gl_frame_glsl,
                                                      seam_gl_shaded_glsl,   seam_gl_stage_glsl};
    GLsizei count = 6;
    for (uint32_t i = 0; i < SEAM_COUNT(files.texts) && files.texts[i] != NULL; i++) {
        parts[count++] = files.texts[i];
    }
    if (statements != NULL) {
        parts[count++] = "void run_stage(inout SeamShaded s) {";
        parts[count++] = statements;
        parts[count++] = "}";
    }
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[400] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "the OpenGL driver refused a shader: %s",
                       log);
    }
    // An attached shader lives on until its program is deleted.
    glDeleteShader(shader);
    return compiled;
}

static bool link_stages(GLuint program, seam_error *error)
{
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[400] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "the OpenGL driver refused a program: %s",
                       log);
    }
    return linked;
}

static void bind_block(GLuint program, const char *name, GLuint binding)
{
    const GLuint block = glGetUniformBlockIndex(program, name);
    if (block != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, block, binding);
    }
}

/// Leaves the program in use. A sampler that it lacks has location -1, which OpenGL ignores.
static void bind_inputs(GLuint program)
{
    static const char *const sampler_of_unit[] = {
        [SEAM_MAP_ALBEDO] = "albedo_map",
        [SEAM_MAP_EMISSIVE] = "emissive_map",
        [SEAM_MAP_NORMAL] = "normal_map",
        [SEAM_MAP_ROUGHNESS] = "roughness_map",
        [SEAM_MAP_OCCLUSION] = "occlusion_map",
        [UNIT_SHADOW_MAP] = "shadow_map",
        [UNIT_SOURCE] = "source",
        [UNIT_UNIFORM_ROWS] = "uniform_rows",
        [UNIT_ENVIRONMENT] = "environment_tiles",
        [UNIT_BACKDROP] = "backdrop",
        [UNIT_SHADER_MAPS + 0] = "shader_map0",
        [UNIT_SHADER_MAPS + 1] = "shader_map1",
        [UNIT_SHADER_MAPS + 2] = "shader_map2",
        [UNIT_SHADER_MAPS + 3] = "shader_map3",
    };
    bind_block(program, "Frame", BINDING_FRAME);
    bind_block(program, "Material", BINDING_MATERIAL);
    glUseProgram(program);
    for (uint32_t unit = 0; unit < SEAM_COUNT(sampler_of_unit); unit++) {
        glUniform1i(glGetUniformLocation(program, sampler_of_unit[unit]), (GLint)unit);
    }
}

static GLuint compile(const gl_program_key *key, const gl_shader *shader, seam_error *error)
{
    definitions all = {0};
    define_constants(&all);
    define_features(&all, key);
    define_key(&all, key);
    define_shader(&all, key, shader);
    const gl_shader stages = shader != NULL ? *shader : (gl_shader){0};
    const GLuint program = glCreateProgram();
    if (!attach_stage(program, GL_VERTEX_SHADER, &all, vertex_files(key), stages.vertex, error) ||
        !attach_stage(program, GL_FRAGMENT_SHADER, &all, fragment_files(key), stages.fragment,
                      error) ||
        !link_stages(program, error)) {
        glDeleteProgram(program);
        return 0;
    }
    bind_inputs(program);
    return program;
}

// ---- The cache ----

static bool has_key(const gl_program *program, const gl_program_key *key)
{
    return memcmp(&program->key, key, sizeof *key) == 0;
}

bool seam_gl_programs_use(gl_programs *programs, const gl_program_key *key, const gl_shader *shader,
                          const seam_allocator *allocator, seam_error *error)
{
    if (programs->in_use < programs->count && has_key(&programs->items[programs->in_use], key)) {
        return true;
    }
    for (uint32_t i = 0; i < programs->count; i++) {
        if (has_key(&programs->items[i], key)) {
            glUseProgram(programs->items[i].name);
            programs->in_use = i;
            return true;
        }
    }
    if (!seam_reserve(allocator, &programs->items, &programs->capacity, programs->count + 1,
                      sizeof *programs->items)) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a shader program");
    }
    const GLuint program = compile(key, shader, error);
    if (program != 0) {
        programs->in_use = programs->count;
        programs->items[programs->count++] = (gl_program){*key, program};
    }
    return program != 0;
}

void seam_gl_programs_forget(gl_programs *programs, uint32_t shader)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < programs->count; i++) {
        if (programs->items[i].key.shader == shader) {
            glDeleteProgram(programs->items[i].name);
        } else {
            programs->items[kept++] = programs->items[i];
        }
    }
    programs->count = kept;
    programs->in_use = NO_PROGRAM;
}
