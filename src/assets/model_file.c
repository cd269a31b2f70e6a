#include "assets/gltf/reader.h"

#include <string.h>

struct seam_model_file {
    seam_model_file_desc desc; ///< It owns the location.
    uint32_t claims;
    seam_load_state state;
    seam_task task;

    // These are the task's while it runs.
    bool was_read;
    seam_gltf content;
    seam_index_map clips_by_name, nodes_by_name; ///< 1 + the index of the first that has the name.
    seam_error error;
};

static bool index_names(seam_model_file *file)
{
    const seam_gltf *content = &file->content;
    const seam_allocator *allocator = &file->desc.context.allocator;
    bool has_room = true;
    for (uint32_t i = content->clip_count; has_room && i > 0; i--) {
        has_room = seam_index_map_put(&file->clips_by_name,
                                      seam_text_key(content->clips[i - 1].name), i, allocator);
    }
    for (uint32_t i = content->node_count; has_room && i > 0; i--) {
        const char *name = content->nodes[i - 1].name;
        has_room = name[0] == '\0' ||
                   seam_index_map_put(&file->nodes_by_name, seam_text_key(name), i, allocator);
    }
    return has_room || seam_error_set(&file->error, SEAM_ERROR_MEMORY, "out of memory for a model");
}

static void read_content(void *user)
{
    seam_model_file *file = user;
    const seam_gltf_options options = {&file->desc.files, &file->desc.image_decoder,
                                       file->desc.context.allocator,
                                       .mesh_decoders = file->desc.mesh_decoders};
    file->was_read = seam_gltf_read(file->desc.location, &options, &file->content, &file->error) &&
                     index_names(file);
}

static seam_model_file *start(const seam_model_file_desc *desc, seam_error *error)
{
    if (desc->location == NULL) {
        seam_error_set(error, SEAM_ERROR_ARGUMENT, "a model needs a path or URL");
        return NULL;
    }
    seam_model_file *file = seam_allocate(&desc->context.allocator, 1, sizeof *file);
    char *location = seam_string_copy(&desc->context.allocator, desc->location);
    if (file == NULL || location == NULL) {
        seam_free(&desc->context.allocator, file);
        seam_free(&desc->context.allocator, location);
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a model");
        return NULL;
    }
    file->desc = *desc;
    file->desc.location = location;
    file->claims = 1;
    seam_task_start(&file->task, read_content, file);
    return file;
}

seam_model_file *seam_model_file_open(const seam_model_file_desc *desc, seam_error *error)
{
    const seam_model_file_desc chosen = desc != NULL ? *desc : (seam_model_file_desc){0};
    seam_error failure;
    seam_model_file *file = start(&chosen, &failure);
    if (file == NULL) {
        seam_error_deliver(&failure, error, &chosen.context.logger);
    }
    return file;
}

void seam_model_file_claim(seam_model_file *file)
{
    file->claims++;
}

void seam_model_file_close(seam_model_file *file)
{
    if (file == NULL || --file->claims > 0) {
        return;
    }
    const seam_allocator allocator = file->desc.context.allocator;
    seam_task_wait(&file->task);
    seam_index_map_release(&file->clips_by_name, &allocator);
    seam_index_map_release(&file->nodes_by_name, &allocator);
    seam_gltf_release(&file->content);
    seam_free(&allocator, file->desc.location);
    seam_free(&allocator, file);
}

seam_load_state seam_model_file_wait(seam_model_file *file)
{
    if (file->state != SEAM_LOAD_PENDING) {
        return file->state;
    }
    seam_task_wait(&file->task);
    file->state = file->was_read ? SEAM_LOAD_READY : SEAM_LOAD_FAILED;
    for (uint32_t i = 0; i < file->content.warning_count; i++) {
        const seam_error *cause = &file->content.warnings[i];
        const seam_diagnostic warning = {SEAM_SEVERITY_WARNING, cause->file, cause->line,
                                         cause->column, cause->message};
        seam_log_diagnostic(&file->desc.context.logger, &warning);
    }
    return file->state;
}

