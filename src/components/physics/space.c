// The spatial hash: its grid, its searches, and circles that move through it.
#include "components/shared.h"

#include <math.h>
#include <string.h>

enum {
    MOST_CELLS = 16,
    FIRST_CHAINS = 256,
};

static const float CELL_SIZE = 2;

/// A footprint in one cell. Links count from 1; 0 ends a chain.
typedef struct space_entry {
    int32_t cell[2];
    int32_t first_cell[2]; ///< The lowest of those that the item covers.
    uint32_t kinds;
    uint32_t item;
    uint32_t next;
    uint32_t next_unlike; ///< The first after it with other kinds, so a search can pass a crowd by.
} space_entry;

struct seam_space {
    seam_allocator allocator;
    seam_footprint *items;
    uint32_t count, capacity;
    space_entry *entries;
    uint32_t entry_count, entry_capacity;
    uint32_t *chains;     ///< By the hash of a cell.
    uint32_t chain_count; ///< A power of two, or 0.
    uint32_t large;       ///< The chain of those that cover too many cells to be put in each.
    uint32_t kinds;       ///< Of all its items.
};

static bool is_turned(const seam_footprint *item)
{
    return item->x_axis.x != 0 || item->x_axis.y != 0;
}

/// A direction on XZ, from the world's axes to a footprint's own.
static seam_vec3 to_own_axes(const seam_footprint *item, seam_vec3 way)
{
    const seam_vec2 axis = item->x_axis;
    return is_turned(item)
               ? (seam_vec3){way.x * axis.x + way.z * axis.y, 0, way.z * axis.x - way.x * axis.y}
               : (seam_vec3){way.x, 0, way.z};
}

seam_vec3 seam_footprint_to_world(const seam_footprint *item, seam_vec3 way)
{
    const seam_vec2 axis = item->x_axis;
    return is_turned(item)
               ? (seam_vec3){way.x * axis.x - way.z * axis.y, 0, way.z * axis.x + way.x * axis.y}
               : way;
}

static int32_t cell_at(float coordinate)
{
    const float furthest = 1e8F;
    return (int32_t)floorf(seam_clamp(coordinate / CELL_SIZE, -furthest, furthest));
}

static uint64_t count_cells(const int32_t low[2], const int32_t high[2])
{
    return (uint64_t)(high[0] - low[0] + 1) * (uint64_t)(high[1] - low[1] + 1);
}

static uint32_t *chain_of(const seam_space *space, const int32_t cell[2])
{
    const uint32_t hash = (uint32_t)cell[0] * 0x9e3779b1U + (uint32_t)cell[1] * 0x85ebca77U;
    return &space->chains[(hash ^ hash >> 16) & (space->chain_count - 1)];
}

static void clear(seam_space *space)
{
    if (space->entry_count > 0) {
        memset(space->chains, 0, space->chain_count * sizeof *space->chains);
    }
    space->count = space->entry_count = space->large = space->kinds = 0;
}

static void release(seam_space *space)
{
    seam_free(&space->allocator, space->items);
    seam_free(&space->allocator, space->entries);
    seam_free(&space->allocator, space->chains);
}

seam_space *seam_space_create(const seam_allocator *allocator)
{
    seam_space *space = seam_allocate(allocator, 1, sizeof *space);
    if (space != NULL && allocator != NULL) {
        space->allocator = *allocator;
    }
    return space;
}

void seam_space_destroy(seam_space *space)
{
    if (space != NULL) {
        const seam_allocator allocator = space->allocator;
        release(space);
        seam_free(&allocator, space);
    }
}

// ---- The world's own ----

static const seam_service space_service = {"space"};

seam_space *seam_world_space(const seam_world *world)
{
    return seam_service_get(world, &space_service);
}

static bool provide(seam_system *system)
{
    seam_space *space = seam_system_state(system);
    space->allocator = *seam_world_allocator(seam_system_world(system));
    return seam_service_provide(seam_system_world(system), &space_service, space);
}

static void begin_step(seam_system *system, float dt)
{
    (void)dt;
    clear(seam_system_state(system));
}

static void withdraw(seam_system *system)
{
    release(seam_system_state(system));
    seam_service_provide(seam_system_world(system), &space_service, NULL);
}

static const seam_system_desc space_system = {
    .name = "Space",
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_CLEAR_SPACE,
    .state_size = sizeof(seam_space),
    .initialize = provide,
    .update = begin_step,
    .shutdown = withdraw,
};

typedef struct tagged_kind {
    const char *system_name, *tag;
    uint32_t kind;
} tagged_kind;

