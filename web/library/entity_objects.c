// The lights and cameras that the ready components make for an entity.
#include "ports.h"

static uint64_t first_node(const seam_world *world, seam_entity entity,
                           const seam_type *const *types, uint32_t count)
{
    seam_node node = {0};
    for (uint32_t i = 0; i < count && node.id == 0; i++) {
        node = seam_entity_node(world, entity, types[i]);
    }
    return node.id;
}

seam_light seam_page_entity_light(const seam_world *world, seam_entity entity)
{
    static const seam_type *const types[] = {&seam_directional_light_type,
                                             &seam_hemispheric_light_type, &seam_point_light_type,
                                             &seam_spot_light_type};
    return (seam_light){first_node(world, entity, types, SEAM_COUNT(types))};
}

seam_camera seam_page_entity_camera(const seam_world *world, seam_entity entity)
{
    static const seam_type *const types[] = {&seam_arc_camera_type, &seam_first_person_camera_type,
                                             &seam_model_camera_type};
    return (seam_camera){first_node(world, entity, types, SEAM_COUNT(types))};
}
