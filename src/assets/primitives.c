// Flat shapes are made of patches. Round ones are turned about Y from a profile, ring by ring.
#include "assets/internal.h"

#include <math.h>

enum {
    /// A cone gets rings at up to this many halvings of its radius. Long triangles that meet at a
    /// tip would interpolate their normals unevenly and show as facets.
    TAPER_RINGS = 4,
    /// A round shape's triangles come in wedges of this many sides. Those that follow each other
    /// then lie close together, which a renderer that sorts runs of them into tiles needs.
    WEDGE_SIDES = 4,
};

static const float HALF = 0.5F;

/// A point of a profile and its normal: x is the distance from the axis.
typedef struct profile_point {
    seam_vec2 position;
    seam_vec2 normal;
    float v;      ///< It falls along the profile.
    bool is_flat; ///< Of a level face, which is mapped as it is seen.
} profile_point;

typedef struct vertex_ring {
    uint32_t first;
    uint32_t count; ///< 0 before a strip's first ring, and 1 at a smooth pole.
    bool on_axis;
} vertex_ring;

typedef struct builder {
    const seam_geometry_key *key;
    seam_triangles *triangles;
    vertex_ring previous;
    uint32_t first_side; ///< Of the wedge. The first also writes the vertices of all.
} builder;

static void add_vertex(builder *build, seam_vec3 position, seam_vec3 normal)
{
    seam_triangles *triangles = build->triangles;
    position.y += build->key->lift;
    triangles->positions[triangles->vertex_count] = position;
    triangles->normals[triangles->vertex_count++] = normal;
}

/// Of the last vertex. `across` is the direction of +u.
static void map_vertex(builder *build, seam_vec2 uv, seam_vec3 across)
{
    const seam_triangles *triangles = build->triangles;
    if (triangles->uvs != NULL) {
        triangles->uvs[triangles->vertex_count - 1] = uv;
        triangles->tangents[triangles->vertex_count - 1] =
            (seam_vec4){across.x, across.y, across.z, 1};
    }
}

static void add_triangle(builder *build, uint32_t a, uint32_t b, uint32_t c)
{
    seam_triangles *triangles = build->triangles;
    triangles->indices[triangles->index_count++] = a;
    triangles->indices[triangles->index_count++] = b;
    triangles->indices[triangles->index_count++] = c;
}

// ---- Flat shapes ----

/// A unit square of `cells` x `cells`, which faces `across` x `up`.
static void add_patch(builder *build, seam_vec3 centre, seam_vec3 across, seam_vec3 up,
                      uint32_t cells)
{
    const seam_vec3 normal = seam_vec3_cross(across, up);
    for (uint32_t row = 0; row <= cells; row++) {
        const seam_vec3 middle =
            seam_vec3_add(centre, seam_vec3_scale(up, (float)row / (float)cells - HALF));
        for (uint32_t column = 0; column <= cells; column++) {
            const uint32_t corner = build->triangles->vertex_count;
            const seam_vec3 aside = seam_vec3_scale(across, (float)column / (float)cells - HALF);
            add_vertex(build, seam_vec3_add(middle, aside), normal);
            map_vertex(build,
                       (seam_vec2){(float)column / (float)cells, 1 - (float)row / (float)cells},
                       across);
            if (row > 0 && column > 0) {
                const uint32_t below = corner - (cells + 1);
                add_triangle(build, below - 1, below, corner);
                add_triangle(build, below - 1, corner, corner - 1);
            }
        }
    }
}

static void build_box(builder *build)
{
    static const struct {
        seam_vec3 across, up;
    } faces[] = {{{0, 0, -1}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}},
                 {{1, 0, 0}, {0, 0, 1}},  {{1, 0, 0}, {0, 1, 0}}, {{-1, 0, 0}, {0, 1, 0}}};
    for (uint32_t i = 0; i < SEAM_COUNT(faces); i++) {
        const seam_vec3 normal = seam_vec3_cross(faces[i].across, faces[i].up);
        add_patch(build, seam_vec3_scale(normal, HALF), faces[i].across, faces[i].up, 1);
    }
}

