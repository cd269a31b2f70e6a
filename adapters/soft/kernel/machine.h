// Runs a shader's steps. A vertex or a pixel a lane.
#ifndef SOFT_KERNEL_MACHINE_H
#define SOFT_KERNEL_MACHINE_H

#include "soft/kernel/sample.h"

enum {
    /// A step takes so many vectors at a time. A register that is the same in all lanes holds no
    /// more, and is read again and again.
    STRIDE = 4
};

/// One run of a program over some vectors.
typedef struct machine_run {
    const soft_scene *scene;
    const seam_material_data *material;
    const soft_program *program;
    soft_machine *machine;
    uint32_t count;
    floats rows[REGISTER_VECTORS]; ///< Of each lane's uniforms.
    uint32_t first_wide;           ///< The registers before it are the same in all lanes.
} machine_run;

INLINE floats *register_at(const machine_run *run, uint32_t number)
{
    return (floats *)(run->machine->registers + (size_t)number * REGISTER_SIZE);
}

/// One vector of what the program wrote to a slot.
INLINE floats result_of(const machine_run *run, uint32_t slot, uint32_t vector)
{
    const uint32_t number = run->program->results[slot];
    return register_at(run, number)[number < run->first_wide ? 0 : vector];
}

/// Within 1e-6 for the angles that a float holds that finely. The polynomial is minimax.
INLINE floats sine_of(floats angle)
{
    const floats shift = splat(0x1.8p23F);
    const floats shifted = multiply_add(angle, splat(0.31830989F), shift);
    const floats half_turns = shifted - shift;
    const floats rest = multiply_add(half_turns, splat(-9.6765359e-4F),
                                     multiply_add(half_turns, splat(-3.140625F), angle));
    const floats square = rest * rest;
    floats series = multiply_add(square, splat(-0.00018363F), splat(0.00830629F));
    series = multiply_add(square, series, splat(-0.16664824F));
    series = multiply_add(square, series, splat(0.9999966F));
    return (floats)((uints)(series * rest) ^ (uints)shifted << 31);
}

SILHOUETTE void read_texels(const machine_run *run, const soft_step *step)
{
    const seam_map_data *map = &run->material->shader_maps[step->index];
    for (uint32_t i = 0; i < run->count; i++) {
        floats given[3];
        for (int operand = 0; operand < 3; operand++) {
            const uint32_t number = step->operands[operand];
            given[operand] = register_at(run, number)[number < run->first_wide ? 0 : i];
        }
        floats4 texel = {splat(1), splat(1), splat(1), splat(1)};
        if (map->used) {
            const soft_texture *texture = &run->scene->textures[map->texture];
            texel =
                sample_texture(texture, map, (floats2){given[0], given[1]},
                               has_levels(texture, map) ? level_for(texture, given[2]) : splat(0));
        }
        register_at(run, step->target)[i] = texel.x;
        register_at(run, step->target + 1U)[i] = texel.y;
        register_at(run, step->target + 2U)[i] = texel.z;
        register_at(run, step->target + 3U)[i] = texel.w;
    }
}

INLINE floats footprint_in(const machine_run *run, uint32_t texture, floats across, floats down)
{
    const seam_map_data *map = &run->material->shader_maps[texture];
    return map->used
               ? squared_texels(run->scene->textures[map->texture].levels, (floats2){across, down})
               : splat(0);
}

#define EACH_VECTOR(result)                                                                        \
    for (; out < end; out += STRIDE, a += a_stride, b += b_stride, c += c_stride) {                \
        UNROLLED                                                                                   \
        for (int i = 0; i < STRIDE; i++) {                                                         \
            out[i] = (result);                                                                     \
        }                                                                                          \
    }                                                                                              \
    break

