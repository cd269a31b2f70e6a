#include "arcade/navigation/search.h"

enum {
    /// The most nodes that one straight line may stand for.
    LONGEST_SHORTCUT = 64
};

/// Above 1, far fewer nodes are looked at, for a way that may be longer by as much.
static const float GREED = 1.2F;

typedef struct search {
    way_finder *finder;
    walker *who;
    const seam_destination *goal;
    uint32_t nearest;
    float nearest_distance;
} search;

void seam_way_finder_release(way_finder *finder, const seam_allocator *allocator)
{
    seam_grid_release(&finder->grid, allocator);
    seam_free(allocator, finder->open);
    seam_free(allocator, finder->path);
}

static float distance_between(seam_vec3 a, seam_vec3 b)
{
    const seam_vec3 way = seam_vec3_subtract(a, b);
    return sqrtf(seam_vec3_dot(way, way));
}

// ---- The open nodes ----

static void push(way_finder *finder, open_node added, const seam_allocator *allocator)
{
    if (!seam_reserve(allocator, &finder->open, &finder->open_capacity, finder->open_count + 1,
                      sizeof added)) {
        finder->grid.lacks_memory = true;
        return;
    }
    uint32_t at = finder->open_count++;
    for (; at > 0 && added.estimate < finder->open[(at - 1) / 2].estimate; at = (at - 1) / 2) {
        finder->open[at] = finder->open[(at - 1) / 2];
    }
    finder->open[at] = added;
}

