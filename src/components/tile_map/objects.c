// MapObject, and the entities that a map's objects become.
#include "components/shared.h"
#include "components/tile_map/maps.h"
#include "scene/internal.h"

#define COMPONENT seam_spawned_object

static const seam_field point_element = {"point", SEAM_KIND_VEC2};
static const seam_field fields[] = {
    {SEAM_ROW(scales_to_size, "scalesToSize", BOOL),
     .help = "In a prefab, multiplies the entity's scale by the object's width and height."},
    {SEAM_STATE(id, "id", STRING), .help = "The object's id in its map."},
    {SEAM_STATE(size, "size", VEC2), .help = "The object's width and height."},
    {SEAM_STATE(points, "points", LIST), .element = &point_element,
     .help = "The corners of a polygon or a line, from the entity."},
    {SEAM_STATE(is_line, "isLine", BOOL), .help = "Whether those corners make an open line."},
    {SEAM_STATE(properties, "properties", JSON), .help = "All the object's properties, by name."},
};

const seam_type seam_spawned_object_type = {
    SEAM_TYPE(seam_spawned_object, "MapObject", fields),
    .help = "Tells of the object of a TileMap, or of a Mesh, that the entity was made from. That "
            "adds it.",
};

static void check_value(seam_check *check, const void *value)
{
    if (((const seam_spawned_object *)value)->id == NULL) {
        seam_check_warn(check, NULL,
                        "it does nothing, except in a prefab that an object of a TileMap names");
    }
}

const seam_registration seam_spawned_object_registration = {
    &seam_spawned_object_type,
    .check = check_value,
    .area = "2d",
    .example = SEAM_JSON({"Sprite": {"color": "#f008"}, "MapObject": {"scalesToSize": true}}),
};

// ---- Prefabs ----

static bool mark_prefabs(const seam_allocator *allocator, const seam_map_file *file,
                         const char *prefabs, bool *marks)
{
    seam_json_document document;
    seam_error error;
    if (!seam_json_parse(&document, prefabs, strlen(prefabs), NULL, allocator, &error)) {
        return false;
    }
    for (uint32_t i = 0; i < file->object_count; i++) {
        marks[i] =
            seam_json_exists(seam_json_get(seam_json_root(&document), file->objects[i].type));
    }
    seam_json_release(&document);
    return true;
}

bool seam_world_has_prefab(const seam_world *world, const char *name)
{
    const seam_loader *loader = seam_world_loader(world);
    const char *prefabs = loader != NULL ? seam_loader_prefabs(loader) : NULL;
    const seam_map_file one = {.objects = &(seam_map_object){.type = name}, .object_count = 1};
    bool is_there = false;
    return prefabs != NULL && mark_prefabs(seam_world_allocator(world), &one, prefabs, &is_there) &&
           is_there;
}

const bool *seam_instance_has_prefab(seam_maps *maps, seam_map_instance *instance)
{
    const seam_map_file *file = &instance->map->file;
    const seam_loader *loader = seam_world_loader(maps->world);
    const char *prefabs = loader != NULL ? seam_loader_prefabs(loader) : NULL;
    if (instance->has_prefab == NULL) {
        bool *marks = seam_allocate(maps->allocator, file->object_count + 1, sizeof *marks);
        if (marks == NULL ||
            (prefabs != NULL && !mark_prefabs(maps->allocator, file, prefabs, marks))) {
            seam_free(maps->allocator, marks);
            seam_entity_fail(maps->world, instance->entity,
                             "out of memory for the objects of its map");
            return NULL;
        }
        instance->has_prefab = marks;
    }
    return instance->has_prefab;
}

// ---- One object ----

typedef struct spawning {
    seam_world *world;
    seam_entity map;
    const seam_map_object *object;
    const seam_transform *place;
} spawning;

static const void *find_value(const seam_entity_desc *prefab, const seam_type *type)
{
    for (uint32_t i = 0; i < prefab->component_count; i++) {
        if (prefab->components[i].type == type) {
            return prefab->components[i].value;
        }
    }
    return NULL;
}

/// The prefab's own Transform counts from the object.
static seam_transform pose_of(const spawning *work, const seam_entity_desc *prefab, bool scales)
{
    const seam_map_object *object = work->object;
    const seam_transform *own = find_value(prefab, &seam_transform_type);
    seam_transform pose = own != NULL ? seam_transform_combine(work->place, own) : *work->place;
    pose.scale.x *= scales && object->size.x != 0 ? object->size.x : 1;
    pose.scale.y *= scales && object->size.y != 0 ? object->size.y : 1;
    return pose;
}

static seam_entity spawn(const spawning *work, seam_live_scene *read)
{
    seam_world *world = work->world;
    const seam_map_object *object = work->object;
    const seam_entity_desc prefab = seam_prefab_root(read);
    const seam_spawned_object *own = find_value(&prefab, &seam_spawned_object_type);
    const seam_spawned_object record = {own != NULL && own->scales_to_size,
                                        object->id,
                                        object->size,
                                        {object->points, object->point_count},
                                        object->properties,
                                        object->shape == SEAM_MAP_SHAPE_POLYLINE};
    const seam_transform pose = pose_of(work, &prefab, record.scales_to_size);
    const bool keeps_name =
        object->name[0] != '\0' && seam_entity_find(world, object->name).id == 0;
    const seam_spawn_desc desc = {{
        SEAM_COMPONENTS(SEAM_VALUE(seam_transform, &pose),
                        SEAM_VALUE(seam_spawned_object, &record)),
        .name = keeps_name ? object->name : NULL,
        .parent = work->map,
    }};
    const seam_entity made = seam_prefab_spawn(seam_world_loader(world), read, &desc);
    seam_sprite *sprite = seam_entity_has(world, made, &seam_sprite_type)
                              ? SEAM_EDIT(world, made, seam_sprite)
                              : NULL;
    if (sprite != NULL) {
        sprite->flip_x ^= object->flip_x;
        sprite->flip_y ^= object->flip_y;
    }
    return made;
}

