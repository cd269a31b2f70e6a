// How far a vertex stage can move a vertex, by running it on intervals in place of numbers.
#include "assets/shader/compiler.h"

#include <math.h>

/// Stands for no bound. Its square is still a float.
static const float VAST = 1e18F;

typedef struct interval {
    float low, high;
} interval;

static interval around_zero(float extent)
{
    return (interval){-extent, extent};
}

static float largest(interval range)
{
    return fmaxf(fabsf(range.low), fabsf(range.high));
}

static interval hull(interval a, interval b)
{
    return (interval){fminf(a.low, b.low), fmaxf(a.high, b.high)};
}

static interval absolute(interval a)
{
    return (interval){fmaxf(fmaxf(a.low, -a.high), 0), largest(a)};
}

/// For an operation that only rises or falls with each operand.
static interval by_corners(uint32_t code, interval a, interval b)
{
    interval range = {VAST, -VAST};
    for (uint32_t corner = 0; corner < 4; corner++) {
        const float result =
            seam_shader_evaluate(code, corner & 1 ? a.high : a.low, corner & 2 ? b.high : b.low);
        const float bounded = seam_clamp(result, -VAST, VAST);
        range = hull(range, (interval){bounded, bounded});
    }
    return range;
}

static interval apply(const seam_shader_op *op, const interval *ranges)
{
    const interval a = ranges[op->operands[0]];
    const interval b = ranges[op->operands[1]];
    switch (op->code) {
    case SEAM_OP_ABS:
        return absolute(a);
    case SEAM_OP_SIN:
        return around_zero(1);
    case SEAM_OP_MOD:
        return hull(b, around_zero(0));
    case SEAM_OP_SELECT:
        return hull(b, ranges[op->operands[2]]);
    case SEAM_OP_FRACT:
    case SEAM_OP_TEXTURE:
    case SEAM_OP_CHANNEL:
        return (interval){0, 1};
    case SEAM_OP_DIVIDE:
        return b.low <= 0 && b.high >= 0 ? around_zero(VAST) : by_corners(op->code, a, b);
    default:
        return op->code == SEAM_OP_MULTIPLY && op->operands[0] == op->operands[1]
                   ? by_corners(op->code, absolute(a), absolute(a))
                   : by_corners(op->code, a, b);
    }
}

seam_vec3 seam_shader_program_reach(const seam_shader_program *program, const float *uniforms,
                                    seam_vec3 size, seam_vec3 extent, float attributes)
{
    const float sizes[] = {size.x, size.y, size.z};
    float extents[] = {extent.x, extent.y, extent.z};
    interval inputs[SEAM_SHADER_SLOTS];
    for (uint32_t slot = 0; slot < SEAM_SHADER_SLOTS; slot++) {
        inputs[slot] = around_zero(slot < SEAM_SHADER_VARYINGS ? attributes : VAST);
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        inputs[SEAM_SHADER_POSITION + axis] = around_zero(extents[axis]);
        inputs[SEAM_SHADER_NORMAL + axis] = around_zero(VAST);
        inputs[SEAM_SHADER_SIZE + axis] = (interval){sizes[axis], sizes[axis]};
    }
    inputs[SEAM_SHADER_TIME] = (interval){0, SEAM_SHADER_TIME_PERIOD};

    const seam_shader_stage *stage = &program->vertex;
    interval ranges[SEAM_MAX_SHADER_OPS];
    for (uint32_t id = 0; id < stage->op_count; id++) {
        const seam_shader_op *op = &stage->ops[id];
        const float number = op->code == SEAM_OP_UNIFORM
                                 ? seam_clamp(uniforms[op->index], -VAST, VAST)
                                 : seam_clamp(op->constant, -VAST, VAST);
        ranges[id] = op->code == SEAM_OP_INPUT     ? inputs[op->index]
                     : op->code >= SEAM_OP_CHANNEL ? apply(op, ranges)
                                                   : (interval){number, number};
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (stage->op_count > 0 && seam_shader_has_slots(stage->writes, axis, 1)) {
            extents[axis] = largest(ranges[stage->results[SEAM_SHADER_POSITION + axis]]);
        }
    }
    return (seam_vec3){extents[0], extents[1], extents[2]};
}
