// A new version of a live scene: which entities stay, come and go, and where they hang.
#include "scene/internal.h"
#include "scene/live/merge.h"

#include <string.h>

typedef enum record_fate {
    FATE_MERGED,
    FATE_SPAWNED,
    FATE_GONE, ///< The game destroyed it, and the edit left it alone.
} record_fate;

typedef struct record_plan {
    uint32_t earlier; ///< Its target in the old version, or 0.
    record_fate fate;
} record_plan;

typedef struct reload {
    seam_loader *loader;
    seam_live_scene *before, *after;
    record_plan *plans;     ///< One for each new record.
    bool *changed_families; ///< For each new target, whether its children are not as they were.
    seam_arena scratch;
} reload;

static seam_merge merge_of(reload *work, uint32_t index)
{
    return (seam_merge){work->loader,
                        {work->before, work->plans[index].earlier - 1},
                        {work->after, index},
                        &work->scratch};
}

// ---- Planning, which changes nothing ----

static void pair_records(reload *work)
{
    const seam_world *world = work->loader->world;
    const seam_scene *scene = work->after->scene;
    for (uint32_t i = 0; i < scene->record_count; i++) {
        const uint32_t earlier =
            seam_scene_find_record(work->before->scene, scene->records[i].name);
        seam_entity *entity = &work->before->targets[earlier];
        // The game may have made it anew, under the same name.
        if (earlier != 0 && !seam_entity_is_alive(world, *entity)) {
            const seam_entity heir = seam_entity_find(world, scene->records[i].name);
            *entity = heir.id != 0 ? heir : *entity;
        }
        work->plans[i].earlier = earlier;
        work->after->targets[i + 1] = *entity;
    }
}

static bool find_outsiders(const reload *work)
{
    const seam_scene *scene = work->after->scene;
    for (uint32_t i = 0; i < scene->outsider_count; i++) {
        const char *name = scene->outsiders[i].name;
        const seam_entity entity = seam_entity_find(work->loader->world, name);
        const bool is_deleted = seam_instance_entity(&work->before->instance, name).id == entity.id;
        if (!seam_live_set_outsider(work->loader, work->after, i,
                                    is_deleted ? (seam_entity){0} : entity)) {
            return false;
        }
    }
    return true;
}

static bool decide_fate(reload *work, uint32_t index)
{
    record_plan *plan = &work->plans[index];
    if (seam_entity_is_alive(work->loader->world, work->after->targets[index + 1])) {
        plan->fate = FATE_MERGED;
        return true;
    }
    bool edited = true;
    if (plan->earlier != 0) {
        const seam_merge merge = merge_of(work, index);
        if (!seam_merge_compare(&merge, &edited)) {
            return false;
        }
    }
    plan->fate = edited ? FATE_SPAWNED : FATE_GONE;
    return !edited || seam_live_check_name(work->loader, work->after, index);
}

static bool plan(reload *work)
{
    const seam_allocator *allocator = &work->loader->context.allocator;
    const seam_scene *scene = work->after->scene;
    work->plans = seam_allocate(allocator, scene->record_count, sizeof *work->plans);
    work->changed_families = seam_allocate(
        allocator, (size_t)scene->record_count + scene->outsider_count + 1, sizeof(bool));
    if (work->plans == NULL || work->changed_families == NULL) {
        return seam_loader_out_of_memory(work->loader);
    }
    pair_records(work);
    bool planned = find_outsiders(work);
    for (uint32_t i = 0; planned && i < scene->record_count; i++) {
        planned = decide_fate(work, i);
    }
    return planned;
}

// ---- The hierarchy ----

static bool has_new_parent(const reload *work, uint32_t index)
{
    const record_plan *plan = &work->plans[index];
    return plan->fate == FATE_SPAWNED || seam_live_parent(work->before, plan->earlier - 1).id !=
                                             seam_live_parent(work->after, index).id;
}

static seam_entity previous_sibling(const seam_live_scene *live, uint32_t index)
{
    return live->targets[seam_details_of(&live->scene->records[index])->previous_sibling];
}