/// The prefab with the object's properties, or NULL when the plain one has to do. Which field a
/// property means depends on the components of that.
static seam_live_scene *read_with_overrides(const spawning *work, const seam_live_scene *plain)
{
    const seam_entity_desc prefab = seam_prefab_root(plain);
    seam_bytes overrides = {0};
    const bool is_written =
        seam_map_write_overrides(work->world, work->map, work->object, &prefab, &overrides);
    seam_live_scene *read = is_written && overrides.size != 0
                                ? seam_loader_read_prefab(seam_world_loader(work->world),
                                                          work->object->type, overrides.data)
                                : NULL;
    if (read == NULL && (!is_written || overrides.size != 0)) {
        seam_entity_fail(
            work->world, work->map,
            "the properties of object %s of its %s cannot be set on the prefab \"%.80s\"",
            work->object->id, seam_object_source(work->world, work->map), work->object->type);
    }
    seam_free(seam_world_allocator(work->world), overrides.data);
    return read;
}

seam_entity seam_object_spawn(seam_world *world, seam_entity parent, const seam_map_object *object,
                              const seam_transform *place)
{
    const spawning work = {world, parent, object, place};
    seam_loader *loader = seam_world_loader(world);
    seam_live_scene *plain = seam_loader_read_prefab(loader, object->type, NULL);
    seam_live_scene *changed = plain != NULL ? read_with_overrides(&work, plain) : NULL;
    const seam_entity made =
        plain != NULL ? spawn(&work, changed != NULL ? changed : plain) : (seam_entity){0};
    if (made.id == 0) {
        seam_entity_fail(world, parent, "object %s of its %s could not be made", object->id,
                         seam_object_source(world, parent));
    }
    seam_live_destroy(loader, changed);
    seam_live_destroy(loader, plain);
    return made;
}

// ---- All objects ----

static bool is_same(const seam_map_object *a, const seam_map_object *b)
{
    return a != NULL && b != NULL && strcmp(a->name, b->name) == 0 &&
           strcmp(a->type, b->type) == 0 && strcmp(a->properties, b->properties) == 0 &&
           a->position.x == b->position.x && a->position.y == b->position.y &&
           a->rotation == b->rotation && a->size.x == b->size.x && a->size.y == b->size.y &&
           a->flip_x == b->flip_x && a->flip_y == b->flip_y && a->point_count == b->point_count &&
           (a->point_count == 0 ||
            seam_same_bytes(a->points, b->points, a->point_count * sizeof *a->points));
}

/// Spares the children whose objects are alike in both files, and gives them the z of the new one.
static void remove_objects(seam_world *world, seam_entity map, const seam_map_file *old,
                           const seam_map_file *file)
{
    for (seam_entity child = seam_entity_first_child(world, map), next; child.id != 0;
         child = next) {
        next = seam_entity_next_sibling(world, child);
        const seam_spawned_object *record = SEAM_GET(world, child, seam_spawned_object);
        if (record == NULL || record->id == NULL) {
            continue;
        }
        const seam_map_object *before = old != NULL ? seam_map_file_object(old, record->id) : NULL;
        const seam_map_object *now = before != NULL ? seam_map_file_object(file, record->id) : NULL;
        if (now == NULL || !is_same(before, now)) {
            // Its name is free at once for the entity that takes its place.
            seam_entity_set_name(world, child, NULL);
            seam_entity_destroy(world, child);
        } else if (seam_entity_has(world, child, &seam_transform_type)) {
            SEAM_EDIT(world, child, seam_transform)->position.z +=
                seam_layer_z(file, now->layer) - seam_layer_z(old, before->layer);
        }
    }
}

void seam_objects_remove(seam_world *world, seam_entity parent)
{
    remove_objects(world, parent, NULL, NULL);
}

void seam_instance_spawn(seam_maps *maps, seam_map_instance *instance, const seam_map_file *old)
{
    const seam_map_file *file = &instance->map->file;
    remove_objects(maps->world, instance->entity, old, file);
    const bool *has_prefab = seam_instance_has_prefab(maps, instance);
    for (uint32_t i = 0; has_prefab != NULL && i < file->object_count; i++) {
        const seam_map_object *object = &file->objects[i];
        if (has_prefab[i] &&
            (old == NULL || !is_same(object, seam_map_file_object(old, object->id)))) {
            const seam_transform place = {
                {object->position.x, object->position.y, seam_layer_z(file, object->layer)},
                seam_quat_from_axis(seam_vec3_make(0, 0, 1), object->rotation),
                {1, 1, 1}};
            seam_object_spawn(maps->world, instance->entity, object, &place);
        }
    }
}
