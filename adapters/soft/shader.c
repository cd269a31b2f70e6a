// Turns a stage's operations into steps: joins pairs, hoists what is uniform, and shares registers.
#include "soft/shader.h"

#include <string.h>

enum {
    KEPT_TO_THE_END = UINT16_MAX,
    TEXEL_REGISTERS = 4,
};

/// An operation, and what is known about it.
typedef struct node {
    soft_step step;
    soft_section section;
    uint16_t uses; ///< That are yet to come, or KEPT_TO_THE_END.
} node;

typedef struct lowering {
    node *nodes;
    uint32_t count;
    uint16_t free_registers[SEAM_MAX_SHADER_OPS];
    uint32_t free_count;
} lowering;

static soft_section section_of(const node *nodes, const seam_shader_op *op)
{
    if (op->code == SEAM_OP_CONSTANT) {
        return SECTION_CONSTANT;
    }
    if (op->code == SEAM_OP_UNIFORM ||
        (op->code == SEAM_OP_INPUT && op->index >= SEAM_SHADER_EYE)) {
        return SECTION_UNIFORM;
    }
    if (op->code < SEAM_OP_CHANNEL) {
        return SECTION_INPUT;
    }
    bool varies = op->code == SEAM_OP_TEXTURE || op->code == SEAM_OP_FOOTPRINT;
    for (uint32_t i = 0; i < seam_shader_operand_count(op->code); i++) {
        varies |= nodes[op->operands[i]].section >= SECTION_INPUT;
    }
    return varies ? SECTION_VARYING : SECTION_UNIFORM;
}

static void count_uses(const lowering *work, const seam_shader_stage *stage, uint64_t writes)
{
    for (uint32_t slot = 0; slot < SEAM_SHADER_SLOTS; slot++) {
        if (writes >> slot & 1) {
            work->nodes[stage->results[slot]].uses = KEPT_TO_THE_END;
        }
    }
    for (uint32_t id = work->count; id-- > 0;) {
        const node *user = &work->nodes[id];
        for (uint32_t i = 0; user->uses > 0 && i < seam_shader_operand_count(user->step.code);
             i++) {
            node *used = &work->nodes[user->step.operands[i]];
            used->uses += used->uses != KEPT_TO_THE_END;
        }
    }
}

/// Makes one step of an operation and its operand on one side, if nothing else needs that.
static void join(node *nodes, node *outer, uint32_t side, uint32_t inner_code, uint8_t joined_code)
{
    node *inner = &nodes[outer->step.operands[side]];
    if (outer->step.code < STEP_MULTIPLY_ADD && inner->step.code == inner_code &&
        inner->uses == 1 && inner->section == outer->section) {
        outer->step =
            (soft_step){joined_code, .operands = {inner->step.operands[0], inner->step.operands[1],
                                                  outer->step.operands[1 - side]}};
        inner->uses = 0;
    }
}

static void join_pairs(const lowering *work)
{
    for (node *each = work->nodes; each < work->nodes + work->count; each++) {
        const uint32_t code = each->uses > 0 ? each->step.code : SEAM_OP_CONSTANT;
        if (code == SEAM_OP_ADD || code == SEAM_OP_SUBTRACT) {
            const bool adds = code == SEAM_OP_ADD;
            join(work->nodes, each, 0, SEAM_OP_MULTIPLY,
                 adds ? STEP_MULTIPLY_ADD : STEP_MULTIPLY_SUBTRACT);
            join(work->nodes, each, 1, SEAM_OP_MULTIPLY,
                 adds ? STEP_MULTIPLY_ADD : STEP_SUBTRACT_PRODUCT);
        } else if (code == SEAM_OP_MIN) {
            join(work->nodes, each, 0, SEAM_OP_MAX, STEP_CLAMP);
        }
    }
}

/// Constants and uniforms keep their registers, since a later run may find them there.
static soft_step place(lowering *work, node *each, soft_program *program)
{
    soft_step step = each->step;
    for (uint32_t i = 0; i < seam_shader_operand_count(step.code); i++) {
        node *used = &work->nodes[step.operands[i]];
        step.operands[i] = used->step.target;
        used->uses -= used->uses != KEPT_TO_THE_END;
        if (used->uses == 0 && used->section >= SECTION_INPUT &&
            used->step.code != SEAM_OP_TEXTURE) {
            work->free_registers[work->free_count++] = used->step.target;
        }
    }
    if (step.code == SEAM_OP_TEXTURE) {
        step.target = (uint16_t)program->texel_register;
    } else {
        step.target = work->free_count > 0 ? work->free_registers[--work->free_count]
                                           : (uint16_t)program->register_count++;
    }
    step.operands[0] += step.code == SEAM_OP_CHANNEL ? step.index : 0;
    program->reads |= step.code == SEAM_OP_INPUT ? (uint64_t)1 << step.index : 0;
    program->reads_steps |= step.code == SEAM_OP_STEP_X || step.code == SEAM_OP_STEP_Y;
    each->step.target = step.target;
    return step;
}

static void place_all(lowering *work, soft_program *program)
{
    uint32_t count = 0;
    for (soft_section section = 0; section < SECTION_COUNT; section++) {
        if (section == SECTION_INPUT) {
            program->texel_register = program->register_count;
            program->register_count += TEXEL_REGISTERS;
        }
        for (node *each = work->nodes; each < work->nodes + work->count; each++) {
            if (each->section == section && each->uses > 0) {
                program->steps[count++] = place(work, each, program);
            }
        }
        program->ends[section] = count;
    }
}

static bool lower(const seam_shader_stage *stage, uint64_t wanted, const seam_allocator *allocator,
                  soft_program *program)
{
    *program = (soft_program){.writes = stage->writes & wanted};
    if (program->writes == 0) {
        return true;
    }
    lowering work = {seam_allocate(allocator, stage->op_count, sizeof(node)), stage->op_count};
    program->steps =
        work.nodes != NULL ? seam_allocate(allocator, stage->op_count, sizeof(soft_step)) : NULL;
    if (program->steps != NULL) {
        for (uint32_t id = 0; id < work.count; id++) {
            const seam_shader_op *op = &stage->ops[id];
            node *each = &work.nodes[id];
            *each =
                (node){{op->code, op->index, .constant = op->constant}, section_of(work.nodes, op)};
            memcpy(each->step.operands, op->operands, sizeof op->operands);
        }
        count_uses(&work, stage, program->writes);
        join_pairs(&work);
        place_all(&work, program);
        for (uint32_t slot = 0; slot < SEAM_SHADER_SLOTS; slot++) {
            program->results[slot] = work.nodes[stage->results[slot]].step.target;
        }
    }
    seam_free(allocator, work.nodes);
    return program->steps != NULL;
}

bool seam_soft_shader_make(soft_shader *shader, const seam_shader_program *program,
                           const seam_allocator *allocator)
{
    const uint64_t deciding = (uint64_t)1 << SEAM_SHADER_DISCARD | (uint64_t)1 << SEAM_SHADER_ALPHA;
    const bool made = lower(&program->vertex, UINT64_MAX, allocator, &shader->vertex) &&
                      lower(&program->fragment, UINT64_MAX, allocator, &shader->fragment) &&
                      lower(&program->fragment, deciding, allocator, &shader->test);
    if (!made) {
        seam_soft_shader_free(shader, allocator);
    }
    return made;
}

void seam_soft_shader_free(soft_shader *shader, const seam_allocator *allocator)
{
    seam_free(allocator, shader->vertex.steps);
    seam_free(allocator, shader->fragment.steps);
    seam_free(allocator, shader->test.steps);
    *shader = (soft_shader){0};
}
