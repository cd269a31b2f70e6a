#include "arcade/model_shelf.h"

#include "arcade/library.h"
#include "ecs/allocator.h"

#include <string.h>

const seam_type seam_mesh_source_type = {
    .name = "Mesh.source", .size = sizeof(seam_mesh_source), .transient = true};

static seam_model_file *open_file(const seam_world *world, const char *location)
{
    const seam_asset_source source = seam_arcade_assets(world);
    const seam_model_file_desc desc = {location, source.files, source.image_decoder,
                                       *seam_world_context(world)};
    return seam_model_file_open(&desc, NULL);
}

static seam_shelved_model *find(const seam_model_shelf *shelf, const char *location)
{
    seam_shelved_model *model = shelf->first;
    while (model != NULL && strcmp(model->location, location) != 0) {
        model = model->next;
    }
    return model;
}

static void free_model(seam_shelved_model *model, const seam_allocator *allocator)
{
    seam_model_file_close(model->file);
    seam_model_file_close(model->newer);
    seam_free(allocator, model->clip_names.items);
    seam_free(allocator, model->part_bounds);
    seam_free(allocator, model->location);
    seam_free(allocator, model);
}

seam_shelved_model *seam_shelf_take(seam_model_shelf *shelf, const seam_world *world,
                                    const char *location)
{
    const seam_allocator *allocator = seam_world_logging_allocator(world);
    seam_shelved_model *model = find(shelf, location);
    if (model == NULL) {
        model = seam_allocate(allocator, 1, sizeof *model);
        if (model == NULL) {
            return NULL;
        }
        *model = (seam_shelved_model){shelf->first, seam_string_copy(allocator, location),
                                      .newer = open_file(world, location)};
        if (model->location == NULL || model->newer == NULL) {
            free_model(model, allocator);
            return NULL;
        }
        shelf->first = model;
    }
    model->users++;
    return model;
}

void seam_shelf_refresh(seam_model_shelf *shelf, const seam_world *world, const char *location)
{
    seam_shelved_model *model = find(shelf, location);
    if (model != NULL) {
        seam_model_file_close(model->newer);
        model->newer = open_file(world, location);
    }
}

/// Without memory the list is empty, which costs listeners the names and nothing else.
static void list_clips(seam_shelved_model *model, const seam_allocator *allocator)
{
    uint32_t count = 0;
    while (seam_model_file_clip(model->file, count) != NULL) {
        count++;
    }
    const char **names = count != 0 ? seam_allocate(allocator, count, sizeof *names) : NULL;
    for (uint32_t i = 0; names != NULL && i < count; i++) {
        names[i] = seam_model_file_clip(model->file, i);
    }
    seam_free(allocator, model->clip_names.items);
    model->clip_names = (seam_list){names, names != NULL ? count : 0};
}

static void take_newer(seam_model_shelf *shelf, seam_shelved_model *model, const seam_world *world)
{
    seam_model_file *dropped = model->newer;
    const seam_error *error = seam_model_file_error(model->newer);
    if (error->code != SEAM_OK) {
        // A file that is wrong gets a placeholder. One that is right, and does not fit, is a loss.
        const seam_diagnostic problem = {error->code == SEAM_ERROR_MEMORY ? SEAM_SEVERITY_ERROR
                                                                          : SEAM_SEVERITY_WARNING,
                                         error->file[0] != '\0' ? error->file : model->location,
                                         error->line, error->column, error->message};
        seam_log_diagnostic(&seam_world_context(world)->logger, &problem);
    }
    if (error->code == SEAM_OK || model->file == NULL) {
        dropped = model->file;
        model->file = model->newer;
        model->reading = ++shelf->readings;
        const seam_allocator *allocator = seam_world_logging_allocator(world);
        list_clips(model, allocator);
        seam_free(allocator, model->part_bounds);
        model->part_bounds =
            error->code == SEAM_OK ? seam_model_measure_parts(model->file, allocator) : NULL;
    }
    model->newer = NULL;
    seam_model_file_close(dropped);
}

void seam_shelf_poll(seam_model_shelf *shelf, const seam_world *world)
{
    for (seam_shelved_model *model = shelf->first; model != NULL; model = model->next) {
        if (model->newer == NULL) {
            continue;
        }
        // A saved game goes on at once, and may stand on a model or be halfway through its clip.
        const seam_load_state state =
            seam_arcade_assets(world).waits || seam_world_is_restoring(world)
                ? seam_model_file_wait(model->newer)
                : seam_model_file_poll(model->newer);
        if (state != SEAM_LOAD_PENDING) {
            take_newer(shelf, model, world);
        }
    }
}

void seam_shelf_sweep(seam_model_shelf *shelf, const seam_world *world, bool all)
{
    for (seam_shelved_model **link = &shelf->first; *link != NULL;) {
        seam_shelved_model *model = *link;
        if (all || (model->users == 0 && model->newer == NULL)) {
            *link = model->next;
            free_model(model, seam_world_logging_allocator(world));
        } else {
            link = &model->next;
        }
    }
}
