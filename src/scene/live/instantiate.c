// All or nothing: whatever can fail is done first, inside a batch and in a way that can be undone.
#include "ecs/internal.h"
#include "scene/internal.h"
#include "scene/live/carry.h"

typedef struct instantiation {
    seam_loader *loader;
    const seam_instantiate_desc *desc;
    seam_live_scene *live;
    uint32_t spawn_count;
    /// For a replacement: the entities that were there, and for each record the one of them that
    /// gave up its name.
    seam_entity *leaving;
    uint32_t leaving_count;
    seam_entity *displaced;
    seam_pool_plan *pools;
    uint32_t pool_count;
    bool restores; ///< A saved game, which empties the world first.
    seam_carry carry;
} instantiation;

/// Whether an entity that stays in the world takes the place of a record.
static bool is_carried(const instantiation *work, uint32_t index)
{
    return seam_carry_has(&work->carry, work->live->targets[index + 1]);
}

// ---- Before anything changes ----

static bool find_world_entity(const instantiation *work, uint32_t *target)
{
    const seam_scene *scene = work->live->scene;
    const char *chosen = work->desc->world_entity;
    const char *name = chosen != NULL ? chosen : scene->keys.info.world_entity;
    *target = name != NULL ? seam_scene_find_record(scene, name) : 0;
    return chosen == NULL || *target != 0 ||
           seam_loader_fail(work->loader, SEAM_ERROR_NOT_FOUND,
                            "scene \"%s\" has no entity \"%s\" to be its world entity", scene->name,
                            chosen);
}

static bool check_against_world(const instantiation *work)
{
    seam_loader *loader = work->loader;
    const seam_scene *scene = work->live->scene;
    const bool joins = !work->desc->replace && seam_world_entity_count(loader->world) != 0;
    for (uint32_t i = 0; joins && i < work->spawn_count; i++) {
        if (!seam_live_check_name(loader, work->live, i)) {
            return false;
        }
    }
    for (uint32_t i = 0; work->spawn_count != 0 && i < scene->outsider_count; i++) {
        const seam_entity found = seam_entity_find(loader->world, scene->outsiders[i].name);
        const bool stays = joins || seam_carry_has(&work->carry, found);
        if (!seam_live_set_outsider(loader, work->live, i, stays ? found : (seam_entity){0})) {
            return false;
        }
    }
    return true;
}

static bool list_leaving(instantiation *work)
{
    seam_loader *loader = work->loader;
    const uint32_t count =
        work->desc->replace && !work->restores ? seam_world_entity_count(loader->world) : 0;
    if (count == 0) {
        return true;
    }
    work->leaving = seam_allocate(&loader->context.allocator, (size_t)count + work->spawn_count,
                                  sizeof *work->leaving);
    if (work->leaving == NULL) {
        return seam_loader_out_of_memory(loader);
    }
    seam_world_list_entities(loader->world, work->leaving, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!seam_carry_has(&work->carry, work->leaving[i])) {
            work->leaving[work->leaving_count++] = work->leaving[i];
        }
    }
    work->displaced = work->leaving + count;
    return true;
}

// ---- What can be undone ----

static bool step_aside(const instantiation *work)
{
    seam_world *world = work->loader->world;
    for (uint32_t i = 0; i < work->leaving_count; i++) {
        if (seam_entity_is_alive(world, work->leaving[i]) &&
            !seam_live_mark_leaving(world, work->leaving[i])) {
            return seam_loader_world_failed(work->loader);
        }
    }
    for (uint32_t i = 0; work->leaving_count != 0 && i < work->spawn_count; i++) {
        const seam_entity holder = seam_entity_find(world, work->live->scene->records[i].name);
        if (seam_live_is_leaving(world, holder)) {
            work->displaced[i] = holder;
            seam_entity_set_name(world, holder, NULL);
        }
    }
    return true;
}

static bool spawn_all(const instantiation *work)
{
    const uint32_t look_ahead = 8;
    seam_loader *loader = work->loader;
    if (!seam_world_reserve_names(loader->world, work->spawn_count)) {
        return seam_loader_out_of_memory(loader);
    }
    for (uint32_t i = 0; i < work->spawn_count; i++) {
        if (i + look_ahead < work->spawn_count) {
            const char *coming = work->live->scene->records[i + look_ahead].name;
            seam_world_prefetch_name(loader->world, coming);
        }
        if (!is_carried(work, i) && !seam_live_spawn(loader, work->live, i)) {
            return false;
        }
    }
    return true;
}

