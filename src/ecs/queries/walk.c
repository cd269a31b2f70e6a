#include "ecs/queries/walk.h"

#include "ecs/checks/checks.h"
#include "ecs/storage/pack.h"

extern inline uint32_t seam_cursor_next(seam_cursor *cursor, uint32_t index);

/// The bits of one word for the rows from `start` up to `end`, of which it holds some.
static inline uint64_t span_in(uint32_t word, uint32_t start, uint32_t end)
{
    const uint64_t from_start = word == start / 64 ? UINT64_MAX << (start % 64) : UINT64_MAX;
    return word == end / 64 ? from_start & ~(UINT64_MAX << (end % 64)) : from_start;
}

static inline uint64_t rows_between(const seam_walk *walk, uint32_t word, uint32_t start,
                                    uint32_t end)
{
    return walk->rows.words[word] & span_in(word, start, end);
}

// ---- Noting visits ----

static bool notes_visits(const seam_query *query)
{
    for (uint32_t i = 0; i < query->term_count; i++) {
        if ((query->terms[i].flags & SEAM_WRITE) != 0 &&
            (query->stores[i]->change_watchers.count != 0 || query->world->checks_writes)) {
            return true;
        }
    }
    return (query->all_flags & SEAM_CHANGED) != 0;
}

SEAM_NOINLINE static void tell_checks(const seam_walk *walk, const seam_store *store, uint32_t word,
                                      uint64_t rows)
{
    seam_world *world = walk->query->world;
    for (; rows != 0; rows &= rows - 1) {
        const uint32_t row = word * 64 + (uint32_t)__builtin_ctzll(rows);
        seam_checks_note_write(world, store, (seam_place){world->pages[walk->page->number], row});
    }
}

void seam_walk_note_rows(const seam_walk *walk, uint32_t word, uint64_t rows)
{
    const seam_query *query = walk->query;
    const uint32_t page_number = walk->page->number;
    if ((query->all_flags & SEAM_CHANGED) != 0 && query->tracking != NULL) {
        query->tracking[page_number].changed.words[word] &= ~rows;
    }
    for (uint32_t terms = walk->written_terms; terms != 0; terms &= terms - 1) {
        seam_store *store = query->stores[__builtin_ctz(terms)];
        seam_store_mark_changed(store, page_number, word, rows, query);
        if (SEAM_UNLIKELY(query->world->checks_writes)) {
            tell_checks(walk, store, word, rows);
        }
    }
}

/// Takes the rows of the stretch in hand, up to `end`.
static void reach(seam_walk *walk, uint32_t end)
{
    for (uint32_t word = walk->position / 64; walk->notes_visits && word * 64 < end; word++) {
        const uint64_t rows = rows_between(walk, word, walk->position, end);
        if (rows != 0) {
            seam_walk_note_rows(walk, word, rows);
        }
    }
    walk->position = end;
}

void seam_walk_note_all(seam_walk *walk)
{
    while (walk->notes_visits && seam_walk_next(walk, false)) {
        reach(walk, walk->stretch_end);
    }
    walk->position = walk->stretch_end = 0;
    walk->singles = 0;
    walk->notes_visits = false;
}

void seam_query_note_all(const seam_query *query, seam_arena *arena, seam_snapshot **snapshots)
{
    const seam_world *world = query->world;
    if (!notes_visits(query) && !world->checks_writes) {
        return;
    }
    seam_walk walk;
    seam_walk_start(&walk, query);
    for (uint32_t number = seam_query_next_page(query, 0); number < world->page_count;
         number = seam_query_next_page(query, number + 1)) {
        if (seam_walk_enter(&walk, number)) {
            seam_snapshots_take(&walk, arena, snapshots);
            seam_walk_note_all(&walk);
        }
    }
}

// ---- Entering ----

void seam_walk_start(seam_walk *walk, const seam_query *query)
{
    walk->loop.count = 0;
    walk->loop.terms = query->terms;
    walk->singles = 0;
    walk->query = query;
    walk->page = NULL;
    walk->row = walk->position = walk->stretch_end = 0;
    walk->term_count = query->term_count;
    walk->is_in_pack = walk->is_misused = false;
    for (uint32_t i = 0; i < SEAM_USUAL_TERMS; i++) {
        walk->loop.values[i] = NULL;
        walk->strides[i] = 0;
    }
}

static void look_at_page(seam_walk *walk, seam_rows *matching)
{
    const seam_query *query = walk->query;
    seam_query_match_page(query, walk->page, SEAM_VIEW_STEADY, matching);
    for (uint32_t i = 0; i < walk->term_count; i++) {
        walk->columns[i] = seam_store_column(query->stores[i], walk->page->number);
    }
    walk->structure_version = query->world->structure_version;
    walk->notes_visits = notes_visits(query);
    walk->stretch_end = 0;
}

