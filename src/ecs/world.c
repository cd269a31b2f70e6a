// The life of a world, and how it reports failure.
#include "ecs/world.h"

#include "ecs/checks/checks.h"
#include "ecs/pools/pool.h"
#include "ecs/queries/query.h"
#include "ecs/systems/parallel.h"
#include "ecs/systems/system.h"
#include "events/internal.h"

bool seam_world_fail(seam_world *world, seam_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    seam_error_format(&world->error, code, format, arguments);
    va_end(arguments);
    if (world->running != NULL) {
        const size_t length = strlen(world->error.message);
        (void)snprintf(world->error.message + length, sizeof world->error.message - length,
                       " (in the system \"%s\")", seam_system_name(world->running));
    }
    seam_log_error(&world->context.logger, &world->error);
    return false;
}

bool seam_world_out_of_memory(seam_world *world, const char *purpose)
{
    return seam_world_fail(world, SEAM_ERROR_MEMORY, "out of memory for %s", purpose);
}

bool seam_world_is_news(seam_world *world, uint64_t hash)
{
    const seam_index_key key = {hash, 0};
    if (seam_index_map_get(&world->reported, key) != 0) {
        return false;
    }
    // Without memory it will be news again.
    seam_index_map_put(&world->reported, key, 1, &world->context.allocator);
    return true;
}

void seam_world_report_misuse(seam_world *world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    seam_error misuse;
    seam_error_format(&misuse, SEAM_ERROR_ARGUMENT, format, arguments);
    va_end(arguments);
    const uint64_t system = world->running != NULL ? world->running->number + 1 : 0;
    if (world->recording) {
        seam_record(world, &(seam_command){SEAM_COMMAND_MISUSE, .text = misuse.message});
    } else if (seam_world_is_news(world, seam_hash_text(misuse.message, strlen(misuse.message)) +
                                             system)) {
        seam_world_fail(world, misuse.code, "%s", misuse.message);
    }
}

bool seam_world_may_change(seam_world *world, const char *action)
{
    if (world->recording) {
        seam_record_refusal(world, action);
        return false;
    }
    return !world->refuses_changes;
}

void seam_world_refresh(seam_world *world)
{
    world->settles_everything = world->races != NULL || seam_world_announces_entities(world) ||
                                world->bare_tracker_count != 0;
}

static bool entity_is_alive(void *world, seam_entity entity)
{
    return seam_entity_is_alive(world, entity);
}

static void audience_changed(void *world)
{
    seam_world_refresh(world);
}

static void *reallocate_or_log(void *user, void *memory, size_t size)
{
    const seam_context *context = user;
    if (size == 0) {
        seam_free(&context->allocator, memory);
        return NULL;
    }
    void *block = seam_reallocate(&context->allocator, memory, 1, size);
    if (block == NULL) {
        seam_log(&context->logger, SEAM_SEVERITY_ERROR,
                 "out of memory: a system goes without %zu bytes", size);
    }
    return block;
}

static void ignore_diagnostic(void *user, const seam_diagnostic *diagnostic)
{
    (void)user;
    (void)diagnostic;
}

/// Runs with the log off, because a failure here is the creator's to report.
static bool furnish(seam_world *world)
{
    world->bus = seam_bus_create(&world->context, NULL);
    if (world->bus == NULL || !seam_world_define_announcements(world)) {
        return false;
    }
    *seam_bus_edit_host(world->bus) = (seam_bus_host){world, entity_is_alive, audience_changed};
    world->bus_route_count = seam_bus_route_count(world->bus);
    world->inactive = seam_world_add_store(world, SEAM_STORE_INACTIVE, "inactive");
    world->parent_link = seam_world_open_store(world, &seam_parent_link_type);
    uint16_t shared_group = 0;
    return world->inactive != NULL && world->parent_link != NULL &&
           seam_world_open_store(world, &seam_transform_type) != NULL &&
           seam_world_find_group(world, 0, 1, &shared_group);
}

static void configure(seam_world *world, const seam_world_desc *desc)
{
    world->context = (seam_context){desc->context.allocator, {ignore_diagnostic}};
    world->logging_allocator = (seam_allocator){reallocate_or_log, &world->context};
    const seam_arena empty = {desc->context.allocator};
    world->page_arena = world->column_arena = world->cell_arena = empty;
    world->id_arena = world->annex_arena = empty;
    world->id_arena.prefaults = true;
    world->jobs = desc->jobs;
    world->seed = desc->seed != 0 ? desc->seed : 1;
    world->random.state = world->seed;
    world->steps_per_second = desc->steps_per_second != 0 ? desc->steps_per_second : 60;
    world->max_steps_per_frame = desc->max_steps_per_frame != 0 ? desc->max_steps_per_frame : 8;
    world->clock.step_seconds = (float)(1 / world->steps_per_second);
    world->clock.time_scale = 1;
}

