// Looking through a game's folder for the scene that a saved game was made in.
#include "base/internal.h"
#include "files/internal.h"
#include "scene/internal.h"
#include "scene/loader.h"

#include <stdio.h>
#include <string.h>

/// The root may be any folder, such as a home with a great deal in it.
enum {
    MOST_DEPTH = 2,
    MOST_ENTRIES = 4000,
    MOST_BYTES = 64 << 20,
};

float seam_level_score(const seam_scene_traits *save, const seam_scene_traits *scene)
{
    const seam_likeness likeness = seam_fingerprint_compare(&save->entities, &scene->entities);
    if (save->name != scene->name || (save->name == 0 && likeness.overlap <= 0.5F)) {
        return 0;
    }
    const int same_titles =
        (save->game_title == scene->game_title) + (save->scene_title == scene->scene_title);
    return (float)(1 + 2 * same_titles) + likeness.similarity;
}

typedef struct search {
    const seam_allocator *allocator;
    const seam_logger *logger;
    const seam_scene_traits *wanted;
    char path[SEAM_MAX_PATH], best[SEAM_MAX_PATH];
    float best_score;
    uint32_t folders_to_enter; ///< Before files are looked at.
    uint32_t entries;
    uint64_t bytes;
} search;

static float score_file(search *work)
{
    const uint64_t size = seam_file_stamp_of(work->path).size;
    if (size == 0 || size > MOST_BYTES - work->bytes) {
        return 0;
    }
    work->bytes += size;
    seam_json_document document;
    seam_error error;
    if (!seam_json_read_file(&document, work->path, work->allocator, &error)) {
        if (error.code == SEAM_ERROR_IO) {
            seam_log(work->logger, SEAM_SEVERITY_WARNING, "%s may be the level of a saved game: %s",
                     work->path, error.message);
        }
        return 0;
    }
    const seam_json root = seam_json_root(&document);
    float score = 0;
    if (seam_json_kind_of(seam_json_get(root, "entities")) == SEAM_JSON_OBJECT &&
        !seam_json_exists(seam_json_get(root, "savedGame"))) {
        const seam_scene_traits traits = seam_traits_of_json(root);
        score = seam_level_score(work->wanted, &traits);
    }
    seam_json_release(&document);
    return score;
}

static void visit(void *user, const char *name)
{
    search *work = user;
    const size_t length = strlen(work->path);
    if (name[0] == '.' || ++work->entries > MOST_ENTRIES ||
        length + strlen(name) + 2 > sizeof work->path) {
        return;
    }
    (void)snprintf(work->path + length, sizeof work->path - length, "%s%s", name,
                   work->folders_to_enter > 0 ? "/" : "");
    const char *extension = strrchr(name, '.');
    if (work->folders_to_enter > 0) {
        work->folders_to_enter--;
        seam_folder_list(work->path, visit, work);
        work->folders_to_enter++;
    } else if (extension != NULL && strcmp(extension, ".json") == 0) {
        const float score = score_file(work);
        if (score > work->best_score) {
            work->best_score = score;
            memcpy(work->best, work->path, sizeof work->best);
        }
    }
    work->path[length] = '\0';
}

char *seam_level_search(const seam_loader *loader, const seam_scene_traits *save, float least)
{
    search work = {seam_world_allocator(loader->world), &loader->context.logger, save,
                   .best_score = least};
    if (loader->root == NULL || seam_location_is_url(loader->root) ||
        loader->desc.files.local.read != NULL ||
        snprintf(work.path, sizeof work.path, "%s", loader->root) >= SEAM_MAX_PATH) {
        return NULL;
    }
    // Nearest first, so that a level wins over its copy in a build folder.
    for (uint32_t depth = 0; depth <= MOST_DEPTH; depth++) {
        work.folders_to_enter = depth;
        seam_folder_list(work.path, visit, &work);
    }
    return work.best[0] != '\0' ? seam_string_copy(work.allocator, work.best) : NULL;
}
