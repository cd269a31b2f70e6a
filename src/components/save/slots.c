// What can be done with a slot.
#include "base/internal.h"
#include "components/internal.h"
#include "components/shared.h"
#include "scene/internal.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

/// One call of a slot function.
typedef struct errand {
    seam_world *world;
    const seam_allocator *allocator;
    seam_system *system;
    seam_loader *loader;
    seam_slot_folder folder;
    int32_t max_slots;
    /// Copies, since a listener or a load may destroy what they came from.
    char key[SEAM_MAX_SLOT_NAME + 2], name[SEAM_MAX_SLOT_NAME + 2];
    seam_bytes path;
    seam_error error;
    bool is_logged; ///< The loader has reported `error` itself.
} errand;

typedef enum purpose {
    TO_READ,
    TO_WRITE
} purpose;

static bool begin(errand *work, seam_world *world, const char *name, purpose why)
{
    const seam_saves *saves = seam_service_get(world, &seam_saves_service);
    *work = (errand){world, &seam_world_context(world)->allocator,
                     seam_system_find(world, SEAM_SAVE_LOAD_SYSTEM)};
    if (work->system == NULL || saves == NULL || saves->loader == NULL) {
        return seam_error_set(&work->error, SEAM_ERROR_UNAVAILABLE,
                              "slots need seam_components_install and a seam_saves_service");
    }
    const seam_save_load *settings = seam_save_load_settings(work->system);
    (void)snprintf(work->name, sizeof work->name, "%s", name != NULL ? name : "");
    (void)snprintf(work->key, sizeof work->key, "%s",
                   settings->storage_key != NULL ? settings->storage_key : "");
    work->loader = saves->loader;
    work->folder = (seam_slot_folder){NULL, work->key, work->allocator};
    work->max_slots = settings->max_slots;
    return seam_saves_open(world, why == TO_WRITE, &work->folder.root, &work->error);
}

static bool begin_on_slot(errand *work, seam_world *world, const char *name, purpose why)
{
    return begin(work, world, name, why) &&
           seam_slot_path(&work->folder, work->name, &work->path, &work->error);
}

static void announce(const errand *work, const char *event, seam_slot_payload payload)
{
    payload.slot_name = work->name;
    SEAM_SYSTEM_EMIT(work->system, event, (seam_entity){0}, seam_slot_payload, &payload);
}

/// Asking for a slot that is not there yet, as a quick-load may, loses nothing.
static void report(const errand *work)
{
    const seam_logger *logger = &seam_world_context(work->world)->logger;
    const seam_error *error = &work->error;
    if (error->code == SEAM_ERROR_NOT_FOUND && work->path.data != NULL &&
        strcmp(error->file, work->path.data) == 0) {
        seam_log_diagnostic(logger, &(seam_diagnostic){SEAM_SEVERITY_WARNING, error->file,
                                                       .message = error->message});
    } else {
        seam_log_error(logger, error);
    }
}

static bool end(errand *work, bool succeeded)
{
    if (!succeeded && !work->is_logged) {
        report(work);
    }
    seam_free(work->allocator, work->path.data);
    if (!succeeded && work->system != NULL) {
        announce(work, "saveload.error", (seam_slot_payload){.error = work->error.message});
    }
    return succeeded;
}

static bool blame_loader(errand *work)
{
    work->error = *seam_loader_error(work->loader);
    work->is_logged = true;
    return false;
}

// ---- Writing ----

static bool count_slot(void *count, const char *name, const char *path)
{
    (void)name;
    (void)path;
    ++*(int64_t *)count;
    return true;
}

static bool check_room(errand *work)
{
    int64_t count = 0;
    if (!seam_slot_visit_names(&work->folder, count_slot, &count, &work->error)) {
        return false;
    }
    return count < work->max_slots ||
           seam_error_set(&work->error, SEAM_ERROR_LIMIT,
                          "there is no room for slot \"%s\": maxSlots is %d", work->name,
                          work->max_slots);
}

static double milliseconds_since_1970(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    const long milliseconds = now.tv_nsec / 1000000;
    return (double)now.tv_sec * 1000 + (double)milliseconds;
}

static bool is_progress(void *user, const seam_world *world, seam_entity entity)
{
    const bool is_root = seam_entity_parent(world, entity).id == 0;
    return (!is_root || seam_entity_lasts(user, world, entity)) &&
           !seam_entity_serves_pool(world, entity);
}

