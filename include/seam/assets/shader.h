// A shader's source, checked and turned into plain data that any renderer can run.
//
// Loops are unrolled, functions inlined and both sides of each branch computed, so a stage is one
// straight run of operations on floats. docs/shaders.md describes the language. Games use
// <seam/render/shader.h>, and only adapters and tools need this header.
#ifndef SEAM_ASSETS_SHADER_H
#define SEAM_ASSETS_SHADER_H

#include <seam/math.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_SHADER_SIZE 65536 ///< In bytes.
#define SEAM_MAX_SHADER_OPS 4096   ///< In each stage.
#define SEAM_MAX_SHADER_NAME 47
#define SEAM_MAX_SHADER_TEXTURES 4
#define SEAM_MAX_UNIFORM_FLOATS 32
#define SEAM_MAX_VARYING_FLOATS 8

/// TIME starts again at 0 after this many seconds, before a float grows too coarse for motion.
#define SEAM_SHADER_TIME_PERIOD 3600

/// Where each value that a stage reads or writes starts. A vector takes a slot for each part.
typedef enum seam_shader_slot {
    SEAM_SHADER_POSITION = 0, ///< Vertex stage: as the geometry has it.
    /// As the geometry has it. In the fragment stage it is the n of seam_shading.
    SEAM_SHADER_NORMAL = 3,
    SEAM_SHADER_UVS = 6,    ///< Both sets.
    SEAM_SHADER_COLOR = 10, ///< Of the vertex.
    /// They start at 0 in the vertex stage, and reach the fragment stage interpolated.
    SEAM_SHADER_VARYINGS = 14,
    // Fragment stage: the base, emission, m, r and o of seam_shading.
    SEAM_SHADER_ALBEDO = 22,
    SEAM_SHADER_ALPHA = 25,
    SEAM_SHADER_EMISSION = 26,
    SEAM_SHADER_METALLIC = 29,
    SEAM_SHADER_ROUGHNESS = 30,
    SEAM_SHADER_OCCLUSION = 31,
    SEAM_SHADER_DISCARD = 32, ///< Never read. Above 0, the fragment is dropped, from shadows too.
    // The rest are never written.
    SEAM_SHADER_VIEW = 33,   ///< Fragment stage: the v of seam_shading.
    SEAM_SHADER_WORLD = 36,  ///< The place in the world; for a vertex, before the stage moves it.
    SEAM_SHADER_ORIGIN = 39, ///< The translation of the instance's matrix.
    SEAM_SHADER_SIZE = 42,   ///< Vertex stage: see seam_shader_instance.
    SEAM_SHADER_EYE = 45,
    SEAM_SHADER_TIME = 48,
    SEAM_SHADER_SLOTS = 49,
} seam_shader_slot;

/// a, b and c are the results of an operation's operands.
typedef enum seam_shader_opcode {
    SEAM_OP_CONSTANT,
    SEAM_OP_INPUT,   ///< The slot `index`.
    SEAM_OP_UNIFORM, ///< The float `index` of the instance's uniforms.
    /// How much the slot `index`, a uv, a varying or the place in the world, changes from a pixel
    /// to the next in its row and in its column. Only footprints depend on these.
    SEAM_OP_STEP_X,
    SEAM_OP_STEP_Y,
    // One operand.
    SEAM_OP_CHANNEL, ///< Part `index` of a, which is the last SEAM_OP_TEXTURE before it.
    SEAM_OP_ABS,
    SEAM_OP_FLOOR,
    SEAM_OP_FRACT,
    SEAM_OP_SQRT, ///< Of max(a, 0).
    SEAM_OP_SIN,
    SEAM_OP_EXP2, ///< Of clamp(a, -126, 126).
    SEAM_OP_LOG2, ///< Of max(a, 1e-37).
    // Two operands.
    SEAM_OP_ADD,
    SEAM_OP_SUBTRACT,
    SEAM_OP_MULTIPLY,
    SEAM_OP_DIVIDE,
    SEAM_OP_MOD, ///< a - b * floor(a / b)
    SEAM_OP_MIN,
    SEAM_OP_MAX,
    SEAM_OP_LESS,      ///< a < b ? 1 : 0
    SEAM_OP_AT_MOST,   ///< a <= b ? 1 : 0
    SEAM_OP_FOOTPRINT, ///< The squared length of the step (a, b), in texels of texture `index`.
    // Three operands.
    SEAM_OP_SELECT, ///< a > 0 ? b : c
    /// Reads texture `index` at (a, b). c is the pixel's larger footprint, which chooses the level;
    /// a GPU finds that by itself.
    SEAM_OP_TEXTURE,
} seam_shader_opcode;

