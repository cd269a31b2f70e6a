// Runs vertex() or fragment() on the slots of its stage, and keeps the operations that count.
#include "assets/shader/compiler.h"

/// Multiplies or divides three cells by the size of the shape.
static void resize(shader_compiler *c, uint32_t slot, seam_shader_opcode code)
{
    for (uint32_t i = 0; i < 3; i++) {
        const shader_id size = seam_shader_input(c, SEAM_SHADER_SIZE + i);
        c->cells[slot + i] = seam_shader_apply(c, code, c->cells[slot + i], size);
    }
}

static void normalize_normal(shader_compiler *c)
{
    shader_id *cells = &c->cells[SEAM_SHADER_NORMAL];
    const shader_value normal =
        seam_shader_normalize(c, (shader_value){SHADER_VEC3, {cells[0], cells[1], cells[2]}});
    memcpy(cells, normal.parts, 3 * sizeof *cells);
}

/// Shapes of all sizes share a geometry, but a shader sees each at its own size.
static void enter_model_space(shader_compiler *c)
{
    resize(c, SEAM_SHADER_POSITION, SEAM_OP_MULTIPLY);
    resize(c, SEAM_SHADER_NORMAL, SEAM_OP_DIVIDE);
    normalize_normal(c);
}

static uint64_t changed_slots(const shader_compiler *c, const shader_id *before)
{
    uint64_t changed = 0;
    for (uint32_t slot = 0; slot < SEAM_SHADER_SLOTS; slot++) {
        changed |= (uint64_t)(c->cells[slot] != before[slot]) << slot;
    }
    // A normal is given another length afterwards, so its parts go together.
    return seam_shader_has_slots(changed, SEAM_SHADER_NORMAL, 3)
               ? changed | 7U << SEAM_SHADER_NORMAL
               : changed;
}

static void leave_model_space(shader_compiler *c)
{
    resize(c, SEAM_SHADER_POSITION, SEAM_OP_DIVIDE);
    resize(c, SEAM_SHADER_NORMAL, SEAM_OP_MULTIPLY);
}

/// Brings what a fragment stage wrote within what the shadings expect.
static void settle_surface(shader_compiler *c)
{
    normalize_normal(c);
    for (uint32_t slot = SEAM_SHADER_METALLIC; slot <= SEAM_SHADER_OCCLUSION; slot++) {
        const shader_id least = CONSTANT(slot == SEAM_SHADER_ROUGHNESS ? 0.05F : 0);
        c->cells[slot] = BINARY(MIN, BINARY(MAX, c->cells[slot], least), SHADER_ONE);
    }
}

/// Marks in the scratch each operation that a written slot depends on, and counts them.
static uint32_t mark_needed(shader_compiler *c, uint64_t writes)
{
    memset(c->scratch, 0, c->op_count * sizeof *c->scratch);
    for (uint32_t slot = 0; slot < SEAM_SHADER_SLOTS; slot++) {
        c->scratch[c->cells[slot]] |= writes >> slot & 1;
    }
    uint32_t count = 0;
    for (uint32_t id = c->op_count; id-- > 0;) {
        const seam_shader_op *op = &c->ops[id];
        count += c->scratch[id];
        for (uint32_t i = 0; i < seam_shader_operand_count(op->code); i++) {
            c->scratch[op->operands[i]] |= c->scratch[id];
        }
    }
    return count;
}

static void copy_needed(shader_compiler *c, seam_shader_op *ops, seam_shader_stage *stage)
{
    for (uint32_t id = 0; id < c->op_count; id++) {
        if (c->scratch[id] == 0) {
            continue;
        }
        seam_shader_op op = c->ops[id];
        for (uint32_t i = 0; i < seam_shader_operand_count(op.code); i++) {
            op.operands[i] = c->scratch[op.operands[i]];
        }
        stage->reads |= op.code == SEAM_OP_INPUT ? (uint64_t)1 << op.index : 0;
        c->scratch[id] = (uint16_t)stage->op_count;
        ops[stage->op_count++] = op;
    }
    for (uint32_t slot = 0; slot < SEAM_SHADER_SLOTS; slot++) {
        stage->results[slot] = stage->writes >> slot & 1 ? c->scratch[c->cells[slot]] : 0;
    }
}

static void keep_stage(shader_compiler *c, seam_shader_stage *stage)
{
    const uint32_t count = mark_needed(c, stage->writes);
    if (count > SEAM_MAX_SHADER_OPS) {
        c->token.place = c->functions[c->function_count - 1].body;
        seam_shader_fail_limit(c, SEAM_MAX_SHADER_OPS, "operations in a stage");
        return;
    }
    seam_shader_op *ops = seam_allocate(c->allocator, count + 1, sizeof *ops);
    stage->ops = ops;
    if (ops != NULL) {
        copy_needed(c, ops, stage);
    }
    if (ops == NULL || !seam_shader_write_glsl(stage, c->allocator)) {
        seam_shader_fail(c, c->token.place, "out of memory for a shader");
        c->error->code = SEAM_ERROR_MEMORY;
    }
}

void seam_shader_compile_stage(shader_compiler *c, shader_stage_kind kind)
{
    const bool is_vertex = kind == SHADER_VERTEX;
    c->stage = kind;
    for (uint32_t slot = 0; slot < SEAM_SHADER_SLOTS; slot++) {
        const bool is_varying = slot >= SEAM_SHADER_VARYINGS && slot < SEAM_SHADER_ALBEDO;
        c->cells[slot] = slot == SEAM_SHADER_DISCARD || (is_varying && is_vertex)
                             ? SHADER_ZERO
                             : seam_shader_input(c, slot);
    }
    if (c->is_flat) {
        seam_shader_enter_flat_space(c);
    } else if (is_vertex) {
        enter_model_space(c);
    }
    shader_id before[SEAM_SHADER_SLOTS];
    memcpy(before, c->cells, sizeof before);
    seam_shader_run_function(c, c->function_count - 1, NULL, true);

    seam_shader_stage *stage = is_vertex ? &c->program->vertex : &c->program->fragment;
    stage->writes = changed_slots(c, before);
    if (c->is_flat) {
        seam_shader_leave_flat_space(c, stage);
    } else if (is_vertex) {
        leave_model_space(c);
    } else {
        settle_surface(c);
    }
    if (!c->failed) {
        keep_stage(c, stage);
    }
    c->stage = SHADER_NO_STAGE;
}
