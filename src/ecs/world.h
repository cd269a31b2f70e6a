// The inside of a world, and what the files of this folder offer each other.
#ifndef SEAM_ECS_INTERNAL_WORLD_H
#define SEAM_ECS_INTERNAL_WORLD_H

#include "ecs/announce.h"
#include "ecs/entities/change_log.h"
#include "ecs/entities/world_pose.h"
#include "ecs/storage/storage.h"
#include "ecs/systems/timer.h"

enum {
    SEAM_TYPE_CACHE_BITS = 9,
    SEAM_TYPE_CACHE_SIZE = 1 << SEAM_TYPE_CACHE_BITS,
    SEAM_NO_GROUP = UINT16_MAX,
    SEAM_MAX_PLAIN_SPAWN = 16, ///< Components that a spawn can have and still take the short way.
};

typedef struct seam_cached_type {
    const seam_type *type;
    seam_store *store;
} seam_cached_type;

typedef struct seam_service_entry {
    const seam_service *service;
    void *instance;
} seam_service_entry;

/// The columns that the last plain spawn wrote. Spawns come in runs, so the next likely does too.
typedef struct seam_recent_spawn {
    seam_page *page; ///< NULL when there is nothing to repeat.
    uint32_t count;
    struct {
        const seam_type *type;
        seam_column *column; ///< It has its array.
        size_t size;
    } parts[SEAM_MAX_PLAIN_SPAWN];
} seam_recent_spawn;

/// The rows that were got for writing since the running system's turn began.
typedef struct seam_write_marks {
    seam_index_map by_column;
    seam_rows *rows;
    uint32_t count, capacity;
    bool is_incomplete; ///< Memory ran out, so a row that is missing proves nothing.
} seam_write_marks;

typedef struct seam_loop_state seam_loop_state;
typedef struct seam_pool_state seam_pool_state;
typedef struct seam_races seam_races;
typedef struct seam_recorder seam_recorder;
typedef struct seam_removal seam_removal;

struct seam_world {
    // Storage.
    seam_page **pages;
    uint32_t page_count, page_capacity;
    uint32_t used_page_count; ///< The rest are empty and in no group, as after clearing the world.
    uint16_t *open_groups;    ///< For each page: its group if it has room, or else SEAM_NO_GROUP.
    uint32_t open_group_capacity;
    seam_group *groups;
    uint32_t group_count, group_capacity;
    uint32_t recent_group;
    seam_index_map groups_by_signature;
    // Pages and columns are kept apart from their long arrays, so that they stay in the cache.
    seam_arena page_arena, column_arena, cell_arena, id_arena, annex_arena;
    seam_column *spare_columns;
    uint32_t entity_count;
    uint64_t births;
    seam_recent_spawn recent_spawn;

    // Settling.
    uint32_t holds; ///< Loops, batches and hooks in progress.
    uint32_t batches;
    /// Even a plain change has someone to tell: a listener, the race detector, or a tracking query
    /// that requires nothing.
    bool settles_everything;
    bool refuses_changes; ///< Set while an endless chain of hooks is being cut off.
    bool has_unsettled;
    uint32_t first_queued, last_queued; ///< Slots plus 1.
    uint64_t structure_version;         ///< Rises with each change made under a hold.
    seam_entity departing;              ///< Whose outgoing components can be read just now.
    const seam_removal *removals;       ///< Those whose hooks are running.
    seam_change_log changes;

    seam_pose_cache poses;

    // Component types and tags.
    seam_store **stores;
    uint32_t store_count, store_capacity;
    seam_index_map stores_by_type, stores_by_name, stores_by_tag;
    seam_store *inactive;
    seam_store *parent_link; ///< Holds nothing; it is marked when an entity's parent changes.
    seam_index_map slots_by_name;

    // Queries and systems.
    seam_query_list queries;
    seam_query_list trackers; ///< The queries that follow their members, in the order of systems.
    uint32_t bare_tracker_count;   ///< Of those that an entity with no components can match.
    seam_query *destroyed_queries; ///< They are freed when the outermost hold ends.
    seam_loop_state *open_loops, *spare_loops;
    uint64_t loops_started;
    seam_system **systems;
    uint32_t system_count, system_capacity;
    seam_index_map systems_by_name; ///< Of those that are not removed.
    uint32_t systems_added;
    bool systems_unsorted, trackers_unsorted;
    const seam_system *running;
    uint32_t scopes; ///< Callbacks of systems in progress.
    bool updating, stepping, restoring;
    bool initialized;

    seam_clock clock;
    bool was_told_to_pause;
    uint32_t pause_holds;
    double steps_per_second;
    double backlog; ///< In steps.
    uint32_t max_steps_per_frame;
    seam_timers timers;
    uint64_t seed;
    seam_random random;

