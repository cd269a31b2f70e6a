// Operators, swizzles and literals.
#include "assets/shader/compiler.h"

/// In rising order of precedence, as in OPERATOR_NAMES.
typedef enum operator_kind {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    LESS,
    GREATER,
    AT_MOST,
    AT_LEAST,
    PLUS,
    MINUS,
    TIMES,
    OVER,
    REMAINDER,
} operator_kind;

static const char OPERATOR_NAMES[] = "|| && == != < > <= >= + - * / % ";
static const uint8_t PRECEDENCES[] = {1, 2, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6, 6};

static shader_value mismatch(shader_compiler *c, const shader_token *sign, const shader_value *a,
                             const shader_value *b)
{
    seam_shader_fail(c, sign->place, "\"%s\" cannot take %s and %s", sign->text,
                     seam_shader_type_name(a->type), seam_shader_type_name(b->type));
    return (shader_value){SHADER_FLOAT};
}

/// The half keeps an exact quotient whole where a GPU's division is a little short.
static shader_id divide_ints(shader_compiler *c, shader_id a, shader_id b)
{
    const shader_id half =
        seam_shader_select(c, BINARY(LESS, a, SHADER_ZERO), CONSTANT(-0.5F), CONSTANT(0.5F));
    return seam_shader_truncate(c, BINARY(DIVIDE, BINARY(ADD, a, half), b));
}

static shader_value calculate(shader_compiler *c, operator_kind kind, const shader_token *sign,
                              const shader_value *a, const shader_value *b)
{
    const uint32_t first = shader_width(a->type);
    const uint32_t second = shader_width(b->type);
    const bool are_ints = a->type == SHADER_INT && b->type == SHADER_INT;
    if (!shader_is_number(a->type) || !shader_is_number(b->type) ||
        (first != second && first != 1 && second != 1) || (kind == REMAINDER && !are_ints)) {
        return mismatch(c, sign, a, b);
    }
    const uint32_t width = first > second ? first : second;
    shader_value result = {are_ints ? SHADER_INT : (shader_type)width, .place = a->place};
    for (uint32_t i = 0; i < width; i++) {
        const shader_id x = shader_part(a, i);
        const shader_id y = shader_part(b, i);
        if (kind == REMAINDER) {
            result.parts[i] = BINARY(SUBTRACT, x, BINARY(MULTIPLY, y, divide_ints(c, x, y)));
        } else {
            result.parts[i] = kind == OVER && are_ints
                                  ? divide_ints(c, x, y)
                                  : seam_shader_apply(c, SEAM_OP_ADD + (kind - PLUS), x, y);
        }
    }
    return result;
}

static shader_value compare(shader_compiler *c, operator_kind kind, const shader_token *sign,
                            const shader_value *a, const shader_value *b)
{
    const uint32_t width = shader_width(a->type);
    const bool are_numbers =
        shader_is_number(a->type) && shader_is_number(b->type) && width == shader_width(b->type);
    const bool are_bools = a->type == SHADER_BOOL && b->type == SHADER_BOOL;
    if (kind >= LESS ? !are_numbers || width != 1 : !are_numbers && !are_bools) {
        return mismatch(c, sign, a, b);
    }
    shader_id truth = SHADER_ONE;
    if (kind >= LESS) {
        const bool is_reversed = kind == GREATER || kind == AT_LEAST;
        truth = seam_shader_apply(c, kind >= AT_MOST ? SEAM_OP_AT_MOST : SEAM_OP_LESS,
                                  (is_reversed ? b : a)->parts[0], (is_reversed ? a : b)->parts[0]);
    }
    for (uint32_t i = 0; kind < LESS && i < width; i++) {
        const shader_id gap = UNARY(ABS, BINARY(SUBTRACT, a->parts[i], b->parts[i]));
        truth = BINARY(MULTIPLY, truth, BINARY(AT_MOST, gap, SHADER_ZERO));
    }
    truth = kind == UNEQUAL ? BINARY(SUBTRACT, SHADER_ONE, truth) : truth;
    return (shader_value){SHADER_BOOL, {truth}, .place = a->place};
}

// ---- What binds tightest ----