seam_footprint seam_entity_footprint(const seam_world *world, seam_entity entity, uint32_t kinds)
{
    if (!seam_entity_is_flat(world, entity)) {
        return (seam_footprint){entity, kinds, seam_entity_world_position(world, entity),
                                seam_entity_radius(world, entity)};
    }
    const seam_transform whole = seam_entity_world_pose(world, entity);
    const seam_transform pose = seam_transform_flatten(&whole);
    const seam_box3 box = seam_entity_bounds(world, entity);
    const seam_vec3 size = seam_vec3_multiply(seam_vec3_subtract(box.high, box.low), pose.scale);
    const seam_transform middle = {seam_vec3_lerp(box.low, box.high, 0.5F)};
    const seam_vec3 center = seam_transform_combine(&pose, &middle).position;
    const seam_vec3 right =
        seam_quat_rotate(seam_quat_normalize(pose.rotation), seam_vec3_make(1, 0, 0));
    return (seam_footprint){entity,
                            kinds,
                            {center.x, 0, -center.y},
                            .half = {fabsf(size.x) / 2, fabsf(size.y) / 2},
                            .x_axis = {right.x, -right.y}};
}

static void add_tagged(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    const tagged_kind *tagged = seam_system_user(system);
    seam_space *space = seam_world_space(world);
    SEAM_FOR_EACH (i, loop) {
        const seam_footprint footprint =
            seam_entity_footprint(world, loop->entities[i], tagged->kind);
        seam_space_add(space, &footprint);
    }
}

bool seam_space_install(seam_world *world)
{
    static const tagged_kind kinds[] = {{"Space.players", "player", SEAM_SPACE_PLAYER},
                                        {"Space.enemies", "enemy", SEAM_SPACE_ENEMY},
                                        {"Space.ai", "ai", SEAM_SPACE_AI}};
    bool installed = seam_system_add(world, &space_system) != NULL;
    for (uint32_t i = 0; installed && i < SEAM_COUNT(kinds); i++) {
        const seam_system_desc filler = {
            kinds[i].system_name,
            {{{&seam_transform_type}}, .tags = {kinds[i].tag}, .excluded_tags = {"dying"}},
            SEAM_PHASE_BEFORE_STEP,
            SEAM_PRIORITY_FILL_SPACE,
            .user = (void *)&kinds[i],
            .each_run = add_tagged};
        installed = seam_system_add(world, &filler) != NULL;
    }
    return installed;
}

// ---- Adding ----

/// An entry of the large chain has a first cell that lies beyond its own.
static void link_entry(seam_space *space, uint32_t index)
{
    space_entry *entry = &space->entries[index];
    uint32_t *chain =
        entry->first_cell[0] > entry->cell[0] ? &space->large : chain_of(space, entry->cell);
    const space_entry *next = *chain != 0 ? &space->entries[*chain - 1] : NULL;
    entry->next = *chain;
    entry->next_unlike = next != NULL && next->kinds == entry->kinds ? next->next_unlike : *chain;
    *chain = index + 1;
}

static bool make_room(seam_space *space)
{
    // Room by footprints, and not by cells, does not grow as the same things move about.
    const size_t usual = 4 * ((size_t)space->count + 1);
    const size_t needed = (usual > space->entry_count ? usual : space->entry_count) + MOST_CELLS;
    if (!seam_reserve(&space->allocator, &space->items, &space->capacity, (size_t)space->count + 1,
                      sizeof *space->items) ||
        !seam_reserve(&space->allocator, &space->entries, &space->entry_capacity, needed,
                      sizeof *space->entries)) {
        return false;
    }
    if (space->chain_count > 2 * space->count) {
        return true;
    }
    const uint32_t count = space->chain_count != 0 ? 2 * space->chain_count : FIRST_CHAINS;
    uint32_t *chains = seam_allocate(&space->allocator, count, sizeof *chains);
    if (chains == NULL) {
        return false;
    }
    seam_free(&space->allocator, space->chains);
    space->chains = chains;
    space->chain_count = count;
    space->large = 0;
    for (uint32_t i = 0; i < space->entry_count; i++) {
        link_entry(space, i);
    }
    return true;
}

static void add_entry(seam_space *space, space_entry entry)
{
    space->entries[space->entry_count] = entry;
    link_entry(space, space->entry_count++);
}

