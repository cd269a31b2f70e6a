// Random edits to a scene of boxes, compared each frame with a model that caches nothing.
#include "rig.h"

#include <math.h>

enum {
    MESH_COUNT = 70,
    NONE = MESH_COUNT,
    STEPS = 1500,
};

typedef struct model_mesh {
    seam_mesh handle;
    seam_transform pose, offset;
    uint32_t parent;
    bool visible, blended;
    float tint; ///< Its green. Its red is its index, by which its instance is found.
    seam_shadow_caster caster;
} model_mesh;

typedef struct model {
    render_rig *rig;
    seam_random random;
    seam_camera camera;
    model_mesh meshes[MESH_COUNT];
} model;

static seam_vec3 random_vector(model *scene, float low, float high)
{
    seam_vec3 vector;
    vector.x = seam_random_between(&scene->random, low, high);
    vector.y = seam_random_between(&scene->random, low, high);
    vector.z = seam_random_between(&scene->random, low, high);
    return vector;
}

static bool one_in(model *scene, uint32_t count)
{
    return seam_random_below(&scene->random, count) == 0;
}

static seam_transform random_pose(model *scene, float reach)
{
    seam_transform pose = seam_transform_defaults();
    pose.position = random_vector(scene, -reach, reach);
    pose.rotation = seam_quat_from_euler(random_vector(scene, -3, 3));
    if (one_in(scene, 2)) {
        pose.scale = random_vector(scene, 0.5F, 2);
        pose.scale.y *= one_in(scene, 3) ? -1 : 1;
    }
    return pose;
}

static void paint(model *scene, uint32_t index)
{
    const model_mesh *mesh = &scene->meshes[index];
    seam_material material = seam_material_defaults();
    material.diffuse = (seam_rgb){(float)index, mesh->tint, 0};
    material.emissive.r = (float)(index % 3);
    material.alpha = mesh->blended ? 0.5F : 1;
    assert_true(seam_mesh_set_material(scene->rig->renderer, mesh->handle, &material));
}

static void replace(model *scene, uint32_t index)
{
    seam_mesh_destroy(scene->rig->renderer, scene->meshes[index].handle);
    for (uint32_t i = 0; i < MESH_COUNT; i++) {
        if (scene->meshes[i].parent == index) {
            scene->meshes[i].parent = NONE;
        }
    }
    model_mesh *mesh = &scene->meshes[index];
    *mesh = (model_mesh){.pose = seam_transform_defaults(),
                         .offset = seam_transform_defaults(),
                         .parent = NONE,
                         .visible = true};
    mesh->pose.position = random_vector(scene, -15, 15);
    mesh->handle = rig_add(scene->rig, SEAM_PRIMITIVE_BOX, mesh->pose.position);
    paint(scene, index);
}

static void reparent(model *scene, uint32_t index)
{
    const uint32_t parent = one_in(scene, 2) ? NONE : seam_random_below(&scene->random, MESH_COUNT);
    uint32_t above = parent;
    while (above != NONE && above != index) {
        above = scene->meshes[above].parent;
    }
    const seam_mesh handle = parent != NONE ? scene->meshes[parent].handle : (seam_mesh){0};
    const bool accepted =
        seam_mesh_set_parent(scene->rig->renderer, scene->meshes[index].handle, handle);
    assert_int_equal(accepted, above == NONE);
    if (accepted) {
        scene->meshes[index].parent = parent;
    }
}

static void move_camera(model *scene)
{
    seam_orbit orbit = seam_orbit_defaults();
    orbit.target = random_vector(scene, -5, 5);
    orbit.alpha = seam_random_between(&scene->random, -3, 3);
    orbit.beta = seam_random_between(&scene->random, 0, 3);
    orbit.far_distance = 30;
    assert_true(seam_camera_set_orbit(scene->rig->renderer, scene->camera, &orbit));
}

