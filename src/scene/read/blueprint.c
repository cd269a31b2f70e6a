// What was kept as JSON, as values: a pool's blueprint, a prefab to spawn, and the value of a
// field.

#include "scene/internal.h"
#include "scene/live/live.h"
#include "scene/read/reader.h"
#include "json/internal.h"

#include <string.h>

/// Reads text as if it stood in `whole`, which may be NULL. The last two are as for
/// seam_read_fragment.
static seam_scene *read_text(seam_loader *loader, const char *text, const seam_scene *whole,
                             const seam_field *field, void *value)
{
    seam_json_document document;
    if (!seam_json_parse(&document, text, strlen(text), "(blueprint)", &loader->context.allocator,
                         &loader->error)) {
        seam_loader_report(loader);
        return NULL;
    }
    seam_logger logger = loader->context.logger;
    loader->context.logger = seam_errors_only(&logger);
    seam_scene *scene = seam_read_fragment(loader, &document, whole, field, value);
    loader->context.logger = logger;
    return scene;
}

/// Reads the text of a scene, which it frees, and finds the entities that it names in the world.
static seam_live_scene *read_as_scene(seam_loader *loader, seam_text_buffer text,
                                      const seam_scene *whole)
{
    seam_scene *scene = !text.failed || seam_loader_out_of_memory(loader)
                            ? read_text(loader, text.data, whole, NULL, NULL)
                            : NULL;
    seam_text_release(&text);
    seam_live_scene *live = scene != NULL ? seam_live_create(loader, scene) : NULL;
    for (uint32_t i = 0; live != NULL && i < scene->outsider_count; i++) {
        live->targets[scene->record_count + 1 + i] =
            seam_entity_find(loader->world, scene->outsiders[i].name);
    }
    seam_scene_release(scene);
    return live;
}

static const seam_scene *newest_scene(const seam_loader *loader)
{
    return loader->live_count > 0 ? loader->live[loader->live_count - 1]->scene : NULL;
}

seam_entity_desc seam_prefab_root(const seam_live_scene *prefab)
{
    const seam_scene_record *record = &prefab->scene->records[0];
    const seam_list tags = seam_details_of(record)->keys.tags;
    return (seam_entity_desc){record->components, record->component_count, tags.items, tags.count};
}

bool seam_loader_read_blueprint(seam_loader *loader, const char *components,
                                bool (*use)(void *user, const seam_entity_desc *blueprint),
                                void *user)
{
    seam_text_buffer text = {loader->context.allocator};
    seam_text_append(&text, "{\"entities\": {\"(blueprint)\": {\"components\": ");
    seam_text_append(&text, components != NULL ? components : "null");
    seam_text_append(&text, "\n}}}");
    seam_live_scene *live = read_as_scene(loader, text, newest_scene(loader));
    if (live == NULL) {
        return false;
    }
    // Nothing else will read this scene, so its own values can take the references.
    const seam_entity_desc blueprint = seam_prefab_root(live);
    for (uint32_t i = 0; i < blueprint.component_count; i++) {
        seam_live_bind(live, blueprint.components[i].type, (void *)blueprint.components[i].value);
    }
    const bool used = use(user, &blueprint);
    seam_live_destroy(loader, live);
    return used;
}

// ---- Values ----

typedef struct binding {
    const seam_scene *scene;
    const seam_value_request *request;
} binding;

static void bind_name(void *user, const seam_field *field, void *item)
{
    const binding *work = user;
    seam_entity *entity = item;
    if (field->kind == SEAM_KIND_ENTITY && entity->id - 1 < work->scene->outsider_count) {
        *entity =
            work->request->find(work->request->user, work->scene->outsiders[entity->id - 1].name);
    }
}

static void *read_value(seam_loader *loader, const seam_value_request *request)
{
    const size_t size = seam_field_size(request->shape);
    const seam_type holder = {.size = (uint32_t)size, .fields = request->shape, .field_count = 1};
    char *item = seam_allocate(request->allocator, 2, size);
    if (item == NULL) {
        seam_loader_out_of_memory(loader);
        return NULL;
    }
    char *read = item + size;
    if (request->start != NULL) {
        memcpy(read, request->start, size);
    }
    seam_scene *scene =
        read_text(loader, request->json, newest_scene(loader), request->shape, read);
    if (scene == NULL) {
        return NULL;
    }
    const bool is_copied = seam_value_copy(&holder, item, read, request->allocator);
    if (is_copied && request->find != NULL) {
        seam_value_visit(&holder, item, bind_name, &(binding){scene, request});
    }
    seam_scene_release(scene);
    return is_copied || seam_loader_out_of_memory(loader) ? item : NULL;
}

void *seam_loader_read_value(seam_loader *loader, const seam_value_request *request,
                             seam_error *error)
{
    const seam_logger logger = loader->context.logger;
    const seam_error earlier = loader->error;
    loader->context.logger = seam_silent_logger();
    void *item = read_value(loader, request);
    if (item == NULL) {
        *error = loader->error;
    }
    loader->context.logger = logger;
    loader->error = earlier;
    return item;
}

// ---- Prefabs ----

/// A saved game has a copy of its level's prefabs, which may be out of date.
static const seam_scene *owner_of_prefabs(const seam_loader *loader)
{
    const seam_scene *level = loader->level;
    if (seam_loader_live_save(loader) != NULL && level != NULL && level->keys.prefabs != NULL) {
        return level;
    }
    return loader->live_count > 0 ? loader->live[0]->scene : NULL;
}

const char *seam_loader_prefabs(const seam_loader *loader)
{
    const seam_scene *level = owner_of_prefabs(loader);
    return level != NULL ? level->keys.prefabs : NULL;
}

seam_live_scene *seam_loader_read_prefab(seam_loader *loader, const char *prefab,
                                         const char *components)
{
    const seam_scene *level = owner_of_prefabs(loader);
    if (level == NULL || level->keys.prefabs == NULL || prefab == NULL) {
        seam_loader_fail(loader, SEAM_ERROR_NOT_FOUND,
                         "no prefab is named \"%.80s\": the scene has none",
                         prefab != NULL ? prefab : "");
        return NULL;
    }
    seam_json_writer writer = {.text.allocator = loader->context.allocator};
    seam_text_append(&writer.text, "{\"prefabs\": ");
    seam_text_append(&writer.text, level->keys.prefabs);
    seam_text_append(&writer.text, "\n, \"entities\": {\"(blueprint)\": {\"prefab\": ");
    seam_json_put_string(&writer, prefab);
    seam_text_append(&writer.text, ", \"components\": ");
    seam_text_append(&writer.text, components != NULL ? components : "{}");
    seam_text_append(&writer.text, "}}}");
    return read_as_scene(loader, writer.text, level);
}