static void free_world(seam_world *world)
{
    const seam_allocator allocator = world->context.allocator;
    seam_world_release_queries(world);
    seam_world_release_pools(world);
    seam_world_release_recorder(world);
    seam_pose_cache_release(&world->poses, &allocator);
    seam_timers_release(&world->timers, &allocator);
    seam_world_strip_pages(world);
    seam_arena_release(&world->page_arena);
    seam_arena_release(&world->id_arena);
    seam_arena_release(&world->annex_arena);
    for (uint32_t i = 0; i < world->store_count; i++) {
        seam_store_destroy(world, world->stores[i]);
    }
    seam_index_map_release(&world->groups_by_signature, &allocator);
    seam_index_map_release(&world->stores_by_type, &allocator);
    seam_index_map_release(&world->stores_by_name, &allocator);
    seam_index_map_release(&world->stores_by_tag, &allocator);
    seam_index_map_release(&world->slots_by_name, &allocator);
    seam_index_map_release(&world->systems_by_name, &allocator);
    seam_index_map_release(&world->reported, &allocator);
    seam_index_map_release(&world->marks.by_column, &allocator);
    seam_free(&allocator, world->marks.rows);
    seam_free(&allocator, world->pages);
    seam_free(&allocator, world->open_groups);
    seam_free(&allocator, world->groups);
    seam_free(&allocator, world->stores);
    seam_free(&allocator, world->systems);
    seam_free(&allocator, world->services);
    seam_bus_destroy(world->bus);
    seam_free(&allocator, world);
}

seam_world *seam_world_create(const seam_world_desc *desc, seam_error *error)
{
    const seam_world_desc settings = desc != NULL ? *desc : (seam_world_desc){0};
    seam_world *world = seam_allocate(&settings.context.allocator, 1, sizeof *world);
    if (world != NULL) {
        configure(world, &settings);
        if (furnish(world)) {
            world->context = settings.context;
            seam_bus_set_logger(world->bus, settings.context.logger);
            return world;
        }
        free_world(world);
    }
    seam_error failure;
    seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for a world");
    seam_error_deliver(&failure, error, &settings.context.logger);
    return NULL;
}

static void destroy_entities(seam_world *world)
{
    // Entities that nothing watches go the short way, which a hold would close.
    for (uint32_t i = 0; i < world->page_count && seam_world_is_quiet(world); i++) {
        const seam_page *page = world->pages[i];
        if (page->plain) {
            SEAM_FOR_EACH_ROW (row, &page->alive) {
                seam_entity_destroy(world, page->ids[row]);
            }
        }
    }
    seam_world_hold(world);
    seam_world_dissolve_pools(world);
    for (uint32_t i = 0; i < world->page_count; i++) {
        seam_page *page = world->pages[i];
        SEAM_FOR_EACH_ROW (row, &page->alive) {
            seam_world_kill(world, (seam_place){page, row});
        }
    }
    seam_timers_clear(&world->timers, world->restoring);
    seam_world_let_go(world);
}

void seam_world_clear(seam_world *world)
{
    if (!seam_world_may_change(world, "clear the world")) {
        return;
    }
    destroy_entities(world);
    if (world->holds == 0 && world->entity_count == 0) {
        seam_world_strip_pages(world);
    }
}

void seam_world_destroy(seam_world *world)
{
    if (world == NULL) {
        return;
    }
    seam_world_stop_loops(world, 0);
    while (world->holds != 0) {
        seam_world_let_go(world);
    }
    seam_world_announce(world, SEAM_WORLD_SHUTDOWN, (seam_entity){0}, NULL);
    destroy_entities(world);
    seam_world_shut_down_systems(world);

    // Hooks may have spawned all along. This last sweep lets them spawn nothing more.
    world->refuses_changes = true;
    destroy_entities(world);
    for (uint32_t i = 0; i < world->store_count; i++) {
        seam_store_drop_singleton(world, world->stores[i]);
    }
    seam_world_release_races(world);
    seam_world_free_removed_systems(world);
    free_world(world);
}

const seam_error *seam_world_error(const seam_world *world)
{
    return &world->error;
}

const seam_context *seam_world_context(const seam_world *world)
{
    return &world->context;
}

const seam_allocator *seam_world_allocator(const seam_world *world)
{
    return &world->logging_allocator;
}

seam_jobs *seam_world_jobs(const seam_world *world)
{
    return world->jobs;
}

seam_bus *seam_world_bus(seam_world *world)
{
    return world->bus;
}

seam_random *seam_world_random(seam_world *world)
{
    return &world->random;
}

uint64_t seam_world_seed(const seam_world *world)
{
    return world->seed;
}
