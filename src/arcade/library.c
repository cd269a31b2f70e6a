// Installing the library.
#include "arcade/library.h"

#include "arcade/draw/draw.h"

/// Systems of one phase and priority run in this order.
static const seam_registration *const components[] = {
    &seam_mesh_primitive_registration,
    &seam_mesh_model_registration,
    &seam_animation_registration,
    &seam_skeleton_animator_registration,
    &seam_shadow_registration,
    &seam_directional_light_registration,
    &seam_hemispheric_light_registration,
    &seam_keyboard_mover_registration,
    &seam_arc_camera_registration,
    &seam_point_light_registration,
    &seam_spot_light_registration,
    &seam_neon_sign_registration,
    &seam_skybox_registration,
    &seam_fog_registration,
    &seam_tone_mapping_registration,
    &seam_glow_layer_registration,
    &seam_sprite_registration,
    &seam_text_registration,
    &seam_nameplate_registration,
    &seam_camera_2d_registration,
    &seam_save_load_registration,
};

static bool add_systems(seam_world *world, const seam_registration *component)
{
    for (uint32_t i = 0; i < SEAM_MAX_COMPONENT_SYSTEMS && component->systems[i] != NULL; i++) {
        const seam_system_desc *system = component->systems[i];
        if (seam_system_find(world, system->name) == NULL &&
            seam_system_add(world, system) == NULL) {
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
