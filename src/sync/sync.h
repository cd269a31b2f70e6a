// What the parts of a sync share.
//
// For each page of the world that has nodes, a sync keeps a page of its own: copies of the values
// that each node shows, and sets of the rows that need work. Hooks and queries add rows to the
// sets, and a run empties them, so its cost follows what changed.
#ifndef SEAM_SYNC_SYNC_H
#define SEAM_SYNC_SYNC_H

#include "sync/registry.h"

/// The renderable, and each selection that redraws.
#define SEAM_MAX_COPIES (1 + SEAM_MAX_SELECTED)

/// Neighbouring rows of a page whose transforms were written.
typedef struct seam_sync_span {
    const char *transforms; ///< In the world.
    uint32_t first, count;
} seam_sync_span;

typedef struct seam_sync_page {
    bool has_work;          ///< Some row is stale, misplaced, or not hidden as it should be.
    bool has_drawing;       ///< Some row is in one of the three sets that end in a call.
    seam_rows live;         ///< It has a node, which is to stay.
    seam_rows stale;        ///< It has a node, which is to go.
    seam_rows inactive;     ///< Its entity is.
    seam_rows hidden;       ///< Its node is.
    seam_rows misplaced;    ///< Its node may be under the wrong parent.
    seam_rows unparented;   ///< It has a parent but sits at the root, so it shows its world pose.
    seam_rows jumped;       ///< Its last move is not to be blended.
    seam_rows redrawn;      ///< It needs `apply`.
    seam_rows moved;        ///< It needs placing at `current`.
    seam_rows interpolated; ///< It moved in the last step, and is placed anew in each frame.
    seam_rows placed;       ///< `try_place_many` has placed it in this run.
    seam_sync_span unread[SEAM_PAGE_WORDS]; ///< Each has at least the rows of a word.
    uint32_t unread_count;
    uint32_t number;
    // A page may never have more than a few entities, so these are made as its rows are used.
    uint32_t transform_count;
    char *current, *previous;       ///< A transform for each row up to that count.
    char *records[SEAM_PAGE_WORDS]; ///< For each row a seam_sync_record, its copies and its state.
} seam_sync_page;

typedef struct seam_sync_record {
    seam_entity parent;  ///< In the world, when it was last looked at.
    uint32_t has_copies; ///< Bit i: copy i holds a value.
} seam_sync_record;

typedef struct seam_sync_copy {
    const seam_type *type;
    size_t offset; ///< In the record.
} seam_sync_copy;

typedef struct seam_sync_move {
    seam_entity entity, parent;
    uint32_t depth; ///< 0 for a move to the root.
} seam_sync_move;

/// A singleton.
typedef struct seam_sync_roster {
    seam_sync *first;
    bool interpolation_is_off;
} seam_sync_roster;

struct seam_sync {
    seam_sync_desc desc;
    seam_world *world;
    const seam_allocator *allocator;
    seam_sync_roster *roster;
    seam_sync *next;
    seam_system *system; ///< Its query visits the entities whose look or parent changed.
    seam_system *before_step, *after_step;
    seam_query *moves_query;     ///< Visits those whose transform changed.
    seam_query *tree_query;      ///< Made when a node is first unparented; visits whatever moved.
    seam_registry *own_registry; ///< NULL when it was lent one.
    bool nests;
    bool running;

    seam_sync_copy copies[SEAM_MAX_COPIES];
    uint32_t copy_count;
    size_t state_offset, record_size;
    size_t transform_size;
    char *blended; ///< Room for the transforms of one word of rows.

    seam_sync_page **pages;
    uint32_t page_count, page_capacity;
    seam_sync_page **busy_pages; ///< Those that threads are to share. It has room for all.
    uint32_t busy_count, busy_capacity;
    uint32_t unparented_count;
    seam_sync_move *moves;
    uint32_t move_count, move_capacity;
};

/// One entity's place. The page is NULL when the sync has nothing there.
typedef struct seam_sync_row {
    seam_sync_page *page;
    uint32_t row;
} seam_sync_row;

