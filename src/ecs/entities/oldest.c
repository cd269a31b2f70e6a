// A query's oldest match. Systems ask for it once for each entity, so the answer is kept: it stands
// while that entity matches, unless one of those that have changed since is an older match.
#include "ecs/queries/query.h"

typedef struct candidate {
    seam_entity entity;
    uint64_t birth;
} candidate;

static const candidate nobody = {{0}, UINT64_MAX};

static candidate candidate_at(seam_place place)
{
    return (candidate){seam_place_entity(place), seam_page_birth(place.page, place.row)};
}

uint64_t seam_entity_birth(const seam_world *world, seam_entity entity)
{
    const seam_place place = seam_world_locate(world, entity);
    return place.page != NULL ? candidate_at(place).birth : 0;
}

static candidate older_of(candidate a, candidate b)
{
    return b.birth < a.birth ? b : a;
}

static candidate search_page(const seam_query *query, seam_page *page)
{
    candidate oldest = nobody;
    seam_rows rows;
    seam_query_match_page(query, page, SEAM_VIEW_CURRENT, &rows);
    SEAM_FOR_EACH_ROW (row, &rows) {
        oldest = older_of(oldest, candidate_at((seam_place){page, row}));
        if (page->births_are_consecutive) {
            break;
        }
    }
    return oldest;
}

static seam_entity search(const seam_query *query)
{
    const seam_world *world = query->world;
    candidate oldest = nobody;
    for (uint32_t number = seam_query_next_page(query, 0); number < world->page_count;
         number = seam_query_next_page(query, number + 1)) {
        seam_page *page = world->pages[number];
        if (page->occupied_count != 0 &&
            (!page->births_are_consecutive || page->first_birth < oldest.birth)) {
            oldest = older_of(oldest, search_page(query, page));
        }
    }
    return oldest.entity;
}

/// Brings the last answer up to date. Returns false when only a search can.
static bool recall(const seam_query *query, seam_entity *answer)
{
    const seam_world *world = query->world;
    const seam_change_log *log = &world->changes;
    const seam_oldest_memo *memo = &query->oldest;
    // A plain spawn is not logged. It is the youngest, so it counts only where none matched.
    const bool stands =
        memo->entity.id != 0 ? seam_query_matches(query, memo->entity) : query->required.count != 0;
    if (!memo->is_known || !stands || !seam_change_log_reaches(log, memo->change_count)) {
        return false;
    }
    const seam_place kept = seam_world_locate(world, memo->entity);
    candidate oldest = kept.page != NULL ? candidate_at(kept) : nobody;
    for (uint64_t i = memo->change_count; i < log->count; i++) {
        const seam_place place = seam_world_slot(world, seam_change_log_at(log, i));
        if (seam_query_matches(query, seam_place_entity(place))) {
            oldest = older_of(oldest, candidate_at(place));
        }
    }
    *answer = oldest.entity;
    return true;
}

/// Plain components come and go unlogged, which is quicker. They give that up only for a question
/// from inside a loop or a hook, since that is the kind that comes for each entity.
static bool have_logged(seam_world *world, const seam_store_list *stores)
{
    bool is_logged = true;
    for (uint32_t i = 0; i < stores->count; i++) {
        seam_store *store = stores->items[i];
        if (store->kind == SEAM_STORE_COMPONENT && store->plain) {
            is_logged &= world->holds != 0;
            if (world->holds != 0) {
                seam_store_stop_being_plain(world, store);
            }
        }
    }
    return is_logged;
}

seam_entity seam_query_oldest(const seam_query *query)
{
    seam_world *world = query->world;
    seam_entity oldest;
    const bool was_recalled = recall(query, &oldest);
    if (!was_recalled) {
        oldest = search(query);
    }
    if (!world->recording) {
        const bool is_logged = was_recalled || (have_logged(world, &query->required) &&
                                                have_logged(world, &query->excluded) &&
                                                have_logged(world, &query->any_of));
        ((seam_query *)query)->oldest = (seam_oldest_memo){is_logged, oldest, world->changes.count};
    }
    return oldest;
}
