// The state of tile maps, shared by the files of this folder.
//
// A file is read once for all the entities that name it. Each entity has an instance, with the
// cells that the game has changed and the nodes that draw it.
#ifndef SEAM_COMPONENTS_TILE_MAP_MAPS_H
#define SEAM_COMPONENTS_TILE_MAP_MAPS_H

#include "assets/internal.h"

#include <seam/components/authoring.h>

typedef struct seam_map_texture {
    seam_canvas_texture texture;
    uint32_t width, height;
    bool is_placeholder;
} seam_map_texture;

/// A file's images with one filter, and what follows from their sizes.
typedef struct seam_map_look {
    seam_map_texture *textures; ///< One for each image. NULL until it is first drawn.
    /// For each layer: a box that holds all that a cell may draw, from the cell's place.
    seam_bounds_2d *reaches;
} seam_map_look;

typedef struct seam_cached_map {
    seam_cached_asset cached;    ///< Its location is the level, a line break, and the source.
    seam_map_file file;          ///< Empty until it could be read.
    bool has_failed, is_pending; ///< At the last try.
    seam_map_look looks[2];      ///< Smooth, and pixelated.
} seam_cached_map;

typedef struct seam_cell_change {
    uint32_t layer_name; ///< Among the instance's.
    int32_t x, y;
    uint32_t cell;
    int32_t value;
} seam_cell_change;

/// What is on the canvas of one layer: the tiles in and near the view.
typedef struct seam_layer_view {
    seam_canvas_node node;
    seam_canvas_node *runs; ///< Below it, one for each stretch of tiles that share an image.
    uint32_t run_count, run_capacity;
    bool is_current;
    seam_bounds_2d box;   ///< In the layer's units.
    uint64_t from, until; ///< The milliseconds of game time in which no tile of it animates.
} seam_layer_view;

typedef struct seam_map_instance {
    seam_entity entity;
    seam_cached_map *map;

    /// Changes go by the names of their layers, so that they outlast an edit of the file.
    char **layer_names;
    seam_cell_change *changes;
    uint32_t layer_name_count, layer_name_capacity, change_count, change_capacity;
    seam_index_map change_numbers; ///< 1 + the index.

    uint64_t edition; ///< Of its solid tiles. No other instance has had it.

    bool *has_prefab;  ///< For each object; NULL until asked.
    bool is_announced; ///< By tileMap.loaded.

    seam_canvas_node parent; ///< Of its views.
    seam_layer_view *views;  ///< One for each layer; NULL while nothing is drawn.
    uint32_t view_count;
    seam_tile_map drawn_with; ///< But for its strings.
    bool has_warned_of_view;
} seam_map_instance;

/// A tile on its way to the canvas.
typedef struct seam_gathered_tile {
    seam_canvas_tile tile;
    uint32_t image;
    float depth;
    uint32_t order;
} seam_gathered_tile;

/// The state of the system "TileMap".
typedef struct seam_maps {
    seam_system *system;
    seam_world *world;
    const seam_allocator *allocator;
    seam_asset_cache files;
    seam_map_instance **instances;
    uint32_t instance_count, instance_capacity;
    seam_index_map instance_numbers; ///< By entity: 1 + the index.
    uint64_t editions;

    seam_gathered_tile *gathered;
    seam_canvas_tile *run;
    uint32_t gathered_count, gathered_capacity, run_capacity;
} seam_maps;

static inline float seam_layer_z(const seam_map_file *file, uint32_t layer)
{
    // So close together that objects of different layers still touch.
    return -(float)(file->layer_count - layer) / 1024;
}

// ---- maps.c ----

bool seam_maps_open(seam_system *system);
void seam_maps_close(seam_system *system);

/// NULL when the system is not there.
seam_maps *seam_maps_of(const seam_world *world);

/// Whether its entity still has a TileMap that names its file.
bool seam_instance_is_wanted(const seam_maps *maps, const seam_map_instance *instance);

/// NULL when the entity has no TileMap with a source, or after an error when memory has run out.
seam_map_instance *seam_maps_instance(seam_maps *maps, seam_entity entity);

/// The same, but NULL too while its file cannot be read.
seam_map_instance *seam_world_loaded_map(seam_world *world, seam_entity entity);

