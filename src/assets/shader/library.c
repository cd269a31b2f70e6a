// The functions of GLSL that shaders may call, each written in the few operations that there are.
#include "assets/shader/compiler.h"

/// In the order of seam_shader_library_names.
typedef enum library_function {
    // One argument, part by part. The first seven are the operations from SEAM_OP_ABS on.
    F_ABS,
    F_FLOOR,
    F_FRACT,
    F_SQRT,
    F_SIN,
    F_EXP2,
    F_LOG2,
    F_COS,
    F_TAN,
    F_ASIN,
    F_ACOS,
    F_TANH,
    F_EXP,
    F_LOG,
    F_INVERSE_SQRT,
    F_RADIANS,
    F_DEGREES,
    F_SIGN,
    F_CEIL,
    F_ROUND,
    F_TRUNC,
    // Two. The first three are the operations from SEAM_OP_MOD on.
    F_MOD,
    F_MIN,
    F_MAX,
    F_ATAN,
    F_POW,
    F_STEP,
    // Three.
    F_CLAMP,
    F_MIX,
    F_SMOOTHSTEP,
    // On whole vectors.
    F_LENGTH,
    F_NORMALIZE,
    F_DISTANCE,
    F_DOT,
    F_CROSS,
    F_REFLECT,
    F_TEXTURE,
} library_function;

const char seam_shader_library_names[] =
    "abs floor fract sqrt sin exp2 log2 cos tan asin acos tanh exp log inversesqrt radians degrees "
    "sign ceil round trunc mod min max atan pow step clamp mix smoothstep length normalize "
    "distance dot cross reflect texture ";

static const float LOG2_OF_E = 1.44269504F;

static shader_id scale(shader_compiler *c, shader_id x, float factor)
{
    return BINARY(MULTIPLY, x, CONSTANT(factor));
}

static shader_id minus(shader_compiler *c, float number, shader_id x)
{
    return BINARY(SUBTRACT, CONSTANT(number), x);
}

static shader_id clamp(shader_compiler *c, shader_id x, shader_id low, shader_id high)
{
    return BINARY(MIN, BINARY(MAX, x, low), high);
}

static shader_id with_sign_of(shader_compiler *c, shader_id size, shader_id x)
{
    const shader_id is_negative = BINARY(LESS, x, SHADER_ZERO);
    return seam_shader_select(c, is_negative, minus(c, 0, size), size);
}

shader_id seam_shader_truncate(shader_compiler *c, shader_id number)
{
    return with_sign_of(c, UNARY(FLOOR, UNARY(ABS, number)), number);
}

/// Within 1e-5, by the polynomial of Abramowitz and Stegun's 4.4.47.
static shader_id arc_tangent(shader_compiler *c, shader_id y, shader_id x)
{
    static const float terms[] = {0.0208351F, -0.0851330F, 0.1801410F, -0.3302995F, 0.9998660F};
    const shader_id up = UNARY(ABS, y);
    const shader_id along = UNARY(ABS, x);
    const shader_id larger = BINARY(MAX, BINARY(MAX, up, along), CONSTANT(1e-30F));
    const shader_id ratio = BINARY(DIVIDE, BINARY(MIN, up, along), larger);
    const shader_id square = BINARY(MULTIPLY, ratio, ratio);
    shader_id angle = SHADER_ZERO;
    for (uint32_t i = 0; i < SEAM_COUNT(terms); i++) {
        angle = BINARY(ADD, BINARY(MULTIPLY, angle, square), CONSTANT(terms[i]));
    }
    angle = BINARY(MULTIPLY, angle, ratio);
    angle = seam_shader_select(c, BINARY(LESS, along, up), minus(c, SEAM_PI / 2, angle), angle);
    angle = seam_shader_select(c, BINARY(LESS, x, SHADER_ZERO), minus(c, SEAM_PI, angle), angle);
    return with_sign_of(c, angle, y);
}

static shader_id power(shader_compiler *c, shader_id base, shader_id exponent)
{
    const seam_shader_op given = c->ops[exponent];
    shader_id product = SHADER_ONE;
    for (uint32_t times = 0; given.code == SEAM_OP_CONSTANT && times <= 5; times++) {
        if (given.constant == (float)times) {
            return product;
        }
        product = BINARY(MULTIPLY, product, base);
    }
    return UNARY(EXP2, BINARY(MULTIPLY, UNARY(LOG2, base), exponent));
}

