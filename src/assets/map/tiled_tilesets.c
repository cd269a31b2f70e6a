// Tiled's tilesets, within a map or in files of their own.
#include "assets/map/reader.h"

enum {
    /// Room for the tiles of a tileset whose end is not known.
    ID_GAP = 1 << 20,
    HIGHEST_FIRST_ID = 1 << 27,
};

static uint32_t read_texels(const seam_map_reader *reader, seam_json object, const char *key)
{
    return (uint32_t)seam_document_whole(reader->file, object, key, 0, SEAM_MAX_IMAGE_SIDE);
}

uint32_t seam_tiled_read_image(seam_map_reader *reader, seam_json owner)
{
    seam_document_reader *file = reader->file;
    const bool is_xml = seam_document_is_xml(owner);
    const seam_json holder = is_xml ? seam_document_first(owner, NULL, "image") : owner;
    const char *path = seam_document_text(file, holder, is_xml ? "source" : "image", "");
    if (path[0] == '\0') {
        if (is_xml && seam_json_exists(seam_json_get(holder, "data"))) {
            seam_document_warn(file, holder,
                               "images that are embedded in a file are not supported");
        }
        return SEAM_NO_IMAGE;
    }
    const seam_rgba clear =
        seam_map_read_color(reader, holder, is_xml ? "trans" : "transparentcolor", (seam_rgba){0});
    const uint32_t index = seam_document_image(file, holder, path);
    if (!file->failed && clear.a > 0) {
        seam_named_image *image = &file->notes->images[index];
        *image =
            (seam_named_image){image->location,
                               true,
                               {(uint8_t)(clear.r * 255 + 0.5F), (uint8_t)(clear.g * 255 + 0.5F),
                                (uint8_t)(clear.b * 255 + 0.5F)}};
    }
    return index;
}

// ---- Tiles ----

static void read_animation(seam_map_reader *reader, seam_json source, const seam_tileset *set,
                           seam_known_tile *tile)
{
    seam_document_reader *file = reader->file;
    const seam_json owner =
        seam_document_is_xml(source) ? seam_document_first(source, NULL, "animation") : source;
    uint64_t end = 0;
    SEAM_FOR_EACH_LISTED (entry, owner, "animation", "frame") {
        end += (uint64_t)seam_document_whole(file, entry, "duration", 0, INT32_MAX);
        const uint32_t id = set->first_id + (uint32_t)seam_document_whole(file, entry, "tileid", 0,
                                                                          HIGHEST_FIRST_ID - 1);
        seam_tile_frame *frame = SEAM_APPEND(file, tile->frames, tile->frame_count);
        if (frame != NULL) {
            *frame = (seam_tile_frame){id, end};
        }
    }
}

static seam_vec2 read_size(const seam_map_reader *reader, seam_json source, const seam_tileset *set,
                           const seam_known_tile *tile)
{
    if (tile->image == SEAM_NO_IMAGE) {
        return (seam_vec2){(float)set->grid.width, (float)set->grid.height};
    }
    if (tile->area.width > 0) {
        return (seam_vec2){(float)tile->area.width, (float)tile->area.height};
    }
    const bool is_xml = seam_document_is_xml(source);
    const seam_json holder = is_xml ? seam_document_first(source, NULL, "image") : source;
    return (seam_vec2){(float)read_texels(reader, holder, is_xml ? "width" : "imagewidth"),
                       (float)read_texels(reader, holder, is_xml ? "height" : "imageheight")};
}

static void read_tile(seam_map_reader *reader, seam_json source, const seam_tileset *set)
{
    seam_document_reader *file = reader->file;
    const uint32_t id =
        set->first_id + (uint32_t)seam_document_whole(file, source, "id", 0, HIGHEST_FIRST_ID - 1);
    seam_known_tile *tile = seam_map_add_tile(reader, id);
    // Image layers add tiles too, which have no node.
    while (!file->failed && reader->tile_node_count < reader->map->tile_count) {
        SEAM_APPEND(file, reader->tile_nodes, reader->tile_node_count);
    }
    if (tile == NULL || file->failed) {
        return;
    }
    reader->tile_nodes[reader->tile_node_count - 1] = source;
    tile->image = seam_tiled_read_image(reader, source);
    tile->area = (seam_atlas_rect){
        read_texels(reader, source, "x"), read_texels(reader, source, "y"),
        read_texels(reader, source, "width"), read_texels(reader, source, "height")};
    tile->info.type = seam_document_copy(file, seam_tiled_read_class(reader, source));
    tile->info.properties = seam_tiled_read_properties(reader, &source, 1);
    tile->info.size = read_size(reader, source, set, tile);
    read_animation(reader, source, set, tile);
    seam_tiled_read_shapes(reader, seam_json_get(source, "objectgroup"), &tile->info);
}

// ---- Tilesets ----

