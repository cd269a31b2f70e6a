// Which entities pass a query's filters.
#include "ecs/queries/query.h"

/// The rows of one word that have a store, with and without the changes that are unsettled.
typedef struct presence {
    uint64_t now, before;
} presence;

static inline presence presence_in(const seam_column *column, uint32_t word, bool steady)
{
    const uint64_t now = column->present.words[word];
    return (presence){now, steady ? now ^ column->unsettled.words[word] : now};
}

/// Some words of a page's rows, being narrowed down.
typedef struct selection {
    const seam_query *query;
    uint32_t page_number;
    uint32_t first_word, word_count;
    bool steady;
    uint64_t *restrict words;
} selection;

/// `disabled` may be NULL.
static inline presence enabled_in(const seam_column *column, const seam_column *disabled,
                                  uint32_t word, bool steady)
{
    const presence having = presence_in(column, word, steady);
    const presence off = disabled != NULL ? presence_in(disabled, word, steady) : (presence){0, 0};
    return (presence){having.now & ~off.now, having.before & ~off.before};
}

static inline void require(selection chosen, const seam_store *store)
{
    const seam_column *column = seam_store_column(store, chosen.page_number);
    if (column == NULL) {
        memset(chosen.words, 0, chosen.word_count * sizeof *chosen.words);
        return;
    }
    const seam_column *disabled = seam_query_disabled(chosen.query, store, chosen.page_number);
    for (uint32_t i = 0; i < chosen.word_count; i++) {
        const presence having = enabled_in(column, disabled, chosen.first_word + i, chosen.steady);
        chosen.words[i] &= having.now & having.before;
    }
}

static inline void exclude(selection chosen, const seam_store *store)
{
    const seam_column *column = seam_store_column(store, chosen.page_number);
    const seam_column *disabled = seam_query_disabled(chosen.query, store, chosen.page_number);
    for (uint32_t i = 0; column != NULL && i < chosen.word_count; i++) {
        const presence having = enabled_in(column, disabled, chosen.first_word + i, chosen.steady);
        chosen.words[i] &= ~(having.now | having.before);
    }
}

static void require_any(selection chosen, const seam_store_list *stores)
{
    for (uint32_t i = 0; i < chosen.word_count; i++) {
        presence any = {0, 0};
        for (uint32_t which = 0; which < stores->count; which++) {
            const seam_store *store = stores->items[which];
            const seam_column *column = seam_store_column(store, chosen.page_number);
            if (column != NULL) {
                const presence having =
                    enabled_in(column, seam_query_disabled(chosen.query, store, chosen.page_number),
                               chosen.first_word + i, chosen.steady);
                any = (presence){any.now | having.now, any.before | having.before};
            }
        }
        chosen.words[i] &= any.now & any.before;
    }
}

static inline void apply_filters(selection chosen)
{
    const seam_query *query = chosen.query;
    for (uint32_t i = 0; i < query->required.count; i++) {
        require(chosen, query->required.items[i]);
    }
    for (uint32_t i = 0; i < query->excluded.count; i++) {
        exclude(chosen, query->excluded.items[i]);
    }
    if (query->any_of.count != 0) {
        require_any(chosen, &query->any_of);
    }
}

void seam_query_match_page(const seam_query *query, const seam_page *page, seam_view view,
                           seam_rows *rows)
{
    // With nothing unsettled the two views agree, and the current one reads half as much.
    const bool steady = view == SEAM_VIEW_STEADY && query->world->has_unsettled;
    seam_rows matching = page->alive;
    const selection chosen = {query, page->number, 0, SEAM_PAGE_WORDS, steady, matching.words};
    for (uint32_t word = 0; steady && word < SEAM_PAGE_WORDS; word++) {
        matching.words[word] &= ~page->unborn.words[word];
    }
    apply_filters(chosen);
    if (!query->include_inactive) {
        exclude(chosen, query->world->inactive);
    }
    *rows = matching;
}

bool seam_query_fills_page(const seam_query *query, uint32_t page_number)
{
    // With nothing unsettled only living entities have components, so the page need not be read.
    if (query->world->has_unsettled || query->required.count == 0 || query->any_of.count != 0 ||
        seam_store_column(query->world->inactive, page_number) != NULL) {
        return false;
    }
    for (uint32_t i = 0; i < query->required.count; i++) {
        const seam_store *store = query->required.items[i];
        const seam_column *column = seam_store_column(store, page_number);
        if (column == NULL || !seam_rows_is_full(&column->present) ||
            seam_query_disabled(query, store, page_number) != NULL) {
            return false;
        }
    }
    for (uint32_t i = 0; i < query->excluded.count; i++) {
        if (seam_store_column(query->excluded.items[i], page_number) != NULL) {
            return false;
        }
    }
    return true;
}

bool seam_query_passes(const seam_query *query, seam_place place, seam_view view)
{
    uint64_t word = (uint64_t)1 << (place.row % 64);
    const bool steady = view == SEAM_VIEW_STEADY;
    apply_filters((selection){query, place.page->number, place.row / 64, 1, steady, &word});
    return word != 0;
}

bool seam_query_matches_steadily(const seam_query *query, seam_place place)
{
    if (!seam_rows_has(&place.page->alive, place.row) ||
        seam_rows_has(&place.page->unborn, place.row) ||
        !seam_query_passes(query, place, SEAM_VIEW_STEADY)) {
        return false;
    }
    const seam_column *inactive = seam_store_column(query->world->inactive, place.page->number);
    return query->include_inactive || inactive == NULL ||
           !(seam_rows_has(&inactive->present, place.row) ||
             seam_rows_has(&inactive->unsettled, place.row));
}

static bool has_required_columns(const seam_query *query, uint32_t page_number)
{
    for (uint32_t i = 0; i < query->required.count; i++) {
        if (seam_store_column(query->required.items[i], page_number) == NULL) {
            return false;
        }
    }
    return true;
}

uint32_t seam_query_next_page(const seam_query *query, uint32_t number)
{
    uint32_t end = query->world->page_count;
    for (uint32_t i = 0; i < query->required.count; i++) {
        const seam_store *store = query->required.items[i];
        const uint32_t store_end = store->first_page + store->page_count;
        number = store->first_page > number ? store->first_page : number;
        end = store_end < end ? store_end : end;
    }
    while (number < end && !has_required_columns(query, number)) {
        number++;
    }
    return number < end ? number : query->world->page_count;
}

bool seam_query_matches(const seam_query *query, seam_entity entity)
{
    const seam_place place = seam_world_locate(query->world, entity);
    return place.page != NULL && seam_query_passes(query, place, SEAM_VIEW_CURRENT) &&
           (query->include_inactive || !seam_store_has(query->world->inactive, place));
}

uint32_t seam_query_count(const seam_query *query)
{
    const seam_world *world = query->world;
    uint32_t count = 0;
    for (uint32_t number = seam_query_next_page(query, 0); number < world->page_count;
         number = seam_query_next_page(query, number + 1)) {
        seam_rows rows;
        seam_query_match_page(query, world->pages[number], SEAM_VIEW_CURRENT, &rows);
        count += seam_rows_count(&rows);
    }
    return count;
}
