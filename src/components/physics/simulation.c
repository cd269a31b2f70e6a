// The step that moves all bodies. It looks only at those that moved or were changed.
#include "components/model/model_cache.h"
#include "components/physics/bodies.h"
#include "components/shared.h"
#include "ecs/internal.h"
#include "math/internal.h"

#include <math.h>

#define WATCHED(type)                                                                              \
    {                                                                                              \
        &(type), SEAM_OPTIONAL | SEAM_CHANGED                                                      \
    }

/// What a collider or its pose comes from.
#define SHAPING                                                                                    \
    WATCHED(seam_transform_type), WATCHED(seam_parent_link_type),                                  \
        WATCHED(seam_mesh_primitive_type), WATCHED(seam_mesh_model_type),                          \
        WATCHED(seam_mesh_source_type), WATCHED(seam_sprite_type)

typedef struct simulation {
    seam_query *families, *maps;
    seam_index_map marked_parents; ///< Those whose descendants this pass has marked.
    uint32_t *next_moves;          ///< For each move, 1 + the next at its depth; or 0.
    uint32_t move_capacity;
    int32_t awaited_count;
    bool has_newcomers; ///< Entities that may still lack their bodies.
    bool has_warned;
} simulation;

static simulation *simulation_of(const seam_world *world)
{
    const seam_system *system = seam_system_find(world, seam_physics_system.name);
    return system != NULL ? seam_system_state(system) : NULL;
}

void seam_simulation_await(seam_world *world, int32_t change)
{
    simulation *state = change != 0 ? simulation_of(world) : NULL;
    if (state != NULL) {
        state->awaited_count += change;
    }
}

static void note_newcomer(seam_system *system, seam_entity entity)
{
    (void)entity;
    simulation *state = simulation_of(seam_system_world(system));
    if (state != NULL) {
        state->has_newcomers = true;
    }
}

// ---- Families ----

void seam_simulation_follow_families(seam_world *world)
{
    simulation *state = simulation_of(world);
    if (state != NULL && state->families == NULL) {
        state->families =
            seam_query_create(world, &(seam_query_desc){{SHAPING, WATCHED(seam_rigid_body_type)}});
    }
}

static void mark(seam_world *world, seam_entity entity)
{
    if (seam_entity_is_alive(world, entity) &&
        seam_entity_has(world, entity, &seam_body_link_type)) {
        seam_entity_edit(world, entity, &seam_body_link_type);
    }
}

static void mark_descendants(seam_world *world, simulation *state, seam_entity parent)
{
    const seam_index_key key = {parent.id};
    seam_entity child = seam_entity_first_child(world, parent);
    if (child.id == 0 || seam_index_map_get(&state->marked_parents, key) != 0) {
        return;
    }
    // Without memory they are only marked again.
    seam_index_map_put(&state->marked_parents, key, 1, &seam_world_context(world)->allocator);
    for (; child.id != 0; child = seam_entity_next_sibling(world, child)) {
        mark(world, child);
        mark_descendants(world, state, child);
    }
}

static void mark_owner(seam_world *world, seam_entity part)
{
    const seam_entity *owner = seam_entity_get(world, part, &seam_body_part_type);
    if (owner != NULL) {
        mark(world, *owner);
    }
}

/// Marks the bodies below what has changed, and the compounds that it is or was a part of.
static void mark_families(seam_world *world, simulation *state)
{
    seam_index_map_clear(&state->marked_parents);
    seam_loop *loop = seam_query_loop(state->families);
    while (seam_loop_next(loop)) {
        for (uint32_t i = 0; i < loop->count; i++) {
            const seam_entity parent = seam_entity_parent(world, loop->entities[i]);
            mark_descendants(world, state, loop->entities[i]);
            mark_owner(world, loop->entities[i]);
            if (parent.id != 0) {
                mark(world, parent);
                mark_owner(world, parent);
            }
        }
    }
}

static void mark_all(seam_world *world, seam_query *query)
{
    seam_loop *loop = query != NULL ? seam_query_loop(query) : NULL;
    while (loop != NULL && seam_loop_next_entity(loop)) {
        mark(world, loop->entities[0]);
    }
}

void seam_simulation_refresh(void *system, const seam_message *message)
{
    (void)message;
    seam_world *world = seam_system_world(system);
    seam_query *bodies = seam_query_create(world, &(seam_query_desc){{{&seam_body_link_type}}});
    mark_all(world, bodies);
    seam_query_destroy(bodies);
}

static void lose_part(seam_system *system, seam_entity entity)
{
    mark_owner(seam_system_world(system), entity);
}

const seam_system_desc seam_part_system = {
    .name = "Physics.parts", .query.terms = {{&seam_body_part_type}}, .entity_removed = lose_part};

// ---- A ground primitive is solid, even with no Physics of its own ----

/// Only a ground is marked, so that a step does not look at every mesh.
static const seam_type floor_type = {.name = "Physics.floor", .size = 1, .transient = true};

