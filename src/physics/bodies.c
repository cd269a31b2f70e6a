#include "math/internal.h"
#include "physics/physics.h"

#include <math.h>

/// Smaller colliders and masses than this upset an engine's solver.
#define LEAST 1e-3F

typedef struct number_range {
    size_t offset;
    float least, most;
} number_range;

/// Every float of a description, but those of its state. Each must be finite, and is then clamped.
static const number_range RANGES[] = {
    {offsetof(seam_body_desc, collider.size.x), LEAST, SEAM_PHYSICS_LARGEST},
    {offsetof(seam_body_desc, collider.size.y), LEAST, SEAM_PHYSICS_LARGEST},
    {offsetof(seam_body_desc, collider.size.z), LEAST, SEAM_PHYSICS_LARGEST},
    {offsetof(seam_body_desc, collider.radius), LEAST, SEAM_PHYSICS_LARGEST},
    {offsetof(seam_body_desc, collider.height), 0, 4 * SEAM_PHYSICS_LARGEST},
    {offsetof(seam_body_desc, mass), LEAST, SEAM_PHYSICS_LARGEST},
    {offsetof(seam_body_desc, friction), 0, SEAM_PHYSICS_LARGEST},
    {offsetof(seam_body_desc, restitution), 0, 1},
    {offsetof(seam_body_desc, linear_damping), 0, SEAM_PHYSICS_LARGEST},
    {offsetof(seam_body_desc, angular_damping), 0, SEAM_PHYSICS_LARGEST},
};

seam_body_desc seam_body_defaults(void)
{
    return (seam_body_desc){
        .collider = {.kind = SEAM_COLLIDER_SPHERE, .size = {1, 1, 1}, .radius = 0.5F, .height = 2},
        .state.rotation = {0, 0, 0, 1},
        .mass = 1,
        .friction = 0.5F,
        .restitution = 0.5F,
        .angular_damping = 0.5F,
        .can_sleep = true,
        .group = 1,
        .mask = UINT32_MAX,
    };
}

seam_body_record *seam_physics_find(seam_physics *physics, const char *function, seam_body body)
{
    seam_body_record *record = seam_handles_find(&physics->bodies, body.id);
    if (record == NULL) {
        seam_physics_fail(physics, function, SEAM_ERROR_STALE,
                          body.id == 0 ? "the body handle is null" : "the body handle is stale");
    }
    return record;
}

// ---- Descriptions ----

static bool check_state(seam_physics *physics, const char *function, const seam_body_state *state)
{
    return seam_physics_check(physics, function, state, offsetof(seam_body_state, is_asleep));
}

static seam_body_state tame_state(seam_body_state state)
{
    state.position = seam_physics_limit(state.position);
    state.rotation = seam_quat_normalize(state.rotation);
    state.velocity = seam_physics_limit(state.velocity);
    state.angular_velocity = seam_physics_limit(state.angular_velocity);
    return state;
}

static const char *find_mistake(const seam_body_desc *desc)
{
    const seam_collider *collider = &desc->collider;
    if ((uint32_t)collider->kind > SEAM_COLLIDER_MESH ||
        (uint32_t)desc->motion > SEAM_MOTION_KINEMATIC) {
        return "the kind of collider or of motion is unknown";
    }
    if (collider->kind != SEAM_COLLIDER_MESH) {
        return NULL;
    }
    if (desc->motion != SEAM_MOTION_STATIC) {
        return "only a static body can be a mesh";
    }
    if (collider->index_count == 0 || collider->index_count % 3 != 0 || collider->indices == NULL ||
        collider->positions == NULL) {
        return "a mesh needs positions, and indices in threes";
    }
    for (uint32_t i = 0; i < collider->index_count; i++) {
        if (collider->indices[i] >= collider->vertex_count) {
            return "an index is past the last vertex";
        }
    }
    return seam_floats_are_finite(collider->positions, collider->vertex_count * sizeof(seam_vec3))
               ? NULL
               : "a position is not finite";
}

static bool check_desc(seam_physics *physics, const char *function, const seam_body_desc *desc)
{
    for (const number_range *range = RANGES; range < RANGES + SEAM_COUNT(RANGES); range++) {
        if (!seam_physics_check(physics, function, (const char *)desc + range->offset,
                                sizeof(float))) {
            return false;
        }
    }
    const char *mistake = find_mistake(desc);
    return check_state(physics, function, &desc->state) &&
           (mistake == NULL || seam_physics_fail(physics, function, SEAM_ERROR_ARGUMENT, mistake));
}

static seam_body_desc tame_desc(seam_body_desc desc)
{
    for (const number_range *range = RANGES; range < RANGES + SEAM_COUNT(RANGES); range++) {
        float *number = (float *)((char *)&desc + range->offset);
        *number = seam_clamp(*number, range->least, range->most);
    }
    desc.collider.height = fmaxf(desc.collider.height, 2 * desc.collider.radius);
    desc.state = tame_state(desc.state);
    return desc;
}

/// Positions and indices share one block.
static bool own_triangles(seam_collider *collider, const seam_allocator *allocator)
{
    const seam_collider given = *collider;
    collider->positions = NULL;
    if (given.kind != SEAM_COLLIDER_MESH) {
        return true;
    }
    const size_t index_bytes = given.index_count * sizeof(uint32_t);
    seam_vec3 *positions =
        seam_allocate(allocator, given.vertex_count * sizeof *positions + index_bytes, 1);
    if (positions == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < given.vertex_count; i++) {
        positions[i] = seam_physics_limit(given.positions[i]);
    }
    collider->positions = positions;
    collider->indices = memcpy(positions + given.vertex_count, given.indices, index_bytes);
    return true;
}

// ---- Life ----