    seam_index_map pools_by_name; ///< 1 + the index of each that is in use.
    seam_pool_state **pools;
    uint32_t pool_count, pool_capacity;
    uint32_t first_free_pool; ///< All before it are in use.
    seam_service_entry *services;
    uint32_t service_count, service_capacity;

    seam_bus *bus;
    const uint32_t *bus_route_count;
    seam_event events[SEAM_ANNOUNCEMENT_COUNT];
    seam_jobs *jobs;
    seam_recorder *recorder;
    bool recording;     ///< A parallel system is running.
    seam_races *races;  ///< NULL while the detector is off.
    bool checks_writes; ///< Because that was asked for, or the detector is on.
    bool wants_write_check;
    seam_write_marks marks;
    seam_index_map reported; ///< Misuses and races, by their hashes.
    seam_context context;
    seam_allocator logging_allocator;
    seam_error error;
    /// The first types, in a table that is never more than half full and can be probed inline.
    seam_cached_type type_cache[SEAM_TYPE_CACHE_SIZE];
};

// ---- world.c ----

/// True the first time that it is asked about a hash.
bool seam_world_is_news(seam_world *world, uint64_t hash);

/// As seam_world_fail, for a mistake that a system will make again and again: each text is logged
/// once for each system. Safe on any thread.
void seam_world_report_misuse(seam_world *world, const char *format, ...) SEAM_PRINTF(2);

/// False, with the refusal reported, when the world cannot be changed just now.
bool seam_world_may_change(seam_world *world, const char *action);

/// Works `settles_everything` out again.
void seam_world_refresh(seam_world *world);

/// Whether a change to plain storage is complete once its bits are flipped.
static inline bool seam_world_is_quiet(const seam_world *world)
{
    return world->holds == 0 && !world->settles_everything;
}

// ---- page.c ----

/// A signature that is new when there are `most` groups gets the shared one.
bool seam_world_find_group(seam_world *world, uint64_t signature, uint32_t most, uint16_t *group);

/// Makes a page's side array, given the address of its pointer, if it is not there yet.
bool seam_page_reserve_side(seam_world *world, seam_page *page, void *array_address,
                            size_t item_size);

/// Frees all that the pages of an empty world hold but their generations, and puts them out of use.
void seam_world_strip_pages(seam_world *world);

static inline seam_place seam_world_slot(const seam_world *world, uint32_t slot)
{
    return (seam_place){world->pages[slot / SEAM_PAGE_ROWS], slot % SEAM_PAGE_ROWS};
}

/// Where a living entity is.
static inline seam_place seam_world_locate(const seam_world *world, seam_entity entity)
{
    const uint32_t slot = seam_slot_of(entity);
    if (SEAM_LIKELY(slot / SEAM_PAGE_ROWS < world->page_count)) {
        const seam_place place = seam_world_slot(world, slot);
        if (SEAM_LIKELY(seam_place_entity(place).id == entity.id &&
                        seam_rows_has(&place.page->alive, place.row))) {
            return place;
        }
    }
    return (seam_place){0};
}

static inline bool seam_world_is_departing(const seam_world *world, seam_entity entity)
{
    return entity.id != 0 && entity.id == world->departing.id;
}

/// Where an entity is that is alive, or whose last hooks are running.
static inline seam_place seam_world_locate_readable(const seam_world *world, seam_entity entity)
{
    return seam_world_is_departing(world, entity) ? seam_world_slot(world, seam_slot_of(entity))
                                                  : seam_world_locate(world, entity);
}

/// Frees the slot of a dead entity that holds nothing any more.
static inline void seam_world_free_slot(seam_world *world, seam_place place)
{
    seam_page *page = place.page;
    seam_place_next_generation(place);
    seam_rows_remove(&page->occupied, place.row);
    if (place.row / 64 < page->first_open_word) {
        page->first_open_word = place.row / 64;
    }
    if (page->occupied_count-- == SEAM_PAGE_ROWS) {
        seam_group *group = &world->groups[page->group];
        world->open_groups[page->number] = page->group;
        group->open_page = page->number < group->open_page ? page->number : group->open_page;
    }
}

// ---- column.c ----

seam_column *seam_store_open_column(seam_world *world, seam_store *store, seam_page *page);
bool seam_column_is_empty(const seam_column *column);

/// A row needs room before it is given a value, and may lose it once the value is gone.
bool seam_column_has_room(const seam_column *column, uint32_t row);
bool seam_column_make_room(seam_world *world, seam_column *column, seam_place place);

/// Where a row's value is while it is not packed.
void *seam_column_home(const seam_column *column, uint32_t row);

/// The row, up to `limit`, before which the values lie as in one array with that of `start`.
uint32_t seam_column_stretch_end(const seam_column *column, uint32_t start, uint32_t limit);

/// Works `first_in_array` out again.
void seam_column_refresh(seam_column *column);

/// Only while nothing is walking the page's columns.
void seam_page_drop_unused_tags(seam_world *world, seam_page *page);

// ---- store.c ----

