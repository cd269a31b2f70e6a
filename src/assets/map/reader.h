// What the readers of Tiled's and LDtk's files share.
#ifndef SEAM_ASSETS_MAP_READER_H
#define SEAM_ASSETS_MAP_READER_H

#include "assets/document/document.h"

enum {
    SEAM_FARTHEST_CELL = 1 << 20,
    /// Pictures that belong to no grid are sorted into squares of this side.
    SEAM_PICTURE_SQUARE = 256,
};

typedef struct seam_map_reader {
    seam_document_reader *file;
    seam_map_file *map;
    const char *level; ///< As for seam_map_file_read.
    uint64_t cell_count;
    uint64_t copied_size;
    uint32_t image_count;       ///< Of those that were given ids, from the highest down.
    seam_index_map layer_names; ///< How many layers have asked for each.

    // For Tiled.
    bool is_infinite;
    seam_map_layer grid;   ///< The size of a cell, and the box around all cells.
    seam_json *tile_nodes; ///< Where each of the map's `tiles` was read from.
    uint32_t tile_node_count;
    seam_index_map first_ids; ///< Of the tilesets that have files, by the address of their node.
} seam_map_reader;

// ---- reader.c ----

/// Visible and plain, in front of the others. It is valid until the next is added; NULL on failure.
seam_map_layer *seam_map_add_layer(seam_map_reader *reader, const char *name);

/// Gives a layer empty cells for its width and height, unless that passes the limit.
bool seam_map_add_cells(seam_map_reader *reader, seam_json at, seam_map_layer *layer);

/// Valid until the next is added; NULL on failure.
seam_known_tile *seam_map_add_tile(seam_map_reader *reader, uint32_t id);

/// Gives an id to an image that is in no tileset.
uint32_t seam_map_add_image(seam_map_reader *reader, uint32_t image, seam_atlas_rect area);

/// Fills in its order, and its cell, which is the one that `within` lies in.
void seam_map_add_picture(seam_map_reader *reader, seam_map_layer *layer, seam_map_picture picture,
                          seam_vec2 within);

/// Adds it to the newest layer, and mends an id that is empty or taken.
void seam_map_add_object(seam_map_reader *reader, seam_map_object object);

/// Reads #RRGGBB or #AARRGGBB, with or without the sign. A missing one is the fallback.
seam_rgba seam_map_read_color(seam_map_reader *reader, seam_json object, const char *key,
                              seam_rgba fallback);

/// Counts bytes against the limit. Each use of a template or a tileset makes a copy of it, so small
/// files could otherwise ask for any amount.
void seam_map_count_copy(seam_map_reader *reader, size_t size);

/// A JSON object is begun, filled by the caller, and then kept as text.
void seam_map_begin_properties(const seam_map_reader *reader, seam_json_writer *writer);
const char *seam_map_end_properties(seam_map_reader *reader, seam_json_writer *writer);

// ---- Tiled ----

void seam_tiled_read(seam_map_reader *reader, seam_json map);

/// What a file holds, if it is of this kind: "map", "tileset" or "template". Otherwise it is
/// missing.
seam_json seam_tiled_content(seam_json root, const char *kind);

/// Opens a file that must be of a kind.
seam_json seam_tiled_open(seam_map_reader *reader, seam_json at, const char *reference,
                          const char *kind);

void seam_tiled_read_tilesets(seam_map_reader *reader, seam_json map);

/// The first id that the tileset of a template has in this map, which gains it if need be.
uint32_t seam_tiled_borrow_tileset(seam_map_reader *reader, seam_json entry);

/// The image of a tileset, a tile or a layer; SEAM_NO_IMAGE when it has none.
uint32_t seam_tiled_read_image(seam_map_reader *reader, seam_json owner);

/// Widens the reader's grid to the chunks of a layer of an infinite map.
void seam_tiled_measure_chunks(seam_map_reader *reader, seam_json layer);
void seam_tiled_read_cells(seam_map_reader *reader, seam_json source, seam_map_layer *layer);

void seam_tiled_read_objects(seam_map_reader *reader, seam_json source, seam_map_layer *layer);
void seam_tiled_read_shapes(seam_map_reader *reader, seam_json group, seam_tile_info *info);

/// Tiled 1.9 calls "class" what all other versions call "type".
const char *seam_tiled_read_class(seam_map_reader *reader, seam_json owner);

/// The properties of several owners as one JSON object. Of two with one name, the first counts.
const char *seam_tiled_read_properties(seam_map_reader *reader, const seam_json *owners,
                                       uint32_t count);

// ---- LDtk ----

void seam_ldtk_read(seam_map_reader *reader, seam_json project);

#endif
