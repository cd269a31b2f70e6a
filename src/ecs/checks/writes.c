// Finding writes through terms that lack SEAM_WRITE. A loop copies what it may only read, and
// compares when it ends. A difference is fine if the component was got for writing in some other
// way during the same turn, so those are noted.
#include "ecs/checks/checks.h"

struct seam_snapshot {
    seam_snapshot *next;
    const seam_column *column;
    uint32_t page_number;
    uint32_t term;
    seam_rows rows;
    char values[]; ///< Of `rows`, end to end.
};

static seam_index_key key_of(const seam_store *store, uint32_t page_number)
{
    return (seam_index_key){page_number, store->order};
}

/// NULL when memory has run out.
static seam_rows *open_marks(seam_world *world, const seam_store *store, uint32_t page_number)
{
    seam_write_marks *marks = &world->marks;
    const seam_allocator *allocator = &world->context.allocator;
    const seam_index_key key = key_of(store, page_number);
    const uint32_t known = seam_index_map_get(&marks->by_column, key);
    if (known != 0) {
        return &marks->rows[known - 1];
    }
    if (!seam_reserve(allocator, &marks->rows, &marks->capacity, marks->count + 1,
                      sizeof *marks->rows) ||
        !seam_index_map_put(&marks->by_column, key, marks->count + 1, allocator)) {
        marks->is_incomplete = true;
        return NULL;
    }
    return memset(&marks->rows[marks->count++], 0, sizeof *marks->rows);
}

void seam_checks_mark(seam_world *world, const seam_store *store, seam_place place)
{
    seam_rows *marked = open_marks(world, store, place.page->number);
    if (marked != NULL) {
        seam_rows_add(marked, place.row);
    }
}

void seam_checks_note_write(seam_world *world, const seam_store *store, seam_place place)
{
    seam_checks_mark(world, store, place);
    if (world->races != NULL) {
        seam_races_note_write(world, seam_place_entity(place), store);
    }
}

void seam_checks_next_turn(seam_world *world)
{
    seam_index_map_clear(&world->marks.by_column);
    world->marks.count = 0;
    world->marks.is_incomplete = false;
}

static seam_snapshot *copy_rows(const seam_walk *walk, uint32_t term, seam_arena *arena)
{
    const seam_column *column = walk->columns[term];
    const size_t size = column->store->size;
    seam_rows rows;
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        rows.words[word] = walk->rows.words[word] & column->present.words[word];
    }
    seam_snapshot *snapshot =
        seam_arena_take(arena, sizeof *snapshot + seam_rows_count(&rows) * size);
    if (snapshot == NULL) {
        return NULL;
    }
    *snapshot = (seam_snapshot){NULL, column, walk->page->number, term, rows};
    char *copy = snapshot->values;
    SEAM_FOR_EACH_ROW (row, &rows) {
        memcpy(copy, seam_column_value(column, row), size);
        copy += size;
    }
    return snapshot;
}

void seam_snapshots_take(const seam_walk *walk, seam_arena *arena, seam_snapshot **list)
{
    for (uint32_t term = 0; walk->query->world->checks_writes && term < walk->term_count; term++) {
        const bool is_read =
            (walk->query->terms[term].flags & SEAM_WRITE) == 0 && walk->columns[term] != NULL;
        // Without memory a write is missed, which changes nothing in the game.
        seam_snapshot *snapshot = is_read ? copy_rows(walk, term, arena) : NULL;
        if (snapshot != NULL) {
            snapshot->next = *list;
            *list = snapshot;
        }
    }
}

static void check_snapshot(seam_world *world, const seam_snapshot *snapshot)
{
    const seam_column *column = snapshot->column;
    const seam_store *store = column->store;
    const char *copy = snapshot->values;
    bool is_misused = false;
    SEAM_FOR_EACH_ROW (row, &snapshot->rows) {
        const bool differs = seam_rows_has(&column->present, row) &&
                             memcmp(copy, seam_column_value(column, row), store->size) != 0;
        seam_rows *marked = differs ? open_marks(world, store, snapshot->page_number) : NULL;
        if (marked != NULL && !seam_rows_has(marked, row)) {
            seam_rows_add(marked, row); // So that a loop around this one is not blamed too.
            is_misused = true;
        }
        copy += store->size;
    }
    if (is_misused && !world->marks.is_incomplete) {
        seam_world_report_misuse(world, SEAM_UNMARKED_WRITE, snapshot->term, store->name);
    }
}

void seam_snapshots_check(seam_world *world, const seam_snapshot *list)
{
    for (; list != NULL && world->checks_writes; list = list->next) {
        check_snapshot(world, list);
    }
}

bool seam_world_check_writes(seam_world *world, bool enabled)
{
    if (!seam_world_may_change(world, "switch the check of writes")) {
        return false;
    }
    world->wants_write_check = enabled;
    world->checks_writes = enabled || world->races != NULL;
    return true;
}
