// The operations of shaders, on numbers that are not known until the frame is drawn.
#include "trial.h"

#include <stdio.h>

typedef struct sum {
    const char *expression; ///< Of x, which is 0.5, and of y, which is -2.
    seam_rgb expected;
} sum;

static const char HELPERS[] =
    "uniform int chosen; uniform float x = 0.5; uniform float y = -2.0;"
    "float first_above(float limit) {"
    "  for (int i = 0; i < 10; i++) { if (float(i) * 0.1 > limit) return float(i) * 0.1; }"
    "  return 1.0; }"
    "float odd_ones_below(int end) { float total = 0.0;"
    "  for (int i = 0; i < 9; ++i) { if (i >= end) break; if (i % 2 == 0) continue; total += "
    "float(i); }"
    "  return total; }"
    "void swap(inout float a, inout float b) { float was = a; a = b; b = was; }"
    "vec3 sorted(vec3 v) { if (v.x > v.y) swap(v.x, v.y); if (v.y > v.z) swap(v.y, v.z);"
    "  if (v.x > v.y) swap(v.x, v.y); return v; }"
    "void fragment() {";

static const sum SUMS[] = {
    {"vec3(sin(x), cos(y * 0.5), tan(x))", {0.4794F, 0.5403F, 0.5463F}},
    {"vec3(sin(x * 200.0 + 1.0), -sin(y), cos(y * 22.0))", {0.4520F, 0.9093F, 0.9998F}},
    {"vec3(asin(x), acos(x) * 0.5, atan(x))", {0.5236F, 0.5236F, 0.4636F}},
    {"vec3(atan(x, y), -atan(y, x), -atan(y, y)) * 0.25", {0.7242F, 0.3315F, 0.5890F}},
    {"vec3(exp(y), log(-y), tanh(x))", {0.1353F, 0.6931F, 0.4621F}},
    {"vec3(exp2(y), -log2(x * 1.5), pow(x, x * 3.0))", {0.25F, 0.4150F, 0.3536F}},
    {"vec3(sqrt(x), inversesqrt(-y * 2.0), sqrt(y))", {0.7071F, 0.5F, 0}},
    {"vec3(floor(y - x), ceil(y - x), trunc(y - x)) * -0.25", {0.75F, 0.5F, 0.5F}},
    {"vec3(fract(y - 0.25), mod(y, 0.75), round(x * 1.4) * sign(y) * -0.5)", {0.75F, 0.25F, 0.5F}},
    {"vec3(min(x, 0.25), max(x, y), clamp(-y, 0.1, 0.9))", {0.25F, 0.5F, 0.9F}},
    {"vec3(mix(0.2, 0.6, x), step(x, 0.5), smoothstep(0.25, 1.25, x))", {0.4F, 1, 0.15625F}},
    {"normalize(vec3(x * 4.0, -y * 1.5, 6.0))", {2 / 7.0F, 3 / 7.0F, 6 / 7.0F}},
    {"cross(vec3(x, 0.0, 0.0), vec3(0.0, 1.0, y)).zxy", {0.5F, 0, 1}},
    {"reflect(vec3(x, y, 0.25), vec3(0.0, 1.0, 0.0)) * x", {0.25F, 1, 0.125F}},
    {"vec3(length(vec2(x * 0.6, 0.4)), distance(x, y) / 5.0, dot(vec2(x), vec2(y, 3.0)))",
     {0.5F, 0.5F, 0.5F}},
    {"vec3(x < y || y == -2.0, x >= 0.5 && y != -2.0, !(x <= y))", {1, 0, 1}},
    {"vec3(int(y) * 7 / 4, int(-y * 3.0) / 3, int(y * -5.5) % 4) * vec3(-0.1, 0.1, 0.1)",
     {0.3F, 0.2F, 0.3F}},
    {"vec3(first_above(x * 0.7), first_above(-y), odd_ones_below(int(y * -3.0)) / 10.0)",
     {0.4F, 1, 0.9F}},
    {"sorted(vec3(x, -y * 0.4, x * x))", {0.25F, 0.5F, 0.8F}},
};

static seam_vec3 place_of(uint32_t index)
{
    const uint32_t row = index / 7;
    return AT((float)(index % 7) - 3, (float)row - 1, 0);
}

static void operations(trial *test)
{
    char source[4096];
    size_t length = (size_t)snprintf(source, sizeof source, "%s", HELPERS);
    for (uint32_t i = 0; i < SEAM_COUNT(SUMS); i++) {
        length += (size_t)snprintf(source + length, sizeof source - length,
                                   "if (chosen == %u) ALBEDO = %s;\n%s", i, SUMS[i].expression,
                                   i + 1 == SEAM_COUNT(SUMS) ? "}" : "");
    }
    const seam_shader shader = seam_shader_create(test->renderer, &(seam_shader_desc){source});
    for (uint32_t i = 0; i < SEAM_COUNT(SUMS); i++) {
        const seam_mesh mesh = seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 0.9F, place_of(i), BLACK);
        seam_mesh_set_shader(test->renderer, mesh, shader);
        seam_mesh_set_uniform(test->renderer, mesh, "chosen", &(float){(float)i}, 1);
    }
    seam_stage_draw(test);
    for (uint32_t i = 0; i < SEAM_COUNT(SUMS); i++) {
        seam_expect_color(test, place_of(i), SUMS[i].expected);
    }
}

const trial_case seam_shader_math_cases[] = {
    {"shader.operations", operations, NEEDS_PIXELS | NEEDS_SHADERS},
    {NULL},
};
