// The lights and cameras of a model's file, as the renderer's own.
#include "assets/internal.h"
#include "math/internal.h"
#include "render/objects/lights.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/model/models.h"
#include "render/renderer.h"

#include <math.h>

static seam_vec3 axis_of(const seam_mat4 *matrix, uint32_t column)
{
    const float *numbers = &matrix->m[4 * (size_t)column];
    return seam_vec3_clamp(seam_vec3_make(numbers[0], numbers[1], numbers[2]), SEAM_LARGEST_FACTOR);
}

/// Distances grow with the whole model, so that it looks the same at any size.
static float scale_of(seam_renderer *renderer, const seam_model_record *model)
{
    const seam_mat4 root = seam_nodes_world_matrix(&renderer->nodes, model->root);
    return seam_vec3_length(axis_of(&root, 1));
}

// ---- Lights ----

/// A light of glTF fades with the square of the distance, and one of the renderer in a straight
/// line. The line that starts at 1 and ends here is near the curve where that matters most.
static float natural_range(const seam_gltf_light *given)
{
    return 2 * sqrtf(given->intensity);
}

static float range_of(const seam_gltf_light *given)
{
    return given->range > 0 ? fminf(given->range, natural_range(given)) : natural_range(given);
}

/// The beam is half as bright midway between its two cones, unless they leave no room to fade.
static float exponent_of(const seam_gltf_light *given)
{
    const float middle = fmaxf((given->inner_angle + given->outer_angle) / 2, 0.02F);
    const float halving = logf(0.5F) / logf(fmaxf(seam_cos(middle), 0.01F));
    return halving * (1 - given->inner_angle / given->outer_angle);
}

static seam_light_desc convert(const seam_gltf_light *given)
{
    static const seam_light_kind kinds[] = {SEAM_LIGHT_DIRECTIONAL, SEAM_LIGHT_POINT,
                                            SEAM_LIGHT_SPOT};
    // A picture has no exposure to make up for a light that is far brighter than white.
    const float brightest = 3;
    seam_light_desc light = seam_light_defaults(kinds[given->kind]);
    light.diffuse = given->color;
    light.intensity = given->intensity;
    if (seam_light_is_local(&light) && given->intensity > 0) {
        light.intensity = natural_range(given) / range_of(given);
    }
    light.intensity = fminf(light.intensity, brightest);
    light.angle = 2 * given->outer_angle;
    light.exponent = exponent_of(given);
    return light;
}

bool seam_models_add_lights(const seam_api_call *call, seam_model_record *model)
{
    seam_renderer *renderer = call->renderer;
    const seam_gltf *content = model->content;
    if (content->light_count == 0) {
        return true;
    }
    model->lights =
        seam_allocate(&renderer->context.allocator, content->light_count, sizeof *model->lights);
    if (model->lights == NULL) {
        return seam_call_out_of_memory(call);
    }
    renderer->models->lit_count++;
    for (uint32_t i = 0; i < content->light_count; i++) {
        if (model->node_meshes[content->lights[i].node] == SEAM_NO_SLOT) {
            continue;
        }
        seam_light_record *light =
            seam_handles_add(&renderer->lights->pool, &renderer->context.allocator);
        if (light == NULL) {
            return seam_call_out_of_memory(call);
        }
        light->birth = renderer->lights->births++;
        light->desc = convert(&content->lights[i]);
        model->lights[i] = light->id;
        if (seam_light_is_local(&light->desc)) {
            renderer->lights->model_lamp_count++;
            seam_renderer_ask_for(renderer, SEAM_FEATURE_LOCAL_LIGHTS);
        }
    }
    return true;
}

void seam_models_remove_lights(seam_renderer *renderer, seam_model_record *model)
{
    for (uint32_t i = 0; model->lights != NULL && i < model->content->light_count; i++) {
        const seam_light_record *light =
            seam_handles_find(&renderer->lights->pool, model->lights[i]);
        if (light != NULL) {
            renderer->lights->model_lamp_count -= seam_light_is_local(&light->desc);
            seam_handles_remove(&renderer->lights->pool, seam_handle_slot(light->id));
        }
    }
    renderer->models->lit_count -= model->lights != NULL;
    seam_free(&renderer->context.allocator, model->lights);
}

static void place_lights(seam_renderer *renderer, const seam_model_record *model)
{
    const float scale = scale_of(renderer, model);
    for (uint32_t i = 0; i < model->content->light_count; i++) {
        const seam_gltf_light *given = &model->content->lights[i];
        seam_light_record *light = seam_handles_find(&renderer->lights->pool, model->lights[i]);
        if (light != NULL) {
            const seam_mat4 matrix =
                seam_nodes_world_matrix(&renderer->nodes, model->node_meshes[given->node]);
            light->desc.position = axis_of(&matrix, 3);
            light->desc.direction = seam_vec3_scale(axis_of(&matrix, 2), -1);
            light->desc.range = range_of(given) * scale;
            light->desc.enabled = !seam_model_is_veiled(renderer, model, given->node);
        }
    }
}

void seam_models_place_lights(seam_renderer *renderer)
{
    if (renderer->models->lit_count == 0) {
        return;
    }
    SEAM_FOR_EACH_LIVE (const seam_model_record, model, &renderer->models->pool) {
        if (model->lights != NULL) {
            place_lights(renderer, model);
        }
    }
}

// ---- Cameras ----

/// A free camera looks along its +Z. No scale of the node, even one that mirrors, may skew it.
static seam_transform pose_of_camera(const seam_mat4 *matrix)
{
    const seam_vec3 z =
        seam_vec3_normalize(seam_vec3_scale(axis_of(matrix, 2), -1), seam_vec3_make(0, 0, -1));
    const seam_vec3 x =
        seam_vec3_normalize(seam_vec3_cross(axis_of(matrix, 1), z), seam_vec3_make(-1, 0, 0));
    const seam_vec3 y = seam_vec3_cross(z, x);
    const seam_vec3 eye = axis_of(matrix, 3);
    const seam_mat4 upright = {
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, eye.x, eye.y, eye.z, 1}};
    return seam_transform_from_mat4(&upright);
}

bool seam_model_aim_camera(seam_renderer *renderer, seam_model model, seam_camera camera,
                           const char *name)
{
    const seam_api_call call = SEAM_CALL(renderer, model.id);
    const seam_model_record *record = seam_call_begin(&call, &renderer->models->pool);
    if (record == NULL) {
        return false;
    }
    const seam_model_file *file = seam_templates_file(renderer, record->template_slot);
    const seam_gltf_camera *given = seam_model_file_find_camera(file, name);
    if (given == NULL || record->node_meshes[given->node] == SEAM_NO_SLOT) {
        return seam_call_fail(&call, SEAM_ERROR_NOT_FOUND, "%s has no camera \"%s\" in its scene",
                              seam_model_file_location(file), name != NULL ? name : "");
    }
    seam_models_pose(renderer);
    const seam_mat4 matrix =
        seam_nodes_world_matrix(&renderer->nodes, record->node_meshes[given->node]);
    const seam_transform pose = pose_of_camera(&matrix);
    const float scale = scale_of(renderer, record);
    const seam_lens lens = {given->fov, given->near_distance * scale, given->far_distance * scale,
                            given->orthographic_height * scale};
    return seam_camera_set_pose(renderer, camera, &pose) &&
           seam_camera_set_lens(renderer, camera, &lens);
}
