// The shader of a MeshPrimitive or a Mesh, and its uniforms.
#include "components/scenery.h"

#include <seam/assets/shader.h>

#include <string.h>

#define TINT                                                                                       \
    "uniform float amount = 0.25;\nuniform vec4 tint = vec4(1, 2, 3, 4);\n"                        \
    "void fragment() { ALBEDO = tint.rgb * amount * TIME; }"
#define MATERIAL(uniforms) "'material': {'shader': 'tint.glsl', 'uniforms': {" uniforms "}}"
#define TINTED(uniforms) "'MeshPrimitive': {" MATERIAL(uniforms) "}"

static void load(test_arena *arena, const char *entities)
{
    test_write_file("tint.glsl", TINT);
    arena_load(arena, entities);
    arena_run(arena, 2);
}

/// The uniforms that the instance at this x was last drawn with.
static const float *drawn_uniforms(const test_arena *arena, float x)
{
    const seam_frame *frame = arena_frame(arena);
    assert_non_null(frame->shader_instances);
    uint32_t i = 0;
    while (frame->matrices[i].m[12] != x) {
        assert_true(++i < frame->instance_count);
    }
    return frame->uniform_rows[(uint32_t)frame->shader_instances[i].row].floats;
}

static void assert_uniforms(const test_arena *arena, float x, float amount, seam_vec4 tint)
{
    seam_shader_program program;
    assert_true(seam_shader_compile(TINT, strlen(TINT), NULL, &program, NULL));
    const float *floats = drawn_uniforms(arena, x);
    assert_near(floats[seam_shader_program_find(&program, "amount")->first], amount, 0);
    assert_memory_equal(&floats[seam_shader_program_find(&program, "tint")->first], &tint,
                        sizeof tint);
    seam_shader_program_release(&program, NULL);
}

static void set_amount(const test_arena *arena, const char *name, float amount)
{
    assert_true(seam_shader_material_set_uniform(
        arena->world, &EDIT(arena, name, seam_mesh_primitive)->material.custom, "amount", &amount,
        1));
}

static void entities_with_uniforms_of_their_own_are_one_batch(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("A", AT(0, 0, 0) "," TINTED(""))
                    ENTITY("B", AT(1, 0, 0) "," TINTED("'amount': true, 'tint': '#ff0000'"))
                        ENTITY("C", AT(2, 0, 0) "," TINTED("'amount': 3, 'tint': [5, 6, 7, 8]")));
    assert_int_equal(arena_frame(arena)->opaque_count, 1);
    assert_uniforms(arena, 0, 0.25F, (seam_vec4){1, 2, 3, 4});
    assert_uniforms(arena, 1, 1, (seam_vec4){1, 0, 0, 1});
    assert_uniforms(arena, 2, 3, (seam_vec4){5, 6, 7, 8});
}

static void a_uniform_that_changes_in_each_frame_allocates_nothing(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("A", TINTED("")));
    size_t allocations = 0;
    for (uint32_t frame = 0; frame < 20; frame++) {
        allocations = frame == 10 ? arena->probe.allocations : allocations;
        set_amount(arena, "A", (float)frame);
        arena_run(arena, 1);
        assert_uniforms(arena, 0, (float)frame, (seam_vec4){1, 2, 3, 4});
    }
    assert_int_equal(arena->probe.allocations, allocations);
}

static void uniforms_and_time_outlast_a_save_and_stop_for_a_pause(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("A", TINTED("'tint': [5, 6, 7]")));
    set_amount(arena, "A", 9);
    arena_run(arena, 58);
    assert_near(arena_frame(arena)->time, 1, 1e-3);
    save_and_load(arena);
    arena_run(arena, 30);
    assert_uniforms(arena, 0, 9, (seam_vec4){5, 6, 7, 1});
    assert_near(arena_frame(arena)->time, 1.5, 0.02);

    seam_world_set_paused(arena->world, true);
    arena_run(arena, 1);
    const float paused_at = arena_frame(arena)->time;
    arena_run(arena, 5);
    assert_near(arena_frame(arena)->time, paused_at, 0);
}

static void save_shader(test_arena *arena, const char *source)
{
    const seam_asset_payload changed = {test_write_file("tint.glsl", source)};
    arena_emit(arena, "asset.changed", NULL, &changed);
    arena_run(arena, 1);
}

