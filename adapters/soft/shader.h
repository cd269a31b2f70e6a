// A shader as the kernel runs it: steps on registers that each hold a run of vectors.
//
// One step works through the whole run before the next is looked at, so choosing steps costs little
// and nothing is compiled at run time.
#ifndef SOFT_SHADER_H
#define SOFT_SHADER_H

#include "soft/memory.h"

#include <seam/assets/shader.h>

enum {
    REGISTER_VECTORS = 16,
    /// For the widest vectors, and a cache line more, so that registers start in different sets.
    REGISTER_SIZE = REGISTER_VECTORS * 32 + CACHE_LINE,
};

/// Steps that each do the work of two operations.
enum {
    STEP_MULTIPLY_ADD = SEAM_OP_TEXTURE + 1, ///< a * b + c
    STEP_MULTIPLY_SUBTRACT,                  ///< a * b - c
    STEP_SUBTRACT_PRODUCT,                   ///< c - a * b
    STEP_CLAMP,                              ///< min(max(a, b), c)
};

/// A program's steps and its registers are both in this order.
typedef enum soft_section {
    SECTION_CONSTANT,
    SECTION_UNIFORM, ///< The same for a whole instance, and so mostly for a whole run.
    SECTION_INPUT,   ///< The stage fills these registers.
    SECTION_VARYING,
    SECTION_COUNT,
} soft_section;

typedef struct soft_step {
    uint8_t code; ///< A seam_shader_opcode, or one of the four above.
    uint8_t index;
    uint16_t target, operands[3];
    float constant;
} soft_step;

typedef struct soft_program {
    soft_step *steps;
    uint32_t ends[SECTION_COUNT];
    uint32_t texel_register; ///< A texture is read into four from here on.
    uint32_t register_count;
    uint64_t reads, writes;
    bool reads_steps; ///< SEAM_OP_STEP_X or SEAM_OP_STEP_Y.
    uint16_t results[SEAM_SHADER_SLOTS];
} soft_program;

/// The zero value is no shader.
typedef struct soft_shader {
    soft_program vertex, fragment;
    soft_program test; ///< As much of the fragment stage as tells whether a pixel is dropped.
} soft_shader;

/// A thread's registers, and what they hold already.
typedef struct soft_machine {
    _Alignas(CACHE_LINE) char *registers;
    const soft_program *program;
    float row; ///< Of the uniforms, or -1.
} soft_machine;

/// Returns false when memory has run out.
bool seam_soft_shader_make(soft_shader *shader, const seam_shader_program *program,
                           const seam_allocator *allocator);
void seam_soft_shader_free(soft_shader *shader, const seam_allocator *allocator);

#endif
