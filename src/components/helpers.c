// Small things that many components do.
#include "components/commons.h"
#include "components/library.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool seam_arcade_same_text(const char *a, const char *b)
{
    return strcmp(a != NULL ? a : "", b != NULL ? b : "") == 0;
}

void seam_arcade_set_text(const seam_system *system, const char **member, const char *text)
{
    static const seam_field whole = {"text", SEAM_KIND_STRING};
    if (!seam_arcade_same_text(*member, text)) {
        seam_field_assign(&whole, (void *)member, (const void *)&text,
                          seam_world_allocator(seam_system_world(system)));
    }
}

static void log_about(const seam_world *world, seam_entity entity, seam_severity severity,
                      const char *format, va_list arguments)
{
    char message[400];
    (void)vsnprintf(message, sizeof message, format, arguments);
    const char *name = seam_entity_name(world, entity);
    seam_log(&seam_world_context(world)->logger, severity, "%s: %s",
             name != NULL ? name : "an entity", message);
}

void seam_arcade_warn(const seam_world *world, seam_entity entity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_about(world, entity, SEAM_SEVERITY_WARNING, format, arguments);
    va_end(arguments);
}

void seam_arcade_fail(const seam_world *world, seam_entity entity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_about(world, entity, SEAM_SEVERITY_ERROR, format, arguments);
    va_end(arguments);
}

float seam_arcade_push(const seam_input *input, const char *code, const char *other)
{
    return seam_input_is_down(input, code) || (other != NULL && seam_input_is_down(input, other))
               ? 1
               : 0;
}

const seam_rigid_body *seam_arcade_dynamic_body(const seam_world *world, seam_entity entity)
{
    const seam_rigid_body *body = seam_entity_get_enabled(world, entity, &seam_rigid_body_type);
    const bool is_moved =
        body != NULL && body->auto_create && body->motion_type == SEAM_MOTION_DYNAMIC &&
        body->shape_type != SEAM_COLLIDER_MESH && seam_world_physics(world) != NULL;
    return is_moved ? body : NULL;
}

const char *seam_arcade_owner(const seam_world *world, seam_entity entity)
{
    const char *name = seam_entity_name(world, entity);
    return name != NULL ? name : "Player";
}

float seam_arcade_tick(float seconds, float dt)
{
    // Below this a plain sum is out by under a millisecond, and stored recordings rely on it.
    const float shortest_snapped = 16;
    if (fabsf(seconds) < shortest_snapped || dt == 0) {
        return seconds + dt;
    }
    const double sum = (double)seconds + dt;
    const double whole = round(sum / dt) * dt;
    return (float)(fabs(sum - whole) <= 2 * FLT_EPSILON * fabsf(seconds) ? whole : sum);
}

bool seam_arcade_number_differs(float a, float b)
{
    return fabsf(a - b) > 0.001F;
}

bool seam_arcade_vector_differs(seam_vec3 a, seam_vec3 b)
{
    return seam_arcade_number_differs(a.x, b.x) || seam_arcade_number_differs(a.y, b.y) ||
           seam_arcade_number_differs(a.z, b.z);
}

bool seam_arcade_color_differs(seam_rgb a, seam_rgb b)
{
    return seam_arcade_vector_differs(seam_vec3_make(a.r, a.g, a.b), seam_vec3_make(b.r, b.g, b.b));
}
