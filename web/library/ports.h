// What the scripts of src/ports/ and src/mock/ need besides the public functions.
#ifndef SEAM_WEB_PORTS_H
#define SEAM_WEB_PORTS_H

#include <seam/seam.h>

// ---- What an entity has in the ports: entity_objects.c ----

/// The light that shows an entity, or null before it is first drawn. Its component sets it.
seam_light seam_page_entity_light(const seam_world *world, seam_entity entity);

/// The camera of an entity, or null before it is first drawn. Its component sets it.
seam_camera seam_page_entity_camera(const seam_world *world, seam_entity entity);

// ---- Pushing an entity: pushes.c ----

/// Each acts at a point of the world, or with NULL at the body's centre, and does nothing to a body
/// that is static or kinematic. A force lasts for one step. The entity's Physics shows it at once.
bool seam_page_apply_impulse(seam_world *world, seam_entity entity, seam_vec3 impulse,
                             const seam_vec3 *point);
bool seam_page_apply_force(seam_world *world, seam_entity entity, seam_vec3 force,
                           const seam_vec3 *point);

// ---- The mock's log: call_log.c and src/mock/log.ts ----

/// A seam_render_call in as few bytes as it needs. Its numbers follow it as floats, and then its
/// text, with a zero.
typedef struct seam_page_logged_call {
    uint64_t object, other, third;
    const char *function;
    uint32_t number_count;
    uint32_t size; ///< With all that follows it.
} seam_page_logged_call;

/// A script sets `limit` in a zeroed one, and empties it by zeroing the three members after that.
typedef struct seam_page_call_log {
    uint32_t limit;
    uint32_t count, size;
    bool has_overflowed;
    uint32_t capacity;
    char *bytes;
    seam_renderer *renderer;
} seam_page_call_log;

/// Records each call that succeeds, for as long as the renderer lives.
bool seam_page_log_calls(seam_page_call_log *log, seam_renderer *renderer);

#endif
