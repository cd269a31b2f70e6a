// A shader's file: its uniforms, varyings, constants, render modes and functions.
#include "assets/internal.h"
#include "assets/shader/compiler.h"

#include <math.h>

extern inline uint32_t seam_shader_operand_count(uint32_t code);
extern inline bool seam_shader_has_slots(uint64_t slots, uint32_t first, uint32_t count);

// ---- Uniforms and varyings ----

static shader_value read_constant(shader_compiler *c, shader_type type)
{
    const shader_value value = seam_shader_convert(c, seam_shader_read_expression(c), type);
    for (uint32_t i = 0; i < shader_width(type); i++) {
        if (c->ops[value.parts[i]].code != SEAM_OP_CONSTANT) {
            seam_shader_fail(c, value.place, "this must be a constant");
        }
    }
    return value;
}

static float read_float(shader_compiler *c)
{
    return c->ops[read_constant(c, SHADER_FLOAT).parts[0]].constant;
}

static void read_range(shader_compiler *c, seam_shader_uniform *uniform)
{
    seam_shader_expect(c, "(");
    uniform->minimum = read_float(c);
    seam_shader_expect(c, ",");
    uniform->maximum = read_float(c);
    if (seam_shader_accept(c, ",")) {
        read_float(c); // A slider's step.
    }
    seam_shader_expect(c, ")");
}

static void read_hint(shader_compiler *c, seam_shader_uniform *uniform)
{
    const bool is_texture = uniform->kind == SEAM_UNIFORM_TEXTURE;
    if ((is_texture || uniform->count >= 3) && seam_shader_accept(c, "source_color")) {
        uniform->is_color = true;
    } else if (is_texture && seam_shader_accept(c, "filter_nearest")) {
        uniform->is_nearest = true;
    } else if (is_texture && seam_shader_accept(c, "repeat_disable")) {
        uniform->is_clamped = true;
    } else if (uniform->count == 1 && seam_shader_accept(c, "hint_range")) {
        read_range(c, uniform);
    } else if (is_texture && seam_shader_find_word("filter_linear_mipmap repeat_enable "
                                                   "hint_default_white ",
                                                   c->token.text) >= 0) {
        seam_shader_advance(c); // These are the defaults.
    } else {
        seam_shader_expected(c, is_texture ? "source_color, filter_nearest or repeat_disable"
                                           : "hint_range on a number, or source_color on a colour");
    }
}

/// Finds room for it, and gives what a shader reads under its name.
static shader_value place_uniform(shader_compiler *c, shader_type type,
                                  seam_shader_uniform *uniform)
{
    shader_value value = {type};
    if (type == SHADER_SAMPLER) {
        *uniform = (seam_shader_uniform){"", SEAM_UNIFORM_TEXTURE, c->texture_count++};
        value.parts[0] = CONSTANT((float)uniform->first);
    } else {
        const seam_uniform_kind kind = type == SHADER_INT    ? SEAM_UNIFORM_INT
                                       : type == SHADER_BOOL ? SEAM_UNIFORM_BOOL
                                                             : SEAM_UNIFORM_FLOAT;
        *uniform = (seam_shader_uniform){"", kind, c->uniform_floats, shader_width(type)};
    }
    for (uint32_t i = 0; i < uniform->count; i++) {
        value.parts[i] =
            seam_shader_emit(c, (seam_shader_op){SEAM_OP_UNIFORM, (uint8_t)c->uniform_floats++});
    }
    if (c->texture_count > SEAM_MAX_SHADER_TEXTURES) {
        seam_shader_fail_limit(c, SEAM_MAX_SHADER_TEXTURES, "textures");
    } else if (c->is_flat && c->uniform_floats > SEAM_FLAT_UNIFORM_FLOATS) {
        seam_shader_fail_limit(c, SEAM_FLAT_UNIFORM_FLOATS, "floats in a sprite's uniforms");
    } else if (c->uniform_floats > SEAM_MAX_UNIFORM_FLOATS) {
        seam_shader_fail_limit(c, SEAM_MAX_UNIFORM_FLOATS, "floats in uniforms");
    }
    return value;
}

static void read_uniform(shader_compiler *c)
{
    const shader_type type = seam_shader_accept_type(c);
    if (type == SHADER_NO_TYPE) {
        seam_shader_expected(c, "a type");
    }
    seam_shader_uniform uniform;
    const shader_value value = place_uniform(c, type, &uniform);
    const shader_token name = seam_shader_read_new_name(c);
    memcpy(uniform.name, name.text, sizeof uniform.name);
    for (const char *before = ":"; seam_shader_accept(c, before); before = ",") {
        read_hint(c, &uniform);
    }
    const shader_value start = type != SHADER_SAMPLER && seam_shader_accept(c, "=")
                                   ? read_constant(c, type)
                                   : (shader_value){type};
    seam_shader_expect(c, ";");
    seam_shader_declare(c, &name, &value, false);
    if (!c->failed) {
        c->program->uniforms[c->program->uniform_count++] = uniform;
        for (uint32_t i = 0; i < uniform.count; i++) {
            c->program->defaults[uniform.first + i] = c->ops[start.parts[i]].constant;
        }
    }
}

