// A figure of five limbs, written as a glTF file: 1,920 vertices, 3,720 triangles and 20 joints.
#include "render_scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LIMBS = 5,
    LIMB_JOINTS = 4,
    JOINTS = LIMBS * LIMB_JOINTS,
    RINGS = 32,
    SIDES = 12,
    VERTICES = LIMBS * RINGS * SIDES,
    INDICES = LIMBS * (RINGS - 1) * SIDES * 6,
    KEYS = 3,
};

/// Each hangs straight down from its top.
static const struct {
    float x, top, length, radius;
} limbs[LIMBS] = {{0, 1.8F, 1, 0.24F},
                  {-0.32F, 1.5F, 0.8F, 0.09F},
                  {0.32F, 1.5F, 0.8F, 0.09F},
                  {0.13F, 0.95F, 0.95F, 0.12F},
                  {-0.13F, 0.95F, 0.95F, 0.12F}};

typedef struct figure {
    seam_vec3 positions[VERTICES], normals[VERTICES];
    seam_vec4 weights[VERTICES];
    uint8_t joints[VERTICES][4];
    uint16_t indices[INDICES];
    seam_mat4 inverse_binds[JOINTS];
    float times[KEYS];
    seam_quat swings[2][KEYS];
} figure;

static void shape_vertex(figure *body, uint32_t vertex)
{
    const uint32_t limb = vertex / (RINGS * SIDES);
    const uint32_t ring = vertex / SIDES % RINGS;
    const float along = (float)ring / (RINGS - 1);
    const float angle = 2 * SEAM_PI * (float)(vertex % SIDES) / SIDES;
    const float radius = limbs[limb].radius * sqrtf(fabsf(seam_sin(SEAM_PI * along)));
    const seam_vec3 out = {seam_cos(angle), 0, seam_sin(angle)};
    body->normals[vertex] = out;
    body->positions[vertex] =
        seam_vec3_make(limbs[limb].x + radius * out.x, limbs[limb].top - along * limbs[limb].length,
                       radius * out.z);

    const float place = along * (LIMB_JOINTS - 1.001F);
    const float share = place - floorf(place);
    body->joints[vertex][0] = (uint8_t)(limb * LIMB_JOINTS + (uint32_t)place);
    body->joints[vertex][1] = body->joints[vertex][0] + 1;
    body->weights[vertex] = (seam_vec4){1 - share, share};
}

static float bone_length(uint32_t joint)
{
    return limbs[joint / LIMB_JOINTS].length / LIMB_JOINTS;
}

static void shape_figure(figure *body)
{
    uint16_t *index = body->indices;
    for (uint32_t vertex = 0; vertex < VERTICES; vertex++) {
        shape_vertex(body, vertex);
        const uint32_t next = vertex - vertex % SIDES + (vertex + 1) % SIDES;
        const uint32_t quad[] = {vertex, next, vertex + SIDES, next, next + SIDES, vertex + SIDES};
        for (uint32_t i = 0; vertex / SIDES % RINGS < RINGS - 1 && i < SEAM_COUNT(quad); i++) {
            *index++ = (uint16_t)quad[i];
        }
    }
    for (uint32_t joint = 0; joint < JOINTS; joint++) {
        seam_mat4 *bind = &body->inverse_binds[joint];
        *bind = seam_mat4_identity();
        bind->m[12] = -limbs[joint / LIMB_JOINTS].x;
        bind->m[13] =
            (float)(joint % LIMB_JOINTS) * bone_length(joint) - limbs[joint / LIMB_JOINTS].top;
    }
    for (uint32_t key = 0; key < KEYS; key++) {
        body->times[key] = 0.5F * (float)key;
        body->swings[key % 2][key] = seam_quat_from_axis(seam_vec3_make(1, 0, 0), 0.25F);
        body->swings[1 - key % 2][key] = seam_quat_from_axis(seam_vec3_make(1, 0, 0), -0.25F);
    }
}

// ---- The file ----

static void write_accessors(FILE *file)
{
    enum {
        BYTE = 5121,
        SHORT = 5123,
        FLOAT = 5126
    };
    const struct {
        size_t offset;
        int component, count;
        const char *type;
    } accessors[] = {
        {offsetof(figure, positions), FLOAT, VERTICES, "VEC3"},
        {offsetof(figure, normals), FLOAT, VERTICES, "VEC3"},
        {offsetof(figure, weights), FLOAT, VERTICES, "VEC4"},
        {offsetof(figure, joints), BYTE, VERTICES, "VEC4"},
        {offsetof(figure, indices), SHORT, INDICES, "SCALAR"},
        {offsetof(figure, inverse_binds), FLOAT, JOINTS, "MAT4"},
        {offsetof(figure, times), FLOAT, KEYS, "SCALAR"},
        {offsetof(figure, swings[0]), FLOAT, KEYS, "VEC4"},
        {offsetof(figure, swings[1]), FLOAT, KEYS, "VEC4"},
    };
    fprintf(file,
            "'buffers': [{'uri': 'figure.bin', 'byteLength': %zu}],"
            "'bufferViews': [{'buffer': 0, 'byteLength': %zu}], 'accessors': [",
            sizeof(figure), sizeof(figure));
    for (uint32_t i = 0; i < SEAM_COUNT(accessors); i++) {
        fprintf(file,
                "%s{'bufferView': 0, 'byteOffset': %zu, 'componentType': %d, 'count': %d, 'type': "
                "'%s'}",
                i > 0 ? "," : "", accessors[i].offset, accessors[i].component, accessors[i].count,
                accessors[i].type);
    }
}

