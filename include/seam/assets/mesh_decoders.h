// The decoders that reading a compressed glTF file needs.
#ifndef SEAM_ASSETS_MESH_DECODERS_H
#define SEAM_ASSETS_MESH_DECODERS_H

#include <seam/assets/map.h>

SEAM_BEGIN_DECLARATIONS

typedef enum seam_meshopt_mode {
    SEAM_MESHOPT_ATTRIBUTES,
    SEAM_MESHOPT_TRIANGLES,
    SEAM_MESHOPT_INDICES,
} seam_meshopt_mode;

typedef enum seam_meshopt_filter {
    SEAM_MESHOPT_UNFILTERED,
    SEAM_MESHOPT_OCTAHEDRAL,
    SEAM_MESHOPT_QUATERNION,
    SEAM_MESHOPT_EXPONENTIAL,
    SEAM_MESHOPT_COLOR,
} seam_meshopt_filter;

/// A buffer view of EXT_meshopt_compression. Its count and stride suit its mode and filter.
typedef struct seam_meshopt_view {
    const uint8_t *data;
    size_t size;
    uint32_t count, stride;
    seam_meshopt_mode mode;
    seam_meshopt_filter filter;
} seam_meshopt_view;

/// The zero value decodes nothing.
typedef struct seam_meshopt_decoder {
    /// Fills `count` times `stride` bytes, or else `error`.
    bool (*decode)(void *user, const seam_meshopt_view *view, uint8_t *bytes, seam_error *error);
    void *user;
} seam_meshopt_decoder;

/// Their functions may be called from several threads at once. seam_platform_game() has both.
typedef struct seam_mesh_decoders {
    /// A Draco mesh to these 32-bit little-endian numbers: how many vertices, indices and
    /// attributes it has, and then its indices. Each attribute follows as its unique id, its
    /// componentType in glTF, its components in a vertex, and its values, padded to four bytes.
    seam_converter draco;
    seam_meshopt_decoder meshopt;
} seam_mesh_decoders;

SEAM_END_DECLARATIONS

#endif
