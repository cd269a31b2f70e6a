// Loops: handing out the entities that match a query, run by run.
#include "ecs/checks/checks.h"
#include "ecs/queries/query.h"
#include "ecs/systems/parallel.h"

struct seam_loop_state {
    seam_walk walk; ///< First, so that the public seam_loop is the start of this struct.
    seam_world *world;
    uint64_t structure_version; ///< When the walk's rows were worked out.
    bool notes_visits;
    bool open;
    uint32_t next_page;
    uint64_t number;
    seam_loop_state *next; ///< Among the open loops, newest first, or the spare ones.
    seam_arena scratch;
    seam_snapshot *snapshots; ///< In `scratch`.
    seam_query own_query;
};

// ---- Walking one page ----

static void find_columns(seam_walk *walk)
{
    for (uint32_t i = 0; i < walk->query->term_count; i++) {
        walk->columns[i] = seam_store_column(walk->query->stores[i], walk->page->number);
    }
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

bool seam_walk_enter(seam_walk *walk, const seam_query *query, uint32_t page_number)
{
    const bool only_changed = (query->all_flags & SEAM_CHANGED) != 0 && query->tracking != NULL;
    if (only_changed && !query->tracking[page_number].any_changed) {
        return false;
    }
    walk->query = query;
    walk->loop.terms = query->terms;
    walk->page = query->world->pages[page_number];
    walk->position = walk->run_end = 0;
    walk->term_count = query->term_count;
    seam_query_match_page(query, walk->page, SEAM_VIEW_STEADY, &walk->rows);
    if (only_changed) {
        keep_changed(&query->tracking[page_number], walk->page, &walk->rows);
    }
    find_columns(walk);
    return !seam_rows_is_empty(&walk->rows);
}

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

/// A run also ends where an optional component comes or goes.
static uint32_t find_run_end(const seam_walk *walk, uint32_t start)
{
    const seam_query *query = walk->query;
    uint32_t end = seam_rows_find(&walk->rows, start, false);
    for (uint32_t i = 0; (query->all_flags & SEAM_OPTIONAL) != 0 && i < query->term_count; i++) {
        if ((query->terms[i].flags & SEAM_OPTIONAL) != 0) {
            end = end_at_turn(walk->columns[i], start, end);
            end = end_at_turn(seam_query_disabled(query, query->stores[i], walk->page->number),
                              start, end);
        }
    }
    return end;
}

/// Takes the optional components that are disabled out of the run in hand.
static void hide_disabled(seam_walk *walk, uint32_t start)
{
    for (uint32_t i = 0; i < walk->term_count; i++) {
        const seam_column *disabled =
            seam_query_disabled(walk->query, walk->query->stores[i], walk->page->number);
        if (disabled != NULL && seam_rows_has(&disabled->present, start)) {
            walk->strides[i] = 0;
            walk->loop.values[i] = NULL;
        }
    }
}

static inline bool start_run(seam_walk *walk, bool single)
{
    const uint32_t start = seam_rows_find(&walk->rows, walk->position, true);
    if (start == SEAM_PAGE_ROWS) {
        walk->position = SEAM_PAGE_ROWS;
        return false;
    }
    walk->run_end = find_run_end(walk, start);
    walk->position = single ? start + 1 : walk->run_end;
    walk->loop.count = walk->position - start;
    walk->loop.entities = &walk->page->ids[start];
    for (uint32_t i = 0; i < walk->term_count; i++) {
        const seam_column *column = walk->columns[i];
        const bool has_it = column != NULL && seam_rows_has(&column->present, start);
        walk->strides[i] = has_it ? column->store->size : 0;
        walk->loop.values[i] = has_it ? seam_column_value(column, start) : NULL;
    }
    if (walk->query->skip_disabled && (walk->query->all_flags & SEAM_OPTIONAL) != 0) {
        hide_disabled(walk, start);
    }
    return true;
}

/// Moves from one entity to its neighbour in the same run.
static inline void continue_run(seam_walk *walk)
{
    walk->position++;
    walk->loop.entities++;
    for (uint32_t i = 0; i < walk->term_count; i++) {
        if (walk->strides[i] != 0) {
            walk->loop.values[i] = (char *)walk->loop.values[i] + walk->strides[i];
        }
    }
}

static inline bool walk_next(seam_walk *walk, bool single)
{
    if (single && walk->position < walk->run_end) {
        continue_run(walk);
        return true;
    }
    return start_run(walk, single);
}

bool seam_walk_next(seam_walk *walk, bool single)
{
    return walk_next(walk, single);
}

void seam_walk_note_visit(const seam_walk *walk)
{
    const seam_query *query = walk->query;
    const seam_page *page = walk->page;
    const uint32_t end = walk->position;
    const uint32_t start = end - walk->loop.count;
    if (query->tracking != NULL) {
        seam_rows_fill(&query->tracking[page->number].changed, start, end, false);
    }
    for (uint32_t i = 0; i < query->term_count; i++) {
        seam_store *store = query->stores[i];
        if ((query->terms[i].flags & SEAM_WRITE) == 0 || walk->loop.values[i] == NULL) {
            continue;
        }
        seam_store_mark_changed(store, page->number, start, end, query);
        if (query->world->checks_writes) {
            seam_checks_note_writes(query->world, store, seam_loop_first_slot(&walk->loop),
                                    end - start);
        }
    }
}

uint32_t seam_loop_first_slot(const seam_loop *loop)
{
    const seam_page *page = ((const seam_walk *)loop)->page;
    return page->number * SEAM_PAGE_ROWS + (uint32_t)(loop->entities - page->ids);
}

void *seam_walk_take_scratch(const seam_walk *walk, size_t size)
{
    seam_world *world = walk->query->world;
    return world->recording ? seam_record_take(world, size)
                            : seam_arena_take(&((seam_loop_state *)walk)->scratch, size);
}

// ---- Starting and stopping ----

static seam_loop_state *take_state(seam_world *world)
{
    if (world->recording && !seam_world_may_change(world, "start a loop")) {
        return NULL;
    }
    seam_loop_state *state = world->spare_loops;
    if (state != NULL) {
        world->spare_loops = state->next;
        return state;
    }
    state = seam_allocate(&world->context.allocator, 1, sizeof *state);
    if (state == NULL) {
        seam_world_out_of_memory(world, "a loop");
        return NULL;
    }
    state->scratch.allocator = world->context.allocator;
    return state;
}

static void return_state(seam_world *world, seam_loop_state *state)
{
    state->next = world->spare_loops;
    world->spare_loops = state;
}

static seam_loop *open_loop(seam_loop_state *state, const seam_query *query)
{
    seam_world *world = query->world;
    state->world = world;
    state->walk.query = query;
    state->walk.loop.terms = query->terms;
    state->walk.page = NULL;
    state->walk.position = SEAM_PAGE_ROWS;
    state->walk.run_end = 0;
    state->structure_version = world->structure_version;
    state->next_page = 0;
    state->open = true;
    state->number = ++world->loops_started;
    state->next = world->open_loops;
    world->open_loops = state;
    seam_world_hold(world);
    return &state->walk.loop;
}

seam_loop *seam_query_loop(seam_query *query)
{
    seam_loop_state *state = query != NULL ? take_state(query->world) : NULL;
    return state != NULL ? open_loop(state, query) : NULL;
}

seam_loop *seam_world_loop(seam_world *world, const seam_query_desc *desc)
{
    seam_loop_state *state = take_state(world);
    if (state == NULL) {
        return NULL;
    }
    if (!seam_query_compile(world, desc, &state->own_query) ||
        ((state->own_query.all_flags & SEAM_CHANGED) != 0 &&
         !seam_world_fail(world, SEAM_ERROR_ARGUMENT,
                          "SEAM_CHANGED needs a query from seam_query_create"))) {
        return_state(world, state);
        return NULL;
    }
    return open_loop(state, &state->own_query);
}

void seam_loop_stop(seam_loop *loop)
{
    seam_loop_state *state = (seam_loop_state *)loop;
    if (state == NULL || !state->open) {
        return;
    }
    seam_world *world = state->world;
    if (SEAM_UNLIKELY(state->scratch.current != NULL)) {
        seam_snapshots_check(world, state->snapshots);
        state->snapshots = NULL;
        seam_arena_reset(&state->scratch);
    }
    seam_loop_state **link = &world->open_loops;
    while (*link != state) {
        link = &(*link)->next;
    }
    *link = state->next;
    state->open = false;
    state->walk.run_end = 0;
    loop->count = 0;
    return_state(world, state);
    seam_world_let_go(world);
}

void seam_world_stop_loops(seam_world *world, uint64_t after)
{
    while (world->open_loops != NULL && world->open_loops->number > after) {
        seam_loop_stop(&world->open_loops->walk.loop);
    }
}

uint32_t seam_world_open_loop_count(const seam_world *world)
{
    uint32_t count = 0;
    for (const seam_loop_state *state = world->open_loops; state != NULL; state = state->next) {
        count++;
    }
    return count;
}

void seam_world_release_loops(seam_world *world)
{
    while (world->spare_loops != NULL) {
        seam_loop_state *state = world->spare_loops;
        world->spare_loops = state->next;
        seam_arena_release(&state->scratch);
        seam_free(&world->context.allocator, state);
    }
}

// ---- Advancing ----

bool seam_query_notes_visits(const seam_query *query)
{
    for (uint32_t i = 0; i < query->term_count; i++) {
        if ((query->terms[i].flags & SEAM_WRITE) != 0 &&
            (query->stores[i]->change_watchers.count != 0 || query->world->checks_writes)) {
            return true;
        }
    }
    return (query->all_flags & SEAM_CHANGED) != 0;
}

/// Drops the rows that stopped matching while the loop's body ran.
SEAM_NOINLINE static void catch_up(seam_loop_state *state)
{
    seam_walk *walk = &state->walk;
    state->structure_version = state->world->structure_version;
    walk->run_end = 0;
    if (walk->query->destroyed) {
        walk->position = SEAM_PAGE_ROWS;
    } else if (walk->page != NULL) {
        seam_rows matching;
        seam_query_match_page(walk->query, walk->page, SEAM_VIEW_STEADY, &matching);
        for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
            walk->rows.words[word] &= matching.words[word];
        }
        find_columns(walk);
        state->notes_visits = seam_query_notes_visits(walk->query);
    }
}

