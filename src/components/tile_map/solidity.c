// Which tiles are solid, by the names that a TileMap lists.
#include "components/tile_map/maps.h"

#include "json/internal.h"

/// The number that a name has in a JSON object of properties, where true is 1; or else 0.
static double property_of(const char *properties, const char *name, const seam_allocator *allocator)
{
    seam_json_document document;
    seam_error ignored;
    if (!seam_json_parse(&document, properties, strlen(properties), NULL, allocator, &ignored)) {
        return 0;
    }
    const seam_json value = seam_json_get(seam_json_root(&document), name);
    const seam_json_kind kind = seam_json_kind_of(value);
    const double number = kind == SEAM_JSON_NUMBER
                              ? seam_json_number(value)
                              : kind == SEAM_JSON_BOOL && seam_json_bool(value);
    seam_json_release(&document);
    return number;
}

static bool tile_is_called(const seam_map_file *file, const seam_known_tile *tile, const char *name)
{
    return tile != NULL &&
           (strcmp(tile->info.type, name) == 0 ||
            property_of(tile->info.properties, name, &file->notes.arena.allocator) != 0);
}

static double value_called(const seam_map_file *file, const seam_map_layer *layer, const char *name)
{
    return layer->values != NULL
               ? property_of(layer->properties, name, &file->notes.arena.allocator)
               : 0;
}

static bool is_listed(seam_list names, const seam_map_file *file, const seam_map_layer *layer,
                      uint32_t id, int32_t value)
{
    // The rules of an IntGrid also put tiles, such as grass, in its empty cells.
    const bool is_filled = layer->values != NULL ? value != 0 : id != 0;
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = ((const char *const *)names.items)[i];
        if (!seam_same_text(name, NULL) &&
            ((is_filled && strcmp(layer->name, name) == 0) ||
             (value != 0 && value_called(file, layer, name) == value) ||
             tile_is_called(file, seam_map_file_tile(file, id), name))) {
            return true;
        }
    }
    return false;
}

seam_solidity seam_map_solidity(const seam_tile_map *component, const seam_map_file *file,
                                const seam_map_layer *layer, uint32_t id, int32_t value)
{
    if (is_listed(component->one_way, file, layer, id, value)) {
        return SEAM_TILE_ONE_WAY;
    }
    const seam_known_tile *tile = seam_map_file_tile(file, id);
    const bool is_solid = component->solid.count > 0
                              ? is_listed(component->solid, file, layer, id, value)
                              : tile != NULL && tile->info.shape_count > 0;
    return is_solid ? SEAM_TILE_SOLID : SEAM_TILE_OPEN;
}

static bool has_name(const seam_map_file *file, const char *name)
{
    bool is_found = false;
    for (uint32_t i = 0; !is_found && i < file->layer_count; i++) {
        const seam_map_layer *layer = &file->layers[i];
        is_found = layer->cells != NULL &&
                   (strcmp(layer->name, name) == 0 || value_called(file, layer, name) != 0);
    }
    for (uint32_t i = 0; !is_found && i < file->tile_count; i++) {
        is_found = tile_is_called(file, &file->tiles[i], name);
    }
    return is_found;
}

static void check_names(seam_check *check, const char *field, seam_list names,
                        const seam_map_file *file)
{
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = ((const char *const *)names.items)[i];
        if (!has_name(file, name)) {
            seam_check_warn(check, field,
                            "no layer of tiles, value of an IntGrid, or class, tag or property of "
                            "a tile is called \"%.60s\"",
                            name);
        }
    }
}

void seam_check_solidity(seam_check *check, const seam_tile_map *component,
                         const seam_map_file *file)
{
    check_names(check, "solid", component->solid, file);
    check_names(check, "oneWay", component->one_way, file);
    bool has_solids = component->solid.count + component->one_way.count > 0;
    for (uint32_t i = 0; !has_solids && i < file->tile_count; i++) {
        has_solids = file->tiles[i].info.shape_count > 0;
    }
    if (!has_solids && seam_check_get(check, &seam_rigid_body_type) != NULL) {
        seam_check_warn(check, NULL,
                        "no tile has a collision shape, so its Physics needs names in \"solid\"");
    }
}
