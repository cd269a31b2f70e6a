// Small things that many components do.
#include "arcade/library.h"
#include "ecs/allocator.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void seam_arcade_ensure_transform(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (seam_entity_is_alive(world, entity) &&
        !seam_entity_has(world, entity, &seam_transform_type)) {
        seam_entity_add(world, entity, &seam_transform_type);
    }
}

void seam_arcade_take_pose(seam_world *world, seam_entity entity, seam_vec3 *position,
                           seam_quat *rotation)
{
    const bool has_pose = seam_entity_has(world, entity, &seam_transform_type);
    seam_transform *pose = has_pose ? NULL : seam_entity_add(world, entity, &seam_transform_type);
    if (pose != NULL) {
        pose->position = *position;
        pose->rotation = seam_quat_normalize(*rotation);
        *position = seam_vec3_make(0, 0, 0);
        *rotation = seam_quat_identity();
    }
}

void *seam_arcade_addressee(const seam_system *system, const seam_message *message,
                            const seam_type *type)
{
    seam_world *world = seam_system_world(system);
    return seam_entity_has(world, message->entity, type)
               ? seam_entity_edit(world, message->entity, type)
               : NULL;
}

bool seam_arcade_same_text(const char *a, const char *b)
{
    return strcmp(a != NULL ? a : "", b != NULL ? b : "") == 0;
}

void seam_arcade_set_text(const seam_system *system, const char **member, const char *text)
{
    static const seam_field whole = {"text", SEAM_KIND_STRING};
    if (!seam_arcade_same_text(*member, text)) {
        seam_field_assign(&whole, (void *)member, (const void *)&text,
                          seam_world_logging_allocator(seam_system_world(system)));
    }
}

void seam_arcade_warn(const seam_world *world, seam_entity entity, const char *format, ...)
{
    char message[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const char *name = seam_entity_name(world, entity);
    seam_log(&seam_world_context(world)->logger, SEAM_SEVERITY_WARNING, "%s: %s",
             name != NULL ? name : "an entity", message);
}

seam_quat seam_arcade_yaw(float yaw)
{
    return (seam_quat){0, seam_sin(yaw / 2), 0, seam_cos(yaw / 2)};
}

float seam_arcade_yaw_of(seam_quat rotation)
{
    const seam_vec3 forward = seam_quat_rotate(rotation, seam_vec3_make(0, 0, 1));
    return seam_atan2(forward.x, forward.z);
}

float seam_arcade_push(const seam_input *input, const char *code, const char *other)
{
    return seam_input_is_down(input, code) || (other != NULL && seam_input_is_down(input, other))
               ? 1
               : 0;
}

seam_asset_source seam_arcade_assets(const seam_world *world)
{
    const seam_asset_source *given = seam_service_get(world, &seam_assets_service);
    return given != NULL ? *given : (seam_asset_source){0};
}

void seam_arcade_warn_of_file(const seam_world *world, const char *location, const char *message)
{
    const seam_diagnostic warning = {SEAM_SEVERITY_WARNING, location, .message = message};
    seam_log_diagnostic(&seam_world_context(world)->logger, &warning);
}

bool seam_arcade_read_asset(const seam_world *world, const char *location, seam_file *file)
{
    const seam_asset_source source = seam_arcade_assets(world);
    seam_error error;
    const bool was_read =
        seam_files_read(&source.files, location, seam_world_logging_allocator(world), file, &error);
    if (!was_read) {
        seam_arcade_warn_of_file(world, location, error.message);
    }
    return was_read;
}
