// Names and what they hold: a shader's own variables, and those that a stage gives it.
#include "assets/shader/compiler.h"

typedef enum access {
    HIDDEN,
    READ,
    WRITE,
} access;

typedef struct built_in {
    char name[22];
    uint8_t type, slot;
    uint8_t in_vertex, in_fragment; ///< Each an access.
} built_in;

static const built_in BUILT_INS[] = {
    {"VERTEX", SHADER_VEC3, SEAM_SHADER_POSITION, WRITE, HIDDEN},
    {"NORMAL", SHADER_VEC3, SEAM_SHADER_NORMAL, WRITE, WRITE},
    {"UV", SHADER_VEC2, SEAM_SHADER_UVS, WRITE, READ},
    {"UV2", SHADER_VEC2, SEAM_SHADER_UVS + 2, WRITE, READ},
    {"COLOR", SHADER_VEC4, SEAM_SHADER_COLOR, WRITE, READ},
    {"ALBEDO", SHADER_VEC3, SEAM_SHADER_ALBEDO, HIDDEN, WRITE},
    {"ALPHA", SHADER_FLOAT, SEAM_SHADER_ALPHA, HIDDEN, WRITE},
    {"EMISSION", SHADER_VEC3, SEAM_SHADER_EMISSION, HIDDEN, WRITE},
    {"METALLIC", SHADER_FLOAT, SEAM_SHADER_METALLIC, HIDDEN, WRITE},
    {"ROUGHNESS", SHADER_FLOAT, SEAM_SHADER_ROUGHNESS, HIDDEN, WRITE},
    {"AO", SHADER_FLOAT, SEAM_SHADER_OCCLUSION, HIDDEN, WRITE},
    {"VIEW", SHADER_VEC3, SEAM_SHADER_VIEW, HIDDEN, READ},
    {"WORLD_POSITION", SHADER_VEC3, SEAM_SHADER_WORLD, READ, READ},
    {"NODE_POSITION_WORLD", SHADER_VEC3, SEAM_SHADER_ORIGIN, READ, READ},
    {"CAMERA_POSITION_WORLD", SHADER_VEC3, SEAM_SHADER_EYE, READ, READ},
    {"TIME", SHADER_FLOAT, SEAM_SHADER_TIME, READ, READ},
};

static const built_in *find_built_in(const char *name)
{
    for (uint32_t i = 0; i < SEAM_COUNT(BUILT_INS); i++) {
        if (seam_same_name(BUILT_INS[i].name, name)) {
            return &BUILT_INS[i];
        }
    }
    return NULL;
}

shader_scope seam_shader_open_scope(shader_compiler *c)
{
    const shader_scope scope = {c->variable_count, c->cell_count, c->scope_start};
    c->scope_start = c->variable_count;
    return scope;
}

void seam_shader_close_scope(shader_compiler *c, shader_scope scope)
{
    c->variable_count = scope.variable_count;
    c->cell_count = scope.cell_count;
    c->scope_start = scope.outer_start;
}

uint32_t seam_shader_take_cells(shader_compiler *c, uint32_t count)
{
    if (c->cell_count + count > SHADER_MOST_CELLS) {
        seam_shader_fail_limit(c, SHADER_MOST_CELLS - SEAM_SHADER_SLOTS, "floats in variables");
        return 0;
    }
    memset(&c->cells[c->cell_count], 0, count * sizeof *c->cells);
    c->cell_count += count;
    return c->cell_count - count;
}

shader_token seam_shader_read_new_name(shader_compiler *c)
{
    const shader_token name = c->token;
    if (name.kind != SHADER_NAME || find_built_in(name.text) != NULL ||
        seam_shader_find_word("void float vec2 vec3 vec4 int bool sampler2D if else for break "
                              "continue return discard true false const uniform varying in out "
                              "inout ",
                              name.text) >= 0) {
        seam_shader_expected(c, "a new name");
    }
    seam_shader_advance(c);
    return name;
}

