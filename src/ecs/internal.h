// What syncs and scenes need of a world besides <seam/ecs.h>.
#ifndef SEAM_ECS_INTERNAL_H
#define SEAM_ECS_INTERNAL_H

#include <seam/ecs.h>

#include "base/internal.h"

/// Both keep and log a failure, and return false.
bool seam_world_fail(seam_world *world, seam_error_code code, const char *format, ...)
    SEAM_PRINTF(3);
bool seam_world_out_of_memory(seam_world *world, const char *purpose);

/// The threads that it was lent, or NULL.
seam_jobs *seam_world_jobs(const seam_world *world);

/// For a query term: optional and changed, it shows the entities whose parent has changed.
extern const seam_type seam_parent_link_type;

/// How many ancestors it has.
uint32_t seam_entity_depth(const seam_world *world, seam_entity entity);

/// Replaces the Transform of an entity that has one. Unlike seam_entity_edit it leaves no pointer
/// to write through, so the world can go on trusting what it knows of other entities' poses.
void seam_entity_write_transform(seam_world *world, seam_entity entity, const seam_transform *pose);

/// Copies a descriptor into an arena, with all that it points to. A NULL value is copied as the
/// type's defaults. False when memory has run out.
bool seam_blueprint_copy(seam_arena *arena, const seam_entity_desc *source, seam_entity_desc *copy);

/// For a spawner of many entities: makes room for their names, and starts fetching one's place.
bool seam_world_reserve_names(seam_world *world, uint32_t count);
void seam_world_prefetch_name(const seam_world *world, const char *name);

/// Puts living entities in the order they were spawned. It does not allocate.
void seam_world_sort_by_age(const seam_world *world, seam_entity *entities, uint32_t count);

// ---- Slots ----
// An entity's id holds its slot. Slots come in pages, and a set of one page's rows is a bit set.

static inline uint32_t seam_slot_of(seam_entity entity)
{
    return (uint32_t)entity.id;
}

/// The slot of a loop's first entity, found without waiting for its id to be read. The others of
/// the run follow it. Not for a packed query.
uint32_t seam_loop_first_slot(const seam_loop *loop);

enum {
    SEAM_PAGE_ROWS = 1024,
    SEAM_PAGE_WORDS = SEAM_PAGE_ROWS / 64,
};

typedef struct seam_rows {
    uint64_t words[SEAM_PAGE_WORDS];
} seam_rows;

static inline bool seam_rows_has(const seam_rows *rows, uint32_t row)
{
    return (rows->words[row / 64] >> (row % 64) & 1) != 0;
}

static inline void seam_rows_add(seam_rows *rows, uint32_t row)
{
    rows->words[row / 64] |= (uint64_t)1 << (row % 64);
}

static inline void seam_rows_remove(seam_rows *rows, uint32_t row)
{
    rows->words[row / 64] &= ~((uint64_t)1 << (row % 64));
}

/// The first row from `start` on that is in the set (`wanted`), or outside it. SEAM_PAGE_ROWS when
/// there is none.
static inline uint32_t seam_rows_find(const seam_rows *rows, uint32_t start, bool wanted)
{
    const uint64_t flip = wanted ? 0 : UINT64_MAX;
    uint64_t allowed = UINT64_MAX << (start % 64);
    for (uint32_t word = start / 64; word < SEAM_PAGE_WORDS; word++) {
        const uint64_t found = (rows->words[word] ^ flip) & allowed;
        if (found != 0) {
            return word * 64 + (uint32_t)__builtin_ctzll(found);
        }
        allowed = UINT64_MAX;
    }
    return SEAM_PAGE_ROWS;
}

/// Visits a set in rising order. The body may change the set.
#define SEAM_FOR_EACH_ROW(row, rows)                                                               \
    for (uint32_t row = seam_rows_find(rows, 0, true); (row) < SEAM_PAGE_ROWS;                     \
         (row) = seam_rows_find(rows, (row) + 1, true))

static inline bool seam_rows_is_empty(const seam_rows *rows)
{
    return seam_rows_find(rows, 0, true) == SEAM_PAGE_ROWS;
}

static inline bool seam_rows_is_full(const seam_rows *rows)
{
    uint64_t common = UINT64_MAX;
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        common &= rows->words[word];
    }
    return common == UINT64_MAX;
}

static inline uint32_t seam_rows_count(const seam_rows *rows)
{
    uint32_t count = 0;
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        count += (uint32_t)__builtin_popcountll(rows->words[word]);
    }
    return count;
}

