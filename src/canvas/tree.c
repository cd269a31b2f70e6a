// Nodes as a tree, and the flags that they hand down it.
#include "canvas/canvas.h"

/// Drawing recurses, so the stack sets a limit.
enum {
    MAX_DEPTH = 1100
};

seam_canvas_record *seam_canvas_find(seam_canvas *canvas, seam_canvas_node node)
{
    seam_canvas_record *record = seam_handles_find(&canvas->records, node.id);
    if (record == NULL) {
        seam_canvas_fail(canvas, SEAM_ERROR_STALE, "the canvas node is null, or was removed");
    }
    return record;
}

seam_canvas_record *seam_canvas_edit(seam_canvas *canvas, seam_canvas_node node)
{
    seam_canvas_record *record = seam_canvas_find(canvas, node);
    if (record != NULL && record->layer_number != 0) {
        seam_canvas_fail(canvas, SEAM_ERROR_ARGUMENT,
                         "a layer's root can only be hidden or tinted");
        return NULL;
    }
    return record;
}

bool seam_canvas_exists(const seam_canvas *canvas, seam_canvas_node node)
{
    return seam_handles_find(&canvas->records, node.id) != NULL;
}

static seam_canvas_item *item_of(const seam_canvas *canvas, const seam_canvas_record *record)
{
    return &canvas->items[seam_canvas_index_of(record)];
}

static void list_as_changed(seam_canvas *canvas, uint32_t index)
{
    if (!canvas->is_listed[index]) {
        canvas->is_listed[index] = true;
        canvas->changed[canvas->changed_count++] = index;
    }
}

void seam_canvas_touch(seam_canvas *canvas, seam_canvas_record *record)
{
    uint32_t top = seam_canvas_index_of(record);
    list_as_changed(canvas, top);
    while (canvas->items[top].parent != SEAM_NO_NODE) {
        top = canvas->items[top].parent;
    }
    const uint32_t layer_number = seam_canvas_record_at(canvas, top)->layer_number;
    if (layer_number != 0) {
        canvas->layers[layer_number - 1].is_dirty = true;
    }
}

seam_canvas_record *seam_canvas_make_node(seam_canvas *canvas)
{
    const seam_allocator *allocator = &canvas->context.allocator;
    const uint32_t used = canvas->records.slot_count;
    seam_canvas_record *record = NULL;
    const seam_parallel_array arrays[] = {SEAM_PARALLEL(canvas->items),
                                          SEAM_PARALLEL(canvas->changed),
                                          SEAM_PARALLEL(canvas->is_listed)};
    if (seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &canvas->item_capacity, used + 1,
                              allocator)) {
        canvas->is_listed[used] = false;
        record = seam_handles_add(&canvas->records, allocator);
    }
    if (record == NULL) {
        return NULL;
    }
    record->first_child = record->last_child = record->previous = record->next = SEAM_NO_NODE;
    record->pose = seam_canvas_pose_defaults();
    *item_of(canvas, record) = (seam_canvas_item){
        .flags = SEAM_ITEM_USED,
        .parent = SEAM_NO_NODE,
        .local = {{1, 0}, {0, 1}},
        .tint = {1, 1, 1, 1},
    };
    list_as_changed(canvas, seam_canvas_index_of(record));
    return record;
}

// ---- Parents ----

static int rank_of(const seam_canvas_item *item)
{
    return ((item->flags & SEAM_ITEM_SORTS_BY_Y) != 0) -
           ((item->flags & SEAM_ITEM_SORTS_FIRST) != 0);
}

static bool is_behind(const seam_canvas *canvas, uint32_t first, uint32_t second)
{
    const seam_canvas_item *a = &canvas->items[first];
    const seam_canvas_item *b = &canvas->items[second];
    if (a->z != b->z) {
        return a->z < b->z;
    }
    if (rank_of(a) != rank_of(b)) {
        return rank_of(a) < rank_of(b);
    }
    return rank_of(a) > 0 && a->local.origin.y != b->local.origin.y
               ? a->local.origin.y < b->local.origin.y
               : a->arrival < b->arrival;
}

static void leave_parent(seam_canvas *canvas, seam_canvas_record *record)
{
    seam_canvas_item *item = item_of(canvas, record);
    seam_canvas_touch(canvas, record);
    if (item->parent == SEAM_NO_NODE) {
        return;
    }
    seam_canvas_record *parent = seam_canvas_record_at(canvas, item->parent);
    if (record->previous != SEAM_NO_NODE) {
        seam_canvas_record_at(canvas, record->previous)->next = record->next;
    } else {
        parent->first_child = record->next;
    }
    if (record->next != SEAM_NO_NODE) {
        seam_canvas_record_at(canvas, record->next)->previous = record->previous;
    } else {
        parent->last_child = record->previous;
    }
    item->parent = record->previous = record->next = SEAM_NO_NODE;
}

