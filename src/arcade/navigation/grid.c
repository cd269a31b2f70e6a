#include "arcade/navigation/grid.h"

#include <string.h>

enum {
    SIDE = 8,
    CELLS = SIDE * SIDE,
    /// The grid is emptied when a search begins with more than half of these. They take 9 MB.
    MOST_CHUNKS = 4096,
    SLOTS = 2 * MOST_CHUNKS,
};

/// Cells and bands lie off the round numbers at which levels have their seams and floors.
static const float CELL_OFFSET = 0.4142F;
static const float BAND_OFFSET = 0.618F;

typedef struct grid_cell {
    int32_t x, z, band;
} grid_cell;

/// There is no padding, so they compare as bytes.
typedef struct chunk_key {
    grid_cell corner;
    walker_build build;
} chunk_key;

struct grid_chunk {
    chunk_key key;
    seam_box3 surroundings;
    uint64_t obstacles; ///< Their hash, at `checked_step`.
    uint64_t checked_step;
    grid_node nodes[CELLS];
};

void seam_grid_release(nav_grid *grid, const seam_allocator *allocator)
{
    seam_free(allocator, grid->chunks);
    seam_free(allocator, grid->slots);
}

void seam_grid_make_room(nav_grid *grid)
{
    if (grid->chunk_count > MOST_CHUNKS / 2) {
        memset(grid->slots, 0, SLOTS * sizeof *grid->slots);
        grid->chunk_count = 0;
    }
}

/// Walkers on two neighbouring cells overlap, so no wall can stand between them unseen.
float seam_grid_cell_size(const walker *who)
{
    return 1.5F * who->build.radius;
}

grid_node *seam_grid_node(const nav_grid *grid, uint32_t id)
{
    return &grid->chunks[id / CELLS].nodes[id % CELLS];
}

// ---- Cells ----

static int32_t whole(float number)
{
    const float furthest = 1e8F;
    return (int32_t)floorf(seam_clamp(number, -furthest, furthest));
}

static int32_t band_at(const walker *who, float height)
{
    return who->build.kind == WALKER_UPRIGHT ? whole(height / who->build.height + BAND_OFFSET) : 0;
}

/// At the bottom of its band.
static seam_vec3 centre_of(const walker *who, grid_cell cell)
{
    const float size = seam_grid_cell_size(who);
    const float bottom = ((float)cell.band - BAND_OFFSET) * who->build.height;
    return seam_vec3_make(((float)cell.x + CELL_OFFSET) * size,
                          who->build.kind == WALKER_UPRIGHT ? bottom : 0,
                          ((float)cell.z + CELL_OFFSET) * size);
}

static grid_cell cell_of(const nav_grid *grid, uint32_t id)
{
    const grid_cell corner = grid->chunks[id / CELLS].key.corner;
    return (grid_cell){corner.x + (int32_t)(id % SIDE), corner.z + (int32_t)(id % CELLS / SIDE),
                       corner.band};
}

// ---- Chunks ----

/// All that its nodes, and their links to those of the next chunks, depend on.
static seam_box3 surroundings_of(const walker *who, grid_cell corner)
{
    const float reach = 3 * seam_grid_cell_size(who) +
                        fmaxf(who->build.radius, fmaxf(who->build.width, who->build.height));
    const seam_vec3 low = centre_of(who, corner);
    const seam_vec3 high =
        centre_of(who, (grid_cell){corner.x + SIDE - 1, corner.z + SIDE - 1, corner.band + 1});
    return (seam_box3){seam_vec3_subtract(low, seam_vec3_make(reach, 2 * who->build.height, reach)),
                       seam_vec3_add(high, seam_vec3_make(reach, 3 * who->build.height, reach))};
}

static bool has_key(const grid_chunk *chunk, const chunk_key *key)
{
    return memcmp((const char *)&chunk->key, (const char *)key, sizeof *key) == 0;
}

static uint32_t *find_slot(const nav_grid *grid, const chunk_key *key)
{
    uint32_t words[sizeof *key / sizeof(uint32_t)];
    memcpy(words, key, sizeof words);
    uint32_t hash = 0;
    for (uint32_t i = 0; i < SEAM_COUNT(words); i++) {
        hash = (hash ^ hash >> 15 ^ words[i]) * 0x9e3779b1U;
    }
    uint32_t at = (hash ^ hash >> 16) % SLOTS;
    while (grid->slots[at] != 0 && !has_key(&grid->chunks[grid->slots[at] - 1], key)) {
        at = (at + 1) % SLOTS;
    }
    return &grid->slots[at];
}

