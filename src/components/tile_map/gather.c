// Finds the tiles of a layer that are in view. The work grows with the view, and not with the map.
#include "components/tile_map/maps.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_TILES_IN_VIEW = 1 << 21,
    FARTHEST_CELL = 1 << 23,
};

typedef struct gatherer {
    seam_maps *maps;
    seam_map_instance *instance;
    const seam_map_file *file;
    const seam_map_look *look;
    const seam_map_layer *layer;
    seam_layer_view *view;
    uint32_t changed_layer;
    seam_bounds_2d places; ///< Of the cells that may show.
    bool sorts_by_image;
    bool is_full, is_out_of_memory;

    /// The last id that was looked up, since neighbours are often alike.
    uint32_t id;
    bool has_image;
    seam_tile_image image;
} gatherer;

/// Both ends belong to it.
typedef struct span {
    int32_t first, last;
} span;

static span span_of(float low, float high, float step)
{
    return (span){(int32_t)ceilf(seam_clamp(low / step, -FARTHEST_CELL, FARTHEST_CELL)),
                  (int32_t)floorf(seam_clamp(high / step, -FARTHEST_CELL, FARTHEST_CELL))};
}

static span narrow(span wanted, int32_t first, int32_t last)
{
    return (span){wanted.first > first ? wanted.first : first,
                  wanted.last < last ? wanted.last : last};
}

// ---- One tile ----

/// The id that a tile shows at this time.
static uint32_t animate(const gatherer *work, uint32_t id)
{
    const seam_known_tile *tile = seam_map_file_tile(work->file, id);
    const uint64_t cycle =
        tile != NULL && tile->frame_count > 0 ? tile->frames[tile->frame_count - 1].end : 0;
    if (cycle == 0) {
        return id;
    }
    seam_layer_view *view = work->view;
    const uint64_t into = view->from % cycle;
    const seam_tile_frame *frame = tile->frames;
    while (frame->end <= into) {
        frame++;
    }
    const uint64_t end = view->from - into + frame->end;
    view->until = end < view->until ? end : view->until;
    return frame->id;
}

static bool look_up(gatherer *work, uint32_t cell)
{
    const uint32_t id = cell & SEAM_CELL_ID;
    if (id != work->id) {
        work->id = id;
        work->has_image =
            id != 0 && seam_map_find_image(work->file, work->look, animate(work, id), &work->image);
    }
    return work->has_image;
}

static bool overlaps(const seam_canvas_matrix *place, seam_bounds_2d box)
{
    const seam_vec2 diagonal = {place->x_axis.x + place->y_axis.x,
                                place->x_axis.y + place->y_axis.y};
    const seam_vec2 middle = {place->origin.x + diagonal.x / 2, place->origin.y + diagonal.y / 2};
    const seam_vec2 half = {(fabsf(place->x_axis.x) + fabsf(place->y_axis.x)) / 2,
                            (fabsf(place->x_axis.y) + fabsf(place->y_axis.y)) / 2};
    return middle.x + half.x > box.min.x && middle.x - half.x < box.max.x &&
           middle.y + half.y > box.min.y && middle.y - half.y < box.max.y;
}

/// Of the tile that was last looked up. Cells are searched as far as the largest tile reaches, so a
/// small one may lie outside the box.
static void add(gatherer *work, const seam_map_picture *picture)
{
    seam_maps *maps = work->maps;
    const seam_canvas_matrix place = seam_map_place_picture(picture, &work->image);
    if (work->is_full || !overlaps(&place, work->view->box)) {
        return;
    }
    work->is_out_of_memory =
        maps->gathered_count == maps->gathered_capacity &&
        !seam_reserve(maps->allocator, &maps->gathered, &maps->gathered_capacity,
                      maps->gathered_count + 1, sizeof *maps->gathered);
    work->is_full = work->is_out_of_memory || maps->gathered_count == MOST_TILES_IN_VIEW;
    if (!work->is_full) {
        maps->gathered[maps->gathered_count++] =
            (seam_gathered_tile){{work->image.frame, place, picture->opacity},
                                 work->image.image,
                                 picture->depth,
                                 picture->order};
    }
}

