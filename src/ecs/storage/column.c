// Columns, and where their values lie.
//
// An array for a whole page is the fastest home for values, and a waste for a handful. So a column
// starts with cells, which it gives to rows as they need them, and gets its array once that is
// worth having. The values that are in cells by then stay there, since nothing may move.
#include "ecs/storage/pack.h"

enum {
    /// An array is worth having if one in so many of a page's entities uses it.
    THINNEST_SHARE = 16,
    MOST_CELLS = SEAM_PAGE_ROWS / THINNEST_SHARE,
    CELLS_IN_BLOCK = 8,
};

struct seam_cells {
    seam_rows rows;                       ///< Those that have a cell, with a value in it or not.
    uint8_t rows_before[SEAM_PAGE_WORDS]; ///< How many of them are in earlier words.
    uint8_t count;
    uint8_t by_rank[MOST_CELLS]; ///< The cell of each of them, in their order.
    char *blocks[MOST_CELLS / CELLS_IN_BLOCK];
};

// ---- Finding values ----

static bool has_cell(const seam_column *column, uint32_t row)
{
    return column->cells != NULL && seam_rows_has(&column->cells->rows, row);
}

static uint32_t rank_of(const seam_cells *cells, uint32_t row)
{
    const uint64_t earlier = cells->rows.words[row / 64] & (((uint64_t)1 << (row % 64)) - 1);
    return cells->rows_before[row / 64] + (uint32_t)__builtin_popcountll(earlier);
}

void *seam_column_home(const seam_column *column, uint32_t row)
{
    const size_t size = column->store->size;
    if (!has_cell(column, row)) {
        return column->values + row * size;
    }
    const uint32_t cell = column->cells->by_rank[rank_of(column->cells, row)];
    return column->cells->blocks[cell / CELLS_IN_BLOCK] + cell % CELLS_IN_BLOCK * size;
}

void *seam_column_find_value(const seam_column *column, uint32_t row)
{
    const seam_store *store = column->store;
    const seam_pack_page *packed = seam_pack_page_at(store->pack, column->page_number);
    return packed != NULL && seam_rows_has(&packed->rows, row)
               ? store->packed + (size_t)packed->indices[row] * store->size
               : seam_column_home(column, row);
}

static uint32_t end_at_member(const seam_rows *rows, uint32_t start, uint32_t limit)
{
    const uint32_t member = seam_rows_find(rows, start, true);
    return member < limit ? member : limit;
}

static uint32_t count_in_pack(const seam_pack_page *packed, uint32_t start, uint32_t most)
{
    uint32_t count = 1;
    while (count < most && seam_rows_has(&packed->rows, start + count) &&
           packed->indices[start + count] == packed->indices[start] + count) {
        count++;
    }
    return count;
}

static uint32_t count_in_block(const seam_cells *cells, uint32_t start, uint32_t most)
{
    const uint8_t *cell = &cells->by_rank[rank_of(cells, start)];
    uint32_t count = 1;
    while (count < most && seam_rows_has(&cells->rows, start + count) &&
           cell[count] == cell[0] + count && cell[count] % CELLS_IN_BLOCK != 0) {
        count++;
    }
    return count;
}

uint32_t seam_column_stretch_end(const seam_column *column, uint32_t start, uint32_t limit)
{
    const seam_pack_page *packed = seam_pack_page_at(column->store->pack, column->page_number);
    if (packed != NULL && seam_rows_has(&packed->rows, start)) {
        return start + count_in_pack(packed, start, limit - start);
    }
    limit = packed != NULL ? end_at_member(&packed->rows, start, limit) : limit;
    if (has_cell(column, start)) {
        return start + count_in_block(column->cells, start, limit - start);
    }
    return column->cells != NULL ? end_at_member(&column->cells->rows, start, limit) : limit;
}

void seam_column_refresh(seam_column *column)
{
    const bool has_array = column->values != NULL && column->store->pack == NULL;
    column->first_in_array = has_array ? 0 : SEAM_PAGE_ROWS;
    if (has_array && column->cells != NULL) {
        SEAM_FOR_EACH_ROW (row, &column->cells->rows) {
            column->first_in_array = row + 1;
        }
    }
}

// ---- Making room for values ----

static void give_cell(seam_cells *cells, uint32_t row, uint8_t cell)
{
    uint8_t *place = &cells->by_rank[rank_of(cells, row)];
    memmove(place + 1, place, (size_t)(cells->by_rank + cells->count++ - place));
    *place = cell;
    seam_rows_add(&cells->rows, row);
    for (uint32_t word = row / 64 + 1; word < SEAM_PAGE_WORDS; word++) {
        cells->rows_before[word]++;
    }
}

static uint8_t take_cell(seam_cells *cells, uint32_t row)
{
    uint8_t *place = &cells->by_rank[rank_of(cells, row)];
    const uint8_t cell = *place;
    memmove(place, place + 1, (size_t)(cells->by_rank + --cells->count - place));
    seam_rows_remove(&cells->rows, row);
    for (uint32_t word = row / 64 + 1; word < SEAM_PAGE_WORDS; word++) {
        cells->rows_before[word]--;
    }
    return cell;
}

/// Gives a row the cell of one whose value is gone, if there is one.
static bool reuse_cell(seam_column *column, uint32_t row)
{
    seam_cells *cells = column->cells;
    for (uint32_t word = 0; cells != NULL && word < SEAM_PAGE_WORDS; word++) {
        const uint64_t vacant = cells->rows.words[word] &
                                ~(column->present.words[word] | column->unsettled.words[word]);
        if (vacant != 0) {
            give_cell(cells, row, take_cell(cells, word * 64 + (uint32_t)__builtin_ctzll(vacant)));
            return true;
        }
    }
    return false;
}

