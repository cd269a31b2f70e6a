// The promises that render_adapter.h makes about resources, as checks.
#include "mock.h"

#include <string.h>

bool seam_mock_is_finite(const void *floats, size_t size)
{
    const uint32_t exponent = 0x7f800000;
    uint32_t overflowed = 0;
    for (size_t offset = 0; floats != NULL && offset < size; offset += sizeof(float)) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)floats + offset, sizeof bits);
        overflowed |= (bits & exponent) == exponent;
    }
    return !overflowed;
}

bool seam_mock_rect_fits(seam_pixel_rect rect, uint32_t width, uint32_t height)
{
    return (uint64_t)rect.x + rect.width <= width && (uint64_t)rect.y + rect.height <= height;
}

// ---- Geometry ----

static const char *check_indices(const seam_geometry_data *data)
{
    const uint32_t per_primitive[] = {
        [SEAM_TOPOLOGY_TRIANGLES] = 3,
        [SEAM_TOPOLOGY_LINES] = 2,
        [SEAM_TOPOLOGY_POINTS] = 1,
    };
    if ((uint32_t)data->topology >= SEAM_COUNT(per_primitive)) {
        return "a geometry has an unknown topology";
    }
    if (data->index_count % per_primitive[data->topology] != 0) {
        return "a geometry's indices do not make whole triangles or lines";
    }
    if (data->index_count > 0 && data->indices == NULL) {
        return "a geometry has no indices";
    }
    for (uint32_t i = 0; i < data->index_count; i++) {
        if (data->indices[i] >= data->vertex_count) {
            return "a geometry has an index past its vertices";
        }
    }
    return NULL;
}

static const char *check_places(const seam_vertex_data *data, size_t count)
{
    if (count > 0 && (data->positions == NULL || data->normals == NULL)) {
        return "a geometry lacks positions or normals";
    }
    if (!seam_mock_is_finite(data->positions, count * sizeof(seam_vec3)) ||
        !seam_mock_is_finite(data->normals, count * sizeof(seam_vec3)) ||
        !seam_mock_is_finite(data->tangents, count * sizeof(seam_vec4))) {
        return "a geometry has a vertex that is not finite";
    }
    for (size_t i = 0; data->tangents != NULL && i < count; i++) {
        if (data->tangents[i].w != 1 && data->tangents[i].w != -1) {
            return "a tangent's w is neither 1 nor -1";
        }
    }
    return NULL;
}

const char *seam_mock_check_geometry(const seam_geometry_data *data)
{
    const size_t count = data->vertex_count;
    if (!seam_mock_is_finite(data->uvs[0], count * sizeof(seam_vec2)) ||
        !seam_mock_is_finite(data->uvs[1], count * sizeof(seam_vec2)) ||
        !seam_mock_is_finite(data->colors, count * sizeof(seam_rgba))) {
        return "a geometry has a uv or colour that is not finite";
    }
    const seam_vertex_data places = {data->positions, data->normals, data->tangents};
    const char *broken = check_indices(data);
    return broken != NULL ? broken : check_places(&places, count);
}

const char *seam_mock_check_vertices(const mock_resource *geometry, const seam_vertex_data *data)
{
    if (geometry == NULL) {
        return "vertices were moved in a geometry that does not exist";
    }
    if ((data->tangents == NULL) != (geometry->geometry.tangents == NULL)) {
        return "moved vertices must have tangents exactly when their geometry does";
    }
    return check_places(data, geometry->geometry.vertex_count);
}

// ---- Textures ----

const char *seam_mock_check_texture(const seam_texture_data *data)
{
    const uint32_t longer = data->width > data->height ? data->width : data->height;
    if (data->width == 0 || data->height == 0 || longer > SEAM_MAX_TEXTURE_SIDE) {
        return "a texture's size is out of range";
    }
    uint32_t whole_chain = 1;
    while (longer >> whole_chain > 0) {
        whole_chain++;
    }
    if (data->level_count != 1 && data->level_count != whole_chain) {
        return "a texture has neither one level nor the whole chain";
    }
    for (uint32_t level = 0; level < data->level_count; level++) {
        if (data->levels[level] == NULL) {
            return "a texture lacks the pixels of a level";
        }
    }
    return NULL;
}

