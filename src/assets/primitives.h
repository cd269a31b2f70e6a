// Triangles for the simple shapes, at unit size. A matrix gives them any other size.
#ifndef SEAM_ASSETS_PRIMITIVES_H
#define SEAM_ASSETS_PRIMITIVES_H

#include <seam/math.h>

#define SEAM_MAX_MESH_VERTICES 16000000

/// Each is centred on the origin and, unless it says otherwise, 1 across and 1 high.
typedef enum seam_form_kind {
    SEAM_FORM_BOX,
    SEAM_FORM_QUAD,     ///< In XY, facing +Z.
    SEAM_FORM_GRID,     ///< In XZ, facing +Y.
    SEAM_FORM_DISC,     ///< In XZ, facing +Y. This and the rest are round.
    SEAM_FORM_CYLINDER, ///< Its ends have the radii `top_radius` and `bottom_radius`.
    SEAM_FORM_CAPSULE,  ///< Its caps are `length` apart; at 0 it is a sphere.
    SEAM_FORM_TORUS,    ///< Its ring has the radius `inner_radius`.
    SEAM_FORM_TUBE,     ///< Its bore has the radius `inner_radius`.
} seam_form_kind;

/// Members that the kind does not name stay 0. There is no padding, so forms compare as bytes.
typedef struct seam_form {
    seam_form_kind kind;
    /// Sides around Y, at least 3; or cells along each side of a grid, at least 1.
    uint32_t detail;
    float top_radius, bottom_radius, inner_radius, length;
    float lift; ///< Added to every y.
    /// Also tangents. A picture covers each flat face, and goes once round a curved one, upright.
    uint32_t has_uvs;
} seam_form;

/// Indexed triangles, counter-clockwise from outside, with unit normals.
typedef struct seam_triangles {
    seam_vec3 *positions;
    seam_vec3 *normals;
    seam_vec2 *uvs; ///< These two are NULL unless the form asks for them.
    seam_vec4 *tangents;
    uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
} seam_triangles;

/// The most that a form has without uvs. With them, a round one has up to twice as many.
double seam_form_count_vertices(const seam_form *form);

/// Fails when the form needs more than SEAM_MAX_MESH_VERTICES, or memory has run out.
bool seam_form_build(const seam_form *form, const seam_allocator *allocator,
                     seam_triangles *triangles, seam_error *error);

void seam_triangles_release(seam_triangles *triangles, const seam_allocator *allocator);

#endif
