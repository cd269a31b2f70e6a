// A map that has been read, and what can be asked of it.
#include "assets/internal.h"

void seam_map_file_release(seam_map_file *map)
{
    seam_index_map_release(&map->tile_numbers, &map->notes.arena.allocator);
    seam_index_map_release(&map->object_numbers, &map->notes.arena.allocator);
    seam_arena_release(&map->notes.arena);
    *map = (seam_map_file){0};
}

const seam_tileset *seam_map_file_tileset(const seam_map_file *map, uint32_t id)
{
    uint32_t low = 0;
    for (uint32_t high = map->tileset_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (map->tilesets[middle].first_id <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &map->tilesets[low - 1] : NULL;
}

const seam_known_tile *seam_map_file_tile(const seam_map_file *map, uint32_t id)
{
    const uint32_t number = seam_index_map_get(&map->tile_numbers, (seam_index_key){id});
    return number != 0 ? &map->tiles[number - 1] : NULL;
}

const seam_map_object *seam_map_file_object(const seam_map_file *map, const char *id)
{
    const uint32_t number = seam_index_map_get(&map->object_numbers, seam_text_key(id));
    return number != 0 ? &map->objects[number - 1] : NULL;
}

bool seam_map_file_has_tile(const seam_map_file *map, uint32_t id)
{
    const seam_tileset *set = seam_map_file_tileset(map, id);
    if (set != NULL && set->image != SEAM_NO_IMAGE) {
        return id <= SEAM_CELL_ID && (set->count == 0 || id - set->first_id < set->count);
    }
    const seam_known_tile *tile = set != NULL ? seam_map_file_tile(map, id) : NULL;
    return tile != NULL && tile->image != SEAM_NO_IMAGE && !tile->is_apart;
}

seam_vec2 seam_map_layer_place(const seam_map_file *map, const seam_map_layer *layer,
                               seam_vec2 cell)
{
    const seam_vec2 size = layer->cell_size;
    return map->is_isometric ? (seam_vec2){map->origin_x + (cell.x - cell.y) * size.x / 2,
                                           (cell.x + cell.y) * size.y / 2}
                             : (seam_vec2){cell.x * size.x, cell.y * size.y};
}

seam_vec2 seam_map_layer_cell_at(const seam_map_file *map, const seam_map_layer *layer,
                                 seam_vec2 point)
{
    const float across = (point.x - map->origin_x) / layer->cell_size.x;
    const float down = point.y / layer->cell_size.y;
    return map->is_isometric ? (seam_vec2){down + across, down - across}
                             : (seam_vec2){across, down};
}