static void join_parent(seam_canvas *canvas, seam_canvas_record *record, seam_canvas_record *parent)
{
    const uint32_t index = seam_canvas_index_of(record);
    seam_canvas_item *item = &canvas->items[index];
    item->parent = seam_canvas_index_of(parent);
    item->arrival = ++canvas->arrivals;
    record->previous = parent->last_child;
    if (parent->last_child != SEAM_NO_NODE) {
        seam_canvas_record_at(canvas, parent->last_child)->next = index;
        parent->has_unsorted_children |= is_behind(canvas, index, parent->last_child);
    } else {
        parent->first_child = index;
    }
    parent->last_child = index;
    seam_canvas_touch(canvas, record);
}

static uint32_t height_of(const seam_canvas *canvas, const seam_canvas_record *record)
{
    uint32_t tallest = 0;
    for (uint32_t child = record->first_child; child != SEAM_NO_NODE;
         child = seam_canvas_record_at(canvas, child)->next) {
        const uint32_t height = height_of(canvas, seam_canvas_record_at(canvas, child));
        tallest = height > tallest ? height : tallest;
    }
    return tallest + 1;
}

static bool check_parent(seam_canvas *canvas, const seam_canvas_record *record,
                         const seam_canvas_record *parent)
{
    uint32_t depth = height_of(canvas, record);
    for (uint32_t above = seam_canvas_index_of(parent); above != SEAM_NO_NODE;
         above = canvas->items[above].parent, depth++) {
        if (above == seam_canvas_index_of(record)) {
            return seam_canvas_fail(canvas, SEAM_ERROR_ARGUMENT,
                                    "a canvas node cannot go under itself");
        }
    }
    return depth <= MAX_DEPTH ||
           seam_canvas_fail(canvas, SEAM_ERROR_LIMIT, "canvas nodes may nest %d deep", MAX_DEPTH);
}

bool seam_canvas_set_parent(seam_canvas *canvas, seam_canvas_node node, seam_canvas_node parent)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    seam_canvas_record *above =
        record != NULL && parent.id != 0 ? seam_canvas_find(canvas, parent) : NULL;
    if (record == NULL ||
        (parent.id != 0 && (above == NULL || !check_parent(canvas, record, above)))) {
        return false;
    }
    if (above == NULL || item_of(canvas, record)->parent != seam_canvas_index_of(above)) {
        leave_parent(canvas, record);
        if (above != NULL) {
            join_parent(canvas, record, above);
        }
    }
    return true;
}

bool seam_canvas_get_parent(seam_canvas *canvas, seam_canvas_node node, seam_canvas_node *parent)
{
    const seam_canvas_record *record =
        seam_canvas_require(canvas, parent) ? seam_canvas_find(canvas, node) : NULL;
    if (record != NULL) {
        const uint32_t above = item_of(canvas, record)->parent;
        parent->id = above != SEAM_NO_NODE ? seam_canvas_record_at(canvas, above)->id : 0;
    }
    return record != NULL;
}

seam_canvas_node seam_canvas_add_container(seam_canvas *canvas, seam_canvas_node parent)
{
    const seam_canvas_record *record = seam_canvas_make_node(canvas);
    if (record == NULL) {
        seam_canvas_out_of_memory(canvas);
        return (seam_canvas_node){0};
    }
    const seam_canvas_node node = {record->id};
    if (!seam_canvas_set_parent(canvas, node, parent)) {
        seam_canvas_remove(canvas, node);
        return (seam_canvas_node){0};
    }
    return node;
}

static void free_tree(seam_canvas *canvas, uint32_t index)
{
    seam_canvas_record *record = seam_canvas_record_at(canvas, index);
    for (uint32_t child = record->first_child, next = 0; child != SEAM_NO_NODE; child = next) {
        next = seam_canvas_record_at(canvas, child)->next;
        free_tree(canvas, child);
    }
    seam_content_release(canvas, record);
    seam_free(&canvas->context.allocator, record->owned);
    seam_free(&canvas->context.allocator, record->quads);
    canvas->items[index] = (seam_canvas_item){.parent = SEAM_NO_NODE};
    list_as_changed(canvas, index);
    seam_handles_remove(&canvas->records, index);
}

bool seam_canvas_remove(seam_canvas *canvas, seam_canvas_node node)
{
    seam_canvas_record *record = node.id != 0 ? seam_canvas_edit(canvas, node) : NULL;
    if (record != NULL) {
        leave_parent(canvas, record);
        free_tree(canvas, seam_canvas_index_of(record));
    }
    return record != NULL;
}

// ---- Order ----

static uint32_t merge(const seam_canvas *canvas, uint32_t first, uint32_t second)
{
    uint32_t head = SEAM_NO_NODE;
    uint32_t *link = &head;
    while (first != SEAM_NO_NODE && second != SEAM_NO_NODE) {
        uint32_t *taken = is_behind(canvas, first, second) ? &first : &second;
        *link = *taken;
        link = &seam_canvas_record_at(canvas, *taken)->next;
        *taken = *link;
    }
    *link = first != SEAM_NO_NODE ? first : second;
    return head;
}

