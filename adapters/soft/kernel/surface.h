// Goes from the face that a pixel shows to the point of the surface there. A pixel a lane.
//
// Nothing of a triangle is kept from rasterising. It is fetched and placed again, in every lane at
// once, so a block of eight different triangles costs no more than a block of two.
#ifndef SOFT_KERNEL_SURFACE_H
#define SOFT_KERNEL_SURFACE_H

#include "soft/kernel/fragment.h"

/// A value at a triangle's first corner, and how it differs at the other two.
typedef struct varying {
    floats3 first, to_second, to_third;
} varying;

typedef struct varying4 {
    floats4 first, to_second, to_third;
} varying4;

/// The faces of a block, ready to be evaluated at any pixel.
typedef struct block_faces {
    floats x, y; ///< The pixels that they were loaded for.
    /// Weights that are proportional to the perspective-correct ones, for the second corner, for
    /// the third, and for all three together: at (x, y), and their change for a column and a row.
    floats3 weights, weights_step_x, weights_step_y;
    varying position;
    varying normal;
    // These only where the style needs them.
    varying4 uvs, color;
    varying tangent;
    floats handedness;
    varying4 varyings[VARYING_VECTORS];
} block_faces;

/// Where the data of each lane's face lies.
typedef struct face_sources {
    const void *matrices[LANES];
    const void *vertices[3][LANES];
    uint32_t instances[LANES];
} face_sources;

/// `is_moved` is known when compiling, so that other batches pay nothing for it.
INLINE void find_sources(const soft_tile *tile, ints faces, bool is_moved, face_sources *sources)
{
    const soft_pass *pass = tile->pass;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        const soft_piece *piece = &pass->pieces[face_piece(faces[lane])];
        const soft_draw *draw = &pass->draws[piece->draw];
        const size_t earlier = is_moved ? piece->instance - draw->first_instance : 0;
        const size_t cluster = piece->cluster - earlier * draw->geometry.cluster_count;
        const size_t triangle = cluster * CLUSTER_TRIANGLES + face_triangle(faces[lane]);
        sources->matrices[lane] = &pass->matrices[piece->instance];
        sources->instances[lane] = piece->instance;
        UNROLLED
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = draw->geometry.indices[triangle * 3 + corner];
            sources->vertices[corner][lane] =
                &draw->geometry.vertices[earlier * draw->vertices_each + vertex];
        }
    }
}

SILHOUETTE void find_moved_sources(const soft_tile *tile, ints faces, face_sources *sources)
{
    find_sources(tile, faces, true, sources);
}

INLINE floats3 gather_normals(const void *const vertices[LANES])
{
    // Read from one float earlier, since nothing follows the last vertex.
    const floats4 tail = gather4(vertices, offsetof(soft_vertex, normal) - sizeof(float));
    return (floats3){tail.y, tail.z, tail.w};
}

/// The columns of the inverse transpose, times some positive number, and reversed for back faces.
///
/// Cofactors are that times the determinant, so they are reversed when a matrix mirrors. A mirrored
/// front face and a plain back face both run clockwise, which therefore settles the sign.
INLINE void find_normal_axes(const floats3 axes[3], ints faces, floats3 normal_axes[3])
{
    // Brought near to length 1, or very large and very small scales could not be normalised.
    const floats size = dot3(axes[0], axes[0]) + dot3(axes[1], axes[1]) + dot3(axes[2], axes[2]);
    const floats factor = choose((faces & FACE_CLOCKWISE) != 0, splat(-1), splat(1)) / size;
    normal_axes[0] = scale3(cross3(axes[1], axes[2]), factor);
    normal_axes[1] = scale3(cross3(axes[2], axes[0]), factor);
    normal_axes[2] = scale3(cross3(axes[0], axes[1]), factor);
}

/// `axes` applied to a value that is given at three corners.
INLINE varying make_varying(const floats3 axes[3], floats3 first, floats3 second, floats3 third)
{
    return (varying){combine3(axes, first), combine3(axes, subtract3(second, first)),
                     combine3(axes, subtract3(third, first))};
}

