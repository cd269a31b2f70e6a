// The compiler of shaders: what it refuses, and what its operations come to.
#include "support/support.h"

#include <seam/assets/shader.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FRAGMENT(body) "void fragment() {\n" body "\n}"

static seam_error error;

static bool compile_bytes(const char *source, size_t size, seam_shader_program *program)
{
    error = (seam_error){0};
    return seam_shader_compile(source, size, NULL, program, &error);
}

static bool compiles(const char *source)
{
    seam_shader_program program;
    const bool is_right = compile_bytes(source, strlen(source), &program);
    seam_shader_program_release(&program, NULL);
    return is_right;
}

static const struct {
    const char *source;
    uint32_t line, column;
    const char *cause;
} mistakes[] = {
    {"", 1, 1, "a shader needs"},
    {FRAGMENT("ALBEDO = vec3(1.0)"), 2, 19, "expected \";\""},
    {FRAGMENT("  ALBEDO = 1.0;"), 2, 12, "type vec3, not float"},
    {FRAGMENT("ALBDO = vec3(1.0);"), 2, 1, "ALBEDO"},
    {FRAGMENT("ALPHA = UV.z;"), 2, 12, "vec2 has no \".z\""},
    {FRAGMENT("ALPHA = sine(1.0);"), 2, 9, "no function \"sine\""},
    {FRAGMENT("ALPHA = dot(UV, VIEW);"), 2, 9, "dot cannot take (vec2, vec3)"},
    {FRAGMENT("TIME = 1.0;"), 2, 1, "cannot be written to"},
    {FRAGMENT("ALBEDO = VERTEX;"), 2, 10, "WORLD_POSITION"},
    {FRAGMENT("while (true) {}"), 2, 1, "no \"while\""},
    {FRAGMENT("mat3 m;"), 2, 1, "no \"mat3\""},
    {FRAGMENT("float a[2];"), 2, 8, "no arrays"},
    {FRAGMENT("break;"), 2, 1, "not in a loop"},
    {FRAGMENT("for (float x = 0.0; x < UV.x; x++) {}"), 2, 21, "must be fixed"},
    {FRAGMENT("for (int i = 0; i < 257; i++) {}"), 2, 17, "256 turns"},
    {FRAGMENT("ALPHA = 1e39;"), 2, 9, "not a number that a float can hold"},
    {FRAGMENT("/* ALPHA = 1.0;"), 2, 1, "never ends"},
    {FRAGMENT("/* \xc3\xa9 */ \xc3\xa9"), 2, 9, "only a comment"},
    {"#define A 1\n" FRAGMENT(""), 1, 1, "no preprocessor"},
    {"void vertex() { discard; }", 1, 17, "only fragment() can discard"},
    {"void main() {}", 1, 6, "would never run"},
    {"float f() { return f(); }\n" FRAGMENT("ALPHA = f();"), 1, 20, "no function \"f\""},
    {"float f(float x) { if (x > 0.0) return x; }\n" FRAGMENT("ALPHA = f(UV.x);"), 1, 43,
     "without returning"},
    {"uniform float a;\nuniform vec2 a;\n" FRAGMENT(""), 2, 14, "declared twice"},
    {"varying vec4 a;\nvarying vec4 b;\nvarying float c;\n" FRAGMENT(""), 3, 15, "8 floats"},
    {"varying float v;\n" FRAGMENT("v = 1.0;"), 3, 1, "cannot be written to"},
};

