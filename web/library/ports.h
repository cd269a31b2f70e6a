// What the scripts of src/ports/ and src/mock/ need besides the public functions.
#ifndef SEAM_WEB_PORTS_H
#define SEAM_WEB_PORTS_H

#include <seam/seam.h>

// ---- What an entity has in the ports: entity_objects.c ----

/// The light that shows an entity, or null before it is first drawn. Its component sets it.
seam_light seam_page_entity_light(const seam_world *world, seam_entity entity);

/// The camera of an entity, or null before it is first drawn. Its component sets it.
seam_camera seam_page_entity_camera(const seam_world *world, seam_entity entity);

/// As seam_entity_body, but an entity that is new in this step gets its body now.
seam_body seam_page_entity_body(seam_world *world, seam_entity entity);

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
