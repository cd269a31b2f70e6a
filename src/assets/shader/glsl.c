// Writes a stage as GLSL, one statement for each operation. No text of the source reaches a driver.
#include "assets/shader/compiler.h"

/// A, B and C stand for the operands, I for the index, Q for a quarter of it and P for the part of
/// a vector that is left over. A GPU needs no steps or footprints.
static const char *const FORMS[] = {
    [SEAM_OP_UNIFORM] = "seam_uniforms(Q).P",
    [SEAM_OP_STEP_X] = "0.0",
    [SEAM_OP_STEP_Y] = "0.0",
    [SEAM_OP_CHANNEL] = "A.P",
    [SEAM_OP_ABS] = "abs(A)",
    [SEAM_OP_FLOOR] = "floor(A)",
    [SEAM_OP_FRACT] = "fract(A)",
    [SEAM_OP_SQRT] = "sqrt(max(A, 0.0))",
    [SEAM_OP_SIN] = "sin(A)",
    [SEAM_OP_EXP2] = "exp2(clamp(A, -126.0, 126.0))",
    [SEAM_OP_LOG2] = "log2(max(A, 1e-37))",
    [SEAM_OP_ADD] = "A + B",
    [SEAM_OP_SUBTRACT] = "A - B",
    [SEAM_OP_MULTIPLY] = "A * B",
    [SEAM_OP_DIVIDE] = "A / B",
    [SEAM_OP_MOD] = "mod(A, B)",
    [SEAM_OP_MIN] = "min(A, B)",
    [SEAM_OP_MAX] = "max(A, B)",
    [SEAM_OP_LESS] = "float(A < B)",
    [SEAM_OP_AT_MOST] = "float(A <= B)",
    [SEAM_OP_FOOTPRINT] = "0.0",
    [SEAM_OP_SELECT] = "A > 0.0 ? B : C",
    [SEAM_OP_TEXTURE] = "seam_textureI(vec2(A, B))",
};

typedef struct member {
    uint8_t first_slot;
    char name[9];
} member;

/// Of SeamShaded, from the last to the first. Each is a vector.
static const member MEMBERS[] = {
    {SEAM_SHADER_EYE, "eye"},           {SEAM_SHADER_SIZE, "size"},
    {SEAM_SHADER_ORIGIN, "origin"},     {SEAM_SHADER_WORLD, "world"},
    {SEAM_SHADER_VIEW, "view"},         {SEAM_SHADER_METALLIC, "finish"},
    {SEAM_SHADER_EMISSION, "emission"}, {SEAM_SHADER_ALBEDO, "base"},
    {SEAM_SHADER_VARYINGS + 4, "more"}, {SEAM_SHADER_VARYINGS, "passed"},
    {SEAM_SHADER_COLOR, "color"},       {SEAM_SHADER_UVS, "uvs"},
    {SEAM_SHADER_NORMAL, "normal"},     {SEAM_SHADER_POSITION, "position"},
};

static void append_number(seam_text_buffer *text, const char *prefix, uint32_t number)
{
    seam_text_append(text, prefix);
    seam_text_append(text, seam_format_double(number).text);
}

static void append_slot(seam_text_buffer *text, uint32_t slot)
{
    const member *found = MEMBERS;
    while (found->first_slot > slot) {
        found++;
    }
    seam_text_append(text, "s.");
    seam_text_append(text, found->name);
    seam_text_append(text, ".");
    seam_text_append_bytes(text, &"xyzw"[slot - found->first_slot], 1);
}

static void append_expression(seam_text_buffer *text, const seam_shader_op *op)
{
    if (op->code == SEAM_OP_CONSTANT) {
        const seam_number_text number = seam_format_float(op->constant);
        seam_text_append(text, number.text);
        seam_text_append(text, number.text[strcspn(number.text, ".e")] == '\0' ? ".0" : "");
        return;
    }
    if (op->code == SEAM_OP_INPUT) {
        append_slot(text, op->index);
        return;
    }
    for (const char *next = FORMS[op->code]; *next != '\0'; next++) {
        if (*next >= 'A' && *next <= 'C') {
            append_number(text, "v", op->operands[*next - 'A']);
        } else if (*next == 'I' || *next == 'Q') {
            append_number(text, "", *next == 'I' ? op->index : op->index / 4U);
        } else {
            seam_text_append_bytes(text, *next == 'P' ? &"xyzw"[op->index % 4] : next, 1);
        }
    }
}

bool seam_shader_write_glsl(seam_shader_stage *stage, const seam_allocator *allocator)
{
    seam_text_buffer text = {*allocator};
    seam_text_append(&text, "\n");
    for (uint32_t id = 0; id < stage->op_count; id++) {
        append_number(&text, stage->ops[id].code == SEAM_OP_TEXTURE ? "vec4 v" : "float v", id);
        seam_text_append(&text, " = ");
        append_expression(&text, &stage->ops[id]);
        seam_text_append(&text, ";\n");
    }
    for (uint32_t slot = 0; slot < SEAM_SHADER_SLOTS; slot++) {
        if (stage->writes >> slot & 1) {
            append_slot(&text, slot);
            append_number(&text, " = v", stage->results[slot]);
            seam_text_append(&text, ";\n");
        }
    }
    seam_bytes glsl = {0};
    seam_error ignored;
    const bool is_whole = seam_text_finish(&text, &glsl, &ignored);
    stage->glsl = glsl.data;
    return is_whole;
}
