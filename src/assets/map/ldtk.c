// A project of LDtk, and one of its levels.
#include "assets/map/reader.h"

enum {
    MOST_TILES_A_SET = 1 << 20
};

typedef struct ldtk_reader {
    seam_map_reader *maps;
    seam_document_reader *file;
    /// By uid: 1 + the index of a tileset in the map and in `tilesets`, and of a layer's
    /// definition.
    seam_index_map tileset_numbers, layer_numbers;
    seam_json *tilesets, *layers;
} ldtk_reader;

static uint32_t read_whole(const ldtk_reader *reader, seam_json object, const char *key,
                           int64_t least, int64_t most)
{
    return (uint32_t)seam_document_whole(reader->file, object, key, least, most);
}

static seam_index_key read_uid(const ldtk_reader *reader, seam_json object, const char *key)
{
    return (seam_index_key){
        (uint64_t)seam_document_whole(reader->file, object, key, -1, INT32_MAX)};
}

/// Reads the first numbers of an array. Those that it lacks stay as they are.
static void read_numbers(const ldtk_reader *reader, seam_json object, const char *key,
                         float *numbers, uint32_t count)
{
    seam_json item = seam_json_first(seam_json_get(object, key));
    for (uint32_t i = 0; i < count && seam_json_exists(item); i++, item = seam_json_next(item)) {
        numbers[i] = (float)seam_document_number(reader->file, item, key, -1e9, 1e9);
    }
}

static seam_vec2 read_pair(const ldtk_reader *reader, seam_json object, const char *key)
{
    float numbers[2] = {0};
    read_numbers(reader, object, key, numbers, 2);
    return (seam_vec2){numbers[0], numbers[1]};
}

static seam_json *index_by_uid(ldtk_reader *reader, seam_json list, seam_index_map *numbers)
{
    seam_json *items = seam_document_take(reader->file, seam_json_count(list), sizeof *items);
    uint32_t count = 0;
    for (seam_json item = seam_json_first(list); items != NULL && seam_json_exists(item);
         item = seam_json_next(item)) {
        items[count++] = item;
        if (!seam_index_map_put(numbers, read_uid(reader, item, "uid"), count,
                                &reader->file->desc->context.allocator)) {
            seam_document_out_of_memory(reader->file);
        }
    }
    return items;
}

// ---- Tilesets ----

/// Adds a member, whose value is true for NULL, to the properties of a tile.
static void add_tile_property(ldtk_reader *reader, const seam_tileset *set, seam_json id,
                              const char *key, const char *text)
{
    seam_map_reader *maps = reader->maps;
    const uint32_t tile_id =
        set->first_id +
        (uint32_t)seam_document_number(reader->file, id, "tileId", 0, MOST_TILES_A_SET - 1);
    const seam_known_tile *known = seam_map_file_tile(maps->map, tile_id);
    seam_known_tile *tile = known != NULL ? &maps->map->tiles[known - maps->map->tiles]
                                          : seam_map_add_tile(maps, tile_id);
    if (tile == NULL || reader->file->failed) {
        return;
    }
    seam_json_writer writer;
    seam_map_begin_properties(maps, &writer);
    if (known != NULL) {
        seam_text_append_bytes(&writer.text, tile->info.properties + 1,
                               strlen(tile->info.properties) - 2);
        seam_text_append(&writer.text, ",");
    }
    seam_json_put_key(&writer, key);
    if (text != NULL) {
        seam_json_put_string(&writer, text);
    } else {
        seam_json_put_bool(&writer, true);
    }
    tile->info.properties = seam_map_end_properties(maps, &writer);
    tile->info.size = (seam_vec2){(float)set->grid.width, (float)set->grid.height};
}

