// Keeps on the canvas the tiles of each map that are in view, and a margin around them.
#include "components/tile_map/maps.h"

#include <math.h>

/// As a share of the view. A wider one is gathered less often, and costs more in each frame.
static const float margin = 1.0F / 32;

typedef struct painter {
    seam_maps *maps;
    seam_canvas *canvas;
    seam_map_instance *instance;
    const seam_map_look *look;
    seam_bounds_2d seen; ///< In the map's units.
    uint64_t now;
} painter;

// ---- Nodes ----

void seam_instance_undraw(seam_maps *maps, seam_map_instance *instance)
{
    seam_canvas *canvas = seam_world_canvas(maps->world);
    for (uint32_t i = 0; i < instance->view_count; i++) {
        // Each went with the entity's own node, if that has gone.
        if (canvas != NULL && seam_canvas_exists(canvas, instance->views[i].node)) {
            seam_canvas_remove(canvas, instance->views[i].node);
        }
        seam_free(maps->allocator, instance->views[i].runs);
    }
    seam_free(maps->allocator, instance->views);
    instance->views = NULL;
    instance->view_count = 0;
}

static bool add_background(const painter *work, seam_canvas_node node)
{
    const seam_map_file *file = &work->instance->map->file;
    const seam_canvas_rectangle box = {
        {fmaxf(file->high.x - file->low.x, 0), fmaxf(file->high.y - file->low.y, 0)},
        {file->background}};
    return !work->instance->drawn_with.draws_background || file->background.a == 0 ||
           (seam_canvas_set_rectangle(work->canvas, node, &box) &&
            seam_canvas_set_position(work->canvas, node, file->low));
}

/// The layers are siblings of the nodes of the map's children, so that z can put those between
/// them. One more view holds the background.
static bool add_views(const painter *work, seam_canvas_node parent)
{
    seam_map_instance *instance = work->instance;
    const seam_map_file *file = &instance->map->file;
    instance->parent = parent;
    instance->views =
        seam_allocate(work->maps->allocator, file->layer_count + 1, sizeof *instance->views);
    for (uint32_t i = 0; instance->views != NULL && i <= file->layer_count; i++) {
        const seam_canvas_node node = seam_canvas_add_container(work->canvas, parent);
        if (node.id == 0) {
            return false;
        }
        instance->views[instance->view_count++].node = node;
        seam_canvas_set_sorting(work->canvas, node, SEAM_CANVAS_SORT_FIRST);
        if (i == file->layer_count) {
            seam_canvas_set_z(work->canvas, node, 2 * seam_layer_z(file, 0));
            return add_background(work, node);
        }
        seam_canvas_set_z(work->canvas, node, seam_layer_z(file, i));
        seam_canvas_set_tint(work->canvas, node, file->layers[i].tint);
    }
    return false;
}

static bool show_run(const painter *work, seam_layer_view *view, uint32_t index,
                     const seam_canvas_tiles *tiles)
{
    if (index == view->run_count) {
        const bool has_room = seam_reserve(work->maps->allocator, &view->runs, &view->run_capacity,
                                           index + 1, sizeof *view->runs);
        const seam_canvas_node node =
            has_room ? seam_canvas_add_container(work->canvas, view->node) : (seam_canvas_node){0};
        if (node.id == 0) {
            return false;
        }
        view->runs[view->run_count++] = node;
    }
    return seam_canvas_set_tiles(work->canvas, view->runs[index], tiles) &&
           seam_canvas_set_visible(work->canvas, view->runs[index], true);
}

/// Nodes that are not needed now are kept for later.
static bool show_gathered(const painter *work, seam_layer_view *view)
{
    seam_maps *maps = work->maps;
    bool is_whole = seam_reserve(maps->allocator, &maps->run, &maps->run_capacity,
                                 maps->gathered_count, sizeof *maps->run);
    uint32_t runs = 0;
    for (uint32_t next = 0; is_whole && next < maps->gathered_count;) {
        const uint32_t image = maps->gathered[next].image;
        seam_canvas_tiles tiles = {work->look->textures[image].texture, maps->run};
        while (next < maps->gathered_count && maps->gathered[next].image == image) {
            maps->run[tiles.count++] = maps->gathered[next++].tile;
        }
        is_whole = show_run(work, view, runs++, &tiles);
    }
    for (; runs < view->run_count; runs++) {
        seam_canvas_set_visible(work->canvas, view->runs[runs], false);
    }
    return is_whole;
}

// ---- The view ----

/// False when the map is scaled to nothing.
static bool find_view(painter *work, seam_canvas_node parent)
{
    const seam_layer_size size = seam_canvas_size(work->canvas);
    seam_bounds_2d box = {{SEAM_HUGE, SEAM_HUGE}, {-SEAM_HUGE, -SEAM_HUGE}};
    for (uint32_t corner = 0; corner < 4; corner++) {
        seam_vec2 at;
        if (!seam_canvas_to_local(work->canvas, parent,
                                  (seam_vec2){(corner & 1) != 0 ? size.width : 0,
                                              (corner & 2) != 0 ? size.height : 0},
                                  &at)) {
            return false;
        }
        at = (seam_vec2){seam_clamp(at.x, -SEAM_HUGE, SEAM_HUGE),
                         seam_clamp(at.y, -SEAM_HUGE, SEAM_HUGE)};
        box = (seam_bounds_2d){{fminf(box.min.x, at.x), fminf(box.min.y, at.y)},
                               {fmaxf(box.max.x, at.x), fmaxf(box.max.y, at.y)}};
    }
    work->seen = box;
    return true;
}