static shader_value read_primary(shader_compiler *c)
{
    const shader_token token = c->token;
    if (token.kind == SHADER_NUMBER) {
        return seam_shader_read_number(c);
    }
    if (seam_shader_accept(c, "(")) {
        const shader_value inner = seam_shader_read_expression(c);
        seam_shader_expect(c, ")");
        return inner;
    }
    const shader_type type = seam_shader_accept_type(c);
    if (type != SHADER_NO_TYPE) {
        return seam_shader_read_constructor(c, type, token.place);
    }
    if (token.kind != SHADER_NAME) {
        seam_shader_expected(c, "a value");
    }
    seam_shader_advance(c);
    const int truth = seam_shader_find_word("false true ", token.text);
    if (truth >= 0) {
        return (shader_value){SHADER_BOOL, {(shader_id)truth}, .place = token.place};
    }
    return seam_shader_sees(c, "(") ? seam_shader_read_call(c, &token)
                                    : seam_shader_look_up(c, &token);
}

static void pick(shader_value *picked, uint32_t to, const shader_value *vector, uint32_t from)
{
    picked->parts[to] = vector->parts[from];
    picked->cells[to] = vector->cells[from];
    for (uint32_t i = 0; i < to; i++) {
        picked->is_writable &= picked->cells[i] != picked->cells[to];
    }
}

static shader_value read_swizzle(shader_compiler *c, const shader_value *vector)
{
    static const char letters[] = "xyzwrgbastpq";
    const char *name = c->token.text;
    const uint32_t width = vector->type <= SHADER_VEC4 ? shader_width(vector->type) : 0;
    shader_value picked = *vector;
    uint32_t count = 0;
    for (; count < 4 && name[count] != '\0'; count++) {
        const char *letter = strchr(letters, name[count]);
        if (letter == NULL || (uint32_t)(letter - letters) % 4 >= width) {
            break;
        }
        pick(&picked, count, vector, (uint32_t)(letter - letters) % 4);
    }
    if (count == 0 || name[count] != '\0') {
        seam_shader_fail(c, c->token.place, "a value of type %s has no \".%s\"",
                         seam_shader_type_name(vector->type), name);
    }
    seam_shader_advance(c);
    picked.type = (shader_type)count;
    return picked;
}

static shader_value read_index(shader_compiler *c, const shader_value *vector)
{
    const shader_value index = seam_shader_convert(c, seam_shader_read_expression(c), SHADER_INT);
    const seam_shader_op *op = &c->ops[c->reached != SHADER_ZERO ? index.parts[0] : SHADER_ZERO];
    shader_value picked = *vector;
    if (vector->type < SHADER_VEC2 || vector->type > SHADER_VEC4 || op->code != SEAM_OP_CONSTANT ||
        op->constant < 0 || op->constant >= (float)vector->type) {
        seam_shader_fail(c, index.place, "an index must be a constant within a vector");
    } else {
        pick(&picked, 0, vector, (uint32_t)op->constant);
    }
    seam_shader_expect(c, "]");
    picked.type = SHADER_FLOAT;
    return picked;
}

/// For ++ and --. Returns the new value.
static shader_value count_on(shader_compiler *c, const shader_token *sign,
                             const shader_value *target)
{
    const shader_value one = {SHADER_INT, {SHADER_ONE}};
    const shader_value next = calculate(c, sign->text[0] == '+' ? PLUS : MINUS, sign, target, &one);
    seam_shader_store(c, target, next);
    return next;
}

static shader_value read_postfix(shader_compiler *c)
{
    shader_value value = read_primary(c);
    for (;;) {
        const shader_token sign = c->token;
        if (seam_shader_accept(c, ".")) {
            value = read_swizzle(c, &value);
        } else if (seam_shader_accept(c, "[")) {
            value = read_index(c, &value);
        } else if (seam_shader_accept(c, "++") || seam_shader_accept(c, "--")) {
            count_on(c, &sign, &value);
            value.is_writable = false;
        } else {
            return value;
        }
    }
}

static shader_value read_unary(shader_compiler *c);

static shader_value read_prefixed(shader_compiler *c)
{
    const shader_token sign = c->token;
    seam_shader_advance(c);
    shader_value value = read_unary(c);
    if (sign.text[1] != '\0') {
        return count_on(c, &sign, &value);
    }
    if (sign.text[0] == '!') {
        value = seam_shader_convert(c, value, SHADER_BOOL);
        value.parts[0] = BINARY(SUBTRACT, SHADER_ONE, value.parts[0]);
        return value;
    }
    const shader_value zero = {SHADER_INT, .place = sign.place};
    return calculate(c, sign.text[0] == '+' ? PLUS : MINUS, &sign, &zero, &value);
}

