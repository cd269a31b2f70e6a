// Which camera is shown, and which way is forward in its view.
#include "components/shared.h"

static const seam_service shown_service = {"component camera"};

void seam_camera_node_detach(void *world, seam_node node)
{
    // Other syncs may ask for it before the next one is chosen.
    seam_camera *shown = seam_service_get(world, &shown_service);
    if (shown != NULL && shown->id == node.id) {
        shown->id = 0;
    }
    seam_camera_destroy(seam_world_renderer(world), (seam_camera){node.id});
}

seam_node seam_camera_node_create(void *world, const seam_sync_view *view)
{
    (void)view;
    return (seam_node){seam_camera_create_orbit(seam_world_renderer(world), NULL).id};
}

// ---- The camera that is shown ----

seam_camera seam_world_component_camera(const seam_world *world)
{
    const seam_camera *shown = seam_service_get(world, &shown_service);
    return shown != NULL ? *shown : (seam_camera){0};
}

static seam_camera oldest_camera(seam_world *world, const seam_type *type)
{
    return (seam_camera){seam_entity_node(world, seam_world_oldest(world, type), type).id};
}

/// Only a change activates one, so that a camera which the game has activated stays.
static void show_oldest(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    seam_camera *shown = seam_system_state(system);
    seam_camera camera = {
        seam_entity_node(world, seam_world_model_camera(world, NULL), &seam_model_camera_type).id};
    camera = camera.id != 0 ? camera : oldest_camera(world, &seam_first_person_camera_type);
    camera = camera.id != 0 ? camera : oldest_camera(world, &seam_arc_camera_type);
    if (camera.id != 0 && camera.id != shown->id) {
        seam_camera_activate(seam_world_renderer(world), camera);
    }
    *shown = camera;
}

static bool provide(seam_system *system)
{
    return seam_service_provide(seam_system_world(system), &shown_service,
                                seam_system_state(system));
}

static void withdraw(seam_system *system)
{
    seam_service_provide(seam_system_world(system), &shown_service, NULL);
}

const seam_system_desc seam_view_system = {
    .name = "View",
    .phase = SEAM_PHASE_RENDER,
    .priority = SEAM_PRIORITY_VIEW,
    .unpausable = true,
    .state_size = sizeof(seam_camera),
    .initialize = provide,
    .update = show_oldest,
    .shutdown = withdraw,
};

void seam_check_need_arc_camera(seam_check *check)
{
    if (seam_check_need_in_scene(check, &seam_arc_camera_type) &&
        seam_check_scene_has(check, &seam_first_person_camera_type)) {
        seam_check_warn(check, NULL,
                        "the scene's FirstPersonCamera is shown in place of any ArcCamera");
    }
}

// ---- Headings ----

/// Which way is right on the screen. A component is asked itself, since its camera in the renderer
/// is a frame behind.
static seam_vec3 right_of_view(seam_world *world)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_camera shown = renderer != NULL ? seam_camera_main(renderer) : (seam_camera){0};
    seam_camera_axes axes;
    if (shown.id != 0 && shown.id != seam_world_component_camera(world).id &&
        seam_camera_get_axes(renderer, shown, &axes)) {
        return seam_vec3_normalize(seam_vec3_make(axes.right.x, 0, axes.right.z),
                                   seam_vec3_make(1, 0, 0));
    }
    seam_quat rotation;
    if (seam_world_model_camera(world, &rotation).id != 0) {
        const seam_vec3 right = seam_quat_rotate(rotation, seam_vec3_make(1, 0, 0));
        return seam_vec3_normalize(seam_vec3_make(right.x, 0, right.z), seam_vec3_make(1, 0, 0));
    }
    const seam_entity walker = seam_world_oldest(world, &seam_first_person_camera_type);
    if (walker.id != 0) {
        const float yaw = seam_quat_yaw(seam_entity_world_pose(world, walker).rotation);
        return seam_vec3_make(-seam_cos(yaw), 0, seam_sin(yaw));
    }
    const seam_arc_camera *orbit = seam_entity_get(
        world, seam_world_oldest(world, &seam_arc_camera_type), &seam_arc_camera_type);
    return orbit != NULL ? seam_vec3_make(seam_sin(orbit->alpha), 0, -seam_cos(orbit->alpha))
                         : seam_vec3_make(1, 0, 0);
}

seam_vec3 seam_world_heading(seam_world *world, float right, float forward)
{
    if (right == 0 && forward == 0) {
        return seam_vec3_make(0, 0, 0);
    }
    const seam_vec3 axis = right_of_view(world);
    return seam_vec3_make(right * axis.x + forward * axis.z, 0, right * axis.z - forward * axis.x);
}

seam_vec3 seam_entity_heading(seam_world *world, seam_entity entity, seam_vec3 heading)
{
    if (!seam_entity_is_flat(world, entity)) {
        return heading;
    }
    const seam_vec3 axis = right_of_view(world);
    return seam_vec3_make(heading.x * axis.x + heading.z * axis.z, 0,
                          heading.z * axis.x - heading.x * axis.z);
}
