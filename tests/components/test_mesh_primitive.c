// MeshPrimitive and Shadow.
#include "arcade/arena.h"

static seam_mesh mesh_of(const test_arena *arena, const char *name)
{
    return seam_entity_mesh(arena->world, arena_entity(arena, name));
}

static seam_vec3 drawn_position(const test_arena *arena, const char *name)
{
    seam_vec3 position;
    assert_true(seam_mesh_get_world_position(arena->renderer, mesh_of(arena, name), &position));
    return position;
}

static seam_material drawn_material(const test_arena *arena, const char *name)
{
    seam_material material;
    assert_true(seam_mesh_get_material(arena->renderer, mesh_of(arena, name), &material));
    return material;
}

static void its_defaults_are_the_renderers(void **state)
{
    const seam_shape ours = seam_mesh_primitive_defaults(SEAM_PRIMITIVE_TORUS).shape;
    const seam_shape renderers = seam_shape_defaults(SEAM_PRIMITIVE_TORUS);
    assert_memory_equal(&ours, &renderers, offsetof(seam_shape, pivot_at_bottom));
}

static void older_spellings_count_when_the_real_field_is_absent(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               "'A': {'components': {'MeshPrimitive': {'primitive': 'ground', 'height': 50}}},"
               "'B': {'components': {'MeshPrimitive': {'primitive': 'ground', 'height': 50,"
               "                                       'depth': 2}}},"
               "'C': {'components': {'MeshPrimitive': {'primitive': 'capsule', 'diameter': 3,"
               "      'material': {'diffuse': [1, 0, 0], 'emissive': [0, 0.5, 0]}}}}");
    arena_run(arena, 1);
    const seam_mesh_primitive *strip = arena_edit(arena, "A", &seam_mesh_primitive_type);
    const seam_mesh_primitive *given = arena_edit(arena, "B", &seam_mesh_primitive_type);
    const seam_mesh_primitive *capsule = arena_edit(arena, "C", &seam_mesh_primitive_type);
    assert_true(strip->shape.depth == 50 && given->shape.depth == 2);
    assert_true(capsule->shape.radius == 1.5F);
    assert_true(drawn_material(arena, "C").diffuse.g == 0);
    assert_true(drawn_material(arena, "C").emissive.g == 0.5F);
}

static void a_colour_drops_the_whole_material(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'A': {'components': {'MeshPrimitive': {'color': [0, 0, 1],"
                      "      'material': {'diffuseColor': [1, 0, 0], 'alpha': 0.5}}}}");
    arena_run(arena, 1);
    const seam_material material = drawn_material(arena, "A");
    assert_true(material.diffuse.b == 1 && material.diffuse.r == 0 && material.alpha == 1);
    assert_contains(arena->heard, "meshprimitive.material.applied meshprimitive.created ");
}

static void a_plain_write_reaches_the_screen_and_stillness_costs_no_call(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'A': {'components': {'MeshPrimitive': {'position': [1, 2, 3]}}}");
    arena_run(arena, 1);
    assert_vec3_near(drawn_position(arena, "A"), 1, 2, 3, 0);

    arena_forget(arena);
    arena_run(arena, 3);
    assert_int_equal(arena_calls(arena, NULL), arena_calls(arena, "seam_renderer_draw") +
                                                   arena_calls(arena, "seam_renderer_advance"));

    seam_transform *pose = arena_edit(arena, "A", &seam_transform_type);
    pose->position.x = 7;
    arena_run(arena, 1);
    assert_vec3_near(drawn_position(arena, "A"), 7, 2, 3, 0);
    assert_int_equal(arena_calls(arena, "seam_mesh_set_pose"), 1);
    assert_int_equal(arena_calls(arena, "seam_mesh_set_material"), 0);
}

static void a_pose_given_in_code_becomes_the_transform(void **state)
{
    test_arena *arena = *state;
    seam_mesh_primitive ball = seam_mesh_primitive_defaults(SEAM_PRIMITIVE_SPHERE);
    ball.position = seam_vec3_make(4, 5, 6);
    seam_entity_spawn(
        arena->world,
        &(seam_entity_desc){SEAM_COMPONENTS({&seam_mesh_primitive_type, &ball}), .name = "Ball"});
    arena_run(arena, 1);
    assert_vec3_near(arena_position(arena, "Ball"), 4, 5, 6, 0);
    assert_true(arena_frame(arena)->matrices[0].m[12] == 4);
}

static void a_second_pose_is_an_offset(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'A': {'components': {'Transform': {'position': [10, 0, 0]},"
                      "                     'MeshPrimitive': {'position': [1, 0, 0]}}}");
    arena_run(arena, 1);
    assert_vec3_near(arena_position(arena, "A"), 10, 0, 0, 0);
    assert_true(arena_frame(arena)->matrices[0].m[12] == 11);
}

static void it_obeys_its_events(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'A': {'components': {'MeshPrimitive': {'autoCreate': false}}}");
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->instance_count, 0);
    assert_int_equal(arena_heard(arena, "meshprimitive.created"), 0);

    arena_emit(arena, "meshprimitive.create", "A",
               &(seam_primitive_payload){.width = 3, .has_width = true});
    arena_emit(arena, "meshprimitive.position.set", "A", &(seam_vec3){1, 2, 3});
    arena_emit(arena, "meshprimitive.scale.set", "A", &(seam_vec3){2, 1, 1});
    arena_emit(arena, "meshprimitive.color.set", "A", &(seam_rgb){0, 0.25F, 0});
    arena_run(arena, 1);
    assert_int_equal(arena_heard(arena, "meshprimitive.created"), 1);
    assert_true(arena_frame(arena)->matrices[0].m[0] == 6);
    assert_true(arena_frame(arena)->colors[0].g == 0.25F);
    assert_vec3_near(drawn_position(arena, "A"), 1, 2, 3, 0);

    arena_emit(arena, "meshprimitive.visible.set", "A", &(seam_visible_payload){false});
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->instance_count, 0);
    arena_emit(arena, "meshprimitive.visible.set", "A", &(seam_visible_payload){true});
    arena_emit(arena, "meshprimitive.dispose", "A", NULL);
    arena_emit(arena, "meshprimitive.dispose", NULL, NULL);
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->instance_count, 0);
    assert_int_equal(arena_heard(arena, "meshprimitive.disposed"), 1);
}