// ---- Round shapes ----

/// The point that lies `step` of `steps` round the unit circle.
static seam_vec2 on_circle(uint32_t step, uint32_t steps)
{
    const float angle = step < steps ? 2 * SEAM_PI * ((float)step / (float)steps) : 0;
    return (seam_vec2){seam_cos(angle), seam_sin(angle)};
}

/// The vertex of a ring at a side; past its last comes its first.
static uint32_t vertex_at(vertex_ring ring, uint32_t side)
{
    return ring.first + (side < ring.count ? side : 0);
}

static void join_rings(builder *build, vertex_ring from, vertex_ring to)
{
    const uint32_t end = build->first_side + WEDGE_SIDES;
    for (uint32_t side = build->first_side; side < end && side < build->key->detail; side++) {
        const uint32_t from_here = vertex_at(from, side);
        const uint32_t from_next = vertex_at(from, side + 1);
        const uint32_t to_here = vertex_at(to, side);
        const uint32_t to_next = vertex_at(to, side + 1);
        if (!from.on_axis) {
            add_triangle(build, from_here, to_here, from_next);
        }
        if (!to.on_axis) {
            add_triangle(build, from_next, to_here, to_next);
        }
    }
}

static void map_ring_vertex(builder *build, profile_point point, uint32_t side, seam_vec2 turn)
{
    if (point.is_flat) {
        const float radius = point.position.x;
        const seam_vec2 uv = {HALF + radius * turn.x, HALF + radius * turn.y * point.normal.y};
        map_vertex(build, uv, (seam_vec3){1, 0, 0});
    } else {
        const seam_vec2 uv = {1 - (float)side / (float)build->key->detail, point.v};
        map_vertex(build, uv, (seam_vec3){turn.y, 0, -turn.x});
    }
}

/// Extends the strip. A profile runs counter-clockwise: out along the bottom, up, and back in.
static void add_ring(builder *build, profile_point point)
{
    const bool on_axis = point.position.x == 0;
    const uint32_t sides = build->key->detail;
    const uint32_t shared_count = on_axis && point.normal.x == 0 ? 1 : sides;
    const vertex_ring ring = {
        .first = build->triangles->vertex_count,
        // Where a texture meets itself, and at a pole, one place has several uvs.
        .count = build->key->has_uvs ? sides + 1 : shared_count,
        .on_axis = on_axis,
    };
    for (uint32_t side = 0; build->first_side == 0 && side < ring.count; side++) {
        const seam_vec2 turn = on_circle(side, sides);
        add_vertex(
            build,
            (seam_vec3){point.position.x * turn.x, point.position.y, point.position.x * turn.y},
            (seam_vec3){point.normal.x * turn.x, point.normal.y, point.normal.x * turn.y});
        map_ring_vertex(build, point, side, turn);
    }
    build->triangles->vertex_count = ring.first + ring.count;
    if (build->previous.count != 0) {
        join_rings(build, build->previous, ring);
    }
    build->previous = ring;
}

/// A straight piece of profile with a sharp edge at each end, cut at the shares of
/// its length in `cuts`.
static void add_cut_band(builder *build, seam_vec2 from, seam_vec2 to, const float *cuts,
                         uint32_t cut_count)
{
    const seam_vec2 along = {to.x - from.x, to.y - from.y};
    const float length = sqrtf(along.x * along.x + along.y * along.y);
    if (length == 0 || (from.x == 0 && to.x == 0)) {
        return;
    }
    const seam_vec2 normal = {along.y / length, -along.x / length};
    build->previous.count = 0;
    add_ring(build, (profile_point){from, normal, 1, along.y == 0});
    for (uint32_t i = 0; i < cut_count; i++) {
        const seam_vec2 cut = {from.x + along.x * cuts[i], from.y + along.y * cuts[i]};
        add_ring(build, (profile_point){cut, normal, 1 - cuts[i]});
    }
    add_ring(build, (profile_point){to, normal, 0, along.y == 0});
}

