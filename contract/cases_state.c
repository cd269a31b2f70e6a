// What can be read back without pixels. Every adapter runs all of these.
#include "trial.h"

#include <math.h>
#include <string.h>

static seam_mesh add_box(trial *test, seam_vec3 position)
{
    return seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, position, WHITE);
}

static seam_render_stats draw_and_count(trial *test)
{
    EXPECT(test, seam_renderer_draw(test->renderer));
    seam_renderer_finish(test->renderer);
    return seam_renderer_stats(test->renderer);
}

static void handles_are_distinct(trial *test)
{
    const seam_mesh mesh = add_box(test, AT(0, 0, 0));
    const uint64_t ids[] = {
        0,
        mesh.id,
        add_box(test, AT(0, 0, 0)).id,
        test->light.id,
        seam_light_create(test->renderer, NULL).id,
        test->camera.id,
        seam_camera_create_orbit(test->renderer, NULL).id,
        seam_shadow_caster_create(test->renderer, mesh, test->light).id,
        seam_shadow_caster_create(test->renderer, mesh, test->light).id,
    };
    for (uint32_t i = 0; i < SEAM_COUNT(ids); i++) {
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            EXPECT(test, ids[i] != ids[earlier]);
        }
    }
}

static void stale_meshes_are_harmless(trial *test)
{
    seam_renderer *renderer = test->renderer;
    const seam_mesh gone = add_box(test, AT(0, 0, 0));
    const seam_shadow_caster caster = seam_shadow_caster_create(renderer, gone, (seam_light){0});
    EXPECT(test, seam_mesh_destroy(renderer, gone));
    const seam_vec3 home = {1, 2, 3};
    const seam_mesh successor = add_box(test, home);
    EXPECT(test, !seam_mesh_exists(renderer, gone) && seam_mesh_exists(renderer, successor));

    seam_transform pose = seam_transform_defaults();
    const seam_transform untouched = pose;
    EXPECT_REFUSAL(test, seam_mesh_set_pose(renderer, gone, &pose), SEAM_ERROR_STALE);
    EXPECT_REFUSAL(test, seam_mesh_get_pose(renderer, gone, &pose), SEAM_ERROR_STALE);
    EXPECT_REFUSAL(test, seam_mesh_set_parent(renderer, successor, gone), SEAM_ERROR_STALE);
    EXPECT_REFUSAL(test, seam_mesh_destroy(renderer, gone), SEAM_ERROR_STALE);
    EXPECT_REFUSAL(test, seam_shadow_caster_destroy(renderer, caster), SEAM_ERROR_STALE);
    EXPECT_NUMBERS(test, pose, untouched);
    seam_mesh_get_pose(renderer, successor, &pose);
    EXPECT_NUMBERS(test, pose.position, home);
}

static void stale_lights_and_cameras_are_harmless(trial *test)
{
    seam_renderer *renderer = test->renderer;
    EXPECT(test, seam_light_destroy(renderer, test->light));
    EXPECT(test, seam_camera_destroy(renderer, test->camera));
    EXPECT_REFUSAL(test, seam_light_set(renderer, test->light, NULL), SEAM_ERROR_STALE);
    EXPECT_REFUSAL(test, seam_light_destroy(renderer, test->light), SEAM_ERROR_STALE);
    EXPECT_REFUSAL(test, seam_camera_activate(renderer, test->camera), SEAM_ERROR_STALE);
    EXPECT_REFUSAL(test, seam_camera_destroy(renderer, test->camera), SEAM_ERROR_STALE);
    draw_and_count(test);
}

static void null_handles_are_harmless(trial *test)
{
    seam_renderer *renderer = test->renderer;
    EXPECT(test, !seam_mesh_destroy(renderer, (seam_mesh){0}));
    EXPECT(test, !seam_light_destroy(renderer, (seam_light){0}));
    EXPECT(test, !seam_camera_destroy(renderer, (seam_camera){0}));
    EXPECT(test, !seam_shadow_caster_destroy(renderer, (seam_shadow_caster){0}));
    EXPECT_REFUSAL(test, seam_mesh_set_visible(renderer, (seam_mesh){0}, true), SEAM_ERROR_STALE);
}

