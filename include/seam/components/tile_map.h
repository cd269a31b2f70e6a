// Tile maps from Tiled and LDtk. docs/2d.md says what is read of each.
//
// A unit is a pixel of the map, +Y is up, and the map's top left corner is at the entity. Cells
// count to the right and down, as in the editor.
//
// Each function takes the entity that has the TileMap, and reads its file if that is still to be
// done. It gives false, 0 or NULL, silently, when there is no TileMap or its file cannot be read.
// What they point to lasts until the TileMap goes, has another `source` or `level`, or hears
// asset.changed. All are safe inside a loop or a listener, but not in a parallel system.
#ifndef SEAM_COMPONENTS_TILE_MAP_H
#define SEAM_COMPONENTS_TILE_MAP_H

#include <seam/assets/map.h>
#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

/// "TileMap". Start from seam_tile_map_defaults().
typedef struct seam_tile_map {
    const char *source;
    const char *level; ///< Of an LDtk project. NULL is the first.
    bool pixelated;
    bool draws_background;
    bool spawns_objects;
    bool has_spawned;
    /// Of const char *: names of layers, of an IntGrid's values, or of tiles' classes, tags or
    /// properties. With none in `solid`, the tiles that have collision shapes are solid.
    seam_list solid, one_way;
} seam_tile_map;

SEAM_API extern const seam_type seam_tile_map_type;
SEAM_API seam_tile_map seam_tile_map_defaults(void);

/// "MapObject", which each entity that is made from an object of a map gets.
typedef struct seam_spawned_object {
    bool scales_to_size; ///< For a prefab: its scale is multiplied by the object's size.
    const char *id;
    seam_vec2 size;
    seam_list points;       ///< Of seam_vec2: the corners of a polygon or a line, from the entity.
    const char *properties; ///< A JSON object.
    bool is_line;           ///< Its last point is not joined to its first.
} seam_spawned_object;

SEAM_API extern const seam_type seam_spawned_object_type;

// ---- What the file holds ----

typedef struct seam_tile_map_info {
    const char *properties; ///< A JSON object: those of the map, or the fields of the level.
    bool is_isometric;
    seam_vec2 min, max;       ///< The corners of the box around its cells.
    seam_vec2 world_position; ///< Where an LDtk level lies in its world.
    uint32_t layer_count;
    const seam_map_object *objects;
    uint32_t object_count;
} seam_tile_map_info;

SEAM_API bool seam_tile_map_get_info(seam_world *world, seam_entity map, seam_tile_map_info *info);

typedef struct seam_tile_layer_info {
    const char *name; ///< The second of one name is "Name (2)".
    const char
        *properties;   ///< A JSON object. For an IntGrid it has the number of each named value.
    int32_t left, top; ///< Its first cell, which in an infinite map may be negative.
    uint32_t width, height; ///< In cells; 0 for a layer of objects or an image.
    seam_vec2 cell_size;
    seam_vec2 offset;
    bool has_values; ///< It is an IntGrid.
    float z;         ///< Among the children of the map's entity. It is just below 0.
} seam_tile_layer_info;

/// Layers count from the back, and groups are left out. False past the last.
SEAM_API bool seam_tile_map_get_layer(seam_world *world, seam_entity map, uint32_t index,
                                      seam_tile_layer_info *info);

/// False for an id that names no tile.
SEAM_API bool seam_tile_map_get_tile_info(seam_world *world, seam_entity map, int32_t id,
                                          seam_tile_info *info);

// ---- Cells ----
//
// `layer` is a name, or NULL for the hindmost layer that has cells. A name that no such layer has
// is logged as an error.

/// What a cell holds. The zero value is an empty one.
typedef struct seam_tile {
    int32_t id; ///< Tiled's global id. LDtk's tilesets are numbered likewise, from 1 in the
                ///< project's order.
    bool flip_x, flip_y;
    bool flip_diagonal; ///< Swaps the axes, before the other two.
    int32_t value;      ///< Of an IntGrid.
} seam_tile;

/// A cell outside the layer is empty. Of several LDtk tiles in a cell, it gives the foremost.
SEAM_API bool seam_tile_map_get_tile(seam_world *world, seam_entity map, const char *layer,
                                     int32_t x, int32_t y, seam_tile *tile);

/// Replaces all that a cell holds, for this entity alone, and emits tileMap.changed if that
/// differs. A saved game keeps the change. A cell outside the layer, or an id that names no tile,
/// is logged as an error.
SEAM_API bool seam_tile_map_set_tile(seam_world *world, seam_entity map, const char *layer,
                                     int32_t x, int32_t y, const seam_tile *tile);

/// The cell that a point of the world lies in, and the point at a cell's centre. Parallax, which
/// depends on the view, is left out.
SEAM_API bool seam_tile_map_find_cell(seam_world *world, seam_entity map, const char *layer,
                                      seam_vec3 point, int32_t *x, int32_t *y);
SEAM_API bool seam_tile_map_cell_center(seam_world *world, seam_entity map, const char *layer,
                                        int32_t x, int32_t y, seam_vec3 *point);

/// Of tileMap.set and tileMap.changed.
typedef struct seam_tile_payload {
    const char *layer;
    int32_t x, y;
    seam_tile tile;
} seam_tile_payload;

SEAM_API extern const seam_type seam_tile_payload_type;

SEAM_END_DECLARATIONS

#endif