static shader_value read_unary(shader_compiler *c)
{
    shader_value value = {SHADER_FLOAT};
    if (seam_shader_descend(c)) {
        value = seam_shader_find_word("+ - ! ++ -- ", c->token.text) >= 0 ? read_prefixed(c)
                                                                          : read_postfix(c);
    }
    c->depth--;
    return value;
}

// ---- Two and three operands ----

static shader_value read_binary(shader_compiler *c, uint32_t precedence);

/// What the right side writes counts only where the left side does not settle the answer.
static shader_value read_logical(shader_compiler *c, operator_kind kind, shader_value left)
{
    left = seam_shader_convert(c, left, SHADER_BOOL);
    const shader_id first = left.parts[0];
    shader_branch branch =
        seam_shader_begin_branch(c, kind == AND ? first : BINARY(SUBTRACT, SHADER_ONE, first));
    const shader_value right =
        seam_shader_convert(c, read_binary(c, PRECEDENCES[kind] + 1U), SHADER_BOOL);
    seam_shader_begin_else(c, &branch);
    seam_shader_end_branch(c, &branch);
    left.parts[0] = kind == AND ? BINARY(MULTIPLY, first, right.parts[0])
                                : seam_shader_select(c, first, SHADER_ONE, right.parts[0]);
    return left;
}

static shader_value read_binary(shader_compiler *c, uint32_t precedence)
{
    shader_value left = read_unary(c);
    for (;;) {
        const shader_token sign = c->token;
        const int found = seam_shader_find_word(OPERATOR_NAMES, sign.text);
        if (found < 0 || PRECEDENCES[found] < precedence) {
            return left;
        }
        seam_shader_advance(c);
        const operator_kind kind = (operator_kind)found;
        if (kind <= AND) {
            left = read_logical(c, kind, left);
            continue;
        }
        const shader_value right = read_binary(c, PRECEDENCES[kind] + 1U);
        left = kind >= PLUS ? calculate(c, kind, &sign, &left, &right)
                            : compare(c, kind, &sign, &left, &right);
    }
}

static shader_value read_choice(shader_compiler *c, shader_value condition)
{
    const shader_id truth = seam_shader_convert(c, condition, SHADER_BOOL).parts[0];
    shader_branch branch = seam_shader_begin_branch(c, truth);
    const shader_value yes = seam_shader_read_expression(c);
    seam_shader_expect(c, ":");
    seam_shader_begin_else(c, &branch);
    shader_value no = seam_shader_read_expression(c);
    seam_shader_end_branch(c, &branch);
    no = seam_shader_convert(
        c, no, yes.type == SHADER_INT && no.type == SHADER_FLOAT ? no.type : yes.type);
    for (uint32_t i = 0; i < shader_width(no.type); i++) {
        no.parts[i] = seam_shader_select(c, truth, yes.parts[i], no.parts[i]);
    }
    no.place = condition.place;
    return no;
}

static shader_value read_assignment(shader_compiler *c)
{
    const shader_value left = read_binary(c, 1);
    if (seam_shader_accept(c, "?")) {
        return read_choice(c, left);
    }
    const shader_token sign = c->token;
    const int found = seam_shader_find_word("= += -= *= /= %= ", sign.text);
    if (found < 0) {
        return left;
    }
    seam_shader_advance(c);
    shader_value right = seam_shader_read_expression(c);
    right = found > 0 ? calculate(c, PLUS + (operator_kind)found - 1, &sign, &left, &right) : right;
    seam_shader_store(c, &left, right);
    return seam_shader_convert(c, right, left.type);
}

shader_value seam_shader_read_expression(shader_compiler *c)
{
    const shader_value value =
        seam_shader_descend(c) ? read_assignment(c) : (shader_value){SHADER_FLOAT};
    c->depth--;
    return value;
}

shader_id seam_shader_read_condition(shader_compiler *c)
{
    return seam_shader_convert(c, seam_shader_read_expression(c), SHADER_BOOL).parts[0];
}
