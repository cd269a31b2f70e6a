// From what an entity looks like to what it collides as.
#include "assets/internal.h"
#include "components/model/model_cache.h"
#include "components/physics/bodies.h"
#include "components/shared.h"
#include "render/internal.h"

#include <math.h>

/// A ground or a disc has no thickness, so this much is solid below it.
static const float FLOOR_THICKNESS = 1;

static seam_vec3 magnitudes(seam_vec3 vector)
{
    return seam_vec3_make(fabsf(vector.x), fabsf(vector.y), fabsf(vector.z));
}

static bool is_floor(const seam_mesh_primitive *primitive)
{
    return primitive != NULL && (primitive->shape.primitive == SEAM_PRIMITIVE_GROUND ||
                                 primitive->shape.primitive == SEAM_PRIMITIVE_DISC);
}

static seam_transform placing_of(const seam_mesh_model *mesh)
{
    return (seam_transform){mesh->position,
                            seam_quat_normalize(mesh->rotation),
                            {mesh->scale, mesh->scale, mesh->scale}};
}

seam_body_recipe seam_body_recipe_of(const seam_world *world, seam_entity entity,
                                     const seam_rigid_body *given, const seam_transform *pose)
{
    const seam_mesh_primitive *primitive =
        seam_entity_get_enabled(world, entity, &seam_mesh_primitive_type);
    const bool is_mesh = given->shape_type == SEAM_COLLIDER_MESH;
    const seam_mesh_model *mesh =
        is_mesh ? seam_entity_get_enabled(world, entity, &seam_mesh_model_type) : NULL;
    const seam_mesh_source *source =
        is_mesh ? seam_entity_get(world, entity, &seam_mesh_source_type) : NULL;
    const bool has_model =
        mesh != NULL && source != NULL && seam_entity_model_file(world, entity) != NULL;
    const seam_box3 box = seam_entity_shape_bounds(world, entity);
    seam_vec3 size =
        magnitudes(seam_vec3_multiply(seam_vec3_subtract(box.high, box.low), pose->scale));
    seam_vec3 center = seam_vec3_multiply(seam_vec3_lerp(box.low, box.high, 0.5F), pose->scale);
    if (is_floor(primitive)) {
        size.y = FLOOR_THICKNESS;
        center.y = -FLOOR_THICKNESS / 2;
    }
    seam_transform offset = seam_transform_defaults();
    if (primitive != NULL && !has_model) {
        offset = (seam_transform){seam_vec3_multiply(primitive->position, pose->scale),
                                  seam_quat_normalize(primitive->rotation)};
    }
    return (seam_body_recipe){
        .size = size,
        .scale = pose->scale,
        .offset = is_mesh
                      ? offset.position
                      : seam_vec3_add(offset.position, seam_quat_rotate(offset.rotation, center)),
        .turn = offset.rotation,
        .shape = given->shape_type,
        .motion = given->motion_type,
        .mass = given->mass,
        .linear_damping = given->linear_damping,
        .angular_damping = given->angular_damping,
        .locks_rotation = given->lock_rotation,
        .can_sleep = given->can_sleep,
        .is_trigger = given->is_trigger,
        .is_floor = is_floor(primitive),
        .group = given->collision_group,
        .mask = given->collision_mask,
        .model_reading = has_model ? source->reading : 0,
        .model_placing = has_model ? placing_of(mesh) : seam_transform_defaults(),
    };
}

// ---- Triangles ----

static bool add_triangles(seam_triangles *all, uint32_t capacities[2],
                          const seam_gltf_primitive *primitive, const seam_mat4 *matrix,
                          const seam_allocator *allocator)
{
    if (!seam_reserve(allocator, &all->positions, &capacities[0],
                      (size_t)all->vertex_count + primitive->vertex_count,
                      sizeof *all->positions) ||
        !seam_reserve(allocator, &all->indices, &capacities[1],
                      (size_t)all->index_count + primitive->index_count, sizeof *all->indices)) {
        return false;
    }
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        all->indices[all->index_count++] = all->vertex_count + primitive->indices[i];
    }
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        all->positions[all->vertex_count++] = seam_mat4_place(matrix, primitive->positions[i]);
    }
    return true;
}

