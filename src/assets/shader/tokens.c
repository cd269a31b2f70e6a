// Cuts a shader's text into tokens, and says where in it something is wrong.
#include "assets/shader/compiler.h"

#include <math.h>

static void fail_with(shader_compiler *c, uint32_t place)
{
    uint32_t line = 1;
    uint32_t column = 1;
    for (uint32_t i = 0; i < place; i++) {
        const char byte = c->source[i];
        const bool ends_line = byte == '\n' || (byte == '\r' && c->source[i + 1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + !seam_utf8_is_continuation(byte);
    }
    c->error->line = line;
    c->error->column = column;
    c->failed = true;
    c->token = (shader_token){SHADER_END, place, place};
}

void seam_shader_fail(shader_compiler *c, uint32_t place, const char *format, ...)
{
    if (!c->failed) {
        va_list arguments;
        va_start(arguments, format);
        seam_error_format(c->error, SEAM_ERROR_FORMAT, format, arguments);
        va_end(arguments);
        fail_with(c, place);
    }
}

void seam_shader_fail_limit(shader_compiler *c, uint32_t limit, const char *what)
{
    if (!c->failed) {
        seam_error_set(c->error, SEAM_ERROR_LIMIT, "the shader passes the limit of %u %s", limit,
                       what);
        fail_with(c, c->token.place);
    }
}

void seam_shader_expected(shader_compiler *c, const char *what)
{
    if (c->token.kind == SHADER_END) {
        seam_shader_fail(c, c->token.place, "expected %s, but the file ends", what);
    } else {
        seam_shader_fail(c, c->token.place, "expected %s, not \"%s\"", what, c->token.text);
    }
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool is_letter(char byte)
{
    return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_';
}

static uint32_t skip_space(shader_compiler *c, uint32_t place)
{
    for (;;) {
        const char *text = c->source + place;
        if (*text == ' ' || (*text >= '\t' && *text <= '\r')) {
            place++;
        } else if (text[0] == '/' && text[1] == '/') {
            place += (uint32_t)strcspn(text, "\r\n");
        } else if (text[0] == '/' && text[1] == '*') {
            uint32_t end = place + 2;
            while (end < c->size && (c->source[end] != '*' || c->source[end + 1] != '/')) {
                end++;
            }
            if (end >= c->size) {
                seam_shader_fail(c, place, "this comment never ends");
                return c->size;
            }
            place = end + 2;
        } else {
            return place;
        }
    }
}

/// A number takes in any letters after it, so that "2x" is one wrong token.
static uint32_t measure(const char *text, shader_token_kind kind)
{
    if (kind == SHADER_SYMBOL) {
        const bool is_pair = (text[1] == '=' && strchr("+-*/%<>=!", text[0]) != NULL) ||
                             (text[1] == text[0] && strchr("+-&|", text[0]) != NULL);
        return is_pair ? 2 : 1;
    }
    uint32_t length = 1;
    for (;; length++) {
        const char byte = text[length];
        const bool is_sign = (byte == '+' || byte == '-') && (text[length - 1] | 0x20) == 'e';
        if (!is_letter(byte) && !is_digit(byte) &&
            !(kind == SHADER_NUMBER && (byte == '.' || is_sign))) {
            return length;
        }
    }
}

void seam_shader_seek(shader_compiler *c, uint32_t place)
{
    const uint32_t start = c->failed ? c->size : skip_space(c, place);
    const char *text = c->source + start;
    c->token = (shader_token){SHADER_END, start, start};
    if (start == c->size) {
        return;
    }
    const bool is_number = is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]));
    const shader_token_kind kind = is_number          ? SHADER_NUMBER
                                   : is_letter(*text) ? SHADER_NAME
                                                      : SHADER_SYMBOL;
    const uint32_t length = measure(text, kind);
    c->bytes_read += start + length - place;
    if (*text == '#') {
        seam_shader_fail(c, start, "there is no preprocessor; use const in place of #define");
    } else if (*text <= ' ' || *text > '~') {
        seam_shader_fail(c, start, "only a comment can hold this character");
    } else if (length > SEAM_MAX_SHADER_NAME) {
        seam_shader_fail_limit(c, SEAM_MAX_SHADER_NAME, "characters in a word");
    } else if (c->bytes_read > SHADER_MOST_BYTES_READ) {
        seam_shader_fail_limit(c, SHADER_MOST_BYTES_READ,
                               "bytes once its loops and calls are written out");
    } else {
        c->token.kind = kind;
        c->token.end = start + length;
        memcpy(c->token.text, text, length);
    }
}