static void poses_read_back(trial *test)
{
    const seam_mesh mesh = add_box(test, AT(0, 0, 0));
    seam_transform wanted = {{1.25F, -2.5F, 3.75F}, {0.5F, -0.5F, 0.5F, 0.5F}, {2, -3, 0.5F}};
    seam_transform pose = seam_transform_defaults();
    seam_mesh_set_pose(test->renderer, mesh, &wanted);
    seam_mesh_get_pose(test->renderer, mesh, &pose);
    EXPECT_NUMBERS(test, pose, wanted);

    wanted.position = AT(-7, 8, 9);
    seam_mesh_set_position(test->renderer, mesh, wanted.position);
    EXPECT_REFUSAL(test, seam_mesh_set_position(test->renderer, mesh, AT(0, NAN, 0)),
                   SEAM_ERROR_ARGUMENT);
    seam_mesh_get_pose(test->renderer, mesh, &pose);
    EXPECT_NUMBERS(test, pose, wanted);
}

static void looks_read_back(trial *test)
{
    const seam_mesh mesh = add_box(test, AT(0, 0, 0));
    const seam_material wanted = {
        {0.1F, 0.2F, 0.3F}, {0.4F, 0.5F, 0.6F}, {0.7F, 0.8F, 0.9F}, 12, 1};
    seam_material material = seam_material_defaults();
    seam_mesh_set_material(test->renderer, mesh, &wanted);
    seam_mesh_get_material(test->renderer, mesh, &material);
    EXPECT_NUMBERS(test, material, wanted);

    bool visible = false;
    EXPECT(test, seam_mesh_get_visible(test->renderer, mesh, &visible) && visible);
    seam_mesh_set_visible(test->renderer, mesh, false);
    EXPECT(test, seam_mesh_get_visible(test->renderer, mesh, &visible) && !visible);
}

static void parents_compose(trial *test)
{
    seam_renderer *renderer = test->renderer;
    const seam_vec3 local = {1, 0, 0};
    const seam_mesh parent = add_box(test, AT(10, 0, 0));
    const seam_mesh child = add_box(test, local);
    seam_stage_turn(test, parent, AT(0, SEAM_PI / 2, 0), AT(2, 2, 2));
    seam_mesh_set_parent(renderer, child, parent);
    EXPECT_REFUSAL(test, seam_mesh_set_parent(renderer, parent, child), SEAM_ERROR_ARGUMENT);

    // A quarter turn about Y takes +X to -Z.
    const seam_vec3 carried = {10, 0, -2};
    seam_mesh found = {0};
    seam_vec3 position = {0};
    EXPECT(test, seam_mesh_get_parent(renderer, child, &found) && found.id == parent.id);
    seam_mesh_get_world_position(renderer, child, &position);
    EXPECT_NUMBERS(test, position, carried);

    seam_mesh_destroy(renderer, parent);
    EXPECT(test, seam_mesh_get_parent(renderer, child, &found) && found.id == 0);
    seam_mesh_get_world_position(renderer, child, &position);
    EXPECT_NUMBERS(test, position, local);
}

static void lights_read_back(trial *test)
{
    const seam_light_desc wanted = seam_stage_directional_light(test, AT(1, -2, 3), 0.625F);
    seam_light_desc light = {0};
    seam_light_get(test->renderer, test->light, &light);
    EXPECT(test, light.kind == SEAM_LIGHT_DIRECTIONAL && light.enabled && light.shadows);
    EXPECT_NUMBERS(test, light.direction, wanted.direction);
    EXPECT_NUMBERS(test, light.intensity, wanted.intensity);
}