static void a_mistake_is_named_with_its_place(void **state)
{
    uint32_t wrong = 0;
    for (size_t i = 0; i < SEAM_COUNT(mistakes); i++) {
        if (compiles(mistakes[i].source) || strstr(error.message, mistakes[i].cause) == NULL ||
            error.line != mistakes[i].line || error.column != mistakes[i].column) {
            print_error("%s\ngives %u:%u: %s\n", mistakes[i].source, error.line, error.column,
                        error.message);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void a_file_reads_alike_however_it_was_saved(void **state)
{
    assert_true(compiles("\xef\xbb\xbf" FRAGMENT("// \xe2\x80\x9c\r\nALPHA = 0.5;\r")));
    assert_false(compiles("\xef\xbb\xbfvoid fragment() {\r\n\r\n\tx; }"));
    assert_true(error.line == 3 && error.column == 2);

    const char *narrow = FRAGMENT("ALPHA = 0.5;");
    char wide[128] = "\xff\xfe";
    for (size_t i = 0; narrow[i] != '\0'; i++) {
        wide[2 + 2 * i] = narrow[i];
    }
    seam_shader_program program;
    assert_true(compile_bytes(wide, 2 + 2 * strlen(narrow), &program));
    assert_int_equal(program.fragment.writes, 1ULL << SEAM_SHADER_ALPHA);
    seam_shader_program_release(&program, NULL);
}

static void assert_limited(const char *start, const char *repeated, uint32_t count, const char *end)
{
    FILE *text = test_text_open();
    fputs(start, text);
    for (uint32_t i = 0; i < count; i++) {
        fputs(repeated, text);
    }
    fputs(end, text);
    char *source = test_text_close(text);
    assert_false(compiles(source));
    assert_int_equal(error.code, SEAM_ERROR_LIMIT);
    free(source);
}

static void what_would_take_long_is_refused(void **state)
{
    assert_limited(FRAGMENT(""), " ", SEAM_MAX_SHADER_SIZE, "");
    assert_limited("void fragment() { ALPHA = ", "(", 30000, "");
    assert_limited("void fragment() { ALPHA = ", "- ", 30000, "");
    assert_limited("void fragment() ", "{", 30000, "");
    assert_limited("void fragment() {", "if (UV.x > 0.0) ", 3000, "");
    assert_limited("void fragment() {", "ALPHA = sin(ALPHA);", 3000,
                   "for (int i = 0; i < 256; i++) ALPHA = cos(cos(cos(ALPHA))); }");
    assert_limited("void fragment() {", "for (int i = 0; i < 200; i++) ", 8, "; }");
}

static void uniforms_are_listed_with_their_defaults(void **state)
{
    const char *source = "uniform float a : hint_range(-1, 2) = 1.0 / 4.0;\n"
                         "uniform sampler2D image : filter_nearest;\n"
                         "uniform vec3 tint : source_color = vec3(1, 0, 0.5);\n" FRAGMENT("");
    seam_shader_program program;
    assert_true(compile_bytes(source, strlen(source), &program));
    const seam_shader_uniform *a = seam_shader_program_find(&program, "a");
    const seam_shader_uniform *tint = seam_shader_program_find(&program, "tint");
    assert_true(a->minimum == -1 && a->maximum == 2 && program.defaults[a->first] == 0.25F);
    assert_true(tint->is_color && tint->count == 3 && program.defaults[tint->first + 2] == 0.5F);
    assert_true(seam_shader_program_find(&program, "image")->is_nearest);
    assert_null(seam_shader_program_find(&program, "b"));
    seam_shader_program_release(&program, NULL);
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    const char *source = "void vertex() { VERTEX *= 2.0; }" FRAGMENT("ALPHA = UV.x;");
    bool has_failed = true;
    for (size_t fail_at = 1; has_failed; fail_at++) {
        test_probe probe = {.fail_at = fail_at};
        const seam_context context = test_context(&probe);
        seam_shader_program program;
        error = (seam_error){0};
        const bool is_made =
            seam_shader_compile(source, strlen(source), &context.allocator, &program, &error);
        seam_shader_program_release(&program, &context.allocator);
        has_failed = test_probe_failed(&probe);
        assert_int_equal(is_made, !has_failed);
        assert_int_equal(error.code, has_failed ? SEAM_ERROR_MEMORY : SEAM_OK);
        assert_int_equal(probe.live_bytes, 0);
    }
}

// ---- Random programs, against a model that runs them as it writes them ----

enum {
    TURNS = 3,
    LANES = 8,
};

/// What the program has come to for each of several vertices, whose x, y and z are its variables.
typedef struct model {
    float values[LANES][3];
    bool runs[LANES], has_broken[LANES], has_returned[LANES];
} model;

static uint32_t pick(seam_random *random, uint32_t count)
{
    return (uint32_t)seam_random_between(random, 0, (float)count) % count;
}

static void write_assignment(FILE *text, seam_random *random, model *run)
{
    static const char *const forms[] = {"VERTEX.%c += VERTEX.%c;", "VERTEX.%c -= VERTEX.%c * 0.5;",
                                        "VERTEX.%c = min(VERTEX.%c, 1.0) - 2.0;",
                                        "VERTEX.%c = abs(VERTEX.%c);"};
    const uint32_t form = pick(random, 4);
    const uint32_t to = pick(random, 3);
    const uint32_t from = pick(random, 3);
    fprintf(text, forms[form], "xyz"[to], "xyz"[from]);
    for (uint32_t i = 0; i < LANES; i++) {
        float *v = run->values[i];
        const float results[] = {v[to] + v[from], v[to] - v[from] * 0.5F, fminf(v[from], 1) - 2,
                                 fabsf(v[from])};
        v[to] = run->runs[i] ? results[form] : v[to];
    }
}

static void write_block(FILE *text, seam_random *random, model *run, uint32_t depth, bool in_loop);

static void resume(model *run, const bool *ran)
{
    for (uint32_t i = 0; i < LANES; i++) {
        run->runs[i] = ran[i] && !run->has_broken[i] && !run->has_returned[i];
    }
}

static void write_branch(FILE *text, seam_random *random, model *run, uint32_t depth, bool in_loop)
{
    const uint32_t left = pick(random, 3);
    const uint32_t right = (left + 1) % 3;
    const model before = *run;
    fprintf(text, "if (VERTEX.%c < VERTEX.%c)", "xyz"[left], "xyz"[right]);
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < LANES; i++) {
            run->runs[i] =
                before.runs[i] && (before.values[i][left] < before.values[i][right]) != side;
        }
        fputs(side == 1 ? "else" : "", text);
        write_block(text, random, run, depth + 1, in_loop);
    }
    resume(run, before.runs);
}

/// The body is made again for each turn, from the same numbers, and only the first is kept.
static void write_loop(FILE *text, seam_random *random, model *run, uint32_t depth)
{
    const seam_random start = *random;
    const model before = *run;
    FILE *unused = tmpfile();
    fprintf(text, "for (int i = 0; i < %d; i++)", TURNS);
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        *random = start;
        write_block(turn == 0 ? text : unused, random, run, depth + 1, true);
        resume(run, before.runs);
    }
    fclose(unused);
    memcpy(run->has_broken, before.has_broken, sizeof run->has_broken);
    resume(run, before.runs);
}

