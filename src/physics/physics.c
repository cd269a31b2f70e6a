// The port's life, its steps and its rays.
#include "physics/physics.h"

#include "base/internal.h"
#include "math/internal.h"

#include <math.h>

bool seam_physics_fail(seam_physics *physics, const char *function, seam_error_code code,
                       const char *cause)
{
    seam_error_set(&physics->error, code, "%s: %s", function, cause);
    seam_log_error(&physics->context.logger, &physics->error);
    return false;
}

bool seam_physics_check(seam_physics *physics, const char *function, const void *floats,
                        size_t size)
{
    if (floats == NULL) {
        return seam_physics_fail(physics, function, SEAM_ERROR_ARGUMENT,
                                 "a required pointer is NULL");
    }
    return seam_floats_are_finite(floats, size) ||
           seam_physics_fail(physics, function, SEAM_ERROR_ARGUMENT, "a number is not finite");
}

seam_vec3 seam_physics_limit(seam_vec3 vector)
{
    return seam_vec3_clamp(vector, SEAM_PHYSICS_LARGEST);
}

static bool check_adapter(const seam_physics_adapter *adapter, seam_error *error)
{
    if (adapter == NULL) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "physics needs an adapter");
    }
    if (adapter->version != SEAM_PHYSICS_ADAPTER_VERSION) {
        return seam_error_set(error, SEAM_ERROR_VERSION,
                              "the physics adapter has version %u, not %d", adapter->version,
                              SEAM_PHYSICS_ADAPTER_VERSION);
    }
    const seam_table_member members[] = {
        SEAM_REQUIRED(adapter, create),      SEAM_REQUIRED(adapter, destroy),
        SEAM_REQUIRED(adapter, add_body),    SEAM_REQUIRED(adapter, remove_body),
        SEAM_REQUIRED(adapter, set_state),   SEAM_REQUIRED(adapter, get_state),
        SEAM_REQUIRED(adapter, set_surface), SEAM_REQUIRED(adapter, apply_impulse),
        SEAM_REQUIRED(adapter, step),        SEAM_REQUIRED(adapter, cast_ray),
    };
    return seam_adapter_check(members, SEAM_COUNT(members), error);
}

static seam_physics *start(const seam_physics_desc *desc, seam_error *error)
{
    if (!check_adapter(desc->adapter, error)) {
        return NULL;
    }
    seam_physics *physics = seam_allocate(&desc->context.allocator, 1, sizeof *physics);
    if (physics == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for physics");
        return NULL;
    }
    *physics = (seam_physics){desc->context, desc->adapter,
                              desc->adapter->create(&desc->context, seam_adapter_error(error)),
                              .gravity = {0, -9.81F, 0},
                              .bodies = seam_handles_make(1, sizeof(seam_body_record))};
    if (physics->engine == NULL) {
        seam_free(&desc->context.allocator, physics);
        return NULL;
    }
    return physics;
}

seam_physics *seam_physics_create(const seam_physics_desc *desc, seam_error *error)
{
    const seam_physics_desc chosen = desc != NULL ? *desc : (seam_physics_desc){0};
    seam_error failure;
    seam_physics *physics = start(&chosen, &failure);
    if (physics == NULL) {
        seam_error_deliver(&failure, error, &chosen.context.logger);
    }
    return physics;
}

static void each_body(seam_physics *physics,
                      void (*visit)(const seam_physics *, const seam_body_record *))
{
    SEAM_FOR_EACH_LIVE (const seam_body_record, body, &physics->bodies) {
        visit(physics, body);
    }
}

void seam_physics_destroy(seam_physics *physics)
{
    if (physics == NULL) {
        return;
    }
    const seam_allocator allocator = physics->context.allocator;
    physics->adapter->destroy(physics->engine);
    each_body(physics, seam_physics_release_body);
    seam_handles_release(&physics->bodies, &allocator);
    seam_free(&allocator, physics->touching.items);
    seam_free(&allocator, physics->spare.items);
    seam_free(&allocator, physics->changes.items);
    seam_free(&allocator, physics);
}

