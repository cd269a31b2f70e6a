// What each node draws: every primitive of its mesh, once for each of its instances.
#include "assets/gltf/reader.h"

#include <string.h>

typedef struct instance_list {
    const seam_transform *poses; ///< NULL for a node that is drawn once, as it stands.
    uint32_t count;
} instance_list;

static instance_list read_instances(gltf_reader *reader, seam_json node)
{
    static const struct {
        const char *name;
        uint32_t width;
        size_t offset;
    } members[] = {{"TRANSLATION", 3, offsetof(seam_transform, position)},
                   {"ROTATION", 4, offsetof(seam_transform, rotation)},
                   {"SCALE", 3, offsetof(seam_transform, scale)}};
    const seam_json extension = seam_gltf_extension(reader, node, "EXT_mesh_gpu_instancing");
    const seam_json attributes =
        seam_gltf_optional(reader, extension, "attributes", SEAM_JSON_OBJECT);
    gltf_accessor given[SEAM_COUNT(members)];
    uint32_t count = 0;
    for (uint32_t i = 0; i < SEAM_COUNT(members); i++) {
        const seam_json reference =
            seam_gltf_optional(reader, attributes, members[i].name, SEAM_JSON_NUMBER);
        given[i] = seam_gltf_floats(reader, reference, members[i].width);
        count = given[i].count > count ? given[i].count : count;
    }
    seam_transform *poses = count != 0 ? seam_gltf_keep(reader, count, sizeof *poses) : NULL;
    for (size_t instance = 0; poses != NULL && instance < count; instance++) {
        seam_transform pose = seam_transform_defaults();
        for (uint32_t i = 0; i < SEAM_COUNT(members); i++) {
            if (given[i].floats != NULL && given[i].count != count) {
                seam_gltf_fail(reader, attributes, SEAM_ERROR_FORMAT, "they differ in length");
            } else if (given[i].floats != NULL) {
                memcpy((char *)&pose + members[i].offset,
                       given[i].floats + instance * members[i].width,
                       members[i].width * sizeof(float));
            }
        }
        poses[instance] = seam_gltf_mend_pose(pose);
    }
    return (instance_list){poses, poses != NULL ? count : 1};
}

/// A part that is skinned or morphed has vertices of its own, and costs their work in each frame.
static void pay_for(gltf_reader *reader, const seam_gltf_part *part)
{
    const seam_gltf *model = reader->model;
    const seam_gltf_primitive *primitive = &model->primitives[part->primitive];
    const uint64_t passes = primitive->target_count + (part->is_skinned ? 1 : 0);
    const uint64_t joints =
        part->is_skinned ? model->skins[model->nodes[part->node].skin].joint_count : 0;
    const uint64_t indices = passes != 0 ? primitive->index_count : 0;
    seam_gltf_spend(reader, passes * primitive->vertex_count * GLTF_BYTES_PER_VERTEX +
                                indices * sizeof(uint32_t) + joints * sizeof(seam_mat4));
}

static void add_parts(gltf_reader *reader, uint32_t index, instance_list instances)
{
    seam_gltf *model = reader->model;
    const seam_gltf_node *node = &model->nodes[index];
    const seam_gltf_mesh *mesh = &model->meshes[node->mesh];
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const seam_gltf_primitive *primitive = &model->primitives[mesh->first_primitive + i];
        const bool is_skinned = node->skin != SEAM_GLTF_NONE && primitive->influences != NULL;
        if (is_skinned && primitive->highest_joint >= model->skins[node->skin].joint_count) {
            seam_gltf_fail(reader, reader->nodes.items[index], SEAM_ERROR_FORMAT,
                           "its mesh uses joint %u, and its skin has only %u",
                           primitive->highest_joint, model->skins[node->skin].joint_count);
        }
        for (uint32_t instance = 0; instance < instances.count; instance++) {
            seam_gltf_part *part = &model->parts[model->part_count++];
            *part = (seam_gltf_part){index, mesh->first_primitive + i,
                                     instances.poses != NULL ? &instances.poses[instance] : NULL,
                                     is_skinned};
            pay_for(reader, part);
        }
    }
}

void seam_gltf_read_parts(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    instance_list *instances = seam_gltf_scratch(reader, model->node_count, sizeof *instances);
    uint64_t total = 0;
    for (uint32_t i = 0; i < model->node_count && instances != NULL && !reader->failed; i++) {
        if (model->nodes[i].mesh != SEAM_GLTF_NONE) {
            instances[i] = read_instances(reader, reader->nodes.items[i]);
            const uint64_t count =
                (uint64_t)instances[i].count * model->meshes[model->nodes[i].mesh].primitive_count;
            seam_gltf_spend(reader, count * GLTF_BYTES_PER_MESH);
            total += count;
        }
    }
    model->parts = seam_gltf_keep(reader, total, sizeof *model->parts);
    for (uint32_t i = 0; i < model->node_count && instances != NULL && !reader->failed; i++) {
        if (model->nodes[i].mesh != SEAM_GLTF_NONE) {
            add_parts(reader, i, instances[i]);
        }
    }
}