/// A merge sort of the list, which needs no memory: runs[i] holds 2 to the power i nodes, or none.
void seam_canvas_sort_children(seam_canvas *canvas, seam_canvas_record *parent)
{
    uint32_t runs[SEAM_SLOT_BITS + 1];
    for (uint32_t i = 0; i < SEAM_COUNT(runs); i++) {
        runs[i] = SEAM_NO_NODE;
    }
    for (uint32_t child = parent->first_child; child != SEAM_NO_NODE;) {
        uint32_t run = child;
        child = seam_canvas_record_at(canvas, run)->next;
        seam_canvas_record_at(canvas, run)->next = SEAM_NO_NODE;
        uint32_t size = 0;
        for (; runs[size] != SEAM_NO_NODE; size++) {
            run = merge(canvas, runs[size], run);
            runs[size] = SEAM_NO_NODE;
        }
        runs[size] = run;
    }
    parent->first_child = parent->last_child = SEAM_NO_NODE;
    for (uint32_t i = 0; i < SEAM_COUNT(runs); i++) {
        parent->first_child = merge(canvas, runs[i], parent->first_child);
    }
    for (uint32_t child = parent->first_child; child != SEAM_NO_NODE;
         child = seam_canvas_record_at(canvas, child)->next) {
        seam_canvas_record_at(canvas, child)->previous = parent->last_child;
        parent->last_child = child;
    }
    parent->has_unsorted_children = false;
}

bool seam_canvas_set_z(seam_canvas *canvas, seam_canvas_node node, float z)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record == NULL || !seam_canvas_check_numbers(canvas, &z, sizeof z)) {
        return false;
    }
    seam_canvas_item *item = item_of(canvas, record);
    if (item->z != z) {
        seam_canvas_unsort(canvas, item);
    }
    seam_canvas_assign(canvas, record, &item->z, &z, sizeof z);
    return true;
}

bool seam_canvas_set_sorting(seam_canvas *canvas, seam_canvas_node node,
                             seam_canvas_sorting sorting)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record == NULL) {
        return false;
    }
    seam_canvas_item *item = item_of(canvas, record);
    const uint32_t flags =
        (item->flags & ~(uint32_t)(SEAM_ITEM_SORTS_FIRST | SEAM_ITEM_SORTS_BY_Y)) |
        (sorting == SEAM_CANVAS_SORT_FIRST ? SEAM_ITEM_SORTS_FIRST : 0U) |
        (sorting == SEAM_CANVAS_SORT_BY_Y ? SEAM_ITEM_SORTS_BY_Y : 0U);
    if (item->flags != flags) {
        seam_canvas_unsort(canvas, item);
    }
    seam_canvas_assign(canvas, record, &item->flags, &flags, sizeof flags);
    return true;
}

// ---- What a node hands down ----

static void set_flag(seam_canvas *canvas, seam_canvas_record *record, uint32_t flag, bool is_set)
{
    uint32_t *flags = &item_of(canvas, record)->flags;
    const uint32_t wanted = is_set ? *flags | flag : *flags & ~flag;
    seam_canvas_assign(canvas, record, flags, &wanted, sizeof wanted);
}

bool seam_canvas_set_visible(seam_canvas *canvas, seam_canvas_node node, bool visible)
{
    seam_canvas_record *record = seam_canvas_find(canvas, node);
    if (record != NULL) {
        set_flag(canvas, record, SEAM_ITEM_HIDDEN, !visible);
    }
    return record != NULL;
}

bool seam_canvas_set_tint(seam_canvas *canvas, seam_canvas_node node, seam_rgba tint)
{
    seam_canvas_record *record = seam_canvas_find(canvas, node);
    if (record == NULL || !seam_canvas_check_numbers(canvas, &tint, sizeof tint)) {
        return false;
    }
    const seam_rgba clamped = seam_rgba_clamp(tint);
    seam_canvas_assign(canvas, record, &item_of(canvas, record)->tint, &clamped, sizeof clamped);
    return true;
}

bool seam_canvas_set_clip(seam_canvas *canvas, seam_canvas_node node, const seam_canvas_box *box)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record == NULL || (box != NULL && !seam_canvas_check_numbers(canvas, box, sizeof *box))) {
        return false;
    }
    if (box != NULL) {
        seam_canvas_assign(canvas, record, &item_of(canvas, record)->clip, box, sizeof *box);
    }
    set_flag(canvas, record, SEAM_ITEM_CLIPS, box != NULL);
    return true;
}

bool seam_canvas_set_readable(seam_canvas *canvas, seam_canvas_node node, bool readable)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record != NULL) {
        seam_canvas_assign(canvas, record, &record->stays_readable, &readable, sizeof readable);
    }
    return record != NULL;
}

bool seam_canvas_set_interactive(seam_canvas *canvas, seam_canvas_node node, bool interactive)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record != NULL) {
        record->is_interactive = interactive;
    }
    return record != NULL;
}
