// Pushing an entity's body. The change of speed goes into its Physics too, or a write to that in
// the same step would undo the push.
#include "ports.h"

static bool refuse(const seam_world *world, seam_error_code code, const char *cause)
{
    seam_error error;
    seam_error_set(&error, code, "the entity cannot be pushed: %s", cause);
    seam_log_error(&seam_world_context(world)->logger, &error);
    return false;
}

static bool find_body(seam_world *world, seam_entity entity, seam_body *body)
{
    if (seam_world_physics(world) == NULL) {
        return refuse(world, SEAM_ERROR_UNAVAILABLE, "the game lacks `physics: rapier()`");
    }
    if (!seam_entity_is_alive(world, entity)) {
        return refuse(world, SEAM_ERROR_STALE, "it is gone");
    }
    if (seam_entity_body(world, entity).id == 0) {
        // Any query gives new entities their bodies.
        const seam_physics_ray ray = {.direction = {0, 1, 0}, .length = 1};
        seam_world_cast_ray(world, &ray, entity, NULL);
    }
    *body = seam_entity_body(world, entity);
    return body->id != 0 ||
           refuse(world, SEAM_ERROR_NOT_FOUND, "it has no body, which an active Physics gives");
}

static void add_change(seam_vec3 *speed, seam_vec3 before, seam_vec3 after)
{
    *speed = seam_vec3_add(*speed, seam_vec3_subtract(after, before));
}

bool seam_page_apply_impulse(seam_world *world, seam_entity entity, seam_vec3 impulse,
                             const seam_vec3 *point)
{
    seam_physics *physics = seam_world_physics(world);
    seam_body body = {0};
    seam_body_state before;
    seam_body_state after;
    if (!find_body(world, entity, &body) || !seam_body_get_state(physics, body, &before) ||
        !seam_body_apply_impulse(physics, body, impulse, point) ||
        !seam_body_get_state(physics, body, &after)) {
        return false;
    }
    seam_rigid_body *fields = seam_entity_dynamic_body(world, entity) != NULL
                                  ? seam_entity_edit(world, entity, &seam_rigid_body_type)
                                  : NULL;
    if (fields != NULL) {
        add_change(&fields->velocity, before.velocity, after.velocity);
        add_change(&fields->angular_velocity, before.angular_velocity, after.angular_velocity);
    }
    return true;
}

bool seam_page_apply_force(seam_world *world, seam_entity entity, seam_vec3 force,
                           const seam_vec3 *point)
{
    const seam_clock *clock = seam_world_clock(world);
    const float seconds = clock->step_seconds * clock->time_scale;
    return seam_page_apply_impulse(world, entity, seam_vec3_scale(force, seconds), point);
}
