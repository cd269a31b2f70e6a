// Components that were kept as JSON, as values: a pool's blueprint, and a prefab to spawn.

#include "scene/internal.h"
#include "scene/live/live.h"
#include "scene/read/reader.h"
#include "json/internal.h"

typedef bool (*blueprint_user)(void *user, const seam_entity_desc *blueprint);

/// Reads the text of a scene, which it frees, as if it stood in `whole`, which may be NULL.
static seam_scene *read_as_scene(seam_loader *loader, seam_text_buffer text,
                                 const seam_scene *whole)
{
    seam_json_document document;
    const bool parsed = text.failed
                            ? seam_loader_out_of_memory(loader)
                            : seam_json_parse(&document, text.data, text.size, "(blueprint)",
                                              &loader->context.allocator, &loader->error) ||
                                  seam_loader_report(loader);
    seam_text_release(&text);
    if (!parsed) {
        return NULL;
    }
    seam_logger logger = loader->context.logger;
    loader->context.logger = seam_errors_only(&logger);
    seam_scene *scene = seam_read_fragment(loader, &document, whole);
    loader->context.logger = logger;
    seam_json_release(&document);
    return scene;
}

/// Hands over the one entity of a scene, which it releases. NULL fails.
static bool use_entity(seam_loader *loader, seam_scene *scene, blueprint_user use, void *user)
{
    seam_live_scene *live = scene != NULL ? seam_live_create(loader, scene) : NULL;
    if (live == NULL) {
        seam_scene_release(scene);
        return false;
    }
    for (uint32_t i = 0; i < scene->outsider_count; i++) {
        live->targets[scene->record_count + 1 + i] =
            seam_entity_find(loader->world, scene->outsiders[i].name);
    }
    // Nothing else will read this scene, so its own values can take the references.
    const seam_scene_record *record = &scene->records[0];
    for (uint32_t i = 0; i < record->component_count; i++) {
        seam_live_bind(live, record->components[i].type, (void *)record->components[i].value);
    }
    const seam_list tags = seam_details_of(record)->keys.tags;
    const bool used = use(user, &(seam_entity_desc){record->components, record->component_count,
                                                    tags.items, tags.count});
    seam_live_destroy(loader, live);
    seam_scene_release(scene);
    return used;
}

bool seam_loader_read_blueprint(seam_loader *loader, const char *components, blueprint_user use,
                                void *user)
{
    const seam_scene *newest =
        loader->live_count > 0 ? loader->live[loader->live_count - 1]->scene : NULL;
    seam_text_buffer text = {loader->context.allocator};
    seam_text_append(&text, "{\"entities\": {\"(blueprint)\": {\"components\": ");
    seam_text_append(&text, components != NULL ? components : "null");
    seam_text_append(&text, "\n}}}");
    return use_entity(loader, read_as_scene(loader, text, newest), use, user);
}

// ---- Prefabs ----

typedef struct spawning {
    seam_loader *loader;
    seam_entity_desc extra;
    seam_entity made;
} spawning;

static bool spawn(void *user, const seam_entity_desc *prefab)
{
    spawning *work = user;
    seam_world *world = work->loader->world;
    const seam_entity_desc *extra = &work->extra;
    seam_world_begin_batch(world);
    const seam_entity made = seam_entity_spawn(
        world, &(seam_entity_desc){prefab->components, prefab->component_count, prefab->tags,
                                   prefab->tag_count, extra->name, extra->parent, extra->inactive});
    bool is_whole = made.id != 0;
    for (uint32_t i = 0; is_whole && i < extra->component_count; i++) {
        is_whole =
            seam_entity_set(world, made, extra->components[i].type, extra->components[i].value);
    }
    for (uint32_t i = 0; is_whole && i < extra->tag_count; i++) {
        is_whole = seam_entity_add_tag(world, made, extra->tags[i]);
    }
    if (is_whole) {
        work->made = made;
    } else {
        seam_entity_destroy(world, made);
    }
    seam_world_end_batch(world);
    return is_whole || seam_loader_world_failed(work->loader);
}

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

bool seam_loader_read_prefab(seam_loader *loader, const char *prefab, const char *components,
                             blueprint_user use, void *user)
{
    const seam_scene *level = owner_of_prefabs(loader);
    if (level == NULL || level->keys.prefabs == NULL || prefab == NULL) {
        seam_loader_fail(loader, SEAM_ERROR_NOT_FOUND,
                         "no prefab is named \"%.80s\": the scene has none",
                         prefab != NULL ? prefab : "");
        return false;
    }
    seam_json_writer writer = {.text.allocator = loader->context.allocator};
    seam_text_append(&writer.text, "{\"prefabs\": ");
    seam_text_append(&writer.text, level->keys.prefabs);
    seam_text_append(&writer.text, "\n, \"entities\": {\"(blueprint)\": {\"prefab\": ");
    seam_json_put_string(&writer, prefab);
    seam_text_append(&writer.text, ", \"components\": ");
    seam_text_append(&writer.text, components != NULL ? components : "{}");
    seam_text_append(&writer.text, "}}}");
    return use_entity(loader, read_as_scene(loader, writer.text, level), use, user);
}

seam_entity seam_loader_spawn(seam_loader *loader, const char *prefab,
                              const seam_entity_desc *extra)
{
    spawning work = {loader, extra != NULL ? *extra : (seam_entity_desc){0}};
    seam_loader_read_prefab(loader, prefab, NULL, spawn, &work);
    return work.made;
}
