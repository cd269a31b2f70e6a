#include "ecs/systems/parallel.h"

#include "ecs/checks/checks.h"
#include "ecs/pools/pool.h"
#include "ecs/storage/pack.h"
#include "ecs/systems/system.h"

#include <stdatomic.h>

typedef struct page_job {
    seam_walk walk;
    seam_command *first, *last;
    seam_command *latest[64]; ///< By the entity's slot, each linked to the `earlier` ones.
} page_job;

struct seam_recorder {
    /// Guards the arena and `lost_commands`. It is held only for a copy, so waiting is a spin.
    atomic_flag lock;
    seam_arena arena;
    bool lost_commands;
    seam_snapshot *snapshots;
    page_job *jobs;
    uint32_t job_count, job_capacity;
    page_job *current[SEAM_MAX_THREADS]; ///< By worker.
};

// ---- Recording ----

static bool copy_arguments(seam_arena *arena, seam_command *command)
{
    if (command->kind == SEAM_COMMAND_SPAWN) {
        const seam_entity_desc *desc = command->value;
        seam_entity_desc *copy = seam_arena_take(arena, sizeof *copy);
        command->value = copy;
        return copy != NULL && seam_blueprint_copy(arena, desc, copy);
    }
    if (command->text != NULL) {
        const seam_allocator allocator = seam_arena_allocator(arena);
        command->text = seam_string_copy(&allocator, command->text);
        return command->text != NULL;
    }
    const bool has_value = command->kind == SEAM_COMMAND_SET || command->kind == SEAM_COMMAND_EMIT;
    if (has_value && command->type != NULL) {
        command->value = seam_arena_copy_value(arena, command->type, command->value);
        return command->value != NULL;
    }
    return true;
}

static void lock(seam_recorder *recorder)
{
    while (atomic_flag_test_and_set_explicit(&recorder->lock, memory_order_acquire)) {
    }
}

static void unlock(seam_recorder *recorder)
{
    atomic_flag_clear_explicit(&recorder->lock, memory_order_release);
}

void *seam_record_take(seam_world *world, size_t size)
{
    lock(world->recorder);
    void *memory = seam_arena_take(&world->recorder->arena, size);
    unlock(world->recorder);
    return memory;
}

static const seam_command *append_command(seam_world *world, const seam_command *command)
{
    seam_recorder *recorder = world->recorder;
    lock(recorder);
    seam_command *copy = seam_arena_take(&recorder->arena, sizeof *copy);
    if (copy != NULL) {
        *copy = *command;
    }
    const bool copied = copy != NULL && copy_arguments(&recorder->arena, copy);
    recorder->lost_commands = recorder->lost_commands || !copied;
    unlock(recorder);
    if (!copied) {
        return NULL;
    }
    page_job *job = recorder->current[seam_jobs_current_worker(world->jobs)];
    if (job->first != NULL) {
        job->last->next = copy;
    } else {
        job->first = copy;
    }
    job->last = copy;
    seam_command **latest = &job->latest[seam_slot_of(copy->entity) % SEAM_COUNT(job->latest)];
    copy->earlier = *latest;
    *latest = copy;
    return copy;
}

bool seam_record(seam_world *world, const seam_command *command)
{
    return append_command(world, command) != NULL;
}

void seam_record_spawn(seam_world *world, const seam_entity_desc *desc)
{
    append_command(world, &(seam_command){SEAM_COMMAND_SPAWN, .value = desc});
}

void seam_record_refusal(seam_world *world, const char *action)
{
    append_command(world, &(seam_command){SEAM_COMMAND_REFUSAL, .text = action});
}

void *seam_record_set(seam_world *world, seam_entity entity, const seam_type *type,
                      const void *value)
{
    const seam_command *copy =
        append_command(world, &(seam_command){SEAM_COMMAND_SET, entity, type, value});
    return copy != NULL && type != NULL ? (void *)copy->value : NULL;
}