/// A tileset gets its image when a layer uses it.
static void read_tileset(ldtk_reader *reader, seam_json source)
{
    seam_map_file *map = reader->maps->map;
    const seam_tileset *last =
        map->tileset_count > 0 ? &map->tilesets[map->tileset_count - 1] : NULL;
    const uint32_t side = read_whole(reader, source, "tileGridSize", 1, SEAM_MAX_IMAGE_SIDE);
    const uint32_t columns = read_whole(reader, source, "__cWid", 0, SEAM_MAX_IMAGE_SIDE);
    const seam_tileset set = {
        .first_id = last != NULL ? last->first_id + last->count : 1,
        .count = columns * read_whole(reader, source, "__cHei", 0, SEAM_MAX_IMAGE_SIDE),
        .image = SEAM_NO_IMAGE,
        .grid = {side, side, read_whole(reader, source, "padding", 0, SEAM_MAX_IMAGE_SIDE),
                 read_whole(reader, source, "spacing", 0, SEAM_MAX_IMAGE_SIDE)},
        .columns = columns,
    };
    if (set.count > MOST_TILES_A_SET || set.first_id > SEAM_CELL_ID / 2) {
        seam_document_fail(reader->file, source, SEAM_ERROR_LIMIT,
                           "the tileset passes the limit of %d tiles", MOST_TILES_A_SET);
    }
    seam_tileset *kept = SEAM_APPEND(reader->file, map->tilesets, map->tileset_count);
    if (kept == NULL) {
        return;
    }
    *kept = set;
    SEAM_FOR_EACH_JSON (tag, seam_json_get(source, "enumTags")) {
        const char *name = seam_document_text(reader->file, tag, "enumValueId", "");
        SEAM_FOR_EACH_JSON (id, seam_json_get(tag, "tileIds")) {
            add_tile_property(reader, &set, id, name, NULL);
        }
    }
    SEAM_FOR_EACH_JSON (entry, seam_json_get(source, "customData")) {
        add_tile_property(reader, &set, seam_json_get(entry, "tileId"), "data",
                          seam_document_text(reader->file, entry, "data", ""));
    }
}

/// NULL when the layer has none that can be drawn.
static const seam_tileset *use_tileset(ldtk_reader *reader, seam_json layer)
{
    const bool has_one =
        seam_json_kind_of(seam_json_get(layer, "__tilesetDefUid")) == SEAM_JSON_NUMBER;
    const uint32_t number = has_one ? seam_index_map_get(&reader->tileset_numbers,
                                                         read_uid(reader, layer, "__tilesetDefUid"))
                                    : 0;
    if (number == 0 || reader->file->failed) {
        return NULL;
    }
    seam_tileset *set = &reader->maps->map->tilesets[number - 1];
    const seam_json source = reader->tilesets[number - 1];
    const char *path = seam_document_text(reader->file, source, "relPath", "");
    if (path[0] == '\0') {
        seam_document_warn(
            reader->file, source,
            "the tileset \"%.60s\" is not drawn, since its image is built into LDtk or missing",
            seam_document_text(reader->file, source, "identifier", ""));
        return NULL;
    }
    set->image =
        set->image != SEAM_NO_IMAGE ? set->image : seam_document_image(reader->file, source, path);
    return set;
}

// ---- Fields and entities ----

/// A point becomes the centre of its cell, as [x, y], and a reference the id of its entity.
static void put_field(const ldtk_reader *reader, seam_json_writer *writer, seam_json value,
                      const seam_map_layer *layer)
{
    if (seam_json_kind_of(value) == SEAM_JSON_ARRAY) {
        seam_json_begin_array(writer);
        SEAM_FOR_EACH_JSON (item, value) {
            put_field(reader, writer, item, layer);
        }
        seam_json_end(writer);
    } else if (layer != NULL && seam_json_exists(seam_json_get(value, "cx"))) {
        seam_json_begin_array(writer);
        seam_json_put_float(writer, layer->offset.x +
                                        (seam_document_float(reader->file, value, "cx", 0) + 0.5F) *
                                            layer->cell_size.x);
        seam_json_put_float(writer, -layer->offset.y -
                                        (seam_document_float(reader->file, value, "cy", 0) + 0.5F) *
                                            layer->cell_size.y);
        seam_json_end(writer);
    } else {
        const seam_json id = seam_json_get(value, "entityIid");
        seam_json_put_value(writer, seam_json_exists(id) ? id : value);
    }
}

