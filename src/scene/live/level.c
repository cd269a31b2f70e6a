#include "scene/internal.h"

#include "files/internal.h"
#include "scene/live/carry.h"
#include "scene/read/relocate.h"

#include <string.h>

const char *seam_loader_root(const seam_loader *loader)
{
    return loader->root;
}

bool seam_loader_offer_root(seam_loader *loader, const char *origin)
{
    if (loader->root == NULL) {
        loader->root = seam_location_folder(&loader->desc.files, origin, &loader->context.allocator,
                                            &loader->error);
    }
    return loader->root != NULL || seam_loader_report(loader);
}

const seam_scene *seam_loader_level(const seam_loader *loader)
{
    return loader->level;
}

void seam_loader_set_level(seam_loader *loader, seam_scene *scene)
{
    seam_scene_hold(scene);
    seam_scene_release(loader->level);
    loader->level = scene;
}

const seam_scene *seam_loader_live_save(const seam_loader *loader)
{
    const seam_scene *first = loader->live_count != 0 ? loader->live[0]->scene : NULL;
    return first != NULL && first->keys.info.is_saved_game ? first : NULL;
}

double seam_loader_saved_at(const seam_loader *loader)
{
    return loader->saved_at;
}

uint32_t seam_loader_level_changes(const seam_loader *loader)
{
    return loader->level_changes;
}

// ---- The level of a saved game. Those that give a scene give a hold on it. ----

static bool is_at(const seam_loader *loader, const seam_scene *scene, const char *location)
{
    const seam_allocator *allocator = seam_world_allocator(loader->world);
    seam_error ignored;
    char *own = seam_location_absolute(&loader->desc.files, scene->origin, allocator, &ignored);
    const bool is_same = own != NULL && strcmp(own, location) == 0;
    seam_free(allocator, own);
    return is_same;
}

static seam_scene *level_at(seam_loader *loader, const char *location)
{
    if (loader->level != NULL && is_at(loader, loader->level, location)) {
        return seam_scene_hold(loader->level);
    }
    seam_scene *scene =
        seam_location_exists(loader, location) ? seam_loader_read_quietly(loader, location) : NULL;
    if (scene != NULL && scene->keys.info.is_saved_game) {
        seam_scene_release(scene);
        return NULL;
    }
    return scene;
}

seam_scene *seam_named_level(seam_loader *loader, const seam_scene *save)
{
    if (save->keys.game.level == NULL) {
        return NULL;
    }
    const seam_allocator *allocator = &loader->context.allocator;
    char *location = seam_scene_resolve(loader, save, save->keys.game.level, &loader->error);
    if (location == NULL) {
        seam_loader_report(loader);
    }
    seam_scene *level = location != NULL ? level_at(loader, location) : NULL;
    seam_free(allocator, location);
    return level;
}

static seam_scene *likeliest_level(seam_loader *loader, const seam_scene *save)
{
    const seam_scene_traits wanted = seam_traits_of_scene(save);
    seam_scene *best = NULL;
    float best_score = 0;
    for (uint32_t i = 0; i <= loader->scene_count; i++) {
        seam_scene *scene = i == 0 ? loader->level : loader->scenes[i - 1];
        if (scene != NULL && !scene->keys.info.is_saved_game) {
            const seam_scene_traits traits = seam_traits_of_scene(scene);
            const float score = seam_level_score(&wanted, &traits);
            best = score > best_score ? scene : best;
            best_score = score > best_score ? score : best_score;
        }
    }
    char *location = seam_level_search(loader, &wanted, best_score);
    seam_scene *found = location != NULL ? level_at(loader, location) : NULL;
    seam_free(&loader->context.allocator, location);
    // With nothing to go by, an unnamed level may just have been edited past recognition.
    if (best == NULL && save->keys.game.level == NULL && wanted.name == 0 &&
        loader->level != NULL && loader->level->keys.info.name == NULL) {
        best = loader->level;
    }
    return found != NULL ? found : seam_scene_hold(best);
}

void seam_loader_follow_save(seam_loader *loader, const seam_scene *save)
{
    seam_scene *level = seam_named_level(loader, save);
    level = level != NULL ? level : likeliest_level(loader, save);
    loader->level_changes += level == NULL || level != loader->level;
    seam_loader_set_level(loader, level);
    seam_scene_release(level);
}

bool seam_loader_refresh_level(seam_loader *loader)
{
    if (loader->level == NULL || !seam_location_exists(loader, loader->level->origin)) {
        return true;
    }
    seam_scene *scene = seam_loader_read_quietly(loader, loader->level->origin);
    if (scene == NULL) {
        return false;
    }
    loader->level_changes += seam_loader_live_save(loader) != NULL;
    seam_loader_set_level(loader, scene);
    seam_scene_release(scene);
    return true;
}