/// 1 + its index, or 0 when there is no room.
static uint32_t take_chunk(nav_grid *grid, const walker *who, const chunk_key *key)
{
    const seam_allocator *allocator = seam_world_allocator(who->world);
    grid->slots =
        grid->slots != NULL ? grid->slots : seam_allocate(allocator, SLOTS, sizeof *grid->slots);
    uint32_t *slot = grid->slots != NULL ? find_slot(grid, key) : NULL;
    if (slot != NULL && (*slot != 0 || grid->chunk_count == MOST_CHUNKS)) {
        return *slot;
    }
    if (slot == NULL || !seam_reserve(allocator, &grid->chunks, &grid->chunk_capacity,
                                      grid->chunk_count + 1, sizeof *grid->chunks)) {
        grid->lacks_memory = true;
        return 0;
    }
    grid->chunks[grid->chunk_count] = (grid_chunk){*key};
    return *slot = ++grid->chunk_count;
}

static uint32_t find_chunk(nav_grid *grid, const walker *who, grid_cell corner)
{
    const chunk_key key = {corner, who->build};
    const bool is_last =
        grid->last_chunk < grid->chunk_count && has_key(&grid->chunks[grid->last_chunk], &key);
    const uint32_t number = is_last ? grid->last_chunk + 1 : take_chunk(grid, who, &key);
    grid_chunk *chunk = number != 0 ? &grid->chunks[number - 1] : NULL;
    if (chunk != NULL && chunk->checked_step != grid->step) {
        chunk->surroundings = surroundings_of(who, corner);
        const uint64_t obstacles = seam_terrain_hash_obstacles(who, chunk->surroundings);
        if (obstacles != chunk->obstacles) {
            memset(chunk->nodes, 0, sizeof chunk->nodes);
        }
        chunk->obstacles = obstacles;
        chunk->checked_step = grid->step;
    }
    grid->last_chunk = number - 1;
    return number;
}

static bool is_changed_by(const grid_chunk *chunk, seam_box3 box)
{
    const seam_box3 own = chunk->surroundings;
    if (chunk->key.build.kind == WALKER_TOP_DOWN) {
        box =
            (seam_box3){{box.low.x, own.low.y, -box.high.y}, {box.high.x, own.high.y, -box.low.y}};
    }
    return chunk->key.build.kind != WALKER_BODILESS && box.low.x <= own.high.x &&
           own.low.x <= box.high.x && box.low.y <= own.high.y && own.low.y <= box.high.y &&
           box.low.z <= own.high.z && own.low.z <= box.high.z;
}

void seam_grid_follow_walls(nav_grid *grid, const seam_physics *physics)
{
    seam_box3 box;
    while (physics != NULL && seam_physics_next_wall_change(physics, &grid->wall_changes, &box)) {
        for (grid_chunk *chunk = grid->chunks;
             chunk != NULL && chunk < grid->chunks + grid->chunk_count; chunk++) {
            if (chunk->checked_step != 0 && is_changed_by(chunk, box)) {
                memset(chunk->nodes, 0, sizeof chunk->nodes);
                chunk->checked_step = 0;
            }
        }
    }
}

// ---- Nodes ----
// What is cached must not count as work, or the work would tell a full grid from an empty one. So
// these ask through a copy of the walker.

static void probe(walker who, grid_cell cell, grid_node *node)
{
    seam_vec3 centre = centre_of(&who, cell);
    const bool has_floor =
        who.build.kind != WALKER_UPRIGHT ||
        seam_terrain_find_floor(&who, &centre, centre.y, centre.y + who.build.height);
    node->place = centre;
    node->state = NODE_CLOSED;
    if (has_floor &&
        seam_terrain_make_room(&who, &node->place, 0.75F * seam_grid_cell_size(&who))) {
        node->state = ground_distance(centre, node->place) > 0 ? NODE_MOVED : NODE_CENTRED;
    }
}