static const char *read_fields(const ldtk_reader *reader, seam_json owner,
                               const seam_map_layer *layer)
{
    seam_json_writer writer;
    seam_map_begin_properties(reader->maps, &writer);
    SEAM_FOR_EACH_JSON (field, seam_json_get(owner, "fieldInstances")) {
        const seam_json value = seam_json_get(field, "__value");
        if (seam_json_exists(value)) {
            seam_json_put_key(&writer, seam_document_text(reader->file, field, "__identifier", ""));
            put_field(reader, &writer, value, layer);
        }
    }
    return seam_map_end_properties(reader->maps, &writer);
}

static void read_entity(const ldtk_reader *reader, seam_json source, const seam_map_layer *layer)
{
    seam_document_reader *file = reader->file;
    const seam_vec2 at = read_pair(reader, source, "px");
    const seam_vec2 pivot = read_pair(reader, source, "__pivot");
    const seam_vec2 size = {seam_document_float(file, source, "width", 0),
                            seam_document_float(file, source, "height", 0)};
    const seam_map_object object = {
        .id = seam_document_copy(file, seam_document_text(file, source, "iid", "")),
        .name = "",
        .type = seam_document_copy(file, seam_document_text(file, source, "__identifier", "")),
        .properties = read_fields(reader, source, layer),
        .position = {layer->offset.x + at.x + (0.5F - pivot.x) * size.x,
                     0 - (layer->offset.y + at.y + (0.5F - pivot.y) * size.y)},
        .size = size,
    };
    seam_map_add_object(reader->maps, object);
}

// ---- Layers ----

/// Tiles may lie on one another and off the grid. A cell holds the foremost.
static void read_tiles(const ldtk_reader *reader, seam_json tiles, seam_json definition,
                       const seam_tileset *set, seam_map_layer *layer)
{
    const seam_vec2 cell = layer->cell_size;
    const seam_vec2 pivot = {seam_document_float(reader->file, definition, "tilePivotX", 0),
                             seam_document_float(reader->file, definition, "tilePivotY", 0)};
    for (seam_json tile = seam_json_first(tiles); seam_json_exists(tile) && !reader->file->failed;
         tile = seam_json_next(tile)) {
        const seam_vec2 at = read_pair(reader, tile, "px");
        const uint32_t flips = read_whole(reader, tile, "f", 0, 3);
        const seam_map_picture picture = {
            .cell = (set->first_id + read_whole(reader, tile, "t", 0, MOST_TILES_A_SET)) |
                    ((flips & 1) != 0 ? SEAM_CELL_FLIP_X : 0) |
                    ((flips & 2) != 0 ? SEAM_CELL_FLIP_Y : 0),
            .position = {at.x + pivot.x * cell.x, at.y + pivot.y * cell.y},
            .alignment = pivot,
            .opacity = seam_document_float(reader->file, tile, "a", 1),
        };
        seam_map_add_picture(reader->maps, layer, picture,
                             (seam_vec2){at.x + cell.x / 2, at.y + cell.y / 2});
        const seam_map_picture *kept =
            !reader->file->failed ? &layer->pictures[layer->picture_count - 1] : NULL;
        if (kept != NULL && (uint32_t)kept->x < layer->width && (uint32_t)kept->y < layer->height) {
            layer->cells[(size_t)kept->y * layer->width + (size_t)kept->x] = picture.cell;
        }
    }
}

/// The layer's properties give each named value of its IntGrid.
static void read_values(const ldtk_reader *reader, seam_json list, seam_json definition,
                        seam_map_layer *layer)
{
    if (seam_json_count(list) != layer->width * layer->height) {
        seam_document_fail(reader->file, list, SEAM_ERROR_FORMAT,
                           "the layer \"%.60s\" gives %u values for %u x %u", layer->name,
                           seam_json_count(list), layer->width, layer->height);
    }
    layer->values = seam_document_take(reader->file, seam_json_count(list), sizeof *layer->values);
    int32_t *next = layer->values;
    for (seam_json value = seam_json_first(list); next != NULL && seam_json_exists(value);
         value = seam_json_next(value)) {
        *next++ = (int32_t)seam_document_number(reader->file, value, "intGridCsv", 0, INT32_MAX);
    }
    seam_json_writer writer;
    seam_map_begin_properties(reader->maps, &writer);
    SEAM_FOR_EACH_JSON (value, seam_json_get(definition, "intGridValues")) {
        const char *name = seam_document_text(reader->file, value, "identifier", NULL);
        if (name != NULL) {
            seam_json_put_key(&writer, name);
            seam_json_put_double(&writer, read_whole(reader, value, "value", 0, INT32_MAX));
        }
    }
    layer->properties = seam_map_end_properties(reader->maps, &writer);
}

