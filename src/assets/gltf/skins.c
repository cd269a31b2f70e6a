#include "assets/gltf/reader.h"

static seam_gltf_skin read_skin(gltf_reader *reader, seam_json json)
{
    const seam_json joints = seam_gltf_required(reader, json, "joints", SEAM_JSON_ARRAY);
    const seam_json reference =
        seam_gltf_optional(reader, json, "inverseBindMatrices", SEAM_JSON_NUMBER);
    const gltf_accessor matrices = seam_gltf_floats(reader, reference, 16);
    if (matrices.floats != NULL && matrices.count < seam_json_count(joints)) {
        seam_gltf_fail(reader, reference, SEAM_ERROR_FORMAT, "it has %u matrices for %u joints",
                       matrices.count, seam_json_count(joints));
    }
    return (seam_gltf_skin){seam_gltf_node_list(reader, joints), (const seam_mat4 *)matrices.floats,
                            seam_json_count(joints)};
}

void seam_gltf_read_skins(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    model->skins = seam_gltf_keep(reader, reader->skins.count, sizeof *model->skins);
    model->bones = seam_gltf_keep(reader, model->node_count, sizeof *model->bones);
    for (uint32_t i = 0; i < reader->skins.count && !reader->failed; i++) {
        const seam_gltf_skin skin = read_skin(reader, reader->skins.items[i]);
        model->skins[model->skin_count++] = skin;
        for (uint32_t joint = 0; skin.joints != NULL && joint < skin.joint_count; joint++) {
            seam_gltf_node *node = &model->nodes[skin.joints[joint]];
            if (!node->is_joint) {
                node->is_joint = true;
                model->bones[model->bone_count++] = skin.joints[joint];
            }
        }
    }
}
