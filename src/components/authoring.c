// Small things that many components do.
#include "components/shared.h"
#include "events/internal.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const seam_field seam_text_element = {"name", SEAM_KIND_STRING};

bool seam_same_text(const char *a, const char *b)
{
    return strcmp(a != NULL ? a : "", b != NULL ? b : "") == 0;
}

void seam_system_set_text(const seam_system *system, const char **member, const char *text)
{
    static const seam_field whole = {"text", SEAM_KIND_STRING};
    if (!seam_same_text(*member, text)) {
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

void seam_entity_warn(const seam_world *world, seam_entity entity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_about(world, entity, SEAM_SEVERITY_WARNING, format, arguments);
    va_end(arguments);
}

void seam_entity_fail(const seam_world *world, seam_entity entity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_about(world, entity, SEAM_SEVERITY_ERROR, format, arguments);
    va_end(arguments);
}

seam_vec2 seam_input_movement(const seam_input *input, const seam_action_filter *filter)
{
    static const char *const actions[] = {"moveLeft", "moveRight", "moveBackward", "moveForward"};
    return seam_input_filter_axes(input, actions, filter);
}

extern inline bool seam_seconds_reached(float seconds, float limit, float dt);
extern inline float seam_approach(float value, float goal, float step);

float seam_seconds_add(float seconds, float dt)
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

bool seam_number_differs(float a, float b)
{
    return fabsf(a - b) > 0.001F;
}

bool seam_vector_differs(seam_vec3 a, seam_vec3 b)
{
    return seam_number_differs(a.x, b.x) || seam_number_differs(a.y, b.y) ||
           seam_number_differs(a.z, b.z);
}

bool seam_color_differs(seam_rgb a, seam_rgb b)
{
    return seam_vector_differs(seam_vec3_make(a.r, a.g, a.b), seam_vec3_make(b.r, b.g, b.b));
}

// ---- Events ----

void *seam_message_edit(const seam_system *system, const seam_message *message,
                        const seam_type *type)
{
    seam_world *world = seam_system_world(system);
    return seam_entity_is_enabled(world, message->entity, type)
               ? seam_entity_edit(world, message->entity, type)
               : NULL;
}

void seam_system_listen_to(seam_system *system, seam_entity entity, const char *event,
                           seam_listener listener)
{
    seam_world *world = seam_system_world(system);
    if (seam_same_text(event, NULL)) {
        return;
    }
    const seam_event found = seam_bus_find(seam_world_bus(world), event);
    if (found.id != 0) {
        seam_system_on(system, found, listener);
    } else {
        seam_entity_warn(world, entity, "there is no event \"%s\"%s", event,
                         seam_bus_suggest(seam_world_bus(world), event).text);
    }
}

bool seam_message_is(const seam_system *system, const seam_message *message, const char *name)
{
    return seam_same_text(
        name, seam_bus_event_name(seam_world_bus(seam_system_world(system)), message->event));
}

// ---- Saved state ----

bool seam_keep_each(seam_world *world, const seam_type *type, size_t item_size,
                    bool (*describe)(seam_world *world, seam_entity entity, void *item),
                    seam_list *list, const seam_allocator *scratch)
{
    seam_query *query =
        seam_query_create(world, &(seam_query_desc){{{type}}, .include_inactive = true});
    char *items =
        query != NULL ? seam_allocate(scratch, seam_query_count(query) + 1, item_size) : NULL;
    *list = (seam_list){items};
    seam_loop *loop = items != NULL ? seam_query_loop(query) : NULL;
    while (loop != NULL && seam_loop_next_entity(loop)) {
        void *item = memset(items + list->count * item_size, 0, item_size);
        list->count += describe(world, loop->entities[0], item);
    }
    seam_query_destroy(query);
    return items != NULL;
}