static void read_look(const ldtk_reader *reader, seam_json source, seam_json definition,
                      seam_map_layer *layer)
{
    seam_document_reader *file = reader->file;
    const seam_vec2 size = reader->maps->map->high;
    const float side = (float)read_whole(reader, source, "__gridSize", 1, SEAM_MAX_IMAGE_SIDE);
    const seam_vec2 factor = {
        seam_clamp(seam_document_float(file, definition, "parallaxFactorX", 0), -1, 1),
        seam_clamp(seam_document_float(file, definition, "parallaxFactorY", 0), -1, 1)};
    const bool scales = seam_document_bool(file, definition, "parallaxScaling", true);
    layer->visible = seam_document_bool(file, source, "visible", true);
    layer->tint.a = seam_clamp(seam_document_float(file, source, "__opacity", 1), 0, 1);
    layer->offset = (seam_vec2){seam_document_float(file, source, "__pxTotalOffsetX", 0),
                                seam_document_float(file, source, "__pxTotalOffsetY", 0)};
    layer->cell_size = (seam_vec2){side, side};
    layer->parallax = (seam_vec2){1 - factor.x, 1 - factor.y};
    layer->parallax_origin = scales ? (seam_vec2){0} : (seam_vec2){size.x / 2, size.y / 2};
    layer->scale = scales ? seam_clamp(1 - factor.x, 0.01F, 2) : 1;
}

static void read_layer(ldtk_reader *reader, seam_json source)
{
    const seam_tileset *set = use_tileset(reader, source);
    seam_map_layer *layer =
        reader->maps->level != NULL
            ? seam_map_add_layer(reader->maps,
                                 seam_document_text(reader->file, source, "__identifier", ""))
            : NULL;
    if (layer == NULL) {
        return;
    }
    const uint32_t number =
        seam_index_map_get(&reader->layer_numbers, read_uid(reader, source, "layerDefUid"));
    const seam_json definition = number != 0 ? reader->layers[number - 1] : (seam_json){0};
    const char *type = seam_document_text(reader->file, source, "__type", "");
    read_look(reader, source, definition, layer);
    if (strcmp(type, "Entities") == 0) {
        SEAM_FOR_EACH_JSON (entity, seam_json_get(source, "entityInstances")) {
            read_entity(reader, entity, layer);
        }
        return;
    }
    layer->width = read_whole(reader, source, "__cWid", 1, SEAM_FARTHEST_CELL);
    layer->height = read_whole(reader, source, "__cHei", 1, SEAM_FARTHEST_CELL);
    if (!seam_map_add_cells(reader->maps, source, layer)) {
        return;
    }
    if (strcmp(type, "IntGrid") == 0) {
        const seam_json values = seam_json_get(source, "intGridCsv");
        read_values(reader, seam_json_exists(values) ? values : source, definition, layer);
    }
    if (set != NULL) {
        read_tiles(
            reader,
            seam_json_get(source, strcmp(type, "Tiles") == 0 ? "gridTiles" : "autoLayerTiles"),
            definition, set, layer);
    }
}

// ---- Levels ----

static void read_background(const ldtk_reader *reader, seam_json level)
{
    const char *path = seam_document_text(reader->file, level, "bgRelPath", "");
    const seam_json place = seam_json_get(level, "__bgPos");
    seam_map_layer *layer =
        path[0] != '\0' ? seam_map_add_layer(reader->maps, "(background)") : NULL;
    if (layer == NULL) {
        return;
    }
    if (seam_contains_ignoring_case(seam_document_text(reader->file, level, "bgPos", ""),
                                    "Repeat")) {
        seam_document_warn(reader->file, level, "a background that repeats is drawn once");
    }
    float crop[4] = {0};
    read_numbers(reader, place, "cropRect", crop, 4);
    uint32_t texels[4];
    for (uint32_t i = 0; i < 4; i++) {
        texels[i] = (uint32_t)seam_clamp(crop[i] + 0.5F, 0, SEAM_MAX_IMAGE_SIDE);
    }
    const seam_vec2 scale = read_pair(reader, place, "scale");
    const seam_map_picture picture = {
        .cell = seam_map_add_image(reader->maps, seam_document_image(reader->file, level, path),
                                   (seam_atlas_rect){texels[0], texels[1], texels[2], texels[3]}),
        .position = read_pair(reader, place, "topLeftPx"),
        .size = {crop[2] * scale.x, crop[3] * scale.y},
        .opacity = 1,
    };
    seam_map_add_picture(reader->maps, layer, picture, picture.position);
}

