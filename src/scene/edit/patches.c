// Changing a draft at a path of keys. Every other byte stays as it is.
#include "scene/edit/drafts.h"
#include "scene/fields.h"

#include <string.h>

seam_key_path seam_key_path_on(seam_key_path path, const char *name)
{
    path.keys[path.count++] = (seam_path_key){name};
    return path;
}

static seam_json find_key(seam_json object, seam_path_key key)
{
    return key.is_name ? seam_json_get(object, key.name)
                       : seam_find_member(object, &(seam_field){key.name, .aliases = key.aliases});
}

bool seam_draft_find(const seam_drafts *drafts, const seam_draft *draft, const seam_key_path *path,
                     seam_draft_place *place)
{
    *place = (seam_draft_place){0};
    if (!seam_json_parse(&place->document, draft->text.data, draft->text.size, draft->path,
                         drafts->allocator, &drafts->loader->error)) {
        return seam_loader_report(drafts->loader);
    }
    place->value = seam_json_root(&place->document);
    while (place->depth < path->count &&
           seam_json_exists(find_key(place->value, path->keys[place->depth]))) {
        place->holder = place->value;
        place->value = find_key(place->value, path->keys[place->depth++]);
    }
    place->is_there = place->depth == path->count;
    return true;
}

void seam_draft_close(seam_draft_place *place)
{
    seam_json_release(&place->document);
}

// ---- Setting ----

/// Writes `"a": {"b": json}` for the keys from `first` on.
static void append_nest(seam_text_buffer *text, const seam_key_path *path, uint32_t first,
                        const char *json)
{
    for (uint32_t i = first; i < path->count; i++) {
        seam_text_append(text, i > first ? "{" : "");
        seam_json_append_string(text, path->keys[i].name);
        seam_text_append(text, ": ");
    }
    seam_text_append(text, json);
    seam_text_repeat(text, '}', path->count - first - 1);
}

static void add_missing(const char *text, const seam_draft_place *place, const seam_key_path *path,
                        const char *json, bool is_last, seam_text_buffer *patched)
{
    // What is not an object here is a null, which stands for an empty one.
    const bool is_object = seam_json_kind_of(place->value) == SEAM_JSON_OBJECT;
    seam_text_buffer nest = {patched->allocator};
    seam_text_append(&nest, is_object ? "" : "{");
    append_nest(&nest, path, place->depth, json);
    seam_text_append(&nest, is_object ? "" : "}");
    patched->failed |= nest.failed;
    if (!nest.failed) {
        (!is_object ? seam_json_patch_value
         : is_last  ? seam_json_patch_last_member
                    : seam_json_patch_member)(text, place->value, nest.data, patched);
    }
    seam_text_release(&nest);
}

bool seam_draft_set(seam_drafts *drafts, seam_draft *draft, const seam_key_path *path,
                    const char *json, bool is_last)
{
    seam_draft_place place;
    seam_text_buffer patched = {*drafts->allocator};
    if (!seam_draft_find(drafts, draft, path, &place)) {
        return false;
    }
    if (place.is_there) {
        seam_json_patch_value(draft->text.data, place.value, json, &patched);
    } else {
        add_missing(draft->text.data, &place, path, json, is_last, &patched);
    }
    seam_draft_close(&place);
    return seam_draft_take_text(drafts, draft, &patched);
}

// ---- Members that are there ----

bool seam_draft_remove(seam_drafts *drafts, seam_draft *draft, const seam_key_path *path,
                       uint32_t *count)
{
    seam_draft_place place;
    seam_text_buffer patched = {*drafts->allocator};
    if (!seam_draft_find(drafts, draft, path, &place)) {
        return false;
    }
    if (place.is_there) {
        seam_json_patch_out(draft->text.data, place.holder, place.value, &patched);
        ++*count;
    }
    seam_draft_close(&place);
    return !place.is_there || seam_draft_take_text(drafts, draft, &patched);
}

bool seam_draft_rename(seam_drafts *drafts, seam_draft *draft, const seam_key_path *path,
                       const char *key, uint32_t *count)
{
    seam_draft_place place;
    seam_text_buffer patched = {*drafts->allocator};
    if (!seam_draft_find(drafts, draft, path, &place)) {
        return false;
    }
    if (place.is_there) {
        const uint32_t start = seam_json_key_offset(place.value);
        seam_text_append_bytes(&patched, draft->text.data, start);
        seam_json_append_string(&patched, key);
        seam_text_append(&patched, seam_json_skip(draft->text.data + start));
        ++*count;
    }
    seam_draft_close(&place);
    return !place.is_there || seam_draft_take_text(drafts, draft, &patched);
}

bool seam_draft_copy(const seam_drafts *drafts, const seam_draft *draft, const seam_key_path *path,
                     char **json)
{
    seam_draft_place place;
    *json = NULL;
    if (!seam_draft_find(drafts, draft, path, &place)) {
        return false;
    }
    const char *start = draft->text.data + seam_json_offset(place.value);
    const size_t length = (size_t)(seam_json_skip(start) - start);
    seam_draft_close(&place);
    *json = place.is_there ? seam_allocate(drafts->allocator, length + 1, 1) : NULL;
    if (*json != NULL) {
        memcpy(*json, start, length);
    }
    return *json != NULL || !place.is_there || seam_loader_out_of_memory(drafts->loader);
}