/// Adds or removes the rows from `start` up to `end`, which is above it.
static inline void seam_rows_fill(seam_rows *rows, uint32_t start, uint32_t end, bool member)
{
    const uint32_t last_word = (end - 1) / 64;
    uint64_t span = UINT64_MAX << (start % 64);
    for (uint32_t word = start / 64; word <= last_word; word++) {
        if (word == last_word) {
            span &= UINT64_MAX >> (63 - (end - 1) % 64);
        }
        rows->words[word] = member ? rows->words[word] | span : rows->words[word] & ~span;
        span = UINT64_MAX;
    }
}

// ---- Ages and names ----

/// Lower for an entity that was spawned earlier, also across a save and a load. 0 for a dead one.
uint64_t seam_entity_birth(const seam_world *world, seam_entity entity);

/// Lets another table take the name of a registered type, for as long as that has no values.
void seam_world_yield_name(const seam_world *world, const seam_type *type);

// ---- Saved games ----
// Loops visit entities in storage order, so a game goes on the same only if each entity is in the
// slot that it had, and each page serves the same group. A save records both.

/// The most that a saved game can bring.
#define SEAM_MAX_GROUPS 1024
/// Every group may leave one page partly empty.
#define SEAM_MAX_SAVED_PAGES (SEAM_MAX_ENTITIES / SEAM_PAGE_ROWS + SEAM_MAX_GROUPS + 1)
#define SEAM_SHORTEST_REPEAT 0.001

typedef struct seam_moment {
    uint64_t step; ///< The next to begin.
    double game_seconds;
    float time_scale;
    bool paused;
    uint64_t seed;
    seam_random random;
} seam_moment;

seam_moment seam_world_get_moment(const seam_world *world);
void seam_world_set_moment(seam_world *world, const seam_moment *moment);

uint32_t seam_world_used_pages(const seam_world *world);
uint64_t seam_world_page_signature(const seam_world *world, uint32_t number);

/// Walks the types of which a component or singleton exists, from a zero cursor until NULL.
const seam_type *seam_world_next_used_type(const seam_world *world, uint32_t *cursor);

/// Walks the pools, from a zero cursor until null.
seam_pool seam_world_next_pool(const seam_world *world, uint32_t *cursor);
/// NULL for a pool that is gone.
const seam_pool_desc *seam_pool_describe(const seam_world *world, seam_pool pool);
/// Writes the slots that are parked, or those in use, oldest first. Returns their count.
uint32_t seam_pool_list(const seam_world *world, seam_pool pool, bool parked, seam_entity *slots);

typedef struct seam_running_timer {
    seam_timer_desc desc;
    double due;      ///< In game time.
    uint64_t number; ///< In the order started.
} seam_running_timer;

/// Walks the running timers in no useful order, from index 0 up to their count.
uint32_t seam_world_timer_count(const seam_world *world);
const seam_running_timer *seam_world_timer_at(const seam_world *world, uint32_t index);

/// Empties the world, leaving room for `page_count` pages, and marks it as restoring. It fails,
/// having changed nothing, inside a loop or hook and when memory runs out.
bool seam_world_begin_restoring(seam_world *world, uint32_t page_count);
void seam_world_end_restoring(seam_world *world);

/// Puts the next page to use for the group with this signature.
bool seam_world_restore_page(seam_world *world, uint64_t signature);

/// A packed query is known by the name of its first term. Its loops visit `entities` in this order.
typedef struct seam_pack_order {
    const char *name;
    const seam_entity *entities; ///< Some may be dead.
    uint32_t count;
} seam_pack_order;

/// Walks the packs, from a zero cursor until false.
bool seam_world_next_pack(const seam_world *world, uint32_t *cursor, seam_pack_order *order);

/// Gives a packed query its order, before the entities are spawned in these slots of pages that are
/// in use. It does nothing if the world has no such query.
bool seam_world_restore_pack(seam_world *world, const char *name, const int32_t *slots,
                             uint32_t count);

/// Spawns in a free slot of a page that is in use.
seam_entity seam_world_spawn_at(seam_world *world, uint32_t slot, const seam_entity_desc *desc);

/// Makes a pool of `desc->size` entities that exist: first those in use, oldest first, and then the
/// parked ones. Another pool may still have its name. Needs a batch.
seam_pool seam_pool_adopt(seam_world *world, const seam_pool_desc *desc, const seam_entity *members,
                          uint32_t live_count);

/// Starts a timer that first fires at a given game time.
seam_timer seam_timer_start_at(seam_world *world, const seam_timer_desc *desc, double due);

#endif