seam_store *seam_world_add_store(seam_world *world, seam_store_kind kind, const char *name);
void seam_store_destroy(seam_world *world, seam_store *store);

/// `find` gives NULL for what the world has not met; `open` registers it.
seam_store *seam_world_find_uncached_store(const seam_world *world, const seam_type *type);
seam_store *seam_world_open_store(seam_world *world, const seam_type *type);
seam_store *seam_world_find_tag(const seam_world *world, const char *tag);
seam_store *seam_world_open_tag(seam_world *world, const char *tag);

bool seam_store_holds_values(const seam_store *store);
void seam_store_stop_being_plain(seam_world *world, seam_store *store);

/// Fills raw memory with an owned copy of `source`, or of the defaults.
bool seam_store_construct(seam_world *world, const seam_store *store, void *value,
                          const void *source);
void seam_store_destruct(seam_world *world, const seam_store *store, void *value);

/// Replaces an owned value. `source` may point into it.
bool seam_store_replace(seam_world *world, seam_store *store, void *value, const void *source);

/// Removes the singleton, if there is one. In singleton.c.
bool seam_store_drop_singleton(seam_world *world, seam_store *store);

/// Where the cache first looks for a type.
static inline uint32_t seam_type_cache_home(const seam_type *type)
{
    return (uint32_t)(uintptr_t)type * 0x9e3779b1U >> (32 - SEAM_TYPE_CACHE_BITS);
}

/// Where the cache has a type, or would put it.
static inline uint32_t seam_world_cache_index(const seam_world *world, const seam_type *type)
{
    uint32_t index = seam_type_cache_home(type);
    while (SEAM_UNLIKELY(world->type_cache[index].type != type) &&
           world->type_cache[index].type != NULL) {
        index = (index + 1) % SEAM_TYPE_CACHE_SIZE;
    }
    return index;
}

static inline seam_store *seam_world_cached_store(const seam_world *world, const seam_type *type)
{
    return world->type_cache[seam_world_cache_index(world, type)].store;
}

static inline seam_store *seam_world_find_store(const seam_world *world, const seam_type *type)
{
    seam_store *store = seam_world_cached_store(world, type);
    return SEAM_LIKELY(store != NULL) ? store : seam_world_find_uncached_store(world, type);
}

// ---- settle.c ----

void seam_world_hold(seam_world *world);

/// Ends a hold. The outermost one settles every entity that was changed.
void seam_world_let_go(seam_world *world);

/// Notes, under a hold, that an entity's structure has changed.
void seam_world_queue(seam_world *world, seam_place place);

/// Runs one entity's hooks and events ahead of its turn. Needs a hold.
void seam_world_settle(seam_world *world, seam_place place);

/// Completes one waiting removal. Fails from inside that removal's own hooks.
bool seam_world_complete_removal(seam_world *world, seam_place place, seam_column *column);

// ---- component.c ----

/// Gives a living entity a component or tag that it lacks. Needs a hold.
bool seam_world_attach(seam_world *world, seam_place place, seam_store *store, const void *value);

/// Takes one away, and returns whether it was there. Needs a hold.
bool seam_world_detach(seam_world *world, seam_place place, const seam_store *store);

/// Frees a row's value and makes the row absent, telling nobody.
void seam_column_erase(seam_world *world, seam_column *column, uint32_t row);

/// Whether an entity has a component or tag, counting those of `departing` that are on their way.
const seam_column *seam_world_readable_column(const seam_world *world, seam_entity entity,
                                              const seam_store *store);

/// Walks the readable columns of one kind that an entity has. Start with `after` as NULL.
const seam_column *seam_world_next_column(const seam_world *world, seam_entity entity,
                                          seam_store_kind kind, const seam_column *after);

// ---- entity.c ----

/// Where a living entity is that may be changed now. Otherwise nowhere, with the cause reported.
seam_place seam_world_locate_to_change(seam_world *world, seam_entity entity, const char *action);

/// Kills an entity and its descendants, leaving the rest to settling. Needs a hold.
void seam_world_kill(seam_world *world, seam_place root);

// ---- name.c ----

typedef struct seam_entity_label {
    char text[128];
} seam_entity_label;

/// An entity as messages call it: its name in quotes, or else its id.
seam_entity_label seam_world_label(const seam_world *world, seam_entity entity);

/// Frees a dying entity's name for others, while its last hooks can still read it.
void seam_world_retire_name(seam_world *world, seam_place place);

// ---- hierarchy.c ----

/// Each is nowhere when there is none.
seam_place seam_world_parent_of(const seam_world *world, seam_place place);
seam_place seam_world_first_child_of(const seam_world *world, seam_place place);

/// Walks the descendants of `root`, parents first. Start with `current` at the root.
seam_place seam_world_next_descendant(const seam_world *world, seam_place root, seam_place current);

void seam_world_leave_parent(seam_world *world, seam_place place);

#endif
