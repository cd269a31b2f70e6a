// A ground primitive is solid, even with no Physics of its own.
#include "arcade/bodies.h"

static void lay_floor(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_mesh_primitive *primitive = loop->values[0];
    seam_rigid_body floor = seam_rigid_body_defaults();
    floor.shape_type = SEAM_COLLIDER_BOX;
    floor.motion_type = SEAM_MOTION_STATIC;
    if (primitive->shape.primitive == SEAM_PRIMITIVE_GROUND && primitive->auto_create &&
        seam_world_physics(world) != NULL) {
        seam_body_link_push(world, loop->entities[0], &floor, dt);
    } else {
        seam_body_link_drop(world, loop->entities[0]);
    }
}

static void lift_floor(seam_system *system, seam_entity entity)
{
    seam_body_link_drop(seam_system_world(system), entity);
}

/// Only a ground is marked, so that a step does not look at every mesh.
static const seam_type floor_type = {.name = "Physics.floor", .size = 1, .transient = true};

static void mark_ground(void *system, const seam_message *message)
{
    const seam_primitive_payload *made = message->payload;
    if (made->primitive == SEAM_PRIMITIVE_GROUND &&
        seam_entity_is_alive(seam_system_world(system), message->entity)) {
        seam_entity_set(seam_system_world(system), message->entity, &floor_type, NULL);
    }
}

static bool listen_for_grounds(seam_system *system)
{
    static const seam_event_info created[] = {
        {"meshprimitive.created", &seam_primitive_payload_type}, {NULL}};
    return seam_arcade_start(system, NULL, created, (seam_listener[]){mark_ground});
}

const seam_system_desc seam_floor_system = {
    .name = "Physics.floors",
    .query = {{{&seam_mesh_primitive_type}, {&floor_type}}, .excluded = {&seam_rigid_body_type}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .initialize = listen_for_grounds,
    .each_entity = lay_floor,
    .entity_removed = lift_floor,
};