void seam_physics_release_body(const seam_physics *physics, const seam_body_record *body)
{
    seam_free(&physics->context.allocator, body->desc.collider.positions);
}

static void forget(seam_physics *physics, const seam_body_record *body)
{
    seam_physics_release_body(physics, body);
    seam_handles_remove(&physics->bodies, seam_handle_slot(body->id));
}

seam_body seam_body_create(seam_physics *physics, const seam_body_desc *desc)
{
    const seam_body_desc chosen = desc != NULL ? *desc : seam_body_defaults();
    if (!check_desc(physics, __func__, &chosen)) {
        return (seam_body){0};
    }
    seam_error cause = {SEAM_ERROR_MEMORY, .message = "out of memory"};
    seam_body_record *body = seam_handles_add(&physics->bodies, &physics->context.allocator);
    if (body != NULL) {
        body->desc = tame_desc(chosen);
        if (own_triangles(&body->desc.collider, &physics->context.allocator) &&
            physics->adapter->add_body(physics->engine, seam_handle_slot(body->id), &body->desc,
                                       &cause)) {
            return (seam_body){body->id};
        }
        forget(physics, body);
    }
    seam_physics_fail(physics, __func__, cause.code, cause.message);
    return (seam_body){0};
}

bool seam_body_destroy(seam_physics *physics, seam_body body)
{
    const seam_body_record *record =
        body.id != 0 ? seam_physics_find(physics, __func__, body) : NULL;
    if (record != NULL) {
        seam_physics_wake_neighbours(physics, record);
        physics->adapter->remove_body(physics->engine, seam_handle_slot(body.id));
        forget(physics, record);
    }
    return record != NULL;
}

// ---- State ----

seam_body_state seam_physics_state_of(const seam_physics *physics, const seam_body_record *body)
{
    seam_body_state state = {0};
    physics->adapter->get_state(physics->engine, seam_handle_slot(body->id), &state);
    return state;
}

void seam_physics_wake(const seam_physics *physics, const seam_body_record *body)
{
    if (body->desc.motion == SEAM_MOTION_DYNAMIC) {
        const seam_vec3 none = {0, 0, 0};
        physics->adapter->apply_impulse(physics->engine, seam_handle_slot(body->id), none, none);
    }
}

bool seam_body_set_state(seam_physics *physics, seam_body body, const seam_body_state *state)
{
    const seam_body_record *record = seam_physics_find(physics, __func__, body);
    if (record == NULL || !check_state(physics, __func__, state)) {
        return false;
    }
    // What sleeps on a body that is awake wakes with it anyway.
    if (record->desc.motion == SEAM_MOTION_STATIC ||
        seam_physics_state_of(physics, record).is_asleep) {
        seam_physics_wake_neighbours(physics, record);
    }
    const seam_body_state tamed = tame_state(*state);
    physics->adapter->set_state(physics->engine, seam_handle_slot(body.id), &tamed);
    return true;
}

bool seam_body_get_state(seam_physics *physics, seam_body body, seam_body_state *state)
{
    const seam_body_record *record = seam_physics_find(physics, __func__, body);
    if (record == NULL || !seam_physics_check(physics, __func__, state, 0)) {
        return false;
    }
    *state = seam_physics_state_of(physics, record);
    return true;
}

bool seam_body_set_surface(seam_physics *physics, seam_body body, float friction, float restitution)
{
    const seam_vec2 numbers = {friction, restitution};
    if (seam_physics_find(physics, __func__, body) == NULL ||
        !seam_physics_check(physics, __func__, &numbers, sizeof numbers)) {
        return false;
    }
    physics->adapter->set_surface(physics->engine, seam_handle_slot(body.id),
                                  seam_clamp(friction, 0, SEAM_PHYSICS_LARGEST),
                                  seam_clamp(restitution, 0, 1));
    return true;
}

// ---- Pushing ----

/// Returns the body if the push is good, and sets what it turns the body by.
static seam_body_record *begin_push(seam_physics *physics, const char *function, seam_body body,
                                    seam_vec3 *push, const seam_vec3 *point, seam_vec3 *turn)
{
    seam_body_record *record = seam_physics_find(physics, function, body);
    if (record == NULL || !seam_physics_check(physics, function, push, sizeof *push) ||
        (point != NULL && !seam_physics_check(physics, function, point, sizeof *point))) {
        return NULL;
    }
    *push = seam_physics_limit(*push);
    *turn = seam_vec3_make(0, 0, 0);
    if (point != NULL) {
        const seam_vec3 arm = seam_vec3_subtract(seam_physics_limit(*point),
                                                 seam_physics_state_of(physics, record).position);
        *turn = seam_physics_limit(seam_vec3_cross(arm, *push));
    }
    return record;
}

bool seam_body_apply_impulse(seam_physics *physics, seam_body body, seam_vec3 impulse,
                             const seam_vec3 *point)
{
    seam_vec3 turn;
    const seam_body_record *record = begin_push(physics, __func__, body, &impulse, point, &turn);
    if (record != NULL && record->desc.motion == SEAM_MOTION_DYNAMIC) {
        physics->adapter->apply_impulse(physics->engine, seam_handle_slot(body.id), impulse, turn);
    }
    return record != NULL;
}

bool seam_body_apply_force(seam_physics *physics, seam_body body, seam_vec3 force,
                           const seam_vec3 *point)
{
    seam_vec3 turn;
    seam_body_record *record = begin_push(physics, __func__, body, &force, point, &turn);
    if (record != NULL && record->desc.motion == SEAM_MOTION_DYNAMIC) {
        record->force = seam_physics_limit(seam_vec3_add(record->force, force));
        record->torque = seam_physics_limit(seam_vec3_add(record->torque, turn));
        record->is_pushed = true;
    }
    return record != NULL;
}