static SEAM_ALWAYS_INLINE void prefetch_rows(const seam_rows *rows)
{
    __builtin_prefetch(&rows->words[0]);
    __builtin_prefetch(&rows->words[SEAM_PAGE_WORDS / 2]);
    __builtin_prefetch(&rows->words[SEAM_PAGE_WORDS - 1]);
}

/// A big loop's own values push everything else out of the cache, so the bits of the next page are
/// fetched while the body works on this one.
static SEAM_ALWAYS_INLINE void prefetch_page(const seam_query *query, uint32_t number)
{
    if (number == query->world->page_count) {
        return;
    }
    const seam_page *page = query->world->pages[number];
    __builtin_prefetch(page);
    __builtin_prefetch(&page->number);
    prefetch_rows(&page->alive);
    for (uint32_t i = 0; i < query->term_count; i++) {
        const seam_column *column = seam_store_column(query->stores[i], number);
        if (column != NULL) {
            __builtin_prefetch(column);
            prefetch_rows(&column->present);
        }
    }
}

SEAM_NOINLINE static bool enter_next_page(seam_loop_state *state)
{
    const seam_query *query = state->walk.query;
    while (!query->destroyed) {
        const uint32_t number = seam_query_next_page(query, state->next_page);
        if (number == state->world->page_count) {
            break;
        }
        state->next_page = number + 1;
        if (seam_walk_enter(&state->walk, query, number)) {
            state->notes_visits = seam_query_notes_visits(query);
            if (SEAM_UNLIKELY(state->world->checks_writes)) {
                seam_snapshots_take(&state->walk, &state->scratch, &state->snapshots);
            }
            prefetch_page(query, number + 1);
            return true;
        }
    }
    seam_loop_stop(&state->walk.loop);
    return false;
}

