// A sync as the world sees it: one system that draws, and two that bracket each fixed step.
#include "sync/sync.h"

#include <stdio.h>
#include <string.h>

static const seam_type roster_type = {
    .name = "seam.syncs", .size = sizeof(seam_sync_roster), .transient = true};

static seam_sync_roster *open_roster(seam_world *world)
{
    seam_sync_roster *roster = seam_singleton_get(world, &roster_type);
    return roster != NULL ? roster : seam_singleton_set(world, &roster_type, NULL);
}

static seam_sync *first_sync(const seam_world *world)
{
    const seam_sync_roster *roster = seam_singleton_get(world, &roster_type);
    return roster != NULL ? roster->first : NULL;
}

// ---- Running ----

bool seam_sync_may_run(const seam_sync *sync)
{
    const seam_sync_desc *desc = &sync->desc;
    return !sync->running &&
           (desc->service == NULL || seam_service_get(sync->world, desc->service) != NULL) &&
           (desc->when == NULL || desc->when(desc->user));
}

void seam_sync_run(seam_sync *sync)
{
    if (!seam_sync_may_run(sync)) {
        return;
    }
    sync->running = true;
    seam_world_begin_batch(sync->world);
    seam_sync_update_nodes(sync);
    if (sync->desc.every_frame) {
        seam_sync_redraw_all(sync);
    }
    seam_sync_plan_moves(sync);
    seam_sync_read_and_place(sync);
    seam_sync_draw(sync);
    seam_sync_move_nodes(sync);
    sync->running = false;
    seam_world_end_batch(sync->world);
}

static void run_in_frame(seam_system *system, float dt)
{
    (void)dt;
    seam_sync_run(seam_system_state(system));
}

static void bracket_step(seam_system *system, float dt)
{
    (void)dt;
    seam_sync *sync = seam_system_user(system);
    if (!sync->roster->interpolation_is_off) {
        seam_sync_read_motion(sync, system == sync->after_step);
    }
}

/// At the world's end a bracket shuts down before its sync does.
static void forget_bracket(seam_system *system)
{
    seam_sync *sync = seam_system_user(system);
    if (system == sync->after_step) {
        sync->after_step = NULL;
    } else {
        sync->before_step = NULL;
    }
}

// ---- Starting and stopping ----

static const char *find_mistake(const seam_sync_desc *desc)
{
    if (desc->registry == NULL && desc->detach == NULL) {
        return "needs a registry, or detach";
    }
    if (desc->renderable == NULL || desc->create == NULL || desc->apply == NULL) {
        return "needs a renderable, create and apply";
    }
    if (desc->registry != NULL && desc->registry->has_sync) {
        return "needs a registry of its own";
    }
    if (desc->transform != NULL && seam_type_owns_memory(desc->transform)) {
        return "has a transform with strings, lists or maps";
    }
    if (desc->interpolates && desc->transform != &seam_transform_type &&
        (desc->transform == NULL || desc->blend == NULL)) {
        return "needs a transform and blend to interpolate anything but Transform";
    }
    return desc->state_size > UINT16_MAX ? "has a state of over 65,535 bytes a node" : NULL;
}

static seam_query_desc describe_looks(const seam_sync_desc *desc)
{
    seam_query_desc query = {.terms = {{desc->renderable, SEAM_CHANGED},
                                       {&seam_parent_link_type, SEAM_OPTIONAL | SEAM_CHANGED}},
                             .skip_disabled = desc->skip_disabled};
    uint32_t count = 2;
    for (uint32_t i = 0; i < SEAM_MAX_SELECTED && desc->select[i].type != NULL; i++) {
        const seam_selection *selection = &desc->select[i];
        query.terms[count].type = selection->type;
        query.terms[count++].flags =
            (selection->optional ? SEAM_OPTIONAL : 0U) | (selection->redraws ? SEAM_CHANGED : 0U);
    }
    query.terms[count].type = desc->transform != desc->renderable ? desc->transform : NULL;
    return query;
}

