// Which entities pass a query's filters.
#include "ecs/query.h"

/// How a row counts whose component is still being added or removed.
typedef enum doubtful {
    DOUBTFUL_AS_IS,
    DOUBTFUL_ABSENT,
    DOUBTFUL_PRESENT,
    DOUBTFUL_AS_BEFORE,
} doubtful;

static inline uint64_t column_word(const seam_column *column, uint32_t word, doubtful treatment)
{
    const uint64_t present = column->present.words[word];
    switch (treatment) {
    case DOUBTFUL_ABSENT:
        return present & ~column->unsettled.words[word];
    case DOUBTFUL_PRESENT:
        return present | column->unsettled.words[word];
    case DOUBTFUL_AS_BEFORE:
        return present ^ column->unsettled.words[word];
    default:
        return present;
    }
}

/// Some words of a page's rows, being narrowed down.
typedef struct selection {
    uint32_t page_number;
    uint32_t first_word, word_count;
    uint64_t *words;
} selection;

/// Keeps the rows that have at least one of the stores (`wanted`), or none of them.
static inline void narrow(selection chosen, seam_store *const *stores, uint32_t count,
                          doubtful treatment, bool wanted)
{
    uint64_t having[SEAM_PAGE_WORDS];
    memset(having, 0, chosen.word_count * sizeof *having);
    for (uint32_t i = 0; i < count; i++) {
        const seam_column *column = seam_store_column(stores[i], chosen.page_number);
        for (uint32_t word = 0; column != NULL && word < chosen.word_count; word++) {
            having[word] |= column_word(column, chosen.first_word + word, treatment);
        }
    }
    for (uint32_t word = 0; word < chosen.word_count; word++) {
        chosen.words[word] &= wanted ? having[word] : ~having[word];
    }
}

static inline void apply_filters(const seam_query *query, selection chosen, bool steady)
{
    for (uint32_t i = 0; i < query->required.count; i++) {
        narrow(chosen, &query->required.items[i], 1, steady ? DOUBTFUL_ABSENT : DOUBTFUL_AS_IS,
               true);
    }
    if (query->excluded.count != 0) {
        narrow(chosen, query->excluded.items, query->excluded.count,
               steady ? DOUBTFUL_PRESENT : DOUBTFUL_AS_IS, false);
    }
    if (query->any_of.count != 0) {
        narrow(chosen, query->any_of.items, query->any_of.count, DOUBTFUL_AS_IS, true);
        if (steady) {
            narrow(chosen, query->any_of.items, query->any_of.count, DOUBTFUL_AS_BEFORE, true);
        }
    }
}

void seam_query_match_page(const seam_query *query, const seam_page *page, seam_view view,
                           seam_rows *rows)
{
    // With nothing unsettled the two views agree, and the current one reads half as much.
    const bool steady = view == SEAM_VIEW_STEADY && query->world->has_unsettled;
    const selection chosen = {page->number, 0, SEAM_PAGE_WORDS, rows->words};
    *rows = page->alive;
    for (uint32_t word = 0; steady && word < SEAM_PAGE_WORDS; word++) {
        rows->words[word] &= ~page->unborn.words[word];
    }
    apply_filters(query, chosen, steady);
    if (!query->include_inactive) {
        narrow(chosen, &query->world->inactive, 1, steady ? DOUBTFUL_PRESENT : DOUBTFUL_AS_IS,
               false);
    }
}

bool seam_query_passes(const seam_query *query, seam_place place, seam_view view)
{
    uint64_t word = (uint64_t)1 << (place.row % 64);
    apply_filters(query, (selection){place.page->number, place.row / 64, 1, &word},
                  view == SEAM_VIEW_STEADY);
    return word != 0;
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
        for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
            count += (uint32_t)__builtin_popcountll(rows.words[word]);
        }
    }
    return count;
}

seam_entity seam_query_oldest(const seam_query *query)
{
    const seam_world *world = query->world;
    seam_entity oldest = {0};
    uint64_t earliest_birth = UINT64_MAX;
    for (uint32_t number = seam_query_next_page(query, 0); number < world->page_count;
         number = seam_query_next_page(query, number + 1)) {
        const seam_page *page = world->pages[number];
        seam_rows rows;
        seam_query_match_page(query, page, SEAM_VIEW_CURRENT, &rows);
        SEAM_FOR_EACH_ROW (row, &rows) {
            if (page->births[row] < earliest_birth) {
                earliest_birth = page->births[row];
                oldest = page->ids[row];
            }
        }
    }
    return oldest;
}