void *seam_record_add(seam_world *world, seam_entity entity, const seam_type *type)
{
    const page_job *job = world->recorder->current[seam_jobs_current_worker(world->jobs)];
    const seam_command *last = job->latest[seam_slot_of(entity) % SEAM_COUNT(job->latest)];
    while (last != NULL && (last->entity.id != entity.id || last->type != type ||
                            last->kind == SEAM_COMMAND_EMIT)) {
        last = last->earlier;
    }
    return last != NULL && last->kind == SEAM_COMMAND_SET && type != NULL
               ? (void *)last->value
               : seam_record_set(world, entity, type, NULL);
}

static bool record_emit(void *user, seam_emit_function emitter, const seam_message *message)
{
    seam_world *world = user;
    const seam_command command = {
        .kind = SEAM_COMMAND_EMIT,
        .entity = message->entity,
        .type = seam_bus_event_type(world->bus, message->event),
        .value = message->payload,
        .event = message->event,
        .emitter = emitter,
    };
    return seam_record(world, &command);
}

static void record_bus_refusal(void *world, const char *action)
{
    seam_record_refusal(world, action);
}

static void record_bus_failure(void *world, const char *message)
{
    seam_world_report_misuse(world, "%s", message);
}

static void set_recording(seam_world *world, bool recording)
{
    world->recording = recording;
    seam_bus_host *host = seam_bus_edit_host(world->bus);
    host->report = recording ? record_bus_failure : NULL;
    host->divert = recording ? record_emit : NULL;
    host->refuse = recording ? record_bus_refusal : NULL;
    seam_bus_refresh(world->bus);
}

// ---- Carrying out ----

static void change_entity(seam_world *world, const seam_command *command)
{
    const seam_entity entity = command->entity;
    switch (command->kind) {
    case SEAM_COMMAND_DESTROY:
        seam_entity_destroy(world, entity);
        break;
    case SEAM_COMMAND_SET:
        seam_entity_set(world, entity, command->type, command->value);
        break;
    case SEAM_COMMAND_EDIT:
        seam_entity_edit(world, entity, command->type);
        break;
    case SEAM_COMMAND_REMOVE:
        seam_entity_remove(world, entity, command->type);
        break;
    case SEAM_COMMAND_ADD_TAG:
        seam_entity_add_tag(world, entity, command->text);
        break;
    case SEAM_COMMAND_REMOVE_TAG:
        seam_entity_remove_tag(world, entity, command->text);
        break;
    case SEAM_COMMAND_CLEAR_TAGS:
        seam_entity_clear_tags(world, entity);
        break;
    default:
        seam_entity_set_active(world, entity, command->kind == SEAM_COMMAND_ACTIVATE);
    }
}

static void carry_out(const seam_system *system, const seam_command *command)
{
    seam_world *world = system->world;
    if (command->kind == SEAM_COMMAND_SPAWN) {
        seam_entity_spawn(world, command->value);
    } else if (command->kind == SEAM_COMMAND_EMIT) {
        command->emitter(world->bus, command->event, command->entity, command->value);
    } else if (command->kind == SEAM_COMMAND_REFUSAL) {
        seam_world_fail(world, SEAM_ERROR_ARGUMENT, "parallel system \"%s\" cannot %s in its loop",
                        system->desc.name, command->text);
    } else if (command->kind == SEAM_COMMAND_MISUSE) {
        seam_world_report_misuse(world, "%s", command->text);
    } else if (seam_entity_is_alive(world, command->entity)) {
        // A turn could not know that an earlier one destroys the entity, so that is no mistake.
        change_entity(world, command);
    }
}