static void *take_values(seam_arena *arena, const seam_store *store, uint32_t count)
{
    const uint64_t size = (uint64_t)store->size * count;
    return size <= PTRDIFF_MAX ? seam_arena_take(arena, (size_t)size) : NULL;
}

static bool add_cell(seam_world *world, seam_column *column, uint32_t row)
{
    if (column->cells == NULL) {
        column->cells = seam_arena_take(&world->cell_arena, sizeof *column->cells);
        if (column->cells == NULL) {
            return false;
        }
        *column->cells = (seam_cells){0};
    }
    seam_cells *cells = column->cells;
    char **block = &cells->blocks[cells->count / CELLS_IN_BLOCK];
    if (*block == NULL) {
        *block = take_values(&world->cell_arena, column->store, CELLS_IN_BLOCK);
    }
    if (*block != NULL) {
        give_cell(cells, row, cells->count);
    }
    return *block != NULL;
}

/// Whether enough of the page's entities have the component, or of those on the page before.
static bool has_earned_array(const seam_column *column, const seam_page *page)
{
    const uint32_t count = column->cells != NULL ? column->cells->count : 0;
    if (count >= CELLS_IN_BLOCK && count * THINNEST_SHARE >= page->occupied_count) {
        return true;
    }
    const seam_column *model = page->predecessor != NULL
                                   ? seam_store_column(column->store, page->predecessor->number)
                                   : NULL;
    return model != NULL && seam_rows_count(&model->present) >= MOST_CELLS;
}

/// Each array that a page has earned pays for as many bytes of others. So a component that is given
/// to scattered entities is fast from the start, and a host of those still cannot fill the memory.
static bool grow(seam_world *world, seam_column *column, seam_place place)
{
    seam_page *page = place.page;
    seam_store *store = column->store;
    const bool is_earned = has_earned_array(column, page);
    if (!is_earned && page->credit < store->size) {
        return add_cell(world, column, place.row);
    }
    column->values = take_values(&store->values, store, SEAM_PAGE_ROWS);
    if (column->values == NULL) {
        return false;
    }
    page->credit = is_earned ? page->credit + store->size : page->credit - store->size;
    seam_column_refresh(column);
    return true;
}

bool seam_column_has_room(const seam_column *column, uint32_t row)
{
    return column->values != NULL || has_cell(column, row);
}

bool seam_column_make_room(seam_world *world, seam_column *column, seam_place place)
{
    return seam_column_has_room(column, place.row) || reuse_cell(column, place.row) ||
           grow(world, column, place) || seam_world_out_of_memory(world, column->store->name);
}

// ---- Opening and dropping ----

/// Widens the store's window of pages until it takes in `number`.
static bool cover_page(seam_store *store, uint32_t number, const seam_allocator *allocator)
{
    if (store->page_count == 0) {
        store->first_page = number;
    }
    const uint32_t end = store->first_page + store->page_count;
    const uint32_t before = number < store->first_page ? store->first_page - number : 0;
    const uint32_t after = number >= end ? number + 1 - end : 0;
    const size_t size = sizeof(seam_column *);
    if (!seam_reserve(allocator, &store->columns, &store->column_capacity,
                      before + store->page_count + after, size)) {
        return false;
    }
    memmove(store->columns + before, store->columns, store->page_count * size);
    memset(store->columns, 0, before * size);
    memset(store->columns + before + store->page_count, 0, after * size);
    store->first_page -= before;
    store->page_count += before + after;
    return true;
}

static seam_column *take_column(seam_world *world)
{
    seam_column *column = world->spare_columns;
    if (column == NULL) {
        return seam_arena_take(&world->column_arena, sizeof *column);
    }
    world->spare_columns = column->next;
    return column;
}

seam_column *seam_store_open_column(seam_world *world, seam_store *store, seam_page *page)
{
    seam_column *column = seam_store_column(store, page->number);
    if (column != NULL) {
        return column;
    }
    column = cover_page(store, page->number, &world->context.allocator) ? take_column(world) : NULL;
    if (column == NULL) {
        seam_world_out_of_memory(world, store->name);
        return NULL;
    }
    seam_column **link = &page->columns;
    while (*link != NULL && (*link)->store->order < store->order) {
        link = &(*link)->next;
    }
    *column = (seam_column){
        .reused_ids = page->has_first_ids ? NULL : page->ids,
        .store = store,
        .next = *link,
        // Values of no size still need an address, and any will do.
        .values = store->size == 0 ? (char *)column : NULL,
        .page_number = page->number,
    };
    seam_column_refresh(column);
    *link = column;
    store->columns[page->number - store->first_page] = column;
    page->plain = page->plain && store->plain;
    page->has_new_tag = page->has_new_tag || store->kind == SEAM_STORE_TAG;
    return column;
}

bool seam_column_is_empty(const seam_column *column)
{
    return seam_rows_is_empty(&column->present) && seam_rows_is_empty(&column->unsettled);
}

void seam_page_drop_unused_tags(seam_world *world, seam_page *page)
{
    page->has_new_tag = false;
    for (seam_column **link = &page->columns; *link != NULL;) {
        seam_column *column = *link;
        seam_store *store = column->store;
        if (store->kind != SEAM_STORE_TAG || !seam_column_is_empty(column)) {
            link = &column->next;
            continue;
        }
        *link = column->next;
        store->columns[page->number - store->first_page] = NULL;
        column->next = world->spare_columns;
        world->spare_columns = column;
    }
}
