// The outline of a map's solid tiles. It has no edge between two of them, on which a body would
// catch.
#include "components/tile_map/solids.h"

#include "components/tile_map/maps.h"

#include <math.h>

enum {
    ELLIPSE_SIDES = 16,
    MOST_EDGES = 1000000,
};

bool seam_entity_is_map(const seam_world *world, seam_entity entity)
{
    const seam_tile_map *map = SEAM_GET_ENABLED(world, entity, seam_tile_map);
    return map != NULL && !seam_same_text(map->source, NULL) && seam_entity_is_flat(world, entity);
}

static uint64_t hash_names(uint64_t hash, seam_list names)
{
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = ((const char *const *)names.items)[i];
        hash = seam_hash_number(hash ^ (name != NULL ? seam_hash_text(name, strlen(name)) : 0));
    }
    return seam_hash_number(hash + 1);
}

uint64_t seam_map_solids_hash(seam_world *world, seam_entity map)
{
    seam_maps *maps = seam_maps_of(world);
    const seam_map_instance *instance = maps != NULL ? seam_maps_instance(maps, map) : NULL;
    if (instance == NULL) {
        return 1;
    }
    const seam_tile_map *component = SEAM_GET(world, map, seam_tile_map);
    const uint64_t hash =
        hash_names(hash_names(instance->edition, component->solid), component->one_way);
    return instance->map->is_pending && instance->map->file.properties == NULL ? 0 : hash | 1;
}

typedef struct tracer {
    const seam_allocator *allocator;
    const seam_tile_map *component;
    const seam_map_instance *instance;
    const seam_map_file *file;
    seam_solidity wanted;
    seam_edges *edges;
    seam_index_map edge_numbers; ///< By their ends: 1 + the index.
    bool has_failed;

    const seam_map_layer *layer;
    uint32_t changed_layer;
    seam_index_map solidities; ///< In that layer, by id and value: 1 + the solidity.
} tracer;

// ---- Edges. Until the end, Y runs down. ----

static seam_index_key key_of(seam_vec2 from, seam_vec2 to)
{
    // Adding zero turns -0 into 0.
    const float ends[] = {from.x + 0.0F, from.y + 0.0F, to.x + 0.0F, to.y + 0.0F};
    uint64_t bits[2];
    memcpy(bits, ends, sizeof bits);
    return (seam_index_key){seam_hash_number(seam_hash_number(bits[0]) ^ bits[1])};
}

/// Shapes are gone round clockwise, so where two meet, their edges run against each other.
static void add_edge(tracer *work, seam_vec2 from, seam_vec2 to)
{
    seam_edges *edges = work->edges;
    const uint32_t opposite = seam_index_map_get(&work->edge_numbers, key_of(to, from));
    if (opposite != 0) {
        edges->items[opposite - 1] = (seam_edge){0};
    } else if (seam_index_map_get(&work->edge_numbers, key_of(from, to)) == 0) {
        work->has_failed |= edges->count == MOST_EDGES ||
                            !seam_reserve(work->allocator, &edges->items, &edges->capacity,
                                          (size_t)edges->count + 1, sizeof *edges->items) ||
                            !seam_index_map_put(&work->edge_numbers, key_of(from, to),
                                                edges->count + 1, work->allocator);
        if (!work->has_failed) {
            edges->items[edges->count++] = (seam_edge){from, to};
        }
    }
}

/// Turns Y up, and keeps of one-way shapes only the edges that face that way.
static void finish(const tracer *work)
{
    seam_edges *edges = work->edges;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < edges->count; i++) {
        const seam_edge edge = edges->items[i];
        edges->items[kept] = (seam_edge){{edge.from.x, -edge.from.y}, {edge.to.x, -edge.to.y}};
        kept += work->wanted == SEAM_TILE_ONE_WAY
                    ? edge.to.x > edge.from.x
                    : edge.to.x != edge.from.x || edge.to.y != edge.from.y;
    }
    edges->count = kept;
}

// ---- Collision shapes ----