/// Keeps the rows that have changed, and forgets the changes of rows that do not match: those are
/// marked again if they ever do.
static void keep_changed(seam_tracking *tracking, const seam_page *page, seam_rows *rows)
{
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        tracking->changed.words[word] &= rows->words[word] | page->queued.words[word];
        rows->words[word] &= tracking->changed.words[word];
    }
    tracking->any_changed = !seam_rows_is_empty(&tracking->changed);
}

bool seam_walk_enter(seam_walk *walk, uint32_t page_number)
{
    const seam_query *query = walk->query;
    const bool only_changed = (query->all_flags & SEAM_CHANGED) != 0 && query->tracking != NULL;
    if (only_changed && !query->tracking[page_number].any_changed) {
        return false;
    }
    walk->page = query->world->pages[page_number];
    walk->position = 0;
    look_at_page(walk, &walk->rows);
    if (only_changed) {
        keep_changed(&query->tracking[page_number], walk->page, &walk->rows);
    }
    return !seam_rows_is_empty(&walk->rows);
}

void seam_walk_enter_pack(seam_walk *walk, uint32_t start, uint32_t end)
{
    const seam_query *query = walk->query;
    walk->structure_version = query->world->structure_version;
    walk->page = NULL;
    walk->row = 0;
    walk->position = start;
    walk->stretch_end = end;
    walk->is_in_pack = true;
    walk->notes_visits = false;
    walk->loop.entities = query->pack->entities;
    for (uint32_t i = 0; i < walk->term_count; i++) {
        walk->loop.values[i] = query->stores[i]->packed;
        walk->strides[i] = query->stores[i]->size;
    }
}

// ---- Stretches ----

/// `end`, or the first row before it that differs from `start`. `column` may be NULL.
static uint32_t end_at_turn(const seam_column *column, uint32_t start, uint32_t end)
{
    if (column == NULL) {
        return end;
    }
    const seam_rows *present = &column->present;
    const uint32_t turn = seam_rows_find(present, start, !seam_rows_has(present, start));
    return turn < end ? turn : end;
}

/// The column of an optional term if a row has it, or NULL. The stretch ends where that changes.
static const seam_column *find_optional(seam_walk *walk, uint32_t term, uint32_t start)
{
    const seam_column *column = walk->columns[term];
    const seam_column *disabled =
        seam_query_disabled(walk->query, walk->query->stores[term], walk->page->number);
    walk->stretch_end = end_at_turn(disabled, start, end_at_turn(column, start, walk->stretch_end));
    const bool has_it = column != NULL && seam_rows_has(&column->present, start) &&
                        (disabled == NULL || !seam_rows_has(&disabled->present, start));
    return has_it ? column : NULL;
}

static void start_stretch(seam_walk *walk, uint32_t start)
{
    walk->row = start;
    walk->stretch_end = SEAM_PAGE_ROWS;
    walk->written_terms = 0;
    walk->loop.entities = &walk->page->ids[start];
    for (uint32_t i = 0; i < walk->term_count; i++) {
        const uint32_t flags = walk->query->terms[i].flags;
        const seam_column *column =
            (flags & SEAM_OPTIONAL) != 0 ? find_optional(walk, i, start) : walk->columns[i];
        walk->written_terms |= (uint32_t)(column != NULL && (flags & SEAM_WRITE) != 0) << i;
        walk->strides[i] = column != NULL ? column->store->size : 0;
        walk->loop.values[i] = column != NULL ? seam_column_value(column, start) : NULL;
        if (column != NULL && start < column->first_in_array) {
            walk->stretch_end = seam_column_stretch_end(column, start, walk->stretch_end);
        }
    }
}

// ---- Runs ----

/// Whether rows come in many short runs. The processor cannot foresee where those end, and a wrong
/// guess costs more than handing out several entities one by one.
static bool are_scattered(uint64_t rows)
{
    uint64_t starts = rows & ~(rows << 1);
    for (uint32_t i = 0; i < 3; i++) {
        starts &= starts - 1;
    }
    for (uint32_t length = 1; length < 16; length *= 2) {
        rows &= rows >> length;
    }
    return starts != 0 && rows == 0;
}

/// Drops the rows that stopped matching while the loop's body ran.
SEAM_NOINLINE static void catch_up(seam_walk *walk)
{
    seam_rows matching;
    look_at_page(walk, &matching);
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        walk->rows.words[word] &= walk->query->destroyed ? 0 : matching.words[word];
    }
}

static bool next_in_page(seam_walk *walk, bool single)
{
    if (SEAM_UNLIKELY(walk->structure_version != walk->query->world->structure_version)) {
        catch_up(walk);
    }
    const uint32_t start = seam_rows_find(&walk->rows, walk->position, true);
    if (start == SEAM_PAGE_ROWS) {
        return false;
    }
    if (start < walk->stretch_end) {
        seam_walk_move_to(walk, start);
    } else {
        start_stretch(walk, start);
    }
    const uint64_t rows = rows_between(walk, start / 64, start, walk->stretch_end);
    uint32_t end = start + 1;
    if (single || are_scattered(rows)) {
        walk->singles = rows >> (start % 64) ^ 1;
    } else {
        end = seam_rows_find(&walk->rows, start, false);
        end = end < walk->stretch_end ? end : walk->stretch_end;
    }
    walk->position = start;
    walk->loop.count = end - start;
    reach(walk, end);
    return true;
}

