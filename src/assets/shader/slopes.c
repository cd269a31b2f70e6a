// How fast a texture's coordinates change across the screen, by the chain rule. A GPU compares
// neighbouring pixels, but on a CPU those may show another triangle, or nothing.
#include "assets/shader/compiler.h"

static bool is_interpolated(uint32_t slot)
{
    return (slot >= SEAM_SHADER_UVS && slot < SEAM_SHADER_COLOR) ||
           (slot >= SEAM_SHADER_VARYINGS && slot < SEAM_SHADER_ALBEDO) ||
           (slot >= SEAM_SHADER_WORLD && slot < SEAM_SHADER_ORIGIN);
}

static shader_id quotient(shader_compiler *c, shader_id slope, shader_id divisor)
{
    return slope != SHADER_ZERO ? BINARY(DIVIDE, slope, divisor) : slope;
}

/// The slopes of its operands are in the compiler's scratch. Jumps count for nothing.
static shader_id slope_of(shader_compiler *c, shader_id id, seam_shader_opcode step)
{
    const seam_shader_op op = c->ops[id];
    const shader_id a = op.operands[0];
    const shader_id b = op.operands[1];
    const shader_id da = c->scratch[a];
    const shader_id db = c->scratch[b];
    switch (op.code) {
    case SEAM_OP_INPUT:
        return is_interpolated(op.index)
                   ? seam_shader_emit(c, (seam_shader_op){(uint8_t)step, op.index})
                   : SHADER_ZERO;
    case SEAM_OP_ABS:
        return seam_shader_select(c, BINARY(LESS, a, SHADER_ZERO),
                                  BINARY(SUBTRACT, SHADER_ZERO, da), da);
    case SEAM_OP_FRACT:
    case SEAM_OP_MOD:
        return da;
    case SEAM_OP_SQRT:
        return quotient(c, da, BINARY(ADD, id, id));
    case SEAM_OP_SIN:
        return BINARY(MULTIPLY, da, UNARY(SIN, BINARY(ADD, a, CONSTANT(SEAM_PI / 2))));
    case SEAM_OP_EXP2:
        return BINARY(MULTIPLY, da, BINARY(MULTIPLY, id, CONSTANT(0.69314718F)));
    case SEAM_OP_LOG2:
        return quotient(c, da, BINARY(MULTIPLY, a, CONSTANT(0.69314718F)));
    case SEAM_OP_ADD:
    case SEAM_OP_SUBTRACT:
        return seam_shader_apply(c, op.code, da, db);
    case SEAM_OP_MULTIPLY: {
        const shader_id first = BINARY(MULTIPLY, da, b);
        return BINARY(ADD, first, BINARY(MULTIPLY, a, db));
    }
    case SEAM_OP_DIVIDE:
        return quotient(c, BINARY(SUBTRACT, da, BINARY(MULTIPLY, id, db)), b);
    case SEAM_OP_MIN:
        return seam_shader_select(c, BINARY(LESS, a, b), da, db);
    case SEAM_OP_MAX:
        return seam_shader_select(c, BINARY(LESS, a, b), db, da);
    case SEAM_OP_SELECT:
        return seam_shader_select(c, a, db, c->scratch[op.operands[2]]);
    default:
        return SHADER_ZERO;
    }
}

static shader_id footprint_along(shader_compiler *c, uint8_t texture, shader_id u, shader_id v,
                                 seam_shader_opcode step)
{
    const uint32_t count = (u > v ? u : v) + 1U;
    memset(c->scratch, 0, count * sizeof *c->scratch);
    c->scratch[u] = c->scratch[v] = 1;
    for (uint32_t id = count - 1; id > 0; id--) {
        const seam_shader_op *op = &c->ops[id];
        const bool passes_on = c->scratch[id] != 0 && op->code != SEAM_OP_CHANNEL;
        for (uint32_t i = 0; passes_on && i < seam_shader_operand_count(op->code); i++) {
            c->scratch[op->operands[i]] = 1;
        }
    }
    for (uint32_t id = 0; id < count; id++) {
        c->scratch[id] = c->scratch[id] != 0 ? slope_of(c, (shader_id)id, step) : SHADER_ZERO;
    }
    return seam_shader_emit(
        c, (seam_shader_op){SEAM_OP_FOOTPRINT, texture, {c->scratch[u], c->scratch[v]}});
}

shader_id seam_shader_footprint(shader_compiler *c, uint8_t texture, shader_id u, shader_id v)
{
    const shader_id across = footprint_along(c, texture, u, v, SEAM_OP_STEP_X);
    return BINARY(MAX, across, footprint_along(c, texture, u, v, SEAM_OP_STEP_Y));
}
