// The tree that the entities' `parent` keys make.
#include "scene/read/reader.h"

#include <stdlib.h>

/// The parent's target if it is in this scene, or 0.
static uint32_t parent_of(const seam_scene *scene, uint32_t target)
{
    const uint64_t parent = seam_details_of(&scene->records[target - 1])->keys.parent.id;
    return parent <= scene->record_count ? (uint32_t)parent : 0;
}

/// Where the entity is given its parent, or else where it is defined.
static seam_blame find_place(const seam_reader *reader, const seam_plan *plan)
{
    for (uint32_t i = 0; plan->parent == 0 && i < plan->layer_count; i++) {
        const seam_json parent = seam_find_member(reader->layers[plan->first_layer + i],
                                                  &seam_entity_keys_type.fields[SEAM_KEY_PARENT]);
        if (seam_json_exists(parent)) {
            return seam_at_value(parent);
        }
    }
    return seam_at_key(reader->layers[plan->first_layer]);
}

static void reject(seam_reader *reader, uint32_t target, bool is_circle)
{
    const seam_scene_record *record = &reader->scene->records[target - 1];
    const seam_blame blame = find_place(reader, &reader->plans[target - 1]);
    if (is_circle) {
        seam_reader_fail(reader, blame, SEAM_ERROR_FORMAT,
                         "entity \"%.80s\": parent: it would be its own ancestor", record->name);
    } else {
        seam_reader_fail(reader, blame, SEAM_ERROR_LIMIT,
                         "entity \"%.80s\": parent: the hierarchy is past the limit of %d levels",
                         record->name, SEAM_MAX_HIERARCHY_DEPTH);
    }
}

/// Climbs to an entity whose level is known, then numbers those passed; so each is passed once.
static void measure_levels(seam_reader *reader, uint32_t start, uint32_t *levels)
{
    static const uint32_t climbing = UINT32_MAX;
    uint32_t passed = 0;
    uint32_t top = start;
    for (; top != 0 && levels[top] == 0; top = parent_of(reader->scene, top)) {
        levels[top] = climbing;
        passed++;
    }
    const bool is_circle = levels[top] == climbing;
    uint32_t level = passed + (is_circle ? 0 : levels[top]);
    if (is_circle || level > SEAM_MAX_HIERARCHY_DEPTH) {
        reject(reader, is_circle ? top : start, is_circle);
    }
    for (uint32_t target = start; passed > 0; passed--) {
        levels[target] = level--;
        target = parent_of(reader->scene, target);
    }
}

static int compare_orders(const void *first, const void *second)
{
    const int64_t a = *(const int64_t *)first;
    const int64_t b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

/// `orders` has room for every child, and `last_children` is zero for every target.
static void order_children(seam_scene *scene, int64_t *orders, uint32_t *last_children)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->record_count; i++) {
        const seam_entity_keys *keys = &seam_details_of(&scene->records[i])->keys;
        if (keys->parent.id != 0) {
            orders[count++] = keys->sibling_index * ((int64_t)1 << 32) + i;
        }
    }
    qsort(orders, count, sizeof *orders, compare_orders);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = (uint32_t)orders[i];
        seam_scene_details *details = scene->records[index].details;
        scene->children[i] = index;
        details->previous_sibling = last_children[details->keys.parent.id];
        last_children[details->keys.parent.id] = index + 1;
    }
}

void seam_read_hierarchy(seam_reader *reader)
{
    seam_scene *scene = reader->scene;
    if (scene->child_count == 0) {
        return;
    }
    const size_t target_count = (size_t)scene->record_count + scene->outsider_count + 1;
    uint32_t *levels = seam_allocate(reader->allocator, target_count, sizeof *levels);
    uint32_t *last_children = seam_allocate(reader->allocator, target_count, sizeof *last_children);
    int64_t *orders = seam_allocate(reader->allocator, scene->child_count, sizeof *orders);
    scene->children = seam_reader_take(reader, scene->child_count, sizeof *scene->children);
    if (levels == NULL || last_children == NULL || orders == NULL || scene->children == NULL) {
        seam_reader_out_of_memory(reader);
    } else {
        for (uint32_t target = 1; target <= scene->record_count && !reader->stopped; target++) {
            measure_levels(reader, target, levels);
        }
        order_children(scene, orders, last_children);
    }
    seam_free(reader->allocator, levels);
    seam_free(reader->allocator, last_children);
    seam_free(reader->allocator, orders);
}
