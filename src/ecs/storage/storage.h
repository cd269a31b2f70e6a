// How entities and components are laid out.
//
// An entity id is a generation above a slot. Slots come in pages; each component type, or tag, that
// some entity of a page has gets a column there: one value for each row, and bits that say which
// rows are in use. So a component is found by arithmetic, adding or removing one flips a bit, a
// query is a few ANDs for each page, and nothing ever moves.
//
// A column's values lie in an array as long as the page. To keep arrays full, each page belongs to
// a group, and an entity goes to the group of the components it is spawned with. A column that has
// only a few values keeps them in cells instead; see column.c.
#ifndef SEAM_ECS_STORAGE_H
#define SEAM_ECS_STORAGE_H

#include "ecs/internal.h"

#define SEAM_FIRST_GENERATION 1

typedef struct seam_store seam_store;
typedef struct seam_cells seam_cells;
typedef struct seam_pack seam_pack;

/// A row is absent, being added (both bits), settled (`present` alone), or being removed
/// (`unsettled` alone). It holds a value in the last three.
typedef struct seam_column {
    char *values;            ///< The array. NULL until it is worth having.
    uint32_t first_in_array; ///< The values of earlier rows may be in cells, or in a pack.
    uint32_t page_number;
    /// The page's ids, so that a read need not visit the page. NULL while it `has_first_ids`.
    const seam_entity *reused_ids;
    seam_store *store;
    struct seam_column *next; ///< In the page, by the order of the stores.
    seam_rows present;
    seam_rows unsettled;
    seam_cells *cells; ///< For the values that came before the array. May be NULL.
} seam_column;

typedef enum seam_store_kind {
    SEAM_STORE_COMPONENT,
    SEAM_STORE_TAG,
    SEAM_STORE_INACTIVE, ///< The tag that queries exclude unless told otherwise.
    SEAM_STORE_FLAG,     ///< Bits that no query or hook looks at, so they need no settling.
} seam_store_kind;

typedef struct seam_query_list {
    seam_query **items;
    uint32_t count, capacity;
} seam_query_list;

/// All that a world keeps for one component type or tag.
struct seam_store {
    /// The columns of the pages from `first_page` on; some are NULL.
    seam_column **columns;
    uint32_t first_page, page_count;
    uint32_t size;
    /// Values are mere bytes and nothing watches them. Once false, it stays so.
    bool plain;
    bool owns_memory;
    bool yields_name;
    uint64_t name_hash;

    seam_store_kind kind;
    uint32_t order; ///< In which the world met it.
    uint32_t column_capacity;
    /// Holds the values of all its columns, end to end, so that a loop streams through memory.
    seam_arena values;
    seam_pack *pack; ///< Where a packed query keeps the values of its matches, or NULL.
    char *packed;    ///< Those values.
    char *name;
    seam_component_desc desc;
    seam_query_list change_watchers;
    uint64_t marks;       ///< How often rows were marked as changed. It misses none while watched.
    seam_store *disabled; ///< The flag behind seam_entity_set_enabled, once that is used.
    void *singleton;
    void *spare; ///< Room for one value, where a replacement is built before the old one goes.
};

/// Links between slots. Each holds a slot plus 1, or 0 for none.
typedef struct seam_family {
    uint32_t parent;
    uint32_t first_child, last_child;
    uint32_t previous_sibling, next_sibling;
    uint32_t depth; ///< How many ancestors it has.
} seam_family;

typedef struct seam_pool_place {
    uint32_t pool; ///< Its index plus 1, or 0 for none.
    uint32_t member;
} seam_pool_place;

/// Reserved with each page, so that needing it cannot fail, but left untouched until then.
typedef struct seam_page_annex {
    uint64_t births[SEAM_PAGE_ROWS];
    uint32_t next_queued[SEAM_PAGE_ROWS];
} seam_page_annex;

