// What a tile map holds besides its tiles, and the decoders that reading one may need.
//
// A unit is a pixel of the map, and +Y is up.
#ifndef SEAM_ASSETS_MAP_H
#define SEAM_ASSETS_MAP_H

#include <seam/math.h>

SEAM_BEGIN_DECLARATIONS

/// Turns bytes of one format into another. The zero value has no way to.
typedef struct seam_converter {
    /// Fills `result` with at most `limit` bytes and a zero, from `allocator`. On failure it keeps
    /// no memory, fills `error`, which is never NULL, and returns false.
    bool (*convert)(void *user, const uint8_t *data, size_t size, size_t limit,
                    const seam_allocator *allocator, seam_bytes *result, seam_error *error);
    void *user;
} seam_converter;

/// The library reads JSON, zlib and gzip by itself. seam_platform_game() gives it both of these.
typedef struct seam_map_decoders {
    /// XML to JSON. The document is an object, and so is each element. Their members are attributes
    /// as strings, then child elements by name, in order and with names repeated, and "#text" for
    /// text that is not all white space. Messages name the line that an element has in the JSON.
    seam_converter xml;
    seam_converter zstd; ///< Decompresses Zstandard.
} seam_map_decoders;

typedef enum seam_map_shape {
    SEAM_MAP_SHAPE_RECTANGLE,
    SEAM_MAP_SHAPE_ELLIPSE,
    SEAM_MAP_SHAPE_POINT,
    SEAM_MAP_SHAPE_POLYGON,
    SEAM_MAP_SHAPE_POLYLINE,
} seam_map_shape;

/// An object of Tiled, an entity of LDtk, or a collision shape of a tile. No string is NULL.
typedef struct seam_map_object {
    const char *id; ///< No other object of the map has it.
    const char *name;
    const char *type;       ///< Its class.
    const char *properties; ///< A JSON object, with those of its template and its tile.
    seam_map_shape shape;
    seam_vec2 position; ///< The centre of a rectangle or an ellipse; otherwise where its points
                        ///< count from.
    float rotation;     ///< About that, counter-clockwise.
    seam_vec2 size;
    const seam_vec2 *points;
    uint32_t point_count;
    uint32_t layer;      ///< Its index among the map's layers.
    uint32_t tile;       ///< The id of the tile that it shows, or 0.
    bool flip_x, flip_y; ///< Of that tile.
} seam_map_object;

/// What a tileset says of a tile. No string is NULL.
typedef struct seam_tile_info {
    const char *type;       ///< Its class.
    const char *properties; ///< A JSON object. In LDtk, each enum tag is true, and "data" is the
                            ///< custom data.
    /// Its collision shapes, from the top left corner of its image, before any flip.
    const seam_map_object *shapes;
    uint32_t shape_count;
    seam_vec2 size;   ///< Of its image.
    seam_vec2 offset; ///< Of its image's bottom left corner, from that of the box around its cell.
} seam_tile_info;

SEAM_END_DECLARATIONS

#endif