/// A level's own file names images from the project's folder, so those are taken from the project.
static void read_level(ldtk_reader *reader, seam_json level)
{
    seam_document_reader *file = reader->file;
    seam_map_file *map = reader->maps->map;
    const char *path = seam_document_text(file, level, "externalRelPath", NULL);
    const seam_json content = path != NULL ? seam_document_open(file, level, path) : level;
    const seam_json list = seam_json_get(content, "layerInstances");
    if (seam_json_exists(content) && seam_json_kind_of(list) != SEAM_JSON_ARRAY) {
        seam_document_fail(file, content, SEAM_ERROR_FORMAT,
                           "a level of LDtk needs \"layerInstances\"");
    }
    map->high = (seam_vec2){seam_document_float(file, level, "pxWid", 0),
                            seam_document_float(file, level, "pxHei", 0)};
    map->world_position = (seam_vec2){seam_document_float(file, level, "worldX", 0),
                                      seam_document_float(file, level, "worldY", 0)};
    map->background = seam_map_read_color(reader->maps, level, "__bgColor", (seam_rgba){0});
    map->properties = read_fields(reader, content, NULL);
    read_background(reader, level);
    // The file lists the foremost first.
    seam_json *layers = seam_document_take(file, seam_json_count(list), sizeof *layers);
    uint32_t count = 0;
    for (seam_json layer = seam_json_first(list); layers != NULL && seam_json_exists(layer);
         layer = seam_json_next(layer)) {
        layers[count++] = layer;
    }
    while (count > 0) {
        read_layer(reader, layers[--count]);
    }
}

/// Reads what is wanted of a world's levels, and returns whether that is all.
static bool read_levels(ldtk_reader *reader, seam_json world, seam_suggestion *suggestion)
{
    const char *wanted = reader->maps->level;
    SEAM_FOR_EACH_JSON (level, seam_json_get(world, "levels")) {
        const char *name = seam_document_text(reader->file, level, "identifier", "");
        if (wanted == NULL) {
            read_level(reader, level);
        } else if (wanted[0] == '\0' || strcmp(wanted, name) == 0 ||
                   strcmp(wanted, seam_document_text(reader->file, level, "iid", "")) == 0) {
            read_level(reader, level);
            return true;
        } else {
            seam_suggestion_consider(suggestion, name);
        }
    }
    return false;
}

void seam_ldtk_read(seam_map_reader *reader, seam_json project)
{
    ldtk_reader work = {reader, reader->file};
    const seam_json definitions = seam_json_get(project, "defs");
    work.tilesets =
        index_by_uid(&work, seam_json_get(definitions, "tilesets"), &work.tileset_numbers);
    work.layers = index_by_uid(&work, seam_json_get(definitions, "layers"), &work.layer_numbers);
    SEAM_FOR_EACH_JSON (tileset, seam_json_get(definitions, "tilesets")) {
        read_tileset(&work, tileset);
    }
    seam_suggestion suggestion = {reader->level};
    bool is_found = read_levels(&work, project, &suggestion);
    SEAM_FOR_EACH_JSON (world, seam_json_get(project, "worlds")) {
        is_found = is_found || read_levels(&work, world, &suggestion);
    }
    if (!is_found && reader->level != NULL) {
        seam_document_fail(reader->file, (seam_json){0}, SEAM_ERROR_ARGUMENT,
                           "the project has no level \"%.60s\"%s", reader->level,
                           seam_suggestion_hint(&suggestion).text);
    }
    seam_index_map_release(&work.tileset_numbers, &reader->file->desc->context.allocator);
    seam_index_map_release(&work.layer_numbers, &reader->file->desc->context.allocator);
}