static seam_vec2 alignment_of(const char *name, bool is_isometric)
{
    if (strcmp(name, "unspecified") == 0) {
        return (seam_vec2){is_isometric ? 0.5F : 0, 1};
    }
    const int across = (strstr(name, "right") != NULL) - (strstr(name, "left") != NULL);
    const int down = (strstr(name, "bottom") != NULL) - (strstr(name, "top") != NULL);
    return (seam_vec2){(float)(1 + across) / 2, (float)(1 + down) / 2};
}

static void read_tileset(seam_map_reader *reader, seam_json source, uint32_t first_id)
{
    seam_document_reader *file = reader->file;
    const seam_json offset = seam_json_get(source, "tileoffset");
    const seam_tileset set = {
        .first_id = first_id,
        .count = (uint32_t)seam_document_whole(file, source, "tilecount", 0, HIGHEST_FIRST_ID),
        .image = seam_tiled_read_image(reader, source),
        .grid = {read_texels(reader, source, "tilewidth"),
                 read_texels(reader, source, "tileheight"), read_texels(reader, source, "margin"),
                 read_texels(reader, source, "spacing")},
        .offset = {seam_document_float(file, offset, "x", 0),
                   seam_document_float(file, offset, "y", 0)},
        .alignment =
            alignment_of(seam_document_text(file, source, "objectalignment", "unspecified"),
                         reader->map->is_isometric),
        .fits_cells = strcmp(seam_document_text(file, source, "tilerendersize", ""), "grid") == 0,
        .keeps_aspect =
            strcmp(seam_document_text(file, source, "fillmode", ""), "preserve-aspect-fit") == 0,
    };
    if (set.image != SEAM_NO_IMAGE && (set.grid.width == 0 || set.grid.height == 0)) {
        seam_document_fail(file, source, SEAM_ERROR_FORMAT,
                           "a tileset needs a \"tilewidth\" and a \"tileheight\"");
    }
    if (!seam_document_is_xml(source) &&
        seam_json_kind_of(seam_json_get(source, "tiles")) == SEAM_JSON_OBJECT) {
        seam_document_fail(file, source, SEAM_ERROR_FORMAT,
                           "JSON from before Tiled 1.2 is not supported; save the file again");
    }
    seam_tileset *kept = SEAM_APPEND(file, reader->map->tilesets, reader->map->tileset_count);
    if (kept != NULL) {
        *kept = set;
    }
    SEAM_FOR_EACH_LISTED (tile, source, "tiles", "tile") {
        read_tile(reader, tile, &set);
    }
}

static uint32_t last_first_id(const seam_map_file *map)
{
    return map->tileset_count > 0 ? map->tilesets[map->tileset_count - 1].first_id : 0;
}

static uint32_t find_outside(const seam_map_reader *reader, seam_json source)
{
    return seam_index_map_get(&reader->first_ids, (seam_index_key){(uintptr_t)source.node});
}

static void read_outside(seam_map_reader *reader, seam_json source, uint32_t first_id)
{
    if (!seam_index_map_put(&reader->first_ids, (seam_index_key){(uintptr_t)source.node}, first_id,
                            &reader->file->desc->context.allocator)) {
        seam_document_out_of_memory(reader->file);
    }
    seam_map_count_copy(reader, source.document->text.size);
    if (!reader->file->failed) {
        read_tileset(reader, source, first_id);
    }
}

void seam_tiled_read_tilesets(seam_map_reader *reader, seam_json map)
{
    seam_document_reader *file = reader->file;
    SEAM_FOR_EACH_LISTED (entry, map, "tilesets", "tileset") {
        // An empty tileset shares its first id with the next.
        const uint32_t least = last_first_id(reader->map) > 0 ? last_first_id(reader->map) : 1;
        const uint32_t first_id =
            (uint32_t)seam_document_whole(file, entry, "firstgid", least, HIGHEST_FIRST_ID);
        const char *path = seam_document_text(file, entry, "source", NULL);
        const seam_json source =
            path != NULL ? seam_tiled_open(reader, entry, path, "tileset") : entry;
        if (path == NULL) {
            read_tileset(reader, source, first_id);
        } else if (seam_json_exists(source)) {
            read_outside(reader, source, first_id);
        }
    }
}

uint32_t seam_tiled_borrow_tileset(seam_map_reader *reader, seam_json entry)
{
    const char *path = seam_document_text(reader->file, entry, "source", NULL);
    const seam_json source =
        path != NULL ? seam_tiled_open(reader, entry, path, "tileset") : (seam_json){0};
    if (seam_json_exists(source) && find_outside(reader, source) == 0) {
        const uint32_t first_id = last_first_id(reader->map) + ID_GAP;
        if (first_id > HIGHEST_FIRST_ID) {
            return seam_document_fail(reader->file, entry, SEAM_ERROR_LIMIT,
                                      "templates name too many tilesets that the map lacks");
        }
        read_outside(reader, source, first_id);
    }
    return find_outside(reader, source);
}
