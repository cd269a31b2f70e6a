// Normals and tangents for triangles that came without them. Neither function allocates.
#ifndef SEAM_ASSETS_SURFACE_H
#define SEAM_ASSETS_SURFACE_H

#include "assets/primitives.h"

/// Fills `normals`: each vertex gets the mean of its triangles', weighted by their areas.
void seam_triangles_make_normals(const seam_triangles *triangles);

/// Fills `tangents` from the uvs and the normals.
void seam_triangles_make_tangents(const seam_triangles *triangles);

#endif
