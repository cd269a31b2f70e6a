// A shader on the canvas sees a whole node, in the node's units, whichever of its quads is drawn.
#include "assets/internal.h"
#include "assets/shader/compiler.h"

enum {
    PART = SEAM_FLAT_UNIFORM_FLOATS + offsetof(seam_flat_uniforms, part) / sizeof(float),
    BOUNDS = SEAM_FLAT_UNIFORM_FLOATS + offsetof(seam_flat_uniforms, bounds) / sizeof(float),
    TO_WORLD = SEAM_FLAT_UNIFORM_FLOATS + offsetof(seam_flat_uniforms, to_world) / sizeof(float),
};

static shader_id uniform(shader_compiler *c, uint32_t index)
{
    return seam_shader_emit(c, (seam_shader_op){SEAM_OP_UNIFORM, (uint8_t)index});
}

/// From a share of a box, along one axis, to a place.
static shader_id from_share(shader_compiler *c, uint32_t box, uint32_t axis, shader_id share)
{
    const shader_id along = BINARY(MULTIPLY, share, uniform(c, box + 2 + axis));
    return BINARY(ADD, along, uniform(c, box + axis));
}

static shader_id to_share(shader_compiler *c, uint32_t box, uint32_t axis, shader_id place)
{
    const shader_id along = BINARY(SUBTRACT, place, uniform(c, box + axis));
    return BINARY(DIVIDE, along, uniform(c, box + 2 + axis));
}

void seam_shader_enter_flat_space(shader_compiler *c)
{
    shader_id *cells = c->cells;
    for (uint32_t axis = 0; axis < 2; axis++) {
        const shader_id uv = from_share(c, PART, axis, cells[SEAM_SHADER_UVS + 2 + axis]);
        cells[SEAM_SHADER_UVS + axis] = cells[SEAM_SHADER_UVS + 2 + axis] = uv;
        cells[SEAM_SHADER_POSITION + axis] = from_share(c, BOUNDS, axis, uv);
    }
    for (uint32_t axis = 0; axis < 2; axis++) {
        shader_id world = cells[SEAM_SHADER_ORIGIN + axis] = uniform(c, TO_WORLD + 4 + axis);
        for (uint32_t along = 0; along < 2; along++) {
            const shader_id step = uniform(c, TO_WORLD + 2 * along + axis);
            world = BINARY(ADD, world, BINARY(MULTIPLY, cells[SEAM_SHADER_POSITION + along], step));
        }
        cells[SEAM_SHADER_WORLD + axis] = world;
    }
    cells[SEAM_SHADER_POSITION + 2] = SHADER_ZERO;
    cells[SEAM_SHADER_ORIGIN + 2] = cells[SEAM_SHADER_WORLD + 2] = SHADER_ZERO;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const shader_id outwards = axis == 2 ? SHADER_ONE : SHADER_ZERO;
        cells[SEAM_SHADER_NORMAL + axis] = cells[SEAM_SHADER_VIEW + axis] = outwards;
        cells[SEAM_SHADER_EYE + axis] = SHADER_ZERO;
    }
    cells[SEAM_SHADER_METALLIC] = SHADER_ZERO;
    cells[SEAM_SHADER_ROUGHNESS] = cells[SEAM_SHADER_OCCLUSION] = SHADER_ONE;
}

void seam_shader_leave_flat_space(shader_compiler *c, seam_shader_stage *stage)
{
    if (seam_shader_has_slots(stage->writes, SEAM_SHADER_UVS, 4)) {
        seam_shader_fail(c, c->functions[c->function_count - 1].body,
                         "on a sprite, vertex() cannot write UV; use a varying");
    }
    // Nothing lights a quad, and it has no depth.
    stage->writes &=
        ~(4ULL << SEAM_SHADER_POSITION | 7ULL << SEAM_SHADER_NORMAL | 7ULL << SEAM_SHADER_METALLIC);
    for (uint32_t axis = 0; axis < 2; axis++) {
        shader_id *cell = &c->cells[SEAM_SHADER_POSITION + axis];
        *cell = to_share(c, PART, axis, to_share(c, BOUNDS, axis, *cell));
    }
}