static inline seam_sync_row seam_sync_locate(const seam_sync *sync, seam_entity entity)
{
    const uint32_t number = seam_page_of(entity);
    return (seam_sync_row){number < sync->page_count ? sync->pages[number] : NULL,
                           seam_row_of(entity)};
}

static inline bool seam_sync_is_live(seam_sync_row at)
{
    return at.page != NULL && seam_rows_has(&at.page->live, at.row);
}

/// Of a row that is live or stale.
static inline seam_node_entry *seam_sync_entry(const seam_sync *sync, seam_sync_row at)
{
    return &sync->desc.registry->pages[at.page->number]->entries[at.row];
}

static inline seam_sync_record *seam_sync_record_at(const seam_sync *sync, seam_sync_row at)
{
    return (seam_sync_record *)(at.page->records[at.row / 64] + at.row % 64 * sync->record_size);
}

static inline void seam_sync_mark_redrawn(seam_sync_row at)
{
    seam_rows_add(&at.page->redrawn, at.row);
    at.page->has_drawing = true;
}

/// The rows from `first` on that make `count`, as bits of their word. They lie in one word.
static inline uint64_t seam_row_bits(uint32_t first, uint32_t count)
{
    return (UINT64_MAX >> (64 - count)) << first % 64;
}

// sync.c
bool seam_sync_may_run(const seam_sync *sync);

// storage.c
/// Works out the layout of a record. Returns false when memory has run out.
bool seam_sync_lay_out(seam_sync *sync);
seam_sync_row seam_sync_reserve(seam_sync *sync, seam_entity entity);
/// The copy that a row holds, or NULL.
const void *seam_sync_get_copy(const seam_sync *sync, seam_sync_row at, uint32_t index);
/// A NULL value leaves no copy, and so does running out of memory.
void seam_sync_set_copy(const seam_sync *sync, seam_sync_row at, uint32_t index, const void *value);
/// Forgets all about a row whose node is gone.
void seam_sync_empty_row(seam_sync *sync, seam_sync_row at);
void seam_sync_release_storage(seam_sync *sync);

// nodes.c
void seam_sync_entity_removed(seam_system *system, seam_entity entity);
void seam_sync_entity_parked(seam_system *system, seam_entity entity);
void seam_sync_entity_resumed(seam_system *system, seam_entity entity);
/// Frees, hides, shows, makes and replaces nodes.
void seam_sync_update_nodes(seam_sync *sync);
void seam_sync_apply(const seam_sync *sync, seam_sync_row at, const void *transform);

// parents.c
/// The entity whose node this entity's node belongs under, or null.
seam_entity seam_sync_node_parent(const seam_sync *sync, seam_entity entity);
void seam_sync_mark_misplaced(const seam_sync *sync, seam_entity entity);
void seam_sync_mark_children(const seam_sync *sync, seam_entity parent);
void seam_sync_set_unparented(seam_sync *sync, seam_sync_row at, bool unparented);
/// Decides where misplaced nodes belong, which `move_nodes` then carries out.
void seam_sync_plan_moves(seam_sync *sync);
void seam_sync_move_nodes(seam_sync *sync);

// motion.c
/// Reads one transform afresh, and makes the node jump there.
void seam_sync_jump(const seam_sync *sync, seam_sync_row at);
/// Reads the transforms that changed. With `interpolates`, they did so in the step that is ending.
/// Long spans are left unread, and their pages listed as busy.
void seam_sync_find_motion(seam_sync *sync, bool interpolates);
void seam_sync_read_spans(const seam_sync *sync, seam_sync_page *page, bool interpolates);

// drawing.c
/// Offers the nodes that only need placing to `try_place_many`. Safe for several pages at once.
void seam_sync_try_placing(const seam_sync *sync, seam_sync_page *page);
/// Places and applies the nodes that still need it.
void seam_sync_draw(const seam_sync *sync);

// parallel.c
/// Reads all the transforms that changed.
void seam_sync_read_motion(seam_sync *sync, bool interpolates);
/// Reads them outside a step, and tries placing each page's nodes while it is in the cache.
void seam_sync_read_and_place(seam_sync *sync);

#endif