static bool build(const instantiation *work)
{
    seam_loader *loader = work->loader;
    seam_live_scene *live = work->live;
    if (!spawn_all(work)) {
        return false;
    }
    for (uint32_t i = 0; i < work->spawn_count; i++) {
        if (!is_carried(work, i) && !seam_live_bind_record(loader, live, i)) {
            return false;
        }
    }
    for (uint32_t i = 0; work->spawn_count != 0 && i < live->scene->child_count; i++) {
        const uint32_t child = live->scene->children[i];
        if (!is_carried(work, child) &&
            !seam_entity_set_parent(loader->world, live->targets[child + 1],
                                    seam_live_parent(live, child), SEAM_KEEP_LOCAL_POSE)) {
            return seam_loader_world_failed(loader);
        }
    }
    return (work->pool_count == 0 || seam_pools_adopt(loader, live, work->pools)) &&
           (!work->restores || seam_restore_singletons(loader, live));
}

static void undo(const instantiation *work)
{
    seam_world *world = work->loader->world;
    for (uint32_t i = 0; i < work->pool_count; i++) {
        seam_pool_destroy(world, work->pools[i].made);
    }
    for (uint32_t i = 0; i < work->spawn_count; i++) {
        if (!is_carried(work, i)) {
            seam_entity_destroy(world, work->live->targets[i + 1]);
        }
    }
    for (uint32_t i = 0; i < work->leaving_count; i++) {
        seam_live_unmark_leaving(world, work->leaving[i]);
    }
}

/// Runs after the batch, when the memory of the entities that were undone is free again.
static void restore_names(const instantiation *work)
{
    for (uint32_t i = 0; work->leaving_count != 0 && i < work->spawn_count; i++) {
        if (work->displaced[i].id != 0) {
            seam_entity_set_name(work->loader->world, work->displaced[i],
                                 work->live->scene->records[i].name);
        }
    }
}

// ---- What cannot fail ----

static void destroy_leaving(const instantiation *work)
{
    seam_world *world = work->loader->world;
    // Pools go first, since destroying one of their entities would only park it.
    for (uint32_t i = 0; i < work->pool_count; i++) {
        seam_pool_destroy(world, work->pools[i].old);
    }
    for (uint32_t i = 0; i < work->leaving_count; i++) {
        const seam_pool pool = seam_entity_pool(world, work->leaving[i]);
        if (pool.id != 0) {
            seam_pool_destroy(world, pool);
        }
    }
    for (uint32_t i = 0; i < work->leaving_count; i++) {
        seam_entity_destroy(world, work->leaving[i]);
    }
}

static bool has_living_entity(const seam_loader *loader, const seam_live_scene *live)
{
    for (uint32_t i = 0; i < live->instance.entity_count; i++) {
        if (seam_entity_is_alive(loader->world, live->instance.entities[i])) {
            return true;
        }
    }
    return false;
}

/// Adds to the loader's list, and drops from it the scenes of which nothing is left.
static void enlist(const instantiation *work)
{
    seam_loader *loader = work->loader;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < loader->live_count; i++) {
        seam_live_scene *earlier = loader->live[i];
        const bool only_gives_keys = i == 0 && earlier->instance.entity_count == 0;
        if (!work->desc->replace && (only_gives_keys || has_living_entity(loader, earlier))) {
            loader->live[kept++] = earlier;
        } else {
            seam_live_destroy(loader, earlier);
        }
    }
    loader->live[kept] = work->live;
    loader->live_count = kept + 1;
    loader->edition++;
}

static bool change_world(const instantiation *work)
{
    seam_loader *loader = work->loader;
    uint32_t first_system = loader->system_count;
    if (!seam_systems_add(loader, work->live) ||
        (work->restores && !seam_restore_begin(loader, work->live->scene))) {
        seam_systems_withdraw(loader, first_system);
        return false;
    }
    seam_world_begin_batch(loader->world);
    if (!step_aside(work) || !build(work)) {
        undo(work);
        seam_world_end_batch(loader->world);
        seam_world_end_restoring(loader->world);
        restore_names(work);
        seam_systems_withdraw(loader, first_system);
        return false;
    }
    if (work->desc->replace) {
        const uint32_t added_count = loader->system_count - first_system;
        seam_systems_remove_others(loader, work->live, &work->carry);
        first_system = loader->system_count - added_count;
        destroy_leaving(work);
        seam_carry_arrive(&work->carry, work->live);
    }
    enlist(work);
    seam_world_end_batch(loader->world);
    seam_world_end_restoring(loader->world);
    // Without memory for its timers or sounds the game is still there, and the loader has said so.
    if (work->restores) {
        seam_restore_finish(loader, work->live);
    }

    seam_systems_announce(loader, first_system);
    const uint32_t announced = seam_live_is_watched(loader) ? work->spawn_count : 0;
    for (uint32_t i = 0; i < announced; i++) {
        if (!is_carried(work, i)) {
            seam_live_announce(loader, work->live, i);
        }
    }
    return true;
}

