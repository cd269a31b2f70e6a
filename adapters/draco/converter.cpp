// <seam/assets/mesh_decoders.h> says how a mesh is laid out.
#include <seam/adapters/draco.h>

#include <draco/compression/decode.h>

#include <cstring>
#include <exception>

namespace
{

constexpr uint64_t WORD = sizeof(uint32_t);

/// 0 for a type that glTF lacks.
uint32_t component_type_of(const draco::PointAttribute &attribute)
{
    switch (attribute.data_type()) {
    case draco::DT_INT8:
        return 5120;
    case draco::DT_UINT8:
        return 5121;
    case draco::DT_INT16:
        return 5122;
    case draco::DT_UINT16:
        return 5123;
    case draco::DT_UINT32:
        return 5125;
    case draco::DT_FLOAT32:
        return 5126;
    default:
        return 0;
    }
}

/// 0 for an attribute that glTF cannot name, and whose values are left out.
uint32_t width_of(const draco::PointAttribute &attribute)
{
    return component_type_of(attribute) != 0 ? static_cast<uint32_t>(attribute.num_components())
                                             : 0;
}

uint64_t vertex_size_of(const draco::PointAttribute &attribute)
{
    return width_of(attribute) *
           static_cast<uint64_t>(draco::DataTypeLength(attribute.data_type()));
}

uint64_t padded_size_of(const draco::Mesh &mesh, const draco::PointAttribute &attribute)
{
    return (mesh.num_points() * vertex_size_of(attribute) + WORD - 1) / WORD * WORD;
}

uint64_t size_of(const draco::Mesh &mesh)
{
    uint64_t size = 3 * WORD * (1 + uint64_t{mesh.num_faces()});
    for (int32_t i = 0; i < mesh.num_attributes(); i++) {
        size += 3 * WORD + padded_size_of(mesh, *mesh.attribute(i));
    }
    return size;
}

char *put_three(char *at, uint32_t first, uint32_t second, uint32_t third)
{
    const uint32_t words[] = {first, second, third};
    std::memcpy(at, words, sizeof words);
    return at + sizeof words;
}

void lay_out(const draco::Mesh &mesh, char *at)
{
    at = put_three(at, mesh.num_points(), 3 * mesh.num_faces(),
                   static_cast<uint32_t>(mesh.num_attributes()));
    for (draco::FaceIndex i(0); i < mesh.num_faces(); ++i) {
        const draco::Mesh::Face &face = mesh.face(i);
        at = put_three(at, face[0].value(), face[1].value(), face[2].value());
    }
    for (int32_t i = 0; i < mesh.num_attributes(); i++) {
        const draco::PointAttribute &attribute = *mesh.attribute(i);
        const uint64_t size = vertex_size_of(attribute);
        at =
            put_three(at, attribute.unique_id(), component_type_of(attribute), width_of(attribute));
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            // Draco does not check where a damaged file maps its points.
            const draco::AttributeValueIndex value = attribute.mapped_index(point);
            if (value.value() < attribute.size()) {
                std::memcpy(at + point.value() * size, attribute.GetAddress(value), size);
            }
        }
        at += padded_size_of(mesh, attribute);
    }
}

bool decode(const uint8_t *data, size_t size, size_t limit, const seam_allocator *allocator,
            seam_bytes *result, seam_error *error)
{
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data), size);
    draco::Mesh mesh;
    const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh);
    if (!status.ok()) {
        return seam_error_set(error, SEAM_ERROR_FORMAT, "%s", status.error_msg());
    }
    const uint64_t total = size_of(mesh);
    if (total > limit) {
        return seam_error_set(error, SEAM_ERROR_LIMIT, "the result passes the limit of %zu bytes",
                              limit);
    }
    char *bytes = static_cast<char *>(seam_allocate(allocator, total + 1, 1));
    if (bytes == nullptr) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    lay_out(mesh, bytes);
    *result = {bytes, total};
    return true;
}

bool convert(void *, const uint8_t *data, size_t size, size_t limit,
             const seam_allocator *allocator, seam_bytes *result, seam_error *error)
{
    try {
        return decode(data, size, limit, allocator, result, error);
    } catch (const std::exception &) {
        return seam_error_set(error, SEAM_ERROR_LIMIT, "it asks for more memory than there is");
    }
}

} // namespace

seam_converter seam_draco_converter(void)
{
    return {convert, nullptr};
}
