// Blocks, variables, branches, loops and jumps.
#include "assets/shader/compiler.h"

static void read_statement(shader_compiler *c);

static void read_scoped_statement(shader_compiler *c)
{
    const shader_scope scope = seam_shader_open_scope(c);
    read_statement(c);
    seam_shader_close_scope(c, scope);
}

void seam_shader_read_block(shader_compiler *c)
{
    seam_shader_expect(c, "{");
    while (c->token.kind != SHADER_END && !seam_shader_sees(c, "}")) {
        read_statement(c);
    }
    seam_shader_expect(c, "}");
}

void seam_shader_read_variables(shader_compiler *c, shader_type type, bool is_constant)
{
    if (type == SHADER_NO_TYPE || type == SHADER_SAMPLER) {
        seam_shader_expected(c, "a variable of type float, vec2, vec3, vec4, int or bool");
    }
    do {
        const shader_token name = seam_shader_read_new_name(c);
        shader_value value = {type};
        if (seam_shader_sees(c, "[")) {
            seam_shader_fail(c, c->token.place, "Seam's shaders have no arrays");
        } else if (is_constant || seam_shader_sees(c, "=")) {
            seam_shader_expect(c, "=");
            value = seam_shader_convert(c, seam_shader_read_expression(c), type);
        }
        seam_shader_declare(c, &name, &value, !is_constant);
    } while (seam_shader_accept(c, ","));
    seam_shader_expect(c, ";");
}

static void read_expressions(shader_compiler *c, const char *closing)
{
    if (!seam_shader_sees(c, closing)) {
        do {
            seam_shader_read_expression(c);
        } while (seam_shader_accept(c, ","));
    }
    seam_shader_expect(c, closing);
}

static void read_simple_statement(shader_compiler *c)
{
    const bool is_constant = seam_shader_accept(c, "const");
    const shader_type type = seam_shader_accept_type(c);
    if (is_constant || type != SHADER_NO_TYPE) {
        seam_shader_read_variables(c, type, is_constant);
    } else {
        read_expressions(c, ";");
    }
}

static void read_if(shader_compiler *c)
{
    seam_shader_expect(c, "(");
    const shader_id truth = seam_shader_read_condition(c);
    seam_shader_expect(c, ")");
    shader_branch branch = seam_shader_begin_branch(c, truth);
    read_scoped_statement(c);
    seam_shader_begin_else(c, &branch);
    if (seam_shader_accept(c, "else")) {
        read_scoped_statement(c);
    }
    seam_shader_end_branch(c, &branch);
}

/// Returns whether the body ran. The last turn only reads past it.
static bool read_turn(shader_compiler *c)
{
    const uint32_t condition = c->token.place;
    const shader_id truth = seam_shader_read_condition(c);
    seam_shader_expect(c, ";");
    if (truth == SHADER_ZERO) {
        seam_shader_jump(c, c->frame.on_break);
    } else if (truth != SHADER_ONE && c->reached != SHADER_ZERO) {
        seam_shader_fail(c, condition,
                         "a loop's length must be fixed; loop to a constant, and break early");
    }
    const shader_id reached = c->reached;
    const uint32_t step = c->token.place;
    c->reached = SHADER_ZERO;
    read_expressions(c, ")");
    c->reached = reached;

    shader_join next = seam_shader_open_join(c);
    c->frame.on_continue = &next;
    read_scoped_statement(c);
    c->frame.on_continue = NULL;
    seam_shader_arrive(c, &next);
    if (reached == SHADER_ZERO) {
        return false;
    }
    seam_shader_seek(c, step);
    read_expressions(c, ")");
    seam_shader_seek(c, condition);
    return !c->failed;
}

static void read_for(shader_compiler *c)
{
    const shader_frame outer = c->frame;
    const shader_id reached = c->reached;
    const uint32_t jump_count = c->jump_count;
    const uint32_t return_count = c->return_count;
    shader_join end = seam_shader_open_join(c);
    const shader_scope scope = seam_shader_open_scope(c);
    seam_shader_expect(c, "(");
    read_simple_statement(c);
    c->frame.on_break = &end;
    for (uint32_t turns = 1; read_turn(c); turns++) {
        if (turns > SHADER_MOST_TURNS) {
            seam_shader_fail_limit(c, SHADER_MOST_TURNS, "turns of a loop");
        }
    }
    seam_shader_close_scope(c, scope);
    seam_shader_arrive(c, &end);
    c->frame = outer;
    // Only a return can keep a path from coming out of the loop.
    c->jump_count = jump_count + (c->return_count - return_count);
    c->reached = c->return_count == return_count ? reached : c->reached;
}

static void read_jump(shader_compiler *c, shader_join *join, uint32_t place)
{
    if (join == NULL) {
        seam_shader_fail(c, place, "this is not in a loop");
        return;
    }
    seam_shader_expect(c, ";");
    c->jump_count++;
    seam_shader_jump(c, join);
}

static void read_return(shader_compiler *c, uint32_t place)
{
    shader_value result = {c->functions[c->frame.function].result, .is_writable = true};
    for (uint32_t i = 0; i < shader_width(result.type); i++) {
        result.cells[i] = (uint16_t)(c->frame.result_cell + i);
    }
    seam_shader_store(c, &result,
                      seam_shader_sees(c, ";") ? (shader_value){SHADER_VOID, .place = place}
                                               : seam_shader_read_expression(c));
    c->return_count++;
    read_jump(c, c->frame.on_return, place);
}

/// What follows a discard still runs, to no effect.
static void read_discard(shader_compiler *c, uint32_t place)
{
    if (c->stage == SHADER_VERTEX) {
        seam_shader_fail(c, place, "only fragment() can discard");
    }
    const shader_value flag = {SHADER_BOOL, {SHADER_ONE}, true, {SEAM_SHADER_DISCARD}};
    seam_shader_store(c, &flag, flag);
    seam_shader_expect(c, ";");
}

static void read_statement(shader_compiler *c)
{
    const uint32_t place = c->token.place;
    if (!seam_shader_descend(c)) {
        return;
    }
    if (seam_shader_sees(c, "{")) {
        const shader_scope scope = seam_shader_open_scope(c);
        seam_shader_read_block(c);
        seam_shader_close_scope(c, scope);
    } else if (seam_shader_accept(c, "if")) {
        read_if(c);
    } else if (seam_shader_accept(c, "for")) {
        read_for(c);
    } else if (seam_shader_accept(c, "break")) {
        read_jump(c, c->frame.on_break, place);
    } else if (seam_shader_accept(c, "continue")) {
        read_jump(c, c->frame.on_continue, place);
    } else if (seam_shader_accept(c, "return")) {
        read_return(c, place);
    } else if (seam_shader_accept(c, "discard")) {
        read_discard(c, place);
    } else {
        read_simple_statement(c);
    }
    c->depth--;
}
