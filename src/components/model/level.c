// A model as a level: the nodes that name prefabs become entities, as the objects of a map do.
#include "components/model/model_cache.h"
#include "components/shared.h"

static bool has_parts(const seam_gltf *content, uint32_t object)
{
    for (uint32_t i = 0; i < content->part_count; i++) {
        if (content->nodes[content->parts[i].node].object == object) {
            return true;
        }
    }
    return false;
}

static bool has_look(const seam_world *world, seam_entity entity)
{
    const seam_mesh_model *mesh = SEAM_GET(world, entity, seam_mesh_model);
    return mesh != NULL ? !seam_same_text(mesh->src, NULL)
                        : seam_entity_has(world, entity, &seam_mesh_primitive_type) ||
                              seam_entity_first_child(world, entity).id != 0;
}

/// The rest of a Mesh that the prefab has stays, so that a trigger can be unseen.
static void give_shape(seam_world *world, seam_entity entity, const seam_mesh_model *level,
                       const char *object)
{
    const seam_mesh_model *own = SEAM_GET(world, entity, seam_mesh_model);
    seam_mesh_model mesh = own != NULL ? *own : seam_mesh_model_defaults(NULL);
    mesh.src = level->src;
    mesh.object = object;
    SEAM_SET(world, entity, seam_mesh_model, &mesh);
}

/// An object with no prefab stays what it was as a part of the level.
static seam_entity spawn_plain(seam_world *world, seam_entity level, const seam_map_object *object,
                               const seam_transform *place, bool has_shape)
{
    if (object->type[0] != '\0') {
        seam_entity_warn(
            world, level,
            "the object \"%.60s\" of its model names the prefab \"%.60s\", which the scene lacks",
            object->name, object->type);
    }
    const seam_spawned_object record = {.id = object->id, .properties = object->properties};
    const seam_entity made = seam_entity_spawn(
        world, &(seam_entity_desc){
                   SEAM_COMPONENTS(SEAM_VALUE(seam_transform, place),
                                   SEAM_VALUE(seam_spawned_object, &record)),
                   .name = seam_entity_find(world, object->name).id == 0 ? object->name : NULL,
                   .parent = level});
    const seam_type *const inherited[] = {&seam_rigid_body_type, &seam_shadow_type};
    for (uint32_t i = 0; made.id != 0 && has_shape && i < SEAM_COUNT(inherited); i++) {
        const void *value = seam_entity_get_enabled(world, level, inherited[i]);
        if (value != NULL) {
            seam_entity_set(world, made, inherited[i], value);
        }
    }
    return made;
}

static void spawn_object(seam_world *world, seam_entity level, const seam_mesh_model *mesh,
                         const seam_gltf *content, uint32_t index, const seam_transform *place)
{
    const seam_gltf_node *node = &content->nodes[index];
    const seam_map_object object = {node->name, node->name, node->prefab, node->extras};
    const bool has_shape = has_parts(content, index);
    const seam_entity made =
        seam_world_has_prefab(world, node->prefab)
            ? seam_object_spawn(world, level, &object, place)
            : spawn_plain(world, level, &object, place, has_shape && node->is_solid);
    if (made.id != 0 && has_shape && !has_look(world, made)) {
        give_shape(world, made, mesh, node->name);
    }
}

/// Spawning uses the model's scratch pose, so all places are taken from it first.
static seam_transform *place_objects(const seam_world *world, seam_entity level,
                                     const seam_mesh_model *mesh, const seam_mesh_source *source)
{
    const seam_gltf *content = seam_model_file_content(source->model->file);
    const seam_transform *own = SEAM_GET(world, level, seam_transform);
    const seam_transform unmoved = seam_transform_defaults();
    const seam_transform whole =
        seam_mesh_source_place(source, mesh, own != NULL ? own : &unmoved, &source->bounds);
    seam_transform *places =
        seam_allocate(seam_world_allocator(world), content->node_count, sizeof *places);
    seam_cached_model_rest(source->model, mesh);
    for (uint32_t i = 0; places != NULL && i < content->node_count; i++) {
        const seam_transform inner = seam_transform_from_mat4(&source->model->pose.matrices[i]);
        places[i] = seam_transform_combine(&whole, &inner);
    }
    return places;
}

void seam_level_spawn_objects(seam_world *world, seam_entity level, const seam_mesh_model *mesh,
                              const seam_mesh_source *source)
{
    if (mesh->has_spawned || source->reading == 0 || source->model->primitive_bounds == NULL) {
        return;
    }
    const seam_gltf *content = seam_model_file_content(source->model->file);
    if (content->object_count == 0 || !mesh->spawns_objects ||
        !seam_same_text(mesh->object, NULL) || !seam_entity_is_active(world, level)) {
        return;
    }
    SEAM_EDIT(world, level, seam_mesh_model)->has_spawned = true;
    seam_transform *places = place_objects(world, level, mesh, source);
    if (places == NULL) {
        seam_entity_fail(world, level, "out of memory for the objects of its model");
    }
    for (uint32_t i = 0; places != NULL && i < content->node_count; i++) {
        if (content->nodes[i].object == i) {
            spawn_object(world, level, mesh, content, i, &places[i]);
        }
    }
    seam_free(seam_world_allocator(world), places);
}

void seam_level_remove_objects(seam_world *world, seam_entity level)
{
    if (SEAM_GET(world, level, seam_mesh_model)->has_spawned) {
        SEAM_EDIT(world, level, seam_mesh_model)->has_spawned = false;
        seam_objects_remove(world, level);
    }
}
