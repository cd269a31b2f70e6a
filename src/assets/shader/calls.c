// Constructors, and calls, which read the function's body again with the caller's values.
#include "assets/shader/compiler.h"

static void read_arguments(shader_compiler *c, shader_arguments *arguments)
{
    arguments->count = 0;
    seam_shader_expect(c, "(");
    if (seam_shader_accept(c, ")")) {
        return;
    }
    do {
        if (arguments->count == SHADER_MOST_PARAMETERS) {
            seam_shader_fail_limit(c, SHADER_MOST_PARAMETERS, "arguments");
            return;
        }
        arguments->items[arguments->count++] = seam_shader_read_expression(c);
    } while (seam_shader_accept(c, ","));
    seam_shader_expect(c, ")");
}

static shader_value refuse(shader_compiler *c, const char *name, uint32_t place,
                           const shader_arguments *arguments)
{
    char types[SHADER_MOST_PARAMETERS * 12] = "";
    for (uint32_t i = 0; i < arguments->count; i++) {
        const size_t used = strlen(types);
        (void)snprintf(types + used, sizeof types - used, "%s%s", i > 0 ? ", " : "",
                       seam_shader_type_name(arguments->items[i].type));
    }
    seam_shader_fail(c, place, "%s cannot take (%s)", name, types);
    return (shader_value){SHADER_FLOAT};
}

shader_value seam_shader_read_constructor(shader_compiler *c, shader_type type, uint32_t place)
{
    shader_arguments arguments;
    read_arguments(c, &arguments);
    const uint32_t width = shader_width(type);
    shader_value made = {type, .place = place};
    uint32_t filled = 0;
    bool fits = type != SHADER_SAMPLER && type != SHADER_VOID;
    for (uint32_t i = 0; i < arguments.count; i++) {
        const shader_value *given = &arguments.items[i];
        const uint32_t count = shader_width(given->type);
        fits &= filled < width && given->type != SHADER_VOID && given->type != SHADER_SAMPLER;
        const bool fills_all = arguments.count == 1 && count == 1;
        for (uint32_t part = 0; (fills_all || part < count) && filled < width; part++) {
            made.parts[filled++] = shader_part(given, part);
        }
    }
    if (type == SHADER_INT) {
        made.parts[0] = seam_shader_truncate(c, made.parts[0]);
    } else if (type == SHADER_BOOL) {
        made.parts[0] = BINARY(LESS, SHADER_ZERO, UNARY(ABS, made.parts[0]));
    }
    return fits && filled == width ? made
                                   : refuse(c, seam_shader_type_name(type), place, &arguments);
}

static void declare_parameters(shader_compiler *c, const shader_function *function,
                               const shader_arguments *arguments)
{
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const shader_parameter *parameter = &function->parameters[i];
        shader_value value = arguments != NULL ? arguments->items[i] : (shader_value){0};
        value.type = parameter->type;
        seam_shader_seek(c, parameter->place);
        const shader_token name = c->token;
        seam_shader_declare(c, &name, &value,
                            !parameter->is_constant && value.type != SHADER_SAMPLER);
    }
}

static shader_value take(const shader_compiler *c, shader_type type, uint32_t first_cell)
{
    shader_value value = {type};
    memcpy(value.parts, &c->cells[first_cell], shader_width(type) * sizeof *value.parts);
    return value;
}

shader_value seam_shader_run_function(shader_compiler *c, uint32_t number,
                                      const shader_arguments *arguments, bool is_entry)
{
    const shader_function *function = &c->functions[number];
    const shader_frame caller = c->frame;
    const shader_id reached = c->reached;
    const uint32_t jump_count = c->jump_count;
    const uint32_t return_count = c->return_count;
    const shader_scope scope = seam_shader_open_scope(c);
    const uint32_t result_cell = seam_shader_take_cells(c, shader_width(function->result));
    declare_parameters(c, function, arguments);
    shader_join end = seam_shader_open_join(c);
    c->frame =
        (shader_frame){number, scope.variable_count, result_cell, &end, .is_entry = is_entry};

    seam_shader_seek(c, function->body);
    seam_shader_read_block(c);
    if (c->reached != SHADER_ZERO && function->result != SHADER_VOID) {
        seam_shader_fail(c, c->last_end - 1, "%s can end without returning a value",
                         function->name);
    }
    seam_shader_arrive(c, &end);
    c->frame = caller;
    c->reached = reached;
    c->jump_count = jump_count;
    c->return_count = return_count;

    for (uint32_t i = 0; arguments != NULL && !c->failed && i < arguments->count; i++) {
        const shader_variable *parameter = &c->variables[scope.variable_count + i];
        if (function->parameters[i].is_output) {
            seam_shader_store(c, &arguments->items[i],
                              take(c, parameter->type, parameter->first_cell));
        }
    }
    seam_shader_close_scope(c, scope);
    return take(c, function->result, result_cell);
}

/// 0 when it cannot take them, 1 when an int must become a float, and otherwise 2.
static uint32_t rate(const shader_function *function, const shader_arguments *arguments)
{
    uint32_t rating = function->parameter_count == arguments->count ? 2 : 0;
    for (uint32_t i = 0; rating > 0 && i < arguments->count; i++) {
        const shader_parameter *parameter = &function->parameters[i];
        const shader_type given = arguments->items[i].type;
        if (given != parameter->type) {
            rating =
                given == SHADER_INT && parameter->type == SHADER_FLOAT && !parameter->is_output;
        }
    }
    return rating;
}

static shader_value call(shader_compiler *c, uint32_t number, const shader_arguments *arguments)
{
    const shader_function *function = &c->functions[number];
    if (c->reached != SHADER_ZERO) {
        const uint32_t resume = c->last_end;
        const shader_value result = seam_shader_run_function(c, number, arguments, false);
        seam_shader_seek(c, resume);
        c->last_end = resume;
        return result;
    }
    for (uint32_t i = 0; i < arguments->count; i++) {
        if (function->parameters[i].is_output) {
            seam_shader_store(c, &arguments->items[i], arguments->items[i]);
        }
    }
    return (shader_value){function->result};
}

shader_value seam_shader_read_call(shader_compiler *c, const shader_token *name)
{
    shader_arguments arguments;
    read_arguments(c, &arguments);
    bool is_known = seam_shader_find_word(seam_shader_library_names, name->text) >= 0;
    uint32_t best = 0;
    uint32_t best_rating = 0;
    for (uint32_t i = 0; i < c->frame.function; i++) {
        const bool is_named = seam_same_name(c->functions[i].name, name->text);
        const uint32_t rating = is_named ? rate(&c->functions[i], &arguments) : 0;
        is_known |= is_named;
        best = rating > best_rating ? i : best;
        best_rating = rating > best_rating ? rating : best_rating;
    }
    if (!is_known) {
        seam_shader_fail(c, name->place, "no function \"%s\" is defined before this one",
                         name->text);
    }
    shader_value result = best_rating > 0 ? call(c, best, &arguments)
                                          : seam_shader_call_library(c, name->text, &arguments);
    result.place = name->place;
    result.is_writable = false;
    return result.type != SHADER_NO_TYPE ? result : refuse(c, name->text, name->place, &arguments);
}
