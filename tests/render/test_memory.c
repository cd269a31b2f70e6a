#include "rig.h"

static bool ignore_frame(void *self, const seam_frame *frame, seam_error *error)
{
    return true;
}

/// The mock's copy of the frame grows with what is in view, so its `draw` is left out here.
static void steady_frames_allocate_nothing_wherever_the_camera_goes(void **state)
{
    render_rig rig = {0};
    seam_render_adapter adapter = *seam_mock_adapter();
    adapter.draw = ignore_frame;
    rig.renderer =
        seam_renderer_create(&(seam_renderer_desc){&adapter, test_context(&rig.probe)}, NULL);
    seam_orbit orbit = seam_orbit_defaults();
    orbit.target.y = 5000;
    const seam_camera camera = seam_camera_create_orbit(rig.renderer, &orbit);
    seam_material glass = seam_material_defaults();
    glass.alpha = 0.5F;
    seam_mesh meshes[200];
    for (uint32_t i = 0; i < SEAM_COUNT(meshes); i++) {
        meshes[i] = rig_add(&rig, (seam_primitive)(i % 9), (seam_vec3){0, 0, -0.5F * i});
        rig_shadow(&rig, meshes[i]);
    }
    assert_true(seam_renderer_draw(rig.renderer));
    assert_int_equal(seam_renderer_stats(rig.renderer).batches, 0);

    const size_t allocations = rig.probe.allocations;
    for (uint32_t frame = 0; frame < SEAM_COUNT(meshes); frame++) {
        orbit = seam_orbit_defaults();
        orbit.distance = 2.0F + frame;
        seam_camera_set_orbit(rig.renderer, camera, &orbit);
        seam_mesh_set_position(rig.renderer, meshes[frame], (seam_vec3){0.1F * frame, 0, 0});
        seam_mesh_set_material(rig.renderer, meshes[frame], &glass);
        assert_true(seam_renderer_draw(rig.renderer));
    }
    assert_int_equal(seam_renderer_stats(rig.renderer).instances, SEAM_COUNT(meshes));
    assert_int_equal(rig.probe.allocations, allocations);
    seam_renderer_destroy(rig.renderer);
}

static void make_and_free_distinct_meshes(render_rig *rig, uint32_t round)
{
    enum {
        COUNT = 5000
    };
    static seam_mesh meshes[COUNT];
    seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_CAPSULE);
    seam_material material = seam_material_defaults();
    shape.tessellation = 3;
    for (uint32_t i = 0; i < COUNT; i++) {
        shape.height = material.specular_power = (float)(2 + round * COUNT + i);
        meshes[i] = seam_mesh_create(rig->renderer, &shape, &material);
    }
    assert_int_equal(seam_mock_inspect(rig->renderer).geometries, COUNT);
    assert_int_equal(seam_mock_inspect(rig->renderer).materials, COUNT);
    assert_int_equal(rig_draw(rig)->opaque_count, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_true(seam_mesh_destroy(rig->renderer, meshes[i]));
    }
    assert_int_equal(seam_mock_inspect(rig->renderer).geometries, 0);
    assert_int_equal(seam_mock_inspect(rig->renderer).materials, 0);
}

static void making_and_freeing_keeps_memory_flat(void **state)
{
    render_rig *rig = *state;
    make_and_free_distinct_meshes(rig, 0);
    const size_t bytes = rig->probe.live_bytes;
    for (uint32_t round = 1; round < 100; round++) {
        make_and_free_distinct_meshes(rig, round);
        assert_int_equal(rig->probe.live_bytes, bytes);
    }
}

static void ignore_call(void *user, const seam_render_call *call)
{
}

/// At most one allocation fails, so a call that has failed must succeed when it is made again.
#define PERSIST(rig, call) assert_true((call) || (ran_out(rig) && (call)))

static bool ran_out(const render_rig *rig)
{
    return seam_renderer_error(rig->renderer)->code == SEAM_ERROR_MEMORY;
}

static seam_mesh persist_with_mesh(render_rig *rig, uint32_t index)
{
    seam_renderer *renderer = rig->renderer;
    const seam_shape shape = seam_shape_defaults((seam_primitive)index);
    seam_material material = seam_material_defaults();
    material.emissive.r = 0.1F * index;
    seam_mesh mesh = seam_mesh_create(renderer, &shape, NULL);
    if (mesh.id == 0 && ran_out(rig)) {
        mesh = seam_mesh_create(renderer, &shape, NULL);
    }
    PERSIST(rig, seam_mesh_set_material(renderer, mesh, &material));
    PERSIST(rig, seam_shadow_caster_create(renderer, mesh, (seam_light){0}).id != 0);
    return mesh;
}

static void persist_with_scene(render_rig *rig)
{
    seam_renderer *renderer = rig->renderer;
    PERSIST(rig, seam_renderer_add_observer(renderer, ignore_call, NULL));
    PERSIST(rig, seam_camera_create_orbit(renderer, NULL).id != 0);
    PERSIST(rig, seam_light_create(renderer, NULL).id != 0);
    seam_mesh last = {0};
    for (uint32_t i = 0; i < 9; i++) {
        last = persist_with_mesh(rig, i);
        PERSIST(rig, seam_renderer_draw(renderer));
    }
    seam_shape disc = seam_shape_defaults(SEAM_PRIMITIVE_DISC);
    disc.tessellation = 100;
    PERSIST(rig, seam_mesh_set_shape(renderer, last, &disc));
    PERSIST(rig, seam_renderer_draw(renderer));
}

typedef struct outcome {
    uint64_t triangles, meshes, geometries, materials, violations;
} outcome;

static outcome outcome_of(const seam_renderer *renderer)
{
    const seam_render_stats stats = seam_renderer_stats(renderer);
    const seam_mock_state held = seam_mock_inspect(renderer);
    return (outcome){stats.triangles, stats.meshes, held.geometries, held.materials,
                     held.violations};
}

static void any_failed_allocation_is_reported_and_leaves_no_trace(void **state)
{
    render_rig *undisturbed = *state;
    persist_with_scene(undisturbed);
    const outcome wanted = outcome_of(undisturbed->renderer);

    for (size_t failing = 1; failing <= undisturbed->probe.allocations; failing++) {
        render_rig rig = {.probe.fail_at = failing};
        const seam_renderer_desc desc = {seam_mock_adapter(), test_context(&rig.probe)};
        rig.renderer = seam_renderer_create(&desc, NULL);
        if (rig.renderer != NULL) {
            persist_with_scene(&rig);
            const outcome got = outcome_of(rig.renderer);
            assert_memory_equal(&got, &wanted, sizeof got);
            seam_renderer_destroy(rig.renderer);
        }
        assert_int_equal(rig.probe.errors, 1);
        assert_int_equal(rig.probe.live_bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_frames_allocate_nothing_wherever_the_camera_goes),
        rig_test(making_and_freeing_keeps_memory_flat),
        rig_test(any_failed_allocation_is_reported_and_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