static void write_block(FILE *text, seam_random *random, model *run, uint32_t depth, bool in_loop)
{
    fputs("{", text);
    for (uint32_t count = 1 + pick(random, 3); count > 0; count--) {
        const uint32_t kind = depth < 3 ? pick(random, 4) : 3;
        if (kind < 2) {
            write_branch(text, random, run, depth, in_loop);
        } else if (kind == 2 && !in_loop) {
            write_loop(text, random, run, depth);
        } else {
            write_assignment(text, random, run);
        }
    }
    const uint32_t ending = pick(random, 8);
    if (ending == 0 || (ending < 3 && in_loop)) {
        fputs(ending == 0 ? "return;" : "break;", text);
        for (uint32_t i = 0; i < LANES; i++) {
            (ending == 0 ? run->has_returned : run->has_broken)[i] |= run->runs[i];
        }
    }
    fputs("}", text);
}

static float apply(const seam_shader_op *op, const float *results, const float *position)
{
    const float a = results[op->operands[0]];
    const float b = results[op->operands[1]];
    switch (op->code) {
    case SEAM_OP_CONSTANT:
        return op->constant;
    case SEAM_OP_INPUT:
        return op->index < 3 ? position[op->index] : 1;
    case SEAM_OP_ABS:
        return fabsf(a);
    case SEAM_OP_ADD:
        return a + b;
    case SEAM_OP_SUBTRACT:
        return a - b;
    case SEAM_OP_MULTIPLY:
        return a * b;
    case SEAM_OP_DIVIDE:
        return a / b;
    case SEAM_OP_MIN:
        return fminf(a, b);
    case SEAM_OP_MAX:
        return fmaxf(a, b);
    case SEAM_OP_LESS:
        return (float)(a < b);
    case SEAM_OP_AT_MOST:
        return (float)(a <= b);
    default:
        assert_int_equal(op->code, SEAM_OP_SELECT);
        return a > 0 ? b : results[op->operands[2]];
    }
}

static void assert_moves(const seam_shader_program *program, const float *from, const float *to)
{
    static float results[SEAM_MAX_SHADER_OPS];
    const seam_shader_stage *stage = &program->vertex;
    for (uint32_t i = 0; i < stage->op_count; i++) {
        results[i] = apply(&stage->ops[i], results, from);
    }
    const seam_vec3 reach = seam_shader_program_reach(
        program, program->defaults, (seam_vec3){1, 1, 1}, (seam_vec3){4, 4, 4}, 1);
    for (uint32_t k = 0; k < 3; k++) {
        const bool is_written = seam_shader_has_slots(stage->writes, SEAM_SHADER_POSITION + k, 1);
        assert_near(is_written ? results[stage->results[k]] : from[k], to[k], 0);
        assert_true(fabsf(to[k]) <= (&reach.x)[k]);
    }
}

static void branches_and_loops_come_to_what_they_would_if_run(void **state)
{
    for (uint32_t seed = 1; seed <= test_rounds(300, 20000); seed++) {
        seam_random random = {seed};
        model run = {0};
        for (uint32_t i = 0; i < LANES * 3; i++) {
            run.values[i / 3][i % 3] = (float)pick(&random, 9) - 4;
            run.runs[i / 3] = true;
        }
        const model start = run;
        FILE *text = test_text_open();
        fputs("void vertex()", text);
        write_block(text, &random, &run, 0, false);
        char *source = test_text_close(text);
        seam_shader_program program;
        if (!compile_bytes(source, strlen(source), &program)) {
            fail_msg("%s\ngives %s", source, error.message);
        }
        for (uint32_t i = 0; i < LANES; i++) {
            assert_moves(&program, start.values[i], run.values[i]);
        }
        seam_shader_program_release(&program, NULL);
        free(source);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_named_with_its_place),
        cmocka_unit_test(a_file_reads_alike_however_it_was_saved),
        cmocka_unit_test(what_would_take_long_is_refused),
        cmocka_unit_test(uniforms_are_listed_with_their_defaults),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(branches_and_loops_come_to_what_they_would_if_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
