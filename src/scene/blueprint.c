#include "scene/blueprint.h"

#include "scene/live.h"
#include "scene/reader.h"

static void pass_errors(void *logger, const seam_diagnostic *diagnostic)
{
    if (diagnostic->severity == SEAM_SEVERITY_ERROR) {
        seam_log_diagnostic(logger, diagnostic);
    }
}

static seam_scene *read_as_scene(seam_loader *loader, const char *components)
{
    const char *origin =
        loader->live_count > 0 ? loader->live[loader->live_count - 1]->scene->origin : "(memory)";
    seam_text_buffer text = {loader->context.allocator};
    seam_text_append(&text, "{\"entities\": {\"(blueprint)\": {\"components\": ");
    seam_text_append(&text, components != NULL ? components : "null");
    seam_text_append(&text, "\n}}}");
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
    loader->context.logger = (seam_logger){pass_errors, &logger};
    seam_scene *scene = seam_read_scene(loader, &document, "(blueprint)", origin, false);
    loader->context.logger = logger;
    seam_json_release(&document);
    return scene;
}

bool seam_loader_read_blueprint(seam_loader *loader, const char *components,
                                seam_blueprint_user use, void *user)
{
    seam_scene *scene = read_as_scene(loader, components);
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
    const bool used = use(user, record->components, record->component_count);
    seam_live_destroy(loader, live);
    seam_scene_release(scene);
    return used;
}
