// The port's life and its steps.
#include "physics/physics.h"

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

static void swap_bytes(char *a, char *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static void sift_down(char *items, size_t root, size_t count, size_t size,
                      bool (*comes_before)(const void *a, const void *b))
{
    for (size_t child; (child = 2 * root + 1) < count; root = child) {
        child +=
            child + 1 < count && comes_before(items + child * size, items + (child + 1) * size);
        if (!comes_before(items + root * size, items + child * size)) {
            return;
        }
        swap_bytes(items + root * size, items + child * size, size);
    }
}

void seam_physics_sort(void *items, uint32_t count, size_t size,
                       bool (*comes_before)(const void *a, const void *b))
{
    for (size_t root = count / 2; root-- > 0;) {
        sift_down(items, root, count, size, comes_before);
    }
    for (size_t last = count; last-- > 1;) {
        swap_bytes(items, (char *)items + last * size, size);
        sift_down(items, 0, last, size, comes_before);
    }
}

// ---- Life ----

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
        SEAM_REQUIRED(adapter, create),       SEAM_REQUIRED(adapter, destroy),
        SEAM_REQUIRED(adapter, add_shape),    SEAM_REQUIRED(adapter, remove_shape),
        SEAM_REQUIRED(adapter, add_body),     SEAM_REQUIRED(adapter, remove_body),
        SEAM_REQUIRED(adapter, set_state),    SEAM_REQUIRED(adapter, set_velocity),
        SEAM_REQUIRED(adapter, set_surface),  SEAM_REQUIRED(adapter, add_joint),
        SEAM_REQUIRED(adapter, remove_joint), SEAM_REQUIRED(adapter, step),
        SEAM_REQUIRED(adapter, cast_ray),     SEAM_REQUIRED(adapter, cast_shape),
        SEAM_REQUIRED(adapter, overlap),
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
    *physics = (seam_physics){desc->context,
                              desc->adapter,
                              desc->adapter->create(&desc->context, seam_adapter_error(error)),
                              .gravity = {0, -9.81F, 0},
                              .bodies = seam_handles_make(1, sizeof(seam_body_record)),
                              .joints = seam_handles_make(2, sizeof(seam_joint_record)),
                              .shapes = seam_handles_make(3, sizeof(seam_shape_record)),
                              .contacts = seam_handles_make(4, sizeof(seam_contact_record)),
                              .characters = seam_handles_make(5, sizeof(seam_character_record))};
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

void seam_physics_destroy(seam_physics *physics)
{
    if (physics == NULL) {
        return;
    }
    const seam_allocator allocator = physics->context.allocator;
    physics->adapter->destroy(physics->engine);
    SEAM_FOR_EACH_LIVE (const seam_body_record, body, &physics->bodies) {
        seam_free(&allocator, body->collider.parts);
    }
    SEAM_FOR_EACH_LIVE (const seam_shape_record, shape, &physics->shapes) {
        seam_free(&allocator, shape->collider.positions);
    }
    seam_handle_pool *pools[] = {&physics->shapes, &physics->bodies, &physics->joints,
                                 &physics->contacts, &physics->characters};
    for (uint32_t i = 0; i < SEAM_COUNT(pools); i++) {
        seam_handles_release(pools[i], &allocator);
    }
    const void *arrays[] = {physics->stirred.items, physics->active.items, physics->changes.items,
                            physics->moves.items,   physics->broken.items, physics->hits.items};
    for (uint32_t i = 0; i < SEAM_COUNT(arrays); i++) {
        seam_free(&allocator, arrays[i]);
    }
    seam_index_map_release(&physics->shapes_by_key, &allocator);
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
        SEAM_FOR_EACH_LIVE (seam_body_record, body, &physics->bodies) {
            seam_physics_wake(physics, body);
        }
    }
    return true;
}

// ---- A step ----

/// Spends the forces, and makes the stirred bodies the active ones.
static void prepare_bodies(seam_physics *physics, float seconds)
{
    for (uint32_t i = 0; i < physics->stirred.count; i++) {
        seam_body_record *body = seam_handles_find(&physics->bodies, physics->stirred.items[i].id);
        if (body == NULL) {
            continue;
        }
        if (body->is_pushed) {
            seam_physics_push(physics, body, seam_vec3_scale(body->force, seconds),
                              seam_vec3_scale(body->torque, seconds));
            body->force = body->torque = SEAM_ZERO;
        }
        body->is_pushed = body->is_stirred = false;
    }
    const seam_body_array emptied = {physics->active.items, 0, physics->active.capacity};
    physics->active = physics->stirred;
    physics->stirred = emptied;
}

static void list_move(seam_physics *physics, const seam_body_record *body)
{
    physics->moves.items[physics->moves.count++] =
        (seam_body_move){{body->id}, body->desc.user, body->desc.state};
}

