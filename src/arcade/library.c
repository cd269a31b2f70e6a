// Installing the library.
#include "arcade/library.h"

#include "arcade/draw/draw.h"

/// Systems of one phase and priority run in this order.
static const seam_registration *const components[] = {
    &seam_mesh_primitive_registration,    &seam_shadow_registration,
    &seam_directional_light_registration, &seam_hemispheric_light_registration,
    &seam_keyboard_mover_registration,    &seam_arc_camera_registration,
    &seam_save_load_registration,
};

static bool add_systems(seam_world *world, const seam_registration *component)
{
    for (uint32_t i = 0; i < SEAM_MAX_COMPONENT_SYSTEMS && component->systems[i] != NULL; i++) {
        if (seam_system_add(world, component->systems[i]) == NULL) {
            return false;
        }
    }
    return true;
}

bool seam_arcade_install(seam_world *world, seam_loader *loader)
{
    for (uint32_t i = 0; i < SEAM_COUNT(components); i++) {
        if (!add_systems(world, components[i]) ||
            (loader != NULL && !seam_loader_register(loader, components[i]))) {
            return false;
        }
    }
    return seam_drawing_install(world);
}