/// Those that move are all detached first, so that no step on the way makes a cycle.
static void detach_movers(const reload *work)
{
    const seam_scene *scene = work->after->scene;
    for (uint32_t i = 0; i < scene->record_count; i++) {
        const bool moves = has_new_parent(work, i);
        if (moves && work->plans[i].fate == FATE_MERGED) {
            seam_entity_set_parent(work->loader->world, work->after->targets[i + 1],
                                   (seam_entity){0}, SEAM_KEEP_LOCAL_POSE);
        }
        if (moves || previous_sibling(work->before, work->plans[i].earlier - 1).id !=
                         previous_sibling(work->after, i).id) {
            work->changed_families[seam_details_of(&scene->records[i])->keys.parent.id] = true;
        }
    }
}

/// Attaching again, one by one, puts a family in the file's order.
static bool attach_children(const reload *work)
{
    seam_world *world = work->loader->world;
    const seam_scene *scene = work->after->scene;
    for (uint32_t i = 0; i < scene->child_count; i++) {
        const uint32_t index = scene->children[i];
        const seam_entity child = work->after->targets[index + 1];
        const seam_entity parent = seam_live_parent(work->after, index);
        const bool belongs =
            work->changed_families[seam_details_of(&scene->records[index])->keys.parent.id] &&
            (has_new_parent(work, index) || seam_entity_parent(world, child).id == parent.id);
        // The game's own changes can make a cycle. The world then says so, and the child stays a
        // root.
        if (belongs && seam_entity_is_alive(world, child) && seam_entity_is_alive(world, parent) &&
            !seam_entity_set_parent(world, child, parent, SEAM_KEEP_LOCAL_POSE) &&
            seam_world_error(world)->code == SEAM_ERROR_MEMORY) {
            return seam_loader_world_failed(work->loader);
        }
    }
    return true;
}

// ---- Applying ----

