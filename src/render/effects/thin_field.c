// Thin fields: crowds whose instances the game gives.
#include "render/renderer.h"

#include <math.h>

static bool give_form(const seam_api_call *call, uint32_t mesh, const seam_thin_field_desc *desc)
{
    seam_renderer *renderer = call->renderer;
    if (desc->shape != NULL) {
        return seam_call_check_array(call, &desc->shape->width,
                                     offsetof(seam_shape, segments) - offsetof(seam_shape, width),
                                     "shape's sizes") &&
               seam_meshes_set_shape(call, mesh, desc->shape) &&
               (renderer->nodes.traits[mesh].form != SEAM_NO_SLOT ||
                seam_call_fail(call, SEAM_ERROR_ARGUMENT, "the shape has no size"));
    }
    if (desc->mesh.id != 0) {
        return seam_meshes_copy_form(call, mesh, seam_handle_slot(desc->mesh.id));
    }
    const seam_geometry_record *geometry =
        seam_call_find(call, &renderer->resources.geometries, desc->geometry.id);
    return geometry != NULL && seam_meshes_set_custom_form(call, mesh, geometry->form);
}

/// Takes on how a mesh is turned and scaled, but not where it is.
static void shape_like(seam_renderer *renderer, seam_crowd *crowd, uint32_t source)
{
    seam_models_pose(renderer);
    seam_nodes_refresh(&renderer->nodes);
    const uint32_t flags = renderer->nodes.traits[source].flags;
    seam_nodes_drawn_matrix(&renderer->nodes, source, flags, &crowd->shaping);
    memset(&crowd->shaping.m[12], 0, sizeof(seam_vec3));
    crowd->is_mirrored = flags & SEAM_NODE_MIRRORED;
}

static void scale_to(const seam_renderer *renderer, seam_crowd *crowd, float size)
{
    const uint32_t form = renderer->nodes.traits[crowd->mesh].form;
    seam_box3 box = seam_box3_empty();
    seam_box3_include_placed(&box, &seam_resources_form(&renderer->resources, form)->bounds,
                             &crowd->shaping);
    const seam_vec3 sides = seam_vec3_subtract(box.high, box.low);
    const float longest = fmaxf(fmaxf(sides.x, sides.y), sides.z);
    for (uint32_t i = 0; longest > 1 / SEAM_LARGEST_LENGTH && i < 12; i++) {
        crowd->shaping.m[i] *= fminf(size, SEAM_LARGEST_FACTOR) / longest;
    }
}

static bool choose_material(const seam_api_call *call, const seam_thin_field_desc *desc,
                            seam_material *material)
{
    seam_renderer *renderer = call->renderer;
    if ((desc->shape != NULL) + (desc->geometry.id != 0) + (desc->mesh.id != 0) != 1) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT,
                              "give one of `shape`, `geometry` and `mesh`");
    }
    *material = seam_material_defaults();
    if (desc->mesh.id != 0 && !seam_mesh_get_material(renderer, desc->mesh, material)) {
        return false;
    }
    *material = desc->material != NULL ? *desc->material : *material;
    const seam_material_numbers numbers = seam_material_to_numbers(material);
    return seam_call_check_array(call, &numbers, sizeof numbers, "material's");
}

static seam_crowd *add_field(const seam_api_call *call, const seam_thin_field_desc *desc)
{
    seam_renderer *renderer = call->renderer;
    seam_material material;
    if (!seam_call_check_numbers(call) || !choose_material(call, desc, &material)) {
        return NULL;
    }
    const uint32_t mesh = seam_meshes_add(call, &material, SEAM_NODE_OWNED);
    seam_crowd *crowd =
        mesh != SEAM_NO_SLOT && give_form(call, mesh, desc) ? seam_crowd_add(call, mesh) : NULL;
    if (crowd == NULL) {
        seam_meshes_remove(renderer, mesh);
        return NULL;
    }
    if (!seam_crowd_reserve(call, crowd, desc->capacity)) {
        seam_crowd_remove(renderer, crowd);
        return NULL;
    }
    if (desc->mesh.id != 0) {
        shape_like(renderer, crowd, seam_handle_slot(desc->mesh.id));
    }
    if (desc->size > 0) {
        scale_to(renderer, crowd, desc->size);
    }
    return crowd;
}

