// Tells the formats apart, and adds to the map what their readers find.
#include "assets/map/reader.h"

#include <math.h>
#include <stdlib.h>

static void put_number(seam_map_reader *reader, seam_index_map *map, seam_index_key key,
                       uint32_t number)
{
    if (!seam_index_map_put(map, key, number, &reader->file->desc->context.allocator)) {
        seam_document_out_of_memory(reader->file);
    }
}

// ---- Layers ----

/// The second of one name is "Name (2)".
static const char *unique_name(seam_map_reader *reader, const char *wanted)
{
    const char *name = seam_document_copy(reader->file, wanted);
    const size_t size = strlen(name) + sizeof " (4294967295)";
    uint32_t number = seam_index_map_get(&reader->layer_names, seam_text_key(name));
    char *other = number > 0 ? seam_document_take(reader->file, size, 1) : NULL;
    if (other != NULL) {
        do {
            (void)snprintf(other, size, "%s (%u)", name, ++number);
        } while (seam_index_map_get(&reader->layer_names, seam_text_key(other)) != 0);
        put_number(reader, &reader->layer_names, seam_text_key(other), 1);
    }
    put_number(reader, &reader->layer_names, seam_text_key(name), number > 0 ? number : 1);
    return other != NULL ? other : name;
}

seam_map_layer *seam_map_add_layer(seam_map_reader *reader, const char *name)
{
    name = unique_name(reader, name);
    seam_map_layer *layer =
        SEAM_APPEND(reader->file, reader->map->layers, reader->map->layer_count);
    if (layer != NULL) {
        *layer = (seam_map_layer){name,
                                  "{}",
                                  true,
                                  {1, 1, 1, 1},
                                  .parallax = {1, 1},
                                  .scale = 1,
                                  .cell_size = {SEAM_PICTURE_SQUARE, SEAM_PICTURE_SQUARE}};
    }
    return layer;
}

bool seam_map_add_cells(seam_map_reader *reader, seam_json at, seam_map_layer *layer)
{
    const uint64_t count = (uint64_t)layer->width * layer->height;
    reader->cell_count += count;
    if (reader->cell_count > SEAM_MAX_MAP_CELLS) {
        return seam_document_fail(
            reader->file, at, SEAM_ERROR_LIMIT,
            "with a layer of %u x %u, the map passes the limit of 32 million cells", layer->width,
            layer->height);
    }
    layer->cells = seam_document_take(reader->file, (size_t)count, sizeof *layer->cells);
    return layer->cells != NULL;
}

// ---- Tiles and pictures ----

seam_known_tile *seam_map_add_tile(seam_map_reader *reader, uint32_t id)
{
    seam_map_file *map = reader->map;
    seam_known_tile *tile = SEAM_APPEND(reader->file, map->tiles, map->tile_count);
    if (tile != NULL) {
        *tile = (seam_known_tile){{"", "{}"}, SEAM_NO_IMAGE, .id = id};
        put_number(reader, &map->tile_numbers, (seam_index_key){id}, map->tile_count);
    }
    return tile;
}

uint32_t seam_map_add_image(seam_map_reader *reader, uint32_t image, seam_atlas_rect area)
{
    const uint32_t id = SEAM_CELL_ID - reader->image_count++;
    seam_known_tile *tile = seam_map_add_tile(reader, id);
    if (tile != NULL) {
        tile->image = image;
        tile->area = area;
        tile->is_apart = true;
    }
    return id;
}

void seam_map_add_picture(seam_map_reader *reader, seam_map_layer *layer, seam_map_picture picture,
                          seam_vec2 within)
{
    picture.x = (int32_t)seam_clamp(floorf(within.x / layer->cell_size.x), -SEAM_FARTHEST_CELL,
                                    SEAM_FARTHEST_CELL);
    picture.y = (int32_t)seam_clamp(floorf(within.y / layer->cell_size.y), -SEAM_FARTHEST_CELL,
                                    SEAM_FARTHEST_CELL);
    picture.order = layer->picture_count;
    seam_map_picture *kept = SEAM_APPEND(reader->file, layer->pictures, layer->picture_count);
    if (kept != NULL) {
        *kept = picture;
    }
}