static bool apply(reload *work)
{
    const uint32_t count = work->after->scene->record_count;
    for (uint32_t i = 0; i < count; i++) {
        if (work->plans[i].fate == FATE_SPAWNED && !seam_live_spawn(work->loader, work->after, i)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const seam_merge merge = merge_of(work, i);
        const record_fate fate = work->plans[i].fate;
        if ((fate == FATE_SPAWNED && !seam_live_bind_record(work->loader, work->after, i)) ||
            (fate == FATE_MERGED && !seam_merge_apply(&merge))) {
            return false;
        }
    }
    detach_movers(work);
    return attach_children(work);
}

/// Takes back the new entities, so that another try finds their names free.
static void unspawn(const reload *work)
{
    seam_world *world = work->loader->world;
    for (uint32_t i = 0; i < work->after->scene->record_count; i++) {
        const seam_entity entity = work->after->targets[i + 1];
        if (work->plans[i].fate != FATE_SPAWNED) {
            continue;
        }
        for (seam_entity child = seam_entity_first_child(world, entity); child.id != 0;
             child = seam_entity_first_child(world, entity)) {
            seam_entity_set_parent(world, child, (seam_entity){0}, SEAM_KEEP_LOCAL_POSE);
        }
        seam_entity_destroy(world, entity);
    }
}

static bool is_deleted(const reload *work, uint32_t earlier_index)
{
    const char *name = work->before->scene->records[earlier_index].name;
    return seam_scene_find_record(work->after->scene, name) == 0;
}

/// Runs `action` on each entity that the edit deleted.
static bool for_each_deleted(const reload *work, bool (*action)(seam_world *, seam_entity))
{
    for (uint32_t i = 0; i < work->before->scene->record_count; i++) {
        const seam_entity entity = work->before->targets[i + 1];
        if (is_deleted(work, i) && seam_entity_is_alive(work->loader->world, entity) &&
            !action(work->loader->world, entity)) {
            return seam_loader_world_failed(work->loader);
        }
    }
    return true;
}

static seam_entity choose_world_entity(const reload *work)
{
    const seam_scene_info *before = &work->before->scene->keys.info;
    const char *name = work->after->scene->keys.info.world_entity;
    const seam_entity current = work->before->instance.world_entity;
    const bool was_chosen_by_caller =
        current.id != seam_instance_entity(&work->before->instance, before->world_entity).id;
    return was_chosen_by_caller && seam_entity_is_alive(work->loader->world, current)
               ? current
               : seam_instance_entity(&work->after->instance, name);
}

/// On success `after` has taken the place of `before` in the loader's list.
static bool change_world(reload *work, seam_live_scene **slot)
{
    seam_loader *loader = work->loader;
    const uint32_t first_system = loader->system_count;
    if (!seam_systems_add(loader, work->after)) {
        seam_systems_withdraw(loader, first_system);
        return false;
    }
    seam_world_begin_batch(loader->world);
    if (!for_each_deleted(work, seam_live_mark_leaving) || !apply(work)) {
        unspawn(work);
        for_each_deleted(work, seam_live_unmark_leaving);
        seam_world_end_batch(loader->world);
        seam_systems_withdraw(loader, first_system);
        return false;
    }
    for_each_deleted(work, seam_entity_destroy);
    work->after->instance.world_entity = choose_world_entity(work);
    *slot = work->after;
    loader->edition++;
    seam_world_end_batch(loader->world);

    seam_systems_announce(loader, first_system);
    for (uint32_t i = 0; i < work->after->scene->record_count; i++) {
        if (work->plans[i].fate == FATE_SPAWNED) {
            seam_live_announce(loader, work->after, i);
        }
    }
    return true;
}

static seam_live_scene *merge_scene(seam_loader *loader, uint32_t live_index, seam_scene *scene)
{
    reload work = {loader, loader->live[live_index], seam_live_create(loader, scene),
                   .scratch.allocator = loader->context.allocator};
    if (work.after == NULL) {
        return NULL;
    }
    work.after->skips_systems = work.before->skips_systems;
    const bool merged = plan(&work) && change_world(&work, &loader->live[live_index]);
    seam_free(&loader->context.allocator, work.plans);
    seam_free(&loader->context.allocator, work.changed_families);
    seam_arena_release(&work.scratch);
    seam_live_destroy(loader, merged ? work.before : work.after);
    return merged ? work.after : NULL;
}

static seam_live_scene *apply_version(seam_loader *loader, seam_scene *scene)
{
    const bool is_level =
        loader->level != NULL && strcmp(loader->level->origin, scene->origin) == 0;
    for (uint32_t i = loader->live_count; i-- > 0;) {
        if (strcmp(loader->live[i]->scene->origin, scene->origin) != 0) {
            continue;
        }
        seam_live_scene *merged = merge_scene(loader, i, scene);
        if (merged != NULL && is_level) {
            seam_loader_set_level(loader, scene);
        }
        return merged;
    }
    // A saved game has taken the level's place, and there is no telling what the edit means for it.
    return seam_instantiate_scene(loader, scene, &(seam_instantiate_desc){.replace = is_level});
}

static const seam_instance *reload_input(seam_loader *loader, const seam_scene_input *input)
{
    if (!seam_live_enter(loader)) {
        return NULL;
    }
    seam_scene *scene = seam_loader_begin_load(loader, input);
    const seam_live_scene *live = scene != NULL ? apply_version(loader, scene) : NULL;
    const bool done = live != NULL && seam_loader_cache(loader, scene);
    if (scene != NULL && !done) {
        seam_loader_announce_failure(loader, scene->origin, scene->name);
    }
    loader->is_changing_world = false;
    seam_scene_release(scene);
    return done ? &live->instance : NULL;
}

const seam_instance *seam_loader_reload(seam_loader *loader, const char *location)
{
    return reload_input(loader, &(seam_scene_input){location});
}

const seam_instance *seam_loader_reload_text(seam_loader *loader, const char *origin,
                                             const char *text, size_t size)
{
    return reload_input(loader, &(seam_scene_input){origin, text, size, true});
}
