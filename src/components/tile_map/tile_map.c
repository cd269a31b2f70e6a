// TileMap: a map of Tiled or a level of LDtk.
#include "components/shared.h"
#include "components/sprite/canvas_nodes.h"
#include "components/sprite/sprite_files.h"
#include "components/tile_map/maps.h"
#include "scene/internal.h"

#define COMPONENT seam_tile_map

static const seam_field fields[] = {
    {SEAM_ROW(source, "src", ASSET), .asset = SEAM_ASSET_MAP,
     .help = "A map of Tiled (.tmx or .tmj), or a project of LDtk."},
    {SEAM_ROW(level, "level", STRING),
     .help = "The name of the LDtk level to show; unset, it is the first."},
    {SEAM_ROW(pixelated, "pixelated", BOOL), .help = "Shows texels as sharp squares."},
    {SEAM_ROW(draws_background, "background", BOOL),
     .help = "Fills the map with its background colour, if it has one."},
    {SEAM_ROW(spawns_objects, "spawnObjects", BOOL),
     .help = "Makes a child of each object whose class is the name of a prefab."},
    {SEAM_ROW(solid, "solid", LIST), .element = &seam_text_element,
     .help = "The solid tiles, by the names of their layers, IntGrid values, classes, tags or "
             "properties. With none, a Physics on the map makes those solid that have collision "
             "shapes."},
    {SEAM_ROW(one_way, "oneWay", LIST), .element = &seam_text_element,
     .help = "The tiles, named likewise, that a character jumps up through and lands on."},
    {SEAM_STATE(has_spawned, "spawned", BOOL), .help = "Whether those children have been made."},
};

static const seam_tile_map defaults = {
    .pixelated = true, .draws_background = true, .spawns_objects = true};

const seam_type seam_tile_map_type = {
    SEAM_TYPE(seam_tile_map, "TileMap", fields),
    .defaults = &defaults,
    .help = "A map from Tiled or LDtk, with its top left corner at the entity and a unit for each "
            "pixel.",
};

seam_tile_map seam_tile_map_defaults(void)
{
    return defaults;
}

// ---- The system ----

static void start_map(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_map_instance *instance = seam_world_loaded_map(world, entity);
    seam_tile_map *component = SEAM_WRITE(loop, 0, seam_tile_map);
    if (component->solid.count + component->one_way.count > 0 &&
        !seam_entity_has(world, entity, &seam_rigid_body_type)) {
        seam_entity_add(world, entity, &seam_rigid_body_type);
    }
    if (instance != NULL && component->spawns_objects && !component->has_spawned) {
        component->has_spawned = true;
        seam_instance_spawn(seam_system_state(system), instance, NULL);
    }
}

static const seam_system_desc map_system = {
    .name = "TileMap",
    .query.terms = {{&seam_tile_map_type, SEAM_WRITE}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_BUILD + 1, // An object may have a pool.
    .unpausable = true,
    .state_size = sizeof(seam_maps),
    .initialize = seam_maps_open,
    .each_entity = start_map,
    .shutdown = seam_maps_close,
};

/// It follows the loop above, so that the objects are whole and a restart finds its file again.
static void announce_maps(seam_system *system, float dt)
{
    (void)dt;
    seam_maps *maps = seam_maps_of(seam_system_world(system));
    if (maps != NULL) {
        seam_maps_sweep(maps);
    }
    for (uint32_t i = 0; maps != NULL && i < maps->instance_count; i++) {
        seam_map_instance *instance = maps->instances[i];
        if (!instance->is_announced && instance->map->file.properties != NULL) {
            instance->is_announced = true;
            seam_system_emit(system, "tileMap.loaded", instance->entity);
        }
    }
}

static const seam_system_desc announcing_system = {
    .name = "TileMap.announce",
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_BUILD + 1,
    .unpausable = true,
    .update = announce_maps,
};

static void on_set(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    const seam_tile_payload *change = SEAM_PAYLOAD(message, seam_tile_payload);
    const seam_entity map =
        message->entity.id != 0 ? message->entity : seam_world_oldest(world, &seam_tile_map_type);
    if (seam_entity_is_enabled(world, map, &seam_tile_map_type)) {
        seam_tile_map_set_tile(world, map, change->layer, change->x, change->y, &change->tile);
    }
}

static void on_asset(void *system, const seam_message *message)
{
    const char *path = SEAM_PAYLOAD(message, seam_asset_payload)->path;
    if (path != NULL) {
        seam_maps_refresh(seam_system_state(system), path);
    }
}

// ---- Checking ----

static void check_classes(seam_check *check, const seam_map_file *file)
{
    for (uint32_t i = 0; i < file->object_count; i++) {
        const seam_map_object *object = &file->objects[i];
        if (object->type[0] != '\0' && object->tile == 0 &&
            !seam_check_scene_has_prefab(check, object->type)) {
            seam_check_warn(
                check, "src",
                "objects of the class \"%.80s\" become nothing, since no prefab has that name",
                object->type);
        }
    }
}

static void check_value(seam_check *check, const void *value)
{
    const seam_tile_map *map = value;
    seam_check_need_text(check, "src", map->source);
    if (seam_same_text(map->source, NULL)) {
        return;
    }
    const seam_asset_file_desc desc =
        seam_world_asset_desc(seam_check_world(check), map->source, SEAM_ASSET_MAP);
    seam_map_file file;
    seam_error error;
    if (!seam_map_file_read(&desc, map->level != NULL ? map->level : "", &file, &error)) {
        // What is wrong with the whole file has been said of "src".
        seam_error other;
        if (seam_map_file_read(&desc, NULL, &file, &other)) {
            seam_check_warn(check, "level", "%s: %s", error.file, error.message);
        }
    } else {
        seam_check_notes(check, "src", &file.notes);
        seam_check_solidity(check, map, &file);
        if (map->spawns_objects) {
            check_classes(check, &file);
        }
    }
    seam_map_file_release(&file);
}

const seam_registration seam_tile_map_registration = {
    &seam_tile_map_type,
    {&map_system, &announcing_system, &seam_canvas_system, &seam_map_drawing_system},
    SEAM_EMITS({"tileMap.loaded", NULL,
                "The map has been read, or read again, and its objects have been made."},
               {"tileMap.changed", &seam_tile_payload_type, "A cell holds another tile."}),
    SEAM_HEARS({"tileMap.set", &seam_tile_payload_type,
                "Puts a tile in a cell of the entity's map, or else of the oldest.", on_set},
               {"asset.changed", &seam_asset_payload_type,
                "Reads a map again, with all that it names.", on_asset}),
    .sync = &seam_canvas_sync,
    .saved_state = &seam_cell_changes_state,
    .check = check_value,
    .area = "2d",
    .example = SEAM_JSON({"TileMap": {"src": "level1.tmx"}}),
};
