// A map of Tiled and its layers, from XML or JSON.
#include "assets/map/reader.h"

seam_json seam_tiled_content(seam_json root, const char *kind)
{
    if (seam_document_is_xml(root)) {
        return seam_document_first(root, NULL, kind);
    }
    const seam_json type = seam_json_get(root, "type");
    // Before version 1.0 a file did not say what it was.
    const bool is_kind =
        seam_json_kind_of(type) == SEAM_JSON_STRING
            ? strcmp(seam_json_string(type), kind) == 0
            : seam_json_exists(seam_json_get(root, "tilewidth")) &&
                  strcmp(kind,
                         seam_json_exists(seam_json_get(root, "layers")) ? "map" : "tileset") == 0;
    return is_kind ? root : (seam_json){0};
}

seam_json seam_tiled_open(seam_map_reader *reader, seam_json at, const char *reference,
                          const char *kind)
{
    const seam_json root = seam_document_open(reader->file, at, reference);
    const seam_json content = seam_tiled_content(root, kind);
    if (seam_json_exists(root) && !seam_json_exists(content)) {
        seam_document_fail(reader->file, root, SEAM_ERROR_FORMAT, "this is not a %s of Tiled",
                           kind);
    }
    return content;
}

// ---- Layers ----

typedef enum layer_kind {
    TILE_LAYER,
    OBJECT_LAYER,
    IMAGE_LAYER,
    GROUP,
    NO_LAYER,
} layer_kind;

/// In XML, a map's layers stand among its other members.
static seam_json layers_of(seam_json parent)
{
    return seam_document_is_xml(parent) ? parent : seam_json_get(parent, "layers");
}

