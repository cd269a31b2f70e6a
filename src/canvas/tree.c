// Nodes as a tree, and the flags that they hand down it.
#include "canvas/shaders.h"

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

void seam_canvas_touch(seam_canvas *canvas, const seam_canvas_record *record)
{
    while (record->parent != SEAM_NO_NODE) {
        record = seam_canvas_record_at(canvas, record->parent);
    }
    if (record->layer_number != 0) {
        canvas->layers[record->layer_number - 1].is_dirty = true;
    }
}

seam_canvas_record *seam_canvas_make_node(seam_canvas *canvas)
{
    seam_canvas_record *record = seam_handles_add(&canvas->records, &canvas->context.allocator);
    if (record != NULL) {
        record->parent = record->previous = record->next = SEAM_NO_NODE;
        record->first_child = record->last_child = SEAM_NO_NODE;
        record->pose = seam_canvas_pose_defaults();
        record->local = (seam_canvas_matrix){{1, 0}, {0, 1}};
        record->tint = (seam_rgba){1, 1, 1, 1};
    }
    return record;
}

// ---- Parents ----

static void leave_parent(seam_canvas *canvas, seam_canvas_record *record)
{
    seam_canvas_touch(canvas, record);
    if (record->parent == SEAM_NO_NODE) {
        return;
    }
    seam_canvas_record *parent = seam_canvas_record_at(canvas, record->parent);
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
    record->parent = record->previous = record->next = SEAM_NO_NODE;
}

static void join_parent(seam_canvas *canvas, seam_canvas_record *record, seam_canvas_record *parent)
{
    const uint32_t index = seam_canvas_index_of(record);
    record->parent = seam_canvas_index_of(parent);
    record->previous = parent->last_child;
    if (parent->last_child != SEAM_NO_NODE) {
        seam_canvas_record_at(canvas, parent->last_child)->next = index;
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
         above = seam_canvas_record_at(canvas, above)->parent, depth++) {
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
    if (above == NULL || record->parent != seam_canvas_index_of(above)) {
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
        const uint32_t above = record->parent;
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
    seam_canvas_unbind(canvas, record);
    seam_free(&canvas->context.allocator, record->owned);
    seam_free(&canvas->context.allocator, record->quads);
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

bool seam_canvas_set_z(seam_canvas *canvas, seam_canvas_node node, float z)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record == NULL || !seam_canvas_check_numbers(canvas, &z, sizeof z)) {
        return false;
    }
    if (record->z != z) {
        record->z = z;
        seam_canvas_touch(canvas, record);
    }
    return true;
}

bool seam_canvas_set_sorting(seam_canvas *canvas, seam_canvas_node node,
                             seam_canvas_sorting sorting)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record != NULL) {
        seam_canvas_assign(canvas, record, &record->sorting, &(uint8_t){(uint8_t)sorting}, 1);
    }
    return record != NULL;
}

// ---- What a node hands down ----

static void set_flag(seam_canvas *canvas, seam_canvas_record *record, bool *flag, bool is_set)
{
    seam_canvas_assign(canvas, record, flag, &is_set, sizeof is_set);
}

bool seam_canvas_set_visible(seam_canvas *canvas, seam_canvas_node node, bool visible)
{
    seam_canvas_record *record = seam_canvas_find(canvas, node);
    if (record != NULL) {
        set_flag(canvas, record, &record->is_hidden, !visible);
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
    seam_canvas_assign(canvas, record, &record->tint, &clamped, sizeof clamped);
    return true;
}

bool seam_canvas_set_clip(seam_canvas *canvas, seam_canvas_node node, const seam_canvas_box *box)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record == NULL || (box != NULL && !seam_canvas_check_numbers(canvas, box, sizeof *box))) {
        return false;
    }
    if (box != NULL) {
        seam_canvas_assign(canvas, record, &record->clip, box, sizeof *box);
    }
    set_flag(canvas, record, &record->clips, box != NULL);
    return true;
}

bool seam_canvas_set_readable(seam_canvas *canvas, seam_canvas_node node, bool readable)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record != NULL) {
        set_flag(canvas, record, &record->stays_readable, readable);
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