static void mark_ground(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_mesh_primitive *primitive = SEAM_READ(loop, 0, seam_mesh_primitive);
    if (primitive->shape.primitive == SEAM_PRIMITIVE_GROUND) {
        seam_entity_add(seam_system_world(system), loop->entities[0], &floor_type);
    } else {
        seam_entity_remove(seam_system_world(system), loop->entities[0], &floor_type);
    }
}

const seam_system_desc seam_ground_system = {
    .name = "Physics.grounds",
    .query.terms = {{&seam_mesh_primitive_type, SEAM_CHANGED}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .each_entity = mark_ground,
    .entity_added = note_newcomer,
};

static void lift_floor(seam_system *system, seam_entity entity)
{
    seam_body_link_drop(seam_system_world(system), entity);
}

const seam_system_desc seam_floor_system = {
    .name = "Physics.floors",
    .query = {{{&seam_mesh_primitive_type, SEAM_CHANGED},
               {&floor_type},
               WATCHED(seam_transform_type),
               WATCHED(seam_parent_link_type),
               {&seam_body_link_type, SEAM_WRITE | SEAM_OPTIONAL | SEAM_CHANGED}},
              .excluded = {&seam_rigid_body_type}},
    .entity_removed = lift_floor,
};

static void lay_floor(seam_system *system, const seam_loop *loop, float dt)
{
    seam_rigid_body floor = seam_rigid_body_defaults();
    floor.motion_type = SEAM_MOTION_STATIC;
    if (SEAM_READ(loop, 0, seam_mesh_primitive)->auto_create) {
        seam_body_link_push(seam_system_world(system), loop->entities[0], &floor, dt);
    } else {
        seam_body_link_drop(seam_system_world(system), loop->entities[0]);
    }
}

// ---- The step ----

static const char *event_of(const seam_contact *contact)
{
    if (contact->is_trigger) {
        return contact->began ? "physics.trigger.entered" : "physics.trigger.exited";
    }
    return contact->began ? "physics.contact.began" : "physics.contact.ended";
}

static void announce_contacts(seam_system *system, const seam_physics *physics)
{
    uint32_t count = 0;
    const seam_contact *contacts = seam_physics_contacts(physics, &count);
    for (uint32_t i = 0; i < 2 * count; i++) {
        const seam_contact *contact = &contacts[i / 2];
        const seam_entity entity = {contact->users[i % 2]};
        const seam_contact_payload payload = {
            {contact->users[1 - i % 2]},
            contact->point,
            seam_vec3_scale(contact->normal, i % 2 == 0 ? 1 : -1)};
        if (seam_entity_is_alive(seam_system_world(system), entity)) {
            SEAM_SYSTEM_EMIT(system, event_of(contact), entity, seam_contact_payload, &payload);
        }
    }
}

static void drop_body(seam_system *system, seam_entity entity)
{
    if (seam_body_link_drop(seam_system_world(system), entity)) {
        seam_system_emit(system, "physics.body.disposed", entity);
    }
}

static void push_one(seam_system *system, const seam_loop *loop, float dt)
{
    const seam_rigid_body *body = SEAM_READ(loop, 0, seam_rigid_body);
    if (!body->auto_create) {
        drop_body(system, loop->entities[0]);
    } else if (seam_body_link_push(seam_system_world(system), loop->entities[0], body, dt)) {
        SEAM_SYSTEM_EMIT(system, "physics.body.created", loop->entities[0], seam_rigid_body, body);
    }
}

/// A lift gets its body before anything moves it, so that it carries from its first step.
static void make_lift(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    if (SEAM_READ(loop, 0, seam_rigid_body)->motion_type == SEAM_MOTION_KINEMATIC &&
        seam_world_physics(seam_system_world(system)) != NULL) {
        push_one(system, loop, 0);
    }
}

const seam_system_desc seam_lift_system = {
    .name = "Physics.lifts",
    .query = {{{&seam_rigid_body_type}}, .excluded = {&seam_body_link_type}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = -100,
    .each_entity = make_lift,
};

static void run_now(const seam_world *world, const char *name, seam_system_loop_body body)
{
    seam_system *system = seam_system_find(world, name);
    seam_loop *loop = system != NULL ? seam_query_loop(seam_system_query(system)) : NULL;
    while (loop != NULL && seam_loop_next_entity(loop)) {
        body(system, loop, 0);
    }
}

void seam_simulation_admit_newcomers(seam_world *world)
{
    simulation *state = simulation_of(world);
    if (state != NULL && state->has_newcomers && seam_world_physics(world) != NULL) {
        state->has_newcomers = false;
        run_now(world, seam_ground_system.name, mark_ground);
        run_now(world, seam_floor_system.name, lay_floor);
        run_now(world, seam_lift_system.name, push_one);
    }
}

static void push_all(seam_system *system, float dt)
{
    seam_world *world = seam_system_world(system);
    simulation *state = seam_system_state(system);
    if (state->families != NULL) {
        mark_families(world, state);
    }
    // A map's cells are in no component, so a change of them would not be seen.
    mark_all(world, state->maps);
    state->has_newcomers = false;
    run_now(world, seam_floor_system.name, lay_floor);
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        push_one(system, loop, dt);
    }
    seam_joints_push(world);
}

/// Parents go first, since a child's Transform counts from where its parent ends up.
static void pull_children(const seam_system *system, const seam_body_move *moves, uint32_t count)
{
    const seam_world *world = seam_system_world(system);
    simulation *state = seam_system_state(system);
    if (!seam_reserve(seam_world_allocator(world), &state->next_moves, &state->move_capacity, count,
                      sizeof *state->next_moves)) {
        return;
    }
    uint32_t first_moves[SEAM_MAX_HIERARCHY_DEPTH] = {0};
    uint32_t deepest = 0;
    for (uint32_t link = count; link > 0; link--) {
        const uint32_t depth = seam_entity_depth(world, (seam_entity){moves[link - 1].user});
        state->next_moves[link - 1] = first_moves[depth];
        first_moves[depth] = link;
        deepest = depth > deepest ? depth : deepest;
    }
    for (uint32_t depth = 1; depth <= deepest; depth++) {
        for (uint32_t link = first_moves[depth]; link != 0; link = state->next_moves[link - 1]) {
            seam_body_link_pull(system, &moves[link - 1]);
        }
    }
}

static void pull_all(const seam_system *system, const seam_physics *physics)
{
    seam_world *world = seam_system_world(system);
    uint32_t count = 0;
    const seam_body_move *moves = seam_physics_moves(physics, &count);
    bool has_children = false;
    for (uint32_t i = 0; i < count; i++) {
        if (seam_entity_depth(world, (seam_entity){moves[i].user}) == 0) {
            seam_body_link_pull(system, &moves[i]);
        } else {
            has_children = true;
        }
    }
    if (has_children) {
        pull_children(system, moves, count);
    }
    seam_joints_pull(world);
}

static void simulate(seam_system *system, float dt)
{
    const float most_steps = 256;
    seam_world *world = seam_system_world(system);
    simulation *state = seam_system_state(system);
    seam_physics *physics = seam_world_physics(world);
    const seam_entity oldest = seam_query_oldest(seam_system_query(system));
    const seam_rigid_body *first = seam_entity_get(world, oldest, &seam_rigid_body_type);
    if (first != NULL && physics == NULL && !state->has_warned) {
        state->has_warned = true;
        seam_entity_warn(world, oldest, "this game has no physics adapter, so bodies stand still");
    }
    const seam_physics_world *given = seam_entity_get(
        world, seam_world_oldest(world, &seam_physics_world_type), &seam_physics_world_type);
    const seam_physics_world settings =
        given != NULL ? *given : *(const seam_physics_world *)seam_physics_world_type.defaults;
    if (physics == NULL || dt <= 0) {
        return;
    }
    if (settings.paused) {
        push_all(system, 0);
        return;
    }
    const float hz = settings.hz > 0 || first == NULL ? settings.hz : first->simulation_hz;
    const uint32_t steps = (uint32_t)seam_clamp(ceilf(dt * hz - 0.01F), 1, most_steps);
    seam_physics_set_gravity(physics, seam_vec3_clamp(settings.gravity, SEAM_HUGE));
    for (uint32_t i = 0; i < steps; i++) {
        // What a listener of a contact wrote must not be overwritten by the next pull.
        push_all(system, i == 0 && state->awaited_count == 0 ? dt : 0);
        if (state->awaited_count > 0) {
            return;
        }
        seam_physics_step(physics, dt / (float)steps);
        pull_all(system, physics);
        announce_contacts(system, physics);
    }
}

static void add_body(seam_system *system, seam_entity entity)
{
    note_newcomer(system, entity);
    seam_ensure_transform(system, entity);
}

static bool start_up(seam_system *system)
{
    simulation *state = seam_system_state(system);
    state->maps =
        seam_query_create(seam_system_world(system), &(seam_query_desc){{{&seam_tile_map_type}}});
    return state->maps != NULL;
}

static void shut_down(seam_system *system)
{
    simulation *state = seam_system_state(system);
    const seam_allocator *allocator = seam_world_allocator(seam_system_world(system));
    seam_query_destroy(state->families);
    seam_query_destroy(state->maps);
    seam_index_map_release(&state->marked_parents, allocator);
    seam_free(allocator, state->next_moves);
}

const seam_system_desc seam_physics_system = {
    .name = "Physics",
    .query.terms = {{&seam_rigid_body_type, SEAM_CHANGED},
                    SHAPING,
                    {&seam_body_link_type, SEAM_WRITE | SEAM_OPTIONAL | SEAM_CHANGED},
                    WATCHED(seam_character_type),
                    WATCHED(seam_first_person_camera_type)},
    // After the game's own systems have steered.
    .priority = -100,
    .initialize = start_up,
    .update = simulate,
    .shutdown = shut_down,
    .entity_added = add_body,
    .entity_removed = drop_body,
    .state_size = sizeof(simulation),
};
