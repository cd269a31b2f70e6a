// glTF 2.0 and GLB files as plain data.
//
// All that is here has been checked: every index is in range, and every number is finite.
#ifndef SEAM_ASSETS_GLTF_GLTF_H
#define SEAM_ASSETS_GLTF_GLTF_H

#include "base/internal.h"

#include <seam/assets/image.h>
#include <seam/files.h>
#include <seam/math.h>

#define SEAM_GLTF_NONE UINT32_MAX
#define SEAM_GLTF_UV_SETS 2
#define SEAM_GLTF_MAX_DEPTH 1024
#define SEAM_GLTF_MAX_WARNINGS 16

// ---- Materials ----

typedef struct seam_gltf_texture {
    seam_image image; ///< With its mipmaps.
    bool srgb;
} seam_gltf_texture;

typedef enum seam_gltf_wrap {
    SEAM_GLTF_REPEAT,
    SEAM_GLTF_CLAMP,
    SEAM_GLTF_MIRROR,
} seam_gltf_wrap;

typedef enum seam_gltf_filter {
    SEAM_GLTF_MIPMAPPED,
    SEAM_GLTF_BILINEAR,
    SEAM_GLTF_NEAREST,
} seam_gltf_filter;

typedef enum seam_gltf_map_kind {
    SEAM_GLTF_ALBEDO,
    SEAM_GLTF_EMISSIVE,
    SEAM_GLTF_NORMAL,
    SEAM_GLTF_ROUGHNESS,
    SEAM_GLTF_OCCLUSION,
    SEAM_GLTF_MAP_KINDS,
} seam_gltf_map_kind;

typedef struct seam_gltf_map {
    uint32_t texture; ///< Or SEAM_GLTF_NONE.
    uint32_t uv_set;
    seam_vec2 offset, scale;
    float rotation;
    seam_gltf_wrap wrap_u, wrap_v;
    seam_gltf_filter filter;
} seam_gltf_map;

typedef enum seam_gltf_alpha_mode {
    SEAM_GLTF_OPAQUE,
    SEAM_GLTF_MASK,
    SEAM_GLTF_BLEND,
} seam_gltf_alpha_mode;

/// Colours are in linear light.
typedef struct seam_gltf_material {
    seam_rgba base_color;
    seam_rgb emissive; ///< With its strength multiplied in.
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    seam_gltf_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool two_sided, unlit;
    seam_gltf_map maps[SEAM_GLTF_MAP_KINDS];
    const char **flags; ///< The members of its `extras` that are true.
    uint32_t flag_count;
} seam_gltf_material;

// ---- Meshes ----

typedef struct seam_gltf_influence {
    uint32_t joint; ///< A place in the joints of a skin.
    float weight;
} seam_gltf_influence;

/// What a morph target of weight 1 adds to each vertex. Any may be NULL.
typedef struct seam_gltf_target {
    const seam_vec3 *positions, *normals, *tangents;
} seam_gltf_target;

/// Strips, loops and fans have become lists.
typedef struct seam_gltf_primitive {
    uint32_t corners; ///< Indices to a triangle, line or point: 3, 2 or 1.
    const uint32_t *indices;
    uint32_t index_count;
    uint32_t vertex_count;
    const seam_vec3 *positions;
    const seam_vec3 *normals;
    const seam_vec4 *tangents; ///< Only where there is a normal map.
    const seam_vec2 *uvs[SEAM_GLTF_UV_SETS];
    const seam_rgba *colors;
    /// The file gave no normals. Triangles are then flat, with three vertices of their own each and
    /// in order; lines and points are not lit.
    bool lacks_normals;
    uint32_t material;

    /// Those of vertex v run from `influence_starts[v]` to the next start, and add up to 1 unless
    /// there are none. Both are NULL without joints.
    const seam_gltf_influence *influences;
    const uint32_t *influence_starts;
    uint32_t highest_joint;
    const seam_gltf_target *targets;
    uint32_t target_count; ///< That of its mesh, or 0.
} seam_gltf_primitive;

typedef struct seam_gltf_mesh {
    const char *name;
    uint32_t first_primitive, primitive_count;
    uint32_t target_count;
    const float *weights;
} seam_gltf_mesh;