/// Screen x, y and w, in a view that is shifted until (x, y) is its middle.
INLINE floats3 seen_from(floats4 point, floats x, floats y)
{
    return (floats3){multiply_add(-x, point.w, point.x), multiply_add(-y, point.w, point.y),
                     point.w};
}

/// The ray through a pixel meets the triangle where the weights are as the volumes that the ray
/// spans with its sides. That needs no division by w, so it holds for clipped triangles too.
INLINE void find_weights(const soft_tile *tile, const varying *position, block_faces *block)
{
    const soft_grid *grid = &tile->pass->grid;
    const seam_mat4 *to_screen = &tile->pass->to_screen;
    const floats x = (block->x + ((float)tile->x - (float)(grid->width - 1) * 0.5F)) * SUBPIXELS;
    const floats y = (block->y + ((float)tile->y - (float)(grid->height - 1) * 0.5F)) * SUBPIXELS;
    const floats3 corner = seen_from(transform_point(to_screen, position->first), x, y);
    const floats3 side_1 = seen_from(transform_direction(to_screen, position->to_second), x, y);
    const floats3 side_2 = seen_from(transform_direction(to_screen, position->to_third), x, y);

    const floats3 second = cross3(side_2, corner);
    const floats3 third = cross3(corner, side_1);
    const floats3 total = cross3(side_1, side_2);
    block->weights = (floats3){second.z, third.z, total.z};
    block->weights_step_x = scale3((floats3){second.x, third.x, total.x}, splat(SUBPIXELS));
    block->weights_step_y = scale3((floats3){second.y, third.y, total.y}, splat(SUBPIXELS));
}

/// A line is weighed as the side of a triangle that faces the eye, whose third corner counts nil.
SILHOUETTE void find_line_weights(const soft_tile *tile, block_faces *block)
{
    varying sheet = block->position;
    const floats3 to_eye = subtract3(splat_vec3(tile->scene->frame->camera.eye), sheet.first);
    sheet.to_third = normalize3(cross3(sheet.to_second, to_eye));
    find_weights(tile, &sheet, block);
    block->weights.y = block->weights_step_x.y = block->weights_step_y.y = splat(0);
}

/// All lanes are of one geometry, whose array of four floats a vertex this is.
INLINE varying4 gather_varying4(const soft_geometry *geometry, const face_sources *sources,
                                const void *array)
{
    floats4 corners[3];
    for (int corner = 0; corner < 3; corner++) {
        const void *records[LANES];
        UNROLLED
        for (int lane = 0; lane < LANES; lane++) {
            const soft_vertex *vertex = sources->vertices[corner][lane];
            records[lane] = (const seam_vec4 *)array + (vertex - geometry->vertices);
        }
        corners[corner] = gather4(records, 0);
    }
    return (varying4){corners[0], subtract4(corners[1], corners[0]),
                      subtract4(corners[2], corners[0])};
}

INLINE void apply_windows(const seam_frame *frame, const face_sources *sources, varying4 *uvs)
{
    const void *records[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        records[lane] = &frame->uv_windows[sources->instances[lane]];
    }
    const floats4 window = gather4(records, 0);
    const floats4 scale = {window.z, window.w, splat(1), splat(1)};
    *uvs = (varying4){multiply4(uvs->first, scale), multiply4(uvs->to_second, scale),
                      multiply4(uvs->to_third, scale)};
    uvs->first.x += window.x;
    uvs->first.y += window.y;
}

INLINE void load_tangents(const soft_draw *draw, const face_sources *sources,
                          const placement *place, ints faces, block_faces *block)
{
    const varying4 given = gather_varying4(&draw->geometry, sources, draw->geometry.tangents);
    // On a back face the tangent and the bitangent turn round with the normal.
    const floats clockwise = choose((faces & FACE_CLOCKWISE) != 0, splat(-1), splat(1));
    const floats side = draw->mirrored ? -clockwise : clockwise;
    block->tangent = (varying){scale3(combine3(place->axes, first3(given.first)), side),
                               scale3(combine3(place->axes, first3(given.to_second)), side),
                               scale3(combine3(place->axes, first3(given.to_third)), side)};
    block->handedness = given.first.w * clockwise;
}