static void add_band(builder *build, seam_vec2 from, seam_vec2 to)
{
    add_cut_band(build, from, to, NULL, 0);
}

static void build_cylinder(builder *build)
{
    const seam_vec2 bottom = {build->key->bottom_radius, -HALF};
    const seam_vec2 top = {build->key->top_radius, HALF};
    const bool narrows_upward = top.x < bottom.x;
    float cuts[TAPER_RINGS];
    uint32_t cut_count = 0;
    for (uint32_t i = 0; i < TAPER_RINGS; i++) {
        const uint32_t halvings = narrows_upward ? i + 1 : TAPER_RINGS - i;
        const float radius = fmaxf(top.x, bottom.x) / (float)(1U << halvings);
        if (radius > fminf(top.x, bottom.x)) {
            cuts[cut_count++] = (radius - bottom.x) / (top.x - bottom.x);
        }
    }
    add_band(build, (seam_vec2){0, -HALF}, bottom);
    add_cut_band(build, bottom, top, cuts, cut_count);
    add_band(build, top, (seam_vec2){0, HALF});
}

static void build_tube(builder *build)
{
    const float bore = build->key->inner_radius;
    const seam_vec2 corners[] = {{bore, -HALF}, {HALF, -HALF}, {HALF, HALF}, {bore, HALF}};
    for (uint32_t i = 0; i < SEAM_COUNT(corners); i++) {
        add_band(build, corners[i], corners[(i + 1) % SEAM_COUNT(corners)]);
    }
}

/// The bands between a capsule's pole and its equator: as fine as its sides.
static uint32_t cap_bands(uint32_t sides)
{
    return sides / 4 + (sides % 4 != 0);
}

/// The ring `band` bands from the equator, on the upper cap (`sign` 1) or the lower one (-1).
static void add_cap_ring(builder *build, uint32_t band, float sign)
{
    const uint32_t bands = cap_bands(build->key->detail);
    const seam_vec2 turn = band == bands ? (seam_vec2){0, 1} : on_circle(band, 4 * bands);
    const seam_vec2 position = {HALF * turn.x, sign * HALF * (turn.y + build->key->length)};
    const float length = build->key->length;
    const float quarter_turn = SEAM_PI / 2;
    const float from_middle =
        (quarter_turn * (float)band / (float)bands + length) / (quarter_turn + length);
    add_ring(build,
             (profile_point){position, {turn.x, sign * turn.y}, HALF - sign * HALF * from_middle});
}

static void build_capsule(builder *build)
{
    const uint32_t bands = cap_bands(build->key->detail);
    for (uint32_t band = bands; band > 0; band--) {
        add_cap_ring(build, band, -1);
    }
    if (build->key->length > 0) {
        add_cap_ring(build, 0, -1);
    }
    for (uint32_t band = 0; band <= bands; band++) {
        add_cap_ring(build, band, 1);
    }
}

static void build_torus(builder *build)
{
    const float radius = build->key->inner_radius;
    for (uint32_t step = 0; step <= build->key->detail; step++) {
        const seam_vec2 turn = on_circle(step, build->key->detail);
        // A ring thicker than its hole would cross the axis and come out inside out.
        const seam_vec2 position = {fmaxf(HALF - radius + radius * turn.x, 0), radius * turn.y};
        add_ring(build,
                 (profile_point){position, turn, 1 - (float)step / (float)build->key->detail});
    }
}

// ---- Building ----