bool seam_space_add(seam_space *space, const seam_footprint *item)
{
    if (space == NULL || !make_room(space)) {
        return false;
    }
    seam_footprint kept = *item;
    kept.radius = fmaxf(kept.radius, 0);
    kept.half = (seam_vec2){fmaxf(kept.half.x, 0), fmaxf(kept.half.y, 0)};
    const seam_vec2 turn = is_turned(&kept)
                               ? (seam_vec2){fabsf(kept.x_axis.x), fabsf(kept.x_axis.y)}
                               : (seam_vec2){1, 0};
    const seam_vec2 reach = {kept.half.x * turn.x + kept.half.y * turn.y + kept.radius,
                             kept.half.x * turn.y + kept.half.y * turn.x + kept.radius};
    const int32_t low[2] = {cell_at(kept.center.x - reach.x), cell_at(kept.center.z - reach.y)};
    const int32_t high[2] = {cell_at(kept.center.x + reach.x), cell_at(kept.center.z + reach.y)};
    const uint32_t index = space->count++;
    space->items[index] = kept;
    space->kinds |= kept.kinds;
    if (count_cells(low, high) > MOST_CELLS) {
        add_entry(space, (space_entry){{0, 0}, {1, 1}, kept.kinds, index});
        return true;
    }
    for (int32_t z = low[1]; z <= high[1]; z++) {
        for (int32_t x = low[0]; x <= high[0]; x++) {
            add_entry(space, (space_entry){{x, z}, {low[0], low[1]}, kept.kinds, index});
        }
    }
    return true;
}

// ---- Searching ----

seam_vec3 seam_footprint_offset(const seam_footprint *item, seam_vec3 point)
{
    const seam_vec3 own = to_own_axes(item, seam_vec3_subtract(point, item->center));
    const seam_vec2 half = item->half;
    return seam_footprint_to_world(item,
                                   seam_vec3_make(own.x - seam_clamp(own.x, -half.x, half.x), 0,
                                                  own.z - seam_clamp(own.z, -half.y, half.y)));
}

seam_space_search seam_space_near(const seam_space *space, seam_vec3 point, float reach,
                                  uint32_t kinds)
{
    if (space == NULL || (space->kinds & kinds) == 0) {
        return (seam_space_search){0};
    }
    reach = fmaxf(reach, 0);
    seam_space_search search = {space,
                                point,
                                reach,
                                kinds,
                                {cell_at(point.x - reach), cell_at(point.z - reach)},
                                {cell_at(point.x + reach), cell_at(point.z + reach)},
                                .most_in_cell = UINT32_MAX};
    // Over more cells than there are footprints, it is quicker to look at each of those.
    search.is_everywhere = count_cells(search.low, search.high) > space->count;
    search.link = search.is_everywhere ? 0 : space->large;
    return search;
}

seam_space_search seam_space_sample(const seam_space *space, seam_vec3 point, float reach,
                                    uint32_t kinds, uint32_t most)
{
    seam_space_search search = seam_space_near(space, point, reach, kinds);
    search.most_in_cell = most;
    return search;
}

static const seam_footprint *if_near(const seam_space_search *search, uint32_t index)
{
    const seam_footprint *item = &search->space->items[index];
    const seam_vec3 offset = seam_footprint_offset(item, search->center);
    const float reach = search->reach + item->radius;
    return (item->kinds & search->kinds) && seam_vec3_dot(offset, offset) <= reach * reach ? item
                                                                                           : NULL;
}

/// A footprint in several of the searched cells counts in the lowest of them alone.
static bool counts_here(const seam_space_search *search, const space_entry *entry)
{
    for (uint32_t axis = 0; axis < 2; axis++) {
        const int32_t first = entry->first_cell[axis] > search->low[axis] ? entry->first_cell[axis]
                                                                          : search->low[axis];
        if (entry->cell[axis] != search->cell[axis] || first != search->cell[axis]) {
            return false;
        }
    }
    return true;
}

static bool move_to_next_cell(seam_space_search *search)
{
    if (!search->is_in_grid) {
        search->is_in_grid = true;
        memcpy(search->cell, search->low, sizeof search->cell);
    } else if (search->cell[0] < search->high[0]) {
        search->cell[0]++;
    } else if (search->cell[1] < search->high[1]) {
        search->cell[0] = search->low[0];
        search->cell[1]++;
    } else {
        return false;
    }
    search->link = *chain_of(search->space, search->cell);
    search->seen_in_cell = 0;
    return true;
}

/// Moves along the chain, and returns the footprint that it leaves if that is found.
static const seam_footprint *pass_entry(seam_space_search *search)
{
    const space_entry *entry = &search->space->entries[search->link - 1];
    if ((entry->kinds & search->kinds) == 0) {
        search->link = entry->next_unlike;
        return NULL;
    }
    const bool is_here = memcmp(entry->cell, search->cell, sizeof entry->cell) == 0;
    if (search->is_in_grid && is_here && search->seen_in_cell++ == search->most_in_cell) {
        search->link = 0;
        return NULL;
    }
    search->link = entry->next;
    return !search->is_in_grid || counts_here(search, entry) ? if_near(search, entry->item) : NULL;
}

const seam_footprint *seam_space_next(seam_space_search *search)
{
    const seam_footprint *found = NULL;
    if (search->space == NULL) {
        return NULL;
    }
    while (found == NULL && search->is_everywhere && search->link < search->space->count) {
        found = if_near(search, search->link++);
    }
    while (found == NULL && !search->is_everywhere &&
           (search->link != 0 || move_to_next_cell(search))) {
        found = search->link != 0 ? pass_entry(search) : NULL;
    }
    return found;
}