SILHOUETTE void load_attributes(const soft_tile *tile, const soft_draw *draw,
                                const face_sources *sources, ints faces, block_faces *block)
{
    const soft_geometry *geometry = &draw->geometry;
    if (draw->style.uv_sets != 0) {
        block->uvs = geometry->uvs != NULL ? gather_varying4(geometry, sources, geometry->uvs)
                                           : (varying4){0};
    }
    if (draw->style.uv_sets != 0 && draw->style.windowed) {
        apply_windows(tile->scene->frame, sources, &block->uvs);
    }
    if (draw->style.colored) {
        block->color = gather_varying4(geometry, sources, geometry->colors);
    }
    for (uint32_t i = 0; i < draw->style.varying_vectors; i++) {
        block->varyings[i] = gather_varying4(geometry, sources, geometry->varyings[i]);
    }
    if (reads_map(&draw->style, SEAM_MAP_NORMAL)) {
        const placement place = gather_placement(sources->matrices);
        load_tangents(draw, sources, &place, faces, block);
    }
}

/// Every lane of `faces` must name a face with the style of `draw`.
SILHOUETTE void load_faces(const soft_tile *tile, const soft_draw *draw, block_faces *block,
                           ints faces, floats x, floats y)
{
    face_sources sources;
    if (draw->style.moved) {
        find_moved_sources(tile, faces, &sources);
    } else {
        find_sources(tile, faces, false, &sources);
    }
    block->x = x;
    block->y = y;

    const placement place = gather_placement(sources.matrices);
    const size_t position = offsetof(soft_vertex, position);
    block->position = make_varying(place.axes, gather3(sources.vertices[0], position),
                                   gather3(sources.vertices[1], position),
                                   gather3(sources.vertices[2], position));
    block->position.first = add3(block->position.first, place.origin);
    if (draw->geometry.topology == SEAM_TOPOLOGY_TRIANGLES) {
        find_weights(tile, &block->position, block);
    } else {
        find_line_weights(tile, block);
    }
    if (draw->style.number != PLAIN_STYLE) {
        load_attributes(tile, draw, &sources, faces, block);
    }
    if (!draw->style.has_normals) {
        return;
    }
    floats3 normal_axes[3];
    find_normal_axes(place.axes, faces, normal_axes);
    block->normal =
        make_varying(normal_axes, gather_normals(sources.vertices[0]),
                     gather_normals(sources.vertices[1]), gather_normals(sources.vertices[2]));
}

INLINE floats3 interpolate(const varying *value, floats second, floats third)
{
    return scale_add3(value->to_second, second, scale_add3(value->to_third, third, value->first));
}

INLINE floats4 interpolate4(const varying4 *value, floats second, floats third)
{
    return scale_add4(value->to_second, second, scale_add4(value->to_third, third, value->first));
}

/// The derivative of a perspective-correct value, by the quotient rule.
INLINE floats4 step_of(const varying4 *value, floats3 weights_step, floats second, floats third,
                       floats per_total)
{
    const floats second_step = multiply_add(-second, weights_step.z, weights_step.x) * per_total;
    const floats third_step = multiply_add(-third, weights_step.z, weights_step.y) * per_total;
    return scale_add4(value->to_second, second_step,
                      scale_add4(value->to_third, third_step, (floats4){0}));
}

SILHOUETTE void evaluate_for_shader(const soft_style *style, const block_faces *block,
                                    floats second, floats third, floats per_total, fragment *item)
{
    for (uint32_t i = 0; i < style->varying_vectors; i++) {
        item->varyings[i] = interpolate4(&block->varyings[i], second, third);
    }
    for (int axis = 0; style->shader->fragment.reads_steps && axis < 2; axis++) {
        const floats3 weights_step = axis == 0 ? block->weights_step_x : block->weights_step_y;
        const floats3 *sides[] = {&block->position.to_second, &block->position.to_third};
        const varying4 position = {.to_second = {sides[0]->x, sides[0]->y, sides[0]->z},
                                   .to_third = {sides[1]->x, sides[1]->y, sides[1]->z}};
        item->position_steps[axis] = step_of(&position, weights_step, second, third, per_total);
        for (uint32_t i = 0; i < style->varying_vectors; i++) {
            item->varying_steps[axis][i] =
                step_of(&block->varyings[i], weights_step, second, third, per_total);
        }
    }
}