static void read_varying(shader_compiler *c)
{
    const uint32_t place = c->token.place;
    const shader_value value = {seam_shader_accept_type(c)};
    if (value.type > SHADER_VEC4) {
        seam_shader_fail(c, place, "a varying must be a float or a vector");
    }
    const uint32_t first = SEAM_SHADER_VARYINGS + c->varying_floats;
    c->varying_floats += shader_width(value.type);
    if (c->varying_floats > SEAM_MAX_VARYING_FLOATS) {
        seam_shader_fail_limit(c, SEAM_MAX_VARYING_FLOATS, "floats in varyings");
    }
    const shader_token name = seam_shader_read_new_name(c);
    seam_shader_declare(c, &name, &value, true)->first_cell = (uint16_t)first;
    seam_shader_expect(c, ";");
}

static void read_render_modes(shader_compiler *c)
{
    seam_shader_program *program = c->program;
    bool *const modes[] = {&program->is_unshaded, &program->is_two_sided, &program->is_additive};
    do {
        const int found = seam_shader_find_word("unshaded cull_disabled blend_add ", c->token.text);
        if (found < 0) {
            seam_shader_expected(c, "unshaded, cull_disabled or blend_add");
            return;
        }
        *modes[found] = true;
        seam_shader_advance(c);
    } while (seam_shader_accept(c, ","));
    seam_shader_expect(c, ";");
}

// ---- Functions ----

static shader_parameter read_parameter(shader_compiler *c)
{
    shader_parameter parameter = {.is_constant = seam_shader_accept(c, "const")};
    parameter.is_output = !seam_shader_accept(c, "in") &&
                          (seam_shader_accept(c, "out") || seam_shader_accept(c, "inout"));
    parameter.type = seam_shader_accept_type(c);
    if (parameter.type == SHADER_NO_TYPE) {
        seam_shader_expected(c, "a type");
    }
    parameter.place = seam_shader_read_new_name(c).place;
    return parameter;
}

static void read_parameters(shader_compiler *c, shader_function *function)
{
    if (!seam_shader_accept(c, "(")) {
        seam_shader_expected(c, "\"(\", since a global must be a uniform, a varying or a const");
    }
    if (!seam_shader_accept(c, "void") && !seam_shader_sees(c, ")")) {
        do {
            if (function->parameter_count == SHADER_MOST_PARAMETERS) {
                seam_shader_fail_limit(c, SHADER_MOST_PARAMETERS, "parameters");
                return;
            }
            function->parameters[function->parameter_count++] = read_parameter(c);
        } while (seam_shader_accept(c, ","));
    }
    seam_shader_expect(c, ")");
}

static bool are_alike(const shader_function *a, const shader_function *b)
{
    bool alike = seam_same_name(a->name, b->name) && a->parameter_count == b->parameter_count;
    for (uint32_t i = 0; alike && i < a->parameter_count; i++) {
        alike = a->parameters[i].type == b->parameters[i].type;
    }
    return alike;
}

static void check_signature(shader_compiler *c, const shader_function *function, uint32_t place,
                            bool is_entry)
{
    for (uint32_t i = 0; i < c->function_count; i++) {
        if (are_alike(&c->functions[i], function)) {
            seam_shader_fail(c, place, "\"%s\" is defined twice", function->name);
        }
    }
    if (is_entry && (function->result != SHADER_VOID || function->parameter_count != 0)) {
        seam_shader_fail(c, place, "this must be \"void %s()\"", function->name);
    } else if (seam_shader_find_word("main light ", function->name) >= 0 &&
               function->result == SHADER_VOID && function->parameter_count == 0) {
        seam_shader_fail(c, place, "%s() would never run; a shader has vertex() and fragment()",
                         function->name);
    } else if (c->function_count == SHADER_MOST_FUNCTIONS) {
        seam_shader_fail_limit(c, SHADER_MOST_FUNCTIONS, "functions");
    }
}