static void a_saved_file_is_read_again_and_a_broken_one_is_not(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("A", TINTED("'amount': 3")));
    save_shader(arena, "uniform float first = 7.0; uniform float amount;\n"
                       "void fragment() { ALBEDO *= first * amount; }");
    assert_memory_equal(drawn_uniforms(arena, 0), ((float[]){7, 3}), 2 * sizeof(float));
    assert_string_equal(arena->probe.log, "");

    save_shader(arena, "void fragment() {\n  ALBEDO = ; }");
    assert_contains(arena->probe.log, "tint.glsl:2:12: ");
    assert_memory_equal(drawn_uniforms(arena, 0), ((float[]){7, 3}), 2 * sizeof(float));
    arena->probe.log[0] = '\0';
}

static void a_model_takes_a_shader_and_gives_it_up(void **state)
{
    test_arena *arena = *state;
    arena_write_model();
    load(arena, ENTITY("A", "'Mesh': {'src': 'model.gltf', " MATERIAL("'amount': 2") "}"));
    assert_uniforms(arena, 0, 2, (seam_vec4){1, 2, 3, 4});

    seam_mesh_model *mesh = EDIT(arena, "A", seam_mesh_model);
    seam_free(seam_world_allocator(arena->world), mesh->material.shader);
    mesh->material.shader = NULL;
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->instance_count, 1);
    assert_null(arena_frame(arena)->shader_instances);
}

static void sprites_with_uniforms_of_their_own_are_one_batch(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("A", "'Sprite': {'size': [9, 9], " MATERIAL("'amount': 2") "}")
                    ENTITY("B", "'Sprite': {'size': [9, 9], " MATERIAL("'amount': 5") "}"));
    const size_t allocations = arena->probe.allocations;
    assert_true(seam_shader_material_set_uniform(
        arena->world, &EDIT(arena, "B", seam_sprite)->material, "amount", (float[]){7}, 1));
    assert_int_equal(arena->probe.allocations, allocations);
    save_and_load(arena);
    arena_run(arena, 28);
    const seam_frame *frame = arena_frame(arena);
    assert_true(frame->blended_count == 1 && frame->uniform_row_count == 2);
    assert_true(frame->uniform_rows[0].floats[0] == 2 && frame->uniform_rows[1].floats[0] == 7);
    assert_near(frame->time, 0.5, 0.02);

    save_shader(arena,
                "uniform float a = 4.0; uniform float amount; void fragment() { ALPHA = a; }");
    assert_near(arena_frame(arena)->uniform_rows[0].floats[0], 4, 0);
}

static void assert_check_says(test_arena *arena, const char *source, const char *material,
                              const char *complaint)
{
    char scene[256];
    snprintf(scene, sizeof scene, "{'entities': {" ENTITY("A", "'MeshPrimitive': {%s}") "}}",
             material);
    test_write_file("tint.glsl", source);
    const char *path = test_write_file("scene.json", arena_quote(scene));
    seam_loader_check_text(seam_game_loader(arena->game), path, scene, strlen(scene));
    assert_contains(arena->probe.log, complaint);
    arena->probe.log[0] = '\0';
}

static void a_check_finds_what_is_wrong(void **state)
{
    assert_check_says(*state, "\n  void", MATERIAL(""), "tint.glsl:2:7: expected");
    assert_check_says(*state, TINT, MATERIAL("'amont': 1"), "\"amont\"; did you mean \"amount\"");
    assert_check_says(*state, TINT, MATERIAL("'tint': 1"), "\"tint\" takes 4 finite numbers");
    assert_check_says(*state, TINT, MATERIAL("'tint': 'red'"), "#ff8800");
    assert_check_says(*state, TINT, "'material': {'uniforms': {'a': 1}}", "without a \"shader\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(entities_with_uniforms_of_their_own_are_one_batch),
        ARENA_TEST(a_uniform_that_changes_in_each_frame_allocates_nothing),
        ARENA_TEST(uniforms_and_time_outlast_a_save_and_stop_for_a_pause),
        ARENA_TEST(a_saved_file_is_read_again_and_a_broken_one_is_not),
        ARENA_TEST(a_model_takes_a_shader_and_gives_it_up),
        ARENA_TEST(sprites_with_uniforms_of_their_own_are_one_batch),
        ARENA_TEST(a_check_finds_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