// ---- Nodes ----

typedef struct seam_gltf_node {
    const char *name;            ///< Empty when it has none.
    uint32_t parent, mesh, skin; ///< Each may be SEAM_GLTF_NONE.
    seam_transform pose;
    /// Its place in the file's morphs, where it has one for each target of its mesh.
    uint32_t first_morph;
    bool is_joint;
    bool carries_root_motion; ///< A clip moves it, and moves no node above it.
    seam_vec3 up;             ///< The model's +Y in the space of its parent, at rest.
} seam_gltf_node;

/// One primitive, as one node draws it.
typedef struct seam_gltf_part {
    uint32_t node, primitive;
    const seam_transform *instance; ///< Below the node, or NULL.
    bool is_skinned;
} seam_gltf_part;

typedef struct seam_gltf_skin {
    const uint32_t *joints;         ///< Nodes.
    const seam_mat4 *inverse_binds; ///< NULL stands for identities.
    uint32_t joint_count;
} seam_gltf_skin;

typedef struct seam_gltf_scene {
    const uint32_t *roots;
    uint32_t root_count;
} seam_gltf_scene;

// ---- Clips ----

typedef enum seam_gltf_path {
    SEAM_GLTF_TRANSLATION,
    SEAM_GLTF_ROTATION,
    SEAM_GLTF_SCALE,
    SEAM_GLTF_WEIGHTS,
    SEAM_GLTF_PATHS,
} seam_gltf_path;

typedef enum seam_gltf_curve {
    SEAM_GLTF_LINEAR,
    SEAM_GLTF_STEP,
    SEAM_GLTF_CUBIC,
} seam_gltf_curve;

typedef struct seam_gltf_channel {
    uint32_t node;
    seam_gltf_path path;
    seam_gltf_curve curve;
    uint32_t width;     ///< Numbers in a value.
    uint32_t key_count; ///< At least 1.
    const float *times; ///< They never fall.
    /// One for each key; on a cubic curve three: the slope in, the value and the slope out.
    const float *values;
} seam_gltf_channel;

typedef struct seam_gltf_clip {
    const char *name; ///< No other clip has it.
    float duration;
    const seam_gltf_channel *channels;
    uint32_t channel_count;
} seam_gltf_clip;

// ---- Files ----

typedef struct seam_gltf {
    seam_arena arena; ///< Holds all but the pixels.
    seam_gltf_texture *textures;
    seam_gltf_material *materials; ///< The file's, and then the default one.
    seam_gltf_primitive *primitives;
    seam_gltf_mesh *meshes;
    seam_gltf_node *nodes;
    uint32_t *node_order; ///< Parents come before their children.
    seam_gltf_part *parts;
    float *morphs; ///< Weights at rest.
    seam_gltf_skin *skins;
    uint32_t *bones;         ///< The nodes that are joints.
    seam_gltf_scene *scenes; ///< At least one: a file without any gets one of all its roots.
    seam_gltf_clip *clips;
    seam_error *warnings; ///< What was left out or replaced.
    uint32_t texture_count, material_count, primitive_count, mesh_count, node_count, part_count;
    uint32_t morph_count, skin_count, bone_count, scene_count, clip_count, warning_count;
    uint32_t default_scene;
} seam_gltf;

typedef struct seam_gltf_options {
    const seam_files *files;
    const seam_image_decoder *decoder;
    seam_allocator allocator;
    /// Reads the buffers and images that nothing uses too, and fails for an image that is not had.
    bool needs_all_files;
    bool strict_buffers; ///< As in seam_asset_file_desc.
} seam_gltf_options;

/// Reads a file and those that it names. It logs nothing, and may run on any thread. On failure
/// `model` owns nothing, and `error`, which is required, has the file, place and cause.
bool seam_gltf_read(const char *location, const seam_gltf_options *options, seam_gltf *model,
                    seam_error *error);

/// Calls `visit` with the location of each buffer and image that a file names, and reads none of
/// them. A file that cannot be read names nothing.
void seam_gltf_list_files(const char *location, const seam_gltf_options *options,
                          void (*visit)(void *user, const char *location), void *user);

void seam_gltf_release(seam_gltf *model);

#endif
