#include "assets/internal.h"

#include <math.h>
#include <string.h>

static seam_vec3 edge(const seam_triangles *triangles, const uint32_t *corners, uint32_t to)
{
    return seam_vec3_subtract(triangles->positions[corners[to]], triangles->positions[corners[0]]);
}

void seam_triangles_make_normals(const seam_triangles *triangles)
{
    seam_vec3 *normals = triangles->normals;
    memset(normals, 0, triangles->vertex_count * sizeof *normals);
    for (uint32_t i = 0; i + 2 < triangles->index_count; i += 3) {
        const uint32_t *corners = &triangles->indices[i];
        const seam_vec3 area =
            seam_vec3_cross(edge(triangles, corners, 1), edge(triangles, corners, 2));
        for (uint32_t corner = 0; corner < 3; corner++) {
            normals[corners[corner]] = seam_vec3_add(normals[corners[corner]], area);
        }
    }
    for (uint32_t i = 0; i < triangles->vertex_count; i++) {
        normals[i] = seam_vec3_normalize(normals[i], (seam_vec3){0, 1, 0});
    }
}

/// The direction of +u, and in w whether the texture reads the right way round from the front.
static seam_vec4 triangle_tangent(const seam_triangles *triangles, const uint32_t *corners)
{
    const seam_vec2 *uvs = triangles->uvs;
    const seam_vec2 first = {uvs[corners[1]].x - uvs[corners[0]].x,
                             uvs[corners[1]].y - uvs[corners[0]].y};
    const seam_vec2 second = {uvs[corners[2]].x - uvs[corners[0]].x,
                              uvs[corners[2]].y - uvs[corners[0]].y};
    // V runs down, so a texture that is not mirrored winds clockwise in uv.
    const float hand = first.x * second.y - second.x * first.y > 0 ? -1 : 1;
    const seam_vec3 along =
        seam_vec3_subtract(seam_vec3_scale(edge(triangles, corners, 2), first.y),
                           seam_vec3_scale(edge(triangles, corners, 1), second.y));
    const seam_vec3 unit = seam_vec3_normalize(seam_vec3_scale(along, hand), (seam_vec3){0, 0, 0});
    return (seam_vec4){unit.x, unit.y, unit.z, hand};
}

static seam_vec4 square_up(seam_vec4 sum, seam_vec3 normal)
{
    const seam_vec3 along = {sum.x, sum.y, sum.z};
    const seam_vec3 any = fabsf(normal.x) < 0.9F ? (seam_vec3){1, 0, 0} : (seam_vec3){0, 0, 1};
    const seam_vec3 unit = seam_vec3_normalize(
        seam_vec3_subtract(along, seam_vec3_scale(normal, seam_vec3_dot(along, normal))), any);
    return (seam_vec4){unit.x, unit.y, unit.z, sum.w < 0 ? -1 : 1};
}

void seam_triangles_make_tangents(const seam_triangles *triangles)
{
    seam_vec4 *tangents = triangles->tangents;
    memset(tangents, 0, triangles->vertex_count * sizeof *tangents);
    for (uint32_t i = 0; i + 2 < triangles->index_count; i += 3) {
        const seam_vec4 share = triangle_tangent(triangles, &triangles->indices[i]);
        for (uint32_t corner = 0; corner < 3; corner++) {
            seam_vec4 *sum = &tangents[triangles->indices[i + corner]];
            *sum =
                (seam_vec4){sum->x + share.x, sum->y + share.y, sum->z + share.z, sum->w + share.w};
        }
    }
    for (uint32_t i = 0; i < triangles->vertex_count; i++) {
        tangents[i] = square_up(tangents[i], triangles->normals[i]);
    }
}