seam_thin_field seam_thin_field_create(seam_renderer *renderer, const seam_thin_field_desc *desc)
{
    const seam_thin_field_desc chosen = desc != NULL ? *desc : (seam_thin_field_desc){0};
    const float numbers[] = {chosen.size, (float)chosen.capacity};
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    const seam_crowd *crowd = add_field(&call, &chosen);
    call.object = crowd != NULL ? crowd->id : 0;
    return (seam_thin_field){seam_call_end_create(&call, crowd != NULL)};
}

bool seam_thin_field_destroy(seam_renderer *renderer, seam_thin_field field)
{
    const seam_api_call call = SEAM_CALL(renderer, field.id);
    seam_crowd *crowd = seam_call_begin_destroy(&call, &renderer->crowds);
    if (crowd != NULL) {
        seam_crowd_remove(renderer, crowd);
    }
    return seam_call_end(&call, crowd != NULL);
}

seam_mesh seam_thin_field_mesh(seam_renderer *renderer, seam_thin_field field)
{
    const seam_crowd *crowd = seam_call_begin(&SEAM_CALL(renderer, field.id), &renderer->crowds);
    return seam_meshes_handle(renderer, crowd != NULL ? crowd->mesh : SEAM_NO_SLOT);
}

// ---- Instances ----

/// The call's crowd with room for `count` instances, if those are good.
static seam_crowd *begin_writing(const seam_api_call *call, const void *instances, size_t item_size,
                                 uint32_t count)
{
    seam_crowd *crowd = seam_call_begin(call, &call->renderer->crowds);
    const bool is_ready = crowd != NULL && (count == 0 || seam_call_require(call, instances)) &&
                          seam_crowd_reserve(call, crowd, count) &&
                          seam_call_check_array(call, instances, count * item_size, "instances");
    return is_ready ? crowd : NULL;
}

static float usable_scale(float scale)
{
    return seam_clamp(fabsf(scale), 1e-6F, SEAM_LARGEST_FACTOR);
}

static void write_instance(seam_crowd *crowd, uint32_t index, const seam_transform *pose,
                           seam_rgba color)
{
    const seam_vec3 scale = {usable_scale(pose->scale.x), usable_scale(pose->scale.y),
                             usable_scale(pose->scale.z)};
    const seam_lane_matrix placing =
        seam_lane_matrix_make(seam_point_within_limits(pose->position), &pose->rotation, scale);
    seam_lane_matrix_store(
        seam_lane_matrix_multiply(placing, seam_lane_matrix_load(&crowd->shaping)),
        &crowd->matrices[index]);
    crowd->colors[index] = color;
}

static bool end_writing(const seam_api_call *call, seam_crowd *crowd, uint32_t count)
{
    if (crowd != NULL) {
        crowd->count = count;
        seam_crowd_changed(call->renderer, crowd);
    }
    return seam_call_end(call, crowd != NULL);
}

bool seam_thin_field_set_instances(seam_renderer *renderer, seam_thin_field field,
                                   const seam_thin_instance *instances, uint32_t count)
{
    const float number = (float)count;
    const seam_api_call call = SEAM_CALL_WITH(renderer, field.id, &number);
    seam_crowd *crowd = begin_writing(&call, instances, sizeof *instances, count);
    for (uint32_t i = 0; crowd != NULL && i < count; i++) {
        const seam_thin_instance *given = &instances[i];
        const seam_transform pose = {given->position,
                                     {0, seam_sin(given->yaw / 2), 0, seam_cos(given->yaw / 2)},
                                     {given->scale, given->scale, given->scale}};
        write_instance(crowd, i, &pose, (seam_rgba){1, 1, 1, 1});
    }
    return end_writing(&call, crowd, count);
}

bool seam_thin_field_set_poses(seam_renderer *renderer, seam_thin_field field,
                               const seam_transform *poses, const seam_rgba *colors, uint32_t count)
{
    const float number = (float)count;
    const seam_api_call call = SEAM_CALL_WITH(renderer, field.id, &number);
    seam_crowd *crowd = begin_writing(&call, poses, sizeof *poses, count);
    if (crowd != NULL && !seam_call_check_array(&call, colors, count * sizeof *colors, "colours")) {
        crowd = NULL;
    }
    for (uint32_t i = 0; crowd != NULL && i < count; i++) {
        seam_transform pose = poses[i];
        pose.rotation = seam_quat_normalize(pose.rotation);
        write_instance(crowd, i, &pose,
                       colors != NULL ? seam_rgba_clamp(colors[i]) : (seam_rgba){1, 1, 1, 1});
    }
    return end_writing(&call, crowd, count);
}