static void cameras_read_back(trial *test)
{
    test->orbit = (seam_orbit){{1, 2, 3}, 0, SEAM_PI / 3, 4, 0.7F, 0.5F, 50};
    seam_stage_aim(test);
    seam_orbit orbit = {0};
    seam_camera_get_orbit(test->renderer, test->camera, &orbit);
    EXPECT_NUMBERS(test, orbit, test->orbit);

    // Alpha 0 puts the eye on the side of +X, here 60 degrees down from overhead.
    const float sine = sqrtf(3) / 2;
    const seam_camera_axes wanted = {.eye = {1 + 4 * sine, 4, 3},
                                     .forward = {-sine, -0.5F, 0},
                                     .right = {0, 0, -1},
                                     .up = {-0.5F, sine, 0}};
    seam_camera_axes axes = {0};
    seam_camera_get_axes(test->renderer, test->camera, &axes);
    EXPECT_NUMBERS(test, axes, wanted);
}

static void cameras_keep_their_limits(trial *test)
{
    const float betas[] = {-1, 0, SEAM_PI, 4};
    test->orbit.distance = -1;
    for (uint32_t i = 0; i < SEAM_COUNT(betas); i++) {
        seam_stage_look(test, betas[i]);
        seam_orbit orbit = {0};
        seam_camera_get_orbit(test->renderer, test->camera, &orbit);
        EXPECT(test, orbit.beta > 0 && orbit.beta < SEAM_PI && orbit.distance > 0);
        draw_and_count(test);
    }
}

static void any_size_draws(trial *test)
{
    const uint32_t sizes[][2] = {{0, 0}, {1, 1}, {800, 0}, {0, 600}, {33, 17}};
    add_box(test, AT(0, 0, 0));
    for (uint32_t i = 0; i < SEAM_COUNT(sizes); i++) {
        uint32_t width = 0;
        uint32_t height = 0;
        seam_renderer_resize(test->renderer, sizes[i][0], sizes[i][1]);
        seam_renderer_get_size(test->renderer, &width, &height);
        EXPECT(test, width == sizes[i][0] && height == sizes[i][1]);
        EXPECT(test, draw_and_count(test).instances == (width * height != 0));
    }
    EXPECT_REFUSAL(test, seam_renderer_resize(test->renderer, SEAM_MAX_TARGET_SIDE + 1, 1),
                   SEAM_ERROR_LIMIT);
}

static void equal_meshes_share_a_batch(trial *test)
{
    for (uint32_t i = 1; i <= 5; i++) {
        seam_stage_add(test, SEAM_PRIMITIVE_BOX, 0.1F * i, AT(i - 3.0F, 0, 0), GREY(0.2F * i));
    }
    add_box(test, AT(50, 0, 0));
    seam_mesh_set_visible(test->renderer, add_box(test, AT(0, 0, 0)), false);
    const seam_render_stats stats = draw_and_count(test);
    EXPECT(test, stats.meshes == 7 && stats.instances == 5);
    EXPECT(test, stats.batches == 1 && stats.triangles == 5 * 12);
}

static void keep_call(void *user, const seam_render_call *call)
{
    *(seam_render_call *)user = *call;
}

static void observers_see_calls(trial *test)
{
    const seam_mesh mesh = add_box(test, AT(0, 0, 0));
    seam_render_call seen = {.function = ""};
    seam_renderer_add_observer(test->renderer, keep_call, &seen);
    seam_mesh_set_position(test->renderer, mesh, AT(1, 2, 3));
    seam_renderer_remove_observer(test->renderer, keep_call, &seen);
    seam_mesh_destroy(test->renderer, mesh);
    EXPECT(test, strcmp(seen.function, "seam_mesh_set_position") == 0 && seen.object == mesh.id);
    EXPECT(test, seen.succeeded && seen.number_count == 3 && seen.numbers[2] == 3);
}

const trial_case seam_state_cases[] = {
    {"state.distinct_handles", handles_are_distinct},
    {"state.stale_meshes", stale_meshes_are_harmless},
    {"state.stale_lights_and_cameras", stale_lights_and_cameras_are_harmless},
    {"state.null_handles", null_handles_are_harmless},
    {"state.pose", poses_read_back},
    {"state.look", looks_read_back},
    {"state.parent", parents_compose},
    {"state.light", lights_read_back},
    {"state.camera", cameras_read_back},
    {"state.camera_limits", cameras_keep_their_limits},
    {"state.size", any_size_draws},
    {"state.batching", equal_meshes_share_a_batch},
    {"state.observer", observers_see_calls},
    {NULL},
};
