// Where a Mesh's model stands on its entity, and how much room it takes.
#include "assets/internal.h"
#include "components/model/model_cache.h"
#include "components/shared.h"
#include "math/internal.h"

#include <math.h>

// ---- Placing ----

static float fitted_scale(const seam_mesh_fit *fit, const seam_box3 *bounds, float fallback)
{
    const seam_vec3 sides = seam_vec3_subtract(bounds->high, bounds->low);
    const float length = fmaxf(sides.x, sides.z);
    if (fit->fit_height > 0 && sides.y > 0) {
        return fit->fit_height / sides.y;
    }
    return fit->fit_length > 0 && length > 0 ? fit->fit_length / length : fallback;
}

static float lowest_corner(const seam_box3 *box, seam_quat turn, float scale)
{
    const seam_vec3 up =
        seam_vec3_scale(seam_quat_rotate(seam_quat_inverse(turn), seam_vec3_make(0, 1, 0)), scale);
    const seam_vec3 low = seam_vec3_multiply(box->low, up);
    const seam_vec3 high = seam_vec3_multiply(box->high, up);
    return fminf(low.x, high.x) + fminf(low.y, high.y) + fminf(low.z, high.z);
}

static seam_transform fitted_pose(const seam_mesh_model *mesh, const seam_box3 *bounds, float scale)
{
    seam_transform pose = seam_transform_defaults();
    if (mesh->has_fit && bounds->low.x <= bounds->high.x) {
        const seam_mesh_fit *fit = &mesh->fit;
        scale = fitted_scale(fit, bounds, scale);
        pose.rotation = seam_quat_from_euler(seam_vec3_make(fit->pitch, fit->yaw, 0));
        pose.position.y =
            fit->y_offset - (fit->seat_on_ground ? lowest_corner(bounds, pose.rotation, scale) : 0);
    }
    pose.scale = seam_vec3_make(scale, scale, scale);
    return pose;
}

/// From the entity's pose to the model's.
static seam_transform offset_of(const seam_mesh_model *mesh, const seam_mesh_source *source,
                                const seam_transform *entity)
{
    if (!mesh->follow) {
        return (seam_transform){mesh->position, mesh->rotation, {1, 1, 1}};
    }
    const float yaw =
        mesh->face_mode == SEAM_FACE_PROXY ? seam_quat_yaw(entity->rotation) : source->facing;
    seam_transform placed = {entity->position, seam_quat_from_yaw(yaw + mesh->yaw_offset),
                             entity->scale};
    placed.position.y = mesh->has_follow_y ? mesh->follow_y : placed.position.y + mesh->position.y;
    return seam_transform_relative(entity, &placed);
}

seam_transform seam_mesh_source_place(const seam_mesh_source *source, const seam_mesh_model *mesh,
                                      const seam_transform *entity, const seam_box3 *bounds)
{
    // A placeholder is one unit, since nobody knows in what units the model was made.
    const bool is_placeholder = seam_model_file_error(source->model->file)->code != SEAM_OK;
    const seam_transform offset = offset_of(mesh, source, entity);
    const seam_transform fitted = fitted_pose(mesh, bounds, is_placeholder ? 1 : mesh->scale);
    return seam_transform_combine(&offset, &fitted);
}

// ---- Measuring ----

/// At rest all joints of a skin move a vertex alike, so the first speaks for them.
seam_mat4 seam_model_part_matrix(const seam_gltf *content, const seam_gltf_pose *pose,
                                 const seam_gltf_part *part)
{
    if (!part->is_skinned) {
        const seam_mat4 instance = part->instance != NULL ? seam_mat4_from_transform(part->instance)
                                                          : seam_mat4_identity();
        return seam_mat4_multiply(&pose->matrices[part->node], &instance);
    }
    const seam_gltf_skin *skin = &content->skins[content->nodes[part->node].skin];
    const seam_mat4 *joint = &pose->matrices[skin->joints[0]];
    return skin->inverse_binds != NULL ? seam_mat4_multiply(joint, &skin->inverse_binds[0])
                                       : *joint;
}

static seam_box3 box_of(const seam_gltf_primitive *primitive)
{
    seam_box3 box = seam_box3_empty();
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        seam_box3_include(&box, primitive->positions[i]);
    }
    return box;
}