static seam_bounds_2d grow(seam_bounds_2d box, float share)
{
    const seam_vec2 more = {(box.max.x - box.min.x) * share, (box.max.y - box.min.y) * share};
    return (seam_bounds_2d){{box.min.x - more.x, box.min.y - more.y},
                            {box.max.x + more.x, box.max.y + more.y}};
}

static bool holds(seam_bounds_2d outer, seam_bounds_2d inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.max.x >= inner.max.x &&
           outer.max.y >= inner.max.y;
}

static bool draw_layer(const painter *work, uint32_t index)
{
    const seam_map_layer *layer = &work->instance->map->file.layers[index];
    seam_layer_view *view = &work->instance->views[index];
    const seam_bounds_2d seen = work->seen;
    const seam_vec2 at = {
        layer->offset.x +
            (1 - layer->parallax.x) * ((seen.min.x + seen.max.x) / 2 - layer->parallax_origin.x),
        layer->offset.y +
            (1 - layer->parallax.y) * ((seen.min.y + seen.max.y) / 2 - layer->parallax_origin.y)};
    const float scale = layer->scale;
    seam_canvas_set_pose(work->canvas, view->node, &(seam_canvas_pose){at, 0, {scale, scale}});
    const seam_bounds_2d needed = {{(seen.min.x - at.x) / scale, (seen.min.y - at.y) / scale},
                                   {(seen.max.x - at.x) / scale, (seen.max.y - at.y) / scale}};
    // After zooming in, the old box still holds the view, and much else.
    if (view->is_current && holds(view->box, needed) &&
        holds(grow(needed, 4 * margin), view->box) && work->now >= view->from &&
        work->now < view->until) {
        return true;
    }
    view->box = grow(needed, margin);
    view->from = work->now;
    view->is_current =
        seam_map_gather(work->maps, work->instance, work->look, index) && show_gathered(work, view);
    return view->is_current;
}

// ---- The system ----

static bool is_drawn_as(const seam_map_instance *instance, const seam_tile_map *component,
                        seam_canvas_node parent)
{
    const seam_tile_map *old = &instance->drawn_with;
    return instance->views != NULL && instance->parent.id == parent.id &&
           old->pixelated == component->pixelated &&
           old->draws_background == component->draws_background &&
           old->spawns_objects == component->spawns_objects;
}

static bool draw_map(painter *work, const seam_tile_map *component, seam_canvas_node parent)
{
    seam_map_instance *instance = work->instance;
    const seam_map_file *file = &instance->map->file;
    if (!is_drawn_as(instance, component, parent)) {
        seam_instance_undraw(work->maps, instance);
        instance->drawn_with = *component;
        if (!add_views(work, parent)) {
            seam_instance_undraw(work->maps, instance);
            return false;
        }
    }
    work->look = seam_map_look_of(work->maps, instance->map, component->pixelated);
    bool is_whole = work->look != NULL;
    const bool has_view = find_view(work, parent);
    for (uint32_t i = 0; is_whole && has_view && i < file->layer_count; i++) {
        is_whole = !file->layers[i].visible || draw_layer(work, i);
    }
    return is_whole;
}

static void draw(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    const seam_canvas_node parent = seam_entity_canvas_node(world, entity);
    painter work = {seam_maps_of(world), seam_world_canvas(world),
                    parent.id != 0 ? seam_world_loaded_map(world, entity) : NULL};
    // A sum of steps falls a little short of the millisecond that it should equal.
    work.now = (uint64_t)fmin(fmax(seam_world_clock(world)->game_seconds * 1000 + 0.01, 0), 1e18);
    if (work.instance != NULL && !draw_map(&work, SEAM_READ(loop, 0, seam_tile_map), parent)) {
        seam_entity_fail(world, entity, "out of memory to draw its map");
    }
}

/// A map that is disabled or gone may leave its entity's node to a Sprite.
static void hide(seam_system *system, seam_entity entity)
{
    seam_maps *maps = seam_maps_of(seam_system_world(system));
    const uint32_t number =
        maps != NULL ? seam_index_map_get(&maps->instance_numbers, (seam_index_key){entity.id}) : 0;
    if (number != 0) {
        seam_instance_undraw(maps, maps->instances[number - 1]);
    }
}

const seam_system_desc seam_map_drawing_system = {
    .name = "TileMap.draw",
    .query.terms = {{&seam_tile_map_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = SEAM_PRIORITY_VIEW,
    .unpausable = true,
    .each_entity = draw,
    .entity_removed = hide,
};