static void an_inactive_entity_keeps_its_mesh_hidden(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'A': {'components': {'MeshPrimitive': {}}}");
    arena_run(arena, 1);
    const seam_mesh mesh = mesh_of(arena, "A");
    seam_entity_set_active(arena->world, arena_entity(arena, "A"), false);
    seam_transform *pose = arena_edit(arena, "A", &seam_transform_type);
    pose->position.y = 9;
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->instance_count, 0);

    seam_entity_set_active(arena->world, arena_entity(arena, "A"), true);
    arena_run(arena, 1);
    assert_int_equal(mesh_of(arena, "A").id, mesh.id);
    assert_vec3_near(drawn_position(arena, "A"), 0, 9, 0, 0);
    assert_int_equal(arena_heard(arena, "meshprimitive.created"), 1);
}

static void each_mesh_is_freed_once_by_every_route(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'A': {'components': {'MeshPrimitive': {}, 'Shadow': {}}},"
                      "'B': {'components': {'MeshPrimitive': {}}},"
                      "'C': {'parent': 'B', 'components': {'MeshPrimitive': {}}},"
                      "'D': {'active': false, 'components': {'MeshPrimitive': {}}},"
                      "'E': {'components': {'MeshPrimitive': {}}}");
    arena_run(arena, 1);
    seam_entity_remove(arena->world, arena_entity(arena, "A"), &seam_mesh_primitive_type);
    seam_entity_destroy(arena->world, arena_entity(arena, "B"));
    arena_run(arena, 1);
    assert_int_equal(arena_calls(arena, "seam_mesh_destroy"), 3);
    arena_load(arena, "");
    arena_run(arena, 1);
    assert_int_equal(arena_calls(arena, "seam_mesh_destroy"),
                     arena_calls(arena, "seam_mesh_create"));
    assert_int_equal(seam_renderer_stats(arena->renderer).meshes, 0);
}

// ---- Shadow ----

static void a_mesh_listed_before_its_light_casts(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'A': {'components': {'MeshPrimitive': {}, 'Shadow': {}}},"
                      "'B': {'components': {'MeshPrimitive': {}}},"
                      "'Sun': {'components': {'DirectionalLight': {}}}");
    arena_run(arena, 1);
    assert_int_equal(seam_renderer_stats(arena->renderer).shadow_casters, 1);
    assert_contains(arena->heard, "shadow.caster.added shadow.enabled ");

    seam_shadow *shadow = arena_edit(arena, "A", &seam_shadow_type);
    shadow->cast_shadow = false;
    arena_run(arena, 1);
    assert_int_equal(seam_renderer_stats(arena->renderer).shadow_casters, 0);

    seam_entity_remove(arena->world, arena_entity(arena, "A"), &seam_shadow_type);
    assert_int_equal(arena_heard(arena, "shadow.disabled"), 1);
}

static void a_shadow_follows_the_light_that_it_names(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'A': {'components': {'MeshPrimitive': {}, 'Shadow': {'light': 'Moon'}}},"
                      "'Sun': {'components': {'DirectionalLight': {}}},"
                      "'Moon': {'components': {'DirectionalLight': {'shadowMapSize': 64}}}");
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->shadow.map_size, 64);

    // The light comes back as another object of the renderer.
    seam_entity_set_active(arena->world, arena_entity(arena, "Moon"), false);
    arena_run(arena, 1);
    seam_entity_set_active(arena->world, arena_entity(arena, "Moon"), true);
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->shadow.batch_count, 1);
    assert_int_equal(arena_frame(arena)->shadow.map_size, 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_defaults_are_the_renderers),
        ARENA_TEST(older_spellings_count_when_the_real_field_is_absent),
        ARENA_TEST(a_colour_drops_the_whole_material),
        ARENA_TEST(a_plain_write_reaches_the_screen_and_stillness_costs_no_call),
        ARENA_TEST(a_pose_given_in_code_becomes_the_transform),
        ARENA_TEST(a_second_pose_is_an_offset),
        ARENA_TEST(it_obeys_its_events),
        ARENA_TEST(an_inactive_entity_keeps_its_mesh_hidden),
        ARENA_TEST(each_mesh_is_freed_once_by_every_route),
        ARENA_TEST(a_mesh_listed_before_its_light_casts),
        ARENA_TEST(a_shadow_follows_the_light_that_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