static bool is_moving(const seam_body_state *state)
{
    return seam_vec3_dot(state->velocity, state->velocity) > 0 ||
           seam_vec3_dot(state->angular_velocity, state->angular_velocity) > 0;
}

static void take_moves(seam_physics *physics, const seam_engine_step *result)
{
    for (uint32_t i = 0; i < result->moved_count; i++) {
        const seam_moved_body *moved = &result->moved[i];
        seam_body_record *body = seam_handles_at(&physics->bodies, moved->id);
        const bool has_slept = body->desc.state.is_asleep && moved->state.is_asleep;
        if (body->desc.motion == SEAM_MOTION_DYNAMIC && !has_slept) {
            body->desc.state = moved->state;
            list_move(physics, body);
            if (!moved->state.is_asleep) {
                seam_physics_stir(physics, body);
            }
        }
    }
    for (uint32_t i = 0; i < result->moved_count; i++) {
        const seam_moved_body *moved = &result->moved[i];
        seam_body_record *body = seam_handles_at(&physics->bodies, moved->id);
        if (body->desc.motion == SEAM_MOTION_KINEMATIC && is_moving(&body->desc.state)) {
            seam_wall_move(physics, body, &moved->state);
            list_move(physics, body);
            seam_physics_stir(physics, body);
            seam_contacts_wake(physics, body);
            seam_joints_wake(physics, body);
        }
    }
}

/// A character finds its own contacts, but for a body that hit it and is off again.
static bool is_left_to_character(const seam_physics *physics, const seam_touch *touch)
{
    const seam_body_record *first = seam_handles_at(&physics->bodies, touch->first);
    const seam_body_record *second = seam_handles_at(&physics->bodies, touch->second);
    return (first->character != 0 && second->collider.kind != SEAM_BODIES_DYNAMIC) ||
           (second->character != 0 && first->collider.kind != SEAM_BODIES_DYNAMIC);
}

static bool take_results(seam_physics *physics, const seam_engine_step *result, float seconds)
{
    take_moves(physics, result);
    for (uint32_t i = 0; i < result->broken_count; i++) {
        const seam_joint_record *joint = seam_handles_at(&physics->joints, result->broken[i]);
        physics->broken.items[physics->broken.count++] = joint->desc.user;
    }
    bool had_room = true;
    for (uint32_t i = 0; i < result->touch_count; i++) {
        had_room &= is_left_to_character(physics, &result->touches[i]) ||
                    seam_contacts_note(physics, &result->touches[i]);
    }
    for (uint32_t i = 0; i < result->broken_count; i++) {
        seam_joints_remove(physics, result->broken[i]);
    }
    SEAM_FOR_EACH_LIVE (seam_character_record, character, &physics->characters) {
        had_room &= seam_character_step(physics, character, seconds);
        list_move(physics, seam_handles_find(&physics->bodies, character->body.id));
    }
    return had_room && seam_contacts_end(physics);
}

bool seam_physics_step(seam_physics *physics, float seconds)
{
    // An engine divides by the length of a step.
    const float shortest = 1e-6F;
    physics->changes.count = physics->moves.count = physics->broken.count = 0;
    if (!seam_physics_check(physics, __func__, &seconds, sizeof seconds)) {
        return false;
    }
    if (seconds < shortest) {
        return true;
    }
    if (!SEAM_MAKE_ROOM(physics, physics->moves, physics->mobile_count) ||
        !SEAM_MAKE_ROOM(physics, physics->broken, physics->joints.live_count) ||
        !seam_contacts_begin(physics)) {
        return seam_physics_fail(physics, __func__, SEAM_ERROR_MEMORY, "out of memory");
    }
    seconds = fminf(seconds, 1);
    SEAM_FOR_EACH_LIVE (seam_character_record, character, &physics->characters) {
        seam_character_prepare(physics, character);
    }
    prepare_bodies(physics, seconds);
    seam_engine_step result = {0};
    seam_error cause;
    if (!physics->adapter->step(physics->engine, seconds, physics->gravity, &result,
                                seam_adapter_error(&cause))) {
        return seam_physics_fail(physics, __func__, cause.code, cause.message);
    }
    return take_results(physics, &result, seconds) ||
           seam_physics_fail(physics, __func__, SEAM_ERROR_MEMORY, "out of memory");
}

const seam_body_move *seam_physics_moves(const seam_physics *physics, uint32_t *count)
{
    *count = physics->moves.count;
    return physics->moves.items;
}

const uint64_t *seam_physics_broken_joints(const seam_physics *physics, uint32_t *count)
{
    *count = physics->broken.count;
    return physics->broken.items;
}