static void carry_out_all(const seam_system *system)
{
    seam_recorder *recorder = system->world->recorder;
    for (uint32_t i = 0; i < recorder->job_count; i++) {
        for (const seam_command *each = recorder->jobs[i].first; each != NULL; each = each->next) {
            carry_out(system, each);
        }
    }
    if (recorder->lost_commands) {
        seam_world_out_of_memory(system->world, "the changes of a parallel system");
    } else {
        seam_snapshots_check(system->world, recorder->snapshots);
    }
    recorder->snapshots = NULL;
    recorder->lost_commands = false;
    seam_arena_reset(&recorder->arena);
}

// ---- Running ----

typedef struct parallel_run {
    seam_system *system;
    seam_system_loop_body body;
    bool single;
    float dt;
} parallel_run;

static void run_page(void *user, uint32_t index, uint32_t worker)
{
    const parallel_run *run = user;
    seam_recorder *recorder = run->system->world->recorder;
    recorder->current[worker] = &recorder->jobs[index];
    // A copy, so that threads do not write to neighbouring memory on every turn.
    seam_walk walk = recorder->jobs[index].walk;
    while (seam_walk_next_single(&walk) || seam_walk_next(&walk, run->single)) {
        run->body(run->system, &walk.loop, run->dt);
    }
}

static bool reserve_jobs(seam_world *world)
{
    const seam_allocator *allocator = &world->context.allocator;
    if (world->recorder == NULL) {
        world->recorder = seam_allocate(allocator, 1, sizeof *world->recorder);
        if (world->recorder == NULL) {
            return false;
        }
        atomic_flag_clear(&world->recorder->lock);
        world->recorder->arena.allocator = *allocator;
    }
    return seam_reserve(allocator, &world->recorder->jobs, &world->recorder->job_capacity,
                        world->page_count, sizeof(page_job));
}

static seam_walk *start_job(seam_recorder *recorder, const seam_query *query)
{
    page_job *job = &recorder->jobs[recorder->job_count];
    job->first = NULL;
    memset(job->latest, 0, sizeof job->latest);
    seam_walk_start(&job->walk, query);
    return &job->walk;
}

// Everything that a visit changes in the world is done by these two, before the threads start.

static void plan_pages(seam_recorder *recorder, const seam_query *query)
{
    for (uint32_t number = seam_query_next_page(query, 0); number < query->world->page_count;
         number = seam_query_next_page(query, number + 1)) {
        seam_walk *walk = start_job(recorder, query);
        if (seam_walk_enter(walk, number)) {
            seam_snapshots_take(walk, &recorder->arena, &recorder->snapshots);
            seam_walk_note_all(walk);
            recorder->job_count++;
        }
    }
}

static void plan_pack(seam_recorder *recorder, const seam_query *query)
{
    seam_query_note_all(query, &recorder->arena, &recorder->snapshots);
    const uint32_t count = query->pack->count;
    for (uint32_t start = 0; start < count; start += SEAM_PAGE_ROWS) {
        const uint32_t end = count - start > SEAM_PAGE_ROWS ? start + SEAM_PAGE_ROWS : count;
        seam_walk_enter_pack(start_job(recorder, query), start, end);
        recorder->job_count++;
    }
}

void seam_system_run_parallel(seam_system *system, seam_system_loop_body body, bool single,
                              float dt)
{
    seam_world *world = system->world;
    if (!reserve_jobs(world)) {
        seam_world_out_of_memory(world, system->desc.name);
        return;
    }
    const bool walks_pack = seam_query_update_pack(system->query);
    seam_world_hold(world);
    world->recorder->job_count = 0;
    (walks_pack ? plan_pack : plan_pages)(world->recorder, system->query);
    set_recording(world, true);
    seam_jobs_run(world->jobs, world->recorder->job_count, run_page,
                  &(parallel_run){system, body, single, dt});
    set_recording(world, false);
    carry_out_all(system);
    seam_world_let_go(world);
}

void seam_world_release_recorder(seam_world *world)
{
    if (world->recorder != NULL) {
        seam_arena_release(&world->recorder->arena);
        seam_free(&world->context.allocator, world->recorder->jobs);
        seam_free(&world->context.allocator, world->recorder);
    }
}
