// Every kind of object at once.
#include "rig.h"

#include <string.h>

typedef struct objects {
    seam_geometry geometry;
    seam_mesh mesh;
    seam_texture texture;
    seam_light light;
    seam_camera camera;
    seam_shadow_caster caster;
    seam_skybox skybox;
    seam_label label;
    seam_line line;
    seam_thin_field field;
    seam_emitter emitter;
    seam_model model;
} objects;

static const seam_vec3 TRIANGLE[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

static objects make_all(render_rig *rig)
{
    seam_renderer *renderer = rig->renderer;
    seam_model_file *file =
        seam_model_file_open(&(seam_model_file_desc){SOURCE_FOLDER "/fuzz/seeds/model.gltf",
                                                     .context = test_context(&rig->probe)},
                             NULL);
    assert_int_equal(seam_model_file_wait(file), SEAM_LOAD_READY);
    objects made = {.geometry = seam_geometry_create(
                        renderer, &(seam_geometry_data){TRIANGLE, .vertex_count = 3})};
    made.mesh = seam_mesh_create_from_geometry(renderer, made.geometry, NULL);
    made.texture =
        seam_texture_create(renderer, &(seam_texture_desc){"key", 1, 1, (const uint8_t *)"rgba"});
    made.light = seam_light_create(renderer, NULL);
    made.camera = seam_camera_create_orbit(renderer, NULL);
    made.caster = seam_shadow_caster_create(renderer, made.mesh, made.light);
    made.skybox = seam_skybox_create(renderer, NULL);
    const seam_label_desc words = seam_label_defaults("Gr\xc3\xbc\xc3\x9f"
                                                      "e");
    made.label = seam_label_create(renderer, &words);
    made.line = seam_line_create(renderer, &(seam_line_desc){TRIANGLE, 3, true});
    made.field = seam_thin_field_create(
        renderer, &(seam_thin_field_desc){.geometry = made.geometry, .capacity = 9});
    made.emitter = seam_emitter_create(renderer, NULL);
    made.model = seam_model_create(renderer, &(seam_model_desc){file});
    seam_model_file_close(file);
    seam_model_set_skin(renderer, made.model, &(seam_model_skin){made.texture});
    seam_model_play(renderer, made.model, "slide");
    return made;
}

static void use_all(render_rig *rig, const objects *made, uint32_t frame)
{
    seam_renderer *renderer = rig->renderer;
    const seam_vec3 moved[] = {{0, 0, 0}, {1 + (float)(frame % 9), 0, 0}, {0, 1, 0}};
    seam_geometry_move_vertices(renderer, made->geometry, &(seam_vertex_data){moved});
    seam_line_set(renderer, made->line, &(seam_line_desc){moved, 2 + frame % 2, true});
    seam_thin_field_set_instances(renderer, made->field, &(seam_thin_instance){moved[1], 0, 1},
                                  frame % 2);
    seam_renderer_debug_box(renderer, (seam_box3){moved[0], moved[1]}, (seam_rgba){1, 0, 0, 1});
    seam_camera_nudge(renderer, made->camera, &(seam_orbit_nudge){0.1F});
    seam_renderer_burst(renderer, NULL);
    seam_renderer_advance(renderer, 0.26F);
    rig_draw(rig);
}

static void free_all(seam_renderer *renderer, const objects *made)
{
    assert_true(
        seam_geometry_destroy(renderer, made->geometry) &&
        seam_texture_destroy(renderer, made->texture) &&
        seam_shadow_caster_destroy(renderer, made->caster) &&
        seam_mesh_destroy(renderer, made->mesh) && seam_light_destroy(renderer, made->light) &&
        seam_camera_destroy(renderer, made->camera) &&
        seam_skybox_destroy(renderer, made->skybox) && seam_label_destroy(renderer, made->label) &&
        seam_line_destroy(renderer, made->line) && seam_thin_field_destroy(renderer, made->field) &&
        seam_emitter_destroy(renderer, made->emitter) && seam_model_destroy(renderer, made->model));
}

static void making_and_freeing_a_hundred_times_keeps_memory_flat(void **state)
{
    render_rig *rig = *state;
    size_t settled = 0;
    for (uint32_t round = 0; round < 110; round++) {
        const objects made = make_all(rig);
        use_all(rig, &made, 1);
        free_all(rig->renderer, &made);
        settled = round < 10 ? rig->probe.live_bytes : settled;
    }
    assert_int_equal(rig->probe.live_bytes, settled);
    assert_string_equal(rig->probe.log, "");
}

static void a_steady_frame_with_all_of_them_allocates_nothing(void **state)
{
    render_rig *rig = *state;
    const objects made = make_all(rig);
    size_t allocations = 0;
    for (uint32_t frame = 0; frame < 100; frame++) {
        allocations = frame <= 20 ? rig->probe.allocations : allocations;
        use_all(rig, &made, frame);
    }
    assert_int_equal(rig->probe.allocations, allocations);
    assert_true(seam_renderer_stats(rig->renderer).instances > 200);
}

static void one_seed_gives_one_frame(void **state)
{
    render_rig *rig = *state;
    seam_camera_create_orbit(rig->renderer, NULL);
    seam_mat4 last[3];
    for (uint32_t run = 0; run < 3; run++) {
        seam_particles_desc sparks = seam_particles_defaults();
        sparks.seed = run / 2;
        seam_renderer_burst(rig->renderer, &sparks);
        seam_renderer_advance(rig->renderer, 0.25F);
        const seam_frame *frame = rig_draw(rig);
        assert_int_equal(frame->blended[0].instance_count, 100);
        last[run] = frame->matrices[frame->blended[0].first_instance + 99];
        seam_renderer_advance(rig->renderer, 1);
    }
    assert_memory_equal(&last[0], &last[1], sizeof last[0]);
    assert_memory_not_equal(&last[0], &last[2], sizeof last[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(making_and_freeing_a_hundred_times_keeps_memory_flat),
        rig_test(a_steady_frame_with_all_of_them_allocates_nothing),
        rig_test(one_seed_gives_one_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