static bool save(errand *work, const char *metadata)
{
    const bool is_new = !seam_path_exists(work->path.data);
    if (is_new && !check_room(work)) {
        return false;
    }
    announce(work, "saveload.saving", (seam_slot_payload){0});
    const bool progress_only = seam_save_load_settings(work->system)->progress_only;
    const seam_save_desc desc = {.filter = progress_only ? is_progress : NULL,
                                 .game = true,
                                 .timestamp = milliseconds_since_1970(),
                                 .metadata = metadata,
                                 .portable = true,
                                 .progress_only = progress_only};
    if (!seam_slot_make_folders(work->path.data, &work->error)) {
        return false;
    }
    if (!seam_loader_save(work->loader, work->path.data, &desc)) {
        return blame_loader(work);
    }
    announce(
        work, "saveload.saved",
        (seam_slot_payload){NULL, desc.timestamp, (int32_t)seam_world_entity_count(work->world)});
    if (is_new) {
        announce(work, "saveload.slot.created", (seam_slot_payload){0});
    }
    return true;
}

bool seam_slot_save(seam_world *world, const char *name, const char *metadata)
{
    errand work;
    return end(&work, begin_on_slot(&work, world, name, TO_WRITE) && save(&work, metadata));
}

static bool import(errand *work, const char *text, size_t size)
{
    const bool is_new = !seam_path_exists(work->path.data);
    if ((is_new && !check_room(work)) || !seam_slot_make_folders(work->path.data, &work->error)) {
        return false;
    }
    if (!seam_loader_check_text(work->loader, work->path.data, text, size)) {
        return blame_loader(work);
    }
    if (!seam_file_write(work->path.data, text, size, &work->error)) {
        return false;
    }
    if (is_new) {
        announce(work, "saveload.slot.created", (seam_slot_payload){0});
    }
    return true;
}

bool seam_slot_import(seam_world *world, const char *name, const char *text, size_t size)
{
    errand work;
    return end(&work, begin_on_slot(&work, world, name, TO_WRITE) && import(&work, text, size));
}

bool seam_slot_delete(seam_world *world, const char *name)
{
    errand work;
    const bool deleted = begin_on_slot(&work, world, name, TO_READ) &&
                         seam_saves_forget(world, work.key, work.name, &work.error) &&
                         seam_slot_remove(work.path.data, &work.error);
    if (deleted) {
        announce(&work, "saveload.slot.deleted", (seam_slot_payload){0});
    }
    return end(&work, deleted);
}

// ---- Reading ----

static void put_settings_back(const errand *work, const seam_save_load *settings)
{
    seam_entity manager = seam_query_oldest(seam_system_query(work->system));
    if (manager.id == 0) {
        manager = seam_entity_spawn(work->world, NULL);
    }
    seam_entity_set(work->world, manager, &seam_save_load_type, settings);
}

static bool load(errand *work)
{
    announce(work, "saveload.loading", (seam_slot_payload){0});
    if (!seam_path_exists(work->path.data)) {
        seam_error_set(&work->error, SEAM_ERROR_NOT_FOUND, "there is no slot \"%s\" to load",
                       work->name);
        return seam_error_locate(&work->error, work->path.data, 0, 0);
    }
    const seam_save_load *live = seam_save_load_settings(work->system);
    const bool has_settings = live != seam_save_load_type.defaults;
    seam_save_load settings;
    if (!seam_value_copy(&seam_save_load_type, &settings, live, work->allocator)) {
        return seam_error_set(&work->error, SEAM_ERROR_MEMORY, "out of memory to load a slot");
    }
    const seam_instance *instance = seam_loader_restore(work->loader, work->path.data);
    if (instance != NULL) {
        const seam_slot_payload loaded = {NULL, seam_loader_saved_at(work->loader),
                                          (int32_t)instance->entity_count};
        if (has_settings && seam_loader_live_save(work->loader) != NULL) {
            put_settings_back(work, &settings);
        }
        announce(work, "saveload.loaded", loaded);
    }
    seam_value_release(&seam_save_load_type, &settings, work->allocator);
    return instance != NULL || blame_loader(work);
}

bool seam_slot_load(seam_world *world, const char *name)
{
    errand work;
    return end(&work, begin_on_slot(&work, world, name, TO_READ) && load(&work));
}

bool seam_slot_exists(seam_world *world, const char *name)
{
    errand work;
    const bool is_open = begin_on_slot(&work, world, name, TO_READ);
    const bool exists = is_open && seam_path_exists(work.path.data);
    return end(&work, is_open) && exists;
}

bool seam_slot_export(seam_world *world, const char *name, seam_bytes *text)
{
    errand work;
    *text = (seam_bytes){0};
    return end(&work, begin_on_slot(&work, world, name, TO_READ) &&
                          seam_file_read(work.path.data, work.allocator, text, &work.error));
}

bool seam_slot_list(seam_world *world, void (*visit)(void *user, const seam_slot_info *slot),
                    void *user)
{
    errand work;
    return end(&work, begin(&work, world, NULL, TO_READ) &&
                          seam_slot_visit_newest_first(&work.folder, visit, user, &work.error));
}