/// No fewer than the shape has without uvs, and in double precision so that no detail overflows it.
double seam_triangles_count_vertices(const seam_geometry_key *key)
{
    const double detail = key->detail;
    switch (key->kind) {
    case SEAM_GEOMETRY_BOX:
        return 24;
    case SEAM_GEOMETRY_QUAD:
        return 4;
    case SEAM_GEOMETRY_GRID:
        return (detail + 1) * (detail + 1);
    case SEAM_GEOMETRY_DISC:
        return detail + 1;
    case SEAM_GEOMETRY_CYLINDER:
        return detail * (4 + TAPER_RINGS) + 2;
    case SEAM_GEOMETRY_CAPSULE:
        return detail * 2 * cap_bands(key->detail) + 2;
    case SEAM_GEOMETRY_TORUS:
        return detail * (detail + 1);
    default:
        return detail * 8;
    }
}

static void build_shape(builder *build)
{
    const seam_vec3 origin = {0, 0, 0};
    switch (build->key->kind) {
    case SEAM_GEOMETRY_BOX:
        build_box(build);
        break;
    case SEAM_GEOMETRY_QUAD:
        add_patch(build, origin, (seam_vec3){1, 0, 0}, (seam_vec3){0, 1, 0}, 1);
        break;
    case SEAM_GEOMETRY_GRID:
        add_patch(build, origin, (seam_vec3){1, 0, 0}, (seam_vec3){0, 0, -1}, build->key->detail);
        break;
    case SEAM_GEOMETRY_DISC:
        add_band(build, (seam_vec2){HALF, 0}, (seam_vec2){0, 0});
        break;
    case SEAM_GEOMETRY_CYLINDER:
        build_cylinder(build);
        break;
    case SEAM_GEOMETRY_CAPSULE:
        build_capsule(build);
        break;
    case SEAM_GEOMETRY_TORUS:
        build_torus(build);
        break;
    case SEAM_GEOMETRY_TUBE:
        build_tube(build);
        break;
    }
}

bool seam_triangles_build(const seam_geometry_key *key, const seam_allocator *allocator,
                          seam_triangles *triangles, seam_error *error)
{
    const bool has_seams = key->has_uvs && key->kind >= SEAM_GEOMETRY_DISC;
    const double bound = seam_triangles_count_vertices(key) * (has_seams ? 2 : 1);
    if (bound > SEAM_MAX_MESH_VERTICES) {
        return seam_error_set(error, SEAM_ERROR_LIMIT,
                              "that much detail passes the limit of 16 million vertices a mesh");
    }
    // No vertex brings more than two triangles with it.
    const size_t vertices = (size_t)bound;
    *triangles = (seam_triangles){
        .positions = seam_reallocate(allocator, NULL, vertices, sizeof(seam_vec3)),
        .normals = seam_reallocate(allocator, NULL, vertices, sizeof(seam_vec3)),
        .indices = seam_reallocate(allocator, NULL, vertices, 6 * sizeof(uint32_t)),
    };
    if (key->has_uvs) {
        triangles->uvs = seam_reallocate(allocator, NULL, vertices, sizeof(seam_vec2));
        triangles->tangents = seam_reallocate(allocator, NULL, vertices, sizeof(seam_vec4));
    }
    const bool lacks_uvs = key->has_uvs && (triangles->uvs == NULL || triangles->tangents == NULL);
    if (lacks_uvs || triangles->positions == NULL || triangles->normals == NULL ||
        triangles->indices == NULL) {
        seam_triangles_release(triangles, allocator);
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for %zu vertices", vertices);
    }
    const uint32_t sides = key->kind >= SEAM_GEOMETRY_DISC ? key->detail : 1;
    for (uint32_t side = 0; side < sides; side += WEDGE_SIDES) {
        triangles->vertex_count = 0;
        build_shape(&(builder){key, triangles, .first_side = side});
    }
    return true;
}

void seam_triangles_release(seam_triangles *triangles, const seam_allocator *allocator)
{
    seam_free(allocator, triangles->positions);
    seam_free(allocator, triangles->normals);
    seam_free(allocator, triangles->uvs);
    seam_free(allocator, triangles->tangents);
    seam_free(allocator, triangles->indices);
    *triangles = (seam_triangles){0};
}