shader_variable *seam_shader_declare(shader_compiler *c, const shader_token *name,
                                     const shader_value *value, bool is_writable)
{
    for (uint32_t i = c->scope_start; i < c->variable_count; i++) {
        if (seam_same_name(c->variables[i].name, name->text)) {
            seam_shader_fail(c, name->place, "\"%s\" is declared twice", name->text);
        }
    }
    if (value->type == SHADER_VOID) {
        seam_shader_fail(c, name->place, "a variable cannot be void");
    }
    const uint32_t first = seam_shader_take_cells(c, shader_width(value->type));
    // Each takes a cell, so there is room for it.
    shader_variable *variable = &c->variables[c->failed ? 0 : c->variable_count++];
    *variable = (shader_variable){"", value->type, (uint16_t)first, is_writable};
    memcpy(variable->name, name->text, sizeof variable->name);
    memcpy(&c->cells[first], value->parts, shader_width(value->type) * sizeof *c->cells);
    return variable;
}

static shader_value load(const shader_compiler *c, shader_type type, uint32_t first_cell,
                         bool is_writable, uint32_t place)
{
    shader_value value = {type, .is_writable = is_writable, .place = place};
    for (uint32_t i = 0; i < shader_width(type); i++) {
        value.cells[i] = (uint16_t)(first_cell + i);
        value.parts[i] = c->cells[first_cell + i];
    }
    return value;
}

static shader_value load_built_in(shader_compiler *c, const built_in *known, uint32_t place)
{
    if (known->slot == SEAM_SHADER_TIME) {
        return (shader_value){SHADER_FLOAT, {seam_shader_input(c, known->slot)}, .place = place};
    }
    const access allowed = c->stage == SHADER_VERTEX ? known->in_vertex : known->in_fragment;
    if (!c->frame.is_entry) {
        seam_shader_fail(c, place, "only vertex() and fragment() have %s; pass it as an argument",
                         known->name);
    } else if (allowed == HIDDEN) {
        seam_shader_fail(c, place, "only %s has %s%s",
                         c->stage == SHADER_VERTEX ? "fragment()" : "vertex()", known->name,
                         c->stage == SHADER_VERTEX ? "" : "; use WORLD_POSITION or a varying");
    }
    return load(c, known->type, known->slot, allowed == WRITE, place);
}

static bool is_visible(const shader_compiler *c, uint32_t variable)
{
    return variable >= c->frame.first_variable || variable < c->global_count;
}

shader_value seam_shader_look_up(shader_compiler *c, const shader_token *name)
{
    for (uint32_t i = c->variable_count; i > 0; i--) {
        const shader_variable *variable = &c->variables[i - 1];
        if (is_visible(c, i - 1) && seam_same_name(variable->name, name->text)) {
            const bool is_varying = variable->first_cell < SEAM_SHADER_SLOTS;
            return load(c, variable->type, variable->first_cell,
                        is_varying ? c->stage != SHADER_FRAGMENT : variable->is_writable,
                        name->place);
        }
    }
    const built_in *known = find_built_in(name->text);
    if (known != NULL) {
        return load_built_in(c, known, name->place);
    }
    const int constant = seam_shader_find_word("PI TAU E ", name->text);
    if (constant >= 0) {
        const float numbers[] = {SEAM_PI, 2 * SEAM_PI, 2.71828183F};
        return (shader_value){SHADER_FLOAT, {CONSTANT(numbers[constant])}, .place = name->place};
    }
    seam_suggestion suggestion = {name->text};
    for (uint32_t i = 0; i < c->variable_count + SEAM_COUNT(BUILT_INS); i++) {
        seam_suggestion_consider(&suggestion, i < c->variable_count
                                                  ? c->variables[i].name
                                                  : BUILT_INS[i - c->variable_count].name);
    }
    seam_shader_fail(c, name->place, "\"%s\" is not declared%s", name->text,
                     seam_suggestion_hint(&suggestion).text);
    return (shader_value){SHADER_FLOAT};
}

shader_value seam_shader_convert(shader_compiler *c, shader_value value, shader_type type)
{
    if (value.type != type && (value.type != SHADER_INT || type != SHADER_FLOAT)) {
        seam_shader_fail(c, value.place, "expected a value of type %s, not %s",
                         seam_shader_type_name(type), seam_shader_type_name(value.type));
    }
    value.type = type;
    value.is_writable = false;
    return value;
}

void seam_shader_store(shader_compiler *c, const shader_value *target, shader_value value)
{
    if (!target->is_writable) {
        seam_shader_fail(c, target->place, "this cannot be written to here");
    }
    value = seam_shader_convert(c, value, target->type);
    for (uint32_t i = 0; c->reached != SHADER_ZERO && i < shader_width(target->type); i++) {
        c->cells[target->cells[i]] = value.parts[i];
    }
}