void seam_cached_model_measure(seam_cached_model *model, const seam_allocator *allocator)
{
    const seam_gltf *content = seam_model_file_content(model->file);
    if (seam_gltf_pose_create(content, allocator, &model->pose)) {
        model->primitive_bounds =
            seam_allocate(allocator, (size_t)content->primitive_count + 1, sizeof(seam_box3));
    }
    for (uint32_t i = 0; model->primitive_bounds != NULL && i < content->primitive_count; i++) {
        model->primitive_bounds[i] = box_of(&content->primitives[i]);
    }
}

seam_gltf_selection seam_mesh_model_select(const seam_mesh_model *mesh, const seam_model_file *file)
{
    return seam_model_file_select(file, mesh->has_fit ? mesh->fit.mesh_name_filter : NULL,
                                  mesh->object, mesh->spawns_objects);
}

void seam_cached_model_rest(seam_cached_model *model, const seam_mesh_model *mesh)
{
    const seam_gltf *content = seam_model_file_content(model->file);
    const seam_gltf_selection selection = seam_mesh_model_select(mesh, model->file);
    model->pose.origin = seam_gltf_selection_origin(&selection);
    seam_gltf_pose_begin(content, &model->pose);
    seam_gltf_pose_end(content, &model->pose, false);
}

seam_box3 seam_cached_model_bounds(seam_cached_model *model, const seam_mesh_model *mesh)
{
    seam_box3 bounds = seam_box3_empty();
    if (model->primitive_bounds == NULL) {
        return bounds;
    }
    const seam_gltf *content = seam_model_file_content(model->file);
    const seam_gltf_selection selection = seam_mesh_model_select(mesh, model->file);
    seam_cached_model_rest(model, mesh);
    for (const seam_gltf_part *part = content->parts; part < content->parts + content->part_count;
         part++) {
        if (seam_gltf_selects_part(&selection, content, part)) {
            const seam_mat4 matrix = seam_model_part_matrix(content, &model->pose, part);
            seam_box3_include_placed(&bounds, &model->primitive_bounds[part->primitive], &matrix);
        }
    }
    return bounds;
}

// ---- Nodes ----

static seam_transform pose_in_model(const seam_world *world, seam_entity entity,
                                    seam_cached_model *model, uint32_t node,
                                    const seam_mesh_model *mesh)
{
    const seam_gltf *content = seam_model_file_content(model->file);
    const seam_clip_mix mix = seam_entity_mix_clips(world, entity, model->file, 0);
    const seam_gltf_selection selection = seam_mesh_model_select(mesh, model->file);
    model->pose.origin = seam_gltf_selection_origin(&selection);
    seam_gltf_pose_begin(content, &model->pose);
    seam_gltf_pose_keep_to(content, &model->pose, node);
    for (uint32_t i = 0; i < mix.count; i++) {
        seam_gltf_pose_add(content, &model->pose, &content->clips[mix.clips[i].clip],
                           mix.clips[i].time, mix.clips[i].weight);
    }
    seam_gltf_pose_end(content, &model->pose, mesh->lock_root_motion);
    return seam_transform_from_mat4(&model->pose.matrices[node]);
}

bool seam_entity_place_node(const seam_world *world, seam_entity entity, uint32_t node,
                            seam_transform *pose)
{
    const seam_mesh_model *mesh = SEAM_GET(world, entity, seam_mesh_model);
    const seam_mesh_source *source = SEAM_GET(world, entity, seam_mesh_source);
    const seam_transform *own = SEAM_GET(world, entity, seam_transform);
    if (mesh == NULL || own == NULL || source->model->primitive_bounds == NULL) {
        return false;
    }
    const seam_transform whole = seam_mesh_source_place(source, mesh, own, &source->bounds);
    const seam_transform inner = pose_in_model(world, entity, source->model, node, mesh);
    *pose = seam_transform_combine(&whole, &inner);
    return true;
}

bool seam_entity_node_pose(const seam_world *world, seam_entity entity, const char *node,
                           seam_transform *pose)
{
    const seam_model_file *file = seam_entity_model_file(world, entity);
    const uint32_t index = file != NULL ? seam_model_file_find_node(file, node) : SEAM_GLTF_NONE;
    return index != SEAM_GLTF_NONE && seam_entity_place_node(world, entity, index, pose);
}
