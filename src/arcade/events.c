// How components speak and listen.
#include "arcade/library.h"

#include <math.h>

bool seam_arcade_define(seam_system *system, const seam_event_info *emits, seam_event *ids)
{
    seam_bus *bus = seam_world_bus(seam_system_world(system));
    for (uint32_t i = 0; emits[i].name != NULL; i++) {
        ids[i] = seam_bus_define(bus, emits[i].name, emits[i].payload);
        if (ids[i].id == 0) {
            return false;
        }
    }
    return true;
}

bool seam_arcade_listen(seam_system *system, const seam_event_info *hears,
                        const seam_listener *listeners)
{
    seam_bus *bus = seam_world_bus(seam_system_world(system));
    for (uint32_t i = 0; hears[i].name != NULL; i++) {
        const seam_event event = seam_bus_define(bus, hears[i].name, hears[i].payload);
        if (event.id == 0 || seam_system_on(system, event, listeners[i]).id == 0) {
            return false;
        }
    }
    return true;
}

void seam_arcade_emit(const seam_system *system, uint32_t index, seam_entity entity,
                      const void *payload)
{
    const seam_event *ids = seam_system_state(system);
    seam_bus_emit(seam_world_bus(seam_system_world(system)), ids[index], entity, payload);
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