static void read_function(shader_compiler *c)
{
    shader_function function = {.result = seam_shader_accept_type(c)};
    if (function.result >= SHADER_SAMPLER) {
        seam_shader_expected(c, "a uniform, a varying, a const or a function");
    }
    const shader_token name = seam_shader_read_new_name(c);
    memcpy(function.name, name.text, sizeof function.name);
    read_parameters(c, &function);
    function.body = c->token.place;
    const int entry = seam_shader_find_word("vertex fragment ", name.text);
    check_signature(c, &function, name.place, entry >= 0);
    if (c->failed) {
        return;
    }
    c->functions[c->function_count++] = function;
    if (entry >= 0) {
        seam_shader_compile_stage(c, entry == 0 ? SHADER_VERTEX : SHADER_FRAGMENT);
        return;
    }
    // Read as if nothing reached it, which checks it even if nothing calls it.
    c->reached = SHADER_ZERO;
    seam_shader_run_function(c, c->function_count - 1, NULL, false);
    c->reached = SHADER_ONE;
}

// ---- The file ----

static void read_declaration(shader_compiler *c)
{
    if (seam_shader_accept(c, "shader_type")) {
        if (!seam_shader_accept(c, "spatial")) {
            seam_shader_expected(c, "spatial");
        }
        seam_shader_expect(c, ";");
    } else if (seam_shader_accept(c, "render_mode")) {
        read_render_modes(c);
    } else if (seam_shader_accept(c, "instance") || seam_shader_sees(c, "uniform")) {
        if (!seam_shader_accept(c, "uniform")) {
            seam_shader_expected(c, "uniform");
        }
        read_uniform(c);
    } else if (seam_shader_accept(c, "varying")) {
        read_varying(c);
    } else if (seam_shader_accept(c, "const")) {
        seam_shader_read_variables(c, seam_shader_accept_type(c), true);
    } else if (!seam_shader_accept(c, ";")) {
        read_function(c);
    }
    c->global_count = c->variable_count;
}

static void read_file(shader_compiler *c)
{
    c->reached = SHADER_ONE;
    c->cell_count = SEAM_SHADER_SLOTS;
    CONSTANT(0);
    CONSTANT(1);
    seam_shader_seek(c, 0);
    while (c->token.kind != SHADER_END) {
        read_declaration(c);
    }
    if (c->program->vertex.glsl == NULL && c->program->fragment.glsl == NULL) {
        seam_shader_fail(c, c->size, "a shader needs \"void vertex()\" or \"void fragment()\"");
    }
}

static bool compile(const seam_text_buffer *text, bool is_flat, const seam_allocator *allocator,
                    seam_shader_program *program, seam_error *error)
{
    shader_compiler *c = text->failed ? NULL : seam_allocate(allocator, 1, sizeof *c);
    if (c == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a shader");
    }
    c->allocator = allocator;
    c->program = program;
    c->error = error;
    c->is_flat = is_flat;
    c->source = text->size > 0 ? text->data : "";
    c->size = text->size;
    read_file(c);
    const bool compiled = !c->failed;
    seam_index_map_release(&c->known_ops, allocator);
    seam_free(allocator, c);
    return compiled;
}

bool seam_shader_compile_for(const char *source, size_t size, bool is_flat,
                             const seam_allocator *allocator, seam_shader_program *program,
                             seam_error *error)
{
    *program = (seam_shader_program){0};
    if (size > SEAM_MAX_SHADER_SIZE) {
        return seam_error_set(error, SEAM_ERROR_LIMIT, "the shader passes the limit of %d bytes",
                              SEAM_MAX_SHADER_SIZE);
    }
    seam_text_buffer text = {allocator != NULL ? *allocator : (seam_allocator){0}};
    seam_error failure;
    const bool compiled = seam_decode_text(source, size, &text, &failure) &&
                          compile(&text, is_flat, &text.allocator, program, &failure);
    seam_text_release(&text);
    if (!compiled && error != NULL) {
        *error = failure;
    }
    return compiled;
}

bool seam_shader_compile(const char *source, size_t size, const seam_allocator *allocator,
                         seam_shader_program *program, seam_error *error)
{
    return seam_shader_compile_for(source, size, false, allocator, program, error);
}

float seam_uniform_settle(const seam_shader_uniform *uniform, float given)
{
    if (uniform->kind == SEAM_UNIFORM_BOOL) {
        return (float)(given != 0);
    }
    return uniform->kind == SEAM_UNIFORM_INT ? floorf(given + 0.5F) : given;
}

void seam_shader_program_release(seam_shader_program *program, const seam_allocator *allocator)
{
    seam_free(allocator, program->vertex.ops);
    seam_free(allocator, program->vertex.glsl);
    seam_free(allocator, program->fragment.ops);
    seam_free(allocator, program->fragment.glsl);
    *program = (seam_shader_program){0};
}

const seam_shader_uniform *seam_shader_program_find(const seam_shader_program *program,
                                                    const char *name)
{
    for (uint32_t i = 0; name != NULL && i < program->uniform_count; i++) {
        if (seam_same_name(program->uniforms[i].name, name)) {
            return &program->uniforms[i];
        }
    }
    return NULL;
}
