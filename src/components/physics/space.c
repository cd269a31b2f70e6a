// The grid of the spatial index.
#include "components/physics/space.h"

#include <math.h>
#include <string.h>

enum {
    MOST_CELLS = 16,
    FIRST_CHAINS = 256,
};

static const float CELL_SIZE = 2;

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

void seam_space_clear(seam_space *space)
{
    if (space->entry_count > 0) {
        memset(space->chains, 0, space->chain_count * sizeof *space->chains);
    }
    space->count = space->entry_count = space->large = space->kinds = 0;
}

void seam_space_release(seam_space *space)
{
    seam_free(&space->allocator, space->footprints);
    seam_free(&space->allocator, space->entries);
    seam_free(&space->allocator, space->chains);
}

// ---- Adding ----

/// An entry of the large chain has a first cell that lies beyond its own.
static void link_entry(seam_space *space, uint32_t index)
{
    seam_space_entry *entry = &space->entries[index];
    uint32_t *chain =
        entry->first_cell[0] > entry->cell[0] ? &space->large : chain_of(space, entry->cell);
    entry->next = *chain;
    *chain = index + 1;
}

static bool make_room(seam_space *space)
{
    // Room by footprints, and not by cells, does not grow as the same things move about.
    const size_t usual = 4 * ((size_t)space->count + 1);
    const size_t needed = (usual > space->entry_count ? usual : space->entry_count) + MOST_CELLS;
    if (!seam_reserve(&space->allocator, &space->footprints, &space->capacity,
                      (size_t)space->count + 1, sizeof *space->footprints) ||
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

static void add_entry(seam_space *space, seam_space_entry entry)
{
    space->entries[space->entry_count] = entry;
    link_entry(space, space->entry_count++);
}

bool seam_space_add(seam_space *space, const seam_footprint *footprint)
{
    if (space == NULL || !make_room(space)) {
        return false;
    }
    seam_footprint kept = *footprint;
    kept.radius = fmaxf(kept.radius, 0);
    kept.half = (seam_vec2){fmaxf(kept.half.x, 0), fmaxf(kept.half.y, 0)};
    const seam_vec2 turn = seam_footprint_is_turned(&kept)
                               ? (seam_vec2){fabsf(kept.x_axis.x), fabsf(kept.x_axis.y)}
                               : (seam_vec2){1, 0};
    const seam_vec2 reach = {kept.half.x * turn.x + kept.half.y * turn.y + kept.radius,
                             kept.half.x * turn.y + kept.half.y * turn.x + kept.radius};
    const int32_t low[2] = {cell_at(kept.center.x - reach.x), cell_at(kept.center.z - reach.y)};
    const int32_t high[2] = {cell_at(kept.center.x + reach.x), cell_at(kept.center.z + reach.y)};
    const uint32_t index = space->count++;
    space->footprints[index] = kept;
    space->kinds |= kept.kinds;
    if (count_cells(low, high) > MOST_CELLS) {
        add_entry(space, (seam_space_entry){{0, 0}, {1, 1}, kept.kinds, index});
        return true;
    }
    for (int32_t z = low[1]; z <= high[1]; z++) {
        for (int32_t x = low[0]; x <= high[0]; x++) {
            add_entry(space, (seam_space_entry){{x, z}, {low[0], low[1]}, kept.kinds, index});
        }
    }
    return true;
}

// ---- Searching ----

seam_vec3 seam_footprint_offset(const seam_footprint *footprint, seam_vec3 point)
{
    const seam_vec3 own =
        seam_footprint_to_own(footprint, seam_vec3_subtract(point, footprint->center));
    const seam_vec2 half = footprint->half;
    return seam_footprint_to_world(footprint,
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
                                {cell_at(point.x + reach), cell_at(point.z + reach)}};
    // Over more cells than there are footprints, it is quicker to look at each of those.
    search.is_everywhere = count_cells(search.low, search.high) > space->count;
    search.link = search.is_everywhere ? 0 : space->large;
    return search;
}

static const seam_footprint *if_near(const seam_space_search *search, uint32_t index)
{
    const seam_footprint *footprint = &search->space->footprints[index];
    const seam_vec3 offset = seam_footprint_offset(footprint, search->center);
    const float reach = search->reach + footprint->radius;
    return (footprint->kinds & search->kinds) && seam_vec3_dot(offset, offset) <= reach * reach
               ? footprint
               : NULL;
}

/// A footprint in several of the searched cells counts in the lowest of them alone.
static bool counts_here(const seam_space_search *search, const seam_space_entry *entry)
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
    return true;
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
        if (search->link == 0) {
            continue;
        }
        const seam_space_entry *entry = &search->space->entries[search->link - 1];
        search->link = entry->next;
        if ((entry->kinds & search->kinds) && (!search->is_in_grid || counts_here(search, entry))) {
            found = if_near(search, entry->footprint);
        }
    }
    return found;
}