// ---- Moving circles ----

enum {
    MOST_STRIDES = 64
};

/// Each of these gives the share of the way at which a point enters, or more than 1.
static float enter_circle(seam_vec3 from, seam_vec3 way, float radius)
{
    const float outside = seam_vec3_dot(from, from) - radius * radius;
    const float closing = -seam_vec3_dot(from, way);
    const float square = closing * closing - seam_vec3_dot(way, way) * outside;
    if (outside <= 0) {
        return 0;
    }
    return closing > 0 && square >= 0 ? outside / (closing + sqrtf(square)) : INFINITY;
}

static float enter_box(seam_vec3 from, seam_vec3 way, seam_vec2 half)
{
    const float axes[2][3] = {{from.x, way.x, half.x}, {from.z, way.z, half.y}};
    float enters = 0;
    float leaves = 1;
    for (uint32_t i = 0; i < 2; i++) {
        const float start = axes[i][0];
        const float step = axes[i][1];
        const float edge = copysignf(axes[i][2], step);
        if (step != 0) {
            enters = fmaxf(enters, (-edge - start) / step);
            leaves = fminf(leaves, (edge - start) / step);
        } else if (fabsf(start) > axes[i][2]) {
            return INFINITY;
        }
    }
    return enters <= leaves ? enters : INFINITY;
}

/// A grown box is taken to have square corners.
static float enter(const seam_footprint *item, seam_vec3 from, seam_vec3 way, float radius)
{
    const seam_vec3 start = to_own_axes(item, seam_vec3_subtract(from, item->center));
    way = to_own_axes(item, way);
    const float reach = radius + item->radius;
    const seam_vec2 half = item->half;
    return half.x > 0 || half.y > 0
               ? enter_box(start, way, (seam_vec2){half.x + reach, half.y + reach})
               : enter_circle(start, way, reach);
}

const seam_footprint *seam_space_sweep(const seam_space *space, seam_vec3 from, seam_vec3 to,
                                       float radius, uint32_t kinds,
                                       bool (*accepts)(void *user, const seam_footprint *),
                                       void *user)
{
    const seam_vec3 way = {to.x - from.x, 0, to.z - from.z};
    seam_space_search search = seam_space_near(space, seam_vec3_lerp(from, to, 0.5F),
                                               seam_vec3_length(way) / 2 + radius, kinds);
    const seam_footprint *first = NULL;
    float soonest = INFINITY;
    for (const seam_footprint *found; soonest > 0 && (found = seam_space_next(&search)) != NULL;) {
        const float share = enter(found, from, way, radius);
        if (share <= 1 && share < soonest && (accepts == NULL || accepts(user, found))) {
            soonest = share;
            first = found;
        }
    }
    return first;
}

/// A centre that is inside the box leaves by the nearest side.
static seam_vec3 push_out(const seam_footprint *obstacle, seam_vec3 point, float radius)
{
    const seam_vec3 offset = seam_footprint_offset(obstacle, point);
    const float distance = seam_vec3_length(offset);
    const float reach = radius + obstacle->radius;
    if (distance > 0) {
        return seam_vec3_add(point, seam_vec3_scale(offset, fmaxf(reach - distance, 0) / distance));
    }
    seam_vec3 own = to_own_axes(obstacle, seam_vec3_subtract(point, obstacle->center));
    if (obstacle->half.x - fabsf(own.x) < obstacle->half.y - fabsf(own.z)) {
        own.x = copysignf(obstacle->half.x + reach, own.x);
    } else {
        own.z = copysignf(obstacle->half.y + reach, own.z);
    }
    const seam_vec3 outside = seam_footprint_to_world(obstacle, own);
    return seam_vec3_make(obstacle->center.x + outside.x, point.y, obstacle->center.z + outside.z);
}

seam_vec3 seam_space_slide(const seam_space *space, seam_vec3 from, seam_vec3 motion, float radius)
{
    // Strides of half the radius cannot cross a wall, however thin.
    const uint32_t strides =
        (uint32_t)seam_clamp(ceilf(2 * seam_vec3_length(motion) / radius), 1, MOST_STRIDES);
    seam_vec3 point = from;
    for (uint32_t i = 0; i < strides; i++) {
        point = seam_vec3_add(point, seam_vec3_scale(motion, 1 / (float)strides));
        seam_space_search search = seam_space_near(space, point, radius, SEAM_SPACE_OBSTACLE);
        for (const seam_footprint *found; (found = seam_space_next(&search)) != NULL;) {
            point = push_out(found, point, radius);
        }
    }
    return point;
}