// ---- Cells ----

static void add_cell(gatherer *work, int32_t x, int32_t y)
{
    const seam_map_layer *layer = work->layer;
    const seam_cell_change *change =
        work->changed_layer != 0 ? seam_instance_change(work->instance, work->changed_layer, x, y)
                                 : NULL;
    const size_t index = (size_t)(y - layer->top) * layer->width + (size_t)(x - layer->left);
    const uint32_t from_file = layer->picture_count == 0 ? layer->cells[index] : 0;
    const uint32_t cell = change != NULL ? change->cell : from_file;
    if (cell != 0 && look_up(work, cell)) {
        const seam_vec2 at =
            seam_map_layer_place(work->file, layer, (seam_vec2){(float)x, (float)y});
        seam_map_picture picture =
            seam_map_picture_in_cell(work->file, layer, &work->image, cell, at);
        picture.depth = work->sorts_by_image ? (float)work->image.image : 0;
        picture.order = layer->picture_count + work->maps->gathered_count;
        add(work, &picture);
    }
}

static void add_rows(gatherer *work)
{
    const seam_map_layer *layer = work->layer;
    const seam_bounds_2d places = work->places;
    const span columns = narrow(span_of(places.min.x, places.max.x, layer->cell_size.x),
                                layer->left, layer->left + (int32_t)layer->width - 1);
    const span rows = narrow(span_of(places.min.y, places.max.y, layer->cell_size.y), layer->top,
                             layer->top + (int32_t)layer->height - 1);
    for (int32_t row = 0; row <= rows.last - rows.first && !work->is_full; row++) {
        for (int32_t column = 0; column <= columns.last - columns.first; column++) {
            add_cell(work,
                     work->file->draws_leftwards ? columns.last - column : columns.first + column,
                     work->file->draws_upwards ? rows.last - row : rows.first + row);
        }
    }
}

/// On the screen, a row of an isometric map has the cells with one sum of x and y.
static void add_diagonals(gatherer *work)
{
    const seam_map_layer *layer = work->layer;
    const seam_bounds_2d places = work->places;
    const int32_t right = layer->left + (int32_t)layer->width - 1;
    const int32_t bottom = layer->top + (int32_t)layer->height - 1;
    const span sums = narrow(span_of(places.min.y, places.max.y, layer->cell_size.y / 2),
                             layer->left + layer->top, right + bottom);
    for (int32_t sum = sums.first; sum <= sums.last && !work->is_full; sum++) {
        const float shift = (float)sum * layer->cell_size.x / 2 - work->file->origin_x;
        const span in_view =
            span_of(places.min.x + shift, places.max.x + shift, layer->cell_size.x);
        const span columns =
            narrow(narrow(in_view, layer->left, right), sum - bottom, sum - layer->top);
        for (int32_t x = columns.first; x <= columns.last; x++) {
            add_cell(work, x, sum - x);
        }
    }
}

// ---- Pictures ----