/// Frees every instance, or those whose entities have lost their TileMap.
void seam_maps_drop_all(seam_maps *maps);
void seam_maps_sweep(seam_maps *maps);

/// Reads again each map that is, or names, this file.
void seam_maps_refresh(seam_maps *maps, const char *location);

// ---- cells.c ----

extern const seam_saved_state seam_cell_changes_state;

/// 1 + the index among the instance's names, or 0 when nothing of that layer was changed.
uint32_t seam_instance_changed_layer(const seam_map_instance *instance, const char *layer);

/// NULL when the cell is as its file has it.
const seam_cell_change *seam_instance_change(const seam_map_instance *instance,
                                             uint32_t changed_layer, int32_t x, int32_t y);

/// What a cell holds now; nothing, outside the layer. Only its `cell` and `value` are set.
seam_cell_change seam_instance_cell(const seam_map_instance *instance, const seam_map_layer *layer,
                                    uint32_t changed_layer, int32_t x, int32_t y);

// ---- solidity.c ----

typedef enum seam_solidity {
    SEAM_TILE_OPEN,
    SEAM_TILE_SOLID,
    SEAM_TILE_ONE_WAY,
} seam_solidity;

seam_solidity seam_map_solidity(const seam_tile_map *component, const seam_map_file *file,
                                const seam_map_layer *layer, uint32_t id, int32_t value);

void seam_check_solidity(seam_check *check, const seam_tile_map *component,
                         const seam_map_file *file);

// ---- objects.c ----

/// NULL when memory has run out.
const bool *seam_instance_has_prefab(seam_maps *maps, seam_map_instance *instance);

/// Makes the entities of the objects that are not just so in `old`, which may be NULL, and destroys
/// those that they replace. Call it in a batch or a loop.
void seam_instance_spawn(seam_maps *maps, seam_map_instance *instance, const seam_map_file *old);

// ---- overrides.c ----

/// For messages: "map" or "model", whichever an entity has its objects from.
const char *seam_object_source(const seam_world *world, seam_entity parent);

/// Writes, as the `components` of an entity, the fields of a prefab that an object's properties
/// set; or nothing when they set none. The caller frees it, also after a failure.
bool seam_map_write_overrides(seam_world *world, seam_entity map, const seam_map_object *object,
                              const seam_entity_desc *prefab, seam_bytes *json);

// ---- textures.c, layout.c, gather.c, drawing.c ----

/// Reads the images if need be. NULL when memory has run out.
const seam_map_look *seam_map_look_of(seam_maps *maps, seam_cached_map *map, bool pixelated);
void seam_map_release_looks(seam_maps *maps, seam_cached_map *map);

/// A tile of a file, as a part of one of its textures.
typedef struct seam_tile_image {
    uint32_t image;
    seam_pixel_rect frame;
    seam_vec2 size;
    const seam_tileset *set; ///< NULL for an image that is in none.
} seam_tile_image;

/// False when the id shows nothing.
bool seam_map_find_image(const seam_map_file *file, const seam_map_look *look, uint32_t id,
                         seam_tile_image *found);

/// The picture that a tile makes in a cell of a layer.
seam_map_picture seam_map_picture_in_cell(const seam_map_file *file, const seam_map_layer *layer,
                                          const seam_tile_image *image, uint32_t cell,
                                          seam_vec2 at);

/// From the unit square to the layer's units.
seam_canvas_matrix seam_map_place_picture(const seam_map_picture *picture,
                                          const seam_tile_image *image);

/// Fills the look's `reaches`, from its textures.
void seam_map_measure_reaches(const seam_map_file *file, const seam_map_look *look);

/// Lists in `gathered`, from back to front, the tiles of a layer that may show in the view's box at
/// its `from`, and sets its `until`. Fails for want of memory.
bool seam_map_gather(seam_maps *maps, seam_map_instance *instance, const seam_map_look *look,
                     uint32_t layer);

extern const seam_system_desc seam_map_drawing_system;

/// Takes its nodes off the canvas. They are made anew when it is next drawn.
void seam_instance_undraw(seam_maps *maps, seam_map_instance *instance);

#endif
