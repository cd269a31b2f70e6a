// Running a system's loop on several threads.
//
// Threads take a page at a time. What their turns ask of the world is recorded, page by page, and
// carried out afterwards in the order of the pages, so threads leave no trace in the result.
#ifndef SEAM_ECS_PARALLEL_H
#define SEAM_ECS_PARALLEL_H

#include "ecs/world.h"
#include "events/internal.h"

typedef enum seam_command_kind {
    SEAM_COMMAND_SPAWN,
    SEAM_COMMAND_DESTROY,
    SEAM_COMMAND_SET,
    SEAM_COMMAND_EDIT,
    SEAM_COMMAND_REMOVE,
    SEAM_COMMAND_ADD_TAG,
    SEAM_COMMAND_REMOVE_TAG,
    SEAM_COMMAND_CLEAR_TAGS,
    SEAM_COMMAND_ACTIVATE,
    SEAM_COMMAND_DEACTIVATE,
    SEAM_COMMAND_EMIT,
    SEAM_COMMAND_REFUSAL,
    SEAM_COMMAND_MISUSE,
} seam_command_kind;

typedef struct seam_command {
    seam_command_kind kind;
    seam_entity entity;
    const seam_type *type;
    const void *value; ///< A component, a payload, or a seam_entity_desc.
    const char *text;  ///< A tag, what was refused, or a misuse.
    seam_event event;
    seam_emit_function emitter;
    struct seam_command *next;
    struct seam_command *earlier; ///< Of those whose entities share a list.
} seam_command;

void seam_system_run_parallel(seam_system *system, seam_system_loop_body body, bool single,
                              float dt);

/// These are for any thread, while the world is recording. Each copies all that it is given.
bool seam_record(seam_world *world, const seam_command *command);
void seam_record_spawn(seam_world *world, const seam_entity_desc *desc);
void seam_record_refusal(seam_world *world, const char *action);

/// Memory that lasts until the system's loop ends, or NULL.
void *seam_record_take(seam_world *world, size_t size);

/// Returns the copy, which the caller may still fill in, or NULL on failure.
void *seam_record_set(seam_world *world, seam_entity entity, const seam_type *type,
                      const void *value);

/// The same for a component that the entity lacks. A second call gives the value of the first.
void *seam_record_add(seam_world *world, seam_entity entity, const seam_type *type);

void seam_world_release_recorder(seam_world *world);

#endif
