// ModelCamera: the view from a camera that a model's file has.
#include "components/model/model_cache.h"
#include "components/shared.h"

#define COMPONENT seam_model_camera

static const seam_field fields[] = {
    {SEAM_ROW(camera, "camera", STRING),
     .help = "The name of the camera's node in the file; unset, it is the file's first camera."},
};

const seam_type seam_model_camera_type = {
    SEAM_TYPE(seam_model_camera, "ModelCamera", fields),
    .help = "Looks through a camera of the entity's Mesh, which clips may move. Once the model is "
            "there, it is shown in place of any other camera.",
};

seam_entity seam_world_model_camera(seam_world *world, seam_quat *rotation)
{
    const seam_entity entity = seam_world_oldest(world, &seam_model_camera_type);
    const seam_model_file *file = seam_entity_model_file(world, entity);
    const seam_gltf_camera *camera =
        file != NULL && seam_entity_is_enabled(world, entity, &seam_mesh_model_type)
            ? seam_model_file_find_camera(file, SEAM_GET(world, entity, seam_model_camera)->camera)
            : NULL;
    seam_transform pose = seam_transform_defaults();
    if (camera != NULL && rotation != NULL) {
        seam_entity_place_node(world, entity, camera->node, &pose);
        *rotation =
            seam_quat_multiply(seam_entity_world_pose(world, entity).rotation, pose.rotation);
    }
    return camera != NULL ? entity : (seam_entity){0};
}

static void aim(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_entity entity = seam_world_model_camera(world, NULL);
    const seam_model model = seam_entity_model(world, entity);
    const seam_camera camera = {seam_entity_node(world, entity, &seam_model_camera_type).id};
    if (model.id != 0 && camera.id != 0) {
        seam_model_aim_camera(seam_world_renderer(world), model, camera,
                              SEAM_GET(world, entity, seam_model_camera)->camera);
    }
}

/// It comes after the model has its pose and its clips for the frame.
static const seam_system_desc model_camera_system = {
    .name = "ModelCamera",
    .phase = SEAM_PHASE_RENDER,
    .priority = SEAM_PRIORITY_VIEW - 1,
    .unpausable = true,
    .update = aim,
};

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    (void)world;
    (void)node;
    (void)view;
}

static const seam_sync_desc sync = {
    .name = "ModelCamera.sync",
    .renderable = &seam_model_camera_type,
    .create = seam_camera_node_create,
    .apply = apply,
    .keeps_node = true,
    .detach = seam_camera_node_detach,
    .service = &seam_renderer_service,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_model_file *file =
        seam_check_need(check, &seam_mesh_model_type) ? seam_check_model(check) : NULL;
    if (file != NULL && seam_model_file_camera(file, 0) == NULL) {
        seam_check_warn(check, NULL, "it does nothing, since the model has no camera");
    } else {
        seam_check_model_name(check, "camera", seam_model_file_camera, "camera",
                              ((const seam_model_camera *)value)->camera);
    }
}

const seam_registration seam_model_camera_registration = {
    &seam_model_camera_type,
    {&model_camera_system, &seam_view_system},
    .sync = &sync,
    .check = check_value,
    .area = "cameras",
    .example = SEAM_JSON({"Mesh": {"src": "level.glb"}, "ModelCamera": {"camera": "Overview"}}),
};
