// Loops: walking all that matches a query, while the world holds its changes back.
#include "ecs/checks/checks.h"
#include "ecs/queries/walk.h"
#include "ecs/storage/pack.h"
#include "ecs/systems/parallel.h"

struct seam_loop_state {
    seam_walk walk; ///< First, so that the public seam_loop is the start of this struct.
    seam_world *world;
    bool open;
    uint32_t next_page;
    uint64_t number;
    seam_loop_state *next; ///< Among the open loops, newest first, or the spare ones.
    seam_arena scratch;
    seam_snapshot *snapshots; ///< In `scratch`.
    seam_query own_query;
};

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
    seam_walk_start(&state->walk, query);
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
    if (state == NULL) {
        return NULL;
    }
    const bool walks_pack = seam_query_update_pack(query);
    seam_loop *loop = open_loop(state, query);
    if (walks_pack) {
        seam_query_note_all(query, &state->scratch, &state->snapshots);
        seam_walk_enter_pack(&state->walk, 0, query->pack->count);
    }
    return loop;
}

seam_loop *seam_world_loop(seam_world *world, const seam_query_desc *desc)
{
    seam_loop_state *state = take_state(world);
    if (state == NULL) {
        return NULL;
    }
    const seam_query *query = &state->own_query;
    if (!seam_query_compile(world, desc, &state->own_query) ||
        (seam_query_needs_tracking(query) &&
         !seam_world_fail(world, SEAM_ERROR_ARGUMENT, "%s needs a query from seam_query_create",
                          query->is_packed ? "packing" : "SEAM_CHANGED"))) {
        return_state(world, state);
        return NULL;
    }
    return open_loop(state, query);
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
    state->walk.singles = 0;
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
    while (!query->destroyed && !state->walk.is_in_pack) {
        const uint32_t number = seam_query_next_page(query, state->next_page);
        if (number == state->world->page_count) {
            break;
        }
        state->next_page = number + 1;
        if (seam_walk_enter(&state->walk, number)) {
            seam_snapshots_take(&state->walk, &state->scratch, &state->snapshots);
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
        if (column->first_in_array != 0 ||
            column->values != (char *)loop->values[i] + (size_t)loop->count * walk->strides[i]) {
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
    seam_walk *walk = &state->walk;
    while (!seam_walk_next(walk, single)) {
        if (!enter_next_page(state)) {
            return false;
        }
    }
    if (!single && walk->position == SEAM_PAGE_ROWS && !walk->is_in_pack && !walk->notes_visits &&
        !state->world->checks_writes && (walk->query->all_flags & SEAM_OPTIONAL) == 0) {
        lengthen_run(state);
    }
    return true;
}

SEAM_HOT_ENTRY bool seam_loop_next(seam_loop *loop)
{
    return (loop != NULL && seam_walk_next_single((seam_walk *)loop)) || advance(loop, false);
}

SEAM_HOT_ENTRY bool seam_loop_next_entity(seam_loop *loop)
{
    return (loop != NULL && seam_walk_next_single((seam_walk *)loop)) || advance(loop, true);
}
