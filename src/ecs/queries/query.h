// The inside of queries and loops.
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
    bool destroyed;
    bool lent; ///< It is a system's, and ends only with that.

    // A query tracks its members if it has a SEAM_CHANGED term, or its system has entity hooks.
    seam_tracking *tracking; ///< One for each page.
    uint32_t tracking_capacity;
    seam_system *system; ///< Whose hooks to call; may be NULL.

    seam_oldest_memo oldest;
};

/// Which of an entity's unsettled changes count.
typedef enum seam_view {
    SEAM_VIEW_CURRENT,
    /// It must match both with and without them: this is what loops visit.
    SEAM_VIEW_STEADY,
} seam_view;

/// A walk over the chosen rows of one page. Once entered, it changes nothing in the world.
typedef struct seam_walk {
    seam_loop loop;
    const seam_query *query;
    const seam_page *page;
    uint32_t position; ///< The rows before it are done.
    uint32_t run_end;  ///< The rows from `position` up to here continue the run in hand.
    uint32_t term_count;
    uint32_t strides[SEAM_MAX_TERMS];
    const seam_column *columns[SEAM_MAX_TERMS];
    seam_rows rows;
} seam_walk;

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

/// The first page from `number` on where the query could match, or the world's page count.
uint32_t seam_query_next_page(const seam_query *query, uint32_t number);

// ---- tracking.c ----

/// Starts following the query's members, and admits those that already match, oldest first.
bool seam_query_start_tracking(seam_query *query);

/// Has the query's system let every member go.
void seam_query_dismiss_all(seam_query *query);

bool seam_world_reserve_tracking(seam_world *world, uint32_t page_count);
bool seam_world_tracks_bare_entities(const seam_world *world);

/// Tell each tracking query that an entity has stopped, or begun, to match it.
void seam_trackers_dismiss(seam_world *world, seam_place place, bool is_gone);
void seam_trackers_admit(seam_world *world, seam_place place);

/// Marks rows as changed for every query that watches the store, but for `writer`.
static inline void seam_store_mark_changed(seam_store *store, uint32_t page_number, uint32_t start,
                                           uint32_t end, const seam_query *writer)
{
    store->marks++;
    for (uint32_t i = 0; i < store->change_watchers.count; i++) {
        const seam_query *watcher = store->change_watchers.items[i];
        if (watcher != writer) {
            watcher->tracking[page_number].any_changed = true;
            seam_rows_fill(&watcher->tracking[page_number].changed, start, end, true);
        }
    }
}

// ---- loop.c ----

/// Starts a walk over the rows of a page that the query should visit. False when there are none.
bool seam_walk_enter(seam_walk *walk, const seam_query *query, uint32_t page_number);

/// Hands out the next run, or its first entity alone. False when the page is done.
bool seam_walk_next(seam_walk *walk, bool single);

/// Records that the run in hand was visited: its changes are seen, and what can be written is
/// marked. Needed only while seam_query_notes_visits holds.
void seam_walk_note_visit(const seam_walk *walk);
bool seam_query_notes_visits(const seam_query *query);

/// Memory that lasts until the loop ends, or NULL. Safe on any thread.
void *seam_walk_take_scratch(const seam_walk *walk, size_t size);

/// Ends the loops that were started after the world's `loops_started` had this value.
void seam_world_stop_loops(seam_world *world, uint64_t after);
uint32_t seam_world_open_loop_count(const seam_world *world);
void seam_world_release_loops(seam_world *world);

#endif
