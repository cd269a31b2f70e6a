// The values that were edited and not yet saved.
#include "editor/panels.h"
#include "scene/internal.h"

#include <string.h>

/// The edit of this field of the selected entity, or NULL.
static seam_edit *find_edit(const seam_inspector *inspector, const seam_field_path *path)
{
    const char *entity = seam_entity_name(inspector->world, inspector->selected);
    for (uint32_t i = 0; entity != NULL && i < inspector->edits.count; i++) {
        seam_edit *edit = &inspector->edits.items[i];
        if (edit->path.type == path->type &&
            memcmp((const void *)edit->path.fields, (const void *)path->fields,
                   sizeof path->fields) == 0 &&
            strcmp(edit->entity, entity) == 0) {
            return edit;
        }
    }
    return NULL;
}

static void release_edit(const seam_inspector *inspector, const seam_edit *edit)
{
    seam_free(&inspector->allocator, edit->entity);
    seam_free(&inspector->allocator, edit->json);
}

bool seam_edits_have(const seam_inspector *inspector, const seam_field_path *path)
{
    return find_edit(inspector, path) != NULL;
}

void seam_edits_keep(seam_inspector *inspector, const seam_field_path *path, const char *json)
{
    seam_edits *edits = &inspector->edits;
    const seam_allocator *allocator = &inspector->allocator;
    const char *entity = seam_entity_name(inspector->world, inspector->selected);
    if (!seam_loader_has_authored(inspector->loader, entity, NULL)) {
        inspector->status = "This entity is in no scene file";
        return;
    }
    const seam_edit edit = {seam_string_copy(allocator, entity), *path,
                            seam_string_copy(allocator, json)};
    if (edit.entity == NULL || edit.json == NULL ||
        !seam_reserve(allocator, &edits->items, &edits->capacity, edits->count + 1, sizeof edit)) {
        release_edit(inspector, &edit);
        inspector->status = "Out of memory";
        return;
    }
    seam_edit *earlier = find_edit(inspector, path);
    if (earlier != NULL) {
        release_edit(inspector, earlier);
    }
    *(earlier != NULL ? earlier : &edits->items[edits->count++]) = edit;
    inspector->status = "";
}

void seam_edits_save(seam_inspector *inspector)
{
    seam_edits *edits = &inspector->edits;
    uint32_t left = 0;
    inspector->status = edits->count > 0 ? "Saved" : "Nothing was edited";
    for (uint32_t i = 0; i < edits->count; i++) {
        const seam_edit edit = edits->items[i];
        if (seam_loader_write_back(inspector->loader, edit.entity, &edit.path, edit.json)) {
            release_edit(inspector, &edit);
        } else {
            inspector->status = "Not all saved; the log says why";
            edits->items[left++] = edit;
        }
    }
    if (left < edits->count && !seam_loader_refresh_level(inspector->loader)) {
        inspector->status = "Saved, but the scene no longer loads";
    }
    edits->count = left;
}

void seam_edits_forget(seam_inspector *inspector)
{
    while (inspector->edits.count > 0) {
        release_edit(inspector, &inspector->edits.items[--inspector->edits.count]);
    }
}

void seam_edits_release(seam_inspector *inspector)
{
    seam_edits_forget(inspector);
    seam_free(&inspector->allocator, inspector->edits.items);
}