INLINE void evaluate_attributes(const soft_style *style, const block_faces *block, floats second,
                                floats third, floats per_total, fragment *item)
{
    if (style->uv_sets != 0) {
        item->uvs = interpolate4(&block->uvs, second, third);
        item->uvs_step_x = step_of(&block->uvs, block->weights_step_x, second, third, per_total);
        item->uvs_step_y = step_of(&block->uvs, block->weights_step_y, second, third, per_total);
    }
    if (style->colored) {
        item->vertex_color = interpolate4(&block->color, second, third);
    }
    if (reads_map(style, SEAM_MAP_NORMAL)) {
        const floats3 tangent = interpolate(&block->tangent, second, third);
        item->tangent = (floats4){tangent.x, tangent.y, tangent.z, block->handedness};
    }
    if (style->customized) {
        evaluate_for_shader(style, block, second, third, per_total, item);
    }
}

INLINE void evaluate_faces(const soft_style *style, const block_faces *block, floats x, floats y,
                           fragment *item)
{
    const floats3 weights =
        scale_add3(block->weights_step_x, x - block->x,
                   scale_add3(block->weights_step_y, y - block->y, block->weights));
    // Snapping can put a pixel just outside its triangle, which for a sliver is far outside.
    const floats per_total = 1.0F / weights.z;
    const floats second = clamp(weights.x * per_total, 0, 1);
    const floats third = clamp(weights.y * per_total, 0, 1);
    item->position = interpolate(&block->position, second, third);
    if (style->has_normals) {
        item->normal = interpolate(&block->normal, second, third);
    }
    if (style->number != PLAIN_STYLE) {
        evaluate_attributes(style, block, second, third, per_total, item);
    }
}

// ---- Faces that were loaded before ----

enum {
    CACHED_FACE_BITS = 3,
    CACHED_FACES = 1 << CACHED_FACE_BITS,
};

/// A face that fills a block is likely to fill more, so it is kept. It must not outlive its tile:
/// pixels would then depend on which tiles a thread happened to take.
typedef struct surface_cache {
    int32_t kept_faces[CACHED_FACES];
    block_faces kept[CACHED_FACES];
    block_faces mixed;
} surface_cache;

INLINE void forget_faces(surface_cache *cache)
{
    for (int slot = 0; slot < CACHED_FACES; slot++) {
        cache->kept_faces[slot] = NO_FACE;
    }
}

INLINE const block_faces *find_faces(const soft_tile *tile, const soft_draw *draw,
                                     surface_cache *cache, ints faces, floats x, floats y)
{
    const int32_t face = faces[0];
    if (!all(faces == face)) {
        load_faces(tile, draw, &cache->mixed, faces, x, y);
        return &cache->mixed;
    }
    const uint32_t slot = (uint32_t)face * 0x9E3779B1U >> (32 - CACHED_FACE_BITS);
    if (cache->kept_faces[slot] != face) {
        cache->kept_faces[slot] = face;
        load_faces(tile, draw, &cache->kept[slot], faces, x, y);
    }
    return &cache->kept[slot];
}

INLINE void find_surface(const soft_tile *tile, const soft_draw *draw, surface_cache *cache,
                         fragment *item)
{
    const floats x = to_floats(lane_columns() + item->x);
    const floats y = to_floats(lane_rows() + item->y);
    evaluate_faces(&draw->style, find_faces(tile, draw, cache, item->faces, x, y), x, y, item);
}

SILHOUETTE void find_surfaces(const soft_tile *tile, surface_cache *cache, fragment_queue *queue)
{
    for (uint32_t i = 0; i < queue->count; i++) {
        find_surface(tile, queue->draw, cache, &queue->items[i]);
    }
    if (!queue->draw->style.has_normals) {
        return;
    }
    const floats3 eye = splat_vec3(tile->scene->frame->camera.eye);
    for (uint32_t i = 0; i < queue->count; i++) {
        fragment *item = &queue->items[i];
        item->normal = normalize3(item->normal);
        item->to_eye = normalize3(subtract3(eye, item->position));
    }
}

#endif
