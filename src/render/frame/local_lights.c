// Chooses the point and spot lights of a frame, when there are more than it has room for.
#include "render/frame/volumes.h"
#include "render/objects/lights.h"
#include "render/renderer.h"

#include <math.h>

typedef struct candidate {
    const seam_light_desc *desc;
    float importance;
} candidate;

static bool reaches_view(const seam_view_volume *view, seam_vec3 offset, float range)
{
    const float depth = seam_vec3_dot(offset, view->axes.forward);
    const float across = fabsf(seam_vec3_dot(offset, view->axes.right));
    const float above = fabsf(seam_vec3_dot(offset, view->axes.up));
    return across * view->side.x + depth * view->side.y - view->side.z <= range &&
           above * view->top.x + depth * view->top.y - view->top.z <= range &&
           view->near_distance - depth <= range && depth - view->far_distance <= range;
}

/// Its brightness, times about how wide its reach looks from the eye. 0 when it adds nothing.
static float importance_of(const seam_light_desc *desc, const seam_view_volume *view)
{
    const seam_vec3 offset = seam_vec3_subtract(desc->position, view->axes.eye);
    if (!desc->enabled || !seam_light_is_local(desc) || desc->range < 1 / SEAM_LARGEST_LENGTH ||
        !reaches_view(view, offset, desc->range)) {
        return 0;
    }
    const float brightness = fabsf(desc->diffuse.r) + fabsf(desc->diffuse.g) +
                             fabsf(desc->diffuse.b) + fabsf(desc->specular.r) +
                             fabsf(desc->specular.g) + fabsf(desc->specular.b);
    return fabsf(desc->intensity) * brightness / (1 + seam_vec3_length(offset) / desc->range);
}

/// Keeps `best` sorted, most important first, and no longer than `room`.
static void consider(candidate *best, uint32_t *count, uint32_t room, candidate light)
{
    uint32_t place = *count;
    for (; place > 0 && best[place - 1].importance < light.importance; place--) {
        if (place < room) {
            best[place] = best[place - 1];
        }
    }
    if (place < room) {
        best[place] = light;
        *count += *count < room;
    }
}

static seam_frame_light frame_light_of(const seam_light_desc *desc)
{
    seam_frame_light light = seam_light_for_frame(desc);
    light.position = seam_point_within_limits(desc->position);
    light.range = fminf(desc->range, SEAM_LARGEST_LENGTH);
    light.cone_cosine =
        fminf(seam_cos(seam_clamp(desc->angle / 2, 0, SEAM_PI)), SEAM_NARROWEST_COSINE);
    light.exponent = seam_clamp(desc->exponent, 0, SEAM_LARGEST_FACTOR);
    return light;
}

void seam_lights_add_local(const seam_renderer *renderer, const seam_view_volume *view,
                           seam_lighting *lighting)
{
    const seam_handle_pool *pool = &renderer->lights->pool;
    const uint32_t room =
        renderer->capabilities.local_lights ? SEAM_MAX_LIGHTS - lighting->count : 0;
    candidate best[SEAM_MAX_LIGHTS];
    uint32_t count = 0;
    SEAM_FOR_EACH_LIVE (const seam_light_record, light, pool) {
        const float importance = importance_of(&light->desc, view);
        if (importance > 0) {
            consider(best, &count, room, (candidate){&light->desc, importance});
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        lighting->lights[lighting->count++] = frame_light_of(best[i].desc);
    }
}