typedef struct placed_shape {
    const seam_map_object *shape;
    seam_vec2 image_size;
    seam_canvas_matrix image; ///< From the unit square to the map.
} placed_shape;

static uint32_t count_corners(const seam_map_object *shape)
{
    if (shape->shape == SEAM_MAP_SHAPE_ELLIPSE) {
        return ELLIPSE_SIDES;
    }
    return shape->shape == SEAM_MAP_SHAPE_RECTANGLE ? 4 : shape->point_count;
}

static seam_vec2 own_corner(const seam_map_object *shape, uint32_t index)
{
    const seam_vec2 half = {shape->size.x / 2, shape->size.y / 2};
    if (shape->shape == SEAM_MAP_SHAPE_ELLIPSE) {
        const float angle = 2 * SEAM_PI * (float)index / ELLIPSE_SIDES;
        return (seam_vec2){half.x * seam_cos(angle), half.y * seam_sin(angle)};
    }
    return shape->shape == SEAM_MAP_SHAPE_RECTANGLE
               ? (seam_vec2){index == 1 || index == 2 ? half.x : -half.x,
                             index < 2 ? half.y : -half.y}
               : shape->points[index];
}

/// It is rounded to a 256th of a pixel, so that the corners of neighbours are the same point.
static seam_vec2 corner_of(const placed_shape *placed, uint32_t index)
{
    const seam_map_object *shape = placed->shape;
    const seam_vec2 own = own_corner(shape, index % count_corners(shape));
    const float sine = seam_sin(shape->rotation);
    const float cosine = seam_cos(shape->rotation);
    const float u = (shape->position.x + own.x * cosine - own.y * sine) / placed->image_size.x;
    const float v = -(shape->position.y + own.x * sine + own.y * cosine) / placed->image_size.y;
    const seam_canvas_matrix *image = &placed->image;
    return (seam_vec2){
        image->origin.x + roundf(256 * (u * image->x_axis.x + v * image->y_axis.x)) / 256,
        image->origin.y + roundf(256 * (u * image->x_axis.y + v * image->y_axis.y)) / 256};
}

static bool is_clockwise(const placed_shape *placed)
{
    const seam_vec2 first = corner_of(placed, 0);
    float area = 0;
    for (uint32_t i = 1; i + 1 < count_corners(placed->shape); i++) {
        const seam_vec2 a = corner_of(placed, i);
        const seam_vec2 b = corner_of(placed, i + 1);
        area += (a.x - first.x) * (b.y - first.y) - (a.y - first.y) * (b.x - first.x);
    }
    return area >= 0;
}

/// A line has no inside, so each part of it counts as a top.
static void add_shape(tracer *work, const placed_shape *placed)
{
    const uint32_t count = count_corners(placed->shape);
    const bool is_line = placed->shape->shape == SEAM_MAP_SHAPE_POLYLINE || count == 2;
    const bool is_forward = count > 0 && is_clockwise(placed);
    for (uint32_t i = 0; i + is_line < count; i++) {
        const seam_vec2 a = corner_of(placed, i);
        const seam_vec2 b = corner_of(placed, i + 1);
        const bool keeps_order = is_line ? b.x > a.x : is_forward;
        add_edge(work, keeps_order ? a : b, keeps_order ? b : a);
    }
}

static void add_shapes(tracer *work, const seam_known_tile *tile, uint32_t cell, seam_vec2 at)
{
    const seam_tile_image image = {.size = tile->info.size,
                                   .set = seam_map_file_tileset(work->file, tile->id)};
    const seam_map_picture picture =
        seam_map_picture_in_cell(work->file, work->layer, &image, cell, at);
    placed_shape placed = {NULL, image.size, seam_map_place_picture(&picture, &image)};
    for (uint32_t i = 0; i < tile->info.shape_count; i++) {
        placed.shape = &tile->info.shapes[i];
        add_shape(work, &placed);
    }
}

// ---- Cells ----

typedef struct traced_cell {
    bool counts;
    uint32_t cell;
    const seam_known_tile *shaped; ///< NULL when it fills its cell.
} traced_cell;

