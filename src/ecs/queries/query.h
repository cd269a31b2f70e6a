// The inside of queries.
#ifndef SEAM_ECS_INTERNAL_QUERY_H
#define SEAM_ECS_INTERNAL_QUERY_H

#include "ecs/world.h"

typedef struct seam_store_list {
    seam_store *items[2 * SEAM_MAX_TERMS]; ///< Components, then tags.
    uint32_t count;
} seam_store_list;

/// What a tracking query knows about one page.
typedef struct seam_tracking {
    bool any_changed; ///< False only when `changed` is empty.
    seam_rows changed;
    seam_rows members;
    seam_rows parked; ///< Members that are inactive.
} seam_tracking;

/// The last answer of seam_query_oldest.
typedef struct seam_oldest_memo {
    bool is_known;
    seam_entity entity;
    uint64_t change_count; ///< That of the world's log, at the time.
} seam_oldest_memo;

struct seam_query {
    seam_world *world;
    seam_term terms[SEAM_MAX_TERMS];
    seam_store *stores[SEAM_MAX_TERMS];
    uint32_t term_count;
    uint32_t all_flags;
    seam_store_list required, excluded, any_of;
    bool include_inactive;
    bool skip_disabled;
    bool is_packed;
    bool destroyed;
    seam_query *next_destroyed;
    uint32_t index; ///< Among the world's queries.
    bool lent;      ///< It is a system's, and ends only with that.

    // It tracks its members if it is packed, has a SEAM_CHANGED term, or its system has hooks.
    seam_tracking *tracking; ///< One for each page.
    uint32_t tracking_capacity;
    seam_system *system; ///< Whose hooks to call; may be NULL.
    seam_pack *pack;     ///< NULL until a loop needs it.

    seam_oldest_memo oldest;
};

/// Which of an entity's unsettled changes count.
typedef enum seam_view {
    SEAM_VIEW_CURRENT,
    /// It must match both with and without them: this is what loops visit.
    SEAM_VIEW_STEADY,
} seam_view;

// ---- query.c ----

/// Fills a query from its descriptor, and does no more.
bool seam_query_compile(seam_world *world, const seam_query_desc *desc, seam_query *query);

/// Makes a query that does not track yet.
seam_query *seam_query_add(seam_world *world, const seam_query_desc *desc);

bool seam_query_list_add(seam_world *world, seam_query_list *list, seam_query *query);
void seam_world_free_destroyed_queries(seam_world *world);
void seam_world_release_queries(seam_world *world);

// ---- match.c ----

/// The flags that hide a store's components from the query on one page, or NULL.
static inline const seam_column *seam_query_disabled(const seam_query *query,
                                                     const seam_store *store, uint32_t page_number)
{
    return query->skip_disabled && store->disabled != NULL
               ? seam_store_column(store->disabled, page_number)
               : NULL;
}

void seam_query_match_page(const seam_query *query, const seam_page *page, seam_view view,
                           seam_rows *rows);

/// True only if every row of the page matches. It is quick, and may say no when it cannot tell.
bool seam_query_fills_page(const seam_query *query, uint32_t page_number);

/// Whether a row passes the five filters, alive and active or not.
bool seam_query_passes(const seam_query *query, seam_place place, seam_view view);

/// Whether a loop would visit a row, as things stand.
bool seam_query_matches_steadily(const seam_query *query, seam_place place);

/// The first page from `number` on where the query could match, or the world's page count.
uint32_t seam_query_next_page(const seam_query *query, uint32_t number);

// ---- tracking.c ----

static inline bool seam_query_needs_tracking(const seam_query *query)
{
    return query->is_packed || query->system != NULL || (query->all_flags & SEAM_CHANGED) != 0;
}

/// Starts following the query's members, and admits those that already match, oldest first.
bool seam_query_start_tracking(seam_query *query);

/// Takes the query off the lists that it is on. Only while the world is not held.
void seam_query_stop_tracking(seam_query *query);

/// Has the query's system let every member go.
void seam_query_dismiss_all(seam_query *query);

bool seam_world_reserve_tracking(seam_world *world, uint32_t page_count);

/// Tell each tracking query that an entity has stopped, or begun, to match it.
void seam_trackers_dismiss(seam_world *world, seam_place place, bool is_gone);
void seam_trackers_admit(seam_world *world, seam_place place);

/// Marks rows of one word as changed for every query that watches the store, but for `writer`.
static inline void seam_store_mark_changed(seam_store *store, uint32_t page_number, uint32_t word,
                                           uint64_t rows, const seam_query *writer)
{
    store->marks++;
    for (uint32_t i = 0; i < store->change_watchers.count; i++) {
        const seam_query *watcher = store->change_watchers.items[i];
        if (watcher != writer) {
            watcher->tracking[page_number].any_changed = true;
            watcher->tracking[page_number].changed.words[word] |= rows;
        }
    }
}

static inline void seam_store_mark_slot(seam_store *store, uint32_t slot)
{
    seam_store_mark_changed(store, slot / SEAM_PAGE_ROWS, slot % SEAM_PAGE_ROWS / 64,
                            (uint64_t)1 << (slot % 64), NULL);
}

// ---- loop.c ----

/// Ends the loops that were started after the world's `loops_started` had this value.
void seam_world_stop_loops(seam_world *world, uint64_t after);
uint32_t seam_world_open_loop_count(const seam_world *world);
void seam_world_release_loops(seam_world *world);

#endif