/// Every triangle of the file at rest, placed as the Mesh says but for its `fit`.
static bool gather_model(const seam_gltf *content, const seam_mesh_model *mesh, seam_triangles *all,
                         const seam_allocator *allocator)
{
    const seam_transform placing = placing_of(mesh);
    const seam_mat4 root = seam_mat4_from_transform(&placing);
    uint32_t capacities[2] = {0};
    seam_gltf_pose pose;
    bool gathered = seam_gltf_pose_create(content, allocator, &pose);
    if (gathered) {
        seam_gltf_pose_begin(content, &pose);
        seam_gltf_pose_end(content, &pose, false);
    }
    for (uint32_t i = 0; gathered && i < content->part_count; i++) {
        const seam_gltf_part *part = &content->parts[i];
        const seam_mat4 instance = part->instance != NULL ? seam_mat4_from_transform(part->instance)
                                                          : seam_mat4_identity();
        const seam_mat4 node = seam_mat4_multiply(&pose.matrices[part->node], &instance);
        const seam_mat4 matrix = seam_mat4_multiply(&root, &node);
        const seam_gltf_primitive *primitive = &content->primitives[part->primitive];
        gathered = primitive->corners != 3 ||
                   add_triangles(all, capacities, primitive, &matrix, allocator);
    }
    seam_gltf_pose_release(&pose, allocator);
    return gathered;
}

static void scale_triangles(const seam_triangles *triangles, seam_vec3 scale)
{
    for (uint32_t i = 0; i < triangles->vertex_count; i++) {
        triangles->positions[i] = seam_vec3_multiply(triangles->positions[i], scale);
    }
}

static bool gather_triangles(const seam_world *world, seam_entity entity, seam_triangles *all)
{
    const seam_allocator *allocator = seam_world_allocator(world);
    const seam_mesh_model *mesh = seam_entity_get_enabled(world, entity, &seam_mesh_model_type);
    const seam_model_file *file = seam_entity_model_file(world, entity);
    if (mesh != NULL && file != NULL) {
        return gather_model(seam_model_file_content(file), mesh, all, allocator);
    }
    const seam_mesh_primitive *primitive =
        seam_entity_get_enabled(world, entity, &seam_mesh_primitive_type);
    if (primitive == NULL) {
        return false;
    }
    const seam_shape shape = seam_mesh_primitive_shape(primitive);
    seam_shape_fit fit;
    if (!seam_shape_to_fit(&shape, &fit) || !seam_triangles_build(&fit.key, allocator, all, NULL)) {
        return false;
    }
    scale_triangles(all, fit.size);
    return true;
}

seam_body seam_body_make(seam_world *world, seam_entity entity, const seam_rigid_body *given,
                         const seam_body_link *link, const seam_body_state *state)
{
    const seam_vec3 size = link->recipe.size;
    const bool is_sphere = given->shape_type == SEAM_COLLIDER_SPHERE;
    const float across = fmaxf(fmaxf(size.x, size.z), is_sphere ? size.y : 0);
    seam_body_desc desc = {
        .collider = {.kind = given->shape_type,
                     .size = size,
                     .radius = across / 2,
                     .height = size.y},
        .motion = link->motion,
        .state = *state,
        .mass = given->mass,
        .friction = given->friction,
        .restitution = given->restitution,
        .linear_damping = given->linear_damping,
        .angular_damping = given->angular_damping,
        .locks_rotation = given->lock_rotation,
        .can_sleep = given->can_sleep,
        .is_trigger = given->is_trigger,
        .group = (uint32_t)given->collision_group,
        .mask = (uint32_t)given->collision_mask,
        .user = entity.id,
    };
    if (given->shape_type != SEAM_COLLIDER_MESH) {
        desc.collider.kind =
            is_floor(seam_entity_get_enabled(world, entity, &seam_mesh_primitive_type))
                ? SEAM_COLLIDER_BOX
                : desc.collider.kind;
        return seam_body_create(seam_world_physics(world), &desc);
    }
    seam_triangles triangles = {0};
    seam_body body = {0};
    if (gather_triangles(world, entity, &triangles)) {
        scale_triangles(&triangles, link->recipe.scale);
        desc.collider =
            (seam_collider){SEAM_COLLIDER_MESH, .positions = triangles.positions,
                            .vertex_count = triangles.vertex_count, .indices = triangles.indices,
                            .index_count = triangles.index_count};
        body = seam_body_create(seam_world_physics(world), &desc);
    }
    seam_triangles_release(&triangles, seam_world_allocator(world));
    return body;
}