static traced_cell look_at(tracer *work, int32_t x, int32_t y)
{
    const seam_cell_change held =
        seam_instance_cell(work->instance, work->layer, work->changed_layer, x, y);
    const uint32_t id = held.cell & SEAM_CELL_ID;
    if (id == 0 && held.value == 0) {
        return (traced_cell){0};
    }
    const seam_index_key key = {(uint64_t)id << 32 | (uint32_t)held.value};
    uint32_t known = seam_index_map_get(&work->solidities, key);
    if (known == 0) {
        known = 1 + seam_map_solidity(work->component, work->file, work->layer, id, held.value);
        work->has_failed |= !seam_index_map_put(&work->solidities, key, known, work->allocator);
    }
    const seam_known_tile *tile = seam_map_file_tile(work->file, id);
    const bool is_shaped = tile != NULL && tile->info.shape_count > 0 && tile->info.size.x > 0 &&
                           tile->info.size.y > 0;
    return (traced_cell){known - 1 == work->wanted, held.cell, is_shaped ? tile : NULL};
}

static seam_vec2 place_of(const tracer *work, int32_t x, int32_t y)
{
    const seam_vec2 at =
        seam_map_layer_place(work->file, work->layer, (seam_vec2){(float)x, (float)y});
    return (seam_vec2){at.x + work->layer->offset.x, at.y + work->layer->offset.y};
}

static void add_cell(tracer *work, int32_t x, int32_t y)
{
    // For each side: the cell beyond it, and the corners that it runs from and to.
    static const int8_t sides[4][6] = {
        {0, -1, 0, 0, 1, 0}, {1, 0, 1, 0, 1, 1}, {0, 1, 1, 1, 0, 1}, {-1, 0, 0, 1, 0, 0}};
    const traced_cell own = look_at(work, x, y);
    if (own.counts && own.shaped != NULL) {
        add_shapes(work, own.shaped, own.cell, place_of(work, x, y));
    }
    for (uint32_t i = 0; own.counts && own.shaped == NULL && i < SEAM_COUNT(sides); i++) {
        const int8_t *side = sides[i];
        const traced_cell beyond = look_at(work, x + side[0], y + side[1]);
        if (!beyond.counts || beyond.shaped != NULL) {
            add_edge(work, place_of(work, x + side[2], y + side[3]),
                     place_of(work, x + side[4], y + side[5]));
        }
    }
}

static void add_layer(tracer *work, const seam_map_layer *layer)
{
    work->layer = layer;
    work->changed_layer = seam_instance_changed_layer(work->instance, layer->name);
    seam_index_map_clear(&work->solidities);
    for (uint32_t row = 0; !work->has_failed && layer->cells != NULL && row < layer->height;
         row++) {
        for (uint32_t column = 0; !work->has_failed && column < layer->width; column++) {
            add_cell(work, layer->left + (int32_t)column, layer->top + (int32_t)row);
        }
    }
}

bool seam_map_trace_solids(seam_world *world, seam_entity map, bool one_way, seam_edges *edges)
{
    const seam_map_instance *instance = seam_world_loaded_map(world, map);
    const seam_tile_map *component = SEAM_GET(world, map, seam_tile_map);
    if (instance == NULL || (one_way && component->one_way.count == 0)) {
        return true;
    }
    tracer work = {seam_world_allocator(world),
                   component,
                   instance,
                   &instance->map->file,
                   one_way ? SEAM_TILE_ONE_WAY : SEAM_TILE_SOLID,
                   edges};
    for (uint32_t i = 0; i < work.file->layer_count; i++) {
        add_layer(&work, &work.file->layers[i]);
    }
    if (work.has_failed && edges->count == MOST_EDGES) {
        seam_entity_fail(world, map, "its solid tiles pass the limit of a million edges");
    }
    finish(&work);
    seam_index_map_release(&work.edge_numbers, work.allocator);
    seam_index_map_release(&work.solidities, work.allocator);
    return !work.has_failed;
}