const char *seam_mock_check_update(const mock_resource *texture, seam_pixel_rect area,
                                   const uint8_t *pixels, size_t stride)
{
    if (texture == NULL) {
        return "a texture was updated that does not exist";
    }
    if (texture->texture.level_count != 1) {
        return "a texture of several levels was updated";
    }
    if (!seam_mock_rect_fits(area, texture->texture.width, texture->texture.height)) {
        return "an update lies outside its texture";
    }
    if (pixels == NULL || stride < 4 * (size_t)area.width) {
        return "an update has no pixels, or a stride shorter than its rows";
    }
    return NULL;
}

// ---- Shaders ----

static const char *check_op(const seam_shader_op *ops, uint32_t id)
{
    const seam_shader_op *op = &ops[id];
    const uint32_t indices = op->code == SEAM_OP_UNIFORM   ? SEAM_MAX_UNIFORM_FLOATS
                             : op->code >= SEAM_OP_CHANNEL ? SEAM_MAX_SHADER_TEXTURES
                                                           : SEAM_SHADER_SLOTS;
    if (op->code > SEAM_OP_TEXTURE || op->index >= indices ||
        !seam_mock_is_finite(&op->constant, sizeof op->constant)) {
        return "a shader has an operation that is unknown or out of range";
    }
    for (uint32_t i = 0; i < seam_shader_operand_count(op->code); i++) {
        if (op->operands[i] >= id ||
            (ops[op->operands[i]].code == SEAM_OP_TEXTURE) != (op->code == SEAM_OP_CHANNEL)) {
            return "a shader has an operand that comes too late, or is of the wrong kind";
        }
    }
    return NULL;
}

static const char *check_stage(const seam_shader_stage *stage)
{
    if (stage->op_count > SEAM_MAX_SHADER_OPS || stage->writes >> SEAM_SHADER_VIEW != 0) {
        return "a shader is too long, or writes what it may only read";
    }
    for (uint32_t slot = 0; slot < SEAM_SHADER_SLOTS; slot++) {
        if ((stage->writes >> slot & 1) && stage->results[slot] >= stage->op_count) {
            return "a shader writes the result of an operation that it lacks";
        }
    }
    const char *broken = NULL;
    for (uint32_t id = 0; id < stage->op_count && broken == NULL; id++) {
        broken = check_op(stage->ops, id);
    }
    return broken;
}

const char *seam_mock_check_shader(const seam_shader_program *program)
{
    const char *broken = check_stage(&program->vertex);
    return broken != NULL ? broken : check_stage(&program->fragment);
}

// ---- Materials ----

static const char *check_map(const mock_engine *engine, const seam_map_data *map)
{
    if (seam_mock_find(engine, MOCK_TEXTURE, map->texture) == NULL) {
        return "a map names a texture that does not exist";
    }
    if (map->uv_set >= SEAM_UV_SETS || (uint32_t)map->wrap_u > SEAM_WRAP_MIRROR ||
        (uint32_t)map->wrap_v > SEAM_WRAP_MIRROR || (uint32_t)map->filter > SEAM_FILTER_NEAREST) {
        return "a map has an unknown uv set, wrap or filter";
    }
    const seam_vec2 placement[] = {map->u_axis, map->v_axis, map->offset};
    return seam_mock_is_finite(placement, sizeof placement) ? NULL : "a map is not finite";
}

const char *seam_mock_check_material(const mock_engine *engine, const seam_material_data *data)
{
    if ((uint32_t)data->shading > SEAM_SHADING_METALLIC_ROUGHNESS) {
        return "a material has an unknown shading";
    }
    const seam_rgb colors[] = {data->specular, data->emissive};
    const float numbers[] = {data->specular_power, data->metallic,           data->roughness,
                             data->normal_scale,   data->occlusion_strength, data->alpha_cutoff};
    if (!seam_mock_is_finite(colors, sizeof colors) ||
        !seam_mock_is_finite(numbers, sizeof numbers)) {
        return "a material is not finite";
    }
    if (data->shading == SEAM_SHADING_BLINN_PHONG && data->specular_power < 1) {
        return "a material's specular power is below 1";
    }
    if (data->has_shader && seam_mock_find(engine, MOCK_SHADER, data->shader) == NULL) {
        return "a material names a shader that does not exist";
    }
    const char *broken = NULL;
    for (uint32_t i = 0; i < SEAM_MAX_SHADER_TEXTURES && broken == NULL; i++) {
        broken = data->shader_maps[i].used ? check_map(engine, &data->shader_maps[i]) : NULL;
    }
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS && broken == NULL; kind++) {
        broken = data->maps[kind].used ? check_map(engine, &data->maps[kind]) : NULL;
    }
    return broken;
}
