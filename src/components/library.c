// Installing the library.
#include "components/library.h"

#include "components/checks.h"
#include "components/commons.h"
#include "components/draw.h"
#include "components/save/keepers.h"

/// Systems of one phase and priority run in this order.
static const seam_registration *const components[] = {
    &seam_mesh_primitive_registration,
    &seam_mesh_model_registration,
    &seam_animation_registration,
    &seam_skeleton_animator_registration,
    &seam_shadow_registration,
    &seam_directional_light_registration,
    &seam_hemispheric_light_registration,
    &seam_player_input_registration,
    &seam_keyboard_mover_registration,
    &seam_twin_stick_shooter_registration,
    &seam_first_person_camera_registration,
    &seam_movement_registration,
    &seam_jump_registration,
    &seam_spin_registration,
    &seam_pool_registration,
    &seam_entity_pool_registration,
    &seam_pool_slot_registration,
    &seam_bullet_pool_registration,
    &seam_enemy_spawner_registration,
    &seam_obstacle_registration,
    &seam_obstacle_field_registration,
    &seam_line_of_sight_registration,
    &seam_enemy_registration,
    &seam_twin_stick_enemy_registration,
    &seam_bullet_registration,
    &seam_flash_registration,
    &seam_health_registration,
    &seam_health_bar_registration,
    &seam_physics_world_registration,
    &seam_rigid_body_registration,
    &seam_collectible_registration,
    &seam_money_field_registration,
    &seam_score_registration,
    &seam_scoreboard_registration,
    &seam_shooter_camera_registration,
    &seam_arc_camera_registration,
    &seam_camera_follow_registration,
    &seam_round_registration,
    &seam_sound_registration,
    &seam_burst_registration,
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

bool seam_arcade_add_system(seam_world *world, seam_system_desc desc)
{
    desc.query.skip_disabled = true;
    return seam_system_add(world, &desc) != NULL;
}

static bool add_systems(seam_world *world, const seam_registration *component)
{
    for (uint32_t i = 0; i < SEAM_MAX_COMPONENT_SYSTEMS && component->systems[i] != NULL; i++) {
        const seam_system_desc *system = component->systems[i];
        if (seam_system_find(world, system->name) == NULL &&
            !seam_arcade_add_system(world, *system)) {
            return false;
        }
    }
    return true;
}

bool seam_arcade_install(seam_world *world, seam_loader *loader)
{
    if (!seam_commons_install(world, loader)) {
        return false;
    }
    if (loader != NULL) {
        seam_checks_install(loader);
    }
    for (uint32_t i = 0; i < SEAM_COUNT(components); i++) {
        if (!add_systems(world, components[i]) ||
            (loader != NULL && !seam_loader_register(loader, components[i]))) {
            return false;
        }
    }
    if (loader != NULL) {
        seam_loader_set_keepers(loader, seam_arcade_keepers);
    }
    return seam_drawing_install(world);
}