const seam_error *seam_physics_error(const seam_physics *physics)
{
    return &physics->error;
}

bool seam_physics_set_gravity(seam_physics *physics, seam_vec3 gravity)
{
    if (!seam_physics_check(physics, __func__, &gravity, sizeof gravity)) {
        return false;
    }
    gravity = seam_physics_limit(gravity);
    if (seam_vec3_length(seam_vec3_subtract(gravity, physics->gravity)) > 0) {
        physics->gravity = gravity;
        each_body(physics, seam_physics_wake);
    }
    return true;
}

static void prepare_bodies(seam_physics *physics, float seconds)
{
    SEAM_FOR_EACH_LIVE (seam_body_record, body, &physics->bodies) {
        if (body->is_pushed) {
            physics->adapter->apply_impulse(physics->engine, seam_handle_slot(body->id),
                                            seam_vec3_scale(body->force, seconds),
                                            seam_vec3_scale(body->torque, seconds));
            body->force = body->torque = seam_vec3_make(0, 0, 0);
            body->is_pushed = false;
        }
        if (body->desc.motion == SEAM_MOTION_DYNAMIC) {
            body->has_slept = seam_physics_state_of(physics, body).is_asleep;
        }
    }
}

bool seam_physics_step(seam_physics *physics, float seconds)
{
    // An engine divides by the length of a step.
    const float shortest = 1e-6F;
    physics->changes.count = 0;
    if (!seam_physics_check(physics, __func__, &seconds, sizeof seconds)) {
        return false;
    }
    if (seconds < shortest) {
        return true;
    }
    seconds = fminf(seconds, 1);
    prepare_bodies(physics, seconds);
    const seam_touch *touches = NULL;
    uint32_t count = 0;
    seam_error cause;
    if (!physics->adapter->step(physics->engine, seconds, physics->gravity, &touches, &count,
                                seam_adapter_error(&cause))) {
        return seam_physics_fail(physics, __func__, cause.code, cause.message);
    }
    return seam_physics_note_touches(physics, touches, count) ||
           seam_physics_fail(physics, __func__, SEAM_ERROR_MEMORY, "out of memory");
}

bool seam_physics_cast_ray(seam_physics *physics, const seam_physics_ray *ray, seam_body ignored,
                           seam_body_hit *hit)
{
    if (!seam_physics_check(physics, __func__, ray, offsetof(seam_physics_ray, mask)) ||
        !seam_physics_check(physics, __func__, hit, 0)) {
        return false;
    }
    const seam_physics_ray unit = {
        .origin = seam_physics_limit(ray->origin),
        .direction = seam_vec3_normalize(ray->direction, seam_vec3_make(0, 0, 0)),
        .length = fminf(ray->length, SEAM_PHYSICS_LARGEST),
        .mask = ray->mask != 0 ? ray->mask : UINT32_MAX,
    };
    if (seam_vec3_length(unit.direction) == 0 || unit.length <= 0) {
        return seam_physics_fail(physics, __func__, SEAM_ERROR_ARGUMENT,
                                 "a ray needs a direction and a length");
    }
    const bool ignores = seam_handles_find(&physics->bodies, ignored.id) != NULL;
    seam_touch found;
    if (!physics->adapter->cast_ray(physics->engine, &unit,
                                    ignores ? seam_handle_slot(ignored.id) : UINT32_MAX, &found)) {
        return false;
    }
    const seam_body_record *body = seam_handles_at(&physics->bodies, found.first);
    *hit = (seam_body_hit){
        .body = {body->id},
        .user = body->desc.user,
        .distance = seam_vec3_length(seam_vec3_subtract(found.point, unit.origin)),
        .point = found.point,
        .normal = found.normal,
    };
    return true;
}
