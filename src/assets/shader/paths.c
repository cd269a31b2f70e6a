// Branches and jumps. Every path is computed, and where paths meet each variable selects its value.
#include "assets/shader/compiler.h"

shader_join seam_shader_open_join(shader_compiler *c)
{
    if (c->join_count >= SEAM_COUNT(c->join_cells)) {
        seam_shader_fail_limit(c, SHADER_MOST_DEPTH, "levels of nesting");
    }
    return (shader_join){SHADER_ZERO, c->cell_count,
                         c->join_cells[c->join_count++ % SEAM_COUNT(c->join_cells)]};
}

void seam_shader_jump(shader_compiler *c, shader_join *join)
{
    if (c->reached == SHADER_ZERO) {
        return;
    }
    for (uint32_t i = 0; i < join->cell_count; i++) {
        join->cells[i] = join->reached == SHADER_ZERO
                             ? c->cells[i]
                             : seam_shader_select(c, c->reached, c->cells[i], join->cells[i]);
    }
    // No two paths are both taken.
    join->reached = BINARY(ADD, join->reached, c->reached);
    c->reached = SHADER_ZERO;
}

void seam_shader_arrive(shader_compiler *c, const shader_join *join)
{
    c->join_count--;
    if (join->reached == SHADER_ZERO) {
        return;
    }
    for (uint32_t i = 0; i < join->cell_count; i++) {
        c->cells[i] = c->reached == SHADER_ZERO
                          ? join->cells[i]
                          : seam_shader_select(c, join->reached, join->cells[i], c->cells[i]);
    }
    c->reached = BINARY(ADD, join->reached, c->reached);
}

shader_branch seam_shader_begin_branch(shader_compiler *c, shader_id truth)
{
    shader_branch branch = {.jump_count = c->jump_count};
    branch.after = seam_shader_open_join(c);
    branch.before = seam_shader_open_join(c);
    branch.before.reached = c->reached;
    memcpy(branch.before.cells, c->cells, c->cell_count * sizeof *c->cells);
    branch.otherwise = BINARY(MULTIPLY, c->reached, BINARY(SUBTRACT, SHADER_ONE, truth));
    c->reached = BINARY(MULTIPLY, c->reached, truth);
    return branch;
}

void seam_shader_begin_else(shader_compiler *c, shader_branch *branch)
{
    seam_shader_jump(c, &branch->after);
    memcpy(c->cells, branch->before.cells, branch->before.cell_count * sizeof *c->cells);
    c->join_count--;
    c->reached = branch->otherwise;
}

void seam_shader_end_branch(shader_compiler *c, const shader_branch *branch)
{
    seam_shader_arrive(c, &branch->after);
    if (c->jump_count == branch->jump_count) {
        c->reached = branch->before.reached;
    }
}
