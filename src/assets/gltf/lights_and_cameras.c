// The lights and the cameras that nodes carry.
#include "assets/gltf/reader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// ---- Lights ----

static seam_gltf_light read_light(gltf_reader *reader, seam_json json, uint32_t node)
{
    static const char *const kinds[] = {"directional", "point", "spot", NULL};
    const seam_json spot = seam_gltf_optional(reader, json, "spot", SEAM_JSON_OBJECT);
    seam_rgba color = {1, 1, 1, 1};
    seam_gltf_numbers(reader, json, "color", &color, 3);
    color = seam_rgba_clamp(color);
    seam_gltf_light light = {
        node, seam_gltf_choice(reader, json, "type", kinds), {color.r, color.g, color.b}};
    light.intensity =
        seam_clamp(seam_gltf_number(reader, json, "intensity", 1), 0, SEAM_GLTF_LARGEST);
    light.range = seam_clamp(seam_gltf_number(reader, json, "range", 0), 0, SEAM_GLTF_LARGEST);
    light.outer_angle = seam_clamp(seam_gltf_number(reader, spot, "outerConeAngle", SEAM_PI / 4),
                                   0.001F, SEAM_PI / 2);
    light.inner_angle =
        seam_clamp(seam_gltf_number(reader, spot, "innerConeAngle", 0), 0, light.outer_angle);
    return light;
}

/// glTF gives lux and candelas but no exposure, and viewers take pi lux for white. Blender, unless
/// told otherwise, writes 683 times as much, which makes even a lamp of one watt 54 candelas.
static float find_exposure(gltf_reader *reader)
{
    const seam_json asset = seam_gltf_optional(reader, reader->root, "asset", SEAM_JSON_OBJECT);
    float strongest = 0;
    for (uint32_t i = 0; i < reader->model->light_count; i++) {
        strongest = fmaxf(strongest, reader->model->lights[i].intensity);
    }
    const bool is_in_watts =
        strstr(seam_gltf_text(reader, asset, "generator"), "Blender") != NULL && strongest > 50;
    return 1 / (is_in_watts ? 683 * SEAM_PI : SEAM_PI);
}

void seam_gltf_read_lights(gltf_reader *reader)
{
    static const char name[] = "KHR_lights_punctual";
    seam_gltf *model = reader->model;
    const gltf_table lights =
        seam_gltf_table(reader, seam_gltf_extension(reader, reader->root, name), "lights");
    model->lights =
        seam_gltf_keep(reader, lights.count != 0 ? model->node_count : 0, sizeof *model->lights);
    for (uint32_t i = 0; i < model->node_count && model->lights != NULL; i++) {
        const uint32_t index = seam_gltf_optional_index(
            reader, seam_gltf_extension(reader, reader->nodes.items[i], name), "light", &lights);
        if (index != SEAM_GLTF_NONE) {
            model->lights[model->light_count++] = read_light(reader, lights.items[index], i);
        }
    }
    const float exposure = find_exposure(reader);
    for (uint32_t i = 0; i < model->light_count && model->lights != NULL; i++) {
        model->lights[i].intensity *= exposure;
    }
}

// ---- Cameras ----

static const char *name_camera(gltf_reader *reader, seam_json json, uint32_t node)
{
    const char *name = reader->model->nodes[node].name;
    name = name[0] != '\0' ? name : seam_gltf_text(reader, json, "name");
    char numbered[32];
    (void)snprintf(numbered, sizeof numbered, "camera%u", reader->model->camera_count);
    return seam_gltf_keep_text(reader, name[0] != '\0' ? name : numbered);
}

static seam_gltf_camera read_camera(gltf_reader *reader, seam_json json, uint32_t node)
{
    static const char *const kinds[] = {"perspective", "orthographic", NULL};
    const uint32_t kind = seam_gltf_choice(reader, json, "type", kinds);
    const seam_json lens = seam_gltf_optional(reader, json, kinds[kind], SEAM_JSON_OBJECT);
    seam_gltf_camera camera = {name_camera(reader, json, node), node};
    camera.fov = seam_gltf_number(reader, lens, "yfov", 0.8F);
    camera.near_distance =
        seam_clamp(seam_gltf_number(reader, lens, "znear", 0.1F), 1e-6F, SEAM_GLTF_LARGEST);
    // One that sees for ever gets as much as a depth buffer can tell apart.
    camera.far_distance = seam_clamp(
        seam_gltf_number(reader, lens, "zfar", camera.near_distance * 1e5F), 0, SEAM_GLTF_LARGEST);
    camera.orthographic_height =
        fminf(fabsf(seam_gltf_number(reader, lens, "ymag", 0)), SEAM_GLTF_LARGEST) * 2;
    return camera;
}

void seam_gltf_read_cameras(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    const gltf_table cameras = seam_gltf_table(reader, reader->root, "cameras");
    model->cameras =
        seam_gltf_keep(reader, cameras.count != 0 ? model->node_count : 0, sizeof *model->cameras);
    for (uint32_t i = 0; i < model->node_count && cameras.count != 0 && model->cameras != NULL;
         i++) {
        const uint32_t index =
            seam_gltf_optional_index(reader, reader->nodes.items[i], "camera", &cameras);
        if (index != SEAM_GLTF_NONE) {
            const seam_gltf_camera camera = read_camera(reader, cameras.items[index], i);
            model->cameras[model->camera_count++] = camera;
        }
    }
}