static shader_id apply_to_one(shader_compiler *c, library_function function, shader_id x)
{
    switch (function) {
    case F_COS:
        return UNARY(SIN, BINARY(ADD, x, CONSTANT(SEAM_PI / 2)));
    case F_TAN:
        return BINARY(DIVIDE, UNARY(SIN, x), apply_to_one(c, F_COS, x));
    case F_ASIN:
        return arc_tangent(c, x, UNARY(SQRT, minus(c, 1, BINARY(MULTIPLY, x, x))));
    case F_ACOS:
        return minus(c, SEAM_PI / 2, apply_to_one(c, F_ASIN, x));
    case F_TANH: {
        const shader_id sum = BINARY(ADD, UNARY(EXP2, scale(c, x, 2 * LOG2_OF_E)), SHADER_ONE);
        return minus(c, 1, BINARY(DIVIDE, CONSTANT(2), sum));
    }
    case F_EXP:
        return UNARY(EXP2, scale(c, x, LOG2_OF_E));
    case F_LOG:
        return scale(c, UNARY(LOG2, x), 1 / LOG2_OF_E);
    case F_INVERSE_SQRT:
        return BINARY(DIVIDE, SHADER_ONE, UNARY(SQRT, BINARY(MAX, x, CONSTANT(1e-36F))));
    case F_RADIANS:
    case F_DEGREES:
        return scale(c, x, function == F_RADIANS ? SEAM_PI / 180 : 180 / SEAM_PI);
    case F_SIGN:
        return with_sign_of(c, BINARY(LESS, SHADER_ZERO, UNARY(ABS, x)), x);
    case F_CEIL:
        return minus(c, 0, UNARY(FLOOR, minus(c, 0, x)));
    case F_ROUND:
        return UNARY(FLOOR, BINARY(ADD, x, CONSTANT(0.5F)));
    case F_TRUNC:
        return seam_shader_truncate(c, x);
    default:
        return seam_shader_apply(c, SEAM_OP_ABS + function, x, SHADER_ZERO);
    }
}

static shader_id apply_to_parts(shader_compiler *c, library_function function, const shader_id x[3])
{
    switch (function) {
    case F_MOD:
    case F_MIN:
    case F_MAX:
        return seam_shader_apply(c, SEAM_OP_MOD + (function - F_MOD), x[0], x[1]);
    case F_ATAN:
        return arc_tangent(c, x[0], x[1]);
    case F_POW:
        return power(c, x[0], x[1]);
    case F_STEP:
        return BINARY(AT_MOST, x[0], x[1]);
    case F_CLAMP:
        return clamp(c, x[0], x[1], x[2]);
    case F_MIX:
        return BINARY(ADD, BINARY(MULTIPLY, BINARY(SUBTRACT, x[1], x[0]), x[2]), x[0]);
    case F_SMOOTHSTEP: {
        // The edges are mostly uniform, and then so is the division.
        const shader_id slope = BINARY(DIVIDE, SHADER_ONE, BINARY(SUBTRACT, x[1], x[0]));
        const shader_id share = clamp(c, BINARY(MULTIPLY, BINARY(SUBTRACT, x[2], x[0]), slope),
                                      SHADER_ZERO, SHADER_ONE);
        const shader_id square = BINARY(MULTIPLY, share, share);
        return BINARY(MULTIPLY, square, minus(c, 3, scale(c, share, 2)));
    }
    default:
        return apply_to_one(c, function, x[0]);
    }
}

static shader_value call_on_parts(shader_compiler *c, library_function function,
                                  const shader_arguments *arguments, uint32_t width)
{
    bool keeps_ints = function == F_ABS || function == F_SIGN || function == F_MIN ||
                      function == F_MAX || function == F_CLAMP;
    shader_value result = {(shader_type)width};
    for (uint32_t part = 0; part < width; part++) {
        shader_id x[3] = {SHADER_ONE, SHADER_ONE, SHADER_ONE};
        for (uint32_t i = 0; i < arguments->count; i++) {
            x[i] = shader_part(&arguments->items[i], part);
            keeps_ints &= arguments->items[i].type == SHADER_INT;
        }
        result.parts[part] = apply_to_parts(c, function, x);
    }
    result.type = keeps_ints ? SHADER_INT : result.type;
    return result;
}

// ---- Whole vectors ----

static shader_id dot(shader_compiler *c, const shader_value *a, const shader_value *b)
{
    shader_id sum = SHADER_ZERO;
    for (uint32_t i = 0; i < shader_width(a->type); i++) {
        sum = BINARY(ADD, sum, BINARY(MULTIPLY, a->parts[i], b->parts[i]));
    }
    return sum;
}

shader_value seam_shader_normalize(shader_compiler *c, shader_value vector)
{
    const shader_id factor = apply_to_one(c, F_INVERSE_SQRT, dot(c, &vector, &vector));
    for (uint32_t i = 0; i < shader_width(vector.type); i++) {
        vector.parts[i] = BINARY(MULTIPLY, vector.parts[i], factor);
        // It changes nothing, but lets reach.c see that the vector is short.
        if (c->stage == SHADER_VERTEX) {
            vector.parts[i] = clamp(c, vector.parts[i], CONSTANT(-1), SHADER_ONE);
        }
    }
    return vector;
}