static int compare_cells(const void *first, const void *second)
{
    const seam_map_picture *a = first;
    const seam_map_picture *b = second;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

// ---- Objects ----

void seam_map_add_object(seam_map_reader *reader, seam_map_object object)
{
    seam_map_file *map = reader->map;
    if (object.id[0] == '\0' || seam_map_file_object(map, object.id) != NULL) {
        char id[16];
        (void)snprintf(id, sizeof id, "#%u", map->object_count);
        object.id = seam_document_copy(reader->file, id);
    }
    object.layer = map->layer_count - 1;
    seam_map_object *kept = SEAM_APPEND(reader->file, map->objects, map->object_count);
    if (kept != NULL) {
        *kept = object;
        put_number(reader, &map->object_numbers, seam_text_key(object.id), map->object_count);
    }
}

// ---- Values ----

seam_rgba seam_map_read_color(seam_map_reader *reader, seam_json object, const char *key,
                              seam_rgba fallback)
{
    const char *text = seam_document_text(reader->file, object, key, "");
    const char *digits = text + (text[0] == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (text[0] == '\0') {
        return fallback;
    }
    if (digits[length] != '\0' || (length != 6 && length != 8)) {
        seam_document_fail(reader->file, seam_json_get(object, key), SEAM_ERROR_FORMAT,
                           "\"%s\" must be a colour, as #RRGGBB or #AARRGGBB", key);
        return fallback;
    }
    const uint32_t bits = (uint32_t)strtoul(digits, NULL, 16) | (length == 6 ? 0xff000000U : 0);
    return (seam_rgba){(float)(bits >> 16 & 255) / 255, (float)(bits >> 8 & 255) / 255,
                       (float)(bits & 255) / 255, (float)(bits >> 24) / 255};
}

void seam_map_count_copy(seam_map_reader *reader, size_t size)
{
    reader->copied_size += size;
    if (reader->copied_size > SEAM_MAX_FILE_SIZE) {
        seam_document_fail(
            reader->file, (seam_json){0}, SEAM_ERROR_LIMIT,
            "with its tilesets and templates written out, the map passes the limit of 256 MiB");
    }
}

void seam_map_begin_properties(const seam_map_reader *reader, seam_json_writer *writer)
{
    *writer = (seam_json_writer){{reader->file->desc->context.allocator}, .compact = true};
    seam_json_begin_object(writer);
}

const char *seam_map_end_properties(seam_map_reader *reader, seam_json_writer *writer)
{
    seam_json_end(writer);
    seam_bytes text;
    seam_error cause;
    if (!seam_json_finish(writer, &text, &cause)) {
        seam_document_fail(reader->file, (seam_json){0}, cause.code, "%s", cause.message);
        return "{}";
    }
    seam_map_count_copy(reader, text.size);
    const char *kept =
        strcmp(text.data, "{}") != 0 ? seam_document_copy(reader->file, text.data) : "{}";
    seam_free(&reader->file->desc->context.allocator, text.data);
    return kept;
}

// ---- The file ----

static void read_root(seam_map_reader *reader, seam_json root)
{
    const seam_json tiled = seam_tiled_content(root, "map");
    if (seam_json_exists(seam_json_get(root, "jsonVersion")) &&
        seam_json_exists(seam_json_get(root, "defs"))) {
        seam_ldtk_read(reader, root);
    } else if (!seam_json_exists(tiled)) {
        seam_document_fail(
            reader->file, root, SEAM_ERROR_FORMAT,
            "this is neither a map of Tiled (.tmx or .tmj) nor a project of LDtk (.ldtk)");
    } else if (reader->level != NULL && reader->level[0] != '\0') {
        seam_document_fail(reader->file, (seam_json){0}, SEAM_ERROR_ARGUMENT,
                           "a map of Tiled has no levels");
    } else {
        seam_tiled_read(reader, tiled);
    }
}

void seam_map_file_read_with(seam_document_reader *reader, const char *level, seam_map_file *map)
{
    *map = (seam_map_file){.properties = "{}"};
    reader->notes = &map->notes;
    seam_map_reader work = {reader, map, level};
    read_root(&work, seam_document_begin(reader));
    seam_index_map_release(&work.layer_names, &reader->desc->context.allocator);
    seam_index_map_release(&work.first_ids, &reader->desc->context.allocator);
    if (!seam_document_end(reader)) {
        seam_map_file_release(map);
    }
    for (uint32_t i = 0; i < map->layer_count; i++) {
        const seam_map_layer *layer = &map->layers[i];
        if (layer->picture_count > 1) {
            qsort(layer->pictures, layer->picture_count, sizeof *layer->pictures, compare_cells);
        }
    }
}

bool seam_map_file_read(const seam_asset_file_desc *desc, const char *level, seam_map_file *map,
                        seam_error *error)
{
    seam_document_reader reader = {desc, .error = error};
    seam_map_file_read_with(&reader, level, map);
    return !reader.failed;
}