/// Notes what a restart will start.
static void note_level(const instantiation *work, seam_scene *scene)
{
    seam_loader *loader = work->loader;
    if (work->restores) {
        seam_loader_follow_save(loader, scene);
        seam_free(&loader->context.allocator, loader->arrival);
        loader->arrival =
            seam_string_copy(seam_world_allocator(loader->world), scene->keys.game.arrival);
    } else if (loader->live_count == 1 && !scene->keys.info.is_saved_game) {
        seam_loader_set_level(loader, scene);
        seam_carry_remember(&work->carry);
    }
}

seam_live_scene *seam_instantiate_entities(seam_loader *loader, seam_scene *scene,
                                           const seam_instantiate_desc *desc)
{
    seam_instantiate_desc chosen = *desc;
    instantiation work = {
        .loader = loader,
        .desc = &chosen,
        .live = seam_live_create(loader, scene),
        .spawn_count = desc->skip_entities ? 0 : scene->record_count,
        .pool_count = desc->skip_entities ? 0 : scene->keys.pools.count,
        .restores = scene->keys.info.is_saved_game && !scene->keys.game.progress_only &&
                    !desc->skip_entities,
        .carry.loader = loader,
    };
    chosen.replace |= work.restores;
    if (work.live == NULL) {
        return NULL;
    }
    work.live->skips_systems = desc->skip_systems;
    uint32_t world_entity = 0;
    const bool carries =
        desc->keep != NULL && desc->replace && !work.restores && !desc->skip_entities;
    const bool done =
        (scene->keys.info.is_saved_game || seam_loader_offer_root(loader, scene->base)) &&
        find_world_entity(&work, &world_entity) &&
        (!carries || seam_carry_begin(&work.carry, desc, work.live)) &&
        check_against_world(&work) &&
        (work.pool_count == 0 || seam_pools_prepare(loader, scene, chosen.replace, &work.pools)) &&
        list_leaving(&work) && change_world(&work);
    seam_free(&loader->context.allocator, work.pools);
    seam_free(&loader->context.allocator, work.leaving);
    if (done) {
        work.live->instance.world_entity = work.live->targets[world_entity];
        note_level(&work, scene);
    } else {
        seam_live_destroy(loader, work.live);
    }
    seam_carry_release(&work.carry);
    return done ? work.live : NULL;
}

seam_live_scene *seam_instantiate_scene(seam_loader *loader, seam_scene *scene,
                                        const seam_instantiate_desc *desc)
{
    loader->saved_at =
        scene->keys.info.is_saved_game ? scene->keys.info.timestamp : loader->saved_at;
    return scene->keys.game.progress_only && !desc->skip_entities
               ? seam_resume_progress(loader, scene, NULL)
               : seam_instantiate_entities(loader, scene, desc);
}

static void report_unknown_scene(seam_loader *loader, const char *name)
{
    seam_suggestion suggestion = {name != NULL ? name : ""};
    for (uint32_t i = 0; i < loader->scene_count; i++) {
        seam_suggestion_consider(&suggestion, loader->scenes[i]->name);
    }
    const seam_hint hint = seam_suggestion_hint(&suggestion);
    seam_loader_fail(loader, SEAM_ERROR_NOT_FOUND, "no scene named \"%s\" is loaded%s",
                     suggestion.written, hint.text);
    seam_loader_announce_failure(loader, NULL, name);
}

const seam_instance *seam_instantiate_held(seam_loader *loader, seam_scene *scene,
                                           const seam_instantiate_desc *desc)
{
    const seam_live_scene *live = NULL;
    if (seam_live_enter(loader)) {
        live = seam_instantiate_scene(loader, scene, desc);
        loader->is_changing_world = false;
        if (live == NULL) {
            seam_loader_announce_failure(loader, scene->origin, scene->name);
        }
    }
    seam_scene_release(scene);
    return live != NULL ? &live->instance : NULL;
}

const seam_instance *seam_loader_restore(seam_loader *loader, const char *location)
{
    return seam_loader_restore_input(loader, &(seam_scene_input){location});
}

const seam_instance *seam_loader_restore_input(seam_loader *loader, const seam_scene_input *input)
{
    seam_scene *scene = seam_loader_begin_load(loader, input);
    if (scene == NULL) {
        return NULL;
    }
    seam_loader_announce_loaded(loader, scene);
    return seam_instantiate_held(loader, scene, &(seam_instantiate_desc){.replace = true});
}

const seam_instance *seam_loader_instantiate(seam_loader *loader, const char *name,
                                             const seam_instantiate_desc *desc)
{
    static const seam_instantiate_desc plain = {0};
    const uint32_t number = seam_loader_find_scene(loader, name);
    if (number == 0) {
        report_unknown_scene(loader, name);
        return NULL;
    }
    // Held, because a system that starts or stops may unload it.
    seam_scene *scene = loader->scenes[number - 1];
    scene->holders++;
    return seam_instantiate_held(loader, scene, desc != NULL ? desc : &plain);
}