/// a - b * factor
static shader_value take_away(shader_compiler *c, shader_value a, const shader_value *b,
                              shader_id factor)
{
    for (uint32_t i = 0; i < shader_width(a.type); i++) {
        a.parts[i] = BINARY(SUBTRACT, a.parts[i], BINARY(MULTIPLY, b->parts[i], factor));
    }
    return a;
}

static shader_value cross(shader_compiler *c, const shader_value *a, const shader_value *b)
{
    shader_value result = {a->type == SHADER_VEC3 ? SHADER_VEC3 : SHADER_NO_TYPE};
    for (uint32_t i = 0; i < 3; i++) {
        const shader_id first = BINARY(MULTIPLY, a->parts[(i + 1) % 3], b->parts[(i + 2) % 3]);
        const shader_id second = BINARY(MULTIPLY, a->parts[(i + 2) % 3], b->parts[(i + 1) % 3]);
        result.parts[i] = BINARY(SUBTRACT, first, second);
    }
    return result;
}

static shader_value call_on_vectors(shader_compiler *c, library_function function, shader_value a,
                                    const shader_value *b)
{
    a.type = (shader_type)shader_width(a.type);
    if (a.type != shader_width(b->type)) {
        return (shader_value){SHADER_NO_TYPE};
    }
    switch (function) {
    case F_NORMALIZE:
        return seam_shader_normalize(c, a);
    case F_DOT:
        return (shader_value){SHADER_FLOAT, {dot(c, &a, b)}};
    case F_CROSS:
        return cross(c, &a, b);
    case F_REFLECT:
        return take_away(c, a, b, scale(c, dot(c, &a, b), 2));
    default:
        a = function == F_DISTANCE ? take_away(c, a, b, SHADER_ONE) : a;
        return (shader_value){SHADER_FLOAT, {UNARY(SQRT, dot(c, &a, &a))}};
    }
}

static shader_value read_texture(shader_compiler *c, const shader_value *sampler,
                                 const shader_value *uv)
{
    if (sampler->type != SHADER_SAMPLER || uv->type != SHADER_VEC2) {
        return (shader_value){SHADER_NO_TYPE};
    }
    shader_value texel = {SHADER_VEC4};
    if (c->reached == SHADER_ZERO || c->failed) {
        return texel;
    }
    if (c->ops[sampler->parts[0]].code != SEAM_OP_CONSTANT) {
        seam_shader_fail(c, sampler->place, "which texture is read cannot depend on a condition");
    } else if (++c->texture_reads > SHADER_MOST_TEXTURE_READS) {
        seam_shader_fail_limit(c, SHADER_MOST_TEXTURE_READS, "reads of textures");
    }
    const uint8_t texture = (uint8_t)c->ops[sampler->parts[0]].constant;
    const shader_id footprint = c->stage == SHADER_FRAGMENT
                                    ? seam_shader_footprint(c, texture, uv->parts[0], uv->parts[1])
                                    : SHADER_ZERO;
    const shader_id read = seam_shader_emit(
        c, (seam_shader_op){SEAM_OP_TEXTURE, texture, {uv->parts[0], uv->parts[1], footprint}});
    for (uint8_t i = 0; i < 4; i++) {
        texel.parts[i] = seam_shader_emit(c, (seam_shader_op){SEAM_OP_CHANNEL, i, {read}});
    }
    return texel;
}

static uint32_t argument_count(library_function function)
{
    if (function >= F_LENGTH) {
        return function >= F_DISTANCE ? 2 : 1;
    }
    return 1U + (function >= F_MOD) + (function >= F_CLAMP);
}

shader_value seam_shader_call_library(shader_compiler *c, const char *name,
                                      const shader_arguments *arguments)
{
    const shader_value none = {SHADER_NO_TYPE};
    const int found = seam_shader_find_word(seam_shader_library_names, name);
    const library_function function = (library_function)found;
    const uint32_t count = arguments->count;
    if (found < 0 || (count != argument_count(function) && (function != F_ATAN || count != 1))) {
        return none;
    }
    if (function == F_TEXTURE) {
        return read_texture(c, &arguments->items[0], &arguments->items[1]);
    }
    uint32_t width = 1;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t given = shader_width(arguments->items[i].type);
        if (!shader_is_number(arguments->items[i].type) ||
            (given > 1 && width > 1 && given != width)) {
            return none;
        }
        width = given > width ? given : width;
    }
    return function < F_LENGTH
               ? call_on_parts(c, function, arguments, width)
               : call_on_vectors(c, function, arguments->items[0], &arguments->items[count - 1]);
}
