// The list of the components that every game has.
#include "components/shared.h"
#include "scene/internal.h"

/// Systems of one phase and priority run in this order. Lights come before what casts their
/// shadows.
// clang-format off
#define COMPONENTS(X) \
    X(directional_light) \
    X(hemispheric_light) \
    X(point_light) \
    X(spot_light) \
    X(skybox) \
    X(environment) \
    X(fog) \
    X(tone_mapping) \
    X(glow_layer) \
    X(mesh_primitive) \
    X(mesh_model) \
    X(animation) \
    X(skeleton_animator) \
    X(bone_attachment) \
    X(shadow) \
    X(neon_sign) \
    X(arc_camera) \
    X(camera_follow) \
    X(shooter_camera) \
    X(first_person_camera) \
    X(model_camera) \
    X(rigid_body) \
    X(character) \
    X(entity_joint) \
    X(physics_world) \
    X(sound) \
    X(burst) \
    X(flash) \
    X(sprite) \
    X(sprite_animation) \
    X(text) \
    X(tile_map) \
    X(spawned_object) \
    X(camera_2d) \
    X(nameplate) \
    X(input_map) \
    X(ui_panel) \
    X(ui_menu) \
    X(ui_label) \
    X(ui_picture) \
    X(ui_progress_bar) \
    X(ui_button) \
    X(ui_toggle) \
    X(ui_slider) \
    X(ui_text_field) \
    X(ui_bindings) \
    X(ui_style) \
    X(tween) \
    X(reactions) \
    X(save_load) \
    X(lasting)
// clang-format on

#define DECLARE(name) extern const seam_registration seam_##name##_registration;
#define ADDRESS(name) &seam_##name##_registration,

COMPONENTS(DECLARE)
static const seam_registration *const components[] = {COMPONENTS(ADDRESS)};

static void advance(seam_system *system, float dt)
{
    seam_renderer *renderer = seam_world_renderer(seam_system_world(system));
    if (renderer != NULL) {
        seam_renderer_advance(renderer, dt);
    }
}

/// Moves the particles and clips that a game has started by itself.
static const seam_system_desc advance_system = {
    .name = "Renderer.advance", .phase = SEAM_PHASE_RENDER, .priority = 1, .update = advance};

bool seam_components_install(seam_world *world, seam_loader *loader)
{
    if (loader != NULL) {
        seam_loader_check_assets_with(loader, seam_check_asset_file);
    }
    return seam_service_provide(world, &seam_loader_service, loader) &&
           seam_system_add(world, &seam_oldest_system) != NULL && seam_space_install(world) &&
           seam_screen_install(world) && seam_system_add(world, &advance_system) != NULL &&
           seam_world_install(world, loader, components, SEAM_COUNT(components));
}
