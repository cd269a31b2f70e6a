// Adds operations, folding constants and sharing what is computed twice.
#include "assets/shader/compiler.h"

#include <float.h>
#include <math.h>

float seam_shader_evaluate(uint32_t code, float a, float b)
{
    switch (code) {
    case SEAM_OP_ABS:
        return fabsf(a);
    case SEAM_OP_FLOOR:
        return floorf(a);
    case SEAM_OP_FRACT:
        return a - floorf(a);
    case SEAM_OP_SQRT:
        return sqrtf(fmaxf(a, 0));
    case SEAM_OP_SIN:
        return seam_sin(a);
    case SEAM_OP_EXP2:
        return exp2f(seam_clamp(a, -126, 126));
    case SEAM_OP_LOG2:
        return log2f(fmaxf(a, 1e-37F));
    case SEAM_OP_ADD:
        return a + b;
    case SEAM_OP_SUBTRACT:
        return a - b;
    case SEAM_OP_MULTIPLY:
        return a * b;
    case SEAM_OP_DIVIDE:
        return a / b;
    case SEAM_OP_MOD:
        return a - b * floorf(a / b);
    case SEAM_OP_MIN:
        return fminf(a, b);
    case SEAM_OP_MAX:
        return fmaxf(a, b);
    case SEAM_OP_LESS:
        return a < b ? 1 : 0;
    default:
        return a <= b ? 1 : 0;
    }
}

shader_id seam_shader_emit(shader_compiler *c, seam_shader_op op)
{
    if (c->failed || (c->reached == SHADER_ZERO && op.code != SEAM_OP_CONSTANT)) {
        return SHADER_ZERO;
    }
    seam_index_key key = {0, (uint32_t)op.code << 8 | op.index};
    if (op.code == SEAM_OP_CONSTANT) {
        memcpy(&key.wide, &op.constant, sizeof op.constant);
    } else {
        memcpy(&key.wide, op.operands, sizeof op.operands);
    }
    const uint32_t known = seam_index_map_get(&c->known_ops, key);
    if (known != 0) {
        return (shader_id)(known - 1);
    }
    if (c->op_count == SHADER_MOST_EMITTED) {
        seam_shader_fail_limit(c, SEAM_MAX_SHADER_OPS, "operations in a stage");
        return SHADER_ZERO;
    }
    if (!seam_index_map_put(&c->known_ops, key, c->op_count + 1, c->allocator)) {
        seam_shader_fail(c, c->token.place, "out of memory for a shader");
        c->error->code = SEAM_ERROR_MEMORY;
        return SHADER_ZERO;
    }
    c->ops[c->op_count] = op;
    return (shader_id)c->op_count++;
}

/// GLSL cannot spell a number that is not finite.
shader_id seam_shader_constant(shader_compiler *c, float number)
{
    const float finite = isnan(number) || number == 0 ? 0 : seam_clamp(number, -FLT_MAX, FLT_MAX);
    return seam_shader_emit(c, (seam_shader_op){SEAM_OP_CONSTANT, .constant = finite});
}

shader_id seam_shader_input(shader_compiler *c, uint32_t slot)
{
    return seam_shader_emit(c, (seam_shader_op){SEAM_OP_INPUT, (uint8_t)slot});
}

shader_id seam_shader_apply(shader_compiler *c, seam_shader_opcode code, shader_id a, shader_id b)
{
    if (c->ops[a].code == SEAM_OP_CONSTANT && c->ops[b].code == SEAM_OP_CONSTANT) {
        return CONSTANT(seam_shader_evaluate(code, c->ops[a].constant, c->ops[b].constant));
    }
    const bool is_sum = code == SEAM_OP_ADD;
    const bool is_product = code == SEAM_OP_MULTIPLY;
    if ((is_sum || is_product) && a < b) {
        return seam_shader_apply(c, code, b, a);
    }
    if (is_product && b == SHADER_ZERO) {
        return SHADER_ZERO;
    }
    if ((b == SHADER_ZERO && (is_sum || code == SEAM_OP_SUBTRACT)) ||
        (b == SHADER_ONE && (is_product || code == SEAM_OP_DIVIDE))) {
        return a;
    }
    return seam_shader_emit(c, (seam_shader_op){(uint8_t)code, 0, {a, b}});
}

shader_id seam_shader_select(shader_compiler *c, shader_id truth, shader_id yes, shader_id no)
{
    if (yes == no || c->ops[truth].code == SEAM_OP_CONSTANT) {
        return c->ops[truth].constant > 0 ? yes : no;
    }
    return yes == SHADER_ONE && no == SHADER_ZERO
               ? truth
               : seam_shader_emit(c, (seam_shader_op){SEAM_OP_SELECT, 0, {truth, yes, no}});
}