/// The first picture that is not before a cell.
static uint32_t find_picture(const seam_map_layer *layer, int32_t x, int32_t y)
{
    uint32_t low = 0;
    for (uint32_t high = layer->picture_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const seam_map_picture *picture = &layer->pictures[middle];
        if (picture->y < y || (picture->y == y && picture->x < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/// One that became an entity, or whose cell was changed, is not drawn.
static void add_pictures(gatherer *work, const bool *is_entity)
{
    const seam_map_layer *layer = work->layer;
    const span columns = span_of(work->places.min.x, work->places.max.x, layer->cell_size.x);
    const span rows = span_of(work->places.min.y, work->places.max.y, layer->cell_size.y);
    uint32_t next = find_picture(layer, columns.first, rows.first);
    while (next < layer->picture_count && layer->pictures[next].y <= rows.last) {
        const seam_map_picture *picture = &layer->pictures[next++];
        if (picture->x < columns.first || picture->x > columns.last) {
            next = find_picture(layer, columns.first, picture->y + (picture->x >= columns.first));
        } else if ((is_entity == NULL || picture->object == 0 || !is_entity[picture->object - 1]) &&
                   seam_instance_change(work->instance, work->changed_layer, picture->x,
                                        picture->y) == NULL &&
                   look_up(work, picture->cell)) {
            add(work, picture);
        }
    }
}

static void add_repeats(gatherer *work)
{
    const seam_map_picture *first = &work->layer->pictures[0];
    if (!look_up(work, first->cell)) {
        return;
    }
    const seam_vec2 size = work->image.size;
    const seam_bounds_2d box = work->view->box;
    const seam_vec2 at = first->position;
    const span columns = work->layer->repeats_x
                             ? span_of(box.min.x - at.x - size.x, box.max.x - at.x, size.x)
                             : (span){0};
    const span rows = work->layer->repeats_y
                          ? span_of(box.min.y - at.y - size.y, box.max.y - at.y, size.y)
                          : (span){0};
    // A copy that rounding puts outside the box counts too, so that the loops end soon.
    uint32_t copies = 0;
    for (int32_t y = rows.first; y <= rows.last && !work->is_full; y++) {
        for (int32_t x = columns.first; x <= columns.last && !work->is_full; x++) {
            work->is_full = ++copies > MOST_TILES_IN_VIEW;
            seam_map_picture copy = *first;
            copy.position = (seam_vec2){at.x + (float)x * size.x, at.y + (float)y * size.y};
            add(work, &copy);
        }
    }
}

// ---- A layer ----

static int compare_depths(const void *first, const void *second)
{
    const seam_gathered_tile *a = first;
    const seam_gathered_tile *b = second;
    if (a->depth != b->depth) {
        return a->depth < b->depth ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static void sort(const seam_maps *maps)
{
    for (uint32_t i = 1; i < maps->gathered_count; i++) {
        if (compare_depths(&maps->gathered[i - 1], &maps->gathered[i]) > 0) {
            qsort(maps->gathered, maps->gathered_count, sizeof *maps->gathered, compare_depths);
            return;
        }
    }
}

bool seam_map_gather(seam_maps *maps, seam_map_instance *instance, const seam_map_look *look,
                     uint32_t layer)
{
    const seam_map_file *file = &instance->map->file;
    const seam_map_layer *source = &file->layers[layer];
    seam_layer_view *view = &instance->views[layer];
    const seam_bounds_2d reach = look->reaches[layer];
    gatherer work = {maps,
                     instance,
                     file,
                     look,
                     source,
                     view,
                     seam_instance_changed_layer(instance, source->name)};
    work.places = (seam_bounds_2d){{view->box.min.x - reach.max.x, view->box.min.y - reach.max.y},
                                   {view->box.max.x - reach.min.x, view->box.max.y - reach.min.y}};
    // Tiles that cannot overlap may be drawn in any order, and so with few changes of texture.
    work.sorts_by_image = !file->is_isometric && source->picture_count == 0 &&
                          reach.max.x - reach.min.x <= source->cell_size.x &&
                          reach.max.y - reach.min.y <= source->cell_size.y;
    maps->gathered_count = 0;
    view->until = UINT64_MAX;
    if (source->repeats_x || source->repeats_y) {
        add_repeats(&work);
    } else if (source->picture_count > 0) {
        add_pictures(&work, instance->drawn_with.spawns_objects
                                ? seam_instance_has_prefab(maps, instance)
                                : NULL);
    }
    if (source->cells != NULL && (source->picture_count == 0 || work.changed_layer != 0)) {
        (file->is_isometric ? add_diagonals : add_rows)(&work);
    }
    if (work.is_full && !work.is_out_of_memory && !instance->has_warned_of_view) {
        instance->has_warned_of_view = true;
        seam_entity_warn(maps->world, instance->entity,
                         "the layer \"%.60s\" passes the limit of %d tiles in view", source->name,
                         MOST_TILES_IN_VIEW);
    }
    sort(maps);
    return !work.is_out_of_memory;
}
