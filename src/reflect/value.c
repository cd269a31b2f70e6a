// Copying, freeing and comparing values by their field tables. An "item" is the address of what
// one field holds.
#include "reflect/internal.h"

#include <string.h>

static void *item_of(const seam_field *field, const void *value)
{
    return (char *)value + field->offset;
}

static void *element_at(const seam_field *element, const void *items, uint32_t index)
{
    return (char *)items + (size_t)index * seam_field_size(element);
}

static bool is_text(seam_kind kind)
{
    return kind == SEAM_KIND_STRING || kind == SEAM_KIND_ASSET || kind == SEAM_KIND_JSON;
}

/// A map is a list of keys beside a list of values, and is handled as those.
static const seam_field map_key = {.kind = SEAM_KIND_STRING};

bool seam_list_has_text(seam_list texts, const char *text)
{
    for (uint32_t i = 0; text != NULL && i < texts.count; i++) {
        const char *listed = ((const char *const *)texts.items)[i];
        if (listed != NULL && strcmp(listed, text) == 0) {
            return true;
        }
    }
    return false;
}

// ---- Visiting ----

static void visit_item(const seam_field *field, void *item, seam_item_visitor visit, void *user);

static void visit_array(const seam_field *element, const void *items, uint32_t count,
                        seam_item_visitor visit, void *user)
{
    for (uint32_t i = 0; i < count; i++) {
        visit_item(element, element_at(element, items, i), visit, user);
    }
}

static void visit_item(const seam_field *field, void *item, seam_item_visitor visit, void *user)
{
    if (field->kind == SEAM_KIND_STRUCT) {
        seam_value_visit(field->type, item, visit, user);
    } else if (field->kind == SEAM_KIND_LIST) {
        const seam_list *list = item;
        visit_array(field->element, list->items, list->count, visit, user);
    } else if (field->kind == SEAM_KIND_MAP) {
        const seam_map *map = item;
        visit_array(field->element, map->values, map->count, visit, user);
    } else {
        visit(user, field, item);
    }
}

void seam_value_visit(const seam_type *type, const void *value, seam_item_visitor visit, void *user)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        visit_item(&type->fields[i], item_of(&type->fields[i], value), visit, user);
    }
}

// ---- Freeing ----

static void release_item(const seam_field *field, void *item, const seam_allocator *allocator);

static void release_array(const seam_field *element, const void *items, uint32_t count,
                          const seam_allocator *allocator)
{
    for (uint32_t i = 0; items != NULL && i < count; i++) {
        release_item(element, element_at(element, items, i), allocator);
    }
    seam_free(allocator, items);
}

static void release_item(const seam_field *field, void *item, const seam_allocator *allocator)
{
    if (is_text(field->kind)) {
        const char **text = item;
        seam_free(allocator, *text);
        *text = NULL;
    } else if (field->kind == SEAM_KIND_STRUCT) {
        seam_value_release(field->type, item, allocator);
    } else if (field->kind == SEAM_KIND_LIST) {
        seam_list *list = item;
        release_array(field->element, list->items, list->count, allocator);
        *list = (seam_list){0};
    } else if (field->kind == SEAM_KIND_MAP) {
        seam_map *map = item;
        release_array(&map_key, map->keys, map->count, allocator);
        release_array(field->element, map->values, map->count, allocator);
        *map = (seam_map){0};
    }
}

void seam_value_release(const seam_type *type, void *value, const seam_allocator *allocator)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        release_item(&type->fields[i], item_of(&type->fields[i], value), allocator);
    }
}

// ---- Copying ----

/// A copy starts as the source's bytes, and each pointer in it is then replaced by one it owns.
/// After a failure the remaining pointers become NULL, so the copy can be released as usual.
typedef struct copier {
    const seam_allocator *allocator;
    bool failed;
} copier;

static void own_item(copier *copy, const seam_field *field, void *item);

static void *duplicate(copier *copy, const void *source, size_t count, size_t size)
{
    if (source == NULL || count == 0 || copy->failed) {
        return NULL;
    }
    void *memory = seam_reallocate(copy->allocator, NULL, count, size);
    if (memory == NULL) {
        copy->failed = true;
        return NULL;
    }
    return memcpy(memory, source, count * size);
}

static void *duplicate_array(copier *copy, const seam_field *element, const void *source,
                             uint32_t count)
{
    void *items = duplicate(copy, source, count, seam_field_size(element));
    for (uint32_t i = 0; items != NULL && i < count; i++) {
        own_item(copy, element, element_at(element, items, i));
    }
    return items;
}

static void own_fields(copier *copy, const seam_type *type, void *value)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        own_item(copy, &type->fields[i], item_of(&type->fields[i], value));
    }
}

static void own_item(copier *copy, const seam_field *field, void *item)
{
    if (is_text(field->kind)) {
        const char **text = item;
        *text = duplicate(copy, *text, *text != NULL ? strlen(*text) + 1 : 0, 1);
    } else if (field->kind == SEAM_KIND_STRUCT) {
        own_fields(copy, field->type, item);
    } else if (field->kind == SEAM_KIND_LIST) {
        seam_list *list = item;
        list->items = duplicate_array(copy, field->element, list->items, list->count);
    } else if (field->kind == SEAM_KIND_MAP) {
        seam_map *map = item;
        map->keys = duplicate_array(copy, &map_key, map->keys, map->count);
        map->values = duplicate_array(copy, field->element, map->values, map->count);
    }
}

