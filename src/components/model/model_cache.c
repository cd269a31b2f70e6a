#include "components/model/model_cache.h"

#include "components/shared.h"

const seam_type seam_mesh_source_type = {
    .name = "Mesh.source", .size = sizeof(seam_mesh_source), .transient = true};

static seam_model_file *open_file(const seam_world *world, const char *location)
{
    const seam_model_file_desc desc = seam_world_model_file_desc(world, location);
    return seam_model_file_open(&desc, NULL);
}

static bool load_model(void *world, void *asset)
{
    seam_cached_model *model = asset;
    model->newer = open_file(world, model->cached.location);
    return model->newer != NULL;
}

static void forget_measures(seam_cached_model *model, const seam_allocator *allocator)
{
    seam_gltf_pose_release(&model->pose, allocator);
    seam_free(allocator, model->primitive_bounds);
    model->primitive_bounds = NULL;
}

static void release_model(void *world, void *asset)
{
    seam_cached_model *model = asset;
    seam_model_file_close(model->file);
    seam_model_file_close(model->newer);
    seam_free(seam_world_allocator(world), model->clip_names.items);
    forget_measures(model, seam_world_allocator(world));
}

/// Closing a file that is being read would wait for it.
static bool is_being_read(const void *asset)
{
    return ((const seam_cached_model *)asset)->newer != NULL;
}

seam_model_cache seam_model_cache_make(seam_world *world)
{
    static const seam_asset_class models = {sizeof(seam_cached_model), load_model, release_model,
                                            is_being_read};
    return (seam_model_cache){{&models, world, seam_world_allocator(world)}};
}

void seam_model_cache_refresh(seam_model_cache *cache, const char *location)
{
    seam_cached_model *model = seam_asset_cache_find(&cache->models, location);
    if (model != NULL) {
        seam_model_file_close(model->newer);
        load_model(cache->models.user, model);
    }
}

/// Without memory the list is empty, which costs listeners the names and nothing else.
static void list_clips(seam_cached_model *model, const seam_allocator *allocator)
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

static void take_newer(seam_model_cache *cache, seam_cached_model *model, const seam_world *world)
{
    seam_model_file *dropped = model->newer;
    const seam_error *error = seam_model_file_error(model->newer);
    const bool is_pending = error->code == SEAM_ERROR_PENDING;
    if (error->code != SEAM_OK && !is_pending) {
        // A file that is wrong gets a placeholder. One that is right, and does not fit, is a loss.
        const seam_diagnostic problem = {
            error->code == SEAM_ERROR_MEMORY ? SEAM_SEVERITY_ERROR : SEAM_SEVERITY_WARNING,
            error->file[0] != '\0' ? error->file : model->cached.location, error->line,
            error->column, error->message};
        seam_log_diagnostic(&seam_world_context(world)->logger, &problem);
    }
    if (error->code == SEAM_OK || (model->file == NULL && !is_pending)) {
        dropped = model->file;
        model->file = model->newer;
        model->reading = ++cache->readings;
        const seam_allocator *allocator = seam_world_allocator(world);
        list_clips(model, allocator);
        forget_measures(model, allocator);
        if (error->code == SEAM_OK) {
            seam_cached_model_measure(model, allocator);
        }
    }
    model->newer = NULL;
    seam_model_file_close(dropped);
}

void seam_model_cache_poll(seam_model_cache *cache)
{
    const seam_world *world = cache->models.user;
    for (uint32_t i = 0; i < cache->models.count; i++) {
        seam_cached_model *model = (seam_cached_model *)cache->models.assets[i];
        if (model->newer == NULL) {
            continue;
        }
        // A saved game goes on at once, and may stand on a model or be halfway through its clip.
        const seam_load_state state =
            seam_world_assets(world).waits || seam_world_is_restoring(world)
                ? seam_model_file_wait(model->newer)
                : seam_model_file_poll(model->newer);
        if (state != SEAM_LOAD_PENDING) {
            take_newer(cache, model, world);
        }
    }
}