// NOLINTNEXTLINE(readability-function-cognitive-complexity, readability-function-size): a table.
INLINE void take_step(const machine_run *run, const soft_step *step, uint32_t count)
{
    floats *out = register_at(run, step->target);
    const floats *end = out + count;
    const floats *a = register_at(run, step->operands[0]);
    const floats *b = register_at(run, step->operands[1]);
    const floats *c = register_at(run, step->operands[2]);
    const size_t a_stride = step->operands[0] < run->first_wide ? 0 : STRIDE;
    const size_t b_stride = step->operands[1] < run->first_wide ? 0 : STRIDE;
    const size_t c_stride = step->operands[2] < run->first_wide ? 0 : STRIDE;
    // clang-format off
    switch (step->code) {
    case SEAM_OP_CHANNEL: EACH_VECTOR(a[i]);
    case SEAM_OP_ABS: EACH_VECTOR(absolute(a[i]));
    case SEAM_OP_FLOOR: EACH_VECTOR(floor_of(a[i]));
    case SEAM_OP_FRACT: EACH_VECTOR(a[i] - floor_of(a[i]));
    case SEAM_OP_SQRT: EACH_VECTOR(square_root(maximum(a[i], splat(0))));
    case SEAM_OP_SIN: EACH_VECTOR(sine_of(a[i]));
    case SEAM_OP_EXP2: EACH_VECTOR(exp2_of(clamp(a[i], -126, 126)));
    case SEAM_OP_LOG2: EACH_VECTOR(log2_of(maximum(a[i], splat(1e-37F))));
    case SEAM_OP_ADD: EACH_VECTOR(a[i] + b[i]);
    case SEAM_OP_SUBTRACT: EACH_VECTOR(a[i] - b[i]);
    case SEAM_OP_MULTIPLY: EACH_VECTOR(a[i] * b[i]);
    case SEAM_OP_DIVIDE: EACH_VECTOR(a[i] / b[i]);
    case SEAM_OP_MOD: EACH_VECTOR(a[i] - b[i] * floor_of(a[i] / b[i]));
    case SEAM_OP_MIN: EACH_VECTOR(minimum(a[i], b[i]));
    case SEAM_OP_MAX: EACH_VECTOR(maximum(a[i], b[i]));
    case SEAM_OP_LESS: EACH_VECTOR(keep(a[i] < b[i], splat(1)));
    case SEAM_OP_AT_MOST: EACH_VECTOR(keep(a[i] <= b[i], splat(1)));
    case SEAM_OP_FOOTPRINT: EACH_VECTOR(footprint_in(run, step->index, a[i], b[i]));
    case SEAM_OP_SELECT: EACH_VECTOR(choose(a[i] > 0, b[i], c[i]));
    case STEP_MULTIPLY_ADD: EACH_VECTOR(multiply_add(a[i], b[i], c[i]));
    case STEP_MULTIPLY_SUBTRACT: EACH_VECTOR(multiply_add(a[i], b[i], -c[i]));
    case STEP_SUBTRACT_PRODUCT: EACH_VECTOR(multiply_add(-a[i], b[i], c[i]));
    case STEP_CLAMP: EACH_VECTOR(minimum(maximum(a[i], b[i]), c[i]));
    case SEAM_OP_TEXTURE: read_texels(run, step); break;
    default: break;
    }
    // clang-format on
}

SILHOUETTE void take_steps(const machine_run *run, soft_section section, uint32_t count)
{
    const soft_step *steps = run->program->steps;
    const soft_step *end = &steps[run->program->ends[section]];
    for (const soft_step *step = &steps[run->program->ends[section - 1]]; step < end; step++) {
        take_step(run, step, count);
    }
}

INLINE floats given_for(const machine_run *run, const soft_step *step, floats rows)
{
    const seam_frame *frame = run->scene->frame;
    if (step->code == SEAM_OP_UNIFORM) {
        return (floats)gather((const uint32_t *)frame->uniform_rows,
                              to_ints(rows) * SEAM_MAX_UNIFORM_FLOATS + step->index);
    }
    const float shared[] = {frame->camera.eye.x, frame->camera.eye.y, frame->camera.eye.z,
                            frame->time};
    return splat(step->code == SEAM_OP_INPUT ? shared[step->index - SEAM_SHADER_EYE]
                                             : step->constant);
}

/// Fills the constants, or the uniforms and what follows from them.
SILHOUETTE void load_section(const machine_run *run, soft_section section, bool is_wide)
{
    const soft_program *program = run->program;
    const uint32_t count = is_wide ? run->count : STRIDE;
    const uint32_t first = section == SECTION_CONSTANT ? 0 : program->ends[SECTION_CONSTANT];
    for (uint32_t number = first; number < program->ends[section]; number++) {
        const soft_step *step = &program->steps[number];
        floats *out = register_at(run, step->target);
        for (uint32_t i = 0; step->code < SEAM_OP_CHANNEL && i < count; i++) {
            out[i] = is_wide || i == 0 ? given_for(run, step, run->rows[i]) : out[0];
        }
    }
    if (section == SECTION_UNIFORM) {
        take_steps(run, section, count);
    }
}

/// The stage must have filled in the rows, and the registers of the inputs.
SILHOUETTE void run_program(machine_run *run)
{
    soft_machine *machine = run->machine;
    const float row = run->rows[0][0];
    ints is_alike = splat_int(-1);
    for (uint32_t i = 0; i < run->count; i++) {
        is_alike &= run->rows[i] == row;
    }
    const bool is_wide = !all(is_alike);
    // Up to the inputs, each step has the register of its own number.
    run->first_wide = run->program->ends[is_wide ? SECTION_CONSTANT : SECTION_UNIFORM];
    if (machine->program != run->program) {
        load_section(run, SECTION_CONSTANT, false);
    }
    if (machine->program != run->program || machine->row != row || is_wide) {
        load_section(run, SECTION_UNIFORM, is_wide);
    }
    machine->program = run->program;
    machine->row = is_wide ? -1 : row;
    take_steps(run, SECTION_VARYING, run->count);
}

INLINE const soft_step *first_input(const soft_program *program)
{
    return &program->steps[program->ends[SECTION_UNIFORM]];
}

INLINE const soft_step *end_of_inputs(const soft_program *program)
{
    return &program->steps[program->ends[SECTION_INPUT]];
}

#endif