static void write_skeleton(FILE *file)
{
    fputs("], 'nodes': [", file);
    for (uint32_t joint = 0; joint < JOINTS; joint++) {
        const bool is_top = joint % LIMB_JOINTS == 0;
        fprintf(file, "{'translation': [%g, %g, 0]", is_top ? limbs[joint / LIMB_JOINTS].x : 0,
                is_top ? limbs[joint / LIMB_JOINTS].top : -bone_length(joint));
        fprintf(file, (joint + 1) % LIMB_JOINTS != 0 ? ", 'children': [%u]}," : "},", joint + 1);
    }
    fputs("{'mesh': 0, 'skin': 0}], 'skins': [{'inverseBindMatrices': 5, 'joints': [", file);
    for (uint32_t joint = 0; joint < JOINTS; joint++) {
        fprintf(file, "%s%u", joint > 0 ? "," : "", joint);
    }
    fputs("]}], 'animations': [{'name': 'walk', 'channels': [", file);
    for (uint32_t joint = LIMB_JOINTS; joint < JOINTS; joint++) {
        fprintf(file, "%s{'sampler': %u, 'target': {'node': %u, 'path': 'rotation'}}",
                joint > LIMB_JOINTS ? "," : "", joint / LIMB_JOINTS % 2, joint);
    }
}

/// The caller frees it. It is written with ' for ", to be legible here.
static seam_bytes describe_figure(void)
{
    seam_bytes text = {0};
    FILE *file = open_memstream(&text.data, &text.size);
    if (file == NULL) {
        return text;
    }
    fputs("{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 4, 8, 12, 16, 20]}],"
          "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [0.8, 0.2, 0.1, 1], "
          "'metallicFactor': 0}}],"
          "'meshes': [{'primitives': [{'material': 0, 'indices': 4,"
          "'attributes': {'POSITION': 0, 'NORMAL': 1, 'WEIGHTS_0': 2, 'JOINTS_0': 3}}]}],",
          file);
    write_accessors(file);
    write_skeleton(file);
    fputs("], 'samplers': [{'input': 6, 'output': 7}, {'input': 6, 'output': 8}]}]}", file);
    fclose(file);
    for (size_t i = 0; i < text.size; i++) {
        text.data[i] = (char)(text.data[i] == '\'' ? '"' : text.data[i]);
    }
    return text;
}

static seam_model_file *read_figure(void)
{
    static figure body;
    char folder[] = "/tmp/seam-bench-XXXXXX";
    if (mkdtemp(folder) == NULL) {
        return NULL;
    }
    char binary[64];
    char json[64];
    snprintf(binary, sizeof binary, "%s/figure.bin", folder);
    snprintf(json, sizeof json, "%s/figure.gltf", folder);
    shape_figure(&body);
    const seam_bytes text = describe_figure();
    seam_file_write(binary, &body, sizeof body, NULL);
    seam_file_write(json, text.data, text.size, NULL);
    seam_model_file *file = seam_model_file_open(&(seam_model_file_desc){json}, NULL);
    if (file != NULL && seam_model_file_wait(file) != SEAM_LOAD_READY) {
        seam_log_error(NULL, seam_model_file_error(file));
    }
    free(text.data);
    unlink(binary);
    unlink(json);
    rmdir(folder);
    return file;
}

bool bench_scene_characters(const bench_scene *world)
{
    seam_renderer *renderer = world->renderer;
    seam_model_file *file = read_figure();
    seam_random random = {1};
    bool filled = bench_scene_surround(renderer, BENCH_FIELD_SIDE * 1.25F, NULL);
    for (uint32_t i = 0; filled && i < world->count; i++) {
        const seam_model model = seam_model_create(renderer, &(seam_model_desc){file});
        const seam_clip_state walk = {bench_scene_place(world, i, &random).r, 1, 1, true};
        bench_dancer *each = &world->dancers[i];
        *each = (bench_dancer){seam_model_mesh(renderer, model), each->pose,
                               seam_quat_from_axis(seam_vec3_make(0, 1, 0), 0.01F)};
        each->pose.rotation = seam_quat_from_axis(seam_vec3_make(0, 1, 0), (float)i);
        filled = seam_model_set_clip(renderer, model, "walk", &walk) &&
                 seam_model_set_shadows(renderer, model, true, true, (seam_light){0});
    }
    seam_model_file_close(file);
    return filled;
}