static uint32_t find_node(nav_grid *grid, const walker *who, grid_cell cell)
{
    const int32_t x = cell.x & (SIDE - 1);
    const int32_t z = cell.z & (SIDE - 1);
    const uint32_t number = find_chunk(grid, who, (grid_cell){cell.x - x, cell.z - z, cell.band});
    if (number == 0) {
        return NO_NODE;
    }
    const uint32_t id = (number - 1) * CELLS + (uint32_t)(z * SIDE + x);
    grid_node *node = seam_grid_node(grid, id);
    if (node->state == NODE_UNKNOWN) {
        probe(*who, cell, node);
    }
    return node->state != NODE_CLOSED ? id : NO_NODE;
}

/// The band of a height, and for an `attempt` of 1 the next one that it is nearer to.
static int32_t choose_band(const walker *who, float height, uint32_t attempt)
{
    const int32_t own = band_at(who, height);
    return attempt == 0                                          ? own
           : band_at(who, height + who->build.height / 2) != own ? own + 1
                                                                 : own - 1;
}

static uint32_t count_attempts(const walker *who)
{
    return who->build.kind == WALKER_UPRIGHT ? 2 : 1;
}

uint32_t seam_grid_node_at(nav_grid *grid, walker *who, seam_vec3 place)
{
    const float size = seam_grid_cell_size(who);
    grid_cell cell = {whole(place.x / size + 0.5F - CELL_OFFSET),
                      whole(place.z / size + 0.5F - CELL_OFFSET)};
    for (uint32_t attempt = 0; attempt < count_attempts(who); attempt++) {
        cell.band = choose_band(who, place.y, attempt);
        const uint32_t id = find_node(grid, who, cell);
        if (id != NO_NODE &&
            fabsf(seam_grid_node(grid, id)->place.y - place.y) <= who->build.height / 2) {
            return id;
        }
    }
    return NO_NODE;
}

// ---- Links ----

static bool is_level_with(const walker *who, const grid_node *a, const grid_node *b)
{
    return a->state == NODE_CENTRED && b->state == NODE_CENTRED &&
           fabsf(a->place.y - b->place.y) <= who->build.step_height / 4;
}

static bool is_linked(walker who, grid_node *from, const grid_node *to, uint32_t link)
{
    const uint16_t bit = (uint16_t)(1U << link);
    if (!(from->known_links & bit)) {
        from->known_links |= bit;
        seam_vec3 elbow;
        const bool is_open =
            seam_terrain_can_walk(&who, from->place, to->place, 0, (seam_entity){0}) ||
            (link < 2 * 4 && (from->state == NODE_MOVED || to->state == NODE_MOVED) &&
             seam_terrain_find_elbow(&who, from->place, to->place, &elbow));
        from->open_links |= is_open ? bit : 0;
    }
    return from->open_links & bit;
}

uint32_t seam_grid_neighbours(nav_grid *grid, walker *who, uint32_t id,
                              uint32_t neighbours[GRID_LINKS])
{
    // Diagonal i lies between the straight directions i - 4 and the next.
    static const int32_t ways[][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                      {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    const grid_cell own = cell_of(grid, id);
    const float height = seam_grid_node(grid, id)->place.y;
    bool is_plain[SEAM_COUNT(ways)] = {false};
    uint32_t count = 0;
    for (uint32_t i = 0; i < SEAM_COUNT(ways); i++) {
        for (uint32_t attempt = 0; attempt < count_attempts(who) && !is_plain[i]; attempt++) {
            const grid_cell cell = {own.x + ways[i][0], own.z + ways[i][1],
                                    choose_band(who, height, attempt)};
            const uint32_t other = find_node(grid, who, cell);
            if (other == NO_NODE) {
                continue;
            }
            grid_node *from = seam_grid_node(grid, id);
            const grid_node *to = seam_grid_node(grid, other);
            is_plain[i] = is_level_with(who, from, to) &&
                          (i < 4 || (is_plain[i - 4] && is_plain[(i - 3) % 4]));
            const bool is_done = to->search == from->search && to->is_done;
            if (!is_done && (is_plain[i] || is_linked(*who, from, to, 2 * i + attempt))) {
                neighbours[count++] = other;
            }
        }
    }
    return count;
}