typedef struct seam_page {
    /// The id of each row's entity, or of the next one that it will hold.
    seam_entity *ids;
    seam_rows alive;
    seam_rows occupied; ///< Alive, or dead and not yet settled.
    uint32_t number;
    uint32_t occupied_count;
    uint32_t first_open_word; ///< No earlier word of `occupied` has a gap.
    uint16_t group;
    /// Every column is plain and there are no side arrays. Once false, it stays so.
    bool plain;
    /// No row has been reused, so an id can be checked without waiting for `ids` to be fetched.
    bool has_first_ids;
    bool has_new_tag; ///< So it is time to drop the columns of tags that nothing has any more.
    seam_column *columns;
    const struct seam_page *predecessor; ///< The group's page before this one, or NULL.
    uint64_t credit; ///< Bytes a row that arrays may take here before they have proved their use.

    // Side arrays, one item a row, made when first needed.
    char **names;
    seam_family *families;
    seam_pool_place *pool_places;

    seam_rows unborn; ///< Spawned, and not yet settled.
    seam_rows queued; ///< Waiting to be settled.
    /// Births number the spawns. While those of a page are consecutive, the first gives them all.
    bool births_are_consecutive;
    uint64_t first_birth;
    seam_page_annex *annex;
} seam_page;

/// The pages of entities that were spawned with one set of components.
typedef struct seam_group {
    uint64_t signature; ///< The sum of the components' name hashes.
    uint32_t open_page; ///< No earlier page of the group has room.
    const seam_page *last_page;
} seam_group;

/// Where an entity is kept. `page` is NULL for nowhere.
typedef struct seam_place {
    seam_page *page;
    uint32_t row;
} seam_place;

static inline uint32_t seam_place_slot(seam_place place)
{
    return place.page->number * SEAM_PAGE_ROWS + place.row;
}

static inline seam_entity seam_place_entity(seam_place place)
{
    return place.page->ids[place.row];
}

static inline uint64_t seam_page_birth(const seam_page *page, uint32_t row)
{
    return page->births_are_consecutive ? page->first_birth + row : page->annex->births[row];
}

/// Whether `entity` is the id that its row has now.
static inline bool seam_column_knows_id(const seam_column *column, seam_entity entity)
{
    return column->reused_ids == NULL
               ? entity.id >> 32 == SEAM_FIRST_GENERATION
               : column->reused_ids[seam_slot_of(entity) % SEAM_PAGE_ROWS].id == entity.id;
}

/// In page.c.
void seam_page_start_reusing_ids(seam_page *page);

/// Kills the row's id and readies the next. Generations skip 0, so no id is ever null.
static inline void seam_place_next_generation(seam_place place)
{
    if (place.page->has_first_ids) {
        seam_page_start_reusing_ids(place.page);
    }
    const uint64_t one_generation = (uint64_t)1 << 32;
    uint64_t *id = &place.page->ids[place.row].id;
    *id += *id >> 32 == UINT32_MAX ? 2 * one_generation : one_generation;
}

static inline seam_column *seam_store_column(const seam_store *store, uint32_t page_number)
{
    const uint32_t index = page_number - store->first_page;
    return index < store->page_count ? store->columns[index] : NULL;
}

/// A NULL store is one that the world has not met.
static inline bool seam_store_has(const seam_store *store, seam_place place)
{
    const seam_column *column = store != NULL ? seam_store_column(store, place.page->number) : NULL;
    return column != NULL && seam_rows_has(&column->present, place.row);
}

/// In column.c. Both are for a row that has room for a value.
void *seam_column_find_value(const seam_column *column, uint32_t row);

static inline void *seam_column_value(const seam_column *column, uint32_t row)
{
    return SEAM_LIKELY(row >= column->first_in_array)
               ? column->values + (size_t)row * column->store->size
               : seam_column_find_value(column, row);
}

static inline bool seam_column_is_adding(const seam_column *column, uint32_t row)
{
    return seam_rows_has(&column->unsettled, row) && seam_rows_has(&column->present, row);
}

static inline bool seam_column_is_removing(const seam_column *column, uint32_t row)
{
    return seam_rows_has(&column->unsettled, row) && !seam_rows_has(&column->present, row);
}

#endif