seam_load_state seam_model_file_poll(seam_model_file *file)
{
    return seam_task_is_done(&file->task) ? seam_model_file_wait(file) : SEAM_LOAD_PENDING;
}

// ---- What it holds ----

const seam_gltf *seam_model_file_content(const seam_model_file *file)
{
    static const seam_gltf nothing;
    return file->state == SEAM_LOAD_READY ? &file->content : &nothing;
}

const char *seam_model_file_location(const seam_model_file *file)
{
    return file->desc.location;
}

const seam_error *seam_model_file_error(const seam_model_file *file)
{
    static const seam_error none;
    return file->state == SEAM_LOAD_FAILED ? &file->error : &none;
}

const seam_error *seam_model_file_warning(const seam_model_file *file, uint32_t index)
{
    const seam_gltf *content = seam_model_file_content(file);
    return index < content->warning_count ? &content->warnings[index] : NULL;
}

const char *seam_model_file_clip(const seam_model_file *file, uint32_t index)
{
    const seam_gltf *content = seam_model_file_content(file);
    return index < content->clip_count ? content->clips[index].name : NULL;
}

const char *seam_model_file_bone(const seam_model_file *file, uint32_t index)
{
    const seam_gltf *content = seam_model_file_content(file);
    return index < content->bone_count ? content->nodes[content->bones[index]].name : NULL;
}

const char *seam_model_file_node(const seam_model_file *file, uint32_t index)
{
    const seam_gltf *content = seam_model_file_content(file);
    return index < content->node_count ? content->nodes[index].name : NULL;
}

const char *seam_model_file_camera(const seam_model_file *file, uint32_t index)
{
    const seam_gltf *content = seam_model_file_content(file);
    return index < content->camera_count ? content->cameras[index].name : NULL;
}

const seam_gltf_camera *seam_model_file_find_camera(const seam_model_file *file, const char *name)
{
    const seam_gltf *content = seam_model_file_content(file);
    for (uint32_t i = 0; i < content->camera_count; i++) {
        if (name == NULL || name[0] == '\0' || strcmp(content->cameras[i].name, name) == 0) {
            return &content->cameras[i];
        }
    }
    return NULL;
}

uint32_t seam_model_file_light_count(const seam_model_file *file)
{
    return seam_model_file_content(file)->light_count;
}

static uint32_t find_name(const seam_model_file *file, const seam_index_map *names,
                          const char *name)
{
    const uint32_t number = name != NULL && file->state == SEAM_LOAD_READY
                                ? seam_index_map_get(names, seam_text_key(name))
                                : 0;
    return number != 0 ? number - 1 : SEAM_GLTF_NONE;
}

uint32_t seam_model_file_find_node(const seam_model_file *file, const char *node)
{
    return find_name(file, &file->nodes_by_name, node);
}

seam_gltf_selection seam_model_file_select(const seam_model_file *file, const char *name_filter,
                                           const char *object, bool skips_objects)
{
    if (object == NULL || object[0] == '\0') {
        return (seam_gltf_selection){name_filter, skips_objects, SEAM_GLTF_NONE};
    }
    const uint32_t node = seam_model_file_find_node(file, object);
    return (seam_gltf_selection){
        name_filter, true,
        node != SEAM_GLTF_NONE ? node : seam_model_file_content(file)->node_count};
}

uint32_t seam_model_file_find_clip(const seam_model_file *file, const char *clip)
{
    return find_name(file, &file->clips_by_name, clip);
}

float seam_model_file_clip_seconds(const seam_model_file *file, const char *clip)
{
    const uint32_t index = seam_model_file_find_clip(file, clip);
    return index != SEAM_GLTF_NONE ? file->content.clips[index].duration : -1;
}

uint32_t seam_model_file_scene_count(const seam_model_file *file)
{
    return seam_model_file_content(file)->scene_count;
}