void seam_shader_advance(shader_compiler *c)
{
    c->last_end = c->token.end;
    seam_shader_seek(c, c->token.end);
}

bool seam_shader_sees(const shader_compiler *c, const char *text)
{
    return seam_same_name(c->token.text, text);
}

bool seam_shader_accept(shader_compiler *c, const char *text)
{
    const bool is_there = seam_shader_sees(c, text);
    if (is_there) {
        seam_shader_advance(c);
    }
    return is_there;
}

void seam_shader_expect(shader_compiler *c, const char *text)
{
    if (seam_shader_accept(c, text)) {
        return;
    }
    // What is missing belongs after the last token, which may be lines before the next.
    c->token.place = c->last_end;
    const char quoted[] = {'"', text[0], '"', '\0'};
    seam_shader_expected(c, quoted);
}

bool seam_shader_descend(shader_compiler *c)
{
    if (++c->depth > SHADER_MOST_DEPTH) {
        seam_shader_fail_limit(c, SHADER_MOST_DEPTH, "levels of nesting");
    }
    return !c->failed;
}

int seam_shader_find_word(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (int number = 0; *words != '\0'; number++, words = strchr(words, ' ') + 1) {
        if (*words == *word && strncmp(words, word, length) == 0 && words[length] == ' ') {
            return number;
        }
    }
    return -1;
}

const char *seam_shader_type_name(shader_type type)
{
    static const char names[][10] = {"void", "float", "vec2",      "vec3", "vec4",
                                     "int",  "bool",  "sampler2D", "?"};
    return names[type];
}

shader_type seam_shader_accept_type(shader_compiler *c)
{
    if (seam_shader_find_word("lowp mediump highp ", c->token.text) >= 0) {
        seam_shader_advance(c);
    }
    if (seam_shader_find_word("mat2 mat3 mat4 ivec2 ivec3 ivec4 bvec2 bvec3 bvec4 uint struct "
                              "while do switch samplerCube ",
                              c->token.text) >= 0) {
        seam_shader_fail(c, c->token.place, "Seam's shaders have no \"%s\"", c->token.text);
    }
    shader_type type = SHADER_VOID;
    while (type < SHADER_NO_TYPE && !seam_shader_accept(c, seam_shader_type_name(type))) {
        type++;
    }
    return type;
}

shader_value seam_shader_read_number(shader_compiler *c)
{
    // JSON's grammar wants a digit on both sides of the point, and has no suffix.
    char digits[SEAM_MAX_SHADER_NAME + 4] = "0";
    size_t length = c->token.text[0] == '.';
    for (const char *next = c->token.text; *next != '\0'; next++) {
        digits[length++] = *next;
        if (*next == '.' && !is_digit(next[1])) {
            digits[length++] = '0';
        }
    }
    double number = 0;
    const char *end = seam_number_scan(digits, &number);
    const float narrow = end != NULL ? seam_number_narrow(digits, number) : 0;
    if (end == NULL || end[(*end | 0x20) == 'f'] != '\0' || !isfinite(narrow)) {
        seam_shader_fail(c, c->token.place, "\"%s\" is not a number that a float can hold",
                         c->token.text);
    }
    const bool is_whole = digits[strspn(digits, "0123456789")] == '\0';
    const shader_value value = {
        is_whole ? SHADER_INT : SHADER_FLOAT, {CONSTANT(narrow)}, .place = c->token.place};
    seam_shader_advance(c);
    return value;
}