static bool watch_moves(seam_sync *sync)
{
    const seam_sync_desc *desc = &sync->desc;
    if (desc->transform == NULL) {
        return true;
    }
    // Selections are left out: a row with no node is skipped anyway, and each term costs time.
    const seam_query_desc query = {
        .terms = {{desc->transform, SEAM_CHANGED},
                  {desc->renderable != desc->transform ? desc->renderable : NULL}}};
    sync->moves_query = seam_query_create(sync->world, &query);
    return sync->moves_query != NULL;
}

static seam_system *add_bracket(seam_sync *sync, seam_phase phase)
{
    const bool is_before = phase == SEAM_PHASE_BEFORE_STEP;
    char name[256];
    (void)snprintf(name, sizeof name, "%.200s.%s", sync->desc.name,
                   is_before ? "beforeStep" : "afterStep");
    const seam_system_desc desc = {
        .name = name,
        .phase = phase,
        .priority = is_before ? INT32_MAX : INT32_MIN,
        .unpausable = true,
        .user = sync,
        .update = bracket_step,
        .shutdown = forget_bracket,
    };
    return seam_system_add(sync->world, &desc);
}

static void shut_down(seam_system *system)
{
    seam_sync *sync = seam_system_state(system);
    seam_sync **link = &sync->roster->first;
    while (*link != sync) {
        link = &(*link)->next;
    }
    *link = sync->next;
    if (sync->before_step != NULL) {
        seam_system_remove(sync->before_step);
    }
    if (sync->after_step != NULL) {
        seam_system_remove(sync->after_step);
    }
    seam_query_destroy(sync->moves_query);
    seam_query_destroy(sync->tree_query);
    seam_registry_clear(sync->desc.registry);
    sync->desc.registry->has_sync = false;
    seam_registry_destroy(sync->own_registry);
    seam_sync_release_storage(sync);
}

static void stay_at_root(void *user, seam_node node, seam_node parent)
{
    (void)user;
    (void)node;
    (void)parent;
}

static bool open_registry(seam_sync *sync)
{
    seam_sync_desc *desc = &sync->desc;
    sync->nests = desc->registry != NULL || desc->attach != NULL;
    if (desc->registry == NULL) {
        const seam_registry_desc own = {sync->nests ? desc->attach : stay_at_root, desc->detach,
                                        desc->user, *seam_world_context(sync->world)};
        desc->registry = sync->own_registry = seam_registry_create(&own, NULL);
    }
    return desc->registry != NULL;
}

static bool initialize(seam_system *system)
{
    seam_sync *sync = seam_system_state(system);
    sync->desc = *(const seam_sync_desc *)seam_system_user(system);
    sync->desc.name = seam_system_name(system);
    sync->system = system;
    sync->world = seam_system_world(system);
    sync->allocator = seam_world_allocator(sync->world);
    sync->roster = open_roster(sync->world);
    if (sync->roster == NULL || !open_registry(sync) || !seam_sync_lay_out(sync)) {
        seam_registry_destroy(sync->own_registry);
        return false;
    }
    seam_sync **last = &sync->roster->first;
    while (*last != NULL) {
        last = &(*last)->next;
    }
    *last = sync;
    sync->desc.registry->has_sync = true;
    return true;
}

static bool add_brackets(seam_sync *sync)
{
    sync->before_step = add_bracket(sync, SEAM_PHASE_BEFORE_STEP);
    sync->after_step = sync->before_step != NULL ? add_bracket(sync, SEAM_PHASE_AFTER_STEP) : NULL;
    return sync->after_step != NULL;
}

seam_sync *seam_sync_create(seam_world *world, const seam_sync_desc *desc)
{
    const char *mistake = desc != NULL && desc->name != NULL ? find_mistake(desc) : "needs a name";
    if (mistake != NULL) {
        seam_world_fail(world, SEAM_ERROR_ARGUMENT, "sync \"%s\" %s",
                        desc != NULL && desc->name != NULL ? desc->name : "", mistake);
        return NULL;
    }
    seam_sync_desc copy = *desc;
    const seam_system_desc system_desc = {
        .name = copy.name,
        .query = describe_looks(&copy),
        .phase = SEAM_PHASE_RENDER,
        .priority = copy.priority,
        .unpausable = true,
        .user = &copy,
        .state_size = sizeof(seam_sync),
        .initialize = initialize,
        .update = run_in_frame,
        .shutdown = shut_down,
        .entity_removed = seam_sync_entity_removed,
        .entity_parked = copy.set_hidden != NULL ? seam_sync_entity_parked : NULL,
        .entity_resumed = copy.set_hidden != NULL ? seam_sync_entity_resumed : NULL,
    };
    seam_system *system = seam_system_add(world, &system_desc);
    seam_sync *sync = system != NULL ? seam_system_state(system) : NULL;
    if (sync != NULL && (!watch_moves(sync) || (copy.interpolates && !add_brackets(sync)))) {
        seam_sync_destroy(sync);
        return NULL;
    }
    return sync;
}

