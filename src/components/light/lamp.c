#include "components/light/lamp.h"

seam_lamp seam_lamp_place(const seam_lamp *lamp, const seam_transform *world_pose)
{
    const seam_vec3 offset = seam_vec3_multiply(lamp->position, world_pose->scale);
    seam_lamp placed = *lamp;
    placed.position =
        seam_vec3_add(world_pose->position, seam_quat_rotate(world_pose->rotation, offset));
    placed.direction = seam_quat_rotate(world_pose->rotation, lamp->direction);
    return placed;
}

static seam_lamp in_the_world(const seam_system *system, seam_entity entity, const seam_lamp *lamp)
{
    const seam_transform pose = seam_entity_world_pose(seam_system_world(system), entity);
    return seam_lamp_place(lamp, &pose);
}

bool seam_lamp_initialize(seam_system *system)
{
    const seam_lamp_kind *kind = seam_system_user(system);
    return seam_arcade_start(system, kind->emits, NULL, NULL);
}

void seam_lamp_added(seam_system *system, seam_entity entity)
{
    const seam_lamp_kind *kind = seam_system_user(system);
    seam_world *world = seam_system_world(system);
    const seam_lamp *lamp = seam_entity_get(world, entity, kind->type);
    if (lamp != NULL) {
        const seam_lamp placed = in_the_world(system, entity, lamp);
        seam_arcade_ensure_transform(system, entity);
        seam_entity_set(world, entity, &kind->announced, &placed);
        seam_arcade_emit(system, SEAM_LAMP_CREATED, entity, &placed);
    }
}

void seam_lamp_announce_changes(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_lamp now = in_the_world(system, loop->entities[0], loop->values[0]);
    seam_lamp *heard = loop->values[1];
    if (heard != NULL && seam_arcade_number_differs(heard->intensity, now.intensity)) {
        heard->intensity = now.intensity;
        seam_arcade_emit(system, SEAM_LAMP_INTENSITY_CHANGED, loop->entities[0], &now);
    }
    if (heard != NULL && seam_arcade_vector_differs(heard->position, now.position)) {
        heard->position = now.position;
        seam_arcade_emit(system, SEAM_LAMP_MOVED, loop->entities[0], &now);
    }
}
