// What a map's file holds, for games. Y is turned to run up.
#include "components/tile_map/maps.h"

bool seam_tile_map_get_info(seam_world *world, seam_entity map, seam_tile_map_info *info)
{
    const seam_map_instance *instance = seam_world_loaded_map(world, map);
    if (instance == NULL) {
        return false;
    }
    const seam_map_file *file = &instance->map->file;
    *info = (seam_tile_map_info){
        .properties = file->properties,
        .is_isometric = file->is_isometric,
        .min = {file->low.x, -file->high.y},
        .max = {file->high.x, 0 - file->low.y},
        .world_position = {file->world_position.x, 0 - file->world_position.y},
        .layer_count = file->layer_count,
        .objects = file->objects,
        .object_count = file->object_count,
    };
    return true;
}

bool seam_tile_map_get_layer(seam_world *world, seam_entity map, uint32_t index,
                             seam_tile_layer_info *info)
{
    const seam_map_instance *instance = seam_world_loaded_map(world, map);
    if (instance == NULL || index >= instance->map->file.layer_count) {
        return false;
    }
    const seam_map_layer *layer = &instance->map->file.layers[index];
    *info = (seam_tile_layer_info){
        .name = layer->name,
        .properties = layer->properties,
        .left = layer->left,
        .top = layer->top,
        .width = layer->width,
        .height = layer->height,
        .cell_size = layer->cells != NULL ? layer->cell_size : (seam_vec2){0},
        .offset = {layer->offset.x, 0 - layer->offset.y},
        .has_values = layer->values != NULL,
        .z = seam_layer_z(&instance->map->file, index),
    };
    return true;
}

bool seam_tile_map_get_tile_info(seam_world *world, seam_entity map, int32_t id,
                                 seam_tile_info *info)
{
    const seam_map_instance *instance = seam_world_loaded_map(world, map);
    if (instance == NULL || !seam_map_file_has_tile(&instance->map->file, (uint32_t)id)) {
        return false;
    }
    const seam_tileset *set = seam_map_file_tileset(&instance->map->file, (uint32_t)id);
    const seam_known_tile *tile = seam_map_file_tile(&instance->map->file, (uint32_t)id);
    *info =
        tile != NULL
            ? tile->info
            : (seam_tile_info){"", "{}", .size = {(float)set->grid.width, (float)set->grid.height}};
    info->offset = (seam_vec2){set->offset.x, 0 - set->offset.y};
    return true;
}
