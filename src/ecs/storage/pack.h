// Packs: the components of a packed query's matches, moved into arrays with no gaps.
//
// A pack only redirects addresses. Each of its rows keeps its home in its columns, and the value
// goes back there when the entity stops matching. All moving waits for the query's next outermost
// loop.
#ifndef SEAM_ECS_PACK_H
#define SEAM_ECS_PACK_H

#include "ecs/queries/query.h"

typedef struct seam_pack_page {
    seam_rows rows;                   ///< Those that are in the pack.
    uint32_t indices[SEAM_PAGE_ROWS]; ///< Where.
} seam_pack_page;

/// The values are in the `packed` array of each term's store.
struct seam_pack {
    seam_query *query;
    bool is_stale; ///< The query's members have changed, on the pages that its tracking marks.
    uint32_t count, capacity;
    seam_entity *entities;
    seam_pack_page **pages; ///< Some are NULL.
    uint32_t page_count, page_capacity;
};

/// NULL for no pack, and where it has nothing.
static inline seam_pack_page *seam_pack_page_at(const seam_pack *pack, uint32_t number)
{
    return pack != NULL && number < pack->page_count ? pack->pages[number] : NULL;
}

/// False, with the cause reported, for a query whose terms cannot be packed.
bool seam_query_may_pack(const seam_query *query);

/// Makes the query's pack hold just its matches. False when a loop has to walk the pages instead:
/// the query is not packed, someone may be holding pointers, or memory has run out.
bool seam_query_update_pack(seam_query *query);

/// Moves the values home and frees the pack, which may be NULL.
void seam_pack_release(seam_pack *pack);
void seam_world_release_packs(seam_world *world);

#endif