/// Whether a page's arrays begin just where those of the run in hand end.
static bool continues_run(const seam_walk *walk, const seam_page *page)
{
    const seam_loop *loop = &walk->loop;
    for (uint32_t i = 0; i < walk->term_count; i++) {
        const seam_column *column = seam_store_column(walk->query->stores[i], page->number);
        if (column->values != (char *)loop->values[i] + (size_t)loop->count * walk->strides[i]) {
            return false;
        }
    }
    return page->ids == loop->entities + loop->count;
}

/// Pages that were made one after another lie end to end, so a run can go on through full ones.
static void lengthen_run(seam_loop_state *state)
{
    seam_walk *walk = &state->walk;
    const seam_world *world = state->world;
    while (state->next_page < world->page_count &&
           seam_query_fills_page(walk->query, state->next_page) &&
           continues_run(walk, world->pages[state->next_page])) {
        walk->loop.count += SEAM_PAGE_ROWS;
        state->next_page++;
    }
}

SEAM_NOINLINE static bool advance(seam_loop *loop, bool single)
{
    seam_loop_state *state = (seam_loop_state *)loop;
    if (state == NULL || !state->open) {
        return false;
    }
    if (SEAM_UNLIKELY(state->structure_version != state->world->structure_version)) {
        catch_up(state);
    }
    seam_walk *walk = &state->walk;
    while (!walk_next(walk, single)) {
        if (!enter_next_page(state)) {
            return false;
        }
    }
    if (state->notes_visits) {
        seam_walk_note_visit(walk);
    } else if (!single && walk->position == SEAM_PAGE_ROWS && !state->world->checks_writes &&
               (walk->query->all_flags & SEAM_OPTIONAL) == 0) {
        lengthen_run(state);
    }
    return true;
}

bool seam_loop_next(seam_loop *loop)
{
    return advance(loop, false);
}

bool seam_loop_next_entity(seam_loop *loop)
{
    seam_loop_state *state = (seam_loop_state *)loop;
    if (SEAM_LIKELY(state != NULL && state->walk.position < state->walk.run_end &&
                    state->structure_version == state->world->structure_version &&
                    !state->notes_visits)) {
        continue_run(&state->walk);
        return true;
    }
    return advance(loop, true);
}
