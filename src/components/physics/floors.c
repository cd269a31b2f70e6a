// A ground primitive is solid, even with no Physics of its own.
#include "components/physics/bodies.h"

static void lay_floor(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_mesh_primitive *primitive = loop->values[0];
    seam_rigid_body floor = seam_rigid_body_defaults();
    floor.shape_type = SEAM_COLLIDER_BOX;
    floor.motion_type = SEAM_MOTION_STATIC;
    if (primitive->auto_create && seam_world_physics(world) != NULL) {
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

static void mark_ground(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_mesh_primitive *primitive = loop->values[0];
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
};

const seam_system_desc seam_floor_system = {
    .name = "Physics.floors",
    .query = {{{&seam_mesh_primitive_type}, {&floor_type}}, .excluded = {&seam_rigid_body_type}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .each_entity = lay_floor,
    .entity_removed = lift_floor,
};