typedef struct seam_shader_op {
    uint8_t code; ///< A seam_shader_opcode.
    uint8_t index;
    uint16_t operands[3]; ///< The numbers of earlier operations.
    float constant;
} seam_shader_op;

/// One that writes no slot does nothing.
typedef struct seam_shader_stage {
    const seam_shader_op *ops;
    uint32_t op_count;
    uint64_t reads, writes;              ///< A bit for each slot.
    uint16_t results[SEAM_SHADER_SLOTS]; ///< The operation that each written slot takes.
    /// The same as statements of GLSL, on the `SeamShaded s` of shaders/shaded.glsl. They call
    /// `vec4 seam_uniforms(int)`, and `vec4 seam_texture0(vec2)` and so on.
    const char *glsl;
} seam_shader_stage;

typedef enum seam_uniform_kind {
    SEAM_UNIFORM_FLOAT, ///< Or a vector.
    SEAM_UNIFORM_INT,
    SEAM_UNIFORM_BOOL,
    SEAM_UNIFORM_TEXTURE,
} seam_uniform_kind;

typedef struct seam_shader_uniform {
    char name[SEAM_MAX_SHADER_NAME + 1];
    seam_uniform_kind kind;
    uint32_t first;              ///< Among the floats, or among the textures.
    uint32_t count;              ///< Of floats; 0 for a texture.
    bool is_color;               ///< It is sRGB, and is decoded for the linear shadings.
    bool is_nearest, is_clamped; ///< Of a texture.
    float minimum, maximum;      ///< For a slider. Both are 0 when the shader gives none.
} seam_shader_uniform;

typedef struct seam_shader_program {
    seam_shader_stage vertex, fragment;
    seam_shader_uniform uniforms[SEAM_MAX_UNIFORM_FLOATS + SEAM_MAX_SHADER_TEXTURES];
    uint32_t uniform_count;
    float defaults[SEAM_MAX_UNIFORM_FLOATS];
    bool is_unshaded, is_two_sided, is_additive; ///< Its render modes.
} seam_shader_program;

/// Checks and translates `size` bytes of text. On failure returns false and fills `error` with the
/// line, the column and the cause; the caller adds the file. Release the program either way.
SEAM_API bool seam_shader_compile(const char *source, size_t size, const seam_allocator *allocator,
                                  seam_shader_program *program, seam_error *error);
SEAM_API void seam_shader_program_release(seam_shader_program *program,
                                          const seam_allocator *allocator);

/// The uniform with this name, or NULL.
SEAM_API const seam_shader_uniform *seam_shader_program_find(const seam_shader_program *program,
                                                             const char *name);

/// How far from the origin, along each axis, the vertex stage can put a vertex that starts within
/// `extent` of it and has no uv or colour beyond `attributes`. Where nothing bounds that, it is
/// vast.
SEAM_API seam_vec3 seam_shader_program_reach(const seam_shader_program *program,
                                             const float *uniforms, seam_vec3 size,
                                             seam_vec3 extent, float attributes);

SEAM_API inline uint32_t seam_shader_operand_count(uint32_t code)
{
    return (uint32_t)(code >= SEAM_OP_CHANNEL) + (code >= SEAM_OP_ADD) + (code >= SEAM_OP_SELECT);
}

/// Whether the `reads` or `writes` of a stage hold any of `count` slots.
SEAM_API inline bool seam_shader_has_slots(uint64_t slots, uint32_t first, uint32_t count)
{
    return (slots >> first & ((1U << count) - 1)) != 0;
}

SEAM_END_DECLARATIONS

#endif