static uint32_t pop(way_finder *finder)
{
    open_node *heap = finder->open;
    const uint32_t best = heap[0].id;
    const open_node last = heap[--finder->open_count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < finder->open_count; child = 2 * at + 1) {
        child += child + 1 < finder->open_count && heap[child + 1].estimate < heap[child].estimate;
        if (last.estimate <= heap[child].estimate) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return best;
}

// ---- Searching ----

static void visit(search *work, uint32_t id, uint32_t previous, seam_vec3 from, float cost)
{
    grid_node *node = seam_grid_node(&work->finder->grid, id);
    const bool is_known = node->search == work->finder->searches;
    cost += distance_between(from, node->place);
    if (!is_known || cost < node->cost) {
        node->search = work->finder->searches;
        node->is_done = false;
        node->previous = previous;
        node->cost = cost;
        push(work->finder,
             (open_node){cost + GREED * distance_between(node->place, work->goal->place), id},
             seam_world_allocator(work->who->world));
    }
}

/// From the cells around the walker. One that is wedged sets out for any of them.
static void start(search *work)
{
    walker *who = work->who;
    const float half = seam_grid_cell_size(who) / 2;
    for (uint32_t pass = 0; pass < 2 && work->finder->open_count == 0; pass++) {
        for (uint32_t i = 0; i < 4; i++) {
            const seam_vec3 aside = {i & 1 ? half : -half, 0, i & 2 ? half : -half};
            const uint32_t id =
                seam_grid_node_at(&work->finder->grid, who, seam_vec3_add(who->place, aside));
            const seam_vec3 place =
                id != NO_NODE ? seam_grid_node(&work->finder->grid, id)->place : who->place;
            if (id != NO_NODE &&
                (pass == 0 ? seam_terrain_can_walk(who, who->place, place, 0, (seam_entity){0})
                           : seam_terrain_can_reach(who, who->place, place, (seam_entity){0}))) {
                visit(work, id, NO_NODE, who->place, 0);
            }
        }
    }
}

static bool is_at_goal(const search *work, seam_vec3 place)
{
    const seam_destination *goal = work->goal;
    return ground_distance(place, goal->place) <=
               fmaxf(goal->reach, 1.5F * seam_grid_cell_size(work->who)) &&
           seam_terrain_can_walk(work->who, place, goal->place, goal->reach, goal->entity);
}

static void expand(search *work, uint32_t id)
{
    uint32_t neighbours[GRID_LINKS];
    const uint32_t count = seam_grid_neighbours(&work->finder->grid, work->who, id, neighbours);
    const grid_node *node = seam_grid_node(&work->finder->grid, id);
    for (uint32_t i = 0; i < count; i++) {
        visit(work, neighbours[i], id, node->place, node->cost);
    }
}

static search_outcome run(search *work, uint32_t most_nodes, uint32_t *count)
{
    way_finder *finder = work->finder;
    start(work);
    while (finder->open_count > 0 && *count < most_nodes) {
        const uint32_t id = pop(finder);
        grid_node *node = seam_grid_node(&finder->grid, id);
        if (node->is_done) {
            continue;
        }
        node->is_done = true;
        ++*count;
        const float distance = distance_between(node->place, work->goal->place);
        const bool has_arrived = is_at_goal(work, node->place);
        if (has_arrived || distance < work->nearest_distance) {
            work->nearest = id;
            work->nearest_distance = distance;
        }
        if (has_arrived) {
            return SEARCH_FOUND;
        }
        expand(work, id);
    }
    return finder->open_count > 0 ? SEARCH_CUT_SHORT : SEARCH_EXHAUSTED;
}

// ---- Corners ----

/// Lists the places from the walker's own to the nearest node, and returns how many they are.
static uint32_t trace(const search *work)
{
    way_finder *finder = work->finder;
    uint32_t count = 1;
    for (uint32_t id = work->nearest; id != NO_NODE;
         id = seam_grid_node(&finder->grid, id)->previous) {
        count++;
    }
    if (!seam_reserve(seam_world_allocator(work->who->world), &finder->path, &finder->path_capacity,
                      count, sizeof *finder->path)) {
        finder->grid.lacks_memory = true;
        return 0;
    }
    uint32_t at = count;
    for (uint32_t id = work->nearest; id != NO_NODE;
         id = seam_grid_node(&finder->grid, id)->previous) {
        finder->path[--at] = seam_grid_node(&finder->grid, id)->place;
    }
    finder->path[0] = work->who->place;
    return count;
}

/// A far place of the path that can be walked to straight from another, by doubling and halving.
static uint32_t find_shortcut(walker *who, const seam_vec3 *path, uint32_t from, uint32_t count)
{
    uint32_t seen = from + 1;
    uint32_t unseen = count - from > LONGEST_SHORTCUT ? from + LONGEST_SHORTCUT + 1 : count;
    for (uint32_t stride = 4; unseen - seen > 1; stride *= 2) {
        const uint32_t tried = seen + stride < unseen ? seen + stride : (seen + unseen) / 2;
        if (seam_terrain_can_walk(who, path[from], path[tried], 0, (seam_entity){0})) {
            seen = tried;
        } else {
            unseen = tried;
        }
    }
    return seen;
}

static void find_corners(walker *who, seam_vec3 *path, uint32_t count, seam_route *route)
{
    route->corner_count = 0;
    for (uint32_t at = 0; at + 1 < count && route->corner_count < SEAM_ROUTE_CORNERS;) {
        const uint32_t next = find_shortcut(who, path, at, count);
        const bool bends = next == at + 1 &&
                           !seam_terrain_can_walk(who, path[at], path[next], 0, (seam_entity){0}) &&
                           seam_terrain_find_elbow(who, path[at], path[next], &path[at]);
        at = bends ? at : next;
        route->corners[route->corner_count++] = path[at];
    }
}

search_outcome seam_way_finder_search(way_finder *finder, walker *who, const seam_destination *goal,
                                      uint32_t most_nodes, seam_route *route)
{
    seam_grid_make_room(&finder->grid);
    seam_grid_follow_walls(&finder->grid, seam_world_physics(who->world));
    finder->searches++;
    finder->open_count = 0;
    search work = {finder, who, goal, NO_NODE, INFINITY};
    uint32_t nodes = 0;
    const search_outcome outcome = run(&work, most_nodes, &nodes);
    who->work += nodes;
    route->effort = (int32_t)nodes;
    const uint32_t count = trace(&work);
    find_corners(who, finder->path, count, route);
    return outcome;
}