static layer_kind kind_of(const seam_map_reader *reader, seam_json layer)
{
    static const char *const names[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    const bool is_xml = seam_document_is_xml(layer);
    const char *name =
        is_xml ? seam_json_key(layer) : seam_document_text(reader->file, layer, "type", "");
    for (layer_kind kind = 0; kind < NO_LAYER && seam_json_kind_of(layer) == SEAM_JSON_OBJECT;
         kind++) {
        if (strcmp(name, is_xml && kind == TILE_LAYER ? "layer" : names[kind]) == 0) {
            return kind;
        }
    }
    if (!is_xml) {
        seam_document_warn(reader->file, layer, "layers of the type \"%.40s\" are not supported",
                           name);
    }
    return NO_LAYER;
}

static void measure_layers(seam_map_reader *reader, seam_json parent)
{
    SEAM_FOR_EACH_JSON (layer, layers_of(parent)) {
        const layer_kind kind = kind_of(reader, layer);
        if (kind == GROUP) {
            measure_layers(reader, layer);
        } else if (kind == TILE_LAYER) {
            seam_tiled_measure_chunks(reader, layer);
        }
    }
}

/// Adds a layer's or a group's own look to what it inherits.
static void read_look(seam_map_reader *reader, seam_json source, const seam_map_layer *above,
                      seam_map_layer *look)
{
    seam_document_reader *file = reader->file;
    const seam_rgba tint =
        seam_map_read_color(reader, source, "tintcolor", (seam_rgba){1, 1, 1, 1});
    const float opacity = seam_clamp(seam_document_float(file, source, "opacity", 1), 0, 1);
    look->visible = seam_document_bool(file, source, "visible", true) && above->visible;
    look->tint = (seam_rgba){above->tint.r * tint.r, above->tint.g * tint.g, above->tint.b * tint.b,
                             above->tint.a * tint.a * opacity};
    look->offset = (seam_vec2){above->offset.x + seam_document_float(file, source, "offsetx", 0),
                               above->offset.y + seam_document_float(file, source, "offsety", 0)};
    look->parallax = (seam_vec2){
        seam_clamp(above->parallax.x * seam_document_float(file, source, "parallaxx", 1), -1e6F,
                   1e6F),
        seam_clamp(above->parallax.y * seam_document_float(file, source, "parallaxy", 1), -1e6F,
                   1e6F)};
    look->parallax_origin = above->parallax_origin;
    const char *mode = seam_document_text(file, source, "mode", "normal");
    if (strcmp(mode, "normal") != 0) {
        seam_document_warn(file, source, "the blend mode \"%.40s\" is not supported", mode);
    }
}

static void read_image_layer(seam_map_reader *reader, seam_json source, seam_map_layer *layer)
{
    const uint32_t image = seam_tiled_read_image(reader, source);
    const seam_vec2 position = {seam_document_float(reader->file, source, "x", 0),
                                seam_document_float(reader->file, source, "y", 0)};
    if (image != SEAM_NO_IMAGE) {
        layer->repeats_x = seam_document_bool(reader->file, source, "repeatx", false);
        layer->repeats_y = seam_document_bool(reader->file, source, "repeaty", false);
        const seam_map_picture picture = {seam_map_add_image(reader, image, (seam_atlas_rect){0}),
                                          .position = position, .opacity = 1};
        seam_map_add_picture(reader, layer, picture, position);
    }
}

static void read_layers(seam_map_reader *reader, seam_json parent, const seam_map_layer *above)
{
    SEAM_FOR_EACH_JSON (source, layers_of(parent)) {
        const layer_kind kind = kind_of(reader, source);
        if (kind == GROUP) {
            seam_map_layer group;
            read_look(reader, source, above, &group);
            read_layers(reader, source, &group);
        }
        seam_map_layer *layer =
            kind < GROUP
                ? seam_map_add_layer(reader, seam_document_text(reader->file, source, "name", ""))
                : NULL;
        if (layer == NULL) {
            continue;
        }
        read_look(reader, source, above, layer);
        layer->properties = seam_tiled_read_properties(reader, &source, 1);
        if (kind == OBJECT_LAYER) {
            seam_tiled_read_objects(reader, source, layer);
        } else if (kind == IMAGE_LAYER) {
            read_image_layer(reader, source, layer);
        } else if (reader->file->visit == NULL) {
            seam_tiled_read_cells(reader, source, layer);
        }
    }
}

// ---- The map ----

static void read_grid(seam_map_reader *reader, seam_json source)
{
    seam_document_reader *file = reader->file;
    seam_map_file *map = reader->map;
    seam_map_layer *grid = &reader->grid;
    const uint32_t width =
        (uint32_t)seam_document_whole(file, source, "width", 0, SEAM_FARTHEST_CELL);
    const uint32_t height =
        (uint32_t)seam_document_whole(file, source, "height", 0, SEAM_FARTHEST_CELL);
    grid->cell_size =
        (seam_vec2){(float)seam_document_whole(file, source, "tilewidth", 1, SEAM_MAX_IMAGE_SIDE),
                    (float)seam_document_whole(file, source, "tileheight", 1, SEAM_MAX_IMAGE_SIDE)};
    map->origin_x = map->is_isometric ? (float)height * grid->cell_size.x / 2 : 0;
    reader->is_infinite = seam_document_bool(file, source, "infinite", false);
    if (reader->is_infinite) {
        measure_layers(reader, source);
    }
    if (grid->width == 0) {
        grid->width = width;
        grid->height = height;
    }
    const seam_vec2 first = {(float)grid->left, (float)grid->top};
    const seam_vec2 last = {first.x + (float)grid->width, first.y + (float)grid->height};
    map->low = (seam_vec2){seam_map_layer_place(map, grid, (seam_vec2){first.x, last.y}).x,
                           seam_map_layer_place(map, grid, first).y};
    map->high = (seam_vec2){seam_map_layer_place(map, grid, (seam_vec2){last.x, first.y}).x,
                            seam_map_layer_place(map, grid, last).y};
}

void seam_tiled_read(seam_map_reader *reader, seam_json map)
{
    seam_document_reader *file = reader->file;
    const char *orientation = seam_document_text(file, map, "orientation", "orthogonal");
    const char *order = seam_document_text(file, map, "renderorder", "right-down");
    reader->map->is_isometric = strcmp(orientation, "isometric") == 0;
    if (!reader->map->is_isometric && strcmp(orientation, "orthogonal") != 0) {
        seam_document_fail(file, map, SEAM_ERROR_FORMAT,
                           "%.40s maps are not supported, only orthogonal and isometric ones",
                           orientation);
    }
    reader->map->draws_leftwards = strstr(order, "left") != NULL;
    reader->map->draws_upwards = strstr(order, "up") != NULL;
    reader->map->background = seam_map_read_color(reader, map, "backgroundcolor", (seam_rgba){0});
    reader->map->properties = seam_tiled_read_properties(reader, &map, 1);
    read_grid(reader, map);
    seam_tiled_read_tilesets(reader, map);
    const seam_map_layer plain = {
        .visible = true,
        .tint = {1, 1, 1, 1},
        .parallax = {1, 1},
        .parallax_origin = {seam_document_float(file, map, "parallaxoriginx", 0),
                            seam_document_float(file, map, "parallaxoriginy", 0)}};
    read_layers(reader, map, &plain);
}