bool seam_value_copy(const seam_type *type, void *value, const void *source,
                     const seam_allocator *allocator)
{
    source = source != NULL ? source : type->defaults;
    if (source == NULL) {
        memset(value, 0, type->size);
        return true;
    }
    memcpy(value, source, type->size);
    copier copy = {allocator, false};
    own_fields(&copy, type, value);
    if (copy.failed) {
        seam_value_release(type, value, allocator);
    }
    return !copy.failed;
}

bool seam_field_assign(const seam_field *field, void *value, const void *source,
                       const seam_allocator *allocator)
{
    // The copy is made aside, so that failure changes nothing. Only a struct can outgrow the stack.
    max_align_t small[8];
    const size_t size = seam_field_size(field);
    void *aside = size <= sizeof small ? small : seam_reallocate(allocator, NULL, 1, size);
    if (aside == NULL) {
        return false;
    }
    copier copy = {allocator, false};
    own_item(&copy, field, memcpy(aside, item_of(field, source), size));
    release_item(field, copy.failed ? aside : item_of(field, value), allocator);
    if (!copy.failed) {
        memcpy(item_of(field, value), aside, size);
        seam_field_mark(field, value, seam_field_is_set(field, source));
    }
    if (aside != small) {
        seam_free(allocator, aside);
    }
    return !copy.failed;
}

// ---- Comparing ----

static bool items_equal(const seam_field *field, const void *a, const void *b);

static bool arrays_equal(const seam_field *element, const void *a, const void *b, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!items_equal(element, element_at(element, a, i), element_at(element, b, i))) {
            return false;
        }
    }
    return true;
}

static bool texts_equal(const char *const *a, const char *const *b)
{
    return *a == NULL || *b == NULL ? *a == *b : strcmp(*a, *b) == 0;
}

static bool lists_equal(const seam_field *element, const seam_list *a, const seam_list *b)
{
    return a->count == b->count && arrays_equal(element, a->items, b->items, a->count);
}

/// The order of keys does not matter. It usually agrees, so each search starts at the same place.
static bool maps_equal(const seam_field *element, const seam_map *a, const seam_map *b)
{
    if (a->count != b->count) {
        return false;
    }
    for (uint32_t i = 0; i < a->count; i++) {
        uint32_t match = i;
        while (!texts_equal(&a->keys[i], &b->keys[match])) {
            match = (match + 1) % b->count;
            if (match == i) {
                return false;
            }
        }
        if (!items_equal(element, element_at(element, a->values, i),
                         element_at(element, b->values, match))) {
            return false;
        }
    }
    return true;
}

static bool items_equal(const seam_field *field, const void *a, const void *b)
{
    if (is_text(field->kind)) {
        return texts_equal(a, b);
    }
    switch (field->kind) {
    case SEAM_KIND_STRUCT:
        return seam_value_equal(field->type, a, b);
    case SEAM_KIND_LIST:
        return lists_equal(field->element, a, b);
    case SEAM_KIND_MAP:
        return maps_equal(field->element, a, b);
    default:
        return memcmp(a, b, seam_field_size(field)) == 0;
    }
}

bool seam_field_equal(const seam_field *field, const void *a, const void *b)
{
    if (!seam_field_is_set(field, a) || !seam_field_is_set(field, b)) {
        return seam_field_is_set(field, a) == seam_field_is_set(field, b);
    }
    return items_equal(field, item_of(field, a), item_of(field, b));
}

bool seam_value_equal(const seam_type *type, const void *a, const void *b)
{
    if (type->field_count == 0) {
        return type->size == 0 || memcmp(a, b, type->size) == 0;
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!seam_field_equal(&type->fields[i], a, b)) {
            return false;
        }
    }
    return true;
}

// ---- Updating ----

static bool overwrite_item(const seam_field *field, void *item, const void *source);

static bool overwrite_array(const seam_field *element, const void *items, const void *source,
                            uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!overwrite_item(element, element_at(element, items, i),
                            element_at(element, source, i))) {
            return false;
        }
    }
    return true;
}

static bool overwrite_fields(const seam_type *type, void *value, const void *source)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        const seam_field *field = &type->fields[i];
        if (!overwrite_item(field, item_of(field, value), item_of(field, source))) {
            return false;
        }
        seam_field_mark(field, value, seam_field_is_set(field, source));
    }
    return type->field_count > 0;
}

/// Copies numbers into the memory that an item already has. Gives up, part of the way through, at
/// a text or a count that differs.
static bool overwrite_item(const seam_field *field, void *item, const void *source)
{
    if (is_text(field->kind)) {
        return texts_equal(item, source);
    }
    if (field->kind == SEAM_KIND_STRUCT) {
        return overwrite_fields(field->type, item, source);
    }
    if (field->kind == SEAM_KIND_LIST) {
        const seam_list *to = item, *from = source;
        return to->count == from->count &&
               overwrite_array(field->element, to->items, from->items, to->count);
    }
    if (field->kind == SEAM_KIND_MAP) {
        const seam_map *to = item, *from = source;
        return to->count == from->count &&
               overwrite_array(&map_key, to->keys, from->keys, to->count) &&
               overwrite_array(field->element, to->values, from->values, to->count);
    }
    memcpy(item, source, seam_field_size(field));
    return true;
}

bool seam_value_update(const seam_type *type, void *value, const void *source,
                       const seam_allocator *allocator)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        const seam_field *field = &type->fields[i];
        if (seam_field_equal(field, value, source)) {
            continue;
        }
        if (overwrite_item(field, item_of(field, value), item_of(field, source))) {
            seam_field_mark(field, value, seam_field_is_set(field, source));
        } else if (!seam_field_assign(field, value, source, allocator)) {
            return false;
        }
    }
    return true;
}