static bool still_matches(const seam_query *query, seam_entity entity)
{
    const seam_place place = seam_world_locate(query->world, entity);
    return place.page != NULL && !query->destroyed && seam_query_matches_steadily(query, place);
}

/// Once the body has changed the world, each entity has to be asked.
static bool next_in_pack(seam_walk *walk, bool single)
{
    const seam_query *query = walk->query;
    const bool is_disturbed = walk->structure_version != query->world->structure_version;
    while (is_disturbed && walk->position < walk->stretch_end &&
           !still_matches(query, query->pack->entities[walk->position])) {
        walk->position++;
    }
    if (walk->position == walk->stretch_end) {
        return false;
    }
    seam_walk_move_to(walk, walk->position);
    walk->loop.count = single || is_disturbed ? 1 : walk->stretch_end - walk->position;
    walk->position += walk->loop.count;
    const uint64_t rows = span_in(walk->row / 64, walk->row, walk->stretch_end);
    walk->singles = single ? rows >> (walk->row % 64) ^ 1 : 0;
    return true;
}

bool seam_walk_next(seam_walk *walk, bool single)
{
    walk->singles = 0;
    return walk->is_in_pack ? next_in_pack(walk, single)
                            : walk->page != NULL && next_in_page(walk, single);
}

uint32_t seam_loop_first_slot(const seam_loop *loop)
{
    const seam_walk *walk = (const seam_walk *)loop;
    return walk->page->number * SEAM_PAGE_ROWS + walk->row;
}

// ---- Cursors ----

/// Lists the words that have rows after the first in hand, and then one that leads to the end.
static void list_words(seam_walk *walk)
{
    seam_cursor_word *next = walk->words;
    for (uint32_t word = walk->row / 64; word * 64 < walk->position; word++) {
        const uint64_t but_first =
            word == walk->row / 64 ? ~((uint64_t)1 << (walk->row % 64)) : UINT64_MAX;
        *next = (seam_cursor_word){rows_between(walk, word, walk->row, walk->position) & but_first,
                                   word * 64 - walk->row};
        next += next->bits != 0;
    }
    *next = (seam_cursor_word){1, walk->position - walk->row};
}

/// Takes the rest of the stretch in hand. With an optional term it gives all but the first entity
/// back instead, since the body might give a later one that component, or take it away.
static void resize(seam_walk *walk)
{
    if ((walk->query->all_flags & SEAM_OPTIONAL) != 0 && !walk->query->world->recording) {
        const uint64_t rows = rows_between(walk, walk->row / 64, walk->row, walk->stretch_end);
        walk->singles = rows >> (walk->row % 64) ^ 1;
        walk->position = walk->row + 1;
        walk->loop.count = 1;
    } else if (walk->position < walk->stretch_end) {
        reach(walk, walk->stretch_end);
        walk->singles = 0;
    }
}

/// A run that goes on through further pages is longer than its rows in the first.
static uint32_t span_in_hand(const seam_walk *walk)
{
    const uint32_t span = walk->position - walk->row;
    return span > walk->loop.count ? span : walk->loop.count;
}

seam_cursor seam_cursor_start(const seam_loop *loop)
{
    seam_walk *walk = (seam_walk *)loop;
    if (loop == NULL || loop->count == 0) {
        return (seam_cursor){0};
    }
    const seam_world *world = walk->query->world;
    if (!walk->is_misused) {
        resize(walk);
    }
    const bool is_disturbed = walk->structure_version != world->structure_version;
    const uint32_t end = span_in_hand(walk);
    const bool has_gaps = !walk->is_in_pack && end > loop->count;
    if (has_gaps) {
        list_words(walk);
    }
    return (seam_cursor){
        .loop = loop,
        .first = is_disturbed ? seam_cursor_search(loop, 0) : 0,
        .end = end,
        .has_gaps = has_gaps,
        .next_word = walk->words,
        .version = &world->structure_version,
        .known_version = walk->structure_version,
    };
}

uint32_t seam_cursor_search(const seam_loop *loop, uint32_t index)
{
    const seam_walk *walk = (const seam_walk *)loop;
    for (; index < span_in_hand(walk); index++) {
        const bool is_chosen = index < loop->count || walk->is_in_pack ||
                               seam_rows_has(&walk->rows, walk->row + index);
        if (is_chosen && still_matches(walk->query, loop->entities[index])) {
            break;
        }
    }
    return index;
}