void seam_sync_destroy(seam_sync *sync)
{
    if (sync != NULL) {
        seam_system_remove(sync->system);
    }
}

// ---- The rest of the interface ----

seam_sync *seam_sync_find(const seam_world *world, const char *name)
{
    seam_sync *sync = first_sync(world);
    while (sync != NULL && (name == NULL || strcmp(sync->desc.name, name) != 0)) {
        sync = sync->next;
    }
    return sync;
}

seam_sync *seam_sync_of(const seam_world *world, const seam_type *renderable)
{
    seam_sync *sync = first_sync(world);
    while (sync != NULL && sync->desc.renderable != renderable) {
        sync = sync->next;
    }
    return sync;
}

seam_node seam_entity_node(const seam_world *world, seam_entity entity, const seam_type *renderable)
{
    const seam_sync *sync = seam_sync_of(world, renderable);
    return sync != NULL ? seam_registry_get(sync->desc.registry, entity) : (seam_node){0};
}

seam_registry *seam_sync_registry(const seam_sync *sync)
{
    return sync->desc.registry;
}

void seam_sync_redraw(seam_sync *sync, seam_entity entity)
{
    const seam_sync_row at = sync != NULL ? seam_sync_locate(sync, entity) : (seam_sync_row){0};
    if (seam_sync_is_live(at) && seam_entity_is_alive(sync->world, entity)) {
        seam_sync_mark_redrawn(at);
    }
}

void seam_sync_redraw_all(seam_sync *sync)
{
    for (uint32_t i = 0; sync != NULL && i < sync->page_count; i++) {
        if (sync->pages[i] != NULL) {
            sync->pages[i]->redrawn = sync->pages[i]->live;
            sync->pages[i]->has_drawing = true;
        }
    }
}

seam_hierarchy seam_world_hierarchy(const seam_world *world)
{
    return (seam_hierarchy){world};
}

bool seam_sync_follow(seam_sync *sync, seam_hierarchy hierarchy)
{
    if (hierarchy.world != sync->world) {
        return seam_world_fail(sync->world, SEAM_ERROR_ARGUMENT,
                               "sync \"%s\" can follow only its own world's hierarchy",
                               sync->desc.name);
    }
    sync->desc.follows_hierarchy = true;
    seam_entity entity = {0};
    while ((entity = seam_registry_next(sync->desc.registry, entity)).id != 0) {
        seam_sync_mark_misplaced(sync, entity);
    }
    return true;
}

void seam_entity_teleport(seam_world *world, seam_entity entity)
{
    if (!seam_entity_is_alive(world, entity)) {
        return;
    }
    for (const seam_sync *sync = first_sync(world); sync != NULL; sync = sync->next) {
        const seam_sync_row at = seam_sync_locate(sync, entity);
        if (seam_sync_is_live(at)) {
            seam_rows_add(&at.page->jumped, at.row);
            at.page->has_drawing = true;
        }
    }
    for (seam_entity child = seam_entity_first_child(world, entity); child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        seam_entity_teleport(world, child);
    }
}

bool seam_world_allow_interpolation(seam_world *world, bool allowed)
{
    seam_sync_roster *roster = open_roster(world);
    if (roster != NULL) {
        roster->interpolation_is_off = !allowed;
    }
    return roster != NULL;
}

bool seam_world_allows_interpolation(const seam_world *world)
{
    const seam_sync_roster *roster = seam_singleton_get(world, &roster_type);
    return roster == NULL || !roster->interpolation_is_off;
}