static void edit(model *scene)
{
    seam_renderer *renderer = scene->rig->renderer;
    const uint32_t index = seam_random_below(&scene->random, MESH_COUNT);
    model_mesh *mesh = &scene->meshes[index];
    switch (seam_random_below(&scene->random, 12)) {
    case 0:
        replace(scene, index);
        break;
    case 1:
        reparent(scene, index);
        break;
    case 2:
        mesh->visible = !one_in(scene, 4);
        assert_true(seam_mesh_set_visible(renderer, mesh->handle, mesh->visible));
        break;
    case 3:
        mesh->blended = one_in(scene, 4);
        mesh->tint = seam_random_between(&scene->random, 0, 1);
        paint(scene, index);
        break;
    case 4: {
        const bool has_offset = one_in(scene, 3);
        mesh->offset = has_offset ? random_pose(scene, 2) : seam_transform_defaults();
        assert_true(
            seam_mesh_set_offset(renderer, mesh->handle, has_offset ? &mesh->offset : NULL));
        break;
    }
    case 5:
        mesh->caster = seam_shadow_caster_destroy(renderer, mesh->caster)
                           ? (seam_shadow_caster){0}
                           : seam_shadow_caster_create(renderer, mesh->handle, (seam_light){0});
        break;
    case 6:
        move_camera(scene);
        break;
    case 7:
    case 8:
        mesh->pose = random_pose(scene, 12);
        assert_true(seam_mesh_set_pose(renderer, mesh->handle, &mesh->pose));
        break;
    default:
        mesh->pose.position = seam_vec3_add(mesh->pose.position, random_vector(scene, -2, 2));
        assert_true(seam_mesh_set_pose(renderer, mesh->handle, &mesh->pose));
    }
}

static seam_mat4 world_of(const model *scene, uint32_t index)
{
    seam_mat4 world = seam_mat4_identity();
    for (; index != NONE; index = scene->meshes[index].parent) {
        const seam_mat4 local = seam_mat4_from_transform(&scene->meshes[index].pose);
        world = seam_mat4_multiply(&local, &world);
    }
    return world;
}

static void check_world_position(model *scene, uint32_t index)
{
    const seam_mat4 world = world_of(scene, index);
    seam_vec3 position;
    assert_true(
        seam_mesh_get_world_position(scene->rig->renderer, scene->meshes[index].handle, &position));
    assert_vec3_near(position, world.m[12], world.m[13], world.m[14], 2e-3);
}

/// The instance that these batches draw for a mesh, or UINT32_MAX. It may be drawn only once.
static uint32_t find_instance(const seam_frame *frame, const seam_batch *batches, uint32_t count,
                              uint32_t index)
{
    uint32_t found = UINT32_MAX;
    for (const seam_batch *batch = batches; count > 0; batch++, count--) {
        for (uint32_t i = 0; i < batch->instance_count; i++) {
            if (frame->colors[batch->first_instance + i].r == (float)index) {
                assert_int_equal(found, UINT32_MAX);
                found = batch->first_instance + i;
            }
        }
    }
    return found;
}

typedef struct corner_census {
    bool any_inside;  ///< Some corner is in the volume.
    bool all_outside; ///< Every corner is past one and the same side.
    bool all_in_depth;
} corner_census;

static corner_census count_corners(const seam_mat4 *view, const seam_mat4 *projection,
                                   const seam_mat4 *matrix, float half_side)
{
    const seam_mat4 to_view = seam_mat4_multiply(view, matrix);
    const seam_mat4 to_clip = seam_mat4_multiply(projection, &to_view);
    corner_census census = {.all_in_depth = true};
    uint32_t shared_sides = ~0U;
    for (uint32_t i = 0; i < 8; i++) {
        const seam_vec4 corner = {(i & 1) ? half_side : -half_side,
                                  (i & 2) ? half_side : -half_side,
                                  (i & 4) ? half_side : -half_side, 1};
        const seam_vec4 clip = seam_mat4_apply(&to_clip, corner);
        const uint32_t sides = (clip.x > clip.w) | (clip.x < -clip.w) << 1 |
                               (clip.y > clip.w) << 2 | (clip.y < -clip.w) << 3 |
                               (clip.z > clip.w) << 4 | (clip.z < -clip.w) << 5;
        shared_sides &= sides;
        census.any_inside |= sides == 0;
        census.all_in_depth &= sides >> 4 == 0;
    }
    census.all_outside = shared_sides != 0;
    return census;
}

/// Whether a cube around any fair bounding sphere of the box is out of view.
static bool is_well_out_of_view(const seam_frame *frame, const seam_mat4 *matrix)
{
    float squares = 0;
    for (uint32_t i = 0; i < 12; i++) {
        squares += matrix->m[i] * matrix->m[i];
    }
    seam_transform centre = seam_transform_defaults();
    centre.position = (seam_vec3){matrix->m[12], matrix->m[13], matrix->m[14]};
    const seam_mat4 placed = seam_mat4_from_transform(&centre);
    return count_corners(&frame->camera.view, &frame->camera.projection, &placed,
                         1.25F * sqrtf(squares))
        .all_outside;
}

