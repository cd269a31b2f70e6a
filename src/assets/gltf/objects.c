// The nodes of a level whose custom properties name prefabs, and choosing parts by them.
#include "assets/gltf/reader.h"

#include <stdio.h>
#include <string.h>

static const char *keep_json(gltf_reader *reader, seam_json value)
{
    seam_json_writer writer = {{reader->options->allocator}, .compact = true};
    seam_json_put_value(&writer, value);
    seam_bytes text = {0};
    seam_error error;
    if (!seam_json_finish(&writer, &text, &error)) {
        seam_gltf_out_of_memory(reader);
        return "{}";
    }
    const char *kept = seam_gltf_keep_text(reader, text.data);
    seam_free(&reader->options->allocator, text.data);
    return kept;
}

/// Older versions of Blender have only numbers for that.
static bool is_false(seam_json value)
{
    return (seam_json_kind_of(value) == SEAM_JSON_BOOL && !seam_json_bool(value)) ||
           (seam_json_kind_of(value) == SEAM_JSON_NUMBER && seam_json_number(value) == 0);
}

static void make_object(gltf_reader *reader, uint32_t index, seam_json extras)
{
    seam_gltf_node *node = &reader->model->nodes[index];
    node->object = index;
    node->prefab = seam_gltf_keep_text(reader, seam_json_string(seam_json_get(extras, "prefab")));
    node->extras = keep_json(reader, extras);
    if (node->name[0] == '\0') {
        char numbered[32];
        (void)snprintf(numbered, sizeof numbered, "object%u", index);
        node->name = seam_gltf_keep_text(reader, numbered);
    }
    reader->model->object_count++;
}

void seam_gltf_read_objects(gltf_reader *reader)
{
    const seam_gltf *model = reader->model;
    for (uint32_t i = 0; i < model->node_count; i++) {
        const uint32_t index = model->node_order[i];
        seam_gltf_node *node = &model->nodes[index];
        const seam_gltf_node *parent =
            node->parent != SEAM_GLTF_NONE ? &model->nodes[node->parent] : NULL;
        node->object = parent != NULL ? parent->object : SEAM_GLTF_NONE;
        node->is_solid = parent == NULL || parent->is_solid;
        const seam_json extras = seam_json_get(reader->nodes.items[index], "extras");
        if (seam_json_kind_of(extras) != SEAM_JSON_OBJECT) {
            continue;
        }
        node->is_solid &= !is_false(seam_json_get(extras, "solid"));
        if (seam_json_kind_of(seam_json_get(extras, "prefab")) == SEAM_JSON_STRING) {
            make_object(reader, index, extras);
        }
    }
}

// ---- Selections ----

bool seam_gltf_selects_node(const seam_gltf_selection *selection, const seam_gltf_node *node)
{
    return !selection->is_by_object || node->object == selection->object;
}

bool seam_gltf_selects_part(const seam_gltf_selection *selection, const seam_gltf *model,
                            const seam_gltf_part *part)
{
    const seam_gltf_node *node = &model->nodes[part->node];
    const char *text = selection->name_filter;
    return seam_gltf_selects_node(selection, node) &&
           (text == NULL || strstr(node->name, text) != NULL ||
            strstr(model->meshes[node->mesh].name, text) != NULL);
}

uint32_t seam_gltf_selection_origin(const seam_gltf_selection *selection)
{
    return selection->is_by_object && selection->object != SEAM_GLTF_NONE ? selection->object + 1
                                                                          : 0;
}
