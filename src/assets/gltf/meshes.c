#include "assets/gltf/reader.h"

static void add_primitive(gltf_reader *reader, seam_json json, seam_gltf_mesh *mesh)
{
    seam_gltf_primitive primitive = {0};
    if (!seam_gltf_read_primitive(reader, json, &primitive)) {
        return;
    }
    if (mesh->target_count == 0) {
        mesh->target_count = primitive.target_count;
    } else if (primitive.target_count != 0 && primitive.target_count != mesh->target_count) {
        seam_gltf_fail(reader, json, SEAM_ERROR_FORMAT,
                       "it has %u morph targets, and another primitive has %u",
                       primitive.target_count, mesh->target_count);
    }
    reader->model->primitives[reader->model->primitive_count++] = primitive;
    mesh->primitive_count++;
}

static void read_mesh(gltf_reader *reader, seam_json json, seam_gltf_mesh *mesh)
{
    mesh->name = seam_gltf_keep_text(reader, seam_gltf_text(reader, json, "name"));
    mesh->first_primitive = reader->model->primitive_count;
    const gltf_table primitives = seam_gltf_table(reader, json, "primitives");
    for (uint32_t i = 0; i < primitives.count && !reader->failed; i++) {
        add_primitive(reader, primitives.items[i], mesh);
    }
    float *weights = seam_gltf_keep(reader, mesh->target_count, sizeof *weights);
    if (weights != NULL && mesh->target_count != 0) {
        seam_gltf_numbers(reader, json, "weights", weights, mesh->target_count);
    }
    mesh->weights = weights;
}

void seam_gltf_read_meshes(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    uint64_t most_primitives = 0;
    for (uint32_t i = 0; i < reader->meshes.count; i++) {
        most_primitives += seam_json_count(
            seam_gltf_required(reader, reader->meshes.items[i], "primitives", SEAM_JSON_ARRAY));
    }
    model->primitives = seam_gltf_keep(reader, most_primitives, sizeof *model->primitives);
    model->meshes = seam_gltf_keep(reader, reader->meshes.count, sizeof *model->meshes);
    for (uint32_t i = 0; i < reader->meshes.count && !reader->failed; i++) {
        read_mesh(reader, reader->meshes.items[i], &model->meshes[model->mesh_count++]);
    }
}