static void check_in_view(const model_mesh *mesh, uint32_t index, const seam_frame *frame,
                          const seam_mat4 *matrix)
{
    const uint32_t opaque = find_instance(frame, frame->opaque, frame->opaque_count, index);
    const uint32_t blended = find_instance(frame, frame->blended, frame->blended_count, index);
    const uint32_t instance = mesh->blended ? blended : opaque;
    assert_int_equal(mesh->blended ? opaque : blended, UINT32_MAX);
    if (instance == UINT32_MAX) {
        assert_false(
            mesh->visible &&
            count_corners(&frame->camera.view, &frame->camera.projection, matrix, 0.5F).any_inside);
        return;
    }
    assert_true(mesh->visible && !is_well_out_of_view(frame, matrix));
    assert_near(frame->colors[instance].g, mesh->tint, 0);
    for (uint32_t i = 0; i < 16; i++) {
        assert_near(frame->matrices[instance].m[i], matrix->m[i], 2e-3);
    }
}

static void check_in_shadow(const model_mesh *mesh, uint32_t index, const seam_frame *frame,
                            const seam_mat4 *matrix)
{
    const seam_frame_shadow *shadow = &frame->shadow;
    if (shadow->batch_count == 0) {
        return;
    }
    const bool casts = mesh->visible && mesh->caster.id != 0;
    if (find_instance(frame, shadow->batches, shadow->batch_count, index) != UINT32_MAX) {
        assert_true(casts);
        assert_true(count_corners(&shadow->view, &shadow->projection, matrix, 0.5F).all_in_depth);
        return;
    }
    // The map's column has no ends, so depth is left out.
    seam_mat4 column = shadow->projection;
    column.m[10] = 0;
    column.m[14] = 0;
    assert_false(casts && count_corners(&shadow->view, &column, matrix, 0.5F).any_inside);
}

static void check_blended_order(const seam_frame *frame)
{
    float previous = -INFINITY;
    for (uint32_t batch = 0; batch < frame->blended_count; batch++) {
        for (uint32_t i = 0; i < frame->blended[batch].instance_count; i++) {
            const float *m = frame->matrices[frame->blended[batch].first_instance + i].m;
            const float z =
                seam_mat4_apply(&frame->camera.view, (seam_vec4){m[12], m[13], m[14], 1}).z;
            assert_true(z >= previous - 1e-4F);
            previous = z;
        }
    }
}

static void check_frame(model *scene)
{
    const seam_frame *frame = rig_draw(scene->rig);
    for (uint32_t index = 0; index < MESH_COUNT; index++) {
        const seam_mat4 world = world_of(scene, index);
        const seam_mat4 offset = seam_mat4_from_transform(&scene->meshes[index].offset);
        const seam_mat4 matrix = seam_mat4_multiply(&world, &offset);
        check_in_view(&scene->meshes[index], index, frame, &matrix);
        check_in_shadow(&scene->meshes[index], index, frame, &matrix);
    }
    check_blended_order(frame);
}

static void play(render_rig *rig, uint64_t seed, uint32_t edits_per_frame)
{
    model scene = {.rig = rig, .random = {seed}};
    scene.camera = seam_camera_create_orbit(rig->renderer, NULL);
    seam_light_desc sun = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
    sun.shadow_extent = 10;
    seam_light_create(rig->renderer, &sun);
    for (uint32_t index = 0; index < MESH_COUNT; index++) {
        replace(&scene, index);
    }
    for (uint32_t step = 1; step <= STEPS; step++) {
        edit(&scene);
        if (one_in(&scene, 3)) {
            check_world_position(&scene, seam_random_below(&scene.random, MESH_COUNT));
        }
        if (step % edits_per_frame == 0) {
            check_frame(&scene);
        }
    }
}

/// Most of these frames are patched.
static void one_edit_a_frame_matches_the_model(void **state)
{
    play(*state, 1, 1);
}

static void a_few_edits_a_frame_match_the_model(void **state)
{
    play(*state, 2, 3);
}

static void many_edits_a_frame_match_the_model(void **state)
{
    play(*state, 3, 25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(one_edit_a_frame_matches_the_model),
        rig_test(a_few_edits_a_frame_match_the_model),
        rig_test(many_edits_a_frame_match_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
